"""Draw lines, links and regions in SVG and in pages, the unsolved page, and the gallery."""

import base64
import math
import re
import runpy
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import test_pages
from harness import CASES, ROOT, pzl
from test_pages import MARKUP, SVG

BLACK, WHITE, PEN, SHADE = "#000000", "#ffffff", "#1558b0", "#687389"
RING = "board box(2, 2)\nlinks 0..1\nrequire loop(links)\n"
HALVES = "board box(2, 2)\nregions\nrequire [area(c) == 2 for c in board]\n"
ROWS = HALVES + "require together(cell(0, 0), cell(1, 0))\n"
MARKED_UP = f"""puzzle "{MARKUP}"
board box(4, 1)
values 0..1
require [c == c.x % 2 for c in board]
draw value 1 as "{MARKUP}"
draw paint([cell(0, 0)], ["{MARKUP}"]) as corner
draw paint([cell(2, 0)], ["{MARKUP}"])
draw [[cell(0, 0), cell(1, 0)]] as "{MARKUP}"
"""


class Picture:
    """An SVG picture, measured in cells from the middle of the top left one of its frame."""

    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()

    def place(self, x, y):
        return round((float(x) - 44) / 40, 2), round((float(y) - 80) / 40, 2)

    def having(self, tag, attributes):
        wanted = {name.replace("_", "-"): value for name, value in attributes.items()}
        return [e for e in self.root.iter(SVG + tag) if wanted.items() <= e.attrib.items()]

    def points(self, path):
        return [self.place(*point) for point in re.findall(r"([-\d.]+),([-\d.]+)", path.get("d"))]

    def lines(self, **attributes):
        ends = [p for e in self.having("path", {"fill": "none", **attributes})
                for p in self.points(e)]
        return sorted(tuple(sorted(line)) for line in zip(ends[::2], ends[1::2]))

    def squares(self, fill):
        corners = [min(self.points(path)) for path in self.having("path", {"fill": fill})]
        return sorted((x + 0.5, y + 0.5) for x, y in corners)

    def circles(self, **attributes):
        circles = self.having("circle", attributes)
        return sorted(self.place(e.get("cx"), e.get("cy")) for e in circles)

    def labels(self):
        """Each with the middle of its letters."""
        return [
            (e.text, *self.place(e.get("x"), float(e.get("y")) - 0.36 * float(e.get("font-size"))))
            for e in self.having("text", {"text-anchor": "middle"})
        ]

    def texts(self):
        return [e.text for e in self.root.iter(SVG + "text")]


class PrintedTest(unittest.TestCase):
    def file(self, text, name="givens.txt"):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name) / name
        path.write_text(text)
        return path

    def draw(self, puzzle, *flags, verb="draw", name="x.svg"):
        path = self.file("", name)
        source, stdin = ("-", puzzle) if "\n" in str(puzzle) else (puzzle, None)
        run = pzl(verb, source, *flags, "-o", path, stdin=stdin)
        self.assertEqual(run.returncode, 0, run.stderr)
        return Picture(path) if name.endswith(".svg") else path

    def solve(self, puzzle):
        return self.draw(puzzle, "--threads", 1, verb="solve")


class Marks(PrintedTest):
    def test_clues_lie_in_cells_in_margins_and_between(self):
        picture = self.solve(
            'board box(2, 2); values [7]\ndraw paint([cell(-1, 1), cell(1, 1)], [3, "x"])\n'
            'draw "5" between'
        )
        self.assertCountEqual(
            picture.labels(),
            [("7", 1, 0), ("7", 2, 0), ("7", 1, 1), ("x", 2, 1), ("3", 0, 1), ("5", 1.5, 0.5)],
        )

    def test_a_black_square_has_its_down_sum_below_the_stroke(self):
        picture = self.draw('board ". o"; values 1..9\ndraw picture("3\\4 #")  - board as block')
        (down, down_x, down_y), (across, across_x, across_y) = picture.labels()
        self.assertEqual((down, across), ("3", "4"))
        self.assertTrue(down_x < 0 < down_y and across_y < 0 < across_x)
        self.assertEqual(picture.squares(BLACK), [(0, 0)])

    def test_a_token_holds_only_an_integer(self):
        picture = self.draw('board "3 W B"; links 0..1\ndraw board as circle\n'
                            'draw marked(board, "B") as disc')
        self.assertEqual(picture.labels(), [("3", 0, 0)])
        self.assertEqual(picture.circles(fill=WHITE), [(0, 0), (1, 0)])
        self.assertEqual(picture.circles(fill=BLACK), [(2, 0)])

    def test_values_take_their_looks_and_shading_lies_under_a_clue(self):
        picture = self.solve(
            'board box(5, 1); values 0..3\nrequire [c == c.x % 4 for c in board]\ndraw "9"\n'
            'draw value 0 as shaded; draw value 1 as blank\n'
            'draw value 2 as disc; draw value 3 as "★"'
        )
        self.assertEqual(picture.labels(), [("9", 0, 0), ("★", 3, 0)])
        self.assertEqual(picture.squares(SHADE), [(0, 0), (4, 0)])
        self.assertEqual(picture.circles(fill=BLACK), [(2, 0)])

    def test_a_corner_or_an_empty_circle_leaves_the_value_and_a_given_in_sight(self):
        puzzle = ('board box(2, 1); values 1..2; require distinct(board); givens "1 ."\n'
                  'draw picture("17 .") as corner; draw board as circle')
        self.assertCountEqual([label[0] for label in self.solve(puzzle).labels()], ["17", "1", "2"])
        self.assertCountEqual([label[0] for label in self.draw(puzzle).labels()], ["17", "1"])

    def test_queens_stand_on_paper_only_in_the_answer(self):
        puzzle = ("var q[2] in 0..1; require q[0] > q[1]\ndraw box(2, 2) as squares\n"
                  'draw [c for c in box(2, 2) if q[c.y] == c.x] as "Q"')
        self.assertEqual(self.solve(puzzle).labels(), [("Q", 1, 0), ("Q", 0, 1)])
        self.assertEqual(self.draw(puzzle).labels(), [])

    def test_users_text_stays_text_and_shrinks_to_fit(self):
        picture = self.solve(MARKED_UP)
        self.assertEqual(picture.texts().count(MARKUP), 6)
        for label in picture.having("text", {"text-anchor": "middle"}):
            self.assertLess(0.6 * float(label.get("font-size")) * len(label.text), 40)


