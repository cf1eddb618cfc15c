// Exact cover by dancing links (Knuth's Algorithm X), written to be read. engine/cover/links is the
// same search with colours, multiplicities and a cursor.
//
// Choose some options so that each primary item is in exactly one, and each secondary item in at
// most one. Every item has a ring of the options that can still cover it. A node that is taken out
// of a ring keeps its own links, so it can be put back if that is done in the opposite order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace pzl::textbook {

class DancingLinks {
 public:
  using Indices = std::vector<std::size_t>;

  // Items are numbered from 0, the primary ones first. Each option lists its items, of which one at
  // least is primary.
  DancingLinks(std::size_t primaries, std::size_t items, const std::vector<Indices>& options)
      : sizes_(items), covered_(items), primaries_(primaries), options_(options.size()) {
    for (std::size_t item = 0; item < items; ++item) nodes_.push_back({item, item, item, 0});
    for (std::size_t option = 0; option < options.size(); ++option) {
      for (const std::size_t item : options[option]) {
        options_[option].push_back(nodes_.size());
        nodes_.push_back({nodes_[item].up, item, item, option});
        put_back(nodes_.size() - 1);
      }
    }
  }

  // Visits the options of each solution.
  void solve(const std::function<void(const Indices&)>& visit) {
    const std::size_t item = scarcest_item();
    if (item == primaries_) return visit(taken_);
    for (std::size_t node = nodes_[item].down; node != item; node = nodes_[node].down) {
      const Indices& option = options_[nodes_[node].option];
      taken_.push_back(nodes_[node].option);
      for (const std::size_t member : option) cover(nodes_[member].item);
      solve(visit);
      for (std::size_t at = option.size(); at-- > 0;) uncover(nodes_[option[at]].item);
      taken_.pop_back();
    }
  }

 private:
  // Node i is the head of item i's ring. Each later one is an item of an option.
  struct Node {
    std::size_t up, down, item, option;
  };

  // The open primary item with the fewest options, or `primaries_` if all are covered.
  std::size_t scarcest_item() const {
    std::size_t best = primaries_;
    for (std::size_t item = 0; item < primaries_; ++item) {
      if (!covered_[item] && (best == primaries_ || sizes_[item] < sizes_[best])) best = item;
    }
    return best;
  }

  // No other option may use the item now, so they all leave the rings of their other items.
  void cover(std::size_t item) {
    covered_[item] = true;
    for (std::size_t node = nodes_[item].down; node != item; node = nodes_[node].down) {
      for (const std::size_t other : options_[nodes_[node].option]) {
        if (other != node) take_out(other);
      }
    }
  }

  void uncover(std::size_t item) {
    for (std::size_t node = nodes_[item].up; node != item; node = nodes_[node].up) {
      for (const std::size_t other : options_[nodes_[node].option]) {
        if (other != node) put_back(other);
      }
    }
    covered_[item] = false;
  }

  void take_out(std::size_t node) {
    nodes_[nodes_[node].up].down = nodes_[node].down;
    nodes_[nodes_[node].down].up = nodes_[node].up;
    --sizes_[nodes_[node].item];
  }

  void put_back(std::size_t node) {
    nodes_[nodes_[node].up].down = nodes_[nodes_[node].down].up = node;
    ++sizes_[nodes_[node].item];
  }

  std::vector<Node> nodes_;
  Indices sizes_;  // Of each item's ring.
  std::vector<bool> covered_;
  std::size_t primaries_;
  std::vector<Indices> options_;  // The nodes of each.
  Indices taken_;
};

}  // namespace pzl::textbook
