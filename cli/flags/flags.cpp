// Every flag. To add one: an entry here, a field in Options, and its name beside the verbs that
// take it in verbs/verbs.cpp.
#include "cli/flags/flags.hpp"

#include "base/wording.hpp"
#include "cli/flags/values.hpp"

namespace pzl {
namespace {

using Text = std::string_view;

// Each list is in the order of its enum.
constexpr Text kFormatChoices = "pzl|dlx|xmpuzzle|sudoku";
constexpr Text kUpToChoices = "none|rotation|symmetry";
constexpr Text kEngineChoices = "auto|backtrack|dlx|bitset|sat";
constexpr Text kTargetChoices = "dlx|minizinc|cnf|pzl";
constexpr Text kReasoningChoices = "generate|check|forward|propagate";
constexpr Text kColourChoices = "auto|always|never";

// --threads and --memory are only bounds, so a script may pass them to any verb.
constexpr Text kCommonFlags = "--threads --memory --json --color --ascii --help";
constexpr Text kPuzzleFlags = "-D --format --problem --time-limit";
constexpr Text kSearchFlags = "--engine --no-memo";

constexpr unsigned kMostThreads = 1024;
constexpr std::uint64_t kMostShards = 1'000'000'000;
constexpr std::uint64_t kMostMade = 1'000'000;

std::string path_value(Text text) {
  if (text.empty()) throw Refusal("the name of a file");
  return std::string(text);
}

template <class Pair>
Pair name_and_value(Text text, const char* wanted) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == Text::npos) throw Refusal(wanted);
  return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

Shard shard_value(Text text) {
  try {
    const std::size_t slash = text.find('/');
    const Text count = slash == Text::npos ? "" : text.substr(slash + 1);
    const std::uint64_t parts = whole_number(count, 1, kMostShards);
    return {whole_number(text.substr(0, slash), 1, parts), parts};
  } catch (const Refusal&) {
    throw Refusal("I/N with I from 1 to N and N up to 1,000,000,000, such as 3/8");
  }
}

constexpr Flag kFlagTable[] = {
    {"-D", "NAME=VALUE", "Set a param of the puzzle.",
     [](Options& o, Text v) {
       o.settings.push_back(name_and_value<Setting>(v, "NAME=VALUE, such as n=8"));
     }},
    {"--for", "NAME=LIST",
     "Run once per value of a param, as in n=4..8, or per line of a file, as in n=@FILE. Repeat it "
     "for every combination.",
     [](Options& o, Text v) {
       o.for_each.push_back(
           name_and_value<Options::ParamValues>(v, "NAME=LIST or NAME=@FILE, such as n=4..8"));
     }},
    {"--givens", "FILE", "Run once per line of FILE, with that line as further givens.",
     [](Options& o, Text v) {
       if (o.givens) throw Refusal("one file");
       o.givens = path_value(v);
     }},
    {"--format", kFormatChoices, "Read the file this way, whatever its extension.",
     [](Options& o, Text v) { o.format = static_cast<Format>(choice_index(v, kFormatChoices)); }},
    {"--problem", "N", "Take problem N, from 1, of a file that holds several.",
     [](Options& o, Text v) { o.problem = whole_number(v, 1); }},
    {"--up-to", kUpToChoices, "Say which solutions are the same, in place of the `up to` line.",
     [](Options& o, Text v) { o.up_to = static_cast<UpTo>(choice_index(v, kUpToChoices)); }},
    {"--all", "", "Show every solution, step or rule.", [](Options& o, Text) { o.all = true; }},
    {"--limit", "N", "Stop at N solutions.",
     [](Options& o, Text v) { o.limit = positive_integer(v); }},
    {"--time-limit", "SECONDS", "Stop a run after this long.",
     [](Options& o, Text v) { o.time_limit = positive_seconds(v); }},
    {"--engine", kEngineChoices, "Search this way. Default: auto.",
     [](Options& o, Text v) {
       o.engine = static_cast<EngineKind>(choice_index(v, kEngineChoices));
     }},
    {"--threads", "N", "Use N threads. Default: one per core.",
     [](Options& o, Text v) {
       o.threads = static_cast<unsigned>(whole_number(v, 1, kMostThreads));
     }},
    {"--memory", "SIZE", "Keep tables and clauses within SIZE. Default: 1G.",
     [](Options& o, Text v) { o.memory = byte_size(v); }},
    {"--no-memo", "", "Visit every solution instead of reusing counts.",
     [](Options& o, Text) { o.memo = false; }},
    {"--estimate", "", "Estimate the count and its time by sampling.",
     [](Options& o, Text) { o.estimate = true; }},
    {"--seed", "N", "Fix what is picked at random: a solution, a new puzzle or a sample.",
     [](Options& o, Text v) { o.seed = whole_number(v, 0); }},
    {"--checkpoint", "FILE", "Save progress in FILE every few seconds, and resume from it.",
     [](Options& o, Text v) { o.checkpoint = path_value(v); }},
    {"--shard", "I/N", "Do part I of N, from 1.",
     [](Options& o, Text v) { o.shard = shard_value(v); }},
    {"--to", kTargetChoices, "Write this format. Default: by the extension of -o.",
     [](Options& o, Text v) {
       o.to = static_cast<Options::Target>(choice_index(v, kTargetChoices));
     }},
    {"--order", "NAMES", "Fill these first, as in A,C,B; `reading` for all in reading order.",
     [](Options& o, Text v) { o.order = v; }},
    {"--reasoning", kReasoningChoices,
     "Test rules only at the end, check each once it is full, check ahead once it has one unknown "
     "left, or remove all the values that they exclude. Default: propagate.",
     [](Options& o, Text v) {
       o.reasoning = static_cast<Reasoning>(choice_index(v, kReasoningChoices));
     }},
    {"--stdio", "", "Changes nothing: some editors pass it.", [](Options&, Text) {}},
    {"--steps", "N", "Show the first N steps. With 0, only the size of a search.",
     [](Options& o, Text v) { o.steps = whole_number(v, 0); }},
    {"--symmetric", "", "Keep the pattern of givens the same under a half turn.",
     [](Options& o, Text) { o.symmetric = true; }},
    {"--grade", "A..B", "Keep trying until the grade is from A to B.",
     [](Options& o, Text v) {
       const auto [low, high] = number_range(v);
       o.grade = {low, high};
     }},
    {"--count", "N", "Make N different puzzles.",
     [](Options& o, Text v) { o.count = whole_number(v, 1, kMostMade); }},
    {"--from", "NAME", "Start from a copy of this bundled puzzle.",
     [](Options& o, Text v) { o.from = path_value(v); }},
    {"-o", "FILE", "Write to FILE, whole or not at all.",
     [](Options& o, Text v) {
       if (o.output) throw Refusal("one file");
       o.output = path_value(v);
     },
     "--output"},
    {"--json", "", "Write JSON Lines.", [](Options& o, Text) { o.json = true; }},
    {"--stats", "", "Show each method, its work and each choice on stderr.",
     [](Options& o, Text) { o.stats = true; }},
    {"--color", kColourChoices,
     "When to use colour. Default: on a terminal, unless NO_COLOR is set.",
     [](Options& o, Text v) {
       o.colour = v == "always";
       if (choice_index(v, kColourChoices) == 0) o.colour.reset();
     }},
    {"--ascii", "", "Draw with ASCII characters only.", [](Options& o, Text) { o.ascii = true; }},
    {"--help", "", "Show this help.", [](Options& o, Text) { o.help = true; }, "-h"},
};

}  // namespace

std::span<const Flag> all_flags() { return kFlagTable; }

const Flag* find_flag(std::string_view name) {
  for (const Flag& flag : all_flags()) {
    if (flag.name == name || (!flag.alias.empty() && flag.alias == name)) return &flag;
  }
  return nullptr;
}

std::vector<const Flag*> flags_of(const Verb& verb) {
  const auto takes = [&](std::string_view name) {
    return has_word(verb.flags, name) || has_word(kCommonFlags, name) ||
           (has_word(kPuzzleFlags, name) && has_word(verb.flags, "PUZZLE")) ||
           (has_word(kSearchFlags, name) && has_word(verb.flags, "SEARCH"));
  };
  std::vector<const Flag*> flags;
  for (const Flag& flag : all_flags()) {
    if (takes(flag.name)) flags.push_back(&flag);
  }
  return flags;
}

}  // namespace pzl
