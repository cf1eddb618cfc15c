// Any other rule. Each gate is worked out as soon as its slots are filled. The state is the running
// values, and the finished ones that some gate still waits to read.
#include "engine/count/slots/rules/rules.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::layered {
namespace {

class CircuitTracker : public ListTracker {
 public:
  CircuitTracker(Circuit circuit, const Scope& scope, Positions order, Meter& meter)
      : ListTracker(meter, 0),
        circuit_(std::move(circuit)),
        gates_(circuit_.gates),
        times_(gates_.size()),
        values_(gates_.size()),
        steps_(order.size()),
        floor_(circuit_.low),
        ceiling_(circuit_.high) {
    const std::vector<std::uint32_t> depths = depths_of(order);
    for (std::uint32_t gate = 0; gate < gates_.size(); ++gate) {
      if (!gates_[gate].operands.empty()) {
        schedule(gate);
      } else if (gates_[gate].slot == kNoSlot) {
        values_[gate] = gates_[gate].values[0];
      } else {
        times_[gate].done = depths[position_in(scope, gates_[gate].slot)];
        steps_[times_[gate].done].finishing.push_back(gate);
      }
    }
    for (std::size_t operand = 0; operand < root().operands.size(); ++operand) {
      if (!is_constant(root().operands[operand])) allow_for(operand, -1);
    }
  }

  Work cost() const override { return 30 + 4 * were_live_.size() + step_cost_; }

 protected:
  // Of the root, once `next` has been called for the last slot.
  std::optional<std::int64_t> value() const {
    return last_ ? std::optional(values_.back()) : std::nullopt;
  }

 private:
  struct Feed {
    std::uint32_t gate, operand;
  };
  struct Times {
    std::uint32_t done = 0;       // The depth at which its value is known.
    std::uint32_t last_read = 0;  // The last depth at which it is needed.
    std::vector<Feed> feeds;      // The running values that it goes into.
  };
  struct Step {
    std::vector<std::uint32_t> starting, finishing;
  };

  const Gate& root() const { return gates_.back(); }
  bool root_is_bounded() const { return root().fold == Gate::Fold::Sum && root().modulus == 0; }
  bool is_constant(std::uint32_t gate) const { return gates_[gate].values.size() == 1; }

  void schedule(std::uint32_t index) {
    Gate& gate = gates_[index];
    std::uint32_t& done = times_[index].done;
    std::uint32_t begun = UINT32_MAX;
    for (const std::uint32_t operand : gate.operands) {
      if (is_constant(operand)) continue;
      begun = std::min(begun, times_[operand].done);
      done = std::max(done, times_[operand].done);
    }
    for (std::uint32_t at = 0; at < gate.operands.size(); ++at) {
      const std::uint32_t operand = gate.operands[at];
      if (gate.fold == Gate::Fold::None) {
        times_[operand].last_read = std::max(times_[operand].last_read, done);
      } else if (is_constant(operand)) {
        gate.initial = gate.folded(gate.initial, at, values_[operand]);
      } else {
        times_[operand].feeds.push_back({index, at});
      }
    }
    if (gate.fold != Gate::Fold::None) steps_[begun].starting.push_back(index);
    steps_[done].finishing.push_back(index);
    times_[index].last_read = done;
  }

  // Widens the bounds on the root's running sum by what an operand may add, or takes that back.
  void allow_for(std::size_t operand, std::int64_t sign) {
    if (!root_is_bounded()) return;
    const Gate& term = gates_[root().operands[operand]];
    const std::int64_t weight = root().data[operand];
    floor_ += sign * std::max(weight * term.low, weight * term.high);
    ceiling_ += sign * std::min(weight * term.low, weight * term.high);
  }

  std::size_t prepare(std::uint32_t /*position*/, std::uint32_t depth) override {
    step_ = &steps_[depth];
    last_ = depth + 1 == steps_.size();
    were_live_ = live_;
    live_.insert(live_.end(), step_->starting.begin(), step_->starting.end());
    step_cost_ = 0;
    for (const std::uint32_t index : step_->finishing) {
      const Gate& gate = gates_[index];
      step_cost_ += 4 * (1 + times_[index].feeds.size());
      if (gate.fold == Gate::Fold::None) {
        live_.push_back(index);
        step_cost_ += gate.operands.size() + gate.data.size();
      }
      for (const Feed& feed : times_[index].feeds) {
        if (feed.gate + 1 == gates_.size()) allow_for(feed.operand, 1);
      }
    }
    std::erase_if(live_, [&](std::uint32_t gate) { return times_[gate].last_read <= depth; });
    root_started_ = std::find(live_.begin(), live_.end(), gates_.size() - 1) != live_.end();
    return live_.size();
  }

