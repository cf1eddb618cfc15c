"""The genres' rule files under std/, against brute forces written from the rules of each genre."""

from itertools import combinations, permutations, product

from language import LanguageTest

WAYS = {">": (1, 0), "v": (0, 1), "<": (-1, 0), "^": (0, -1)}


class Page:
    """A picture with `/` between its rows. A margin is its first row and column."""

    def __init__(self, text, margin=0):
        rows = [row.split() if " " in text else row for row in text.split("/")]
        self.width, self.height = len(rows[0]) - margin, len(rows) - margin
        self.cells = set(product(range(self.width), range(self.height)))
        self.marks = {(x - margin, y - margin): mark for y, row in enumerate(rows)
                      for x, mark in enumerate(row) if mark != "."}
        self.numbers = {c: int(mark) for c, mark in self.marks.items() if mark.isdigit()}
        self.rows = [[(x, y) for x in range(self.width)] for y in range(self.height)]
        self.lines = self.rows + [list(column) for column in zip(*self.rows)]
        self.rooms = [room for m in set(self.marks.values()) for room in parts(self.marked(m))]

    def marked(self, mark):
        return {c for c in self.marks if self.marks[c] == mark}

    def margin_holds(self, shaded):
        return all(sum(c[0] == x or c[1] == y for c in shaded) == n
                   for (x, y), n in self.numbers.items())


def step(c, way, times=1):
    return c[0] + way[0] * times, c[1] + way[1] * times


def beside(c):
    return {step(c, way) for way in WAYS.values()}


def ray(c, way, cells):
    return [step(c, way)] + ray(step(c, way), way, cells) if step(c, way) in cells else []


def parts(cells, joined=lambda a, b: b in beside(a)):
    left, found = set(cells), []
    while left:
        part = [left.pop()]
        for a in part:
            more = {b for b in left if joined(a, b)}
            part += more
            left -= more
        found.append(set(part))
    return found


def subsets(cells):
    return (set(chosen) for size in range(len(cells) + 1) for chosen in combinations(cells, size))


def square(c):
    return {step(c, way) for way in product((0, 1), repeat=2)}


def has_square(cells):
    return any(square(c) <= cells for c in cells)


def apart(cells):
    return not any(beside(c) & cells for c in cells)


def far_apart(groups):
    return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1
               for one, other in combinations(groups, 2) for a in one for b in other)


def sides(c):
    return {frozenset((a, b)) for a in square(c) for b in beside(a) & square(c)}


def loops(width, height):
    """Each loop on a grid of points, as its links and its points. It is the rim of some squares."""
    for inside in subsets(list(product(range(width - 1), range(height - 1)))):
        links = set()
        for c in inside:
            links ^= sides(c)
        points = set().union(*links)
        if len(points) == len(links) and len(parts(points, lambda a, b: {a, b} in links)) == 1:
            yield links, points


def cuts(cells, shapes):
    """Each way to cut the cells into some of the shapes."""
    if not cells:
        return [[]]
    return [[shape] + rest for shape in shapes if min(cells) in shape and shape <= cells
            for rest in cuts(cells - shape, shapes)]


def slitherlink(page):
    p = Page(page)
    return sum(all(len(sides(c) & links) == n for c, n in p.numbers.items())
               for links, _ in loops(p.width + 1, p.height + 1))


def masyu(page):
    def holds(c, mark, links):
        ways = [way for way in WAYS.values() if {c, step(c, way)} in links]
        onward = [{step(c, way), step(c, way, 2)} in links for way in ways]
        return bool(ways) and (step(*ways) == (0, 0)) == (mark == "W") != all(onward)
    p = Page(page)
    return sum(all(holds(c, mark, links) for c, mark in p.marks.items())
               for links, _ in loops(p.width, p.height))


