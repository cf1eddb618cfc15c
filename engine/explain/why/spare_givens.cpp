#include <algorithm>

#include "engine/explain/rivals.hpp"
#include "engine/explain/why/diagnosis.hpp"
#include "engine/explain/why/rule_subsets.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

// Every given becomes a matter of choices. So each clue gets a switch that says whether it holds.
Model without_givens(const Model& original) {
  Model model = original;
  std::erase_if(model.rules, is_given);
  model.clues.clear();
  if (original.clues.empty()) return model;
  const std::vector<NodeId> switches = add_switches(model, original.clues.size());
  Graph& graph = model.graph;
  for (std::size_t i = 0; i < switches.size(); ++i) {
    Rule& rule = model.rules.emplace_back(original.rules[original.clues[i].rule]);
    const NodeId is_on = graph.make(Op::Equal, {switches[i], graph.constant(1)});
    rule.kind = Rule::Kind::Require;
    rule.holds = graph.make(Op::Equal, {is_on, rule.holds});
  }
  // A clue that reads helpers must not tell their fillings apart.
  if (model.has_helpers()) {
    model.helper_unknowns.resize(original.unknowns.size());
    model.helper_unknowns.resize(model.unknowns.size(), true);
  }
  return model;
}

// The choices that keep a given, and those that break it. Both are empty if it always holds.
struct GivenChoices {
  Part kept, broken;
};

GivenChoices choices_of(const Model& model, const Rule& rule,
                        const std::vector<std::vector<SlotValue>>& covers) {
  if (const std::optional<Choice> value = given_choice(model, rule))
    return {{*value}, {{value->slot, value->value, true}}};
  GivenChoices choices;
  const std::optional<GivenPiece> piece = given_piece(model, rule);
  if (!piece) return choices;
  for (const SlotValue cover : covers[piece->cell]) {
    const bool agrees =
        cover != kBare && model.pieces[model.placements[cover].piece].name == piece->name;
    (agrees ? choices.broken : choices.kept)
        .push_back({model.cover_slot(piece->cell), cover, true});
  }
  return choices;
}

// The solution and its images, without their helpers.
std::vector<Assignment> alike_to(Compiled& puzzle, const Assignment& solution, UpTo up_to) {
  const Model& model = puzzle.model();
  std::vector<Assignment> alike{without_helpers(model, solution)};
  for (const Symmetry& motion : puzzle.symmetries(up_to)) {
    Assignment& image = alike.emplace_back(solution.size(), kOpen);
    for (SlotId slot(0); slot < image.size(); ++slot.index) {
      if (!model.is_helper(slot)) image[slot] = motion.moved_value(model, solution, slot);
    }
  }
  return alike;
}

// Compiles the rules once, and runs them with one set of givens after another.
class GivensTester {
 public:
  GivensTester(Compiled& puzzle, const std::vector<RuleId>& givens, const Assignment& solution,
               const SolveOptions& options)
      : model_(puzzle.model()),
        rules_(without_givens(model_), puzzle),
        known_(alike_to(puzzle, solution, options.up_to)),
        batch_(rules_.puzzle,
               {.engine = options.engine, .memo = options.memo, .memory = options.memory}),
        rivals_(rules_.puzzle, options.engine,
                make_learner(rules_.puzzle.problem(), puzzle.learner_options(options.memory))) {
    const std::vector<std::vector<SlotValue>> covers = cover_values(model_);
    for (const RuleId given : givens) {
      if (const Clue* clue = clue_of(model_, given)) {
        const SlotId holds(model_.unknowns.size() + (clue - model_.clues.data()));
        choices_.push_back({{{holds, 1}}, {{holds, 0}}});
      } else {
        choices_.push_back(choices_of(rules_.model, model_.rules[given], covers));
      }
    }
  }

  // Whether there is still one solution when given `tried` goes, along with those that are `gone`.
  bool can_spare(std::size_t tried, const std::vector<bool>& gone) {
    if (choices_[tried].kept.empty()) return true;
    Demand demand;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      if (!gone[i] && i != tried)
        demand.part.insert(demand.part.end(), choices_[i].kept.begin(), choices_[i].kept.end());
    }
    // Any further solution breaks the given.
    const Part& broken = choices_[tried].broken;
    demand.part.insert(demand.part.end(), broken.begin(), broken.end());
    return !has_new_solution(demand);
  }

 private:
  bool has_new_solution(const Demand& demand) {
    bool found = false;
    const SolutionVisitor is_known = [&](const Assignment& solution) {
      found = std::ranges::count(known_,
                                 without_helpers(model_, without_switches(model_, solution))) == 0;
      return !found;
    };
    const auto search = [&](Work turn) -> std::size_t {
      return rivals_.list(batch_, demand.part, is_known, turn) || found;
    };
    const auto learn = [&](Work turn) -> std::size_t {
      Attempt attempt = rivals_.decide(demand, turn);
      while (attempt.solution && is_known(*attempt.solution)) {
        rivals_.learner().exclude_solution();
        attempt = rivals_.decide(demand, turn);
      }
      return !attempt.gave_up;
    };
    rivals_.race(search, learn);
    return found;
  }

  const Model& model_;
  Variant rules_;
  std::vector<Assignment> known_;
  Batch batch_;
  Rivals rivals_;
  std::vector<GivenChoices> choices_;
};

}  // namespace

SpareGivens spare_givens(Compiled& puzzle, const Assignment& solution,
                         const SolveOptions& options) {
  const std::vector<RuleId> givens = all_givens(puzzle.model());
  SpareGivens spare{givens.size()};
  if (givens.empty()) return spare;
  try {
    GivensTester tester(puzzle, givens, solution, options);
    std::vector<bool> gone(givens.size());
    std::vector<std::size_t> spare_alone;
    for (std::size_t i = 0; i < givens.size(); ++i) {
      if (!tester.can_spare(i, gone)) continue;
      spare_alone.push_back(i);
      spare.alone.push_back(givens[i]);
    }
    for (const std::size_t i : spare_alone) {
      gone[i] = spare.together.empty() || tester.can_spare(i, gone);
      if (gone[i]) spare.together.push_back(givens[i]);
    }
  } catch (const Stopped&) {
    spare.complete = false;
  }
  return spare;
}

}  // namespace pzl
