"""A hand-in's versions, the one of them that counts, and the correction on top of that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.course.marking.corrections import (
    Correction,
    corrected,
    has_conflict,
    path_meant,
)
from grader.course.marking.mailed import Mail
from grader.course.overrides import Override
from grader.intake.alternatives import (
    alternatives,
    entries_of,
    is_passed_over,
    superseded,
    with_choices,
)
from grader.intake.wanted import Wanted
from grader.messages import Message, message
from grader.model.hand_in import HandIn, OlderUpload, OtherFile, SourceFile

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
    entry: Override,
    wanted: Wanted,
) -> Sources:
    """`entry` has the tutor's choices. Without one, the latest version counts."""
    of_upload = choices_in(upload, entry, wanted)
    chosen_upload = with_choices(upload, wanted, of_upload) if of_upload else upload
    versions, latest = [Version(UPLOAD, upload)], chosen_upload
    for mail in mails:
        latest = _mailed(mail, latest, wanted)
        versions.append(Version(mail.name, latest, mail))
    named = next((each for each in versions if each.name == entry.version), None)
    counting = named or versions[-1]
    of_mail = choices_in(counting.hand_in, entry, wanted) if counting.mail else {}
    own = counting.hand_in if counting.mail else chosen_upload
    own = with_choices(own, wanted, of_mail) if of_mail else own
    graded = corrected(own, correction, wanted) if correction and correction.has_sources else own

    questions: list[Message | None] = []
    for path in filter(None, (entry.explorer, *entry.files.values())):
        if path not in (*of_upload.values(), *of_mail.values()):
            questions.append(message("marking.no_such_file", path=path))
    if entry.version and not named:
        questions.append(message("marking.no_such_version", name=entry.version))
    questions += (_superseded(own), _unclear_copy(correction) if correction else None)
    faults = tuple(_faults(own, graded, wanted))
    return Sources(tuple(versions), counting, own, graded, tuple(filter(None, questions)), faults)


def choices_in(hand_in: HandIn, entry: Override, wanted: Wanted) -> dict[str, str]:
    """By task, the path that the entry names, if the hand-in offers it."""
    if not (entry.explorer or entry.files):
        return {}
    offered = alternatives(hand_in, wanted).items()
    return {
        t: path for t, paths in offered if (path := entry.files.get(t, entry.explorer)) in paths
    }


def _mailed(mail: Mail, before: HandIn, wanted: Wanted) -> HandIn:
    """An archive replaces the version before it, unless a task would be lost by that.

    Single files replace their namesakes there.
    """
    sent = mail.content
    alone = replace(
        sent, id=before.id, name=before.name, origin=before.origin, team=before.team, flags=()
    )
    brought = wanted.tasks_attempted(sent.files)
    is_whole = len(wanted.requests) <= 1 or brought >= wanted.tasks_attempted(before.files)
    if (mail.is_archive and is_whole) or not before.files:
        return alone

    def completed(part: HandIn) -> HandIn:
        # An untouched starter that comes along must not replace work on its task.
        kept = (f for f in part.files if not _is_starter(f, wanted) or len(wanted.requests) == 1)
        files = (replace(file, path=path_meant(file.path, before, wanted)) for file in kept)
        whole = before.laid_over(files, part.data)
        # What the student has sent to be graded must not lose against a file of the upload.
        for task, request in wanted.requests.items():
            mains = filter(request.accepts, request.choose(part).mains)
            paths = [path_meant(file.path, before, wanted) for file in mains]
            if paths and (task in brought or not request.others):
                whole = request.with_main(whole, paths)
        return whole

    wholes = ((v.path, completed(replace(sent, files=v.files, data=v.data))) for v in sent.versions)
    older = tuple(OlderUpload(path, each.files, each.data) for path, each in wholes)
    whole = completed(sent)
    return replace(alone, files=whole.files, data=whole.data, chosen=whole.chosen, versions=older)


def _is_starter(file: SourceFile, wanted: Wanted) -> bool:
    return bool(wanted.tasks_accepting(file)) and not wanted.tasks_attempted([file])


def _superseded(hand_in: HandIn) -> Message | None:
    return next(iter(superseded(hand_in.notes)), None)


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
        entries = ", ".join(entries_of(graded, wanted, wanted.requests))
        yield message("marking.copy_unused", path=changed[0].path, entry=entries)
