// How a schedule spends its work. entrants.cpp has its methods, and choices.cpp how it decides.
#include "engine/solve/schedule.hpp"

#include <algorithm>
#include <cassert>

namespace pzl {

Question question_of(const std::optional<Integer>& limit) {
  return limit == 1 ? Question::One : limit == 2 ? Question::Unique : Question::All;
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
  if (status_ == Status::Paused && !entries_.front().contender && !entries_.front().dropped)
    play_head_start();
  while (status_ == Status::Paused && work_ < until) play_round(until - work_);
  return status_;
}

Schedule::Status Schedule::run_past(double work) {
  run(0);
  while (status_ == Status::Paused && work_ < work) play_round(has_rivals() ? HUGE_VAL : work);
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
  // A stop may come between a head start and the first guess.
  static const Tallies none({});
  const Tallies* best = leader_->contender ? &leader_->contender->tallies() : &none;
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
      const double share = std::max(std::min(share_of(rival), left),
                                    std::min(least_share(), policy_.least_share_for_all));
      left -= share;
      largest = std::max(largest, share);
      rival.credit += round * share;
      // The surer its estimate, the more of its share goes on real work.
      const double doubt = outlook(rival).doubt;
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
  // Its work is the same on any number of them.
  if (is_layered(entry.method)) threads = query_.options.threads;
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

}  // namespace pzl
