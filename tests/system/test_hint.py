"""What `pzl hint` says and draws, the positions that it starts from, and its pages."""

import base64
import random
import re
from xml.etree import ElementTree

import test_pages
from explaining import LATIN, ExplainCase, latin_cell, latin_picture, latin_solutions
from harness import CASES, pzl
from test_explaining_lines import LOOP, PAIRS, loops
from test_pages import MARKUP, OPTIONS, SVG

ROW = 'board box(3, 1)\nvalues 1..3\nrequire "all differ": distinct(board)\n'
TWO_ROWS = """board box(3, 2)
values 1..3
for row in rows { require "all differ": distinct(row) }
givens "12./..."
"""
# The clues leave one loop, round the top two squares.
FENCE = LOOP + 'let page = "33/1."\ngivens page by sides\ndraw board as dots\ndraw page between\n'
HALVES = """board "AB/CD"
regions
for c in board { require "pairs": area(c) == 2 }
require "top": together(A, B)
"""
SHADES = """board box(3, 1)
values 0..1
require "left": cell(0, 0) == 1
require "two": sum(board) == 2
require "right": cell(2, 0) == 1
draw value 1 as shaded
draw value 0 as blank
"""
TRAY = 'board box(3, 2)\npiece L "##/#."\npiece D "##"\npiece M "#"\n'
CARD = TRAY + 'givens "M.L/..."\n'
CHAIN = """var a, b, c in 1..3
require "first": a < b
require "second": b < c
"""
MARKED_UP = f"""puzzle "{MARKUP}"
board box(2, 1)
values ["{MARKUP}", "<i>"]
require "{MARKUP}": cell(0, 0) == "{MARKUP}"
require distinct(board)
"""


def link_name(pair):
    return "link({})".format(", ".join(f"cell({end % 3}, {end // 3})" for end in pair))


class HintCase(ExplainCase):
    def hint(self, puzzle, *flags, position=None, status=0):
        answer = [] if position is None else ["-"]
        return self.output("hint", puzzle, *answer, *flags, stdin=position, status=status)

    def lines(self, puzzle, *flags, position=None, status=0):
        answer = [] if position is None else ["-"]
        return self.json("hint", puzzle, *answer, *flags, stdin=position, status=status)

    def drawn(self, puzzle, position=None):
        return self.hint(puzzle, "--steps", 0, "--ascii", position=position)


