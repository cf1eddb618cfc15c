"""Random rules for a puzzle. A rule is an Expr whose text is one or more statements.

Rules in a loop over the whole board tend to be symmetric, and rules on a few cells tend to leave
independent parts.
"""

from dataclasses import replace
from itertools import combinations

from .board import NAMES, picture
from .expressions import Expr, Expressions, Terms
from .expressions import applied, backwards, chosen, indexed, judged, listed, literal
from .meanings import COMPARISONS, CONNECTIVES, EQUALITIES


def bound_name(name):
    return Expr(name, lambda world: world.bound[name])


def of_cell(template, cell, value):
    """`cell` gives a cell's number, or a list of them."""
    return Expr(template.format(cell.text), lambda world: value(world, cell.value(world)))


def owner(world, cell):
    placement = world.placement_on(cell)
    return placement.piece if placement else ""


def area(world, cell):
    placement = world.placement_on(cell)
    return len(placement.cells) if placement else 0


def together(a, b):
    def value(world):
        placement = world.placement_on(a.value(world))
        return placement is not None and b.value(world) in placement.cells

    return Expr(f"together({a.text}, {b.text})", value)


def copies_laid(world, name):
    return sum(placement.piece == name for placement in world.solution.placements)


def held(world, cell):
    return world.solution.values[cell]


def each(value):
    return lambda world, cells: [value(world, cell) for cell in cells]


