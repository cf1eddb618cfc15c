// Tells a solution's place in its class from the solution alone, so that none need be stored.
#pragma once

#include <functional>

#include "engine/model/part.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {

// The classes that some motions make of the solutions that agree with `forced`. The model and the
// symmetries must outlive it.
class SolutionClasses {
 public:
  // A model with helpers needs `can_fill`, which tells whether a visible part is a solution's.
  SolutionClasses(const Model& model, Motions motions, Part forced = {},
                  std::function<bool(const Assignment&)> can_fill = {});

  // Whether no image of this solution is a smaller solution. One per class is.
  bool is_least(const Assignment& solution) const;
  // Whether two solutions are in one class.
  bool are_alike(const Assignment& solution, const Assignment& other) const;
  // How many solutions are in this one's class.
  std::size_t size(const Assignment& solution) const;

 private:
  // The sign of the first difference between the solution's image and `other`.
  int compare_image(const Symmetry& symmetry, const Assignment& solution,
                    const Assignment& other) const;
  Assignment image(const Symmetry& symmetry, const Assignment& solution) const;
  bool is_sure(const Symmetry& symmetry) const { return symmetry.respected && forced_.empty(); }
  bool is_valid(const Assignment& image) const;

  const Model* model_;
  Motions motions_;  // The respected ones first: they need no check.
  Part forced_;
  std::function<bool(const Assignment&)> can_fill_;
};

}  // namespace pzl
