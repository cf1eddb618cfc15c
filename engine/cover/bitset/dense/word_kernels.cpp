#include "engine/cover/bitset/dense/word_kernels.hpp"

#include <algorithm>
#include <string_view>

namespace pzl::bitset {
namespace {

// These are inlined into one function for each instruction set, and compiled there.

std::uint32_t common_bits(const Word* one, const Word* other, Extent extent) {
  std::uint32_t count = 0;
  for (std::size_t at = extent.first; at < extent.end; ++at) {
    count += static_cast<std::uint32_t>(std::popcount(one[at] & other[at]));
  }
  return count;
}

// A width other than 0 is that of the table. Then all is in registers, and only a dead end
// branches.
template <std::size_t kWidth>
Census census_at_width(const SetTable table, std::span<const Score> some, const Word* live,
                       Score* open, Word* lone) {
  std::array<Word, kWidth> own_live{}, own_lone{};
  std::copy_n(live, kWidth, own_live.begin());
  if constexpr (kWidth == 0) std::fill_n(lone, table.width, 0);
  std::size_t opened = 0;
  Score least = UINT32_MAX;
  for (const Score& old : some) {
    const std::uint32_t column = column_in(old);
    std::uint32_t count = 0;
    if constexpr (kWidth == 0) {
      const Word* words = table.words + column * table.width;
      const Extent extent = table.extents[column];
      count = common_bits(words, live, extent);
      if (count == 1) {
        for (std::size_t at = extent.first; at < extent.end; ++at) lone[at] |= words[at] & live[at];
      }
    } else {
      const Word* words = table.words + column * kWidth;
      for (std::size_t at = 0; at < kWidth; ++at) {
        count += static_cast<std::uint32_t>(std::popcount(words[at] & own_live[at]));
      }
      const Word if_lone = Word{0} - (count == 1);
      for (std::size_t at = 0; at < kWidth; ++at) own_lone[at] |= words[at] & if_lone;
    }
    if (count == 0) return {true, static_cast<std::size_t>(&old - some.data()) + 1};
    const Score score = count << kColumnBits | column;
    open[opened] = score;
    opened += count > 1;
    // A count of 1 wraps round.
    least = std::min(least, score - (2U << kColumnBits));
  }
  for (std::size_t at = 0; at < kWidth; ++at) lone[at] = own_lone[at] & own_live[at];
  return {false, some.size(), opened, opened == 0 ? UINT32_MAX : least + (2U << kColumnBits)};
}

Census census(const SetTable& table, std::span<const Score> some, const Word* live, Score* open,
              Word* lone) {
  switch (table.width) {
    case 1:
      return census_at_width<1>(table, some, live, open, lone);
    case 2:
      return census_at_width<2>(table, some, live, open, lone);
    case 3:
      return census_at_width<3>(table, some, live, open, lone);
    case 4:
      return census_at_width<4>(table, some, live, open, lone);
    default:
      return census_at_width<0>(table, some, live, open, lone);
  }
}

template <Word (*kExtract)(Word, Word)>
void squeeze_with(std::span<const Squeeze> steps, const Word* set, Word* shorter) {
  Word pending = 0;
  std::size_t next = 0;
  for (const Squeeze& step : steps) {
    const Word bits = kExtract(set[step.from], step.mask);
    pending |= bits << step.shift;
    shorter[step.to] = pending;
    pending = (pending & step.stays) | (bits >> 1 >> (63 - step.shift));
    next = step.to + (step.stays == 0);
  }
  shorter[next] = pending;
}

Word extract_bit_by_bit(Word word, Word mask) {
  Word packed = 0;
  for (Word bit = 1; (word & mask) != 0; mask &= mask - 1, bit <<= 1) {
    packed |= (word & mask & (~mask + 1)) != 0 ? bit : 0;
  }
  return packed;
}

constexpr WordKernels kPortableWords{census, squeeze_with<extract_bit_by_bit>, common_bits};

#ifdef __x86_64__
#define PZL_WITH_BMI2 [[gnu::target("popcnt,bmi2"), gnu::flatten]]

PZL_WITH_BMI2 Word extract_at_once(Word word, Word mask) {
  return __builtin_ia32_pext_di(word, mask);
}
PZL_WITH_BMI2 Census census_with_bmi2(const SetTable& table, std::span<const Score> some,
                                      const Word* live, Score* open, Word* lone) {
  return census(table, some, live, open, lone);
}
PZL_WITH_BMI2 void squeeze_with_bmi2(std::span<const Squeeze> steps, const Word* set,
                                     Word* shorter) {
  squeeze_with<extract_at_once>(steps, set, shorter);
}
PZL_WITH_BMI2 std::uint32_t common_bits_with_bmi2(const Word* one, const Word* other,
                                                  Extent extent) {
  return common_bits(one, other, extent);
}

constexpr WordKernels kBmi2Words{census_with_bmi2, squeeze_with_bmi2, common_bits_with_bmi2};

#undef PZL_WITH_BMI2
#endif

}  // namespace

const WordKernels& word_kernels_for([[maybe_unused]] const Kernels& kernels) {
#ifdef __x86_64__
  if (std::string_view(kernels.instruction_set) != "scalar" && __builtin_cpu_supports("popcnt") &&
      __builtin_cpu_supports("bmi2")) {
    return kBmi2Words;
  }
#endif
  return kPortableWords;
}

}  // namespace pzl::bitset
