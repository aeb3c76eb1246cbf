"""Invented, model-written hand-ins that work at home. Each has the remarks that it should get."""

import json

from tests.intake.packing import tarred, zipped
from tests.support.sheet import JAVA_PATH, java_text, python_text

PY, JAVA = python_text(), java_text()
PACKAGE = "package de.uniwue.gdp.labyrinth;\n"
FOLDER = JAVA_PATH.removesuffix("Explorer.java")
STARTER = """class Explorer:
    def explore_maze(self, maze):
        raise NotImplementedError("write your solution here")
"""
TRY_OUT = "from labyrinth import Examples\nprint(Explorer().explore_maze(Examples.example01()))\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": [PY]}]})
IMPORT, TEST, SEVERAL = "unused_import", "unguarded_code", "several_explorers"


def py(head="", tail="", **changes):
    return {"explorer.py": f"{head}\n{python_text(**changes)}\n{tail}"}


def java(imports="", tail="", **changes):
    return {JAVA_PATH: java_text(**changes).replace(PACKAGE, f"{PACKAGE}{imports}\n") + tail}


def edited(files, old, new):
    assert any(old in text for text in files.values())
    return {path: text.replace(old, new) for path, text in files.items()}


def after_helper(tail):
    """An Explorer that fails if the function `solve` has run before."""
    head = "from labyrinth import *\nimport threading, time\nseen = []\n"
    head += "def solve(maze): seen.append(1); maze.walk(Direction.AHEAD)"
    return py(head, tail, before="time.sleep(0.1); assert not seen"), TEST


def after_trial(tail):
    head = "from labyrinth import *\nimport queue, threading\nseen = []"
    before = "seen.append(1)\nassert len(seen) == 1"
    return (
        py(
            head,
            f"def trial(): return Explorer().explore_maze(Examples.example01())\n{tail}",
            before=before,
        ),
        TEST,
        "leaked_state",
    )


def pausing(pause, clock="time.time()"):
    """Pauses for 15 s at each step, and checks that the clock has kept up."""
    head = "import datetime, threading, time"
    return (py(head, step=f"start = {clock}; {pause}; assert 15 <= round({clock} - start) < 20"),)


JAVA_PAUSES = java(
    members="static class Nap extends Thread {"
    "static void take() throws Exception { sleep(9000); } }",
    step="""
        long start = System.nanoTime();
        java.time.Instant then = java.time.Instant.now();
        try {
            Thread.sleep(9000);
            java.util.concurrent.TimeUnit.SECONDS.sleep(9);
            Nap.take();
        } catch (Exception e) { return ""; }
        if (System.nanoTime() - start < 27e9) return "";
        if (java.time.Instant.now().isBefore(then.plusSeconds(27))) return "";
    """,
)

