#include "dsl/values/session.hpp"

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kTextBytes = 112;
constexpr std::uint64_t kNodeBytes = 72;
constexpr std::uint64_t kStepsPerNode = 12;
// What Graph::make needs for each operand while it works.
constexpr std::uint64_t kScratchBytes = 80;

}  // namespace

Session::Session(Foresight known, const Stop& stop) : budget(stop), foresight(std::move(known)) {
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
    model.texts.emplace_back(text);
    budget.hold(kTextBytes + 2 * text.size());
  }
  return entry->second;
}

std::string_view Session::source(Span span) const {
  return std::string_view(model.files[span.file].text).substr(span.begin, span.end - span.begin);
}

NodeId Session::constant(const Integer& value, Sort sort) {
  return charged(model.graph.constant(value, sort));
}

NodeId Session::make(Op op, std::vector<NodeId> operands, std::vector<Integer> data) {
  const Graph& graph = model.graph;
  budget.work(3 * operands.size() + data.size());
  budget.foresee(kScratchBytes * operands.size());
  for (const NodeId operand : operands) budget.work_on(graph.low(operand), graph.high(operand));
  const NodeId node = model.graph.make(op, std::move(operands), std::move(data));
  budget.work_on(graph.low(node), graph.high(node));
  return charged(node);
}

NodeId Session::unknown(SlotId slot) { return charged(unknown_node(model, slot)); }

NodeId Session::leaf(Op op, const std::vector<Integer>& data, Sort sort, const Integer& high) {
  return charged(model.graph.leaf(op, data, sort, 0, high));
}

NodeId Session::charged(NodeId node) {
  const Graph& graph = model.graph;
  budget.work(2);
  for (; nodes_charged_ < graph.size(); ++nodes_charged_) {
    const NodeId added(nodes_charged_);
    std::uint64_t bytes = kNodeBytes + 4 * graph.operands(added).size() +
                          heap_bytes(graph.low(added)) + heap_bytes(graph.high(added));
    for (const Integer& datum : graph.data(added)) bytes += 16 + heap_bytes(datum);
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
  if (board) return *board;
  if (puzzle_uncertain) fail_quietly();
  fail("this needs the board, and none has been declared yet",
       "put a line such as `board box(4, 4)` before it");
}

void Session::warn(Span span, std::string message, std::string help) {
  if (warned_.size() == limits::kErrors || !warned_.emplace(span.file, span.begin).second) return;
  diagnostics.push_back({Diagnostic::Severity::Warning, span, std::move(message), std::move(help)});
}

}  // namespace pzl::lang
