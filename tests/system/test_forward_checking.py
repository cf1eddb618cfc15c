"""pzl trace --reasoning forward, against a forward checker written from the definition."""

import itertools
import operator
import random

from explaining import DOMINOES, HEXES, LATIN, QUEENS, ExplainCase, latin_cell, latin_picture
from harness import CASES


def forward_tree(domains, rules):
    """The nodes and solutions. A rule is its unknowns and a test; `domains` gives the order."""

    def pruned(left, filled):
        left = dict(left)
        for names, holds in rules:
            unfilled = [name for name in names if name not in filled]
            if not unfilled and not holds(*map(filled.get, names)):
                return None
            if len(unfilled) == 1:
                (last,) = unfilled
                left[last] = [v for v in left[last] if holds(*(filled.get(n, v) for n in names))]
        return left if all(left.values()) else None

    def below(left, filled):
        left = left and pruned(left, filled)
        name = left and next((name for name in left if name not in filled), None)
        if name is None:
            return 1, int(left is not None)
        children = [below(left, {**filled, name: value}) for value in left[name]]
        return 1 + sum(child[0] for child in children), sum(child[1] for child in children)

    start = pruned(domains, {})
    return below(start, {name: left[0] for name, left in (start or {}).items() if len(left) == 1})


def differences(names):
    return [(pair, operator.ne) for pair in itertools.combinations(names, 2)]


class ForwardChecking(ExplainCase):
    def size(self, puzzle, *flags, reasoning="forward"):
        (line,) = self.json("trace", puzzle, "--steps", 0, "--reasoning", reasoning, *flags)
        return int(line["nodes"]), int(line["solutions"])

    def test_queens(self):
        for n in range(4, 9):
            rules = [
                ((i, j), lambda a, b, gap=j - i: abs(a - b) not in (0, gap))
                for i, j in itertools.combinations(range(n), 2)
            ]
            expected = forward_tree(dict.fromkeys(range(n), range(n)), rules)
            for puzzle in (QUEENS, CASES / "regressions" / "queens-by-pairs.pzl"):
                self.assertEqual(self.size(puzzle, "-D", f"n={n}", "--order", "q"), expected)

    def test_the_steps_are_those_of_a_textbook(self):
        nodes = self.json(
            "trace", QUEENS, "-D", "n=4", "--order", "q", "--reasoning", "forward", "--steps", 5
        )[:-1]
        self.assertEqual(
            [node["choice"] for node in nodes], ["", "q[0] = 0", "q[1] = 2", "q[1] = 3", "q[2] = 1"]
        )
        self.assertFalse([f for node in nodes for f in node["findings"] if "holds" in f])
        lost = [v for f in nodes[2]["findings"] if f["of"] == "q[2]" for v in f["removed"]]
        self.assertEqual(sorted(lost), ["1", "3"])
        self.assertEqual(nodes[2]["dead_end"]["text"], "q[2] must hold one of its values")

    def test_givens_are_filled_from_the_start(self):
        givens = {1: 2, 7: 1, 14: 3}
        lines = [range(4 * k, 4 * k + 4) for k in range(4)] + [range(k, 16, 4) for k in range(4)]
        rules = [rule for line in lines for rule in differences(line)]
        domains = {cell: [givens[cell]] if cell in givens else range(1, 5) for cell in range(16)}
        puzzle = LATIN + f'givens "{latin_picture(givens, ".")}"'
        self.assertEqual(self.size(puzzle, "--order", "reading"), forward_tree(domains, rules))
        text = self.output("trace", puzzle, "--reasoning", "forward")
        self.assert_has(text, "fill in 3 givens", f"{latin_cell(0)} is not 2")

    def test_a_tile_that_is_used_up_leaves_the_other_cells(self):
        puzzle = "board box(6, 1)\ntiles [1, 1, 2, 2, 3, 3]\n"
        prefixes = {tiles[:k] for tiles in itertools.permutations("112233") for k in range(7)}
        self.assertEqual(self.size(puzzle), (len(prefixes), 90))

    def test_a_link_that_loses_a_value_is_told(self):
        puzzle = "board box(3, 1)\nlinks 0..1\nrequire sum(links) == 1"
        self.assertRegex(self.output("trace", puzzle, "--reasoning", "forward"), r"link.* is not 0")

    def test_packings_lose_no_solution_and_gain_no_node(self):
        for puzzle in (DOMINOES, HEXES):
            checked, forward = (self.size(puzzle, reasoning=way) for way in ("check", "forward"))
            self.assertEqual(forward[1], checked[1])
            self.assertLess(forward[0], checked[0])

    def test_random_rules_in_random_orders(self):
        forms = ["{} < {}", "{} + {} != {}", "({} * {} + {}) % 3 != 1", "{} != 2", "{} + {} >= 3"]
        for seed in range(40):
            chance = random.Random(seed)
            order = chance.sample("abcde", 5)
            a, b, c, d = chance.sample(order, 4)
            terms = [a, f"{b} + 1", f"{c} + {d}"]
            texts = [form.format(*chance.sample(order, 3)) for form in chance.sample(forms, 3)]
            pairs = [f"{x} != {y}" for x, y in itertools.combinations(terms, 2)]
            scopes = {text: [name for name in order if name in text] for text in texts + pairs}
            rules = [(xs, eval(f"lambda {','.join(xs)}: {text}")) for text, xs in scopes.items()]
            texts.append(f"distinct([{', '.join(terms)}])")
            puzzle = "var a, b, c, d, e in 0..3\n" + "".join(f"require {t}\n" for t in texts)
            with self.subTest(puzzle):
                self.assertEqual(
                    self.size(puzzle, "--order", ",".join(order)),
                    forward_tree(dict.fromkeys(order, range(4)), rules),
                )
