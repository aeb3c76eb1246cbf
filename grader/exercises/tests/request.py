"""What a task with the course's own tests asks for, and which of a hand-in's files stand for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from grader.exercises.tests.asked import AskedFile, module_name
from grader.exercises.tests.material import Material, sources_in
from grader.intake.wanted import Choice, Request
from grader.languages.base import looks_like_backup
from grader.languages.registry import LANGUAGES, language_of, outline
from grader.lms.sheets.spelling import squashed
from grader.model.hand_in import Files, HandIn, SourceFile

_TEST = re.compile(r"test_.*|.*_tests?|Test[A-Z].*|.+Tests?|conftest|check|setup")
_UPLOAD_NUMBER = re.compile(r"(?:\((\d{1,4})\)|-(\d{1,4}))\.\w+/")
_ROOM_FOR_COMMENTS = 5_000


class FileRequest(Request):
    def __init__(self, task: str, materials: Mapping[str, Material]) -> None:
        self.task = task
        self.asked = {language: each.asking.files for language, each in materials.items()}
        files = [file for each in self.asked.values() for file in each]
        paths = [PurePosixPath(file.path) for file in files]
        self.file_names = tuple(path.name for path in paths if not path.stem.startswith("__"))
        self.packages = tuple(str(path.parent) for path in paths if path.parent.name)
        self.has_parts = any(each[1:] for each in self.asked.values())
        self._names = {name for file in files for name in file.names}
        self.is_told_by_content = bool(self._names)
        self.calls = frozenset(name for each in materials.values() for name in each.asking.calls)
        self.given = tuple(
            file
            for each in materials.values()
            for file in sources_in((*each.handed_out, *each.public))
        )

    def is_declared_in(self, file: SourceFile) -> bool:
        return any(self._names_in(file, asked) for asked in self._asked_like(file))

    def accepts(self, file: SourceFile) -> bool:
        return any(self._could_be(file, asked) for asked in self._asked_like(file))

    def is_attempt(self, file: SourceFile) -> bool:
        """A new comment or blank line leaves a starter a starter."""
        if len(file.text) > self._longest_given + _ROOM_FOR_COMMENTS:
            return True
        return (code := _code_of(file)) != () and code not in self._given_code

    def choose(self, hand_in: HandIn) -> Choice:
        """Of several languages, that in which most is attempted."""
        choices = [self._choose_in(language, hand_in) for language in self.asked]
        return max(choices, key=lambda c: (sum(map(self.is_attempt, c.mains)), len(c.mains)))

    def _choose_in(self, language: str, hand_in: HandIn) -> Choice:
        own = (file for file in hand_in.files if language_of(file.path) == language)
        files = tuple(SourceFile(file.path, outline(file).cleaned) for file in own)
        chosen = {path for task, path in hand_in.chosen if task == self.task}
        found: dict[str, SourceFile] = {}
        rivals: list[SourceFile] = []
        for asked in self.asked[language]:
            offers = [file for file in files if file.path in chosen or self._could_be(file, asked)]
            if self.has_parts:
                offers = [file for file in offers if self._could_be(file, asked)]
            if not asked.names and not any(map(self.is_attempt, offers)):
                offers += (file for file in self.unclaimed(files) if outline(file).can_start)
            offers.sort(key=lambda file: (file.path not in chosen, self._flaws(file, asked)))
            if offers:
                found[asked.path] = best = offers[0]
            if offers[1:] and best.path not in chosen:
                rivals += (
                    f for f in offers if self.is_attempt(f) and _code_of(f) != _code_of(best)
                )
        mains = tuple(dict.fromkeys(found.values()))
        others = tuple(dict.fromkeys(file for file in rivals if file not in mains))
        entry = next(iter(mains), None)
        return Choice(LANGUAGES[language], files, entry, others, hand_in.data, found)

    def with_main(self, hand_in: HandIn, paths: Sequence[str]) -> HandIn:
        """The rivals stay, since other tasks may need them."""
        kept = (each for each in hand_in.chosen if each[0] != self.task)
        return replace(hand_in, chosen=(*kept, *((self.task, path) for path in paths)))

    def unclaimed(self, files: Sequence[SourceFile]) -> Files:
        """The student's own code that no task asks for, and that no file of a task uses."""
        requests = (self, *self.others)
        claimed = {file for file in files if any(each.accepts(file) for each in requests)}
        given = {file.text for each in self.others for file in each.given}
        rest = [
            file
            for file in files
            if file not in claimed and file.text not in given and not _looks_like_test(file)
        ]
        used = {name for file in claimed for name in outline(file).mentions}
        used |= {name for file in rest for name in outline(file).imported}
        return tuple(f for f in rest if module_name(f.path) not in used and self.is_attempt(f))

    def fingerprint(self) -> object:
        """What the choice of files rests on, beyond the task's own material."""
        siblings = [(each.task, each.asked, sorted(each.calls)) for each in self._siblings]
        return siblings, [(each.file_names, each.given) for each in self.others]

    def _asked_like(self, file: SourceFile) -> tuple[AskedFile, ...]:
        return self.asked.get(language_of(file.path) or "", ())

    def _could_be(self, file: SourceFile, asked: AskedFile) -> bool:
        """By its name, by what it declares, or by a name or folder that points to this task."""
        if PurePosixPath(file.path).stem == "conftest":
            return False
        is_hinted = self._is_hinted_at(file.path)
        if not is_hinted and any(each._is_hinted_at(file.path) for each in self._alike(asked)):
            return False
        if _is_named(file, asked):
            return True
        # In another task's file, only those names count that the other does not ask for too.
        owners = [each for each in self._siblings if each._has_name_of(file)]
        if self._names_in(file, asked).difference(*(each._names for each in owners)):
            return True
        if owners or self._has_name_of(file) or _looks_like_test(file):
            return False
        is_near = _has_word(module_name(file.path), module_name(asked.path))
        return is_near or (is_hinted and not (asked.names or self.has_parts))

    def _flaws(self, file: SourceFile, asked: AskedFile) -> tuple[object, ...]:
        """What speaks against grading this file, the weightiest first."""
        source, is_named = outline(file), _is_named(file, asked)
        names = self._names_in(file, asked)
        # The file of the right name may import what is asked for from a helper.
        has_nothing = bool(asked.names) and not names and not (is_named and self._imports(file))
        around = SourceFile(file.path.lower().replace(module_name(asked.path).lower(), ""), "")
        numbers = (int("".join(each)) for each in _UPLOAD_NUMBER.findall(file.path))
        return (
            not self.is_attempt(file),
            looks_like_backup(around),
            has_nothing or not (asked.names or source.can_start),
            not is_named,
            _looks_like_test(file),
            not self._is_hinted_at(file.path),
            -max(numbers, default=0),
            -len(names),
            not f"/{file.path}".endswith(f"/{asked.path}"),
            len(file.path),
        )

    def _imports(self, file: SourceFile) -> bool:
        source = outline(file)
        return not self._names.isdisjoint(source.imported) or source.has(r"\bimport\s*+\*")

    def _names_in(self, file: SourceFile, asked: AskedFile) -> set[str]:
        names = {name for name in asked.names if name in file.text}
        return names and names & outline(file).defined

    def _has_name_of(self, file: SourceFile) -> bool:
        return any(_is_named(file, asked) for asked in self._asked_like(file))

    def _is_hinted_at(self, path: str) -> bool:
        """Whether a folder or the file is called after the task, or has the task's number."""
        number = re.findall(r"\d+[a-z]?\b", self.task.lower())[-1:]
        for part in (*path.split("/")[:-1], PurePosixPath(path).stem):
            own = re.findall(r"(?<=[a-z])[ _.-]?(\d+[a-z]?)$", part.lower())
            if _has_word(part, self.task) or (number and own == number):
                return True
        return False

    def _alike(self, asked: AskedFile) -> list["FileRequest"]:
        """The other tasks that could take this one's file for theirs."""
        name = PurePosixPath(asked.path).name
        return [
            each
            for each in self._siblings
            if (name in each.file_names and each._names == self._names)
            or (asked.names and each._names.issuperset(asked.names) and each.calls >= self.calls)
        ]

    @property
    def _siblings(self) -> list["FileRequest"]:
        return [each for each in self.others if isinstance(each, FileRequest)]

    @cached_property
    def _given_code(self) -> set[tuple[str, ...]]:
        return set(map(_code_of, self.given))

    @cached_property
    def _longest_given(self) -> int:
        return max((len(file.text) for file in self.given), default=0)


def _is_named(file: SourceFile, asked: AskedFile) -> bool:
    """`Fizz_Buzz.py` is `fizzbuzz.py`."""
    is_package = PurePosixPath(asked.path).stem.startswith("__")
    if not is_package and PurePosixPath(file.path).stem.startswith("__"):
        return False
    return squashed(module_name(file.path)) == squashed(module_name(asked.path))


def _has_word(name: str, word: str) -> bool:
    """`ada_fizz` and `FizzFinal` have the word `fizz`, and `fizzy` has not."""
    parts = re.findall(r"[A-ZÄÖÜ]+(?![a-zäöüß])|[^\W\d_][a-zäöüß]*|\d+", name)[:20]
    runs = ("".join(parts[a:b]) for b in range(len(parts) + 1) for a in range(b))
    word = squashed(word)
    return word in squashed(name) and word in map(squashed, runs)


def _looks_like_test(file: SourceFile) -> bool:
    return _TEST.fullmatch(PurePosixPath(file.path).stem) is not None


@lru_cache(maxsize=64)
def _code_of(file: SourceFile) -> tuple[str, ...]:
    return tuple(word.text for word in outline(file).words() if word.text != "\n")
