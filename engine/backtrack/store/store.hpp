// One thread's domains, with the trail that undoes changes and the jobs that they wake.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/backtrack/store/agenda.hpp"
#include "engine/model/bounds.hpp"
#include "engine/search/search.hpp"

namespace pzl::backtrack {

// Each call that narrows a domain returns false, and changes nothing, if it would leave it empty.
class Store {
 public:
  // Past every value.
  static constexpr std::int64_t kEnd = INT64_MAX;
  // Rules such as a < b and b < a can shave a range one value at a time. So a small change to a
  // range this long that is not a slot's wakes nobody; fixing the slots settles the matter instead.
  static constexpr std::int64_t kVastRange = 1 << 20;

  Store(const Network& network, const Stop& stop);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const Network& network() const { return network_; }
  // A variable as the term whose value is its position.
  Term positions(Var var) const { return {var, network_.layouts[var].width, 0}; }
  bool fixed(Var var) const { return at_most_one(domains_[var]); }
  bool all_fixed() const { return std::ranges::all_of(domains_, at_most_one); }

  // Slots. One must be fixed before it is filled, or asked for its value.
  bool filled(Var slot) const { return fixed(slot + network_.filling_offset); }
  void fill(Var slot) {
    if (network_.filling_offset != 0) keep(slot + network_.filling_offset, bit(1));
  }
  SlotValue slot_value(Var slot) const {
    return network_.slots.value_at(slot, low(positions(slot)));
  }

  // Small variables.
  Mask mask(Var var) const { return domains_[var]; }
  bool is_true(Literal literal) const { return (mask(literal.var) & ~literal.mask) == 0; }
  bool is_false(Literal literal) const { return (mask(literal.var) & literal.mask) == 0; }
  bool keep(Var var, Mask allowed) { return (mask(var) & ~allowed) == 0 || shrink(var, allowed); }
  bool require(Literal literal) { return keep(literal.var, literal.mask); }

  // Terms that are not Huge. A value that is passed in has at most 62 bits.
  std::uint64_t size(Term x) const { return x.small() ? size_of(mask(x.var)) : wide_size(x.var); }
  std::int64_t low(Term x) const {
    return x.base + (x.small() ? lowest(mask(x.var)) : wide_low(x.var));
  }
  std::int64_t high(Term x) const {
    return x.base + (x.small() ? highest(mask(x.var)) : wide_high(x.var));
  }
  bool has(Term x, std::int64_t value) const {
    const std::int64_t at = value - x.base;
    return x.small() ? (shifted(1, at) & mask(x.var)) != 0 : wide_has(x.var, at);
  }
  // The least value above this one, or kEnd.
  std::int64_t next(Term x, std::int64_t value) const;
  // Of the positions from 64 * index, those that are left.
  Mask word(Term x, std::int64_t index) const;
  bool narrow(Term x, std::int64_t low, std::int64_t high) {
    return x.small() ? keep(x.var, from_bit(low - x.base) & to_bit(high - x.base))
                     : wide_narrow(x.var, low - x.base, high - x.base);
  }
  bool fix(Term x, std::int64_t value) { return narrow(x, value, value); }
  // It may leave the value in a variable that is not a slot, unless it is a bound.
  bool remove(Term x, std::int64_t value) {
    const std::int64_t at = value - x.base;
    return x.small() ? keep(x.var, ~shifted(1, at)) : wide_remove(x.var, at);
  }
  // Removes these of the positions from 64 * index, of a slot.
  bool remove_word(Term x, std::int64_t index, Mask gone) {
    return x.small() ? keep(x.var, ~gone) : wide_remove_word(x.var, index, gone);
  }
  // Removes each value that `wanted` rejects.
  template <class Wanted>
  bool filter(Term x, Wanted wanted) {
    for (std::int64_t value = low(x); value != kEnd; value = next(x, value)) {
      if (!wanted(value) && !remove(x, value)) return false;
    }
    return true;
  }

  // Any term.
  Integer exact_low(Term x) const { return x.huge() ? huge(x.var)[0] : low(x); }
  Integer exact_high(Term x) const { return x.huge() ? huge(x.var)[1] : high(x); }
  Bounds bounds(Term x) const { return {exact_low(x), exact_high(x)}; }
  bool has_exact(Term x, const Integer& value) const;
  bool narrow_exact(Term x, const Integer& low, const Integer& high);
  bool remove_exact(Term x, const Integer& value);

