#include "engine/count/state_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

namespace pzl::layered {
namespace {

// A longer batch is taken in pieces.
constexpr std::size_t kMostAtOnce = 256;

// Short keys, by far the most common, get code of their own. 0 stands for any other length.
template <class Action>
auto with_key_length(std::size_t words, Action action) {
  if (words == 1) return action(std::integral_constant<std::size_t, 1>());
  if (words == 2) return action(std::integral_constant<std::size_t, 2>());
  return action(std::integral_constant<std::size_t, 0>());
}

// Returns the carry.
inline Word add_words(Word* sum, const Word* more, std::size_t length) {
  Word carry = 0;
  for (std::size_t word = 0; word < length; ++word) {
    const UInt128 both = UInt128{sum[word]} + more[word] + carry;
    sum[word] = static_cast<Word>(both);
    carry = static_cast<Word>(both >> 64);
  }
  return carry;
}

}  // namespace

// A copy of what a look-up reads, which the compiler need not load again after each word written.
//
// An entry of the index is 0, or its low bits are one more than a row's number. The others are from
// its key's hash, which spares most looks at the wrong row.
template <std::size_t kKey>
struct StateTable::View {
  explicit View(const StateTable& table)
      : rows(table.rows_.as<Word>()),
        index(table.index_.as<std::uint32_t>()),
        any_words(table.key_words_),
        stride(table.stride_),
        shift(table.shift_),
        row_mask(table.row_mask_) {}

  std::size_t words() const { return kKey > 0 ? kKey : any_words; }
  Word hash(const Word* key) const {
    Word bits = 0;
    for (std::size_t i = 0; i < words(); ++i) {
      bits = (bits ^ key[i]) * 0x9e3779b97f4a7c15;
      bits ^= bits >> 32;
    }
    return bits * 0xbf58476d1ce4e5b9;
  }
  std::size_t home(Word hash) const { return hash >> shift; }
  std::uint32_t entry_for(std::size_t row, Word hash) const {
    return static_cast<std::uint32_t>((row + 1) | (hash & ~row_mask));
  }
  bool may_match(std::uint32_t entry, Word hash) const {
    return static_cast<std::uint32_t>(entry ^ hash) <= row_mask;
  }
  std::size_t row_in(std::uint32_t entry) const { return (entry & row_mask) - 1; }
  Word* key(std::size_t row) const { return rows + row * stride; }
  Word* count_of(std::uint32_t entry) const { return key(row_in(entry)) + words(); }

  // The key's entry in the index, which is 0 if it has no row.
  std::uint32_t& entry(const Word* wanted, Word hash) const {
    for (std::size_t at = home(hash);; at = (at + 1) & row_mask) {
      std::uint32_t& found = index[at];
      if (found == 0) return found;
      if (!may_match(found, hash)) continue;
      const Word* other = key(row_in(found));
      Word differences = 0;
      for (std::size_t i = 0; i < words(); ++i) differences |= other[i] ^ wanted[i];
      if (differences == 0) return found;
    }
  }
  // Returns the new row's count, which is not set.
  Word* append(std::size_t row, const Word* fresh, Word hash, std::uint32_t& entry) const {
    entry = entry_for(row, hash);
    copy_words(fresh, words(), key(row));
    return key(row) + words();
  }
  // By the first two entries that the key could have.
  bool may_have(Word hash) const {
    const std::uint32_t first = index[home(hash)], second = index[(home(hash) + 1) & row_mask];
    return std::min(first, second | static_cast<std::uint32_t>(may_match(first, hash))) != 0;
  }
  void fetch_likely_row(Word hash) const {
    const std::uint32_t first = index[home(hash)];
    const std::size_t number =
        (first & row_mask) * static_cast<std::size_t>(may_match(first, hash));
    __builtin_prefetch(key(number - static_cast<std::size_t>(number != 0)));
  }

