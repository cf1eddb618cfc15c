#include "dsl/text/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

struct Stretch {
  std::uint32_t begin, end;
};

// How the positions of a row are told apart.
enum class Spacing { None, Spaces, Tabs };

// The number of positions in each layer of a row, without the empty layers at its end.
using Widths = std::vector<std::uint32_t>;

class PictureScanner {
 public:
  PictureScanner(std::string_view text, Span source, int axes, Blanks blanks)
      : text_(text), source_(source), layered_(axes == 3), blanks_(blanks) {
    find_rows();
    spacing_ = find_spacing();
    if (spacing_ == Spacing::Tabs) remove_shared_indentation();
    std::erase_if(rows_, [&](Stretch row) { return is_skipped(row); });
  }

  Picture scan() {
    std::map<Widths, std::size_t> rows_of_widths;
    for (std::uint32_t y = 0; y < rows_.size(); ++y) {
      ++rows_of_widths[read_row(rows_[y], [&](PictureMark mark) { add(mark, y); })];
    }
    if (rows_of_widths.size() > 1 && spacing_ != Spacing::Tabs) fail_ragged(rows_of_widths);
    if (rows_.size() == 1) {
      for (const std::uint32_t width : rows_of_widths.begin()->first) picture_.row_length += width;
    }
    picture_.is_spreadsheet = spacing_ == Spacing::Tabs;
    picture_.size = {0, std::ssize(rows_), 1};
    for (const auto& entry : rows_of_widths) {
      for (const std::int64_t width : entry.first)
        picture_.size.x = std::max(picture_.size.x, width);
    }
    if (layered_) number_layers(rows_of_widths);
    if (layered_ && text_.find('|') == std::string_view::npos) picture_.layers_cure = layers_cure();
    return std::move(picture_);
  }

 private:
  std::string_view text(Stretch part) const {
    return text_.substr(part.begin, part.end - part.begin);
  }

  // The end of the white space that begins at `at`.
  std::uint32_t skip_blanks(std::uint32_t at, std::uint32_t end) const {
    while (at < end) {
      const Character next = character_at(text_, at);
      if (!is_space(next.code) && !is_invisible(next.code)) break;
      at += static_cast<std::uint32_t>(next.size);
    }
    return at;
  }

  std::uint32_t word_end(std::uint32_t at, std::uint32_t end) const {
    while (at < end && text_[at] != '|' && skip_blanks(at, at + 1) == at) {
      at += static_cast<std::uint32_t>(character_at(text_, at).size);
    }
    return at;
  }

  bool is_blank(Stretch row) const { return skip_blanks(row.begin, row.end) == row.end; }

  bool is_rule(Stretch row) const {
    for (std::uint32_t at = row.begin; (at = skip_blanks(at, row.end)) < row.end; ++at) {
      if (std::string_view("-+=|").find(text_[at]) == std::string_view::npos) return false;
    }
    return text(row).find("--") != std::string_view::npos ||
           text(row).find("==") != std::string_view::npos;
  }

  // A spreadsheet's empty row is a row of tabs, and keeps its place.
  bool is_skipped(Stretch row) const {
    return is_blank(row) &&
           (spacing_ != Spacing::Tabs || text(row).find('\t') == std::string_view::npos);
  }

