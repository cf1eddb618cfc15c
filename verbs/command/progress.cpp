#include "verbs/command/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "cli/posix/messages.hpp"

namespace pzl {
namespace {

constexpr double kSecondsBetweenShows = 0.2;

std::string rough_number(double number) {
  if (number >= 1e12) return fmt::format("{:.2g}", number);
  if (number >= 1e9) return fmt::format("{:.1f}G", number / 1e9);
  if (number >= 1e6) return fmt::format("{:.1f}M", number / 1e6);
  if (number >= 1e3) return fmt::format("{:.1f}k", number / 1e3);
  return fmt::format("{:.0f}", number);
}

std::string progress_bar(double share) {
  constexpr double kBarWidth = 10;
  const std::string done(static_cast<std::size_t>(share * kBarWidth), '#');
  return fmt::format("[{:.<10}] {:.1f}%", done, std::floor(share * 1000) / 10);
}

}  // namespace

std::string rough_duration(double seconds) {
  constexpr double kMinute = 60, kHour = 60 * kMinute, kDay = 24 * kHour, kYear = 365.25 * kDay;
  if (seconds < 2 * kMinute) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 2 * kHour) return fmt::format("{:.0f} min", seconds / kMinute);
  if (seconds < 2 * kDay) return fmt::format("{:.0f} h", seconds / kHour);
  if (seconds < 2 * kYear) return fmt::format("{:.0f} days", seconds / kDay);
  return rough_number(seconds / kYear) + " years";
}

void ProgressMeter::show(double share, const Integer& so_far) {
  const Sample now{watch_.seconds(), std::clamp(share, 0.0, 1.0), so_far};
  if (!first_) first_ = now;
  if (now.seconds < next_show_) return;
  next_show_ = now.seconds + kSecondsBetweenShows;
  if (!can_show_progress()) return;

  std::string line = now.share > 0 ? progress_bar(now.share) : rough_duration(now.seconds);
  line += "  ";
  line += so_far.bits() < 50 ? counted(so_far, noun_)
                             : fmt::format("{} {}s", rough_number(so_far.to_double()), noun_);
  const double seconds = now.seconds - first_->seconds, gain = now.share - first_->share;
  if (seconds > 0) {
    line += fmt::format("  {}/s", rough_number((so_far - first_->so_far).to_double() / seconds));
  }
  if (gain > 0) line += fmt::format("  {} left", rough_duration((1 - now.share) * seconds / gain));
  show_progress(line);
}

}  // namespace pzl
