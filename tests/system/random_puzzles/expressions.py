"""Random expressions. Each has its text, and a function that gives its value in a World."""

from dataclasses import dataclass, field, replace
from math import prod
from typing import Callable

from . import meanings
from .meanings import ARITHMETIC, COMPARISONS, CONNECTIVES, EQUALITIES, ORDERINGS, Undefined

BIG = [2**31, 2**32 + 1, 2**62, 2**63 - 1, 2**63, 2**64, -(2**63), 10**30 + 57]


@dataclass
class World:
    solution: object
    bound: dict = field(default_factory=dict)  # Loop variables.

    def binding(self, names, entry):
        entries = [entry] if len(names) == 1 else entry
        return World(self.solution, {**self.bound, **dict(zip(names, entries))})

    def placement_on(self, cell):
        return next((p for p in self.solution.placements if cell in p.cells), None)


@dataclass(frozen=True)
class Expr:
    text: str
    value: Callable
    constant: bool = False


def literal_text(value):
    if isinstance(value, list):
        return f"[{', '.join(map(literal_text, value))}]"
    if isinstance(value, str):
        return f'"{value}"'
    return f"({value})" if value < 0 else str(value).lower()


def literal(value):
    return Expr(literal_text(value), lambda _: value, True)


def formed(template, value, *parts):
    """Raises Undefined for an undefined constant, which would be an error in the file."""
    constant = all(part.constant for part in parts)
    if constant:
        value(None)
    return Expr(template.format(*(part.text for part in parts)), value, constant)


def applied(template, function, *parts):
    return formed(template, lambda world: function(*(p.value(world) for p in parts)), *parts)


def judged(expr):
    """As a truth value, which is false where it is undefined."""

    def value(world):
        try:
            return expr.value(world)
        except Undefined:
            return False

    return replace(expr, value=value)


def listed(parts):
    return applied(f"[{', '.join('{}' for _ in parts)}]", lambda *entries: list(entries), *parts)


def chosen(condition, yes, no):
    def value(world):
        return (yes if condition.value(world) else no).value(world)

    return formed("({} if {} else {})", value, yes, condition, no)


def element(parts, index):
    def value(world):
        return parts[meanings.place_in(len(parts), index.value(world))].value(world)

    if index.constant:
        meanings.place_in(len(parts), index.value(None))
    return formed("{}[{}]", value, listed(parts), index)


def indexed(entries, index):
    return applied("{}[{}]", lambda a, i: a[meanings.place_in(len(a), i)], entries, index)


def backwards(entries):
    return applied("reverse({})", lambda a: a[::-1], entries)


def random_circuit(rng, length):
    order = rng.sample(range(length), length)
    return [order[(order.index(at) + 1) % length] for at in range(length)]


@dataclass
class Terms:
    """What an expression may be made of."""

    numbers: list = field(default_factory=list)
    strings: list = field(default_factory=list)
    truths: list = field(default_factory=list)
    number_lists: list = field(default_factory=list)
    string_lists: list = field(default_factory=list)
    truth_lists: list = field(default_factory=list)
    alike: list = field(default_factory=list)  # Groups of lists of numbers, each of one shape.
    integers: list = field(default_factory=list)  # Constants that are likely to matter.
    words: list = field(default_factory=list)  # Such strings.
    truth_valued: bool = False  # Whether some of the truths are unknowns.


