"""BurrTools files, against a brute force that follows BurrTools' own definitions."""

import itertools
import random

from commands import CommandTest
from harness import CASES

AXES = [(0, 1, 2), (1, 2, 0), (2, 0, 1), (1, 0, 2), (0, 2, 1), (2, 1, 0)]
# Each motion of the cube, and whether it is a turn: the first three orders of the axes are even.
MOTIONS = [
    (axes, signs, (order < 3) == (signs.count(-1) % 2 == 0))
    for order, axes in enumerate(AXES)
    for signs in itertools.product([1, -1], repeat=3)
]


def moved(cells, motion):
    """Where each cell goes, with the image shifted into the corner."""
    axes, signs, _ = motion
    images = {cell: [cell[axis] * sign for axis, sign in zip(axes, signs)] for cell in cells}
    corner = [min(values) for values in zip(*images.values())]
    return {cell: tuple(a - b for a, b in zip(to, corner)) for cell, to in images.items()}


def placements(piece, result, allowed):
    """Shapes map a position to (state, colour). A placement is its cells with their colours."""
    found = set()
    for motion, shift in itertools.product(MOTIONS, itertools.product(range(4), repeat=3)):
        image = moved(piece, motion) if motion[2] else {}
        laid = {tuple(map(sum, zip(to, shift))): piece[cell][1] for cell, to in image.items()}
        if laid and set(laid) <= set(result):
            pairs = [(colour, result[cell][1]) for cell, colour in laid.items()]
            if all(0 in pair or pair in allowed for pair in pairs):
                found.add(frozenset(laid.items()))
    return found


def assemblies(result, parts, allowed, most_holes):
    partial = [(frozenset(), frozenset())]
    for number, (piece, low, high) in enumerate(parts):
        fits = placements(piece, result, allowed)
        extended = []
        for size in range(low, high + 1):
            for chosen in itertools.combinations(fits, size):
                cells = {cell for placement in chosen for cell, _ in placement}
                if len(cells) == size * len(piece):
                    more = {(number, placement) for placement in chosen}
                    extended += [(a | more, used | cells) for a, used in partial if not used & cells]
        partial = extended
    needed = {cell for cell, (state, _) in result.items() if state == "#"}
    return [a for a, used in partial if needed <= used and len(result) - len(used) <= most_holes]


def classes(found, result, mirrors=True):
    """Up to the motions that keep the result's states and colours. No two pieces may be twins."""
    images = [moved(result, motion) for motion in MOTIONS if mirrors or motion[2]]
    keeping = [to for to in images if {to[cell]: result[cell] for cell in result} == result]

    found = set(found)

    def image(assembly, to):
        return frozenset((n, frozenset((to[c], k) for c, k in cells)) for n, cells in assembly)

    return len({frozenset(image(one, to) for to in keeping) & found for one in found})


def voxel_xml(shape):
    x, y, z = (max(values) + 1 for values in zip(*shape))
    voxels = (shape.get(cell[::-1], ("_", 0)) for cell in itertools.product(*map(range, (z, y, x))))
    text = "".join(f"{state}{colour or ''}" for state, colour in voxels)
    return f'<voxel x="{x}" y="{y}" z="{z}" type="0">{text}</voxel>'


def puzzle_xml(result, parts, allowed=(), attributes=""):
    shapes = "\n".join(voxel_xml(shape) for shape in [result] + [part[0] for part in parts])
    uses = "".join(f'<shape id="{i}" min="{p[1]}" max="{p[2]}"/>' for i, p in enumerate(parts, 1))
    pairs = "".join(f'<pair piece="{a - 1}" result="{b - 1}"/>' for a, b in allowed)
    return f"""<puzzle version="2"><gridType type="0"/><shapes>\n{shapes}\n</shapes><problems>
<problem {attributes}><shapes>{uses}</shapes><result id="0"/><bitmap>{pairs}</bitmap></problem>
</problems></puzzle>"""


def plain(cells):
    return dict.fromkeys(cells, ("#", 0))


def box(*sizes):
    return list(itertools.product(*map(range, sizes)))


DOMINOES = puzzle_xml(plain(box(2, 2, 1)), [(plain(box(2, 1, 1)), 2, 2)])


