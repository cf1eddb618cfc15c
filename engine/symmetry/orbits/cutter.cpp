#include "engine/symmetry/orbits/cutter.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::orbits {

Cutter::Cutter(const Problem& problem, Part forced, Options options, const Stop& stop)
    : problem_(problem), forced_(std::move(forced)), options_(options), effort_{stop} {}

// Each step changes nothing until it can no longer throw.
void Cutter::run(double until, double worth) {
  effort_.limit = 2 * until;
  const auto may_split = [&] {
    return is_on_trunk() || (!to_split_.empty() && to_split_.front().share * worth >= split_work_);
  };
  try {
    if (!start_ && !is_too_large_ && effort_.spent < until) begin();
    while (effort_.spent < until && (may_split() || !level_.empty())) {
      const double before = effort_.spent;
      if (may_split() && (level_.empty() || split_lead_ <= 0)) {
        split_largest();
        split_work_ = effort_.spent - before;
        split_lead_ += level_.empty() ? 0 : split_work_;
      } else {
        merge_one();
        split_lead_ -= effort_.spent - before;
      }
    }
  } catch (const Exhausted&) {
    effort_.spent = effort_.limit;
  }
  if (start_) keep_if_best();
}

// A unit of this work takes about a byte.
void Cutter::begin() {
  constexpr std::size_t kFewBytes = 1 << 24;
  const double limit = effort_.limit;
  const double room = effort_.spent + static_cast<double>(std::max(options_.bytes, kFewBytes));
  is_too_large_ = room < limit;
  effort_.limit = std::min(limit, room);
  rules_ = literal_rules(problem_, forced_, effort_);
  is_too_large_ = false;
  effort_.limit = limit;
  start_ = Position(rules_, effort_);
  if (!start_->has_failed()) to_split_.emplace_back();
}

double Cutter::share_of(const std::vector<Case>& cases) {
  double share = 0;
  for (const Case& one : cases) share += one.share;
  return share;
}

Sector Cutter::sector_of(const Case& one) const {
  Sector sector{forced_, one.weight};
  for (const Literal literal : one.taken) sector.part.push_back(rules_.choices[literal]);
  for (const Literal literal : one.denied) {
    sector.part.emplace_back(rules_.choices[literal]).denied = true;
  }
  return sector;
}

Cut Cutter::cut() const {
  Cut cut{{}, "the symmetries of the rules"};
  for (const Case& one : best_) {
    cut.sectors.push_back(sector_of(one));
    cut.sectors.back().size = one.share / best_[0].share;
  }
  return cut;
}

Position Cutter::position_of(const Case& one) const {
  Position position = start_.value();
  for (const Literal literal : one.taken) position.decide(literal, true);
  for (const Literal literal : one.denied) position.decide(literal, false);
  return position;
}

// Those that do not fail at once. A search would have seen that too, so it saves nothing.
std::vector<Cutter::Case> Cutter::children(const Case& parent, const Position& before,
                                           const std::vector<Branch>& branches) {
  constexpr double kLeastShare = 1e-280;  // Ratios of shares must stay finite.
  std::vector<Case> found;
  double living = 0;
  for (const Branch& branch : branches) {
    Case child{parent.taken, parent.denied, parent.weight * branch.weight,
               parent.share * branch.share, branch.is_rigid};
    Position position = before;
    for (const bool truth : {true, false}) {
      for (const Literal literal : truth ? branch.taken : branch.denied) {
        if (position.is_open(literal)) (truth ? child.taken : child.denied).push_back(literal);
        position.decide(literal, truth);
      }
    }
    if (position.has_failed()) continue;
    living += branch.share * branch.weight;
    found.push_back(std::move(child));
  }
  for (Case& child : found) child.share = std::max(child.share / living, kLeastShare);
  return found;
}

