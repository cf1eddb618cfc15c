"""Puzzles that are sure to have a feature which the general generator seldom puts to work."""

from itertools import islice, product
from math import prod

from . import meanings
from .board import Board
from .expressions import applied, indexed, listed, literal, random_circuit
from .lattices import LATTICES, SQUARE
from .pieces import twin_pieces
from .puzzle import MOST_CANDIDATES, Puzzle, Solution, Var
from .rules import Rules
from .symmetry import board_motions


class Featured(Puzzle):
    """Its first rule is a `featured_rule`, if one can be found that takes some solutions away."""

    def add_rules(self):
        rules = Rules(self.rng, self)
        for _ in range(20):
            rule = self.featured_rule(rules)
            kept = self.obeying(rule)
            if 1 < len(kept) < len(self.solutions):
                self.rules.append(rule.text)
                self.solutions = kept
                break
        super().add_rules()


class Grid(Featured):
    def suits(self):
        return any(len(var.shape) > 1 and len(var.values) > 1 for var in self.vars)

    def featured_rule(self, rules):
        return rules.looked_up(self.rng.choice([var for var in self.vars if len(var.shape) > 1]))


class Switches(Featured):
    def suits(self):
        return self.truth_valued or any(var.truth_valued for var in self.vars)

    def featured_rule(self, rules):
        return rules.logical()


class Mixed(Puzzle):
    """It has two kinds of unknown, one of them on the board, so that either can be a helper."""

    def suits(self):
        return self.board and len(self.unknowns()) > 1


class Tray(Puzzle):
    """Any number of copies of its pieces, and any cell may stay bare."""

    def lay_out(self):
        rng, lattice = self.rng, self.rng.choice(LATTICES + [SQUARE] * 6)
        self.board = board = Board(rng, lattice, rng.randint(8, 14))
        board.optional = set(board.cells)
        statements, self.pieces = twin_pieces(rng, board)
        kept = rng.choice([1, 1, 2])
        self.pieces = self.pieces[:kept]
        self.statements += [lattice.statement, board.statement, *statements[:kept]]
        self.statements.append("optional board")
        self.solutions = list(islice(self.candidates(), MOST_CANDIDATES + 1))
        return 8 <= len(self.solutions) <= MOST_CANDIDATES

    def usual_objective(self):
        copies = listed([Rules(self.rng, self).used(piece) for piece in self.pieces])
        return max, applied("sum({})", sum, copies)


class Twins(Featured):
    """A motion of the board swaps its two pieces, and a rule counts their copies."""

    def lay_out(self):
        lattice = self.rng.choice(LATTICES + [SQUARE] * 4)
        self.board = board = Board(self.rng, lattice, self.rng.randint(8, 12))
        board.optional = set(board.cells)
        statements, self.pieces = twin_pieces(self.rng, board)
        self.statements += [lattice.statement, board.statement, *statements, "optional board"]
        if all(names.get("L") != "R" for _, names in board_motions(board, self.pieces, "symmetry")):
            return False
        self.solutions = list(self.candidates())
        return 8 <= len(self.solutions) <= MOST_CANDIDATES

    def featured_rule(self, rules):
        return rules.rationed()


class Tour(Puzzle):
    """A long `circuit`. Each stop has only a few roads out, which keeps the candidates few."""

    def lay_out(self):
        rng, stops = self.rng, self.rng.randint(4, 8)
        values = list(range(rng.choice([0, 0, -1]), stops + rng.choice([0, 0, 1])))
        circuits = [random_circuit(rng, stops) for _ in range(rng.randint(1, 4))]
        roads = [sorted({*ends, *rng.sample(values, rng.randint(0, 2))}) for ends in zip(*circuits)]
        if prod(map(len, roads)) > 4 * MOST_CANDIDATES:
            return False
        self.vars = [Var(0, (stops,), values)]
        self.statements += [self.vars[0].statement(), "require circuit(v0)"]
        self.statements += [f"require v0[{at}] in {ends}" for at, ends in enumerate(roads)]
        tours = filter(meanings.circuit, product(*roads))
        self.solutions = [Solution((), (tour,), frozenset()) for tour in tours]
        return len(self.solutions) >= rng.choice([1, 6, 6, 6])

    def usual_objective(self):
        rng, stops = self.rng, self.vars[0].entries()
        legs = [indexed(literal(rng.choices(range(-1, 9), k=len(stops))), to) for to in stops]
        return min, applied("sum({})", sum, listed(legs))
