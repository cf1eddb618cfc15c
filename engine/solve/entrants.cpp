// Which methods a schedule has, and how they start.
#include <algorithm>

#include "engine/solve/best.hpp"
#include "engine/solve/schedule.hpp"

namespace pzl {
namespace {

// Those that go through every solution, the first guess first.
std::vector<Method> counting_methods(Compiled& puzzle, const SolveOptions& options) {
  using enum Method;
  const Method first = puzzle.first_method(options.engine);
  const Model& model = puzzle.model();
  std::vector<Method> methods{Backtrack, SlotLayers, Bitset, ItemLayers, Probing};
  if (first != Backtrack) methods = {first, ItemLayers, SlotLayers, Backtrack, Probing};
  if (first == Bitset && options.engine == EngineKind::Auto) methods.push_back(Dlx);
  std::erase_if(methods, [&](Method method) {
    if (method == first) return false;
    if (model.has_helpers() || (is_layered(method) && !options.memo)) return true;
    // Trying a placement takes thousands of others away, which costs far more than it shows.
    if (method == Probing && model.has_pieces()) return true;
    if (reads_matrix(method) == reads_matrix(first)) return false;
    // The matrix always wins on a plain packing.
    return options.engine != EngineKind::Auto || (first == Bitset && model.unknowns.empty());
  });
  return methods;
}

// The methods that may serve, the first guess first.
std::vector<Method> methods_for(Compiled& puzzle, const SolveOptions& options, const Task& task) {
  using enum Method;
  if (options.engine == EngineKind::Sat) return {Sat};
  const bool seeks_best = task.question == Question::Best;
  std::vector<Method> methods =
      seeks_best ? std::vector{Bounding} : counting_methods(puzzle, options);
  if (options.engine > EngineKind::Backtrack || !(seeks_best || task.with_deciders)) return methods;
  // These come next, since they may end the work before another rival is compiled.
  const auto add = [&](Method method) { methods.insert(methods.begin() + 1, method); };
  if (options.engine == EngineKind::Auto) add(Sat);
  const bool wants_few = task.question != Question::All || task.enough;
  if ((wants_few || puzzle.policy().only > 0) &&
      std::ranges::count(methods, Backtrack) + seeks_best > 0)
    add(Restarts);
  // What proved the best value may well be quickest at finding its ties.
  if (puzzle.ties) add(Bounding);
  if (options.memo && (seeks_best || (puzzle.ties && !puzzle.model().has_helpers())))
    add(BestLayers);
  return methods;
}

}  // namespace

Schedule::Schedule(Compiled& puzzle, Query& query, Task task)
    : puzzle_(puzzle),
      query_(query),
      policy_(puzzle.policy()),
      task_(std::move(task)),
      sifts_(task_.visit || std::ranges::any_of(task_.jobs, &Job::looks_at_solutions)) {
  for (const Method method : methods_for(puzzle, query.options, task_))
    entries_.push_back({method});
  const auto learner = std::ranges::find(entries_, Method::Sat, &Entry::method);
  if (learner != entries_.end() && learner != entries_.begin() && !task_.standing && !puzzle.ties &&
      policy_.only == 0 && puzzle.reading_work() >= policy_.head_start_from &&
      puzzle.suits_clauses()) {
    enter(*(leader_ = &*learner), 0, "the rules are many, and suit clauses");
    return;
  }
  enter_first_guess();
}

void Schedule::enter_first_guess() {
  leader_ = &entries_.front();
  query_.engine = engine_name(leader_->method, query_.options.engine);
  enter(*leader_, policy_.compile_cost * puzzle_.reading_work(),
        query_.options.engine != EngineKind::Auto ? "it was asked for"
        : leader_->method == Method::Bitset       ? "the rules are exact cover by nature"
        : leader_->method == Method::Bounding     ? "there is an objective"
                                                  : "the rules suit no matrix by nature");
  for (Entry& entry : entries_) {
    if (static_cast<double>(entry.method) == policy_.only && !is_search(entry.method) &&
        (!reads_matrix(entry.method) || (puzzle_.matrix_fits() && puzzle_.matrix().checks.empty())))
      only_ = &entry;
    const bool has_them_all =
        entry.method == Method::BestLayers && puzzle_.ties && puzzle_.ties->table;
    if (entry.contender || (only_ != &entry && (only_ || !has_them_all))) continue;
    enter(*(leader_ = &entry), 0, only_ ? "it was asked for" : "it found the best value");
  }
}

// It ends early if the solutions turn out to be plenty.
void Schedule::play_head_start() {
  Entry& learner = *leader_;
  const double reading = puzzle_.reading_work();
  while (status_ == Status::Paused && learner.contender && work_ < policy_.head_start * reading &&
         learner.contender->tallies().total.found.to_double() < policy_.plenty_of_solutions) {
    give_turn(learner, reading + work_ / 2, 1);
  }
  if (status_ == Status::Paused) enter_first_guess();
}

void Schedule::enter(Entry& entry, double cost, const std::string& why) {
  note("start", entry, why);
  work_ += cost;
  Exploration::Options hooks{.stop = &puzzle_.stop()};
  if (task_.visit)
    hooks.visit = [this, &entry](const Assignment& found) { return deliver(entry, found); };
  hooks.watch = [this, &entry] {
    // What a method may not show does not count.
    const Entry& speaker = orderer_ ? *orderer_ : only_refutes(entry) ? *leader_ : entry;
    return task_.watch(leader_->contender->share_done(), speaker.contender->tallies());
  };
  const Method method = entry.method;
  const bool visits = method == Method::BestLayers && sifts_;
  const bool is_uncut = is_layered(method) && !visits && !task_.uncut.empty();
  const auto make = is_layered(method)   ? make_layering
                    : is_decider(method) ? make_deciding
                                         : make_searching;
  entry.contender = make({puzzle_, method, is_uncut ? task_.uncut : task_.jobs, std::move(hooks),
                          task_.standing, &entry != &entries_.front()});
  if (is_search(method)) entry.instruction_set = puzzle_.visible_engine(method).instruction_set();
}

}  // namespace pzl
