#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pzl {

// What a user may ask for. Each but Auto is a family of methods.
enum class EngineKind { Auto, Backtrack, Dlx, Bitset, Sat };

// One way to go through a part: four searches, three deciders and three layered tables.
enum class Method : std::uint8_t {
  Backtrack,
  Probing,
  Dlx,
  Bitset,
  Restarts,
  Bounding,
  Sat,
  SlotLayers,
  ItemLayers,
  BestLayers
};
inline constexpr std::size_t kMethods = 10;

constexpr std::string_view method_name(Method method) {
  constexpr std::array<std::string_view, kMethods> kNames{
      "backtrack",        "probing", "dlx",         "bitset",      "restarts",
      "branch-and-bound", "sat",     "slot-layers", "item-layers", "best-layers"};
  return kNames[static_cast<std::size_t>(method)];
}

constexpr bool is_search(Method method) { return method < Method::Restarts; }
constexpr bool is_layered(Method method) { return method >= Method::SlotLayers; }
constexpr bool is_decider(Method method) { return !is_search(method) && !is_layered(method); }

constexpr bool reads_matrix(Method method) {
  return method == Method::Dlx || method == Method::Bitset || method == Method::ItemLayers;
}

// The name of the engine that a method belongs to, when `asked` is the one asked for.
constexpr std::string_view engine_name(Method method, EngineKind asked) {
  if (method == Method::Sat) return "sat";
  if (!reads_matrix(method)) return "backtrack";
  return method == Method::Dlx || asked == EngineKind::Dlx ? "dlx" : "bitset";
}

}  // namespace pzl
