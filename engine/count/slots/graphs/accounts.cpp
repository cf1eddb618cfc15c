#include "engine/count/slots/graphs/accounts.hpp"

namespace pzl::layered {

Accounts::Accounts(const Partition& partition, Meter& meter)
    : measures_(partition.measures), meter_(meter), rows_(meter), joins_(meter) {
  for (const Partition::Measure& measure : measures_)
    starts_.push_back(starts_.back() + 2 + measure.cap / 64);
  row_.resize(starts_.back());
  rows_.reset(row_.size(), 1);
  joins_.reset(1, 1);
}

Accounts::Id Accounts::of_vertex(std::uint32_t vertex) {
  std::ranges::fill(row_, 0);
  for (std::size_t at = 0; at < measures_.size(); ++at) {
    const auto& [counted, cap] = measures_[at];
    row_[starts_[at]] = cap > 0 && (counted.empty() || std::ranges::binary_search(counted, vertex));
  }
  return name_row();
}

Accounts::Id Accounts::of_demand(const Partition::Demand& demand, std::size_t option) {
  std::ranges::fill(row_, 0);
  const std::vector<bool>& allowed = demand.allowed[option];
  for (std::size_t number = 0; number <= measures_[demand.measure].cap; ++number)
    set_ruled_out(demand.measure, number, !allowed[std::min(number, allowed.size() - 1)]);
  return name_row();
}

Accounts::Id Accounts::joined(Id a, Id b) {
  if (a == kBroken || b == kBroken) return kBroken;
  const Word pair = Word{std::min(a, b)} << kIdBits | std::max(a, b);
  Word& known = *joins_.count(joins_.name(&pair));
  if (known == 0) {
    const Word *one = rows_.key(a), *other = rows_.key(b);
    for (std::size_t word = 0; word < row_.size(); ++word) row_[word] = one[word] | other[word];
    for (std::size_t at = 0; at < measures_.size(); ++at)
      row_[starts_[at]] = std::min<Word>(one[starts_[at]] + other[starts_[at]], measures_[at].cap);
    known = name_row() + 1;
  }
  return static_cast<Id>(known - 1);
}

void Accounts::set_ruled_out(std::size_t measure, Word number, bool is_out) {
  row_[starts_[measure] + 1 + number / 64] ^= Word{rules_out(measure, number) != is_out}
                                              << number % 64;
}

// Numbers only grow, so what was said of those that are past is forgotten.
Accounts::Id Accounts::name_row() {
  bool may_end = true;
  for (std::size_t at = 0; at < measures_.size(); ++at) {
    const Word now = row_[starts_[at]], cap = measures_[at].cap;
    meter_.spend(10 + 2 * cap);
    for (Word past = 0; past < now; ++past) set_ruled_out(at, past, false);
    Word least = now;
    while (least <= cap && rules_out(at, least)) ++least;
    if (least > cap) return kBroken;
    may_end = may_end && least == now;
  }
  const std::size_t id = rows_.name(row_.data());
  if (id >= kBroken) throw GiveUp();
  *rows_.count(id) = may_end;
  return static_cast<Id>(id);
}

}  // namespace pzl::layered
