// A first look at many questions at once, which differ only in their forced choices. On a small
// plain matrix that is several times as fast as a Batch, which gets those that it leaves open.
#pragma once

#include <span>

#include "engine/solve/query.hpp"

namespace pzl {

// One per thread. The puzzle must outlive it.
class Bulk {
 public:
  // With `lists`, solutions are wanted and not only their number. Throws Stopped on request.
  Bulk(Compiled& puzzle, SolveOptions options, bool lists);
  Bulk(const Bulk&) = delete;
  ~Bulk();

  // Returns the seconds that it took, or 0 if that did not pay. What it can answer depends on what
  // is asked together, though no answer does.
  double look_at(std::span<const Part> parts);
  // What Batch::run would do for one of the last parts looked at, if that is known.
  std::optional<Outcome> answer(std::size_t part, const SolutionVisitor* visit);
  // Nothing if it never answers.
  std::optional<std::string_view> engine() const {
    return lanes_ ? std::optional(query_.engine) : std::nullopt;
  }

 private:
  struct Lanes;

  bool knows(std::size_t part) const;

  Compiled& puzzle_;
  Query query_;
  const bool lists_;
  std::unique_ptr<Lanes> lanes_;  // Null if the puzzle does not suit them.
  std::size_t parts_to_skip_ = 0;
};

}  // namespace pzl
