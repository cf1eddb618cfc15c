"""Hands exports to MiniZinc with Gecode and to CaDiCaL, and compares their solutions with ours."""

import itertools
import json
import math
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import CASES, json_lines, pzl

SIGNED = "var x in -4..4; var y in -2..2; "
BITS = "var b[4] in 0..1; "

# Rules over `var`s, with every operation. Each is also tried under `not`.
RULES = [
    (SIGNED, "x // y == x % y - 1"),
    (SIGNED, "y divides x"),
    (SIGNED, "x ** y > 1 or y ** (x + 4) == -1"),
    (SIGNED, "abs(x * y) + min(x, y) == max(x, -y, 1)"),
    (SIGNED, "(x if y > 0 else y) / 2 >= x / 3"),
    (SIGNED, "[y, 3, x][x + y] < 1"),
    (SIGNED, "index([x, 1, y], x - y) == 1 + (x < y)"),
    (SIGNED, "prime(7 * x + y)"),
    (SIGNED, "distinct([x + y, x * y, 2]) and distinct([x, y, 1])"),
    (SIGNED, "[x, y] in [[1, 2], [-4, 0], [3, 7]]"),
    (SIGNED, "number([x, y, x], -3) % 5 == 2"),
    (BITS, "runs(b, [1, 2])"),
    (BITS + "var n in 0..3; ", "runs(b, [n])"),
    ("var n[4] in 0..3; require n[0] < 2; ", "circuit(n)"),
    (SIGNED, "circuit([x + y, y, x * y]) or circuit([x])"),
    ("var g[2][2] in [false, true]; ", "g[0] < g[1] and (g[0][1] or not g[1][0])"),
    # Past 32 bits.
    (SIGNED, "3_000_000_007 * x + 6_000_000_014 * y <= x - y"),
    (SIGNED, "10 ** 12 * x + y == 10 ** 12 * y * y + x"),
    (SIGNED, "7 divides 10 ** 15 * x + y"),
    (SIGNED, "(x * 10 ** 6) ** 2 // 10 ** 12 > y + 5"),
    ("var x in [5, 10 ** 20, -10 ** 11]; var y in 1..3; ", "x % 3 < y"),
]

# The values of each entry of q, how many entries there are, and a rule that is also Python.
WIDE_RULES = [
    ([0, 900_000_000], 5, "sum(q) == 2_700_000_000"),
    ([-999_999_999, -1001, 7, 10**9], 4, "sum(q) <= -999_999_985"),
    ([-999_999_999, 1, 999_999_998], 4, "3 * q[0] - 10 ** 12 * q[1] < q[2] + 3 * q[3] - 10 ** 12"),
    ([-900_000_001, 5, 800_000_000], 4, "sum(q) % 1009 > 500"),
    ([-900_000_001, 5, 800_000_000], 3, "sum(q) % -1_000_003 < -500_000"),
    ([-(10**20), 3, 10**20 + 1], 4, "sum(q) == 7"),
    ([-(10**20), 3, 10**20 + 1], 4, "sum(q) % 11 == 1"),
    ([0, 2, 900_000_000], 3, "q[0] * q[1] > q[2]"),
    ([900_000_000, 900_000_001], 3, "math.prod(q) // 10 ** 18 % 7 == q[0] % 2"),
    ([0, 900_000_000], 5, "sum(q) // 10 ** 9 == 2"),
]

BOARDS = [
    "board box(3, 2); values 0..1; require connected(board, 1) and not connected(board, 0)",
    'board "ABC/DE."; tiles [1, 1, 2, 3, 3]; givens "..2/..."; require A <= E',
    'board box(2, 2); values ["red", "int", "é"]; require [a != b for a, b in adjacent]',
    'board box(3, 2); optional rows[0]; piece D "##" copies any; piece L "##/#." copies 0..1',
    'board box(4, 2); piece D "##" copies 2; piece M "#" copies any\n'
    'require owner(board[0]) == owner(board[7]) and area(board[1]) > area(board[2])\n'
    "require together(board[0], board[1]) or together(board[6], board[7])",
    'board box(4, 1); values 0..2; piece A "01" copies any; piece B "2#"',
    'board box(3, 2); piece D "##" copies any; piece M "#" copies any; require used("D") == 2',
    'board box(3, 1); piece D "##" copies any',
    "var g[1][1][1][1][1][1][2] in 0..2; require distinct(g[0][0][0][0][0][0])",
    "var x in 1..1; require x > 0",
]

# Boards of 3 by 2 with each operation on edges, also denied and inside other rules.
NETWORKS = [
    "links 0..1; require loop(links) or not (connected(links) or sum(links) == 2)",
    "links 0..2 on adjacent[1..5]; require acyclic(links) implies connected(links)",
    "links 0..1; regions by links; require area(board[0], rows[1]) == area(board[2]) - 1",
    "regions; var k in 2..3; require area(board[0]) == k and not together(board[0], board[5])",
    "values 1..2; regions by value; require [area(c) != c for c in board]",
    'piece D "##" copies any; piece M "#" copies any; require area(board[4], columns[1]) == 2',
]


