"""Runs the commands of the tutorial and the recipes, and compares what they print.

A fenced block with `file=NAME` after its language is saved under that name. In a `console` block,
a line that starts with `$ ` is run by the shell, and the lines under it are its output; there, a line
of `...` stands for any lines. With PZL_REWRITE=1, each output that differs is replaced in the page.

The playground runs the same commands with no shell, so they must keep to the form PLAIN_COMMAND.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PZL, ROOT

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
ESTIMATE = re.compile(r"about (\S+) nodes and .*, estimated")

QUOTED = r'"[^"$`\\!]*"'
CALL = rf"pzl(?: (?:[A-Za-z0-9_.,=/+-]+|{QUOTED}|'[^']*'))+"
PLAIN_COMMAND = re.compile(rf"(?:(?:echo {QUOTED}|{CALL}) \| )?{CALL}")


def agrees(shown, printed):
    """Estimates rest on sampling, so their nodes need only be near, and their times may be any."""
    lines = ESTIMATE.sub("estimated", shown).splitlines(keepends=True)
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) for line in lines)
    nodes = [
        [float(n.replace(",", "")) for n in ESTIMATE.findall(text)] for text in (shown, printed)
    ]
    near = all(1 / 3 < ours / theirs < 3 for ours, theirs in zip(*nodes))
    return near and re.fullmatch(pattern, ESTIMATE.sub("estimated", printed)) is not None


class Lessons(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "pzl").symlink_to(PZL)
        self.differences = []
        self.commands = 0

    def run_command(self, match):
        command, shown = match.groups()
        self.assertTrue(PLAIN_COMMAND.fullmatch(command), f"this needs a shell: {command}")
        printed = subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env={**os.environ, "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        ).stdout
        self.commands += 1
        if agrees(shown, printed):
            return match[0]
        self.differences.append(f"$ {command}\n{printed}")
        return f"$ {command}\n{printed}"

    def run_block(self, match):
        language, name, body = match.groups()
        if name:
            (self.folder / name).write_text(body, encoding="utf-8")
        if language != "console":
            return match[0]
        return f"```console\n{COMMAND.sub(self.run_command, body)}```"

    def run_page(self, name):
        path = ROOT / "docs" / name
        text = path.read_text(encoding="utf-8")
        page = BLOCK.sub(self.run_block, text)
        self.assertGreater(self.commands, 0)
        self.assertEqual(self.commands, text.count("\n$ "), "a command is in no console block")
        if os.environ.get("PZL_REWRITE"):
            path.write_text(page, encoding="utf-8")
        elif self.differences:
            self.fail("these print something else:\n\n" + "\n".join(self.differences))

    def test_the_tutorial_prints_what_it_shows(self):
        self.run_page("tutorial.md")

    def test_the_recipes_print_what_they_show(self):
        self.run_page("recipes.md")

    def test_the_comparison_can_fail(self):
        self.assertTrue(agrees("a\n...\nd\n", "a\nb\nc\nd\n"))
        self.assertFalse(agrees("a\n...\nd\n", "a\nb\nc\n"))
        self.assertFalse(
            agrees("about 1e9 nodes and 9 s, estimated\n", "about 1e12 nodes and 9 s, estimated\n")
        )

    def test_what_needs_a_shell_is_refused(self):
        for command in [
            "pzl why a.pzl | tail -1",
            "sed s/a/b/ a.pzl | pzl count -",
            "pzl count a.pzl > out",
            "pzl count *.pzl",
            'pzl count "$FILE"',
            "pzl list && pzl list",
            "echo 12/21 | pzl check a.pzl -",
            "pzl new - | pzl make - | pzl count -",
        ]:
            with self.subTest(command):
                self.assertIsNone(PLAIN_COMMAND.fullmatch(command))
