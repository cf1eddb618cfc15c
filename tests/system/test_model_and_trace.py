"""pzl model and pzl trace."""

import itertools
import math

from explaining import (
    DOMINOES,
    FORMATS,
    HEXES,
    PANDITAH,
    PYRAMID,
    QUEENS,
    SUDOKU,
    WORD_SUM,
    ExplainCase,
)
from harness import CASES

SOLUTIONS = {PYRAMID: 320, SUDOKU: 1, HEXES: 18, WORD_SUM: 1, FORMATS / "colours.dlx": 5}


def of_type(lines, kind):
    return [line for line in lines if line["type"] == kind]


class Model(ExplainCase):
    def test_panditah(self):
        text = self.output("model", PANDITAH, "--engine", "backtrack")
        self.assert_has(
            text,
            "20 cells",
            "0..9, each twice",
            'panditah.pzl:16: "multiple of seven": 7 divides number(line) (13 rules)',
            "(2 * B + 3 * C + D) % 7 == 0, with line = [B, C, D]",
            "which the rules may not respect",
            "about 2.4e15",
            "Why: ",
        )
        last = self.json("model", PANDITAH, "--engine", "backtrack")[-1]
        self.assertAlmostEqual(
            last["log10_search_space"], math.log10(math.factorial(20) / 2**10), 5
        )
        self.assertEqual(sorted(last["order"]), list("ABCDEFGHIJKLMNOPQRST"))

    def test_a_table_goes_by_its_name(self):
        puzzle = "let d = [[0, 2], [3, 1]]\nvar t[2] in 0..1\nrequire d[t[0]][t[1]] + 1 == 3"
        rules = of_type(self.json("model", puzzle), "rule")
        self.assertEqual(rules[0]["forms"], ["d[t[0]][t[1]] == 2"])

    def test_a_gathered_rule_has_only_what_its_rules_share(self):
        by_pairs = CASES / "regressions" / "queens-by-pairs.pzl"
        queens = self.output("model", by_pairs, "--engine", "dlx")
        self.assertEqual(queens.count(f"]), from {math.comb(8, 2)} rules\n"), 3)
        self.assertIn("line 7 (i = 0, j = 1) and 27 more: 0", queens)
        for rules, form in {
            "for k in [7] { for a, b in pairs(q) { require a != b } }": "from 3 rules, with k = 7",
            'for i, j in pairs(0..2) { require f"pair {i}{j}": q[i] != q[j] }':
                "q[2]]), from 3 rules",
            "require q[0] != q[1]\nrequire [q[2] != q[0], q[2] != q[1]]":
                "from 3 rules on lines 2 and 3",
            "for k in 1..2 { require q[0] + q[1] > k }": "3 <= q[0] + q[1] <= 6, from 2 rules",
        }.items():
            with self.subTest(rules):
                text = self.output("model", "var q[3] in 0..3\n" + rules)
                self.assertIn(form + "\n", text)
                self.assertNotIn('"pair 01"', text)

    def test_search_spaces(self):
        self.assertIn("100,000,000 candidates", self.output("model", WORD_SUM))
        self.assertIn(
            f"{sum(math.comb(24, k) for k in range(9)):,} candidates",
            self.output("model", DOMINOES),
        )
        self.assertAlmostEqual(
            self.json("model", SUDOKU)[-1]["log10_search_space"], 23 * math.log10(6), 5
        )

    def test_pieces_and_symmetries(self):
        lines = self.json("model", CASES / "founding" / "pentominoes.pzl")
        pieces = of_type(lines, "piece")
        # There are 63 fixed pentominoes, and a 6 by 10 box has 2,056 places for them.
        self.assertEqual(sum(len(piece["orientations"]) for piece in pieces), 63)
        self.assertEqual(sum(piece["placements"] for piece in pieces), 2056)
        self.assertEqual(
            sorted(motion["mirror"] for motion in of_type(lines, "symmetry")), [False, True, True]
        )

    def test_a_small_matrix_is_drawn(self):
        text = self.output("model", DOMINOES, "-D", "width=2", "-D", "height=2", "--engine", "dlx")
        self.assertRegex(text, r"1 1 0 0 [01 ]*domino on \(0, 0\) \(1, 0\)")

    def test_the_matrix_has_the_puzzles_solutions(self):
        lines = self.json("model", DOMINOES, "-D", "height=2", "--engine", "dlx")
        items, options = of_type(lines, "item"), of_type(lines, "option")
        covers = 0
        for taken in itertools.product((0, 1), repeat=len(options)):
            used = [i for option in itertools.compress(options, taken) for i in option["items"]]
            covers += all(
                item.get("fewest", 0) <= used.count(i) <= item.get("most", 1)
                for i, item in enumerate(items)
            )
        self.assertEqual(covers, 5)

    def test_every_kind_of_puzzle_on_both_families(self):
        for puzzle, engine in itertools.product(SOLUTIONS, ("backtrack", "dlx")):
            with self.subTest(puzzle=puzzle.name, engine=engine):
                self.assertIn(f"Engine: {engine}", self.output("model", puzzle, "--engine", engine))

    def test_big_puzzles_give_little_text(self):
        puzzle = "board box(100, 100)\nvalues 0..1\nfor a, b in adjacent { require a + b <= 1 }"
        text = self.output("model", puzzle, "--engine", "backtrack")
        self.assertIn("19,800 rules", text)
        self.assertLess(len(text), 5000)