class BurrTools(CommandTest):
    def summary(self, xml, *flags):
        (summary,) = self.json("count", self.write("a.xmpuzzle", xml), *flags)
        return int(summary["count"]), int(summary["total"])

    def assert_counts(self, xml, found, result):
        """Under each `up to`, as it is and as a .pzl file."""
        self.assertEqual(self.summary(xml), (classes(found, result), len(found)))
        self.run_pzl("export", "a.xmpuzzle", "-o", "a.pzl")
        for up_to, count in [
            ("symmetry", classes(found, result)),
            ("rotation", classes(found, result, mirrors=False)),
            ("none", len(found)),
        ]:
            for name in ["a.xmpuzzle", "a.pzl"]:
                self.assertEqual(self.lines("count", name, "--up-to", up_to), [str(count)], up_to)

    def test_random_problems(self):
        rng = random.Random(1)
        for _ in range(50):
            colours = rng.choice([[0], [0, 0, 0, 1], [0, 0, 1, 12], [1, 2]])
            states = rng.choice(["#", "###+", "+"])
            cells = box(*rng.choice([(2, 2, 1), (3, 2, 1), (4, 1, 1), (2, 2, 2), (1, 2, 3)]))
            result = {cell: (rng.choice(states), rng.choice(colours)) for cell in cells}
            shapes = [box(2, 1, 1), rng.choice([box(1, 1, 1), box(2, 2, 1)[:3]])]
            pieces = [{cell: ("#", rng.choice(colours)) for cell in shape} for shape in shapes]
            parts = [(pieces[0], 0, 3), (pieces[1], rng.randint(0, 1), 2)]
            allowed = [pair for pair in itertools.product([1, 2, 12], repeat=2) if rng.random() < 0.5]
            holes = rng.choice([0, 1, 2])
            xml = puzzle_xml(result, parts, allowed, f'maxHoles="{holes}"')
            found = assemblies(result, parts, allowed, holes)
            with self.subTest(xml):
                self.assert_counts(xml, found, result)

    def test_a_few_coloured_cells_and_a_piece_that_is_not_its_mirror_image(self):
        rng = random.Random(2)
        screw = plain([(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)])
        for _ in range(15):
            cells = box(*rng.choice([(2, 2, 2), (3, 2, 2)]))
            result = dict.fromkeys(cells, ("+", 0))
            for cell in rng.sample(cells, rng.randint(1, 3)):
                result[cell] = ("+", rng.choice([1, 1, 2]))
            parts = [(screw, rng.randint(0, 1), 1), ({(0, 0, 0): ("#", rng.choice([0, 1]))}, 1, 1)]
            xml = puzzle_xml(result, parts, [(1, 1)])
            with self.subTest(xml):
                self.assert_counts(xml, assemblies(result, parts, [(1, 1)], len(cells)), result)

    def test_the_board_is_the_result_and_no_more(self):
        result = plain(box(2, 2, 1)) | {(0, 0, 0): ("#", 1)}
        name = self.write("a.xmpuzzle", puzzle_xml(result, [(plain(box(2, 1, 1)), 2, 2)]))
        self.assertEqual(sorted(map(tuple, self.json("solve", name)[0]["board"])), box(2, 2, 1))

    def test_an_earlier_checkpoint_is_resumed_unless_its_motions_were_wrong(self):
        count = ["count", CASES / "formats" / "colours-rotation.xmpuzzle", "--checkpoint", "saved"]
        fixtures = CASES.parent / "formats"
        self.write("saved", (fixtures / "colours.checkpoint-1").read_bytes())
        self.assertEqual(self.lines(*count), ["2"])
        self.write("saved", (fixtures / "colours-miscounted.checkpoint-1").read_bytes())
        self.refused([*count, "--up-to", "rotation"], "cannot resume")

    def test_a_checkpoint_of_the_board_with_marker_cells_is_resumed(self):
        # The solid pentominoes fill 2 by 5 by 6 in 264 ways, each in 8 positions. Two motions keep
        # the coloured corner.
        fixtures = CASES.parent / "formats"
        self.write("saved", (fixtures / "marked-corner.checkpoint-1").read_bytes())
        count = ["count", fixtures / "marked-corner.xmpuzzle"]
        for flags in (["--checkpoint", "saved"], ["--checkpoint", "saved"], []):
            self.assertEqual(self.lines(*count, *flags), [str(264 * 8 // 2)])

    def test_colours_of_the_result_take_symmetry_away(self):
        # With one corner coloured, a cube on it, beside it and opposite it all differ.
        result = plain(box(2, 2, 1)) | {(0, 0, 0): ("+", 1)}
        result = {cell: ("+", colour) for cell, (_, colour) in result.items()}
        self.assertEqual(self.summary(puzzle_xml(result, [(plain(box(1, 1, 1)), 1, 1)])), (3, 4))

    def test_a_chequerboard(self):
        result = {cell: ("#", 1 + sum(cell) % 2) for cell in box(2, 2, 2)}
        parts = [({(0, 0, 0): ("#", 1), (1, 0, 0): ("#", 2)}, 4, 4)]
        found = assemblies(result, parts, [(1, 1), (2, 2)], 0)
        xml = puzzle_xml(result, parts, [(1, 1), (2, 2)])
        self.assertEqual(self.summary(xml), (classes(found, result), 9))

    def test_the_soma_cube_has_240_assemblies(self):
        pieces = ["000 100 010", "000 100 200 010", "000 100 200 110", "000 100 110 210"]
        pieces += ["000 100 010 001", "000 100 010 101", "000 100 010 011"]
        parts = [(plain(tuple(map(int, cell)) for cell in p.split()), 1, 1) for p in pieces]
        self.assertEqual(self.summary(puzzle_xml(plain(box(3, 3, 3)), parts)), (240, 11520))

    def test_a_sparse_shape(self):
        ends = plain([(0, 0, 0), (40, 40, 0)])
        self.assertEqual(self.summary(puzzle_xml(ends, [(ends, 1, 1)])), (1, 1))

    def test_names_stay_text(self):
        xml = DOMINOES.replace("<problem >", '<problem name="a &quot;b&quot; &#10;{c}">')
        name = self.write("a.xmpuzzle", xml.replace('<voxel x="2" y="1"', '<voxel name="in" x="2" y="1"'))
        puzzle, solution, _ = self.json("solve", name)
        self.assertEqual((puzzle["title"], solution["placements"][0]["piece"]), ("a 'b' \\n{c}", "in"))

    def test_says_what_it_counts_and_which_problem(self):
        problem = DOMINOES.splitlines()[-2]
        name = self.write("a.xmpuzzle", DOMINOES.replace(problem, problem * 2))
        for words in ["assembly", "first of 2", "--problem"]:
            self.assertIn(words, self.run_pzl("count", name).stderr)
        self.refused(["count", name, "--problem", "3"], "2 problems")

    def test_errors_name_their_place(self):
        for old, new, line, words in [
            ('gridType type="0"', 'gridType type="2"', 1, "spheres"),
            ('version="2"', 'version="3"', 1, "version 3"),
            (">####<", ">###<", 2, "3 voxels"),
            (">####<", ">##x#<", 2, "`x`"),
            (">####<", ">____<", 2, "empty"),
            ('y="2"', 'y="999999999"', 2, "sizes call for"),
            (">##<", ">#+<", 3, "variable voxel"),
            ("</shapes><problems>", "</shape><problems>", 4, "damaged"),
            ('id="1"', 'id="2"', 5, "no shape has the id 2"),
            ('min="2"', 'min="-1"', 5, "whole number"),
            ('min="2"', 'min="3"', 5, "above"),
            ('<result id="0"/>', "", 5, "no result"),
            ("</problems></puzzle>", "</prob", 6, "cut off"),
        ]:
            with self.subTest(new):
                name = self.write("a.xmpuzzle", DOMINOES.replace(old, new))
                self.refused(["count", name], f"a.xmpuzzle:{line}:", words)


class Keeping(CommandTest):
    """The clause of `up to` that the colours become."""

    SQUARE = "board box(2, 2)\nvalues 0..1\n"

    def test_only_motions_that_keep_the_marks_count(self):
        # By Burnside's lemma, over the motions that are left.
        for cells, count in [("board", 6), ('"ab/ba"', 9), ('"a./.."', 12), ('"ab/.."', 16)]:
            with self.subTest(cells):
                text = f"{self.SQUARE}up to symmetry keeping {cells}"
                self.assertEqual(self.lines("count", "-", stdin=text), [str(count)])

    def test_the_main_file_overrides_it(self):
        self.write("used.pzl", self.SQUARE + 'up to symmetry keeping "ab/.."')
        self.assertEqual(self.lines("count", self.write("a.pzl", 'use "used.pzl"')), ["16"])
        for text in ['use "used.pzl"; up to symmetry', 'up to symmetry; use "used.pzl"']:
            self.assertEqual(self.lines("count", self.write("a.pzl", text)), ["6"])

    def test_mistakes(self):
        for text, words in [
            (self.SQUARE + 'up to symmetry keeping "aaa"', "off the board"),
            ('up to symmetry keeping "a"\n' + self.SQUARE, "needs the board"),
            (self.SQUARE + 'up to symmetry keeping "a"; up to symmetry', "contradicts"),
        ]:
            self.refused(["count", "-"], words, stdin=text)
