"""The verb and the statement `draw`, and `check` on what they print."""

import re

from harness import CASES
from language import LanguageTest

SMALL = CASES / "lines" / "small"
STYLES = ([], ["--ascii"], ["--color"])

# Its one solution is the rim of the left square.
RING = """board box(3, 2)
links 0..1
require "one loop": loop(links)
def sides(c) = sum(among(shift(box(2, 2), c.x, c.y)))
givens "41" by sides
draw board as dots
draw "41" between
"""
HALVES = """board box(2, 2)
regions
require "size": [area(c) == 2 for c in board]
require "level": together(cell(0, 0), cell(1, 0))
"""
ISLAND = """board box(3, 1)
values ["land", "sea"]
regions by value
def size(c) = area(c) if c == "land" else 0
givens "2.." by size
draw value "sea" as shaded
draw value "land" as blank
"""
LATIN = 'board box(2, 2)\nvalues 1..2\nfor l in rows + columns { require "once": distinct(l) }\n'
ROOKS = """var q[2] in 0..1
require "apart": distinct(q)
require q[0] == 0
draw box(2, 2) as squares
draw [c for c in box(2, 2) if q[c.y] == c.x] as "♜"
"""


class Drawn(LanguageTest):
    def drawn(self, verb, text, *flags):
        done = self.run_on(verb, text, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return re.sub(r"\n[0-9]+ solutions?\n$", "", done.stdout)

    def assert_check(self, text, answer, code, *words):
        done = self.run_on("check", text, self.write("answer", answer))
        self.assertEqual(done.returncode, code, answer + done.stdout + done.stderr)
        for word in words:
            self.assertIn(word, done.stdout + done.stderr)


class Verb(Drawn):
    def test_it_shows_the_clues_and_solves_nothing(self):
        page = self.drawn("draw", RING + "require false")
        self.assertEqual(page, "·   ·   ·\n  4   1\n·   ·   ·\n")

    def test_with_no_draw_line_it_shows_the_board_and_the_givens(self):
        page = "+---+---+\n| {} | {} |\n+---+---+\n|   |   |\n+---+---+\n"
        given = LATIN + 'givens "1./.."'
        self.assertEqual(self.drawn("draw", given, "--ascii"), page.format(1, " "))
        self.write("lines", "1...\n.2..\n")
        self.assertEqual(
            self.drawn("draw", LATIN, "--ascii", "--givens", "lines"),
            page.format(1, " ") + "\n" + page.format(" ", 2),
        )
        self.refused(["draw", "main.pzl", "--givens", "lines", "-o", "two.svg"], "one puzzle")
        self.refused(["draw", "main.pzl", "--givens", "-"], "7", stdin="7...\n")

    def test_a_packing_shows_its_pieces(self):
        text = self.drawn("draw", 'board box(4, 1)\npiece D "##" copies 2', "--ascii")
        self.assertTrue(text.endswith("\n\n2 copies\n+-------+\n| D   D |\n+-------+\n"), text)

    def test_tiles_are_listed(self):
        page = self.drawn("draw", "board box(3, 1)\ntiles [4, 7, 7]")
        self.assertTrue(page.endswith("\ntiles: 4, 7 (2 times)\n"), page)

    def test_other_forms(self):
        self.write("one.sdm", "5" + "." * 80 + "\n")
        self.assertEqual(re.findall(r"\d", self.run_pzl("draw", "one.sdm").stdout), ["5"])
        (line,) = self.json("draw", "queens", "-D", "n=5", "--ascii")
        self.assertEqual((line["type"], line["text"].count("\n")), ("drawing", 11))
        for name, start in ("q.svg", "<svg"), ("q.html", "<html"):
            self.assertEqual(self.run_pzl("draw", "queens", "-o", name).stdout, "")
            self.assertIn(start, self.read(name))

    def test_nothing_to_draw(self):
        self.refused(["draw", self.write("sum.pzl", "var a in 1..2")], "nothing to draw")
        matrix = CASES / "formats" / "uncoverable.dlx"
        self.refused(["draw", matrix, "-o", "x.svg"], "nothing to draw")
        self.assertEqual(self.files(), ["sum.pzl"])


class Solutions(Drawn):
    def test_links_borders_and_shading(self):
        self.assertEqual(self.drawn("solve", RING), "┏━━━┓   ·\n┃ 4 ┃ 1\n┗━━━┛   ·\n")
        self.assertEqual(
            self.drawn("solve", HALVES), "┏━━━━━━━┓\n┃       ┃\n┣━━━━━━━┫\n┃       ┃\n┗━━━━━━━┛\n"
        )
        self.assertIn("| 2 |   |###|", self.drawn("solve", ISLAND, "--ascii"))

    def test_links_by_their_value(self):
        row = "board box(4, 1)\nlinks 0..3\nrequire links == [1, 2, 3]\ndraw board as disc"
        self.assertIn("●───●═══●─3─●", self.drawn("solve", row))

    def test_what_has_no_line_is_listed(self):
        layers = "lattice cubic\nboard box(1, 1, 2)\nlinks [1]"
        self.assertIn("\nlink(cell(0, 0, 0), cell(0, 0, 1)) = 1\n", self.drawn("solve", layers))

    def test_every_solution_looks_different_and_reads_back(self):
        tube = CASES / "wrapped" / "dominoes-on-a-cylinder.pzl"
        for puzzle in [*sorted(SMALL.glob("*.pzl")), tube]:
            for style in STYLES:
                with self.subTest(puzzle=puzzle.name, style=style):
                    text = self.run_pzl("solve", puzzle, "--limit", 40, *style).stdout
                    drawings = re.split(r"Solution \d+\n", text[: text.rindex("\n\n") + 2])[1:]
                    self.assertEqual(len(set(drawings)), len(drawings))
                    verdicts = self.json("check", puzzle, "-", stdin=text)
                    self.assertEqual(
                        [line["verdict"] for line in verdicts if "verdict" in line],
                        ["correct"] * len(drawings),
                    )


class Edits(Drawn):
    def test_lines(self):
        self.assert_check(RING, "+---+   .\n| 4 | 1\n+---+   .\n", 0, "correct")
        self.assert_check(RING, "  · - ·   ·\n\n  | 4 | 1\n\n  · - ·   ·\n", 0, "correct")
        self.assert_check(RING, "┏━━━┓   ·\n┃ 4   1\n┗━━━┛   ·\n", 1, "one loop")
        self.assert_check(RING, "┏━ ━┓   ·\n┃ 4 ┃ 1\n┗━━━┛   ·\n", 1, "only in part")
        self.assert_check(RING, "┏━?━┓   ·\n┃ 4 ┃ 1\n┗━━━┛   ·\n", 0, "can be finished")
        self.assert_check(RING, "┏━━━┓   ·\n┃ 4 ┃ 2\n┗━━━┛   ·\n", 2, "answer:2:7")

    def test_borders(self):
        upright = "+-------+\n|   |   |\n|   .   |\n|   |   |\n+-------+\n"
        self.assert_check(HALVES, upright, 1, "level")
        page = self.drawn("draw", HALVES, "--ascii").split("\n")
        self.assert_check(HALVES, "\n".join(page[:2] + [page[0]] + page[3:]), 0, "correct")

    def test_values(self):
        drawing = self.drawn("solve", ISLAND)
        self.assert_check(ISLAND, drawing.replace("███", " # "), 0, "correct")
        self.assert_check(ISLAND, drawing.replace("███", "   "), 1, "size")
        self.assert_check(ISLAND, drawing.replace(" 2 ", "█2█"), 1, "size")
        self.assert_check(ISLAND, "land land sea", 0, "correct")
        page = self.drawn("draw", LATIN).replace("┃   │   ┃", "┃ 1 │ 2 ┃", 1)
        self.assert_check(LATIN, page, 0, "can be finished")
        self.assert_check(LATIN, page.replace("┃   │   ┃", "┃ 2 │ 1 ┃"), 0, "correct")
        self.assert_check(LATIN, page.replace("┃   │   ┃", "┃ 2000 │ 1 ┃"), 1, "2000")

    def test_a_value_under_a_clue_is_not_asked_for(self):
        hidden = LATIN + 'require cell(0, 0) == 1\ndraw "A"'
        drawing = self.drawn("solve", hidden)
        self.assertIn("┃ A │ 2 ┃", drawing)
        self.assert_check(hidden, drawing, 0, "correct")
        self.assert_check(hidden, drawing.translate(str.maketrans("12", "21")), 1, "wrong")

    def test_marks_that_follow_from_vars(self):
        drawing = self.drawn("solve", ROOKS)
        self.assert_check(ROOKS, drawing.replace("q = [0, 1]\n", ""), 0, "correct")
        self.assert_check(ROOKS, drawing.replace("  │ ♜", "♜ │  "), 1, "mark at (0, 1)")
        self.assert_check(ROOKS, "q = [0, 1]", 0, "correct")


class Statement(LanguageTest):
    def test_errors(self):
        self.assert_errors(
            "board box(2, 2)\nvalues 0..1\nhelper var h in 0..1",
            {
                "draw board as cirle": "circle",
                "draw rows": "need a style",
                "draw rows as corner": "lists of cells cannot be drawn as `corner`",
                "draw rows as cage between": "only marks",
                "draw board as dots between": "only marks",
                "draw rows[0] as dots": "whole board",
                "draw value 1": "needs a style",
                "draw value 2 as shaded": "not a value of the board",
                "draw value 1 as cage": "a value cannot be drawn as `cage`",
                "draw board as 3": "a sign",
                "draw 3": "cells",
                "draw [c for c in board if c == 1] as outline": "only marks",
                "draw [c for c in board if h == 1] as disc": "helper",
            },
        )
        self.assert_error("var a in 0..1\ndraw value 1 as shaded", "no values")

    def test_it_changes_no_count(self):
        lines = 'draw []\ndraw [[]] as cage\ndraw board as ""\ndraw rows as arrow'
        self.assertEqual(self.count(LATIN + lines), 2)
