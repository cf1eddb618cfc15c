#include "engine/cover/links/links.hpp"

#include <cassert>
#include <numeric>

#include "base/ambient_stop.hpp"

namespace pzl {

Links::Links(const Matrix& matrix)
    : matrix_(matrix),
      item_count_(static_cast<Index>(matrix.items.size())),
      watch_(is_wide(matrix)),
      items_(item_count_),
      ways_(item_count_, 1),
      previous_(item_count_ + 1),
      next_(item_count_ + 1) {
  std::iota(previous_.begin(), previous_.end(), 0);
  std::iota(next_.begin(), next_.end(), 0);
  const std::size_t size = item_count_ + matrix.entries.size() + matrix.option_count() + 1;
  nodes_.reserve(size);
  colours_.resize(size);
  for (Index item = 0; item < item_count_; ++item) nodes_.push_back({item, item, item});
  nodes_.push_back({0, 0, ~0});
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    AmbientStop::poll(option);
    append_option(option);
  }
  for (Index item = 0; item < static_cast<Index>(matrix.primary_count); ++item) {
    items_[item].need = static_cast<std::int32_t>(matrix.items[item].fewest);
    items_[item].room = static_cast<std::int32_t>(matrix.items[item].most);
    ways_[item] -= items_[item].need;
    link_at_end(item);
  }
  // A node takes about four nanoseconds to unlink and link again.
  work_per_option_ = 4 * size / (matrix.option_count() + 1);
}

void Links::append_option(std::uint32_t option) {
  const auto first = static_cast<Index>(nodes_.size());
  Index primaries = 0;
  for (const Entry& entry : matrix_.entries_of(option)) {
    primaries += entry.item < matrix_.primary_count;
    const auto item = static_cast<Index>(entry.item);
    const auto node = static_cast<Index>(nodes_.size());
    nodes_.push_back({nodes_[item].up, item, item});
    nodes_[nodes_[item].up].down = node;
    nodes_[item].up = node;
    colours_[node] = entry.colour;
    ++ways_[item];
  }
  fewest_primaries_ = std::min(fewest_primaries_, primaries);
  nodes_[first - 1].down = static_cast<Index>(nodes_.size()) - 1;
  nodes_.push_back({first, 0, ~static_cast<Index>(option + 1)});
}

void Links::link_at_end(Index item) {
  previous_[item] = previous_[end()];
  next_[item] = end();
  next_[previous_[item]] = previous_[end()] = item;
  ++open_count_;
  if (watch_ && ways_[item] <= 1) urgent_.push_back(item);
}

Links::Index Links::scarcest_item() {
  // With very many open items, the choice is among the first few.
  constexpr Index kMostScanned = 4096, kFewScanned = 64;
  const Index limit = open_count_ > kMostScanned ? kFewScanned : open_count_;
  const std::int32_t least_possible = watch_ ? 2 : 0;
  Index best = next_[end()], scanned = 1;
  std::int32_t fewest = ways_[best];
  for (Index item = best; scanned < limit && fewest > least_possible; ++scanned) {
    item = next_[item];
    // No branch here could be predicted.
    best += (item - best) & -static_cast<Index>(ways_[item] < fewest);
    fewest = std::min(fewest, ways_[item]);
  }
  work_ += scanned;
  return best;
}

std::uint32_t Links::option_of(Index node) const {
  while (nodes_[node].item >= 0) --node;
  return ~nodes_[node].item;
}

Links::Index Links::first_node(std::uint32_t option) const {
  return item_count_ + static_cast<Index>(matrix_.entry_starts[option] + option + 1);
}

bool Links::fits(std::uint32_t option) const {
  for (Index node = first_node(option); item_of(node) >= 0; ++node) {
    const Index item = item_of(node);
    if (!is_open(item) || (colour(item) != 0 && colour(item) != colours_[node])) return false;
  }
  return true;
}

// Goes round the option: on to the spacer, and then from its first node.
template <class Visit>
inline void Links::for_each_other(Index node, Visit visit) {
  const Node* const nodes = nodes_.data();
  Index at = node + 1;
  for (; nodes[at].item >= 0; ++at) visit(at, nodes[at]);
  for (at = nodes[at].up; at != node; ++at) visit(at, nodes[at]);
}

