// Hashing and random numbers that come out the same on every machine.
#pragma once

#include <cstdint>

namespace pzl {

// The finaliser of SplitMix64 (Steele, Lea and Flood).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr std::uint64_t hash_onto(std::uint64_t hash, std::uint64_t next) {
  return scramble(hash * 0x9e3779b97f4a7c15 + next + 1);
}

// The standard distributions differ between libraries, and shards must not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(scramble(seed)) {}
  std::uint64_t next() { return hash_onto(seed_, drawn_++); }
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace pzl
