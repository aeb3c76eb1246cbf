"""A hand-in's versions, the one of them that counts, and the correction on top of that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.course.marking.corrections import (
    Correction,
    corrected,
    has_conflict,
    laid_over,
    path_meant,
)
from grader.course.marking.mailed import Mail
from grader.intake.alternatives import alternatives, entries_of, is_passed_over, with_main_files
from grader.intake.wanted import Wanted
from grader.messages import Message, message
from grader.model.hand_in import HandIn, OtherFile

UPLOAD = "upload"
"""The name of the version that came through the LMS."""


@dataclass(frozen=True)
class Version:
    name: str
    hand_in: HandIn
    mail: Mail | None = None


@dataclass(frozen=True)
class Sources:
    """What a hand-in is graded from."""

    versions: tuple[Version, ...]
    """The upload, then the mailed ones, the oldest first."""
    counting: Version
    own: HandIn
    """The student's work: the version that counts, after the choice among its files."""
    graded: HandIn
    """With the corrected copy on top."""
    questions: tuple[Message, ...] = ()
    """What a person should look at once."""
    faults: tuple[Message, ...] = ()
    """What is wrong with the corrected copy. Only a change to the files ends it."""

    @property
    def other_files(self) -> list[tuple[Version, OtherFile]]:
        """What is no source, of all versions: a mailed program does not withdraw an essay."""
        return [(version, file) for version in self.versions for file in version.hand_in.others]


def sources_of(
    upload: HandIn,
    mails: Sequence[Mail],
    correction: Correction | None,
    version: str,
    path: str,
    wanted: Wanted,
) -> Sources:
    """`version` and `path` are the tutor's choices. Without one, the latest version counts."""
    chosen_upload = alternatives(upload, wanted).get(path) if path else None
    versions = [Version(UPLOAD, upload)]
    latest = chosen_upload or upload
    for mail in mails:
        latest = _mailed(mail, latest, wanted)
        versions.append(Version(mail.name, latest, mail))
    named = next((each for each in versions if each.name == version), None)
    counting = named or versions[-1]
    chosen = alternatives(counting.hand_in, wanted).get(path) if path and counting.mail else None
    own = (chosen if counting.mail else chosen_upload) or counting.hand_in
    graded = corrected(own, correction, wanted) if correction and correction.has_sources else own

    questions = [_superseded(own)]
    if version and not named:
        questions.insert(0, message("marking.no_such_version", name=version))
    if path and not (chosen or chosen_upload):
        questions.insert(0, message("marking.no_such_file", path=path))
    if correction:
        questions.append(_unclear_copy(correction))
    faults = tuple(_faults(own, graded, wanted))
    return Sources(tuple(versions), counting, own, graded, tuple(filter(None, questions)), faults)


def _mailed(mail: Mail, before: HandIn, wanted: Wanted) -> HandIn:
    """An archive replaces the version before it. Single files replace their namesakes there."""
    sent = mail.content
    alone = replace(
        sent, id=before.id, name=before.name, origin=before.origin, team=before.team, flags=()
    )
    if mail.is_archive or not before.files:
        return alone

    def completed(part: HandIn) -> HandIn:
        texts = {path_meant(file.path, before, wanted): file.text for file in part.files}
        whole = laid_over(before, texts, part.data)
        entries = [path_meant(entry, before, wanted) for entry in entries_of(part, wanted)]
        # What the student has sent to be graded must not lose against a file of the upload.
        return with_main_files(whole, wanted, entries) if entries else whole

    older = tuple((path, completed(replace(sent, files=f)).files) for path, f in sent.versions)
    whole = completed(sent)
    return replace(alone, files=whole.files, data=whole.data, versions=older)


def _superseded(hand_in: HandIn) -> Message | None:
    return next((note for note in hand_in.notes if note.key == "intake.latest_version"), None)


def _unclear_copy(correction: Correction) -> Message | None:
    """Of several copies of one file, none has the file's own name."""
    for file in correction.copy.files:
        if file.path not in correction.as_saved and (note := _superseded(correction.copy)):
            return message("marking.several_copies", **note.params)
    return None


def _faults(own: HandIn, graded: HandIn, wanted: Wanted) -> Iterator[Message]:
    before = {file.path: file.text for file in own.files}
    changed = [file for file in graded.files if before.get(file.path) != file.text]
    for file in changed:
        if has_conflict(file.text, before.get(file.path, "")):
            yield message("marking.copy_in_conflict", path=file.path)
    if changed and all(is_passed_over(graded, wanted, file.path) for file in changed):
        entries = ", ".join(entries_of(graded, wanted))
        yield message("marking.copy_unused", path=changed[0].path, entry=entries)
