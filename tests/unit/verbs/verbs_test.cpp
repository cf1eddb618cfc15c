// Every verb as a library call, with no file system and no second thread. The counts of queens are
// OEIS A000170, those of Latin squares A002860, and a 2 by n strip has Fibonacci(n + 1) tilings.
#include "verbs/verbs.hpp"

#include <sys/single_threaded.h>

#include "show/json_tree.hpp"
#include "tests/support/catch.hpp"
#include "verbs/memory_host.hpp"

namespace pzl {
namespace {

// The example of Wikipedia's "Sudoku".
const std::string kSudoku =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const std::string kSolved =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

struct Desk : MemoryHost {
  std::string out, messages;
  // If so, every alarm rings as it is set. If not, none ever does.
  bool time_is_up = false;

  void print(std::string_view text) override { out += text; }
  void print_message(std::string_view lines) override { messages += lines; }
  Alarm set_alarm(double, std::function<void()> ring) override {
    if (time_is_up) ring();
    return nullptr;
  }

  Desk() {
    files["latin/rules.pzl"] =
        "param n = 3\nboard box(n, n)\nvalues 1..n\n"
        "for line in rows + columns { require \"line\": distinct(line) }\n";
    files["latin/four.pzl"] = "use \"rules.pzl\" with n = 4\nexpect 576\n";
    files["strip.pzl"] = "param n = 10\nboard box(n, 2)\npiece D \"##\" copies any\n";
    files["sum.pzl"] = "var a, b in 1..9\nrequire a + b == 17\nrequire \"order\": a < b\n";
  }

