// `index(list, key)`: the entries before the result differ from the key, and the one at it does
// not.
#include "engine/backtrack/rules/equality.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class IndexRule final : public Propagator {
 public:
  IndexRule(Term key, Terms entries, Term result)
      : key_(key), result_(result), entries_(std::move(entries)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const std::int64_t last = std::min<std::int64_t>(store.high(result_), std::ssize(entries_) - 1);
    for (std::int64_t at = 0; at <= last; ++at) {
      const Term entry = entries_[at];
      store.spend(4);
      if (!may_equal(store, entry, key_)) {
        if (!store.remove(result_, at)) return false;
      } else if (at < store.low(result_)) {
        if (!make_unequal(store, entry, key_)) return false;
      } else if (surely_equal(store, entry, key_)) {
        if (!store.narrow(result_, 0, at)) return false;
        break;
      }
    }
    const std::int64_t first = store.low(result_);
    return !store.fixed(result_.var) || first == std::ssize(entries_) ||
           make_equal(store, entries_[first], key_);
  }

 private:
  Term key_, result_;
  Terms entries_;
};

}  // namespace

void post_index(Builder& builder, Term key, Terms entries, Term result) {
  builder.add_job(builder.make<IndexRule>(key, entries, result),
                  entries.size() <= kLongestRule ? Tier::Middle : Tier::Slow);
  builder.watch(key.var);
  builder.watch(result.var);
  builder.watch_each(entries);
}

}  // namespace pzl::backtrack
