"""A random puzzle, with every solution found by trying every candidate against every rule."""

import random
from dataclasses import dataclass
from itertools import islice, permutations, product
from math import prod
from typing import NamedTuple

from . import pieces as piece_sets
from .board import Board
from .expressions import BIG, Expr, World, applied, indexed, literal, literal_text
from .lattices import LATTICES, SQUARE
from .rules import Rules

MOST_CANDIDATES = 1500
GRIDS = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (2, 1, 2), (2, 2, 2), (1, 2, 1, 2)]


class Solution(NamedTuple):
    values: tuple
    vars: tuple  # Per `var`, a tuple of its entries, row by row.
    placements: frozenset
    links: tuple = ()  # Each pair of cells, with its value.
    cut: frozenset = frozenset()  # The regions, if they are not made by values or links.


@dataclass
class Var:
    place: int
    shape: tuple  # Its length at each depth.
    values: list
    truth_valued: bool = False

    @property
    def name(self):
        return f"v{self.place}"

    @property
    def size(self):
        return prod(self.shape)

    def statement(self):
        brackets = "".join(f"[{length}]" for length in self.shape)
        return f"var {self.name}{brackets} in {values_text(self.values, self.truth_valued)}"

    def candidates(self):
        return list(product(self.values, repeat=self.size))

    def nested(self, entries):
        entries = list(entries)
        for length in reversed(self.shape):
            entries = [entries[at:][:length] for at in range(0, len(entries), length)]
        return entries[0]

    def whole(self):
        return Expr(self.name, lambda world: self.nested(world.solution.vars[self.place]))

    def flat(self):
        entries = self.whole()
        for _ in self.shape[1:]:
            entries = applied("flatten({})", lambda rows: sum(rows, []), entries)
        return entries

    def parts(self, depth):
        """All that so many constant indices can give."""
        found = [self.whole()]
        for length in self.shape[:depth]:
            found = [indexed(part, literal(at)) for part in found for at in range(length)]
        return found

    def entries(self):
        return [
            Expr(part.text, lambda world, at=at: world.solution.vars[self.place][at])
            for at, part in enumerate(self.parts(len(self.shape)))
        ]


def values_text(values, truth_valued):
    return literal_text(list(map(bool, values)) if truth_valued else values)


def random_truths(rng):
    """As 0 and 1, which is how pictures and JSON have them."""
    return rng.choice([[0, 1]] * 8 + [[1, 0]] * 3 + [[0], [1]])


def random_values(rng, size):
    kind = rng.random()
    if kind < 0.15:
        return rng.sample(["red", "green", "blue", "é", "x", "y"], min(size, 6))
    if kind < 0.22:
        return rng.sample(BIG + [0, 1], min(size, 10))
    if kind < 0.45:
        return rng.sample(range(-4, 8 + size), size)
    first = rng.choice([0, 0, 1, -1])
    return list(range(first, first + size))


