#include "engine/explain/why/diagnosis.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/solve/batch.hpp"

namespace pzl {
namespace {

Model without_givens(Model model) {
  std::erase_if(model.rules, [](const Rule& rule) { return rule.kind == Rule::Kind::Given; });
  return model;
}

// Compiles the rules once, and runs them with one set of givens after another.
class GivensTester {
 public:
  GivensTester(const Compiled& puzzle, const std::vector<RuleId>& givens,
               const SolveOptions& options)
      : rules_(without_givens(puzzle.model())),
        compiled_(rules_, puzzle),
        by_class_(options.up_to != UpTo::None),
        batch_(compiled_, {options.engine, options.up_to, 1, options.memo, options.memory,
                           by_class_ ? 2 : 1}) {
    const Model& model = puzzle.model();
    for (const RuleId given : givens) choices_.push_back(given_choice(model, model.rules[given]));
  }

  // Whether there is still one solution when given `tried` goes, along with those that are `gone`.
  bool can_spare(std::size_t tried, const std::vector<bool>& gone) {
    if (!choices_[tried]) return true;
    Part forced;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      if (choices_[i] && !gone[i] && i != tried) forced.push_back(*choices_[i]);
    }
    // Any further solution breaks the given. It may be an image of the first, so classes are
    // counted in full.
    if (!by_class_) forced.push_back({choices_[tried]->slot, choices_[tried]->value, true});
    const Outcome outcome = batch_.run(forced, nullptr);
    if (outcome.status == Outcome::Status::Stopped) throw Stopped();
    return outcome.count == (by_class_ ? 1 : 0);
  }

 private:
  Model rules_;
  Compiled compiled_;
  bool by_class_;
  Batch batch_;
  std::vector<std::optional<Choice>> choices_;
};

}  // namespace

SpareGivens spare_givens(Compiled& puzzle, const SolveOptions& options) {
  const std::vector<RuleId> givens = rules_of_kind(puzzle.model(), Rule::Kind::Given);
  SpareGivens spare{givens.size()};
  if (givens.empty()) return spare;
  try {
    GivensTester tester(puzzle, givens, options);
    std::vector<bool> gone(givens.size());
    std::vector<std::size_t> spare_alone;
    for (std::size_t i = 0; i < givens.size(); ++i) {
      if (!tester.can_spare(i, gone)) continue;
      spare_alone.push_back(i);
      spare.alone.push_back(givens[i]);
    }
    for (const std::size_t i : spare_alone) {
      gone[i] = tester.can_spare(i, gone);
      if (gone[i]) spare.together.push_back(givens[i]);
    }
  } catch (const Stopped&) {
    spare.complete = false;
  }
  return spare;
}

}  // namespace pzl
