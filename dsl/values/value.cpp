#include "dsl/values/value.hpp"

#include "dsl/values/list.hpp"

namespace pzl::lang {

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::is_listlike() const {
  return is<ListPtr>() || (is<SelectionPtr>() && get<SelectionPtr>()->of_lists);
}

bool Value::is_celllike() const {
  return is<Place>() || (is<SelectionPtr>() && !get<SelectionPtr>()->of_lists);
}

bool Value::is_plain() const {
  if (is<ListPtr>()) return get<ListPtr>()->is_plain();
  return is<Integer>() || is<Text>() || is<bool>() || is<RatioPtr>();
}

std::size_t Value::depth() const {
  if (is<SelectionPtr>()) return get<SelectionPtr>()->options->depth();
  if (is<SiftedPtr>()) return get<SiftedPtr>()->entries->depth();
  return is<ListPtr>() ? get<ListPtr>()->depth() : 0;
}

std::uint64_t Value::extra_bytes() const {
  constexpr std::uint64_t kSharedObjectBytes = 80;
  if (is<Integer>()) return heap_bytes(get<Integer>());
  if (const RatioPtr* ratio = as<RatioPtr>()) {
    return kSharedObjectBytes + heap_bytes((*ratio)->top) + heap_bytes((*ratio)->bottom);
  }
  return is<SelectionPtr>() ? kSharedObjectBytes : 0;
}

}  // namespace pzl::lang
