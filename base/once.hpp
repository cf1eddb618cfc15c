#pragma once

#include <mutex>
#include <optional>

namespace pzl {

// A value that the first thread to want it makes. If that throws, the next one tries again.
template <class T>
class Once {
 public:
  template <class Make>
  T& get(Make make) {
    const std::lock_guard lock(mutex_);
    return value_ ? *value_ : value_.emplace(make());
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
};

}  // namespace pzl
