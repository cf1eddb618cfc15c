#include "engine/solve/policy.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl {
namespace {

constexpr auto kThresholds = std::to_array<std::pair<std::string_view, double Policy::*>>({
    {"first_round", &Policy::first_round},
    {"growth", &Policy::growth},
    {"least_turn", &Policy::least_turn},
    {"unknown_share", &Policy::unknown_share},
    {"level_share", &Policy::level_share},
    {"least_share_for_all", &Policy::least_share_for_all},
    {"least_share_for_few", &Policy::least_share_for_few},
    {"most_shares", &Policy::most_shares},
    {"entry_advance", &Policy::entry_advance},
    {"entry_of_remaining", &Policy::entry_of_remaining},
    {"entry_of_work", &Policy::entry_of_work},
    {"compile_cost", &Policy::compile_cost},
    {"backtracker_cost", &Policy::backtracker_cost},
    {"clearly_faster", &Policy::clearly_faster},
    {"telling_dives", &Policy::telling_dives},
    {"pace_trust", &Policy::pace_trust},
    {"away_from_home", &Policy::away_from_home},
    {"layer_growth", &Policy::layer_growth},
    {"warming_gain", &Policy::warming_gain},
    {"warming_work", &Policy::warming_work},
    {"reach_for_one", &Policy::reach_for_one},
    {"reach_for_unique", &Policy::reach_for_unique},
    {"optimism", &Policy::optimism},
    {"plenty_of_solutions", &Policy::plenty_of_solutions},
    {"probing_after", &Policy::probing_after},
    {"entry_for_probing", &Policy::entry_for_probing},
    {"probing_trials", &Policy::probing_trials},
    {"layer_surprise", &Policy::layer_surprise},
    {"free_states", &Policy::free_states},
    {"settle", &Policy::settle},
    {"hopeless", &Policy::hopeless},
    {"components_after", &Policy::components_after},
    {"batch_glance", &Policy::batch_glance},
    {"long_round", &Policy::long_round},
    {"portion_trial", &Policy::portion_trial},
    {"long_portion", &Policy::long_portion},
    {"switched_rules", &Policy::switched_rules},
});
static_assert(kThresholds.size() * sizeof(double) == sizeof(Policy), "a threshold has no name");

}  // namespace

Policy Policy::parse(std::string_view changes) {
  Policy policy;
  for (const std::string_view change : split(changes, ',')) {
    const std::string_view name = change.substr(0, change.find('='));
    const auto known =
        std::ranges::find_if(kThresholds, [&](auto& row) { return row.first == name; });
    const std::string text(change.substr(std::min(name.size() + 1, change.size())));
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (known == kThresholds.end() || text.empty() || *end != 0 || !(value >= 0 && value <= 1e18)) {
      throw Refusal("PZL_POLICY has " + in_backticks(change) +
                    ", which is not a threshold's name, `=` and a number from 0 to 1e18");
    }
    policy.*known->second = value;
  }
  return policy;
}

const Policy& Policy::standard() {
  static const char* const changes = std::getenv("PZL_POLICY");
  static const Policy policy = parse(changes ? changes : "");
  return policy;
}

}  // namespace pzl
