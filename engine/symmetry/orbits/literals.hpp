// Numbers a model's literals, and writes terms that read one slot as sums of them.
#pragma once

#include <map>

#include "engine/normal/tabulator.hpp"
#include "engine/symmetry/orbits/literal_rules.hpp"

namespace pzl::orbits {

// The offset, and the weights of those literals that are true.
struct LiteralSum {
  std::map<Literal, Integer> weights;
  Integer offset;
};

class Literals final : public Tabulator {
 public:
  Literals(const Model& model, Effort& effort);

  std::vector<SlotValue> values(SlotId slot) const override;
  void spend(std::uint64_t work) override { effort_.spend(static_cast<double>(work)); }

  const std::vector<Choice>& choices() const { return choices_; }
  Literal of(SlotId slot, SlotValue value) const;
  bool is_live(Literal literal) const { return live_[literal]; }
  void keep(SlotId slot, const std::vector<SlotValue>& kept);

  // `sign` times the terms that do not read many slots. Each slot's least amount goes to the
  // offset, so weights are positive, and do not depend on where the values happen to start.
  LiteralSum sum(std::span<const NodeId> terms, std::span<const Integer> weights, int sign);
  // For each value that these terms can take, how many of them take it. None reads many slots.
  std::vector<LiteralSum> takers(std::span<const NodeId> terms);

 private:
  Effort& effort_;
  std::vector<Choice> choices_;  // The placements first.
  std::vector<Literal> first_;   // Per slot: that of its first value, or of its being bare.
  std::vector<std::vector<SlotValue>> covers_;
  std::vector<bool> live_;
};

}  // namespace pzl::orbits
