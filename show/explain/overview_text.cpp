#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/turning.hpp"
#include "engine/reasons/words.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"

namespace pzl {
namespace {

// One member function per section of the text.
class OverviewText {
 public:
  OverviewText(const Overview& overview, TextStyle style, bool in_full)
      : overview_(overview),
        model_(overview.model()),
        citations_(model_),
        drawer_(model_, style),
        in_full_(in_full) {}

  std::string board() const {
    if (model_.cells.empty()) return "";
    const std::string steps = in_prose(
        model_.wraps.size(), [&](std::size_t i) { return point_name(model_, model_.wraps[i]); });
    return fmt::format("Board: {} on the {} lattice{}\n{}", counted(model_.cells.size(), "cell"),
                       printable(model_.lattice.name()),
                       steps.empty() ? "" : ", wrapped round by " + steps,
                       may_draw(model_.cells.size()) ? indented(drawer_.draw_board()) : "");
  }

  std::string unknowns() const {
    if (overview_.unknowns.empty()) return "";
    return fmt::format("Unknowns: {}\n{}",
                       grouped_digits(model_.unknowns.size() - model_.joins.ends.size()),
                       lines(overview_.unknowns.size(), 30, [&](std::size_t i) {
                         return printable(unknown_group(overview_.unknowns[i])) + '\n';
                       }));
  }

  std::string regions() const {
    if (model_.regions == Regions::None) return "";
    if (model_.regions == Regions::ByValue) return "Regions: connected cells of one value\n";
    if (model_.regions == Regions::ByLinks) return "Regions: cells that drawn links join\n";
    return fmt::format(
        "Regions: a cut of the board, with {} for a border\n"
        "  The engines decide `together(a, b)` for each, and let no border lie inside a region.\n",
        counted(model_.joins.ends.size(), "place"));
  }

  std::string pieces() const {
    if (!model_.has_pieces()) return "";
    return fmt::format(
        "Pieces: {}, with {}\n{}", grouped_digits(model_.pieces.size()),
        counted(model_.placements.size(), "placement"),
        lines(model_.pieces.size(), 16, [&](std::size_t i) { return piece(PieceId(i)); }));
  }

  std::string givens() const {
    const std::vector<RuleId> all = all_givens(model_);
    if (all.empty()) return "";
    // A drawing has no way to show a helper, what a clue asks, or a piece without its place.
    std::vector<RuleId> listed = all;
    std::erase_if(listed, [&](RuleId rule) {
      return has_visible_values(model_) && !given_piece(model_, model_.rules[rule]) &&
             !clue_of(model_, rule);
    });
    const bool draws = listed.size() < all.size() && may_draw(model_.slot_count());
    return fmt::format("Givens: {}\n{}{}", grouped_digits(all.size()),
                       draws ? indented(drawer_.draw_givens()) : "",
                       lines(listed.size(), 16, [&](std::size_t i) {
                         return printable(citations_.of(listed[i]).text) + '\n';
                       }));
  }

  std::string rules() const {
    const std::vector<std::vector<RuleId>>& statements = overview_.statements;
    if (statements.empty()) return "";
    return fmt::format(
        "Rules: {}, each with the form in which the engines get it\n{}",
        grouped_digits(rules_of_kind(model_, Rule::Kind::Require).size()),
        lines(statements.size(), 30, [&](std::size_t i) { return statement(statements[i]); }));
  }

  std::string objective() const {
    if (!model_.objective) return "";
    return fmt::format("Objective: the solutions are those that make this {}\n  {}\n",
                       model_.objective->maximises ? "greatest" : "least",
                       citation_text(objective_citation(model_)));
  }

  std::string helpers() const {
    if (!model_.has_helpers()) return "";
    std::vector<std::string> names;
    for (const UnknownGroup& group : overview_.unknowns) {
      if (!model_.is_helper(group.first)) continue;
      names.push_back(model_.links.holds(group.first) ? "the links"
                      : group.name.empty()            ? "the board's values"
                                                      : printable(group.name));
    }
    if (model_.regions == Regions::Free && !has_visible_regions(model_))
      names.emplace_back("the regions");
    if (model_.helper_pieces) names.emplace_back("the pieces");
    return fmt::format(
        "Helpers: {}\n  A solution counts once, however many ways they can be filled in.\n",
        in_prose(names.size(), [&](std::size_t i) { return names[i]; }));
  }

  std::string symmetries() const {
    if (!has_visible_board(model_)) return "";
    const std::vector<Symmetry>& all = overview_.symmetries;
    if (all.empty()) return "Symmetries: none\n";
    return fmt::format(
        "Symmetries: {} besides the identity; solutions are counted {}\n{}", all.size(),
        model_.up_to == UpTo::None ? "one by one"
                                   : fmt::format("up to {}", up_to_name(model_.up_to)),
        lines(all.size(), 8, [&](std::size_t i) {
          return fmt::format("{}{}\n", printable(overview_.symmetry_text(all[i])),
                             all[i].respected ? "" : ", which the rules may not respect");
        }));
  }

