#pragma once

#include "engine/count/slots/meter.hpp"

namespace pzl::layered {

// Memory that counts against the count's limit. Unlike a vector's, it is left untouched until it is
// used, since a short count spends much of its time in page faults.
class Block {
 public:
  explicit Block(Meter& meter) : meter_(meter) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() { drop(); }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t bytes() const { return bytes_; }

  // Makes room for at least `bytes`, and preserves the first `kept` of them.
  void reserve(std::size_t bytes, std::size_t kept = 0) {
    if (bytes > bytes_) grow(bytes, kept);
  }

 private:
  void grow(std::size_t bytes, std::size_t kept);
  void drop();

  Meter& meter_;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace pzl::layered
