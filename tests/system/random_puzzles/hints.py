"""Puzzles for `pzl hint`, and a brute force that confirms each of its steps.

A candidate obeys only what always counts: it may leave cells bare, and use tiles and pieces any
number of times. Sets of candidates are the bits of a number.
"""

import re
from collections import Counter, defaultdict
from copy import copy
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import and_

from .board import NAMES, Board, picture
from .expressions import Expr, World, applied, indexed, literal
from .extended import hide_some
from .lined import Lined, Wrapped
from .pieces import ANY, placements_of
from .puzzle import Puzzle
from .rules import area, held, of_cell, owner

MOST_CANDIDATES = 1200
BARE = ("", ())
# Many of these together make for longer steps.
WEAK_RULES = [
    ("{} != {}", lambda a, b: a != b),
    ("{} != {}", lambda a, b: a != b),
    ("{} <= {}", lambda a, b: a <= b),
    ("distinct([{}, {}, {}])", lambda a, b, c: len({a, b, c}) == 3),
    ("{} + {} != {}", lambda a, b, c: a + b != c),
    ("({} + {} + {}) % 2 == 1", lambda a, b, c: (a + b + c) % 2 == 1),
    ("{} == {} or {} < {}", lambda a, b, c, d: a == b or c < d),
]


def is_one_rule(text):
    if clues := re.search(r'givens """(.*)""" by', text, re.S):
        return len(re.findall(r"[^\s.|?]+", clues[1])) == 1
    return not re.search(r"^(for |require \[.* for )", text, re.M)


def weak_rule(rng, numbers):
    template, holds = rng.choice(WEAK_RULES)
    return applied(f"require {template}", holds, *rng.sample(numbers, template.count("{}")))