  std::string search_space() const {
    const long double logarithm = overview_.log_candidates;
    const std::string size = logarithm < 12
                                 ? grouped_digits(std::llround(std::pow(10.0L, logarithm)))
                                 : "about " + rounded_number(logarithm);
    return fmt::format("Search space: {} candidates, if no rule is heeded\n", size);
  }

  std::string engine() const {
    const std::string heading = fmt::format("Engine: {}\n", overview_.engine_name());
    if (overview_.is_sat)
      return heading + "  It learns from clauses like those of `pzl export --to cnf`.\n";
    if (!overview_.plan) return heading + indented(matrix_text(overview_.engine, in_full_));
    const BacktrackPlan& plan = *overview_.plan;
    const std::string order =
        elided(plan.order.size(), in_full_ ? SIZE_MAX : 40,
               [&](std::size_t i) { return slot_name(model_, plan.order[i]); });
    return fmt::format("{}  {}: {}\n  Why: {}\n", heading,
                       plan.fixed ? "Order" : "Fewest values first, and ties in this order",
                       printable(order), printable(plan.why));
  }

 private:
  bool may_draw(std::size_t cells) const { return in_full_ || cells <= 2'500; }

  std::string lines(std::size_t count, std::size_t most, const EntryText& entry) const {
    return indented(first_entries(count, in_full_ ? count : most, entry));
  }

  std::string unknown_group(const UnknownGroup& group) const {
    const Domain& domain = model_.domain(group.first);
    const std::string values = values_text(model_, domain.sort, domain.values);
    if (model_.links.holds(group.first)) {
      const auto link = [&](std::size_t i) { return slot_name(model_, model_.links.slot(i)); };
      return fmt::format("{} in {}: {}", counted(group.size, "link"), values,
                         elided(group.size, in_full_ ? SIZE_MAX : 3, link));
    }
    if (!group.name.empty()) {
      const auto bracketed = [](std::uint32_t length) { return fmt::format("[{}]", length); };
      return fmt::format("{}{} in {}", group.name, joined(group.lengths, bracketed, ""), values);
    }
    if (model_.tiles.empty()) return "each cell in " + values;
    const auto tile = [&](std::size_t i) {
      return fmt::format("{} {}", value_name(model_, domain.sort, domain.values[i]),
                         how_often(model_.tiles[i]));
    };
    const bool alike = std::ranges::min(model_.tiles) == std::ranges::max(model_.tiles);
    return "each cell holds a tile: " +
           (alike ? fmt::format("{}, each {}", values, how_often(model_.tiles[0]))
                  : elided(model_.tiles.size(), 12, tile));
  }

  std::string piece(PieceId id) const {
    const Piece& piece = model_.pieces[id];
    const std::size_t cells_drawn = piece.shape.size() * piece.orientations.size();
    return fmt::format("{}: {}, {}, used {}; {}, {}\n{}", printable(piece_name(model_, id)),
                       counted(piece.shape.size(), "cell"), turning_word(piece.turning),
                       uses_text(piece), counted(piece.orientations.size(), "orientation"),
                       counted(overview_.placements[id], "placement"),
                       may_draw(cells_drawn) ? indented(drawer_.draw_orientations(id)) : "");
  }

  std::string statement(const std::vector<RuleId>& rules) const {
    std::vector<const Constraint*> forms;
    for (const RuleId rule : rules) {
      forms.insert(forms.end(), overview_.forms[rule].begin(), overview_.forms[rule].end());
    }
    Citation heading = citations_.of(rules[0]);
    heading.bindings.clear();
    const auto label_of = [&](RuleId rule) { return model_.rules[rule].label; };
    if (std::ranges::count(rules, label_of(rules[0]), label_of) < std::ssize(rules))
      heading.label.clear();
    const auto form = [&](std::size_t i) {
      const Citation citation = citations_.of(*forms[i]);
      std::string text = constraint_text(model_, *forms[i]) + citations_.gathering(*forms[i]);
      if (!citation.label.empty() && citation.label != heading.label)
        text += fmt::format(", \"{}\"", citation.label);
      if (!citation.bindings.empty()) text += ", with " + citation.bindings;
      return printable(text) + '\n';
    };
    return fmt::format(
        "{}{}\n{}", citation_text(heading),
        rules.size() == 1 ? "" : fmt::format(" ({})", counted(rules.size(), "rule")),
        forms.empty() ? "  always true, or part of another rule\n" : lines(forms.size(), 16, form));
  }

  const Overview& overview_;
  const Model& model_;
  Citations citations_;
  Drawer drawer_;
  bool in_full_;
};

}  // namespace

std::string overview_text(const Overview& overview, TextStyle style, bool in_full) {
  const OverviewText text(overview, style, in_full);
  std::string all = overview.model().title.empty() ? "" : printable(overview.model().title) + '\n';
  for (const auto section :
       {&OverviewText::board, &OverviewText::unknowns, &OverviewText::regions,
        &OverviewText::pieces, &OverviewText::helpers, &OverviewText::givens, &OverviewText::rules,
        &OverviewText::objective, &OverviewText::symmetries, &OverviewText::search_space,
        &OverviewText::engine}) {
    const std::string lines = (text.*section)();
    if (!lines.empty()) all += all.empty() ? lines : '\n' + lines;
  }
  return all;
}

}  // namespace pzl