# Variations on the kinds of fault that are known.
KINDS = {
    "one of several modules": (py("import sys, numpy, math\nN = math.floor(1.5)"), IMPORT),
    "an import in a method": (py(before="import matplotlib.pyplot as plt"),),
    "all of a missing module": (py("from turtle import *"), IMPORT),
    "types from numpy": (
        edited(
            py("import numpy as np\nfrom numpy.typing import NDArray\nMap = NDArray[int] | None"),
            "options):",
            "options: np.ndarray) -> Map:",
        ),
        IMPORT,
    ),
    "override from a later typing": (
        edited(
            py("from typing import List, override, Later, Optional\nT = Optional[List[int]]"),
            "    def pick",
            "    @override\n    def pick",
        ),
        IMPORT,
    ),
    "an annotation that only Python 3.14 puts off": (
        edited(py(), "options):", "options) -> Explorer:"),
    ),
    "a fallback for a missing library": (
        {
            **py(
                "try:\n import show\nexcept ImportError:\n show = None", step="show and show.draw()"
            ),
            "show.py": "import pygame\ndef draw(): pygame.flip()",
        },
    ),
    "a window that is opened and not used": (
        py("import turtle\npen = turtle.Turtle()"),
        TEST,
        IMPORT,
    ),
    "failing test code in a helper": (
        {**py("from aid import f, g"), "aid.py": "def f(): pass\ndef g(): pass\nassert f() == 1"},
        TEST,
    ),
    "a helper below the test code": (
        py(tail="[][0]\ndef later(): pass", before="later()"),
        TEST,
    ),
    "test code that would leave state behind": (
        py("seen = []", TRY_OUT, before="seen.append(1)\nassert len(seen) == 1"),
        TEST,
        "leaked_state",
    ),
    "a trial run that is caught again and again": after_trial(
        "for _ in range(3):\n try: trial()\n except BaseException: pass"
    ),
    "a trial run whose thread is waited for": after_trial(
        "q = queue.Queue()\nthreading.Thread(target=lambda: q.put(trial())).start()\nq.get()"
    ),
    "a trial run whose thread is left alone": after_trial("threading.Thread(target=trial).start()"),
    "a trial run in a class's body": after_trial("class Demo:\n result = trial()"),
    "two trial runs of a helper": after_helper(
        "solve(Examples.example01())\nif 1:\n solve(Examples.example02())"
    ),
    "a trial run of a helper in a thread": after_helper(
        "def main():\n solve(Examples.example01())\n"
        "t = threading.Thread(target=main)\nt.start()\nt.join()"
    ),
    "a package that offers its Explorer": (
        {
            "work/explorer.py": py("import work.aid", before="assert work.Explorer is Explorer")[
                "explorer.py"
            ],
            "work/__init__.py": "from .explorer import Explorer",
            "work/aid.py": "",
        },
    ),
    "a helper under three names": (
        {
            "src/explorer.py": py(
                "import aid, src.aid\nfrom . import aid as same",
                before="assert aid is src.aid is same",
            )["explorer.py"],
            "src/aid.py": "",
        },
    ),
    "annotations that are read, beside one that cannot be": (
        py(
            "def make():\n class A: pass\n class B:\n  a: A\n class C:\n  b: Later\n return A, B",
            before="A, B = make(); assert B.__annotations__['a'] is A",
        ),
    ),
    "pools of processes": (
        py(
            "import multiprocessing\nfrom concurrent.futures import ProcessPoolExecutor",
            before="for make in multiprocessing.Pool, ProcessPoolExecutor:\n"
            "    with make() as pool: assert list(pool.map(abs, [-1])) == [1]",
        ),
    ),
    "a package's data, by pkgutil": (
        {
            **py("import pkgutil", before="assert pkgutil.get_data('aid', 'wall.txt') == b'#'"),
            "aid/__init__.py": "",
            "aid/wall.txt": "#",
        },
    ),
    "packed text": (py("import bz2, lzma", before="bz2.compress(lzma.compress(b'#'))"),),
    "a pickled maze": (py("import pickle", before="maze = pickle.loads(pickle.dumps(maze))"),),
    "pauses by time": pausing("time.sleep(15)", "time.perf_counter()"),
    "pauses by an event": pausing(
        "threading.Event().wait(15)", "datetime.datetime.now().timestamp()"
    ),
    "pauses by asyncio": pausing("import asyncio; asyncio.run(asyncio.sleep(15))"),
    "pauses beside a watchdog": (
        py(
            "import os, threading, time\ndef watch(): time.sleep(15); os._exit(1)",
            before="threading.Thread(target=watch, daemon=True).start()",
            step="time.sleep(0.5)",
        ),
    ),
    "a package deep in a build folder": (
        {**py("from build.maps.aid import N"), "build/maps/aid.py": "N = 1"},
    ),
    "a helper in bin": (
        {**py("import sys\nsys.path.append('bin')\nimport aid"), "bin/aid.py": "N = 1"},
    ),
    "the solution in out, beside the starter": (
        {"explorer.py": STARTER, "out/explorer.py": PY},
        SEVERAL,
    ),
    "a package that imports the renamed file": (
        {
            "work/Explorer.py": f"K = 1\nimport work\n{PY}",
            "work/__init__.py": "from .Explorer import K",
        },
    ),
    "two files that differ in case": (
        {"a.zip": zipped({"explorer.py": "from Explorer import Explorer", "Explorer.py": PY})},
        SEVERAL,
    ),
    "an own heapq beside the standard one's users": (
        {
            **py("import heapq, queue\nheapq.MINE\nqueue.PriorityQueue().put(1)"),
            "heapq.py": "MINE = 1",
        },
    ),
    "an old exercise named like a standard module": (
        {**py("import math, time\nmath.floor(time.time())"), "math.py": "", "time.py": "1 / 0"},
    ),
    "own modules in a folder named labyrinth": (
        {
            **py("from labyrinth.aid import N"),
            "labyrinth/aid.py": "N = 1",
            "labyrinth/__init__.py": "",
        },
    ),
    "an addition to labyrinth.py": (
        {
            **py("from labyrinth import NORTH"),
            "labyrinth.py": "import enum\nDirection = enum.Enum('D', 'LEFT AHEAD')\nNORTH = 0",
        },
    ),
    "imports through a folder that the LMS dropped": (
        {
            **py("import blatt7.aid\nfrom blatt7 import aid\nblatt7.aid.N + aid.N"),
            "aid.py": "N = 1",
        },
    ),
    "a relative import in a folder with a dot": (
        {"v1.2/explorer.py": f"from .aid import N\nN + 1\n{PY}", "v1.2/aid.py": "N = 1"},
    ),
    "a stub under the other spelling": (
        {
            "explorer.py": PY.replace(
                "class Explorer:\n    def explore_maze", STARTER + "    def exploreMaze"
            )
        },
    ),
    "a helper that is not written yet, beside a backup": (
        {
            "explorer.py": "from core import Core\nclass Explorer(Core):\n"
            "    def later(self): raise NotImplementedError",
            "core.py": PY.replace("class Explorer", "class Core"),
            "old/explorer.py": "class Explorer:\n    def explore_maze(self, m): m.walk(1)",
        },
        SEVERAL,
    ),
    "Python pasted from a PDF": (
        {"explorer.py": PY.replace("    ", "\xa0" * 4).replace("rows[y]", "rows\u200b[y]")},
    ),
    "a coding line": ({"explorer.py": f"# coding: koi8-r\nщи = 1\n{PY}".encode("koi8-r")},),
    "a tar named as a PDF": ({"abgabe.pdf": tarred({"explorer.py": PY})},),
    "a zip named as a source": ({"explorer.py": zipped({"explorer.py": PY})},),
    "the solution in a text file": ({"explorer.py": STARTER, "Lösung.txt": PY}, SEVERAL),
    "a notebook beside the solution": ({**py(), "notes.ipynb": NOTEBOOK},),
    "java: pauses of every kind": (JAVA_PAUSES,),
    "java: a class that is loaded by a name in pieces, beside a broken test": (
        {
            **java(
                before='try { Class.forName("mine.Le" + "ft"); } catch (Exception e) { return ""; }'
            ),
            "mine/Left.java": "package mine; class Left extends Way {}",
            "mine/Way.java": "package mine; class Way {}",
            "mine/Trial.java": "package mine; class Trial { org.junit.Test test; }",
            "mine/Trials.java": "package mine; class Trials { Trial first; }",
        },
    ),
    "java: pasted from a PDF": (
        edited(java(), "int turn = choose", "int\xa0turn\u202f=\ufeff choose"),
    ),
    "java: JetBrains annotations": (
        edited(java("import org.jetbrains.annotations.*;"), "(Maze maze)", "(@NotNull Maze maze)"),
        IMPORT,
    ),
    "java: a JUnit test in the Explorer": (
        java(
            "import org.junit.jupiter.api.Test;\nimport static org.junit.Assert.*;",
            members="@Test void works() { check(); }\nprivate void check() { assertTrue(true); }",
        ),
        IMPORT,
    ),
    "java: a main that needs a file from home": (
        java(members="public static void main(String[] a) { new Window().show(); }"),
        TEST,
    ),
    "java: an import of a broken test": (
        {**java("import mine.Trial;"), "mine/Trial.java": "package mine; public class Trial { ? }"},
        TEST,
    ),
    "java: an import of an own package that is not used": (
        {**java("import mine.*;"), "mine/Trial.java": "package mine; public class Trial { ? }"},
    ),
    "java: a helper deep in a folder named target": (
        {
            **java(before="new target.geo.Point();"),
            "src/target/geo/Point.java": "package target.geo; public class Point {}",
        },
    ),
    "java: the kit's self-check in main": (
        java(members="public static void main(String[] a) { Check.main(a); }"),
    ),
}

