// Looks for the easiest deduction. It makes silent pencil marks, round by round and always by the
// easiest technique that finds any, until they give what is wanted.
#pragma once

#include "engine/explain/hint/prospects.hpp"
#include "engine/explain/hint/techniques.hpp"

namespace pzl::hint {

enum class Wanted : std::uint8_t { Entry, Removal };

// The marks are what has been shown, and each call leaves them so.
class Finder {
 public:
  Finder(Reasoner& reasoner, Prospects& prospects)
      : reasoner_(reasoner),
        marks_(reasoner.marks()),
        prospects_(prospects),
        techniques_(reasoner) {}

  // Empty only if there is no such deduction. Removals are wanted only once no entry is left.
  Plan find(Wanted wanted);
  // Empty unless one rule is seen to force an entry.
  Plan glance();

 private:
  using Moves = Techniques::Moves;

  void first_round(Wanted wanted);
  Moves harder_moves();
  void note(Moves moves);
  void note_goal(const Move& move, std::span<const Loss> losses);
  bool make_moves();
  Plan best_plan();
  std::optional<Loss> sure_thing();
  Plan insights();
  Plan last_resort();

  Reasoner& reasoner_;
  Marks& marks_;
  Prospects& prospects_;
  Techniques techniques_;

  Reasoner::Level shown_;
  // No other rule had anything to remove at that level.
  Rules restless_ = reasoner_.all_rules();

  // Of the present call.
  Wanted wanted_ = Wanted::Entry;
  std::vector<SlotId> open_;  // No helpers.
  Moves moves_;
  std::size_t made_ = 0;
  Moves goals_;  // For an entry, the one loss of each is the value that stays.
};

}  // namespace pzl::hint
