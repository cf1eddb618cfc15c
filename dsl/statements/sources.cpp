#include "dsl/statements/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

namespace fs = std::filesystem;

// What a syntax tree may take for each byte of its text, on average.
constexpr std::uint64_t kTreeBytesPerByte = 12;

// The same for every path that leads to one file.
std::string identity_of(const std::string& path, bool bundled) {
  if (bundled) return "bundled:" + path;
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored).string();
}

Input bundled_input(const std::string& path) {
  if (const EmbeddedFile* file = find_bundled_file(path)) {
    return {path, std::string(file->text), path, true};
  }
  std::vector<std::string_view> standard;
  for (const EmbeddedFile& file : bundled_files()) {
    if (file.path.starts_with("std/")) standard.push_back(file.path);
  }
  fail("there is no bundled file " + in_backticks(path), "there are " + listing(standard, "and"));
}

std::string read_from_disk(const std::string& path) {
  const auto fail_to_read = [&](const std::string& cause) {
    fail(fmt::format("cannot read {}: {}", in_backticks(path), cause),
         "the path is relative to the file that holds this line");
  };
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail_to_read(error.message());
  // A device or a pipe might never end.
  if (!fs::is_regular_file(status)) fail_to_read("it is not a plain file");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_to_read(std::strerror(errno));
  std::string bytes;
  char chunk[4096];
  while (file && bytes.size() <= limits::kFileBytes) {
    file.read(chunk, sizeof chunk);
    bytes.append(chunk, file.gcount());
  }
  if (file.bad()) fail_to_read(std::strerror(errno));
  return bytes;
}

}  // namespace

const EmbeddedFile* find_bundled_file(std::string_view path) {
  const std::span<const EmbeddedFile> files = bundled_files();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

std::optional<Input> Sources::find(const std::string& path, FileId from) const {
  const bool standard = path.starts_with("std/");
  const bool bundled = standard || (origins_[from].bundled && !path.starts_with('/'));
  const fs::path joined =
      standard ? fs::path(path) : fs::path(origins_[from].path).parent_path() / path;
  // On disk, ".." after a symbolic link is not what it looks like, so the path stays as it is.
  const std::string tidy = joined.lexically_normal().generic_string();
  const std::string found = bundled ? tidy : joined.string();
  session_.budget.work(1000);
  if (identities_.contains(identity_of(found, bundled))) return std::nullopt;
  return bundled ? bundled_input(found) : Input{tidy, read_from_disk(found), found};
}

const Syntax& Sources::read(const Input& input) {
  if (!input.path.empty()) identities_.insert(identity_of(input.path, input.bundled));
  const Tree& tree = add(input, Goal::File);
  digest_.add(tree.digest.high);
  digest_.add(tree.digest.low);
  evaluator_.files.push_back(&tree.root);
  return tree.root;
}

const Syntax& Sources::parse_aside(std::string name, std::string_view text, Goal goal) {
  return add({std::move(name), std::string(text), "", goal == Goal::File}, goal).root;
}

const Tree& Sources::add(const Input& input, Goal goal) {
  const FileId id(session_.model.files.size());
  session_.model.files.push_back({input.name});
  origins_.push_back({input.path, input.bundled});
  session_.here = {id};
  if (input.bytes.size() > limits::kFileBytes) {
    throw Refusal(
        fmt::format("this file is larger than {} MiB, the limit", limits::kFileBytes >> 20));
  }
  session_.budget.work(2 * input.bytes.size());
  session_.budget.hold(kTreeBytesPerByte * input.bytes.size());
  DecodedText decoded = decode_text(input.bytes);
  const std::string& text = session_.model.files[id].text = std::move(decoded.text);
  if (!decoded.fault.empty()) fail_at({id, decoded.fault_at, decoded.fault_at + 1}, decoded.fault);
  const Tree& tree =
      trees_.emplace_back(parse(text, id, goal, evaluator_.symbols, session_.budget.stop()));
  session_.diagnostics.insert(session_.diagnostics.end(), tree.errors.begin(), tree.errors.end());
  if (!tree.whole) fail_quietly();
  return tree;
}

}  // namespace pzl::lang
