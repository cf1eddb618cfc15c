#include "verbs/command/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "show/explain/phrases.hpp"

namespace pzl {
namespace {

constexpr double kSecondsBetweenShows = 0.2;

std::string progress_bar(double share) {
  constexpr double kBarWidth = 10;
  const std::string done(static_cast<std::size_t>(share * kBarWidth), '#');
  return fmt::format("[{:.<10}] {:.1f}%", done, std::floor(share * 1000) / 10);
}

}  // namespace

void ProgressMeter::show_best(const std::optional<Integer>& best, const Integer& bound) {
  const double seconds = watch_.seconds();
  if (seconds < next_show_) return;
  next_show_ = seconds + kSecondsBetweenShows;
  const auto brief = [](const Integer& n) {
    return n.bits() < 50 ? n.str() : rough_number(n.to_double());
  };
  host_.show_progress(fmt::format("{}  {}  bound: {}", rough_duration(seconds),
                                  best ? "best so far: " + brief(*best) : "no solution yet",
                                  brief(bound)));
}

void ProgressMeter::show(double share, const Integer& so_far) {
  const Sample now{watch_.seconds(), std::clamp(share, 0.0, 1.0), so_far};
  if (!first_) first_ = now;
  if (now.seconds < next_show_) return;
  next_show_ = now.seconds + kSecondsBetweenShows;

  std::string line = now.share > 0 ? progress_bar(now.share) : rough_duration(now.seconds);
  line += "  ";
  line += so_far.bits() < 50 ? counted(so_far, noun_)
                             : fmt::format("{} {}s", rough_number(so_far.to_double()), noun_);
  const double seconds = now.seconds - first_->seconds, gain = now.share - first_->share;
  if (seconds > 0) {
    line += fmt::format("  {}/s", rough_number((so_far - first_->so_far).to_double() / seconds));
  }
  if (gain > 0) line += fmt::format("  {} left", rough_duration((1 - now.share) * seconds / gain));
  host_.show_progress(line);
}

}  // namespace pzl