  // Propagators' own state.
  std::uint64_t cell(CellIndex index) const { return cells_[index]; }
  void set_cell(CellIndex index, std::uint64_t value) { assign(cells_[index], value); }
  // Any word that outlives the trail can be changed until the next `undo`.
  void assign(std::uint64_t& word, std::uint64_t value) {
    if (trail_size_ == trail_.size()) trail_.resize(2 * trail_size_);
    trail_[trail_size_++] = {&word, word};
    word = value;
  }
  // Zeroed, and valid until the next call.
  std::span<std::uint32_t> scratch(std::size_t size);
  Formula& formula(std::size_t index) { return formulas_[index]; }
  // Scratch space for formulas.
  Assignment& assignment() { return assignment_; }

  struct Mark {
    std::size_t words = 0, huge = 0;
  };
  Mark mark() const { return {trail_size_, huge_trail_.size()}; }
  // Also forgets the jobs that are due.
  void undo(Mark mark);
  // Visits the variables that changed since the trail had this length, some more than once.
  template <class Visit>
  void for_each_changed(std::size_t since, Visit visit) const {
    const std::less<> before;
    for (; since < trail_size_; ++since) {
      const std::uint64_t* word = trail_[since].word;
      if (before(word, domains_.data()) || !before(word, domains_.data() + domains_.size()))
        continue;
      visit(static_cast<Var>(word - domains_.data()));
    }
  }

  void schedule(JobId job) { agenda_.add(job); }
  void schedule_all();
  // Returns whether any job cares.
  bool announce_choice(Var var);
  // Runs jobs until none is due or one fails.
  bool propagate();
  // The job that failed, once: a later call gives Agenda::kIdle.
  JobId take_failed_job() { return std::exchange(failed_job_, Agenda::kIdle); }

  void spend(Work amount) { work_ += amount; }
  Work work() const { return work_; }

  // The cause of the changes that follow, and of the last failure. Each job starts with its own.
  void blame(Reason reason) { reason_ = reason; }
  Reason blamed() const { return reason_; }
  // Tells the observer, if there is one, what a slot holds or does not.
  void report(Var var, std::int64_t position, bool denied) const;
  // Returns the one before.
  Observer* observe(Observer* observer) { return std::exchange(observer_, observer); }

 private:
  struct Saved {
    std::uint64_t* word;
    std::uint64_t value;
  };
  struct SavedBounds {
    Var var;
    Bounds bounds;
  };

  bool shrink(Var var, Mask allowed);
  void wake(Var var, Mask lost);
  void report_small(Var var, Mask lost) const;
  void report_wide(Var var, std::int64_t low, std::int64_t high) const;
  bool observed(Var var) const { return observer_ != nullptr && var < slot_count_; }

  std::uint64_t wide_size(Var var) const { return domains_[var] / 2 + 1; }
  std::int64_t wide_low(Var var) const { return cells_[network_.layouts[var].first]; }
  std::int64_t wide_high(Var var) const { return cells_[network_.layouts[var].first + 1]; }
  bool has_holes(Var var) const;
  Mask holes(Var var, std::int64_t index) const;
  std::uint64_t count_between(Var var, std::int64_t first, std::int64_t last) const;
  std::int64_t first_from(Var var, std::int64_t position) const;
  std::int64_t last_to(Var var, std::int64_t position) const;
  bool wide_has(Var var, std::int64_t position) const;
  bool wide_narrow(Var var, std::int64_t low, std::int64_t high);
  bool wide_remove(Var var, std::int64_t position);
  bool wide_remove_word(Var var, std::int64_t index, Mask gone);
  const Integer* huge(Var var) const { return &huge_bounds_[network_.layouts[var].first]; }
  bool huge_narrow(Var var, const Integer& low, const Integer& high);

  const Network& network_;
  const Stop& stop_;
  const std::size_t slot_count_;
  std::vector<Mask> domains_;
  std::vector<std::uint64_t> cells_;
  std::map<std::pair<Var, std::int64_t>, Mask> mapped_holes_;  // Never erased: the trail points in.
  std::vector<Integer> huge_bounds_;
  std::vector<Formula> formulas_;
  std::vector<Saved> trail_;
  std::size_t trail_size_ = 0;
  std::vector<SavedBounds> huge_trail_;
  std::vector<std::uint32_t> scratch_;
  Assignment assignment_;
  Agenda agenda_;
  JobId failed_job_ = Agenda::kIdle;
  Work work_ = 0;
  Reason reason_;
  Observer* observer_ = nullptr;
};

}  // namespace pzl::backtrack
