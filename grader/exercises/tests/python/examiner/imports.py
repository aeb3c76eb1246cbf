"""Makes the tests' imports of the model's modules lead to the hand-in."""

from __future__ import annotations

import builtins
import runpy
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module, util
from importlib.machinery import ModuleSpec
from os.path import basename, join
from types import ModuleType
from typing import Any

from ..wire.proxies import SPECIAL, description_of, is_mirror, is_remote
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import STANDARD_MODULES
from .exposure import loaded, standard_name
from .hand_in import RemoteHandIn
from .rewriting import FROM_HAND_IN

_FORWARDED = ("__dict__", "__doc__", "__all__", "__author__", "__version__")
_local = ModuleType.__getattribute__


class HandInModule(ModuleType):
    """Python's own attributes stay here, for the importer. All others are the hand-in's."""

    def __getattribute__(self, name: str) -> Any:
        own = _local(self, "__dict__")
        if "remote" not in own or (name.startswith("__") and name not in _FORWARDED):
            return _local(self, name)
        return own["__loader__"].attribute(own["__name__"], own["remote"], name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            ModuleType.__setattr__(self, name, value)
        else:
            setattr(_local(self, "remote"), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_local(self, "remote"), name)

    def __dir__(self) -> list[str]:
        return dir(_local(self, "remote"))


class Missing:
    """Stands for a name that the hand-in lacks. It fails each test that uses it."""

    def __init__(self, imports: Imports, name: str) -> None:
        vars(self).update(imports=imports, name=name)

    def __getattribute__(self, name: str) -> Any:
        is_pytests = name.startswith("_") or name == "pytestmark"
        return object.__getattribute__(self, name) if is_pytests else use(self)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("Missing", (), {"__new__": lambda *_, **__: use(self)}),)

    def __iter__(self) -> Iterator[Missing]:
        return iter([use(self)])

    def __repr__(self) -> str:
        return str(vars(self)["name"])


def use(missing: Missing, *arguments: object, **keywords: object) -> Missing:
    """During collection, all that is made from it is missing too."""
    own = vars(missing)
    if not own["imports"].is_collecting:
        own["imports"].hand_in.transcript.fail("missing", own["name"])
    return missing


for _name in SPECIAL - {"__init__", "__hash__", "__get__", "__set__", "__delete__"}:
    if _name not in ("__iter__", "__next__"):
        setattr(Missing, _name, use)