  Word* rows;
  std::uint32_t* index;
  std::size_t any_words, stride, shift, row_mask;
};

// Calls `fresh(at, count)` for each key that gets a new row, and `known` for the others. First the
// entries are fetched ahead, and then the rows that they most likely stand for.
template <std::size_t kKey, class Fresh, class Known>
void StateTable::insert(const Word* keys, std::size_t count, Fresh fresh, Known known) {
  make_room(count);
  const View<kKey> view(*this);
  const bool is_far = is_large();
  std::size_t size = size_;
  std::array<Word, kMostAtOnce> hashes;  // NOLINT(*-member-init): each is set before it is read.
  for (std::size_t first = 0; first < count; first += kMostAtOnce) {
    const std::size_t piece = std::min(kMostAtOnce, count - first);
    for (std::size_t at = 0; at < piece; ++at) {
      hashes[at] = view.hash(keys + (first + at) * view.words());
      __builtin_prefetch(view.index + view.home(hashes[at]));
    }
    for (std::size_t at = 0; is_far && at < piece; ++at) view.fetch_likely_row(hashes[at]);
    for (std::size_t at = 0; at < piece; ++at) {
      const Word* key = keys + (first + at) * view.words();
      std::uint32_t& found = view.entry(key, hashes[at]);
      found == 0 ? fresh(first + at, view.append(size++, key, hashes[at], found))
                 : known(first + at, view.count_of(found));
    }
  }
  size_ = size;
}

// kCount is the length of all the counts, or 0 if it is not known until it runs.
template <std::size_t kCount>
void StateTable::add_counts(const Word* keys, std::span<const Word* const> counts,
                            std::size_t length) {
  const std::size_t read = kCount > 0 ? kCount : length;
  const bool is_longer = kCount == 0 && length < count_words();
  const auto fresh = [=](std::size_t at, Word* sum) {
    copy_words(counts[at], read, sum);
    if (is_longer) sum[read] = 0;
  };
  const auto known = [=](std::size_t at, Word* sum) {
    const Word carry = add_words(sum, counts[at], read);
    assert(carry == 0 || is_longer);
    if (is_longer) sum[read] += carry;
  };
  with_key_length(key_words_, [&](auto words) {
    insert<decltype(words)::value>(keys, counts.size(), fresh, known);
  });
}

void StateTable::add(const Word* keys, std::span<const Word* const> counts, std::size_t length) {
  assert(length == count_words() || length + 1 == count_words());
  if (counts.empty()) return;
  switch (length == count_words() ? length : 0) {
    case 1:
      return add_counts<1>(keys, counts, length);
    case 2:
      return add_counts<2>(keys, counts, length);
    case 3:
      return add_counts<3>(keys, counts, length);
    default:
      return add_counts<0>(keys, counts, length);
  }
}

// Most keys that have no row are sifted out with no branch.
template <std::size_t kKey, class ViewOf>
std::size_t StateTable::find_with(ViewOf view_of, const Word* keys, std::size_t count,
                                  Match* matches) {
  std::size_t found = 0;
  std::array<Word, kMostAtOnce> hashes;         // NOLINT(*-member-init): as above.
  std::array<std::uint32_t, kMostAtOnce> left;  // NOLINT(*-member-init)
  for (std::size_t first = 0; first < count; first += kMostAtOnce) {
    const std::size_t piece = std::min(kMostAtOnce, count - first);
    for (std::size_t at = 0; at < piece; ++at) {
      const View<kKey>& view = view_of(first + at);
      hashes[at] = view.hash(keys + (first + at) * view.words());
      __builtin_prefetch(view.index + view.home(hashes[at]));
    }
    std::size_t kept = 0;
    for (std::uint32_t at = 0; at < piece; ++at) {
      const View<kKey>& view = view_of(first + at);
      left[kept] = at;
      kept += view.may_have(hashes[at]);
    }
    for (const std::size_t at : std::span(left).first(kept))
      view_of(first + at).fetch_likely_row(hashes[at]);
    for (const std::size_t at : std::span(left).first(kept)) {
      const View<kKey>& view = view_of(first + at);
      const std::uint32_t entry = view.entry(keys + (first + at) * view.words(), hashes[at]);
      if (entry != 0) matches[found++] = {first + at, view.count_of(entry)};
    }
  }
  return found;
}

std::span<const StateTable::Match> StateTable::find(std::span<const StateTable* const> tables,
                                                    const Word* keys, std::size_t count,
                                                    std::vector<Match>& room) {
  if (count == 0) return {};
  if (room.size() < count) room.resize(count);
  const std::size_t found = with_key_length(tables[0]->key_words_, [&](auto words) {
    constexpr std::size_t kKey = decltype(words)::value == 1 ? 1 : 0;
    const auto the_one = [view = View<kKey>(*tables[0])](std::size_t) -> const View<kKey>& {
      return view;
    };
    const auto its_own = [&](std::size_t at) { return View<kKey>(*tables[at]); };
    return tables.size() == 1 ? find_with<kKey>(the_one, keys, count, room.data())
                              : find_with<kKey>(its_own, keys, count, room.data());
  });
  return {room.data(), found};
}

void StateTable::reach(const Word* keys, std::span<Word*> counts) {
  const auto known = [&](std::size_t at, Word* count) { counts[at] = count; };
  const auto fresh = [&](std::size_t at, Word* count) {
    std::fill_n(counts[at] = count, count_words(), 0);
  };
  insert<0>(keys, counts.size(), fresh, known);
}

std::size_t StateTable::name(const Word* key) {
  if (size_ >> kNameBits != 0) throw GiveUp();
  make_room(1);
  const View<0> view(*this);
  const Word bits = view.hash(key);
  std::uint32_t& found = view.entry(key, bits);
  if (found == 0) std::fill_n(view.append(size_++, key, bits, found), count_words(), 0);
  return view.row_in(found);
}

UInt128 StateTable::bound_on_total(std::size_t length) const {
  UInt128 bound = 0;
  for (std::size_t top = length - 1; top < count_words(); top += length) {
    for (std::size_t row = 0; row < size_; ++row) bound += count(row)[top];
    bound += size_;
  }
  return bound;
}

void StateTable::reset(std::size_t key_words, std::size_t count_words, std::size_t expected_rows) {
  key_words_ = key_words;
  stride_ = key_words + count_words;
  size_ = expected_ = 0;
  grow(expected_rows);
}

void StateTable::make_room(std::size_t more_rows) {
  if (size_ + more_rows > capacity_) grow(std::max({2 * capacity_, size_ + more_rows, expected_}));
}

void StateTable::grow(std::size_t rows) {
  if (rows > INT32_MAX) throw GiveUp();
  capacity_ = std::max<std::size_t>(rows, 4);
  rows_.reserve(capacity_ * stride_ * sizeof(Word), size_ * stride_ * sizeof(Word));
  // While a lone index is small enough for the CPU's cache, it may as well be sparse.
  constexpr std::size_t kFewRows = 1 << 13;
  const std::size_t entries =
      std::bit_ceil((capacity_ <= kFewRows && !is_slice_ ? 4 : 2) * capacity_);
  shift_ = 64 - std::countr_zero(entries);
  row_mask_ = entries - 1;
  index_.reserve(entries * sizeof(std::uint32_t));
  std::fill_n(index_.as<std::uint32_t>(), entries, 0);
  if (size_ == 0) return;
  with_key_length(key_words_, [&](auto words) {
    const View<decltype(words)::value> view(*this);
    const bool is_far = is_large();
    for (std::size_t row = 0, size = size_; row < size; ++row) {
      constexpr std::size_t kAhead = 16;
      if (is_far && row + kAhead < size)
        __builtin_prefetch(view.index + view.home(view.hash(view.key(row + kAhead))));
      const Word bits = view.hash(view.key(row));
      std::size_t at = view.home(bits);
      while (view.index[at] != 0) at = (at + 1) & view.row_mask;
      view.index[at] = view.entry_for(row, bits);
    }
  });
}

Integer count_in(const Word* words, std::size_t length) {
  while (length > 1 && words[length - 1] == 0) --length;
  if (length == 1) return words[0];
  if (length == 2) return Integer::from_wide(UInt128{words[1]} << 64 | words[0]);
  const std::size_t half = length / 2;
  return count_in(words + half, length - half) * power(2, 64 * half) + count_in(words, half);
}

}  // namespace pzl::layered
