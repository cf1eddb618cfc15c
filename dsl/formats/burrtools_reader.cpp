// From the XML to one problem. What bears only on taking a puzzle apart (groups, weights) and what
// an earlier run left in the file (solutions, solver state) is passed over.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <new>
#include <pugixml.hpp>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/burrtools.hpp"
#include "dsl/formats/import.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

using Element = pugi::xml_node;

constexpr std::string_view kGridNames[] = {"cubes", "triangular prisms", "spheres",
                                           "rhombic tetrahedra", "tetrahedra and octahedra"};
constexpr std::uint32_t kMostBurrColours = 63;
constexpr std::uint32_t kMostAttribute = 1'000'000'000;
// Each takes two bytes or more of a .pzl file.
constexpr std::size_t kMostPieceVoxels = limits::kFileBytes / 2;

Span xml_span(std::ptrdiff_t offset, std::size_t size) {
  const auto begin = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(offset, 0));
  return {FileId(0), begin, static_cast<std::uint32_t>(begin + size)};
}

Span tag_span(Element element) {
  return xml_span(element.offset_debug(), std::string_view(element.name()).size());
}

std::optional<std::uint32_t> optional_attribute(Element element, const char* name) {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (!attribute) return std::nullopt;
  const std::string_view text = attribute.value();
  std::uint32_t number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error == std::errc() && end == last && number <= kMostAttribute) return number;
  fail_at(tag_span(element), fmt::format("`{}` must be a whole number from 0 to {}, not {}", name,
                                         with_commas(kMostAttribute), in_backticks(text)));
}

std::uint32_t needed_attribute(Element element, const char* name) {
  if (const std::optional<std::uint32_t> number = optional_attribute(element, name)) return *number;
  fail_at(tag_span(element), fmt::format("<{}> has no `{}`", element.name(), name));
}

Element puzzle_element(pugi::xml_document& document, const std::string& text) {
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (parsed.status == pugi::status_no_document_element) {
    fail_at(xml_span(0, 0), "this is not a BurrTools file: it holds no XML");
  }
  if (!parsed) {
    const bool cut_off = text.find('<', parsed.offset + 1) == std::string::npos &&
                         text.find("</puzzle>") == std::string::npos;
    fail_at(xml_span(std::min(parsed.offset, std::ssize(text)), 0),
            cut_off ? "the XML is cut off here"
                    : fmt::format("the XML is damaged here ({})", parsed.description()));
  }
  const Element puzzle = document.document_element();
  if (std::string_view(puzzle.name()) != "puzzle") {
    fail_at(tag_span(puzzle), "this is not a BurrTools file: it does not start with <puzzle>");
  }
  if (const std::uint32_t version = optional_attribute(puzzle, "version").value_or(2);
      version != 1 && version != 2) {
    fail_at(tag_span(puzzle), fmt::format("pzl reads versions 1 and 2, not version {}", version));
  }
  return puzzle;
}

void check_grid(Element grid) {
  const std::uint32_t type = needed_attribute(grid, "type");
  if (type == 0) return;
  fail_at(tag_span(grid),
          fmt::format("grid type {} ({}) is not supported", type,
                      type < std::size(kGridNames) ? kGridNames[type] : "unknown"),
          "pzl reads grid type 0, cubes");
}

// Calls `visit` for each voxel that is not empty.
template <class Visit>
void scan_voxels(Element shape, const Stop& stop, Visit visit) {
  const std::int64_t width = needed_attribute(shape, "x"), height = needed_attribute(shape, "y");
  const Integer volume = Integer(width * height) * needed_attribute(shape, "z");
  if (const std::uint32_t type = optional_attribute(shape, "type").value_or(0); type != 0) {
    fail_at(tag_span(shape), fmt::format("voxel type {} is not supported", type));
  }
  const Element content = shape.text().data();
  const std::string_view text = content.value();
  std::int64_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char state = text[at];
    if (state == '\n' || state == ' ' || state == '\t') continue;
    const Span place = xml_span(content.offset_debug() + static_cast<std::ptrdiff_t>(at), 1);
    if (state != '#' && state != '+' && state != '_') {
      fail_at(place, "expected `#`, `+` or `_` for a voxel, not " +
                         in_backticks(text.substr(at, character_at(text, at).size)));
    }
    std::uint32_t colour = 0;
    while (at + 1 < text.size() && text[at + 1] >= '0' && text[at + 1] <= '9') {
      colour = colour * 10 + (text[++at] - '0');
      if (colour > kMostBurrColours) fail_at(place, "this voxel's colour is above 63");
    }
    stop.throw_if_requested();
    if (state != '_' && count < volume) {
      const Point point{count % width, count / width % height, count / width / height};
      visit(Voxel{point, colour, state == '+'}, place);
    }
    ++count;
  }
  if (count != volume) {
    fail_at(tag_span(shape), fmt::format("this shape has {}, but its sizes call for {}",
                                         counted(count, "voxel"), with_commas(volume)));
  }
}

