#include "engine/cover/bitset/batch/lane_search.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

// As on 256 lanes, with the rounds that a node spends on its forced moves.
constexpr Work kNodesPerRound = 170;
// Of one lane, so that all stacks together hold at most 32 MB.
constexpr std::size_t kMostStackWords = (128 << 10) / sizeof(Word);

template <class Visit>
void for_each_lane(std::size_t word, Word lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(lowest_index(word, lanes));
}

}  // namespace

LaneSearch::LaneSearch(const Model& model, const Matrix& matrix, bool wide)
    : matrix_(matrix),
      columns_(matrix),
      index_(model, matrix),
      given_options_(matrix, index_),
      board_(LaneBoard::make(matrix, wide)),
      words_(words_for(matrix.option_count())),
      lanes_(board_->lane_count()) {}

std::vector<LaneSearch::Finding> LaneSearch::count(std::span<const Part> parts, std::uint64_t limit,
                                                   Work budget, const Stop& stop) {
  parts_ = parts;
  limit_ = limit;
  most_nodes_ = budget / (1 + board_->round_work() / kNodesPerRound);
  progress_.clear();
  solutions_.resize(parts.size() * words_);
  for (Lane& lane : lanes_) lane.stack.clear();

  LaneBoard::Mask active{};
  while (!stop.requested()) {
    const LaneBoard::Mask fresh = fill_idle_lanes(active);
    for (std::size_t word = 0; word < active.size(); ++word) active[word] |= fresh[word];
    if (active == LaneBoard::Mask{}) break;
    note_verdicts(board_->play_round(fresh, active), active);
    work_ += board_->round_work();
  }

  std::vector<Finding> findings(parts.size());
  for (std::size_t part = 0; part < progress_.size(); ++part) {
    const Progress& progress = progress_[part];
    nodes_ += progress.nodes;
    if (progress.solutions >= limit) {
      findings[part] = {Finding::End::AtLimit, limit};
    } else if (progress.unfinished == 0) {
      findings[part] = {Finding::End::Whole, progress.solutions};
    }
  }
  return findings;
}

// A lane's own branches come first, so that a stack only ever holds those of the lane's part.
LaneBoard::Mask LaneSearch::fill_idle_lanes(const LaneBoard::Mask& active) {
  LaneBoard::Mask filled{};
  next_owner_ = 0;
  for (std::size_t word = 0; word < lanes_.size() / 64; ++word) {
    for_each_lane(word, ~active[word], [&](std::size_t lane) {
      if (resume(lane, lanes_[lane]) || employ(lane)) filled[word] |= bit_of(lane);
    });
  }
  return filled;
}

void LaneSearch::note_verdicts(const LaneBoard::Verdicts& verdicts, LaneBoard::Mask& active) {
  for (std::size_t word = 0; word < active.size(); ++word) {
    const Word ended = verdicts.dead[word] | verdicts.solved[word];
    active[word] &= ~ended;
    for_each_lane(word, verdicts.solved[word], [&](std::size_t lane) { note_solution(lane); });
    for_each_lane(word, ended,
                  [&](std::size_t lane) { --progress_[lanes_[lane].part].unfinished; });
    for_each_lane(word, verdicts.forked[word], [&](std::size_t lane) {
      note_fork(lane);
      if (progress_[lanes_[lane].part].is_dropped) active[word] &= ~bit_of(lane);
    });
  }
}

// Gives the lane the owner's newest branch, if there is one.
bool LaneSearch::resume(std::size_t lane, Lane& owner) {
  if (owner.stack.empty()) return false;
  if (progress_[owner.part].is_dropped) return owner.stack.clear(), false;
  lanes_[lane].part = owner.part;
  board_->write_tray(lane, std::span(owner.stack).last(words_));
  owner.stack.resize(owner.stack.size() - words_);
  return true;
}

// Gives the lane the next part, or failing that another lane's branch.
bool LaneSearch::employ(std::size_t lane) {
  if (progress_.size() < parts_.size()) {
    lanes_[lane].part = progress_.size();
    make_root(parts_[progress_.size()]);
    progress_.emplace_back();
    board_->write_tray(lane, root_);
    return true;
  }
  for (; next_owner_ < lanes_.size(); ++next_owner_) {
    if (resume(lane, lanes_[next_owner_])) return true;
  }
  return false;
}

void LaneSearch::note_fork(std::size_t lane) {
  Progress& progress = progress_[lanes_[lane].part];
  progress.nodes += 2;
  ++progress.unfinished;
  std::vector<Word>& stack = lanes_[lane].stack;
  if (progress.nodes > most_nodes_ || stack.size() + words_ > kMostStackWords) {
    progress.is_dropped = true;
    return;
  }
  stack.resize(stack.size() + words_);
  board_->read_tray(lane, std::span(stack).last(words_));
}

void LaneSearch::note_solution(std::size_t lane) {
  const std::size_t part = lanes_[lane].part;
  Progress& progress = progress_[part];
  if (++progress.solutions == 1)
    board_->read_tray(lane, std::span(solutions_).subspan(part * words_, words_));
  if (progress.solutions >= limit_) progress.is_dropped = true;
}

void LaneSearch::make_root(const Part& part) {
  given_options_.translate(part, restriction_);
  root_.assign(words_, restriction_.impossible ? 0 : ~Word{0});
  for (const std::uint32_t option : restriction_.ruled_out) root_[option / 64] &= ~bit_of(option);
  for (const std::uint32_t option : restriction_.forced) force(option);
}

// It is left alone in its first item, which is primary. The first pass does the rest.
void LaneSearch::force(std::uint32_t option) {
  const Word own = root_[option / 64] & bit_of(option);
  for (const Chunk& chunk : columns_.options_of(matrix_.entries_of(option).front().item)) {
    root_[chunk.word] &= ~chunk.bits;
  }
  root_[option / 64] |= own;
}

const Assignment& LaneSearch::solution(std::size_t part) {
  assignment_ = matrix_.defaults;
  for (std::size_t word = 0; word < words_; ++word) {
    for (Word bits = solutions_[part * words_ + word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t option = lowest_index(word, bits);
      if (option < matrix_.option_count()) apply_option(matrix_, option, assignment_);
    }
  }
  return assignment_;
}

}  // namespace pzl::bitset
