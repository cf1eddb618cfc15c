"""Long work ends on request, and work on wide domains or long numbers does not take long.

No test is timed. Each of these inputs would outlast the harness's timeout if it went wrong.
"""

import decimal
import math

from language import LanguageTest

# 2 ** 21701 - 1 is prime (Noll and Nickel, 1978), so the test runs through every base.
PRIME = "var a in 0..9\nrequire prime(2 ** 21701 - 1 + a)\n"
POWERS = "var a in 2..900000\nrequire sum((a + k) ** 1500 for k in 1..20) % 1000003 == 17\n"
LONG_RULE = "var a in 1..900000\nrequire sum(a % k for k in 2..30000) * a % 1000003 == 17\n"
WIDE = "var q[40] in 1..900000\nrequire distinct(q) and sum(q) == 9000000\n"


def power(base, exponent):
    """In digits, which Python's own integers are slow to give."""
    return str(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX).power(base, exponent))


class Stopping(LanguageTest):
    def assert_stops(self, verb, text, *flags):
        with self.subTest(verb=verb, text=text, flags=flags):
            done = self.run_on(verb, text, *flags, "--time-limit", 0.1)
            self.assertEqual(done.returncode, 3, done.stderr)

    def test_every_verb_stops_within_a_prime_test(self):
        self.write("answer.txt", "a = 0\n")
        for command in ("solve", "count", "count --estimate", "test", "why", "model", "trace",
                        "check answer.txt", "export --to dlx"):
            verb, *flags = command.split()
            self.assert_stops(verb, PRIME + "expect 1\n", *flags)

    def test_every_engine_stops(self):
        for text in PRIME, POWERS, LONG_RULE, WIDE:
            for engine in "backtrack", "dlx", "bitset":
                self.assert_stops("count", text, "--engine", engine)

    def test_threads_stop_within_a_prime_test(self):
        text = "var a, b in 0..99999\nrequire a + b == 99999 and prime(2 ** 21701 - 1 + a * b)"
        self.assert_stops("count", text, "--threads", 3)

    def test_a_stopped_run_does_not_stop_the_next(self):
        text = "param n = 1\nvar a in 0..1\nrequire prime(2 ** n - 1 + a)\n"
        done = self.run_on("count", text, "--for", "n=21701,127", "--time-limit", 2)
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertEqual(done.stdout.splitlines()[-1], "127\t1")


class LongNumbers(LanguageTest):
    def test_long_counts_are_exact(self):
        for values, unknowns in ((7, 2900), (10, 4000), (10, 7999), (999_983, 60_000)):
            with self.subTest(values=values, unknowns=unknowns):
                done = self.run_on("count", f"var x[{unknowns}] in 1..{values}")
                self.assertTrue(done.stdout == power(values, unknowns) + "\n", done.stderr)

    def test_long_constants_are_written_exactly(self):
        self.assert_facts(f'f"{{-(7 ** 9000)}}" == "-{power(7, 9000)}"',
                          f'f"{{10 ** 8000 - 1}}" == "{"9" * 8000}"')


class WideDomains(LanguageTest):
    def test_many_unknowns_with_few_values_left(self):
        for rule, left in {"v == 1": 1, "v < 3": 2, "v in [1, 5, 70000]": 3, "abs(v - 5) <= 1": 3,
                           "v * v == 1": 1, "v == 1 or v == 1000000": 2}.items():
            with self.subTest(rule=rule):
                text = f"var x[100000] in 1..1000000\nfor v in x {{ require {rule} }}"
                done = self.run_on("count", text)
                self.assertTrue(done.stdout == power(left, 100_000) + "\n", done.stderr)

    def test_overlapping_rules_on_one_unknown(self):
        self.assert_counts("var a in 1..1000\nvar b in 0..1", {
            "a > 10 and a > 5 and a != 7 and a != 500 and not (a in 400..600)": 2 * (990 - 201),
            "a < 10 and a > 20": 0, "2 * a != 7 and 3 * a <= 100": 2 * 33})

    def test_many_small_groups(self):
        given = ("var x[300] in 1..1000000\nvar y[300] in [3 * k for k in 1..1000]\n"
                 "var z[300] in [0, 2, 5]\n"
                 "for i in 0..299 { require x[i] + y[i] + z[i] == i + 4 }\n")
        ways = (sum(i + 4 - y - z >= 1 for y in range(3, 3001, 3) for z in (0, 2, 5))
                for i in range(300))
        self.assertEqual(self.count(given), math.prod(ways))
        self.assertEqual(self.count(given + "require x[7] > y[7] + 20"), 0)

    def test_listing_across_wide_gaps(self):
        text = ("var x[2000] in 1..1000000\nfor v in x { require v == 1 or v == 1000000 }\n"
                "require sum(x[0..1998]) == 1999\n")
        self.assertEqual(len(self.solutions(text)), 2)