void Cutter::split_largest() {
  constexpr double kWorkPerSector = 1e4;  // For a search to start on it.
  const Position position = position_of(to_split_.front());
  const Orbits orbits(position, rules_.choices.size(), false, effort_);
  const std::optional<std::vector<Branch>> branches =
      options_.counts ? orbits.best_split() : orbits.split_for_any();
  std::vector<Case> split;
  if (branches) split = children(to_split_.front(), position, *branches);
  const bool is_alone = is_on_trunk();
  order_ = std::max(order_, orbits.order());
  if (is_alone && (!branches || split.size() > 1) && !has_merged_ &&
      order_ >= options_.many_symmetries) {
    level_.insert(pending({}));
    has_merged_ = true;
  }

  std::pop_heap(to_split_.begin(), to_split_.end());
  if (!branches || to_split_.size() + settled_.size() + split.size() > options_.sectors) {
    split = {to_split_.back()};
    split[0].is_rigid = true;
  }
  to_split_.pop_back();
  for (Case& child : split) {
    effort_.spent += kWorkPerSector;
    (child.is_rigid ? settled_ : to_split_).push_back(child);
    if (!child.is_rigid) std::push_heap(to_split_.begin(), to_split_.end());
  }
  if (is_alone) keep_if_best();
}

void Cutter::keep_if_best() {
  std::vector<Case> cases = settled_;
  cases.insert(cases.end(), to_split_.begin(), to_split_.end());
  if (cases.size() == 1 && cases[0].share < trunk_.share) trunk_ = cases[0];
  if (cases.empty()) level_.clear();
  if (!cases.empty() && share_of(cases) >= share()) return;
  best_ = std::move(cases);
  std::stable_sort(best_.rbegin(), best_.rend());
}

std::pair<Cutter::Level::key_type, Cutter::Pending> Cutter::pending(Case one) {
  const Position position = position_of(one);
  Orbits orbits(position, rules_.choices.size(), true, effort_);
  Pending made{std::move(one)};
  made.own.is_rigid = false;
  const auto is_open = [&](Literal literal) { return position.is_open(literal); };
  for (; made.slot < rules_.of_slot.size(); ++made.slot) {
    made.branches = orbits.split_by(filtered(rules_.of_slot[made.slot], is_open));
    if (!made.branches.empty()) break;
  }
  return {orbits.take_form(), std::move(made)};
}

void Cutter::merge_one() {
  const Pending& first = level_.begin()->second;
  std::vector<std::pair<Level::key_type, Pending>> next;
  if (first.slot > slot_ || first.branches.empty()) {
    next.emplace_back(*level_.begin());
    effort_.spent += static_cast<double>(next[0].first.size());
  } else {
    next = mapped(children(first.own, position_of(first.own), first.branches),
                  [&](const Case& child) { return pending(child); });
  }

  level_.erase(level_.begin());
  for (auto& [form, made] : next) {
    if (const auto known = next_level_.find(form); known != next_level_.end()) {
      known->second.own.weight += made.own.weight;
      known->second.own.share = std::max(known->second.own.share, made.own.share);
    } else {
      next_bytes_ += sizeof(form[0]) * form.capacity();
      next_level_.emplace(std::move(form), std::move(made));
    }
  }
  if (2 * next_bytes_ > options_.bytes) {
    level_.clear();
    next_level_.clear();
  } else if (level_.empty()) {
    end_level();
  }
}

void Cutter::end_level() {
  level_ = std::exchange(next_level_, {});
  next_bytes_ = 0;
  std::vector<Case> cases = mapped(level_, [](const auto& entry) { return entry.second.own; });
  slot_ = rules_.of_slot.size();
  for (const auto& entry : level_) slot_ = std::min(slot_, entry.second.slot);
  if (slot_ == rules_.of_slot.size()) level_.clear();

  const double share = share_of(cases), burden = share * static_cast<double>(cases.size());
  const bool is_better = share < trunk_.share && burden < least_burden_;
  if (cases.size() > options_.sectors || !(is_better || level_.empty())) return;
  least_burden_ = burden;
  keep_if_best();
  settled_.clear();
  to_split_ = std::move(cases);
  std::make_heap(to_split_.begin(), to_split_.end());
}

}  // namespace pzl::orbits
