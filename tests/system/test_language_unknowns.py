"""Grids and truth-valued unknowns, ordered lists, `circuit`, `used` and `expect some`."""

import itertools
import json
import math
from xml.etree import ElementTree

from harness import pzl
from language import LanguageTest

ENGINES = ["backtrack", "dlx", "bitset"]
GRID = "var g[2][3] in 1..6\nrequire flatten(g) == 1..6\n"
TRAY = 'board box(4, 2)\npiece D "##" copies any\npiece 1 "#" copies any\n'


class Unknowns(LanguageTest):
    def check(self, text, answer):
        self.write("main.pzl", text)
        return pzl("check", "main.pzl", "-", stdin=answer, cwd=self.folder)


class Grids(Unknowns):
    def test_rows_come_one_after_another(self):
        self.assertEqual(self.solutions(GRID)[0]["vars"], {"g": [[1, 2, 3], [4, 5, 6]]})
        self.assertIn("g = [[1, 2, 3], [4, 5, 6]]\n", self.run_on("solve", GRID).stdout)
        self.assertIn("g[2][3] in 1..6", self.run_on("model", GRID).stdout)
        self.run_on("solve", GRID, "-o", "g.svg")
        picture = "".join(ElementTree.fromstring(self.read("g.svg")).itertext())
        self.assertIn("g = [[1, 2, 3], [4, 5, 6]]", picture)

    def test_any_depth_and_empty_rows(self):
        text = "var c[2][1][2], e[2][0], f[0][5] in 1..4\nrequire flatten(flatten(c)) == 1..4\n"
        wanted = {"c": [[[1, 2]], [[3, 4]]], "e": [[], []], "f": []}
        self.assertEqual(self.solutions(text)[0]["vars"], wanted)
        for flags in [], ["--json"]:
            answer = self.run_on("solve", text, *flags).stdout
            self.assertEqual(self.check(text, answer).returncode, 0, answer)

    def test_unknowns_choose_an_entry(self):
        self.assert_counts(GRID + "var i, j in 0..3", {"g[i][j] > 2": 4, "not g[i][j] > 2": 12})

    def test_check_reads_rows_and_entries(self):
        for answer, status in {
            "g = [[1, 2, 3], [4, 5, 6]]": 0,
            "g[0] = [1 2 3], g[1] = [4, ?, 6]": 0,
            "g = [?, [4, 5, 6]]": 0,
            "g[1][0] = 4, g[0][0] = ?": 0,
            "g[0][1] = 4, g[0][0] = ?": 1,
            "g = [[1, 3, 5], [2, 4, 6]]": 1,
        }.items():
            with self.subTest(answer):
                self.assertEqual(self.check(GRID, answer).returncode, status)
        self.assertIn("g[1][2] is 5", self.check(GRID, "g = [[1, 2, 3], [4, 5, 5]]").stdout)

    def test_check_refuses_another_shape(self):
        for answer, words in {
            "g = [1, 2, 3, 4, 5, 6]": "takes 2 lists, not 6",
            "g = [[1, 2], [3, 4, 5, 6]]": "takes 3 values, not 2",
            "g[0][3] = 4": "no cell or var",
            "g[0][0][0] = 1": "no cell or var",
            json.dumps({"vars": {"g": [1, 2, 3, 4, 5, 6]}}): "of this size",
            json.dumps({"vars": {"g": [[1, 2], [3, 4, 5, 6]]}}): "of this size",
        }.items():
            with self.subTest(answer):
                done = self.check(GRID, answer)
                self.assertEqual(done.returncode, 2)
                self.assertIn(words, done.stderr)

    def test_a_checkpoint_names_entries(self):
        endless = "var q[4][5] in 1..20\nrequire distinct(flatten(q))"
        flags = "--no-memo", "--checkpoint", "saved", "--time-limit", 1
        for _ in "written", "read":
            done = self.run_on("count", endless, *flags)
            self.assertEqual(done.returncode, 3, done.stderr)
            self.assertRegex(self.read("saved"), r'"q\[[0-3]\]\[[0-4]\]"')

    def test_limits(self):
        self.assert_errors("", {
            "var g[1001][1000] in 0..1": "1,000,000",
            "var g[10 ** 30][0] in 0..1": "1,000,000",
            "var g[2][-1] in 0..1": "at least 0",
            "var g[2][1..3] in 0..1": "by its length",
            "var g" + "[1]" * 50_000 + " in 0..1": "200 deep",
        })


class TruthValues(Unknowns):
    def test_they_stand_for_truth_and_for_numbers(self):
        self.assert_counts("var b[3] in [false, true]", {
            "b": 1,
            "b[0] and not b[1]": 2,
            "b[0] implies b[1] or b[2]": 7,
            "b[0] if b[1] else b[2]": 4,
            "any(b) and not all(b)": 6,
            "count(b) == 2": 3,
            "number(b, 2) > 4": 3,
        })
        self.assertEqual(self.run_on("solve", "var b in [true]").stdout.splitlines()[0], "b = 1")

    def test_a_look_up_past_the_end_is_no_number(self):
        given = "var b[2] in [false, true]\nvar i in 0..2"
        self.assert_counts(given, {"b[i] == 0": 4, "b[i]": 4, "not b[i]": 8})
        self.assert_counts(given, {"count([b[i]]) == 0": 8, "sum([b[i]]) == 0": 4})

    def test_cells_whatever_the_order_of_the_lines(self):
        values, rule = "values [false, true]\n", "require A or not board[i]\n"
        for rest in values + rule, rule + values:
            self.assertEqual(self.count('board "AB"\nvar i in 0..1\n' + rest), 7)

    def test_other_numbers_do_not(self):
        given = 'var b in [false, true]\nvar n in [false, 1]\nboard "A"\nvalues 0..1'
        rules = ["n", "A", "-b", "b + 0", "b * b", "max(b, b)", "b if n == 1 else n"]
        self.assert_errors(given, {f"require {rule}": "expected a truth value" for rule in rules})
        self.assert_errors(given, {"if b { }": "constant", "for k in [1] if b { }": "filter"})


