#include "engine/cover/bitset/tuner.hpp"

#include <algorithm>
#include <bit>

namespace pzl::bitset {
namespace {

// A sweep costs about this much to set up.
constexpr Work kLeastTrial = 4'000;

// Until then, a wary tuner's first trial would cost more than sweeps could save.
constexpr Work kWaryStart = 1'000'000;

// An account may grow as the square root of the work: it is a fifth of the first millisecond, and
// under a hundredth of the first second.
bool can_afford(Work spent, Work total) {
  return UInt128{spent} * spent <= UInt128{total} * 40'000;
}

std::size_t size_class(Work branching) { return std::bit_width(branching) / 2; }

}  // namespace

bool Tuner::wants_second_look(std::size_t live, Work total) const {
  return live > reach_ / 2 && can_afford(on_second_looks_ + 50'000, total);
}

bool Tuner::add_to_record(std::size_t live, std::int64_t gain) {
  std::int64_t& record = records_[std::bit_width(live * live) % records_.size()];
  record += gain - record / 32;
  return record > 0;
}

void Tuner::sweep_gave_up(std::size_t live, Work spent) {
  on_giving_up_ += spent;
  reach_ = std::min(reach_, live * 7 / 8);
}

bool Tuner::wants_trial(std::size_t live, Work branching, Work total) const {
  if (wary_ && total < kWaryStart) return false;
  return !in_reach(live) && branching >= kLeastTrial && branching <= kSweepLimit &&
         can_afford(on_trials_[size_class(branching)], total) &&
         can_afford(on_giving_up_ / 4, total);
}

void Tuner::note_trial(const Trial& trial) {
  if (trial.second_look) {
    on_second_looks_ += trial.branching + kLeastTrial;
    if (!trial.sweep_won) reach_ = std::min(reach_, std::max(trial.live - 1, reach_ * 7 / 8));
  } else {
    on_trials_[size_class(trial.branching)] += trial.sweeping;
  }
  if (wary_) {
    const auto saved = static_cast<std::int64_t>(trial.branching - trial.sweeping);
    const std::int64_t percent =
        trial.sweep_won ? 100 * saved / static_cast<std::int64_t>(trial.branching) : -50;
    if (!add_to_record(trial.live, percent)) {
      if (trial.second_look) reach_ = std::min(reach_, trial.live * 3 / 4);
      return;
    }
  }
  if (trial.sweep_won) {
    // After a clear win with a small sweep, a larger one is likely to win too.
    const bool bold = trial.sweeping < std::min(kSweepLimit / 16, trial.branching * 3 / 4);
    reach_ = std::max(reach_, bold ? trial.live * 5 / 4 : trial.live);
  }
}

}  // namespace pzl::bitset
