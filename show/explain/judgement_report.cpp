#include "show/explain/judgement_report.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "show/explain/phrases.hpp"
#include "show/results.hpp"

namespace pzl {
namespace {

using Verdict = Judgement::Verdict;

std::vector<Integer> candidate_values(const Model& model, const Candidates& open) {
  std::vector<Integer> values;
  values.reserve(open.values.size());
  for (const SlotValue value : open.values) values.push_back(model.domain(open.slot).values[value]);
  return values;
}

std::string candidates_text(const Model& model, const Candidates& open) {
  const std::string name = slot_name(model, open.slot);
  if (model.is_unknown(open.slot)) {
    return fmt::format(
        "{} can be {}", name,
        values_text(model, model.domain(open.slot).sort, candidate_values(model, open), SIZE_MAX));
  }
  const auto piece = [&](std::size_t i) {
    return open.values[i] == kBare ? "nothing" : piece_name(model, PieceId(open.values[i]));
  };
  return fmt::format("{} can be covered by {}", name, elided(open.values.size(), SIZE_MAX, piece));
}

std::string verdict_text(const Judgement& judgement) {
  const std::string flaws =
      judgement.flaws.empty() ? "" : ": " + counted(judgement.flaws.size(), "fault");
  const std::optional<std::uint64_t> ways = judgement.completion.ways;
  switch (judgement.verdict) {
    case Verdict::Correct:
      return "correct";
    case Verdict::Wrong:
      return judgement.flaws.empty() ? "wrong: no solution agrees with it" : "wrong" + flaws;
    case Verdict::CanBeFinished:
      return ways ? "can be finished, in " + counted(*ways, "way") : "can be finished";
    case Verdict::CannotBeFinished:
      return "cannot be finished" + flaws;
    case Verdict::Incomplete:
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
    return json.raw("values", json_array_of(candidate_values(model, open), value)).str();
  }
  const auto piece = [&](std::uint32_t id) {
    return json_string(id == kBare ? "" : piece_name(model, PieceId(id)));
  };
  return json.raw("pieces", json_array_of(open.values, piece)).str();
}

std::string judgement_json(const Model& model, const Judgement& judgement) {
  constexpr std::string_view kVerdicts[] = {"correct", "wrong", "can_be_finished",
                                            "cannot_be_finished", "incomplete"};
  const auto name = [&](SlotId slot) { return json_string(slot_name(model, slot)); };
  JsonObject json("check");
  json.text("verdict", kVerdicts[static_cast<int>(judgement.verdict)]);
  json.raw("faults", json_array_of(judgement.flaws, [&](const Flaw& flaw) {
             JsonObject entry;
             add_citation(entry, flaw.citation).text("detail", flaw.detail);
             return entry.raw("where", json_array_of(flaw.slots, name)).str();
           }));
  const auto candidates = [&](const Candidates& open) { return candidates_json(model, open); };
  return json
      .raw("open", judgement.completion.complete
                       ? json_array_of(judgement.completion.candidates, candidates)
                       : "null")
      .line();
}

}  // namespace

void JudgementReport::write_numbered(const std::string& text, std::uint64_t number) {
  out_.write(fmt::format("Answer {}\n{}\n", number, indented(text)));
}

void JudgementReport::add(const Model& model, const Judgement& judgement) {
  const bool is_correct = judgement.verdict == Verdict::Correct;
  ++answers_;
  if (judgement.verdict == Verdict::CanBeFinished) {
    ++unfinished_;
  } else if (!is_correct) {
    ++failed_;
    status_ = worst(status_, Status::Failed);
  }
  if (!judgement.completion.complete) status_ = worst(status_, Status::Stopped);

  if (json_) return out_.write(judgement_json(model, judgement));
  if (answers_ == 1) {
    first_ = judgement_text(model, judgement);
    first_is_correct_ = is_correct;
    return;
  }
  if (answers_ == 2 && !first_is_correct_) write_numbered(first_, 1);
  if (!is_correct) write_numbered(judgement_text(model, judgement), answers_);
}

Status JudgementReport::finish() {
  if (json_) return status_;
  if (answers_ == 1) {
    out_.write(first_);
  } else if (failed_ + unfinished_ == 0) {
    out_.write(counted(answers_, "answer") + ", all correct\n");
  } else {
    out_.write(
        fmt::format("{}: {} correct, {}{} wrong\n", counted(answers_, "answer"),
                    grouped_digits(answers_ - failed_ - unfinished_),
                    unfinished_ == 0 ? "" : grouped_digits(unfinished_) + " can be finished, ",
                    grouped_digits(failed_)));
  }
  return status_;
}

}  // namespace pzl
