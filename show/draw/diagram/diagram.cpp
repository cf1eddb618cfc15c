// What drawing a diagram and reading it have in common.
#include "show/draw/diagram/diagram.hpp"

#include <algorithm>

namespace pzl::diagram {

bool Place::has_conditions() const {
  return std::ranges::any_of(marks,
                             [](const Drawing::Mark& mark) { return mark.is_there.valid(); });
}

Face Place::face(Face ground, const std::vector<bool>& is_there) const {
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (is_there[i]) ground.add(marks[i]);
  }
  return ground;
}

// A mark covers all of an earlier one of its kind, so one of each kind at most is enough.
void Place::for_each_choice(const std::function<void(const std::vector<bool>&)>& visit) const {
  std::vector<bool> is_there(marks.size(), true);
  std::map<std::pair<Drawing::Style, bool>, std::vector<std::size_t>> kinds;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    is_there[i] = !marks[i].is_there.valid();
    if (!is_there[i]) kinds[{marks[i].look.style, has_text(marks[i])}].push_back(i);
  }
  const auto choose = [&](const auto& again, auto kind) -> void {
    if (kind == kinds.end()) return visit(is_there);
    again(again, std::next(kind));
    for (const std::size_t mark : kind->second) {
      is_there[mark] = true;
      again(again, std::next(kind));
      is_there[mark] = false;
    }
  };
  choose(choose, kinds.begin());
}

int Tells::read(const Canvas& canvas) const {
  std::vector<int> strands;
  for (const auto& [at, slope] : points) {
    const std::string_view glyph = canvas.glyph(at);
    if (glyph == kOpenLabel) return kUnknown;
    if (glyph.size() == 1 && glyph[0] >= '0' && glyph[0] <= '9') return glyph[0] - '0';
    if (!is_bracket(glyph)) strands.push_back(strands_in(glyph, slope));
  }
  if (strands.empty()) return otherwise;
  // One dash between two blanks will do.
  if (strands.size() == 3 && strands[0] + strands[2] == 0) return strands[1];
  return std::ranges::count(strands, strands[0]) == std::ssize(strands) ? strands[0] : kInPart;
}

std::string Diagram::legend(bool ascii) const {
  const bool has_labels = !unsolved && !has_bare_pieces;
  return (has_labels ? flavours.legend(ascii) + piece_legend(model, pieces) : "") +
         (ascii ? ascii_spelling(notes) : notes);
}

}  // namespace pzl::diagram
