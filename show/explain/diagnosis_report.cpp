#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/link_words.hpp"
#include "engine/reasons/turning.hpp"
#include "engine/reasons/words.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"

namespace pzl {
namespace {

std::vector<SlotId> differing_slots(const TwoSolutions& two) {
  return indices_where<SlotId>(two.differ.size(), [&](SlotId slot) { return two.differ[slot]; });
}

Integer better_value(const Model& model, const BestSolution& best) {
  return best.value + (model.objective->maximises ? 1 : -1);
}

class DiagnosisText {
 public:
  DiagnosisText(const Puzzle& puzzle, TextStyle style)
      : model_(puzzle.model), citations_(model_), drawer_(puzzle, style) {}

  std::string operator()(const NoSolution& none) const {
    std::string text = "No solution.\n";
    if (none.plain) {
      text = fmt::format("No solution: {}.\n", printable(none.plain->text));
    } else if (none.clash.rules.empty()) {
      text = fmt::format("No solution: the pieces cannot be packed into the board{}.\n",
                         model_.rules.empty() ? "" : ", whatever the rules");
    }
    if (!none.clash.rules.empty()) text += clash(none.clash);
    if (none.cure) text += cure(*none.cure);
    return text;
  }

  std::string operator()(const OneSolution& one) const {
    return fmt::format("One solution{}:\n\n{}\n{}", up_to_phrase(model_.up_to),
                       drawer_.draw(one.solution), spare(one.spare));
  }

  std::string operator()(const TwoSolutions& two) const {
    const std::vector<SlotId> slots = differing_slots(two);
    const std::string names = in_prose(slots.size(), [&](std::size_t i) {
      return model_.joins.holds(slots[i]) ? "the " + border_name(model_, slots[i])
                                          : slot_name(model_, slots[i]);
    });
    return fmt::format(
        "Several solutions{}. Here are two, with the difference marked:\n\n{}\n{}\n"
        "They differ at {}.\n",
        up_to_phrase(model_.up_to), drawer_.draw(two.first, two.differ),
        drawer_.draw(two.second, two.differ), printable(names));
  }

  std::string operator()(const BestSolution& best) const {
    const std::string drawing = drawer_.draw(best.solution), value = best.value.str();
    if (!best.clash) {
      return fmt::format("Best so far: {}. There was no time to rule out a better one.\n\n{}",
                         value, drawing);
    }
    const std::string aim = fmt::format("{} {}", better_value(model_, best).str(),
                                        model_.objective->maximises ? "or more" : "or less");
    const std::vector<RuleId>& rules = best.clash->rules;
    std::string lead = fmt::format(
        "These {} rule out {}. Drop any one, and the others allow it:", rules.size(), aim);
    if (rules.size() == 1) lead = fmt::format("This rules out {}, even with no other rule:", aim);
    if (!best.clash->minimal)
      lead =
          fmt::format("These rule out {}, but there was no time to see if they all matter:", aim);
    if (rules.empty()) {
      lead =
          fmt::format("The {} alone rule out {}.", model_.has_pieces() ? "pieces" : "values", aim);
    }
    return fmt::format("Best: {}, as in:\n\n{}\n{}\n{}", value, drawing, lead, listed(rules));
  }

 private:
  // A rule that is one of many from its line is told from the others by what it comes to.
  std::string listed(const std::vector<RuleId>& rules) const {
    std::string text;
    for (const RuleId id : rules) {
      const Rule& rule = model_.rules[id];
      const Citation citation = citations_.of(id);
      text += fmt::format("  {}\n", citation_text(citation));
      if (rule.kind != Rule::Kind::Require) continue;
      const std::string meaning = expression_text(model_, rule.holds);
      const bool says_more = meaning != citation.text && !model_.graph.is_constant(rule.holds);
      if (says_more) text += fmt::format("      that is, {}\n", printable(meaning));
    }
    return text;
  }

  std::string clash(const Clash& clash) const {
    std::string lead = fmt::format("These {} clash. Drop any one, and the others can all hold:",
                                   clash.rules.size());
    if (clash.rules.size() == 1) lead = "This cannot hold, even with no other rule:";
    if (!clash.minimal) lead = "These clash, but there was no time to see if they all matter:";
    return fmt::format("\n{}\n{}", lead, listed(clash.rules));
  }

