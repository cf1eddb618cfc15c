#include "engine/count/block.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace pzl::layered {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20, kCacheLine = 64;

// Huge pages spare a large table most of its page faults and misses in the TLB.
bool suits_huge_pages(std::size_t bytes, const Meter& meter) {
  return bytes >= kHugePage / 4 && meter.memory() >= 32 * kHugePage;
}

std::size_t rounded_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

void* allocate(std::size_t bytes, bool huge) {
  void* data =
      huge ? std::aligned_alloc(kHugePage, bytes) : std::malloc(std::max<std::size_t>(bytes, 1));
  if (data == nullptr) throw GiveUp();
#ifdef MADV_HUGEPAGE
  if (huge) madvise(data, bytes, MADV_HUGEPAGE);
#endif
  return data;
}

// Null if it is not for the nursery. That is opened once small pages have cost about as much as a
// huge one, and nothing is given back to it.
void* take_from_nursery(std::size_t bytes, Meter& meter) {
  constexpr std::size_t kLeast = 8 << 10, kOpenAt = 192 << 10, kSize = 2 * kHugePage;
  Meter::Nursery& nursery = meter.nursery();
  if (bytes < kLeast || nursery.used + bytes > kSize || !suits_huge_pages(kSize / 4, meter))
    return nullptr;
  if ((nursery.asked += bytes) < kOpenAt) return nullptr;
  if (!nursery.data) {
    meter.hold(kSize);
    nursery.data.reset(allocate(kSize, true));
  }
  const std::size_t start =
      std::exchange(nursery.used, nursery.used + rounded_up(bytes, kCacheLine));
  return static_cast<char*>(nursery.data.get()) + start;
}

}  // namespace

void* Arena::take(std::size_t bytes) {
  constexpr std::size_t kBlocksPerChunk = 8;
  bytes = rounded_up(bytes + 1, kCacheLine);
  const std::lock_guard lock(mutex_);
  // A little of each chunk is left over at its end.
  const std::size_t cost = bytes + bytes / (2 * kBlocksPerChunk);
  if (taken_ + cost > held_) {
    meter_.hold(taken_ + cost - held_);
    held_ = taken_ + cost;
  }
  taken_ += cost;
  auto chunk = std::ranges::find_if(
      chunks_, [&](const Chunk& some) { return some.used + bytes <= some.bytes; });
  if (chunk == chunks_.end()) {
    std::size_t size = std::max(kBlocksPerChunk * bytes, taken_ / kBlocksPerChunk);
    const bool huge = suits_huge_pages(taken_, meter_);
    if (huge) size = rounded_up(size, kHugePage);
    chunk = chunks_.insert(chunk, {{allocate(size, huge), &std::free}, size});
  }
  return static_cast<char*>(chunk->data.get()) + std::exchange(chunk->used, chunk->used + bytes);
}

void Arena::rewind() {
  if (3 * std::exchange(taken_, 0) < held_) {
    chunks_.clear();
    meter_.release(std::exchange(held_, 0));
  }
  for (Chunk& chunk : chunks_) chunk.used = 0;
}

void Block::grow(std::size_t bytes, std::size_t kept) {
  Meter& meter = *data_.get_deleter().meter;
  Arena* const arena = data_.get_deleter().arena;
  if (kept == 0) data_.reset();
  void* larger = arena != nullptr ? arena->take(bytes) : take_from_nursery(bytes, meter);
  const bool is_own = larger == nullptr;
  if (is_own) {
    const bool huge = suits_huge_pages(bytes, meter);
    if (huge) bytes = rounded_up(bytes, kHugePage);
    meter.hold(bytes);
    larger = allocate(bytes, huge);
  }
  if (kept > 0) std::memcpy(larger, data_.get(), kept);
  data_ = {larger, {&meter, arena, bytes, is_own}};
}

void Block::Release::operator()(void* data) const {
  if (!is_own) return;
  std::free(data);
  meter->release(bytes);
}

}  // namespace pzl::layered
