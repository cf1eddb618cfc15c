// The limits on a .pzl file. docs/commands.md states each of them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pzl::lang::limits {

inline constexpr std::size_t kFileBytes = 16 << 20;
// Of brackets, blocks and unary operators; of calls; of `use` lines; of lists in lists.
inline constexpr std::size_t kNesting = 200;
// Operations and blocks in progress at once, counted through calls. It bounds the stack.
inline constexpr std::size_t kOpenSteps = 3'000;
inline constexpr std::size_t kBoardCells = 100'000;
inline constexpr std::size_t kUnknowns = 1'000'000;
inline constexpr std::size_t kValues = 1'000'000;
inline constexpr std::int64_t kCoordinate = 1'000'000'000;
inline constexpr std::size_t kEntries = 10'000'000;
inline constexpr std::size_t kRules = 10'000'000;
inline constexpr std::size_t kPlacements = 10'000'000;
inline constexpr std::size_t kDigits = 10'000;
// The budget of one expansion.
inline constexpr std::uint64_t kWorkSteps = 300'000'000;
inline constexpr std::uint64_t kMemoryBytes = 640 << 20;
// With the room that the model's tables take to grow. The rest of a GiB is for the program.
inline constexpr std::uint64_t kReservedBytes = 1'000 << 20;
// After this many errors, the rest of a file is not looked at.
inline constexpr std::size_t kErrors = 20;

}  // namespace pzl::lang::limits
