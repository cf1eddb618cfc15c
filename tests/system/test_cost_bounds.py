"""Each of the backtracker's bounds on a cost, on random puzzles, against brute force."""

import itertools
import os
import random
from unittest import mock

from commands import CommandTest


def table(rng, rows, columns):
    return [[rng.randint(-5, 30) for _ in range(columns)] for _ in range(rows)]


def total(prices, values):
    return sum(row[value] for row, value in zip(prices, values))


def tour(rng):
    n = rng.randint(3, 7)
    d = table(rng, n, n)
    if rng.random() < 0.5:
        d = [[d[min(a, b)][max(a, b)] for b in range(n)] for a in range(n)]
    trips = [(0, *rest, 0) for rest in itertools.permutations(range(1, n))]
    return (f"let d = {d}\nvar x[{n}] in 0..{n - 1}\nrequire circuit(x)",
            f"sum(d[i][x[i]] for i in 0..{n - 1})",
            [sum(d[a][b] for a, b in zip(trip, trip[1:])) for trip in trips])


def matching(rng):
    d = table(rng, 4, 6)
    tops = [rng.randint(3, 5) for _ in d]
    rows = [x for x in itertools.product(*(range(top + 1) for top in tops)) if len(set(x)) == 4]
    return (f"let d = {d}\n"
            + "".join(f"var {name} in 0..{top}\n" for name, top in zip("pqrs", tops))
            + "var paid in -99..199\nrequire distinct([p, q, r, s])\n"
            + "require paid == d[0][p] + d[1][q] + d[2][r] + d[3][s]",
            "paid", [total(d, x) for x in rows])


def needs(rng):
    weights = [rng.randint(1, rng.choice([1, 9])) for _ in range(9)]
    groups = [(rng.sample(range(9), rng.randint(3, 5)), rng.randint(1, 2)) for _ in range(7)]
    rows = [x for x in itertools.product([0, 1], repeat=9)
            if all(sum(x[i] for i in group) >= least for group, least in groups)]
    return (f"let w = {weights}\nvar x[9] in 0..1\n"
            + "\n".join(f"require count(x[i] == 1 for i in {group}) >= {least}"
                        for group, least in groups),
            "sum(w[i] * x[i] for i in 0..8)",
            [sum(w * taken for w, taken in zip(weights, x)) for x in rows])


def loads(rng):
    d = table(rng, 6, 3)
    limits = [(table(rng, 6, 3), rng.randint(55, 80)) for _ in range(rng.randint(1, 3))]
    rows = [x for x in itertools.product(range(3), repeat=6)
            if all(total(load, x) <= most for load, most in limits)]
    return (f"let d = {d}\nvar x[6] in 0..2\n"
            + "\n".join(f"require sum({load}[i][x[i]] for i in 0..5) <= {most}"
                        for load, most in limits),
            "sum(d[i][x[i]] for i in 0..5)", [total(d, x) for x in rows])


def shared_sum(rng):
    times, extra = rng.randint(1, 2), rng.randint(0, 2)
    rows = [x for x in itertools.product(range(3), repeat=7)
            if times * x.count(1) == x.count(2) + extra and (1, 2) not in zip(x, x[1:])]
    return (f"var x[7] in 0..2\nrequire {times} * count(x, 1) == count(x, 2) + {extra}\n"
            "require [a != 1 or b != 2 for a, b in windows(x, 2)]",
            "3 - count(x, 1)", [3 - x.count(1) for x in rows])


def differences(rng):
    low, rising = rng.randint(-3, 70), rng.random() < 0.5
    values = range(low, low + (13 if rising else 6))
    rows = itertools.combinations(values, 4) if rising else itertools.product(values, repeat=4)
    return (f"var x[4] in {low - rng.choice([0, 60])}..{values[-1]}\n"
            f"require [a >= {low} for a in x]\n"
            "require distinct(b - a for a, b in pairs(x))\n"
            + ("require [a < b for a, b in windows(x, 2)]" if rising else ""),
            "x[3] - x[1] + x[0]",
            [x[3] - x[1] + x[0] for x in rows
             if len({b - a for a, b in itertools.combinations(x, 2)}) == 6])


def intervals(rng):
    opens, lengths, tails = ([rng.randint(1, top) for _ in range(5)] for top in (40, 20, 40))

    def finish(order):
        now = last = 0
        for i in order:
            now = max(now, opens[i]) + lengths[i]
            last = max(last, now + tails[i])
        return last

    return (f"let o = {opens}\nlet n = {lengths}\nlet t = {tails}\nvar x[5] in 0..150\n"
            "require [x[i] >= o[i] for i in 0..4]\n"
            "require [x[i] + n[i] <= x[j] or x[i] > x[j] + n[j] - 1 for i, j in pairs(0..4)]",
            "max(x[i] + n[i] + t[i] for i in 0..4)",
            [finish(order) for order in itertools.permutations(range(5))])


class CostBounds(CommandTest):
    def test_the_best_and_how_many_reach_it(self):
        names = []
        for kind in [tour, matching, needs, loads, shared_sum, differences, intervals]:
            for seed in range(15):
                rules, cost, costs = kind(random.Random(seed))
                lines = [rules, f"minimise {cost}"]
                if costs:
                    lines.append(f"expect best {min(costs)}")
                if kind is not intervals:
                    lines.append(f"expect {costs.count(min(costs, default=0))}")
                names.append(self.write(f"{kind.__name__}-{seed}.pzl", "\n".join(lines) + "\n"))
        for method in ["4", "5"]:
            with self.subTest(method), mock.patch.dict(os.environ, PZL_POLICY="only=" + method):
                self.lines("test", *names, "--engine", "backtrack")
