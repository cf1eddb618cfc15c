// A picture as a form to fill in: its marks change, and its layout stays.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/lattice.hpp"

namespace pzl {

class PictureForm {
 public:
  struct Field {
    Point at;
    std::uint32_t offset = 0;  // In the text.
    std::string mark;          // Empty for a blank.
  };

  // The text is a sound picture, without its quotes.
  PictureForm(std::string_view text, int axes);

  // The same marks in a picture that is at least so large, on lines of its own.
  std::string grown_to(Point size) const;

  // In the order of the text.
  const std::vector<Field>& fields() const { return fields_; }
  Point size() const { return size_; }
  // A spreadsheet's has no text for its blanks, so it must be grown first.
  bool is_whole() const { return is_whole_; }

  // Appends the picture with these marks, one for each field, and where in `text` each begins.
  void write(std::span<const std::string> marks, std::string& text,
             std::vector<std::uint32_t>& offsets) const;

 private:
  std::vector<Field> fields_;
  std::vector<std::string> gaps_;  // Before each field, and after the last.
  Point size_;
  bool is_whole_;
};

// Whether a picture would read this string back as a mark of its own.
bool can_be_mark(std::string_view text);

}  // namespace pzl
