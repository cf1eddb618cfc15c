#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/ambient_stop.hpp"
#include "engine/cover/compile/draft.hpp"

namespace pzl {

// The items of a `distinct`: one per value that two of its terms may take.
class ValueItems {
 public:
  // `offered` has each value of each term that is not constant, and `term_count` counts those
  // terms.
  ValueItems(Draft& draft, const Constraint& constraint, std::vector<Integer> offered,
             std::size_t term_count) {
    const Graph& graph = draft.model().graph;
    for (const NodeId term : constraint.terms) {
      if (graph.is_constant(term)) taken_.push_back(graph.low(term));
    }
    std::ranges::sort(taken_);
    std::erase_if(offered, [&](const Integer& value) {
      draft.throw_if_stopped();
      return is_taken(value);
    });
    std::size_t steps = 0;
    std::ranges::sort(offered, [&](const Integer& a, const Integer& b) {
      AmbientStop::poll(steps++);
      return a < b;
    });
    std::vector<Integer> all;
    for (std::size_t at = 0; at < offered.size(); ++at) {
      if (at == 0 || offered[at] != offered[at - 1]) {
        all.push_back(offered[at]);
      } else if (values_.empty() || values_.back() != offered[at]) {
        values_.push_back(offered[at]);
      }
    }
    if (all.size() < term_count ||
        std::adjacent_find(taken_.begin(), taken_.end()) != taken_.end()) {
      draft.refute(reason_of(constraint));
    }
    // With as many values as terms, each value must be used.
    const bool all_used = all.size() == term_count;
    if (all_used) values_ = std::move(all);
    first_item_ = static_cast<std::uint32_t>(draft.items().size());
    Item item{.reason = reason_of(constraint), .role = Item::Role::Value};
    const auto is_text = [&](NodeId term) { return graph.sort(term) == Sort::Text; };
    if (std::ranges::all_of(constraint.terms, is_text)) item.sort = Sort::Text;
    for (const Integer& value : values_) {
      draft.throw_if_stopped();
      item.detail = value;
      draft.add_counting_item(item, all_used, 1);
    }
  }

  // Whether a constant term has the value already.
  bool is_taken(const Integer& value) const { return std::ranges::binary_search(taken_, value); }

  std::optional<std::uint32_t> item(const Integer& value) const {
    const auto at = std::ranges::lower_bound(values_, value);
    if (at == values_.end() || *at != value) return std::nullopt;
    return first_item_ + static_cast<std::uint32_t>(at - values_.begin());
  }

 private:
  std::vector<Integer> taken_, values_;
  std::uint32_t first_item_;
};

}  // namespace pzl