class Wording(HintCase):
    def test_one_step_is_marked_with_its_rule_and_no_more_is_given_away(self):
        drawing, words = self.hint(TWO_ROWS).split("\n\n")
        self.assertEqual(drawing.split(), ["‹1›", "‹2›", "[?]", "?", "?", "?"])
        self.assertRegex(words, r'^Hint: cell\(2, 0\) holds 3, by\n  - .*:3: "all differ": ')
        self.assertEqual(len(words.splitlines()), 2)
        self.assert_has(self.hint(TWO_ROWS, "--ascii"), "`1`", "[?]")
        self.assertIn("\x1b[1;7m[?]", self.hint(TWO_ROWS, "--color", "always"))

    def test_each_kind_of_step_has_its_sentence(self):
        for puzzle, sentences in [
            (FENCE, ["link(cell(0, 0), cell(1, 0)) is drawn", "cell(1, 1)) is not drawn"]),
            (HALVES, ["there is no border between A and B", "there is a border between A and C"]),
            (SHADES, ["cell(0, 0) holds 1 (shaded)", "cell(1, 0) holds 0 (blank)"]),
            (CARD, ["piece D lies on (0, 1) (1, 1)", "piece L lies on (1, 0) (2, 0) (2, 1)"]),
            (CHAIN, ["b is 2"]),
        ]:
            with self.subTest(sentences[0]):
                text = self.hint(puzzle, "--all")
                self.assert_has(text, *sentences)
                self.assertRegex(text, r"\nSolved in \d+ steps\. Grade: \d+\n$")

    def test_a_cited_clue_stands_out_and_a_rule_on_the_whole_board_marks_nothing(self):
        self.assertIn("‹0›", self.hint(FENCE.replace("33/1.", "0./..")))
        wide = 'board box(3, 2)\nvalues 1..6\nrequire distinct(board)\ngivens "123/45."\n'
        self.assertEqual(self.hint(wide).split("\n\n")[0].split(), [*"12345", "[?]"])

    def test_a_removal_says_how_to_go_on(self):
        puzzle = 'var a in 1..9\nrequire "not these": a % 5 != 2\n'
        self.assert_has(self.hint(puzzle), "a = *?*", "a cannot be 2 or 7", "`--steps N`")
        step, grade = self.lines(puzzle, "--all")
        self.assertEqual((step["of"], step["removed"], step["size"]), ("a", [2, 7], 1))
        self.assertEqual(step["because"][0]["label"], "not these")
        self.assertNotIn("holds", step)
        self.assertEqual((grade["type"], grade["steps"], grade["solved"]), ("grade", 1, False))

    def test_steps_are_counted(self):
        *steps, grade = self.lines(FENCE, "--all")
        self.assertEqual((len(steps), grade["steps"], grade["solved"]), (12, 12, True))
        self.assertEqual(self.lines(FENCE), steps[:1])
        self.assertEqual(self.lines(FENCE, "--steps", 5), steps[:5])
        self.assertEqual(re.findall(r"(?m)^Step (\d+): ", self.hint(FENCE, "--steps", 3)), [*"123"])

    def test_pieces_in_json(self):
        steps = self.lines(CARD, "--all")[:-1]
        laid = {step["holds"]: step["cells"] for step in steps if "holds" in step}
        self.assertEqual((laid["D"], laid["L"]), ([3, 4], [1, 2, 5]))
        (step,) = self.lines(TRAY + 'require owner(cell(0, 0)) != "L"\n')
        self.assertEqual((step["of"], step["removed"]), ("cell(0, 0)", ["L"]))
        corners = [{"piece": "L", "cells": cells} for cells in ([0, 1, 3], [0, 1, 4], [0, 3, 4])]
        self.assertCountEqual(step["placements"], corners)
        step = self.lines('board "ABC"\nvalues 1..2\npiece P "1#2"\nrequire A > B\n', "--all")[-2]
        self.assertEqual(step.get("puts"), [2, None, 1], step)

    def test_the_options_of_a_dlx_file(self):
        path = self.folder / "cover.dlx"
        path.write_text(OPTIONS)
        self.assert_has(self.hint(path, "--all"), "take option 1: a b", "drop option 2: b c")
        steps = self.lines(path, "--all", position="option 1")[:-1]
        self.assertEqual({s["of"]: s["holds"] for s in steps}, {"option2": 0, "option3": 1})

    def test_nothing_left(self):
        self.assertIn("the puzzle is solved", self.hint(ROW, position="1 2 3"))
        self.assertIn("several solutions", self.hint(ROW))
        (line,) = self.lines(ROW)
        self.assertEqual((line["type"], line["steps"], line["solved"]), ("grade", 0, False))

    def test_refusals(self):
        none = ROW + "require sum(board) == 7\n"
        self.assertIn("`pzl why`", self.hint(none, status=1))
        self.assertEqual(self.lines(none, position="1 ? ?", status=1), [{"type": "no_solution"}])
        self.assertIn("`minimise`", self.hint(ROW + "minimise cell(0, 0)\n", status=2))
        several = self.output("solve", ROW, "--all")
        self.assertIn("one position", self.hint(ROW, position=several, status=2))
        self.assertIn("one step", self.hint(ROW, "--all", "-o", self.folder / "x.svg", status=2))

    def test_the_time_limit(self):
        pigeons = "var p[40] in 1..39\nfor a, b in pairs(p) { require (a - b) * (a - b) > 0 }\n"
        done = pzl("hint", self.file(pigeons), "--time-limit", 0.1, "--engine", "sat")
        self.assertEqual(done.returncode, 3, done.stderr)

    def test_control_characters_stay_text(self):
        text = self.hint('var a in ["\x07", "b"]\nrequire "\x1b[2J": a != "b"\n')
        self.assertIn("Hint: a is ", text)
        self.assertNotRegex(text, "[\x07\x1b]")