  // Gives the standard output.
  std::string run(std::string_view name, const Options& options, Status expected = Status::Done) {
    out = messages = "";
    const Verb* verb = find_verb(name);
    REQUIRE(verb);
    check_options(*verb, options);
    const Status status = run_verb(*verb, options, *this);
    INFO(name << ": " << messages);
    CHECK(status == expected);
    return out;
  }
};

bool holds(const std::string& text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

void try_solve(Desk& desk) {
  CHECK(desk.run("solve", {.operands = {"sum"}}) == "a = 8\nb = 9\n\n1 solution\n");
  CHECK(desk.run("solve", {.operands = {"queens"}, .settings = {{"n", "3"}}}, Status::Failed) ==
        "no solution\n");

  desk.files["list.sdm"] = kSudoku + "\n55" + kSudoku.substr(2) + '\n';
  CHECK(desk.run("solve", {.operands = {"list.sdm"}, .threads = 8}, Status::Failed) ==
        kSolved + "\nno solution\n");

  CHECK(desk.run("solve", {.operands = {"strip"}, .all = true, .output = "all.html"}) ==
        "89 solutions\n");
  const std::string& page = desk.files["all.html"];
  const std::size_t data = page.find(R"({"solutions":)");
  const JsonTree atlas =
      parse_json_object(page.substr(data, page.find('<', data) - data)).value_or(JsonTree());
  CHECK(atlas.at("solutions").list().size() == 89);
  desk.run("solve", {.operands = {"sum"}, .output = "one.svg"});
  CHECK(holds(desk.files["one.svg"], "a = 8"));

  CHECK(desk.run("solve", {.operands = {"sum"}, .output = "sum.pzl"}, Status::BadInput).empty());
  CHECK(desk.files["sum.pzl"].starts_with("var a, b"));
}

void try_count(Desk& desk) {
  CHECK(desk.run("count", {.operands = {"queens"}, .threads = 8}) == "92\n");
  CHECK(desk.run("count", {.operands = {"latin/four.pzl"}}) == "576\n");
  CHECK(desk.run("count", {.operands = {"queens"}, .for_each = {{"n", "4..6"}}}) ==
        "4\t2\n5\t10\n6\t4\n");
  CHECK(holds(desk.run("count", {.operands = {"strip"}, .estimate = true}), " 89 solutions"));

  // Renaming the values shares the 12 squares out evenly among the 3 corners and the 6 first rows.
  desk.files["-"] = "1........\n123......\n11.......\n";
  CHECK(desk.run("count", {.operands = {"latin/rules"}, .givens = "-"}) == "4\n2\n0\n");

  const Options saving{.operands = {"queens"},
                       .engine = EngineKind::Backtrack,
                       .memo = false,
                       .checkpoint = "saved"};
  CHECK(desk.run("count", saving) == "92\n");
  CHECK(desk.files["saved"].starts_with(R"({"type":"checkpoint","format":1,)"));
  CHECK(desk.run("count", saving) == "92\n");
  desk.run("count", {.operands = {"strip"}, .checkpoint = "saved"}, Status::BadInput);
  CHECK(holds(desk.messages, "it is of another puzzle"));

  desk.files["lost.pzl"] = "use \"gone.pzl\"\n";
  desk.run("count", {.operands = {"lost"}}, Status::BadInput);
  CHECK(holds(desk.messages, "lost.pzl:1:5: error: cannot read `gone.pzl`: there is no file"));

  desk.time_is_up = true;
  CHECK(desk.run("count", {.operands = {"queens"}, .time_limit = 5}, Status::Stopped) ==
        "at least 0\n");
  CHECK(holds(desk.messages, "stopped by the time limit of 5 s"));
}

void try_merge(Desk& desk) {
  for (const std::uint64_t index : {1, 2}) {
    desk.run("count", {.operands = {"strip"},
                       .shard = Shard{index, 2},
                       .output = "part" + std::to_string(index),
                       .json = true});
  }
  CHECK(desk.run("merge", {.operands = {"part1", "part2"}}) == "89\n");
  desk.run("merge", {.operands = {"part2"}}, Status::BadInput);
  CHECK(holds(desk.messages, "shard 1/2 is missing"));
}

void try_test(Desk& desk) {
  desk.files["latin/notes.txt"] = "no puzzle";
  desk.files["latin/wrong.pzl"] = "use \"rules.pzl\"\nexpect 13\n";
  CHECK(desk.run("test", {.operands = {"latin"}}, Status::Failed) ==
        "ok      latin/four.pzl:2: expect 576\n"
        "FAILED  latin/wrong.pzl:2: expect 13: found 12\n"
        "1 passed, 1 failed\n");
}

void try_check(Desk& desk) {
  desk.files["answer"] = desk.run("solve", {.operands = {"strip"}, .all = true, .json = true});
  CHECK(desk.run("check", {.operands = {"strip", "answer"}}) == "89 answers, all correct\n");
  desk.files["answer"] = "a = 9, b = 8";
  CHECK(holds(desk.run("check", {.operands = {"sum", "answer"}}, Status::Failed),
              "sum.pzl:3: \"order\""));
  desk.files["answer"] = "c = 1";
  desk.run("check", {.operands = {"sum", "answer"}}, Status::BadInput);
  CHECK(holds(desk.messages, "answer:1:1: error: the puzzle has no cell or var `c`"));
}

void try_hint(Desk& desk) {
  CHECK(holds(desk.run("hint", {.operands = {"sum"}, .all = true, .json = true}),
              R"("solved":true)"));
  desk.files["position"] = "a = 9";
  CHECK(holds(desk.run("hint", {.operands = {"sum", "position"}}, Status::Failed), "a is 9"));
}

void try_why(Desk& desk) {
  CHECK(desk.run("why", {.operands = {"sum"}}).starts_with("One solution:\n\na = 8\nb = 9\n"));
  CHECK(holds(desk.run("why", {.operands = {"strip"}, .json = true}), R"("verdict":"several")"));
}

// The strip has 10 upright dominoes and twice 9 level ones.
void try_model(Desk& desk) {
  CHECK(holds(desk.run("model", {.operands = {"strip"}}), "Pieces: 1, with 28 placements"));
  CHECK(holds(desk.run("model", {.operands = {"strip"}, .json = true}), R"("placements":28)"));
}

void try_trace(Desk& desk) {
  CHECK(desk.run("trace", {.operands = {"queens"}, .steps = 0}).ends_with(", 92 solutions\n"));
  desk.run("trace", {.operands = {"strip"}, .output = "tree.html"});
  CHECK(holds(desk.files["tree.html"], ", 89 solutions"));
}

void try_draw(Desk& desk) {
  desk.run("draw", {.operands = {"strip"}, .output = "strip.svg"});
  CHECK(holds(desk.files["strip.svg"], "<svg"));
  desk.run("draw", {.operands = {"sum"}}, Status::BadInput);
  CHECK(holds(desk.messages, "nothing to draw"));
}

void try_make(Desk& desk) {
  desk.run("make", {.operands = {"sudoku-6x6"}, .seed = 1, .output = "new.pzl"});
  CHECK(desk.run("count", {.operands = {"new"}}) == "1\n");
  desk.run("make", {.operands = {"new"}, .seed = 1, .count = 2, .output = "booklet.html"});
  CHECK(holds(desk.files["booklet.html"], "<svg"));
}

void try_export(Desk& desk) {
  desk.run("export", {.operands = {"strip"}, .output = "strip.dlx"});
  CHECK(desk.run("count", {.operands = {"strip.dlx"}}) == "89\n");
}

void try_list(Desk& desk) {
  CHECK(holds(desk.run("list", {.json = true}), R"("name":"queens","family":"chess")"));
}

// The starter is the magic square of order 3, which has only its 8 images.
void try_new(Desk& desk) {
  desk.run("new", {.operands = {"mine.pzl"}});
  CHECK(desk.run("count", {.operands = {"mine"}}) == "8\n");
  desk.run("new", {.operands = {"mine.pzl"}, .from = "queens"}, Status::BadInput);
  CHECK(holds(desk.files["mine.pzl"], "Magic square"));
}

void try_lsp(Desk& desk) {
  for (const std::string message :
       {R"("id":1,"method":"initialize")",
        R"("method":"textDocument/didOpen",)"
        R"("params":{"textDocument":{"uri":"a:b","text":"use \"sum.pzl\"; require a < c"}})",
        R"("id":2,"method":"shutdown")"}) {
    const std::string body = R"({"jsonrpc":"2.0",)" + message + '}';
    desk.files["-"] += "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  }
  CHECK(holds(desk.run("lsp", {}), "unknown name `c`"));
  desk.time_is_up = true;
  CHECK(holds(desk.run("lsp", {}), "slow to expand"));
}

TEST_CASE("every verb runs in memory, on one thread") {
  const std::map<std::string_view, void (*)(Desk&)> trials{
      {"solve", try_solve},   {"count", try_count}, {"merge", try_merge}, {"test", try_test},
      {"check", try_check},   {"why", try_why},     {"model", try_model}, {"trace", try_trace},
      {"export", try_export}, {"list", try_list},   {"new", try_new},     {"draw", try_draw},
      {"make", try_make},     {"hint", try_hint},   {"lsp", try_lsp}};
  // The C library clears this for good at the first new thread, which may be a sanitizer's.
  const bool was_alone = __libc_single_threaded != 0;
  for (const Verb& verb : all_verbs()) {
    INFO(verb.name);
    REQUIRE(trials.contains(verb.name));
    Desk desk;
    trials.at(verb.name)(desk);
    CHECK((__libc_single_threaded != 0) == was_alone);
  }
}

}  // namespace
}  // namespace pzl
