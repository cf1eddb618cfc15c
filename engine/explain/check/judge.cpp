#include "engine/explain/check/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "engine/explain/attempt.hpp"
#include "engine/explain/why/clash.hpp"
#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/known_values.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

bool is_full(const Assignment& slots) { return std::ranges::find(slots, kOpen) == slots.end(); }

// A whole picture is a fair answer, even if it leaves out `var`s that only serve the rules.
bool fills_the_board(const Model& model, const std::vector<SlotId>& open) {
  const bool has_every_value = has_visible_values(model) && open.front() >= model.cells.size();
  const bool has_every_piece = has_visible_pieces(model) && model.is_unknown(open.back());
  const auto has_all = [&](const PairSlots& pairs) {
    return !pairs.ends.empty() && is_visible(model, pairs) &&
           std::ranges::none_of(open, [&](SlotId slot) { return pairs.holds(slot); });
  };
  return has_every_value || has_every_piece || has_all(model.links) || has_all(model.joins);
}

std::vector<SlotId> visible_slots_read(const Model& model, NodeId rule) {
  return filtered(slots_read(model, {&rule, 1}),
                  [&](SlotId slot) { return !model.is_helper(slot); });
}

}  // namespace

Judge::Judge(Compiled& puzzle, SolveOptions options)
    : puzzle_(puzzle),
      model_(puzzle.model()),
      options_(std::move(options)),
      citations_(model_),
      pieces_(model_, citations_, puzzle.stop()),
      givens_(without_helpers(model_, given_position(model_))) {
  for (std::size_t text = 0; text < model_.texts.size(); ++text) {
    text_ids_.emplace(model_.texts[text], text);
  }
}

SlotValue Judge::value_named(SlotId unknown, const std::string& name) const {
  const Domain& domain = model_.domain(unknown);
  if (domain.sort == Sort::Text) {
    const auto text = text_ids_.find(name);
    return text == text_ids_.end() ? kOpen : domain.find(text->second);
  }
  if (name == "true" || name == "false") return domain.find(name == "true");
  const std::optional<Integer> number = Integer::parse(name);
  return number ? domain.find(*number) : kOpen;
}

Position Judge::read(const Answer& answer) const {
  Position position{givens_};
  for (SlotId slot(0); slot < answer.values.size(); ++slot.index) {
    const std::optional<std::string>& name = answer.values[slot];
    if (!name) continue;
    position.slots[slot] = value_named(slot, *name);
    if (position.slots[slot] != kOpen) continue;
    const Domain& domain = model_.domain(slot);
    position.flaws.push_back({citations_.of({Reason::Kind::Value, slot}),
                              fmt::format("{} is not among {}", one_line(*name, 60),
                                          values_text(model_, domain.sort, domain.values)),
                              {slot}});
  }
  pieces_.lay(answer.areas, position);
  position.denials.insert(position.denials.end(), answer.denials.begin(), answer.denials.end());
  for (const std::string& how : answer.contradictions)
    position.flaws.push_back({{"drawing", "", "the drawing"}, how});
  return position;
}

// An answer with no `?` need not repeat what the givens or its own pieces put on the board.
std::vector<SlotId> Judge::open_slots(const Answer& answer, const Position& position) const {
  std::vector<bool> stated(model_.slot_count());
  for (std::size_t slot = 0; slot < answer.values.size(); ++slot) {
    stated[slot] = answer.values[slot] || (!answer.asks && position.slots[slot] != kOpen);
  }
  for (const SlotId slot : answer.hidden) stated[slot] = true;
  for (const Answer::Area& area : answer.areas) {
    for (const CellId cell : area.cells) stated[model_.cover_slot(cell)] = true;
  }
  return indices_where<SlotId>(
      stated.size(), [&](SlotId slot) { return !stated[slot] && !model_.is_helper(slot); });
}

