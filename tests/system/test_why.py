"""pzl why: plain reasons, minimal clashes, spare givens and differences."""

import itertools
import random
import re

from explaining import (
    ENGINES,
    FORMATS,
    HEXES,
    LATIN,
    PANDITAH,
    PYRAMID,
    QUEENS,
    SUDOKU,
    WEIGHTS,
    WORD_SUM,
    ExplainCase,
    latin_cell,
    latin_picture,
    latin_solutions,
    latin_squares,
)
from harness import CASES, pzl

# Each is a rule of the language and an expression of Python alike.
RULES = [
    "{0} < {1}", "{0} != {1}", "{0} + {1} == {2}", "{0} * {1} >= {3}", "({0} + {1}) % 3 == 1",
    "{0} == {3} or {1} == {2}", "abs({0} - {1}) > 1", "max({0}, {1}) != {2}",
]  # fmt: skip

WORLDS = [dict(zip("abcd", values)) for values in itertools.product(range(4), repeat=4)]


def random_rules(chance, count):
    """Their puzzle, in which rule i is on line i + 2, and per rule the WORLDS where it holds."""
    rules = [
        chance.choice(RULES).format(*chance.sample("abcd", 3), chance.randint(0, 3))
        for _ in range(count)
    ]
    holds = [
        {i for i, world in enumerate(WORLDS) if eval(code, {}, world)}
        for code in (compile(r, "", "eval") for r in rules)
    ]
    return "var a, b, c, d in 0..3\n" + "".join(f"require {rule}\n" for rule in rules), holds


class WhyCase(ExplainCase):
    def why(self, puzzle, *flags):
        (line,) = self.json("why", puzzle, *flags)
        return line

    def assert_minimal(self, clash, holds, worlds):
        members = {member["line"] - 2 for member in clash}
        self.assertLessEqual(members, set(range(len(holds))))
        self.assertFalse(worlds.intersection(*(holds[m] for m in members)))
        for dropped in members:
            self.assertTrue(worlds.intersection(*(holds[m] for m in members - {dropped})))


class PlainReasons(WhyCase):
    def test_each_kind(self):
        domino = '\npiece D "##" copies any'
        for puzzle, reason in [
            ("var a in 1..0", "a has no value"),
            ("board box(7, 9)\npieces pentominoes", "cover only 60 cells, but the board has 63"),
            ("board box(7, 8)\npieces pentominoes", "cover 60 cells, but the board has only 56"),
            ("board box(3, 3)" + domino, "a multiple of 2 cells, but the board has 9"),
            ("board box(30, 30) - [cell(0, 0), cell(29, 29)]" + domino, "450 dark and 448 light"),
            ("board box(5, 4)\npieces tetrominoes", "chessboard"),
            (
                'lattice triangle\nboard "....#.../...###../..#####./.#######"' + domino,
                '6 "down" and 10 "up"',
            ),
            ('board box(2, 2)\npiece I "####"', "piece I fits nowhere"),
            (CASES / "reported" / "wrong-hand.pzl", "would fit if it could be turned over"),
            ('board "#.##.#"' + domino, "cell(0, 0) and cell(5, 0) cannot be covered"),
            (
                CASES / "reported" / "clashing-givens.pzl",
                "cell(0, 0) = 1 and cell(3, 0) = 1 clash with the rule distinct(unit) (line 5",
            ),
            ('board "ABC"\nvalues 1..3\ngivens "1.."\ngivens "2.."', "A = 1 and A = 2 clash"),
            ('board "ABC"\ntiles 1..3\ngivens "1.1"', "only 1 tile"),
            (
                'board "ABC"\nvalues 1..3\ngivens "33."\nrequire A + B + C == 5',
                "between 7 and 9, not 5",
            ),
            (CASES / "reported" / "past-32-bits.pzl", "can never hold"),
            ("var x in 1..9\nrequire x * x == 50", "whichever value x has"),
            ("var q[5] in 1..4\nrequire distinct(q)", "needs 5 different values and has only 4"),
        ]:
            with self.subTest(puzzle):
                self.assertIn(reason, self.why(puzzle)["reason"])

    def test_never_for_a_packing_that_can_be_done(self):
        chance = random.Random(3)
        shapes = ["#", "##", "###", "##/#.", "###/.#.", "##/##", ".##/##.", "#.#"]
        reasons = 0
        for _ in range(120):
            lattice = chance.choice(["square", "triangle", "hex"])
            board = "/".join("".join(chance.choices("#.", [5, 1], k=3)) + "#" for _ in range(3))
            puzzle = f'lattice {lattice}\nboard "{board}"\noptional [board[{chance.randint(0, 2)}]] * {chance.randint(0, 1)}\n'
            for name, shape in enumerate(chance.sample(shapes, chance.randint(1, 3))):
                copies = chance.choice(["1", "2", "0..2", "1..3", "any"])
                turning = chance.choice(["fixed", "onesided", "reversible"])
                puzzle += f'piece P{name} "{shape}" copies {copies} {turning}\n'
            line = self.why(puzzle)
            reasons += bool(line.get("reason"))
            with self.subTest(puzzle):
                count = self.output("count", puzzle, "--engine", "dlx")
                self.assertEqual(line["verdict"] == "none", count == "0\n")
        self.assertGreater(reasons, 20)


