#include "engine/backtrack/store/slot_codes.hpp"

#include <algorithm>

namespace pzl::backtrack {

SlotCodes::SlotCodes(const Model& model) : model_(&model) {
  domains_.reserve(model.domains.size());
  for (const Domain& domain : model.domains) domains_.push_back(domain_code(domain));
  for (std::vector<SlotValue>& values : cover_values(model))
    covers_.push_back({.values = std::move(values)});
}

SlotCodes::Code SlotCodes::domain_code(const Domain& domain) {
  const std::vector<Integer>& values = domain.values;
  if (values.empty() || std::max(values.front().bits(), values.back().bits()) > kMachineBits) {
    return {};
  }
  const std::int64_t span = values.back().small() - values.front().small() + 1;
  if (span == std::ssize(values)) return {.dense = true};
  if (span > 64) return {};
  Code code{.dense = true, .values = std::vector<SlotValue>(span), .gaps = kAll};
  for (SlotValue index = 0; index < values.size(); ++index) {
    const std::int64_t position = values[index].small() - values.front().small();
    code.values[position] = index;
    code.gaps &= ~bit(position);
  }
  return code;
}

std::size_t SlotCodes::span(Var slot) const {
  const bool listed = !model_->is_unknown(SlotId(slot)) || !code(slot).values.empty();
  return listed ? code(slot).values.size() : model_->domain(SlotId(slot)).values.size();
}

Mask SlotCodes::used(Var slot) const {
  return ~from_bit(static_cast<std::int64_t>(span(slot))) & ~code(slot).gaps;
}

bool SlotCodes::alike(Var a, Var b) const {
  const Domain& first = model_->domain(SlotId(a));
  const Domain& second = model_->domain(SlotId(b));
  return &first == &second || (is_dense(a) && is_dense(b) && first.values[0] == second.values[0]);
}

SlotValue SlotCodes::value_at(Var slot, std::int64_t position) const {
  const std::vector<SlotValue>& values = code(slot).values;
  return values.empty() ? static_cast<SlotValue>(position) : values[position];
}

std::optional<std::int64_t> SlotCodes::position_of(Var slot, SlotValue value) const {
  if (model_->is_unknown(SlotId(slot))) {
    const std::vector<Integer>& values = model_->domain(SlotId(slot)).values;
    if (value >= values.size()) return std::nullopt;
    return is_dense(slot) ? values[value].small() - values[0].small() : value;
  }
  const std::vector<SlotValue>& values = code(slot).values;
  const auto at = std::lower_bound(values.begin(), values.end(), value);
  if (at == values.end() || *at != value) return std::nullopt;
  return at - values.begin();
}

}  // namespace pzl::backtrack
