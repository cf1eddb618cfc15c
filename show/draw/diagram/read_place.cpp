// A place is read by drawing what it could hold, and comparing.
#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "show/draw/diagram/reader.hpp"

namespace pzl::diagram {
namespace {

std::string without_glyph(std::string key, std::string_view glyph) {
  for (std::size_t at = 0; (at = key.find(glyph, at)) != key.npos;) key.erase(at, glyph.size());
  return key;
}

// `is_bare` takes lines and dots for what shows through a face with no body.
bool is_face(const Face& face, const Place& place, const std::string& key, bool is_bare) {
  // There may be no room for these fills, and they tell nothing.
  const bool skips_fill = face.fill == Face::Fill::Block
                              ? face.has_body()
                              : face.fill == Face::Fill::Grey && !place.has_conditions();
  return std::ranges::any_of(std::array{false, true}, [&](bool ascii) {
    const auto plain = [&](const std::string& full) {
      return skips_fill ? without_glyph(full, face.fill_glyph(ascii)) : full;
    };
    return is_bare ? plain(face.key(ascii)).empty() && is_all_lines(plain(key))
                   : plain(face.key(ascii)) == plain(key);
  });
}

// Fills in the values and conditions of the faces that fit.
void compare(const Diagram& diagram, const Place& place, std::string_view field, bool is_bare,
             PlaceReading& reading) {
  std::vector<std::pair<SlotValue, Face>> grounds{{kOpen, {}}};
  if (place.role == Place::Role::Value) {
    const ValueFaces& faces = diagram.values;
    std::vector<SlotValue> values = faces.samples();
    values.insert(values.end(), {faces.find(field), faces.find(reading.word), kOpen});
    sort_unique(values);
    for (const SlotValue value : values) grounds.emplace_back(value, faces.face(value));
  }
  const std::string key = key_of(field);
  std::size_t fits = 0;
  std::vector<std::size_t> uses(place.marks.size());
  place.for_each_choice([&](const std::vector<bool>& is_there) {
    for (const auto& [value, ground] : grounds) {
      if (!is_face(place.face(ground, is_there), place, key, is_bare)) continue;
      ++fits;
      if (value != kOpen) reading.values.push_back(value);
      for (std::size_t i = 0; i < uses.size(); ++i) uses[i] += is_there[i] ? 1 : 0;
    }
  });
  sort_unique(reading.values);
  reading.is_known = fits > 0;
  for (std::size_t i = 0; i < uses.size() && fits > 0; ++i) {
    bool is_absent = true;
    for (std::size_t later = i; later < uses.size(); ++later)
      is_absent = is_absent && (uses[later] == 0 || !place.marks[later].is_there.valid());
    if (place.marks[i].is_there.valid() && (uses[i] == fits || is_absent))
      reading.conditions.emplace_back(place.marks[i].is_there, !is_absent);
  }
}

}  // namespace

PlaceReading read_place(const Diagram& diagram, const Place& place, std::string_view field) {
  PlaceReading reading{core_of(field)};
  const std::vector<bool> is_printed =
      mapped(place.marks, [](const Drawing::Mark& mark) { return !mark.is_there.valid(); });
  const Face printed = place.face({}, is_printed);
  const std::string key = key_of(field);
  reading.is_untouched = is_face(printed, place, key, false) ||
                         (diagram.values.is_over_lines() && is_face(printed, place, key, true));
  reading.asks =
      place.role != Place::Role::None && !reading.is_untouched &&
      (reading.word == kOpenLabel || (!place.marks.empty() && reading.word.ends_with('?')));
  if (place.role == Place::Role::Piece || place.role == Place::Role::Step) {
    reading.is_known = true;
    if (reading.word.empty() && place.marks.empty()) reading.word = without_blanks(field);
    if (place.role == Place::Role::Step && is_all_lines(reading.word))
      reading.word = field.substr(0, 0);
    return reading;
  }
  compare(diagram, place, field, false, reading);
  const bool has_value = place.role == Place::Role::Value;
  const bool may_be_bare =
      !has_value || diagram.values.is_over_lines() || reading.word == "." || reading.word == "·";
  if (!reading.is_known && may_be_bare) compare(diagram, place, field, true, reading);
  if (reading.is_known || !has_value) return reading;
  // A user may leave out the marks, or cross a cell out.
  SlotValue value = diagram.values.find(field);
  if (value == kOpen && !reading.word.empty()) value = diagram.values.find(reading.word);
  if (value == kOpen && (reading.word == "x" || reading.word == "×"))
    value = diagram.values.blank();
  if (value != kOpen) reading.values.push_back(value);
  reading.is_known = value != kOpen || reading.asks;
  if (reading.word.empty()) reading.word = without_blanks(field);
  return reading;
}

}  // namespace pzl::diagram
