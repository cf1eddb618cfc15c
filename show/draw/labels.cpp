#include "show/draw/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

constexpr std::array<std::string_view, 10> kSigns{"▲", "▼", "◆", "●", "■", "△", "▽", "◇", "○", "□"};
constexpr std::string_view kAsciiSigns = "^v*ox~+%&@";  // No "=": the legend would read as a `var`.

bool needs_quotes(std::string_view shown, bool outlined) {
  const auto holds = [&](std::string_view part) { return shown.find(part) != shown.npos; };
  if (display_width(shown) == 0 || shown == kOpenLabel) return true;
  if (shown.find_first_of(" \"[]`") != shown.npos || holds("\u00a0")) return true;
  if (holds("‹") || holds("›")) return true;
  return outlined &&
         (shown.find_first_of("|/\\()") != shown.npos || holds("│") || holds("╱") || holds("╲"));
}

}  // namespace

std::string label_for(std::string_view text, bool outlined) {
  std::string shown = printable(text);
  if (!needs_quotes(shown, outlined)) return shown;
  std::string quoted = "\"";
  for (const char c : shown) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string list_entry_for(std::string_view text) {
  const std::string label = label_for(text, false);
  const bool breaks_list = label[0] != '"' && label.find_first_of(",=;#*") != label.npos;
  return breaks_list ? '"' + label + '"' : label;
}

void append_listed_value(std::string& out, const Model& model, SlotId slot, SlotValue value,
                         Stress stress, TextStyle style) {
  const auto [opening, closing] = brackets_for(stress, style.ascii);
  const bool is_marked = stress == Stress::Marked;
  if (stress != Stress::None)
    out.append(!style.colour ? ""
               : is_marked   ? "\x1b[1;7m"
                             : "\x1b[4m")
        .append(is_marked ? "*" : opening);
  if (value == kOpen) {
    out += kOpenLabel;
  } else {
    const std::string name = slot_value_name(model, slot, value);
    out += model.domain(slot).sort == Sort::Text ? list_entry_for(name) : name;
  }
  if (stress != Stress::None)
    out.append(is_marked ? "*" : closing).append(style.colour ? "\x1b[0m" : "");
}

ValueLabels::ValueLabels(const Model& model, bool outlined) : model_(&model) {
  if (!model.has_values()) return;
  const Domain& domain = model.domains[model.board_domain];
  if (domain.values.empty()) return;
  if (domain.sort == Sort::Number) {
    widest_ = static_cast<std::uint32_t>(
        std::max(domain.values.front().str().size(), domain.values.back().str().size()));
    return;
  }
  for (SlotValue value = 0; value < domain.values.size(); ++value) {
    std::string shown = label_for(value_name(model, domain.sort, domain.values[value]), outlined);
    // A control character and its escape, typed out, look alike.
    while (!values_.emplace(shown, value).second) shown += '\'';
    widths_.push_back(static_cast<std::uint32_t>(display_width(shown)));
    widest_ = std::max(widest_, widths_.back());
    labels_.push_back(std::move(shown));
  }
}

std::string ValueLabels::label(SlotValue value) const {
  if (value == kOpen) return std::string(kOpenLabel);
  return labels_.empty() ? model_->domains[model_->board_domain].values[value].str()
                         : labels_[value];
}

std::uint32_t ValueLabels::width(SlotValue value, const std::string& label) const {
  return value < widths_.size() ? widths_[value] : static_cast<std::uint32_t>(label.size());
}

std::optional<std::string> ValueLabels::meaning(const std::string& label) const {
  if (labels_.empty()) return Integer::parse(label) ? std::optional(label) : std::nullopt;
  const auto found = values_.find(label);
  if (found == values_.end()) return std::nullopt;
  const Domain& domain = model_->domains[model_->board_domain];
  return value_name(*model_, domain.sort, domain.values[found->second]);
}

FlavourSigns::FlavourSigns(const Model& model, std::size_t told_by_shape)
    : lattice_(model.lattice) {
  const auto note = [&](Point cell) {
    const std::string& flavour = lattice_.flavour(cell);
    if (index_.try_emplace(flavour).second) flavours_.push_back(flavour);
  };
  for (const Cell& cell : model.cells) note(cell.at);
  for (const Piece& piece : model.pieces) {
    for (const Shape& shape : piece.orientations) {
      for (const ShapeCell& cell : shape) note(cell.at);
    }
  }
  if (flavours_.size() <= told_by_shape) return;
  // The first signs are kept for the flavours that they look like.
  constexpr std::array<std::string_view, 3> kKept{"up", "down", "tetra"};
  const bool spare = flavours_.size() + kKept.size() <= kSigns.size();
  std::size_t next = spare ? kKept.size() : 0;
  for (const std::string& flavour : flavours_) {
    const std::size_t kept = std::ranges::find(kKept, flavour) - kKept.begin();
    index_[flavour] = spare && kept < kKept.size() ? kept : next++;
  }
  std::ranges::sort(flavours_, {}, [&](const std::string& flavour) { return index_[flavour]; });
  width_ = flavours_.size() <= kSigns.size()
               ? 1
               : static_cast<std::uint32_t>(1 + std::to_string(flavours_.size()).size());
}

std::string FlavourSigns::sign_at(std::size_t index, bool ascii) const {
  if (width_ > 1) return fmt::format("'{:0{}}", index + 1, width_ - 1);
  return std::string(ascii ? kAsciiSigns.substr(index, 1) : kSigns[index]);
}

std::string FlavourSigns::sign(Point cell, bool ascii) const {
  return width_ == 0 ? "" : sign_at(index_.at(lattice_.flavour(cell)), ascii);
}

std::string FlavourSigns::legend(bool ascii) const {
  if (width_ == 0) return "";
  const auto entry = [&](const std::string& flavour) {
    return sign_at(index_.at(flavour), ascii) + ' ' + label_for(flavour, false);
  };
  return joined(flavours_, entry, "   ") + '\n';
}

}  // namespace pzl
