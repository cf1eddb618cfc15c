// The layers of the plain count, with a cost for each option and tolls from the rules.
#include <bit>
#include <utility>

#include "base/lists.hpp"
#include "engine/count/best/course.hpp"
#include "engine/count/best/prices.hpp"
#include "engine/count/slots/open_rules.hpp"

namespace pzl::layered {
namespace {

bool reads_cover(const Constraint& constraint, Options& options) {
  const Scope scope = options.scope(constraint.terms);
  return !scope.empty() && !options.model().is_unknown(scope.back());
}

// The rule as a Sum or Remainder of terms that each read one slot. A clause counts its true
// operands, since only sums get prices.
std::optional<Constraint> as_sum(Constraint rule, const Options& options) {
  const Graph& graph = options.model().graph;
  if (is_clause(graph, rule)) {
    const std::span<const NodeId> operands = graph.operands(rule.terms[0]);
    rule.kind = Constraint::Kind::Sum;
    rule.terms.assign(operands.begin(), operands.end());
    rule.weights.assign(operands.size(), 1);
    rule.high = rule.low + operands.size() - 1;
  }
  const bool adds = rule.kind == Constraint::Kind::Sum || rule.kind == Constraint::Kind::Remainder;
  if (!adds || options.any_reads_many_slots(rule.terms)) return std::nullopt;
  return rule;
}

bool suits_starts(const Problem& problem, Options& options, const Costs& costs) {
  const Model& model = problem.model;
  const auto puts = [](const ShapeCell& cell) { return cell.put != ShapeCell::kNoValue; };
  for (const Piece& piece : model.pieces) {
    for (const Shape& shape : piece.orientations) {
      if (std::ranges::any_of(shape, puts)) return false;
    }
  }
  const auto suits = [&](std::uint32_t index) {
    const Constraint& rule = problem.constraints[index];
    return !reads_cover(rule, options) || as_sum(rule, options);
  };
  return model.has_pieces() && std::ranges::all_of(options.rules_left(), suits) &&
         std::ranges::none_of(
             costs.charges, [&](const Charge& charge) { return reads_cover(charge.of, options); });
}

// `starts` is null if the cover slots have their usual reading.
RuleSet rules_to_price(const Problem& problem, Options& options, const Starts* starts) {
  RuleSet set;
  if (!problem.model.tiles.empty()) add_tiles(options, set);
  if (problem.model.has_pieces()) starts ? starts->add_packing(set) : add_pieces(options, set);
  const std::vector<std::uint32_t> off_graphs = add_graphs(problem, options, set);
  for (const std::uint32_t index : options.rules_left()) {
    if (set.impossible) break;
    const Constraint& rule = problem.constraints[index];
    // A network holds its degrees itself, but only as sums do they get prices.
    const bool is_tracked = !std::ranges::binary_search(off_graphs, index);
    if (is_tracked && (rule.kind != Constraint::Kind::Sum || !as_sum(rule, options))) continue;
    if (const std::optional<Constraint> sum = as_sum(rule, options)) {
      std::vector<Share> shares = options.shares(sum->terms, sum->weights);
      if (starts) shares = starts->moved(std::move(shares));
      if (sum->kind == Constraint::Kind::Remainder) fold_steady(shares, sum->modulus);
      if (add_shares(*sum, std::move(shares), options.meter(), set)) continue;
      if (starts) throw GiveUp();
    }
    add_constraint(rule, options, set);
  }
  return set;
}

// Returns the least that it can be, and leaves the rest to a toll.
Integer add_charge(const Charge& charge, Options& options, RuleSet& set) {
  const Constraint& of = charge.of;
  const bool wraps = of.kind == Constraint::Kind::Remainder;
  const Integer cheapest = charge.weight > 0 ? of.low : (wraps ? of.modulus - 1 : of.high);
  const auto toll = [weight = charge.weight.small(), offset = charge.offset.small(),
                     modulus = of.modulus.small(), from = cheapest.small()](std::int64_t value) {
    return weight * ((modulus == 0 ? value : (value + offset) % modulus) - from);
  };
  add_toll(of, toll, options, set);
  return charge.weight * cheapest;
}

class SlotCourse final : public Course {
 public:
  SlotCourse(RuleSet set, Options& options, const Costs& costs, const Starts* starts)
      : starts_(starts), options_(options), costs_(options.model().slot_count()) {
    if (starts) starts->replace_covers(options_);
    unit = costs.unit;
    tabulate(starts ? starts->moved(costs.shares) : costs.shares);
    for (const Charge& charge : costs.charges) floor += add_charge(charge, options, set);
    floor += price_supplies(set.rules, costs_, options.meter());
    plan_ = std::make_unique<Plan>(std::move(set), options_);
    for (std::size_t depth = 0; depth < plan_->depths(); ++depth)
      order_.push_back(plan_->slot(depth));
    for (SlotId slot(0); slot < costs_.size(); ++slot.index) {
      if (!plan_->fills(slot) && options_.count(slot) > 1) order_.push_back(slot);
    }
    depths = order_.size();
    key_words = plan_->key_words();
  }

