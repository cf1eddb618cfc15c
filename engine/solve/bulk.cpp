#include "engine/solve/bulk.hpp"

#include <algorithm>

#include "engine/cover/bitset/batch/lane_plan.hpp"
#include "engine/cover/bitset/batch/lane_search.hpp"
#include "engine/solve/schedule.hpp"

namespace pzl {

struct Bulk::Lanes {
  Lanes(Compiled& puzzle, bool wide) : search(puzzle.model(), puzzle.matrix(), wide) {}

  bitset::LaneSearch search;
  std::vector<bitset::LaneSearch::Finding> findings;
  double seconds = 0;
};

Bulk::Bulk(Compiled& puzzle, SolveOptions options, bool lists)
    : puzzle_(puzzle), query_(std::move(options)), lists_(lists) {
  const Model& model = puzzle.model();
  const EngineKind asked = query_.options.engine;
  if (model.objective || model.has_helpers() || asked == EngineKind::Sat || puzzle.plain_reason() ||
      puzzle.first_method(asked) != Method::Bitset ||
      !puzzle.symmetries(query_.options.up_to).empty() || !bitset::LanePlan::fits(puzzle.matrix()))
    return;
  query_.engine = engine_name(Method::Bitset, asked);
  const bool wide = puzzle.engine(Method::Bitset).instruction_set() != "scalar";
  lanes_ = std::make_unique<Lanes>(puzzle, wide);
}

Bulk::~Bulk() {
  if (!lanes_) return;
  const bitset::LaneSearch& search = lanes_->search;
  const Engine& engine = puzzle_.engine(Method::Bitset);
  puzzle_.ledger().note_effort("lanes", {search.work(), search.nodes(), lanes_->seconds});
  puzzle_.ledger().note_answer(engine.name(), engine.instruction_set(), search.nodes());
}

double Bulk::look_at(std::span<const Part> parts) {
  // After a look that did not pay, this many times as many parts get none.
  constexpr std::size_t kPause = 32;
  if (!lanes_) return 0;
  lanes_->findings.clear();
  if (parts_to_skip_ > 0) {
    parts_to_skip_ -= std::min(parts_to_skip_, parts.size());
    return 0;
  }
  const Stopwatch watch;
  const std::uint64_t limit = lists_ ? 2 : query_.options.limit.value_or(INT64_MAX).small();
  const Work budget = std::min(as_work(puzzle_.policy().bulk_glance), query_.options.effort);
  lanes_->findings = lanes_->search.count(parts, limit, budget, puzzle_.stop());
  const double seconds = watch.seconds();
  lanes_->seconds += seconds;
  std::size_t known = 0;
  for (std::size_t part = 0; part < parts.size(); ++part) known += knows(part) ? 1 : 0;
  if (2 * known >= parts.size()) return seconds;
  parts_to_skip_ = kPause * parts.size();
  return 0;
}

// The lanes find solutions in no fixed order, so they cannot tell which is the first of several.
bool Bulk::knows(std::size_t part) const {
  using End = bitset::LaneSearch::Finding::End;
  if (!lanes_ || lanes_->findings.empty()) return false;
  const End end = lanes_->findings[part].end;
  return end == End::Whole || (end == End::AtLimit && !lists_);
}

std::optional<Outcome> Bulk::answer(std::size_t part, const SolutionVisitor* visit) {
  if (!knows(part)) return std::nullopt;
  const Integer count = lanes_->findings[part].solutions;
  const bool wanted = !visit || count == 0 || (*visit)(lanes_->search.solution(part));
  return query_.outcome(count, wanted ? std::optional(count) : std::nullopt);
}

}  // namespace pzl
