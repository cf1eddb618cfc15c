// How many vertices are joined to a start, as numbers that the clauses leave nearly free. Cuts tie
// each to the edges where a model has it wrong. They are facts, so they need no guard.
#pragma once

#include <map>
#include <unordered_map>

#include "engine/sat/grouping.hpp"
#include "engine/sat/numbers.hpp"
#include "engine/sat/paths.hpp"
#include "engine/sat/usage.hpp"

namespace pzl::sat {

// All those of one network of edges, whose vertices are all there.
class Reaches {
 public:
  Reaches(Numbers& numbers, Network network)
      : numbers_(numbers), circuit_(numbers.circuit()), network_(std::move(network)) {}

  // Where this holds, every edge between joined vertices is there.
  void note_closed(Literal guard) { closed_ = guard == kFalse ? closed_ : guard; }
  // `counted` ascends. If it is empty, every vertex counts.
  Number& add(std::uint32_t start, const Group& counted, Needs needs, const Window& window);

  // Adds the clauses that tie the numbers of neighbours, for those that are new.
  void relate();
  // Adds clauses against the faults in a model, and returns whether there was any.
  bool add_against(const Holds& holds, Work& work);

 private:
  struct Count {
    std::uint32_t start;
    Needs needs;
    Literals at_least;  // From 0. Larger counts are not told apart from the last.
  };
  // The counts of one set of vertices. Those that have joined starts are equal.
  struct Field {
    Group counted;
    std::vector<Count> counts;
    std::unordered_map<std::uint32_t, std::uint32_t> by_start;
    std::size_t related = 0;

    bool counts_in(std::uint32_t at) const {
      return counted.empty() || std::ranges::binary_search(counted, at);
    }
  };
  class Round;

  void enter(const Group& counted, Count count);
  // 0 if there is no literal for it.
  Literal at_least(const Field& field, std::uint32_t start, std::size_t least) const;
  void relate(const Field& field, const Count& count);

  Numbers& numbers_;
  Circuit& circuit_;
  Network network_;
  Literal closed_ = kFalse;
  std::map<Group, Field> fields_;
};

}  // namespace pzl::sat
