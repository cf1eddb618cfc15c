// Counts the solutions of many parts of one small matrix side by side, such as a file of sudokus.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/cover/bitset/batch/given_options.hpp"
#include "engine/cover/bitset/batch/lane_board.hpp"

namespace pzl::bitset {

// Each lane goes depth first through a part. When no part is waiting, idle lanes take over branches
// of the others. A part's tree depends on that part alone, but the order of its nodes does not.
class LaneSearch {
 public:
  struct Finding {
    enum class End : std::uint8_t { Unfinished, Whole, AtLimit };

    End end = End::Unfinished;
    std::uint64_t solutions = 0;
  };

  // The matrix must outlive it, and fit a LanePlan.
  LaneSearch(const Model& model, const Matrix& matrix, bool wide);

  // A part is left unfinished once it has cost about `budget`, or if it is very deep. A request to
  // stop ends the count at once.
  std::vector<Finding> count(std::span<const Part> parts, std::uint64_t limit, Work budget,
                             const Stop& stop);
  // One of those that the last `count` found in this part.
  const Assignment& solution(std::size_t part);

  std::uint64_t nodes() const { return nodes_; }
  Work work() const { return work_; }

 private:
  struct Lane {
    std::size_t part = 0;
    std::vector<Word> stack;  // The rows of the branches that it has yet to enter.
  };
  struct Progress {
    std::uint64_t solutions = 0;
    std::uint64_t nodes = 1;
    std::uint64_t unfinished = 1;  // Branches, on the board or on a stack.
    bool is_dropped = false;       // It has reached the limit, or is left unfinished.
  };

  void make_root(const Part& part);
  void force(std::uint32_t option);
  void note_fork(std::size_t lane);
  void note_solution(std::size_t lane);
  LaneBoard::Mask fill_idle_lanes(const LaneBoard::Mask& active);
  void note_verdicts(const LaneBoard::Verdicts& verdicts, LaneBoard::Mask& active);
  bool resume(std::size_t lane, Lane& owner);
  bool employ(std::size_t lane);

  const Matrix& matrix_;
  const Columns columns_;
  const DecisionIndex index_;
  const GivenOptions given_options_;
  const std::unique_ptr<LaneBoard> board_;
  const std::size_t words_;  // Of a row.
  std::vector<Lane> lanes_;
  std::vector<Word> root_, solutions_;
  Restriction restriction_;
  Assignment assignment_;
  std::uint64_t nodes_ = 0;
  Work work_ = 0;

  // Of the current `count`.
  std::span<const Part> parts_;
  std::vector<Progress> progress_;  // Of the parts that have begun.
  std::uint64_t limit_ = 0, most_nodes_ = 0;
  std::size_t next_owner_ = 0;  // In this round, the lanes before it have no branch to give.
};

}  // namespace pzl::bitset
