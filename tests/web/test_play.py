"""Filling in a board by mouse, keyboard and touch."""

from playground import CONTROL, IDLE, PlaygroundTest
from test_keeping import link

UNIT = 40
LATIN = """board box(3, 3)
values 1..3
givens "1 2 ./. . ./. . ."
for line in rows + columns { require "line": distinct(line) }
require cell(0, 1) == 2
"""
RING = "board box(3, 2)\nlinks [0, 1]\nrequire loop(links)\nrequire sum(links) == 6\n"
TRAY = 'board box(3, 2)\npiece L "##/#."\npiece V "##/.#"\nrequire owner(cell(0, 0)) == "L"\n'


class Play(PlaygroundTest):
    def start(self, text):
        self.page.load(link(name="game.pzl", text=text) + "&view=play")
        self.page.shows(".play button", "Check")

    def place(self, x, y):
        """On the screen, of a cell of a flat square board."""
        point = f"new DOMPoint({(x + 0.5) * UNIT}, {(y + 0.5) * UNIT})"
        found = self.page.value(
            f"{point}.matrixTransform(document.querySelector('.board').getScreenCTM()).toJSON()"
        )
        return {"x": found["x"], "y": found["y"]}

    def mouse(self, *cells):
        kinds = ["mousePressed", *["mouseMoved"] * (len(cells) - 1), "mouseReleased"]
        for kind, cell in zip(kinds, [*cells, cells[-1]]):
            self.page.call(
                "Input.dispatchMouseEvent",
                type=kind,
                button="left",
                clickCount=1,
                **self.place(*cell),
            )

    def touch(self, *cells):
        for at, cell in enumerate(cells):
            self.page.call(
                "Input.dispatchTouchEvent",
                type="touchMove" if at else "touchStart",
                touchPoints=[self.place(*cell)],
            )
        self.page.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def ask(self, label):
        self.page.push(label, ".play")
        self.page.wait(f"{IDLE} && document.querySelector('#advice').textContent")
        return self.page.text("#advice")

    def laid(self, count):
        work = "JSON.parse(localStorage['pzl-1:file:game.pzl'] ?? 0)"
        self.page.wait(f"{work}.entries?.placements.length == {count}")

    def test_values_by_keyboard_with_checks_on_the_way(self):
        self.start(LATIN)
        self.page.value("document.querySelector('#tabs').lastChild.focus()")
        self.page.keys("Tab", "3", "ArrowRight", "ArrowRight", "1")
        self.page.shows("#place", "cell(2, 0): 1")
        self.assertRegex(self.ask("Check"), "cannot be finished.*line")
        self.assertEqual(len(self.page.each(".cited polygon")), 3)
        self.assertIn("Take back cell(2, 0)", self.ask("Hint"))
        self.page.value("document.querySelector('.board').focus()")
        self.page.keys("z", modifiers=CONTROL)
        self.page.keys("3", "ArrowDown", "1")
        self.assertEqual(self.ask("Check"), "Right so far: it can be finished.")
        self.page.reload()
        self.page.shows(".board", "3")
        self.mouse((1, 1))
        self.page.shows("#place", "cell(1, 1): 1")
        self.page.wait("new Promise(done => setTimeout(done, 50, true))")  # For the new palette.
        self.page.push("3", ".palette")
        self.page.value("document.querySelector('.board').focus()")
        self.page.keys(
            "ArrowLeft", "2", "ArrowDown", "3", "ArrowRight", "1", "ArrowRight", " ", " "
        )
        self.assertIn("Correct", self.ask("Check"))

    def test_a_loop_is_drawn_by_touch_and_needs_no_crosses(self):
        self.page.resize(390, 750)
        self.start(RING)
        self.touch((0, 0), (2, 0), (2, 1), (0, 1))
        self.assertIn("Right so far", self.ask("Check"))
        self.touch((0, 0.5))
        self.assertIn("Correct", self.ask("Check"))
        self.touch((1, 0.5))
        self.assertNotIn("Correct", self.ask("Check"))
        self.touch((1, 0), (1, 1))
        self.assertIn("Correct", self.ask("Check"))

    def test_pieces_are_dragged_tapped_and_lifted(self):
        self.start(TRAY)
        self.mouse((0, 0), (2, 0))
        self.page.shows("#place", "No piece")
        self.page.push("Unmark")
        self.mouse((0, 1), (0, 0), (1, 0))
        self.laid(1)
        self.page.push("Lay V")
        self.assertIn("cannot be finished", self.ask("Check"))
        self.page.push("Lay L")
        for cell in [(2, 0), (2, 1), (1, 1)]:
            self.touch(cell)
        self.laid(2)
        self.page.push("Lay V")
        self.assertIn("Correct", self.ask("Check"))
        self.mouse((0, 0))
        self.laid(1)

    def test_a_tap_places_what_a_var_draws(self):
        self.page.load("open=puzzle:queens&view=play")
        self.page.choose("n", "4")
        self.page.wait("document.querySelectorAll('.play select').length == 4")
        for square in [(0, 0), (1, 0), (3, 1), (0, 2), (2, 3)]:
            self.mouse(square)
        self.assertIn("Correct", self.ask("Check"))
        self.assertEqual(self.page.each(".board text"), ["♛"] * 4)

    def test_vars_have_menus(self):
        self.start('var a in ["x y", "z"]\nvar n in 0..999\nrequire a == "x y" and n * n == 144')
        self.page.choose("n", "12")
        self.assertIn("Right so far", self.ask("Check"))
        self.ask("Hint")
        self.page.push("Enter it")
        self.assertIn("Correct", self.ask("Check"))

    def test_hints_alone_finish_each_kind_of_board(self):
        borders = "board box(3, 1)\nregions\nrequire area(cell(0, 0)) == 2"
        pieces = TRAY + 'require owner(cell(1, 0)) == "L" and owner(cell(0, 1)) == "L"'
        for text in (LATIN, RING, borders, pieces):
            with self.subTest(text):
                self.start(text)
                while "Nothing" not in self.ask("Hint"):
                    self.page.push("Enter it")
                self.assertIn("Correct", self.ask("Check"))
