#include "dsl/values/list.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

// Fixed figures, not `sizeof`, so that the budget is the same on every machine.
constexpr std::uint64_t kListBytes = 104;
constexpr std::uint64_t kEntryBytes = 24;
constexpr std::uint64_t kMemoBytes = 160;
constexpr std::uint64_t kStepsPerList = 4;

void check_length(const Integer& entries) {
  if (entries <= limits::kEntries) return;
  throw Refusal("this list would have " + counted(entries, "entry", with_commas) +
                ", and the limit is " + with_commas(limits::kEntries));
}

}  // namespace

Value List::operator[](std::size_t index) const {
  if (is_range()) return entries_[0].get<Integer>() + index;
  return entries_[index];
}

List::Memo& List::memo() const {
  if (!memo_) {
    hold(kMemoBytes);
    memo_ = std::make_unique<Memo>();
  }
  return *memo_;
}

void List::hold(std::uint64_t bytes) const {
  budget_->hold(bytes);
  bytes_ += bytes;
}

ListBuilder::ListBuilder(Budget& budget, const Integer& expected)
    : list_(std::make_shared<List>(budget)) {
  check_length(expected);
  budget.work(kStepsPerList);
  list_->hold(kListBytes + expected.small() * kEntryBytes);
  list_->entries_.reserve(expected.small());
}

void ListBuilder::add(Value entry) {
  List& list = *list_;
  if (list.size_ == list.entries_.capacity()) {
    if (list.size_ == limits::kEntries) refuse_over("this list", limits::kEntries, "entry");
    const std::size_t more = std::clamp<std::size_t>(list.size_, 1, limits::kEntries - list.size_);
    list.hold(more * kEntryBytes);
    list.entries_.reserve(list.size_ + more);
  }
  list.budget_->work(1);
  if (const std::uint64_t extra = entry.extra_bytes(); extra > 0) list.hold(extra);
  if (entry.depth() >= limits::kNesting) {
    throw Refusal("lists nest more than " + with_commas(limits::kNesting) + " deep, the limit");
  }
  list.depth_ = std::max(list.depth_, static_cast<std::uint16_t>(entry.depth() + 1));
  list.plain_ &= entry.is_plain();
  list.only_cells_ &= entry.is<Place>();
  list.some_cell_ |= entry.is_celllike();
  list.some_link_ |= entry.is<Link>();
  list.entries_.push_back(std::move(entry));
  ++list.size_;
}

ListPtr ListBuilder::finish(PictureId picture) {
  list_->picture_ = picture;
  return std::move(list_);
}

ListPtr ListBuilder::range(Budget& budget, const Integer& first, const Integer& last) {
  const Integer size = std::max<Integer>(0, last - first + 1);
  check_length(size);
  ListBuilder range(budget);
  if (size > 0) range.add(first);
  range.list_->size_ = static_cast<std::uint32_t>(size.small());
  return range.finish();
}

void ListBuilder::foresee_lists(const Budget& budget, const Integer& count, std::size_t size) {
  check_length(count);
  budget.foresee(count.small() * (kListBytes + (size + 1) * kEntryBytes));
}

ListPtr list_of(Budget& budget, std::initializer_list<Value> entries) {
  ListBuilder list(budget, entries.size());
  for (const Value& entry : entries) list.add(entry);
  return list.finish();
}

}  // namespace pzl::lang