class BurrReader {
 public:
  BurrReader(Element puzzle, const Stop& stop) : stop_(stop) {
    for (const Element grid : puzzle.children("gridType")) check_grid(grid);
    for (const Element shape : puzzle.child("shapes").children("voxel")) {
      scan_voxels(shape, stop, [](const Voxel&, Span) {});
      shapes_.push_back(shape);
    }
  }

  BurrProblem read(Element element) {
    BurrProblem problem{element.attribute("name").value(), tag_span(element)};
    const Element result = element.child("result");
    // BurrTools writes the largest id there is while no result is chosen.
    if (!result || std::string_view(result.attribute("id").value()) == "4294967295") {
      fail_at(problem.span, "this problem has no result shape");
    }
    problem.result = voxels_of(shapes_[shape_id(result)], false);
    std::size_t voxels = 0;
    for (const Element part : element.child("shapes").children("shape")) {
      voxels += problem.parts.emplace_back(read_part(part)).voxels.size();
      if (voxels <= kMostPieceVoxels) continue;
      fail_at(tag_span(part),
              "the pieces have more than the limit of " + counted(kMostPieceVoxels, "voxel"));
    }
    if (problem.parts.empty()) fail_at(problem.span, "this problem has no pieces");
    for (const Element pair : element.child("bitmap").children("pair")) {
      problem.allowed.emplace(needed_attribute(pair, "piece") + 1,
                              needed_attribute(pair, "result") + 1);
    }
    problem.most_holes = optional_attribute(element, "maxHoles");
    return problem;
  }

 private:
  std::size_t shape_id(Element element) const {
    const std::size_t id = needed_attribute(element, "id");
    if (id < shapes_.size()) return id;
    fail_at(tag_span(element), fmt::format("no shape has the id {}: the file has {}, from 0", id,
                                           counted(shapes_.size(), "shape")));
  }

  Voxels voxels_of(Element shape, bool is_piece) const {
    Voxels voxels;
    scan_voxels(shape, stop_, [&](const Voxel& voxel, Span place) {
      if (is_piece && voxel.variable) {
        fail_at(place, "a piece with a variable voxel (`+`) is not supported",
                "only the result may have them");
      }
      if (voxels.size() == limits::kBoardCells) {
        fail_at(place, "this shape has more than the limit of " + counted(voxels.size(), "cell"));
      }
      voxels.push_back(voxel);
    });
    if (voxels.empty()) fail_at(tag_span(shape), "this shape is empty, but a problem uses it");
    return voxels;
  }

  BurrProblem::Part read_part(Element element) const {
    const std::size_t id = shape_id(element);
    BurrProblem::Part part{id, shapes_[id].attribute("name").value(), voxels_of(shapes_[id], true)};
    if (const std::optional<std::uint32_t> count = optional_attribute(element, "count")) {
      part.fewest = part.most = *count;
    } else if (element.attribute("min") || element.attribute("max")) {
      part.fewest = needed_attribute(element, "min");
      part.most = needed_attribute(element, "max");
    }
    if (part.fewest > part.most) fail_at(tag_span(element), "`min` is above `max`");
    return part;
  }

  const Stop& stop_;
  std::vector<Element> shapes_;
};

}  // namespace

BurrProblem read_burrtools(const SourceFile& source, std::size_t problem, const Stop& stop) {
  pugi::xml_document document;
  const Element puzzle = puzzle_element(document, source.text);
  BurrReader reader(puzzle, stop);
  const auto elements = puzzle.child("problems").children("problem");
  const std::vector<Element> problems(elements.begin(), elements.end());
  if (problems.empty()) fail_at(tag_span(puzzle), "this file has no problem to solve");
  if (problem > problems.size())
    throw Fault{no_such_problem(source.name, problem, problems.size())};
  BurrProblem chosen = reader.read(problems[problem - 1]);
  chosen.problems_in_file = problems.size();
  return chosen;
}

}  // namespace pzl::lang
