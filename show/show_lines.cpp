#include "show/show_lines.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "show/draw/labels.hpp"
#include "show/draw/open_values.hpp"

namespace pzl {
namespace {

void gather_nodes(const Shown& shown, std::vector<NodeId>& nodes) {
  for (const NodeId node : {shown.value, shown.denominator, shown.is_defined, shown.is_listed}) {
    if (node.valid()) nodes.push_back(node);
  }
  for (const Shown& item : shown.items) gather_nodes(item, nodes);
}

// Writes values as they are in one solution.
class ShownWriter {
 public:
  enum class Notation { Text, Json };

  ShownWriter(const Model& model, std::span<const NodeId> nodes, const Assignment& solution,
              Notation notation)
      : model_(model), values_(model, nodes, solution), is_json_(notation == Notation::Json) {}

  void append(std::string& text, const Shown& shown, bool in_list = false) const {
    const auto is_listed = [&](const Shown& item) { return value_of(item.is_listed) != 0; };
    if (shown.value.valid()) {
      // The items of a value are what unknowns may choose in its place.
      const auto chosen = std::ranges::find_if(shown.items, is_listed);
      if (chosen != shown.items.end()) return append(text, *chosen, in_list);
      text += scalar(shown, in_list);
      return;
    }
    text += '[';
    const char* comma = "";
    for (const Shown& item : shown.items) {
      if (is_listed(item)) append(text += std::exchange(comma, is_json_ ? "," : ", "), item, true);
    }
    text += ']';
  }

 private:
  Integer value_of(NodeId node) const { return node.valid() ? values_.of(node).value_or(0) : 1; }

  std::string scalar(const Shown& shown, bool in_list) const {
    if (value_of(shown.is_defined) == 0) return is_json_ ? "null" : "undefined";
    const Integer top = value_of(shown.value), bottom = value_of(shown.denominator);
    if (shown.sort == Sort::Truth) return top != 0 ? "true" : "false";
    if (shown.sort == Sort::Text) {
      const std::string& text = model_.texts[top.small()];
      return is_json_ ? json_string(text) : in_list ? list_entry_for(text) : printable(text);
    }
    const Integer common = gcd(top, bottom);
    std::string number = floor_div(top, common).str();
    if (common == bottom) return number;
    const std::string fraction = number + '/' + floor_div(bottom, common).str();
    return is_json_ ? json_string(fraction) : fraction;
  }

  const Model& model_;
  OpenValues values_;
  bool is_json_;
};

}  // namespace

ShowLines::ShowLines(const Model& model) : model_(model) {
  for (const auto& line : model.shows) gather_nodes(line.second, nodes_);
  nodes_ = model.graph.cone(nodes_);
}

std::vector<std::string> ShowLines::lines(const Assignment& solution) const {
  const ShownWriter writer(model_, nodes_, solution, ShownWriter::Notation::Text);
  std::vector<std::string> texts;
  for (const auto& [label, shown] : model_.shows) {
    writer.append(texts.emplace_back(label.empty() ? "" : printable(label) + ": "), shown);
  }
  return texts;
}

void ShowLines::append_json(std::string& json, const Assignment& solution) const {
  const ShownWriter writer(model_, nodes_, solution, ShownWriter::Notation::Json);
  json += '[';
  const char* comma = "";
  for (const auto& [label, shown] : model_.shows) {
    json.append(std::exchange(comma, ",")).append("[").append(json_string(label)) += ',';
    writer.append(json, shown);
    json += ']';
  }
  json += ']';
}

}  // namespace pzl
