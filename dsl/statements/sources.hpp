// The files of one expansion: finding, reading and parsing each of them once.
#pragma once

#include <deque>
#include <set>

#include "dsl/expand/evaluator.hpp"
#include "dsl/load.hpp"

namespace pzl::lang {

class Sources {
 public:
  Sources(Evaluator& evaluator, const FileReader& files)
      : evaluator_(evaluator), session_(evaluator.session), files_(files) {}

  // Adds a file to the model and parses it, reporting its syntax errors. Fails quietly if nothing
  // of it can be expanded. The tree lasts as long as this object.
  const Syntax& read(const Input& input);
  // The file that `use path` means in the file `from`. Nothing if it has been read already.
  std::optional<Input> find(const std::string& path, FileId from) const;

  // Parses a text that is no file of the puzzle, and that has no part in its fingerprint.
  const Syntax& parse_aside(std::string name, std::string_view text, Goal goal);

  bool is_bundled(FileId file) const { return origins_[file].bundled; }
  const Digest& digest() const { return digest_; }

 private:
  struct Origin {
    std::string path;
    bool bundled = false;
  };

  // The same for every path that leads to one file.
  std::string identity_of(const std::string& path, bool bundled) const;
  const Tree& add(const Input& input, Goal goal);

  Evaluator& evaluator_;
  Session& session_;
  const FileReader& files_;
  std::deque<Tree> trees_;
  std::vector<Origin> origins_;  // Per file of the model.
  std::set<std::string> identities_;
  Digest digest_;
};

// Null if there is none.
const EmbeddedFile* find_bundled_file(std::string_view path);

// What `use path` means in the file at `from`, without its bytes. The name is the path, tidied.
Input locate_used(const std::string& path, const std::string& from, bool from_bundled);

}  // namespace pzl::lang
