#pragma once

#include <memory>

#include "engine/count/meter.hpp"

namespace pzl::layered {

// Memory that counts against the count's limit. Unlike a vector's, it is left untouched until it is
// used, since a short count spends much of its time in page faults.
class Block {
 public:
  explicit Block(Meter& meter) : data_(nullptr, {&meter, 0}) {}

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
    std::size_t bytes;
    void operator()(void* data) const;
  };

  void grow(std::size_t bytes, std::size_t kept);

  std::unique_ptr<void, Release> data_;
};

}  // namespace pzl::layered
