#include "engine/explain/hint/wrong_position.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/attempt.hpp"
#include "engine/explain/check/judge.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

using PositionEntries = std::vector<PositionEntry>;

// What repeats a given is no entry.
void add_value_entries(const Model& model, const Judge& judge, const Answer& answer,
                       PositionEntries& entries) {
  const Assignment givens = given_position(model);
  for (SlotId slot(0); slot < answer.values.size(); ++slot.index) {
    if (!answer.values[slot]) continue;
    const SlotValue value = judge.value_named(slot, *answer.values[slot]);
    if (value != kOpen && value == givens[slot]) continue;
    entries.push_back(
        {.slot = slot,
         .holds = *answer.values[slot],
         .choices = value == kOpen ? Part{{slot, 0}, {slot, 0, true}} : Part{{slot, value}}});
  }
  for (const SlotId slot : answer.hidden) {
    Part denials = filtered(answer.denials, [&](Choice denial) { return denial.slot == slot; });
    if (!denials.empty()) entries.push_back({slot, "", {}, true, std::move(denials)});
  }
}

// Each entry says only what its own cells do, so that it can stand or fall alone.
void add_piece_entries(const Model& model, const Answer& answer, PositionEntries& entries) {
  if (answer.areas.empty()) return;
  const std::vector<std::vector<SlotValue>> covers = cover_values(model);
  const auto add = [&](const std::string& piece, std::vector<CellId> cells) {
    sort_unique(cells);
    PositionEntry entry{model.cover_slot(cells[0]), piece, cells};
    for (const SlotValue cover : covers[cells[0]]) {
      const bool fits = cover == kBare
                            ? piece.empty()
                            : piece_name(model, model.placements[cover].piece) == piece &&
                                  std::ranges::includes(model.cells_of(PlacementId(cover)), cells);
      if (!fits) entry.choices.push_back({entry.slot, cover, true});
    }
    entries.push_back(std::move(entry));
  };
  for (const Answer::Area& area : answer.areas) {
    const bool is_single = std::ranges::any_of(model.pieces, [&](const Piece& piece) {
      return piece.most == 1 && model.texts[piece.name] == area.piece;
    });
    if (!area.piece.empty() && !area.cells.empty() && (area.one_copy || is_single)) {
      add(area.piece, area.cells);
    } else {
      for (const CellId cell : area.cells) add(area.piece, {cell});
    }
  }
}

// Those that a flaw names come first, so that the clash lies where the flaws do.
PositionEntries entries_of(const Model& model, const Judge& judge, const Answer& answer,
                           const std::vector<Flaw>& flaws) {
  PositionEntries entries;
  add_value_entries(model, judge, answer, entries);
  add_piece_entries(model, answer, entries);
  std::vector<bool> is_blamed(model.slot_count());
  for (const Flaw& flaw : flaws) {
    for (const SlotId slot : flaw.slots) is_blamed[slot] = true;
  }
  std::ranges::stable_sort(entries, {},
                           [&](const PositionEntry& entry) { return !is_blamed[entry.slot]; });
  return entries;
}

// Takes on an entry that the last solution breaks until there is no solution, and then drops those
// that the later ones have made needless. If the puzzle has one solution, that is two searches.
void find_clash(Compiled& puzzle, SolveOptions options, const PositionEntries& entries,
                Footing& footing) {
  const auto solution_with = [&](const PositionEntries& some) {
    options.forced.clear();
    for (const PositionEntry& entry : some)
      options.forced.insert(options.forced.end(), entry.choices.begin(), entry.choices.end());
    return attempt_to_solve(puzzle, options).solution;
  };
  PositionEntries taken;
  while (const std::optional<Assignment> solution = solution_with(taken)) {
    const auto broken = std::ranges::find_if(entries, [&](const PositionEntry& entry) {
      return std::ranges::any_of(entry.choices, [&](const Choice& choice) {
        return ((*solution)[choice.slot] == choice.value) == choice.denied;
      });
    });
    if (broken == entries.end()) return;
    taken.push_back(*broken);
  }
  if (taken.empty()) footing.verdict = Footing::Verdict::NoSolution;
  footing.clash = taken;
  for (std::size_t i = 0; i + 1 < footing.clash.size();) {
    taken = footing.clash;
    taken.erase(taken.begin() + static_cast<std::ptrdiff_t>(i));
    if (solution_with(taken)) {
      ++i;
    } else {
      footing.clash = taken;
    }
  }
}

}  // namespace

Footing footing_of(Compiled& puzzle, const SolveOptions& options, const Answer& as_whole,
                   const Answer& as_begun) {
  const Judge judge(puzzle, options);
  const auto stand = [&](const Answer& answer) {
    Footing footing{.position = judge.position_of(answer)};
    footing.entries = judge.options_for(footing.position).forced;
    return footing;
  };
  const auto is_sound = [&](const Footing& footing) {
    return footing.position.flaws.empty() &&
           attempt_to_solve(puzzle, judge.options_for(footing.position)).solution;
  };
  Footing whole = stand(judge.with_other_links_undrawn(as_whole).value_or(as_whole));
  if (is_sound(whole)) return whole;
  Footing begun = stand(as_begun);
  const bool is_new = begun.entries != whole.entries || !whole.position.flaws.empty();
  if (is_new && is_sound(begun)) return begun;

  begun.verdict = Footing::Verdict::Wrong;
  try {
    find_clash(puzzle, options, entries_of(puzzle.model(), judge, as_begun, begun.position.flaws),
               begun);
  } catch (const Stopped&) {
    begun.is_minimal = false;
  }
  std::ranges::stable_sort(begun.clash, {}, &PositionEntry::slot);
  return begun;
}

}  // namespace pzl
