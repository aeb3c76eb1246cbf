"""The digest by which a decision says which of a student's work it is about."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.marking.mailed import Mail
from grader.model.hand_in import HandIn

SHOWN_DIGITS = 12
UNKNOWN = "0" * SHOWN_DIGITS
"""Stands for the sources of a decision of which nothing says what it was about."""
NO_UPLOAD = hashlib.sha256(b"no upload").hexdigest()
"""The fingerprint of an upload that never came."""


@dataclass(frozen=True)
class WorkDigest:
    """Written as `UPLOAD`, or as `UPLOAD-MAILED` once something lies in mailed/."""

    upload: tuple[str, ...]
    """The upload's digest, and any other that stands for it."""
    mailed: str

    def __str__(self) -> str:
        return "-".join(filter(None, (self.upload[0][:SHOWN_DIGITS], self.mailed)))

    def fits(self, stated: str) -> bool:
        return self.fits_upload(stated) and stated.partition("-")[2] == self.mailed

    def fits_upload(self, stated: str) -> bool:
        return any(each.startswith(stated.partition("-")[0]) for each in self.upload)


def work_digest(upload: HandIn, mails: Sequence[Mail], first_fingerprint: str) -> WorkDigest:
    """All uploads without sources share one `digest`, so it fits only the first that was seen."""
    names = [upload.fingerprint or upload.digest]
    if upload.fingerprint and upload.fingerprint == first_fingerprint:
        names.append(upload.digest)
    mailed = " ".join(mail.digest for mail in mails)
    return WorkDigest(tuple(names), mailed and short_hash(mailed.encode()))


def is_of_upload(stated: str, upload: HandIn) -> bool:
    """Whether a stated digest is about this upload, whatever was mailed since."""
    return WorkDigest((upload.digest, upload.fingerprint), "").fits_upload(stated)


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:SHOWN_DIGITS]
