#include "engine/cover/matrix_names.hpp"

#include <fmt/core.h>

#include "engine/model/names.hpp"

namespace pzl {

MatrixNames::MatrixNames(const Model& model, const Matrix& matrix,
                         std::span<const Constraint> constraints)
    : model_(model), matrix_(matrix), sources_(model.files) {
  for (const Constraint& constraint : constraints) {
    const std::size_t rules = constraint.gathered_from.size();
    if (rules > 1) fellows_.emplace(constraint.rule, rules - 1);
  }
}

std::string MatrixNames::item(std::uint32_t index) const {
  const Item& named = matrix_.items[index];
  const std::string detail = value_name(model_, named.sort, named.detail);
  switch (named.role) {
    case Item::Role::Whole:
      break;
    case Item::Role::Bare:
      return "bare cells";
    case Item::Role::Value:
      return fmt::format("{}: {}", reason_name(named.reason), detail);
    case Item::Role::Clash:
      return fmt::format("{}, clash {}", reason_name(named.reason), detail);
    case Item::Role::Step:
      return fmt::format("{}, step {}", reason_name(named.reason), detail);
    case Item::Role::State:
      return fmt::format("{}, after step {}", reason_name(named.reason), detail);
    case Item::Role::View:
      return "what is on " + slot_name(model_, SlotId(named.detail.small()));
    case Item::Role::Witness:
      return "who has " + item(static_cast<std::uint32_t>(named.detail.small()));
  }
  return reason_name(named.reason);
}

std::string MatrixNames::option(std::uint32_t index) const {
  std::string name;
  for (const Choice& decision : matrix_.decisions_of(index)) {
    std::string value = slot_value_name(model_, decision.slot, decision.value);
    if (!model_.is_unknown(decision.slot) && decision.value != kBare) return value;
    name +=
        fmt::format("{}{} = {}", name.empty() ? "" : ", ", slot_name(model_, decision.slot), value);
  }
  if (!name.empty()) return name;
  // The cases of one table or step are neighbours, and share its item.
  const auto table_item = [&](std::uint32_t option) {
    const std::span<const Entry> entries = matrix_.entries_of(option);
    return entries[matrix_.items[entries[0].item].role == Item::Role::Value && entries.size() > 1]
        .item;
  };
  const std::uint32_t own = table_item(index);
  std::uint32_t first = index;
  while (first > 0 && table_item(first - 1) == own) --first;
  return fmt::format("{}, case {}", item(own), index - first + 1);
}

std::string MatrixNames::reason_name(Reason reason) const {
  switch (reason.kind) {
    case Reason::Kind::Rule: {
      const std::string name = rule_name(model_, sources_, RuleId(reason.index));
      const auto fellows = fellows_.find(RuleId(reason.index));
      return fellows == fellows_.end() ? name
                                       : fmt::format("{} and {} more", name, fellows->second);
    }
    case Reason::Kind::Tile: {
      const Domain& tiles = model_.domains[model_.board_domain];
      return "tile " + value_name(model_, tiles.sort, tiles.values[reason.index]);
    }
    case Reason::Kind::Copies:
      return "piece " + piece_name(model_, PieceId(reason.index));
    case Reason::Kind::Cover:
      return cell_name(model_, CellId(reason.index));
    case Reason::Kind::Put:
    case Reason::Kind::Value:
      break;
  }
  const SlotId slot(reason.index);
  const bool also_covered = model_.has_pieces() && model_.is_cell_value(slot);
  return (also_covered ? "value of " : "") + slot_name(model_, slot);
}

}  // namespace pzl
