#include "engine/explain/hint/reasoner.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "engine/backtrack/compile/compile.hpp"
#include "engine/backtrack/store/store.hpp"
#include "engine/model/excerpt.hpp"

namespace pzl::hint {

struct Reasoner::Unit {
  Unit(std::vector<SlotId> slots, Model made, const Stop& stop)
      : scope(std::move(slots)),
        model(std::move(made)),
        problem(normalise(model, stop)),
        network(backtrack::compile_network(problem, {.stop = &stop})),
        store(network, stop) {
    store.schedule_all();
    can_hold = store.propagate();
  }

  const std::vector<SlotId> scope;
  const Model model;
  const Problem problem;
  const backtrack::Network network;
  backtrack::Store store;  // It has what the marks had at the last look, less what it removed.
  bool can_hold = true;
};

struct Reasoner::Look {
  backtrack::Store* store;
  backtrack::Store::Mark before;
};

Reasoner::Reasoner(const PlainRules& plain, const Stop& stop, std::size_t most_bytes)
    : plain_(plain),
      stop_(stop),
      most_bytes_(most_bytes),
      marks_(plain.model),
      all_(indices<RuleId>(plain.sources.size())),
      readers_(marks_.slot_count()),
      states_(all_.size(), State::Off),
      blamed_at_(marks_.slot_count()) {
  for (const RuleId rule : all_) {
    add_unit({&plain.model.rules[rule].holds, 1});
    if (plain.sources[rule].is_free()) free_.push_back(rule);
    for (const SlotId slot : scope(rule)) readers_[slot].push_back(rule);
  }
}

Reasoner::~Reasoner() = default;

void Reasoner::add_unit(std::span<const NodeId> roots) {
  constexpr std::size_t kBytesPerRule = 10'000, kBytesPerOperand = 64;
  stop_.throw_if_requested();
  const Model& model = plain_.model;
  std::vector<SlotId> slots;
  bytes_ += kBytesPerRule;
  for (const NodeId node : model.graph.cone(roots)) {
    bytes_ += kBytesPerOperand * model.graph.operands(node).size();
    if (is_leaf(model.graph.op(node))) slots.push_back(leaf_slot(model, node));
  }

  sort_unique(slots);
  const auto renumber = [&](SlotId slot) {
    return SlotId(std::ranges::lower_bound(slots, slot) - slots.begin());
  };
  Model alone = excerpt(model, slots, roots, renumber, false);
  for (const Domain& domain : alone.domains) bytes_ += sizeof(Integer) * domain.values.size();
  if (bytes_ > most_bytes_) {
    throw Refusal("hints take each rule by itself, and for this puzzle that needs more than " +
                  with_commas(most_bytes_) + " bytes of memory");
  }
  units_.push_back(std::make_unique<Unit>(std::move(slots), std::move(alone), stop_));
}

RuleId Reasoner::together() {
  if (units_.size() == all_.size()) add_unit(mapped(plain_.model.rules, &Rule::holds));
  return RuleId(all_.size());
}

const std::vector<SlotId>& Reasoner::scope(RuleId rule) const { return units_[rule]->scope; }

std::vector<SlotId> Reasoner::open_scope(const Rules& rules) const {
  std::vector<SlotId> open;
  for (const RuleId rule : rules) {
    std::ranges::copy_if(scope(rule), std::back_inserter(open),
                         [&](SlotId slot) { return marks_.size(slot) > 1; });
  }
  if (rules.size() > 1) sort_unique(open);
  return open;
}

Rules Reasoner::readers_since(Level level) const {
  std::vector<bool> reads(all_.size());
  Rules rules;
  for (const Marks::Change& change : std::span(marks_.trail()).subspan(level.changes)) {
    for (const RuleId rule : readers_[change.loss.slot]) {
      if (!reads[rule]) rules.push_back(rule);
      reads[rule] = true;
    }
  }
  std::ranges::sort(rules);
  return rules;
}

std::int64_t Reasoner::distance(SlotId a, SlotId b) const {
  const Point step = plain_.unknowns[a].at - plain_.unknowns[b].at;
  return std::abs(step.x) + std::abs(step.y) + std::abs(step.z);
}

std::vector<RuleId> Reasoner::far_to_near(const Rules& rules, SlotId slot) const {
  const auto nearness = [&](RuleId rule) {
    std::int64_t total = 0;
    for (const SlotId read : scope(rule)) total += distance(read, slot);
    return -4 * total / std::max<std::int64_t>(1, std::ssize(scope(rule)));
  };
  return mapped(sorting_order(mapped(rules, nearness)), [&](std::size_t at) { return rules[at]; });
}

Reasoner::Level Reasoner::level() const { return {marks_.trail().size(), looks_.size()}; }

void Reasoner::undo(Level level) {
  marks_.undo(level.changes);
  for (; looks_.size() > level.looks; looks_.pop_back())
    looks_.back().store->undo(looks_.back().before);
}

bool Reasoner::look(RuleId rule, Losses& losses) {
  Unit& unit = *units_[rule];
  backtrack::Store& store = unit.store;
  const backtrack::Store::Mark before = store.mark();
  const Work spent = store.work();
  const auto count = static_cast<backtrack::Var>(unit.scope.size());
  bool can_hold = unit.can_hold;
  for (backtrack::Var var = 0; can_hold && var < count; ++var) {
    const std::span<const Mask> words = marks_.words(unit.scope[var]);
    if (words.size() == 1) {
      can_hold = store.keep(var, words[0]);
      continue;
    }
    work_ += 20 * words.size();
    for (std::int64_t word = 0; can_hold && word < std::ssize(words); ++word) {
      const Mask gone = store.word(store.positions(var), word) & ~words[word];
      can_hold = gone == 0 || store.remove_word(store.positions(var), word, gone);
    }
  }
  can_hold = can_hold && store.propagate();
  work_ += 30 + 3 * Work{count} + store.work() - spent;
  if (!can_hold) {
    store.undo(before);
    return false;
  }
  if (store.mark().words != before.words || store.mark().huge != before.huge)
    looks_.push_back({&store, before});

  for (backtrack::Var var = 0; var < count; ++var) {
    const std::span<const Mask> words = marks_.words(unit.scope[var]);
    for (std::uint32_t word = 0; word < words.size(); ++word) {
      const Mask kept =
          words.size() == 1 ? store.mask(var) : store.word(store.positions(var), word);
      if ((words[word] & ~kept) != 0)
        losses.push_back({unit.scope[var], word, words[word] & ~kept});
    }
  }
  return true;
}

Losses Reasoner::foresee() {
  const RuleId rule = together();
  Losses losses;
  look(rule, losses);
  std::vector<std::size_t> changed_at(marks_.slot_count());
  std::size_t time = 0;
  units_[rule]->store.for_each_changed(0, [&](backtrack::Var var) {
    if (var < scope(rule).size()) changed_at[scope(rule)[var]] = ++time;
  });
  std::ranges::stable_sort(losses, {}, [&](const Loss& loss) { return changed_at[loss.slot]; });
  return losses;
}

bool Reasoner::soon_fails(const Claim& denied) {
  stop_.throw_if_requested();
  const Level start = level();
  marks_.lose_all(marks_.others(denied));
  losses_.clear();
  const bool fails = !look(together(), losses_);
  undo(start);
  return fails;
}

}  // namespace pzl::hint
