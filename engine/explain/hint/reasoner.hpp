// Propagation and short searches with any subset of the rules. Each rule is compiled for the
// backtracker by itself, so what it removes follows from it alone.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>

#include "engine/explain/hint/marks.hpp"
#include "engine/explain/hint/plain_rules.hpp"
#include "engine/search/decider.hpp"

namespace pzl::hint {

// What it does, and the work that it counts, depend on the calls alone.
class Reasoner {
 public:
  struct Level {
    std::size_t changes = 0, looks = 0;
  };
  struct Trial {
    Verdict verdict = Verdict::Paused;
    Rules used;  // If there is no solution: those that led to the dead ends.
  };

  // The rules and the stop must outlive it. Throws Refusal if they need too much memory.
  Reasoner(const PlainRules& plain, const Stop& stop, std::size_t most_bytes);
  ~Reasoner();

  const PlainRules& plain() const { return plain_; }
  Marks& marks() { return marks_; }
  Work work() const { return work_; }
  const Rules& all_rules() const { return all_; }
  const Rules& free_rules() const { return free_; }
  // The unknowns that it reads, ascending.
  const std::vector<SlotId>& scope(RuleId rule) const;
  bool is_narrow(RuleId rule) const { return scope(rule).size() <= 32; }
  std::vector<SlotId> open_scope(const Rules& rules) const;
  const Rules& readers(SlotId slot) const { return readers_[slot]; }
  // Those that read an unknown which has changed since then.
  Rules readers_since(Level level) const;
  // The rules by how far from the unknown they read, the farthest first.
  std::vector<RuleId> far_to_near(const Rules& rules, SlotId slot) const;

  Level level() const;
  void undo(Level level);

  // Adds what the rule would remove, and leaves the marks as they are. Returns false if it cannot
  // hold.
  bool look(RuleId rule, Losses& losses);

  // These use all the rules compiled together, which is quicker and sharper, but blames none.
  // What propagation would remove, the earliest first.
  Losses foresee();
  bool soon_fails(const Claim& denied);

  // Assumes that the claim is false and propagates; then searches for about `effort`, trying
  // `liked` values first. A solution is shown to `visit` in the marks. They end as they began.
  Trial refute(const Rules& rules, const Claim& claim, Work effort, const ValueSet& liked = {},
               const std::function<void()>& visit = {});

 private:
  struct Unit;
  struct Look;

  void add_unit(std::span<const NodeId> roots);
  RuleId together();
  std::int64_t distance(SlotId a, SlotId b) const;
  // In refutation.cpp.
  void wake(std::size_t since, RuleId except = {});
  void schedule(RuleId rule);
  RuleId propagate(Work deadline);
  void blame(RuleId failed, std::size_t since, Rules& used);
  Verdict search(const Rules& rules, SlotId near, Work deadline, const ValueSet& liked,
                 Rules& used);

  const PlainRules& plain_;
  const Stop& stop_;
  const std::size_t most_bytes_;
  Marks marks_;
  Rules all_, free_;
  std::vector<std::unique_ptr<Unit>> units_;
  std::vector<Rules> readers_;
  std::vector<Look> looks_;  // To undo the units' own states.
  std::size_t bytes_ = 0;
  Work work_ = 0;

  enum class State : std::uint8_t { Off, Idle, Due };
  std::vector<State> states_;              // Per rule.
  std::array<std::deque<RuleId>, 2> due_;  // Narrow rules go first.
  std::vector<std::uint64_t> blamed_at_;   // Per unknown.
  std::uint64_t blames_ = 0;
  Losses losses_;
};

}  // namespace pzl::hint
