#include "engine/count/slots/block.hpp"

#include <sys/mman.h>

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
  // Huge pages spare a large table most of its page faults and misses in the TLB.
  const bool huge = bytes >= kHugePage / 4 && meter_.memory() >= 32 * kHugePage;
  if (huge) bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  if (kept == 0) drop();
  meter_.hold(bytes);
  void* larger = huge ? allocate_huge_pages(bytes) : std::malloc(bytes);
  if (larger == nullptr) throw GiveUp();
  if (kept > 0) std::memcpy(larger, data_, kept);
  drop();
  data_ = larger;
  bytes_ = bytes;
}

void Block::drop() {
  std::free(data_);
  meter_.release(bytes_);
  data_ = nullptr;
  bytes_ = 0;
}

}  // namespace pzl::layered
