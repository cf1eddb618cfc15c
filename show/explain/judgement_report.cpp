#include "show/explain/judgement_report.hpp"

#include <fmt/core.h>

#include "base/mapped.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/link_words.hpp"
#include "show/explain/phrases.hpp"
#include "show/results.hpp"

namespace pzl {
namespace {

std::vector<Integer> candidate_values(const Model& model, const Candidates& open) {
  return mapped(open.values,
                [&](SlotValue value) { return model.domain(open.slot).values[value]; });
}

std::string candidates_text(const Model& model, const Candidates& open) {
  if (model.joins.holds(open.slot)) {
    const char* const how = open.values.size() > 1 ? "may be a"
                            : open.values[0] == 0  ? "is a"
                                                   : "is no";
    return fmt::format("there {} {}", how, border_name(model, open.slot));
  }
  const std::string name = slot_name(model, open.slot);
  if (model.is_unknown(open.slot)) {
    return fmt::format(
        "{} can be {}", name,
        values_text(model, model.domain(open.slot).sort, candidate_values(model, open), SIZE_MAX));
  }
  const auto piece = [&](SlotValue id) {
    return id == kBare ? "nothing" : piece_name(model, PieceId(id));
  };
  return name + " can be covered by " + joined(open.values, piece);
}

std::string verdict_text(const Judgement& judgement) {
  const std::string flaws =
      judgement.flaws.empty() ? "" : ": " + counted(judgement.flaws.size(), "fault");
  const std::optional<std::uint64_t> ways = judgement.completion.ways;
  switch (judgement.verdict) {
    case Judgement::Verdict::Correct:
      return "correct";
    case Judgement::Verdict::Wrong:
      return judgement.flaws.empty() ? "wrong: no solution agrees with it" : "wrong" + flaws;
    case Judgement::Verdict::CanBeFinished:
      return ways ? "can be finished, in " + counted(*ways, "way") : "can be finished";
    case Judgement::Verdict::CannotBeFinished:
      return "cannot be finished" + flaws;
    case Judgement::Verdict::NotTheBest:
      return fmt::format("not the best: {} {}, and the best is {}",
                         judgement.has_open_slots ? "at best it can reach" : "its value is",
                         judgement.value.str(), judgement.best.str());
    case Judgement::Verdict::Incomplete:
      break;
  }
  return "incomplete: it can be finished, but leaves unknowns out and has no `?`";
}

std::string judgement_text(const Model& model, const Judgement& judgement) {
  std::string text;
  if (judgement.flaws_of_one_cut) {
    text = "No way to cut the areas into copies obeys the rules. One way breaks these:\n";
  }
  for (const Flaw& flaw : judgement.flaws) {
    text += fmt::format("{}\n  {}\n", citation_text(flaw.citation), printable(flaw.detail));
  }
  for (const Candidates& open : judgement.completion.candidates) {
    text += printable(candidates_text(model, open)) + '\n';
  }
  return text + verdict_text(judgement) + '\n';
}

std::string candidates_json(const Model& model, const Candidates& open) {
  JsonObject json;
  json.text("name", slot_name(model, open.slot));
  if (model.is_unknown(open.slot)) {
    const auto value = [&](const Integer& n) {
      return value_json(model, model.domain(open.slot).sort, n);
    };
    return json.list("values", candidate_values(model, open), value).str();
  }
  const auto piece = [&](std::uint32_t id) {
    return json_string(id == kBare ? "" : piece_name(model, PieceId(id)));
  };
  return json.list("pieces", open.values, piece).str();
}

std::string judgement_json(const Model& model, const Judgement& judgement) {
  constexpr std::string_view kVerdicts[] = {
      "correct", "wrong", "can_be_finished", "cannot_be_finished", "incomplete", "not_the_best"};
  JsonObject json("check");
  json.text("verdict", kVerdicts[static_cast<int>(judgement.verdict)]);
  if (judgement.verdict == Judgement::Verdict::NotTheBest)
    json.count("value", judgement.value).count("best", judgement.best);
  json.list("faults", judgement.flaws, [&](const Flaw& flaw) { return flaw_json(model, flaw); });
  const auto candidates = [&](const Candidates& open) { return candidates_json(model, open); };
  if (!judgement.completion.complete) return json.raw("open", "null").line();
  return json.list("open", judgement.completion.candidates, candidates).line();
}

std::string numbered_answer(const std::string& text, std::uint64_t number) {
  return fmt::format("Answer {}\n{}\n", number, indented(text));
}

}  // namespace

std::string flaw_json(const Model& model, const Flaw& flaw) {
  const auto name = [&](SlotId slot) { return slot_json(model, slot); };
  JsonObject json = citation_json(flaw.citation);
  return json.text("detail", flaw.detail).list("where", flaw.slots, name).str();
}

std::string JudgementReport::add(const Model& model, const Judgement& judgement) {
  const bool is_correct = judgement.verdict == Judgement::Verdict::Correct;
  ++answers_;
  if (!is_correct)
    ++(judgement.verdict == Judgement::Verdict::CanBeFinished ? unfinished_ : failed_);
  if (judgement.verdict == Judgement::Verdict::NotTheBest) ++not_best_;
  any_stopped_ = any_stopped_ || !judgement.completion.complete;

  if (json_) return judgement_json(model, judgement);
  if (answers_ == 1) {
    first_ = judgement_text(model, judgement);
    first_is_correct_ = is_correct;
    return "";
  }
  return (answers_ == 2 && !first_is_correct_ ? numbered_answer(first_, 1) : "") +
         (is_correct ? "" : numbered_answer(judgement_text(model, judgement), answers_));
}

std::string JudgementReport::finish() const {
  if (json_ || answers_ == 1) return first_;
  if (failed_ + unfinished_ == 0) return counted(answers_, "answer") + ", all correct\n";
  return fmt::format("{}: {} correct, {}{}{} wrong\n", counted(answers_, "answer"),
                     grouped_digits(answers_ - failed_ - unfinished_),
                     unfinished_ == 0 ? "" : grouped_digits(unfinished_) + " can be finished, ",
                     not_best_ == 0 ? "" : grouped_digits(not_best_) + " not the best, ",
                     grouped_digits(failed_ - not_best_));
}

}  // namespace pzl
