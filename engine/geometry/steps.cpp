#include <utility>

#include "engine/geometry/definition.hpp"
#include "engine/geometry/exact_steps.hpp"

namespace pzl {
namespace {

// Brings `row` into [0, pivot) on one axis.
void reduce_row(ExactStep& row, const ExactStep& pivot, std::size_t axis) {
  if (pivot[axis] == 0) return;
  const Integer times = floor_div(row[axis], pivot[axis]);
  for (std::size_t a = 0; a <= axis; ++a) row[a] -= times * pivot[a];
}

void add_row(std::array<ExactStep, 3>& rows, ExactStep row) {
  for (std::size_t axis = 3; axis-- > 0;) {
    while (row[axis] != 0) {
      reduce_row(rows[axis], row, axis);
      std::swap(rows[axis], row);
    }
    if (rows[axis][axis] < 0) {
      for (Integer& entry : rows[axis]) entry = -entry;
    }
  }
  reduce_row(rows[1], rows[0], 0);
  reduce_row(rows[2], rows[1], 1);
  reduce_row(rows[2], rows[0], 0);
}

Int128 whole_periods(Int128 length, std::int64_t period) {
  if (period == 1) return length;
  return (length < 0 ? length - period + 1 : length) / period;
}

}  // namespace

ExactSteps::ExactSteps(std::span<const Point> steps) {
  for (const Point step : steps) add_row(rows_, {step.x, step.y, step.z});
}

ExactStep ExactSteps::residue(Point point) const {
  ExactStep rest{point.x, point.y, point.z};
  for (std::size_t axis = 3; axis-- > 0;) reduce_row(rest, rows_[axis], axis);
  return rest;
}

std::optional<Steps> Steps::spanned_by(std::span<const Point> steps) {
  const std::array<ExactStep, 3> rows = ExactSteps(steps).rows();
  Steps spanned;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (abs(rows[row][axis]) > kLongest) return std::nullopt;
      spanned.basis_[row].*kAxes[axis] = rows[row][axis].small();
    }
  }
  return spanned;
}

Steps::Split Steps::split(Point point) const {
  // With unit steps along the axes, as on a plain grid, there is nothing to divide.
  if (basis_[0].x == 1 && basis_[1].y == 1 && (basis_[2].z == 1 || basis_[2].z == 0)) {
    const std::int64_t layers = basis_[2].z * point.z;
    return {{0, 0, point.z - layers}, {point.x, point.y, layers}};
  }
  std::array<Int128, 3> rest{point.x, point.y, point.z};
  Split result;
  for (std::size_t axis = 3; axis-- > 0;) {
    if (period(axis) != 0) {
      const Int128 times = whole_periods(rest[axis], period(axis));
      for (std::size_t a = 0; a <= axis; ++a) rest[a] -= times * (basis_[axis].*kAxes[a]);
      result.times[axis] = static_cast<std::int64_t>(times);
    }
    result.residue.*kAxes[axis] = static_cast<std::int64_t>(rest[axis]);
  }
  return result;
}

Point combination(const Steps::Basis& steps, const std::array<std::int64_t, 3>& times) {
  Point total;
  for (const auto axis : kAxes) {
    Int128 sum = 0;
    for (std::size_t i = 0; i < 3; ++i) sum += Int128{times[i]} * (steps[i].*axis);
    total.*axis = static_cast<std::int64_t>(sum);
  }
  return total;
}

}  // namespace pzl
