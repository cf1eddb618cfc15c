"""Files at the limits load, and files past them are refused by name."""

import resource
import subprocess

from harness import PZL
from language import LanguageTest

X = "var x in 0..1\n"


def run_within_a_gibibyte(*args):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    return subprocess.run([PZL, *args], capture_output=True, encoding="utf-8", preexec_fn=cap, timeout=600)


class Limits(LanguageTest):
    def test_nesting(self):
        forms = {
            "brackets": lambda n: "require " + "(" * n + "x == 1" + ")" * n,
            "lists": lambda n: "require " + "[" * n + "x == 1" + "]" * n,
            "calls": lambda n: "require " + "abs(" * n + "x" + ")" * n + " == 1",
            "minus": lambda n: "require " + "- " * n + "x == 1",
            "not": lambda n: "require " + "not " * n + "x == 1",
            "blocks": lambda n: "if true {" * n + "require x == 1" + "}" * n,
            "defs": lambda n: "def f1() = x\n" + "".join(f"def f{k + 1}() = f{k}()\n" for k in range(1, n))
                              + f"require f{n}() == 1",
        }
        for name, form in forms.items():
            with self.subTest(form=name):
                self.assertEqual(self.count(X + form(200)), 1)
                self.assert_error(X + form(201), "200", "limit")

    def test_nesting_through_calls_and_lets(self):
        deep = "".join(f"def f{k + 1}() = {'(1 + ' * 150}f{k}(){')' * 150}\n" for k in range(150))
        self.assert_error(f"{X}def f0() = x\n{deep}require f150() > 0", "limit")
        lists = "".join(f"let a{k + 1} = [a{k}]\n" for k in range(300))
        self.assert_error(f"{X}let a0 = 0\n{lists}", "200", "limit")

    def test_chains_are_not_nesting(self):
        n = 20_000
        chains = {
            "+": "require " + " + ".join(["x"] * n) + f" == {n}",
            "*": "require " + " * ".join(["x"] * n) + " == 1",
            "**": "require x == " + " ** ".join(["1"] * n),
            "implies": "require " + " implies ".join(["x == 0"] * n) + " implies false",
            "<=": "require 1 <= " + " <= ".join(["x"] * n),
            "lists": "require " + " + ".join(["[x == 1]"] * n),
            "conditional": "require " + "false if x == 0 else " * n + "true",
            "else if": "if false { } else " * n + "{ require x == 1 }",
            "clauses": "for a in [1] " * n + "{ require x == a }",
            "let": "let a0 = x\n" + "".join(f"let a{k + 1} = max(a{k}, a{k} * a{k})\n" for k in range(n))
                   + f"require a{n} == 1",
            "let of lists": "let a0 = [x]\n" + "".join(f"let a{k + 1} = a{k} if x == 1 else [0]\n" for k in range(n))
                            + f"require a{n} == [1]",
        }
        for name, text in chains.items():
            with self.subTest(chain=name):
                self.assertEqual(self.count(X + text), 1)

    def test_sizes(self):
        self.assert_errors("", {
            "board box(100001, 1)": "100,000 cells", "board box(10 ** 6, 10 ** 6)": "10,000,000",
            "var a[600000], b[400001] in 0..1": "1,000,000 unknowns", "var a[10 ** 30] in 0..1": "1,000,000 unknowns",
            "var a in 0..10 ** 6": "1,000,000 values", "let a = 0..10 ** 7": "10,000,000",
            "let a = [0] * 10 ** 30": "10,000,000", "let a = pairs(1..5000)": "10,000,000",
            "let a = cell(10 ** 9 + 1, 0)": "1,000,000,000", 'let a = shift("##", 10 ** 9, 0)': "1,000,000,000",
            "let a = 10 ** 10000": "10,000 digits", "let a = 9 ** 9 ** 9 ** 9": "10,000 digits",
            "let a = 1" + "0" * 10000: "10,000 digits", "var a in 2..9; let b = a ** 20000": "10,000 digits",
            "board box(300, 300)\npieces polyforms(6) copies any": "10,000,000 placements",
        })
        self.write("large.pzl", "#" * (16 * 2**20 + 1))
        self.assert_error('use "large.pzl"', "16 MiB")

    def test_just_within(self):
        self.assert_facts("len(1..10 ** 7) == 10 ** 7", "10 ** 9999 * 9 > 0", "cell(-10 ** 9, 10 ** 9).x < 0",
                          "len(board) == 100000", given="board box(1000, 100)")

    def test_budget(self):
        self.assert_error(X + "for a in 1..10 ** 6 { let b = 7 ** 11000 * 7 }", "work budget")
        doubling = "".join(f'let s{k + 1} = f"{{s{k}}}{{s{k}}}"\n' for k in range(40))
        self.assert_error(f'{X}let s0 = "x"\n{doubling}', "memory budget")

    def test_the_budget_fits_a_gibibyte(self):
        if run_within_a_gibibyte("--version").returncode != 0:
            self.skipTest("a sanitizer needs more address space")
        calls = "".join(f"def f{k + 1}(x) = f{k}(2 * x) + f{k}(2 * x + 1)\n" for k in range(48))
        self.write("calls.pzl", f"var a in 0..9\ndef f0(x) = x * x % 1009\n{calls}require f48(a) > 0")
        done = run_within_a_gibibyte("count", f"{self.folder}/calls.pzl")
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn("memory budget", done.stderr)

    def test_look_ups_in_loops_do_not_spend_the_budget(self):
        self.assert_facts("count(inside(c, board) and at(board, c.x, c.y) == \"\" and c.x in xs and "
                          "len(rows[c.y]) == 300 for c in board) == 90000",
                          given="board box(300, 300)\nlet xs = [c.x for c in board]")

    def test_the_time_limit_stops_expanding(self):
        done = self.run_on("count", X + "for a in 1..10 ** 6 for b in 1..10 ** 6 { }", "--time-limit", "0.01")
        self.assertEqual(done.returncode, 3, done.stderr)