class Clashes(WhyCase):
    def test_minimal_by_brute_force(self):
        chance = random.Random(11)
        worlds = set(range(len(WORLDS)))
        clashes = 0
        for turn in range(60):
            puzzle, holds = random_rules(chance, 9)
            line = self.why(puzzle, "--engine", ENGINES[turn % 4])
            with self.subTest(puzzle):
                self.assertEqual(line["verdict"] == "none", not worlds.intersection(*holds))
                if line["verdict"] == "none":
                    clashes += 1
                    self.assert_minimal(line["clash"], holds, worlds)
        self.assertGreater(clashes, 15)

    def test_an_odd_ring_needs_all_its_rules_and_no_others(self):
        ring = """var q[2001], r[2001] in 0..1
            for i in 0..2000 { require "ring": q[i] != q[(i + 1) % 2001]; require r[i] <= q[i] }"""
        for engine in ("auto", "sat"):
            clash = self.why(ring, "--engine", engine)["clash"]
            self.assertEqual([member["label"] for member in clash], ["ring"] * 2001)

    def test_rules_too_wide_for_clauses(self):
        puzzle = "var a, b, c in 1..300000\nrequire c > 5\nrequire a * b == 299993\nrequire a == b"
        self.assertEqual([member["line"] for member in self.why(puzzle)["clash"]], [3, 4])

    def test_a_sudoku_with_a_wrong_given(self):
        puzzle = SUDOKU.read_text().replace("  . . . | . . .\n", "  1 . . | . . .\n")
        clash = self.why(puzzle)["clash"]
        self.assertIn("given cell(0, 4) = 1", [member["text"] for member in clash])
        rules = [f"require {member['meaning']}\n" for member in clash]
        for dropped in [None, *rules]:
            kept = "board box(6, 6)\nvalues 1..6\n" + "".join(
                rule for rule in rules if rule != dropped
            )
            self.assertEqual(self.output("count", kept, "--limit", 1) == "0\n", dropped is None)

    def test_the_obvious_clash_is_preferred(self):
        puzzle = (
            LATIN + "require [distinct(b) for b in blocks(2, 2)]\nrequire cell(0, 0) == cell(3, 0)"
        )
        self.assertEqual([member["line"] for member in self.why(puzzle)["clash"]], [3, 5])

    def test_rules_are_named_with_their_bindings(self):
        text = self.output(
            "why", 'var x[3] in 1..3\nfor i in 0..2 {\n  require "rising": x[i] < x[(i + 1) % 3]\n}'
        )
        self.assert_has(
            text, "These 3 clash", 'puzzle.pzl:3: "rising": x[i] < x[(i + 1) % 3], with i = 2'
        )

    def test_panditah_with_a_rule_too_many(self):
        clash = self.why(PANDITAH.read_text() + 'require "mine": A == 3\n')["clash"]
        self.assertEqual([member["label"] for member in clash], ["multiple of seven", "mine"])

    def test_pieces_that_may_not_be_turned_over(self):
        puzzle = 'board box(4, 2)\npiece L "###/#.." onesided\npiece J "###/..#" onesided'
        self.assertIn("may not be turned over", self.output("why", puzzle))
        self.assertEqual(self.why(puzzle)["would_solve"], "reversible")
        self.assertEqual(
            self.why('board box(3, 2)\npiece V "##/#." copies 2 fixed')["would_solve"], "onesided"
        )
        self.assertIsNone(
            self.why('board box(4, 2)\npiece S ".##/##." copies 2 onesided')["would_solve"]
        )

    def test_an_imported_file(self):
        self.assertIn('"c"', self.output("why", FORMATS / "uncoverable.dlx"))

    def test_a_stopped_clash_is_not_called_minimal(self):
        # The two plainly clash, but it would take for ever to see that the first needs no help.
        pigeons = """var p[30] in 1..29; var x in 0..1
            require x == 1 and count((a - b) ** 2 > 0 or a * b == 1000 - a for a, b in pairs(p)) == 435
            require x == 0"""
        done = self.output("why", pigeons, "--time-limit", 0.5, status=3)
        self.assertNotIn("Drop any one", done)


