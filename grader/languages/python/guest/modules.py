"""Imports a hand-in's modules from memory, afresh for every maze."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from importlib.machinery import ModuleSpec
    from types import CodeType, FrameType, ModuleType
else:
    # The same class, without the millisecond that importing importlib takes.
    ModuleSpec = type(sys.__spec__)

ROOT = "/hand-in/"
PACKAGE = "hand_in"
"""The whole hand-in is also this package, which gives relative imports a meaning."""
MAX_FRAMES = 40


class Modules:
    """A finder and loader. Imports are looked up beside the Explorer, then in its parents."""

    def __init__(self, sources: dict[str, str], entry: str) -> None:
        self._sources = sources
        self._entry = entry
        self._folders = {folder for path in sources for folder in _folders_above(path)}
        self._code: dict[str, CodeType] = {}
        self._loaded: set[str] = set()
        self._search = _folders_above(entry)
        # A hand-in's own queue.py wins over the standard one, as it does at home.
        self._beside = _modules_beside(entry, sources)
        self.has_unguarded_code = False
        sys.meta_path.insert(2, self)

    @property
    def used(self) -> list[str]:
        return list(self._code)

    def unload(self) -> None:
        for name in self._loaded:
            sys.modules.pop(name, None)
        self._loaded.clear()

    def load_afresh(self) -> ModuleType:
        self.unload()
        folder, _, file = self._entry.rpartition("/")
        name = file[:-3]
        module = type(sys)(name)
        module.__file__ = ROOT + self._entry
        module.__package__ = ".".join([PACKAGE, *filter(None, folder.split("/"))])
        aliases = [f"{module.__package__}.{name}", name]
        # In explorer/explorer.py, `explorer` may mean the file or its folder.
        if folder.rpartition("/")[2] == name:
            module.__path__ = [ROOT + folder]
            if f"{folder}/__init__.py" in self._sources:
                aliases.pop()
        for alias in aliases:
            if alias not in sys.modules:
                sys.modules[alias] = module
                self._loaded.add(alias)
        try:
            exec(self._compiled(self._entry), module.__dict__)
        except (SystemExit, EOFError, OSError):
            # Test code that works at home, below an Explorer that is complete.
            if "Explorer" not in module.__dict__:
                raise
            self.has_unguarded_code = True
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == PACKAGE:
            return self._spec(name, None, "")
        if path is None and name in sys.stdlib_module_names and name not in self._beside:
            return None
        if path is None:
            folders = self._search + self._folders_in(sys.path)
        else:
            folders = self._folders_in(path)
        stems = [folder + name.rpartition(".")[2] for folder in folders]
        if path is None and f"/{self._entry}".endswith(f"/{name}/{name}.py"):
            stems.insert(0, self._search[0][:-1])
        for stem in stems:
            if f"{stem}/__init__.py" in self._sources:
                return self._spec(name, f"{stem}/__init__.py", f"{stem}/")
            if f"{stem}.py" in self._sources:
                return self._spec(name, f"{stem}.py", None)
        packages = [f"{stem}/" for stem in stems if f"{stem}/" in self._folders]
        return self._spec(name, None, packages[0]) if packages else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.add(module.__name__)
        spec = module.__spec__
        if spec is not None and spec.origin is not None:
            module.__file__ = spec.origin
            exec(self._compiled(spec.origin.removeprefix(ROOT)), module.__dict__)

    def _spec(self, name: str, file: str | None, folder: str | None) -> ModuleSpec:
        origin = None if file is None else ROOT + file
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        if folder is not None:
            spec.submodule_search_locations = [ROOT + folder]
        return spec

    def _folders_in(self, entries: Iterable[object]) -> list[str]:
        """Where the entries of an import path point within the hand-in."""
        from posixpath import join, normpath

        here = ROOT + self._search[0]
        places = (normpath(join(here, str(entry).replace("\\", "/"))) + "/" for entry in entries)
        return [place.removeprefix(ROOT) for place in places if place.startswith(ROOT)]

    def _compiled(self, path: str) -> CodeType:
        if path not in self._code:
            name = self._file_name(path)
            self._code[path] = compile(self._sources[path], name, "exec", dont_inherit=True)
        return self._code[path]

    def _file_name(self, path: str) -> str:
        return ROOT + path


def make_way(sources: dict[str, str], entry: str, preloaded: frozenset[str]) -> None:
    """A module that was imported only to save time must not hide one of the hand-in's."""
    for name in _modules_beside(entry, sources) & preloaded:
        del sys.modules[name]


def _modules_beside(entry: str, sources: dict[str, str]) -> set[str]:
    """With the packages there, and those that the Explorer lies in."""
    folders = _folders_above(entry)
    beside = (path[len(folders[0]) : -3] for path in sources if path.startswith(folders[0]))
    around = (folder.split("/")[-2] for folder in folders[:-1] if f"{folder}__init__.py" in sources)
    return {*(name.removesuffix("/__init__") for name in beside), *around}


def _folders_above(path: str) -> list[str]:
    """From the nearest to the hand-in's root, which is the empty string."""
    parts = path.split("/")[:-1]
    return ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1)]


def stack_of(frame: FrameType | None) -> list[tuple[str, int, str]]:
    """The hand-in's own frames, innermost first, as path, line and function."""
    frames: list[tuple[str, int, str]] = []
    while frame is not None and len(frames) < MAX_FRAMES:
        frames += _own(frame, frame.f_lineno)
        frame = frame.f_back
    return frames


def trace_of(error: BaseException) -> list[tuple[str, int, str]]:
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    innermost = reversed(entries[-5 * MAX_FRAMES :])
    return [own for e in innermost for own in _own(e.tb_frame, e.tb_lineno)][:MAX_FRAMES]


def _own(frame: FrameType, line: int | None) -> list[tuple[str, int, str]]:
    code = frame.f_code
    if not code.co_filename.startswith(ROOT):
        return []
    return [(code.co_filename.removeprefix(ROOT), line or 0, code.co_name)]
