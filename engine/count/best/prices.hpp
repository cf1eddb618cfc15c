// Lower bounds by Lagrange's method: what the rules ration gets a price, and is then free to take.
// Any prices give a sound bound, so rounding can make a table slower but never wrong.
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

// The bound at some prices. It also says how fast that rises with each of them.
using PricedBound =
    std::function<double(const std::vector<double>& prices, std::vector<double>& slopes)>;

// Prices that make the bound high, by subgradient steps from 0. It can rise by `spread` at most,
// unless there is no solution. `work` is that of one call.
std::vector<double> good_prices(std::size_t count, const PricedBound& bound, double spread,
                                Work work, Meter& meter);

// Prices the supplies of the rules, which then take tolls. `costs` is per slot and option, and is
// lowered so that at every slot an option's cost and tolls come to at least 0. Returns what must
// be added to the costs and tolls of a solution to give its old cost.
Integer price_supplies(std::vector<TrackedRule>& rules, std::vector<std::vector<Cost>>& costs,
                       Meter& meter);

}  // namespace pzl::layered
