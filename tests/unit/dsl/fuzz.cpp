// Loads seeded mutations of the test cases. Each must give either a sound model or an error that
// can be shown. PZL_FUZZ_SEED and PZL_FUZZ_ROUNDS set up a longer run, best under the sanitizers.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "dsl/load.hpp"
#include "dsl/vocabulary.hpp"
#include "engine/model/checker.hpp"
#include "tests/support/catch.hpp"

namespace pzl {
namespace {

constexpr auto kOddPieces = std::to_array<std::string_view>(
    {"(",      ")",        "[",      "]",      "{",      "}",   "\"",
     "\"\"\"", "f\"{",     "\n",     "\r",     "\t",     ";",   ",",
     ":",      "..",       ".",      "|",      "/",      "//",  "%",
     "**",     "-",        "+",      "*",      "==",     "<",   "=",
     "#",      "0",        "-1",     "[]",     "\"\"",   "1/2", "99999999999999999999",
     "\xFF",   "\xE2\x80", "\u0301", "\u00A0", "\u201C", "\x1B"});

// Templates that keep an expression an expression. `@` stands for what was there.
constexpr auto kWrappers = std::to_array<std::string_view>({"[@]",       "(@ if u > 0 else @)",
                                                            "[@, @][u]", "[@, []][u]",
                                                            "(@ / u)",   "(@ // 0)",
                                                            "@[u]",      "@[-1]",
                                                            "(@ + @)",   "(@ * 2)",
                                                            "(@ - @)",   "(@ ** u)",
                                                            "(@ == @)",  "(@ in [@])",
                                                            "(u in @)",  "@.mark",
                                                            "@.pos",     "[v for v in @]",
                                                            "f\"{@}\"",  "[@, w][u]",
                                                            "u",         "w",
                                                            "[]",        "board",
                                                            "board[u]",  "rows[u]"});

std::vector<Input> read_corpus() {
  std::vector<Input> corpus;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(PZL_SOURCE_DIR "/tests/cases")) {
    if (entry.path().extension() != ".pzl" || entry.file_size() > 4096) continue;
    std::ostringstream text;
    text << "var u in -1..2; var w in [\"1\", \"a\"]\n" << std::ifstream(entry.path()).rdbuf();
    corpus.push_back({"fuzz.pzl", text.str(), entry.path().string()});
  }
  std::ranges::sort(corpus, {}, &Input::path);
  // Comments would soak up most of the mutations.
  for (Input& input : corpus) {
    for (std::size_t at = 0; (at = input.bytes.find("\n# ", at)) != std::string::npos;) {
      input.bytes.erase(at, input.bytes.find('\n', at + 1) - at);
    }
  }
  return corpus;
}

class Mutator {
 public:
  Mutator(const std::vector<Input>& corpus, std::uint64_t seed) : corpus_(corpus), random_(seed) {}

  Input next() {
    Input input = pick(corpus_);
    for (std::uint64_t changes = 1 + random_.below(3); changes > 0; --changes) mutate(input.bytes);
    return input;
  }

 private:
  struct Part {
    std::size_t at, size;
  };

  template <class Options>
  const typename Options::value_type& pick(const Options& options) {
    return options[random_.below(options.size())];
  }

  Part some_line(const std::string& text) {
    const std::size_t at = text.rfind('\n', random_.below(text.size())) + 1;
    return {at, std::min(text.find('\n', at), text.size() - 1) + 1 - at};
  }

  // A name or number that is not the first word of its line, if a few tries find one.
  Part some_word(const std::string& text) {
    const auto in_word = [&](std::size_t at) { return continues_name(text[at] & 0x7F); };
    for (int tries = 0;; ++tries) {
      std::size_t at = random_.below(text.size()), end = at;
      while (at > 0 && in_word(at - 1)) --at;
      while (end < text.size() && in_word(end)) ++end;
      if (tries == 8 || (end > at && at > 0 && text[at - 1] != '\n')) return {at, end - at};
    }
  }