MAIN = "public static void main(String[] args)"
EXAMPLES = "import de.uniwue.gdp.labyrinth.examples.*;"
OWN_MAZE = """public interface Maze {
    enum Direction { LEFT, AHEAD, RIGHT, BACK }
    int width(); int height(); boolean isWall(Direction d); void walk(Direction d);
    void mark(Direction d); int marks(Direction d);
}"""

# As beginners and their IDEs make them, written from habits and not from the rules above.
HABITS = {
    "Spyder's header and cells": (
        py('#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n"""\n@author: ada\n"""\n#%%', "#%%\n"),
    ),
    "exported from Jupyter": (
        py("# In[1]:\nget_ipython().run_line_magic('load_ext', 'autoreload')\n# In[2]:"),
        TEST,
    ),
    "VS Code's guesses": (
        py("from re import X\nfrom tkinter.tix import MAX\nfrom msilib.schema import Directory"),
        IMPORT,
    ),
    "a guess that shadows the library": (
        py("from lib2to3.pgen2.token import LEFTSHIFT\nfrom cv2 import Direction"),
        IMPORT,
    ),
    "PyCharm's source root": (
        {
            "src/explorer.py": PY.replace(
                "from labyrinth", "from src.util import N\nfrom lib.labyrinth"
            ),
            "src/util.py": "N = 1",
        },
    ),
    "a question at the top": (py("NAME = input('Wie heisst du? ')\nprint('Hallo', NAME)"), TEST),
    "a log file": (
        py("import logging\nlogging.basicConfig(filename='log.txt')", step="logging.debug(x)"),
    ),
    "a console set up for Windows": (
        py("import os, sys\nos.system('cls')\nsys.stdout.reconfigure(encoding='utf-8')"),
    ),
    "colours switched on and not used": (py("from colorama import init\ninit()"), TEST, IMPORT),
    "a path of the student's computer": (
        {
            **py("import sys\nsys.path.append(r'C:\\Users\\ada\\uni\\lib')\nimport kompass"),
            "lib/kompass.py": "",
        },
    ),
    "an argument from the command line": (py("import sys\nNUMBER = int(sys.argv[1])"), TEST),
    "main() without the guard": (
        py(tail=f"def main():\n    {TRY_OUT.replace(chr(10), '; ')}input('Enter')\nmain()"),
        TEST,
    ),
    "a try-out inside the class": (
        py(tail="    if __name__ == '__main__':\n        print(explore_maze(None, None))"),
    ),
    "doctests and unittest below": (
        py(tail="import doctest, pytest\ndoctest.testmod()\n@pytest.mark.skip\ndef test_a(): pass"),
        TEST,
        IMPORT,
    ),
    "a dataclass in a file named after the sheet": (
        {
            "Blatt 7 Aufgabe 2.py": "import dataclasses, typing\n@dataclasses.dataclass\nclass P:\n"
            f"    N: typing.ClassVar[list] = []\n    x: int = 0\nassert P(1).x\n{PY}"
        },
    ),
    "a helper that imports the Explorer back": (
        {
            **py("import karte"),
            "karte.py": "from explorer import Explorer\ndef show(e: Explorer): pass",
        },
    ),
    "an editor's copy beside it": (
        {**py(), "explorer.py~": STARTER, ".ipynb_checkpoints/explorer-checkpoint.py": STARTER},
    ),
    "saved by IDLE without a console": ({"explorer.pyw": PY},),
    "a helper in other letter case": (
        {**py("import Karte\nKarte.N"), "karte.PY": "", "Karte.py": "N = 1"},
    ),
    "java: Eclipse's guesses": (
        java(
            "import com.sun.org.apache.xpath.internal.operations.Bool;\nimport javafx.scene.Node;"
        ),
        IMPORT,
    ),
    "java: Eclipse's stubs": (
        java(
            members="void draw() {\n// TODO Auto-generated method stub\n"
            'throw new UnsupportedOperationException("Unimplemented method"); }'
        ),
    ),
    "java: IntelliJ's contracts": (
        edited(
            java(),
            "    int pick",
            "    @org.jetbrains.annotations.Contract(pure = true)\n    int pick",
        ),
        IMPORT,
    ),
    "java: a third example in the copy of the library": (
        {
            **java(
                EXAMPLES, members=f"{MAIN} {{ new Explorer().exploreMaze(Examples.example03()); }}"
            ),
            f"{FOLDER}examples/Examples.java": "package de.uniwue.gdp.labyrinth.examples;"
            "public class Examples { public static de.uniwue.gdp.labyrinth.model.Maze example03() "
            "{ return null; } }",
        },
        TEST,
    ),
    "java: BlueJ without packages": (
        {
            "Explorer.java": JAVA.replace(PACKAGE, "").replace(
                "import de.uniwue.gdp.labyrinth.model.Maze;", ""
            ),
            "Maze.java": OWN_MAZE,
            "package.bluej": "#BlueJ package file",
        },
        "signature",
        "signature",
    ),
    "java: only the Explorer of such a project": (
        edited(java(), "import de.uniwue.gdp.labyrinth.model.Maze;", ""),
        "signature",
    ),
    "java: the folder marked as source root too high": (
        edited(java(), "de.uniwue", "src.de.uniwue"),
        "signature",
        "signature",
    ),
    "java: a Scanner that is never read": (
        java(members="static Scanner in = new Scanner(System.in);"),
    ),
    "java: a flag in Main, whose main is from home": (
        {
            **java(step="if (Main.DEBUG) System.out.println(x);"),
            f"{FOLDER}Main.java": f"{PACKAGE}public class Main {{ static boolean DEBUG;\n"
            f"{MAIN} {{ MazeLoader.load(args[0]); }} }}",
        },
        TEST,
    ),
    "java: an exported jar with sources": (
        {"Blatt7.jar": zipped({**java(), "META-INF/MANIFEST.MF": "", "de/Explorer.class": "x"})},
    ),
    "java: a Windows copy beside it": (
        {**java(), f"{FOLDER}Explorer - Kopie.java": java_text(before='if (true) return "";')},
        SEVERAL,
    ),
}