class OneSolution(WhyCase):
    def test_spare_givens_by_brute_force(self):
        chance = random.Random(7)
        unique = 0
        for turn in range(28):
            square = chance.choice(latin_squares())
            givens = {i: square[i] for i in sorted(chance.sample(range(16), chance.randint(6, 10)))}
            line = self.why(LATIN + f'givens "{latin_picture(givens, ".")}"', "--engine", ENGINES[turn % 4])

            def is_unique(dropped):
                return (
                    len(latin_solutions({i: v for i, v in givens.items() if i not in dropped})) == 1
                )

            def cells(key):
                return [
                    i for i in givens if any(latin_cell(i) in given["text"] for given in line[key])
                ]

            with self.subTest(givens):
                self.assertEqual(line["verdict"], "one" if is_unique([]) else "several")
                if line["verdict"] == "one":
                    unique += 1
                    self.assertEqual(cells("not_needed"), [i for i in givens if is_unique([i])])
                    gone = cells("not_needed_together")
                    self.assertTrue(is_unique(gone))
                    self.assertFalse(any(is_unique(gone + [i]) for i in givens if i not in gone))
        self.assertGreater(unique, 8)

    def test_a_given_that_only_picks_an_image(self):
        puzzle = (CASES / "digits" / "magic-square-3.pzl").read_text() + 'givens "49./.../..."\n'
        for engine in ENGINES:
            self.assertEqual(len(self.why(puzzle, "--engine", engine)["not_needed"]), 2)
            self.assertEqual(self.why(puzzle, "--engine", engine, "--up-to", "none")["not_needed"], [])

    def test_word_sum_and_sudoku(self):
        self.assert_has(self.output("why", WORD_SUM), "One solution", "Y = 2", "no givens")
        self.assertRegex(self.output("why", SUDOKU), r"Not needed: \d+ of the 13 givens")


class GivensThatNamePieces(WhyCase):
    STRIP = 'board box(6, 1)\npiece A "#"\npiece B "##"\npiece C "###"\n'

    def test_clashes_and_spare_givens_by_brute_force(self):
        orders = itertools.permutations(["A", "BB", "CCC"])
        strips = ["".join(order) for order in orders]

        def count(givens):
            return sum(all(strip[x] == name for x, name in givens) for strip in strips)

        def cited(citations):
            pattern = r'given owner\(cell\((\d), 0\)\) == "(.)"'
            found = [re.fullmatch(pattern, given["text"]).groups() for given in citations]
            return {(int(x), name) for x, name in found}

        pictures = ["AB...C", "A.B.C.", "C.CA.B", "B....B", "A.C.A.", ".BB..A", "..A...", "CCCBBA"]
        for picture, engine in itertools.product(pictures, ("auto", "sat")):
            givens = {(x, name) for x, name in enumerate(picture) if name != "."}
            line = self.why(f'{self.STRIP}givens "{picture}"', "--engine", engine)
            with self.subTest(picture=picture, engine=engine):
                self.assertEqual(line["verdict"], ["none", "one"][count(givens)])
                if line["verdict"] == "one":
                    spare = {given for given in givens if count(givens - {given}) == 1}
                    self.assertEqual(cited(line["not_needed"]), spare)
                else:
                    clash = cited(line["clash"])
                    self.assertEqual(count(clash), 0)
                    self.assertTrue(all(count(clash - {given}) for given in clash))


