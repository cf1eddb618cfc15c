// What every engine offers: a cursor in its search tree. Threads, shards, checkpoints, estimates
// and traces are all built on it, once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "base/stop.hpp"
#include "engine/search/observer.hpp"

namespace pzl {

// A node of the tree: a solution, a dead end (no branches) or a choice.
struct Fork {
  bool solved = false;
  std::uint32_t branches = 0;
};

// One level of a path down the tree.
struct Step {
  std::uint32_t branch = 0;
  std::uint32_t branches = 0;
};

// Effort, in units of about a nanosecond on a current core. It is worked out from what the search
// does and never from a clock, so choices made on it are the same in every run.
using Work = std::uint64_t;

// Returns whether to go on.
using SolutionVisitor = std::function<bool(const Assignment&)>;

// What one call of `explore` got done.
struct Stretch {
  Integer solutions;
  std::uint64_t nodes = 0;
  Work work = 0;
  // Empty if the whole subtree is done. Otherwise the path, from the cursor, to the first node not
  // yet entered: `solutions` counts exactly what comes before that node. A search that cannot say
  // where it got to may drop its tally and give the cursor's first branch.
  std::vector<Step> rest;
};

// One thread's cursor. The tree depends on the part alone: a path leads to the same node in every
// Search of one Engine, whatever that Search did before. Depth is bounded only by the puzzle's
// size, so nothing may recurse on it without a small bound.
class Search {
 public:
  virtual ~Search() = default;

  // Puts the cursor at the root of the part's tree, from wherever it was.
  virtual void start(const Part& part) = 0;
  // May be called again at the same node, also after `ascend`.
  virtual Fork fork() = 0;
  // `fork` has been called at this node, at some time since the cursor came down to it.
  virtual void descend(std::uint32_t branch) = 0;
  virtual void ascend() = 0;
  // At a solved node.
  virtual const Assignment& solution() = 0;
  // All the work since this Search was made.
  virtual Work work() const = 0;

  // Goes through the subtree under the cursor until about `budget` is spent, and leaves the cursor
  // where it was. With a visitor it hands over every solution, in the order of the branches, and
  // ends after one that is declined. Without, it only counts, in any way it likes. The default
  // walks with the calls above.
  virtual Stretch explore(Work budget, const SolutionVisitor* visitor);

  // What a branch at the cursor decides, if that is one choice in the puzzle's own terms.
  virtual std::optional<Choice> choice(std::uint32_t /*branch*/) { return std::nullopt; }
  virtual void observe(Observer* /*observer*/) {}
};

// A puzzle compiled for one way of searching. Its const members may be called from many threads.
class Engine {
 public:
  virtual ~Engine() = default;

  // "backtrack", "dlx" or "bitset".
  virtual std::string name() const = 0;
  virtual std::string instruction_set() const { return "scalar"; }

  // The Engine must outlive its searches.
  virtual std::unique_ptr<Search> make_search() const = 0;
  // A Search for very many short runs from different parts. Its tree may differ from the usual one.
  virtual std::unique_ptr<Search> make_batch_search() const { return make_search(); }
};

}  // namespace pzl
