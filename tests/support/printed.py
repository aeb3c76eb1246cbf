"""The commands that the README, the guide and a page print, and a terminal to type them in."""

import html
import os
import re
import signal
import subprocess

from markdown_it import MarkdownIt

_COMMAND = re.compile(r"(grade|java|javac|python3?) \S|pytest\b|Check\.main")


def commands_in_markdown(text, *, with_spans=True):
    """Every line of a code block, and every code span that begins like a command."""
    commands = []
    for block in MarkdownIt().enable("table").parse(text):
        if block.type in ("code_block", "fence"):
            commands += [line.partition(" #")[0].strip() for line in block.content.splitlines()]
        spans = (each.content for each in block.children or () if each.type == "code_inline")
        commands += filter(_COMMAND.match, spans if with_spans else ())
    return list(dict.fromkeys(commands))


def commands_in_page(text):
    pasted = re.findall(r'<pre class="paste"[^>]*>(.*?)</pre>', text, re.DOTALL)
    return list(dict.fromkeys(map(html.unescape, pasted)))


class Terminal:
    """A shell with a virtual environment activated, and a browser that shows nothing."""

    def __init__(self, venv, folder, **variables):
        self.folder = folder
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        path = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self._env = kept | {"PATH": path, "BROWSER": "true", "LC_ALL": "C.UTF-8"} | variables

    def type(self, command, *, interrupt_after=None, typed=""):
        """Its exit status and output. `interrupt_after` is a text that is answered with Ctrl-C."""
        with subprocess.Popen(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self._env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process:
            try:
                process.stdin.write(typed)
                process.stdin.close()
                said = ""
                for line in process.stdout:
                    said += line
                    if interrupt_after and interrupt_after in line:
                        process.send_signal(signal.SIGINT)
                return process.wait(), said
            finally:
                process.kill()
