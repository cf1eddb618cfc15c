// How a schedule spends its work. choices.cpp has how it decides.
#include "engine/solve/schedule.hpp"

#include <algorithm>
#include <cassert>

namespace pzl {
namespace {

// The methods that may serve, the first guess first.
std::vector<Method> methods_for(Compiled& puzzle, const SolveOptions& options) {
  using enum Method;
  const Method first = puzzle.first_method(options.engine);
  const Model& model = puzzle.model();
  std::vector<Method> methods{Backtrack, SlotLayers, Bitset, ItemLayers, Probing};
  if (first != Backtrack) methods = {first, ItemLayers, SlotLayers, Backtrack, Probing};
  if (first == Bitset && options.engine == EngineKind::Auto) methods.push_back(Dlx);
  std::erase_if(methods, [&](Method method) {
    if (method == first) return false;
    if (is_layered(method) && !options.memo) return true;
    // Trying a placement takes thousands of others away, which costs far more than it shows.
    if (method == Probing && model.has_pieces()) return true;
    if (reads_matrix(method) == reads_matrix(first)) return false;
    // The matrix always wins on a plain packing.
    return options.engine != EngineKind::Auto || (first == Bitset && model.unknowns.empty());
  });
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
  for (const Method method : methods_for(puzzle, query.options)) entries_.push_back({method});
  leader_ = &entries_.front();
  query.engine = engine_name(leader_->method, query.options.engine);
  enter(*leader_, policy_.compile_cost * puzzle.reading_work(),
        query.options.engine != EngineKind::Auto ? "it was asked for"
        : leader_->method == Method::Bitset      ? "the rules are exact cover by nature"
                                                 : "the rules suit no matrix by nature");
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

Schedule::Status Schedule::run(double until) {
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
  const double grown = is_first
                           ? policy_.first_round + puzzle_.reading_work() * policy_.compile_cost
                           : policy_.growth * work_;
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
  double largest = 0;
  double left = policy_.most_shares;
  for (Entry& rival : entries_) {
    if (&rival == &first_up || &rival == leader_) continue;
    if (!rival.contender && !rival.dropped) admit(rival);
    if (!rival.contender) continue;
    const double share = std::max(std::min(share_of(rival), left), policy_.least_share_for_all);
    left -= share;
    largest = std::max(largest, share);
    rival.credit += round * share;
    // The surer its estimate, the more of its share goes on real work.
    const double doubt = estimate(rival).value_or(Contender::Estimate{}).doubt;
    give_sample(rival, rival.credit * std::clamp(1 - 1 / doubt, 0.125, 0.5));
    give_turn(rival, 0, 1);
    if (status_ != Status::Paused) return;
    choose_leader();
  }
  if (first_up.contender)
    give_sample(first_up, round * std::max(largest / 4, policy_.least_share_for_all));
  choose_leader();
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
      return drop(entry, "its states do not merge, or do not fit the memory");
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
  note("accept", entry, "it has shown that there is just one solution");
  if (shown_ == 0 && !(*task_.visit)(*entry.held)) status_ = Status::Ended;
}

// Solutions come in the order of one method. The others go on for as long as they may yet prove
// that there is at most one, since then there is no order to keep.
bool Schedule::deliver(Entry& entry, const Assignment& solution) {
  if (!orderer_) orderer_ = &entry;
  if (orderer_ == &entry) {
    ++shown_;
    return (*task_.visit)(solution);
  }
  entry.has_second = entry.held.has_value();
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
  const bool is_uncut = is_layered(entry.method) && !task_.uncut.empty();
  entry.contender =
      make_contender(puzzle_, entry.method, is_uncut ? task_.uncut : task_.jobs, std::move(hooks));
  if (!is_layered(entry.method))
    entry.instruction_set = puzzle_.engine(entry.method).instruction_set();
}

}  // namespace pzl
