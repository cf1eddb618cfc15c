// How a state says which of the frontier's vertices are joined. Each place holds a small code, and
// each way to group the places has one spelling, so that equal states are equal words.
#pragma once

#include <bit>
#include <bitset>

#include "engine/count/state_table.hpp"

namespace pzl::layered {

// A vertex with no edge yet, or a free place; a vertex that may take no more; and any other, which
// is in a component and names a place.
inline constexpr unsigned kUntouched = 0, kFull = 1, kFirstName = 2;
inline constexpr unsigned kNoPlace = ~0U;

// Four bits for each place, all in one word. One more place may hold kFull.
struct Nibbles {
  static constexpr unsigned kMostPlaces = 14;
  static constexpr Word kOnes = 0x0111'1111'1111'1111, kNames = 14 * kOnes;

  unsigned get(unsigned place) const { return bits >> 4 * place & 15; }
  void set(unsigned place, unsigned code) { bits ^= Word{get(place) ^ code} << 4 * place; }
  void clear() { bits = 0; }
  bool has_names() const { return (bits & kNames) != 0; }
  void replace(unsigned from, unsigned to) { bits ^= places_of(from) * (from ^ to); }
  unsigned find(unsigned code) const {
    const Word found = places_of(code);
    return found == 0 ? kNoPlace : std::countr_zero(found) / 4;
  }
  // A 1 in each place that holds the code.
  Word places_of(unsigned code) const { return places_like(code * kOnes); }
  Word places_like(Word codes) const {
    const Word others = bits ^ codes;
    return ~(((others & 7 * kOnes) + 7 * kOnes) | others) >> 3 & kOnes;
  }

  Word bits;
};

// The same for a wider frontier.
struct Bytes {
  static constexpr unsigned kMostPlaces = 250;

  unsigned get(unsigned place) const { return codes[place]; }
  void set(unsigned place, unsigned code) const { codes[place] = static_cast<unsigned char>(code); }
  void clear() const { std::ranges::fill(codes, 0); }
  bool has_names() const { return std::ranges::max(codes) >= kFirstName; }
  void replace(unsigned from, unsigned to) const {
    for (unsigned char& code : codes) code = code == from ? static_cast<unsigned char>(to) : code;
  }
  unsigned find(unsigned code) const {
    const auto found = std::ranges::find(codes, code);
    return found == codes.end() ? kNoPlace : static_cast<unsigned>(found - codes.begin());
  }

  std::span<unsigned char> codes;
};

// Each vertex names the first place of its component.
template <class Codes>
struct Leaders : Codes {
  // Returns whether they were apart.
  bool join(unsigned a, unsigned b) {
    const unsigned one = this->get(a), other = this->get(b);
    this->replace(std::max(one, other), std::min(one, other));
    return one != other;
  }
  // Takes a vertex from its component and leaves `code`. Returns whether it was the last.
  bool remove(unsigned place, unsigned code) {
    const unsigned name = this->get(place);
    this->set(place, code);
    const unsigned first = this->find(name);
    if (first != kNoPlace) this->replace(name, kFirstName + first);
    return first == kNoPlace;
  }
  // Whether more than two components have just one vertex on the frontier.
  bool has_three_alone(unsigned places) const {
    std::bitset<Codes::kMostPlaces + kFirstName> seen, seen_again;
    for (unsigned place = 0; place < places; ++place) {
      const unsigned code = this->get(place);
      if (code >= kFirstName) (seen[code] ? seen_again : seen).set(code);
    }
    return (seen ^ seen_again).count() > 2;
  }
};

// Each vertex names the next of its component, in a ring. For paths this is Knuth's mate array: an
// end names the other end, or itself if that has left. Only then is the spelling unique, and a step
// then depends on just the two codes at the edge's ends.
struct Mates : Nibbles {
  bool join(unsigned a, unsigned b) {
    for (unsigned at = next(a); at != a; at = next(at)) {
      if (at == b) return false;
    }
    const unsigned after_a = get(a);
    set(a, get(b));
    set(b, after_a);
    return true;
  }
  bool remove(unsigned place, unsigned code) {
    const unsigned before = find(kFirstName + place);
    set(before, get(place));
    set(place, code);
    return before == place;
  }
  bool has_three_alone(unsigned /*places*/) const {
    constexpr Word kOwnNames = 0x0ffe'dcba'9876'5432;
    Word alone = places_like(kOwnNames);
    alone &= alone - 1;
    return (alone & (alone - 1)) != 0;
  }
  unsigned next(unsigned place) const { return get(place) - kFirstName; }
};

}  // namespace pzl::layered
