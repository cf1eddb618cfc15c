#include "engine/symmetry/orbits/literal_rules.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/presolve.hpp"
#include "engine/symmetry/orbits/wiring.hpp"

namespace pzl::orbits {
namespace {

class BoundWriter {
 public:
  BoundWriter(Literals& literals, std::vector<Bound>& bounds)
      : literals_(literals), model_(literals.model()), bounds_(bounds) {}

  void add_count(const std::vector<Literal>& members, std::int64_t low, std::int64_t high) {
    constexpr std::uint64_t kWorkPerBound = 200, kWorkPerTerm = 20;
    literals_.spend(kWorkPerBound + kWorkPerTerm * members.size());
    Bound bound{{}, low, high};
    for (const Literal member : members) bound.terms.emplace_back(member, 1);
    std::ranges::sort(bound.terms);
    bounds_.push_back(std::move(bound));
  }

  void add_tiles_and_pieces() {
    for (SlotValue tile = 0; tile < model_.tiles.size(); ++tile) {
      const auto on = [&](SlotId cell) { return literals_.of(cell, tile); };
      add_count(mapped(indices<SlotId>(model_.cells.size()), on), model_.tiles[tile],
                model_.tiles[tile]);
    }
    std::vector<std::vector<Literal>> of_piece(model_.pieces.size());
    std::map<std::pair<SlotId, SlotValue>, std::vector<Literal>> putting;
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      of_piece[model_.placements[id].piece].push_back(id);
      for_each_put(model_, id, [&](SlotId cell, SlotValue value) {
        putting[{cell, value}].push_back(id);
      });
    }
    for (std::size_t piece = 0; piece < of_piece.size(); ++piece) {
      add_count(of_piece[piece], model_.pieces[piece].fewest, model_.pieces[piece].most);
    }
    for (auto& [put, rivals] : putting) {
      for (const SlotValue value : literals_.values(put.first)) {
        if (value != put.second) rivals.push_back(literals_.of(put.first, value));
      }
      add_count(rivals, 0, 1);
    }
  }

  // Returns whether bounds can say it.
  bool add(const Constraint& rule) {
    const bool is_flat = !literals_.any_reads_many_slots(rule.terms);
    if (is_flat && rule.kind == Constraint::Kind::Distinct) return add_distinct(rule), true;
    if (add_clashes(rule)) return true;
    if (is_flat && rule.kind == Constraint::Kind::Sum) {
      return add_sum(rule.terms, rule.weights, rule.low, rule.high);
    }
    if (is_flat && rule.kind == Constraint::Kind::Remainder) return add_remainder(rule);
    if (!is_clause(model_.graph, rule)) return false;
    const std::span<const NodeId> x = model_.graph.operands(rule.terms[0]);
    return !literals_.any_reads_many_slots(x) &&
           add_sum(x, std::vector<Integer>(x.size(), 1), rule.low, rule.low + x.size() - 1);
  }

 private:
  // Returns false if its numbers are too large.
  bool add_bound(const LiteralSum& sum, const Integer& low, const Integer& high,
                 const Integer& modulus = 0) {
    constexpr std::size_t kMostBits = 32;
    const auto fits = [](const Integer& number) { return number.bits() <= kMostBits; };
    if (!fits(low) || !fits(high) || !fits(modulus)) return false;
    Bound bound{{}, low.small(), high.small(), modulus.small()};
    for (const auto& [literal, weight] : sum.weights) {
      if (!fits(weight)) return false;
      if (weight != 0) bound.terms.emplace_back(literal, weight.small());
    }
    bounds_.push_back(std::move(bound));
    return true;
  }

  // Which pairs were gathered into one rule is arbitrary, and would hide their symmetry.
  void add_distinct(const Constraint& rule) {
    const auto once_each = [&](const std::vector<LiteralSum>& takers, int fewest) {
      for (const LiteralSum& sum : takers) add_bound(sum, fewest - sum.offset, 1 - sum.offset);
    };
    const std::vector<LiteralSum> takers = literals_.takers(rule.terms);
    if (takers.size() <= rule.terms.size()) return once_each(takers, 1);
    if (rule.gathered_from.empty()) return once_each(takers, 0);
    for (std::size_t a = 0; a < rule.terms.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        once_each(literals_.takers(std::array{rule.terms[a], rule.terms[b]}), 0);
      }
    }
  }