def hashi(page):
    p = Page(page)
    spans = [(line[i], line[j], line[i + 1:j]) for line in p.lines
             for i, j in combinations(range(len(line)), 2)
             if [c for c in line[i:j + 1] if c in p.marks] == [line[i], line[j]]]
    total = 0
    for counts in product(range(3), repeat=len(spans)):
        built = {frozenset((a, b)): k for (a, b, _), k in zip(spans, counts) if k}
        water = [c for span, k in zip(spans, counts) if k for c in span[2]]
        total += (all(sum(built[ends] for ends in built if c in ends) == n
                      for c, n in p.numbers.items())
                  and len(water) == len(set(water))
                  and len(parts(p.marks, lambda a, b: frozenset((a, b)) in built)) == 1)
    return total


def yajilin(page):
    p = Page(page.translate(str.maketrans("→↓←↑", ">v<^")))
    return sum(not points & set(p.marks) and apart(shaded := p.cells - points - set(p.marks))
               and all(len(shaded & set(ray(c, WAYS[mark[-1]], p.cells))) == int(mark[:-1])
                       for c, mark in p.marks.items() if mark != "?")
               for _, points in loops(p.width, p.height))


def numberlink(page, fill=False):
    def join(ends, free):
        if not ends:
            return not (fill and free)
        (a, b), rest = ends[0], ends[1:]
        return sum(join(rest, free) if c == b else join([(c, b)] + rest, free - {c})
                   for c in beside(a) & (free | {b}))
    p = Page(page)
    return join([tuple(p.marked(mark)) for mark in set(p.marks.values())], p.cells - set(p.marks))


def nurikabe(page):
    p = Page(page)
    return sum(len(parts(sea)) <= 1 and not has_square(sea)
               and all([p.marks[c] for c in island if c in p.marks] in (["?"], [str(len(island))])
                       for island in parts(p.cells - sea))
               for sea in subsets(p.cells - set(p.marks)))


def fillomino(page):
    p = Page(page)
    shapes = [s for s in subsets(p.cells)
              if len(parts(s)) == 1 and all(p.numbers.get(c, len(s)) == len(s) for c in s)]
    return sum(not any(len(a) == len(b) and len(parts(a | b)) == 1 for a, b in combinations(cut, 2))
               for cut in cuts(p.cells, shapes))


def lits(rooms):
    def form(shape):  # The distances between its squares tell the five tetrominoes apart.
        return sorted((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b in combinations(shape, 2))
    choices = [[set(s) for s in combinations(room, 4) if len(parts(s)) == 1]
               for room in Page(rooms).rooms]
    return sum(len(parts(shaded := set().union(*laid))) == 1 and not has_square(shaded)
               and not any(form(a) == form(b) and len(parts(a | b)) == 1
                           for a, b in combinations(laid, 2))
               for laid in product(*choices))


def heyawake(rooms, page):
    p = Page(rooms)
    return sum(apart(shaded) and len(parts(p.cells - shaded)) <= 1
               and all(len(room & shaded) == n for c, n in Page(page).numbers.items()
                       for room in p.rooms if c in room)
               and all(sum(p.marks[a] != p.marks[b] for a in run for b in beside(a) & run) <= 2
                       for line in p.lines for run in parts(set(line) - shaded))
               for shaded in subsets(p.cells))


def tents(page):
    p = Page(page, margin=1)
    trees = p.marked("T")
    pitches = {frozenset(pitch) for pitch in product(*(beside(t) & p.cells - trees for t in trees))}
    return sum(len(s) == len(trees) and far_apart([[c] for c in s]) and p.margin_holds(s)
               for s in pitches)


def light_up(page):
    p = Page(page)
    white = p.cells - set(p.marks)
    view = {c: {d for way in WAYS.values() for d in ray(c, way, white)} for c in white}
    return sum(all((c in lamps) != bool(view[c] & lamps) for c in white)
               and all(len(beside(c) & lamps) == n for c, n in p.numbers.items())
               for lamps in subsets(white))


def battleships(page, fleet):
    def seen(c, ships):
        goes = "".join(name for name, way in WAYS.items() if step(c, way) in ships)
        ends = {"": "o", ">": "<", "<": ">", "v": "^", "^": "v"}
        return ends.get(goes, "#") if c in ships else "~"
    p = Page(page, margin=1)
    berths = [[line[i:i + n] for line in p.lines for i in range(len(line) - n + 1)]
              for n in fleet]
    fleets = {frozenset(sum(laid, [])) for laid in product(*berths) if far_apart(laid)}
    return sum(p.margin_holds(ships)
               and all(seen(c, ships) == p.marks[c] for c in p.cells & set(p.marks))
               for ships in fleets)


def hitori(page):
    p = Page(page)
    twins = [{a, b} for line in p.lines for a, b in combinations(line, 2)
             if p.numbers.get(a, a) == p.numbers.get(b)]
    return sum(apart(shaded) and len(parts(p.cells - shaded)) <= 1
               and all(pair & shaded for pair in twins) for shaded in subsets(p.cells))


def star_battle(rooms):
    p = Page(rooms)
    return sum(far_apart([[c] for c in stars]) and stars <= set(p.marks)
               and all(len(r & stars) == 1 for r in p.rooms)
               for stars in (set(enumerate(order)) for order in permutations(range(p.width))))


def killer(rooms, page, box_width, box_height):
    p, totals = Page(rooms), Page(page).numbers
    units = p.lines + p.rooms + [square(c) for c in product((0, 2), repeat=2)]
    grids = [{}]
    for c in sorted(p.cells):
        grids = [{**grid, c: v} for grid in grids for v in range(1, box_width * box_height + 1)
                 if not any(grid.get(d) == v for unit in units if c in unit for d in unit)]
    return sum(all(sum(grid[d] for d in room) == n for c, n in totals.items()
                   for room in p.rooms if c in room) for grid in grids)


def shikaku(page):
    p = Page(page)
    boxes = [set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1)))
             for a in p.cells for b in p.cells]
    boxes = [b for b in boxes if [p.marks[c] for c in b if c in p.marks] in (["?"], [str(len(b))])]
    return len(cuts(p.cells, boxes))