class Trace(ExplainCase):
    def test_a_node_with_a_million_branches(self):
        wide = "var x, y in 1..1000000\nrequire x + y == 1000000"
        self.assertEqual(self.json("trace", wide, "--steps", 0)[-1]["solutions"], "999999")

    def size(self, puzzle, *flags):
        (line,) = self.json("trace", puzzle, "--steps", 0, *flags)
        return line

    def test_generate_and_test_visits_every_prefix(self):
        size = self.size(QUEENS, "-D", "n=5", "--reasoning", "generate")
        self.assertEqual(
            (size["nodes"], size["solutions"]), (str(sum(5**k for k in range(6))), "10")
        )

    def test_check_when_full_in_any_order(self):
        rules = {
            "ab": lambda a, b: a < b,
            "bc": lambda b, c: b + c == 5,
            "cd": lambda c, d: c * d > 3,
        }
        puzzle = "var a, b, c, d in 0..4\nrequire a < b\nrequire b + c == 5\nrequire c * d > 3"

        def nodes(order, chosen):
            full = [names for names in rules if set(names) <= set(chosen)]
            if not order or not all(rules[names](*map(chosen.get, names)) for names in full):
                return 1
            return 1 + sum(nodes(order[1:], {**chosen, order[0]: value}) for value in range(5))

        for order in ("abcd", "adbc", "cbda"):
            size = self.size(puzzle, "--reasoning", "check", "--order", ",".join(order))
            self.assertEqual(size["nodes"], str(nodes(order, {})))

    def test_a_long_search_is_estimated_and_says_so(self):
        flags = ("-D", "n=12", "--reasoning", "generate")
        size = self.size(QUEENS, *flags)
        self.assertFalse(size["exact"])
        self.assertAlmostEqual(
            float(size["about_nodes"]) / sum(12**k for k in range(13)), 1, delta=0.1
        )
        self.assertIn("estimated", self.output("trace", QUEENS, *flags, "--steps", 0))

    def test_an_estimate_where_most_branches_die_at_once(self):
        puzzle = "var d[30] in 0..9\nfor x in d { require x < 2 }"
        size = self.size(puzzle, "--reasoning", "check")
        self.assertAlmostEqual(float(size["about_nodes"]) / (10 * 2**30), 1, delta=0.1)

    def test_the_lesson_of_panditah(self):
        sizes = [
            self.size(PANDITAH, "--reasoning", strength, "--order", "reading")
            for strength in ("generate", "check")
        ]
        blind, checked = (float(size["about_nodes"]) for size in sizes)
        self.assertGreater(blind, math.factorial(20) / 2**10)
        self.assertLess(checked, blind / 10_000)

    def test_the_steps_are_the_tree_that_is_counted(self):
        for engine in ("backtrack", "dlx"):
            *nodes, size = self.json("trace", QUEENS, "-D", "n=6", "--all", "--engine", engine)
            self.assertEqual(size, self.size(QUEENS, "-D", "n=6", "--engine", engine))
            self.assertEqual(sum(node["solution"] for node in nodes), 4)
            self.assertEqual(1 + sum(node["branches"] for node in nodes), len(nodes))
            ends = [node for node in nodes if node["branches"] == 0 and not node["solution"]]
            self.assertTrue(ends and all("dead_end" in node for node in ends))

    def test_removals_name_their_rule(self):
        text = self.output("trace", QUEENS, "-D", "n=6", "--order", "q", "--steps", 2, "--all")
        self.assert_has(
            text,
            "try q[0] = 0 (1 of 6)",
            'q[5] is not 0, by "columns" (line 6)',
            'q[5] is not 5, by "diagonals"',
        )

    def test_givens_leave_room_for_the_reasoning(self):
        self.assert_has(self.output("trace", SUDOKU), "fill in 13 givens", 'by "rows" (line 18')

    def test_every_kind_of_puzzle_is_bounded(self):
        for puzzle, solutions in SOLUTIONS.items():
            with self.subTest(puzzle.name):
                lines = self.output("trace", puzzle).splitlines()
                self.assertLess(len(lines), 800)
                self.assertIn(f" {solutions} solution", lines[-1])

    def test_a_page_has_the_true_totals(self):
        page = self.folder / "tree.html"
        for engine in ("backtrack", "dlx"):
            (size,) = self.json("trace", QUEENS, "--engine", engine, "--steps", 25, "-o", page)
            self.assertEqual(size, self.size(QUEENS, "--engine", engine))
            self.assertIn("92 solutions", page.read_text(encoding="utf-8"))

    def test_bad_flags(self):
        self.assertIn(
            "`Z`, which is no cell", self.output("trace", PANDITAH, "--order", "A,Z", status=2)
        )
        self.assertIn("twice", self.output("trace", PANDITAH, "--order", "A,A", status=2))
        self.assertIn(
            "backtrack", self.output("trace", PANDITAH, "--order", "A", "--engine", "dlx", status=2)
        )

    def test_time_limit(self):
        flags = ("--reasoning", "generate", "--all", "-o", self.folder / "steps.txt")
        self.output("trace", PANDITAH, *flags, "--time-limit", 0.2, status=3)
