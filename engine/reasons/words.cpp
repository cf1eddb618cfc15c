#include "engine/reasons/words.hpp"

#include <fmt/core.h>

#include "engine/model/names.hpp"

namespace pzl {

std::string how_often(std::uint64_t count) {
  return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("{} times", count);
}

std::string one_line(std::string_view text, std::size_t most) {
  std::string line;
  for (const char byte : text) {
    const bool starts_character = (byte & 0xC0) != 0x80;
    if (line.size() >= most && starts_character) return line + "...";
    if (byte != ' ' && byte != '\n' && byte != '\t') {
      line += byte;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  return line;
}

std::string cells_in_prose(const Model& model, std::span<const CellId> cells) {
  return in_prose(cells.size(), [&](std::size_t i) { return cell_name(model, cells[i]); });
}

std::string values_text(const Model& model, Sort sort, std::span<const Integer> values,
                        std::size_t most) {
  std::vector<std::span<const Integer>> ranges;
  for (std::size_t first = 0; first < values.size(); first += ranges.back().size()) {
    std::size_t length = 1;
    while (sort == Sort::Number && first + length < values.size() &&
           values[first + length] == values[first] + length) {
      ++length;
    }
    ranges.push_back(values.subspan(first, length == 2 ? 1 : length));
  }
  if (ranges.empty()) return "nothing";
  return elided(ranges.size(), most, [&](std::size_t i) {
    const std::string first = value_name(model, sort, ranges[i].front());
    return ranges[i].size() == 1 ? first : fmt::format("{}..{}", first, ranges[i].back().str());
  });
}

std::string uses_text(const Piece& piece) {
  if (piece.fewest == piece.most) return how_often(piece.most);
  if (piece.most != Piece::kAny) return fmt::format("{} to {} times", piece.fewest, piece.most);
  return piece.fewest == 0 ? "any number of times" : "at least " + how_often(piece.fewest);
}

}  // namespace pzl
