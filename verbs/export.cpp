// pzl export: the puzzle as a file for another solver.
#include "engine/export/export.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "verbs/command/command.hpp"
#include "verbs/command/output_name.hpp"

namespace pzl {
namespace {

struct ExportFormat {
  std::string_view name, extensions;
  Export (*write)(const Model&, const Stop&);  // Null for .pzl, which needs the source.
};

template <auto kWrite>
Export with_no_warnings(const Model& model, const Stop& stop) {
  return {kWrite(model, stop)};
}

// In the order of Options::Target.
constexpr ExportFormat kExportFormats[] = {{"dlx", ".dlx", export_dlx},
                                           {"minizinc", ".mzn", with_no_warnings<export_minizinc>},
                                           {"cnf", ".cnf .dimacs", with_no_warnings<export_cnf>},
                                           {"pzl", ".pzl", nullptr}};

const ExportFormat& export_format(const Options& options) {
  const ExportFormat* asked =
      options.to ? &kExportFormats[static_cast<std::size_t>(*options.to)] : nullptr;
  const std::string extension = output_extension(options);
  for (const ExportFormat& format : kExportFormats) {
    if (!has_word(format.extensions, extension)) continue;
    if (!asked || asked == &format) return format;
    throw UsageError(fmt::format("--to {} makes no {} file", asked->name, extension),
                     "leave out --to, or use another name");
  }
  if (asked) return *asked;
  throw UsageError("`pzl export` needs to know the format", "add --to dlx, minizinc, cnf or pzl");
}

}  // namespace

Status run_export(Command& command) {
  const ExportFormat& format = export_format(command.options());
  if (!format.write && (command.options().up_to || !command.options().settings.empty())) {
    throw UsageError("--to pzl writes the puzzle as it stands, so -D and --up-to would be lost",
                     "export it without them, and edit its `param` and `up to` lines");
  }
  const Puzzle puzzle = command.load_puzzle();
  const auto [text, warnings] = format.write ? format.write(puzzle.model, command.stop())
                                             : Export{pzl_text(puzzle.format, puzzle)};
  for (const std::string& warning : warnings) command.messages().warn(warning);
  if (format.write && puzzle.model.up_to != UpTo::None) {
    command.messages().note(fmt::format("the export ignores `up to {}`: its count is the total",
                                        up_to_name(puzzle.model.up_to)));
  }
  if (command.options().json) {
    command.out().write(JsonObject("export").text("to", format.name).text("text", text).line());
  } else {
    command.out().write(text);
  }
  return Status::Done;
}

}  // namespace pzl
