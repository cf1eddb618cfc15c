#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/minizinc/minizinc.hpp"

namespace pzl {
namespace {

// The keywords of MiniZinc and FlatZinc, and the names that the standard library declares.
constexpr std::string_view kReservedInMiniZinc =
    " ann annotation any array bool case constraint default diff div else elseif endif enum false"
    " float function if in include infinity int intersect let list maximize minimize mod not of op"
    " opt output par predicate record satisfy set show solve string subset superset symdiff test"
    " then true tuple type union var variant_record where xor"
    " bounds complete domain impact indomain largest occurrence smallest ";

bool is_ascii_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}
bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_past_ascii(char byte) { return static_cast<unsigned char>(byte) > 0x7f; }

// The library's other names all begin with one of these words and an underscore.
bool may_be_in_library(std::string_view name) {
  constexpr std::string_view kFirstWords =
      " add annotated anti array bounds cache ctx debug dom domain empty first indomain input is "
      "max"
      " maybe most mzn no outdomain output promise restart value var X ";
  const std::size_t end = name.find('_');
  return end != std::string_view::npos &&
         kFirstWords.find(fmt::format(" {} ", name.substr(0, end))) != std::string_view::npos;
}

std::string identifier_like(std::string_view wanted) {
  std::string name = printable(wanted);
  const auto is_foreign = [](char c) {
    return !is_ascii_letter(c) && !is_ascii_digit(c) && !is_past_ascii(c);
  };
  std::ranges::replace_if(name, is_foreign, '_');
  if (name.empty() || name[0] == '_' || is_ascii_digit(name[0]) || may_be_in_library(name)) {
    name.insert(0, "the_");
  }
  if (kReservedInMiniZinc.find(fmt::format(" {} ", name)) != std::string_view::npos) name += '_';
  return name;
}

// The cell's name, or else its position after the prefix.
std::string cell_words(const Model& model, CellId cell, std::string_view prefix = "") {
  if (!model.cells[cell].name.empty()) return model.cells[cell].name;
  const Point at = model.cells[cell].at;
  std::string name = fmt::format("{}{}_{}", prefix, at.x, at.y);
  if (model.lattice.axes() == 3) name += fmt::format("_{}", at.z);
  std::ranges::replace(name, '-', 'm');
  return name;
}

}  // namespace

Grid Identifiers::array_of(const Variable& variable) {
  constexpr std::size_t kMostAxes = 6;
  if (variable.lengths.size() <= kMostAxes) return grid_of(variable);
  return {variable.first, {&variable.size, 1}};
}

Identifiers::Identifiers(const Model& model)
    : model_(model), unknowns_(model.unknowns.size()), texts_(model.texts.size()) {
  for (const Variable& variable : model.variables) {
    const std::string& name = variables_.emplace_back(fresh(variable.name));
    for (SlotId slot = variable.first; slot < variable.first + variable.size; ++slot.index) {
      unknowns_[slot] = name + subscripts_of(array_of(variable), slot, ", ");
    }
  }
  for (CellId cell(0); model.has_values() && cell < model.cells.size(); ++cell.index)
    unknowns_[cell] = fresh(cell_words(model, cell, "cell_"));
  for (SlotId slot(0); model.is_unknown(slot); ++slot.index) {
    const PairSlots* const pairs = model.pairs_with(slot);
    if (pairs == nullptr) continue;
    const auto [a, b] = pairs->ends_of(slot);
    unknowns_[slot] = fresh(
        fmt::format(fmt::runtime(pairs == &model.links ? "link_{}_to_{}" : "together_{}_and_{}"),
                    cell_words(model, a), cell_words(model, b)));
  }
}

std::string Identifiers::fresh(std::string_view wanted) {
  const std::string stem = identifier_like(wanted);
  std::string name = stem;
  while (!used_.insert(name).second)
    name = identifier_like(fmt::format("{}_{}", stem, ++repeats_[stem] + 1));
  return std::ranges::any_of(name, is_past_ascii) ? fmt::format("'{}'", name) : name;
}

const std::string& Identifiers::own(const std::string& word) {
  std::string& name = own_[word];
  if (name.empty()) name = fresh(word);
  return name;
}

std::string Identifiers::value(Sort sort, const Integer& value) {
  if (sort != Sort::Text || value < 0 || value >= texts_.size()) return value.str();
  std::string& name = texts_[value.small()];
  if (!name.empty()) return name;
  const std::string& text = model_.texts[value.small()];
  name = fresh(text.empty() ? "nothing" : text);
  text_constants_ += fmt::format("int: {} = {};", name, value.str());
  text_constants_ += name == text ? "\n" : "  " + comment_line('%', '"' + text + '"');
  return name;
}

std::string Identifiers::stored(const Domain& domain, SlotValue at) {
  return stores_position(domain) ? std::to_string(at) : value(domain.sort, domain.values[at]);
}

bool Identifiers::stores_position(const Domain& domain) {
  return !domain.values.empty() && (domain.values.front() < -kLargestMiniZincInteger ||
                                    domain.values.back() > kLargestMiniZincInteger);
}

}  // namespace pzl
