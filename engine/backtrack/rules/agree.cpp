// A secondary item of an exact cover: once one literal is true, only those of its colour may be.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class AgreeRule final : public Propagator {
 public:
  AgreeRule(Literals literals, std::span<const Integer> colours)
      : literals_(std::move(literals)), colours_(colours) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const auto is_true = [&](Literal literal) { return store.is_true(literal); };
    const std::size_t first = std::ranges::find_if(literals_, is_true) - literals_.begin();
    store.spend(2 * literals_.size());
    if (first == literals_.size()) return true;
    for (std::size_t at = 0; at < literals_.size(); ++at) {
      const bool agrees = at == first || (colours_[at] != 0 && colours_[at] == colours_[first]);
      if (!agrees && !store.require(!literals_[at])) return false;
    }
    return true;
  }

 private:
  Literals literals_;
  std::span<const Integer> colours_;
};

}  // namespace

void post_agree(Builder& builder, const Literals& literals, std::span<const Integer> colours) {
  builder.add_job(builder.make<AgreeRule>(literals, colours), Tier::Middle, Passes::One);
  for (const Literal literal : literals) builder.watch(literal.var, Event::Changed, ~literal.mask);
}

}  // namespace pzl::backtrack
