#include "engine/cover/bitset/batch/batch_search.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

bool any_of(Strip items) { return (items[0] | items[1]) != 0; }

// Of a block's items, of which there is one.
std::uint32_t first_item(std::size_t block, Strip items) {
  const std::size_t half = items[0] == 0 ? 1 : 0;
  return lowest_index(2 * block + half, items[0] != 0 ? items[0] : items[1]);
}

// Both halves at once, since plain x86-64 has no instruction for it.
int count_items(Strip items) {
  items -= (items >> 1) & 0x5555555555555555;
  items = (items & 0x3333333333333333) + ((items >> 2) & 0x3333333333333333);
  items = (items + (items >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int>((items[0] + items[1]) * 0x0101010101010101 >> 56);
}

// The items of a block that have at least one, two and three live options.
struct ItemCensus {
  Strip one{}, two{}, three{};

  ItemCensus(const Strip* block, std::size_t ranks) {
    for (const Strip row : std::span(block, ranks)) {
      three |= two & row;
      two |= one & row;
      one |= row;
    }
  }
};

}  // namespace

BatchSearch::BatchSearch(const Matrix& matrix, const BatchTables& tables)
    : matrix_(matrix),
      tables_(tables),
      nodes_(1),
      taken_(matrix.primary_count),
      pairs_(tables.full().size() / (tables.ranks() + 1)) {}

void BatchSearch::start(const Part& part) {
  depth_ = 0;
  work_ += 100;
  tables_.given_options().translate(part, restriction_);
  Node& root = nodes_.front();
  root.position.assign(tables_.full().begin(), tables_.full().end());
  root.taken = 0;
  root.fork = obey_part(root) ? settle(root) : Fork();
}

bool BatchSearch::obey_part(Node& root) {
  for (const std::uint32_t option : restriction_.ruled_out) {
    tables_.drop(root.position.data(), option);
  }
  for (const std::uint32_t option : restriction_.forced) {
    if (tables_.is_set(root.position.data(), tables_.seats(option).front())) {
      take(root, option);
    } else if (std::ranges::count(std::span(taken_).first(root.taken), option) == 0) {
      return false;
    }
  }
  return !restriction_.impossible;
}

inline void BatchSearch::take(Node& node, std::uint32_t option) {
  const std::size_t strips = node.position.size();
  taken_[node.taken++] = option;
  work_ += 10 + strips / 2;
  const Strip* mask = tables_.mask(option);
  Strip* position = node.position.data();
#pragma GCC unroll 4
  for (std::size_t strip = 0; strip < strips; ++strip) position[strip] &= mask[strip];
}

// The items had one option each. Returns false if one of them has lost it meanwhile.
inline bool BatchSearch::take_sole_options(Node& node, std::size_t block, Strip items) {
  const auto ranks = static_cast<std::uint32_t>(tables_.ranks());
  const Strip* rows = &node.position[block * (ranks + 1)];
  for (; any_of(items); items &= rows[ranks]) {
    const std::uint32_t item = first_item(block, items);
    // Which rank it is cannot be predicted, so all are looked at, with no branch.
    std::uint32_t found = kNoIndex;
    for (std::uint32_t rank = 0; rank < ranks; ++rank) {
      found = (rows[rank][item / 64 % 2] & bit_of(item)) != 0 ? rank : found;
    }
    if (found == kNoIndex) return false;
    take(node, tables_.option_at({item, found}));
  }
  return true;
}

// Goes round the blocks making forced moves, until none of them has any.
Fork BatchSearch::settle(Node& node) {
  const std::size_t ranks = tables_.ranks(), blocks = node.position.size() / (ranks + 1);
  for (std::size_t block = 0, quiet = 0; quiet < blocks;
       block = block + 1 < blocks ? block + 1 : 0) {
    const Strip* rows = &node.position[block * (ranks + 1)];
    const ItemCensus census(rows, ranks);
    work_ += 5 + ranks / 2;
    if (any_of(rows[ranks] & ~census.one)) return {};
    const Strip forced = census.one & ~census.two;
    quiet = any_of(forced) ? 0 : quiet + 1;
    if (!take_sole_options(node, block, forced)) return {};
  }
  return choose(node);
}

// Picks one of the scarcest items. Each open one has two options or more.
Fork BatchSearch::choose(Node& node) {
  const std::size_t ranks = tables_.ranks();
  bool solved = true;
  bool has_pairs = false;
  for (std::size_t block = 0; block < pairs_.size(); ++block) {
    const ItemCensus census(&node.position[block * (ranks + 1)], ranks);
    solved = solved && !any_of(census.one);
    pairs_[block] = census.two & ~census.three;
    has_pairs = has_pairs || any_of(pairs_[block]);
  }
  if (has_pairs) {
    node.item = best_pair(node);
    return {.branches = 2};
  }
  if (solved) return {.solved = true};
  std::uint32_t fewest = UINT32_MAX;
  for (std::uint32_t item = 0; item < matrix_.primary_count && fewest > 3; ++item) {
    const std::uint32_t count = live_count(node, item);
    work_ += ranks;
    if (count == 0 || count >= fewest) continue;
    fewest = count;
    node.item = item;
  }
  return {.branches = fewest};
}

// Of the items with two options, one for which both force many moves. That keeps the tree narrow,
// but weighing an item costs a fair part of a node, so only the first few are weighed.
std::uint32_t BatchSearch::best_pair(const Node& node) {
  constexpr int kMostWeighed = 4;
  std::uint32_t best = 0;
  int best_score = 0;
  int weighed = 0;
  for (std::size_t block = 0; block < pairs_.size(); ++block) {
    for (Strip items = pairs_[block]; any_of(items) && weighed < kMostWeighed; ++weighed) {
      const std::uint32_t item = first_item(block, items);
      items[item / 64 % 2] &= ~bit_of(item);
      const Strip* rows = &node.position[tables_.block_of(item)];
      std::uint32_t first = 0, second = 0;
      for (std::uint32_t rank = 0; rank < tables_.ranks(); ++rank) {
        const bool live = (rows[rank][item / 64 % 2] & bit_of(item)) != 0;
        first = live ? second : first;
        second = live ? rank : second;
      }
      const int score = pairs_hit(node, tables_.option_at({item, first})) *
                        pairs_hit(node, tables_.option_at({item, second}));
      if (score <= best_score) continue;
      best_score = score;
      best = item;
    }
  }
  work_ += weighed * (20 + node.position.size());
  return best;
}

// How many items with two options would lose one. An option's own item is among them.
inline int BatchSearch::pairs_hit(const Node& node, std::uint32_t option) const {
  const std::size_t ranks = tables_.ranks();
  const Strip* position = node.position.data();
  const Strip* mask = tables_.mask(option);
  int hit = 0;
  for (const Strip pairs : pairs_) {
    Strip losing{};
    for (std::size_t rank = 0; rank < ranks; ++rank) losing |= position[rank] & ~mask[rank];
    hit += count_items(losing & pairs);
    position += ranks + 1;
    mask += ranks + 1;
  }
  return hit;
}

std::uint32_t BatchSearch::live_count(const Node& node, std::uint32_t item) const {
  std::uint32_t count = 0;
  for (std::uint32_t rank = 0; rank < tables_.ranks(); ++rank) {
    count += tables_.is_set(node.position.data(), {item, rank}) ? 1 : 0;
  }
  return count;
}

void BatchSearch::descend(std::uint32_t branch) {
  if (++depth_ == nodes_.size()) nodes_.emplace_back();
  Node& node = nodes_[depth_];
  node = nodes_[depth_ - 1];
  work_ += 40;
  BatchTables::Seat seat{node.item, 0};
  for (std::uint32_t seen = 0;; ++seat.rank) {
    seen += tables_.is_set(node.position.data(), seat) ? 1 : 0;
    if (seen > branch) break;
  }
  take(node, tables_.option_at(seat));
  node.fork = settle(node);
}

const Assignment& BatchSearch::solution() {
  assignment_ = matrix_.defaults;
  for (const std::uint32_t option : std::span(taken_).first(nodes_[depth_].taken)) {
    apply_option(matrix_, option, assignment_);
  }
  return assignment_;
}

}  // namespace pzl::bitset
