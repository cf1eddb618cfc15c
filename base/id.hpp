#pragma once

#include <cstddef>
#include <cstdint>

namespace pzl {

// An index into one kind of table. It reads as a plain number, but one kind never converts to
// another.
template <class Tag>
struct Id {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t position) : index(static_cast<std::uint32_t>(position)) {}
  constexpr operator std::uint32_t() const { return index; }
  constexpr bool valid() const { return index != kNone; }

  std::uint32_t index = kNone;
};

}  // namespace pzl
