"""The hand-in's modules, as the tests ask for them."""

from __future__ import annotations

import builtins
from importlib import import_module

from grader.languages.python.guest import files
from grader.languages.python.guest.expected import Expected
from grader.languages.python.guest.modules import Modules

from ..wire.peer import to_json
from ..wire.unpatched import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader.languages.python.guest.link import Link


class HandIn:
    def __init__(self, sources: dict[str, str], paths: dict[str, str], line: Link) -> None:
        """`paths` says which of the sources each of the model's files is."""
        self._sources, self._paths, self._line = sources, paths, line
        self._entry = ""
        self._trials: dict[str, int] = {}
        """By path, the line of the first that is left out, or 0."""
        self._modules: Modules | None = None
        self._loaded: dict[str, object] = {}
        self._syntax_error: tuple[str, int, int, str] | None = None

    def leave_out_trials(self) -> None:
        from .trials import without_trials

        for path, text in self._sources.items():
            self._sources[path], self._trials[path] = without_trials(text)

    def load(self, name: str, asked: str, afresh: bool) -> object:
        path = self._path_of(name, asked)
        if self._modules is None:
            self._modules, self._entry = Modules(self._sources, path, Expected()), path
        try:
            if afresh or path not in self._loaded:
                self._loaded[path] = self._load(self._modules, name, asked, afresh)
        except SyntaxError as error:
            place = (error.filename or "").removeprefix(files.root), error.lineno or 0
            text = f"{type(error).__name__}: {error.msg}"
            self._syntax_error = self._syntax_error or (*place, max(error.offset or 0, 0), text)
            raise
        finally:
            loading = self._modules.left_out() | {"syntax_error": self._syntax_error}
            trials = [(p, line) for p in self._modules.used if (line := self._trials.get(p))]
            loading |= {"unguarded": trials[0]} if trials else {}
            self._line.send(to_json({"loading": loading | {"used": self._modules.used}}))
        return self._loaded[path]

    def run(self, name: str, asked: str, given: dict[str, Any]) -> dict[str, Any]:
        """Runs a file as a script, as `runpy` does. Nothing of it is skipped."""
        path = self._path_of(name, asked)
        names = given | {"__file__": files.root + path, "__builtins__": vars(builtins)}
        exec(compile(self._sources[path], files.root + path, "exec", dont_inherit=True), names)
        return public_part(names)

    def cause_of(self, error: BaseException) -> BaseException:
        is_lack = isinstance(error, NameError | AttributeError)
        return self._modules.cause_of(error) if self._modules and is_lack else error

    def _load(self, modules: Modules, name: str, asked: str, afresh: bool) -> object:
        path = self._paths[asked]
        if path == self._entry and "/" not in asked:
            return modules.load_afresh()
        if afresh:
            modules.unload()
        # By the tests' name for it, if that leads there, since its classes go by that name.
        spec = None if modules.private_name(name) else modules.find_spec(name.partition(".")[0])
        if spec and f"/{path}".endswith(f"/{asked}"):
            return import_module(name)
        return modules.module_at(path)

    def _path_of(self, name: str, asked: str) -> str:
        if asked not in self._paths:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return self._paths[asked]


def public_part(names: dict[str, Any]) -> dict[str, Any]:
    """A module's names without Python's own, which hold all the built-ins."""
    return {name: value for name, value in names.items() if not name.startswith("__")}
