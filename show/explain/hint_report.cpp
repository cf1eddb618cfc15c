#include "show/explain/hint_report.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/givens.hpp"
#include "show/explain/cited.hpp"
#include "show/explain/judgement_report.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {
namespace {

std::string bullet_line(std::string_view text) {
  return fmt::format("  {}{}\n", kHintBullet, printable(text));
}

// The drawing shows a rule's cells, so the first two will do to tell a long list.
Citation with_short_lists(Citation citation) {
  constexpr std::size_t kLongList = 32;
  std::string& text = citation.bindings;
  for (std::size_t open = text.find('['); open != text.npos; open = text.find('[', open + 1)) {
    const std::size_t close = text.find_first_of("[]\"", open + 1);
    if (close == text.npos || text[close] != ']' || close - open <= kLongList) continue;
    const auto entries = comma_separated(std::string_view(text).substr(open + 1, close - open - 1));
    if (entries.size() > 3)
      text.replace(open + 1, close - open - 1, fmt::format("{}, {}, ...", entries[0], entries[1]));
  }
  return citation;
}

}  // namespace

std::string HintReport::cause(Reason reason) const {
  return with_short_lists(words_.citations().of(reason)).brief();
}

std::string HintReport::hint(const Assignment& before, const PathStep& step) const {
  Overlay overlay{std::vector<bool>(model_.slot_count())};
  overlay.marked[step.slot] = true;
  if (!model_.is_unknown(step.slot) && step.holds.value_or(kBare) != kBare) {
    for (const CellId cell : model_.cells_of(PlacementId(*step.holds)))
      overlay.marked[model_.cover_slot(cell)] = true;
  }
  std::string text =
      "Hint: " + printable(words_.sentence(step)) + (step.because.empty() ? "\n" : ", by\n");
  for (const Reason reason : step.because) {
    text += bullet_line(citation_text(with_short_lists(words_.citations().of(reason))));
    Cited cited = cited_by(model_, reason, before);
    // There is no room for brackets round both a clue and the lines beside it.
    if (reason.kind == Reason::Kind::Rule && clue_of(model_, RuleId(reason.index)) &&
        (!cited.points.empty() || !cited.between.empty()))
      std::erase_if(cited.slots, [&](SlotId slot) { return model_.pairs_with(slot) != nullptr; });
    overlay.cited.add(cited);
  }
  if (!step.holds) text += "This fills nothing in yet: `--steps N` or `--all` goes on.\n";
  return drawing(before, std::move(overlay)) + text;
}

std::string HintReport::listed(const PathStep& step, std::size_t number) const {
  std::string text = fmt::format("Step {}: {}", number, printable(words_.sentence(step)));
  if (step.because.size() == 1) return text + ", by " + printable(cause(step.because[0])) + '\n';
  text += step.because.empty() ? "\n" : ", by\n";
  for (const Reason reason : step.because) text += bullet_line(cause(reason));
  return text;
}

ToldPath::Move HintReport::move(const Assignment& before, const PathStep& step,
                                const Assignment& after) const {
  ToldPath::Move move{step.slot, words_.sentence(step)};
  for (const Reason reason : step.because)
    move.causes.push_back({cause(reason), cited_by(model_, reason, before)});
  for (SlotId slot(0); slot < after.size(); ++slot.index) {
    if (after[slot] != before[slot]) move.changes.push_back({slot, after[slot]});
  }
  return move;
}

// Those that are taken, as `solve` lists them, and then those that are dropped.
std::string HintReport::option_lines(const Assignment& position) const {
  std::string taken, dropped;
  for (SlotId option(0); option < position.size(); ++option.index) {
    if (position[option] == 1) taken += printable(lang::dlx_option_line(model_, option)) + '\n';
    if (position[option] == 0)
      dropped.append(dropped.empty() ? "" : ", ").append(slot_name(model_, option)) += " = 0";
  }
  return dropped.empty() ? taken : taken + dropped + '\n';
}

std::string HintReport::drawing(const Assignment& position, Overlay overlay) const {
  overlay.owners = words_.owners();
  overlay.is_position = true;
  const std::string text = puzzle_.format == Format::Dlx
                               ? option_lines(position)
                               : Drawer(model_, style_).draw_with(position, overlay);
  return text.empty() ? text : text + '\n';
}

std::string HintReport::wrong(const Footing& footing) const {
  const std::size_t count = footing.clash.size();
  std::string text = "Wrong position: ";
  text += count == 0   ? "no solution agrees with it"
          : count == 1 ? "no solution has this entry"
                       : "no solution has all of these entries";
  text += count > 1 && !footing.is_minimal ? ", and perhaps fewer would do\n" : "\n";
  Overlay overlay{std::vector<bool>(model_.slot_count())};
  for (const PositionEntry& entry : footing.clash) {
    text += bullet_line(words_.sentence(entry));
    overlay.marked[entry.slot] = true;
    for (const CellId cell : entry.cells) overlay.marked[model_.cover_slot(cell)] = true;
  }
  for (const Flaw& flaw : footing.position.flaws) {
    text += fmt::format("It breaks {}\n{}", citation_text(with_short_lists(flaw.citation)),
                        bullet_line(flaw.detail));
    overlay.cited.add(cited_slots(model_, flaw.slots));
  }
  return drawing(footing.position.slots, std::move(overlay)) + text;
}

std::string path_end_text(const Path& path, std::size_t steps) {
  constexpr std::string_view kSeveral = "what is open differs between several solutions";
  if (steps == 0) {
    return fmt::format("Nothing is left to deduce: {}.",
                       path.is_solved() ? "the puzzle is solved" : kSeveral);
  }
  if (path.is_solved())
    return fmt::format("Solved in {}. Grade: {}", counted(steps, "step"), path.grade());
  return fmt::format("Nothing is left to deduce after {}: {}. Grade: {}", counted(steps, "step"),
                     kSeveral, path.grade());
}

std::string path_end_json(const Path& path, std::size_t steps) {
  JsonObject json("grade");
  json.number("grade", path.grade()).number("steps", steps);
  return json.boolean("solved", path.is_solved()).line();
}

std::string wrong_position_json(const Model& model, const StepWords& words,
                                const Footing& footing) {
  JsonObject json("wrong");
  json.list("entries", footing.clash, [&](const auto& entry) { return words.json(entry); });
  json.list("faults", footing.position.flaws,
            [&](const Flaw& flaw) { return flaw_json(model, flaw); });
  return json.boolean("minimal", footing.is_minimal).line();
}

}  // namespace pzl
