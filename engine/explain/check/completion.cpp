#include <set>

#include "engine/explain/check/judge.hpp"

namespace pzl {

// Every solution that turns up is a witness for all the open slots at once, so most candidates need
// no search of their own.
class Completer::Hunt {
 public:
  Hunt(Completer& completer, const Part& forced, const std::vector<SlotId>& open)
      : completer_(completer),
        model_(completer.model_),
        forced_(forced),
        open_(open),
        seen_(open.size()) {}

  Completion run() {
    Completion completion;
    try {
      constexpr std::uint64_t kPatience = 200;
      if (search({}, open_.empty() ? 0 : kPatience)) {
        completion.ways = solutions_;
      } else {
        for (std::size_t i = 0; i < open_.size(); ++i) exhaust(i);
      }
    } catch (const Stopped&) {
      if (solutions_ == 0) throw;
      completion.complete = false;
    }
    completion.possible = solutions_ > 0;
    for (std::size_t i = 0; i < open_.size() && completion.possible && completion.complete; ++i) {
      completion.candidates.push_back({open_[i], {seen_[i].begin(), seen_[i].end()}});
    }
    return completion;
  }

 private:
  std::uint32_t candidate(SlotId slot, SlotValue value) const {
    return model_.is_unknown(slot) || value == kBare ? value : model_.placements[value].piece.index;
  }

  bool brings_news(const Assignment& solution) {
    ++solutions_;
    bool news = false;
    for (std::size_t i = 0; i < open_.size(); ++i) {
      news = seen_[i].insert(candidate(open_[i], solution[open_[i]])).second || news;
    }
    return news;
  }

  // Goes through solutions until more than `patience` in a row show nothing new. True if it saw
  // them all.
  bool search(Part part, std::uint64_t patience) {
    part.insert(part.end(), forced_.begin(), forced_.end());
    std::uint64_t stale = 0;
    const SolutionVisitor visit = [&](const Assignment& solution) {
      stale = brings_news(solution) ? 0 : stale + 1;
      return stale < patience;
    };
    const bool saw_all = completer_.batch_.run(part, &visit).status == Outcome::Status::Complete;
    if (!saw_all) completer_.stop_.throw_if_requested();
    return saw_all;
  }

  // Whether open slot i can hold anything that it has not been seen to hold.
  bool finds_more(std::size_t i) {
    const SlotId slot = open_[i];
    Part denials;
    if (model_.is_unknown(slot)) {
      for (const SlotValue value : seen_[i]) denials.push_back({slot, value, true});
    } else {
      if (seen_[i].contains(kBare)) denials.push_back({slot, kBare, true});
      for (const PlacementId placement : completer_.covering_[model_.covered_cell(slot)]) {
        if (seen_[i].contains(candidate(slot, placement)))
          denials.push_back({slot, placement, true});
      }
    }
    const std::uint64_t before = solutions_;
    search(std::move(denials), 0);
    return solutions_ > before;
  }

  // Denying all that was seen refutes every other value in one search, but the list of denials
  // grows. For a long one, values are tried singly until enough have failed to pay for it.
  void exhaust(std::size_t i) {
    constexpr std::size_t kShortList = 32;
    const SlotId slot = open_[i];
    if (!model_.is_unknown(slot)) {
      while (finds_more(i)) continue;
      return;
    }
    std::size_t failures = 0;
    for (SlotValue value = 0; value < model_.domain(slot).values.size(); ++value) {
      while (!seen_[i].contains(value) && failures >= seen_[i].size() / kShortList) {
        if (!finds_more(i)) return;
        failures = 0;
      }
      if (!seen_[i].contains(value)) search({{slot, value}}, 0);
      if (!seen_[i].contains(value)) ++failures;
    }
  }

  Completer& completer_;
  const Model& model_;
  const Part& forced_;
  const std::vector<SlotId>& open_;
  std::vector<std::set<std::uint32_t>> seen_;  // Per open slot.
  std::uint64_t solutions_ = 0;
};

Completer::Completer(Compiled& puzzle, const SolveOptions& options)
    : model_(puzzle.model()),
      stop_(puzzle.stop()),
      covering_(placements_by_cell(model_)),
      batch_(puzzle, {.engine = options.engine, .memo = options.memo, .memory = options.memory}) {}

Completion Completer::complete(const Part& forced, const std::vector<SlotId>& open) {
  return Hunt(*this, forced, open).run();
}

}  // namespace pzl
