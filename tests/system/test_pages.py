"""The SVG picture, the atlas and the search-tree page, as a browser shows them."""

import math
import os
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from browser import CHROMIUM, Browser
from explaining import HEXES, PANDITAH, PYRAMID, SUDOKU, WORD_SUM
from harness import CASES, ROOT, json_lines, pzl

MARKUP = "</script><b>&amp;<!--{{data}}"
MARKED_UP = f"""puzzle "{MARKUP}"
board box(2, 1)
values ["{MARKUP}", "<i>"]
piece ("{MARKUP}") "#" copies 2
var v in ["{MARKUP}"]
require "{MARKUP}": distinct(board)
"""
PERMUTATIONS = "board box(3, 1)\nvalues 1..3\nrequire distinct(board)\n"
OPTIONS = "a b c\na b\nb c\nc\n"
TAKEN = ["option 1: a b", "option 3: c"]
SVG = "{http://www.w3.org/2000/svg}"


class PictureTest(unittest.TestCase):
    def write(self, verb, puzzle, name, *flags, status=0):
        """Runs pzl on a path, or on a puzzle's text, and gives the file that it wrote."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name) / name
        source, stdin = (puzzle, None) if isinstance(puzzle, Path) else ("-", puzzle)
        run = pzl(verb, source, "--threads", 1, *flags, "-o", path, stdin=stdin)
        self.assertEqual(run.returncode, status, run.stderr)
        return path


class Svg(PictureTest):
    def picture(self, puzzle, *flags, status=0):
        return ElementTree.parse(self.write("solve", puzzle, "x.svg", *flags, status=status))

    def texts(self, picture):
        return [text.text for text in picture.iter(SVG + "text")]

    def polygons(self, puzzle):
        paths = [path.get("d") for path in self.picture(puzzle).iter(SVG + "path")]
        return [
            [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", path)]
            for path in paths
            if path.endswith("z")
        ]

    def test_flat_cells_are_regular_polygons(self):
        for name, sides in [
            ("tetrahexes", {6}),
            ("lozenges", {3}),
            ("octagons-and-squares", {4, 8}),
            ("trominoes-with-a-gap", {4}),
        ]:
            with self.subTest(name):
                polygons = self.polygons(CASES / "pieces" / f"{name}.pzl")
                self.assertEqual(set(map(len, polygons)), sides)
                edges = [math.dist(p[i - 1], p[i]) for p in polygons for i in range(len(p))]
                self.assertLess(max(edges) - min(edges), 0.3)

    def test_a_word_sum_lists_its_letters(self):
        shown = " ".join(self.texts(self.picture(WORD_SUM)))
        for letter, digit in zip("SENDMORY", "95671082"):
            self.assertIn(f"{letter} = {digit}", shown)

    def test_a_dlx_file_shows_the_options_taken(self):
        self.assertEqual(self.texts(self.picture(OPTIONS, "--format", "dlx"))[1:], TAKEN)

    def test_several_solutions_are_numbered_and_none_is_said(self):
        texts = self.texts(self.picture(PERMUTATIONS, "--all"))
        self.assertEqual([texts[1 + 4 * i] for i in range(6)], list("123456"))
        self.assertIn("no solution", self.texts(self.picture("var a in 1..2\nrequire a > 2", status=1)))

    def test_users_text_stays_text(self):
        texts = self.texts(self.picture(MARKED_UP))
        self.assertEqual(texts[0], MARKUP)
        self.assertLessEqual({"<i>", f"v = {MARKUP}", f"A: {MARKUP}"}, set(texts))

    def test_far_apart_cells_make_a_small_picture(self):
        puzzle = "lattice cubic\nboard box(2, 2, 2) + shift(box(2, 1, 1), 999999998, 0, -999999998)\n"
        picture = self.picture(puzzle + 'piece D "##" copies any')
        self.assertLess(float(picture.getroot().get("width")), 1000)
        self.assertIn("from (999999998, 0, -999999998)", self.texts(picture))

    def test_the_readme_picture_is_current(self):
        images = ROOT / "docs" / "images"
        fresh = self.write("solve", images / "pyramid.pzl", "x.svg")
        self.assertEqual(fresh.read_bytes(), (images / "pyramid.svg").read_bytes(), "see pyramid.pzl")


@unittest.skipUnless(CHROMIUM or os.environ.get("CI"), "chromium is not on the PATH")
class PageTest(PictureTest):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def open(self, verb, puzzle, *flags, status=0):
        self.assertEqual(self.page.complaints(), [])
        self.page.open(self.write(verb, puzzle, "x.html", *flags, status=status))

    def tearDown(self):
        self.page.emulate()
        self.assertEqual(self.page.complaints(), [])

    def assert_markup_is_text(self):
        self.assertEqual(self.page.text("h1"), MARKUP)
        self.assertEqual(self.page.value("document.title"), MARKUP)
        self.assertEqual(self.page.each("h1 *, i"), [])
        self.assertIn(MARKUP, self.page.text("#legend"))
        self.assertIn(MARKUP, self.page.each(".board text"))
        self.assertEqual(self.page.text(".variables"), f"v = {MARKUP}")


class Atlas(PageTest):
    def test_a_grid_shows_its_rows(self):
        self.open("solve", "var g[2][2] in 1..4\nrequire flatten(g) == 1..4")
        self.assertEqual(self.page.text(".variables"), "g = [[1, 2], [3, 4]]")

    def test_show_lines_are_text_and_helpers_are_left_out(self):
        helpers = 'board box(2, 1); helper values [7]; helper piece D "##"; helper var h in [3]'
        self.open("solve", f'{helpers}\nvar x in 1..2\nshow "{MARKUP}": [x, x / 2]', "--all")
        self.assertEqual(self.page.each("#flat > *"), ["x = 1", f"{MARKUP}: [1, 1/2]"])
        self.assertEqual(self.page.each('.card[data-index="1"] div'), ["x = 2", f"{MARKUP}: [2, 1]"])

    def test_cards_show_the_solutions_in_order(self):
        for puzzle in (PANDITAH, SUDOKU, HEXES):
            with self.subTest(puzzle.name):
                listed = json_lines(pzl("solve", puzzle, "--limit", 3, "--json").stdout)[1:-1]
                self.open("solve", puzzle, "--limit", 3)
                self.assertEqual(len(self.page.each(".card")), len(listed))
                for i, solution in enumerate(listed):
                    owners = {c: p["piece"] for p in solution["placements"] for c in p["cells"]}
                    labels = solution["values"] or [owners[cell] for cell in sorted(owners)]
                    shown = self.page.each(f'.card[data-index="{i}"] text')
                    self.assertEqual(shown, list(map(str, labels)))

    def test_a_word_sum_and_no_solution(self):
        self.open("solve", WORD_SUM, "--all")
        self.assertEqual(self.page.each("#flat span")[:2], ["S = 9", "E = 5"])
        self.open("solve", "var a in 1..2\nrequire a > 2", "--all", status=1)
        self.assertEqual(self.page.text("#summary"), "no solution")

    def test_a_dlx_file_shows_the_options_taken(self):
        self.open("solve", OPTIONS, "--format", "dlx")
        self.assertEqual(self.page.each("#flat span"), TAKEN)

    def test_ten_thousand_solutions_are_built_a_page_at_a_time(self):
        self.open("solve", PANDITAH, "--limit", 10000)
        self.assertLess(len(self.page.each("*", "0")), 10000)
        self.page.click("#later")
        self.assertEqual(self.page.text(".card b"), "121")
        self.page.press("ArrowLeft")
        self.assertEqual(self.page.text('[aria-current="true"] b'), "120")
        self.page.click('.card[data-index="7"]')
        self.page.click("#next")
        self.assertEqual(self.page.each("#flat text"), self.page.each('.card[data-index="8"] text'))
        self.page.value("document.getElementById('number').select()")
        self.page.press(*"99999", "Enter")
        self.assertEqual(self.page.text('[aria-current="true"] b'), "10,000")

    def test_the_pyramid_turns_and_pulls_apart(self):
        self.open("solve", PYRAMID, "--all")
        self.assertEqual(self.page.each(".card b"), [str(n) for n in range(1, 81)])
        faces = self.page.value("scene.blocks.map(block => block.beyond.length)")
        self.assertEqual(Counter(faces), {5: 19, 4: 16})
        # Four sides of nine triangles, and a base of nine squares.
        self.assertEqual(self.page.value("scene.blocks.flatMap(b => b.beyond).filter(c => c < 0).length"), 45)
        views = set()
        for move in (
            lambda: None,
            lambda: self.page.click("#solid canvas", drag=40),
            lambda: self.page.press("ArrowDown"),
            lambda: self.page.press("+"),
            lambda: self.page.click("#pull"),
            lambda: self.page.click("#next"),
        ):
            move()
            view = self.page.each("canvas", "e.toDataURL()")[0]
            self.assertNotIn(view, views)
            views.add(view)

    def test_dark_mode_and_print(self):
        self.open("solve", HEXES, "--all")
        brightness = "Number(getComputedStyle(e).color.match(/\\d+/)[0])"
        self.assertLess(self.page.each("h1", brightness)[0], 100)
        self.page.emulate(scheme="dark")
        self.assertGreater(self.page.each("h1", brightness)[0], 200)
        self.page.emulate(media="print", scheme="dark")
        self.assertLess(self.page.each("h1", brightness)[0], 100)
        self.assertEqual(set(self.page.each("button:not(.card)", "e.offsetWidth")), {0})
        self.assertNotIn(0, self.page.each(".card", "e.offsetWidth"))

    def test_users_text_stays_text(self):
        self.open("solve", MARKED_UP, "--all")
        self.assert_markup_is_text()


class Tree(PageTest):
    def chosen(self):
        return int(self.page.each("[aria-selected]", "e.dataset.index")[0])

    def test_every_family_steps(self):
        for puzzle, engine in [
            (PANDITAH, "backtrack"),
            (PYRAMID, "dlx"),
            (SUDOKU, "dlx"),
            (HEXES, "backtrack"),
            (WORD_SUM, "backtrack"),
        ]:
            with self.subTest(puzzle.name):
                self.open("trace", puzzle, "--engine", engine)
                tops = self.page.each(".node", "e.offsetTop")
                self.assertEqual(tops[0], min(tops))
                self.page.press(*"nnn")
                self.assertEqual(self.chosen(), min(3, self.page.value("nodes.length") - 1))
                self.assertEqual(bool(self.page.each("#matrix-view > *")), engine == "dlx")

    def test_folding_stepping_and_playing(self):
        self.open("trace", PERMUTATIONS, "--engine", "backtrack")
        self.page.click("#node-0 .toggle")
        self.assertEqual(len(self.page.each(".node")), 1)
        self.assertIn("6 solutions", self.page.text(".node"))
        self.page.press("u")
        self.assertEqual(self.page.each(".note").count("✓ solution"), 6)
        self.page.press("ArrowDown", "ArrowRight")
        self.assertGreater(self.chosen(), 1)
        self.page.press("ArrowUp", "Enter")
        self.assertEqual(self.page.each(".node", "e.ariaExpanded"), ["false"])

        orders = set()
        for _ in range(6):
            self.page.click("#solution")
            orders.add("".join(self.page.each("#board text:not(.name)")))
        self.assertEqual(orders, {"123", "132", "213", "231", "312", "321"})

        self.page.click("#restart")
        self.page.click("#speed")
        self.page.click("#play")
        self.page.value(
            "new Promise(done => setInterval(() => byId('step').ariaDisabled == 'true' && done()))"
        )
        self.assertEqual(self.page.text("#play"), "Play")

    def test_a_dlx_file_shows_the_options_taken(self):
        self.open("trace", OPTIONS, "--format", "dlx")
        self.assertEqual(self.page.each(".variables span"), [])
        self.page.press("s")
        self.assertEqual(self.page.each(".variables span"), TAKEN)

    def test_the_matrix_shrinks(self):
        self.open("trace", 'board box(3, 2)\npiece D "##" copies any', "--engine", "dlx")
        self.assertIn("7 of 7 options and 6 of 6 items", self.page.text("#matrix h3"))
        self.page.click("#step")
        self.assertIn("4 of 6 items", self.page.text("#matrix h3"))
        self.assertEqual(len(self.page.each("#matrix tr.chosen")), 1)
        self.page.click("#solution")
        self.assertIn("0 of 7 options and 0 of 6 items", self.page.text("#matrix h3"))

    def test_a_dead_end_names_its_rule(self):
        puzzle = 'var a, b, c in 0..1\nrequire "<b>odd": [x != y for x, y in pairs([a, b, c])]'
        self.open("trace", puzzle, "--engine", "backtrack")
        self.assertIn("<b>odd", self.page.text(".node.dead .note"))

    def test_users_text_stays_text(self):
        self.open("trace", MARKED_UP)
        self.page.press("s")
        self.assert_markup_is_text()
