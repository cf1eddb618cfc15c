
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "engine/cover/matrix_names.hpp"
#include "engine/reasons/words.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"

namespace pzl {
namespace {

class MatrixText {
 public:
  MatrixText(const OpenEngine& engine, bool in_full)
      : engine_(engine),
        matrix_(*engine.matrix()),
        names_(engine.model(), matrix_, engine.problem().constraints),
        in_full_(in_full) {}

  std::string items() const {
    const std::size_t count = matrix_.items.size();
    return fmt::format(
        "Items: {} primary, {} secondary\n{}", grouped_digits(matrix_.primary_count),
        grouped_digits(count - matrix_.primary_count),
        lines(count, [&](std::size_t i) { return item(static_cast<std::uint32_t>(i)); }));
  }

  std::string options() const {
    return fmt::format("Options: {}{}\n{}", grouped_digits(matrix_.option_count()),
                       is_small() ? ", as rows, with a column for each item"
                                  : ", each with the items that it covers",
                       (is_small() ? indented(column_numbers()) : "") +
                           lines(matrix_.option_count(), [&](std::size_t i) {
                             const auto option = static_cast<std::uint32_t>(i);
                             return is_small() ? row(option) : listed(option);
                           }));
  }

  std::string checks() const {
    if (matrix_.checks.empty()) return "";
    const Citations citations(engine_.model());
    return "Checked during the search, for want of a compact encoding:\n" +
           lines(matrix_.checks.size(), [&](std::size_t i) {
             const Constraint& check = engine_.problem().constraints[matrix_.checks[i]];
             return citation_text(citations.of(check)) + printable(citations.gathering(check)) +
                    '\n';
           });
  }

 private:
  bool is_small() const { return matrix_.items.size() <= 40 && matrix_.option_count() <= 100; }

  std::string lines(std::size_t count, const EntryText& entry) const {
    return indented(first_entries(count, in_full_ || is_small() ? count : 12, entry));
  }

  std::string item(std::uint32_t index) const {
    const Item& item = matrix_.items[index];
    std::string times = item.fewest == item.most
                            ? how_often(item.most)
                            : fmt::format("{} to {} times", item.fewest, item.most);
    if (!item.primary) times = "at most once, or in one colour";
    return fmt::format("{:>2}  {}: {}\n", index + 1, printable(names_.item(index)), times);
  }

  std::string column_numbers() const {
    std::string tens, units;
    for (std::size_t column = 1; column <= matrix_.items.size(); ++column) {
      tens += column < 10 ? "  " : fmt::format("{} ", column / 10);
      units += fmt::format("{} ", column % 10);
    }
    if (units.empty()) return "";
    tens.back() = units.back() = '\n';
    return matrix_.items.size() < 10 ? units : tens + units;
  }

  // A colour shows as a letter in place of the 1.
  std::string row(std::uint32_t option) const {
    std::string marks;
    for (std::size_t column = 0; column < matrix_.items.size(); ++column) marks += "0 ";
    for (const Entry& entry : matrix_.entries_of(option)) {
      constexpr std::string_view kEntrySigns = "1abcdefghijklmnopqrstuvwxyz*";
      marks[2 * entry.item] =
          kEntrySigns[std::min<std::size_t>(entry.colour, kEntrySigns.size() - 1)];
    }
    return fmt::format("{} {}\n", marks, printable(names_.option(option)));
  }

  std::string listed(std::uint32_t option) const {
    const std::span<const Entry> entries = matrix_.entries_of(option);
    const auto entry = [&](std::size_t i) {
      const std::string name = names_.item(entries[i].item);
      return entries[i].colour == 0 ? name
                                    : fmt::format("{} in colour {}", name, entries[i].colour);
    };
    return printable(fmt::format("{}  ->  {}", names_.option(option),
                                 elided(entries.size(), in_full_ ? SIZE_MAX : 8, entry, "; "))) +
           '\n';
  }

  const OpenEngine& engine_;
  const Matrix& matrix_;
  MatrixNames names_;
  bool in_full_;
};

}  // namespace

std::string matrix_text(const OpenEngine& engine, bool in_full) {
  const MatrixText text(engine, in_full);
  return text.items() + text.options() + text.checks();
}

}  // namespace pzl
