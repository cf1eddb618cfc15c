// Puts a Network together.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/backtrack/store/network.hpp"
#include "engine/model/bounds.hpp"

namespace pzl::backtrack {

// Each is applied once, before any other reasoning.
struct Restrictions {
  struct Kept {
    Literal literal;
    Reason reason;
  };
  struct Range {
    Term term;
    Bounds bounds;
    bool inside;  // Or else the range is removed, and the term is not Huge.
    Reason reason;
  };
  std::vector<Kept> kept;
  std::vector<Range> ranges;
};

// Once `when` is true, so is `then`.
struct Implication {
  Literal when, then;
  Reason reason;
};

class Builder {
 public:
  // Makes a variable for each slot.
  Builder(const Model& model, bool has_cost);

  const SlotCodes& slots() const { return network_.slots; }
  Term positions(Var var) const { return {var, network_.layouts[var].width, 0}; }
  Term variable(const Integer& low, const Integer& high);
  Term constant(const Integer& value);
  Literal new_truth() { return {variable(0, 1).var, bit(1)}; }
  Literal truth(bool value) const { return {zero_, value ? kAll : 0}; }
  CellIndex cells(std::size_t count, std::uint64_t initial = 0);
  std::uint64_t& cell(CellIndex index) { return network_.cells[index]; }
  std::size_t add_formula(const Formula& formula);

  // These take in the restrictions on Small variables, unless that would leave no value.
  Mask allowed(Var small) const { return allowed_[small]; }
  Bounds bounds(Term x) const;

  // Whatever is posted from now on has this cause.
  void blame(Reason reason) { reason_ = reason; }
  Reason blamed() const { return reason_; }
  void require(Literal literal);
  void fail() { require(truth(false)); }
  void narrow(Term x, const Integer& low, const Integer& high);
  void remove(Term x, std::int64_t low, std::int64_t high);
  // One way only: nothing follows from `then` being false.
  void add_implication(Literal when, Literal then);

  template <class Rule, class... Arguments>
  Rule& make(Arguments&&... arguments) {
    auto made = std::make_unique<Rule>(std::forward<Arguments>(arguments)...);
    Rule& rule = *made;
    network_.propagators.push_back(std::move(made));
    return rule;
  }
  enum class Passes : std::uint8_t {
    One,     // A second run would find nothing, provided that no variable is watched twice.
    Several  // It is woken by its own changes.
  };
  // Every job runs once at the root. The calls to `watch` that follow are for this one.
  JobId add_job(const Propagator& propagator, Tier tier, Passes passes = Passes::Several,
                std::size_t task = 0);
  void watch(Var var, Event event = Event::Changed, Mask losses = kAll);
  void watch_each(std::span<const Term> terms, Event event = Event::Changed);
  // Wakes the job when the literal may have become true or false.
  void watch_each(std::span<const Literal> literals);

  // Gives each slot a variable that says whether it is filled.
  void mark_filling();
  void watch_filling(Var slot) { watch(slot + network_.filling_offset, Event::Fixed); }

  void add_ordering(Var truth) { network_.orderings.push_back(truth); }
  Cost& cost() { return network_.cost; }
  // Stored checkpoints rely on the tree of a puzzle with no cost, so that never changes.
  bool may_sharpen() const { return has_cost_; }

  Network finish();

 private:
  struct PendingWatch {
    std::size_t list;
    Watch watch;
  };

  Var add_variable(std::uint64_t span, bool always_listed);
  Var add_layout(Layout layout, Mask domain);
  void index_watches();

  Network network_;
  const bool has_cost_;
  Var zero_ = 0;  // Fixed at position 0. Constants are views of it.
  Reason reason_;
  std::vector<Mask> allowed_;
  std::vector<JobId> last_watcher_;
  std::vector<PendingWatch> watches_;
  std::vector<Implication> implications_;
  Restrictions restrictions_;
  std::size_t listed_hole_words_ = 0;
};

// In rules/. The builder posts these itself, when it has them all.
std::unique_ptr<Propagator> restriction_rule(Restrictions restrictions);
void post_implications(Builder& builder, std::vector<Implication> implications);

}  // namespace pzl::backtrack
