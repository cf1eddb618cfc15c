// How a schedule spends its work. choices.cpp has how it decides.
#include "engine/solve/schedule.hpp"

#include <algorithm>
#include <cassert>

#include "engine/solve/best.hpp"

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
  if (options.memo && (seeks_best || (puzzle.ties && !puzzle.model().has_helpers())))
    add(BestLayers);
  return methods;
}

}  // namespace

Question question_of(const std::optional<Integer>& limit) {
  return limit == 1 ? Question::One : limit == 2 ? Question::Unique : Question::All;
}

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
    if (static_cast<double>(entry.method) == policy_.only && !is_search(entry.method))
      only_ = &entry;
    const bool has_them_all =
        entry.method == Method::BestLayers && puzzle_.ties && puzzle_.ties->table;
    if (entry.contender || (only_ != &entry && (only_ || !has_them_all))) continue;
    enter(*(leader_ = &entry), 0, only_ ? "it was asked for" : "it found the best value");
  }
}

Schedule::~Schedule() {
  for (const Entry& entry : entries_) {
    if (entry.effort.work > 0)
      puzzle_.ledger().note_effort(method_name(entry.method), entry.effort);
    if (entry.contender && is_layered(entry.method) && !sifts_) {
      query_.short_cut = std::min(query_.short_cut, remaining(entry) / policy_.layer_growth);
    }
  }
  const Entry& last = ender_ ? *ender_ : *leader_;
  puzzle_.ledger().note_answer(std::string(engine_name(last.method, query_.options.engine)),
                               last.instruction_set, last.effort.nodes);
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

Schedule::Status Schedule::run(double until) {
  if (status_ == Status::Paused && !entries_.front().contender && !entries_.front().dropped)
    play_head_start();
  while (status_ == Status::Paused && work_ < until) play_round(until - work_);
  return status_;
}

Schedule::Status Schedule::settle(double work) {
  consider_settling();
  while (status_ == Status::Paused && has_rivals() &&
         (work_ < work || !settled_ || is_layered(leader_->method))) {
    play_round(HUGE_VAL);
  }
  return status_;
}

Schedule::Status Schedule::share_with_layers(double work) {
  work_ += work;
  work_elsewhere_ += work;
  if (status_ == Status::Paused) give_shares(*leader_, work, true);
  return settle();
}

const Tallies& Schedule::tallies() const {
  if (status_ == Status::Finished) return ender_->contender->tallies();
  if (orderer_) return orderer_->contender->tallies();
  const Tallies* best = &leader_->contender->tallies();
  for (const Entry& entry : entries_) {
    if (!entry.contender || only_refutes(entry)) continue;
    if (entry.contender->tallies().total.found > best->total.found)
      best = &entry.contender->tallies();
  }
  return *best;
}

void Schedule::play_round(double most) {
  consider_settling();
  const bool is_first = leader_->effort.work == 0;
  // Deciders may get more than the leader, and rounds should not grow the faster for that.
  double decided = 0;
  for (const Entry& entry : entries_) {
    if (is_decider(entry.method) && &entry != leader_)
      decided += static_cast<double>(entry.effort.work);
  }
  const double grown = is_first
                           ? policy_.first_round + puzzle_.reading_work() * policy_.compile_cost
                           : policy_.growth * (work_ - decided);
  const unsigned threads = settled_ && !is_layered(leader_->method) ? query_.options.threads : 1;
  const bool may_be_merged = std::ranges::any_of(entries_, [&](const Entry& entry) {
    return is_layered(entry.method) && !entry.dropped &&
           (!entry.contender || remaining(entry) <= remaining());
  });
  const double least = threads > 1                 ? 4.0 * kTurnWork * threads
                       : is_first || may_be_merged ? 0
                                                   : policy_.least_turn;
  const double turn = has_rivals() ? std::min(std::max(grown, least), most) : most;
  Entry& first_up = *leader_;
  give_turn(first_up, std::max(turn, 1.0), threads);
  drop_the_useless();
  if (status_ != Status::Paused || !has_rivals() || turn >= most) return;

  // Rivals work on one thread, so their shares are of the time that the turn took.
  const double round = turn / threads;
  if (!estimate(*leader_)) give_sample(*leader_, round * policy_.level_share);
  const double largest = give_shares(first_up, round, false);
  if (status_ != Status::Paused) return;
  if (first_up.contender)
    give_sample(first_up, round * std::max(largest / 4, policy_.least_share_for_all));
  choose_leader();
}

// Returns the largest share.
double Schedule::give_shares(const Entry& first_up, double round, bool to_layers_only) {
  double largest = 0;
  double left = policy_.most_shares;
  for (Entry& rival : entries_) {
    if (&rival == &first_up || &rival == leader_) continue;
    if (to_layers_only && !is_layered(rival.method)) continue;
    if (!rival.contender && !rival.dropped) admit(rival);
    if (!rival.contender) continue;
    if (is_decider(rival.method) || task_.standing) {
      rival.credit += round * decider_share(rival);
    } else {
      const double share = std::max(std::min(share_of(rival), left), policy_.least_share_for_all);
      left -= share;
      largest = std::max(largest, share);
      rival.credit += round * share;
      // The surer its estimate, the more of its share goes on real work.
      const double doubt = estimate(rival).value_or(Contender::Estimate{}).doubt;
      give_sample(rival, rival.credit * std::clamp(1 - 1 / doubt, 0.125, 0.5));
    }
    give_turn(rival, 0, 1);
    if (status_ != Status::Paused) break;
    choose_leader();
  }
  return largest;
}

// Work that a turn does not use is kept as credit, and what it overspends as a debt.
template <class Action>
void Schedule::charge(Entry& entry, Action action) {
  const Stopwatch watch;
  action();
  const Work work = entry.contender->work() - entry.effort.work;
  entry.effort = {entry.contender->work(), entry.contender->nodes(),
                  entry.effort.seconds + watch.seconds()};
  entry.credit -= static_cast<double>(work);
  work_ += static_cast<double>(work);
  query_.spend(work);
}

void Schedule::give_sample(Entry& entry, double budget) {
  if (budget >= 1) charge(entry, [&] { entry.contender->sample(budget); });
}

void Schedule::give_turn(Entry& entry, double budget, unsigned threads) {
  // A leader is never held up by its debts.
  entry.credit = budget > 0 ? std::max(entry.credit, 0.0) + budget : entry.credit;
  if (entry.credit < 1) return;
  const Work effort = query_.options.effort;
  std::size_t bytes = query_.options.memory;
  for (const Entry& other : entries_) {
    if (other.contender && &other != &entry) bytes -= std::min(bytes, other.contender->bytes());
  }
  Contender::Status status = Contender::Status::Ended;
  if (effort > 0) {
    const double allowed = std::min(entry.credit, static_cast<double>(effort));
    charge(entry, [&] {
      status = entry.contender->run({allowed, threads, bytes, entry_allowance()});
    });
  }
  switch (status) {
    case Contender::Status::Paused:
      break;
    case Contender::Status::Finished:
      return finish(entry);
    case Contender::Status::Ended:
      if (entry.has_second) return drop(entry, "it has two solutions, and the order is another's");
      return end(entry, Status::Ended);
    case Contender::Status::Restarted:
      return note("restart", entry, "one step took far more than was foreseen");
    case Contender::Status::GaveUp:
      return drop(entry, is_decider(entry.method)
                             ? "its clauses would be too many"
                             : "its states do not merge, or do not fit the memory");
  }
}

void Schedule::end(const Entry& entry, Status status) {
  ender_ = &entry;
  status_ = status;
  if (!settled_) query_.engine = engine_name(entry.method, query_.options.engine);
}

void Schedule::finish(Entry& entry) {
  if (only_refutes(entry) && entry.contender->tallies().total.found != 0) {
    return drop(entry, "there are solutions, and they must be visited");
  }
  assert(entry.contender->tallies().total.kept >= shown_);
  note("finish", entry, "it has been through everything");
  end(entry, Status::Finished);
  task_.watch(1, entry.contender->tallies());
  if (!entry.held) return;
  note("accept", entry, "it has shown that there is just one solution left");
  const bool is_new = !remembered_.contains(without_helpers(puzzle_.model(), *entry.held));
  if (is_new && !show(*entry.held)) status_ = Status::Ended;
}

bool Schedule::show(const Assignment& solution) {
  ++shown_;
  return (*task_.visit)(solution);
}

// Solutions come in the order of one search. Until there are threads, deciders may put theirs in
// between. The others go on for as long as they may yet prove that at most one is left, since then
// there is no order to keep.
bool Schedule::deliver(Entry& entry, const Assignment& solution) {
  if (!orderer_ && !is_decider(entry.method)) orderer_ = &entry;
  const bool remembers_all = remembered_.size() == shown_;
  const auto is_new = [&] {
    return remembered_.insert(without_helpers(puzzle_.model(), solution)).second;
  };
  if (orderer_ == &entry) {
    const auto own = static_cast<double>(shown_ - shown_by_deciders_);
    if (remembers_all && own <= policy_.small_count) return !is_new() || show(solution);
    if (shown_by_deciders_ == 0) return show(solution);
    return remembered_.contains(without_helpers(puzzle_.model(), solution)) || show(solution);
  }
  if (is_decider(entry.method) && !settled_ && remembers_all) {
    return !is_new() || (++shown_by_deciders_, show(solution));
  }
  entry.has_second = entry.held || !remembers_all;
  entry.held = solution;
  return !entry.has_second;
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
