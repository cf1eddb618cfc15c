#include "engine/cover/bitset/vector/kernels.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "base/refusal.hpp"
#include "engine/cover/bitset/vector/lanes_scalar.hpp"

// Only what is defined between these pragmas may use wider instructions. Every shared header is
// included above them, so the rest of the program runs on any x86-64.
#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#include "engine/cover/bitset/vector/lanes_avx2.hpp"
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx512f,popcnt"))), apply_to = function)
#include "engine/cover/bitset/vector/lanes_avx512.hpp"
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#include "engine/cover/bitset/vector/lanes_avx2.hpp"
#pragma GCC target("avx512f")
#include "engine/cover/bitset/vector/lanes_avx512.hpp"
#pragma GCC pop_options
#endif
#endif

namespace pzl::bitset {

std::vector<const Kernels*> available_kernels() {
  std::vector<const Kernels*> kernels{&scalar::kKernels};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
    kernels.push_back(&avx2::kKernels);
    if (__builtin_cpu_supports("avx512f")) kernels.push_back(&avx512::kKernels);
  }
#endif
  return kernels;
}

const Kernels& chosen_kernels() {
  const std::vector<const Kernels*> kernels = available_kernels();
  const char* cap = std::getenv("PZL_SIMD");
  if (cap == nullptr || *cap == '\0') return *kernels.back();
  constexpr std::array<std::string_view, 3> kCaps{"scalar", "avx2", "avx512"};
  const auto rank = static_cast<std::size_t>(std::ranges::find(kCaps, cap) - kCaps.begin());
  if (rank == kCaps.size()) throw Refusal("PZL_SIMD must be scalar, avx2 or avx512");
  return *kernels[std::min(rank, kernels.size() - 1)];
}

}  // namespace pzl::bitset
