"""Where a hand-in's pages go in the output folder."""

import hashlib
import re
import unicodedata

SIMILARITY_PAGE = "similarity.html"
STUDENT_FOLDER = "students"
STAFF_FOLDER = "ta-only"

_PLAIN = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.-]{0,78}[A-Za-z0-9_-])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_UMLAUTS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)


def page_paths(hand_in_id: str) -> tuple[str, ...]:
    """The student's page, then the TA's. Both are valid as they are in a URL."""
    stem = _stem(hand_in_id)
    return f"{STUDENT_FOLDER}/{stem}.html", f"{STAFF_FOLDER}/{stem}.ta-only.html"


def _stem(hand_in_id: str) -> str:
    if _PLAIN.fullmatch(hand_in_id) and not _WINDOWS_DEVICE.match(hand_in_id):
        return hand_in_id
    spelled_out = unicodedata.normalize("NFC", hand_in_id).translate(_UMLAUTS)
    letters = unicodedata.normalize("NFKD", spelled_out).encode("ascii", "ignore").decode()
    readable = "_".join(re.findall("[A-Za-z0-9]+", letters))[:60] or "hand-in"
    digest = hashlib.sha256(hand_in_id.encode("utf-8", "surrogatepass")).hexdigest()
    # No plain id holds a tilde, so none can be chosen to collide with this.
    return f"{readable}~{digest[:12]}"
