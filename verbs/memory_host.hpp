// A host with its files in a map, and one thread. Whoever completes it takes the text and keeps
// time.
#pragma once

#include <map>
#include <utility>

#include "verbs/host.hpp"

namespace pzl {

class MemoryHost : public Host, public FileReader {
 public:
  // "-" is the standard input.
  std::map<std::string, std::string> files;

  PathKind kind_of(const std::string& path) const override {
    if (files.contains(path)) return PathKind::File;
    return files_under(path, Stop::never()).empty() ? PathKind::Missing : PathKind::Folder;
  }
  bool is_same_file(const std::string& input, const std::string& output) const override {
    return input == output;
  }
  std::vector<std::string> files_under(const std::string& folder, const Stop&) const override {
    std::vector<std::string> paths;
    for (const auto& file : files) {
      if (file.first.starts_with(folder + '/')) paths.push_back(file.first);
    }
    return paths;
  }
  const FileReader& used_files() const override { return *this; }
  std::string read_used(const std::string& path) const override { return bytes_of(path); }

  OpenFile open_input(const std::string& path, const Stop&) override {
    return {source_of(bytes_of(path)), bytes_of(path).size()};
  }
  std::unique_ptr<Output> open_output(const std::string& path, Stop*) override {
    return std::make_unique<MemoryOutput>(*this, path);
  }
  bool create_file(const std::string& path, std::string_view text) override {
    if (files.contains(path)) return false;
    store(path, std::string(text));
    return true;
  }

 protected:
  // Takes the standard output, a piece at a time.
  virtual void print(std::string_view text) = 0;
  virtual void store(const std::string& path, std::string text) { files[path] = std::move(text); }

 private:
  class MemoryOutput : public Output {
   public:
    MemoryOutput(MemoryHost& host, std::string path) : host_(host), path_(std::move(path)) {}

    void flush() override {
      if (path_ == "-" && !text_.empty()) host_.print(std::exchange(text_, {}));
    }
    bool close(bool whole) override {
      flush();
      if (whole && path_ != "-") host_.store(path_, std::move(text_));
      return whole || path_ == "-";
    }

   private:
    void append(std::string_view text) override {
      constexpr std::size_t kMostHeld = 1 << 16;
      text_ += text;
      if (text_.size() > kMostHeld) flush();
    }

    MemoryHost& host_;
    std::string path_, text_;
  };

  const std::string& bytes_of(const std::string& path) const {
    if (!files.contains(path)) throw Refusal("there is no file " + path);
    return files.at(path);
  }
};

}  // namespace pzl
