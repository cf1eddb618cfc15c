#include "engine/count/block.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace pzl::layered {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

void* allocate_huge_pages(std::size_t bytes) {
  void* data = std::aligned_alloc(kHugePage, bytes);
#ifdef MADV_HUGEPAGE
  if (data != nullptr) madvise(data, bytes, MADV_HUGEPAGE);
#endif
  return data;
}

}  // namespace

void Block::grow(std::size_t bytes, std::size_t kept) {
  Meter& meter = *data_.get_deleter().meter;
  // Huge pages spare a large table most of its page faults and misses in the TLB.
  const bool huge = bytes >= kHugePage / 4 && meter.memory() >= 32 * kHugePage;
  if (huge) bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  if (kept == 0) data_.reset();
  meter.hold(bytes);
  void* larger = huge ? allocate_huge_pages(bytes) : std::malloc(std::max<std::size_t>(bytes, 1));
  if (larger == nullptr) throw GiveUp();
  if (kept > 0) std::memcpy(larger, data_.get(), kept);
  data_ = {larger, {&meter, bytes}};
}

void Block::Release::operator()(void* data) const {
  std::free(data);
  meter->release(bytes);
}

}  // namespace pzl::layered
