#include "dsl/text/form.hpp"

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "dsl/text/picture.hpp"

namespace pzl {
namespace {

bool is_long(std::string_view mark) { return !mark.empty() && glyph_size(mark, 0) < mark.size(); }

// What is left of a gap without the spaces that line up the next mark.
std::string_view unpadded(std::string_view gap) {
  return gap.substr(0, gap.find_last_not_of(" \t") + 1);
}

}  // namespace

PictureForm::PictureForm(std::string_view text, int axes) {
  lang::Picture picture = lang::scan_picture(text, {}, axes, lang::Blanks::Keep);
  std::ranges::sort(picture.marks, {}, &lang::PictureMark::begin);
  std::uint32_t end = 0;
  for (const lang::PictureMark& mark : picture.marks) {
    const std::string_view typed = text.substr(mark.begin, mark.end - mark.begin);
    fields_.push_back({mark.at(), mark.begin, std::string(typed == "." ? "" : typed)});
    gaps_.emplace_back(text.substr(end, mark.begin - end));
    end = mark.end;
  }
  gaps_.emplace_back(text.substr(end));
  size_ = picture.size;
  is_whole_ = !picture.is_spreadsheet;
}

std::string PictureForm::grown_to(Point size) const {
  std::map<Point, std::string_view> marks;
  for (const Field& field : fields_) marks[field.at] = field.mark;
  // Only a space between two positions lets marks be long.
  const std::int64_t width = std::max({size.x, size_.x, std::int64_t{2}});
  std::string text = "\n";
  for (std::int64_t y = 0; y < std::max(size.y, size_.y); ++y) {
    text += ' ';
    for (std::int64_t z = 0; z < std::max(size.z, size_.z); ++z) {
      if (z > 0) text += " |";
      for (std::int64_t x = 0; x < width; ++x) {
        const std::string_view mark = marks[{x, y, z}];
        (text += ' ') += mark.empty() ? "." : mark;
      }
    }
    text += '\n';
  }
  return text;
}

void PictureForm::write(std::span<const std::string> marks, std::string& text,
                        std::vector<std::uint32_t>& offsets) const {
  // Long marks need spaces between them, and the columns are lined up afresh.
  const bool realigns =
      std::ranges::any_of(marks, is_long) || std::ranges::any_of(fields_, is_long, &Field::mark);
  std::size_t width = 1, indentation = SIZE_MAX;
  for (std::size_t i = 0; realigns && i < marks.size(); ++i) {
    width = std::max(width, display_width(marks[i]));
    const std::size_t kept = unpadded(gaps_[i]).size();
    if (unpadded(gaps_[i]).ends_with('\n'))
      indentation = std::min(indentation, gaps_[i].size() - kept);
  }
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const std::string_view mark = marks[i].empty() ? std::string_view(".") : marks[i];
    const std::string_view gap = realigns ? unpadded(gaps_[i]) : gaps_[i];
    text += gap;
    if (realigns) {
      const std::size_t spaces = gap.ends_with('\n') ? indentation : i > 0 || !gap.empty();
      text.append(spaces + width - display_width(mark), ' ');
    }
    offsets.push_back(static_cast<std::uint32_t>(text.size()));
    text += mark;
  }
  text += gaps_.back();
}

bool can_be_mark(std::string_view text) {
  return !text.empty() && text != "." && text.find_first_of(" \t\n|/\"") == std::string::npos &&
         with_plain_spaces(text) == text && !lang::mark_number(text);
}

}  // namespace pzl
