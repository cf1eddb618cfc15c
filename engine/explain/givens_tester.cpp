#include "engine/explain/givens_tester.hpp"

#include <algorithm>
#include <utility>

#include "engine/explain/why/rule_subsets.hpp"

namespace pzl {
namespace {

Model with_clue_switches(const Model& original, const std::vector<const GivenClue*>& clues) {
  Model model = original;
  const std::vector<NodeId> switches = add_switches(model, clues.size());
  Graph& graph = model.graph;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    Rule& rule = model.rules.emplace_back(clues[i]->rule);
    rule.kind = Rule::Kind::Require;
    if (const NodeId value = clues[i]->value; value.valid()) {
      const NodeId mark = graph.constant(clues[i]->mark, graph.sort(value));
      const NodeId agrees = graph.make(Op::Equal, {value, mark});
      rule.holds = rule.holds.valid() ? graph.make(Op::And, {rule.holds, agrees}) : agrees;
    }
    const NodeId is_on = graph.make(Op::Equal, {switches[i], graph.constant(1)});
    rule.holds = graph.make(Op::Equal, {is_on, rule.holds});
  }
  // A clue that reads helpers must not tell their fillings apart.
  if (model.has_helpers()) {
    model.helper_unknowns.resize(original.unknowns.size());
    model.helper_unknowns.resize(model.unknowns.size(), true);
  }
  return model;
}

// The solution and its images, without their helpers.
std::vector<Assignment> alike_to(const Model& model, const Assignment& solution,
                                 const std::vector<Symmetry>& motions) {
  std::vector<Assignment> alike{without_helpers(model, solution)};
  for (const Symmetry& motion : motions) {
    Assignment& image = alike.emplace_back(solution.size(), kOpen);
    for (SlotId slot(0); slot < image.size(); ++slot.index) {
      if (!model.is_helper(slot)) image[slot] = motion.moved_value(model, solution, slot);
    }
  }
  return alike;
}

}  // namespace

GivensTester::GivensTester(Compiled& rules, const std::vector<Symmetry>& motions,
                           const SolveOptions& options)
    : rules_(rules),
      motions_(motions),
      options_{.engine = options.engine, .memo = options.memo, .memory = options.memory},
      covers_(cover_values(rules.model())),
      rivals_(rules, options.engine, nullptr) {}

void GivensTester::take_up(const Assignment& solution, const std::vector<Given>& givens) {
  const Model& model = rules_.model();
  compile(givens);
  known_ = alike_to(model, solution, motions_);
  near_.clear();
  const std::size_t switches = puzzle().model().slot_count() - model.slot_count();
  for (SlotId slot(0); slot < solution.size(); ++slot.index)
    near_.push_back({model.is_unknown(slot) ? slot : SlotId(slot + switches), solution[slot]});
  settled_.clear();
  told_ = 0;
  choices_.clear();
  SlotId next_switch(model.unknowns.size());
  for (const Given& given : givens) {
    if (const Choice* value = std::get_if<Choice>(&given)) {
      choices_.push_back({{*value}, {{value->slot, value->value, true}}});
    } else if (const GivenPiece* piece = std::get_if<GivenPiece>(&given)) {
      choices_.push_back(choices_of(*piece));
    } else {
      choices_.push_back({{{next_switch, 1}}, {{next_switch, 0}}});
      ++next_switch.index;
    }
  }
}

void GivensTester::compile(const std::vector<Given>& givens) {
  std::vector<const GivenClue*> clues;
  for (const Given& given : givens) {
    if (const GivenClue* clue = std::get_if<GivenClue>(&given)) clues.push_back(clue);
  }
  if (switched_ || !clues.empty()) {
    rivals_.replace_learner(nullptr);
    batch_.reset();
    switched_.reset();
  }
  if (!clues.empty()) switched_.emplace(with_clue_switches(rules_.model(), clues), rules_);
  const bool learns_best = puzzle().suits_clauses();
  if (learns_best) rivals_.favour_learner();
  glances_ = !learns_best && options_.engine != EngineKind::Sat;
  // A learner never forgets a solution that it has ruled out.
  LearnerOptions learning = rules_.learner_options(options_.memory);
  learning.sprints = true;
  rivals_.replace_learner(make_learner(puzzle().problem(), learning));
}

GivensTester::Choices GivensTester::choices_of(const GivenPiece& piece) {
  const Model& model = puzzle().model();
  Choices choices;
  for (const SlotValue cover : covers_[piece.cell]) {
    const bool agrees =
        cover != kBare && model.pieces[model.placements[cover].piece].name == piece.name;
    (agrees ? choices.broken : choices.kept).push_back({model.cover_slot(piece.cell), cover, true});
  }
  return choices;
}

void GivensTester::keep(std::size_t given) {
  const Part kept = std::exchange(choices_[given].kept, {});
  settled_.insert(settled_.end(), kept.begin(), kept.end());
}

// The last come first, so that each question of a deletion in order begins as the one before did.
Part GivensTester::part_of(const std::vector<bool>& on) const {
  Part part;
  part.reserve(on.size() + 1);
  for (std::size_t i = on.size(); i-- > 0;) {
    if (!on[i]) continue;
    for (const Choice& choice : choices_[i].kept) part.push_back(choice);
  }
  return part;
}

std::optional<Assignment> GivensTester::twin(const std::vector<bool>& on) {
  return twin_in(part_of(on));
}

// Any further solution breaks one of them first.
std::optional<Assignment> GivensTester::twin_without(std::span<const std::size_t> tried,
                                                     std::vector<bool> on) {
  for (const std::size_t given : tried) on[given] = false;
  for (const std::size_t given : tried) {
    Part part = part_of(on);
    const Part& broken = choices_[given].broken;
    part.insert(part.end(), broken.begin(), broken.end());
    on[given] = true;
    if (choices_[given].kept.empty()) continue;
    if (std::optional<Assignment> found = twin_in(std::move(part))) return found;
  }
  return std::nullopt;
}

std::optional<Assignment> GivensTester::twin_in(Part part) {
  const Model& model = rules_.model();
  std::optional<Assignment> found;
  const auto check = [&](const Assignment& switched) {
    Assignment solution = without_switches(model, switched);
    if (std::ranges::count(known_, without_helpers(model, solution)) > 0) return true;
    found = std::move(solution);
    return false;
  };
  const SolutionVisitor is_known = std::cref(check);
  const std::ptrdiff_t unsettled = std::ssize(part);
  part.insert(part.end(), settled_.begin(), settled_.end());
  // Where searches are at home, most questions take less time than choosing a route would.
  if (glances_) {
    const Work glance =
        as_work(std::min(rules_.policy().first_round, rules_.policy().batch_glance));
    if (rivals_.list(batch(), part, is_known, glance) || found) return found;
  }
  const auto search = [&](Work turn) -> std::size_t {
    return rivals_.list(batch(), part, is_known, turn) || found;
  };
  const auto learn = [&](Work turn) -> std::size_t {
    const Demand demand{{part.begin(), part.begin() + unsettled}};
    rivals_.learner().require({settled_.begin() + told_, settled_.end()});
    told_ = std::ssize(settled_);
    rivals_.learner().prefer(near_);
    Attempt attempt = rivals_.decide(demand, turn);
    while (attempt.solution && is_known(*attempt.solution)) {
      rivals_.learner().exclude_solution();
      attempt = rivals_.decide(demand, turn);
    }
    return !attempt.gave_up;
  };
  rivals_.race(std::cref(search), std::cref(learn));
  return found;
}

}  // namespace pzl
