// A rule as a layered count sees it: an automaton that reads its slots one at a time, and whose
// state is a small number that holds all that the rest of the rule depends on.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/count/state_table.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl::layered {

// The state from which a rule can no longer hold.
inline constexpr Word kDead = ~Word{0};

using Cost = std::int64_t;

// Some bits of a rule's state that say how much is left of something that the options use up.
struct Supply {
  struct Use {
    SlotId slot;
    std::uint32_t option = 0;
    Word amount = 0;
  };

  // At most `slack` may be left in the end. What can no longer matter may be written off earlier.
  Word start = 0, slack = 0;
  unsigned shift = 0;
  Word mask = ~Word{0};  // In place.
  std::vector<Use> uses;
};

// Some rows of a layer with one-word keys, and room for their successors under some options.
struct Batch {
  const Word *first_row, *end_row;
  std::size_t stride;
  unsigned shift;  // Of the rule's field.
  std::size_t first_option, end_option;
  Word* keys;
  const Word** counts;
};

class Tracker {
 public:
  virtual ~Tracker() = default;

  // The state before its first slot.
  virtual Word start() const { return 0; }
  // Turns to the next slot, which has this position in the scope. Returns a number above every
  // state that it can be in before that slot.
  virtual Word enter(std::uint32_t position) = 0;
  // The state once that slot takes an option. After the last slot, kDead unless the rule holds.
  virtual Word next(Word state, std::size_t option) = 0;
  // Of one call of `next`.
  virtual Work cost() const { return 4; }

  // Whether `next` and `spread` leave no trace that matters, so that threads may call them at once.
  virtual bool is_pure() const { return false; }

  // Whether `spread` may stand for `next` at this slot, if no other rule reads it. That writes the
  // living successors, and returns how many they are.
  virtual bool takes_batches() const { return false; }
  virtual std::size_t spread(const Batch& /*batch*/) { return 0; }

  // What the latest call of `next` adds to the cost of a solution.
  virtual Cost toll() const { return 0; }
  virtual std::vector<Supply> supplies(const Scope& /*scope*/) const { return {}; }
};

// The positions in a scope, in the order that the count comes to them.
using Positions = std::span<const std::uint32_t>;

struct TrackedRule {
  // How two trackers that start from opposite ends meet: the rule holds just when their states add
  // up to `total`, modulo `modulus` if that is not 0.
  struct Meeting {
    Word total = 0, modulus = 0;

    Word partner(Word state) const { return total - state + (state > total ? modulus : 0); }
  };

  Scope scope;         // Free slots, ascending; at least one.
  unsigned width = 0;  // Of a state, in bits.
  // For `closing_order`: the logarithms of its states and of how many assignments there are per
  // good one.
  double weight = 0, pruning = 1;
  std::optional<Meeting> meeting;
  std::function<std::unique_ptr<Tracker>(Positions)> make;
  bool has_tolls = false, has_supplies = false;
  // If set, it gives the width in orders where the states fit a field as they are. In the others
  // they are numbered, and `width` stands.
  std::function<std::optional<unsigned>(Positions)> packed_width;
  // If set, it gives for each position in the scope the triples of a state that its slot leaves as
  // they are. See KeyBits.
  std::function<std::vector<Word>(Positions)> steady_triples;
};

// For a tracker whose states are lists of words. It numbers those that turn up.
class ListTracker : public Tracker {
 public:
  Word enter(std::uint32_t position) final {
    std::swap(before_, after_);
    after_.reset(prepare(position, depth_++), 0, before_.size());
    list_.resize(after_.key_words());
    return before_.size();
  }
  Word next(Word state, std::size_t option) final {
    return follow(before_.key(state), option, list_.data()) ? after_.name(list_.data()) : kDead;
  }

 protected:
  ListTracker(Meter& meter, std::size_t first_length) : before_(meter), after_(meter) {
    after_.reset(first_length, 0);
    list_.resize(first_length);
    after_.name(list_.data());
  }

  // Turns to the slot that `depth` of the rule's slots come before. Returns the length of the lists
  // after it. The first list is all zeros.
  virtual std::size_t prepare(std::uint32_t position, std::uint32_t depth) = 0;
  // Returns whether the rule can still hold.
  virtual bool follow(const Word* before, std::size_t option, Word* after) = 0;

 private:
  StateTable before_, after_;
  std::vector<Word> list_;
  std::uint32_t depth_ = 0;
};

// Per position, how many of the rule's slots come before it.
inline std::vector<std::uint32_t> depths_of(Positions order) {
  std::vector<std::uint32_t> depths(order.size());
  for (std::uint32_t depth = 0; depth < order.size(); ++depth) depths[order[depth]] = depth;
  return depths;
}

}  // namespace pzl::layered
