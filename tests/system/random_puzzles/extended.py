"""Gives a puzzle helpers, an objective, `show` lines and pieces as givens."""

import re
from copy import copy
from fractions import Fraction

from .expressions import Expr, Expressions, World, applied, judged, listed, literal
from .meanings import Undefined, distinct, whole
from .puzzle import MOST_CANDIDATES, Solution, Var

STATEMENTS = {
    "values": "(values|tiles) ",
    "pieces": "pieces? ",
    "links": "links ",
    "regions": "regions$",
}
# Rules that tie a helper h to two numbers. Some determine it, and some only seem to.
TIES = [
    *[("{0} == {1}", lambda h, a, b: h == a, 2)] * 5,
    ("{1} == {0} + {2}", lambda h, a, b: a == h + b, 3),
    ("2 * {0} == {1} + {2}", lambda h, a, b: 2 * h == a + b, 3),
    ("{0} >= {1}", lambda h, a, b: h >= a, 2),
    ("{0} != {1}", lambda h, a, b: h != a, 2),
    ("abs({0}) == abs({1})", lambda h, a, b: abs(h) == abs(a), 2),
    ("{0} // 2 == {1}", lambda h, a, b: h // 2 == a, 2),
    ("{0} * {2} == {1}", lambda h, a, b: h * b == a, 3),
    ("max({0}, {2}) == {1}", lambda h, a, b: max(h, b) == a, 3),
    ("{0} in [{1}, {2}]", lambda h, a, b: h in (a, b), 3),
    ("distinct([{0}, {1}, {2}])", lambda h, a, b: distinct([h, a, b]), 3),
]


def extended(puzzle, with_helpers, with_objective):
    """The same puzzle, changed. Its `solutions` are the best ones, with the helpers left empty."""
    rng = puzzle.rng
    if puzzle.pieces and puzzle.names_known and rng.random() < 0.4:
        any(puzzle.require(puzzle.rule_maker().piece_givens()) for _ in range(6))
    if with_helpers:
        hide_some(puzzle)
        while not puzzle.helpers or rng.random() < 0.25:
            add_helper(puzzle)
    if with_objective:
        add_objective(puzzle)
    puzzle.solutions = list(dict.fromkeys(visible(puzzle, each) for each in puzzle.solutions))
    for _ in range(rng.choice([0, 0, 1, 2])):
        add_show(puzzle)
    return puzzle


def whole_value(number, solution):
    try:
        return whole(number.value(World(solution)))
    except Undefined:
        return None


def hide_some(puzzle):
    rng, unknowns = puzzle.rng, puzzle.unknowns()
    hidden = set(rng.sample(unknowns, min(rng.randint(1, 2), len(unknowns) - 1)))
    poses = (pose for piece in puzzle.pieces for pose in piece.orientations)
    if "pieces" not in hidden and any(put is not None for pose in poses for _, put in pose):
        hidden.discard("values")
    for name in hidden:
        start = STATEMENTS.get(name, rf"var {name}\b")
        puzzle.statements = [re.sub(f"^(?={start})", "helper ", s) for s in puzzle.statements]
    puzzle.helpers = hidden


def add_helper(puzzle):
    """A new `var`, with a rule that ties it to the rest and may read it on both sides."""
    rng, before = puzzle.rng, puzzle.solutions
    for _ in range(5):
        a = Expressions(rng, puzzle.rule_maker().some_terms()).number(rng.randint(0, 2))
        likely = {whole_value(a, each) for each in before[:: len(before) // 50 + 1]} - {None}
        if 1 < len(likely) < 10:
            break
    room = max(2, min(8, 2 * MOST_CANDIDATES // (len(before) + 1)))
    values = [*rng.sample(sorted(likely), len(likely)), *rng.sample(range(-2, 4), 2)]
    values = list(dict.fromkeys(values))[:room]
    var = Var(len(puzzle.vars), (2,) if len(values) ** 2 <= 2 * room else (), values)
    puzzle.vars.append(var)
    puzzle.helpers.add(var.name)
    puzzle.statements.append(f"helper {var.statement()}")
    puzzle.solutions = [s._replace(vars=(*s.vars, new)) for s in before for new in var.candidates()]
    for entry in var.entries():
        any(puzzle.require(tie(puzzle, entry, a), min(len(before), 8)) for _ in range(4))


def tie(puzzle, helper, a):
    rng = puzzle.rng
    expressions = Expressions(rng, puzzle.rule_maker().some_terms())
    template, holds, operands = rng.choice(TIES)
    b = expressions.number(0) if operands == 3 else literal(0)
    tied = judged(applied(template, holds, helper, a, b))
    if rng.random() < 0.15:
        return applied("require {} or {}", lambda p, q: p or q, tied, expressions.truth(0))
    return applied("require {}", bool, tied)


def random_objective(puzzle):
    rng, rules = puzzle.rng, puzzle.rule_maker()
    expressions = Expressions(rng, rules.some_terms())
    makers = [lambda: expressions.number(rng.randint(0, 3))] * 2 + [expressions.linear]
    if puzzle.board:
        makers += [lambda: over_the_board(rules)] * 3
    if puzzle.pieces:
        makers.append(lambda: rules.used(rng.choice(puzzle.pieces)))
    number = expressions.one_of(*makers)
    if not number.constant and rng.random() < 0.1:
        return applied("({}) / 2", lambda n: Fraction(n, 2), number)
    return number


def over_the_board(rules):
    """Such an objective often has the symmetry of the board."""
    head, names, entries, terms = rules.loop()
    expressions = Expressions(rules.rng, terms)
    term = rules.rng.choice([expressions.number, expressions.settled])(1)
    summary = rules.rng.choice([sum, sum, max, min]) if entries else sum
    return Expr(
        f"{summary.__name__}({term.text} {head})",
        lambda world: summary([term.value(world.binding(names, entry)) for entry in entries]),
    )


def add_objective(puzzle):
    """Prefers one that tells solutions apart. A constant must be whole, or the file is at fault."""
    rng = puzzle.rng
    usual = puzzle.usual_objective() if rng.random() < 0.8 else None
    while True:
        choose, number = usual or (rng.choice([min, max]), random_objective(puzzle))
        values = [whole_value(number, solution) for solution in puzzle.solutions]
        reached, usual = set(values) - {None}, None
        is_sound = reached or (not number.constant and rng.random() < 0.3)
        if len(reached) > 1 or (is_sound and rng.random() < 0.15):
            break
    if rng.random() < 0.1:
        choose = max if choose is min else min
    puzzle.objective, puzzle.best = number, choose(reached, default=None)
    puzzle.rules.append(f"{choose.__name__}{rng.choice(['imise', 'imize'])} {number.text}")
    scored = zip(puzzle.solutions, values)
    puzzle.solutions = [solution for solution, value in scored if reached and value == puzzle.best]


def visible(puzzle, solution):
    hidden = puzzle.helpers
    return Solution(
        () if "values" in hidden else solution.values,
        tuple(() if var.name in hidden else solution.vars[var.place] for var in puzzle.vars),
        frozenset() if "pieces" in hidden else solution.placements,
        () if "links" in hidden else solution.links,
        frozenset() if "regions" in hidden else solution.cut,
    )


def or_none(expr):
    def value(world):
        try:
            return expr.value(world)
        except Undefined:
            return None

    return Expr(expr.text, value)


def add_show(puzzle):
    rng, seen = puzzle.rng, copy(puzzle)
    seen.values = [] if "values" in puzzle.helpers else puzzle.values
    seen.pieces = [] if "pieces" in puzzle.helpers else puzzle.pieces
    seen.pairs = [] if "links" in puzzle.helpers else puzzle.pairs
    makers = {"by-value": "values", "by-links": "links"}
    if makers.get(puzzle.regions, puzzle.regions) in puzzle.helpers:
        seen.regions = None
    seen.vars = [var for var in puzzle.vars if var.name not in puzzle.helpers]
    expressions = Expressions(rng, seen.rule_maker().some_terms())
    kinds = [expressions.number] * 2 + [expressions.settled, expressions.string]
    shown = or_none(rng.choice(kinds)(2))
    if rng.random() < 0.3:
        shown = listed([shown, or_none(expressions.number(1))])
    elif rng.random() < 0.3:
        truths = listed(expressions.several(expressions.settled, 1))
        filtered = "[k for k in 0..len({0}) - 1 if {0}[k]]"
        shown = applied(filtered, lambda held: [k for k, on in enumerate(held) if on], truths)
    label = rng.choice(["", "a label"])
    puzzle.rules.append(f'show "{label}": {shown.text}' if label else f"show {shown.text}")
    puzzle.shows.append((label, shown))
