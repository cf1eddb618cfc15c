"""Boards that wrap round. The random cross-check covers what they mean on every engine."""

from itertools import product
from math import gcd

from harness import pzl
from language import LanguageTest


def torus(width, height, twist=0):
    return f"board box({width}, {height})\nwrap [{width}, 0]\nwrap [{twist}, {height}]\n"


def ring(length):
    return f"board box({length}, 1)\nwrap [{length}, 0]\n"


def at(cells):
    return f"[c.pos for c in {cells}]"


def xs(lists):
    return f"[[c.x for c in list] for list in {lists}]"


class Mistakes(LanguageTest):
    def test_steps(self):
        self.assert_errors(
            "board box(3, 2)\nvalues 0..1",
            {
                "wrap [0, 0]": "stays where it is",
                "wrap [3]": "a list of 2 coordinates",
                "wrap [3, 0, 0]": "a list of 2 coordinates",
                "wrap [2, 0]": "(0, 0) and (2, 0) one",
                "wrap [4, 0]\nwrap [6, 0]": "(0, 0) and (2, 0) one",
                "wrap [10000000000, 0]": "past the limit",
                "var n in 3..4\nwrap [n, 0]": "constant",
            },
        )
        self.assert_error("board box(3, 1)\nwrap [0, 1]\nvalues 0..1", "its own neighbour", line=2)
        self.assert_error("lattice triangle\nboard box(3, 2)\nwrap [3, 0]\nvalues 0..1", "no shift")

    def test_order(self):
        self.assert_error("wrap [3, 0]\nboard box(3, 2)\nvalues 0..1", "needs the board", line=1)
        for use in ("let r = rows", "let c = cell(3, 0)", "links 0..1", "require A == 1"):
            with self.subTest(use=use):
                text = f'board "A##/###"\nvalues 0..1\n{use}\nwrap [3, 0]'
                self.assert_error(text, "before any use", "is used here", line=4)

    def test_too_many_motions_matter_only_to_up_to(self):
        text = torus(150, 150) + "values [0]"
        self.assertEqual(self.count(text), 1)
        done = self.run_on("count", text, "--up-to", "rotation")
        self.assertEqual(done.returncode, 2)
        self.assertIn("too many motions", done.stderr)


class Lists(LanguageTest):
    def facts(self, board, *facts):
        self.assert_facts(*facts, given=board + "values [0]")

    def test_positions(self):
        self.facts(
            torus(4, 3, 1),
            "cell(4, 0).pos == [0, 0] and cell(0, -1).pos == [1, 2]",
            "inside(cell(0, 0), shift(box(1, 1), 1, 3)) and inside(shift(board, 9, 9)[0], board)",
            "shift(box(1, 1), 4, 0)[0].pos == [4, 0] and len(board - shift(board, 4, 0)) == 12",
            'at(board, 4, 0) == ""',
        )

    def test_steps_may_be_long_and_may_follow_from_others(self):
        long = "board box(3, 2)\nwrap [999999999, 0]\nwrap [999999996, 0]\nwrap [-6, 0]\n"
        self.facts(long, "cell(3, 1).pos == [0, 1]", "len(adjacent) == 9")
        steps = ["999999937, 1, 7", "5, 999999929, 11", "13, 3, 999999893"]
        solid = "lattice cubic\nboard box(2, 2, 2)\n" + "".join(f"wrap [{s}]\n" for s in steps)
        self.facts(solid, "cell(999999938, 1, 8).pos == [1, 0, 1]", "len(adjacent) == 12")

    def test_nothing_is_listed_twice(self):
        self.facts(
            torus(2, 2),
            f"{at('neighbours(board[0])')} == [[1, 0], [0, 1]]",
            f"{at('around(shift(board, 2, 2)[3])')} == [[0, 0], [1, 0], [0, 1]]",
            "len(adjacent) == 4 and len(patches(2, 2)) == 1 and len(patches(3, 1)) == 0",
        )

    def test_lines_rays_and_patches(self):
        self.facts(
            ring(4),
            f"{xs('lines(-1, 0)')} == [[0, 3, 2, 1]] and {xs('lines(2, 0)')} == [[0, 2], [1, 3]]",
            f"{xs('[ray(board[2], 1, 0)]')} == [[3, 0, 1]] and len(ray(board[2], 4, 0)) == 0",
            f"{xs('patches(2, 1)')} == [[0, 1], [1, 2], [2, 3], [3, 0]]",
            f"{xs('patches(4, 1)')} == [[0, 1, 2, 3]]",
        )
        self.facts('board "##.#/####"\nwrap [4, 0]\n', f"{xs('rows')} == [[3, 0, 1], [0, 1, 2, 3]]")
        self.facts(torus(6, 2, 2), f"{xs('columns')} == [[0, 0, 4, 4, 2, 2], [1, 1, 5, 5, 3, 3]]")


