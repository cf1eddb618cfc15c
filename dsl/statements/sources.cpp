#include "dsl/statements/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/values/inspector.hpp"

namespace pzl::lang {
namespace {

namespace fs = std::filesystem;

// What a syntax tree may take for each byte of its text, on average.
constexpr std::uint64_t kTreeBytesPerByte = 12;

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

}  // namespace

const EmbeddedFile* find_bundled_file(std::string_view path) {
  const std::span<const EmbeddedFile> files = bundled_files();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

std::string Sources::identity_of(const std::string& path, bool bundled) const {
  return bundled ? "bundled:" + path : files_.canonical_path(path);
}

Input locate_used(const std::string& path, const std::string& from, bool from_bundled) {
  const bool standard = path.starts_with("std/");
  const bool bundled = standard || (from_bundled && !path.starts_with('/'));
  const fs::path whole = standard ? fs::path(path) : fs::path(from).parent_path() / path;
  // On disk, ".." after a symbolic link is not what it looks like, so the path stays as it is.
  const std::string tidy = whole.lexically_normal().generic_string();
  return {tidy, "", bundled ? tidy : whole.string(), bundled};
}

std::optional<Input> Sources::find(const std::string& path, FileId from) const {
  Input found = locate_used(path, origins_[from].path, origins_[from].bundled);
  session_.budget.work(1000);
  if (identities_.contains(identity_of(found.path, found.bundled))) return std::nullopt;
  if (found.bundled) return bundled_input(found.path);
  try {
    found.bytes = files_.read_used(found.path);
    return found;
  } catch (const Refusal& cause) {
    fail(fmt::format("cannot read {}: {}", in_backticks(found.path), cause.what()),
         "the path is relative to the file that holds this line");
  }
}

const Syntax& Sources::read(const Input& input) {
  if (!input.path.empty()) identities_.insert(identity_of(input.path, input.bundled));
  const Tree& tree = add(input, session_.inspector ? Goal::Draft : Goal::File);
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
  if (session_.inspector) session_.inspector->found.files.push_back(input);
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
