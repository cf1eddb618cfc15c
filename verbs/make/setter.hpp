// Tries to make one puzzle: picks a solution, gives all of it, and takes away what can be spared.
#pragma once

#include <memory>
#include <variant>

#include "engine/make/random_solution.hpp"
#include "verbs/make/scheme.hpp"

namespace pzl::making {

// A file that has been loaded from its new text, and proved to have just this solution.
struct Made {
  Made(Script written, const Stop& stop)
      : script(std::move(written)), loaded(script.load(stop)), puzzle(loaded.model, stop) {}

  Script script;
  const Loaded loaded;
  Compiled puzzle;
  Assignment solution;
  std::size_t givens = 0;  // Marks.
};

struct Miss {
  // By how far the try came.
  enum class Kind : std::uint8_t {
    NoSolution,
    Twin,        // With every given in place, there is a second solution.
    Unfollowed,  // The rules change with the picture, and no picture was found that suits them.
    Repeat,
    OffGrade,
  };
  Kind kind = Kind::Unfollowed;
  std::size_t solutions = 1;    // That were tried.
  std::string difference = {};  // For a twin, the name of something that differs.
};

// One per thread. All of it throws Stopped on request.
class Setter {
 public:
  // The scheme is sound, and must outlive it.
  Setter(Scheme& scheme, const SolveOptions& options);

  // The seed alone decides it.
  std::variant<std::unique_ptr<Made>, Miss> attempt(std::uint64_t seed);

 private:
  using Groups = std::vector<Scheme::Group>;

  struct Draft {
    Assignment solution;
    Groups all;
    std::optional<Groups> kept = {};  // Or else there is a twin.
    Assignment twin = {};
    std::size_t tried = 1;  // Solutions.
  };

  // Both give whether the draft has no twin.
  static bool thin(Thinner& thinner, Draft& draft);
  bool mend(Draft& draft, Random& random) const;
  Script written(const Groups& groups) const;
  std::optional<Assignment> solution_in(const Loaded& loaded, const Assignment& solution) const;
  std::unique_ptr<Made> proved(const Groups& groups, const Assignment& likely,
                               const Assignment& rival = {}) const;
  Groups bearable(const Groups& groups, const Assignment& solution) const;
  std::unique_ptr<Made> thinned_by_loading(Groups groups, const Assignment& solution,
                                           std::unique_ptr<Made> made) const;

  Scheme& scheme_;
  const SolveOptions options_;
  RandomSolutions solutions_;
  std::optional<Thinner> thinner_;
};

}  // namespace pzl::making
