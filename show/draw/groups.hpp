#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <cstdint>

namespace pzl {

// The numbers below `size`, in groups that can be joined.
class JoinedGroups {
 public:
  explicit JoinedGroups(std::size_t size) : sets_(size) {}

  void join(std::size_t a, std::size_t b) { sets_.union_set(a, b); }
  // The same member for all of a group.
  std::uint32_t leader(std::size_t member) {
    return static_cast<std::uint32_t>(sets_.find_set(member));
  }

 private:
  boost::disjoint_sets_with_storage<> sets_;
};

}  // namespace pzl
