// From the text of a .pzl file to a model.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/embedded.hpp"
#include "base/refusal.hpp"
#include "base/stop.hpp"
#include "dsl/diagnostic.hpp"
#include "dsl/survey.hpp"
#include "engine/model/model.hpp"
#include "engine/model/part.hpp"

namespace pzl {

// The files under puzzles/, std/ and dsl/lattices/.
std::span<const EmbeddedFile> bundled_files();

struct Input {
  std::string name;   // As errors show it.
  std::string bytes;  // As saved, in any encoding that we read.
  // What `use` is relative to: a FileReader's path or, if `bundled`, in bundled_files(). If empty,
  // the working folder.
  std::string path;
  bool bundled = false;
};

// A value for a `param`.
struct Setting {
  std::string name;
  std::string text;
  // If not, it came from -D, and a param whose default is a string takes the text as typed.
  bool is_expression = false;
};

// Where `use` finds the files that are not bundled. This one has none.
class FileReader {
 public:
  virtual ~FileReader() = default;
  // The same for every way of writing one file's path.
  virtual std::string canonical_path(const std::string& path) const { return path; }
  // It may stop once it is past limits::kFileBytes. Throws Refusal, with only the cause.
  virtual std::string read_used(const std::string& /*path*/) const {
    throw Refusal("there are only the bundled files here");
  }
};
inline const FileReader kNoFiles;

struct LoadOptions {
  std::vector<Setting> settings;  // The last for a name wins.
  const Stop* stop = &Stop::never();
  const FileReader* files = &kNoFiles;
  bool surveys = false;
};

struct Param {
  std::string name;
  std::string text;  // As -D would take it.
  std::string json;  // A JSON value; a string if JSON cannot hold it.
};

struct Expectation {
  Span span, subject;
  std::vector<Setting> settings;  // Its `with`. Load the file again with these on top.
  std::optional<UpTo> up_to;
  std::optional<Integer> count;  // Nothing: it is a picture, or has a best value.
  std::optional<Integer> best;   // `expect best`.
  bool is_some = false;          // `expect some`, whose picture is empty.
  // The picture as choices; right only in a model that was loaded with `settings`. Nothing if it
  // cannot be read as givens of this model, and `picture_fault` says why.
  std::optional<Part> picture;
  std::vector<NodeId> demands;  // What else the picture asks: its clues, and its regions.
  std::string picture_fault;
};

struct Loaded {
  Model model;  // If not `ok`, only its `files` mean anything.
  std::vector<Diagnostic> diagnostics;
  std::vector<Param> params;  // Those that -D can set, in order of declaration.
  std::vector<Expectation> expectations;
  // A hex hash of the tokens of every file read and of the params' values. Comments, layout, file
  // names, `expect` lines and `draw` lines do not count. Checkpoints store it, so it never changes
  // for a given file.
  std::string fingerprint;
  // If an earlier release made another model of the same file, this loads it, for its checkpoints.
  std::function<Loaded(const Stop&)> earlier_form;
  std::optional<MarkSurvey> survey;  // If asked for. After an error, it has what was reached.

  bool ok() const;
};

// Bad input gives diagnostics. Throws only Stopped and std::bad_alloc.
Loaded load(const Input& input, const LoadOptions& options = {});

// Reads one-line pictures as further givens of a model, which must outlive it. It is quick enough
// for a million lines, and may be shared by threads.
class GivensReader {
 public:
  explicit GivensReader(const Model& model);
  // Throws Refusal, naming the mark at fault.
  Part read(std::string_view picture) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

// The entries of the constant list in `--for name=LIST`, each as -D would take it. Throws Refusal.
std::vector<std::string> listed_values(std::string_view list);

}  // namespace pzl
