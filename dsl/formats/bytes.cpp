#include "dsl/formats/bytes.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

#include "base/refusal.hpp"

namespace pzl {
namespace {

constexpr std::size_t kPackedBlock = 1 << 16;
constexpr int kGzipWindow = 16 + MAX_WBITS;

class Unpacker {
 public:
  Unpacker(ByteSource source, std::string name)
      : source_(std::move(source)), name_(std::move(name)) {}
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker() {
    if (gzipped_) inflateEnd(&stream_);
  }

  std::size_t read(char* buffer, std::size_t size) {
    if (block_.empty()) start();
    if (gzipped_) return inflate_some(buffer, size);
    if (waiting_.empty()) return ended_ ? 0 : source_(buffer, size);
    const std::size_t got = waiting_.copy(buffer, size);
    waiting_.remove_prefix(got);
    return got;
  }

 private:
  void start() {
    block_.resize(kPackedBlock);
    fill();
    if (waiting_.size() == 1) fill();
    if (!is_gzipped(waiting_)) return;
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
    gzipped_ = true;
  }

  // Adds to what is waiting, which is nothing or the start of the block.
  void fill() {
    const std::size_t kept = waiting_.size();
    const std::size_t got = ended_ ? 0 : source_(&block_[kept], block_.size() - kept);
    waiting_ = {block_.data(), kept + got};
    ended_ = got == 0;
    bytes_read_ += got;
  }

  std::size_t inflate_some(char* buffer, std::size_t size) {
    const auto room = static_cast<uInt>(std::min(size, kPackedBlock));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer);
    stream_.avail_out = room;
    while (stream_.avail_out == room) {
      if (waiting_.empty()) fill();
      if (between_members_) {
        // One gzip file may follow another, and tapes pad with zeros.
        waiting_.remove_prefix(std::min(waiting_.find_first_not_of('\0'), waiting_.size()));
        if (ended_) return 0;
        if (waiting_.empty()) continue;
        inflateReset(&stream_);
      }
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(waiting_.data()));
      stream_.avail_in = static_cast<uInt>(waiting_.size());
      const int result = inflate(&stream_, Z_NO_FLUSH);
      waiting_.remove_prefix(waiting_.size() - stream_.avail_in);
      between_members_ = result == Z_STREAM_END;
      if (result == Z_MEM_ERROR) throw std::bad_alloc();
      if (result == Z_BUF_ERROR) refuse("cut off");
      if (result != Z_OK && result != Z_STREAM_END) refuse("damaged");
    }
    return room - stream_.avail_out;
  }

  [[noreturn]] void refuse(std::string_view how) const {
    throw Refusal(fmt::format("{}: the gzip data is {} at byte {}", name_, how,
                              bytes_read_ - waiting_.size()));
  }

  ByteSource source_;
  std::string name_;
  std::string block_;
  std::string_view waiting_;  // The part of the block that is not used yet.
  std::size_t bytes_read_ = 0;
  bool gzipped_ = false, ended_ = false, between_members_ = false;
  z_stream stream_{};
};

}  // namespace

ByteSource source_of(std::string_view bytes) {
  return [bytes](char* buffer, std::size_t size) mutable {
    const std::size_t got = bytes.copy(buffer, size);
    bytes.remove_prefix(got);
    return got;
  };
}

bool is_gzipped(std::string_view start) { return start.starts_with("\x1F\x8B"); }

ByteSource unpacked(ByteSource source, const std::string& name) {
  return [unpacker = std::make_shared<Unpacker>(std::move(source), name)](
             char* buffer, std::size_t size) { return unpacker->read(buffer, size); };
}

}  // namespace pzl
