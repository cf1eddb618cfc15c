#include "engine/normal/formula.hpp"

#include <algorithm>
#include <cassert>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/linear.hpp"
#include "engine/normal/operations.hpp"

namespace pzl {

// Instruction i leaves its value in register i. The operands are gathered after the last register.
struct Formula::Program {
  struct Instruction {
    Op op;
    bool is_sorted_list;  // A table of one column, which can be searched by halving.
    NodeId leaf;
    SlotId slot;
    std::size_t first_operand, operand_count, first_datum, datum_count;
  };

  Program(const Model& source, std::span<const NodeId> roots)
      : model(source), nodes(source.graph.cone(roots)) {
    const Graph& graph = model.graph;
    for (const NodeId node : nodes) {
      append(graph.op(node), registers(graph.operands(node)), graph.data(node));
      expect(graph.low(node));
      expect(graph.high(node));
      if (!is_leaf(graph.op(node))) continue;
      instructions.back().leaf = node;
      slots.push_back(instructions.back().slot = leaf_slot(model, node));
    }
    sort_unique(slots);
  }

  std::vector<std::size_t> registers(std::span<const NodeId> of) const {
    return mapped(of, [&](NodeId node) -> std::size_t {
      return std::ranges::lower_bound(nodes, node) - nodes.begin();
    });
  }

  // Two spare bits let words be negated and subtracted.
  void expect(const Integer& value) { fits_words = fits_words && value.bits() <= 62; }

  std::size_t append(Op op, const std::vector<std::size_t>& x, std::span<const Integer> d = {}) {
    const bool is_sorted_list = op == Op::Table && x.size() == 1 && std::ranges::is_sorted(d);
    instructions.push_back(
        {op, is_sorted_list, {}, {}, operands.size(), x.size(), data.size(), d.size()});
    operands.insert(operands.end(), x.begin(), x.end());
    widest = std::max(widest, x.size());
    for (const Integer& datum : d) {
      expect(datum);
      data.push_back(datum);
      data_words.push_back(datum.small());
    }
    return instructions.size() - 1;
  }

  std::size_t append_constant(const Integer& value) {
    return append(Op::Constant, {}, {&value, 1});
  }

  // The weighted sum of the terms, less `low`.
  std::size_t append_excess(const Constraint& constraint) {
    expect(abs(constraint.low) + largest_sum(model.graph, constraint.terms, constraint.weights));
    std::vector<Integer> weights = constraint.weights;
    weights.push_back(-constraint.low);
    return append(Op::Sum, registers(constraint.terms), weights);
  }

  void append_test(const Constraint& constraint) {
    switch (constraint.kind) {
      case Constraint::Kind::Sum: {
        const std::size_t excess = append_excess(constraint);
        append(Op::And,
               {append(Op::AtMost, {append_constant(0), excess}),
                append(Op::AtMost, {excess, append_constant(constraint.high - constraint.low)})});
        break;
      }
      case Constraint::Kind::Remainder:
        append(Op::Divides, {append_constant(constraint.modulus), append_excess(constraint)});
        break;
      case Constraint::Kind::Distinct:
        append(Op::Distinct, registers(constraint.terms));
        break;
      case Constraint::Kind::Other:
        if (constraint.low == 0) append(Op::Not, registers(constraint.terms));
        break;
    }
  }