  void expand(Cheapest& layer) override {
    const std::vector<Cost>& costs = costs_[order_[layer.depth()]];
    if (layer.depth() >= plan_->depths()) {
      for (std::uint32_t option = 0; option < costs.size(); ++option) {
        if (costs[option] == 0 && layer.admits(layer.cost(0)))
          std::fill_n(layer.offer(0, option, layer.cost(0)), key_words, 0);
      }
      return;
    }
    if (layer.depth() == 0) rules_ = std::make_unique<OpenRules>(*plan_, options_, false);
    rules_->begin_slot(layer.depth());
    rules_->for_each_block(layer.size(), [&](std::size_t first, std::size_t size) {
      expand_block(layer, first, std::span(costs).subspan(first, size));
    });
    rules_->end_slot();
  }

  void apply(std::size_t depth, std::uint32_t choice, Assignment& solution) const override {
    solution[order_[depth]] = options_.value(order_[depth], choice);
  }

  void complete(Assignment& solution) const override {
    if (starts_) starts_->spread(solution);
  }

 private:
  void tabulate(const std::vector<Share>& shares) {
    for (SlotId slot(0); slot < costs_.size(); ++slot.index) {
      options_.meter().spend(50 + 5 * options_.count(slot));
      options_.meter().hold(options_.count(slot) * sizeof(Cost));
      costs_[slot].resize(options_.count(slot));
    }
    for (const Share& share : shares) {
      if (share.slot == kNoSlot) {
        floor += share.amounts[0];
      } else {
        std::ranges::transform(share.amounts, costs_[share.slot].begin(), &Integer::small);
      }
    }
  }

  void expand_block(Cheapest& layer, std::size_t first, std::span<const Cost> costs) const {
    constexpr std::size_t kStatesPerBill = 256;
    const std::span<Move* const> moves = rules_->moves();
    const std::vector<std::uint32_t> tolling =
        indices_where(moves.size(), [&](std::size_t at) { return moves[at]->has_tolls(); });
    std::vector<const Word*> rows(moves.size());
    std::vector<Word> spare(moves.size() * Move::kRowWords);
    std::vector<Word> kept(key_words, ~Word{0});
    for (const Move* move : moves) kept[move->word()] &= ~move->field();

    Work work = 0;
    for (std::size_t state = 0; state < layer.size(); ++state) {
      const Word* key = layer.key(state);
      Word allowed = (Word{1} << costs.size()) - 1;
      for (std::size_t at = 0; at < moves.size(); ++at)
        rows[at] =
            moves[at]->row(key[moves[at]->word()], allowed, &spare[at * Move::kRowWords], work);
      for (work += 4 + 2 * moves.size(); allowed != 0; allowed &= allowed - 1) {
        const int option = std::countr_zero(allowed);
        Cost cost = layer.cost(state) + costs[option];
        for (const std::uint32_t at : tolling)
          cost += static_cast<Cost>(rows[at][costs.size() + option]);
        assert(cost >= layer.cost(state));
        work += 2 + moves.size();
        if (!layer.admits(cost)) continue;
        Word* next = layer.offer(state, static_cast<std::uint32_t>(first + option), cost);
        for (std::size_t word = 0; word < kept.size(); ++word) next[word] = key[word] & kept[word];
        for (std::size_t at = 0; at < moves.size(); ++at)
          next[moves[at]->word()] |= rows[at][option];
      }
      if (state % kStatesPerBill == 0) options_.meter().spend(std::exchange(work, 0));
    }
    options_.meter().spend(work);
  }

  const Starts* starts_;
  Options options_;
  std::vector<std::vector<Cost>> costs_;  // Per slot and option.
  std::unique_ptr<Plan> plan_;
  Scope order_;  // The plan's, and then the free slots that no rule reads.
  std::unique_ptr<OpenRules> rules_;
};

}  // namespace

std::unique_ptr<Course> slot_course(const Problem& problem, Options& options, const Costs& costs,
                                    const Starts& starts) {
  const Starts* reading = suits_starts(problem, options, costs) ? &starts : nullptr;
  if (!reading && has_too_many_placements(problem.model)) throw GiveUp();
  RuleSet set = rules_to_price(problem, options, reading);
  if (set.impossible) return nullptr;
  return std::make_unique<SlotCourse>(std::move(set), options, costs, reading);
}

}  // namespace pzl::layered
