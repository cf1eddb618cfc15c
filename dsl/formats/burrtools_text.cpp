// A BurrTools problem as .pzl text. The colours of pieces become the values that they put on the
// board, with 0 for neutral, and the colours of the result become rules on those values.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/formats/burrtools.hpp"
#include "dsl/formats/import.hpp"

namespace pzl::lang {
namespace {

using VoxelMark = std::function<std::string(const Voxel&)>;
using Colours = std::set<std::uint32_t>;

std::string colour_mark(const Voxel& voxel) { return std::to_string(voxel.colour); }
std::string state_mark(const Voxel& voxel) { return voxel.variable ? "+" : "#"; }

template <class Range, class Text>
std::string list_literal(const Range& entries, Text text) {
  constexpr std::size_t kEntriesPerLine = 6;
  return pzl_list(mapped(entries, text), kEntriesPerLine);
}

std::string cell_literal(Point at) { return fmt::format("cell({}, {}, {})", at.x, at.y, at.z); }

std::string colour_list(const Colours& colours) {
  return list_literal(colours, [](std::uint32_t colour) { return std::to_string(colour); });
}

std::string voxel_picture(const Voxels& voxels, Point size, const VoxelMark& mark) {
  std::string blank_row = " ";
  for (std::int64_t z = 0; z < size.z; ++z) {
    if (z > 0) blank_row += " |";
    for (std::int64_t x = 0; x < size.x; ++x) blank_row += " .";
  }
  std::vector<std::string> rows(size.y, blank_row);
  for (const Voxel& voxel : voxels) {
    rows[voxel.at.y][2 + 2 * (voxel.at.z * (size.x + 1) + voxel.at.x)] = mark(voxel).front();
  }
  std::string text = "\"\"\"\n";
  for (const std::string& row : rows) text.append(row).append("\n");
  return text + R"(""")";
}

// A picture, unless that would be mostly dots or has marks of two digits.
std::string cells_literal(const Voxels& voxels, const VoxelMark& mark) {
  Point size;
  bool narrow = true;
  for (const Voxel& voxel : voxels) {
    size = {std::max(size.x, voxel.at.x + 1), std::max(size.y, voxel.at.y + 1), voxel.at.z + 1};
    narrow = narrow && mark(voxel).size() == 1;
  }
  if (narrow && size.x * size.y * size.z <= 16 * std::ssize(voxels) + 64) {
    return voxel_picture(voxels, size, mark);
  }
  const auto cell = [](const Voxel& voxel) { return cell_literal(voxel.at); };
  const auto literal = [&](const Voxel& voxel) {
    const std::string text = mark(voxel);
    return text == "#" || text == "+" ? pzl_string(text) : text;
  };
  return fmt::format("paint({},\n  {})", list_literal(voxels, cell), list_literal(voxels, literal));
}

Colours colours_in(const Voxels& voxels) {
  Colours colours;
  for (const Voxel& voxel : voxels) colours.insert(voxel.colour);
  return colours;
}

Colours piece_colours(const BurrProblem& problem) {
  Colours colours;
  for (const BurrProblem::Part& part : problem.parts) colours.merge(colours_in(part.voxels));
  return colours;
}

Colours board_values(const BurrProblem& problem) {
  Colours values = piece_colours(problem);
  values.insert(0);
  return values;
}

std::size_t variable_cells(const BurrProblem& problem) {
  return std::ranges::count(problem.result, true, &Voxel::variable);
}

// Whether every assembly shows the result's colours, as on a chequerboard. A motion that carries
// one assembly onto another then keeps them anyway.
bool assemblies_show_colours(const BurrProblem& problem) {
  const auto same_piece_colour = [](const auto& a, const auto& b) { return a.first == b.first; };
  return variable_cells(problem) == 0 && !colours_in(problem.result).contains(0) &&
         !piece_colours(problem).contains(0) &&
         std::ranges::adjacent_find(problem.allowed, same_piece_colour) == problem.allowed.end();
}

std::string board_lines(const BurrProblem& problem, const std::vector<Point>& markers) {
  std::string text = "let result = " + cells_literal(problem.result, state_mark) + '\n';
  if (markers.empty()) {
    text += "board result\n";
  } else {
    text += fmt::format(
        "let markers = {}\nboard result + markers\noptional markers\n"
        "for c in markers {{ require \"marker\": owner(c) == \"\" }}\n",
        list_literal(markers, cell_literal));
  }
  return variable_cells(problem) == 0 ? text : text + "optional marked(result, \"+\")\n";
}

// The shape's own name if it is short and plain, or else the one that BurrTools shows.
std::string part_name(const BurrProblem::Part& part, std::set<std::string>& taken) {
  const bool plain = !part.name.empty() && part.name.size() <= 16 &&
                     std::ranges::all_of(part.name, [](char letter) {
                       return std::isalnum(static_cast<unsigned char>(letter)) != 0;
                     });
  std::string name = plain ? part.name : fmt::format("S{}", part.shape + 1);
  if (taken.contains(name)) name += fmt::format("_{}", taken.size() + 1);
  taken.insert(name);
  return name[0] >= 'A' && name[0] <= 'Z' ? name : '(' + pzl_string(name) + ')';
}

std::string piece_lines(const BurrProblem& problem, bool coloured) {
  std::string text;
  std::set<std::string> taken;
  for (const BurrProblem::Part& part : problem.parts) {
    text += fmt::format("piece {} {}", part_name(part, taken),
                        cells_literal(part.voxels, coloured ? colour_mark : state_mark));
    if (part.fewest != part.most) {
      text += fmt::format(" copies {}..{}", part.fewest, part.most);
    } else if (part.most != 1) {
      text += fmt::format(" copies {}", part.most);
    }
    text += '\n';
  }
  return text;
}

std::string colour_rules(const BurrProblem& problem) {
  const Colours values = board_values(problem);
  std::string text;
  for (const std::uint32_t colour : colours_in(problem.result)) {
    Colours fitting = values;
    std::erase_if(fitting, [&](std::uint32_t piece) {
      return piece != 0 && colour != 0 && !problem.allowed.contains({piece, colour});
    });
    if (fitting == values) continue;
    if (text.empty()) text = "let colours = " + cells_literal(problem.result, colour_mark) + '\n';
    text += fmt::format("for c in marked(colours, {0}) {{ require \"colour {0}\": c in {1} }}\n",
                        colour, colour_list(fitting));
  }
  return text;
}

// BurrTools heeds maxHoles only then: with fixed copies, the pieces decide the number of holes.
bool has_ranges(const BurrProblem& problem) {
  return std::ranges::any_of(problem.parts,
                             [](const BurrProblem::Part& part) { return part.fewest < part.most; });
}

void add_remarks(const BurrProblem& problem, bool chosen, std::vector<Diagnostic>& remarks) {
  using Severity = Diagnostic::Severity;
  if (!chosen && problem.problems_in_file > 1) {
    remarks.push_back({Severity::Warning,
                       {},
                       fmt::format("this is the first of {} problems", problem.problems_in_file),
                       "choose one with --problem N"});
  }
  Integer holes = problem.result.size();
  for (const BurrProblem::Part& part : problem.parts) holes -= part.voxels.size() * part.most;
  if (problem.most_holes && !has_ranges(problem) && holes > *problem.most_holes) {
    remarks.push_back({Severity::Warning,
                       {},
                       fmt::format("the pieces always leave {}; as in BurrTools, maxHoles applies "
                                   "only when a piece has a range of copies",
                                   counted(holes, "hole"))});
  }
  remarks.push_back({Severity::Note,
                     {},
                     "a solution here is what BurrTools calls an assembly: it may not come apart"});
}

// All but the `up to` line. Only the first release's form has markers.
std::string burrtools_rules(const BurrProblem& problem, const std::vector<Point>& markers = {}) {
  const Colours values = board_values(problem);
  const bool coloured = values.size() > 1;

  std::string text =
      "# From BurrTools. The solutions are its assemblies: they may not come apart.\n";
  if (!problem.name.empty()) text += "puzzle " + pzl_string(problem.name) + '\n';
  text += "lattice cubic\n\n" + board_lines(problem, markers) + '\n';
  if (coloured) {
    text += "# A cell holds the colour of the voxel on it; 0 is neutral.\n";
    text += "values " + colour_list(values) + '\n';
  }
  text += piece_lines(problem, coloured) + '\n' + colour_rules(problem);
  if (coloured && variable_cells(problem) > 0) {
    text += "for c in marked(result, \"+\") { require owner(c) == \"\" implies c == 0 }\n";
  }
  if (coloured && !markers.empty()) text += "for c in markers { require c == 0 }\n";
  if (problem.most_holes && has_ranges(problem) && *problem.most_holes < variable_cells(problem)) {
    text += fmt::format(
        "require \"maxHoles\": count(owner(c) == \"\" for c in marked(result, \"+\")) <= {}\n",
        *problem.most_holes);
  }
  return text;
}

enum class ColoursKeep { AllMotions, SomeMotions, NoMotion };

// Of the motions of the bare board, whose cells are the result's voxels in their order.
ColoursKeep what_colours_keep(const Voxels& result, const Model& bare) {
  bool keeps_one = false, loses_one = false;
  for (const RegionMotion& motion : bare.region().motions()) {
    const Voxels image = mapped(motion.image.list(), [&](CellId cell) { return result[cell]; });
    const auto keeps = [&](auto field) {
      return std::ranges::equal(result, image, {}, field, field);
    };
    if (image == result || !keeps(&Voxel::variable)) continue;
    (keeps(&Voxel::colour) ? keeps_one : loses_one) = true;
  }
  return !loses_one  ? ColoursKeep::AllMotions
         : keeps_one ? ColoursKeep::SomeMotions
                     : ColoursKeep::NoMotion;
}

// Checkpoints store the fingerprint of the text, so `keeping` is part of it only where it can
// change the count.
Loaded load_problem(const std::string& name, const BurrProblem& problem, const LoadOptions& options,
                    std::optional<UpTo> up_to) {
  const std::string rules = burrtools_rules(problem);
  const auto ending_in = [&](const std::string& line) {
    return load_translation(name, rules + line + '\n', options);
  };
  if (colours_in(problem.result).size() == 1 || assemblies_show_colours(problem)) {
    return ending_in("up to symmetry");
  }
  Loaded board = load_translation(
      name, "lattice cubic\n" + board_lines(problem, {}) + "values [0]\n", options);
  if (!board.ok()) return board;
  const ColoursKeep kept = what_colours_keep(problem.result, board.model);
  if (kept == ColoursKeep::AllMotions) return ending_in("up to symmetry");
  const std::string colours =
      colour_rules(problem).empty() ? cells_literal(problem.result, colour_mark) : "colours";
  if (kept == ColoursKeep::SomeMotions) {
    Loaded loaded = ending_in("up to symmetry keeping " + colours);
    loaded.earlier_form = [name, problem](const Stop& stop) {
      const std::string text = burrtools_rules(problem, marker_cells(problem.result, stop));
      return load_translation(name, text + "up to symmetry\n", {.stop = &stop});
    };
    return loaded;
  }
  Loaded loaded = ending_in("# The colours leave no symmetry.\nup to none keeping " + colours);
  if (loaded.ok() && up_to.value_or(UpTo::None) == UpTo::None) {
    loaded.fingerprint = ending_in("").fingerprint;
  }
  return loaded;
}

}  // namespace

Loaded load_burrtools(const SourceFile& source, const LoadOptions& options,
                      std::optional<std::size_t> problem, std::optional<UpTo> up_to) {
  const BurrProblem read = read_burrtools(source, problem.value_or(1), *options.stop);
  Loaded loaded = load_problem(source.name, read, options, up_to);
  if (!loaded.ok()) {
    return failed_load({Diagnostic::Severity::Error, read.span, loaded.diagnostics.front().message},
                       {source});
  }
  add_remarks(read, problem.has_value(), loaded.diagnostics);
  return loaded;
}

}  // namespace pzl::lang
