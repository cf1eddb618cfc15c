"""Random graph colourings, of kinds that the general generator hardly ever makes."""

from itertools import combinations

from .puzzle import Puzzle, Var


class Colouring(Puzzle):
    """Either its values may be renamed at will, or further rules leave just one solution."""

    def lay_out(self):
        self.vars = [Var(0, (self.rng.randint(5, 6),), [0, 1, 2])]
        self.statements.append(self.vars[0].statement())
        self.solutions = list(self.candidates())
        return True

    def forbid(self, text, breaks):
        kept = [solution for solution in self.solutions if not breaks(solution.vars[0])]
        if 0 < len(kept) < len(self.solutions):
            self.rules.append(f"require {text}")
            self.solutions = kept

    def add_rules(self):
        rng = self.rng
        pairs = list(combinations(range(self.vars[0].size), 2))
        for a, b in rng.sample(pairs, 7):
            self.forbid(f"v0[{a}] != v0[{b}]", lambda v: v[a] == v[b])
        narrows = rng.random() < 0.7
        while narrows and len(self.solutions) > 1:
            (a, b), x, y = rng.choice(pairs), rng.randrange(3), rng.randrange(3)
            self.forbid(f"v0[{a}] != {x} or v0[{b}] != {y}", lambda v: (v[a], v[b]) == (x, y))