def run(*command, stdin=None):
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300)


def cadical_models(dimacs):
    """The true variables of every model. Each is blocked on all variables, so none can hide."""
    variables, clauses = map(int, re.search(r"^p cnf (\d+) (\d+)$", dimacs, re.M).groups())
    body = re.sub(r"^[cp] .*\n", "", dimacs, flags=re.M)
    models = []
    while True:
        header = f"p cnf {variables} {clauses + len(models)}\n"
        answer = run("cadical", "-q", stdin=header + body)
        if answer.returncode == 20:
            return models
        assert answer.returncode == 10, answer.stderr
        literals = [int(word) for word in re.findall(r"-?\d+", answer.stdout)]
        models.append([literal for literal in literals if literal > 0])
        body += " ".join(str(-literal) for literal in literals) + "\n"


def cnf_solutions(dimacs):
    """Each solution as the comments on its true variables."""
    legend = {int(number): text for number, text in re.findall(r"^c (\d+) (.*)$", dimacs, re.M)}
    return [[legend[v] for v in model if v in legend] for model in cadical_models(dimacs)]


def minizinc_solutions(model):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzle.mzn"
        path.write_text(model, encoding="utf-8")
        # Its own limit also ends Gecode, which would outlive a killed MiniZinc.
        flags = "--solver gecode -a --output-mode json --time-limit 120000"
        answer = run("minizinc", *flags.split(), path)
    *solutions, end = answer.stdout.split("----------\n")
    assert end.strip() in ("==========", "=====UNSATISFIABLE====="), answer.stderr + model
    return [json.loads(solution) for solution in solutions]


def spelt(values):
    """The `vars` of a solution, as the CNF's comments put them."""
    for name, value in values.items():
        if isinstance(value, list):
            yield from spelt({f"{name}[{at}]": entry for at, entry in enumerate(value)})
        else:
            yield f"{name} = {value}"


