// What a partition's rules know of one component: for each measure its number so far, and the
// numbers that it may still end with. Few such accounts turn up, so they are numbered, and the
// joining of two is worked out once.
#pragma once

#include "engine/count/slots/graphs/partition.hpp"

namespace pzl::layered {

class Accounts {
 public:
  using Id = std::uint32_t;
  static constexpr unsigned kIdBits = 24;
  // Of a component that can no longer keep the rules, whatever it joins.
  static constexpr Id kBroken = (1U << kIdBits) - 1;

  Accounts(const Partition& partition, Meter& meter);

  Id of_vertex(std::uint32_t vertex);
  // One with no vertices, which imposes the demand on any that it joins.
  Id of_demand(const Partition::Demand& demand, std::size_t option);
  Id joined(Id a, Id b);
  // Whether the component may end as it is.
  bool is_settled(Id account) const { return *rows_.count(account) != 0; }

 private:
  // A row has the number of each measure, followed by a bit for each number that is ruled out.
  bool rules_out(std::size_t measure, Word number) const {
    return (row_[starts_[measure] + 1 + number / 64] >> number % 64 & 1) != 0;
  }
  void set_ruled_out(std::size_t measure, Word number, bool is_out);
  Id name_row();

  const std::vector<Partition::Measure>& measures_;
  Meter& meter_;
  std::vector<std::size_t> starts_{0};
  std::vector<Word> row_;
  StateTable rows_;
  StateTable joins_;  // From a pair, to one more than their join.
};

}  // namespace pzl::layered
