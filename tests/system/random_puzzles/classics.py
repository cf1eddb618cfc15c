"""Puzzles over `var`s, of the kinds that engines may have reasoning of their own for."""

from itertools import combinations
from math import prod
from operator import add, mul, sub

from .expressions import Expr, Expressions, Terms, applied, listed, literal
from .meanings import COMPARISONS, distinct
from .puzzle import MOST_CANDIDATES, Puzzle, Var
from .rules import Rules


def rule(template, holds, *parts):
    return applied(f"require {template}", holds, *parts)


def weighted_sum(weights, entries):
    terms = [applied("{} * {}", mul, literal(k), n) for k, n in zip(weights, entries)]
    return applied("sum({})", sum, listed(terms))


class Classic(Puzzle):
    """One list of unknowns. It is given the `usual_rules` that leave a solution, and now and then
    some random ones."""

    def lay_out(self):
        self.vars = [self.random_var()]
        self.entries = self.vars[0].entries()
        self.statements.append(self.vars[0].statement())
        self.solutions = list(self.candidates())
        return True

    def add_rules(self):
        for usual in self.usual_rules():
            self.require(usual)
        if self.rng.random() < 0.3:
            super().add_rules()


class Sack(Classic):
    def random_var(self):
        kinds = [(9, [0, 1]), (10, [0, 1]), (6, [0, 1, 2]), (5, [-1, 0, 3])]
        things, values = self.rng.choice(kinds)
        return Var(0, (things,), values, values == [0, 1] and self.rng.random() < 0.5)

    def weights(self):
        return self.rng.choices(range(self.rng.choice([1, 1, 0, -6]), 12), k=len(self.entries))

    def usual_rules(self):
        rng = self.rng
        for _ in range(rng.choice([1, 1, 2])):
            weights, symbol = self.weights(), rng.choice(["<=", "<=", "<=", ">=", "==", "<"])
            load, capacity = weighted_sum(weights, self.entries), literal(sum(weights) // 2)
            yield rule(f"{{}} {symbol} {{}}", COMPARISONS[symbol], load, capacity)

    def usual_objective(self):
        return max, weighted_sum(self.weights(), self.entries)


class Shop(Classic):
    """Tasks with starts and lengths. Most pairs may not overlap, and a few have an order."""

    def random_var(self):
        tasks, times = self.rng.choice([(3, 13), (4, 7), (4, 7), (5, 5)])
        self.lengths = self.rng.choices(range(self.rng.randint(0, 1), times // 2 + 1), k=tasks)
        first = self.rng.choice([0, 0, -2])
        return Var(0, (tasks,), list(range(first, first + times)))

    def ends(self):
        return [
            applied("{} + {}", add, start, literal(length))
            for start, length in zip(self.entries, self.lengths)
        ]

    def usual_rules(self):
        rng = self.rng
        for (a, a_end), (b, b_end) in combinations(zip(self.entries, self.ends()), 2):
            kind = rng.random()
            if kind < 0.15:
                yield rule("{} <= {}", COMPARISONS["<="], a_end, b)
            elif kind < 0.9:
                apart = "{} <= {} or {} <= {}"
                yield rule(apart, lambda p, q, r, s: p <= q or r <= s, a_end, b, b_end, a)

    def usual_objective(self):
        summary = self.rng.choice([max, max, max, sum])
        return min, applied(f"{summary.__name__}({{}})", summary, listed(self.ends()))


class Ruler(Classic):
    """Marks whose distances differ, or queens, which differ after a shift."""

    def random_var(self):
        marks, places = self.rng.choice([(3, 12), (4, 7), (4, 8), (5, 5)])
        return Var(0, (marks,), list(range(places)))

    def usual_rules(self):
        rng, marks = self.rng, self.entries
        if len(marks) < 5 and rng.random() < 0.7:
            for a, b in list(zip(marks, marks[1:]))[rng.choice([0, 0, 1]):]:
                yield rule("{} < {}", COMPARISONS["<"], a, b)
            gaps = [applied("{} - {}", sub, b, a) for a, b in combinations(marks, 2)]
            yield rule("distinct({})", distinct, listed(gaps))
            return
        for step in rng.sample([0, 1, -1], rng.randint(2, 3)):
            lines = [
                applied("{} + {}", add, mark, literal(step * at))
                for at, mark in enumerate(marks)
            ]
            yield rule("distinct({})", distinct, listed(lines))

    def usual_objective(self):
        largest = applied("max({})", max, listed(self.entries))
        return min, self.rng.choice([self.entries[-1], largest])


class Guards(Classic):
    """Each rule asks for a guard on one of a few posts, or forbids two together."""

    def random_var(self):
        return Var(0, (self.rng.randint(7, 10),), [0, 1])

    def usual_rules(self):
        rng = self.rng
        for _ in range(rng.randint(4, 10)):
            posts = listed(rng.sample(self.entries, rng.randint(2, 4)))
            if rng.random() < 0.8:
                yield rule("any(post == 1 for post in {})", any, posts)
            else:
                yield rule("sum({}) <= 1", lambda guards: sum(guards) <= 1, posts)

    def usual_objective(self):
        return min, Expr("sum(v0)", lambda world: sum(world.solution.vars[0]))


class Apart(Puzzle):
    """No rule reads two of its `var`s, so that only an objective or a helper can join them."""

    def lay_out(self):
        self.add_vars(self.rng.randint(2, 4))
        candidates = prod(len(var.values) ** var.size for var in self.vars)
        if any(isinstance(var.values[0], str) for var in self.vars) or candidates > MOST_CANDIDATES:
            return False
        self.solutions = list(self.candidates())
        return candidates >= 50

    def expressions(self, var):
        terms = Terms(integers=var.values)
        Rules(self.rng, self).add_var(terms, var)
        return Expressions(self.rng, terms)

    def add_rules(self):
        for var in self.vars * 2:
            self.require(rule("{}", bool, self.expressions(var).truth(1)), fewest=8)

    def usual_objective(self):
        summary = self.rng.choice([sum, sum, max, min])
        parts = [self.expressions(var).linear() for var in self.vars[self.rng.randint(0, 1):]]
        return min, applied(f"{summary.__name__}({{}})", summary, listed(parts))
