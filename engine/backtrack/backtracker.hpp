// The backtracker: it gives slots their values one at a time and reasons from the rules in between.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/normal/presolve.hpp"
#include "engine/search/decider.hpp"

namespace pzl {

enum class Reasoning {
  GenerateAndTest,  // Fill every slot, then check the rules.
  CheckWhenFull,    // Check each rule once all its slots are filled.
  ForwardCheck,     // A rule with one slot unfilled removes the values of it that would break it.
  Propagate,        // After each choice, remove the values that the rules exclude.
};

struct CostLimit {
  NodeId cost;
  Integer most;
};

struct BacktrackOptions {
  Reasoning reasoning = Reasoning::Propagate;
  // Slots to fill first, in this order. The engine orders the others.
  std::vector<SlotId> order;
  // Outlives the engine. Compiling, and reasoning that goes on for long, throw Stopped on request.
  const Stop* stop = &Stop::never();
  // Every removal follows from the one rule that is blamed for it. Otherwise the engine also draws
  // on several rules at once and makes trial moves, and blames one of the rules involved.
  bool single_rules = false;
  // For a model with no objective, whose rules imply it. The bounds on a cost then serve it.
  std::optional<CostLimit> limit = {};
};

// How the backtracker picks the slot to branch on.
struct BacktrackPlan {
  std::vector<SlotId> order;  // All the slots.
  bool fixed = false;         // If not, the order only breaks ties.
  std::string why;            // One sentence for the user.
};

// Every fork is on one slot, with a branch per value left, and `Search::choice` names each. The
// tree is the same on every machine. The problem must outlive the engine.
class Backtracker final : public Engine {
 public:
  explicit Backtracker(const Problem& problem, const BacktrackOptions& options = {});

  std::string name() const override { return "backtrack"; }
  std::unique_ptr<Search> make_search() const override;
  BacktrackPlan plan() const;
  // The same rules, searched by probing: each step tries out about this many values.
  Backtracker probing(std::size_t trials) const;

  // These keep what they need of it alive. The first starts afresh at growing intervals, and turns
  // to the slots that have failed most. The second is branch and bound: when a demand only lowers
  // the most cost, it goes on from where it stood.
  std::unique_ptr<Decider> make_restarter() const { return make_decider(true); }
  std::unique_ptr<Decider> make_bounder() const { return make_decider(false); }

 private:
  struct Tables;

  std::unique_ptr<Decider> make_decider(bool restarts) const;

  std::shared_ptr<const Tables> tables_;
  std::size_t trials_ = 0;
};

// Per unknown, the range that reasoning leaves it before any choice; nothing if that finds a clash.
std::optional<std::vector<ValueRange>> reasoned_ranges(const Problem& problem, const Stop& stop);

}  // namespace pzl
