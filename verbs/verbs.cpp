// Every verb. To add one: a file beside this one, and its function and an entry here.
#include "verbs/verbs.hpp"

#include <algorithm>

#include "verbs/command/command.hpp"

namespace pzl {

Status run_solve(Command&), run_count(Command&), run_test(Command&), run_merge(Command&);
Status run_check(Command&), run_why(Command&), run_model(Command&), run_trace(Command&);
Status run_hint(Command&);
Status run_draw(Command&), run_export(Command&), run_list(Command&), run_new(Command&);
Status run_make(Command&), run_lsp(Command&);

namespace {

constexpr Verb kVerbTable[] = {
    {"solve", "FILE", "Draw the first solution, then count them all.",
     "Without --all, --limit, --json or --time-limit, the count stops after 10 s and says \"at "
     "least N\". With --seed, the solution is picked at random. With -o, a name that ends in .html "
     "or .svg gives a picture.",
     "pzl solve panditah\n"
     "pzl solve queens --seed 7\n"
     "pzl solve pyramid --all -o atlas.html\n"
     "pzl solve puzzles.txt --format sudoku",
     "PUZZLE SEARCH --for --givens --up-to --all --limit --seed --shard -o --stats", run_solve,
     ".html .svg"},
    {"count", "FILE", "Print the number of solutions.",
     "A count that is cut short reads \"at least N\".",
     "pzl count panditah -D leading_zeros=false\n"
     "pzl count queens --for n=4..12\n"
     "pzl count puzzles.sdm --limit 2",
     "PUZZLE SEARCH --for --givens --up-to --limit --estimate --seed --checkpoint --shard -o "
     "--stats",
     run_count},
    {"draw", "FILE", "Draw the unsolved puzzle.",
     "It shows the board with its clues and givens, as the file's `draw` lines say, and the pieces "
     "of a packing. With -o, a name that ends in .svg gives a picture, and one that ends in .html "
     "a page to print.",
     "pzl draw killer-9x9\n"
     "pzl draw mine.pzl -o mine.html\n"
     "pzl draw puzzles.sdm --problem 3 -o third.svg",
     "PUZZLE --givens -o", run_draw, ".html .svg"},
    {"test", "PATH...", "Check the `expect` lines of files and folders.",
     "A PATH is a file, a bundled puzzle, or a folder to search for .pzl files. With --time-limit, "
     "a line that runs out of time is skipped.",
     "pzl test mine.pzl\n"
     "pzl test puzzles --engine dlx --time-limit 60",
     "SEARCH --time-limit -o --stats", run_test},
    {"merge", "PART...", "Add up the JSON results of shards.",
     "It prints the count as `pzl count` would. A missing, repeated, stopped or foreign part is "
     "refused by name.",
     "pzl count queens -D n=16 --shard 1/2 --json -o part1.json\n"
     "pzl merge part1.json part2.json",
     "-o", run_merge},

    {"check", "FILE ANSWER", "Judge an answer, and name every rule that it breaks.",
     "ANSWER is a file, or - for the standard input. It holds a picture of the board, `name = "
     "value` lines, or whatever `solve` printed. With `?` for open cells, it says whether the "
     "position can be finished, and what each of them can still hold.",
     "pzl check panditah answer.txt\n"
     "pzl solve pyramid --all | pzl check pyramid -",
     "PUZZLE SEARCH --up-to -o --stats", run_check},
    {"hint", "FILE [ANSWER]", "Give the easiest next step, and the rules that force it.",
     "It starts from the givens, or from a position in any form that `check` reads. With --all, it "
     "goes on to the end and gives the grade. With -o, a name that ends in .html gives a page to "
     "step through, and one that ends in .svg a picture of the next step.",
     "pzl hint sudoku\n"
     "pzl hint mine.pzl position.txt\n"
     "pzl hint masyu -o steps.html",
     "PUZZLE SEARCH --all --steps -o --stats", run_hint, ".html .svg"},
    {"why", "FILE", "Explain why there is no solution, or several, or just one.",
     "With none, it gives the plain reason or a minimal set of rules and givens that clash. With "
     "several, it marks the difference between two. With one, it lists the givens that are not "
     "needed.",
     "pzl why mine.pzl\n"
     "pzl why queens -D n=3",
     "PUZZLE SEARCH --up-to -o --stats", run_why},
    {"model", "FILE", "Show what the file became, and what the engine gets.",
     "Long lists are cut short, unless --all or --json is given.",
     "pzl model panditah\n"
     "pzl model queens -D n=4 --engine dlx",
     "PUZZLE SEARCH --up-to --all -o", run_model},
    {"trace", "FILE", "Show the search step by step.",
     "It shows each choice, each removal with its rule and each dead end, and then the size of the "
     "whole search, which is estimated if it is long. With -o, a name that ends in .html gives the "
     "tree as a page.",
     "pzl trace queens -D n=4\n"
     "pzl trace panditah --order reading --reasoning check --steps 0\n"
     "pzl trace pyramid -o tree.html",
     "PUZZLE SEARCH --up-to --order --reasoning --steps --all --limit -o", run_trace, ".html"},

    {"make", "FILE", "Print the file with new givens and just one solution.",
     "It fills in the picture that a `givens` line reads, which may be empty, so that no given can "
     "be dropped. With -o, a name that ends in .html gives a booklet to print, with the grades and "
     "the answers.",
     "pzl make sudoku --symmetric -o today.pzl\n"
     "pzl make slitherlink-8x8 --seed 7 | pzl draw -\n"
     "pzl make mine.pzl --count 12 -o booklet.html",
     "PUZZLE SEARCH --seed --symmetric --grade --count -o", run_make, ".html", ".pzl"},
    {"export", "FILE", "Write the puzzle for another solver.",
     "The dlx, minizinc and cnf files have one solution per solution of the puzzle, and ignore `up "
     "to`. With --to pzl, an imported puzzle becomes a file to edit.",
     "pzl export panditah --to minizinc\n"
     "pzl export queens -D n=12 -o queens.cnf\n"
     "pzl export tray.xmpuzzle --to pzl",
     "PUZZLE --up-to --to -o", run_export, "", ".dlx .mzn .cnf .dimacs .pzl"},
    {"list", "", "Show the bundled puzzles.", "Each name can stand for FILE in the other verbs.",
     "", "-o", run_list},
    {"new", "FILE", "Write a starter file.", "It never overwrites one.",
     "pzl new mine.pzl\n"
     "pzl new mine.pzl --from panditah",
     "--from", run_new},
    {"lsp", "", "Serve an editor, as its language server.",
     "It speaks the Language Server Protocol on the standard input and output, and gives errors "
     "and warnings, completion, hover and definitions. It solves nothing.",
     "", "--stdio", run_lsp},
};

}  // namespace

std::span<const Verb> all_verbs() { return kVerbTable; }

const Verb* find_verb(std::string_view name) {
  const auto verb = std::ranges::find(all_verbs(), name, &Verb::name);
  return verb == all_verbs().end() ? nullptr : &*verb;
}

Status run_verb(const Verb& verb, Options options, Host& host) {
  const Messages messages(host, options.colour);
  return messages.guarded([&] { return Command(verb, std::move(options), host).run(); });
}

}  // namespace pzl
