"""Puzzles with links or regions, and boards that wrap round."""

from itertools import combinations, islice, product

from . import networks
from .board import Board
from .classics import weighted_sum
from .expressions import Expr, indexed, literal
from .lattices import LATTICES, SQUARE
from .line_rules import LineRules
from .puzzle import Puzzle, values_text
from .symmetry import board_motions
from .wrapping import WrappedBoard

MOST = 4100  # Candidates: enough for a link on each side of 3 by 3 squares.
LINK_VALUES = [[0, 1]] * 12 + [[0, 1, 2]] * 3 + [[-1, 0, 2], [1, 2], [0, 3]]
# What lies on the board. Both lists have a prime length, as the seed steps through them.
KINDS = [
    *["links"] * 6,
    *["regions"] * 3,
    *["values by-value"] * 2,
    *["links by-links"] * 2,
    "links values",
    "links values by-value",
    "links values by-links",
    "links pieces",
    "links regions",
    "regions values",
]
WRAPPED_KINDS = ["values"] * 4 + ["pieces"] * 7 + ["values pieces"] * 2 + KINDS[::2]


class Lined(Puzzle):
    board_kind, kinds = Board, KINDS

    def __init__(self, seed):
        self.kind = self.kinds[7 * seed % len(self.kinds)].split()
        super().__init__(seed)

    def rule_maker(self):
        return LineRules(self.rng, self)

    def lay_out(self):
        rng, lattice = self.rng, self.rng.choice(LATTICES + [SQUARE] * 6)
        kind = self.kind
        most = 7 if "regions" in kind else 12 if kind == ["pieces"] else 9
        self.board = self.board_kind(rng, lattice, rng.randint(3, most))
        self.statements += [lattice.statement, self.board.statement]
        self.adjacent = self.board.adjacent()
        adders = {"values": self.add_values, "pieces": self.add_pieces, "links": self.add_links}
        adders["vars"] = lambda: self.add_vars(1)
        present = [name for name in adders if name in kind] + ["vars"] * (rng.random() < 0.15)
        # Links and `var`s take their slots in any order, but pieces need to know the values.
        for name in sorted(rng.sample(present, len(present)), key="pieces".__eq__):
            adders[name]()
        self.regions = next((k for k in ("regions", "by-value", "by-links") if k in kind), None)
        if self.regions:
            line = "regions" if self.regions == "regions" else f"regions by {self.regions[3:]}"
            self.statements.insert(rng.randint(1, len(self.statements)), line)
        if len(self.link_values) ** len(self.pairs) > MOST or not self.suits():
            return False
        self.solutions = list(islice(self.candidates(), MOST + 1))
        enough = 2 if self.pieces else 30
        return enough <= len(self.solutions) <= MOST

    def suits(self):
        """Where one thing alone lies on the board, there is mostly room for several loops."""
        if self.board.steps and not self.names_known:
            return False  # Two shapes may fold onto the same cells, and differ only by name.
        edges = self.pairs if "links" in self.kind else self.adjacent
        is_alone = len([name for name in self.kind if not name.startswith("by-")]) == 1
        is_rich = len(edges) > len(self.board.cells)
        return edges and (is_rich or not is_alone or self.rng.random() < 0.03)

    def add_links(self):
        rng, board = self.rng, self.board
        self.link_values = rng.choice(LINK_VALUES)
        self.truth_links = self.link_values == [0, 1] and rng.random() < 0.2
        statement = f"links {values_text(self.link_values, self.truth_links)}"
        self.pairs = list(map(tuple, board.adjacent()))
        if rng.random() < 0.35:
            pairs = self.other_pairs()
            self.pairs = sorted({tuple(sorted(pair)) for pair in pairs})
            statement += f" on [{', '.join(map(board.listed, pairs))}]"
        self.statements.append(statement)

    def other_pairs(self):
        """In any order, and with repeats. Some motions of the board may keep them."""
        rng, every = self.rng, list(combinations(self.board.cells, 2))
        pairs = rng.sample(every, min(len(every), rng.randint(2, 7)))
        motions = [cells for cells, _ in board_motions(self.board, [], "symmetry")]
        for cells in rng.sample(motions, min(len(motions), rng.choice([0, 1, 2, 99]))):
            pairs += [(cells[a], cells[b]) for a, b in pairs[:16]]
        return pairs

    def candidates(self):
        cuts = list(networks.cuts(self.board)) if self.regions == "regions" else [frozenset()]
        for solution in super().candidates():
            for values in product(self.link_values, repeat=len(self.pairs)):
                for cut in cuts:
                    yield solution._replace(links=tuple(zip(self.pairs, values)), cut=cut)

    def regions_in(self, solution):
        """Empty where they follow from helpers that have been taken away."""
        if self.regions == "by-value" and solution.values:
            held = solution.values
            joined = [(a, b) for a, b in self.adjacent if held[a] == held[b]]
        elif self.regions == "by-links" and solution.links:
            joined = [pair for pair, value in solution.links if value != 0]
        else:
            return solution.cut
        return networks.groups(self.board.cells, tuple(joined))

    def add_rules(self):
        """Its brute force and its listings are kept short."""
        rules = self.rule_maker()
        for _ in range(6 if self.pairs or self.regions else 0):
            if not self.rules:
                self.require_if_telling(rules.featured())
        for _ in range(8):
            if len(self.solutions) > self.rng.choice([60, 300, 600]):
                self.require_if_telling(rules.next())
        if self.rng.random() < 0.4:
            super().add_rules()

    def require_if_telling(self, rule):
        kept = self.obeying(rule)
        if 2 < len(kept) < len(self.solutions):
            self.rules.append(rule.text)
            self.solutions = kept

    def usual_objective(self):
        if not self.pairs:
            return None
        links = Expr("links", lambda world: [value for _, value in world.solution.links])
        entries = [indexed(links, literal(at)) for at in range(len(self.pairs))]
        costs = self.rng.choices(range(-3, 6), k=len(entries))
        return self.rng.choice([min, max]), weighted_sum(costs, entries)


class Wrapped(Lined):
    board_kind, kinds = WrappedBoard, WRAPPED_KINDS


class LargerLined(Lined):
    """Beyond a brute force, as LargerPuzzle is. Its rules are the usual ones of such puzzles."""

    def lay_out(self):
        rng, lattice = self.rng, self.rng.choice(LATTICES + [SQUARE] * 8)
        self.board = rng.choice([Board, Board, WrappedBoard])(rng, lattice, rng.randint(9, 18))
        self.statements += [lattice.statement, self.board.statement]
        if rng.random() < 0.3:
            self.regions = "regions"
            self.statements.append("regions")
            return len(self.board.adjacent()) in range(12, 19)
        self.add_links()
        return 2**14 < len(self.link_values) ** len(self.pairs) < 2**21

    def add_rules(self):
        rules = self.rule_maker()
        makers = [rules.sizes] if self.regions else [rules.network, rules.degrees]
        self.rules += [make().text for make in makers + [rules.featured] * self.rng.randint(0, 1)]
