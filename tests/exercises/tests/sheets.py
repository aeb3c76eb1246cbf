"""Small courses with several tasks, for tests of intake that run nothing."""

from grader.config.load import load_config
from grader.exercises.registry import load_sheet, wanted_by
from grader.exercises.tests.picking import pick
from grader.intake.collect import collect_hand_ins, read_hand_in
from tests.intake.packing import write_tree

FIZZ = "def fizzbuzz(n):\n    return 'Fizz' * (n % 3 == 0) or str(n)\n"
FRACTION = "class Fraction:\n    def __init__(self, a, b):\n        self.a, self.b = a, b\n"
FIZZ_STARTER = "def fizzbuzz(n):\n    raise NotImplementedError\n"
FIZZ_TEST = "from fizz import fizzbuzz\n\ndef test_three():\n    assert fizzbuzz(3) == 'Fizz'\n"
GCD = "def gcd(a, b):\n    return gcd(b, a % b) if b else a\n"
PYTHON = {
    "tests/fizz/test_fizz.py": FIZZ_TEST,
    "solution/fizz/fizz.py": FIZZ + "def secret_helper(): ...\n",
    "starter/fizz/fizz.py": FIZZ_STARTER,
    "tests/fraction/test_fraction.py": "import fraction\ndef test_new(): fraction.Fraction(1, 2)",
    "solution/fraction/fraction.py": "import euclid\n" + FRACTION,
    "solution/fraction/euclid.py": GCD,
    "starter/fraction/euclid.py": GCD,
}
STACK = "package de.uni.one;\npublic class Stack { public int size() { return 0; } }\n"
QUEUE = "package de.uni.two;\npublic class Queue { public int size() { return 0; } }\n"
JAVA = {
    "tests/stack/StackTest.java": "class StackTest { int n = new Stack().size(); }",
    "solution/stack/de/uni/one/Stack.java": STACK,
    "tests/queue/QueueTest.java": "class QueueTest { int n = new Queue().size(); }",
    "solution/queue/de/uni/two/Queue.java": QUEUE,
}
CRITERIA = '[[criteria]]\nname = "essay"\npoints = 10\n'


class Sheet:
    """Each folder in solution/ is a task. Without any, people mark the sheet alone."""

    def __init__(self, folder, files, more=""):
        self.folder = folder
        names = dict.fromkeys(path.split("/")[1] for path in files if path.startswith("solution/"))
        tables = [
            f'[[tasks]]\nname = "{name}"\npoints = 2\ntests = "tests/{name}"\n'
            f'solution = "solution/{name}"\n'
            + f'starter = "starter/{name}"\n'
            * any(f.startswith(f"starter/{name}/") for f in files)
            for name in names
        ]
        text = "".join(tables) + more if names else f"tasks = []\n{CRITERIA}"
        write_tree(folder, {**files, "grade.toml": text})
        self.config = load_config(folder / "grade.toml")
        self.tasks = {task.name: task for task in load_sheet(self.config)}
        self.wanted = wanted_by(self.config)

    def read(self, files):
        return read_hand_in(write_tree(self.folder / "one", files), self.wanted)

    def collect(self, files, inner=""):
        return collect_hand_ins(write_tree(self.folder / "class", files) / inner, self.wanted)

    def pick(self, hand_in, name):
        task = self.tasks[name]
        return pick(hand_in, task.request(), task.materials)

    def entries(self, hand_in):
        return [self.pick(hand_in, name).entry for name in self.tasks]
