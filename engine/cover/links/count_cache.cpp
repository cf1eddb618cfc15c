#include "engine/cover/links/count_cache.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"

namespace pzl {
namespace {

constexpr Work kCacheTrial = 30'000'000;  // What it may spend before it has to pay its way.
constexpr Work kWorkPerLookup = 40;
constexpr std::size_t kFirstPlaces = 256, kPlacesProbed = 8;
constexpr int kNodeBits = 31;

std::size_t heap_bytes(const Integer& count) {
  constexpr std::size_t kOverhead = 80;
  return count.is_small() ? 0 : kOverhead + count.bits() / 8;
}

// Appends fields of up to 32 bits to words that start as 0.
class BitWriter {
 public:
  explicit BitWriter(std::uint64_t* words) : words_(words) {}
  void write(std::uint64_t field, int width) {
    *words_ |= field << used_;
    used_ += width;
    if (used_ < 64) return;
    used_ -= 64;
    *++words_ = field >> (width - used_);
  }

 private:
  std::uint64_t* words_;
  int used_ = 0;
};

}  // namespace

CountCache::CountCache(const Matrix& matrix, std::size_t bytes)
    : matrix_(matrix), bytes_(bytes), key_cost_(kWorkPerLookup + 2 * matrix.items.size()) {
  clear();
}

void CountCache::clear() {
  release();
  // A check looks at how slots were decided, which a key does not tell.
  is_on_ = bytes_ > 0 && matrix_.checks.empty();
  spent_before_ += spent_;
  spent_ = saved_ = 0;
}

void CountCache::release() {
  keys_ = std::vector<std::uint64_t>();
  tallies_ = std::vector<Tally>();
  used_ = count_bytes_ = 0;
}

void CountCache::lay_out_key() {
  std::vector<std::uint32_t> colours(matrix_.items.size());
  for (const Entry& entry : matrix_.entries) {
    colours[entry.item] = std::max(colours[entry.item], entry.colour);
  }
  std::size_t bits = 0;
  for (std::size_t item = 0; item < colours.size(); ++item) {
    const std::uint32_t most = matrix_.items[item].most;
    widths_.push_back(
        static_cast<std::uint8_t>(std::bit_width(most > 1 ? most : colours[item] + 1)));
    bits += most > 1 ? 2 * widths_.back() + kNodeBits : widths_.back();
  }
  key_.resize(bits / 64 + 1);
}

// An item with no live option and no need is as good as covered, whatever its colour was. That is
// what lets a finished part of the puzzle be forgotten.
void CountCache::make_key(const Links& links) {
  if (key_.empty()) lay_out_key();
  spent_ += key_cost_;
  std::ranges::fill(key_, 0);
  BitWriter writer(key_.data());
  for (Links::Index item = 0; item < links.item_count(); ++item) {
    const bool matters = links.is_open(item) && (links.need(item) > 0 || links.ways(item) > 1);
    if (matrix_.items[item].most == 1) {
      writer.write(matters ? links.colour(item) + 1 : 0, widths_[item]);
      continue;
    }
    // Branching on the item has withdrawn the options before its first live one.
    writer.write(matters ? links.need(item) : 0, widths_[item]);
    writer.write(matters ? std::min(links.room(item), links.live_options(item)) : 0, widths_[item]);
    writer.write(matters ? links.down(item) : 0, kNodeBits);
  }
}

// The key's own place, or else an empty one, or else the nearby one whose count was cheapest.
std::size_t CountCache::place_of(const std::uint64_t* key) const {
  std::uint64_t hash = 0;
  for (std::size_t word = 0; word < key_.size(); ++word) hash = hash_onto(hash, key[word]);
  const std::size_t mask = tallies_.size() - 1;
  std::size_t cheapest = hash & mask;
  for (std::size_t probe = 0; probe < kPlacesProbed; ++probe) {
    const std::size_t place = (hash + probe) & mask;
    if (tallies_[place].cost == 0 ||
        std::equal(key, key + key_.size(), &keys_[place * key_.size()])) {
      return place;
    }
    if (tallies_[place].cost < tallies_[cheapest].cost) cheapest = place;
  }
  return cheapest;
}

std::optional<Integer> CountCache::find(const Links& links) {
  if (spent_ > kCacheTrial + saved_) {
    is_on_ = false;
    release();
  }
  if (tallies_.empty()) return std::nullopt;
  make_key(links);
  const std::size_t place = place_of(key_.data());
  if (tallies_[place].cost == 0 ||
      !std::equal(key_.begin(), key_.end(), &keys_[place * key_.size()])) {
    return std::nullopt;
  }
  saved_ += tallies_[place].cost;
  return tallies_[place].count;
}

void CountCache::store(const Links& links, const Integer& count, Work cost) {
  make_key(links);
  if (2 * used_ >= tallies_.size()) grow();
  if (tallies_.empty() || count_bytes_ + heap_bytes(count) > bytes_ / 4) return;
  put(key_.data(), {count, cost});
}

void CountCache::put(const std::uint64_t* key, Tally tally) {
  const std::size_t place = place_of(key);
  used_ += tallies_[place].cost == 0;
  count_bytes_ += heap_bytes(tally.count) - heap_bytes(tallies_[place].count);
  std::copy_n(key, key_.size(), &keys_[place * key_.size()]);
  tallies_[place] = std::move(tally);
}

// The table gets half of the bytes, the old one a quarter while it is copied, and large counts the
// last quarter.
void CountCache::grow() {
  const std::size_t places = std::max(kFirstPlaces, 2 * tallies_.size());
  if (places * (key_.size() * sizeof(std::uint64_t) + sizeof(Tally)) > bytes_ / 2) return;
  const std::vector<std::uint64_t> old_keys = std::move(keys_);
  std::vector<Tally> old_tallies = std::move(tallies_);
  release();
  keys_.resize(places * key_.size());
  tallies_.resize(places);
  for (std::size_t place = 0; place < old_tallies.size(); ++place) {
    if (old_tallies[place].cost == 0) continue;
    put(&old_keys[place * key_.size()], std::move(old_tallies[place]));
  }
}

}  // namespace pzl
