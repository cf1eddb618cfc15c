#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "engine/count/meter.hpp"

namespace pzl::layered {

// Memory for many blocks that go out of use together. They share huge pages, which each alone would
// be too small for. Threads may take from it at once.
class Arena {
 public:
  explicit Arena(Meter& meter) : meter_(meter) {}
  ~Arena() { meter_.release(held_); }

  void* take(std::size_t bytes);
  // Takes everything back, and keeps the memory unless little of it was in use.
  void rewind();

 private:
  struct Chunk {
    std::unique_ptr<void, decltype(&std::free)> data;
    std::size_t bytes = 0, used = 0;
  };

  Meter& meter_;
  std::mutex mutex_;
  std::vector<Chunk> chunks_;
  // The meter hears of what is taken, which unlike the chunks does not depend on the order.
  std::size_t taken_ = 0, held_ = 0;
};

// Memory that counts against the count's limit. Unlike a vector's, it is left untouched until it is
// used, since a short count spends much of its time in page faults.
class Block {
 public:
  // With an arena, it must not be used once that is rewound.
  explicit Block(Meter& meter, Arena* arena = nullptr)
      : data_(nullptr, {&meter, arena, 0, false}) {}

  template <class T>
  T* as() const {
    return static_cast<T*>(data_.get());
  }

  // Makes room for at least `bytes`, and preserves the first `kept` of them.
  void reserve(std::size_t bytes, std::size_t kept = 0) {
    if (!data_ || bytes > data_.get_deleter().bytes) grow(bytes, kept);
  }

 private:
  struct Release {
    Meter* meter;
    Arena* arena;
    std::size_t bytes;
    bool is_own;
    void operator()(void* data) const;
  };

  void grow(std::size_t bytes, std::size_t kept);

  std::unique_ptr<void, Release> data_;
};

}  // namespace pzl::layered
