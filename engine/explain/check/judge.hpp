// Judges answers: right, wrong and why, or unfinished and whether it can be finished.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/stop.hpp"
#include "engine/explain/check/answer.hpp"
#include "engine/explain/check/completion.hpp"

namespace pzl {

// Finds the placements that an answer's areas stand for, and checks shape, turning and copies.
// Built once for many answers. All that it is given must outlive it.
class PieceJudge {
 public:
  PieceJudge(const Model& model, const Citations& citations, const Stop& stop);

  // The position already has the answer's values.
  void lay(const std::vector<Answer::Area>& areas, Position& position) const;

 private:
  class Laying;

  const Model& model_;
  const Citations& citations_;
  const Stop& stop_;
  std::vector<std::vector<PlacementId>> covering_;  // Per cell.
  std::unordered_map<std::string_view, PieceId> pieces_by_name_;
};

struct Judgement {
  enum class Verdict {
    Correct,
    Wrong,
    CanBeFinished,
    CannotBeFinished,
    Incomplete,  // It can be finished, but has no `?` and passes itself off as whole.
    NotTheBest,  // It obeys the rules, or can be finished so that it does.
  };

  Verdict verdict = Verdict::Correct;

  // All that shows without a search; or else rules that no filling of the helpers can meet.
  std::vector<Flaw> flaws;
  // The answer does not show where one copy of a piece ends and the next begins. No way of cutting
  // it up obeys the rules, and the flaws are those of one way.
  bool flaws_of_one_cut = false;
  Completion completion;  // If it can be finished.
  Integer value, best;    // If it is not the best: the best that it can reach, and the puzzle's.
  bool has_open_slots = false;
};

// Built once for many answers. The model must outlive it.
class Judge {
 public:
  Judge(Compiled& puzzle, SolveOptions options);

  // Throws Stopped if it is stopped before it has a verdict.
  Judgement judge(const Answer& answer);

  // With the givens, and with the flaws that show without a search.
  Position position_of(const Answer& answer) const;
  SolveOptions options_for(const Position& position) const;
  // kOpen if it is none of the unknown's values.
  SlotValue value_named(SlotId unknown, const std::string& name) const;
  // Nothing unless the answer has no `?`, and names some links but none that is undrawn.
  std::optional<Answer> with_other_links_undrawn(Answer answer) const;

 private:
  Judgement judge_denial() const;
  Judgement judge_as_written(const Answer& answer);
  Position read(const Answer& answer) const;
  std::vector<SlotId> open_slots(const Answer& answer, const Position& position) const;
  void check_tiles(Position& position) const;
  void check_rules(Position& position) const;
  void check_regions(const Answer& answer, Position& position) const;
  void blame_helpers(Position& position) const;
  Completion complete(const Position& position, const std::vector<SlotId>& open);
  Integer least_cost(const SolveOptions& options) const;
  bool is_best(const Position& position, const std::vector<SlotId>& open, Judgement& judgement);

  Compiled& puzzle_;
  const Model& model_;
  SolveOptions options_;
  Citations citations_;
  PieceJudge pieces_;
  Assignment givens_;
  std::unordered_map<std::string_view, std::size_t> text_ids_;
  std::optional<Integer> best_cost_;    // Found when first needed.
  std::optional<Completer> completer_;  // Made when first needed.
};

}  // namespace pzl
