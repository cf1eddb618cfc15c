#include "show/pages/puzzle_data.hpp"

#include <fmt/core.h>

#include <cmath>

#include "dsl/formats/dlx.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"

namespace pzl {
namespace {

std::string json_vec(Vec point) {
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  return fmt::format("[{},{},{}]", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string scene_json(const Scene& scene) {
  const auto tile = [](const Scene::Tile& t) {
    JsonObject json;
    json.raw("centre", json_vec(t.centre)).list("outline", t.outline, json_vec);
    return json.text("sign", t.sign).number("region", t.region).boolean("given", t.given).str();
  };
  const auto seam = [](const Scene::Seam& s) {
    return json_array({json_vec(s.from), json_vec(s.to), json_number(s.a), json_index(s.b)});
  };
  const auto caption = [](const Scene::Caption& c) {
    return JsonObject().raw("at", json_vec(c.at)).text("text", c.text).str();
  };
  const auto face = [](const Scene::Face& f) {
    return JsonObject()
        .list("corners", f.corners, json_vec)
        .raw("normal", json_vec(f.normal))
        .str();
  };
  const auto block = [](const Scene::Block& b) {
    JsonObject json;
    json.raw("centre", json_vec(b.centre)).raw("anchor", json_vec(b.anchor));
    return json.number("solid", b.solid).list("beyond", b.beyond, json_index).str();
  };
  JsonObject json;
  json.raw("size", json_vec(scene.size));
  json.raw("ballRadius", fmt::format("{}", scene.balls ? kBallRadius : 0));
  json.boolean("shaded", scene.shaded).text("flavours", scene.flavours);
  json.list("tiles", std::span(scene.tiles).first(scene.grid_size), tile)
      .list("seams", scene.seams, seam);
  json.list("captions", scene.captions, caption).list("dots", scene.dots, json_vec);
  json.list("layers", scene.layers, [](const PageBox& box) {
    return json_array({json_vec(box.low), json_vec(box.high)});
  });
  json.list("solids", scene.solids, [&](const auto& faces) { return json_array(faces, face); });
  return json.list("blocks", scene.blocks, block).str();
}

}  // namespace

PuzzleData::PuzzleData(const Model& model, Format format)
    : model_(model), format_(format), scene_(model) {
  if (scene_.is_printed && !scene_.tiles.empty()) elements_.emplace(model, scene_);
}

std::int64_t PuzzleData::code(SlotId slot, SlotValue value) {
  if (model_.is_helper(slot)) value = kOpen;
  if (value >= kOpen) return value == kBare ? -1 : -2;
  if (model_.is_unknown(slot)) {
    const auto [entry, is_new] =
        value_codes_.try_emplace({model_.unknowns[slot], value}, values_.size());
    if (is_new) values_.push_back(json_shown(slot_value_name(model_, slot, value)));
    return entry->second;
  }
  const auto [entry, is_new] = placement_codes_.try_emplace(value, placements_.size());
  if (is_new) {
    JsonObject json;
    json.number("piece", model_.placements[value].piece.index);
    json.number("colour", colour_index(model_, PlacementId(value)) % kPalette.size());
    placements_.push_back(json.str());
  }
  return entry->second;
}

std::string PuzzleData::str() const {
  const Scene& scene = scene_;
  const auto piece = [&](const PieceLabel& label) {
    const Piece& labelled = model_.pieces[&label - scene.pieces.data()];
    JsonObject json;
    json.text("key", label.key).text("name", printable(model_.texts[labelled.name]));
    return json.boolean("numbered", label.numbered).str();
  };
  const bool has_options = format_ == Format::Dlx;
  const auto variable = [&](const Variable& v) {
    JsonObject json;
    json.text("name", printable(has_options ? lang::dlx_option_line(model_, v.first) : v.name));
    return json.number("first", v.first.index)
        .number("size", v.size)
        .list("lengths", v.lengths, [](std::uint32_t length) { return std::to_string(length); })
        .str();
  };
  std::vector<Variable> variables = model_.variables;
  std::erase_if(variables, [&](const Variable& v) { return !is_visible(model_, v); });
  JsonObject json;
  json.raw("scene", scene_json(scene)).list("palette", kPalette, json_string);
  json.boolean("hasValues", has_visible_values(model_)).boolean("hasOptions", has_options);
  json.number("firstCover", model_.unknowns.size()).number("slots", model_.slot_count());
  json.list("variables", variables, variable).list("pieces", scene.pieces, piece);
  if (elements_) elements_->add_to(json);
  return json.raw("values", json_array(values_)).raw("placements", json_array(placements_)).str();
}

}  // namespace pzl