  bool follow(const Word* before, std::size_t option, Word* after) override {
    for (std::size_t at = 0; at < were_live_.size(); ++at) {
      values_[were_live_[at]] = static_cast<std::int64_t>(before[at]);
    }
    for (const std::uint32_t gate : step_->starting) values_[gate] = gates_[gate].initial;
    for (const std::uint32_t gate : step_->finishing) {
      values_[gate] = final_value(gate, option);
      for (const Feed& feed : times_[gate].feeds) {
        values_[feed.gate] =
            gates_[feed.gate].folded(values_[feed.gate], feed.operand, values_[gate]);
      }
    }
    for (std::size_t at = 0; at < live_.size(); ++at) after[at] = values_[live_[at]];
    return root_can_hold();
  }

  std::int64_t final_value(std::uint32_t index, std::size_t option) {
    const Gate& gate = gates_[index];
    if (gate.operands.empty()) return gate.values[option];
    if (gate.fold == Gate::Fold::Distinct) return values_[index] != Gate::kClash;
    if (gate.fold != Gate::Fold::None) return values_[index];
    gathered_.clear();
    for (const std::uint32_t operand : gate.operands) gathered_.push_back(values_[operand]);
    return operations::compute<std::int64_t>(gate.op, gathered_, gate.data);
  }

  bool root_can_hold() const {
    const std::int64_t value = values_.back();
    if (last_ || (root_started_ && root_is_bounded())) return floor_ <= value && value <= ceiling_;
    return !root_started_ || root().fold != Gate::Fold::Distinct || value != Gate::kClash;
  }

  Circuit circuit_;
  std::vector<Gate>& gates_;
  std::vector<Times> times_;
  std::vector<std::int64_t> values_, gathered_;
  std::vector<Step> steps_;
  std::int64_t floor_, ceiling_;
  std::vector<std::uint32_t> were_live_, live_;
  const Step* step_ = nullptr;
  Work step_cost_ = 0;
  bool last_ = false, root_started_ = false;
};

class TollTracker final : public CircuitTracker {
 public:
  TollTracker(Circuit circuit, const Scope& scope, Positions order, Meter& meter,
              const std::function<Cost(std::int64_t)>& toll)
      : CircuitTracker(std::move(circuit), scope, order, meter), toll_(toll) {}

  Cost toll() const override {
    const std::optional<std::int64_t> root = value();
    return root ? toll_(*root) : 0;
  }

 private:
  const std::function<Cost(std::int64_t)>& toll_;
};

// The small expressions on several slots, such as each `a == b` in a count over neighbours.
void tie_inner_terms(const Constraint& constraint, Options& options, RuleSet& set) {
  constexpr std::size_t kMostTiedOperands = 8;
  const Graph& graph = options.model().graph;
  for (const NodeId node : graph.cone(constraint.terms)) {
    const std::span<const NodeId> x = graph.operands(node);
    if (options.sole_slot(node) != kManySlots || x.size() > kMostTiedOperands) continue;
    if (!options.any_reads_many_slots(x)) set.ties.push_back(options.scope(x));
  }
}

}  // namespace

bool add_circuit(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set) {
  tie_inner_terms(constraint, options, set);
  TrackedRule rule = list_rule(scope, options);
  rule.make = [&constraint, scope, &options](Positions order) {
    return std::make_unique<CircuitTracker>(circuit_of(constraint, options), scope, order,
                                            options.meter());
  };
  set.rules.push_back(std::move(rule));
  return true;
}

void add_toll(const Constraint& constraint, std::function<Cost(std::int64_t)> toll,
              Options& options, RuleSet& set) {
  const Scope scope = options.scope(constraint.terms);
  tie_inner_terms(constraint, options, set);
  Circuit circuit = circuit_of(constraint, options);
  if (constraint.kind == Constraint::Kind::Remainder) circuit.high = constraint.modulus.small() - 1;
  TrackedRule rule = list_rule(scope, options);
  rule.pruning = 0;
  rule.has_tolls = true;
  rule.make = [circuit = std::move(circuit), scope, &options,
               toll = std::move(toll)](Positions order) {
    options.meter().spend(200 * circuit.gates.size());
    return std::make_unique<TollTracker>(circuit, scope, order, options.meter(), toll);
  };
  set.rules.push_back(std::move(rule));
}

}  // namespace pzl::layered
