// Knuth's DLX text. His programs allow 8 characters for an item's name and 1 for a colour.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/wording.hpp"
#include "engine/cover/cover.hpp"
#include "engine/cover/matrix_names.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/export.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

constexpr std::size_t kLongestItemName = 8;
// The sizes that dlx3.w is compiled with.
constexpr std::size_t kDlx3Items = 10'000, kDlx3Levels = 500, kDlx3Nodes = 100'000'000;
constexpr std::size_t kDlx3LineBytes = 9 * kDlx3Items + 1;
constexpr std::string_view kDlxDigits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The words of a description, joined by dots: "cell(2, 3)" gives "2.3", and "piece F" gives "F".
std::string short_name(std::string_view description) {
  for (const std::string_view noun : {"cell(", "piece "}) {
    if (description.starts_with(noun)) description.remove_prefix(noun.size());
  }
  std::string name;
  for (const char byte : description) {
    if (byte == '-' || byte == '_' || kDlxDigits.find(byte) != std::string_view::npos) {
      name += byte;
    } else if (!name.empty() && name.back() != '.') {
      name += '.';
    }
  }
  if (name.ends_with('.')) name.pop_back();
  return name;
}

// A bound on the depth of DLX3's search. Each option taken is a level, shared out here among its
// primary items, and so is closing an item that could take more.
std::size_t most_dlx3_levels(const Matrix& matrix) {
  std::vector<double> share(matrix.primary_count);
  for (std::size_t option = 0; option < matrix.option_count(); ++option) {
    std::span<const Entry> entries = matrix.entries_of(option);
    while (entries.back().item >= matrix.primary_count) entries = entries.first(entries.size() - 1);
    for (const Entry& entry : entries) {
      share[entry.item] = std::max(share[entry.item], 1 / static_cast<double>(entries.size()));
    }
  }
  double options = 0;
  std::size_t closings = 0;
  for (std::size_t index = 0; index < share.size(); ++index) {
    const Item& item = matrix.items[index];
    options += share[index] * item.most;
    closings += item.fewest < item.most ? 1 : 0;
  }
  return std::min(static_cast<std::size_t>(std::llround(options)), matrix.option_count()) +
         closings;
}

class DlxWriter {
 public:
  DlxWriter(const Model& model, const Matrix& matrix)
      : model_(model), matrix_(matrix), words_(model, matrix), names_(matrix.items.size()) {}

