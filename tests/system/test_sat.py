"""The `sat` engine's encodings for sizes that the random puzzles do not reach, and its limits."""

import itertools
import math
import unittest

from harness import json_lines, pzl

SAT = ["--engine", "sat", "--threads", "1"]

# Each is also Python.
RULES = [
    "x * y == x + 2 * y or x * x < y",
    "x // (2 * y + 1) == x % (2 * y + 1)",
    "(x + 3 * y) % 4 == 1 or (x - y) % 1009 == 1007",
    "abs(x - y) + min(x, y) <= max(x, -y, 1)",
    "(x if y > 0 else y) != [y, 3, x][abs(x) % 3]",
    "3000000007 * x - 6000000014 * y <= x - y",
    "[x, y] in [[1, 2], [-3, 0], [2, 70]] or x == -y",
    "distinct([x, y, x + y, 2])",
    "prime(7 * x + y)",
    "x ** (abs(y) % 3) > 1",
]
PYTHON = {
    "distinct": lambda terms: len(set(terms)) == len(terms),
    "prime": lambda n: n > 1 and all(n % d for d in range(2, n)),
}


def parts(cells):
    """The connected groups that they make."""
    cells, found = set(cells), []
    while cells:
        edge = [cells.pop()]
        for x, y in edge:
            near = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            cells -= near
            edge += near
        found.append(set(edge))
    return found


class Sat(unittest.TestCase):
    def summary(self, text, *flags):
        done = pzl("count", "-", "--json", *SAT, *flags, stdin=text)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json_lines(done.stdout)[-1]

    def count(self, text):
        return int(self.summary(text)["count"])

    def test_wide_unknowns_in_order_and_in_binary(self):
        near = [(x, y) for x in range(-4, 5) for y in range(-4, 5) if abs(x) + abs(y) <= 4]
        for width, rule, sign in itertools.product([70, 5000], RULES, ["", "not "]):
            with self.subTest(width=width, rule=sign + rule):
                text = f"var x, y in -{width}..{width}\nrequire abs(x) + abs(y) <= 4\n"
                done = pzl(
                    "solve", "-", "--all", "--json", *SAT, stdin=f"{text}require {sign}({rule})"
                )
                found = [line["vars"] for line in json_lines(done.stdout) if "vars" in line]
                self.assertCountEqual(
                    [(int(one["x"]), int(one["y"])) for one in found],
                    [(x, y) for x, y in near if eval(f"{sign}({rule})", dict(PYTHON, x=x, y=y))],
                )

    def test_a_vast_unknown_keeps_its_own_rules(self):
        text = "var x, y in 1..100000\nrequire x % 3 == 1\nrequire x * y == 360360"
        divisors = [x for x in range(1, 100001) if 360360 % x == 0 and 360360 // x <= 100000]
        self.assertEqual(self.count(text), sum(x % 3 == 1 for x in divisors))

    def test_sums_too_varied_for_a_tree(self):
        weights = [3**k + k for k in range(9)]
        text = f"var b[9] in 0..2\nlet total = sum(w * v for w, v in zip({weights}, b))\n"
        choices = itertools.product(*[(0, weight, 2 * weight) for weight in weights])
        totals = [sum(choice) for choice in choices]
        self.assertEqual(
            self.count(text + "require total in 9000..9020 or total == 77"),
            sum(9000 <= total <= 9020 or total == 77 for total in totals),
        )
        best = self.summary(text + "require total % 500 == 1\nmaximise total")["best"]
        self.assertEqual(int(best), max(total for total in totals if total % 500 == 1))

    def test_cuts_hold_only_where_their_rule_is_needed(self):
        cells = list(itertools.product(range(4), range(3)))
        shapes = [
            (len(parts(inked)) <= 1, len(parts(set(cells) - set(inked))) <= 1)
            for inked in itertools.combinations(cells, 4)
        ]
        text = "board box(4, 3); values 0..1; require sum(board) == 4\n"
        text += "let a = connected(board, 1); let b = connected(board, 0)\n"
        for rule in ["a and b", "a and not b", "a != b", "a or b"]:
            with self.subTest(rule):
                expected = sum(eval(rule, {"a": a, "b": b}) for a, b in shapes)
                self.assertEqual(self.count(f"{text}require {rule}"), expected)

    def test_cuts_around_large_groups(self):
        # Between two thick walls, any of the four doors will do.
        text = "board box(7, 4); values 0..1; require connected(board, 1)\n"
        text += "require [c == 1 for c in board if c.x != 3 and (c.x != 1 or c.y != 1)]"
        self.assertEqual(self.count(text), 2 * (2**4 - 1))

    def test_regions_whose_members_come_to_be_counted(self):
        # There are enough rounds of cuts for that, on the way through so many solutions.
        cells = list(itertools.product(range(4), range(3)))
        ends = {(0, 0), (3, 1)}
        facts = []
        for bits in itertools.product([0, 1], repeat=len(cells)):
            land = {cell for cell, bit in zip(cells, bits) if bit}
            regions = parts(land) + parts(set(cells) - land)
            a, b = (next(len(part) for part in regions if end in part) for end in sorted(ends))
            owned = all(len(part & ends) == 1 for part in parts(land))
            facts.append({"a": a, "b": b, "owned": owned})
        text = "board box(4, 3); values 0..1; regions by value\n"
        text += "let ends = [cell(0, 0), cell(3, 1)]\n"
        text += "let a = area(ends[0]); let b = area(ends[1])\n"
        text += "let owned = all(c == 1 implies area(c, ends) == 1 for c in board)\n"
        for rule in ["a == 4 and b == 3", "owned and a >= 3 and b < 5", "owned and a != b"]:
            with self.subTest(rule):
                expected = sum(eval(rule, fact) for fact in facts)
                self.assertEqual(self.count(f"{text}require {rule}"), expected)

    def test_tasks_that_fill_their_time_exactly(self):
        text = "let time = [90, 200, 170, 140]; var start[4] in 0..3000\n"
        text += "for i, j in pairs(0..3) {\n"
        text += "  require start[i] + time[i] <= start[j] or not start[i] < start[j] + time[j]\n}\n"
        text += "let last = max(start[i] + time[i] for i in 0..3)\n"
        summary = self.summary(text + "minimise last")
        self.assertEqual((summary["best"], summary["count"]), ("600", str(math.factorial(4))))

    def test_a_rule_that_does_not_fit_is_refused_by_name(self):
        text = 'var q[60] in 1..60\nrequire q[0] < q[1]\nrequire "all apart": distinct(q)'
        done = pzl("count", "-", *SAT, "--memory", "3M", stdin=text)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(":3: the rule `all apart`", done.stderr)
        self.assertIn("3,145,728 bytes", done.stderr)
