"""Gives sources the names they should have, and picks the latest of several uploads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from grader.decoding import Decoded
from grader.intake import limits
from grader.intake.limits import Refusal
from grader.intake.names import BY_SUFFIX, Name
from grader.intake.wanted import Request, Wanted
from grader.languages.outline import Outline
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

_ENCODING_NAMES = {"utf-8-sig": "UTF-8 + BOM", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class Upload:
    """A source as it was found."""

    folder: str
    """Empty, or ending in a slash."""
    found_as: str
    name: Name
    number: int
    content: Decoded
    keeps_name: bool = False

    @property
    def path(self) -> str:
        return self.found_at if self.keeps_name else self.folder + self.name.repaired

    @property
    def found_at(self) -> str:
        return self.folder + self.found_as

    @cached_property
    def file(self) -> SourceFile:
        return SourceFile(self.folder + self.name.repaired, self.content.text)

    @property
    def provides(self) -> set[str]:
        """The names by which other files can use it."""
        return {self.found_as.partition(".")[0], self.name.stem, *self.outline.types}

    @cached_property
    def outline(self) -> Outline:
        return BY_SUFFIX[self.name.suffix].outline(self.content.text)


def repair(
    uploads: Sequence[Upload], wanted: Wanted, prefer: str
) -> tuple[tuple[SourceFile, ...], list[Message]]:
    notes: list[Message] = []
    files = []
    latest = _latest(uploads, prefer, notes)
    for upload in reduce(_named_properly, wanted.requests.values(), latest):
        if upload.path != upload.found_at:
            notes.append(message("intake.renamed", path=upload.found_at, name=upload.name.repaired))
        if (encoding := upload.content.encoding) != "utf-8":
            shown = _ENCODING_NAMES.get(
                encoding, encoding.upper().removesuffix("LE").removesuffix("BE")
            )
            notes.append(message("intake.decoded", path=upload.found_at, encoding=shown))
        files.append(SourceFile(upload.path, upload.content.text))
    _check_paths(files)
    return tuple(sorted(files, key=lambda file: file.path)), notes


def _check_paths(files: Sequence[SourceFile]) -> None:
    """Only an archive can hold paths that no file system would take."""
    paths = {file.path for file in files}
    for file in files:
        encoded = file.path.encode()
        longest_name = max(map(len, encoded.split(b"/")))
        if len(encoded) > limits.MAX_PATH_BYTES or longest_name > limits.MAX_NAME_BYTES:
            raise Refusal("intake.too_deep", path=file.path[:80])
        folder = file.path
        while folder := folder.rpartition("/")[0]:
            if folder in paths:
                raise Refusal("intake.name_clash", path=folder)


def _latest(uploads: Sequence[Upload], prefer: str, notes: list[Message]) -> list[Upload]:
    versions = defaultdict(list)
    for upload in uploads:
        versions[upload.path].append(upload)
    chosen = []
    for path in sorted(versions):
        *earlier, latest = sorted(versions[path], key=lambda u: (u.found_at == prefer, _recency(u)))
        chosen.append(latest)
        for other in earlier:
            if _is_a_part(other, latest):
                chosen.append(replace(other, keeps_name=True))
                continue
            same = other.content.text == latest.content.text
            key = "intake.duplicate" if same else "intake.latest_version"
            notes.append(message(key, path=latest.found_at, other=other.found_at))
    return chosen


def _is_a_part(other: Upload, latest: Upload) -> bool:
    """Their names make them versions of one file, but the latest uses the other."""
    can_stay = other.found_as.endswith(other.name.suffix) and other.found_at != latest.path
    lacking = latest.outline.mentions - {*latest.outline.types, latest.found_as.partition(".")[0]}
    shares_type = not set(other.outline.types).isdisjoint(latest.outline.types)
    return can_stay and not shares_type and not lacking.isdisjoint(other.provides)


def _recency(upload: Upload) -> tuple[object, ...]:
    return upload.number, upload.name.recency, upload.path == upload.found_at, upload.found_as


def _named_properly(uploads: list[Upload], request: Request) -> list[Upload]:
    """Where no file has a name that is asked for, the one in a folder that declares it gets it."""
    if any(upload.name.repaired in request.file_names for upload in uploads):
        return uploads
    declaring = defaultdict(list)
    for upload in uploads:
        is_free = request.proper_name(upload.name.suffix) and not upload.name.proper
        if is_free and request.is_declared_in(upload.file):
            declaring[upload.folder, upload.name.suffix].append(upload)
    alone = (found[0] for found in declaring.values() if len(found) == 1)
    # Another name would break an import.
    imported = {name for upload in uploads for name in upload.outline.imported}
    renamed = {upload.path for upload in alone if upload.name.stem not in imported}
    return [
        replace(each, name=replace(each.name, proper=request.proper_name(each.name.suffix) or ""))
        if each.path in renamed
        else each
        for each in uploads
    ]
