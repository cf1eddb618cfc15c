"""The shared cases of every format, and DLX text."""

import csv
import gzip
import itertools
import random
import re
from collections import Counter

from commands import CommandTest, saved_forms
from harness import CASES

FORMATS = CASES / "formats"


def listed_cases():
    with open(FORMATS / "counts.tsv", encoding="utf-8", newline="") as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    return [(name, flags.split(), counts.split()) for name, flags, counts, _ in rows]


class ListedCases(CommandTest):
    def test_counts_however_the_files_are_saved(self):
        for name, flags, counts in listed_cases():
            text = (FORMATS / name).read_text(encoding="utf-8")
            forms = {"plain": text, "gzip": gzip.compress(text.encode()), **saved_forms(text)}
            for form, content in forms.items():
                with self.subTest(name=name, flags=flags, form=form):
                    self.assertEqual(self.lines("count", self.write(name, content), *flags), counts)

    def test_as_pzl_files(self):
        for name, flags, counts in listed_cases():
            with self.subTest(name=name, flags=flags):
                self.run_pzl("export", FORMATS / name, *flags, "--to", "pzl", "-o", "a.pzl")
                self.assertEqual(self.lines("count", "a.pzl"), counts[:1])

    def test_other_verbs_read_them_and_check_reads_what_solve_printed(self):
        for name in ["colours.dlx", "tray.xmpuzzle", "grid.ss"]:
            with self.subTest(name):
                for verb in ["model", "why", "trace"]:
                    self.assertTrue(self.lines(verb, FORMATS / name))
                answer = self.run_pzl("solve", FORMATS / name).stdout
                self.run_pzl("check", FORMATS / name, "-", stdin=answer)

    def test_damaged_gzip(self):
        packed = gzip.compress((FORMATS / "tray.xmpuzzle").read_bytes())
        self.refused(["count", self.write("a.xmpuzzle", packed[:-3])], "cut off at byte")
        wrong_sum = packed[:-8] + bytes(4) + packed[-4:]
        self.refused(["count", self.write("a.xmpuzzle", wrong_sum)], "damaged at byte")

    def test_the_limit_is_on_the_unpacked_size(self):
        self.write("a.xmpuzzle", gzip.compress(b" " * (1 << 20)) * 257)
        self.refused(["count", "a.xmpuzzle"], "256 MiB")


def random_dlx(rng):
    """The text of a file, and its solutions by trying every set of options."""
    bounds = {f"p{i}": sorted(rng.choices([0, 1, 1, 1, 2, 3], k=2)) for i in range(rng.randint(1, 3))}
    secondary = ["s#", "long-name"]
    options = [
        {name: "" for name in bounds if rng.random() < 0.5}
        | {name: rng.choice(["", ":r", ":green"]) for name in secondary if rng.random() < 0.5}
        for _ in range(rng.randint(0, 8))
    ]
    options = [option for option in options if option]

    def is_solution(numbers):
        taken = [options[number - 1] for number in numbers]
        uses = Counter(name for option in taken for name in option)
        colours = ([option[name] for option in taken if name in option] for name in secondary)
        return all(low <= uses[name] <= high for name, (low, high) in bounds.items()) and all(
            len(used) < 2 or (len(set(used)) == 1 and used[0]) for used in colours
        )

    kept = [number for number, option in enumerate(options, 1) if set(option) & set(bounds)]
    subsets = (list(s) for size in range(9) for s in itertools.combinations(kept, size))
    items = [f"{low}:{high}|{name}" for name, (low, high) in bounds.items()] + ["|"] + secondary
    lines = [items] + [[name + colour for name, colour in option.items()] for option in options]
    return "".join(" ".join(line) + "\n" for line in lines), sorted(filter(is_solution, subsets))


class Dlx(CommandTest):
    def test_random_files_match_a_brute_force(self):
        rng = random.Random(1)
        for _ in range(60):
            text, expected = random_dlx(rng)
            self.write("a.dlx", text)
            with self.subTest(text):
                for engine in ["auto", "backtrack", "dlx"]:
                    flags = ["--all", "--engine", engine]
                    lines = self.json("solve", "a.dlx", *flags, code=0 if expected else 1)
                    self.assertEqual(sorted(line["options"] for line in lines[1:-1]), expected)
                as_pzl = self.run_pzl("export", "a.dlx", "--to", "pzl").stdout
                self.assertEqual(self.lines("count", "-", stdin=as_pzl), [str(len(expected))])

    def test_solutions_are_options_and_a_dropped_one_keeps_its_number(self):
        result = self.run_pzl("solve", "-", "--format", "dlx", stdin="a b | s\ns\na\ts:x \nb\n")
        self.assertEqual(result.stdout, "option 2: a s:x\noption 3: b\n\n1 solution\n")
        self.assertIn("<stdin>:2:1: warning", result.stderr)

    def test_errors_name_their_place(self):
        for text, place, words in [
            ("| nothing\n", "1:1", "no line of items"),
            ("a b a\n", "1:5", "named twice"),
            ("a | b | c\n", "1:7", "second `|`"),
            ("a |b |c\n", "1:6", "second `|`"),
            ("a|b\n", "1:1", "multiplicity"),
            (":|a\n", "1:1", "multiplicity"),
            ("a |2|b\n", "1:4", "secondary"),
            ("a b\na b |9\n", "2:5", "cost"),
            ("a b\na b | 9 is dear\n", "2:5", "comment"),
            ("3:2|a\n", "1:1", "lower bound"),
            ("a | 2|b\n", "1:5", "secondary"),
            ("a b:c\n", "1:3", "not the name"),
            ("left é\n\né lefy\n", "3:3", "did you mean `left`?"),
            ("a b\na b a\n", "2:5", "twice"),
            ("a | s\na:x\n", "2:1", "primary"),
            ("a | s\na s:\n", "2:3", "colour"),
            (b"a\n\xe9\n", "2:1", "UTF-8"),
            ("a\n" * 1_000_002, "1000002:1", "1,000,000"),
        ]:
            with self.subTest(text[:20]):
                self.refused(["count", self.write("a.dlx", text)], f"a.dlx:{place}: error", words)
        self.refused(["count", FORMATS / "colours.dlx", "-D", "n=1"], "no params")

    def test_a_long_chain(self):
        names = [f"i{i}" for i in range(50_000)]
        text = " ".join(names) + "\n" + "".join(f"{a} {b}\n" for a, b in zip(names, names[1:]))
        self.assertEqual(self.lines("count", self.write("a.dlx", text)), ["1"])

    def test_an_export_past_the_limits_of_dlx3_is_warned_of(self):
        def warnings(text):
            return self.run_pzl("export", "-", "--to", "dlx", stdin=text).stderr

        # Every unknown is an item, and takes a level. A domino takes one for two items.
        for size, constants in [(500, []), (501, ["max_level"]), (10_001, ["max_cols", "max_level"])]:
            messages = warnings(f"var x[{size}] in 1..3")
            self.assertEqual(re.findall(r"larger `(\w+)`", messages), constants)
        dominoes = 'board box({}, 2)\npiece D "##" copies any'
        self.assertEqual(warnings(dominoes.format(500)), "")
        self.assertIn("501 levels", warnings(dominoes.format(501)))