// Nearly all the time goes in these two, so they know nothing of colours or multiplicities.
template <bool kWatch>
inline void Links::unlink(Node node) {
  nodes_[node.up].down = node.down;
  nodes_[node.down].up = node.up;
  if (--ways_[node.item] <= 1 && kWatch && is_primary(node.item)) urgent_.push_back(node.item);
}

inline void Links::relink(Index at, Node node) {
  nodes_[node.up].down = nodes_[node.down].up = at;
  ++ways_[node.item];
}

// Unlinks the other nodes of a node's option.
template <bool kWatch>
inline void Links::hide(Index node) {
  for_each_other(node, [&](Index, Node other) { unlink<kWatch>(other); });
}

inline void Links::hide(Index node) { watch_ ? hide<true>(node) : hide<false>(node); }

inline void Links::unhide(Index node) {
  for_each_other(node, [&](Index at, Node other) { relink(at, other); });
}

void Links::cover(Index item) {
  assert(is_open(item));
  work_ += work_per_option_ * (1 + live_options(item));
  items_[item].room -= kCovered;
  open_count_ -= is_primary(item);
  next_[previous_[item]] = next_[item];
  previous_[next_[item]] = previous_[item];
  if (watch_) {
    for (Index node = down(item); node != item; node = down(node)) hide<true>(node);
  } else {
    for (Index node = down(item); node != item; node = down(node)) hide<false>(node);
  }
}

// Going down again, rather than up, also restores the lists: they all hold options in one order.
void Links::uncover(Index item) {
  assert(!is_open(item));
  for (Index node = down(item); node != item; node = down(node)) unhide(node);
  next_[previous_[item]] = previous_[next_[item]] = item;
  open_count_ += is_primary(item);
  items_[item].room += kCovered;
}

// Gives an item the node's colour, and hides the options that want another. They stay in its list.
void Links::purify(Index node) {
  const Index item = item_of(node);
  const std::uint32_t wanted = colours_[node];
  work_ += work_per_option_ * (1 + live_options(item));
  items_[item].painter = node;
  for (Index other = down(item); other != item; other = down(other)) {
    if (colours_[other] == wanted) continue;
    hide(other);
    --ways_[item];
  }
}

void Links::unpurify(Index node) {
  const Index item = item_of(node);
  const std::uint32_t wanted = colours_[node];
  for (Index other = down(item); other != item; other = down(other)) {
    if (colours_[other] == wanted) continue;
    unhide(other);
    ++ways_[item];
  }
  items_[item].painter = 0;
}

void Links::withdraw(Index node) {
  work_ += work_per_option_;
  hide(node);
  watch_ ? unlink<true>(nodes_[node]) : unlink<false>(nodes_[node]);
}

void Links::restore(Index node) {
  relink(node, nodes_[node]);
  unhide(node);
}

void Links::commit(Index node) {
  const Index item = item_of(node);
  State& state = items_[item];
  if (colours_[node] != 0) {
    if (state.painter == 0) purify(node);
  } else if (state.room == 1) {
    cover(item);
  } else {
    --state.room;
    ways_[item] += state.need-- > 0;
  }
}

void Links::uncommit(Index node) {
  const Index item = item_of(node);
  State& state = items_[item];
  if (colours_[node] != 0) {
    if (state.painter == node) unpurify(node);
  } else if (!is_open(item)) {
    uncover(item);
  } else {
    ++state.room;
    ways_[item] -= ++state.need > 0;
  }
}

void Links::commit_others(Index node) {
  for_each_other(node, [&](Index at, Node) { commit(at); });
}

void Links::uncommit_others(Index node) {
  Index at = node - 1;
  for (; item_of(at) >= 0; --at) uncommit(at);
  for (at = nodes_[at].down; at != node; --at) uncommit(at);
}

void Links::promote(Index item) {
  items_[item].need = 1;
  --ways_[item];
  link_at_end(item);
}

void Links::demote(Index item) {
  next_[previous_[item]] = end();
  previous_[end()] = previous_[item];
  previous_[item] = next_[item] = item;
  --open_count_;
  ++ways_[item];
  items_[item].need = 0;
}

}  // namespace pzl