class Rules:
    def __init__(self, rng, puzzle):
        self.rng = rng
        self.puzzle = puzzle
        self.board = puzzle.board
        self.made = 0

    def next(self):
        self.made += 1
        makers = [self.plain, self.plain, self.named, self.on_lists]
        if self.board:
            makers += [self.looped] * 3 + [self.counted]
        if any(piece.fewest < piece.most for piece in self.puzzle.pieces):
            makers += [self.rationed] * 3
        if self.puzzle.values and self.rng.random() < 0.4:
            makers.append(self.givens)
        return self.rng.choice(makers)()

    def truth(self, terms):
        return Expressions(self.rng, terms).truth(self.rng.choice([0, 0, 1, 1, 2, 3]))

    def terms(self, cells, cell_lists, with_vars):
        puzzle = self.puzzle
        known = puzzle.values + [value for var in puzzle.vars for value in var.values]
        terms = Terms(
            integers=[value for value in known if isinstance(value, int)],
            words=[value for value in known if isinstance(value, str)],
        )
        if puzzle.values:
            self.add_values(terms, cells, cell_lists)
        if puzzle.pieces:
            self.add_pieces(terms, cells, cell_lists)
        for var in puzzle.vars if with_vars else []:
            self.add_var(terms, var)
        for var in puzzle.vars if with_vars else []:
            if len(var.shape) > 1 or (var.shape and var.truth_valued):
                self.add_indexed(terms, var)
        return terms

    def add_var(self, terms, var):
        is_text = isinstance(var.values[0], str)
        lists = [var.flat()] if var.shape else []
        if len(var.shape) > 1:
            lists.append(self.rng.choice(var.parts(len(var.shape) - 1)))
        (terms.strings if is_text else terms.numbers).extend(var.entries())
        (terms.string_lists if is_text else terms.number_lists).extend(lists)
        if var.truth_valued:
            terms.truth_valued = True
            terms.truths += var.entries()
            terms.truth_lists += lists
        if var.shape and not is_text:
            sample = literal(var.nested(self.rng.choices(var.values, k=var.size)))
            terms.alike.append([var.whole(), backwards(var.whole()), sample])
            if len(var.shape) > 1 and var.shape[0] > 1:
                terms.alike.append(var.parts(1))

    def index(self, terms, length):
        """Often unknown, and then free to be out of range."""
        rng = self.rng
        if rng.random() < 0.3:
            return literal(rng.randrange(length))
        if terms.numbers:
            return rng.choice(terms.numbers)
        word = literal(rng.choice(terms.words))
        return applied("count({}, {})", list.count, rng.choice(terms.string_lists), word)

    def row_and_entry(self, terms, var):
        entry = var.whole()
        for length in var.shape:
            row, entry = entry, indexed(entry, self.index(terms, length))
        return row, entry

    def add_indexed(self, terms, var):
        is_text = isinstance(var.values[0], str)
        for _ in range(self.rng.randint(0, 3)):
            row, entry = self.row_and_entry(terms, var)
            (terms.strings if is_text else terms.numbers).append(entry)
            (terms.string_lists if is_text else terms.number_lists).append(row)
            if var.truth_valued:
                terms.truths += [judged(entry)] * 2

    def add_values(self, terms, cells, cell_lists):
        is_text = isinstance(self.puzzle.values[0], str)
        for cell in cells:
            (terms.strings if is_text else terms.numbers).append(of_cell("{}", cell, held))
            if not is_text and self.rng.random() < 0.15:
                terms.numbers.append(self.with_clue(cell))
        for some in cell_lists:
            lists = terms.string_lists if is_text else terms.number_lists
            lists.append(of_cell("{}", some, each(held)))
            if not is_text:
                terms.alike.append([lists[-1], backwards(lists[-1])])
        if cell_lists and self.rng.random() < 0.4:
            terms.truths.append(self.connected(self.rng.choice(cell_lists)))
        if self.puzzle.truth_valued:
            self.add_truths(terms, cells, cell_lists)

    def add_truths(self, terms, cells, cell_lists):
        terms.truth_valued = True
        terms.truths += [of_cell("{}", cell, held) for cell in cells]
        terms.truth_lists += [of_cell("{}", some, each(held)) for some in cell_lists]
        if terms.number_lists:
            board = Expr("board", lambda world: world.solution.values)
            # A cell is added because the sum of an empty list would be a constant index.
            parts = terms.number_lists[0], indexed(board, literal(0))
            index = applied("(2 * sum({}) - {})", lambda a, b: 2 * sum(a) - b, *parts)
            terms.truths.append(judged(indexed(board, index)))

    def with_clue(self, cell):
        """A cell's value plus a constant that depends on where it is."""
        board = self.board
        marks = [self.rng.randint(0, 3) for _ in board.cells]
        painted = f"paint(board, {marks})"
        clues = {
            "{0}.x": [p[0] for p in board.positions],
            "{0}.pos[1]": [p[1] for p in board.positions],
            'int(f"{{{0}.y}}1")': [10 * p[1] + 1 for p in board.positions],
            "len(neighbours({0}))": [len(board.neighbours(at)) for at in board.cells],
            "inside({0}, shift(board, 2, 0))": [
                (x - 2, y, z) in board.index for x, y, z in board.positions
            ],
            "inside({0}, box(2, 1))": [
                at in board.among([(0, 0, 0), (1, 0, 0)]) for at in board.cells
            ],
            f"sum(m.mark for m in {painted} if m.pos == {{0}}.pos)": marks,
        }
        if board.lattice.axes == 2:
            clues[f"at({painted}, {{0}}.x, {{0}}.y)"] = marks
        text = self.rng.choice(list(clues))
        return of_cell(
            f"({{0}} + {text})", cell, lambda world, at: held(world, at) + clues[text][at]
        )

    def connected(self, cells):
        wanted = self.rng.choice(self.puzzle.values)
        wanted = literal(bool(wanted) if self.puzzle.truth_valued else wanted)

        def value(world, among):
            members = [cell for cell in among if held(world, cell) == wanted.value(world)]
            return self.board.is_connected(members)

        return of_cell(f"connected({{}}, {wanted.text})", cells, value)

    def add_pieces(self, terms, cells, cell_lists):
        terms.numbers += [of_cell("area({})", cell, area) for cell in cells]
        terms.number_lists += [of_cell("[area(k) for k in {}]", c, each(area)) for c in cell_lists]
        terms.numbers.append(self.used(self.rng.choice(self.puzzle.pieces)))
        terms.truths += [together(a, b) for a, b in combinations(cells, 2)]
        if self.puzzle.names_known:
            terms.words += [piece.name for piece in self.puzzle.pieces] + [""]
            terms.strings += [of_cell("owner({})", cell, owner) for cell in cells]
            for some in cell_lists:
                terms.string_lists.append(of_cell("[owner(k) for k in {}]", some, each(owner)))

    def used(self, piece):
        pieces = self.puzzle.pieces
        if not self.puzzle.names_known:
            # Neither of these depends on which shape has which number.
            summary = self.rng.choice([sum, max])
            return Expr(
                f"{summary.__name__}(used(k) for k in 1..{len(pieces)})",
                lambda world: summary(copies_laid(world, p.name) for p in pieces),
            )
        bare = piece.name.isdigit() and self.rng.random() < 0.7
        name = piece.name if bare else f'"{piece.name}"'
        return Expr(f"used({name})", lambda world: copies_laid(world, piece.name))

    def cell(self, cell):
        board = self.board
        spellings = [board.call(cell), f"board[{cell}]", f"board[{cell - len(board.cells)}]"]
        return Expr(NAMES[cell] if board.named else self.rng.choice(spellings), lambda _: cell)

    def cell_list(self):
        board, rng = self.board, self.rng
        some = rng.sample(board.cells, rng.randint(1, len(board.cells)))
        first, last = min(some), max(some)
        lists = {
            "board": list(board.cells),
            board.listed(some): some,
            f"board[{first}..{last}]": list(range(first, last + 1)),
            f"(board - {board.listed([first] * (last > 0))})": [
                cell for cell in board.cells if cell != first or last == 0
            ],
            f"[k for k in board if inside(k, {board.listed(some)})]": sorted(some),
            "flatten(columns)": sum(board.lines(0, 1), []),
        }
        if board.named:
            lists[f'word("{"".join(NAMES[cell] for cell in some)}")'] = some
        text = rng.choice(list(lists))
        return Expr(text, lambda _: lists[text])

    def some_terms(self):
        if not self.board:
            return self.terms([], [], True)
        cells = [self.cell(cell) for cell in self.rng.choices(self.board.cells, k=3)]
        return self.terms(cells, [self.cell_list()] * self.rng.randint(0, 1), True)

    def plain(self):
        holds = self.truth(self.some_terms())
        forms = ["require {}", 'require "a label": {}', "if 1 < 2 {{ require {} }}"]
        return replace(holds, text=self.rng.choice(forms).format(holds.text))

    def on_lists(self):
        """Dictionary order or a circuit as a whole rule, which the engines may treat specially."""
        expressions = Expressions(self.rng, self.some_terms())
        holds = expressions.one_of(
            lambda: expressions.ordered_lists(0), lambda: expressions.circuit(0)
        )
        return applied("require {}", bool, judged(holds))

    def looked_up(self, var):
        terms = self.some_terms()
        entry = self.row_and_entry(terms, var)[1]
        other = self.rng.choice([literal(self.rng.choice(var.values)), *var.entries()[:2]])
        holds = Expressions(self.rng, terms).infix(EQUALITIES, entry, other)
        return applied("require {}", bool, judged(holds))

    def logical(self):
        """A rule with no comparison in it, for a puzzle that has truth-valued unknowns."""
        rng, terms = self.rng, self.some_terms()
        a, b, c = rng.choices(terms.truths, k=3)
        some = rng.choice(terms.truth_lists + [listed([a, b])])
        sides = [
            a,
            applied("(not {})", lambda holds: not holds, b),
            chosen(a, b, c),
            applied("all({})", all, some),
            applied("any({})", any, some),
        ]
        joined = Expressions(rng, terms).infix(CONNECTIVES, *rng.sample(sides, 2))
        if rng.random() < 0.1:
            return applied("require {}", all, some)
        return applied("require {}", bool, rng.choice(sides[:2] + [joined] * 4))

    def rationed(self):
        """A rule on copies. It often tells mirror twins apart, which `up to` must notice."""
        rng = self.rng
        free = [piece for piece in self.puzzle.pieces if piece.fewest < piece.most]
        a, b, c = (self.used(rng.choice(free)) for _ in range(3))
        left = rng.choice([a, a, applied("{} + {}", lambda m, n: m + n, a, b)])
        right = rng.choice([c, literal(rng.randint(0, 2))])
        holds = Expressions(rng, Terms()).infix(COMPARISONS, left, right)
        return applied("require {}", bool, holds)

    def named(self):
        """A rule that goes through a `param`, a `let` and a `def`."""
        terms, tag = self.some_terms(), self.made
        expressions = Expressions(self.rng, terms)
        setting = literal(expressions.integer())
        shared = expressions.number(2)
        argument = expressions.number(0)
        terms.numbers = [
            replace(setting, text=f"p{tag}"),
            *[replace(shared, text=f"s{tag}")] * 2,
            replace(argument, text="n"),
        ]
        holds = self.truth(terms)
        text = (
            f"param p{tag} = {setting.text}\nlet s{tag} = {shared.text}\n"
            f"def f{tag}(n) = {holds.text}\nrequire f{tag}({argument.text})"
        )
        return replace(holds, text=text)

    def loop(self):
        """Its head, the names it binds, their entries, and terms over them."""
        board, rng = self.board, self.rng
        a, b = bound_name("a"), bound_name("b")
        kind = rng.random()
        if kind < 0.25:
            lists = [
                of_cell("neighbours({})", a, lambda _, cell: board.neighbours(cell)),
                of_cell("around({})", a, lambda _, cell: board.around(cell)),
            ]
            source, names, entries, cells = "board", ["a"], board.cells, [a]
            lists = [rng.choice(lists)]
        elif kind < 0.55:
            choices = {
                "adjacent": board.adjacent(),
                "adjacent + [reverse(k) for k in adjacent]": board.adjacent()
                + [pair[::-1] for pair in board.adjacent()],
                "pairs(board)": list(combinations(board.cells, 2)),
                "windows(board, 2)": list(zip(board.cells, board.cells[1:])),
                "zip(board, reverse(board))": list(zip(board.cells, board.cells[::-1])),
            }
            source = rng.choice(list(choices) + ["adjacent"] * 3)
            names, entries, cells, lists = ["a", "b"], choices[source], [a, b], []
        else:
            source, entries = self.families()
            names, cells, lists = ["a"], [], [a]
        terms = self.terms(cells, lists, rng.random() < 0.2)
        return f"for {', '.join(names)} in {source}", names, entries, terms

    def families(self):
        board = self.board
        marks = {p: self.rng.choice("uvw") for p in board.positions}
        groups = [board.among(p for p in marks if marks[p] == mark) for mark in "uvw"]
        painted = f"paint(board, {literal(list(marks.values())).text})"
        choices = {
            "rows + columns": board.lines(1, 0) + board.lines(0, 1),
            "rows": board.lines(1, 0),
            "lines(1, 1) + lines(-1, 1)": board.lines(1, 1) + board.lines(-1, 1),
            "blocks(2, 2)": board.blocks(2, 2),
            "patches(2, 2) + patches(3, 1)": board.patches(2, 2) + board.patches(3, 1),
            "[board]": [list(board.cells)],
            f"groups({picture(marks)})": list(filter(None, groups)),
            f'[marked({painted}, "u")]': groups[:1],
        }
        source = self.rng.choice(list(choices) + ["rows + columns"] * 3)
        return source, choices[source]

    def looped(self):
        head, names, entries, terms = self.loop()
        holds = self.truth(terms)
        forms = [
            "{head} {{ require {body} }}",
            "require [{body} {head}]",
            "require all({body} {head})",
        ]
        text = self.rng.choice(forms).format(head=head, body=holds.text)
        return Expr(text, lambda world: all(holds.value(world.binding(names, e)) for e in entries))

    def counted(self):
        head, names, entries, terms = self.loop()
        holds = self.truth(terms)
        count = Expr(
            f"count({holds.text} {head})",
            lambda world: sum(holds.value(world.binding(names, entry)) for entry in entries),
        )
        wanted = literal(self.rng.randint(0, len(entries)))
        rule = judged(Expressions(self.rng, terms).infix(COMPARISONS, count, wanted))
        return applied("require {}", bool, rule)

    def piece_givens(self):
        """A mark is a value if it can be, else a blank if it is 0, else the name of a piece."""
        rng, puzzle = self.rng, self.puzzle
        values = list(map(str, puzzle.values))
        marks = [piece.name for piece in puzzle.pieces] * 2 + values[:1]
        given = {cell: rng.choice(marks) for cell in rng.choices(self.board.cells, k=2)}

        def holds(world, cell, mark):
            if mark in values:
                return str(held(world, cell)) == mark
            return mark in ("0", owner(world, cell))

        text = "givens " + picture({self.board.positions[cell]: given[cell] for cell in given})
        return Expr(text, lambda world: all(holds(world, *entry) for entry in given.items()))

    def givens(self):
        cells = self.rng.choices(self.board.cells, k=self.rng.randint(1, 2))
        given = {cell: self.rng.choice(self.puzzle.values) for cell in cells}
        text = "givens " + picture({self.board.positions[cell]: given[cell] for cell in given})
        return Expr(text, lambda world: all(held(world, cell) == given[cell] for cell in given))
