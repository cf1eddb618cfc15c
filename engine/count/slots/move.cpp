#include "engine/count/slots/move.hpp"

#include <bit>
#include <cassert>

namespace pzl::layered {

void Move::begin_slot(const Plan& plan, Plan::Touch touch, Tracker& tracker, std::size_t depth,
                      bool backward) {
  const TrackedRule& rule = plan.rule(touch.rule);
  const Plan::Field& field = plan.field(touch.rule);
  tracker_ = &tracker;
  has_tolls_ = rule.has_tolls;
  word_ = field.word;
  shift_ = field.shift;
  opens_ = depth == (backward ? field.last_depth : field.first_depth);
  closes_ = depth == (backward ? field.first_depth : field.last_depth);
  mirror_ = backward ? rule.meeting : std::nullopt;
  write_mask_ = (Word{1} << rule.width) - 1;
  read_mask_ = opens_ ? 0 : write_mask_;
  bound_ = tracker.enter(touch.position);
  if (mirror_) bound_ = std::max(mirror_->total + 1, mirror_->modulus);
  if (opens_) bound_ = 1;
}

void Move::begin_block(std::size_t first_option, std::size_t options, std::size_t states) {
  first_option_ = first_option;
  options_ = options;
  stride_ = has_tolls_ ? 2 * options : options;
  all_options_ = (Word{1} << options) - 1;
  const std::size_t most_words = std::min<std::size_t>(1 << 18, meter_.memory() / 256);
  keeps_rows_ = states > 1 && bound_ <= 4 * states && bound_ * (stride_ + 1) <= most_words;
  constexpr std::size_t kFew = 16, kSmallShare = 64;
  has_few_states_ = keeps_rows_ && bound_ <= kFew + states / kSmallShare;
  if (!keeps_rows_) return;
  table_.reserve(bound_ * (stride_ + 1) * sizeof(Word));
  masks_ = table_.as<Word>();
  rows_ = masks_ + bound_;
  std::fill_n(masks_, bound_, kNoRow);
}

void Move::share() {
  for (Word state = 0; !tracker_->is_pure() && state < bound_; ++state) {
    if (masks_[state] != kNoRow) continue;
    masks_[state] = all_options_;
    meter_.spend(fill(state, masks_[state], rows_ + state * stride_));
  }
}

// Only one thread pays for a row that is kept. One that comes meanwhile makes its own.
Move::Row Move::make_row(Word state, Word allowed, Word* spare, Work& work) {
  Word expected = kNoRow;
  if (!keeps_rows_ || !__atomic_compare_exchange_n(masks_ + state, &expected, kBegun, false,
                                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    const Work cost = fill(state, allowed, spare);
    if (!keeps_rows_) work += cost;
    return {spare, allowed};
  }
  Word* const kept = rows_ + state * stride_;
  allowed = all_options_;
  work += fill(state, allowed, kept);
  __atomic_store_n(masks_ + state, allowed, __ATOMIC_RELEASE);
  return {kept, allowed};
}

Work Move::fill(Word state, Word& allowed, Word* row) {
  if (opens_) {
    state = tracker_->start();
  } else if (mirror_) {
    state = mirror_->partner(state);
  }
  Tracker& tracker = *tracker_;
  const std::optional<TrackedRule::Meeting> mirror = mirror_;
  const Word written = closes_ ? 0 : ~Word{0};
  Word dead = 0;
  Work calls = 0;
  for (Word left = allowed; left != 0; left &= left - 1, ++calls) {
    const int option = std::countr_zero(left);
    const Word next = tracker.next(state, first_option_ + option);
    const Word stored = mirror ? mirror->partner(next) : next;
    assert(next == kDead || closes_ || stored <= write_mask_);
    dead |= Word{next == kDead} << option;
    row[option] = stored << shift_ & written;
    if (has_tolls_) row[options_ + option] = tracker.toll();
  }
  allowed &= ~dead;
  return calls * tracker.cost();
}

}  // namespace pzl::layered