  Export write(const Stop& stop) {
    text_ = export_heading('|', model_);
    name_items();
    describe_defaults();
    write_items();
    for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
      stop.throw_if_requested();
      write_option(option);
    }
    if (matrix_.primary_count == 0) text_ += "#\n";
    std::vector<std::string> warnings = limits_passed();
    return {std::move(text_), std::move(warnings)};
  }

 private:
  std::vector<std::string> limits_passed() const {
    std::size_t items = 0, longest = 0;
    for (const std::vector<std::string>& names : names_) items += names.size();
    std::size_t nodes = items + matrix_.option_count() + 2;
    for (const Entry& entry : matrix_.entries) nodes += names_[entry.item].size();
    for (std::size_t at = 0; at < text_.size();) {
      const std::size_t size = text_.find('\n', at) - at;
      longest = std::max(longest, size);
      at += size + 1;
    }
    std::vector<std::string> warnings;
    const auto check = [&](std::string_view has, std::size_t size, std::string_view noun,
                           std::size_t most, std::string_view constant) {
      if (size <= most) return;
      warnings.push_back(fmt::format(
          "the export {} {}, past the limit of {} in Knuth's dlx3: compile it with a larger `{}`",
          has, counted(size, noun), grouped_digits(most), constant));
    };
    check("has", items, "item", kDlx3Items, "max_cols");
    if (warnings.empty()) check("has a line of", longest, "byte", kDlx3LineBytes, "bufsize");
    check("needs", nodes, "node", kDlx3Nodes, "max_nodes");
    check("may need a search of", most_dlx3_levels(matrix_), "level", kDlx3Levels, "max_level");
    return warnings;
  }

  // An item with more colours than there are characters becomes one item per digit of the colour.
  // Options agree on the colour just when they agree on every digit.
  void name_items() {
    std::vector<std::uint32_t> colours(names_.size());
    for (const Entry& entry : matrix_.entries) {
      colours[entry.item] = std::max(colours[entry.item], entry.colour);
    }
    for (std::uint32_t item = 0; item < names_.size(); ++item) {
      const std::string description = words_.item(item);
      std::uint32_t rest = colours[item];
      do {
        const std::string& name = names_[item].emplace_back(unique_name(description));
        if (name != description)
          text_ += comment_line('|', fmt::format("{} is {}", name, description));
        rest /= static_cast<std::uint32_t>(kDlxDigits.size());
      } while (rest > 0);
    }
  }

  std::string unique_name(std::string_view description) {
    std::string name = short_name(description);
    if (!name.empty() && name.size() <= kLongestItemName && used_.insert(name).second) return name;
    name = "#";
    for (std::size_t rest = ++numbered_; rest > 0; rest /= kDlxDigits.size()) {
      name.insert(1, 1, kDlxDigits[rest % kDlxDigits.size()]);
    }
    return name;
  }

  void describe_defaults() {
    for (SlotId slot(0); slot < model_.unknowns.size(); ++slot.index) {
      if (matrix_.defaults[slot] == kOpen) continue;
      text_ += comment_line(
          '|', fmt::format("Unless an option says otherwise, {} = {}", slot_name(model_, slot),
                           slot_value_name(model_, slot, matrix_.defaults[slot])));
    }
  }

  // The format needs a primary item, so a puzzle with nothing left to choose gets one.
  void write_items() {
    if (matrix_.primary_count == 0) text_ += "# ";
    for (std::uint32_t index = 0; index < names_.size(); ++index) {
      const Item& item = matrix_.items[index];
      if (index == matrix_.primary_count) text_ += "| ";
      if (item.primary && item.fewest != item.most) text_ += fmt::format("{}:", item.fewest);
      if (item.most > 1) text_ += fmt::format("{}|", item.most);
      for (const std::string& name : names_[index]) text_.append(name).push_back(' ');
    }
    text_.back() = '\n';
  }

  void write_option(std::uint32_t option) {
    if (!matrix_.decisions_of(option).empty()) text_ += comment_line('|', words_.option(option));
    for (const Entry& entry : matrix_.entries_of(option)) {
      std::size_t rest = entry.colour;
      for (const std::string& name : names_[entry.item]) {
        text_ += name;
        if (entry.colour != 0) text_ += {':', kDlxDigits[rest % kDlxDigits.size()]};
        text_ += ' ';
        rest /= kDlxDigits.size();
      }
    }
    text_.back() = '\n';
  }

  const Model& model_;
  const Matrix& matrix_;
  const MatrixNames words_;
  std::vector<std::vector<std::string>> names_;  // Per item, per digit of its colours.
  std::unordered_set<std::string> used_;
  std::size_t numbered_ = 0;
  std::string text_;
};

}  // namespace

Export export_dlx(const Model& model, const Stop& stop) {
  if (model.objective) refuse_objective(model, "has no place in a DLX file; try --to minizinc");
  refuse_any_helper(model, "a DLX file");
  const Problem problem = normalise(model, stop);
  const Matrix matrix = compile_cover(problem, stop);
  if (!matrix.checks.empty()) {
    refuse_rule(model, problem.constraints[matrix.checks.front()].rule,
                "has no compact form as exact cover, so a DLX file cannot hold it; try --to "
                "minizinc or --to cnf");
  }
  return DlxWriter(model, matrix).write(stop);
}

}  // namespace pzl
