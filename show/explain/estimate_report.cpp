#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"

namespace pzl {
namespace {

// To three figures, by `round`.
Integer rounded_count(long double count, long double (*round)(long double)) {
  const long double zeros = count < 1000 ? 0 : std::floor(std::log10(count)) - 2;
  const auto figures = static_cast<std::int64_t>(round(count / std::pow(10.0L, zeros)));
  return power(10, static_cast<std::uint64_t>(zeros)) * figures;
}

std::string short_count(const Integer& count) {
  constexpr std::size_t kMostDigitsInFull = 15;
  const std::string digits = count.str();
  if (digits.size() <= kMostDigitsInFull) return grouped_digits(count);
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

double finite_seconds(long double seconds) {
  return static_cast<double>(std::min(seconds, 1e300L));
}

struct EstimateFigures {
  explicit EstimateFigures(const Estimate& estimate)
      : value(estimate.exact ? estimate.exact->count
                             : rounded_count(estimate.solutions.value, roundl)),
        low(estimate.exact ? value : rounded_count(estimate.solutions.low, floorl)),
        seconds(finite_seconds(estimate.seconds.value)),
        seconds_low(finite_seconds(estimate.seconds.low)) {
    if (const auto& most = estimate.solutions.high) {
      high = estimate.exact ? value : rounded_count(*most, ceill);
    }
    if (const auto& most = estimate.seconds.high) seconds_high = finite_seconds(*most);
  }

  Integer value, low;
  std::optional<Integer> high;
  double seconds, seconds_low;
  std::optional<double> seconds_high;
};

}  // namespace

std::string estimate_json(const Puzzle& puzzle, const Estimate& estimate) {
  const EstimateFigures figures(estimate);
  JsonObject json("estimate");
  json.boolean("exact", estimate.exact.has_value()).count("estimate", figures.value);
  json.count("low", figures.low)
      .raw("high", figures.high ? json_string(figures.high->str()) : "null");
  json.raw("seconds", fmt::format("{:.3g}", figures.seconds));
  json.raw("seconds_low", fmt::format("{:.3g}", figures.seconds_low));
  json.raw("seconds_high",
           figures.seconds_high ? fmt::format("{:.3g}", *figures.seconds_high) : "null");
  json.number("samples", estimate.samples).text("up_to", up_to_name(puzzle.model.up_to));
  return json.raw("params", params_json(puzzle)).text("engine", estimate.engine).line();
}

std::string estimate_text(const Puzzle& puzzle, const Estimate& estimate,
                          const std::string& prefix) {
  const UpTo up_to = puzzle.model.up_to;
  if (estimate.exact) {
    return fmt::format("{}no estimate needed, the count is quick: {}\n", prefix,
                       count_sentence(*estimate.exact, up_to));
  }
  const EstimateFigures figures(estimate);
  const std::string solutions = "solutions" + std::string(up_to_phrase(up_to));
  std::string count = "no estimate of the solutions, and no upper bound: the sample met none";
  if (figures.high) {
    count = fmt::format("about {} {} ({} to {}, with 95% confidence)", short_count(figures.value),
                        solutions, short_count(figures.low), short_count(*figures.high));
  } else if (figures.value > 0) {
    count = fmt::format("perhaps {} {} ({} or more, with no upper bound)",
                        short_count(figures.value), solutions, short_count(figures.low));
  }
  std::string time;
  if (!figures.seconds_high) {
    time = fmt::format("perhaps {} to count by search, with no upper bound",
                       rough_duration(figures.seconds));
  } else if (estimate.may_be_quicker) {
    time = fmt::format("about {} to count by search (up to {}), but a short cut may be far quicker",
                       rough_duration(figures.seconds), rough_duration(*figures.seconds_high));
  } else {
    time = fmt::format("about {} to count by search ({} to {})", rough_duration(figures.seconds),
                       rough_duration(figures.seconds_low), rough_duration(*figures.seconds_high));
  }
  return fmt::format("{0}{1}\n{0}{2}\n", prefix, count, time);
}

}  // namespace pzl
