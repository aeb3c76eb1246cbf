"""The Java tasks of a kit as a project for IDEs, which runs the public tests with no Python.

Each task is a module, so that what one lacks keeps no other from being compiled.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.decoding import decode
from grader.exercises.tests.material import CourseFiles, Material, sources_in
from grader.languages.java.ide import Module, ide_files
from grader.languages.java.outline import outline
from grader.model.hand_in import DataFile

_SOURCE_ROOT = re.compile(r"^(?:.*/)?src/(?:(?:main|test)/(?:java|resources)/)?")
_OF_OTHER_BUILDS = (".", "pom.xml", "build.gradle", "settings.gradle")
"""With these, an IDE would take a module for Maven's or Gradle's."""
_TAKEN = ("lib", "src", "bin", "out")
"""Folders of the project itself."""


def java_project(
    materials: Sequence[Material], release: int, other_modules: Sequence[str] = ()
) -> dict[str, bytes]:
    """By their paths in the project. Of a model solution it reads only the names of the files."""
    by_module: dict[str, dict[str, bytes]] = {}
    members: dict[str, list[Material]] = {}
    for material in materials:
        own = _files_of(material)
        sharing = (
            n for n in by_module if _belong_together(members[n], material, by_module[n], own)
        )
        name = material.table.name
        name = next(sharing, f"{name}-task" if name.casefold() in _TAKEN else name)
        by_module[name] = own | by_module.get(name, {})
        members.setdefault(name, []).append(material)
    files = {f"lib/{jar.path}": jar.content for each in materials for jar in each.lib}
    modules = []
    for name, own in by_module.items():
        files |= {f"{name}/{path}": content for path, content in own.items()}
        jars = dict.fromkeys(jar.path for each in members[name] for jar in each.lib)
        has_tests = any(path.startswith("test/") for path in own)
        modules.append(Module(name, f"{name}/", [*jars], has_tests))
    return files | ide_files(modules, release, other_modules)


def _belong_together(
    others: list[Material], material: Material, theirs: dict[str, bytes], own: dict[str, bytes]
) -> bool:
    """Whether tasks are about the same class. Programs that are each called Main are not."""
    common = {path for path in theirs.keys() & own.keys() if path.endswith(".java")}
    if any(theirs[path] != own[path] for path in common):
        return False
    if material.table.kind == "tests" and all(each.table.kind == "tests" for each in others):
        return any(path.startswith("src/") for path in common)
    return any(each.table.solution == material.table.solution for each in others)


def _files_of(material: Material) -> dict[str, bytes]:
    tests = material.public if material.table.kind == "tests" else ()
    starter = material.starter
    if not sources_in(starter):
        starter += tuple(_empty_classes(material, tests))
    return dict([*_placed("src", (*starter, *material.given)), *_placed("test", tests)])


def _placed(root: str, files: CourseFiles) -> Iterator[tuple[str, bytes]]:
    """A source goes to its package's folder. Data may be read as a resource or by its path."""
    for file in files:
        name = PurePosixPath(file.path).name
        if name.endswith(".java") and name != "module-info.java":
            text = decode(file.content).text
            folders = filter(None, outline(text).package.split("."))
            yield "/".join([root, *folders, name]), text.encode()
        elif not (name.endswith((".java", ".iml")) or name.startswith(_OF_OTHER_BUILDS)):
            yield f"{root}/{_SOURCE_ROOT.sub('', file.path)}", file.content
            yield file.path, file.content


def _empty_classes(material: Material, tests: CourseFiles) -> Iterator[DataFile]:
    """Where a course has no starter: those that the tests name, in the package they expect."""
    sources = [outline(file.text) for file in sources_in(tests)]
    names = [PurePosixPath(f.path).stem for f in material.solution if f.path.endswith(".java")]
    names = [name for name in names if name.isidentifier()]
    for name in [n for n in names if any(n in each.mentions for each in sources)] or names:
        users = [each for each in sources if name in each.mentions]
        imports = re.compile(rf"\bimport\s+(?:static\s+)?([\w.]+)\.{name}\b")
        packages = [found[1] for each in users if (found := imports.search(each.code))]
        package = next(iter([*packages, *(each.package for each in users)]), "")
        line = f"package {package};\n\n" if package else ""
        yield DataFile(f"{name}.java", f"{line}public class {name} {{\n}}\n".encode())
