// How a schedule decides who enters, who leads and what the others get.
#include <fmt/core.h>

#include <algorithm>

#include "engine/model/network_rules.hpp"
#include "engine/solve/schedule.hpp"

namespace pzl {

void Schedule::note(std::string_view verb, const Entry& entry, const std::string& why) {
  puzzle_.ledger().note_choice(
      fmt::format("{} {} at {:.2g}: {}", verb, method_name(entry.method), work_, why));
}

const Schedule::Entry* Schedule::find(Method method) const {
  const auto entry = std::ranges::find(entries_, method, &Entry::method);
  return entry != entries_.end() && entry->contender ? &*entry : nullptr;
}

bool Schedule::has_rivals() const {
  if (only_ && !only_->dropped) return false;
  return std::ranges::count(entries_, false, &Entry::dropped) > 1;
}

bool Schedule::has_cheap_nodes() const {
  const Stats::Effort& first = entries_.front().effort;
  return first.work / (first.nodes + 1) < as_work(policy_.links_node);
}

// What is known of the other family's estimates, beside those of the first guess.
double Schedule::handicap(const Entry& entry) const {
  if (reads_matrix(entry.method) == reads_matrix(entries_.front().method)) return 1;
  if (!reads_matrix(entry.method)) return policy_.away_from_home;
  if (!entry.contender || !puzzle_.matrix().checks.empty()) return 1;
  const double cold = 1 / (1 + static_cast<double>(entry.effort.work) / (policy_.warming_work + 1));
  return 1 / (1 + cold * policy_.warming_gain);
}

std::optional<Contender::Estimate> Schedule::estimate(const Entry& entry) const {
  std::optional<Contender::Estimate> estimate = entry.contender->estimate();
  if (estimate && !is_layered(entry.method)) {
    // Its own pace has not heard of the work elsewhere, which has not ended the search.
    estimate->remaining = std::max(estimate->remaining * handicap(entry), 4 * work_elsewhere_);
  }
  const Integer& found = entry.contender->tallies().total.found;
  if (task_.enough && found > 0) {
    const double at_this_rate = static_cast<double>(entry.effort.work) *
                                std::min(floor_div(*task_.enough, found).to_double(), 1e18);
    if (!estimate || at_this_rate < estimate->remaining) estimate = {at_this_rate, 1};
  }
  return estimate;
}

// With no estimate yet, both the work left and the doubt are endless.
Contender::Estimate Schedule::outlook(const Entry& entry) const {
  return estimate(entry).value_or(Contender::Estimate{HUGE_VAL});
}

double Schedule::remaining(const Entry& entry) const {
  return std::max(1.0, estimate(entry).value_or(Contender::Estimate{work_}).remaining);
}

double Schedule::least_share() const {
  if (task_.question != Question::All) return policy_.least_share_for_few;
  return leader_->contender->has_slices() ? policy_.least_share_by_slices
                                          : policy_.least_share_for_all;
}

double Schedule::share_of(const Entry& entry) const {
  if (&entry == &entries_.front() && outlook(*leader_).overrun) {
    return policy_.share_when_overrun;
  }
  const std::optional<Contender::Estimate> known = estimate(entry);
  const bool wants_all = task_.question == Question::All && !only_refutes(entry);
  const double most = known && known->doubt < HUGE_VAL
                          ? policy_.level_share
                          : policy_.unknown_share / std::max(1.0, handicap(entry));
  const double least = least_share();
  const double share = std::min(1.0, remaining() / (known ? remaining(entry) : 1)) * most;
  // Estimates say little of a first solution, and a count of them all is a long way round.
  const bool is_long_shot =
      task_.question == Question::One || (is_layered(entry.method) && !wants_all);
  return std::max(is_long_shot ? share / 4 : share, least);
}

double Schedule::found_by_searches() const {
  double most = 0;
  for (const Entry& entry : entries_) {
    if (entry.contender && is_search(entry.method)) {
      most = std::max(most, entry.contender->tallies().total.kept.to_double());
    }
  }
  return most;
}

// Nothing tells how long a decider needs, so its share rests on how far the leader is from the end,
// and on whether the solutions are few.
double Schedule::decider_share(const Entry& entry) const {
  const bool learns = entry.method == Method::Sat;
  const double least = least_share();
  if (task_.standing && is_decider(entry.method)) {
    return learns ? policy_.sat_share_for_best : policy_.restarts_share_for_best;
  }
  if (task_.standing) {
    const double nearness = policy_.deciders_reach * work_ / remaining(entry);
    return std::max(least, policy_.table_share_for_best * std::min(1.0, nearness));
  }
  const Contender::Estimate known = outlook(*leader_);
  const double reach =
      task_.question == Question::One ? policy_.reach_for_one : policy_.deciders_reach;
  double distance = known.overrun ? 1 : known.remaining / (reach * work_ + 1);
  const double crowding =
      std::max({1.0, found_by_searches() / policy_.plenty_of_solutions,
                entry.contender->tallies().total.kept.to_double() / (policy_.small_count + 1)});
  // Clauses and restarts both do badly on packings.
  const bool is_at_home = learns && puzzle_.suits_clauses();
  const double handicap = puzzle_.model().has_pieces() && !is_at_home ? policy_.away_from_home : 1;
  if (entry.method == Method::Bounding) distance = 1;
  if (is_at_home && has_network_rule(puzzle_.model().graph)) {
    // Here a search seldom finds the first few solutions sooner, and clauses never count the rest.
    const bool has_plenty =
        entry.contender->tallies().total.found.to_double() >= policy_.plenty_of_solutions;
    if (!has_plenty) distance = std::max(distance, is_layered(leader()) ? policy_.at_home : 1);
    if (has_plenty && is_layered(leader())) distance = 0;
  } else if (is_at_home) {
    distance = std::max(distance, policy_.at_home);
  }
  const double most =
      (is_at_home ? policy_.sat_share : policy_.decider_share) / handicap / crowding;
  return std::max(most * std::min(1.0, distance), least / handicap);
}

// The work that a decider must do before it can pause.
double Schedule::first_step(const Entry& entry) const {
  if (task_.standing) return 0;
  const Model& model = puzzle_.model();
  if (entry.method != Method::Sat) {
    if (find(Method::Backtrack)) return 0;
    return task_.question == Question::All ? HUGE_VAL
                                           : policy_.compile_cost * puzzle_.reading_work();
  }
  // A wide unknown gets its literals only as they are needed.
  constexpr std::size_t kMostLiterals = 1000;
  std::size_t literals = model.placements.size();
  for (const DomainId domain : model.unknowns)
    literals += std::min(model.domains[domain].values.size(), kMostLiterals);
  return puzzle_.suits_clauses()
             ? 0
             : policy_.compile_cost * policy_.literal_cost * static_cast<double>(literals);
}

// Nothing if it is not yet the method's turn.
std::optional<double> Schedule::entry_cost(const Entry& entry) const {
  // These compile as they go, out of their shares.
  if (is_decider(entry.method) || task_.standing) {
    return work_ >= policy_.deciders_after + first_step(entry) ? std::optional(0.0) : std::nullopt;
  }
  if (entry.method == Method::Probing) {
    const Entry* plain = find(Method::Backtrack);
    if (!plain || static_cast<double>(plain->effort.work) <= policy_.probing_after)
      return std::nullopt;
    const auto nodes = static_cast<double>(plain->effort.nodes + 1);
    const auto slots = static_cast<double>(puzzle_.model().slot_count());
    if (nodes < policy_.probing_nodes * slots) return std::nullopt;
    if (handicap(entry) > 1 && reads_matrix(leader())) return std::nullopt;
    return policy_.compile_cost * policy_.probing_trials * static_cast<double>(plain->effort.work) /
           nodes;
  }
  // The first nodes of any tree are dear, and the end looks far until bit sets have warmed.
  const double links_after = has_cheap_nodes() ? policy_.warming_work : policy_.settle;
  if (entry.method == Method::Dlx && work_ < links_after) return std::nullopt;
  if (entry.method == Method::ItemLayers && !find(Method::Bitset) && !find(Method::Dlx))
    return std::nullopt;
  const double fixed = entry.method == Method::Backtrack ? policy_.backtracker_cost : 0;
  return policy_.compile_cost * (fixed + handicap(entry) * puzzle_.reading_work()) +
         4 * entry.not_enough;
}

double Schedule::entry_allowance() const {
  const double surely = remaining() / outlook(*leader_).doubt;
  const double ahead = task_.question == Question::One ? 0 : policy_.entry_of_remaining * surely;
  return std::max(std::min(ahead, policy_.entry_advance * work_),
                  policy_.entry_of_work * std::min(work_, remaining()));
}

void Schedule::admit(Entry& entry) {
  std::optional<double> cost = entry_cost(entry);
  const bool probes = entry.method == Method::Probing;
  const double allowance = std::max(
      entry_allowance(), probes && !reads_matrix(leader()) ? policy_.entry_for_probing * work_ : 0);
  const bool is_cold =
      is_layered(leader()) && task_.question == Question::All && !is_layered(entry.method);
  if (!cost || *cost + (is_cold ? policy_.compile_cost * policy_.cold_start : 0) > allowance)
    return;
  if (is_decider(entry.method) || task_.standing) {
    return enter(entry, 0, fmt::format("{} has not ended it", method_name(leader())));
  }
  if (entry.method == Method::Bitset) {
    const std::optional<Work> tables = puzzle_.matrix_work(as_work(allowance));
    if (!tables) {
      work_ += entry.not_enough = allowance;
      return note("postpone", entry, fmt::format("its matrix costs over {:.2g}", allowance));
    }
    cost = policy_.compile_cost * (puzzle_.reading_work() + static_cast<double>(*tables));
  }
  if (reads_matrix(entry.method) && !puzzle_.matrix_fits())
    return drop(entry, "the matrix is too large");
  if (entry.method == Method::ItemLayers && !puzzle_.matrix().checks.empty()) {
    return drop(entry, "the matrix does not hold every rule");
  }
  // These have nothing to compile, but their first steps are as long, and cannot be paused.
  const bool is_ready = probes || is_layered(entry.method);
  if (is_ready) entry.credit = probes ? *cost : std::min(allowance, 2 * work_);
  enter(entry, is_ready ? 0 : *cost,
        fmt::format("it costs about {:.2g}, and {} needs {:.2g}", *cost, method_name(leader()),
                    remaining()));
}

void Schedule::drop(Entry& entry, const std::string& why) {
  if (entry.contender || !why.empty()) note("drop", entry, why);
  entry.dropped = true;
  if (leader_ == &entry) {
    // The first guess is a search, and only ever drops out in favour of the one that is shown.
    leader_ = orderer_ ? orderer_ : &entries_.front();
  }
  entry.contender.reset();
}

void Schedule::drop_the_useless() {
  if (status_ != Status::Paused) return;
  const bool has_plenty = tallies().total.kept.to_double() >= policy_.plenty_of_solutions;
  const Contender::Estimate known = outlook(*leader_);
  const bool needs_no_links =
      has_cheap_nodes() && known.remaining * known.doubt < policy_.links_far;
  for (Entry& entry : entries_) {
    if (entry.dropped || &entry == orderer_) continue;
    if (is_decider(entry.method)) {
      const bool is_too_late = settled_ && shown_ > 1;
      if (&entry != leader_ && (is_too_late || found_by_searches() > policy_.small_count)) {
        drop(entry, entry.contender ? "there are many solutions" : "");
      }
    } else if ((orderer_ && shown_ > 1) || (only_refutes(entry) && tallies().total.found > 0)) {
      drop(entry, entry.contender ? "there are solutions, and another method shows them" : "");
    } else if (!entry.contender && ((entry.method == Method::Probing && has_plenty) ||
                                    (entry.method == Method::Dlx && needs_no_links))) {
      drop(entry, "");
    }
  }
}

void Schedule::choose_leader() {
  if (task_.standing) return;
  const auto reach = [&](const Entry& entry) {
    if (task_.question == Question::All) return HUGE_VAL;
    const bool is_long_shot = task_.question == Question::One || is_layered(entry.method);
    return work_ * (is_long_shot ? policy_.reach_for_one : policy_.reach_for_unique);
  };
  const Entry* const fallback = orderer_ ? orderer_ : &entries_.front();
  Entry* best = nullptr;
  double least = HUGE_VAL;
  for (Entry& entry : entries_) {
    if (!entry.contender || only_refutes(entry) || is_decider(entry.method)) continue;
    const double doubt = outlook(entry).doubt;
    const bool convinces = doubt < HUGE_VAL && remaining(entry) <= reach(entry);
    const double cost = remaining(entry) * (&entry == leader_    ? policy_.clearly_faster
                                            : &entry == fallback ? 1
                                                                 : doubt);
    if ((convinces || &entry == fallback) && (!best || cost < least)) {
      best = &entry;
      least = cost;
    }
  }
  if (!best || best == leader_) return;
  const bool overrun = outlook(*leader_).overrun;
  note(
      overrun ? "return" : "lead", *best,
      fmt::format("it needs {:.2g}, and {} {}needs {:.2g}", remaining(*best), method_name(leader()),
                  overrun ? "has overrun its estimate and " : "", remaining()));
  leader_ = best;
}

// Threads make the counted work vary, so whatever shows in the output is fixed before they start.
void Schedule::consider_settling() {
  if (settled_ || is_layered(leader_->method) || task_.standing || (only_ && !only_->dropped))
    return;
  if (has_rivals()) {
    const Contender::Estimate known = estimate(*leader_).value_or(Contender::Estimate{});
    const bool is_due = work_ >= policy_.settle * (known.overrun ? policy_.settle_overrun : 1) &&
                        leader_->effort.work > 0;
    const bool is_in_reach = known.doubt < HUGE_VAL && known.remaining < policy_.hopeless;
    if (!is_due || (task_.visit && !orderer_ && !is_in_reach)) return;
    const bool is_near = !known.overrun && !puzzle_.suits_clauses() &&
                         known.remaining <= policy_.deciders_reach / 4 * work_;
    const bool decider_may_show = task_.visit &&
                                  (!puzzle_.model().has_pieces() || puzzle_.suits_clauses()) &&
                                  std::ranges::any_of(entries_, [](const Entry& entry) {
                                    return is_decider(entry.method) && entry.contender;
                                  });
    if (decider_may_show && !is_near) return;
    std::string needs = "it may now use every thread";
    for (const Entry& entry : entries_) {
      if (entry.contender && !is_decider(entry.method))
        needs += fmt::format("; {} needs {:.2g}", method_name(entry.method), remaining(entry));
    }
    note("settle", *leader_, needs);
  }
  settled_ = true;
  if (task_.visit && !orderer_) orderer_ = leader_;
  query_.engine = engine_name(leader(), query_.options.engine);
}

}  // namespace pzl
