"""A task's share of a kit: its starter, its public tests, and its paragraph on the sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
from msgspec import structs

from grader.config.load import Config
from grader.exercises.base import Task
from grader.exercises.tests.material import CourseFiles, Material, sources_in
from grader.exercises.tests.public import PublicTests
from grader.exercises.tests.task import TestsTask, matches
from grader.grading.preparing import prepare
from grader.messages import Lang, number, translate
from grader.model.hand_in import DataFile
from grader.student.kit.texts import KitPart, Texts


class TestsKit(KitPart):
    __test__ = False
    public: PublicTests

    def __init__(self, config: Config, task: TestsTask, public_type: type[PublicTests]) -> None:
        prepare(config, (task,))
        allowed = [name for name in task.materials if name in config.settings.languages]
        languages = tuple(allowed or task.materials)
        plans = {name: task.plans[name].for_students() for name in languages}
        shares = task.shares(languages[0])
        self.public = public_type(
            kind=task.kind,
            name=task.name,
            languages=languages,
            hidden_percent=float(100 - sum(shares[t.name] for t in plans[languages[0]].tests)),
            test_folder=f"python/tests/{task.name}" * (task.kind == "tests" and "python" in plans),
            materials={
                name: _for_students(task, name, [test.name for test in plan.tests])
                for name, plan in plans.items()
            },
            plans={name: msgspec.json.encode(plan).decode() for name, plan in plans.items()},
        )

    def add_files(
        self, kit: dict[str, bytes], parts: Sequence[KitPart], texts: Texts, notices: list[str]
    ) -> None:
        task, materials = self.public, self.public.materials
        alike = [part.public for part in parts if isinstance(part, TestsKit)]
        for material in materials.values():
            if task.kind == "io":
                kit |= _under(f"tests/{task.name}", material.public)
        if python := materials.get("python"):
            kit |= _under(task.test_folder, python.public) if task.test_folder else {}
            kit |= _under(self._python_folder(alike, texts), _starter(python, texts))
        in_java = [each for each in alike if "java" in each.materials]
        if in_java and in_java[0] is task:
            kit |= _java_project([each.materials["java"] for each in in_java], kit, texts)

    def _python_folder(self, tasks: Sequence[PublicTests], texts: Texts) -> str:
        """Starters lie side by side, unless two tasks have different files of one name."""
        materials = (task.materials.get("python") for task in tasks)
        files = {file for each in materials if each for file in _starter(each, texts)}
        names = Counter(["check.py", *(file.path.casefold() for file in files)])
        return "python" if max(names.values()) == 1 else f"python/{self.public.name}"

    def import_folders(self, parts: Sequence[KitPart], texts: Texts) -> list[str]:
        alike = [part.public for part in parts if isinstance(part, TestsKit)]
        return [self._python_folder(alike, texts)] if self.public.test_folder else []

    def summary(self, lang: Lang, texts: Texts) -> str:
        task = self.public
        asked = (", ".join(f"`{path}`" for path in task.asked_for(name)) for name in task.languages)
        count, forbid = len(task.seconds(texts.manifest.settings)), task.task_table.forbid
        values: dict[str, dict[str, str | int]] = {
            "files": {"files": translate("verdict.or", lang).join(asked)},
            "streams": {"folder": f"tests/{task.name}"} if task.kind == "io" and count else {},
            "public": {"count": count},
            "hidden": {"share": number(task.hidden_percent, lang)} if task.hidden_percent else {},
            "forbid": {"names": ", ".join(f"`{name}`" for name in forbid)} if forbid else {},
        }
        lines = (translate(f"verdict.sheet_{k}", lang, **v) for k, v in values.items() if v)
        return "\n".join(f"- {line}" for line in lines)


def jars_of(task: Task[Any]) -> CourseFiles:
    """Those that a task needs on a machine without the system's JUnit."""
    if not (isinstance(task, TestsTask) and (java := task.materials.get("java"))):
        return ()
    from grader.exercises.tests.java.jars import jars_in_use

    return jars_in_use(java.lib, sources_in((*java.public, *java.hidden)))


def _for_students(task: TestsTask, language: str, tests: Sequence[str]) -> Material:
    """A pattern in `weights` could name a hidden test."""
    material, given = task.materials[language], task.table.weights
    weights = {k: v for k, v in given.items() if any(matches(test, k) for test in tests)}
    if not any(task.shares(language)[test] for test in tests):
        weights = {}
    table = structs.replace(
        task.table, tests=".", hidden_tests=(), starter=None, given=(), weights=weights
    )
    names = tuple(DataFile(file.path, b"") for file in sources_in(material.solution))
    lib = jars_of(task) if language == "java" else ()
    return replace(material, table=table, hidden=(), solution=names, lib=lib, asked=material.asking)


def _starter(material: Material, texts: Texts) -> CourseFiles:
    """Where the course has none, the files to write."""
    note = f"# {translate('kit.write_here', texts.manifest.settings.lang)}\n".encode()
    if sources_in(material.starter):
        return material.handed_out
    return (*material.handed_out, *(DataFile(file.path, note) for file in material.asking.files))


def _java_project(
    materials: list[Material], kit: dict[str, bytes], texts: Texts
) -> dict[str, bytes]:
    """One for all tasks. It includes the module that another kind has put there."""
    from grader.exercises.tests.staff.java_project import java_project

    others = [path[5:] for path in kit if re.fullmatch(r"java/[^/]+\.iml", path)]
    project = java_project(materials, texts.manifest.settings.java.release, others)
    return {f"java/{path}": content for path, content in project.items()}


def _under(folder: str, files: CourseFiles) -> dict[str, bytes]:
    return {f"{folder}/{file.path}": file.content for file in files}
