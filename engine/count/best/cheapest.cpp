#include "engine/count/best/cheapest.hpp"

#include <array>

namespace pzl::layered {
namespace {

// The words of a row of the next depth. Its ties are 0 only while it is new.
enum : std::uint8_t { kCostWord, kWayWord, kTiesWord, kRowWords };
constexpr Word kNoTie = 1, kFirstTie = 2;

}  // namespace

Cheapest::Cheapest(std::size_t key_words, Meter& meter)
    : meter_(meter),
      words_(key_words),
      states_(meter),
      next_(meter),
      ties_(meter),
      keys_(kBatchSize * key_words),
      offers_(kBatchSize) {
  restart();
}

void Cheapest::restart() {
  for (const std::vector<Link>& links : links_) meter_.release(links.capacity() * sizeof(Link));
  links_.clear();
  states_.reserve((words_ + 2) * sizeof(Word));
  std::fill_n(states_.as<Word>(), words_ + 2, 0);
  size_ = 1;
  least_dropped_ = kNoCeiling;
  ways_per_state_ = 1;
  next_.reset(words_, kRowWords);
}

void Cheapest::merge() {
  meter_.spend(waiting_ * (2 * words_ + (next_.is_large() ? 30 : 15)));
  if (tie_count_ + waiting_ > tie_room_) {
    tie_room_ = 2 * tie_room_ + kBatchSize;
    ties_.reserve(tie_room_ * sizeof(Tie), tie_count_ * sizeof(Tie));
  }
  std::array<Word*, kBatchSize> rows{};
  next_.reach(keys_.data(), {rows.data(), waiting_});
  for (std::size_t at = 0; at < waiting_; ++at) {
    Word* row = rows[at];
    const Offer& offered = offers_[at];
    if (row[kTiesWord] == 0 || offered.cost < static_cast<Cost>(row[kCostWord])) {
      row[kCostWord] = offered.cost;
      row[kWayWord] = offered.way;
      row[kTiesWord] = kNoTie;
    } else if (offered.cost == static_cast<Cost>(row[kCostWord])) {
      ties_.as<Tie>()[tie_count_] = {offered.way, row[kTiesWord]};
      row[kTiesWord] = kFirstTie + tie_count_++;
    }
  }
  waiting_ = 0;
}

// The cost of the first state that there is no room for, and how many of that cost are kept.
std::pair<Cost, std::size_t> Cheapest::cut_for(std::size_t width) {
  if (next_.size() <= width) return {kNoCeiling, 0};
  meter_.spend(15 * next_.size());
  std::vector<Cost> costs(next_.size());
  for (std::size_t row = 0; row < costs.size(); ++row) {
    costs[row] = static_cast<Cost>(next_.count(row)[kCostWord]);
  }
  const auto first_out = costs.begin() + static_cast<std::ptrdiff_t>(width);
  std::nth_element(costs.begin(), first_out, costs.end());
  return {*first_out, std::count(costs.begin(), first_out, *first_out)};
}

void Cheapest::link(const Word* row, std::vector<Link>& links) const {
  constexpr std::uint32_t kParentMask = INT32_MAX;
  for (Tie tie{row[kWayWord], row[kTiesWord]};; tie = ties_.as<Tie>()[tie.next - kFirstTie]) {
    links.push_back({static_cast<std::uint32_t>(tie.way >> 32) & kParentMask, tie.next == kNoTie,
                     static_cast<std::uint32_t>(tie.way)});
    if (tie.next == kNoTie) return;
  }
}

void Cheapest::advance(std::size_t width) {
  merge();
  auto [cut, at_cut] = cut_for(width);
  least_dropped_ = std::min(least_dropped_, cut);
  const std::size_t kept = std::min(next_.size(), width);
  if (kept + tie_count_ > INT32_MAX) throw GiveUp();
  meter_.spend(300 + kept * (15 + words_) + 10 * tie_count_);
  states_.reserve(kept * (words_ + 2) * sizeof(Word));
  meter_.hold((kept + tie_count_) * sizeof(Link));
  std::vector<Link>& links = links_.emplace_back();
  links.reserve(kept + tie_count_);

  Word* state = states_.as<Word>();
  for (std::size_t row = 0; row < next_.size(); ++row) {
    const auto least = static_cast<Cost>(next_.count(row)[kCostWord]);
    if (least > cut || (least == cut && at_cut == 0)) continue;
    if (least == cut) --at_cut;
    for (std::size_t word = 0; word <= words_; ++word) *state++ = next_.key(row)[word];
    *state++ = links.size();
    link(next_.count(row), links);
  }
  size_ = kept;
  if (kept > 0) ways_per_state_ *= static_cast<double>(tried_) / static_cast<double>(next_.size());
  tie_count_ = tried_ = 0;
  next_.reset(words_, kRowWords, next_.size() + next_.size() / 4 + kBatchSize);
}

}  // namespace pzl::layered
