#include "engine/cover/bitset/dense/dense_tree.hpp"

#include <algorithm>
#include <cassert>

#include "base/lists.hpp"

namespace pzl::bitset {
namespace {

// A look for blocking options reads the allies of a column's options. It pays for a column that has
// a small share of the live ones, and is kept short at any node.
constexpr std::uint32_t kLiveOptionsPerLook = 12, kLongestLook = 200;
// Below the root, a node gives up after so many looks in a row that found none.
constexpr std::size_t kMostLooksInVain = 8;
constexpr std::size_t kMostWordsLookedAt = std::size_t{1} << 23;
// Leaving one gap tells little while there is room for many more: each counts as so many branches.
constexpr std::int32_t kWaysPerGap = 4;

template <class Visit>
void for_each_common(const Word* one, const Word* other, Extent extent, Visit visit) {
  for (std::size_t word = extent.first; word < extent.end; ++word) {
    for (Word bits = one[word] & other[word]; bits != 0; bits &= bits - 1) {
      if (!visit(lowest_index(word, bits))) return;
    }
  }
}

bool has(const Word* set, std::uint32_t option) { return (set[option / 64] & bit_of(option)) != 0; }
Extent all_of(const Frame& frame) { return {0, static_cast<std::uint32_t>(frame.width())}; }

}  // namespace

bool DenseTree::fits(const Matrix& matrix) {
  constexpr std::size_t kMostWords = std::size_t{1} << 22;
  std::size_t columns = 0, depth = 0;
  for (const Item& item : matrix.items) {
    if (!item.primary && !is_optional_cell(item)) continue;
    ++columns;
    depth += std::clamp<std::size_t>(item.most, 1, matrix.option_count() + 1);
  }
  return matrix.checks.empty() && columns < 1U << kColumnBits &&
         matrix.option_count() < 1U << (31 - kColumnBits) &&
         depth * words_for(matrix.option_count()) <= kMostWords;
}

// The cost of a move in the sparse tree, over that in this one. A small matrix needs neither, and
// one of short, plain options is nearly all swept.
double DenseTree::appeal(const Columns& columns) {
  constexpr double kFewOptions = 128, kShortOption = 8;
  const Matrix& matrix = columns.matrix();
  const auto options = static_cast<double>(matrix.option_count());
  const double length = static_cast<double>(matrix.entries.size()) / std::max(options, 1.0);
  std::vector<double> counts(matrix.items.size());
  bool is_coloured = false;
  for (const Entry& entry : matrix.entries) {
    ++counts[entry.item];
    is_coloured |= entry.colour != 0;
  }
  if (options <= kFewOptions || (length < kShortOption && !is_coloured)) return 0;
  double clashes = 0, words = options / 64;
  for (std::uint32_t item = 0; item < counts.size(); ++item) {
    if (counts[item] == 0) continue;
    if (has_room_for_one(matrix.items[item])) clashes += counts[item] * counts[item] / options;
    const std::span<const Chunk> column = columns.options_of(item);
    if (item < matrix.primary_count) words += 3 + column.back().word - column.front().word;
  }
  return std::min(clashes, options) * length / words;
}

DenseTree::DenseTree(const Columns& columns, const Kernels& kernels)
    : columns_(columns), kernels_(word_kernels_for(kernels)), fillers_(columns) {
  frames_.emplace_back(columns, kernels_, nullptr, work_);
  scratch_.resize(frames_[0].width());
}

void DenseTree::start(const Restriction& restriction) {
  if (restriction_ == restriction) {
    while (nodes_.size() > 1) ascend();
    return;
  }
  restriction_ = restriction;
  marks_.clear();
  taken_.clear();
  candidates_.clear();
  candidates_in_frame_.clear();
  nodes_.assign(1, {.frame = &frames_.front()});
  nodes_[0].forked = !restrict_root(nodes_[0]);
}

bool DenseTree::restrict_root(Node& root) {
  const Matrix& matrix = columns_.matrix();
  const Restriction& restriction = *restriction_;
  std::vector<bool> is_single(matrix.items.size());
  for (std::uint32_t item = 0; item < matrix.primary_count; ++item) {
    is_single[item] = is_covered_once(matrix.items[item]);
  }
  for (const std::uint32_t item : restriction.promoted) is_single[item] = true;
  spare_.clear();
  std::vector<std::uint32_t> tallied;
  for (const Fillers::Filler& filler : fillers_.all) {
    if (std::ranges::binary_search(restriction.ruled_out, filler.option)) continue;
    spare_.push_back(filler);
    is_single[filler.gap] = false;
    if (filler.tallied) tallied.push_back(filler.gap);
  }
  root.frame->take_matrix(
      indices_where(is_single.size(), [&](std::uint32_t item) { return is_single[item]; }), tallied,
      fillers_.tally);
  open_all(root);

  Word* const options = live(root);
  for (const std::uint32_t option : restriction.ruled_out) options[option / 64] &= ~bit_of(option);
  std::vector<std::uint32_t> forced = restriction.forced;
  for (const Fillers::Filler& filler : spare_) {
    options[filler.option / 64] &= ~bit_of(filler.option);
    if (!std::ranges::binary_search(restriction.forced, filler.option)) continue;
    std::erase(forced, filler.option);
    for (const Chunk& chunk : columns_.options_of(filler.gap)) options[chunk.word] &= ~chunk.bits;
  }
  work_ += 200 + 4 * matrix.items.size() + restriction.ruled_out.size();
  return !restriction.impossible &&
         std::ranges::all_of(forced, [&](std::uint32_t option) { return take(root, option); });
}

// Enough for the node and a child.
void DenseTree::make_room(const Node& node) {
  const std::size_t words = node.first_word + 4 * node.frame->width();
  if (words_.size() < words) words_.resize(2 * words);
  const std::size_t scores = node.first_score + 2 * node.scores + 1;
  if (scores_.size() < scores) scores_.resize(2 * scores);
}

// In the node's frame, every option is live and every single open.
void DenseTree::open_all(Node& node) {
  const Frame& frame = *node.frame;
  node.scores = static_cast<std::uint32_t>(frame.singles.size());
  make_room(node);
  for (std::uint32_t at = 0; at < node.scores; ++at) scores_[node.first_score + at] = at;
  std::fill_n(live(node), 2 * frame.width(), 0);
  std::fill_n(live(node), frame.size() / 64, ~Word{0});
  if (frame.size() % 64 != 0) live(node)[frame.size() / 64] = bit_of(frame.size()) - 1;
}

// Returns false if the option is not live.
inline bool DenseTree::take(const Node& node, std::uint32_t option) {
  Word* const options = live(node);
  if (!has(options, option)) return false;
  const std::size_t width = node.frame->width();
  const Word* allies = node.frame->allies(option);
  for (std::size_t word = 0; word < width; ++word) options[word] &= allies[word];
  chosen(node)[option / 64] |= bit_of(option);
  taken_.push_back(node.frame->original(option));
  work_ += 12 + width / 2;
  return true;
}

inline DenseTree::Finding DenseTree::take_all(const Node& node, const Word* options) {
  Finding finding = Finding::Nothing;
  for (std::size_t word = 0; word < node.frame->width(); ++word) {
    for (Word bits = options[word] & ~chosen(node)[word]; bits != 0; bits &= bits - 1) {
      if (!take(node, lowest_index(word, bits))) return Finding::DeadEnd;
      finding = Finding::Change;
    }
  }
  return finding;
}

DenseTree::Finding DenseTree::meet_quotas(Node& node) {
  const Frame& frame = *node.frame;
  Word* const options = live(node);
  const Word* const taken = chosen(node);
  Finding finding = Finding::Nothing;
  for (std::size_t set = 0; set < frame.counted.size(); ++set) {
    const Word* column = frame.counted[set];
    const Extent extent = frame.counted.extent(set);
    const auto [need, room] = frame.quotas[set];
    const auto have = static_cast<std::int32_t>(kernels_.count_common(column, taken, extent));
    const auto most = static_cast<std::int32_t>(kernels_.count_common(column, options, extent));
    work_ += 8 + extent.end - extent.first;
    if (have > room || most < need || need > room) return Finding::DeadEnd;
    if (have == most) continue;
    if (have == room) {
      for (std::size_t at = extent.first; at < extent.end; ++at)
        options[at] &= ~column[at] | taken[at];
      finding = Finding::Change;
    } else if (most == need) {
      for (std::size_t at = 0; at < frame.width(); ++at) scratch_[at] = column[at] & options[at];
      return take_all(node, scratch_.data());
    } else if (have < need && most - need + 1 < node.pivot.ways) {
      node.pivot = {column, most - need + 1, false, true};
    }
  }
  return finding;
}

// Makes the forced moves. Returns false at a dead end.
inline bool DenseTree::settle(Node& node) {
  const Frame& frame = *node.frame;
  for (;;) {
    Finding finding = Finding::Nothing;
    do {
      node.pivot = {};
      if (frame.counted.size() > 0) finding = meet_quotas(node);
    } while (finding == Finding::Change);
    if (finding == Finding::DeadEnd) return false;

    // The parent's scores are kept for its other children.
    const Node* parent = nodes_.size() > 1 ? &node - 1 : nullptr;
    const std::uint32_t own = parent ? parent->first_score + parent->scores : 0;
    const Census census = kernels_.take_census(frame.singles.table(), open(node), live(node),
                                               scores_.data() + own, scratch_.data());
    work_ += 25 + census.read * (3 + frame.width()) / 2;
    if (census.has_empty) return false;
    node.first_score = own;
    node.scores = static_cast<std::uint32_t>(census.open);
    finding = take_all(node, scratch_.data());
    if (finding == Finding::DeadEnd) return false;
    if (finding == Finding::Change) continue;
    if (const auto ways = static_cast<std::int32_t>(count_in(census.least));
        census.open > 0 && ways <= node.pivot.ways) {
      node.pivot = {frame.singles[column_in(census.least)], ways, true, true};
    }
    node.live_count = kernels_.count_common(live(node), live(node), all_of(frame)) -
                      kernels_.count_common(chosen(node), chosen(node), all_of(frame));
    return true;
  }
}

// Returns whether the tally can still meet its quota.
bool DenseTree::count_gaps(Node& node) {
  const Frame& frame = *node.frame;
  std::int32_t sure = 0, possible = 0;
  Pivot scarcest;
  for (std::size_t set = 0; set < frame.gaps.size(); ++set) {
    const Extent extent = frame.gaps.extent(set);
    if (kernels_.count_common(frame.gaps[set], chosen(node), extent) > 0) continue;
    const auto count =
        static_cast<std::int32_t>(kernels_.count_common(frame.gaps[set], live(node), extent));
    possible += frame.weights[set];
    if (count == 0) {
      sure += frame.weights[set];
    } else if (count < scarcest.ways) {
      scarcest = {frame.gaps[set], count};
    }
  }
  work_ += frame.gaps.size() * (5 + frame.width() / 2);
  const std::int32_t room = frame.gap_quota.room - sure;
  if (room < 0 || possible < frame.gap_quota.need) return false;
  if (scarcest.options && scarcest.ways + kWaysPerGap * room < node.pivot.ways) {
    node.pivot = {scarcest.options, scarcest.ways, false, room == 0};
  }
  return true;
}

// One live option of the column is yet to be taken, so whatever is an ally of none is dropped.
// Returns whether there was any such.
bool DenseTree::keep_allies(const Node& node, const Word* column, Extent extent) {
  const std::size_t width = node.frame->width();
  Word* const options = live(node);
  Word* const blocking = scratch_.data();
  const Word* const taken = chosen(node);
  for (std::size_t word = 0; word < width; ++word) blocking[word] = options[word] & ~taken[word];
  Word any = 1;
  for_each_common(column, options, extent, [&](std::uint32_t option) {
    const Word* allies = node.frame->allies(option);
    Word left = 0;
    for (std::size_t word = 0; word < width; ++word) left |= blocking[word] &= ~allies[word];
    work_ += 8 + width / 2;
    return (any = left) != 0;
  });
  if (any == 0) return false;
  for (std::size_t word = 0; word < width; ++word) options[word] &= ~blocking[word];
  return true;
}

// Looks at the scarce singles, the scarcest first. Returns whether any option was dropped.
bool DenseTree::drop_blocking(const Node& node) {
  const std::uint32_t most = std::min(node.live_count / kLiveOptionsPerLook, kLongestLook);
  if (most < static_cast<std::uint32_t>(node.pivot.ways)) return false;
  scarce_.clear();
  for (const Score score : open(node)) {
    if (count_in(score) <= most) scarce_.push_back(score);
  }
  std::ranges::sort(scarce_);
  const Sets& singles = node.frame->singles;
  bool dropped = false;
  std::size_t words = 0, in_vain = 0;
  for (const Score score : scarce_) {
    if ((words += count_in(score) * node.frame->width()) > kMostWordsLookedAt) break;
    const std::uint32_t set = column_in(score);
    if (keep_allies(node, singles[set], singles.extent(set))) {
      dropped = true;
      in_vain = 0;
    } else if (++in_vain >= kMostLooksInVain && nodes_.size() > 1) {
      break;
    }
  }
  work_ += 10 + node.scores + 20 * scarce_.size();
  return dropped;
}

void DenseTree::narrow(Node& node) {
  if (++node.level == frames_.size()) frames_.emplace_back(columns_, kernels_, node.frame, work_);
  Frame& frame = frames_[node.level];
  frame.take_rest(live(node), chosen(node), open(node));
  node.frame = &frame;
  open_all(node);
}

Fork DenseTree::fork() {
  Node& node = nodes_.back();
  if (!node.forked) node.fork = choose(node);
  node.forked = true;
  return node.fork;
}

// Returns false at a dead end.
bool DenseTree::simplify(Node& node) {
  if (!settle(node)) return false;
  for (std::uint32_t before = node.live_count; drop_blocking(node); before = node.live_count) {
    if (!settle(node)) return false;
    if (node.live_count > before - before / 8) break;
  }
  if (node.scores > 1 && 8 * words_for(node.live_count) <= 3 * node.frame->width()) {
    narrow(node);
    if (!settle(node)) return false;
  }
  return fillers_.tally == kNoIndex || count_gaps(node);
}

Fork DenseTree::choose(Node& node) {
  if (!simplify(node)) return {};
  if (node.live_count == 0) return {.solved = true};
  make_room(node);
  const Pivot& pivot = node.pivot;
  std::int32_t left = pivot.ways;
  for_each_common(pivot.options ? pivot.options : live(node), live(node), all_of(*node.frame),
                  [&](std::uint32_t option) {
                    if (has(chosen(node), option)) return true;
                    candidates_in_frame_.push_back(option);
                    candidates_.push_back(node.frame->original(option));
                    return --left > 0;
                  });
  return {.branches = static_cast<std::uint32_t>(candidates().size()) + !pivot.is_needed};
}

void DenseTree::descend(std::uint32_t branch) {
  const Node& parent = nodes_.back();
  assert(parent.forked && branch < parent.fork.branches);
  const std::size_t words = 2 * parent.frame->width();
  const Node child{.frame = parent.frame,
                   .level = parent.level,
                   .first_word = static_cast<std::uint32_t>(parent.first_word + words),
                   .first_score = parent.first_score,
                   .scores = parent.scores,
                   .first_taken = static_cast<std::uint32_t>(taken_.size()),
                   .first_candidate = static_cast<std::uint32_t>(candidates_.size())};
  std::copy_n(live(parent), words, live(child));
  const auto in_frame = std::span(candidates_in_frame_).subspan(parent.first_candidate);
  if (!parent.pivot.is_single) {
    for (const std::uint32_t option : in_frame.first(branch))
      live(child)[option / 64] ^= bit_of(option);
    work_ += branch;
  }
  if (branch < in_frame.size()) take(child, in_frame[branch]);
  nodes_.push_back(child);
}

void DenseTree::ascend() {
  const Node& node = nodes_.back();
  taken_.resize(node.first_taken);
  candidates_.resize(node.first_candidate);
  candidates_in_frame_.resize(node.first_candidate);
  nodes_.pop_back();
  if (marks_.size() > nodes_.size()) marks_.pop_back();
}

std::span<const std::uint32_t> DenseTree::taken() {
  if (spare_.empty() || !nodes_.back().fork.solved) return taken_;
  const Matrix& matrix = columns_.matrix();
  std::vector<bool> covered(matrix.items.size());
  for (const std::uint32_t option : taken_) {
    for (const Entry& entry : matrix.entries_of(option)) covered[entry.item] = true;
  }
  work_ += 50 + 20 * taken_.size() + spare_.size();
  solution_ = taken_;
  for (const Fillers::Filler& filler : spare_) {
    if (!covered[filler.gap]) solution_.push_back(filler.option);
  }
  return solution_;
}

Residue& DenseTree::residue() {
  prepare_residue();
  follow(marks_.size());
  return *residue_;
}

void DenseTree::prepare_residue() {
  if (!residue_) residue_.emplace(columns_);
  if (marks_.size() == nodes_.size()) marks_.pop_back();
  if (marks_.empty()) {
    residue_->restart({.ruled_out = restriction_->ruled_out, .promoted = restriction_->promoted});
  } else {
    residue_->undo(marks_.back());
  }
  while (marks_.size() + 1 < nodes_.size()) follow(marks_.size());
}

// Brings the residue from the node above to the one at this depth.
void DenseTree::follow(std::size_t depth) {
  const Node& node = nodes_[depth];
  const std::size_t end = depth + 1 < nodes_.size() ? nodes_[depth + 1].first_taken : taken_.size();
  for (std::size_t at = node.first_taken; at < end; ++at) {
    residue_->drop(taken_[at]);
    residue_->take(taken_[at]);
  }
  std::ranges::fill(scratch_, 0);
  const auto keep = [&](std::uint32_t option) { scratch_[option / 64] |= bit_of(option); };
  for_each_common(live(node), live(node), all_of(*node.frame), [&](std::uint32_t option) {
    keep(node.frame->original(option));
    return true;
  });
  for (const Fillers::Filler& filler : spare_) keep(filler.option);
  residue_->keep_only(scratch_);
  marks_.push_back(residue_->mark());
  work_ += 2 * node.live_count + spare_.size();
}

}  // namespace pzl::bitset