  void find_rows() {
    const char separator = text_.find('\n') == std::string_view::npos ? '/' : '\n';
    for (std::size_t begin = 0; begin <= text_.size();) {
      const std::size_t end = std::min(text_.find(separator, begin), text_.size());
      const Stretch row{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
      const bool by_the_quotes = begin == 0 || end == text_.size();
      if (begin < end && !is_rule(row) && !(by_the_quotes && is_blank(row))) rows_.push_back(row);
      begin = end + 1;
    }
  }

  Spacing find_spacing() const {
    bool tabs = false;
    for (const Stretch row : rows_) {
      bool after_word = false;
      for (std::uint32_t at = row.begin; at < row.end;) {
        const std::uint32_t word = skip_blanks(at, row.end);
        if (word == row.end) break;
        const bool bar = text_[word] == '|';
        if (after_word && !bar) {
          const std::string gap = with_plain_spaces(text({at, word}));
          if (gap.find_first_not_of('\t') != std::string::npos) return Spacing::Spaces;
          tabs |= !gap.empty();
        }
        after_word = !bar;
        at = bar ? word + 1 : word_end(word, row.end);
      }
    }
    if (!tabs) return Spacing::None;
    return text_.find('.') == std::string_view::npos ? Spacing::Tabs : Spacing::Spaces;
  }

  void remove_shared_indentation() {
    std::optional<std::string_view> shared;
    for (const Stretch row : rows_) {
      if (is_blank(row)) continue;
      const std::string_view own = text({row.begin, skip_blanks(row.begin, row.end)});
      const std::string_view before = shared.value_or(own);
      shared = own.substr(0, std::ranges::mismatch(own, before).in1 - own.begin());
    }
    const std::string_view indentation = shared.value_or("");
    for (Stretch& row : rows_) {
      const std::string_view own = text(row);
      row.begin +=
          static_cast<std::uint32_t>(std::ranges::mismatch(own, indentation).in1 - own.begin());
    }
  }

  // Calls `visit` for each mark. Its y is not set, and its z counts every `|` before it.
  template <class Visit>
  Widths read_row(Stretch row, Visit visit) const {
    Widths widths{0};
    std::uint32_t ordinal = 0;
    const auto advance = [&](std::uint32_t by) {
      widths.back() += by;
      ordinal += by;
    };
    // The first tab after a mark or a bar only ends that; every other tab is an empty position.
    std::uint32_t spent_tabs = 0;
    for (std::uint32_t at = row.begin;;) {
      const std::uint32_t begin = skip_blanks(at, row.end);
      if (spacing_ == Spacing::Tabs) {
        const auto tabs = static_cast<std::uint32_t>(std::ranges::count(text({at, begin}), '\t'));
        advance(begin == row.end ? tabs : tabs - std::min(tabs, spent_tabs));
        spent_tabs = 1;
      }
      if (begin == row.end) break;
      if (text_[begin] == '|') {
        if (layered_) widths.push_back(0);
        at = begin + 1;
        continue;
      }
      at = spacing_ == Spacing::None
               ? begin + static_cast<std::uint32_t>(glyph_size(text_.substr(0, row.end), begin))
               : word_end(begin, row.end);
      if (blanks_ == Blanks::Keep || text({begin, at}) != ".") {
        visit(
            {begin, at, widths.back(), 0, static_cast<std::uint32_t>(widths.size() - 1), ordinal});
      }
      advance(1);
    }
    while (!widths.empty() && widths.back() == 0) widths.pop_back();
    return widths;
  }

  void add(PictureMark mark, std::uint32_t y) {
    if (picture_.marks.size() == limits::kEntries) {
      refuse_over("this picture", limits::kEntries, "mark");
    }
    mark.y = y;
    picture_.marks.push_back(mark);
  }

  // A bar with no positions before it in any row is a border, not a layer.
  void number_layers(const std::map<Widths, std::size_t>& rows_of_widths) {
    std::vector<std::uint32_t> layer;
    for (const auto& entry : rows_of_widths) {
      layer.resize(std::max(layer.size(), entry.first.size() + 1));
      for (std::size_t z = 0; z < entry.first.size(); ++z) layer[z + 1] |= entry.first[z] > 0;
    }
    for (std::size_t z = 1; z < layer.size(); ++z) layer[z] += layer[z - 1];
    if (!layer.empty()) picture_.size.z = layer.back();
    for (PictureMark& mark : picture_.marks) mark.z = layer[mark.z];
    std::ranges::stable_sort(picture_.marks, {}, &PictureMark::z);
  }

  bool has_bars_in_most_rows() const {
    const auto has_bar = [&](Stretch row) { return text(row).find('|') != std::string_view::npos; };
    return 2 * std::ranges::count_if(rows_, has_bar) > std::ssize(rows_);
  }

  static std::string describe(const Widths& widths) {
    if (widths.size() <= 1) return counted(widths.empty() ? 0 : widths[0], "position");
    return abridged(joined(widths, plain_digits, " | ")) + " positions";
  }

  // The rows of each layer, if every `|`, and every line that is skipped, were to end a layer. Of
  // a text with line ends, only a `|` that is alone on its line is read so.
  std::vector<std::vector<Stretch>> layers_in_turn() const {
    const bool has_lines = text_.find('\n') != std::string_view::npos;
    std::vector<std::vector<Stretch>> layers(1);
    for (std::size_t y = 0; y < rows_.size(); ++y) {
      const std::string_view gap = y > 0 ? text({rows_[y - 1].end, rows_[y].begin}) : "";
      if (std::ranges::count(gap, has_lines ? '\n' : '/') > 1) layers.emplace_back();
      for (Stretch rest = rows_[y];; layers.emplace_back()) {
        const std::size_t bar = text(rest).find('|');
        const bool is_last = bar == std::string_view::npos;
        const Stretch part{rest.begin,
                           is_last ? rest.end : rest.begin + static_cast<std::uint32_t>(bar)};
        if (has_lines && !is_blank(part) && part.end - part.begin < rows_[y].end - rows_[y].begin)
          return {};
        if (!is_blank(part)) layers.back().push_back(part);
        if (is_last) break;
        rest.begin = part.end + 1;
      }
    }
    std::erase_if(layers, [](const auto& layer) { return layer.empty(); });
    return layers;
  }

  // Empty unless the picture looks like layers typed one after another. Named pieces that are set
  // out in several bands do not: their marks repeat, but only within a band.
  std::string layers_cure() const {
    constexpr std::size_t kMostPositions = 600;
    const std::vector<std::vector<Stretch>> layers = layers_in_turn();
    if (layers.size() < 2) return "";
    std::map<std::string_view, std::size_t> first_layer;
    std::map<Point, std::string_view> marks;
    std::size_t width = 0, height = 0;
    bool shared = false;
    for (std::size_t z = 0; z < layers.size(); ++z) {
      height = std::max(height, layers[z].size());
      for (std::size_t y = 0; y < layers[z].size(); ++y) {
        const Widths widths = read_row(layers[z][y], [&](PictureMark mark) {
          mark.y = static_cast<std::uint32_t>(y);
          mark.z = static_cast<std::uint32_t>(z);
          shared |= first_layer.emplace(marks[mark.at()] = text({mark.begin, mark.end}), z)
                        .first->second != z;
        });
        if (!widths.empty()) width = std::max<std::size_t>(width, widths[0]);
      }
    }
    if (!shared && first_layer.size() < marks.size()) return "";
    std::string cure = "layers go side by side, with `|` between them in each row";
    if (width * height > kMostPositions / layers.size()) return cure;
    const auto series = [](std::size_t count, std::string_view separator, const EntryText& entry) {
      return elided(count, SIZE_MAX, entry, separator);
    };
    const std::string picture = series(height, " / ", [&](std::int64_t y) {
      return series(layers.size(), "|", [&](std::int64_t z) {
        return series(width, spacing_ == Spacing::None ? "" : " ", [&](std::int64_t x) {
          const auto mark = marks.find({x, y, z});
          return std::string(mark == marks.end() ? "." : mark->second);
        });
      });
    });
    return fmt::format("{}: `\"{}\"`", cure, picture);
  }

  // The odd row is the first that differs from the most usual; of two as usual, from the earlier.
  [[noreturn]] void fail_ragged(const std::map<Widths, std::size_t>& rows_of_widths) const {
    const auto widths_of = [&](Stretch row) { return read_row(row, [](PictureMark) {}); };
    std::size_t most = 0;
    for (const auto& entry : rows_of_widths) most = std::max(most, entry.second);
    const Widths usual = widths_of(*std::ranges::find_if(
        rows_, [&](Stretch row) { return rows_of_widths.at(widths_of(row)) == most; }));
    const Stretch odd =
        *std::ranges::find_if(rows_, [&](Stretch row) { return widths_of(row) != usual; });
    std::string help = "write `.` for each position with nothing in it";
    if (spacing_ == Spacing::Spaces) help += ", and a space between every two positions";
    if (text_.find("\u2026") != std::string_view::npos) {
      help = "the ellipsis character (\u2026) is one mark: type three dots instead";
    }
    if (const std::string cure = layered_ ? layers_cure() : "";
        !cure.empty() && !has_bars_in_most_rows())
      help = cure + "; or else " + help;
    fail_at(part_of(source_, skip_blanks(odd.begin, odd.end), odd.end),
            fmt::format("this row of the picture has {}, but {} {}", describe(widths_of(odd)),
                        most == 1 ? "the first has" : "the others have", describe(usual)),
            help);
  }

  std::string_view text_;
  Span source_;
  bool layered_;
  Blanks blanks_;
  std::vector<Stretch> rows_;
  Spacing spacing_ = Spacing::None;
  Picture picture_;
};

}  // namespace

Picture scan_picture(std::string_view text, Span source, int axes, Blanks blanks) {
  return PictureScanner(text, source, axes, blanks).scan();
}

std::optional<Integer> mark_number(std::string_view mark) {
  std::size_t sign = 0;
  for (const std::string_view minus : {"-", "\u2212", "\u2013"}) {
    if (mark.starts_with(minus)) sign = minus.size();
  }
  const std::string_view digits = mark.substr(sign);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  const std::size_t zeros = std::min(digits.find_first_not_of('0'), digits.size() - 1);
  if (digits.size() - zeros > limits::kDigits)
    refuse_over("this integer", limits::kDigits, "digit");
  const Integer magnitude = Integer::parse(digits.substr(zeros)).value_or(0);
  return sign > 0 ? -magnitude : magnitude;
}

}  // namespace pzl::lang