def skyscrapers(page):
    p = Page(page, margin=1)
    n = p.width - 1
    squares, grids = set(product(range(n), repeat=2)), [[]]
    for _ in range(n):
        grids = [grid + [row] for grid in grids for row in permutations(range(1, n + 1))
                 if all(a != b for above in grid for a, b in zip(above, row))]

    def shown(grid, c):
        if c in squares:
            return grid[c[1]][c[0]]
        line = [grid[y][x] for way in WAYS.values() for x, y in ray(c, way, squares)]
        return len({max(line[:i + 1]) for i in range(n)})
    return sum(all(shown(grid, c) == k for c, k in p.numbers.items()) for grid in grids)


def minesweeper(page, mines):
    p = Page(page)
    return sum(all(sum(not far_apart([[c], [mine]]) for mine in laid) == n
                   for c, n in p.numbers.items())
               for laid in combinations(p.cells - set(p.marks), mines))


SMALL_SUDOKU = {"box_width": 2, "box_height": 2}

# Most pages end in a blank row or column, and have several answers.
PAGES = {
    slitherlink: ["2?./.1./...", "3./../..", "4", ".."],
    masyu: ["B.../..../..../....", ".W../..../.W../....", "..../.B../..../...."],
    hashi: ["2.3.2./....../2.3.2./......", ".?../?.?./.?../?.?.", "??/.."],
    yajilin: [". . . . / . 0→ . . / . . . . / . . . .", "1v . . . / . . . . / . . . . / . . . .",
              ". . . . / . . . . / . . . . / ? . . 0^", ". . . 1← / . . . . / . . . . / . . . ."],
    numberlink: ["1.../.a1./a.../....", {"page": "1.../1.../..../....", "fill": True}, "11/.."],
    nurikabe: ["..../.5../....", "?.2./..../....", "2../..2/..."],
    fillomino: ["3.1/..2/...", "1../...", "../.."],
    lits: [{"rooms": "aaabb/aaabb/aabbb"}, {"rooms": "aaaa./bbbb./bbaa./.aaa."},
           {"rooms": "aabb/aabb/aabb/a..b"}],
    heyawake: [{"rooms": "abba/abba/ccca", "page": "..../..1./...."},
               {"rooms": "aab/aab/cca", "page": "2.?/.../..."}],
    tents: ["...../..T../.T.../...../.....", ".1.../....T/1T.../....."],
    light_up: ["..../.1../....", ".#../..?./2..."],
    battleships: [{"page": page, "fleet": [3, 2, 1]} for page in [
        "..1../2..../...../...../.....", "...../..#../...../....~/.....",
        "...../.<.../...../...../...o.", "...../....^/...../...../..>..",
        "...../...../.v.../...../....."]],
    hitori: ["112./231./?2?.", "11/.."],
    star_battle: [{"rooms": "aabbb/aabbb/ccaaa/ccaaa/bbbbb"}, {"rooms": "a.bb/aabb/ccdd/ccdd"}],
    killer: [{"rooms": "aab./.bb./aa../....", "page": page, **SMALL_SUDOKU}
             for page in ["4.../.7../?...", "...."]],
    skyscrapers: [".2..../....../3...../.....2/....../...1..", "...../.2.../....2/...../....."],
    minesweeper: [{"page": "2.../..../...1", "mines": 4}, {"page": "0../...", "mines": 3}],
    shikaku: ["4.../.4../..4.", "?.../..?./.2..", "6../..."],
}

