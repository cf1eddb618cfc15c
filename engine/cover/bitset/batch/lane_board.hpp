// Many positions of one matrix, each in its own bit of every vector: its lane. Each operation works
// on all lanes at once, and no lane affects another.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "engine/cover/bitset/columns.hpp"
#include "engine/search/search.hpp"

namespace pzl::bitset {

// Off the board, a position is a row with a bit for each live option. Rows come and go through a
// tray, which holds one for each lane.
class LaneBoard {
 public:
  // A bit for each lane.
  using Mask = std::array<Word, 4>;

  // A lane that is in none of these needs another round.
  struct Verdicts {
    Mask dead{};
    Mask solved{};  // The tray holds its solution.
    Mask forked{};  // It goes on with an option taken. The tray holds the position without it.
  };

  // The matrix fits a LanePlan. It gets 128 lanes, or 256 if `wide`, which takes AVX2.
  static std::unique_ptr<LaneBoard> make(const Matrix& matrix, bool wide);
  virtual ~LaneBoard() = default;

  // A multiple of 64.
  virtual std::size_t lane_count() const = 0;
  virtual Work round_work() const = 0;

  // The `fresh` lanes start from their rows in the tray. Then the `active` ones get on.
  virtual Verdicts play_round(const Mask& fresh, const Mask& active) = 0;
  // The bits after the last option mean nothing.
  virtual void read_tray(std::size_t lane, std::span<Word> row) const = 0;
  virtual void write_tray(std::size_t lane, std::span<const Word> row) = 0;
};

}  // namespace pzl::bitset