class Expressions:
    def __init__(self, rng, terms):
        self.rng = rng
        self.terms = terms

    def one_of(self, *makers):
        while True:
            try:
                return self.rng.choice(makers)()
            except Undefined:
                continue

    def several(self, make, depth, least=1):
        return [make(depth) for _ in range(self.rng.randint(least, 4))]

    def infix(self, table, left, right):
        symbol = self.rng.choice(list(table))
        return applied(f"({{}} {symbol} {{}})", table[symbol], left, right)

    def integer(self):
        if self.rng.random() < 0.04:
            return self.rng.choice(BIG)
        return self.rng.choice(self.terms.integers + [-1, 0, 1, 2, 3, self.rng.randint(-4, 12)])

    def number(self, depth):
        rng, below = self.rng, depth - 1
        if depth <= 0 or rng.random() < 0.2:
            if self.terms.numbers and rng.random() < 0.8:
                return rng.choice(self.terms.numbers)
            return literal(self.integer())
        return self.one_of(
            *[lambda: self.infix(ARITHMETIC, self.number(below), self.number(below))] * 6,
            lambda: applied("(-{})", lambda n: -n, self.number(below)),
            lambda: applied("abs({})", abs, self.number(below)),
            lambda: applied("({} ** {})", meanings.power, self.number(below), self.exponent()),
            lambda: applied("({} + 0)", int, self.settled(below)),
            lambda: applied("sum({})", sum, self.numbers(below)),
            lambda: applied("product({})", prod, self.numbers(below)),
            lambda: applied("min({}, {})", min, self.number(below), self.number(below)),
            lambda: applied("max({})", max, self.numbers(below, least=1)),
            lambda: applied("number({})", meanings.number, self.numbers(below)),
            lambda: applied("number({}, {})", meanings.number, self.numbers(below), self.number(0)),
            lambda: applied("count({})", sum, self.truths(below)),
            lambda: applied("count({}, {})", list.count, *self.list_and_entry(below)),
            lambda: applied("index({}, {})", meanings.index_of, *self.list_and_entry(below)),
            lambda: chosen(self.truth(below), self.number(below), self.number(below)),
            lambda: element(self.several(self.number, below), self.number(below)),
            self.entry_of_table,
        )

    def exponent(self):
        return applied("min({}, 3)", lambda n: min(n, 3), self.number(0))

    def entry_of_table(self):
        table = [[self.integer() for _ in range(3)] for _ in range(self.rng.randint(1, 3))]

        def look_up(rows, i, j):
            return rows[meanings.place_in(len(rows), i)][meanings.place_in(3, j)]

        i, j = self.number(0), self.number(0)
        meanings.defined_if(not i.constant and not j.constant)
        return applied("{}[{}][{}]", look_up, literal(table), i, j)

    def numbers(self, depth, least=0):
        if not self.terms.number_lists or self.rng.random() < 0.35:
            return listed(self.several(self.number, depth))
        whole = self.rng.choice(self.terms.number_lists)
        if least > 0 or self.rng.random() < 0.15:
            return applied("({} + [{}])", lambda a, b: a + [b], whole, self.number(depth))
        if self.rng.random() < 0.15:
            return backwards(whole)
        return whole

    def string(self, depth):
        if depth > 0 and self.rng.random() < 0.3:
            return self.one_of(
                lambda: chosen(self.truth(depth - 1), self.string(0), self.string(0)),
                lambda: element(self.several(self.string, 0), self.number(depth - 1)),
            )
        if self.terms.strings and self.rng.random() < 0.65:
            return self.rng.choice(self.terms.strings)
        return literal(self.rng.choice(self.terms.words + ["other"]))

    def wants_strings(self):
        strings = len(self.terms.strings) + len(self.terms.string_lists)
        numbers = len(self.terms.numbers) + len(self.terms.number_lists)
        return self.rng.random() * (strings + numbers) < strings

    def list_and_entry(self, depth, strings=None):
        if not (self.wants_strings() if strings is None else strings):
            return self.numbers(depth), self.number(depth)
        lists = self.terms.string_lists + [listed(self.several(self.string, depth))]
        return self.rng.choice(lists), self.string(depth)

    def truths(self, depth):
        if self.terms.truth_lists and self.rng.random() < 0.6:
            return self.rng.choice(self.terms.truth_lists)
        return listed(self.several(self.truth, depth))

    def truth(self, depth):
        if self.terms.truths and self.rng.random() < 0.3:
            return self.rng.choice(self.terms.truths)
        if depth <= 0 or self.rng.random() < 0.6:
            return judged(self.comparison(depth) if self.rng.random() < 0.5 else self.usual(depth))
        below = depth - 1
        return self.one_of(
            *[lambda: self.infix(CONNECTIVES, self.truth(below), self.truth(below))] * 4,
            lambda: self.infix(EQUALITIES, self.settled(below), self.settled(below)),
            lambda: applied("(not {})", lambda holds: not holds, self.truth(below)),
            lambda: applied("all({})", all, self.truths(below)),
            lambda: applied("any({})", any, self.truths(below)),
            lambda: judged(element(self.several(self.truth, below), self.number(0))),
            lambda: chosen(self.truth(below), self.truth(below), self.truth(below)),
            lambda: self.infix(CONNECTIVES, literal(self.rng.random() < 0.5), self.truth(below)),
        )

    def settled(self, depth):
        """A truth to use as a number. A bare `b[i]` out of range would be undefined, not 0."""
        holds = self.truth(depth)
        if not self.terms.truth_valued:
            return holds
        other = self.rng.choice([literal(True), literal(False), self.truth(0)])
        return self.infix(CONNECTIVES, *self.rng.sample([holds, other], 2))

    def comparison(self, depth):
        below = depth - 1
        if self.terms.strings and self.wants_strings():
            other = self.string(depth) if self.rng.random() < 0.95 else self.number(0)
            return self.infix(EQUALITIES, self.string(depth), other)
        return self.one_of(
            *[lambda: self.infix(COMPARISONS, self.number(depth), self.number(below))] * 6,
            lambda: applied(
                "({} divides {})", meanings.divides, self.number(0), self.number(depth)
            ),
            lambda: applied("prime({})", meanings.is_prime, self.number(depth)),
            lambda: self.chain([self.number(below) for _ in range(3)]),
            lambda: self.infix(EQUALITIES, *self.alike(below, 2)),
            lambda: self.ordered_lists(below),
        )

    def chain(self, parts):
        first, second = self.rng.choices(list(COMPARISONS), k=2)

        def holds(a, b, c):
            return COMPARISONS[first](a, b) and COMPARISONS[second](b, c)

        return applied(f"({{}} {first} {{}} {second} {{}})", holds, *parts)

    def alike(self, depth, how_many):
        """Lists of one shape. They share entries, so that the first seldom decides alone."""
        rng = self.rng
        if self.terms.alike and rng.random() < 0.5:
            group = rng.choice(self.terms.alike)
            return rng.sample(group * (how_many - 1), how_many)
        first = self.several(self.number, depth) if rng.random() < 0.95 else []
        others = [
            [rng.choice([part, self.number(0), self.number(0)]) for part in first]
            for _ in range(how_many - 1)
        ]
        cut = rng.randint(0, len(first))
        if rng.random() < 0.25:
            return [listed([listed(p[:cut]), listed(p[cut:])]) for p in [first] + others]
        return [listed(parts) for parts in [first] + others]

    def ordered_lists(self, depth):
        if self.rng.random() < 0.15:
            return self.chain(self.alike(depth, 3))
        return self.infix(ORDERINGS, *self.alike(depth, 2))

    def circuit(self, depth):
        """Mostly a true circuit with some entries left open, since few lists are one by chance."""
        rng = self.rng
        if rng.random() < 0.2:
            return applied("circuit({})", meanings.circuit, self.numbers(depth))
        length = rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6])
        parts, others = (list(map(literal, random_circuit(rng, length))) for _ in range(2))
        for at in rng.sample(range(length), min(length, rng.randint(1, 3))):
            parts[at] = self.one_of(
                lambda: self.number(depth),
                lambda: applied("({} % {})", ARITHMETIC["%"], self.number(0), literal(length)),
                lambda: chosen(self.truth(0), parts[at], others[at]),
            )
        return applied("circuit({})", meanings.circuit, listed(parts))

    def usual(self, depth):
        """The kinds of rule that the engines treat specially."""
        rng, below = self.rng, depth - 1
        strings = self.wants_strings()
        if strings or rng.random() < 0.3:
            entries, entry = self.list_and_entry(below, strings)
            how_many = literal(rng.randint(0, 3))
            # The language refuses to look for a cell in a list of cells.
            plain = applied("({} + 0)", lambda n: n, self.number(below))
            entry_value = literal(rng.choice(self.terms.words or [""])) if strings else plain
            return self.one_of(
                lambda: applied("distinct({})", meanings.distinct, entries),
                lambda: applied("({} in {})", lambda a, b: a in b, entry_value, entries),
                lambda: applied("({} not in {})", lambda a, b: a not in b, entry_value, entries),
                lambda: self.infix(
                    COMPARISONS, applied("count({}, {})", list.count, entries, entry), how_many
                ),
            )
        modulus = literal(rng.choice([2, 3, 4, 5, 7]))
        return self.one_of(
            lambda: self.infix(
                COMPARISONS, self.linear(), literal(self.integer() + self.integer())
            ),
            lambda: self.infix(ORDERINGS, self.linear(), self.linear()),
            lambda: applied("({} divides {})", meanings.divides, modulus, self.linear()),
            lambda: self.infix(
                EQUALITIES,
                applied("({} % {})", ARITHMETIC["%"], self.linear(), modulus),
                literal(rng.randint(0, 2)),
            ),
            lambda: applied("runs({}, {})", meanings.runs, self.numbers(below), self.lengths()),
            lambda: applied("distinct({})", meanings.distinct, self.numbers(below)),
            self.table,
            lambda: self.circuit(below),
        )

    def linear(self):
        def weighted(_):
            return applied("{} * {}", ARITHMETIC["*"], literal(self.integer()), self.number(0))

        return self.one_of(
            lambda: applied("sum({})", sum, self.numbers(0)),
            lambda: applied("number({})", meanings.number, self.numbers(0)),
            lambda: applied("sum({})", sum, listed(self.several(weighted, 0))),
        )

    def lengths(self):
        if self.rng.random() < 0.1:
            length = applied("max({}, 1)", lambda n: max(n, 1), self.number(0))
            return listed([length])
        return literal([self.rng.randint(1, 3) for _ in range(self.rng.randint(0, 2))])

    def table(self):
        columns = self.several(self.number, 0, least=2)
        rows = [[self.integer() for _ in columns] for _ in range(self.rng.randint(1, 14))]
        if self.rng.random() < 0.3:
            return applied(
                "({} not in {})", lambda a, b: a not in b, listed(columns), literal(rows)
            )
        return applied("({} in {})", lambda a, b: a in b, listed(columns), literal(rows))