  std::string cure(const TurningCure& cure) const {
    const std::string names = in_prose(
        cure.pieces.size(), [&](std::size_t i) { return piece_name(model_, cure.pieces[i]); });
    return fmt::format(
        "\nIt fails only because pieces may not be {0}: there is a solution with {1} {0}.\n"
        "The word `{2}` after a piece allows that.\n",
        freedom_words(model_, cure.turning), printable(names), turning_word(cure.turning));
  }

  std::string spare(const SpareGivens& spare) const {
    if (spare.givens == 0) return "The puzzle has no givens.\n";
    std::string text;
    if (!spare.alone.empty()) {
      text = fmt::format(
          "Not needed: {} of the {}. Drop any one, and the solution is still the "
          "only one:\n{}",
          spare.alone.size(), counted(spare.givens, "given"), listed(spare.alone));
    }
    if (!spare.complete) return text + "There was no time to try every given.\n";
    if (spare.alone.empty()) return "Every given is needed: drop any, and more solutions appear.\n";
    if (spare.alone.size() == 1) return text;
    if (spare.together.size() == 1)
      return text + "Once the first is dropped, the rest are needed.\n";
    if (spare.together == spare.alone) return text + "They can all be dropped at once.\n";
    return fmt::format("{}These {} can be dropped at once, and then the rest are needed:\n{}", text,
                       spare.together.size(), listed(spare.together));
  }

  const Model& model_;
  Citations citations_;
  SolutionText drawer_;
};

// Adds to one object what each kind of diagnosis has to say.
class DiagnosisJson {
 public:
  DiagnosisJson(const Puzzle& puzzle, JsonObject& json)
      : model_(puzzle.model), citations_(model_), solutions_(puzzle), json_(json) {}

  void operator()(const NoSolution& none) const {
    json_.text("verdict", "none")
        .raw("reason", none.plain ? json_string(none.plain->text) : "null");
    json_.raw("clash", cited(none.clash.rules));
    json_.raw("would_solve", none.cure ? json_string(turning_word(none.cure->turning)) : "null");
  }

  void operator()(const OneSolution& one) const {
    json_.text("verdict", "one").raw("solutions", json_array({solutions_.str(one.solution)}));
    json_.raw("not_needed", cited(one.spare.alone));
    json_.raw("not_needed_together", cited(one.spare.together));
  }

  void operator()(const TwoSolutions& two) const {
    json_.text("verdict", "several");
    json_.raw("solutions", json_array({solutions_.str(two.first), solutions_.str(two.second)}));
    json_.list("differ", differing_slots(two),
               [&](SlotId slot) { return slot_json(model_, slot); });
  }

  void operator()(const BestSolution& best) const {
    json_.text("verdict", "best").count(best.clash ? "best" : "best_so_far", best.value);
    json_.raw("solutions", json_array({solutions_.str(best.solution)}));
    json_.raw("clash", best.clash ? cited(best.clash->rules) : "null");
  }

 private:
  std::string cited(const std::vector<RuleId>& rules) const {
    return json_array(rules, [&](RuleId rule) {
      JsonObject json = citation_json(citations_.of(rule));
      return json.text("meaning", expression_text(model_, model_.rules[rule].holds)).str();
    });
  }

  const Model& model_;
  Citations citations_;
  SolutionJson solutions_;
  JsonObject& json_;
};

}  // namespace

bool is_complete(const Diagnosis& diagnosis) {
  if (const auto* none = std::get_if<NoSolution>(&diagnosis)) return none->complete;
  if (const auto* best = std::get_if<BestSolution>(&diagnosis))
    return best->clash && best->clash->minimal;
  const auto* one = std::get_if<OneSolution>(&diagnosis);
  return !one || one->spare.complete;
}

std::string diagnosis_text(const Puzzle& puzzle, const Diagnosis& diagnosis, TextStyle style) {
  return std::visit(DiagnosisText(puzzle, style), diagnosis);
}

std::string diagnosis_json(const Puzzle& puzzle, const Diagnosis& diagnosis) {
  JsonObject json("why");
  json.text("status", is_complete(diagnosis) ? "complete" : "stopped");
  std::visit(DiagnosisJson(puzzle, json), diagnosis);
  return json.line();
}

}  // namespace pzl