class Objectives(WhyCase):
    def test_the_clash_that_forbids_one_better_by_brute_force(self):
        chance = random.Random(13)
        scores = [2 * w["a"] + w["b"] - w["c"] * w["d"] for w in WORLDS]
        verdicts = set()
        for turn in range(40):
            puzzle, holds = random_rules(chance, 5)
            aim, sign = chance.choice([("minimise", 1), ("maximise", -1)])
            line = self.why(f"{puzzle}{aim} 2 * a + b - c * d", "--engine", ENGINES[turn % 4])
            verdicts.add(line["verdict"])
            costs = [sign * scores[i] for i in set.intersection(*holds)]
            least = min(costs, default=99)
            with self.subTest(puzzle + aim):
                self.assertEqual(line.get("best"), str(sign * least) if costs else None)
                better = {i for i, score in enumerate(scores) if sign * score < least}
                self.assert_minimal(line["clash"], holds, better)
        self.assertEqual(verdicts, {"none", "best"})

    def test_in_words(self):
        puzzle = 'var a, b in 1..9\nrequire "apart": a + 2 <= b\nrequire b != 7\n'
        text = self.output("why", puzzle + "maximise a")
        self.assert_has(text, "Best: 7", "a = 7", "This rules out 8 or more", '"apart"')
        self.assertIn("The values alone rule out 0 or less", self.output("why", puzzle + "minimise a"))

    def test_stopped_before_the_best_is_proved(self):
        ruler = """var m[20] in 0..2000
            require [a < b for a, b in windows(m, 2)]
            require distinct(b - a for a, b in pairs(m))
            minimise m[-1]"""
        done = pzl("why", self.file(ruler), "--json", "--time-limit", 0.3)
        self.assertEqual(done.returncode, 3)
        # A slow machine may have no solution by then.
        self.assertRegex(done.stdout, r'^$|"best_so_far":"\d+".*"clash":null')


class Helpers(WhyCase):
    def test_they_are_no_difference(self):
        line = self.why(WEIGHTS)
        self.assertEqual([list(solution["vars"]) for solution in line["solutions"]], [["weight"]] * 2)
        self.assertTrue(all(name.startswith("weight[") for name in line["differ"]))
        self.assertNotIn("pan", self.output("why", WEIGHTS))

    def test_a_given_that_only_fixes_a_helper_is_spare(self):
        puzzle = """board "ABC"; helper values 1..3; givens "12."
            var seen in 1..3; require seen == A"""
        for engine in ENGINES:
            line = self.why(puzzle, "--engine", engine)
            self.assertEqual([given["text"] for given in line["not_needed"]], ["given B = 2"])

    def test_the_lightest_weights(self):
        line = self.why(WEIGHTS + "minimise sum(weight)")
        self.assertEqual((line["best"], line["solutions"][0]["vars"]), ("6", {"weight": [1, 2, 3]}))


class SeveralSolutions(WhyCase):
    def test_the_difference(self):
        line = self.why(QUEENS)
        first, second = (solution["vars"]["q"] for solution in line["solutions"])
        self.assertEqual(line["differ"], [f"q[{i}]" for i in range(8) if first[i] != second[i]])
        self.assertEqual(
            len(re.findall(r"\*\d\*", self.output("why", QUEENS))), 2 * len(line["differ"])
        )

    def test_images_are_not_a_difference(self):
        self.assertEqual(self.why(QUEENS, "-D", "n=4")["verdict"], "several")
        self.assertEqual(self.why(CASES / "digits" / "magic-square-3.pzl")["verdict"], "one")

    def test_the_founding_puzzles_and_a_hex_packing(self):
        for puzzle in (PANDITAH, PYRAMID, HEXES):
            self.assert_has(self.output("why", puzzle), "Several solutions", "They differ at")