class Hinted:
    """Each of its `rules` is one rule, a clue or some givens, and they leave few solutions."""

    def suits(self):
        if not (self.names_known and super().suits()):
            return False
        places = [p[:2] for piece in self.pieces for p in placements_of(piece, self.board)]
        loose = copy(self)
        loose.tiles, loose.board = None, copy(self.board)
        if self.pieces:
            loose.pieces = [replace(piece, fewest=0, most=ANY) for piece in self.pieces]
            loose.board.optional = set(self.board.cells)
        if len(self.values) ** len(self.board.cells if self.board else ()) > MOST_CANDIDATES:
            return False
        self.loose = list(islice(loose.candidates(), MOST_CANDIDATES + 1))
        # PathCheck does not tell placements apart by what they put.
        return 50 <= len(self.loose) <= MOST_CANDIDATES and len(set(places)) == len(places)

    def add_rules(self):
        rng, rules, self.meanings, self.named = self.rng, self.rule_maker(), [], {}
        if self.pieces and self.solutions and rng.random() < 0.4:
            self.name_a_piece()
        enough = rng.choice([1, 1, 1, 3])
        numbers = self.numbers(rules) if rng.random() < 0.6 else []
        for _ in range(60 if len(numbers) >= 4 else 20):
            if len(self.solutions) <= enough:
                break
            rule = weak_rule(rng, numbers) if len(numbers) >= 4 else rules.next()
            if not is_one_rule(rule.text) or len(self.obeying(rule)) < len(self.solutions) / 5:
                continue
            if rng.random() < 0.15 or not self.is_blunt(rule):
                self.add_if_telling(rule)
        if rng.random() < 0.3:
            hide_some(self)

    def numbers(self, rules):
        def are_numbers(values):
            return len(values) > 1 and not isinstance(values[0], str)

        cells = [rules.cell(cell) for cell in self.board.cells] if self.board else []
        found = [of_cell("{}", c, held) for c in cells if are_numbers(self.values)]
        found += [rules.area(cell) for cell in cells if self.regions]
        found += [of_cell("area({})", c, area) for c in cells if self.pieces and not self.regions]
        found += [e for var in self.vars if are_numbers(var.values) for e in var.entries()]
        links = Expr("links", lambda world: [value for _, value in world.solution.links])
        found += [indexed(links, literal(at)) for at in range(len(self.pairs))]
        return [applied("(0 + {})", int, number) for number in found]

    def is_blunt(self, rule):
        """Whether it seems to rule out a value by itself, which makes for steps of one rule."""
        sample = self.loose[:: len(self.loose) // 60 * 2 + 1]
        kept = [candidate for candidate in sample if rule.value(World(candidate))]
        seen = [{slot for c in some for slot in self.visible_slots(c)} for some in (sample, kept)]
        return seen[0] != seen[1]

    def add_if_telling(self, rule):
        is_telling = len(self.obeying(rule)) < len(self.solutions) and self.require(rule)
        self.meanings += [rule] * is_telling
        return is_telling

    def name_a_piece(self):
        for name, cells, _ in sorted(self.rng.choice(self.solutions).placements, key=str)[:1]:
            cells = self.rng.choice([cells, cells[:1]])
            text = "givens " + picture({self.board.positions[cell]: name for cell in cells})
            given = Expr(text, lambda world: all(owner(world, cell) == name for cell in cells))
            if name[0].isalpha() and name not in self.values and self.add_if_telling(given):
                self.named = {name: cells}

    def cell_name(self, cell):
        return NAMES[cell] if self.board.named else Board.call(self.board, cell)

    def visible_slots(self, solution):
        """Each name with its value. The piece on a cell goes under the cell's number."""
        hidden, name = self.helpers, self.cell_name
        if "values" not in hidden:
            yield from ((name(cell), str(value)) for cell, value in enumerate(solution.values))
        for var, values in zip(self.vars, solution.vars):
            if var.name not in hidden:
                yield from zip(var_names(var), map(str, values))
        for (a, b), value in solution.links if "links" not in hidden else ():
            yield f"link({name(a)}, {name(b)})", str(value)
        for a, b in self.adjacent if self.regions == "regions" and "regions" not in hidden else ():
            is_joined = any(a in region and b in region for region in solution.cut)
            yield f"together({name(a)}, {name(b)})", str(int(is_joined))
        if self.pieces and "pieces" not in hidden:
            laid = {cell: p[:2] for p in solution.placements for cell in p.cells}
            yield from ((cell, laid.get(cell, BARE)) for cell in self.board.cells)


def var_names(var):
    names = [var.name]
    for length in var.shape:
        names = [f"{name}[{at}]" for name in names for at in range(length)]
    return names


class HintedPuzzle(Hinted, Puzzle):
    pass


class HintedLined(Hinted, Lined):
    pass


class HintedWrapped(Hinted, Wrapped):
    pass


class PathCheck:
    def __init__(self, test, puzzle):
        self.test, self.puzzle = test, puzzle
        self.shown = self.all = self.where(lambda _: True)
        self.holding = defaultdict(Counter)  # Per slot and value.
        for at, candidate in enumerate(puzzle.loose):
            for slot, value in puzzle.visible_slots(candidate):
                self.holding[slot][value] |= 1 << at
        self.reasons, self.covered, self.entered = {}, set(), set()
        self.add_rules()
        for tile, copies in Counter(puzzle.tiles).items():
            self.reasons[f"tile {tile}"] = self.where(lambda c: c.values.count(tile) == copies)
        if puzzle.pieces:
            self.add_packing()

    def where(self, holds):
        return sum(1 << at for at, candidate in enumerate(self.puzzle.loose) if holds(candidate))

    def add_rules(self):
        line = sum(text.count("\n") + 1 for text in self.puzzle.statements if text)
        for rule in self.puzzle.meanings:
            obeying = self.where(lambda candidate: rule.value(World(candidate)))
            first, line = line + 1, line + rule.text.count("\n") + 1
            if rule.text.startswith("givens"):
                self.shown &= obeying
            else:
                self.reasons[range(first, line + 1)] = obeying

    def add_packing(self):
        puzzle = self.puzzle
        self.covered = set(puzzle.board.cells) - puzzle.board.optional
        for cell in self.covered:
            self.reasons[puzzle.cell_name(cell)] = self.where(lambda c: owner(World(c), cell))
        for piece in puzzle.pieces:
            copies = range(piece.fewest, piece.most + 1)
            self.reasons[f"piece {piece.name}"] = self.where(
                lambda c: sum(p.piece == piece.name for p in c.placements) in copies
            )
            given = piece.name, puzzle.named.get(piece.name)
            if piece.most == 1 and (laid := self.where(lambda c: lies_in(c, given))):
                self.shown &= laid

    def cited(self, citation):
        if citation["kind"] in ("rule", "given"):
            (key,) = (k for k in self.reasons if isinstance(k, range) and citation["line"] in k)
            return self.reasons[key]
        subject = citation["text"].partition(" must ")[0]
        if self.puzzle.truth_valued:
            subject = subject.replace("tile true", "tile 1").replace("tile false", "tile 0")
        return self.reasons[subject]

    def agreeing(self, step):
        """The slot, and the candidates of which the step is true."""
        slot = step["of"]
        if "cells" in step or "placements" in step:
            slot = list(map(self.puzzle.cell_name, self.puzzle.board.cells)).index(slot)
        self.test.assertIn(slot, self.holding)
        holding = self.holding[slot]
        if "cells" in step:
            return slot, holding[(step["holds"], tuple(step["cells"])) if step["holds"] else BARE]
        if "holds" in step:
            return slot, holding[as_text(step["holds"])]
        removed = list(map(as_text, step["removed"]))
        if "placements" in step:
            removed = [(p["piece"], tuple(p["cells"])) for p in step["placements"]]
            removed += [BARE] * ("" in step["removed"])
        self.test.assertTrue(removed, step)
        return slot, self.all & ~sum(holding[value] for value in removed)

    def values_in(self, candidates):
        return {
            slot: {value for value, some in holding.items() if some & candidates}
            for slot, holding in self.holding.items()
        }

    def forces_an_entry(self, reason):
        before, after = self.values_in(self.shown), self.values_in(self.shown & reason)
        return any(len(after[slot]) == 1 < len(before[slot]) for slot in before)

    def enter(self, slot, value):
        self.shown &= self.holding[slot][value]
        self.entered.add(slot)

    def check_step(self, step):
        test, because = self.test, list(map(self.cited, step["because"]))
        slot, agreeing = self.agreeing(step)
        test.assertEqual(step["size"], len(because), step)
        test.assertNotIn(slot, self.entered, step)
        against = self.shown & ~agreeing
        test.assertFalse(reduce(and_, because, against), f"this does not follow: {step}")
        for at in range(len(because)):
            others = because[:at] + because[at + 1:]
            test.assertTrue(reduce(and_, others, against), f"reason {at} is not needed: {step}")
        if not self.puzzle.pieces and any(map(self.forces_an_entry, self.reasons.values())):
            test.assertTrue("holds" in step and len(because) <= 1, f"one rule would do: {step}")
        self.shown &= agreeing
        if "holds" in step:
            self.entered.add(slot)

    def check_end(self, last, steps):
        left = self.values_in(reduce(and_, self.reasons.values(), self.shown))
        shown = self.values_in(self.shown)
        for cell in shown.keys() & self.covered:
            shown[cell] -= {BARE}
        self.test.assertEqual(shown, left)
        is_solved = all(len(values) == 1 for values in left.values())
        self.test.assertEqual((last["solved"], last["steps"]), (is_solved, steps))


def lies_in(candidate, piece_and_cells):
    return any(placement[:2] == piece_and_cells for placement in candidate.placements)


def as_text(value):
    return str(int(value) if isinstance(value, bool) else value)
