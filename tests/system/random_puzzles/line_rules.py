"""Random rules about links, regions, rays and clues."""

from dataclasses import replace
from itertools import combinations

from . import networks
from .board import picture
from .expressions import Expr, Expressions, World, applied, literal
from .meanings import COMPARISONS
from .rules import Rules, bound_name, each, held, of_cell

NETWORKS = {"connected": networks.connected, "loop": networks.loop, "acyclic": networks.acyclic}


def required(template, holds, *parts):
    return applied(f"require {template}", holds, *parts)


def never_constant(number, unknown):
    """Where a list is empty it would be one, and dividing by it a mistake in the file."""
    return replace(number, text=f"({number.text} + 0 * {unknown})")


class LineRules(Rules):
    """A list of links is an Expr that gives their pairs; None stands for the number 0."""

    def next(self):
        has_own = self.puzzle.pairs or self.puzzle.regions
        makers = [super().next] * 3 + [self.clues] + [self.featured] * (4 if has_own else 0)
        return self.rng.choice(makers)()

    def featured(self):
        makers = [self.network] * 3 + [self.degrees] * 2 if self.puzzle.pairs else []
        makers += [self.sizes] * 3 if self.puzzle.regions else []
        return self.rng.choice(makers)()

    def terms(self, cells, cell_lists, with_vars):
        terms, puzzle, rng = super().terms(cells, cell_lists, with_vars), self.puzzle, self.rng
        if puzzle.pairs:
            self.add_links(terms, cells, cell_lists)
        if puzzle.regions:
            terms.integers += [1, 2, 3]
            terms.numbers += [self.area(cell) for cell in cells]
            terms.number_lists += [
                of_cell("[area(k) for k in {}]", some, each(lambda w, k: len(self.region(w, k))))
                for some in cell_lists
            ]
            terms.truths += [self.together(a, b) for a, b in combinations(cells, 2)]
        if cells and (puzzle.regions or puzzle.pieces):
            terms.numbers.append(self.share(rng.choice(cells)))
        if cells and puzzle.values:
            sight = self.sight(rng.choice(cells))
            terms.numbers.append(never_constant(sight, "(board[0] == board[0])"))
        if cell_lists and puzzle.values and rng.random() < 0.4:
            terms.truths.append(self.connected_in(rng.choice(cell_lists)))
        return terms

    def add_links(self, terms, cells, cell_lists):
        rng = self.rng
        lists = [self.touching(cell) for cell in cells] + list(map(self.among, cell_lists))
        singles = [self.link(a, b) for a, b in combinations(cells, 2)]
        values = [Expr(one.text, lambda w, one=one: self.value(w, one.value(w))) for one in singles]
        terms.integers += self.puzzle.link_values
        terms.number_lists += map(self.values, lists)
        sums = [applied("sum({})", sum, self.values(some)) for some in lists]
        terms.numbers += [never_constant(number, "links[0]") for number in values + sums]
        if self.puzzle.truth_links:
            terms.truths += values
        if singles:
            lists.append(applied("({} + [{}])", lambda a, b: a + [b], lists[0], singles[0]))
        if rng.random() < 0.5:
            terms.truths.append(self.shaped(rng.choice(lists + [self.some_links()] * 2)))

    def value(self, world, pair):
        return dict(world.solution.links).get(pair, 0)

    def values(self, links):
        return of_cell("{}", links, each(self.value))

    def link(self, a, b):
        def pair(*ends):
            return next((pair for pair in self.puzzle.pairs if pair == tuple(sorted(ends))), None)

        return applied("link({}, {})", pair, a, b)

    def touching(self, cell):
        return applied("touching({})", lambda c: [p for p in self.puzzle.pairs if c in p], cell)

    def among(self, cells):
        pairs = self.puzzle.pairs
        return applied("among({})", lambda some: [p for p in pairs if set(p) <= set(some)], cells)

    def some_links(self):
        pairs, cell = self.puzzle.pairs, self.rng.choice(self.board.cells)
        lists = {
            "links": pairs,
            "(links + reverse(links))": pairs + pairs[::-1],
            f"(links - touching({self.board.call(cell)}))": [p for p in pairs if cell not in p],
            "[k for k in links if k.ends[0].y == k.ends[1].y or k.ends[0].x == 0]": [
                pair
                for pair in pairs
                for a, b in [map(self.board.positions.__getitem__, pair)]
                if a[1] == b[1] or a[0] == 0
            ],
        }
        text = self.rng.choice(list(lists) + ["links"] * 6)
        return Expr(text, lambda _: lists[text])

    def shaped(self, links):
        name = self.rng.choice(list(NETWORKS))

        def holds(world, pairs):
            return NETWORKS[name]([pair for pair in set(pairs) if self.value(world, pair) != 0])

        return of_cell(name + "({})", links, holds)

    def network(self):
        holds = self.shaped(self.some_links())
        if self.rng.random() < 0.15:
            return required("not {}", lambda it: not it, holds)
        return required("{}", bool, holds)

    def for_each_cell(self, body, cells):
        head = "board" if len(cells) == len(self.board.cells) else self.board.listed(cells)
        return Expr(
            f"for a in {head} {{ require {body.text} }}",
            lambda world: all(body.value(world.binding("a", cell)) for cell in cells),
        )

    def mostly_all_cells(self):
        cells = self.board.cells
        return cells if self.rng.random() < 0.7 else self.rng.sample(cells, len(cells) // 2)

    def degrees(self):
        degree = applied("sum({})", sum, self.values(self.touching(bound_name("a"))))
        allowed = self.rng.choice([[2], [0, 2], [1, 2], [0, 1, 2], [1, 2, 3, 4], [0, 1], [1, 3]])
        holds = applied("{} in {}", lambda n, some: n in some, degree, literal(allowed))
        if self.rng.random() < 0.5:
            symbol, limit = self.rng.choice([("==", 2), ("<=", 2), (">=", 1), ("!=", 1), ("==", 1)])
            holds = applied(f"{{}} {symbol} {{}}", COMPARISONS[symbol], degree, literal(limit))
        return self.for_each_cell(holds, self.mostly_all_cells())

    def region(self, world, cell):
        if self.puzzle.pieces:
            placement = world.placement_on(cell)
            return set(placement.cells if placement else [])
        return next(region for region in self.puzzle.regions_in(world.solution) if cell in region)

    def area(self, cell):
        return of_cell("area({})", cell, lambda world, at: len(self.region(world, at)))

    def share(self, cell):
        some = self.cell_list()
        return Expr(
            f"area({cell.text}, {some.text})",
            lambda w: len(self.region(w, cell.value(w)).intersection(some.value(w))),
        )

    def together(self, a, b):
        return Expr(
            f"together({a.text}, {b.text})", lambda w: b.value(w) in self.region(w, a.value(w))
        )

    def sizes(self):
        rng, cell = self.rng, bound_name("a")
        size = rng.choice([self.area, self.area, self.share])(cell)
        limit = literal(rng.randint(1, 4))
        if self.puzzle.values and isinstance(self.puzzle.values[0], int) and rng.random() < 0.4:
            limit = of_cell("{}", cell, held)
        symbol = rng.choice(["==", "==", "<=", "<=", ">=", "!="])
        holds = applied(f"{{}} {symbol} {{}}", COMPARISONS[symbol], size, limit)
        return self.for_each_cell(holds, self.mostly_all_cells())

    def sight(self, cell):
        step = self.rng.choice([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (1, 1, 0), (2, 0, 0), (1, -1, 0)])
        wanted = self.rng.choice(self.puzzle.values)

        def seen(world, at):
            return networks.leading(held(world, k) == wanted for k in self.board.ray(at, step))

        template = f"leading(k == {literal(wanted).text} for k in ray({{}}, {step[0]}, {step[1]}))"
        return of_cell(template, cell, seen)

    def connected_in(self, cells):
        wanted = self.rng.choices(self.puzzle.values, k=self.rng.randint(0, 2))

        def holds(world, some):
            return self.board.is_connected(cell for cell in some if held(world, cell) in wanted)

        return of_cell(f"connected({{}}, {literal(wanted).text})", cells, holds)

    def clues(self):
        """The marks are those of some candidate, so that the function can give them."""
        rng, board = self.rng, self.board
        terms = self.terms([bound_name("a")], [], False)
        if not terms.numbers or not self.puzzle.solutions:
            return self.plain()
        clue, name = rng.choice(terms.numbers), f"clue{len(self.puzzle.rules)}"
        if rng.random() < 0.3:
            truth = Expressions(rng, terms).settled(0)
            clue = applied('"yes" if {} else "no"', lambda it: "yes" if it else "no", truth)

        def at(world, cell):
            mark = clue.value(world.binding("a", cell))
            return int(mark) if isinstance(mark, bool) else mark

        model = World(rng.choice(self.puzzle.solutions))
        marks = {cell: at(model, cell) for cell in rng.choices(board.cells, k=rng.randint(1, 3))}
        page = {board.positions[0]: "?"} | {board.positions[cell]: marks[cell] for cell in marks}
        return Expr(
            f"def {name}(a) = {clue.text}\ngivens {picture(page)} by {name}",
            lambda world: all(at(world, cell) == mark for cell, mark in marks.items()),
        )
