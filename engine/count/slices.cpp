#include "engine/count/slices.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

namespace pzl::layered {
namespace {

// Whether the keys differ in these bits so often that they would fill the slices about evenly.
bool tells_apart(std::span<const Word* const> sample, std::span<const KeyBits> mask,
                 std::size_t slices) {
  constexpr unsigned kBinBits = 12;
  constexpr std::size_t kValuesPerSlice = 3, kByChance = 8;
  std::array<std::uint16_t, 1 << kBinBits> bins{};
  std::size_t alike = 0;
  for (const Word* key : sample) alike += bins[hash_of_bits(key, mask) >> (64 - kBinBits)]++;
  const std::size_t pairs = sample.size() * sample.size() / 2;
  return alike <= pairs / (kValuesPerSlice * slices) + pairs / bins.size() + kByChance;
}

}  // namespace

std::size_t Slices::Deal::slice_of(const Word* key) const {
  return slice_among(tables.size(), key, mask);
}

Slices::Slices(std::size_t key_words, Meter& meter) : meter_(meter), broods_(1) {
  StateTable& first = now_.tables.emplace_back(meter);
  first.reset(key_words, 1);
  *first.count(first.name(std::vector<Word>(key_words).data())) = 1;
}

UInt128 Slices::bound_on_total(std::size_t length) {
  if (now_.tables.size() == 1) return now_.tables[0].bound_on_total(length);
  std::vector<UInt128> bounds(now_.tables.size());
  meter_.share_out(bounds.size(), meter_.limits().threads, [&](std::size_t slice, unsigned) {
    bounds[slice] = now_.tables[slice].bound_on_total(length);
  });
  return std::accumulate(bounds.begin(), bounds.end(), UInt128{0});
}

// Each slice has a fixed cost in memory, which must stay a small part of the limit.
std::size_t Slices::slices_wanted() const {
  constexpr std::size_t kBytesPerState = 1024;
  const CountLimits& limits = meter_.limits();
  if (meter_.work() < limits.slices_after && size_ / kMostSlices < limits.slice_states) return 1;
  const std::size_t states = std::min(size_, meter_.memory() / kBytesPerState);
  const std::size_t slices = std::bit_floor(states / limits.slice_states);
  return std::clamp<std::size_t>(slices, 1, kMostSlices);
}

bool Slices::may_stay(const Transition& step, std::size_t key_words) const {
  const std::size_t slices = now_.tables.size(), wanted = slices_wanted();
  if (wanted > 2 * slices || 4 * wanted < slices || key_words < now_.mask.size()) return false;
  const std::size_t most = kFewestSlices * std::max(size_ / slices, meter_.limits().slice_states);
  for (const StateTable& table : now_.tables) {
    if (table.size() > most) return false;
  }
  std::vector<KeyBits> changes(key_words);
  step.mark_changes(0, changes);
  for (std::size_t word = 0; word < now_.mask.size(); ++word) {
    const KeyBits &changed = changes[word], &read = now_.mask[word];
    if ((changed.plain & read.plain) != 0 || (changed.triples & read.triples) != 0) return false;
  }
  return true;
}

// The bits that stay as they are for the most steps, and yet tell the states apart. If there are
// none, all the bits.
std::vector<KeyBits> Slices::lasting_bits(const Transition& step, std::size_t key_words,
                                          std::size_t slices) const {
  constexpr std::size_t kSamples = 512, kFarthest = 48;
  const std::size_t words = std::min(key_words, this->key_words()), stride = size_ / kSamples + 1;
  std::vector<const Word*> sample;
  std::size_t row = 0;
  for (const StateTable& table : now_.tables) {
    for (; row < table.size(); row += stride) sample.push_back(table.key(row));
    row -= table.size();
  }
  std::vector<KeyBits> best(key_words, {~Word{0}}), changes(key_words), varying(words), mask(words);
  for (const Word* key : sample) {
    for (std::size_t word = 0; word < words; ++word) varying[word].add(key[word] ^ sample[0][word]);
  }
  step.mark_changes(0, changes);
  for (std::size_t ahead = 1; ahead < kFarthest && step.mark_changes(ahead, changes); ++ahead) {
    for (std::size_t word = 0; word < words; ++word) {
      const Word triples = KeyBits::triples_of(changes[word].plain) & ~changes[word].triples;
      mask[word] = {varying[word].plain & ~changes[word].plain, varying[word].triples & triples};
    }
    if (!tells_apart(sample, mask, slices)) break;
    best = mask;
  }
  return best;
}

void Slices::prepare_next(std::size_t slices, std::size_t key_words, std::size_t count_words,
                          const std::function<std::size_t(std::size_t)>& rows_of) {
  if (slices > 1 || next_.arena) next_.tables.clear();
  if (slices == 1) {
    next_.arena.reset();
    outboxes_.clear();
    postage_.reset();
    if (next_.tables.empty()) next_.tables.emplace_back(meter_);
    return next_.tables[0].reset(key_words, count_words, rows_of(0));
  }
  if (!next_.arena) next_.arena = std::make_unique<Arena>(meter_);
  next_.arena->rewind();
  for (std::size_t slice = 0; slice < slices; ++slice)
    next_.tables.emplace_back(meter_, *next_.arena, key_words, count_words, rows_of(slice));
}

void Slices::begin_next(Transition& step, std::size_t key_words, std::size_t count_words,
                        std::size_t room) {
  const std::size_t wanted = slices_wanted();
  stays_ = now_.tables.size() > 1 && may_stay(step, key_words);
  if (!stays_ && (wanted < kFewestSlices || !step.share()))
    return prepare_next(1, key_words, count_words, [&](std::size_t) { return room; });
  next_.mask = stays_ ? now_.mask : lasting_bits(step, key_words, wanted);
  prepare_next(stays_ ? now_.tables.size() : wanted, key_words, count_words,
               [&](std::size_t slice) {
                 const std::size_t rows = stays_ ? now_.tables[slice].size() : 0;
                 return rows + rows * 3 / 4 + std::min(rows, kLookups);
               });
}

void Slices::advance() {
  std::swap(now_, next_);
  size_ = 0;
  for (StateTable& table : now_.tables) {
    if (table.size() == 0) table.reset(table.key_words(), table.count_words());
    size_ += table.size();
  }
}

// Runs the tasks, and then pays for them. Each runs to its end, or to its own limit of work,
// whatever the others have spent.
void Slices::run(std::size_t tasks, bool is_shared, const Take& task) {
  const auto threads =
      static_cast<unsigned>(std::min<std::size_t>(is_shared ? meter_.limits().threads : 1, tasks));
  if (broods_.size() < threads) broods_.resize(threads);
  std::atomic<Work> spent = 0;
  std::atomic<bool> is_cut_short = false;
  meter_.share_out(tasks, threads, [&](std::size_t slice, unsigned member) {
    if (is_cut_short && !is_shared) return;
    meter_.heed_stop();
    Brood& brood = broods_[member];
    brood.size = brood.work = brood.common_work = 0;
    try {
      task(slice, brood);
    } catch (const GiveUp& reason) {
      if (!reason.wants_budget) throw;
      is_cut_short = true;
    }
    spent += brood.work + brood.common_work;
  });
  const bool is_over = is_cut_short || spent > meter_.work_left();
  if (is_over && tasks == 1) throw GiveUp(true);
  meter_.spend(is_over ? meter_.work_left() : spent.load());
  if (is_over) throw GiveUp(true);
}

// One call of `expand`. A lone slice pays as it goes. Any other may take a few times its share of
// what is left.
std::size_t Slices::expand(const Transition& step, const StateTable& parents, std::size_t first,
                           Brood& brood) {
  const std::size_t next = step.expand(parents, first, brood);
  if (now_.tables.size() == 1) {
    meter_.spend(std::exchange(brood.work, 0) + std::exchange(brood.common_work, 0));
    return next;
  }
  meter_.heed_stop();
  const std::size_t share = parents.size() + size_ / now_.tables.size();
  if (UInt128{brood.work} * size_ > UInt128{meter_.work_left()} * 4 * share) throw GiveUp(true);
  return next;
}

void Slices::spread(Transition& step) {
  const bool is_shared = next_.tables.size() > 1 && step.share();
  if (next_.tables.size() > 1 && !stays_) return exchange(step, is_shared);
  run(now_.tables.size(), is_shared, [&](std::size_t slice, Brood& brood) {
    const StateTable& parents = now_.tables[slice];
    StateTable& next = next_.tables[stays_ ? slice : 0];
    for (std::size_t parent = 0; parent < parents.size(); brood.size = 0) {
      brood.goes_far = next.is_large();
      parent = expand(step, parents, parent, brood);
      for (std::size_t at = 0; stays_ && at < brood.size; ++at)
        assert(next_.slice_of(&brood.keys[at * next.key_words()]) == slice);
      if (next_.tables.size() == 1 && now_.tables.size() == 1) {
        // At this rate. States merge more as a table fills, so a large one would be far too large.
        constexpr std::size_t kMostForeseen = 1 << 16;
        next.expect(
            std::min((next.size() + brood.size) * (size_ + size_ / 8) / parent, kMostForeseen));
      }
      next.add(brood.keys.data(), {brood.counts.data(), brood.size}, parents.count_words());
    }
  });
}

Integer Slices::meet(Transition& step, const Slices& other) {
  const std::size_t length = count_words(), other_length = other.count_words();
  std::vector<Integer> totals(now_.tables.size());
  run(totals.size(), totals.size() > 1 && step.share(), [&](std::size_t slice, Brood& brood) {
    // The successors' counts add up to less than a word, so one-word products add up to less than
    // two.
    UInt128 short_total = 0;
    std::vector<StateTable::Match> matches;
    std::vector<const StateTable*> homes;
    brood.goes_far = other.now_.tables.size() > 1 || other.now_.tables[0].is_large();
    const StateTable& parents = now_.tables[slice];
    for (std::size_t parent = 0; parent < parents.size(); brood.size = 0) {
      parent = expand(step, parents, parent, brood);
      homes.resize(other.now_.tables.size() > 1 ? brood.size : 1, other.now_.tables.data());
      for (std::size_t at = 0; other.now_.tables.size() > 1 && at < brood.size; ++at)
        homes[at] = &other.now_.tables[other.now_.slice_of(&brood.keys[at * key_words()])];
      for (const auto& [at, partner] :
           StateTable::find(homes, brood.keys.data(), brood.size, matches)) {
        if (length + other_length == 2) {
          short_total += UInt128{*brood.counts[at]} * *partner;
        } else {
          brood.work += 100 * (length + other_length);
          totals[slice] += count_in(brood.counts[at], length) * count_in(partner, other_length);
        }
      }
    }
    totals[slice] += Integer::from_wide(short_total);
  });
  return std::accumulate(totals.begin(), totals.end(), Integer());
}

void Slices::recount(std::size_t count_words, const Recount& write) {
  prepare_next(now_.tables.size(), key_words(), count_words,
               [&](std::size_t slice) { return now_.tables[slice].size(); });
  next_.mask = now_.mask;
  std::vector<std::size_t> firsts{0};
  for (const StateTable& table : now_.tables) firsts.push_back(firsts.back() + table.size());
  run(now_.tables.size(), true, [&](std::size_t slice, Brood& /*brood*/) {
    const StateTable& old = now_.tables[slice];
    StateTable& fresh = next_.tables[slice];
    for (std::size_t row = 0; row < old.size(); ++row)
      write(firsts[slice] + row, old.count(row), fresh.count(fresh.name(old.key(row))));
  });
  advance();
}

}  // namespace pzl::layered
