"""What the language's operations mean, on Python's integers and fractions."""

import operator
from fractions import Fraction
from itertools import groupby


class Undefined(Exception):
    """Makes the nearest enclosing truth value false."""


def defined_if(condition):
    if not condition:
        raise Undefined


def whole(n):
    defined_if(n.denominator == 1)
    return int(n)


def divisor(n):
    defined_if(n != 0)
    return n


def power(base, exponent):
    defined_if(exponent >= 0)
    return base ** whole(exponent)


def divides(k, n):
    k, n = whole(k), whole(n)
    return n % k == 0 if k else n == 0


def is_prime(n):
    """By Fermat's test on many bases, which no number that turns up here fools."""
    n = whole(n)
    if n < 2 or any(n % k == 0 for k in range(2, min(n, 2000))):
        return False
    return all(pow(base, n - 1, n) == 1 for base in range(2, min(n, 20)))


def number(digits, base=10):
    base = whole(base)
    return sum(whole(digit) * base**place for place, digit in enumerate(reversed(digits)))


def place_in(length, index):
    defined_if(0 <= index < length)
    return whole(index)


def index_of(entries, wanted):
    defined_if(wanted in entries)
    return entries.index(wanted)


def distinct(entries):
    return len(set(entries)) == len(entries)


def runs(entries, lengths):
    found = [len(list(run)) for on, run in groupby(whole(n) != 0 for n in entries) if on]
    return found == [whole(length) for length in lengths]


def circuit(successors):
    indices = list(range(len(successors)))
    if any(successor not in indices for successor in successors):
        return False
    at, visited = 0, []
    for _ in indices:
        visited.append(at)
        at = whole(successors[at])
    return at == 0 and sorted(visited) == indices


ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / divisor(b),
    "//": lambda a, b: whole(a) // divisor(whole(b)),
    "%": lambda a, b: whole(a) % divisor(whole(b)),
}
EQUALITIES = {"==": operator.eq, "!=": operator.ne}
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS = {**EQUALITIES, **ORDERINGS}
CONNECTIVES = {"and": operator.and_, "or": operator.or_, "implies": operator.le}