void Judge::check_tiles(Position& position) const {
  if (model_.tiles.empty()) return;
  std::vector<std::vector<SlotId>> holders(model_.tiles.size());
  bool all_filled = true;
  for (std::size_t cell = 0; cell < model_.cells.size(); ++cell) {
    if (position.slots[cell] == kOpen) {
      all_filled = false;
    } else {
      holders[position.slots[cell]].emplace_back(cell);
    }
  }
  for (std::uint32_t tile = 0; tile < holders.size(); ++tile) {
    const std::vector<SlotId>& slots = holders[tile];
    if (slots.size() == model_.tiles[tile]) continue;
    if (slots.size() < model_.tiles[tile] && !all_filled) continue;
    const std::string where =
        in_prose(slots.size(), [&](std::size_t i) { return slot_name(model_, slots[i]); });
    position.flaws.push_back(
        {citations_.of({Reason::Kind::Tile, tile}),
         slots.empty() ? "it is not used"
                       : fmt::format("it is used {}, on {}", how_often(slots.size()), where),
         slots});
  }
}

void Judge::check_rules(Position& position) const {
  const KnownValues known(model_, position.slots, puzzle_.stop());
  for (std::size_t rule = 0; rule < model_.rules.size(); ++rule) {
    const NodeId holds = model_.rules[rule].holds;
    if (!known.is_false(holds)) continue;
    puzzle_.stop().throw_if_requested();
    position.flaws.push_back({citations_.of(RuleId(rule)), breach_text(model_, known, RuleId(rule)),
                              visible_slots_read(model_, holds)});
  }
}

// Each region that the answer lists must be one that its values, links or borders make.
void Judge::check_regions(const Answer& answer, Position& position) const {
  if (answer.regions.empty()) return;
  const std::vector<std::vector<CellId>> made = regions_in(model_, position.slots);
  std::vector<std::size_t> region_of(model_.cells.size());
  for (std::size_t region = 0; region < made.size(); ++region) {
    for (const CellId cell : made[region]) region_of[cell] = region;
  }
  Citation citation = citations_.at(model_.regions_span);
  citation.kind = "regions";
  citation.text = model_.regions == Regions::ByValue   ? "the regions follow from the values"
                  : model_.regions == Regions::ByLinks ? "the regions follow from the links"
                                                       : "a region must be connected";
  for (const std::vector<CellId>& listed : answer.regions) {
    const std::vector<CellId>& region = made[region_of[listed[0]]];
    if (region == listed) continue;
    position.flaws.push_back(
        {citation, fmt::format("the answer lists {} as a region, but that of {} holds {}",
                               cells_in_prose(model_, listed), cell_name(model_, listed[0]),
                               cells_in_prose(model_, region))});
  }
}

Position Judge::position_of(const Answer& answer) const {
  Position position = read(answer);
  const bool is_whole = open_slots(answer, position).empty();
  if (model_.regions == Regions::Free) check_regions(answer, position);
  check_rules(position);
  check_tiles(position);
  if (model_.regions != Regions::Free && is_whole && position.flaws.empty())
    check_regions(answer, position);
  return position;
}

// The answer gives all but the helpers and what the clues hide, and those cannot be filled in.
void Judge::blame_helpers(Position& position) const {
  const Clash clash = minimal_clash(puzzle_.rules_alone(), options_for(position));
  const std::string detail = fmt::format(
      "it cannot hold{}, {}", clash.rules.size() == 1 ? "" : " with the others here",
      model_.has_helpers() ? "however the helpers are filled in" : "whatever lies under the clues");
  for (const RuleId rule : clash.rules) {
    position.flaws.push_back(
        {citations_.of(rule), detail, visible_slots_read(model_, model_.rules[rule].holds)});
  }
}

SolveOptions Judge::options_for(const Position& position) const {
  SolveOptions options = options_;
  options.forced = position.denials;
  for (SlotId slot(0); slot < position.slots.size(); ++slot.index) {
    if (position.slots[slot] != kOpen) options.forced.push_back({slot, position.slots[slot]});
  }
  return options;
}

Completion Judge::complete(const Position& position, const std::vector<SlotId>& open) {
  if (!completer_) completer_.emplace(puzzle_, options_, best_cost_);
  return completer_->complete(options_for(position).forced, open);
}

// Some solution agrees with the options.
Integer Judge::least_cost(const SolveOptions& options) const {
  const Best best = find_best(puzzle_, options);
  if (!best.is_proved) throw Stopped();
  return best.cost;
}