class Export(unittest.TestCase):
    def export(self, target, *source, stdin=None):
        done = pzl("export", *(source or ["-"]), "--to", target, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def ours(self, text):
        done = pzl("solve", "-", "--all", "--json", "--engine", "backtrack", stdin=text)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [line for line in json_lines(done.stdout) if line["type"] == "solution"]

    def dlx_count(self, dlx):
        return int(pzl("count", "-", "--format", "dlx", stdin=dlx).stdout)

    def test_every_operation_means_the_same(self):
        for unknowns, rule in RULES:
            for text in (f"{unknowns}require {rule}", f"{unknowns}require not ({rule})"):
                with self.subTest(text):
                    expected = [solution["vars"] for solution in self.ours(text)]
                    self.assertTrue(expected)
                    self.assertCountEqual(
                        cnf_solutions(self.export("cnf", stdin=text)),
                        [list(spelt(values)) for values in expected],
                    )
                    model = self.export("minizinc", stdin=text)
                    theirs = minizinc_solutions(model)
                    if "A position" in model:
                        self.assertEqual(len(theirs), len(expected))
                    else:
                        self.assertCountEqual(theirs, expected)
                    self.assertEqual(self.dlx_count(self.export("dlx", stdin=text)), len(expected))

    def test_minizinc_takes_large_terms(self):
        for values, size, rule in WIDE_RULES:
            for claim in (rule, f"not ({rule})"):
                with self.subTest(claim):
                    text = f"var q[{size}] in {values}; require {claim}"
                    model = self.export("minizinc", stdin=text.replace("math.prod", "product"))
                    found = [solution["q"] for solution in minizinc_solutions(model)]
                    if "A position" in model:
                        found = [[values[at] for at in q] for q in found]
                    every = itertools.product(values, repeat=size)
                    expected = [list(q) for q in every if eval(claim, {"q": q, "math": math})]
                    self.assertCountEqual(found, expected)

    def test_minizinc_takes_a_wide_sum_too_long_to_list(self):
        for value in (900_000_000, 10**15):
            text = f"var q[30] in [0, {value}]; require sum(q) == {28 * value}"
            solutions = minizinc_solutions(self.export("minizinc", stdin=text))
            self.assertEqual(len(solutions), math.comb(30, 28))

    def test_boards_and_pieces_have_the_same_count(self):
        for text in BOARDS:
            with self.subTest(text):
                count = len(self.ours(text))
                solutions = cnf_solutions(self.export("cnf", stdin=text))
                self.assertEqual(len(solutions), count)
                self.assertEqual(len(set(map(tuple, solutions))), count)
                self.assertEqual(len(minizinc_solutions(self.export("minizinc", stdin=text))), count)
                self.assertEqual(self.dlx_count(self.export("dlx", stdin=text)), count)

    def test_links_and_regions_have_the_same_count(self):
        for rules in NETWORKS:
            with self.subTest(rules):
                text = f"board box(3, 2); {rules}"
                count = len(self.ours(text))
                self.assertGreater(count, 0)
                self.assertEqual(len(minizinc_solutions(self.export("minizinc", stdin=text))), count)
                self.assertEqual(self.dlx_count(self.export("dlx", stdin=text)), count)

    def test_minizinc_finds_the_counts_of_the_small_genres(self):
        for genre in ("fillomino-3x3", "hashi-7x5", "nurikabe-4x4", "palisade-4x3", "masyu-4x4"):
            with self.subTest(genre):
                path = CASES / f"lines/small/{genre}.pzl"
                count = int(re.search(r"^expect (\d+)$", path.read_text(), re.M)[1])
                self.assertEqual(len(minizinc_solutions(self.export("minizinc", path))), count)

    def test_links_have_the_users_names(self):
        text = 'board "AB/#C"; links 0..1; require sum(touching(A)) == 0 and sum(links) == 2'
        model = self.export("minizinc", stdin=text)
        self.assertIn("% link(A, cell(0, 1))\n", model)
        self.assertEqual(
            minizinc_solutions(model),
            [{"link_A_to_B": 0, "link_A_to_0_1": 0, "link_B_to_C": 1, "link_0_1_to_C": 1}],
        )
        self.assertIn("link(B, C) = 1", self.export("dlx", stdin=text))

    def test_helper_links_and_regions_are_refused(self):
        for target, helper in itertools.product(("dlx", "minizinc"), ("links 0..1", "regions")):
            text = f"board box(2, 2); values 0..1\nhelper {helper}"
            done = pzl("export", "-", "--to", target, stdin=text)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertRegex(done.stderr, f":2: .* the helper {helper.split()[0]} ")

    def test_cases_have_their_known_counts(self):
        for name, count in [
            ("founding/send-more-money.pzl", 1),
            ("digits/allotments.pzl", 1),
            ("digits/nonogram-6x6.pzl", 1),
            ("digits/kenken-6x6.pzl", 1),
            ("mixed/dominosa-0-to-3.pzl", 1),
            ("formats/colours.dlx", 5),
            ("formats/multiplicities.dlx", 7),
        ]:
            with self.subTest(name):
                path = CASES / name
                self.assertEqual(len(cnf_solutions(self.export("cnf", path))), count)
                self.assertEqual(len(minizinc_solutions(self.export("minizinc", path))), count)
                self.assertEqual(self.dlx_count(self.export("dlx", path)), count)

    def test_dlx_keeps_within_knuths_caps(self):
        # The remainders need more colours than there are characters.
        text = "var a_long_name[6] in 0..9; require 101 divides number(a_long_name)"
        dlx = self.export("dlx", stdin=text)
        self.assertEqual(self.dlx_count(dlx), 999_999 // 101 + 1)
        items, *options = [line for line in dlx.splitlines() if not line.startswith("|")]
        for word in items.split() + " ".join(options).split():
            self.assertRegex(word, r"^(\||[!-9;-{]{1,8}(:\w)?)$")

    def test_a_rule_that_does_not_fit_is_refused_by_name(self):
        for target, text in [
            ("dlx", 'board box(7, 7); values 0..1\nrequire "too much": connected(board, 1)'),
            ("dlx", 'board box(5, 5); links 0..1\nrequire "too much": loop(links)'),
            ("minizinc", 'var x[3] in 1..9999\nrequire "too much": product(x) % 1001 == 5'),
        ]:
            done = pzl("export", "-", "--to", target, stdin=text)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(":2: the rule `too much`", done.stderr)

    def test_the_users_text_stays_text(self):
        text = (
            'puzzle "*/ \\(1) %"; param label = ""\n'
            'var solve, domain, größe, first_fail, part in ["a b", "a_b", "\'", ""]\n'
            "require f\"{label}\": distinct([solve, domain, größe, first_fail]) and part == solve\n"
        )
        source = ["-", "-D", "label=one\nconstraint false;\rp cnf 0 0"]
        model = self.export("minizinc", *source, stdin=text)
        self.assertIn("% one constraint false;", model)
        self.assertEqual(len(minizinc_solutions(model)), 24)
        self.assertEqual(len(cnf_solutions(self.export("cnf", *source, stdin=text))), 24)
        self.assertEqual(self.dlx_count(self.export("dlx", *source, stdin=text)), 24)

    def test_up_to_is_ignored_and_says_so(self):
        done = pzl("export", CASES / "digits/magic-square-3.pzl", "--to", "minizinc", "--json")
        self.assertIn("up to symmetry", done.stderr)
        [line] = json_lines(done.stdout)
        self.assertEqual((line["type"], line["to"]), ("export", "minizinc"))
        self.assertEqual(len(minizinc_solutions(line["text"])), 8)

    def test_the_target_comes_from_the_flag_or_the_file_name(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "out.cnf"
            self.assertEqual(pzl("export", "-", "-o", path, stdin="var x in 1..3").returncode, 0)
            self.assertEqual(len(cnf_solutions(path.read_text())), 3)
        done = pzl("export", "-", stdin="var x in 1..3")
        self.assertEqual(done.returncode, 2)
        self.assertIn("--to", done.stderr)


if __name__ == "__main__":
    unittest.main()
