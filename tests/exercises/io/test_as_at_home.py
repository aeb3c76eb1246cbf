"""Programs that work at home pass, and those that do not are told why."""

import pytest

from tests.exercises.io.programs import grading, program, verdicts
from tests.runner.containment.court import real_sandbox
from tests.support.sheet import BOTH_LANGUAGES, needs_jdk

TOTAL = "total = sum(map(int, {}.split()[1:]))\n"
PYTHON = {
    "guarded": "def main():\n    input()\n    print(sum(map(int, input().split())))\n"
    "if __name__ == '__main__':\n    main()",
    "descriptors": "import os\n" + TOTAL.format("open(0).read()") + "os.write(1, b'%d' % total)",
    "buffer": "import sys\n" + TOTAL.format("sys.stdin.buffer.read()") + "PRINT",
    "unflushed": "READ\nout = open(1, 'w')\ndef write(): out.write(str(total))\nwrite()",
    "exits": "READ\nPRINT\nexit(3)\nprint('no')",
    "ends_at_once": "READ\nPRINT\nimport os; os._exit(0)",
    "waits_for_a_key": "READ\nPRINT\ninput()",
    "logs": "import sys, time, turtle\nREAD\nprint('debug', file=sys.stderr); time.sleep(3)\nPRINT",
    "thread": "import threading\nREAD\nthreading.Timer(0.03, print, [total]).start()",
    "at_exit": "import atexit\nREAD\natexit.register(print, total)",
    "keeps_state": "import sys\nassert not hasattr(sys, 'x')\nsys.x = 1\nREAD\nPRINT",
    "own_file": "READ\nopen('t', 'a').write(str(total))\nprint(open('t').read())",
}
JAVA = {
    "statics": ("READ sum.add(total); System.out.print(sum.get(0)); in.close();"),
    "exits": "READ PRINT System.exit(1);",
    "descriptors": "System.setIn(new FileInputStream(FileDescriptor.in)); READ\n"
    "var out = new PrintWriter(new FileOutputStream(FileDescriptor.out));\n"
    "out.println(total); out.close();",
    "thread": 'READ int t = total; System.err.print("debug"); new Thread(() -> {\n'
    "java.util.concurrent.locks.LockSupport.parkNanos(1 << 25); System.out.print(t); }).start();",
}


@pytest.mark.parametrize("name", PYTHON)
def test_python_that_works_at_home(grade_python, name):
    assert grade_python(program("python", PYTHON[name])).result.score == 100


@needs_jdk
@pytest.mark.parametrize("name", JAVA)
def test_java_that_works_at_home(grade_java, name):
    members = "static List<Integer> sum = new ArrayList<>();"
    assert grade_java(program("java", JAVA[name], members)).result.score == 100


def test_a_program_of_another_name_with_a_helper(grade_python):
    helper = program("python", "READ")["main.py"]
    files = {"work/Summe.py": "from reading import total\nprint(total)", "work/reading.py": helper}
    assert grade_python(files).result.score == 100


@pytest.mark.parametrize(
    ("body", "verdict", "code", "line"),
    [
        ("READ\nprint(total + 1)", "failed", "wrong_output", None),
        ("READ\nPRINT\n1 / 0", "crashed", "crash", 6),
        ("READ\ninput()\nPRINT", "crashed", "crash", 4),
        ("READ\nprint(total", "not_compiled", "compile_error", 4),
        ("for _ in range(10**6): print('x' * 99)", "failed", "wrong_output", 1),
        ("x = bytes(1 << 31)", "memory_limit", "memory", 1),
    ],
)
def test_how_python_fails(grade_python, body, verdict, code, line):
    graded = grade_python(program("python", body))
    finding = graded.result.findings[0]
    assert verdicts(graded) == [verdict] * 3
    assert (finding.code, finding.location and finding.location.line) == (code, line)


def test_a_test_that_hangs_costs_no_other(grade_python):
    body = "READ\nfor _ in range(10**9 * (total == 3)): pass\nPRINT"
    assert verdicts(grade_python(program("python", body))) == ["time_limit", "passed", "passed"]


@needs_jdk
@pytest.mark.parametrize(
    ("files", "verdict", "line"),
    [
        (program("java", "READ PRINT total /= 0;"), "crashed", 6),
        (program("java", "int x"), "not_compiled", 3),
        (program("java", 'for (int i = 0; i < 1e6; i++) System.out.print("1234");'), "failed", 3),
        ({"Main.java": "class Main { static void mian(String[] a) {} }"}, "missing", None),
    ],
)
def test_how_java_fails(grade_java, files, verdict, line):
    graded = grade_java(files)
    location = graded.result.findings[0].location
    assert (verdicts(graded), location and location.line) == ([verdict] * 3, line)


PROMPTING = {
    "python": "n = int(input({!r}))\nprint(sum(int(input({!r})) for _ in range(n)))",
    "java": 'var in = new Scanner(System.in); System.out.print("{}"); int total = 0;\n'
    'for (int n = in.nextInt(); n > 0; n--) {{ System.out.print("{}"); total += in.nextInt(); }}\n'
    "PRINT",
}


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_prompts_in_the_answers_or_not_and_in_any_words(language):
    def asking(*prompts):
        return program(language, PROMPTING[language].format(*prompts))

    public = {"a.in": "2\n1\n2\n", "a.ans": "Count: Next: Next: 3\n"}
    hidden = {"b.in": "1\n7\n", "b.ans": "7\n"}
    with grading(
        language, asking("Count: ", "Next: "), public, hidden, ignore_prompts=True
    ) as grade:
        assert grade(asking("How many ", "Enter one ")).result.score == 100
        assert grade(asking("", "")).result.score == 100
        (text,) = asking("Count: ", "Next: ").values()
        wrong = text.replace("sum(", "-sum(").replace("+=", "-=")
        assert grade(dict.fromkeys(asking("", ""), wrong)).result.score == 0


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
@pytest.mark.parametrize("name", ["none", "chroot", "docker"])
def test_the_other_sandboxes(language, name):
    crash = {"python": "assert total != 4", "java": "if (total == 4) a[0] = null;"}[language]
    with grading(language, on=real_sandbox(name, [language])) as grade:
        graded = grade(program(language, f"READ\n{crash}\nPRINT"))
    assert verdicts(graded) == ["passed", "crashed", "passed"]