// The position can be finished so that it obeys the rules.
bool Judge::is_best(const Position& position, const std::vector<SlotId>& open,
                    Judgement& judgement) {
  if (!best_cost_) best_cost_ = least_cost(options_);
  const Objective& objective = *model_.objective;
  const bool is_whole = open.empty() && is_full(position.slots);
  if (!is_whole) judgement.completion = complete(position, open);
  if (judgement.completion.possible) return true;
  judgement.best = objective.value_of(*best_cost_);
  judgement.value =
      objective.value_of(is_whole ? node_values(model_, position.slots)[objective.cost]
                                  : least_cost(options_for(position)));
  return judgement.value == judgement.best;
}

Judgement Judge::judge_denial() const {
  if (attempt_to_solve(puzzle_.rules_alone(), options_).is_none()) return {};
  return {Judgement::Verdict::Wrong, {{{"count", "", "no solution"}, "the puzzle has a solution"}}};
}

std::optional<Answer> Judge::with_other_links_undrawn(Answer answer) const {
  if (!model_.has_links()) return std::nullopt;
  const PairSlots& links = model_.links;
  const SlotValue undrawn = value_named(links.first, "0");
  std::size_t named = 0;
  for (SlotId link = links.first; links.holds(link); ++link.index) {
    std::optional<std::string>& value = answer.values[link];
    if (value && value_named(link, *value) == undrawn) return std::nullopt;
    named += value ? 1 : 0;
    if (!value) value = "0";
  }
  if (answer.asks || undrawn == kOpen || named == 0 || named == links.ends.size())
    return std::nullopt;
  return answer;
}

Judgement Judge::judge(const Answer& answer) {
  using enum Judgement::Verdict;
  if (answer.says_none) return judge_denial();
  const std::optional<Answer> filled = with_other_links_undrawn(answer);
  if (!filled) return judge_as_written(answer);
  // A list of drawn links is all of them, unless it takes more to finish it.
  Judgement whole = judge_as_written(*filled);
  if (whole.verdict != Wrong && whole.verdict != CannotBeFinished) return whole;
  Judgement begun = judge_as_written(answer);
  return begun.verdict == Wrong || begun.verdict == CannotBeFinished ? whole : begun;
}

Judgement Judge::judge_as_written(const Answer& answer) {
  using enum Judgement::Verdict;
  Position position = read(answer);
  const std::vector<SlotId> open = open_slots(answer, position);
  Judgement judgement{.has_open_slots = !open.empty()};
  if (model_.regions == Regions::Free) check_regions(answer, position);
  bool sound = open.empty() && position.flaws.empty() && is_full(position.slots) &&
               is_solution(model_, position.slots);
  if (!sound) {
    check_rules(position);
    check_tiles(position);
  }
  if (!sound && position.flaws.empty() && model_.objective) {
    sound = !attempt_to_solve(puzzle_.rules_alone(), options_for(position)).is_none();
  } else if (!sound && position.flaws.empty()) {
    judgement.completion = complete(position, open);
    sound = judgement.completion.possible;
  }
  if (!sound && position.flaws.empty() && !position.sample_cut.empty()) {
    Position cut = position;
    for (const PlacementId placement : position.sample_cut) cut.lay(model_, placement);
    check_rules(cut);
    check_tiles(cut);
    position.flaws = std::move(cut.flaws);
    judgement.flaws_of_one_cut = !position.flaws.empty();
  }
  if (!sound && position.flaws.empty() && open.empty() &&
      (model_.has_helpers() || !answer.hidden.empty()))
    blame_helpers(position);
  if (sound && open.empty() && model_.regions != Regions::Free) {
    check_regions(answer, position);
    sound = position.flaws.empty();
  }

  if (sound && model_.objective && !is_best(position, open, judgement)) {
    judgement.verdict = NotTheBest;
  } else if (sound && open.empty()) {
    judgement.verdict = Correct;
  } else if (sound) {
    judgement.verdict = answer.asks || fills_the_board(model_, open) ? CanBeFinished : Incomplete;
  } else {
    const bool is_meant_as_whole = open.empty() || (!answer.asks && !position.flaws.empty());
    judgement.verdict = is_meant_as_whole ? Wrong : CannotBeFinished;
  }

  judgement.flaws = std::move(position.flaws);
  return judgement;
}

}  // namespace pzl
