#include "verbs/make/misses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "dsl/fault.hpp"

namespace pzl::making {
namespace {

constexpr std::size_t kPatience = 5'000'000;

}  // namespace

void Misses::add(const Miss& miss, std::optional<Grade> grade) {
  ++count_;
  solutions_ += miss.solutions;
  spent_ += miss.solutions * price(miss.kind);
  if (miss.kind > nearest_.kind) nearest_ = miss;
  lowest_ = std::min(lowest_, grade.value_or(lowest_));
  highest_ = std::max(highest_, grade.value_or(highest_));
}

bool Misses::are_too_many() const { return spent_ >= kPatience; }

std::size_t Misses::price(Miss::Kind kind) const {
  if (options_->time_limit && nearest_.kind == Miss::Kind::OffGrade) return 0;
  switch (kind) {
    case Miss::Kind::NoSolution:
      return kPatience;
    case Miss::Kind::Twin:
      return kPatience / std::clamp<std::size_t>(cells_ * cells_ * 2, 200, 20'000);
    case Miss::Kind::Unfollowed:
      return kPatience / 40;
    case Miss::Kind::Repeat:
      return kPatience / 2000;
    case Miss::Kind::OffGrade:
      return kPatience / 1000;
  }
  return kPatience;
}

Diagnostic Misses::complaint(Span picture) const {
  const std::string tries = with_commas(count_) + " tries";
  switch (nearest_.kind) {
    case Miss::Kind::NoSolution:
      return lang::error_at(picture, "the rules have no solution, even with no givens here",
                            "empty the picture, and `pzl why` shows the rules that clash");
    case Miss::Kind::Twin:
      return lang::error_at(
          picture,
          fmt::format("no {}set of givens here makes the solution unique, of {} that were tried",
                      options_->symmetric ? "symmetric " : "", with_commas(solutions_)),
          fmt::format("with every given in place, two solutions still differ, as at {}: add a "
                      "rule or a kind of given that tells them apart, or make it a `helper`",
                      nearest_.difference));
    case Miss::Kind::Unfollowed:
      break;
    case Miss::Kind::Repeat:
      return lang::error_at({}, fmt::format("the last {} gave no new puzzle", tries),
                            "there seem to be no more");
    case Miss::Kind::OffGrade:
      return lang::error_at(
          {},
          fmt::format("the last {} gave no new puzzle with a grade in {}..{}", tries,
                      options_->grade->low, options_->grade->high),
          fmt::format("{}; with --time-limit, the search goes on until then",
                      highest_ < options_->grade->low ? fmt::format("the highest was {}", highest_)
                      : lowest_ > options_->grade->high ? "all were higher"
                                                        : "some were lower and some higher"));
  }
  return unfollowed_picture(picture);
}

Diagnostic unfollowed_picture(Span picture) {
  return lang::error_at(picture, "the rules read this picture in a way that `make` cannot follow",
                        "let only `givens PICTURE` or `givens PICTURE by f` read its marks");
}

}  // namespace pzl::making
