#include "verbs/make/setter.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/attempt.hpp"
#include "engine/make/likeness.hpp"
#include "engine/make/mending.hpp"
#include "engine/model/checker.hpp"
#include "engine/model/names.hpp"

namespace pzl::making {
namespace {

std::string first_difference(const Model& model, const Assignment& one, const Assignment& other) {
  for (SlotId slot(0); slot < one.size(); ++slot.index) {
    if (one[slot] != other[slot] && !model.is_helper(slot)) return slot_name(model, slot);
  }
  return "";
}

}  // namespace

Setter::Setter(Scheme& scheme, const SolveOptions& options)
    : scheme_(scheme), options_(options), solutions_(scheme.rules(), options_) {
  if (!scheme.sites().empty()) thinner_.emplace(scheme.rules(), scheme.sites(), options_);
}

// The rules are compiled once for all the questions, unless they change with the picture. Then each
// question takes a load of its own.
std::variant<std::unique_ptr<Made>, Miss> Setter::attempt(std::uint64_t seed) {
  Random random(seed);
  std::optional<Assignment> solution = solutions_.pick(random.next());
  if (!solution) return Miss{Miss::Kind::NoSolution};
  Draft draft{*solution, scheme_.groups_for(*solution, random)};
  if (thinner_ && !thin(*thinner_, draft) && scheme_.ignores_places() && !mend(draft, random)) {
    return Miss{Miss::Kind::Twin, draft.tried,
                first_difference(scheme_.rules().model(), draft.solution, draft.twin)};
  }
  std::unique_ptr<Made> made = draft.kept ? proved(*draft.kept, draft.solution) : nullptr;
  if (made && scheme_.has_rules_of(made->loaded.model)) return made;
  if (!made) made = proved(draft.kept.emplace(bearable(draft.all, draft.solution)), draft.solution);
  if (!made) return Miss{Miss::Kind::Unfollowed};
  return thinned_by_loading(*std::move(draft.kept), draft.solution, std::move(made));
}

bool Setter::thin(Thinner& thinner, Draft& draft) {
  auto thinned = thinner.thin(draft.solution, mapped(draft.all, &Scheme::Group::sites));
  if (Thinner::Twin* twin = std::get_if<Thinner::Twin>(&thinned)) {
    draft.twin = std::move(twin->solution);
    return false;
  }
  Groups& groups = draft.kept.emplace();
  for (Thinner::Kept& kept : std::get<std::vector<Thinner::Kept>>(thinned))
    groups.emplace_back(draft.all[kept.bundle]).witness = std::move(kept.witness);
  return true;
}

// Which twin is found depends on all that was asked before, so this starts afresh.
bool Setter::mend(Draft& draft, Random& random) const {
  Compiled rules(scheme_.rules().model(), scheme_.rules().stop());
  Thinner thinner(rules, scheme_.sites(), options_);
  for (; !thin(thinner, draft); ++draft.tried) {
    if (draft.tried > 2 * rules.model().cells.size()) return false;
    std::optional<Assignment> next = mended(rules, options_, draft.solution, draft.twin, random);
    if (!next) return false;
    draft.solution = *std::move(next);
    draft.all = scheme_.groups_for(draft.solution, random);
  }
  return true;
}

Script Setter::written(const Groups& groups) const {
  Marks marks = scheme_.blank();
  for (const Scheme::Group& group : groups) {
    for (const auto& [spot, mark] : group.marks) marks[spot] = mark;
  }
  return scheme_.stencil().with(marks);
}

std::optional<Assignment> Setter::solution_in(const Loaded& loaded,
                                              const Assignment& solution) const {
  if (!loaded.ok()) return std::nullopt;
  std::optional<Assignment> same = carried_over(scheme_.rules().model(), solution, loaded.model);
  return same && is_solution(loaded.model, *same) ? same : std::nullopt;
}

// Null unless the file loads with these givens and has one solution. That is quicker to show of a
// solution that is known, and quicker still to disprove with a second one.
std::unique_ptr<Made> Setter::proved(const Groups& groups, const Assignment& likely,
                                     const Assignment& rival) const {
  auto made = std::make_unique<Made>(written(groups), scheme_.rules().stop());
  if (!made->loaded.ok() || made->loaded.model.objective) return nullptr;
  if (std::optional<Assignment> known = solution_in(made->loaded, likely)) {
    if (options_.up_to == UpTo::None && !rival.empty() && solution_in(made->loaded, rival))
      return nullptr;
    if (!is_only_solution(made->puzzle, *known, options_)) return nullptr;
    made->solution = *std::move(known);
  } else {
    std::vector<Assignment> found = first_solutions(made->puzzle, options_, 2);
    if (found.size() != 1) return nullptr;
    made->solution = std::move(found[0]);
  }
  for (const Scheme::Group& group : groups) made->givens += group.marks.size();
  return made;
}

// Those that can be added, one after another, while the solution stays one.
Setter::Groups Setter::bearable(const Groups& groups, const Assignment& solution) const {
  Groups added;
  for (const Scheme::Group& group : groups) {
    added.push_back(group);
    const Loaded loaded = written(added).load(scheme_.rules().stop());
    if (!solution_in(loaded, solution)) added.pop_back();
  }
  return added;
}

// When rules go with a given, one that was needed may be so no longer.
std::unique_ptr<Made> Setter::thinned_by_loading(Groups groups, const Assignment& solution,
                                                 std::unique_ptr<Made> made) const {
  for (std::size_t next = 0, needed = 0; needed < groups.size();) {
    next %= groups.size();
    Groups fewer = groups;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(next));
    if (std::unique_ptr<Made> thinner = proved(fewer, solution, groups[next].witness)) {
      groups = std::move(fewer);
      made = std::move(thinner);
      needed = 0;
    } else {
      ++next;
      ++needed;
    }
  }
  return made;
}

}  // namespace pzl::making
