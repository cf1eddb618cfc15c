// What the steps of a LaneBoard share. `Lanes` is a vector of words, with a bit for each position.
//
// All code on Lanes is inlined into one function for each instruction set, and none passes them by
// value, which would depend on the set.
#pragma once

#include <span>

#include "engine/cover/bitset/batch/lane_plan.hpp"

namespace pzl::bitset {

// A compiler aligns a bare vector only as far as the default instruction set needs.
template <class Lanes>
struct alignas(sizeof(Lanes)) LanePlane {
  Lanes bits;
};

// Where a solution may have the fact, and where it must.
template <class Lanes>
struct alignas(2 * sizeof(Lanes)) LaneFact {
  Lanes live, sure;
};

// over[n] has the lanes in which more than n of the things added are set.
template <class Lanes, std::size_t kDepth>
struct LaneTally {
  Lanes over[kDepth]{};

  [[gnu::always_inline]] void add(const Lanes& lanes) {
    for (std::size_t n = kDepth - 1; n > 0; --n) over[n] |= over[n - 1] & lanes;
    over[0] |= lanes;
  }
};

template <class Lanes>
[[gnu::always_inline]] inline bool any_lane(const Lanes& lanes) {
  std::uint64_t any = 0;
  for (std::size_t word = 0; word < sizeof(Lanes) / sizeof any; ++word) any |= lanes[word];
  return any != 0;
}

template <class Element>
[[gnu::always_inline]] inline Element& referent(Element* array, std::size_t ref) {
  const std::size_t offset = ref * (sizeof(Element) / LanePlan::kScale);
  return *reinterpret_cast<Element*>(reinterpret_cast<char*>(array) + offset);
}

// Reads on in a LanePlan::Stream.
[[gnu::always_inline]] inline std::span<const LanePlan::Ref> next_list(
    const LanePlan::Ref*& stream) {
  const std::span<const LanePlan::Ref> list(stream + 1, *stream);
  stream += list.size() + 1;
  return list;
}

}  // namespace pzl::bitset
