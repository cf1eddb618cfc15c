#include "show/pages/cause_table.hpp"

#include "engine/model/names.hpp"
#include "show/pages/puzzle_data.hpp"
#include "show/pages/svg.hpp"

namespace pzl {

std::size_t CauseTable::index(std::string_view text, const Cited& cited,
                              std::optional<std::int64_t> tile) {
  JsonObject json;
  json.text("text", printable(text)).list("slots", cited.slots, json_number);
  json.list("shapes", painter_.highlights(cited),
            [](const PageElement& shape) { return json_string(svg_path(shape, {})); });
  if (tile && *tile >= 0) json.number("tile", *tile);
  const auto [entry, is_new] = indices_.try_emplace(json.str(), causes_.size());
  if (is_new) causes_.push_back(entry->first);
  return entry->second;
}

void CauseTable::add_to(JsonObject& data) const {
  const auto cells = std::span(model_.cells).first(std::min(model_.cells.size(), scene_.grid_size));
  data.raw("causes", json_array(causes_));
  data.list("names", cells, [](const Cell& cell) { return json_shown(cell.name); });
  data.list("points", cells,
            [&](const Cell& cell) { return json_string(point_name(model_, cell.at)); });
}

}  // namespace pzl
