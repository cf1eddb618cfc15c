#include "engine/long_run/worklist.hpp"

#include <algorithm>
#include <utility>

#include "engine/long_run/split.hpp"
#include "engine/search/estimator.hpp"

namespace pzl {
namespace {

// A portion that outlasts its trial is sampled, and split if it looks long. If the sample was
// wrong, the time box splits it after all; that bounds what a crash can lose.
constexpr double kTimeBoxSeconds = 1.5;
constexpr std::uint32_t kMostBranchesAtOnce = 64;

bool are_two_sides(const Portion& a, const Portion& b) {
  if (a.part.empty() || a.part.size() != b.part.size() || a.weight != b.weight) return false;
  Choice opposite = a.part.back();
  opposite.denied = !opposite.denied;
  return b.part.back() == opposite && std::equal(a.part.begin(), a.part.end() - 1, b.part.begin());
}

}  // namespace

struct Worklist::Worker {
  Worker(Worklist& owner, const std::function<bool()>& watcher)
      : list(owner),
        watch(watcher),
        search(list.puzzle_.engine(list.method_).make_search()),
        sampler(list.puzzle_.engine(list.method_).make_search()),
        cursors(list.splitters_.size()) {}

  // Throws Stopped if the run is over.
  void look_up() {
    constexpr double kSecondsBetweenLooks = 0.025;
    if (watch && since_look.seconds() >= kSecondsBetweenLooks) {
      since_look = {};
      if (!watch()) list.ended_.request();
    }
    list.ended_.throw_if_requested();
  }

  // The tally; or nothing, with `choices` and `branches` saying how to split the portion instead.
  std::optional<ClassTally> attempt(const Portion& portion) {
    std::map<std::uint64_t, std::uint64_t> by_size;
    const SolutionVisitor measure = [&](const Assignment& solution) {
      ++by_size[list.classes_.size(solution)];
      return !list.ended_.requested();
    };
    Integer found;
    Walk walk;
    walk.resume(*search, portion.part);
    const Stopwatch box;
    for (bool first = true, splittable = true; !walk.finished(); first = false) {
      look_up();
      const Stretch stretch = walk.advance(*search, trial, portion.class_size ? nullptr : &measure);
      found += stretch.solutions;
      effort.nodes += stretch.nodes;
      effort.work += stretch.work;
      if (walk.finished() || !splittable) continue;
      if (first ? !looks_long(portion.part) : box.seconds() < kTimeBoxSeconds) continue;
      if (!(splittable = find_choices(portion.part))) continue;
      list.puzzle_.ledger().note_choice("split a portion: it looks too long to lose in a crash");
      return std::nullopt;
    }
    if (portion.class_size == 0) return ClassTally(by_size.begin(), by_size.end());
    return ClassTally{{portion.class_size, found}};
  }

  bool looks_long(const Part& part) {
    sampler->start(part);
    if (sampler->work() < trial) warm_up(*sampler);
    Sample sample;
    sample.extend(*sampler, trial / 4,
                  {.small_subtree = trial / 1024, .budget = trial, .stop = &list.ended_});
    return sample.dives() == 0 || sample.work() > list.puzzle_.policy().long_portion;
  }

  bool find_choices(const Part& part) {
    choices.clear();
    for (std::size_t next = 0; next < cursors.size() && choices.empty(); ++next) {
      if (!cursors[next]) cursors[next] = list.splitters_[next]->make_search();
      Search& cursor = *cursors[next];
      cursor.start(part);
      while ((branches = cursor.fork().branches) == 1) cursor.descend(0);
      for (std::uint32_t at = 0; at + 1 < std::min(branches, kMostBranchesAtOnce); ++at) {
        if (const std::optional<Choice> choice = cursor.choice(at)) choices.push_back(*choice);
      }
    }
    return !choices.empty();
  }

  Worklist& list;
  const std::function<bool()>& watch;  // Empty on all threads but one.
  const Work trial = 1 + static_cast<Work>(list.puzzle_.policy().portion_trial);
  Stopwatch since_look;
  std::unique_ptr<Search> search, sampler;
  std::vector<std::unique_ptr<Search>> cursors;  // Per splitter, made when first needed.
  Part choices;
  std::uint32_t branches = 0;
  Stats::Effort effort;  // Since it was last written down.
};

Worklist::Worklist(const std::vector<Portion>& portions, const SymmetryPlan& plan, Compiled& puzzle,
                   Method method)
    : puzzle_(puzzle),
      method_(method),
      classes_(plan.model, all_of(plan.symmetries)),
      splitters_(splitters(puzzle)),
      ended_(&puzzle.stop()) {
  for (const Portion& portion : portions) entries_.push_back({portion, portion.done.has_value()});
}

void Worklist::run(unsigned threads, Work budget, const std::function<bool()>& watch) {
  budget_ = budget;
  crew_.start(threads - 1, [this] { work({}); });
  work(watch);
  crew_.finish();
}

std::vector<Portion> Worklist::snapshot() {
  const Crew::Lock lock = crew_.lock();
  return {entries_.begin(), entries_.end()};
}

Work Worklist::take_work() {
  const Crew::Lock lock = crew_.lock();
  return std::exchange(untaken_, 0);
}

bool Worklist::is_finished() const {
  return std::ranges::all_of(entries_, [](const Entry& entry) { return entry.done.has_value(); });
}

void Worklist::work(const std::function<bool()>& watch) {
  try {
    for (Worker worker(*this, watch);; worker.look_up()) {
      Crew::Lock lock = crew_.lock();
      if (crew_.dismissed || is_finished() || budget_ == 0) return;
      const auto entry = std::ranges::find(entries_, false, &Entry::claimed);
      if (entry == entries_.end()) {
        crew_.changed.wait_for(lock, std::chrono::milliseconds(25));
        continue;
      }
      entry->claimed = true;
      lock.unlock();
      const Stopwatch attempting;
      const std::optional<ClassTally> tally = worker.attempt(*entry);
      worker.effort.seconds = attempting.seconds();
      puzzle_.ledger().note_effort(method_name(method_), worker.effort);
      const Engine& engine = puzzle_.engine(method_);
      puzzle_.ledger().note_answer(engine.name(), engine.instruction_set(), worker.effort.nodes);
      lock.lock();
      untaken_ += worker.effort.work;
      budget_ -= std::min(budget_, std::exchange(worker.effort, {}).work);
      tally ? finish(entry, *tally) : split(entry, worker.choices, worker.branches);
      crew_.changed.notify_all();
    }
  } catch (const Stopped&) {
    ended_.request();
  } catch (...) {
    ended_.request();
    throw;
  }
}

// The entry itself becomes the side on which every choice is denied.
void Worklist::split(EntryAt entry, const Part& choices, std::size_t branches) {
  const double each = entry->share / static_cast<double>(branches);
  entry->claimed = false;
  for (const Choice& choice : choices) {
    entry->part.push_back(choice);
    entries_.insert(entry, *entry)->share = each;
    entry->part.back().denied = !choice.denied;
    entry->share -= each;
  }
}

void Worklist::finish(EntryAt entry, const ClassTally& tally) {
  entry->done = tally;
  const auto absorb = [&](EntryAt other) {
    if (!other->done || !are_two_sides(*entry, *other)) return false;
    add_tally(*entry->done, *other->done);
    entry->share += other->share;
    entry->part.pop_back();
    entries_.erase(other);
    return true;
  };
  while ((entry != entries_.begin() && absorb(std::prev(entry))) ||
         (std::next(entry) != entries_.end() && absorb(std::next(entry)))) {
  }
}

}  // namespace pzl
