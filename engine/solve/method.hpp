#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pzl {

// What a user may ask for. Each but Auto is a family of methods.
enum class EngineKind { Auto, Backtrack, Dlx, Bitset };

// One way to go through a part. The last two are layered counts, and the others searches.
enum class Method : std::uint8_t { Backtrack, Probing, Dlx, Bitset, SlotLayers, ItemLayers };
inline constexpr std::size_t kMethods = 6;

constexpr std::string_view method_name(Method method) {
  constexpr std::array<std::string_view, kMethods> kNames{
      "backtrack", "probing", "dlx", "bitset", "slot-layers", "item-layers"};
  return kNames[static_cast<std::size_t>(method)];
}

constexpr bool is_layered(Method method) { return method >= Method::SlotLayers; }

constexpr bool reads_matrix(Method method) {
  return method == Method::Dlx || method == Method::Bitset || method == Method::ItemLayers;
}

// The name of the engine that a method belongs to, when `asked` is the one asked for.
constexpr std::string_view engine_name(Method method, EngineKind asked) {
  if (!reads_matrix(method)) return "backtrack";
  return method == Method::Dlx || asked == EngineKind::Dlx ? "dlx" : "bitset";
}

}  // namespace pzl
