#include "dsl/values/session.hpp"

#include <bit>

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kTextBytes = 112;
constexpr std::uint64_t kNodeBytes = 72;
constexpr std::uint64_t kRuleBytes = 36;
constexpr std::uint64_t kStepsPerNode = 12;
// What Graph::make needs for each operand while it works.
constexpr std::uint64_t kScratchBytes = 80;

}  // namespace

Session::Session(Foresight known, const Stop& stop)
    : budget(stop),
      foresight(std::move(known)),
      ambient_(stop),
      texts_{32, 32},
      nodes_{64, kNodeBytes},
      operands_{4, 4},
      data_{16, 16},
      rules_{28, kRuleBytes} {
  model.texts.clear();
  for (const std::string& known_text : foresight.texts) intern(known_text);
  marks.push_back({Text{TextId(0)}});
  zero = constant(0);
  one = constant(1);
  yes = constant(1, Sort::Truth);
  no = constant(0, Sort::Truth);
}

TextId Session::intern(std::string_view text) {
  budget.work(4 + text.size() / 16);
  const auto [entry, added] = text_ids_.try_emplace(std::string(text), TextId(model.texts.size()));
  if (added) {
    budget.add_entry(texts_);
    model.texts.emplace_back(text);
    budget.hold(kTextBytes + 2 * text.size());
  }
  return entry->second;
}

std::string_view Session::source(Span span) const {
  return std::string_view(model.files[span.file].text).substr(span.begin, span.end - span.begin);
}

NodeId Session::constant(const Integer& value, Sort sort) {
  foresee_node(0, 1);
  return charged(model.graph.constant(value, sort));
}

NodeId Session::make(Op op, std::vector<NodeId> operands, std::vector<Integer> data) {
  const Graph& graph = model.graph;
  budget.work(3 * operands.size() + data.size());
  budget.foresee(kScratchBytes * operands.size());
  for (const NodeId operand : operands) budget.work_on(graph.low(operand), graph.high(operand));
  foresee_node(operands.size(), data.size());
  const NodeId node = model.graph.make(op, std::move(operands), std::move(data));
  budget.work_on(graph.low(node), graph.high(node));
  return charged(node);
}

NodeId Session::unknown(SlotId slot) {
  foresee_node(0, 1);
  return charged(unknown_node(model, slot));
}

NodeId Session::leaf(Op op, const std::vector<Integer>& data, Sort sort, const Integer& high) {
  foresee_node(0, data.size());
  return charged(model.graph.leaf(op, data, sort, 0, high));
}

// Data go into the graph one at a time, so their table's capacity is a power of two.
void Session::foresee_node(std::size_t operands, std::size_t data) const {
  budget.foresee(nodes_, nodes_.size + 1);
  budget.foresee(operands_, operands_.size + operands);
  budget.foresee(data_, std::bit_ceil(data_.size + data));
}

NodeId Session::charged(NodeId node) {
  const Graph& graph = model.graph;
  budget.work(2);
  while (nodes_.size < graph.size()) {
    const NodeId added(nodes_.size);
    budget.resize(operands_, operands_.size + graph.operands(added).size());
    budget.resize(nodes_, nodes_.size + 1);
    std::uint64_t bytes = kNodeBytes + 4 * graph.operands(added).size() +
                          heap_bytes(graph.low(added)) + heap_bytes(graph.high(added));
    // Data that the graph already had cost nothing.
    for (const Integer& datum : graph.data(added)) {
      if (data_.size == graph.stored_data()) break;
      bytes += 16 + heap_bytes(datum);
      budget.resize(data_, data_.size + 1);
    }
    budget.work(kStepsPerNode);
    budget.hold(bytes);
  }
  return node;
}

const Lattice& Session::lattice() {
  if (!first_cell) {
    const Span needed_at = here;
    if (!lattice_picked) pick_default_lattice();
    first_cell = here = needed_at;
  }
  return model.lattice;
}

BoardFacts& Session::need_board() {
  if (board && !board->first_use.file.valid()) board->first_use = here;
  if (board) return *board;
  if (puzzle_uncertain) fail_quietly();
  fail("this needs the board, and none has been declared yet",
       "put a line such as `board box(4, 4)` before it");
}

void Session::add_rule(const Rule& rule) {
  if (model.rules.size() == limits::kRules) refuse_over("the puzzle", limits::kRules, "rule");
  budget.add_entry(rules_);
  budget.hold(kRuleBytes);
  model.rules.push_back(rule);
}

void Session::warn(Span span, std::string message, std::string help) {
  if (warned_.size() == limits::kErrors || !warned_.emplace(span.file, span.begin).second) return;
  diagnostics.push_back({Diagnostic::Severity::Warning, span, std::move(message), std::move(help)});
}

}  // namespace pzl::lang
