"""Errors and warnings: the place, the cause and the cure."""

import re

from harness import CASES, ROOT, pzl
from language import LanguageTest, diagnostics


class Errors(LanguageTest):
    def test_each_bad_case_has_one_error_at_its_line(self):
        paths = sorted((CASES / "bad").glob("*.pzl"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(case=path.name):
                text = path.read_text()
                self.assert_error(text, line=int(re.search(r"line (\d+)", text)[1]))

    def test_layout(self):
        done = self.run_on("count", "let total = 1\nvar é in 1..9\n\trequire é == totl\n")
        self.assertEqual(done.stderr, "main.pzl:3:15: error: unknown name `totl`\n"
                                      "  3 |  require é == totl\n"
                                      "    |               ^^^^\n"
                                      "  help: did you mean `total`?\n")

    def test_habits_from_other_languages(self):
        self.assert_errors("var a, b in 1..9\nlet q = [a, b]", {
            "require a = b": "`==`", "require a < b && b < 5": "`and`", "require a < b || b < 5": "`or`",
            "require a ^ 2 == b": "`**`", "require !(a == b)": "`not`", "require a == 1 -> b == 1": "`implies`",
            "require a <> b": "`!=`", "require a \u2264 b": "`<=`", "require a mod 2 == 0": "`%`",
            "a + b == 10": "`require`", "distinct(q)": "`require`", "c = 3": "`let c", "constraint a < b": "`require`",
            "// a comment (": "`#`", "let s = 'x'": "double quotes", "require 2a == b": "`2 * x`",
            "require a == 1.5": "3 / 2", "require True": "`true`", "require alldifferent(q)": "`distinct(list)`",
            "for i in range(3) { }": "`a..b`", "for i in 1..2:\n  require a > i": "`{`", "require q[0:1] == q": "0..2",
            "require q.length == 2": "`len(list)`", "require distinct(a, b)": "[a, b]", "def f(x): x": "`def name",
            "if true { } elif false { }": "`else if`", "var c in {1, 2}": "[1, 2, 3]", "var c": "in 1..9",
            "require a < b\n  and b < 5": "end that line", 'require "label" a < b': "`:`",
            "require a < b if true": "`implies`", "if a < b { }": "implies",
            "board[0] == 1": "`require`", "require a in 1..b": "a <= x <= b", "let c = cell(a, b)": "rows[y][x]",
        })

    def test_did_you_mean(self):
        self.assert_errors("board box(2, 2)\nvalues 0..1", {
            "requir true": "`require`", "require distnct(board)": "`distinct`", "up to symetry": "`symmetry`",
            "let a = neighbors(board[0])": "`neighbours`", "let a = board[0].flavor": "`flavour`",
            'piece A "#" copeis 2': "`copies`", "let a = Rows": "`rows`"})

    def test_what_is_unclosed_is_blamed_where_it_opens(self):
        for opening, column in {"let a = (1": 9, "let a = [(1]": 10, "if true {": 9, 'let a = "x': 9,
                                'let a = """': 9, 'let a = f"{1"': 11, "let a = 1 +": 11}.items():
            with self.subTest(text=opening):
                self.assert_error(f"var x in 0..1\n{opening}\nrequire x == 1\n", line=2, column=column)

    def test_the_chain_of_loops_calls_and_use(self):
        self.write("lib.pzl", "def tenth(k) = 10 // k\nfor k in [1, 0] {\n  require x != tenth(k)\n}\n")
        done = self.run_on("count", 'var x in 0..1\nuse "lib.pzl"\n')
        self.assertEqual(re.findall(r"^\S+ (?:error|note): .*", done.stderr, re.M), [
            "lib.pzl:1:16: error: this divides by zero", "lib.pzl:3:16: note: in this call of `tenth`",
            "lib.pzl:2:1: note: where k = 0", "main.pzl:2:1: note: in lib.pzl, read here"])

    def test_several_errors_and_no_echoes(self):
        text = """var x in 0..9
            let a = missing
            require x == a
            let b = 1 ^ 2
            require x == b
            for k in 1..100 { require x + k }
            board box(2, -2)
            require sum(board) == A
            require x = 1
        """
        errors = diagnostics(self.run_on("count", text).stderr, "error")
        self.assertEqual([error[0] for error in errors], [2, 4, 6, 7, 9])

    def test_a_bad_statement_does_not_hide_later_slips(self):
        for first in ["x + 1 == 2", "requir x > 1", "values [1 / 2]", "piece A 3", "for k in 3 { }"]:
            errors = diagnostics(self.run_on("count", f"var x in 0..9\n{first}\nrequire y > 1").stderr, "error")
            self.assertEqual([error[0] for error in errors], [2, 3], first)

    def test_what_a_bad_statement_would_have_declared_is_not_missed(self):
        for first in ['bord "AB"', 'use "none.pzl"', 'if 1 { board "AB" }', "vra A in 1..2", "Let A = 1"]:
            self.assert_error(f"{first}\nrequire A > 1", line=1)

    def test_errors_are_bounded(self):
        for line in ["require ?\n", "require nothing\n"]:
            self.assertEqual(len(diagnostics(self.run_on("count", line * 1000).stderr, "error")), 20)

    def test_a_long_line_is_cut(self):
        done = self.run_on("count", "let a = " + "1 + " * 500 + "oops" + " + 1" * 500)
        self.assertEqual(diagnostics(done.stderr, "error")[0][:2], (1, 2009))
        source, marks = done.stderr.split("\n")[1:3]
        self.assertLessEqual(len(source), len("  1 | ") + 200)
        self.assertEqual(source[marks.index("^"):][:4], "oops")

    def test_control_characters_stay_text(self):
        done = self.run_on("count", 'let a = "\x1b[2J" + 1')
        self.assertEqual(done.returncode, 2)
        self.assertNotIn("\x1b", done.stderr)


class Warnings(LanguageTest):
    def assert_warning(self, text, words, line):
        found = self.warnings(text)
        self.assertEqual([warning[0] for warning in found], [line], found)
        self.assertIn(words, found[0][2])

    def test_always_true(self):
        for rule in ["x >= 0", "1 < 2", "x == x", "x in 0..9",  "[x < k for k in 5..6]"]:
            self.assert_warning(f"var x in 0..3\nrequire {rule}", "always true", 2)

    def test_applies_to_nothing(self):
        for rule in ["require [x > k for k in 3..1]", "for k in 3..1 { require x > k }",
                     "for k in 1..3 if k > 3 { require x > k }", "for k in 1..3 { if k > 3 { require x > k } }"]:
            self.assert_warning(f"var x in 0..3\n{rule}", "nothing", 2)

    def test_two_pieces_of_one_shape(self):
        self.assert_warning('board box(2, 2)\npiece A "##"\npiece B "#/#"', "same shape", 3)

    def test_numbers_that_are_never_read(self):
        self.assert_warning('board "12"\nvalues 1..2\nrequire sum(board) == 3', "never read", 3)

    def test_a_string_that_is_no_value(self):
        self.assert_warning('var a, b in ["red", "blue"]\nrequire a == "rde" or b == "red"', "never", 2)
        self.assert_warning('board "a"\npiece 1 "#"\nrequire owner(a) == 1', "never equals", 3)

    def test_a_chain_of_differences(self):
        given = "var a, b, c in 1..3\n"
        for rule in ["require a != b != c", "require 0 < a != b != c", "def f(k) = a != b != c\nrequire f(1)"]:
            self.assert_warning(given + rule, "only neighbours", 2)
            self.assertIn("`distinct([a, b, c])`", self.run_on("count", given + rule).stderr)
        self.assertEqual(self.count(given + "require a != b != c"), 3 * 2 * 2)
        for rule in ["a != b != c != a", "a != b and b != c", "a != b < c", "(a != b) != (b != c)"]:
            self.assertEqual(self.warnings(f"{given}require {rule}"), [], rule)

    def test_a_var_that_no_rule_mentions(self):
        for rest in ["var x in 1..3", "var x[2] in 1..3", "var x in 1..3\nlet total = a + x",
                     "for k in 1..2 { var x in 1..3 }", "var x in 1..3\nrequire a > cell(1, 0).x"]:
            self.assert_warning(f"var a in 1..3\n{rest}\nrequire a > 1", "no rule mentions `x`", 2)
        self.assert_warning("var x in 1..3", "no rule mentions `x`", 1)
        for rest in ['require number(word("ax")) > 12', "let total = a + x\ndef f(k) = total > k\nrequire f(3)",
                     "param on = false\nif on { require x > a }", "for v in [a, x] { require v > 1 }"]:
            self.assertEqual(self.warnings(f"var a, x in 1..3\nrequire a > 1\n{rest}"), [], rest)

    def test_no_false_alarms(self):
        for rule in ["for k in 0..3 { require x >= k or x == 1 }", "for k in 1..2 if on { require x > k }",
                     "for k in 1..2 { if on { require x > k } }", "require n > 0", "require on implies x > 1",
                     "for i in 0..1 { for j in i + 1..1 { require x != j } }"]:
            self.assertEqual(self.warnings(f"param on = false\nparam n = 1\nvar x in 0..3\n{rule}"), [], rule)

    def test_good_files_get_none(self):
        folders = [CASES / name for name in ["founding", "digits", "pieces", "mixed", "hard", "published", "reported"]]
        for path in sorted(path for folder in [*folders, ROOT / "puzzles"] for path in folder.rglob("*.pzl")):
            with self.subTest(file=path.name):
                self.assertEqual(diagnostics(pzl("model", path).stderr, "warning"), [])