  std::string wrapped(const std::string& inner) {
    std::string pattern(pick(kWrappers));
    if (random_.below(2) == 0) {
      pattern = std::string(pick(kBuiltinFunctions)) +
                (random_.below(2) == 0 ? "(@)" : "(@, " + pattern + ")");
    }
    std::string text;
    for (const char letter : pattern) text += letter == '@' ? inner : std::string(1, letter);
    return text;
  }

  void mutate(std::string& text) {
    text += '\n';
    const std::string& other = pick(corpus_).bytes;
    const Part word = some_word(text), line = some_line(text), foreign = some_line(other);
    const std::string typed = text.substr(word.at, word.size);
    const std::size_t anywhere = random_.below(text.size());
    switch (random_.below(10)) {
      case 0:
        text.insert(anywhere, pick(kOddPieces));
        break;
      case 1:
        text.erase(anywhere, 1 + random_.below(4));
        break;
      case 2:
        text.erase(line.at, line.size);
        break;
      case 3:
        text.insert(line.at, other, foreign.at, foreign.size);
        break;
      case 4:
        text += text.substr(line.at, line.size);
        text.erase(line.at, line.size);
        break;
      case 5:
        text.replace(word.at, word.size,
                     random_.below(2) == 0 ? pick(kReservedWords) : pick(kOddPieces));
        break;
      case 6:
        text += "let probe = " + wrapped(wrapped(wrapped(typed)));
        break;
      default:
        text.replace(word.at, word.size, wrapped(typed));
    }
  }

  const std::vector<Input>& corpus_;
  Random random_;
};

// Every rule is a truth value, and every node keeps within its bounds on some assignment.
bool is_sound(const Model& model, Random& random) {
  Assignment assignment(model.slot_count(), kBare);
  for (std::size_t slot = 0; slot < model.unknowns.size(); ++slot) {
    const std::size_t values = model.domain(SlotId(slot)).values.size();
    if (values == 0) return true;
    assignment[slot] = static_cast<SlotValue>(random.below(values));
  }
  const std::vector<Integer> values = node_values(model, assignment);
  for (NodeId node(0); node < values.size(); ++node.index) {
    if (values[node] < model.graph.low(node) || values[node] > model.graph.high(node)) return false;
  }
  return std::ranges::all_of(model.rules, [&](const Rule& rule) {
    return model.graph.sort(rule.holds) == Sort::Truth && rule.span.file.valid();
  });
}

bool can_be_shown(const Diagnostic& diagnostic, const Model& model) {
  const std::string text = render(diagnostic, model.files, false);
  const bool placed =
      diagnostic.span.file.valid() || diagnostic.severity == Diagnostic::Severity::Note;
  return placed && !diagnostic.message.empty() && text.find('\x1B') == std::string::npos &&
         decode_text(text).fault.empty();
}

std::uint64_t number_from_environment(const char* name, std::uint64_t fallback) {
  const char* text = std::getenv(name);
  return text ? std::strtoull(text, nullptr, 10) : fallback;
}

TEST_CASE("mutated files give a sound model or an error") {
  const std::vector<Input> corpus = read_corpus();
  const std::uint64_t seed = number_from_environment("PZL_FUZZ_SEED", 1);
  const std::uint64_t rounds = number_from_environment("PZL_FUZZ_ROUNDS", 3000);
  Mutator mutator(corpus, seed);
  Random random(seed);
  std::uint64_t accepted = 0;
  for (std::uint64_t round = 0; round < rounds; ++round) {
    const Input input = mutator.next();
    INFO("round " << round << ":\n" << input.bytes);
    const Loaded loaded = load(input);
    for (const Diagnostic& diagnostic : loaded.diagnostics)
      REQUIRE(can_be_shown(diagnostic, loaded.model));
    if (loaded.ok()) {
      ++accepted;
      REQUIRE(is_sound(loaded.model, random));
    }
  }
  // Mutations that break every file, or none, would test little.
  CHECK(accepted > rounds / 20);
  CHECK(accepted < rounds / 2);
}

}  // namespace
}  // namespace pzl
