"""The atlas, the tree and the steps in use: the address, the keys, phones, print and frames."""

import base64
import json
import re
import tempfile
from pathlib import Path

import test_pages
from explaining import LATIN, PANDITAH, PYRAMID, QUEENS, ExplainCase
from frames import Frame
from harness import CASES, pzl

PAGES = {
    "atlas": ("solve", QUEENS, "--all"),
    "single": ("solve", PANDITAH),
    "pyramid": ("solve", PYRAMID, "--limit", 5),
    "tree": ("trace", PANDITAH, "--reasoning", "forward", "--order", "reading", "--steps", 200),
    "matrix": ("trace", PYRAMID, "--steps", 200),
    "steps": ("hint", CASES / "digits" / "sudoku-6x6.pzl"),
}
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
PIXELS_PER_CM = 96 / 2.54


class Use(test_pages.PageTest):
    """Each page is written once."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    def path(self, name):
        path = self.folder / f"{name}.html"
        if not path.exists():
            self.assertEqual(pzl(*PAGES[name], "--threads", 1, "-o", path).returncode, 0)
        return path

    def visit(self, name, size=(1280, 800)):
        self.assertEqual(self.page.complaints(), [])
        self.page.resize(*size)
        self.page.open(self.path(name))

    def load(self, method, **params):
        self.page.events.clear()
        self.page.call(method, **params)
        while not self.page.heard("Page.loadEventFired"):
            self.page.receive()
        self.page.value(PAINTED)

    def set_address(self, place):
        self.page.value(
            f"location.hash = {json.dumps(place)}; new Promise(go => onhashchange = () => go())"
        )

    def box(self, selector):
        return self.page.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def assert_in_view(self, selector, within="html"):
        box, frame = self.box(selector), self.box(within)
        width, height = self.page.value("[innerWidth, innerHeight]")
        self.assertGreater(box["width"] * box["height"], 0, selector)
        self.assertGreaterEqual(box["left"], max(0, frame["left"]) - 1, selector)
        self.assertGreaterEqual(box["top"], max(0, frame["top"]) - 1, selector)
        self.assertLessEqual(box["right"], min(width, frame["right"]) + 1, selector)
        self.assertLessEqual(box["bottom"], min(height, frame["bottom"]) + 1, selector)

    def node(self):
        return int(self.page.each("[aria-selected]", "e.dataset.index")[0])

    def shaded_names(self):
        inside = "[...document.querySelectorAll('.cited path')].some(shape => shape.isPointInFill("
        inside += "new DOMPoint(e.getAttribute('x'), e.getAttribute('y')))) ? e.textContent : ''"
        return "".join(self.page.each(".name", inside))

    def test_the_atlas_keeps_its_place_after_back(self):
        self.visit("atlas")
        # A page with this listener is loaded afresh, and the browser refills its fields.
        self.page.value("addEventListener('unload', () => {}); byId('number').select()")
        self.page.press("3", "0", "Enter")
        chosen = self.page.text("#flat")
        self.page.open(self.path("single"))
        history = self.page.call("Page.getNavigationHistory")
        self.load("Page.navigateToHistoryEntry", entryId=history["entries"][-2]["id"])
        self.assertEqual(self.page.value("[location.hash, number.value]"), ["#solution=30", "30"])
        self.assertEqual(self.page.text("#flat"), chosen)
        self.assertEqual(self.page.text('[aria-current="true"] b'), "30")
        for place, number in [("#solution=999", "92"), ("#solution=<b>&per-page=0", "1")]:
            self.set_address(place)
            self.assertEqual(self.page.text('[aria-current="true"] b'), number)

    def test_the_tree_and_the_steps_keep_their_place_and_add_no_history(self):
        for name, key, place in [("tree", "n", "#node=6"), ("steps", "ArrowRight", "#step=5")]:
            self.visit(name)
            entries = self.page.value("history.length")
            self.page.press(*[key] * 5)
            shown = self.page.text("aside")
            self.load("Page.reload")
            self.assertEqual(self.page.value("[location.hash, history.length]"), [place, entries])
            self.assertEqual(self.page.text("aside"), shown)

    def test_a_click_leaves_space_and_enter_to_the_page(self):
        self.visit("tree")
        self.page.click("#step")
        unfolded = self.page.each("[aria-selected]", "e.ariaExpanded")
        self.page.press("Enter")
        self.assertEqual(self.node(), 1)
        self.assertNotEqual(self.page.each("[aria-selected]", "e.ariaExpanded"), unfolded)
        for control in ("#step", "#speed"):
            self.page.click(control)
            self.page.press(" ")
            self.assertEqual(self.page.text("#play"), "Pause")
            self.page.press(" ")
        self.visit("steps")
        self.page.click("#first")
        self.page.press(" ", "Enter")
        self.assertRegex(self.page.text("#place"), "^Step 2 ")

    def test_the_keyboard_alone_presses_buttons_and_keeps_the_focus(self):
        self.visit("tree")
        self.page.value("byId('step').focus()")
        self.page.press(" ", "Enter")
        self.assertEqual(self.node(), 2)
        self.page.value("byId('back').focus()")
        self.page.press(*["Enter"] * 3)
        self.assertEqual((self.node(), self.page.value("document.activeElement.id")), (0, "back"))

    def test_a_phone_has_the_buttons_the_board_and_the_matrix_in_view(self):
        for name, button, key, parts in [
            ("tree", "#step", "n", ["#trail", "[aria-selected] .box"]),
            ("matrix", "#tab-matrix", "n", ["#step", "#matrix-view", "#matrix-key"]),
            ("steps", "#next", " ", ["#sentence"]),
        ]:
            self.visit(name, (360, 560))
            self.page.click(button)
            self.page.press(*key * 6)
            for part in [button, "#board .board", *parts]:
                self.assert_in_view(part)
            size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
            self.assertEqual(self.page.value(size), [360, 560])

    def test_layers_wrap_on_a_phone_and_each_keeps_its_cells(self):
        self.visit("pyramid", (360, 560))
        cell = "e.getBoundingClientRect().width / e.viewBox.baseVal.width * UNIT"
        self.assertGreater(min(self.page.each("#flat .board", cell)), 25)
        letters = "e.textContent.match(/[A-Z]/g).length"
        self.assertEqual(self.page.each("#flat .board", letters), [25, 9, 1])
        self.open("solve", "lattice cubic\nboard box(2, 1, 2)\nlinks [1]")
        self.assertEqual(self.page.each("#flat .board", "e.ariaLabel"), ["layer 0", "layer 1"])
        drawn = "[...e.querySelectorAll('path')].some(path => path.style.stroke.includes('accent'))"
        self.assertEqual(self.page.each("#flat .board", drawn), [True, True])

    def test_the_board_names_its_cells_and_marks_the_rule_that_fails(self):
        self.visit("tree")
        self.assertEqual("".join(self.page.each(".name")), "ABCDEFGHIJKLMNOPQRST")
        # A = B = 0 uses up the zeros.
        self.page.press("n", "n")
        self.page.value("document.querySelector('#deductions li').focus()")
        self.assertIn("tile 0", self.page.text("#deductions li"))
        self.assertEqual(self.shaded_names(), "AB")
        self.open("trace", PANDITAH, "--reasoning", "check", "--order", "B,C,D", "--steps", 9)
        self.page.press(*"nnnn")
        self.assertRegex(self.page.text("#outcome"), r"^Dead end: .*\[B, C, D\]")
        self.assertEqual(self.shaded_names(), "BCD")

    def test_an_empty_cell_with_no_name_shows_its_coordinates(self):
        self.open("trace", 'board box(3, 1)\nvalues 1..2\ngivens ".1."')
        self.assertEqual(self.page.each(".name"), ["0,0", "2,0"])

    def test_the_path_stays_in_view(self):
        self.page.resize(900, 800)
        self.open("trace", LATIN, "--reasoning", "check", "--order", "reading", "--steps", 400)
        self.page.press("u")
        for node in (300, 30, 2):
            self.set_address(f"#node={node}")
            path = self.page.value("pathTo(current).map(node => [node.index, choiceText(node)])")
            self.assertEqual(self.page.each("#trail button", "e.title"), [step[1] for step in path])
            view = self.box("#tree")
            for index, _ in path:
                box = self.box(f"#node-{index}")
                self.assertTrue(view["left"] <= box["left"] < box["right"] <= view["right"])
            for index, _ in path[-3:]:
                self.assert_in_view(f"#node-{index} .box", within="#tree")
        self.page.click("#trail button")
        self.assertEqual(self.node(), 0)

    def test_not_recorded_is_explained_where_it_is_said(self):
        self.visit("tree")
        self.assertIn("not recorded", self.page.text("#canvas"))
        self.assert_in_view("#unrecorded")
        self.assertRegex(self.page.text("#unrecorded"), r"first 200 steps[^≥]*--steps N")
        self.open("trace", QUEENS, "-D", "n=4")
        self.assertEqual(self.box("#unrecorded")["height"], 0)

    def test_the_matrix_keeps_its_form_its_size_and_its_key_and_follows_the_theme(self):
        self.visit("matrix")
        frame = self.box("#matrix-view")
        colours = "getComputedStyle(e).fill"
        light = self.page.each("#matrix-view path", colours)
        self.assertEqual(len(set(light)), 3)
        self.page.emulate(scheme="dark")
        self.assertFalse(set(light) & set(self.page.each("#matrix-view path", colours)))
        self.page.press("s", "p")
        self.assertEqual(self.page.each("#matrix-view > *", "e.localName"), ["svg"])
        self.page.click("#named")
        self.assertEqual(self.page.each("#matrix-view > *", "e.localName"), ["table"])
        self.assertEqual(self.box("#matrix-view"), frame)
        self.assert_in_view("#matrix-key")

    def test_one_solution_prints_large_on_one_sheet(self):
        self.visit("single", (720, 960))
        pdf = base64.b64decode(self.page.call("Page.printToPDF")["data"])
        self.assertEqual(len(re.findall(rb"/Type\s*/Page\b", pdf)), 1)
        self.page.emulate(media="print")
        widths = self.page.each(".board", "e.getBoundingClientRect().width")
        self.assertEqual([width > 15 * PIXELS_PER_CM for width in widths if width], [True])

    def test_a_sandboxed_frame_disturbs_nothing_round_it(self):
        for name, size, button, keys, where, expected in [
            ("atlas", (360, 560), "#next", ["ArrowRight"], '[aria-current="true"] b', "^3$"),
            ("tree", (900, 800), "#step", "n" * 7, "#place", "^Node 9 "),
            ("matrix", (360, 560), "#step", "nn", "#place", "^Node 4 "),
            ("steps", (360, 560), "#next", " ", "#place", "^Step 2 "),
        ]:
            with self.subTest(name):
                frame = Frame(self.page, self.path(name), *size)
                outside = "[scrollX, scrollY, history.length, location.hash]"
                before = self.page.value(outside)
                frame.click(button)
                with frame.inside() as page:
                    page.press(*keys)
                    self.assertRegex(page.text(where), expected)
                    if name == "atlas":
                        page.value("scrollTo(0, 2000); byId('cards').lastChild.click()")
                        self.assert_in_view("#number")
                        self.assertEqual(self.box("#print")["width"], 0)
                    self.assertEqual(page.value("location.href"), "about:srcdoc")
                    ink = "Number(getComputedStyle(e).color.match(/\\d+/)[0])"
                    for scheme in ("dark", "light"):
                        page.emulate(scheme=scheme)
                        self.assertEqual(page.each("h1", ink)[0] > 200, scheme == "dark")
                    page.value(PAINTED)
                self.assertEqual(self.page.value(outside), before)
                self.assertEqual(self.page.complaints(), [])


class Counts(ExplainCase):
    def nodes(self, puzzle, *flags):
        page = self.folder / "tree.html"
        (size,) = self.json("trace", puzzle, *flags, "-o", page)
        data = re.search(r'id="data">(.*?)</script>', page.read_text(encoding="utf-8"))[1]
        return size, json.loads(data)["nodes"]

    def test_a_page_does_not_count_what_the_text_would_estimate(self):
        flags = ("-D", "n=9", "--reasoning", "generate", "--steps", 12)
        size, nodes = self.nodes(QUEENS, *flags)
        self.assertFalse(size["exact"])
        self.assertLess(nodes[0]["nodes"], 9**9 / 100)
        depths = []
        for node in nodes:
            depths.append(depths[node["parent"]] + 1 if depths else 0)
            true_size = sum(9**k for k in range(10 - depths[-1]))
            self.assertEqual(node["nodes"] < true_size, node["partial"])
            self.assertLessEqual(node["nodes"], true_size)
            if node["partial"] and depths[-1] > 0:
                about = float(node["about"].replace(",", ""))
                self.assertAlmostEqual(about / true_size, 1, delta=0.1)
        self.assertEqual(depths.count(1), 9)

    def test_costly_branches_are_not_all_listed(self):
        puzzle = "var x, y in 1..3000\nvar z[9] in 0..9\nrequire x * y % 7 != 1"
        _, nodes = self.nodes(puzzle, "--reasoning", "forward", "--order", "x,y", "--steps", 1)
        self.assertLess(len(nodes), 3000)
        self.assertTrue(nodes[0]["cutOff"] and nodes[0]["partial"])
