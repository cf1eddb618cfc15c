#include "engine/backtrack/backtracker.hpp"

#include "engine/backtrack/compile/compile.hpp"
#include "engine/backtrack/deciding/descent.hpp"
#include "engine/backtrack/tree_search.hpp"

namespace pzl {

struct Backtracker::Tables {
  BacktrackOptions options;
  backtrack::Network network;
  backtrack::SlotOrder order;
};

Backtracker::Backtracker(const Problem& problem, const BacktrackOptions& options)
    : tables_(std::make_shared<Tables>(Tables{options, backtrack::compile_network(problem, options),
                                              backtrack::order_slots(problem, options.order)})) {}

std::unique_ptr<Search> Backtracker::make_search() const {
  return std::make_unique<backtrack::TreeSearch>(tables_->network, tables_->order, tables_->options,
                                                 trials_);
}

BacktrackPlan Backtracker::plan() const {
  BacktrackPlan plan{.fixed = tables_->options.reasoning != Reasoning::Propagate};
  plan.why = plan.fixed ? "The order is fixed, and chosen so that rules close early."
                        : "Each step takes the unknown with the fewest values left; ties go by an "
                          "order that closes rules early.";
  plan.order = std::vector<SlotId>(tables_->order.slots.begin(), tables_->order.slots.end());
  return plan;
}

Backtracker Backtracker::probing(std::size_t trials) const {
  Backtracker copy = *this;
  copy.trials_ = trials;
  return copy;
}

std::unique_ptr<Decider> Backtracker::make_decider(bool restarts) const {
  std::shared_ptr<const backtrack::Network> network(tables_, &tables_->network);
  return std::make_unique<backtrack::Descent>(std::move(network), tables_->order,
                                              *tables_->options.stop, restarts);
}

std::optional<std::vector<ValueRange>> reasoned_ranges(const Problem& problem, const Stop& stop) {
  const backtrack::Network network = backtrack::compile_network(problem, {.stop = &stop});
  backtrack::Store store(network, stop);
  store.schedule_all();
  if (!store.propagate()) return std::nullopt;
  std::vector<ValueRange> ranges(problem.model.unknowns.size());
  for (backtrack::Var slot = 0; slot < ranges.size(); ++slot) {
    const backtrack::Term x = store.positions(slot);
    ranges[slot] = {network.slots.value_at(slot, store.low(x)),
                    network.slots.value_at(slot, store.high(x)) + 1};
  }
  return ranges;
}

}  // namespace pzl