class Puzzle:
    """Its `text` has the `solutions`. It has no `up to` line."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.clear()
        while not self.lay_out():
            self.clear()
        self.rules = []
        self.add_rules()

    @property
    def text(self):
        return "".join(f"{line}\n" for line in self.statements + self.rules if line)

    def is_plain_packing(self):
        return not (self.values or self.vars or self.rules or self.pairs)

    def has_visible_board(self):
        return bool({"values", "pieces", "links", "regions"} & set(self.unknowns()) - self.helpers)

    def unknowns(self):
        """What `helper` can stand before."""
        on_board = ["values"] * bool(self.values) + ["pieces"] * bool(self.pieces)
        on_board += ["links"] * bool(self.pairs) + ["regions"] * (self.regions == "regions")
        return on_board + [var.name for var in self.vars]

    def usual_objective(self):
        """What one would ask of a puzzle of this kind, if anything."""
        return None

    def rule_maker(self):
        return Rules(self.rng, self)

    def regions_in(self, solution):
        return solution.cut

    def clear(self):
        self.statements, self.values, self.vars, self.pieces, self.solutions = [], [], [], [], []
        self.board, self.tiles, self.names_known = None, None, True
        self.truth_valued = self.truth_links = False
        self.pairs, self.link_values, self.regions = [], [0], None
        self.helpers, self.shows, self.objective, self.best = set(), [], None, None

    def lay_out(self):
        """Picks everything but the rules. Returns whether there are few enough candidates."""
        rng = self.rng
        kind = rng.choice(["vars", "values", "values", "values", "pieces", "pieces", "both"])
        if kind != "vars":
            lattice = rng.choice(LATTICES + [SQUARE] * 4)
            self.board = Board(rng, lattice, rng.randint(3, 12 if kind == "pieces" else 9))
            self.statements += [lattice.statement, self.board.statement]
        if kind in ("values", "both"):
            self.add_values()
        if kind in ("pieces", "both"):
            self.add_pieces()
        if kind == "vars" or rng.random() < 0.2:
            self.add_vars(rng.randint(1, 4) if kind == "vars" else 1)
        if not self.suits() or prod(len(v.values) ** v.size for v in self.vars) > MOST_CANDIDATES:
            return False
        self.solutions = list(islice(self.candidates(), MOST_CANDIDATES + 1))
        enough = rng.choice([0] + [2] * 6 + [8] * 6 if self.pieces else [0] + [20] * 9)
        return enough <= len(self.solutions) <= MOST_CANDIDATES

    def suits(self):
        return True

    def add_values(self):
        rng, cells = self.rng, len(self.board.cells)
        if rng.random() < 0.15:
            self.values, self.truth_valued = random_truths(rng), True
            if cells <= 7 and rng.random() < 0.3:
                self.tiles = (self.values * cells)[:cells]
            kind = "tiles" if self.tiles else "values"
            self.statements.append(f"{kind} {values_text(self.tiles or self.values, True)}")
            return
        if cells > 7 or rng.random() < 0.65:
            most = int(MOST_CANDIDATES ** (1 / cells))
            self.values = random_values(rng, rng.choice([1] + [rng.randint(2, min(most, 9))] * 12))
            self.statements.append(f"values {literal_text(self.values)}")
            return
        copies = rng.choice([k for k in (1, 1, 2, 3) if cells % k == 0])
        entries = random_values(rng, cells // copies)
        if len(entries) * copies != cells or rng.random() < 0.4:
            entries = rng.choices(entries, k=cells // copies)
        self.values = list(dict.fromkeys(entries))
        self.tiles = entries * copies
        self.statements.append(f"tiles {literal_text(entries)} copies {copies}")

    def add_pieces(self):
        rng, board = self.rng, self.board
        kind = rng.random()
        if kind < 0.15:
            statements, self.pieces = piece_sets.polyform_pieces(rng, board)
            self.names_known = False
        elif kind < 0.3:
            statements, self.pieces = piece_sets.lettered_pieces(rng, board)
        else:
            statements, self.pieces = piece_sets.drawn_pieces(rng, board, self.values)
        self.statements += statements
        if rng.random() < 0.3:
            some = rng.choice([board.cells, rng.choices(board.cells, k=2)])
            board.optional = set(some)
            self.statements.append(f"optional {board.listed(some)}")

    def add_vars(self, how_many):
        rng = self.rng
        for place in range(how_many):
            if rng.random() < 0.4:
                shape, sizes = rng.choice(GRIDS), [2, 2, 3, 3, 4]
            else:
                shape = rng.choice([(), (), (1,), (2,), (3,), (4,), (5,)])
                sizes = [1, 2, 2, 3, 3, 4, 5, 6, 9] + [70] * (prod(shape) < 2)
            truth_valued = rng.random() < 0.2
            values = random_truths(rng) if truth_valued else random_values(rng, rng.choice(sizes))
            self.vars.append(Var(place, shape, values, truth_valued))
            self.statements.append(self.vars[-1].statement())

    def fillings(self, placements):
        if not self.values:
            return [()]
        puts = {cell: put for p in placements for cell, put in zip(p.cells, p.puts)}
        allowed = [self.values if puts.get(c) is None else [puts[c]] for c in self.board.cells]
        if not self.tiles:
            return product(*allowed)
        orders = dict.fromkeys(permutations(self.tiles))
        return (order for order in orders if all(map(list.__contains__, allowed, order)))

    def candidates(self):
        packings = piece_sets.packings(self.pieces, self.board) if self.pieces else [frozenset()]
        for placements in packings:
            for values in self.fillings(placements):
                for entries in product(*(var.candidates() for var in self.vars)):
                    yield Solution(values, entries, placements)

    def obeying(self, rule):
        return [solution for solution in self.solutions if rule.value(World(solution))]

    def require(self, rule, fewest=1):
        """Adds the rule if it leaves so many solutions. Returns whether it does."""
        kept = self.obeying(rule)
        if len(kept) >= fewest:
            self.rules.append(rule.text)
            self.solutions = kept
        return len(kept) >= fewest

    def add_rules(self):
        """Prefers rules that leave some solutions and take some away."""
        rules = self.rule_maker()
        wanted = self.rng.choice([0, 0, 1, 1, 2] if self.pieces else [0, 1, 1, 2, 2, 3, 3, 4, 6])
        for _ in range(6 * wanted):
            rule = rules.next()
            kept = self.obeying(rule)
            chance = 0.02 if not kept else 1 if 3 < len(kept) < len(self.solutions) else 0.15
            if self.rng.random() < chance:
                self.rules.append(rule.text)
                self.solutions = kept
                wanted -= 1
            if wanted == 0:
                break


class LargerPuzzle(Puzzle):
    """One that is large enough for layers and threads to take part, and beyond a brute force.

    Its `solutions` are only a sample, which serves to pick the rules.
    """

    def lay_out(self):
        rng, lattice = self.rng, self.rng.choice(LATTICES + [SQUARE] * 6)
        self.board = Board(rng, lattice, rng.randint(12, 24))
        self.statements += [lattice.statement, self.board.statement]
        if rng.random() < 0.35:
            self.add_pieces()
            return True
        cells = len(self.board.cells)
        self.values = random_values(rng, max(2, int(2e6 ** (1 / cells))))
        if rng.random() < 0.3:
            self.tiles = (self.values * cells)[:cells]
        kind = "tiles" if self.tiles else "values"
        self.statements.append(f"{kind} {literal_text(self.tiles or self.values)}")
        for _ in range(200):
            values = (
                rng.sample(self.tiles, cells) if self.tiles else rng.choices(self.values, k=cells)
            )
            self.solutions.append(Solution(tuple(values), (), frozenset()))
        return True
