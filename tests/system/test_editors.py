"""The editors' word lists stay in step with the language."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import CASES, ROOT, pzl

VOCABULARY = {
    name: set(re.findall(r'"(\w+)"', words))
    for name, words in re.findall(
        r"auto k(\w+) =(.*?);", (ROOT / "dsl/vocabulary.hpp").read_text(), re.S
    )
}
VSCODE = ROOT / "editors/vscode"
VIM = ROOT / "editors/vim"


class WordLists(unittest.TestCase):
    def test_the_vocabulary_was_read(self):
        self.assertIn("divides", VOCABULARY["ReservedWords"])
        self.assertIn("polyforms", VOCABULARY["BuiltinFunctions"])

    def test_textmate(self):
        grammar = json.loads((VSCODE / "syntaxes/pzl.tmLanguage.json").read_text())
        for name, words in VOCABULARY.items():
            listed = re.search(r"\((\w+(?:\|\w+)+)\)", grammar["repository"][name]["match"])[1]
            self.assertEqual(set(listed.split("|")), words, name)
            self.assertIn({"include": "#" + name}, grammar["patterns"])

    def test_vim(self):
        syntax = (VIM / "syntax/pzl.vim").read_text()
        for name, words in VOCABULARY.items():
            kind, rest = re.search(rf"syntax (\w+) pzl{name} (.*)", syntax).groups()
            if kind == "match":
                rest = re.search(r"\((\w+(?:\\\|\w+)+)\\\)", rest)[1]
            self.assertEqual(set(re.findall(r"\w+", rest)), words, name)


class InUse(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "a b.pzl").write_text("var a in 1..4; require a < 4\nexpect 3\nexpect 4\n")

    def problems(self, *args):
        manifest = json.loads((VSCODE / "package.json").read_text())
        pattern = manifest["contributes"]["problemMatchers"][0]["pattern"]
        done = pzl(*args, cwd=self.folder)
        lines = (done.stdout + done.stderr).splitlines()
        return [
            [found[pattern[key]] for key in ("file", "line", "column", "severity", "message")]
            for line in lines
            if (found := re.match(pattern["regexp"], line))
        ]

    def vim(self, name, *commands):
        """The lines that the commands write to the file `told`."""
        setup = f"set runtimepath^={VIM} | filetype plugin on | syntax on"
        subprocess.run(
            ["vim", "-esN", "-u", "NONE", "-i", "NONE", "--cmd", setup, name]
            + [word for command in (*commands, "quit") for word in ("-c", command)],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            check=True,
        )
        return (self.folder / "told").read_text().splitlines()

    def test_the_problem_matcher_reads_an_error(self):
        path = CASES / "bad/unknown-name.pzl"
        (problem,) = self.problems("test", path)
        self.assertEqual(problem[:4], [str(path), "4", "18", "error"])

    def test_the_problem_matcher_reads_a_failed_expect(self):
        expected = ["a b.pzl", "3", None, None, "expect 4: found 3"]
        self.assertEqual(self.problems("test", "a b.pzl"), [expected])

    def test_vim_reads_a_failed_expect(self):
        (self.folder / "log").write_text(pzl("test", "a b.pzl", cwd=self.folder).stdout)
        valid = "filter(getqflist({'lines': readfile('log'), 'efm': &l:efm}).items, 'v:val.valid')"
        places = f"map({valid}, {{_, e -> bufname(e.bufnr) . ':' . e.lnum}})"
        self.assertEqual(self.vim("a b.pzl", f"call writefile({places}, 'told')"), ["a b.pzl:3"])

    def test_vim_colours_by_position(self):
        text = 'board """\n  # A\n""" # note\nrequire sum(board) == c.mark\n'
        groups = {
            (1, 1): "pzlStatementWords",
            (2, 3): "pzlPicture",
            (3, 7): "pzlComment",
            (4, 9): "pzlBuiltinFunctions",
            (4, 13): "pzlBuiltinLists",
            (4, 25): "pzlCellFields",
        }
        asks = ", ".join(f"synIDattr(synID({row}, {column}, 0), 'name')" for row, column in groups)
        (self.folder / "a.pzl").write_text(text)
        told = self.vim("a.pzl", f"call writefile([{asks}], 'told')")
        self.assertEqual(told, list(groups.values()))