class Imports:
    """A finder and loader."""

    def __init__(self, hand_in: RemoteHandIn, job: dict[str, Any], root: str) -> None:
        self.hand_in, self._root = hand_in, root
        self._paths: dict[str, str] = job["modules"]
        """Each module's file in the model solution. A mere folder has none."""
        self._seen: set[str] = set()
        self.starred: dict[str, str] = job["starred"]
        """What `import *` gives with the model: by name, `module:name` if that is standard."""
        self.asked: dict[str, set[str]] = {}
        self.lacking: dict[str, ModuleType] = {}
        """By each missing name, the module that it was to come from."""
        self.is_collecting = True
        for name in self._paths:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        vars(builtins)[FROM_HAND_IN] = self._import_from
        self._lead_files_to_the_guest()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (file := self._paths.get(name)) is None:
            return None
        is_package = not file or basename(file) == "__init__.py"
        spec = ModuleSpec(name, self, origin=file and join(self._root, file), is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = bool(file)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return HandInModule(spec.name) if spec.origin else None

    def exec_module(self, module: ModuleType) -> None:
        if path := self._paths[name := module.__name__]:
            is_again = name in self._seen
            self._seen.add(name)
            self.asked.setdefault(path, set())
            remote = self.hand_in.cross("import", name, path, is_again, text=f"import {name}")
            if not is_remote(remote) or is_mirror(remote):
                raise ImportError(f"{name} is no module")
            self.hand_in.notation.relabel(remote, "")
            ModuleType.__setattr__(module, "remote", remote)

    def attribute(self, module: str, remote: object, name: str) -> object:
        value = self.hand_in.cross("getattr", remote, name)
        if not (name.startswith("__") or isinstance(value, ModuleType)):
            self.asked[self._paths[module]].add(name)
            if self.hand_in.permits.is_survey:
                self.hand_in.recipes.note_name(value, module, name)
        return value

    def standard_among(self, names: Sequence[str]) -> str | None:
        """One that `import *` takes from the standard library, and that is no module."""
        taken = (key for key, origin in self.starred.items() if origin.partition(":")[2])
        return next((name for key in taken if (name := key.rpartition(".")[2]) in names), None)

    def _import_from(self, names: dict[str, Any], module: str, *wanted: Sequence[str]) -> None:
        """In the place of `from module import ...`. A star comes with all names in its file."""
        source = import_module(module)
        for name, alias in wanted:
            if alias != "*":
                names[alias] = self._member(source, name)
            elif (origin := self._starred(source, name)) == "":
                names[name] = self._member(source, name)
            elif origin:
                import_module(origin.partition(":")[0])
                names[name] = loaded(*origin.split(":"))

    def _member(self, source: ModuleType, name: str) -> object:
        try:
            return getattr(source, name)
        except AttributeError:
            if (inner := f"{source.__name__}.{name}") in self._paths:
                return import_module(inner)
            self.lacking[name] = source
            return Missing(self, name)

    def _starred(self, source: ModuleType, name: str) -> str | None:
        """A star gives only the model's names, or a hand-in could replace `len` or `math`."""
        key = f"{source.__name__}.{name}"
        if self.hand_in.permits.is_survey and key not in self.starred:
            members = vars(source)
            offered = getattr(source, "__all__", [each for each in members if each[0] != "_"])
            if name in offered:
                origin = _standard_origin(members.get(name)) or ()
                # After `factorial_of = math.factorial`, that name is what the task asks for.
                is_renamed = origin and origin[1].rpartition(".")[2] not in ("", name)
                self.starred[key] = "" if is_renamed else ":".join(origin)
        return self.starred.get(key)

    def _lead_files_to_the_guest(self) -> None:
        files = {basename(path): name for name, path in self._paths.items() if path}
        run_module, run_path = runpy.run_module, runpy.run_path
        spec_from_file = util.spec_from_file_location

        def run(name: str, given: dict[str, Any] | None, run_name: str) -> Any:
            self.asked.setdefault(path := self._paths[name], set())
            given = (given or {}) | {"__name__": run_name}
            return self.hand_in.cross("run", name, path, given, text=f"python {path}")

        def module(
            mod_name: str, init_globals: Any = None, run_name: Any = None, **more: Any
        ) -> Any:
            if self._paths.get(mod_name):
                return run(mod_name, init_globals, run_name or mod_name)
            return run_module(mod_name, init_globals, run_name, **more)

        def path(path_name: Any, init_globals: Any = None, run_name: Any = None) -> Any:
            if name := files.get(basename(path_name)):
                return run(name, init_globals, run_name or "<run_path>")
            return run_path(path_name, init_globals, run_name)

        def spec(name: str, location: Any = None, **more: Any) -> ModuleSpec | None:
            if location and (own := files.get(basename(location))):
                return self.find_spec(own)
            return spec_from_file(name, location, **more)

        vars(runpy).update(run_module=module, run_path=path)
        vars(util).update(spec_from_file_location=spec)


def _standard_origin(value: Any) -> tuple[str, str] | None:
    """Of a value in the model's namespace, which is trusted."""
    if not is_remote(value):
        return standard_name(value)
    if is_mirror(value):
        real = description_of(value).real
        place = (real or value).__module__, (real or value).__qualname__
    elif isinstance(value, ModuleType):
        place = value.__name__, ""
    else:
        place = getattr(value, "__module__", ""), getattr(value, "__qualname__", "")
    is_standard = str(place[0]).partition(".")[0] in STANDARD_MODULES
    return place if is_standard and (place[1] or isinstance(value, ModuleType)) else None
