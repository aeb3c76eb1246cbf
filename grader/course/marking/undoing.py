"""Takes a save back, by a further save that names it. Undoing that one brings it back."""

from msgspec.structs import replace

from grader.course.marking.changes import BOOKKEEPING, Change, Saved
from grader.course.marking.marks import Marks
from grader.course.marking.saving import Save, checksum
from grader.errors import InputError

_WRITTEN_BY_THE_APP = ("corrections", "mailed")


def undo(save: Save, name: str) -> str:
    """What somebody has changed since stays as they left it. Returns what to tell the tutor."""
    marks = save.marks
    if name not in marks.saves:
        raise InputError("There is nothing to undo.")
    if name in marks.undone:
        return "That was undone already."
    saved, first_name = marks.saves[name], _original(marks, name)
    first = marks.saves[first_name]
    # A save that was undone on two clones comes back only if both are undone.
    twins = (n for n, each in marks.saves.items() if set(each.undoes) & set(saved.undoes))
    names = tuple(dict.fromkeys([name, *twins]))
    undoing = replace(saved, undoes=names, change=(), file=())
    after = Marks(marks.files, [*marks.saves.items(), ("", undoing)], marks.addressees)
    keys = {(marks.subject_of(each), each.key) for each in decisions_in(first)}
    reached = {key[0] for key in keys if marks.standing(*key) != after.standing(*key)}
    if not (reached or saved.file or not keys):
        raise InputError("That has been changed again since. Undo the later change first.")
    _restore_files(save, saved)
    save.undoes, save.what, save.for_many = names, first.what, first.for_many
    word = "Undone" if first_name in after.undone else "Redone"
    if not first.for_many:
        return f"{word}: {first.what}"
    left = len({subject for subject, _ in keys} - reached)
    return f"{word} for {len(reached)}." + f" {left} had been changed since." * bool(left)


def _original(marks: Marks, name: str) -> str:
    """The save that a chain of undoing and redoing began with."""
    while (earlier := min(marks.saves[name].undoes, default="")) in marks.saves and earlier < name:
        name = earlier
    return name


def decisions_in(saved: Saved) -> list[Change]:
    return [each for each in saved.change if each.key not in BOOKKEEPING]


def still_counts(marks: Marks, name: str) -> bool:
    """Whether anything that a save decided is in force."""
    saved = marks.saves[name]
    decisions = decisions_in(saved)
    standing = (marks.standing(marks.subject_of(each), each.key) for each in decisions)
    is_live = not decisions or any(mark.source == name for each in standing for mark in each)
    return is_live and not saved.undoes and name not in marks.undone


def _restore_files(save: Save, saved: Saved) -> None:
    for each in saved.file:
        path = save.decider.config.folder / each.path
        if each.path.partition("/")[0] not in _WRITTEN_BY_THE_APP:
            raise InputError(f"{each.path} is not a file that the app writes.")
        if checksum(path.read_bytes() if path.exists() else None) != each.after:
            raise InputError(f"{each.path} has been changed since. Undo the later change first.")
        save.write(path, save.earlier(each.before).read_bytes() if each.before else None)
