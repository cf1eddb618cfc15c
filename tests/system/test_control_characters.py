"""Characters that a terminal obeys, or that reorder text, never come out raw."""

import json
import re
import zlib

from commands import CommandTest
from harness import json_lines, pzl

ODD = "\x1b\x7f\x80\x9b\x9d\u202a\u202d\u202e\u2066\u2067\u2068\u2069"
RAW = re.compile(f"[{ODD}]")
PUZZLES = [
    'board box(2, 2); values ["a@", "b@"]; require "rule@": board[0] != "a@"  # @',
    'var v[2] in ["a@", "b@"]; require "rule@": distinct(v); expect 1 with p = "@"',
    'var v in ["a@", p]; require v == "a@" and v == p',
    'board box(3, 2); piece "D@" "##" copies any; require owner(board[0]) == "D@"',
    'board "\u202e\x9b"; piece D "##"',
    'var v in 1..2; require v > "@"',
]
COMMANDS = [
    *(
        f"{verb} {form}"
        for verb in ["solve", "count", "test", "why", "model", "trace", "count --shard 1/1"]
        for form in ["", "--json"]
    ),
    "check answer",
    "check answer --json",
    "count --estimate --json",
    "count --stats --checkpoint saved",
    "model --engine dlx",
    "trace --engine dlx -o a.html",
    "trace -o a.html",
    "solve --all -o a.html",
    "solve -o a.svg",
    *(f"export --to {target}" for target in ["dlx", "minizinc", "cnf"]),
]


class ControlCharacters(CommandTest):
    def test_every_output(self):
        name = f"a{ODD}.pzl"
        self.write("answer", f'v = "a{ODD}"\n')
        for puzzle in PUZZLES:
            self.write(name, f'puzzle "t@"; param p = "p@"\n{puzzle}\n'.replace("@", ODD))
            for command in COMMANDS:
                with self.subTest(puzzle=puzzle, command=command):
                    verb, *flags = command.split()
                    done = pzl(verb, name, *flags, cwd=self.folder)
                    self.assertIn(done.returncode, [0, 1, 2])
                    text = done.stdout + done.stderr
                    for made in set(self.files()) - {name, "answer"}:
                        text += self.read(made)
                        (self.folder / made).unlink()
                    self.assertIsNone(RAW.search(text), ascii(text[:2000]))

    def test_json_keeps_the_text(self):
        self.write("a.pzl", 'param p = ""\nvar v in 1..2\n')
        self.run_pzl("count", "a.pzl", "-D", f"p={ODD}", "--shard", "1/1", "--json", "-o", "part")
        merged = self.run_pzl("merge", "part", "--json").stdout
        self.assertIsNone(RAW.search(merged))
        self.assertEqual(json_lines(merged)[0]["params"], {"p": ODD})

    def test_a_checksum_is_of_the_characters_and_not_of_their_escapes(self):
        rule = "require v[0] != v[1] or v[2] != v[3]"
        self.write("a.pzl", f'var v[4] in ["a{ODD}", "b{ODD}"]\n{rule}\n')
        args = ["count", "a.pzl", "--checkpoint", "saved", "--shard", "1/2", "--json"]
        result = self.lines(*args)
        record = json.loads(self.read("saved"))
        covered = {key: record[key] for key in record.keys() - {"crc32", "params"}}
        text = json.dumps(covered, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        self.assertIn("\u202e", text)
        self.assertEqual(record["crc32"], f"{zlib.crc32(text.encode()):08x}")
        # As earlier releases wrote it.
        self.write("saved", json.dumps(record, ensure_ascii=False))
        self.assertEqual(self.lines(*args), result)
