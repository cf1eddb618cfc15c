#include <algorithm>
#include <map>

#include "engine/cover/compile/steps.hpp"

namespace pzl {
namespace {

constexpr std::uint32_t kGoneClass = UINT32_MAX;

// Removes dropped values and empty classes. Returns the new number of each class.
std::vector<std::uint32_t> compact(const Draft& draft, Classes& input) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(input.members.size());
  std::uint32_t next = 0;
  for (std::vector<SlotValue>& members : input.members) {
    std::erase_if(members, [&](SlotValue v) { return !draft.is_live(draft.atom(input.slot, v)); });
    numbers.push_back(members.empty() ? kGoneClass : next++);
  }
  std::erase_if(input.members, [](const auto& members) { return members.empty(); });
  return numbers;
}

void compact(const Draft& draft, ChainStep& step) {
  std::vector<std::vector<std::uint32_t>> numbers;
  numbers.reserve(step.inputs.size());
  for (Classes& input : step.inputs) numbers.push_back(compact(draft, input));
  ChainStep kept;
  for (const Move& move : step.moves) {
    const std::span<const std::uint32_t> tuple = step.tuple(move);
    const std::size_t before = kept.tuples.size();
    bool is_live = true;
    for (std::size_t at = 0; at < tuple.size(); ++at) {
      is_live = is_live && numbers[at][tuple[at]] != kGoneClass;
      if (step.inputs[at].members.size() != 1) kept.tuples.push_back(numbers[at][tuple[at]]);
    }
    if (!is_live) {
      kept.tuples.resize(before);
      continue;
    }
    if (!step.items.empty()) kept.items.push_back(step.items[move.tuple]);
    kept.moves.push_back({move.from, move.to, static_cast<std::uint32_t>(kept.moves.size())});
  }
  for (Classes& input : step.inputs) {
    if (input.members.size() != 1) kept.inputs.push_back(std::move(input));
  }
  step = std::move(kept);
}

void mark_class(Draft& draft, const Classes& input, std::size_t pick, Entry entry) {
  for (const SlotValue value : input.members[pick]) draft.mark(input.slot, value, entry);
}

// Per class of a table's first slot, the classes of its second that it allows, ascending.
using Partners = std::vector<std::vector<std::uint32_t>>;

Partners partners_of(const ChainStep& table) {
  Partners partners(table.inputs[0].members.size());
  for (const Move& move : table.moves)
    partners[table.tuple(move)[0]].push_back(table.tuple(move)[1]);
  for (std::vector<std::uint32_t>& own : partners) std::ranges::sort(own);
  return partners;
}

// A rule of the form f(x) == g(y) is one item, coloured by the common value.
bool add_as_colour(Draft& draft, Reason reason, const ChainStep& table, const Partners& partners) {
  std::map<std::vector<std::uint32_t>, std::uint32_t> colours;
  for (const std::vector<std::uint32_t>& own : partners) {
    colours.try_emplace(own, static_cast<std::uint32_t>(colours.size() + 1));
  }
  const auto unmatched = static_cast<std::uint32_t>(colours.size() + 1);
  std::vector<std::uint32_t> second(table.inputs[1].members.size(), unmatched);
  for (const auto& [picks, colour] : colours) {
    for (const std::uint32_t pick : picks) {
      if (second[pick] != unmatched) return false;
      second[pick] = colour;
    }
  }
  const std::uint32_t item = draft.add_secondary_item({.reason = reason});
  for (std::size_t pick = 0; pick < partners.size(); ++pick) {
    mark_class(draft, table.inputs[0], pick, {item, colours[partners[pick]]});
  }
  for (std::size_t pick = 0; pick < second.size(); ++pick) {
    mark_class(draft, table.inputs[1], pick, {item, second[pick]});
  }
  return true;
}

// Each class of the first slot shares a secondary item with the classes that it forbids.
bool add_as_clashes(Draft& draft, Reason reason, const ChainStep& table, const Partners& partners) {
  constexpr double kMostClashesPerTuple = 4, kFewClashes = 256;
  const auto allowed = static_cast<double>(table.moves.size());
  if (table.combinations() - allowed > kMostClashesPerTuple * allowed + kFewClashes) return false;
  const std::size_t second_count = table.inputs[1].members.size();
  for (std::size_t first = 0; first < partners.size(); ++first) {
    if (partners[first].size() == second_count) continue;
    const std::uint32_t item = draft.add_secondary_item(
        {.reason = reason, .role = Item::Role::Clash, .detail = first + 1});
    mark_class(draft, table.inputs[0], first, {item});
    for (std::uint32_t second = 0; second < second_count; ++second) {
      if (std::ranges::binary_search(partners[first], second)) continue;
      mark_class(draft, table.inputs[1], second, {item});
    }
  }
  return true;
}

bool add_as_marks(Draft& draft, Reason reason, const ChainStep& table) {
  if (table.inputs.size() != 2 || !table.items.empty()) return false;
  const Partners partners = partners_of(table);
  return add_as_colour(draft, reason, table, partners) ||
         add_as_clashes(draft, reason, table, partners);
}

// A loose table would only widen the branches.
bool can_decide(Draft& draft, const ChainStep& table, const std::vector<bool>& decided) {
  const Model& model = draft.model();
  if (!table.items.empty() || 2 * static_cast<double>(table.moves.size()) > table.combinations()) {
    return false;
  }
  return std::ranges::all_of(table.inputs, [&](const Classes& input) {
    const bool may_be_put = model.has_pieces() && model.is_cell_value(input.slot);
    return model.is_unknown(input.slot) && !may_be_put && !decided[input.slot] &&
           !draft.needs(input.slot).alone &&
           std::ranges::all_of(input.members, [](const auto& m) { return m.size() == 1; });
  });
}

}  // namespace

Tables sort_tables(Draft& draft, std::vector<Chain> chains) {
  Tables tables;
  std::vector<bool> decided(draft.model().slot_count());
  for (Chain& chain : chains) {
    draft.throw_if_stopped();
    for (ChainStep& step : chain.steps) compact(draft, step);
    const ChainStep& table = chain.steps[0];
    if (table.moves.empty()) {
      draft.refute(chain.reason);
      continue;
    }
    if (chain.steps.size() == 1) {
      const bool allows_all = static_cast<double>(table.moves.size()) == table.combinations();
      if (allows_all && table.items.empty()) continue;
      if (can_decide(draft, table, decided)) {
        for (const Classes& input : table.inputs) decided[input.slot] = true;
        tables.deciding.push_back(std::move(chain));
        continue;
      }
      if (add_as_marks(draft, chain.reason, table)) continue;
    }
    tables.reading.push_back(std::move(chain));
  }
  return tables;
}

}  // namespace pzl
