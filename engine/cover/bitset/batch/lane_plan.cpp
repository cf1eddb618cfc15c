#include "engine/cover/bitset/batch/lane_plan.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "engine/cover/bitset/batch/given_options.hpp"

namespace pzl::bitset {
namespace {

// Beyond these, a pass over the whole matrix costs more than following what has changed.
constexpr std::size_t kMostLaneOptions = 20'000, kMostLaneEntries = 80'000;
constexpr std::size_t kLongestLaneList = 32;
// Each layer of groups costs about as much as the matrix.
constexpr std::size_t kMostGroupLayers = 4;

void append_refs(std::vector<LanePlan::Ref>& refs, std::span<const std::uint32_t> list) {
  for (const std::uint32_t index : list) refs.push_back(index * LanePlan::kScale);
}

void append_list(LanePlan::Stream& stream, std::span<const std::uint32_t> list) {
  stream.push_back(static_cast<LanePlan::Ref>(list.size()));
  append_refs(stream, list);
}

}  // namespace

bool LanePlan::fits(const Matrix& matrix) {
  if (!is_plain(matrix) || matrix.primary_count == 0 || matrix.option_count() > kMostLaneOptions ||
      matrix.items.size() > kMostLaneOptions || matrix.entries.size() > kMostLaneEntries)
    return false;
  std::vector<std::size_t> lengths(matrix.items.size());
  for (std::size_t option = 0; option < matrix.option_count(); ++option) {
    if (matrix.entries_of(option).size() > kLongestLaneList) return false;
    for (const Entry& entry : matrix.entries_of(option)) {
      if (entry.colour != 0 || ++lengths[entry.item] > kLongestLaneList) return false;
    }
  }
  return true;
}

LanePlan::LanePlan(const Matrix& matrix)
    : matrix_(matrix), columns_(matrix.items.size()), fact_count_(matrix.option_count()) {
  for (Index option = 0; option < matrix.option_count(); ++option) {
    List primary;
    for (const Entry& entry : matrix.entries_of(option)) {
      columns_[entry.item].push_back(option);
      if (entry.item < matrix.primary_count) primary.push_back(entry.item);
    }
    append_list(items_of_options_, primary);
  }
  for (const List& column : columns_) append_list(options_of_items_, column);

  // Items that groups tie together are done together, while their options are in the cache.
  const std::vector<std::vector<Group>> layers = find_layers();
  DisjointSets tied(columns_.size());
  std::vector<bool> is_split(columns_.size());
  for (const std::vector<Group>& layer : layers) {
    for (const Group& group : layer) {
      for (const Index item : group.items) {
        tied.join(group.items.front(), item);
        is_split[item] = true;
      }
    }
  }
  std::map<std::pair<std::size_t, std::size_t>, std::vector<const Group*>> stages;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const Group& group : layers[layer]) {
      stages[{tied.leader(group.items.front()), layer}].push_back(&group);
    }
  }
  for (const auto& stage : stages) add_stage(stage.second);
  for (std::size_t item = 0; item < columns_.size(); ++item) {
    if (is_split[item]) continue;
    add(item < matrix.primary_count ? Rule::One : Rule::AtMostOne, columns_[item]);
  }
}

// The groups of a layer share no option, so that they split each item in one way.
std::vector<std::vector<LanePlan::Group>> LanePlan::find_layers() const {
  std::vector<std::vector<Group>> layers;
  std::vector<unsigned> layers_of(matrix_.option_count());
  std::vector<List> shared(columns_.size());
  for (Index item = 0; item < matrix_.primary_count; ++item) {
    List met;
    for (const Index option : columns_[item]) {
      for (const Entry& entry : matrix_.entries_of(option)) {
        if (shared[entry.item].empty()) met.push_back(entry.item);
        shared[entry.item].push_back(option);
      }
    }
    std::ranges::sort(met);
    for (const Index other : met) {
      if (other <= item || shared[other].size() < 2) continue;
      const List& options = shared[other];
      Group group{options, filtered(met, [&](Index owner) {
                    return std::ranges::includes(shared[owner], options);
                  })};
      // Several pairs of items may share the same options. The first of them makes the group.
      if (std::ranges::any_of(group.items, [&](Index owner) {
            return owner < other && owner != item && shared[owner] == options;
          }))
        continue;
      unsigned used = 0;
      for (const Index option : options) used |= layers_of[option];
      const std::size_t layer = std::countr_one(used);
      if (layer == kMostGroupLayers) continue;
      for (const Index option : options) layers_of[option] |= 1U << layer;
      if (layer == layers.size()) layers.emplace_back();
      layers[layer].push_back(std::move(group));
    }
    for (const Index other : met) shared[other].clear();
  }
  return layers;
}

void LanePlan::add_stage(std::span<const Group* const> groups) {
  const std::size_t first = matrix_.option_count();
  fact_count_ = std::max(fact_count_, first + groups.size());
  std::vector<List> definitions;
  std::map<Index, List> parts;
  for (const Group* group : groups) {
    const auto fact = static_cast<Index>(first + definitions.size());
    List& definition = definitions.emplace_back(1, fact);
    definition.insert(definition.end(), group->options.begin(), group->options.end());
    for (const Index item : group->items) {
      List& own = parts.try_emplace(item, columns_[item]).first->second;
      std::erase_if(own,
                    [&](Index part) { return std::ranges::binary_search(group->options, part); });
      own.push_back(fact);
    }
  }
  std::ranges::stable_sort(definitions, {}, &List::size);
  const auto add_parts = [&](Index item) {
    add(item < matrix_.primary_count ? Rule::OnePart : Rule::AtMostOne, parts[item]);
  };
  // A group's earlier items come again, to learn what its last one has locked.
  std::set<Index> again;
  for (const Group* group : groups) {
    again.insert(group->items.begin(), group->items.end() - 1);
  }
  for (const List& definition : definitions) add(Rule::Gather, definition);
  for (const auto& own : parts) add_parts(own.first);
  for (const Index item : again) add_parts(item);
  for (const List& definition : definitions) add(Rule::Spread, definition);
}

void LanePlan::add(Rule rule, const List& facts) {
  const bool has_group = rule == Rule::Gather || rule == Rule::Spread;
  const auto size = static_cast<std::uint32_t>(facts.size() - (has_group ? 1 : 0));
  if (runs_.empty() || runs_.back().rule != rule || runs_.back().size != size)
    runs_.push_back({rule, size, 0});
  ++runs_.back().lists;
  append_refs(operands_, facts);
}

}  // namespace pzl::bitset
