// How many vertices are joined to a start, as numbers that the clauses leave nearly free. Cuts tie
// each to the edges where a model has it wrong. They are facts, so they need no guard.
#pragma once

#include <map>
#include <unordered_map>

#include "engine/sat/grouping.hpp"
#include "engine/sat/paths.hpp"
#include "engine/sat/sums.hpp"
#include "engine/sat/usage.hpp"

namespace pzl::sat {

// All those of one network of edges, whose vertices are all there.
class Reaches {
 public:
  Reaches(Sums& sums, Network network)
      : sums_(sums),
        numbers_(sums.numbers()),
        circuit_(numbers_.circuit()),
        network_(std::move(network)) {}

  // Where this holds, every edge between joined vertices is there.
  void note_closed(Literal guard) { closed_ = guard == kFalse ? closed_ : guard; }
  // Per vertex, a listed number. An edge is there just if those of its ends are equal.
  void note_labels(std::vector<Number*> labels) {
    labels_ = std::move(labels);
    closed_ = kTrue;
  }
  // `counted` ascends. If it is empty, every vertex counts.
  Number& add(std::uint32_t start, const Group& counted, Needs needs, const Window& window);

  // Adds the clauses that tie the numbers of neighbours, for those that are new.
  void relate();
  // Adds clauses against the faults in a model, and returns whether there was any. A fact holds
  // in every model.
  bool add_against(const Holds& holds, const Holds& is_fact, Work& work);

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
    // For a set of one, or else 0: it holds if a vertex with no count here is joined to that one.
    Literal elsewhere = 0;

    bool counts_in(std::uint32_t at) const {
      return counted.empty() || std::ranges::binary_search(counted, at);
    }
  };
  // The vertices within so many edges of a centre, nearest first.
  struct Ball {
    std::size_t radius;
    Group vertices, distances;
    std::unordered_map<std::uint32_t, std::uint32_t> places;  // In those two lists.
  };
  class Round;

  Field& field_of(const Group& counted);
  void enter(Field& field, Count count);
  // 0 if there is no literal for it.
  Literal at_least(const Field& field, std::uint32_t start, std::size_t least) const;
  void relate(const Field& field, const Count& count);
  // For a set of one: a literal that holds if the start is joined to it, or else 0.
  Literal sign_of_joining(const Field& field, std::uint32_t start) const;

  // members.cpp.
  void count_members(const Holds& is_fact);
  Ball ball_round(std::uint32_t start, std::size_t radius, const Holds& is_fact);
  Literal member(std::uint32_t start, std::uint32_t at);
  void add_up(const Ball& ball, const Literals& size);
  Literals spread_in(const Ball& ball, const Literals& members);
  void share_out(const Field& field);

  Sums& sums_;
  Numbers& numbers_;
  Circuit& circuit_;
  Network network_;
  Literal closed_ = kFalse;
  std::vector<Number*> labels_;
  std::map<Group, Field> fields_;
  std::size_t rounds_ = 0;  // Of cuts.
};

}  // namespace pzl::sat
