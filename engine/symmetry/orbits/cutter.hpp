// Cuts a count down by the symmetries of the rules, a little more with each turn that it is given.
//
// It splits cases, the largest first, for as long as they have symmetries. Where those are very
// many it also fills the slots in order, and merges the cases that leave isomorphic rules; whenever
// few cases are left of that, the splitting starts again from them.
#pragma once

#include <cmath>
#include <map>

#include "engine/symmetry/cut.hpp"
#include "engine/symmetry/orbits/branches.hpp"

namespace pzl::orbits {

class Cutter {
 public:
  struct Options {
    std::size_t sectors, bytes;
    double many_symmetries;
    bool counts;  // If not, its cuts only keep whether there is a solution.
  };

  // The problem and the stop must outlive it.
  Cutter(const Problem& problem, Part forced, Options options, const Stop& stop);
  Cutter(const Cutter&) = delete;

  // Goes on until its work in all is about `until`, or at most twice that. A split may cost its
  // case's share of `worth`. Throws Stopped.
  void run(double until, double worth);
  bool is_finished() const {
    return is_too_large_ || (start_ && to_split_.empty() && level_.empty());
  }
  double work() const { return effort_.spent; }
  // Whether it has just one case, which it may yet narrow.
  bool is_on_trunk() const { return to_split_.size() == 1 && settled_.empty(); }
  bool has_met_symmetry() const { return effort_.has_met_symmetry; }
  // How many symmetries there are; 1 until that is known.
  double order() const { return order_; }

  // The best so far, the largest sectors first. Its sectors serve for the total, not for classes.
  Cut cut() const;
  bool has_refuted() const { return best_.empty(); }
  // A guess at the part of the search that this leaves.
  double share() const { return share_of(best_); }
  // The best so far that has just one sector.
  Sector trunk() const { return sector_of(trunk_); }

 private:
  struct Case {
    std::vector<Literal> taken, denied;
    Integer weight = 1;
    double share = 1;
    bool is_rigid = false;

    bool operator<(const Case& other) const { return share < other.share; }
  };
  // A case, and how it splits by its first open slot.
  struct Pending {
    Case own;
    std::size_t slot = 0;
    std::vector<Branch> branches;
  };
  using Level = std::map<std::vector<std::int32_t>, Pending>;  // By canonical form.

  static double share_of(const std::vector<Case>& cases);
  Sector sector_of(const Case& one) const;
  Position position_of(const Case& one) const;
  static std::vector<Case> children(const Case& parent, const Position& before,
                                    const std::vector<Branch>& branches);
  void begin();
  void split_largest();
  void keep_if_best();
  std::pair<Level::key_type, Pending> pending(Case one);
  void merge_one();
  void end_level();

  const Problem& problem_;
  const Part forced_;
  const Options options_;
  Effort effort_;
  LiteralRules rules_;
  std::optional<Position> start_;
  bool is_too_large_ = false;
  double order_ = 1;

  std::vector<Case> to_split_, settled_;  // Together they stand for all. The first is a heap.
  double split_work_ = 0;                 // Of the last.
  std::vector<Case> best_ = std::vector<Case>(1);
  Case trunk_;

  Level level_, next_level_;  // These do too, unless both are empty.
  std::size_t slot_ = 0, next_bytes_ = 0;
  bool has_merged_ = false;
  // The splitting starts again from a level whose size times its share is the least so far.
  double least_burden_ = HUGE_VAL;
  double split_lead_ = 0;  // The two get equal work.
};

}  // namespace pzl::orbits