  template <class Number>
  Number run(std::span<const SlotValue> assignment, const std::vector<Number>& constants,
             std::vector<Number>& values) const {
    values.resize(instructions.size() + widest);
    Number* const gathered = values.data() + instructions.size();
    for (std::size_t at = 0; at < instructions.size(); ++at) {
      const Instruction& step = instructions[at];
      assert(!step.leaf.valid() || assignment[step.slot] != kOpen);
      if (step.op == Op::Unknown) {
        store(values[at], model.domain(step.slot).values[assignment[step.slot]]);
      } else if (step.leaf.valid()) {
        store(values[at], leaf_value(model, step.leaf, assignment[step.slot]));
      } else if (step.is_sorted_list) {
        const auto list = std::span(constants).subspan(step.first_datum, step.datum_count);
        values[at] = std::ranges::binary_search(list, values[operands[step.first_operand]]);
      } else {
        for (std::size_t i = 0; i < step.operand_count; ++i) {
          gathered[i] = values[operands[step.first_operand + i]];
        }
        values[at] =
            operations::compute<Number>(step.op, {gathered, step.operand_count},
                                        {constants.data() + step.first_datum, step.datum_count});
      }
    }
    return values[instructions.size() - 1];
  }

  static void store(std::int64_t& to, const Integer& value) {
    assert(value.is_small());
    to = value.small();
  }
  static void store(Integer& to, const Integer& value) { to = value; }

  const Model& model;
  std::vector<NodeId> nodes;
  std::vector<SlotId> slots;
  std::vector<Instruction> instructions;
  std::vector<std::size_t> operands;
  std::vector<Integer> data;
  std::vector<std::int64_t> data_words;
  std::size_t widest = 0;
  bool fits_words = true;
};

Formula::Formula(const Model& model, NodeId root)
    : program_(std::make_shared<Program>(model, std::span(&root, 1))) {}

Formula::Formula(const Model& model, const Constraint& constraint) {
  const auto program = std::make_shared<Program>(model, constraint.terms);
  program->append_test(constraint);
  program_ = program;
}

std::span<const SlotId> Formula::slots() const { return program_->slots; }

std::size_t Formula::cost() const {
  return program_->instructions.size() + program_->operands.size();
}

std::vector<std::int64_t> Formula::shape() const {
  const Program& program = *program_;
  if (!program.fits_words) return {};
  std::vector<std::int64_t> shape{std::ssize(program.instructions)};
  for (const Program::Instruction& step : program.instructions) {
    shape.push_back(static_cast<std::int64_t>(step.op));
    if (step.op == Op::Unknown) {
      shape.push_back(std::ranges::lower_bound(program.slots, step.slot) - program.slots.begin());
      shape.push_back(program.model.unknowns[step.slot]);
      continue;
    }
    if (step.leaf.valid()) return {};
    const auto x = std::span(program.operands).subspan(step.first_operand, step.operand_count);
    const auto d = std::span(program.data_words).subspan(step.first_datum, step.datum_count);
    shape.insert(shape.end(), {std::ssize(x), std::ssize(d)});
    shape.insert(shape.end(), x.begin(), x.end());
    shape.insert(shape.end(), d.begin(), d.end());
  }
  return shape;
}

Integer Formula::value(std::span<const SlotValue> assignment) {
  constexpr std::size_t kLongProgram = 32;
  if (program_->operands.size() > kLongProgram || program_->data.size() > kLongProgram) {
    AmbientStop::current().throw_if_requested();
  }
  if (program_->fits_words) return program_->run(assignment, program_->data_words, words_);
  return program_->run(assignment, program_->data, integers_);
}

std::vector<SlotId> sole_slots(const Model& model, const Assignment& fixed) {
  const Graph& graph = model.graph;
  std::vector<SlotId> sole(graph.size());
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (!is_leaf(graph.op(node))) {
      sole[node] = sole_slot_of(graph.operands(node), sole);
    } else if (const SlotId slot = leaf_slot(model, node); fixed.empty() || fixed[slot] == kOpen) {
      sole[node] = slot;
    }
  }
  return sole;
}

SlotId sole_slot_of(std::span<const NodeId> nodes, const std::vector<SlotId>& sole) {
  SlotId found = kNoSlot;
  for (const NodeId node : nodes) {
    if (sole[node] == kNoSlot) continue;
    found = found == kNoSlot || found == sole[node] ? sole[node] : kManySlots;
    if (found == kManySlots) break;
  }
  return found;
}

}  // namespace pzl