  // A small rule on two slots becomes the pairs that it forbids, however it is spelt.
  bool add_clashes(const Constraint& rule) {
    constexpr std::size_t kMostPairs = 1024, kWorkPerOperand = 5;
    const std::vector<SlotId> slots = literals_.scope(rule.terms);
    if (slots.size() != 2 || !model_.is_unknown(slots[1])) return false;
    const std::vector<SlotValue> firsts = literals_.values(slots[0]),
                                 seconds = literals_.values(slots[1]);
    if (firsts.size() * seconds.size() > kMostPairs) return false;
    Formula formula(model_, rule);
    literals_.spend(kWorkPerOperand * formula.cost() * firsts.size() * seconds.size());
    Assignment& held = literals_.assignment();
    for (const SlotValue first : firsts) {
      for (const SlotValue second : seconds) {
        held[slots[0]] = first;
        held[slots[1]] = second;
        if (formula.holds(held)) continue;
        add_count({literals_.of(slots[0], first), literals_.of(slots[1], second)}, 0, 1);
      }
    }
    return true;
  }

  // The shorter of the sum and its negation; or both, since then a symmetry may exchange them.
  bool add_sum(std::span<const NodeId> terms, std::span<const Integer> weights, const Integer& low,
               const Integer& high) {
    const LiteralSum up = literals_.sum(terms, weights, 1);
    const LiteralSum down = literals_.sum(terms, weights, -1);
    return (up.weights.size() > down.weights.size() ||
            add_bound(up, low - up.offset, high - up.offset)) &&
           (down.weights.size() > up.weights.size() ||
            add_bound(down, -high - down.offset, -low - down.offset));
  }

  bool add_remainder(const Constraint& rule) {
    LiteralSum sum = literals_.sum(rule.terms, rule.weights, 1);
    for (auto& term : sum.weights) term.second = floor_mod(term.second, rule.modulus);
    return add_bound(sum, floor_mod(rule.low - sum.offset, rule.modulus), 0, rule.modulus);
  }

  Literals& literals_;
  const Model& model_;
  std::vector<Bound>& bounds_;
};

}  // namespace

LiteralRules literal_rules(const Problem& problem, const Part& forced, Effort& effort) {
  Literals literals(problem.model, effort);
  for (const Choice& choice : forced) {
    const auto agrees = [&](SlotValue value) { return (value == choice.value) != choice.denied; };
    literals.keep(choice.slot, filtered(literals.values(choice.slot), agrees));
  }
  const std::vector<std::uint32_t> others = apply_one_slot_rules(
      problem, literals,
      [&](SlotId slot, const std::vector<SlotValue>& kept) { literals.keep(slot, kept); });

  LiteralRules rules{literals.choices()};
  const std::size_t count = rules.choices.size();
  BoundWriter writer(literals, rules.bounds);
  writer.add_count(indices_where(count, [&](Literal one) { return !literals.is_live(one); }), 0, 0);
  for (SlotId slot(0); slot < problem.model.slot_count(); ++slot.index) {
    const auto holding = [&](SlotValue value) { return literals.of(slot, value); };
    writer.add_count(rules.of_slot.emplace_back(mapped(literals.values(slot), holding)), 1, 1);
  }
  writer.add_tiles_and_pieces();
  std::vector<const Constraint*> wired;
  for (const std::uint32_t index : others) {
    if (!writer.add(problem.constraints[index])) wired.push_back(&problem.constraints[index]);
  }
  rules.gates = wire(literals, wired);
  rules.bounds_with.resize(count);
  for (std::uint32_t index = 0; index < rules.bounds.size(); ++index) {
    for (const auto& term : rules.bounds[index].terms)
      rules.bounds_with[term.first].push_back(index);
  }
  return rules;
}

}  // namespace pzl::orbits
