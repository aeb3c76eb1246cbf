import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from grader.config.tasks import TaskTable
from grader.exercises.tests.material import Material
from grader.exercises.tests.staff.java_project import java_project
from grader.model.hand_in import DataFile
from tests.support.sheet import needs_jdk

SYSTEM = Path("/usr/share/java")
JUNIT = [SYSTEM / f"{name}.jar" for name in ("junit4", "hamcrest")]
TEST = """package shop;
import static org.junit.Assert.*;
public class TillTest {
    @org.junit.Test public void adds() { assertEquals("größe", new Till().name()); }
    @org.junit.Test public void reads() {
        assertNotNull(getClass().getResource("/prices.csv"));
        assertTrue(new java.io.File("src/test/resources/prices.csv").isFile());
    }
}"""
TILL = 'package shop; class Till { String name() { return "größe"; } }'


def material(name, tests=(), starter=(), model=("Till.java",), kind="tests", lib=()):
    def files(texts):
        return tuple(DataFile(path, text.encode("cp1252")) for path, text in dict(texts).items())

    table = TaskTable(name, 1, kind, tests=".", solution=name)
    names = files(dict.fromkeys(model, ""))
    return Material(table, "java", files(tests), (), names, files(starter), lib)


def as_eclipse(folder):
    entries = ElementTree.parse(folder / ".classpath").getroot()
    return [[e.get("path") for e in entries if e.get("kind") == kind] for kind in ("src", "lib")]


def as_intellij(folder):
    listed = ElementTree.parse(folder.parent / ".idea/modules.xml").find(".//module")
    module = ElementTree.parse(listed.get("filepath").replace("$PROJECT_DIR$", str(folder.parent)))
    return [
        [each.get("url").partition("$MODULE_DIR$/")[2].removesuffix("!/") for each in found]
        for found in (module.iter("sourceFolder"), module.iterfind(".//CLASSES/root"))
    ]


@needs_jdk
@pytest.mark.skipif(not all(map(Path.is_file, JUNIT)), reason="needs the system's JUnit 4")
def test_the_public_tests_run_from_what_the_project_files_say(tmp_path):
    lib = tuple(DataFile(f"R&D {jar.name}", jar.read_bytes()) for jar in JUNIT)
    tests = {"TillTest.java": TEST, "src/test/resources/prices.csv": "1", "pom.xml": ""}
    for path, content in java_project(
        [material("a b", tests, {"Till.java": TILL}, lib=lib)], 11
    ).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    folder = tmp_path / "a b"
    roots, jars = as_eclipse(folder)
    assert as_intellij(folder) == [roots, jars]
    sources = [file for root in roots for file in (folder / root).rglob("*.java")]
    assert {file.parent.name for file in sources} == {"shop"}
    assert not list(tmp_path.rglob("pom.xml"))
    path = "-cp", os.pathsep.join(["bin", *roots, *jars])
    subprocess.run(
        ["javac", "-encoding", "UTF-8", *path, "-d", "bin", *sources], cwd=folder, check=True
    )
    runner = "org.junit.runner.JUnitCore", "shop.TillTest"
    assert b"OK (2 tests)" in subprocess.check_output(["java", *path, *runner], cwd=folder)


def sources_of(*materials):
    return {path for path in java_project(materials, 17) if path.endswith(".java")}


def test_tasks_about_one_class_share_a_module():
    other = {"MoreTest.java": TEST.replace("TillTest", "MoreTest")}
    assert sources_of(material("a", {"TillTest.java": TEST}), material("b", other)) == {
        "a/src/shop/Till.java",
        "a/test/shop/TillTest.java",
        "a/test/shop/MoreTest.java",
    }


def test_programs_of_one_name_stay_apart():
    programs = (
        material(name, {"1.in": ""}, model=["Main.java"], kind="io") for name in ("a", "lib")
    )
    assert sources_of(*programs) == {"a/src/Main.java", "lib-task/src/Main.java"}


def test_without_a_starter_it_has_empty_classes_but_no_helper_of_the_model():
    tests = {"T.java": "import shop.Till; class T { Till till; }"}
    files = java_project([material("a", tests, model=["Till.java", "Secret.java"])], 17, ["m.iml"])
    assert files["a/src/shop/Till.java"] == b"package shop;\n\npublic class Till {\n}\n"
    assert not any("Secret" in path for path in files)
    assert b"$PROJECT_DIR$/m.iml" in files[".idea/modules.xml"]
