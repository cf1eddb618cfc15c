#include "engine/count/best/costs.hpp"

#include "engine/normal/linear.hpp"

namespace pzl::layered {
namespace {

class CostBuilder {
 public:
  CostBuilder(Options& options, const Starts& starts)
      : options_(options), starts_(starts), graph_(options.model().graph) {}

  Costs build(NodeId cost) {
    const LinearForm form = without_divisions(flattened({{cost, 1}}));
    fixed_ += form.offset;
    costs_.shares = options_.shares(form.terms, form.weights);
    for (std::size_t at = 0; at < form.terms.size(); ++at) {
      const NodeId term = form.terms[at];
      if (options_.sole_slot(term) != kManySlots) continue;
      Constraint sum{.kind = Constraint::Kind::Sum,
                     .terms = {term},
                     .weights = {1},
                     .low = graph_.low(term),
                     .high = graph_.high(term)};
      spread_ += abs(form.weights[at]) * (sum.high - sum.low);
      costs_.charges.push_back({std::move(sum), form.weights[at], 0});
    }
    level_shares();
    scale_up();
    return std::move(costs_);
  }

 private:
  LinearForm flattened(std::vector<WeightedNode> sum, const Integer& modulus = 0) {
    std::optional<LinearForm> form = linear_form(graph_, std::move(sum), modulus, budget_);
    if (!form) throw GiveUp();
    options_.spend(100 * form->terms.size());
    return std::move(*form);
  }

  // 1 unless the term divides several slots by a positive constant.
  Integer divisor_of(NodeId term) const {
    if (graph_.op(term) != Op::Divide || options_.sole_slot(term) != kManySlots) return 1;
    const NodeId divisor = graph_.operands(term)[1];
    return graph_.is_constant(divisor) && graph_.low(divisor) > 0 ? graph_.low(divisor) : 1;
  }

  // d * (x // d) is x - x % d, and a state need hold only that remainder.
  LinearForm without_divisions(const LinearForm& form) {
    Integer& unit = costs_.unit = 1;
    for (const NodeId term : form.terms) {
      unit *= floor_div(divisor_of(term), gcd(unit, divisor_of(term)));
      if (unit.bits() > Costs::kMostBits) throw GiveUp();
    }
    fixed_ = unit * form.offset;
    std::vector<WeightedNode> sum;
    for (std::size_t at = 0; at < form.terms.size(); ++at) {
      const Integer divisor = divisor_of(form.terms[at]);
      sum.push_back({divisor == 1 ? form.terms[at] : graph_.operands(form.terms[at])[0],
                     form.weights[at] * floor_div(unit, divisor)});
      if (divisor != 1) add_remainder(sum.back().node, divisor, -sum.back().weight);
    }
    return flattened(std::move(sum));
  }

  void add_remainder(NodeId dividend, const Integer& divisor, const Integer& weight) {
    LinearForm form = flattened({{dividend, 1}}, divisor);
    if (!options_.any_reads_many_slots(form.terms)) {
      std::vector<Share> shares = starts_.moved(options_.shares(form.terms, form.weights));
      fold_steady(shares, divisor);
      if (shares.size() == 1) {
        fixed_ += weight * floor_mod(shares[0].amounts[0] + form.offset, divisor);
        return;
      }
    }
    spread_ += abs(weight) * divisor;
    costs_.charges.push_back({{.kind = Constraint::Kind::Remainder,
                               .terms = std::move(form.terms),
                               .weights = std::move(form.weights),
                               .modulus = divisor},
                              weight,
                              form.offset});
  }

  void level_shares() {
    for (Share& share : costs_.shares) {
      const auto extremes = std::ranges::minmax(share.amounts);
      for (Integer& amount : share.amounts) amount -= extremes.min;
      fixed_ += extremes.min;
      spread_ += extremes.max - extremes.min;
    }
    std::erase_if(costs_.shares, [](const Share& share) { return share.slot == kNoSlot; });
    costs_.shares.push_back({kNoSlot, {}, {fixed_}});
  }

  void scale_up() {
    if (spread_.bits() > Costs::kMostBits) throw GiveUp();
    const Integer scale = power(2, Costs::kUsualBits - std::min(spread_.bits(), Costs::kUsualBits));
    costs_.unit *= scale;
    for (Share& share : costs_.shares) {
      for (Integer& amount : share.amounts) amount *= scale;
    }
    for (Charge& charge : costs_.charges) charge.weight *= scale;
  }

  Options& options_;
  const Starts& starts_;
  const Graph& graph_;
  Costs costs_;
  Integer fixed_, spread_;
  std::int64_t budget_ = 10'000'000;
};

}  // namespace

Costs costs_of(Options& options, const Starts& starts) {
  const std::optional<Objective>& objective = options.model().objective;
  if (!objective) throw GiveUp();
  return CostBuilder(options, starts).build(objective->cost);
}

void fold_steady(std::vector<Share>& shares, const Integer& modulus) {
  Integer fixed;
  std::erase_if(shares, [&](const Share& share) {
    for (const Integer& amount : share.amounts) {
      if (floor_mod(amount - share.amounts[0], modulus) != 0) return false;
    }
    fixed += share.amounts[0];
    return true;
  });
  shares.push_back({kNoSlot, {}, {fixed}});
}

}  // namespace pzl::layered
