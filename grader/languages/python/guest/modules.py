"""Imports a hand-in's modules from memory, afresh for every run. One file is one module."""

from __future__ import annotations

import builtins
import os
import sys

from . import files
from .imports import UNAVAILABLE, hand_in_import, plain_import
from .loading import TopLevel
from .trial_runs import TrialRun

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType

    from .expected import Expected
else:
    # The same class, without the millisecond that importing importlib takes.
    ModuleSpec = type(sys.__spec__)

PACKAGE = "hand_in"
"""The whole hand-in is also this package, which gives relative imports a meaning."""
SHADOWING = "beside_entry"
"""The package of those modules that have the name of a standard one, or of the course's."""

# At home, Python has these before it looks at any folder.
_BUILT_IN = ("__future__", "abc", "builtins", "io", "itertools", "os", "sys", "time")
_DOT = "\u2024"  # In a module's name, it stands for a dot in a folder's.


class Modules:
    """A finder and loader. Imports are looked up beside the entry file, then in its parents."""

    def __init__(self, sources: dict[str, str], entry: str, expected: Expected) -> None:
        self._sources = sources
        self._expected, self._library = expected, expected.library_name
        self._entry = entry
        self._folders = {folder for path in sources for folder in _folders_above(path)}
        self._by_path: dict[str, ModuleType] = {}
        self._loaded: set[str] = set()
        self._search = _folders_above(entry)
        self._shadowing = _modules_beside(entry, sources) & sys.stdlib_module_names - {*_BUILT_IN}
        library = (f"{folder}{self._library}" for folder in self._search)
        if any(f"{stem}.py" in sources or f"{stem}/" in self._folders for stem in library):
            self._shadowing.add(self._library)
        self._top_level = TopLevel(sources, expected, self._file_name)
        self.is_handled = self._top_level.is_handled
        self._first_absent: tuple[str, int] | None = None
        sys.meta_path.insert(2, self)
        builtins.__import__ = hand_in_import

    @property
    def used(self) -> list[str]:
        return self._top_level.used

    def left_out(self) -> dict[str, tuple[str, int] | None]:
        """Path and line of the first statement that was skipped, and the first absent import."""
        return {"unguarded": self._top_level.first_skipped, "absent": self._first_absent}

    def remarks(self) -> str:
        """What loading has left out, as words of the protocol, each after a space."""
        places = ((word, *place) for word, place in self.left_out().items() if place)
        return "".join(f" {word}:{line}:{path[:200].encode().hex()}" for word, path, line in places)

    def cause_of(self, error: BaseException) -> BaseException:
        """A name that is missing because its statement was skipped is blamed on that statement."""
        causes, name = self._top_level.causes, getattr(error, "name", None) or ""
        if isinstance(error, AttributeError):
            return causes.get(name if isinstance(error.obj, type(sys)) else f".{name}", error)
        if name and name not in causes and "*" in causes:
            # Whether it is that module's or misspelt cannot be told, so both are named.
            return ImportError(f"{error}. {causes['*']}").with_traceback(error.__traceback__)
        return causes.get(name, error)

    def note_absent(self, frame: FrameType, error: ImportError, is_wildcard: bool) -> None:
        place = self._top_level.path_of(frame), frame.f_lineno
        self._first_absent = self._first_absent or place
        if is_wildcard:
            self._top_level.causes.setdefault("*", error)

    def private_name(self, name: str) -> str | None:
        """A hand-in's own random.py is its `random`, while other code keeps the standard one."""
        return f"{SHADOWING}.{name}" if name in self._shadowing else None

    def stray(self, name: str, members: Sequence[str]) -> ModuleType | None:
        """The module of that name, wherever in the hand-in it lies."""
        stems = (path[:-3].removesuffix("/__init__") for path in self._sources)
        found = [stem for stem in stems if stem.rpartition("/")[2] == name]
        if name.lower() == self._entry.rpartition("/")[2][:-3]:  # Intake mends its letter case.
            return sys.modules[_module_name(self._entry[:-3])]
        if not found:
            return self._expected.library if name == self._library else None
        stem = min(found, key=lambda stem: (not stem.startswith(self._search[0]), len(stem)))
        name = self.private_name(name) or _module_name(stem)
        plain_import(name, None, None, members)
        return sys.modules[name]

    def module_at(self, path: str) -> ModuleType:
        plain_import(name := _module_name(path[:-3].removesuffix("/__init__")))
        return sys.modules[name]

    def unload(self) -> None:
        for name in self._loaded:
            sys.modules.pop(name, None)
        self._loaded.clear()
        self._by_path.clear()

    def remove(self) -> None:
        """Makes way for other sources."""
        self.unload()
        sys.meta_path.remove(self)

    def load_afresh(self) -> ModuleType:
        module = self._top_level.load(self._load_entry)
        definition, causes = self._expected.definition, self._top_level.causes
        if not hasattr(module, definition) and definition in causes:
            raise causes[definition]
        return module

    def _load_entry(self) -> ModuleType:
        self.unload()
        folder, _, file = self._entry.rpartition("/")
        name = file[:-3]
        module = self._by_path[self._entry] = type(sys)(name)
        module.__file__ = files.root + self._entry
        module.__loader__ = self  # type: ignore[assignment]
        module.__package__ = _module_name(folder)
        module.__spec__ = self._spec(f"{module.__package__}.{name}", self._entry)
        aliases = [module.__spec__.name, name]
        # In game/game.py, `game` may mean the file or its folder.
        if (around := folder.rpartition("/")[2]).lower() == name:
            module.__path__ = [files.root + folder]
            aliases.append(around)
            if f"{folder}/__init__.py" in self._sources:
                aliases = [alias for alias in aliases if alias != around]
        for alias in aliases:
            if alias not in sys.modules:
                sys.modules[alias] = module
                self._loaded.add(alias)
        if self._expected.is_program:
            module.__name__, sys.modules["__main__"] = "__main__", module
            self._loaded.add("__main__")
        self._top_level.run(self._entry, vars(module))
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in (PACKAGE, SHADOWING):
            return self._spec(name, None, *([""] if name == PACKAGE else self._search))
        if path is None and name in sys.stdlib_module_names:
            return None
        if path is None:
            folders = self._search + self._folders_in(sys.path)
        else:
            folders = self._folders_in(path)
        stems = [folder + name.rpartition(".")[2].replace(_DOT, ".") for folder in folders]
        if path is None and f"/{self._entry}".endswith(f"/{name}/{name}.py"):
            stems.insert(0, self._search[0][:-1])
        for stem in stems:
            if f"{stem}/__init__.py" in self._sources:
                return self._spec(name, f"{stem}/__init__.py", f"{stem}/")
            if f"{stem}.py" in self._sources:
                return self._spec(name, f"{stem}.py")
        packages = [f"{stem}/" for stem in stems if f"{stem}/" in self._folders]
        return self._spec(name, None, packages[0]) if packages else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_resource_reader(self, name: str) -> object:
        """For importlib.resources. The files beside a module lie in the scratch folder."""
        from importlib.machinery import SourceFileLoader

        module = sys.modules[name]
        file = getattr(module, "__file__", None) or f"{module.__path__[0]}/__init__.py"
        return SourceFileLoader(name, file).get_resource_reader(name)

    def get_data(self, path: str) -> bytes:
        """For pkgutil.get_data."""
        with open(path, "rb") as file:
            return file.read()

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.add(module.__name__)
        spec = module.__spec__
        path = ((spec and spec.origin) or "").removeprefix(files.root)
        package, _, name = module.__name__.rpartition(".")
        if path:
            module.__file__ = files.root + path
            # Under a second name, the importer takes what it finds in sys.modules.
            sys.modules[module.__name__] = self._by_path.setdefault(path, module)
        first = self._by_path.get(path, module)
        if path and package == SHADOWING and name not in (*UNAVAILABLE, self._library):
            # Whether its own math.py wins at home depends on the platform, so it gets both.
            vars(first).setdefault("__getattr__", lambda member: _standard(name, member))
        if first is not module:
            return
        try:
            if name == self._library:
                self._load_library(path, module)
            elif path:
                self._top_level.run(path, vars(module))
        except BaseException:
            self._by_path.pop(path, None)
            raise

    def _load_library(self, path: str, module: ModuleType) -> None:
        """The hand-in's module of that name adds to the course's, and replaces nothing of it."""
        library, marks = self._expected.library, self._expected.library_marks
        vars(module).update({name: getattr(library, name) for name in marks})
        try:  # noqa: SIM105
            exec(self._top_level.compiled(path) if path else "", vars(module))
        except (Exception, SystemExit, TrialRun):
            pass
        for name, mark in marks.items():
            if hasattr(getattr(module, name, None), mark):
                setattr(module, name, getattr(library, name))

    def _spec(self, name: str, file: str | None, *folders: str) -> ModuleSpec:
        origin = None if file is None else files.root + file
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        if folders:
            spec.submodule_search_locations = [files.root + folder for folder in folders]
        return spec

    def _folders_in(self, entries: Iterable[object]) -> list[str]:
        """Where the entries of an import path point within the hand-in."""
        starts = files.root + self._search[0], files.working
        paths = (
            os.path.join(s, str(entry).replace("\\", "/")) for entry in entries for s in starts
        )
        places = (os.path.normpath(path).replace(os.sep, "/") + "/" for path in paths)
        return [place.removeprefix(files.root) for place in places if place.startswith(files.root)]

    def _file_name(self, path: str) -> str:
        return files.root + path


def _standard(module: str, member: str) -> object:
    if member.startswith("__"):
        raise AttributeError(member)
    return getattr(plain_import(module), member)


def _module_name(stem: str) -> str:
    return ".".join([PACKAGE, *filter(None, stem.replace(".", _DOT).split("/"))])


def _modules_beside(entry: str, sources: dict[str, str]) -> set[str]:
    """With the packages there, and those that the entry file lies in."""
    folders = _folders_above(entry)
    beside = (path[len(folders[0]) : -3] for path in sources if path.startswith(folders[0]))
    around = (folder.split("/")[-2] for folder in folders[:-1] if f"{folder}__init__.py" in sources)
    return {*(name.removesuffix("/__init__") for name in beside), *around}


def _folders_above(path: str) -> list[str]:
    """From the nearest to the hand-in's root, which is the empty string."""
    parts = path.split("/")[:-1]
    return ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1)]