class Positions(HintCase):
    def test_a_clash_is_minimal(self):
        rng = random.Random(14)
        sizes = set()
        for _ in range(25):
            entries = {cell: rng.randint(1, 4) for cell in rng.sample(range(16), 5)}
            if rng.random() < 0.7:  # No rule is broken yet, so only a search can tell.
                entries = {}
                while latin_solutions(entries):
                    cell, value = rng.randrange(16), rng.randint(1, 4)
                    seen = [entries[c] for c in entries if c % 4 == cell % 4 or c // 4 == cell // 4]
                    if value not in seen:
                        entries[cell] = value
                    if len(entries) > 9:
                        entries = {}
            if latin_solutions(entries):
                continue
            (line,) = self.lines(LATIN, position=latin_picture(entries, "?"), status=1)
            cells = {latin_cell(cell): cell for cell in entries}
            clash = {cells[entry["of"]]: entry["holds"] for entry in line["entries"]}
            self.assertLessEqual(clash.items(), entries.items())
            self.assertEqual(latin_solutions(clash), [])
            for dropped in clash:
                self.assertTrue(latin_solutions({c: v for c, v in clash.items() if c != dropped}))
            sizes.add((len(clash), bool(line["faults"])))
        self.assertIn((2, True), sizes)
        self.assertTrue(any(size > 2 and not has_faults for size, has_faults in sizes))

    def test_links_that_are_not_named_are_open(self):
        rng = random.Random(3)
        for _ in range(15):
            chosen = rng.sample(range(len(PAIRS)), 4)

            def fits(links):
                return any(all(loop[link] for link in links) for loop in loops())

            position = "\n".join(f"{link_name(PAIRS[link])} = 1" for link in chosen)
            lines = self.lines(LOOP, position=position, status=0 if fits(chosen) else 1)
            if not fits(chosen):
                names = [entry["of"] for entry in lines[0]["entries"]]
                clash = {link for link in chosen if link_name(PAIRS[link]) in names}
                self.assertFalse(fits(clash))
                self.assertTrue(all(fits(clash - {link}) for link in clash))

    def test_a_wrong_position_in_words(self):
        text = self.hint(TWO_ROWS, position="1 2 ?\n3 3 ?", status=1)
        self.assertEqual(text.count("[3]"), 2)
        self.assert_has(text, "  - cell(0, 1) holds 3\n  - cell(1, 1) holds 3\n", "are both 3")
        for position, entry, kind in [
            ("cell(0, 0) = 3", {"of": "cell(0, 0)", "holds": 3}, "given"),
            ("cell(0, 1) = 7", {"of": "cell(0, 1)", "holds": 7}, "value"),
        ]:
            (line,) = self.lines(TWO_ROWS, position=position, status=1)
            self.assertEqual((line["entries"], line["faults"][0]["kind"]), ([entry], kind))
        (line,) = self.lines(CARD, position="D on (1, 0) (1, 1)", status=1)
        self.assertEqual(line["entries"], [{"of": "cell(1, 0)", "holds": "D", "cells": [1, 4]}])

    def test_a_page_may_be_filled_in_a_little_at_a_time(self):
        page = self.output("draw", FENCE, "--ascii")
        self.assertEqual(self.drawn(FENCE, page), self.drawn(FENCE))
        rows = page.split("\n")
        rows[0], rows[4] = rows[0][:1] + "---" + rows[0][4:], rows[4][:2] + "x" + rows[4][3:]
        lines = f"{link_name((0, 1))} = 1\n{link_name((6, 7))} = 0"
        self.assertEqual(self.drawn(FENCE, "\n".join(rows)), self.drawn(FENCE, lines))

        page = self.output("draw", SHADES, "--ascii").replace("|   |", "|###|", 1)
        self.assertEqual(self.drawn(SHADES, page), self.drawn(SHADES, "1 ? ?"))
        self.assertEqual(self.drawn(CARD, "D on (0, 1) (1, 1)").count("D"), 2)

    def test_what_is_printed_reads_back(self):
        names = "sudoku-6x6 hitori-5x5 fillomino palisade masyu shikaku-5x5 zebra".split()
        clued = LATIN + 'def first(c) = cell(c.x, 0)\ngivens paint([cell(1, -1)], [2]) by first\n'
        puzzles = [next((CASES.parents[1] / "puzzles").glob(f"*/{name}.pzl")) for name in names]
        tube = clued.replace("values", "wrap [4, 0]\nvalues")
        for puzzle in [*puzzles, FENCE, CARD, clued, tube]:
            with self.subTest(puzzle):
                start = self.drawn(puzzle)
                for style in (["--ascii"], ["--color", "always"]):
                    self.assertEqual(self.drawn(puzzle, self.hint(puzzle, *style)), start)
                later = self.hint(puzzle, "--steps", 2, "--ascii")
                self.assertIn(self.drawn(puzzle, later), later)

    def test_a_learner_fills_in_each_hint_and_asks_again(self):
        for puzzle in (TWO_ROWS + 'givens ".../3.2"\n', SHADES):
            text, asked = self.hint(puzzle), 0
            while step := re.search(r"Hint: .* holds (\d)", text):
                text = self.hint(puzzle, position=text.replace("[?]", f"[{step[1]}]"))
                asked += 1
            self.assertIn("the puzzle is solved", text)
            self.assertGreater(asked, 1)
        added = self.hint(CARD) + "L on (1, 0) (2, 0) (2, 1)\n"
        self.assertEqual(self.drawn(CARD, added).count("L"), 3)


class Pages(test_pages.PageTest):
    def shaded(self):
        return len(self.page.each(".board .cited path"))

    def test_stepping(self):
        self.open("hint", LATIN.replace("4", "3") + 'givens ".1./2../..3"\n')
        self.assertRegex(self.page.text("#summary"), "^Solved in 6 steps")
        self.assertEqual(sorted(self.page.each(".board text")), [*"123"])
        self.page.click("#next")
        self.assertEqual(self.page.value("location.hash"), "#step=1")
        self.assertRegex(self.page.text("#sentence"), r"^cell\(\d, \d\) holds \d$")
        self.assertEqual((len(self.page.each("#causes li")), self.shaded()), (2, 5))
        self.page.press("Enter", " ", "ArrowLeft", "ArrowLeft")
        self.assertEqual(self.page.text("#place"), "Step 1 of 6")
        self.page.click("#causes li")
        self.assertEqual(self.shaded(), 3)
        self.page.click("#last")
        self.assertEqual("".join(self.page.each(".board text")), "312231123")
        self.page.value("location.hash = '#step=2'; new Promise(go => onhashchange = () => go())")
        self.assertEqual(len(self.page.each(".board text")), 5)

    def test_a_printed_board_on_a_phone(self):
        self.open("hint", FENCE)
        self.page.resize(360, 700)
        self.addCleanup(self.page.resize, 1280, 900)
        start = self.page.value("document.querySelector('.board').innerHTML")
        self.page.press(*["ArrowRight"] * 13)
        self.assertEqual(self.page.text("#place"), "Step 12 of 12")
        self.assertLessEqual(self.page.value("document.documentElement.scrollWidth"), 360)
        self.assertNotEqual(self.page.value("document.querySelector('.board').innerHTML"), start)
        self.page.press("Home")
        self.assertEqual(self.page.value("document.querySelector('.board').innerHTML"), start)

    def test_markup_is_text(self):
        self.open("hint", MARKED_UP)
        self.page.press("ArrowRight")
        self.assertEqual(self.page.text("h1"), MARKUP)
        self.assertEqual(self.page.text("#sentence"), f"cell(0, 0) holds {MARKUP}")
        self.assertIn(MARKUP, self.page.text("#causes li"))
        self.assertEqual(self.page.each("b, i"), [])
        picture = ElementTree.parse(self.write("hint", MARKED_UP, "x.svg"))
        texts = [text.text for text in picture.iter(SVG + "text")]
        self.assertIn(f"Hint: cell(0, 0) holds {MARKUP}", texts)

    def test_a_booklet_has_its_answers_on_later_sheets(self):
        puzzle = f'puzzle "{MARKUP}"\n{LATIN}givens """\n' + "....\n" * 4 + '"""\n'
        self.open("make", puzzle, "--count", 7, "--seed", 1)
        numbers = [str(n) for n in range(1, 8)]
        self.assertEqual(self.page.each(".puzzles figcaption b"), numbers)
        self.assertEqual(self.page.each(".answers figcaption b"), numbers)
        self.assertEqual(self.page.each("h2"), [MARKUP, MARKUP, f"Answers: {MARKUP}"])
        self.assertEqual(self.page.each("[id]"), [])
        self.assertEqual(len(self.page.each(".answers text")), 7 * 16)
        for width, height in [(8.27, 11.69), (8.5, 11)]:
            printed = self.page.call("Page.printToPDF", paperWidth=width, paperHeight=height)
            pdf = base64.b64decode(printed["data"])
            self.assertEqual(len(re.findall(rb"/Type\s*/Page\b", pdf)), 3)
