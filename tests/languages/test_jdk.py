import pytest

from grader.errors import GraderFailure
from grader.languages.java.jdk import find_jdk


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts what looks like a JDK on a machine that has none."""
    for name in ("HOME", "ProgramFiles", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)

    def install(folder, version, program="javac"):
        home = tmp_path / folder
        (home / "bin").mkdir(parents=True)
        (home / "bin" / program).touch(0o755)
        (home / "release").write_text(f'JAVA_VERSION="{version}"\n')
        return home

    return install


@pytest.mark.parametrize(
    "folder",
    [
        "HOME/.jdks/openjdk-21.0.2",
        "HOME/.sdkman/candidates/java/21.0.2-tem",
        "HOME/Library/Java/JavaVirtualMachines/corretto-21/Contents/Home",
        "HOME/.p2/pool/plugins/org.eclipse.justj.openjdk.hotspot.jre.full.win32.x86_64_21/jre",
        "ProgramFiles/Java/jdk-21",
        "ProgramFiles/Eclipse Adoptium/jdk-21.0.2.13-hotspot",
        "ProgramFiles/JetBrains/IntelliJ IDEA 2025.2/jbr",
        "LOCALAPPDATA/Programs/Eclipse Adoptium/jdk-21.0.2.13-hotspot",
    ],
)
def test_it_is_found_where_ides_and_installers_put_it(folder, install):
    home = install(folder, "21.0.2")
    assert find_jdk() == (home, "21.0.2")


def test_the_newest_jdk_is_taken_of_those_that_are_sure_to_work(install):
    install("HOME/.jdks/a", "17.0.9")
    newest = install("HOME/.jdks/b", "17.0.10")
    install("HOME/.jdks/Łukasz", "21")
    install("HOME/.jdks/c", "21", program="java")
    install("ProgramFiles/JetBrains/IDEA/jbr", "25")
    assert find_jdk()[0] == newest


def test_java_home_comes_first_unless_it_is_too_old(install, monkeypatch):
    named, beside = install("jvm/old", "17"), install("jvm/new", "21")
    monkeypatch.setenv("JAVA_HOME", f'"{named}"')
    assert (find_jdk()[0], find_jdk(21)[0]) == (named, beside)


def test_one_that_is_too_old_is_named(install):
    install("HOME/.jdks/corretto-1.8", "1.8.0_402")
    with pytest.raises(GraderFailure, match=r"corretto-1.8 is too old \(1.8.0_402\)"):
        find_jdk()