# Each page has one mark that means nothing, and this is it.
BAD_PAGES = {
    slitherlink: [("5./..", "5"), ("x./..", "x")],
    masyu: [("b../...", "b"), ("?../...", "?")],
    hashi: [("1.x", "x"), ("0.1", "0")],
    yajilin: [("2 . / . .", "2"), ("x→ . / . .", "x→"), ("7→ . / . .", "7→")],
    numberlink: [("1.1/2..", "2")],
    nurikabe: [("x./..", "x"), ("0./..", "0")],
    fillomino: [("x./..", "x"), ("0./..", "0")],
    heyawake: [({"rooms": "aa/bb", "page": page}, mark)
               for page, mark in [("x.", "x"), ("..0", "0")]],
    tents: [(".../.1./...", "1"), ("0../.T./...", "0"), (".x./.T./...", "x")],
    light_up: [("B./..", "B"), ("5./..", "5")],
    battleships: [({"page": page, "fleet": [1]}, mark)
                  for page, mark in [("../.1", "1"), ("0./..", "0"), (".~/..", "~")]],
    killer: [({"rooms": rooms, "page": page, **SMALL_SUDOKU}, mark)
             for rooms, page, mark in [("aa", "..3", "3"), ("aa", "x", "x"), ("aa..z", "3", "z")]],
    shikaku: [("x./..", "x")],
    skyscrapers: [("1.../..../..../....", "1"), (".3../..../..../....", "3"),
                  ("..../.3../..../....", "3")],
    minesweeper: [("?./..", "?"), ("4./..", "4")],
}


def params_of(page):
    return page if isinstance(page, dict) else {"page": page}


def use(genre, page):
    def written(value):
        return f'"{value}"' if isinstance(value, str) else str(value).lower()
    settings = ", ".join(f"{name} = {written(value)}" for name, value in params_of(page).items())
    return f'use "std/{genre.__name__.replace("_", "-")}.pzl" with {settings}\n'


class RuleFiles(LanguageTest):
    def test_counts_agree_with_brute_force(self):
        for genre, pages in PAGES.items():
            counts = [genre(**params_of(page)) for page in pages]
            self.assertGreater(max(counts), 1, genre.__name__)
            for page, count in zip(pages, counts):
                with self.subTest(use(genre, page)):
                    done = self.run_on("count", use(genre, page))
                    self.assertEqual((done.stdout.strip(), done.stderr), (str(count), ""))

    def test_a_mark_that_means_nothing_is_blamed(self):
        for genre, pages in BAD_PAGES.items():
            for page, mark in pages:
                text = use(genre, page)
                with self.subTest(text):
                    column = text.index(mark, text.index("=")) + 1
                    self.assert_error(text, "main.pzl:1:", line=1, column=column)

    def test_only_params_are_declared(self):
        names = "A B T W a b c clue clues corner ends margin marks size total".split()
        for genre, pages in PAGES.items():
            with self.subTest(genre.__name__):
                text = use(genre, pages[0]) + "".join(f"let {name} = 0\n" for name in names)
                self.assertEqual(self.run_on("model", text).returncode, 0)
