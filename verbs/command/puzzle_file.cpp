#include "verbs/command/puzzle_file.hpp"

#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "dsl/limits.hpp"
#include "verbs/command/bundled.hpp"
#include "verbs/command/messages.hpp"

namespace pzl {
namespace {

bool has_unknown_extension(const std::string& path) {
  return !format_of_path(path) && path.find('.', path.rfind('/') + 1) != std::string::npos;
}

}  // namespace

PuzzleFile::PuzzleFile(Host& host, const std::string& operand, const Options& options,
                       const Stop& stop)
    : format_(options.format.value_or(format_of_path(operand).value_or(Format::Pzl))),
      problem_(options.problem),
      up_to_(options.up_to) {
  using PathKind = Host::PathKind;
  const PathKind kind = operand == "-" ? PathKind::File : host.kind_of(operand);
  const std::optional<BundledPuzzle> bundled =
      kind == PathKind::File || format_ != Format::Pzl ? std::nullopt : find_bundled(operand);
  const bool lacks_extension = kind != PathKind::File && format_ == Format::Pzl &&
                               host.kind_of(operand + ".pzl") == PathKind::File;
  if (bundled && !lacks_extension) {
    input_ = {std::string(bundled->name) + ".pzl", std::string(bundled->text),
              std::string(bundled->path), true};
  } else if (kind == PathKind::Missing && format_ == Format::Pzl && !lacks_extension) {
    throw UsageError(in_quotes(operand) + " is neither a file nor a bundled puzzle",
                     bundled_hint(operand));
  } else {
    const std::string path = lacks_extension ? operand + ".pzl" : operand;
    file_ = std::make_unique<InputFile>(host, path, stop);
    input_ = {file_->name(), "", path == "-" ? "" : path};
    format_is_a_guess_ = !options.format && has_unknown_extension(path);
    if (!options.format && !format_of_path(path) && file_->can_reopen() &&
        holds_sudokus(path, InputFile(host, path, Stop::never()).source())) {
      format_ = Format::Sudoku;
    }
  }
}

void PuzzleFile::read() {
  if (!file_) return;
  input_.bytes = format_ == Format::Pzl ? file_->read_all(lang::limits::kFileBytes, "a .pzl file")
                                        : file_->read_all(kMostImportedBytes, "an imported file");
  file_.reset();
}

Loaded PuzzleFile::load_whole(const LoadOptions& options) {
  read();
  Loaded loaded = load_as(format_, input_, options, problem_, up_to_);
  if (!loaded.ok() && format_is_a_guess_) {
    loaded.diagnostics.push_back({Diagnostic::Severity::Note,
                                  {},
                                  in_quotes(name()) + " was read as a .pzl file",
                                  "if it is not one, give --format sudoku, dlx or xmpuzzle"});
  }
  const std::optional<BundledPuzzle> bundled =
      input_.bundled ? find_bundled(input_.path) : std::nullopt;
  if (const auto text = bundled ? earlier_text(*bundled) : std::nullopt) {
    const Input earlier{input_.name, std::string(*text), input_.path, true};
    loaded.earlier_form = [earlier, settings = options.settings](const Stop& stop) {
      return pzl::load(earlier, {settings, &stop});
    };
  }
  return loaded;
}

Puzzle PuzzleFile::load(const LoadOptions& options) {
  if (format_ != Format::Sudoku) return {load_whole(options), format_};
  SudokuReader reader(name(), file_->source());
  return {load_sudoku(reader, options, problem_), format_};
}

}  // namespace pzl
