#include "engine/cover/bitset/batch/lane_board.hpp"

#include "engine/cover/bitset/batch/lane_brancher.hpp"
#include "engine/cover/bitset/batch/lane_pass.hpp"

namespace pzl::bitset {
namespace {

// With fewer, the rest of a round weighs too much. With more, most lanes have nothing left to do.
constexpr int kPassesPerRound = 3;

// Three of the six steps that transpose 64 by 64 bits, on the eight words that they mix.
template <unsigned kStride, class Lanes>
[[gnu::always_inline]] inline void transpose_eight(LanePlane<Lanes>* planes) {
  Lanes words[8];
#pragma GCC unroll 8
  for (unsigned at = 0; at < 8; ++at) words[at] = planes[at * kStride].bits;
#pragma GCC unroll 3
  for (unsigned step = 0; step < 3; ++step) {
    const unsigned apart = 1U << step, shift = apart * kStride;
    const Word low_halves = ~Word{0} / ((Word{1} << shift) + 1);
#pragma GCC unroll 8
    for (unsigned at = 0; at < 8; ++at) {
      if ((at & apart) != 0) continue;
      const Lanes differing = ((words[at] >> shift) ^ words[at + apart]) & low_halves;
      words[at] ^= differing << shift;
      words[at + apart] ^= differing;
    }
  }
#pragma GCC unroll 8
  for (unsigned at = 0; at < 8; ++at) planes[at * kStride].bits = words[at];
}

template <class Lanes>
class VectorBoard : public LaneBoard {
 public:
  explicit VectorBoard(const Matrix& matrix)
      : plan_(matrix),
        option_count_(matrix.option_count()),
        brancher_(plan_, matrix),
        facts_(plan_.fact_count()),
        tray_(64 * words_for(option_count_)) {}

  std::size_t lane_count() const final { return 64 * kWords; }
  Work round_work() const final {
    return 1000 + kPassesPerRound * plan_.operands().size() + 5 * plan_.options_of_items().size();
  }

  void read_tray(std::size_t lane, std::span<Word> row) const final {
    const Plane* planes = tray_.data();
    for (std::size_t word = 0; word < row.size(); ++word) {
      row[word] = planes[64 * word + lane % 64].bits[lane / 64];
    }
  }
  void write_tray(std::size_t lane, std::span<const Word> row) final {
    Plane* planes = tray_.data();
    for (std::size_t word = 0; word < row.size(); ++word) {
      planes[64 * word + lane % 64].bits[lane / 64] = row[word];
    }
  }

 protected:
  [[gnu::always_inline]] Verdicts play(const Mask& fresh_mask, const Mask& active_mask) {
    Lanes fresh{}, active{};
    for (std::size_t word = 0; word < kWords; ++word) {
      fresh[word] = fresh_mask[word];
      active[word] = active_mask[word];
    }
    if (any_lane(fresh)) load(fresh);

    LanePass<Lanes> pass;
#pragma GCC unroll 1
    for (int left = kPassesPerRound; left > 1; --left)
      pass.template run<false>(plan_, facts_.data());
    pass.template run<true>(plan_, facts_.data());
    Lanes dead = pass.clashing, open{};
    brancher_.count_options(facts_.data(), dead, open);

    const Lanes solved = active & ~dead & ~open, ready = active & ~dead & open & ~pass.busy;
    Lanes unforked = ready;
    if (any_lane(solved) || any_lane(ready)) {
      const Fact* fact = facts_.data();
      for (Plane& plane : std::span(tray_).first(option_count_)) plane.bits = fact++->live;
      if (any_lane(ready)) brancher_.branch(facts_.data(), tray_.data(), unforked);
      transpose_tray();
    }
    Verdicts verdicts;
    for (std::size_t word = 0; word < kWords; ++word) {
      verdicts.dead[word] = active[word] & dead[word];
      verdicts.solved[word] = solved[word];
      verdicts.forked[word] = ready[word] & ~unforked[word];
    }
    return verdicts;
  }

 private:
  using Fact = LaneFact<Lanes>;
  using Plane = LanePlane<Lanes>;
  static constexpr std::size_t kWords = sizeof(Lanes) / sizeof(Word);

  [[gnu::always_inline]] void load(const Lanes& fresh) {
    transpose_tray();
    const Plane* plane = tray_.data();
    for (Fact& fact : std::span(facts_).first(option_count_)) {
      fact.live ^= (fact.live ^ plane++->bits) & fresh;
      fact.sure &= ~fresh;
    }
  }

  // Between a plane per option and a row per lane, in either direction.
  [[gnu::always_inline]] void transpose_tray() {
    const std::span<Plane> tray(tray_);
    for (std::size_t block = 0; block < tray.size(); block += 64) {
      for (std::size_t at = 0; at < 8; ++at) transpose_eight<8>(&tray[block + at]);
      for (std::size_t at = 0; at < 64; at += 8) transpose_eight<1>(&tray[block + at]);
    }
  }

  const LanePlan plan_;
  const std::size_t option_count_;
  LaneBrancher<Lanes> brancher_;
  std::vector<Fact> facts_;
  std::vector<Plane> tray_;
};

// Every 64-bit processor has instructions of this width.
using NarrowLanes = Word __attribute__((vector_size(16)));

struct NarrowBoard final : VectorBoard<NarrowLanes> {
  using VectorBoard::VectorBoard;
  Verdicts play_round(const Mask& fresh, const Mask& active) override {
    return play(fresh, active);
  }
};

#ifdef __x86_64__
using WideLanes = Word __attribute__((vector_size(32)));

struct WideBoard final : VectorBoard<WideLanes> {
  using VectorBoard::VectorBoard;
  [[gnu::target("avx2")]] Verdicts play_round(const Mask& fresh, const Mask& active) override {
    return play(fresh, active);
  }
};
#else
using WideBoard = NarrowBoard;
#endif

}  // namespace

std::unique_ptr<LaneBoard> LaneBoard::make(const Matrix& matrix, bool wide) {
  if (wide) return std::make_unique<WideBoard>(matrix);
  return std::make_unique<NarrowBoard>(matrix);
}

}  // namespace pzl::bitset