class OrderedLists(Unknowns):
    def test_the_order_is_pythons(self):
        rows = list(itertools.product(range(3), repeat=2))
        for relation in "<", "<=", ">", ">=":
            for rule in f"a {relation} b", f"[a, [1]] {relation} [b, [a[0]]]":
                count = sum(eval(rule, {"a": a, "b": b}) for a in rows for b in rows)
                self.assert_counts("var a[2], b[2] in 0..2", {rule: count})

    def test_long_lists_are_counted_without_listing(self):
        self.assert_counts("var a[40], b[40] in 0..9", {"a < b": math.comb(10**40, 2)})

    def test_constants(self):
        self.assert_facts("[] <= []", "not [] < []", "[1, 9] < [2, 0] < [2, 1 / 2]")

    def test_an_undefined_entry_makes_it_false(self):
        self.assert_counts("var x in 0..2", {"[0, 1 / x] < [1, 0]": 2, "[[1], [2]][x] > [0]": 2})

    def test_what_has_no_order(self):
        self.assert_errors("var a[2] in 0..2", {
            "require a < [1]": "lengths must be equal",
            "require a < 1": "expected a number",
            "require a < [1, [2]]": "expected a number",
            'require a < [1, "b"]': "expected a number",
        })


class Circuit(Unknowns):
    def test_there_are_n_minus_1_factorial(self):
        for engine, n in itertools.product(ENGINES, [1, 2, 3, 6]):
            with self.subTest(engine=engine, n=n):
                given, tours = f"var q[{n}] in -1..{n}\n", math.factorial(n - 1)
                found = self.count(given + "require circuit(q)", "--engine", engine)
                self.assertEqual(found, tours)
                if n < 6:
                    others = self.count(given + "require not circuit(q)", "--engine", engine)
                    self.assertEqual(others, (n + 2) ** n - tours)

    def test_constants(self):
        self.assert_facts("circuit([])", "circuit([0])", "circuit([2, 0, 1])",
                          "not circuit([1, 0, 2])", "not circuit([0, 10 ** 30])")

    def test_entries_that_are_no_indices(self):
        self.assert_counts("var x in 0..4", {"circuit([x / 2, 0])": 1, "circuit([2 / x, 0])": 1})
        self.assert_counts("var x in [0, 1, 10 ** 30]", {"circuit([x, 0])": 1})

    def test_a_long_one_is_found(self):
        text = "var q[300] in 0..299\nrequire circuit(q)\nexpect some\n"
        self.assertEqual(self.run_on("test", text).returncode, 0)

    def test_check_names_the_fault(self):
        text = "var q[4] in 0..4\nrequire circuit(q)"
        for answer, words in {
            "q = [?, 3, ?, 1]": "the loop 1 -> 3 -> 1 visits only 2 of the 4",
            "q = [1, 2, 4, 0]": "q[2] is 4, and the indices are 0..3",
        }.items():
            self.assertIn(words, self.check(text, answer).stdout)

    def test_counting_from_1_gets_a_warning(self):
        [(_, _, message)] = self.warnings("var q[3] in 1..3\nrequire q[0] == 1 or circuit(q)")
        self.assertIn("no entry can be 0", message)
        self.assertEqual(self.warnings("var q[3] in 0..2\nrequire circuit(q)"), [])


class Used(Unknowns):
    def test_the_matchings_of_a_ladder(self):
        edges = [(k, k + 1) for k in (0, 1, 2, 4, 5, 6)] + [(k, k + 4) for k in range(4)]
        for k in range(5):
            picks = itertools.combinations(edges, k)
            count = sum(len(set(sum(pick, ()))) == 2 * k for pick in picks)
            self.assert_counts(TRAY, {
                f'used("D") == {k}': count,
                f'used(1) == {8 - 2 * k} and used("1") // 2 == {4 - k}': count,
                f'[5, 6, 7, 8, 9][used("D")] == {5 + k}': count,
            })

    def test_the_piece_may_be_declared_later(self):
        board, *pieces = TRAY.splitlines()
        self.assertEqual(self.count("\n".join([board, 'require used("D") == 4', *pieces])), 5)

    def test_check_speaks_of_it_by_name(self):
        said = self.check(TRAY + 'require used("D") == 2', "1 1 1 1\n1 1 1 1").stdout
        self.assertIn('2 * used("D") is 0, not 4', said)

    def test_the_name_must_be_a_pieces(self):
        self.assert_errors(TRAY + "var x in 0..1", {
            'require used("E") == 1': "no piece `E`",
            "require used(x) == 1": "must be constant",
        })


class ExpectSome(Unknowns):
    def test_it_asks_for_any_solution(self):
        text = "param n = 1\nvar x[99] in 0..n\nrequire sum(x) > 0\nexpect some\n"
        self.assertEqual(self.run_on("test", text).returncode, 0)
        done = self.run_on("test", text + "expect some with n = 0")
        self.assertEqual(done.returncode, 1)
        self.assertIn("expect some with n = 0: there is no solution", done.stdout)

    def test_a_declared_name_wins(self):
        for some, status in (3, 0), (2, 1):
            text = f"let some = {some}\nvar x in 1..3\nrequire x > 0\nexpect some"
            self.assertEqual(self.run_on("test", text).returncode, status)

    def test_it_has_no_up_to(self):
        self.assert_error(TRAY + "expect some up to symmetry", "not with `some`")
