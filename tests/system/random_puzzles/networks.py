"""What the rules about links and regions mean. A link is its pair of cells."""

from collections import Counter
from functools import lru_cache
from itertools import takewhile


@lru_cache(maxsize=1 << 14)
def groups(cells, pairs):
    """The largest sets of cells that the pairs join."""
    group = {cell: frozenset([cell]) for cell in cells}
    for a, b in pairs:
        both = group[a] | group[b]
        group.update(dict.fromkeys(both, both))
    return frozenset(group.values())


def degrees(pairs):
    return Counter(cell for pair in pairs for cell in pair)


def connected(pairs):
    return len(groups(tuple(degrees(pairs)), tuple(pairs))) <= 1


def loop(pairs):
    return set(degrees(pairs).values()) == {2} and connected(pairs)


def acyclic(pairs):
    """Plucks leaves until there are none."""
    while pairs:
        touched = degrees(pairs)
        inner = [pair for pair in pairs if all(touched[cell] > 1 for cell in pair)]
        if len(inner) == len(pairs):
            return False
        pairs = inner
    return True


def cuts(board):
    """Yields each way to cut the board into connected parts."""

    def extend(cell, parts):
        if cell == len(board.cells):
            if all(map(board.is_connected, parts)):
                yield frozenset(parts)
            return
        for part in [*parts, frozenset()]:
            others = [other for other in parts if other != part]
            yield from extend(cell + 1, others + [part | {cell}])

    return extend(0, [])


def leading(truths):
    return len(list(takewhile(bool, truths)))
