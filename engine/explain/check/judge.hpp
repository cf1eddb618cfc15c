// Judges answers: right, wrong and why, or unfinished and whether it can be finished.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "engine/explain/check/completion.hpp"
#include "engine/explain/check/piece_judge.hpp"

namespace pzl {

struct Judgement {
  enum class Verdict {
    Correct,
    Wrong,
    CanBeFinished,
    CannotBeFinished,
    Incomplete,  // It can be finished, but has no `?` and passes itself off as whole.
  };

  Verdict verdict = Verdict::Correct;

  std::vector<Flaw> flaws;  // All that shows without a search.
  // The answer does not show where one copy of a piece ends and the next begins. No way of cutting
  // it up obeys the rules, and the flaws are those of one way.
  bool flaws_of_one_cut = false;
  Completion completion;  // If it can be finished.
};

// Built once for many answers. The model must outlive it.
class Judge {
 public:
  Judge(Compiled& puzzle, SolveOptions options);

  // Throws Stopped if it is stopped before it has a verdict.
  Judgement judge(const Answer& answer);

 private:
  SlotValue value_named(SlotId unknown, const std::string& name) const;
  Judgement judge_denial() const;
  Position read(const Answer& answer) const;
  std::vector<SlotId> open_slots(const Answer& answer, const Position& position) const;
  void check_tiles(Position& position) const;
  void check_rules(Position& position) const;
  Completion complete(const Position& position, const std::vector<SlotId>& open);

  Compiled& puzzle_;
  const Model& model_;
  SolveOptions options_;
  Citations citations_;
  PieceJudge pieces_;
  Assignment givens_;
  std::unordered_map<std::string_view, std::size_t> text_ids_;
  std::optional<Completer> completer_;  // Made when first needed.
};

}  // namespace pzl
