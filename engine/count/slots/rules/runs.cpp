// `runs`, by an automaton that reads the line from one end. The state is its place in the pattern,
// then the cells that were filled before their turn.
#include "engine/count/slots/rules/rules.hpp"
#include "engine/normal/automata.hpp"

namespace pzl::layered {
namespace {

class RunsTracker : public ListTracker {
 public:
  RunsTracker(std::vector<Signal> line, RunsAutomaton pattern, Meter& meter)
      : ListTracker(meter, 1), line_(std::move(line)), pattern_(std::move(pattern)) {
    const auto is_free = [](const Signal& cell) { return !cell.is_constant(); };
    if (std::find_if(line_.rbegin(), line_.rend(), is_free)->depth <
        std::find_if(line_.begin(), line_.end(), is_free)->depth) {
      std::reverse(line_.begin(), line_.end());
      pattern_.reverse();
    }
    held_.resize(line_.size());
    for (std::uint32_t cell = 0; cell < line_.size(); ++cell) {
      if (line_[cell].is_constant()) {
        held_[cell] = line_[cell].on[0];
        continue;
      }
      arrivals_.resize(std::max<std::size_t>(arrivals_.size(), line_[cell].depth + 1));
      arrivals_[line_[cell].depth].push_back(cell);
    }
  }

  Work cost() const override { return 30 + 3 * (waited_.size() + read_to_ - read_from_); }

 private:
  std::size_t prepare(std::uint32_t /*position*/, std::uint32_t depth) override {
    arriving_ = arrivals_[depth];
    read_from_ = read_to_;
    while (read_to_ < line_.size() && line_[read_to_].depth <= depth) ++read_to_;
    waited_ = waiting_;
    waiting_.insert(waiting_.end(), arriving_.begin(), arriving_.end());
    std::erase_if(waiting_, [&](std::uint32_t cell) { return cell < read_to_; });
    return 1 + waiting_.size();
  }

  bool follow(const Word* before, std::size_t option, Word* after) override {
    for (std::size_t at = 0; at < waited_.size(); ++at) held_[waited_[at]] = before[1 + at] != 0;
    for (const std::uint32_t cell : arriving_) held_[cell] = line_[cell].on[option];
    Word place = before[0];
    for (std::size_t cell = read_from_; cell < read_to_; ++cell) {
      place = pattern_.next(place, held_[cell], line_.size() - 1 - cell);
      if (place == kDead) return false;
    }
    after[0] = place;
    for (std::size_t at = 0; at < waiting_.size(); ++at) after[1 + at] = held_[waiting_[at]];
    return true;
  }

  std::vector<Signal> line_;
  RunsAutomaton pattern_;
  std::vector<bool> held_;
  std::vector<std::vector<std::uint32_t>> arrivals_;  // Per depth, the cells that it fills.
  std::vector<std::uint32_t> arriving_, waited_, waiting_;
  std::size_t read_from_ = 0, read_to_ = 0;
};

}  // namespace

bool add_runs(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set) {
  const Graph& graph = options.model().graph;
  const std::optional<NodeId> runs = asserted(constraint, Op::Runs, graph);
  if (!runs) return false;
  const std::span<const NodeId> line = graph.operands(*runs).first(graph.data(*runs)[0].small());
  if (options.any_reads_many_slots(line)) return false;

  std::vector<Integer> lengths;
  for (const NodeId node : graph.operands(*runs).subspan(line.size())) {
    if (options.sole_slot(node) != kNoSlot) return false;
    lengths.push_back(options.share(node).amounts[0]);
  }
  const std::optional<RunsAutomaton> pattern = RunsAutomaton::of(lengths, line.size());
  if (!pattern) {
    set.impossible = true;
    return true;
  }
  for (std::size_t at = 1; at < line.size(); ++at) {
    tie_together(line[at - 1], line[at], options, set);
  }
  TrackedRule rule = list_rule(scope, options);
  rule.pruning = static_cast<double>(scope.size()) / 2;
  rule.make = [line, pattern = *pattern, scope, &options](Positions order) {
    return std::make_unique<RunsTracker>(signals_of(line, scope, order, options), pattern,
                                         options.meter());
  };
  set.rules.push_back(std::move(rule));
  return true;
}

}  // namespace pzl::layered
