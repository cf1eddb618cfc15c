#include <fmt/core.h>

#include <cmath>

#include "engine/cover/matrix_names.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/turning.hpp"
#include "engine/reasons/words.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"
#include "show/results.hpp"

namespace pzl {
namespace {

class OverviewJson {
 public:
  OverviewJson(const Overview& overview, const LineSink& out)
      : overview_(overview), model_(overview.model()), out_(out) {}

  void write_all() {
    write(puzzle_json(model_));
    write_unknowns();
    write_regions();
    write_pieces();
    write_rules();
    write_objective();
    write_symmetries();
    if (overview_.engine.matrix()) write_matrix(*overview_.engine.matrix());
    write_summary();
  }

 private:
  void write(const JsonObject& json) { out_(json.line()); }

  // A domain is written once, however many `var`s share it.
  void write_unknowns() {
    const std::vector<UnknownGroup>& groups = overview_.unknowns;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      for (std::size_t member = 0; member < groups[i].size; ++member) {
        names.push_back(slot_json(model_, SlotId(groups[i].first + member)));
      }
      const DomainId id = model_.unknowns[groups[i].first];
      const bool is_helper = model_.is_helper(groups[i].first);
      if (i + 1 < groups.size() && model_.unknowns[groups[i + 1].first] == id &&
          model_.is_helper(groups[i + 1].first) == is_helper)
        continue;
      const Domain& domain = model_.domains[id];
      const auto value = [&](const Integer& n) { return value_json(model_, domain.sort, n); };
      write(JsonObject("unknowns")
                .raw("names", json_array(names))
                .list("values", domain.values, value)
                .boolean("helper", is_helper));
      names.clear();
    }
  }

  void write_regions() {
    if (model_.regions == Regions::None) return;
    const char* const by = model_.regions == Regions::ByValue   ? R"("value")"
                           : model_.regions == Regions::ByLinks ? R"("links")"
                                                                : "null";
    write(JsonObject("regions").raw("by", by).boolean("helper", !has_visible_regions(model_)));
  }

  void write_pieces() {
    const auto position = [&](const ShapeCell& cell) { return point_json(model_, cell.at); };
    const auto positions = [&](const Shape& shape) { return json_array(shape, position); };
    for (PieceId id(0); id < model_.pieces.size(); ++id.index) {
      const Piece& piece = model_.pieces[id];
      JsonObject json("piece");
      json.text("name", piece_name(model_, id)).text("turning", turning_word(piece.turning));
      json.number("fewest", piece.fewest);
      json.raw("most", piece.most == Piece::kAny ? "null" : std::to_string(piece.most));
      json.list("orientations", piece.orientations, positions);
      write(json.number("placements", overview_.placements[id])
                .boolean("helper", model_.helper_pieces));
    }
  }

  void write_rules() {
    const Citations citations(model_);
    const auto form = [&](const Constraint* constraint) {
      return json_string(constraint_text(model_, *constraint) + citations.gathering(*constraint));
    };
    for (RuleId rule(0); rule < model_.rules.size(); ++rule.index) {
      if (model_.rules[rule].kind == Rule::Kind::Cut) continue;
      JsonObject json = citation_json(citations.of(rule), JsonObject("rule"));
      write(json.list("forms", overview_.forms[rule], form));
    }
  }

  void write_objective() {
    if (!model_.objective) return;
    write(citation_json(objective_citation(model_), JsonObject("objective"))
              .text("aim", model_.objective->maximises ? "maximise" : "minimise"));
  }

  void write_symmetries() {
    for (const Symmetry& symmetry : overview_.symmetries) {
      JsonObject json("symmetry");
      json.boolean("mirror", symmetry.mirror).boolean("respected", symmetry.respected);
      write(json.list("image", symmetry.image.list(), json_number));
    }
  }

  void write_matrix(const Matrix& matrix) {
    const MatrixNames names(model_, matrix, overview_.engine.problem().constraints);
    for (std::uint32_t index = 0; index < matrix.items.size(); ++index) {
      const Item& item = matrix.items[index];
      JsonObject json("item");
      json.text("name", names.item(index)).boolean("primary", item.primary);
      if (item.primary) json.number("fewest", item.fewest).number("most", item.most);
      write(json);
    }
    for (std::uint32_t index = 0; index < matrix.option_count(); ++index) {
      const std::span<const Entry> entries = matrix.entries_of(index);
      JsonObject json("option");
      json.text("name", names.option(index));
      json.list("items", entries, [](Entry entry) { return json_number(entry.item); });
      write(json.list("colours", entries, [](Entry entry) { return json_number(entry.colour); }));
    }
  }

  void write_summary() {
    const long double logarithm = overview_.log_candidates;
    JsonObject json("model");
    json.text("engine", overview_.engine_name());
    json.raw("log10_search_space",
             std::isfinite(logarithm) ? fmt::format("{:.6f}", logarithm) : "null");
    if (overview_.plan) {
      json.list("order", overview_.plan->order,
                [&](SlotId slot) { return slot_json(model_, slot); });
      json.boolean("fixed_order", overview_.plan->fixed);
    }
    write(json);
  }

  const Overview& overview_;
  const Model& model_;
  const LineSink& out_;
};

}  // namespace

void write_overview_json(const Overview& overview, const LineSink& out) {
  OverviewJson(overview, out).write_all();
}

}  // namespace pzl
