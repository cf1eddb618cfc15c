// Each value is used at most so often: `distinct` and `tiles` at any size. Fixing a term takes
// constant time, and only the open terms hear of a value that is used up.
#include <cassert>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class QuotaRule final : public Propagator {
 public:
  QuotaRule(Builder& builder, Terms terms, std::int64_t least, std::vector<Quota> quotas)
      : terms_(std::move(terms)),
        quotas_(std::move(quotas)),
        least_(least),
        open_count_(builder.cells(1, terms_.size())),
        spent_count_(builder.cells(1)),
        purged_count_(builder.cells(1)),
        first_free_(builder.cells(1)),
        used_(builder.cells(quotas_.size())),
        spent_(builder.cells(terms_.size())),
        open_(builder.cells(terms_.size())),
        place_(builder.cells(terms_.size())) {
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      builder.cell(open_ + term) = builder.cell(place_ + term) = term;
    }
  }

  // The tasks are: counting each term, then trimming each term, then the purge.
  void add_jobs(Builder& builder, bool prunes) {
    const std::size_t count = terms_.size();
    if (prunes) purger_ = builder.add_job(*this, Tier::Middle, Passes::Several, 2 * count);
    for (std::size_t term = 0; term < count; ++term) {
      builder.add_job(*this, Tier::Quick, Passes::Several, term);
      builder.watch(terms_[term].var, Event::Fixed);
      if (!prunes || can_purge(count)) continue;
      builder.add_job(*this, Tier::Slow, Passes::Several, count + term);
      builder.watch(terms_[term].var, Event::Chosen);
    }
  }

  bool run(Store& store, std::uint32_t task) const override {
    if (task < terms_.size()) return !store.fixed(terms_[task].var) || count_term(store, task);
    return task < 2 * terms_.size() ? trim(store, terms_[task - terms_.size()]) : purge(store);
  }

 private:
  // Purging every value from every term could take their product in time and in trail.
  bool can_purge(std::uint64_t open) const {
    constexpr std::uint64_t kMostRemovals = 1 << 22;
    return quotas_.size() <= 64 || open * quotas_.size() <= kMostRemovals;
  }

  bool is_spent(const Store& store, std::size_t value) const {
    return store.cell(used_ + value) == quotas_[value].most;
  }

  void blame(Store& store, std::size_t value) const {
    if (const std::optional<Reason>& reason = quotas_[value].reason) store.blame(*reason);
  }

  bool count_term(Store& store, std::size_t term) const {
    const std::size_t value = store.low(terms_[term]) - least_;
    assert(value < quotas_.size());
    blame(store, value);
    if (is_spent(store, value)) return false;
    store.set_cell(used_ + value, store.cell(used_ + value) + 1);
    if (!purger_) return true;
    const std::uint64_t last = store.cell(open_count_) - 1;
    const std::uint64_t moved = store.cell(open_ + last);
    store.set_cell(open_ + store.cell(place_ + term), moved);
    store.set_cell(place_ + moved, store.cell(place_ + term));
    store.set_cell(open_count_, last);
    if (is_spent(store, value)) {
      store.set_cell(spent_ + store.cell(spent_count_), value);
      store.set_cell(spent_count_, store.cell(spent_count_) + 1);
      store.schedule(*purger_);
    }
    store.spend(15);
    return true;
  }

  bool purge(Store& store) const {
    const std::uint64_t open = store.cell(open_count_);
    if (!can_purge(open)) return true;
    for (std::uint64_t at = store.cell(purged_count_); at < store.cell(spent_count_); ++at) {
      const std::size_t value = store.cell(spent_ + at);
      blame(store, value);
      store.spend(4 * open);
      for (std::uint64_t place = 0; place < open; ++place) {
        if (!store.remove(terms_[store.cell(open_ + place)], least_ + value)) return false;
      }
    }
    store.set_cell(purged_count_, store.cell(spent_count_));
    return true;
  }

  // While purging is put off, a term at least starts from a value that is free. It runs after the
  // counts, so every fixed term has been counted, and this one has not.
  bool trim(Store& store, Term x) const {
    if (store.fixed(x.var)) return true;
    std::uint64_t free = store.cell(first_free_);
    while (free + 1 < quotas_.size() && is_spent(store, free)) ++free;
    if (free != store.cell(first_free_)) store.set_cell(first_free_, free);
    std::int64_t value = std::max<std::int64_t>(store.low(x), least_ + free);
    if (value > store.low(x)) blame(store, store.low(x) - least_);
    for (; value <= store.high(x) && is_spent(store, value - least_); ++value) {
      blame(store, value - least_);
      store.spend(2);
    }
    return store.narrow(x, value, store.high(x));
  }

  Terms terms_;
  std::vector<Quota> quotas_;
  std::int64_t least_;
  std::optional<JobId> purger_;
  CellIndex open_count_, spent_count_, purged_count_, first_free_;
  CellIndex used_;   // Per value.
  CellIndex spent_;  // The values that are used up, in that order.
  CellIndex open_;   // The terms not yet counted.
  CellIndex place_;  // Per term, where it is among those.
};

}  // namespace

void post_quotas(Builder& builder, Terms terms, std::int64_t least, std::vector<Quota> quotas,
                 bool prunes) {
  builder.make<QuotaRule>(builder, std::move(terms), least, std::move(quotas))
      .add_jobs(builder, prunes);
}

}  // namespace pzl::backtrack
