"""What a lecturer has before there is a course. Words with `Secret` must reach no student."""

FIZZ = "def fizz(n):\n    modelSecret = 'Fizz'\n    return modelSecret if n % 3 == 0 else str(n)\n"
PYTHON = {
    "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef three():\n    return 3\n",
    "tests/test_fizz.py": (
        "import pytest\nfrom fizz import fizz\n\n"
        "def test_three(three):\n    assert fizz(three) == 'Fizz'\n\n"
        "class TestOthers:\n    @pytest.mark.parametrize('n', [1, 2])\n"
        "    def test_plain(self, n):\n        assert fizz(n) == str(n)\n"
    ),
    "tests/test_largest.py": (
        "import unittest\nimport largest\n\nclass Largest(unittest.TestCase):\n"
        "    def test_middle(self):\n        self.assertEqual(largest.largest([1, 5, 2]), 5)\n"
    ),
    "hidden/test_fizz.py": (
        "from fizz import fizz\n\ndef test_hiddenSecret():\n    assert fizz(987654) == 'Fizz'\n"
    ),
    "solution/fizz.py": FIZZ,
    "solution/largest.py": (
        "def largest(xs):\n    bestSecret = xs[0]\n    for x in xs:\n"
        "        bestSecret = x if x > bestSecret else bestSecret\n    return bestSecret\n"
    ),
    "starter/fizz.py": "def fizz(n):\n    raise NotImplementedError\n",
}
_JUNIT = (
    "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\n"
    "class %s { @Test void %s() { assertEquals(%d, Twice.of(%d)); } }\n"
)
JAVA = {
    "tests/TwiceTest.java": _JUNIT % ("TwiceTest", "two", 4, 2),
    "hidden/TwiceSecretTest.java": _JUNIT % ("TwiceSecretTest", "large", 987654, 493827),
    "solution/Twice.java": (
        "class Twice { static int of(int n) { int nSecret = 2 * n; return nSecret; } }\n"
    ),
}
STREAMS = {
    "tests/1.in": "1 2\n",
    "tests/1.ans": "3\n",
    "hidden/inputSecret.in": "987654 1\n",
    "hidden/inputSecret.ans": "987655\n",
    "solution/add.py": "partsSecret = input().split()\nprint(sum(map(int, partsSecret)))\n",
}
SECRETS = (b"modelSecret", b"bestSecret", b"hiddenSecret", b"SecretTest", b"nSecret", b"987654")
SECRETS += (b"inputSecret", b"partsSecret")


def options(files):
    """Those of `grade init`, for a course beside these folders."""
    flags = {
        "tests": "tests",
        "hidden": "hidden-tests",
        "solution": "solution",
        "starter": "starter",
    }
    tops = dict.fromkeys(path.partition("/")[0] for path in files)
    return [word for top in tops for word in (f"--{flags[top]}", top)]