class Lines(PrintedTest):
    def test_a_loop_joins_the_centres(self):
        self.assertEqual(
            self.solve(RING).lines(stroke=PEN),
            [((0, 0), (0, 1)), ((0, 0), (1, 0)), ((0, 1), (1, 1)), ((1, 0), (1, 1))],
        )
        self.assertEqual(self.draw(RING).lines(stroke=PEN), [])
        self.assertEqual(self.solve(RING.replace("links 0", "values [0]; helper links 0"))
                         .lines(stroke=PEN), [])

    def test_a_value_of_k_is_k_lines_side_by_side(self):
        for k in (2, 3, 5):
            lines = self.solve(f'board "o . o"\nlinks [{k}] on [board]').lines(stroke=PEN)
            self.assertEqual({(a[0], b[0]) for a, b in lines}, {(0, 2)})
            self.assertEqual(len({a[1] for a, b in lines}), k)
        self.assertEqual(self.solve("board box(2, 1)\nlinks [-4]").labels(), [("-4", 0.5, 0)])

    def test_links_are_as_long_as_each_other_on_every_lattice(self):
        for lattice, pairs in [("hex", 16), ("triangle", 9), ("spheres", 4)]:
            with self.subTest(lattice):
                puzzle = f"lattice {lattice}\nboard box(3, 3)\nlinks [1]"
                lines = self.solve(puzzle).lines(stroke=PEN)
                self.assertEqual(len(lines), pairs)
                self.assertEqual(len({round(math.dist(*line), 1) for line in lines}), 1)

    def test_a_link_between_layers_has_one_letter_at_both_ends(self):
        picture = self.solve("lattice cubic\nboard box(2, 1, 2)\nlinks [1]")
        self.assertCountEqual([label[0] for label in picture.labels()], "aabb")

    def test_a_link_across_the_seam_leaves_by_both_sides(self):
        picture = self.solve("board box(4, 1); wrap [4, 0]\nlinks [1] on [[board[0], board[3]]]")
        self.assertEqual(picture.lines(stroke=PEN), [((-0.75, 0), (0, 0)), ((3, 0), (3.75, 0))])

    def test_regions_are_outlined_unless_by_links_or_of_a_drawn_value(self):
        self.assertEqual(
            self.solve(ROWS).lines(stroke=PEN),
            [((-0.5, 0.5), (0.5, 0.5)), ((0.5, 0.5), (1.5, 0.5))],
        )
        strip = 'board box(3, 1); values 1..3; regions by value\ngivens "1 2 3"\n'
        self.assertEqual(len(self.solve(strip).lines(stroke=PEN)), 2)
        self.assertEqual(self.draw(strip).lines(stroke=PEN), [])
        drawn = strip + "draw value 1 as shaded; draw value 2 as blank"
        self.assertEqual(self.solve(drawn).lines(stroke=PEN), [((1.5, -0.5), (1.5, 0.5))])
        by_links = "board box(2, 1)\nlinks [0]; regions by links"
        self.assertEqual(self.solve(by_links).lines(stroke=PEN), [])

    def test_a_piece_is_open_where_it_crosses_the_seam(self):
        picture = self.solve('board box(4, 1); wrap [4, 0]\npiece D "##" copies 2\n'
                             "require together(board[0], board[3])")
        walls = [a[0] for a, b in picture.lines(stroke_width="2.8") if a[0] == b[0]]
        self.assertEqual(walls, [0.5, 2.5])

    def test_a_cage_is_a_closed_line_inside_its_cells(self):
        picture = self.draw('board box(2, 2); values [0]\ndraw picture("##/#.") as cage')
        ends = [end for line in picture.lines(stroke_dasharray="3 3.5") for end in line]
        self.assertEqual({ends.count(end) for end in ends}, {2})
        corners = {(-0.4, -0.4), (1.4, -0.4), (1.4, 0.4), (0.4, 0.4), (0.4, 1.4), (-0.4, 1.4)}
        self.assertLessEqual(corners, set(ends))

    def test_marks_on_a_side_and_a_corner(self):
        picture = self.draw("board box(2, 2); values [0]\n"
                            'draw [board] as disc; draw [rows[0]] as "<"')
        self.assertEqual(picture.circles(fill=BLACK), [(0.5, 0.5)])
        self.assertEqual(picture.labels(), [("<", 0.5, 0)])

    def test_an_arrow_has_a_head_unless_the_word_is_a_name(self):
        row = "board box(3, 1); values [0]; draw board as blank\n"
        self.assertEqual(len(self.draw(row + "draw rows as line").lines()), 2)
        self.assertEqual(len(self.draw(row + "draw rows as arrow").lines()), 4)
        named = self.draw(row + 'let arrow = ">"; draw rows as arrow')
        self.assertEqual(named.labels(), [(">", 1, 0)])