class Counts(LanguageTest):
    def test_connected_cells_on_a_ring(self):
        # None, all, or an arc with any start and one of 5 lengths.
        rules = {"connected(board, 1)": 32, "connected(board + shift(board, 6, 0), 1)": 32}
        self.assert_counts(ring(6) + "values 0..1", rules)

    def test_placements_with_the_same_cells_and_values_are_one(self):
        self.assertEqual(self.count(torus(2, 2) + 'piece d "##" copies any'), 2)
        self.assertEqual(self.count(torus(2, 2) + 'piece l "##/#."\noptional board'), 4)
        self.assertEqual(self.count(ring(2) + 'piece i "###" copies 0..1\noptional board'), 1)
        found = self.solutions(ring(3) + 'values 1..3\npiece p "123" fixed')
        rows = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
        self.assertEqual(sorted(one["placements"][0]["puts"] for one in found), rows)

    def test_check_reads_pieces_across_the_seam(self):
        self.write("main.pzl", ring(6) + 'piece A "###" fixed\npiece B "#" copies any')
        for answer, status in (("AABBBA", 0), ("ABABBA", 1)):
            self.write("answer", answer)
            done = pzl("check", "main.pzl", "answer", cwd=self.folder)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)

    def test_necklaces(self):
        # Burnside's lemma. The turns of a ring include the half turn that reverses it.
        beads = 60
        spun = sum(2 ** gcd(shift, beads) for shift in range(beads))
        reversed_ = beads // 2 * 3 * 2 ** (beads // 2)
        text = ring(beads) + "values 0..1\nup to rotation"
        self.assertEqual(self.count(text), (spun + reversed_) // (2 * beads))

    def test_links_on_a_torus_by_their_cycles(self):
        side = 3
        cells = list(product(range(side), repeat=2))
        links = {
            frozenset({(x, y), ((x + dx) % side, (y + dy) % side)})
            for x, y in cells
            for dx, dy in ((1, 0), (0, 1))
        }
        kept = []
        for (dx, dy), sx, sy, swap in product(cells, (1, -1), (1, -1), (1, -1)):
            image = {(x, y): ((sx * x + dx) % side, (sy * y + dy) % side)[::swap] for x, y in cells}
            left, cycles = set(links), 0
            while left:
                link, cycles = left.pop(), cycles + 1
                while (link := frozenset(map(image.get, link))) in left:
                    left.remove(link)
            kept.append(2**cycles)
        text = torus(side, side) + "links 0..1\nup to symmetry"
        self.assertEqual(self.count(text), sum(kept) // len(kept))

    def test_a_torus_with_thousands_of_motions(self):
        chequered = torus(20, 20) + "values 0..1\nrequire [a != b for a, b in adjacent]\n"
        self.assertEqual(self.count(chequered + "up to symmetry"), 1)
        dominoes = torus(12, 12) + 'piece d "##" copies any\nup to symmetry'
        self.assertEqual(len(self.solutions(dominoes, "--limit", 3)), 3)


class LinksUnderMotions(LanguageTest):
    def test_only_motions_that_keep_the_linked_pairs_count(self):
        # Of the square's 8 motions, only the identity and one mirror keep its top side.
        given = 'board "AB/CD"\nvalues 0..1\nup to symmetry\n'
        self.assertEqual(self.count(given + "links [1] on [[A, B]]"), (16 + 4) // 2)
        self.assertEqual(self.count(given + "helper links 0..1 on [[A, B]]"), 6)

    def test_rules_on_networks_are_seen_to_be_respected(self):
        for lines in (
            "links 0..1\nrequire loop(links) or acyclic(links)",
            "regions\nrequire [area(c) == 3 for c in board]",
            "regions\nrequire [not together(a, b) for a, b in pairs(neighbours(cell(1, 1)))]",
        ):
            with self.subTest(lines=lines):
                shown = self.run_on("model", "board box(3, 3)\n" + lines).stdout
                self.assertIn("Symmetries: 7 besides", shown)
                self.assertNotIn("may not respect", shown)
