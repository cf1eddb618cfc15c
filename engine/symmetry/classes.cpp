#include "engine/symmetry/classes.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "engine/model/checker.hpp"

namespace pzl {

SolutionClasses::SolutionClasses(const Model& model, Motions motions, Part forced,
                                 std::function<bool(const Assignment&)> can_fill)
    : model_(&model),
      motions_(std::move(motions)),
      forced_(std::move(forced)),
      can_fill_(std::move(can_fill)) {
  std::stable_partition(motions_.begin(), motions_.end(), std::mem_fn(&Symmetry::respected));
}

bool SolutionClasses::is_least(const Assignment& solution) const {
  return std::ranges::none_of(motions_, [&](const Symmetry* symmetry) {
    return compare_image(*symmetry, solution, solution) < 0 &&
           (is_sure(*symmetry) || is_valid(image(*symmetry, solution)));
  });
}

bool SolutionClasses::are_alike(const Assignment& solution, const Assignment& other) const {
  return std::ranges::any_of(motions_, [&](const Symmetry* symmetry) {
    return compare_image(*symmetry, solution, other) == 0;
  });
}

std::size_t SolutionClasses::size(const Assignment& solution) const {
  if (motions_.empty() || is_sure(*motions_.back())) {
    const auto keeping = std::ranges::count_if(motions_, [&](const Symmetry* symmetry) {
      return compare_image(*symmetry, solution, solution) == 0;
    });
    return (motions_.size() + 1) / (keeping + 1);
  }
  std::set<Assignment> members = {solution};
  for (const Symmetry* symmetry : motions_) {
    Assignment other = image(*symmetry, solution);
    if (is_sure(*symmetry) || is_valid(other)) members.insert(std::move(other));
  }
  return members.size();
}

int SolutionClasses::compare_image(const Symmetry& symmetry, const Assignment& solution,
                                   const Assignment& other) const {
  for (SlotId slot(0); slot < solution.size(); ++slot.index) {
    if (can_fill_ && model_->is_helper(slot)) continue;
    const SlotValue moved = symmetry.moved_value(*model_, solution, slot);
    if (moved != other[slot]) return moved < other[slot] ? -1 : 1;
  }
  return 0;
}

Assignment SolutionClasses::image(const Symmetry& symmetry, const Assignment& solution) const {
  Assignment moved(solution.size());
  for (SlotId slot(0); slot < solution.size(); ++slot.index) {
    if (!model_->is_helper(slot)) moved[slot] = symmetry.moved_value(*model_, solution, slot);
  }
  return moved;
}

bool SolutionClasses::is_valid(const Assignment& image) const {
  const auto agrees = [&](const Choice& c) { return (image[c.slot] == c.value) != c.denied; };
  if (std::ranges::find(image, kOpen) != image.end()) return false;
  if (can_fill_) return can_fill_(image);
  return std::ranges::all_of(forced_, agrees) && is_solution(*model_, image);
}

}  // namespace pzl