class Unsolved(PrintedTest):
    def test_a_packing_shows_its_pieces_with_their_numbers_and_values(self):
        picture = self.draw('board box(3, 2); values 1..2\npiece D "12" copies 2; piece o "#" '
                            "copies any")
        self.assertEqual(picture.texts()[1:], ["D × 2", "1", "2", "o × any"])

    def test_tiles_are_listed(self):
        picture = self.draw("board box(4, 2)\ntiles [1, 2, 3, 4, 6, 7, 9, 9]")
        self.assertEqual(" ".join(picture.texts()[1:]), "Tiles: 1 to 4, 6, 7, 9 × 2")

    def test_givens_of_the_command_line_are_clues(self):
        picture = self.draw("board box(2, 2)\nvalues 1..4", "--givens", self.file(".3/4."))
        self.assertEqual(picture.labels(), [("3", 1, 0), ("4", 0, 1)])
        picture = self.draw('board "###"\npiece D "##"; piece o "#"', "--givens", self.file("..o"))
        self.assertEqual(picture.labels(), [("o", 2, 0)])

    def test_the_gallery_is_current(self):
        gallery = runpy.run_path(ROOT / "docs" / "gallery.py")
        unsolved = gallery["unsolved_pictures"]()
        advice = "run docs/gallery.py"
        page = (ROOT / "docs" / "gallery.md").read_text()
        self.assertTrue(page == gallery["page_of"](list(unsolved)), advice)
        for puzzle, picture in unsolved.items():
            kept = gallery["IMAGES"] / f"{puzzle.stem}.svg"
            self.assertTrue(kept.read_text() == picture, f"{kept.name}: {advice}")


class Pages(test_pages.PageTest, PrintedTest):
    def pen_lines(self, within):
        paths = self.page.each(f"{within} path", "e.style.stroke + e.getAttribute('d')")
        return sorted(line for path in paths if "accent" in path for line in path.split("M")[1:])

    def test_the_atlas_paints_each_solution(self):
        self.open("solve", HALVES, "--all")
        self.assertCountEqual(
            [len({line.split(",")[0] for line in self.pen_lines(f'[data-index="{i}"]')})
             for i in range(2)],
            [1, 2],
        )
        self.open("solve", MARKED_UP)
        self.assertEqual(self.page.each("#flat text").count(MARKUP), 5)
        self.assertEqual(self.page.each("b:not(.card > b)"), [])

    def test_the_tree_paints_each_node_whatever_came_before(self):
        self.open("trace", RING.replace("2, 2", "3, 2"), "--engine", "backtrack")
        self.assertEqual(self.pen_lines("#board"), [])
        loops = []
        for _ in range(3):
            self.page.press("s")
            loops.append(tuple(self.pen_lines("#board")))
        self.assertEqual(sorted(map(len, set(loops))), [4, 4, 6])

    def test_a_black_pearl_stays_black_in_the_dark(self):
        self.open("solve", CASES / "lines" / "small" / "masyu-4x4.pzl")
        colours = "getComputedStyle(e).fill"
        self.page.emulate(scheme="dark")
        fills = set(self.page.each("#flat path", colours)) - {"none"}
        self.assertEqual(fills, {"rgb(0, 0, 0)", "rgb(255, 255, 255)"})

    def test_the_unsolved_page_fills_one_sheet(self):
        for size in ("4, 60", "60, 4"):
            puzzle = f'puzzle "{MARKUP}"\nboard box({size})\npieces pentominoes copies any'
            self.page.open(self.draw(puzzle, name="x.html"))
            self.assertEqual(self.page.text("h1"), MARKUP)
            pdf = base64.b64decode(self.page.call("Page.printToPDF")["data"])
            self.assertEqual(len(re.findall(rb"/Type /Page\b", pdf)), 1)
