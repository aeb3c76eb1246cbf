"""The files by which IntelliJ and Eclipse know a project. VS Code reads Eclipse's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_SOURCES_JAR = "-sources.jar"
_OF_A_MODULE = {
    ".project": "project.xml",
    ".classpath": "classpath.xml",
    ".settings/org.eclipse.core.resources.prefs": "resources.prefs",
    ".settings/org.eclipse.jdt.core.prefs": "compiler.prefs",
}


@dataclass(frozen=True)
class Module:
    """Its folder has src/, and perhaps test/. To Eclipse it is a project."""

    name: str
    folder: str
    """Empty, or one name with a slash."""
    jars: Sequence[str]
    """By their names in the project's lib/. NAME-sources.jar has the sources of NAME.jar."""
    has_tests: bool = False
    main_class: str = ""
    """What the green button starts, if not the tests."""


def ide_files(
    modules: Sequence[Module], release: int, other_modules: Sequence[str] = ()
) -> dict[str, bytes]:
    """`other_modules` are IntelliJ's files of those that are in the project already."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )

    def fill(template: str, **values: object) -> bytes:
        level = "1.8" if release == 8 else str(release)
        return templates.get_template(f"{template}.j2").render(values, level=level).encode()

    files = {}
    for module in modules:
        lib = "../lib/" if module.folder else "lib/"
        sources = {jar: jar.removesuffix(".jar") + _SOURCES_JAR for jar in module.jars}
        jars = [
            (lib + jar, lib + sources[jar] if sources[jar] in sources else "")
            for jar in module.jars
            if not jar.endswith(_SOURCES_JAR)
        ]
        for path, name in (_OF_A_MODULE | {f"{module.name}.iml": "module.xml"}).items():
            files[module.folder + path] = fill(name, module=module, jars=jars)
        if module.has_tests or module.main_class:
            name = module.name if module.folder else module.main_class.rpartition(".")[2]
            configuration = fill("run-configuration.xml", module=module, name=name)
            files[f".idea/runConfigurations/{name}.xml"] = configuration
    paths = [*other_modules, *(f"{module.folder}{module.name}.iml" for module in modules)]
    for name in ("modules.xml", "compiler.xml", "misc.xml"):
        files[f".idea/{name}"] = fill(name, module_files=paths)
    return files
