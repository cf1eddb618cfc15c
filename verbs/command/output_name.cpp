#include "verbs/command/output_name.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"

namespace pzl {
namespace {

struct FormatFamily {
  std::string_view extensions, noun, cure;
};

constexpr std::string_view kPictureCure =
    "`pzl solve` and `pzl draw` make .html and .svg; for text, use another name";

constexpr FormatFamily kFormatFamilies[] = {
    {".html .svg .png .apng .jpg .jpeg .jxl .gif .bmp .tif .tiff .webp .avif .heic .ico .pbm .pgm "
     ".ppm .pnm .tga .psd .svgz .xhtml .pdf .ps .eps .ai .emf .wmf .dot .gv .tikz .mp4 .webm .mov "
     ".avi .mkv",
     "picture", kPictureCure},
    {".stl .obj .3mf .amf .ply .off .scad .step .stp .iges .igs .gltf .glb .fbx .dae .3ds .blend "
     ".usd .usdz .wrl .vrml .x3d .vox .pov .dxf .dwg .gcode .ldr",
     "model", kPictureCure},
    {".dlx .mzn .cnf .dimacs", "file", "`pzl export` writes .dlx, .mzn and .cnf"},
    {".pzl", "file", "`pzl export --to pzl` writes a puzzle; a result must not overwrite one"},
    {".xmpuzzle .fzn .dzn .wcnf .opb .smt .smt2 .lp .mps .xcsp .xcsp3", "file",
     "`pzl export` writes .dlx, .mzn, .cnf and .pzl"},
    {".json .jsonl .ndjson", "file without --json", "add --json; for text, use another name"},
    {".csv .tsv .xml .yaml .yml .toml .xls .xlsx .ods .parquet .sqlite .db .npy .npz .pkl .h5 .doc "
     ".docx .odt .rtf .tex .ppt .pptx .odp .epub .ipynb",
     "file", "for text, use a name such as out.txt; for data, add --json"},
    {".gz .tgz .bz2 .xz .zst .lz4 .zip .7z .rar .tar", "file",
     "leave out -o, and pipe the output to the program that packs it"},
};

// A number or a grid on each line is CSV and JSON Lines as it stands, and with --for it is TSV.
std::string_view data_extensions(const Verb& verb, const Options& options) {
  if (options.json) return ".json .jsonl .ndjson";
  const bool has_lines =
      options.givens || options.format == Format::Sudoku ||
      (!options.operands.empty() && format_of_path(options.operands.front()) == Format::Sudoku);
  const bool is_table = has_word("count merge", verb.name) || (verb.name == "solve" && has_lines);
  if (!is_table || options.estimate || options.shard) return "";
  return options.for_each.empty() ? ".tsv .csv .json .jsonl .ndjson" : ".tsv";
}

}  // namespace

std::string output_extension(const Options& options) {
  const std::string path = lower_case(options.output.value_or(""));
  const std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
  return extension == ".htm" ? ".html" : extension;
}

void check_output_name(const Verb& verb, const Options& options) {
  const std::string extension = output_extension(options);
  for (const std::string_view written :
       {verb.pictures, verb.files, data_extensions(verb, options)}) {
    if (has_word(written, extension)) return;
  }
  for (const FormatFamily& family : kFormatFamilies) {
    if (!has_word(family.extensions, extension)) continue;
    throw UsageError(fmt::format("`pzl {}` makes no {} {}", verb.name, extension, family.noun),
                     std::string(family.cure));
  }
}

}  // namespace pzl
