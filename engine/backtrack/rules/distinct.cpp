// No two terms are equal.
#include <algorithm>
#include <array>

#include "engine/backtrack/rules/equality.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// All the values fit one mask. It finds naked singles (a term has one value left), hidden singles
// (every value is needed, and one has a single place left) and a shortage of values.
class SmallDistinctRule final : public Propagator {
 public:
  SmallDistinctRule(const Terms& terms, std::int64_t least) {
    entries_.reserve(terms.size());
    for (const Term x : terms)
      entries_.push_back({x.var, static_cast<std::uint32_t>(x.base - least)});
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    std::array<Open, 65> open;
    std::size_t count = 0;
    Mask taken = 0, repeated = 0, once = 0, twice = 0;
    // No branches here: which terms are fixed cannot be predicted.
    const auto fixed_part = [](Mask values) { return values & -Mask{at_most_one(values)}; };
    const auto sort_in = [&](Entry entry, Mask values) {
      const Mask loose = values ^ fixed_part(values);
      taken |= fixed_part(values);
      twice |= once & loose;
      once |= loose;
      open[count] = {entry, values};
      count += loose != 0;
    };
    for (const Entry entry : entries_) {
      const Mask values = store.mask(entry.var) << entry.shift;
      repeated |= taken & fixed_part(values);
      sort_in(entry, values);
    }
    store.spend(2 * entries_.size());
    if (repeated != 0) return false;
    while (true) {
      Mask hidden = 0;
      if ((once & taken) == 0) {
        const std::size_t left = size_of(once);
        if (left == count) hidden = once & ~twice;
        if (hidden == 0) return left >= count;
      }
      store.spend(3 * count);
      once = twice = 0;
      for (const Open& term : std::span(open.data(), std::exchange(count, 0))) {
        Mask values = term.values & ~taken;
        if ((values & hidden) != 0) {
          values &= hidden;
          if (!at_most_one(values)) return false;
        }
        if (!store.keep(term.entry.var, values >> term.entry.shift)) return false;
        sort_in(term.entry, values);
      }
    }
  }

 private:
  struct Entry {
    Var var;
    std::uint32_t shift;
  };
  struct Open {
    Entry entry;
    Mask values;
  };

  std::vector<Entry> entries_;
};

// Few terms, with far too many values to count each. One job per term.
class ScatteredDistinctRule final : public Propagator {
 public:
  explicit ScatteredDistinctRule(Terms terms) : terms_(std::move(terms)) {}

  bool run(Store& store, std::uint32_t term) const override {
    if (!store.fixed(terms_[term].var)) return true;
    store.spend(12 * terms_.size());
    for (std::size_t other = 0; other < terms_.size(); ++other) {
      if (other != term && !make_unequal(store, terms_[other], terms_[term])) return false;
    }
    return true;
  }

 private:
  Terms terms_;
};

}  // namespace

void post_distinct(Builder& builder, Terms terms) {
  if (terms.size() < 2) return;
  Bounds all = builder.bounds(terms[0]);
  std::int64_t least_base = terms[0].base;
  for (const Term x : terms) {
    const Bounds range = builder.bounds(x);
    all = {std::min(all.low, range.low), std::max(all.high, range.high)};
    least_base = std::min(least_base, x.base);
  }
  const Integer span = all.high - all.low + 1;
  if (span < terms.size()) return builder.fail();
  if (all.high - least_base < 64 && std::ranges::all_of(terms, &Term::small)) {
    builder.add_job(builder.make<SmallDistinctRule>(terms, least_base), Tier::Quick, Passes::One);
    // With values to spare, little but a fixed term tells it anything. A limit on the cost may
    // take the spare values away.
    const bool tight = span <= terms.size() + 1 || builder.may_sharpen();
    return builder.watch_each(terms, tight ? Event::Changed : Event::Fixed);
  }
  if (terms.size() > 16 && span <= 64 * terms.size() && std::ranges::none_of(terms, &Term::huge)) {
    return post_quotas(builder, std::move(terms), all.low.small(), std::vector<Quota>(span.small()),
                       true);
  }
  const Propagator& rule = builder.make<ScatteredDistinctRule>(terms);
  for (std::size_t term = 0; term < terms.size(); ++term) {
    builder.add_job(rule, Tier::Quick, Passes::Several, term);
    builder.watch(terms[term].var, Event::Fixed);
  }
}

}  // namespace pzl::backtrack
