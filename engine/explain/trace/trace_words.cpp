#include "engine/explain/trace/trace_words.hpp"

#include <fmt/core.h>

#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/link_words.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

TraceWords::TraceWords(const OpenEngine& engine)
    : model_(engine.model()), matrix_(engine.matrix()), citations_(model_) {
  if (matrix_) names_.emplace(model_, *matrix_, engine.problem().constraints);
}

std::string TraceWords::decision(SlotId slot, SlotValue value) const {
  if (model_.joins.holds(slot)) return (value == 0 ? "a " : "no ") + border_name(model_, slot);
  const std::string name = slot_value_name(model_, slot, value);
  if (model_.is_unknown(slot)) return fmt::format("{} = {}", slot_name(model_, slot), name);
  return value == kBare ? slot_name(model_, slot) + " stays bare" : name;
}

std::string TraceWords::choice(const TraceNode& node) const {
  if (node.depth == 0) return "";
  if (!node.options.empty()) {
    return in_prose(node.options.size(),
                    [&](std::size_t i) { return names_->option(node.options[i]); });
  }
  if (matrix_) return "no further option";
  return node.choices.empty() ? "" : decision(node.choices[0].slot, node.choices[0].value);
}

std::string TraceWords::subject(const Finding& finding) const {
  return finding.kind == Finding::Kind::RemovesOptions ? names_->item(finding.item)
                                                       : slot_name(model_, finding.slot);
}

std::string TraceWords::value(const Finding& finding, std::size_t index) const {
  return finding.kind == Finding::Kind::RemovesOptions
             ? names_->option(finding.values[index])
             : slot_value_name(model_, finding.slot, finding.values[index]);
}

std::string TraceWords::finding(const Finding& finding, std::size_t most) const {
  const std::size_t count = finding.values.size();
  if (finding.kind == Finding::Kind::Settles) return decision(finding.slot, finding.values[0]);
  if (finding.kind == Finding::Kind::RemovesValues && model_.is_unknown(finding.slot)) {
    const Domain& domain = model_.domain(finding.slot);
    const auto values = mapped(finding.values, [&](SlotValue at) { return domain.values[at]; });
    return fmt::format("{} is not {}", slot_name(model_, finding.slot),
                       values_text(model_, domain.sort, values, most));
  }
  std::string loss = finding.kind == Finding::Kind::RemovesOptions
                         ? "drop " + counted(count, "option", plain_digits)
                         : fmt::format("{} loses {}", slot_name(model_, finding.slot),
                                       counted(count, "cover", plain_digits));
  // Placements have long names, so they are only counted unless all may be shown.
  if (count > most || (model_.has_pieces() && count > 1 && most != SIZE_MAX)) return loss;
  return fmt::format("{}: {}", loss,
                     elided(
                         count, most, [&](std::size_t i) { return value(finding, i); }, "; "));
}

bool TraceWords::goes_without_saying(const Finding& finding) const {
  return finding.kind == Finding::Kind::RemovesValues && finding.settles_next &&
         model_.pairs_with(finding.slot) && model_.domain(finding.slot).values.size() == 2;
}

bool TraceWords::is_given(const Finding& finding) const {
  return finding.kind != Finding::Kind::RemovesOptions &&
         finding.reason.kind == Reason::Kind::Rule &&
         model_.rules[finding.reason.index].kind == Rule::Kind::Given;
}

Reason TraceWords::reason(const Finding& finding) const {
  return finding.kind == Finding::Kind::RemovesOptions ? matrix_->items[finding.item].reason
                                                       : finding.reason;
}

}  // namespace pzl
