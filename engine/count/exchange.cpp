// A step that takes states from one slice to another.
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "engine/count/slices.hpp"

namespace pzl::layered {

void Slices::exchange(const Transition& step, bool is_shared) {
  const std::size_t senders = now_.tables.size();
  outboxes_.clear();
  if (!postage_) postage_.emplace(meter_);
  postage_->rewind();
  while (outboxes_.size() < senders) outboxes_.emplace_back(meter_, *postage_);
  // The broods, of which at most one per sender is in use.
  const std::size_t staging =
      senders * (rows_per_post() + kLookups) * (next_.tables[0].key_words() + 2) * sizeof(Word);
  meter_.hold(staging);
  for (std::size_t done = 0; done < size_;) {
    run(senders, is_shared, [&](std::size_t slice, Brood& brood) { post(step, slice, brood); });
    std::size_t posted = done = 0;
    for (const Outbox& outbox : outboxes_) {
      done += outbox.next_parent;
      posted += outbox.starts.back();
    }
    // The layer will have no more states than successors, and seldom twice as many as this one.
    const double scale =
        static_cast<double>(size_) / static_cast<double>(std::max(done, posted / 2));
    run(next_.tables.size(), true,
        [&](std::size_t slice, Brood& brood) { collect(slice, scale, brood); });
  }
  meter_.release(staging);
}

std::size_t Slices::rows_per_post() const {
  constexpr std::size_t kShortRow = 8;
  const std::size_t words = next_.tables[0].key_words() + count_words();
  return 2 * meter_.limits().slice_states / (1 + words / kShortRow) + 1;
}

void Slices::post(const Transition& step, std::size_t slice, Brood& brood) {
  const StateTable& parents = now_.tables[slice];
  Outbox& outbox = outboxes_[slice];
  const std::size_t enough = rows_per_post();
  brood.goes_far = true;
  while (outbox.next_parent < parents.size() && brood.size < enough)
    outbox.next_parent = expand(step, parents, outbox.next_parent, brood);

  const std::size_t words = next_.tables[0].key_words();
  // A later round finds room, if it sends about as much.
  const std::size_t grain = enough / 8 + 1;
  outbox.rows.reserve((brood.size / grain + 1) * grain * (words + count_words()) * sizeof(Word));
  words == 1 && next_.mask.size() == 1 ? sort_into<1>(outbox, brood) : sort_into<0>(outbox, brood);
}

// kKey is the length of a key and of the mask, or 0 if they are not known until it runs.
template <std::size_t kKey>
void Slices::sort_into(Outbox& outbox, Brood& brood) const {
  const std::size_t size = brood.size, slices = next_.tables.size();
  const std::size_t words = kKey > 0 ? kKey : next_.tables[0].key_words(), length = count_words();
  const std::span mask(next_.mask.data(), kKey > 0 ? kKey : next_.mask.size());
  const Word* const keys = brood.keys.data();
  brood.slices.resize(std::max(size, brood.slices.size()));
  std::uint16_t* const homes = brood.slices.data();
  std::array<std::uint32_t, kMostSlices> places{};
  for (std::size_t at = 0; at < size; ++at) {
    homes[at] = static_cast<std::uint16_t>(slice_among(slices, keys + at * words, mask));
    ++places[homes[at]];
  }
  outbox.starts.resize(slices + 1);
  std::partial_sum(places.begin(), places.begin() + slices, outbox.starts.begin() + 1);
  std::copy_n(outbox.starts.begin(), slices, places.begin());
  Word* const rows = outbox.rows.as<Word>();
  const Word* const* const counts = brood.counts.data();
  for (std::size_t at = 0; at < size; ++at) {
    Word* const row = rows + places[homes[at]]++ * (words + length);
    copy_words(keys + at * words, words, row);
    copy_words(counts[at], length, row + words);
  }
}

void Slices::collect(std::size_t slice, double scale, Brood& brood) {
  StateTable& table = next_.tables[slice];
  const std::size_t words = table.key_words(), length = count_words(), stride = words + length;
  brood.make_room(kLookups, words);
  Word* const keys = brood.keys.data();
  const Word** const counts = brood.counts.data();
  std::size_t size = 0;
  const auto row_at = [&](std::size_t sender, std::size_t start) {
    return outboxes_[sender].rows.as<const Word>() + outboxes_[sender].starts[start] * stride;
  };
  if (table.size() == 0) {
    std::size_t arrived = 0;
    for (const Outbox& outbox : outboxes_)
      arrived += outbox.starts[slice + 1] - outbox.starts[slice];
    table.expect(static_cast<std::size_t>(scale * static_cast<double>(arrived)) +
                 std::min(arrived, kLookups));
  }
  for (std::size_t sender = 0; sender < outboxes_.size(); ++sender) {
    constexpr std::size_t kAhead = 2, kLines = 6;
    if (sender + 2 * kAhead < outboxes_.size()) {
      __builtin_prefetch(&outboxes_[sender + 2 * kAhead].starts[slice]);
      const Word* const soon = row_at(sender + kAhead, slice);
      for (std::size_t line = 0; line < kLines; ++line) __builtin_prefetch(soon + 8 * line);
    }
    const Word* const end = row_at(sender, slice + 1);
    for (const Word* row = row_at(sender, slice); row != end; row += stride) {
      copy_words(row, words, keys + size * words);
      counts[size] = row + words;
      if (++size == kLookups) table.add(keys, {counts, std::exchange(size, 0)}, length);
    }
  }
  table.add(keys, {counts, size}, length);
}

}  // namespace pzl::layered
