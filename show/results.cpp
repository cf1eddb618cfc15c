#include "show/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"

namespace pzl {
namespace {

void append_number(std::string& text, std::int64_t number) {
  char digits[20];
  text.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

// Entries are written with a comma after each; the last one's gives way to the bracket.
void close_with(std::string& json, char bracket) {
  if (json.back() == ',') json.pop_back();
  json += bracket;
}

void append_cells(std::string& json, std::span<const CellId> cells) {
  json += '[';
  for (const CellId cell : cells) {
    append_number(json, cell);
    json += ',';
  }
  close_with(json, ']');
}

}  // namespace

std::string up_to_phrase(UpTo up_to) {
  return up_to == UpTo::None ? "" : fmt::format(" up to {}", up_to_name(up_to));
}

std::string count_text(const Outcome& outcome) {
  return outcome.status == Outcome::Status::Complete ? outcome.count.str()
                                                     : "at least " + outcome.count.str();
}

std::string count_sentence(const Outcome& outcome, UpTo up_to) {
  const bool complete = outcome.status == Outcome::Status::Complete;
  if (complete && outcome.count == 0) return "no solution";
  const std::string text = counted(outcome.count, "solution") + up_to_phrase(up_to);
  if (!complete) return "at least " + text;
  return up_to == UpTo::None ? text : text + " (" + grouped_digits(outcome.total) + " in all)";
}

std::string closing_text(const Outcome& outcome, UpTo up_to, std::string_view gap) {
  if (!outcome.best) return count_sentence(outcome, up_to);
  if (!outcome.best_is_proved) return "best so far: " + outcome.best->str();
  std::string best = "best: " + outcome.best->str();
  if (outcome.status == Outcome::Status::FoundBest) return best;
  return count_sentence(outcome, up_to).append(gap) + best;
}

std::string stats_text(const Stats& stats, double load_seconds) {
  std::string text =
      fmt::format("engine: {}\ninstruction set: {}\nmethod: {}\nnodes: {}\n", stats.engine,
                  stats.instruction_set,
                  stats.savings.empty() ? "the whole puzzle"
                                        : printable(joined(stats.savings, std::identity(), "; ")),
                  stats.nodes);
  double compiling = 0, searching = 0, work = 0;
  for (const auto& [form, made] : stats.compiled) {
    text += fmt::format("compiled: {}, {}, {:.3f} s\n", form, counted(made.times, "time"),
                        made.seconds);
    compiling += made.seconds;
  }
  for (const std::string& choice : stats.choices) text += "choice: " + choice + '\n';
  if (stats.more_choices > 0) text += fmt::format("and {} more\n", stats.more_choices);
  for (const auto& [method, effort] : stats.methods) work += static_cast<double>(effort.work);
  for (const auto& [method, effort] : stats.methods) {
    text += fmt::format("ran: {}, work {:.2g} ({:.0f}%), {}, {:.3f} s\n", method,
                        static_cast<double>(effort.work),
                        100 * static_cast<double>(effort.work) / std::max(work, 1.0),
                        counted(effort.nodes, method.ends_with("layers") ? "state"
                                              : method == "sat"          ? "conflict"
                                                                         : "node"),
                        effort.seconds);
    searching += effort.seconds;
  }
  return text + fmt::format("time: {:.3f} s to load, {:.3f} s to compile, {:.3f} s to search\n",
                            load_seconds, compiling, searching);
}

JsonObject puzzle_json(const Model& model) {
  const auto position = [&](const Cell& cell) { return point_json(model, cell.at); };
  const auto pair = [](const PairSlots::Ends& ends) { return json_array(ends, json_number); };
  JsonObject json("puzzle");
  json.text("title", model.title).list("board", model.cells, position);
  return json.raw("links", has_visible_links(model) ? json_array(model.links.ends, pair) : "[]");
}

JsonObject summary_json(const Puzzle& puzzle, const Outcome& outcome) {
  JsonObject json("summary");
  if (outcome.status == Outcome::Status::Complete) {
    json.text("status", "complete").count("count", outcome.count).count("total", outcome.total);
  } else {
    const bool is_best = outcome.status == Outcome::Status::FoundBest;
    json.text("status", is_best ? "best" : "stopped").count("at_least", outcome.count);
  }
  if (outcome.best) json.count(outcome.best_is_proved ? "best" : "best_so_far", *outcome.best);
  json.text("up_to", up_to_name(puzzle.model.up_to)).raw("params", params_json(puzzle));
  json.text("engine", outcome.engine);
  return json;
}

std::string params_json(const Puzzle& puzzle) {
  JsonObject params;
  for (const Param& param : puzzle.params) params.raw(param.name, param.json);
  return params.str();
}

std::string point_json(const Model& model, Point at) {
  return model.lattice.axes() == 3 ? fmt::format("[{},{},{}]", at.x, at.y, at.z)
                                   : fmt::format("[{},{}]", at.x, at.y);
}

std::string slot_json(const Model& model, SlotId slot) {
  return json_string(slot_name(model, slot));
}

std::string value_json(const Model& model, Sort sort, const Integer& value) {
  const std::string name = value_name(model, sort, value);
  return sort == Sort::Text ? json_string(name) : name;
}

SolutionText::SolutionText(const Puzzle& puzzle, TextStyle style)
    : model_(puzzle.model), shows_(model_) {
  if (puzzle.format != Format::Dlx) drawer_.emplace(model_, style);
}

std::string SolutionText::draw(const Assignment& solution, const std::vector<bool>& marked) const {
  std::string text;
  if (drawer_) {
    text = drawer_->draw(solution, marked);
    for (const std::string& line : shows_.lines(solution)) text.append(line) += '\n';
    return text;
  }
  for (std::size_t option = 0; option < solution.size(); ++option) {
    if (solution[option] == 0) continue;
    text += fmt::format("{}{}\n", printable(lang::dlx_option_line(model_, option)),
                        option < marked.size() && marked[option] ? "  *" : "");
  }
  return text.empty() ? "no option is taken\n" : text;
}

SolutionJson::SolutionJson(const Puzzle& puzzle)
    : model_(puzzle.model), shows_(model_), has_options_(puzzle.format == Format::Dlx) {
  if (has_options_) return;
  for (const std::string& text : model_.texts) texts_.push_back(json_string(text));
  for (const Variable& variable : model_.variables) {
    variable_keys_.push_back(json_string(variable.name) + ':');
  }
}

void SolutionJson::append_value(std::string& json, Sort sort, const Integer& value) const {
  if (sort == Sort::Text) {
    json += texts_[value.small()];
  } else if (sort == Sort::Number && value.is_small()) {
    append_number(json, value.small());
  } else {
    json += value_json(model_, sort, value);
  }
  json += ',';
}

void SolutionJson::append_values(std::string& json, const Assignment& solution, std::size_t first,
                                 std::size_t count) const {
  for (std::size_t slot = first; slot < first + count; ++slot) {
    const Domain& domain = model_.domain(SlotId(slot));
    append_value(json, domain.sort, domain.values[solution[slot]]);
  }
}

void SolutionJson::append_vars(std::string& json, const Assignment& solution) const {
  for (std::size_t i = 0; i < variable_keys_.size(); ++i) {
    const Variable& variable = model_.variables[i];
    if (!is_visible(model_, variable)) continue;
    json += variable_keys_[i];
    append_grid(json, grid_of(variable), ",", [&](SlotId slot) {
      append_values(json, solution, slot, 1);
      json.pop_back();
    });
    json += ',';
  }
}

void SolutionJson::append_placement(std::string& json, PlacementId placement) const {
  json += R"({"piece":)";
  json += texts_[model_.pieces[model_.placements[placement].piece].name];
  json += R"(,"cells":)";
  append_cells(json, model_.cells_of(placement));
  const Shape& shape = model_.shape_of(placement);
  const auto puts = [](const ShapeCell& cell) { return cell.put != ShapeCell::kNoValue; };
  if (std::ranges::any_of(shape, puts)) {
    const Domain& domain = model_.domains[model_.board_domain];
    json += R"(,"puts":[)";
    for (const ShapeCell& cell : shape) {
      if (puts(cell)) {
        append_value(json, domain.sort, domain.values[cell.put]);
      } else {
        json += "null,";
      }
    }
    close_with(json, ']');
  }
  json += "},";
}

void SolutionJson::append(std::string& json, const Assignment& solution) const {
  json += R"({"type":"solution","values":[)";
  append_values(json, solution, 0, has_visible_values(model_) ? model_.cells.size() : 0);
  close_with(json, ']');
  json += R"(,"vars":{)";
  append_vars(json, solution);
  close_with(json, '}');
  json += R"(,"placements":[)";
  for (const PlacementId placement : visible_placements(model_, solution)) {
    append_placement(json, placement);
  }
  close_with(json, ']');
  json += R"(,"links":[)";
  if (has_visible_links(model_))
    append_values(json, solution, model_.links.first, model_.links.ends.size());
  close_with(json, ']');
  json += R"(,"regions":[)";
  if (has_visible_regions(model_)) {
    for (const std::vector<CellId>& region : regions_in(model_, solution)) {
      append_cells(json, region);
      json += ',';
    }
  }
  close_with(json, ']');
  json += R"(,"shown":)";
  shows_.append_json(json, solution);
  if (has_options_) {
    json += R"(,"options":[)";
    for (std::size_t option = 0; option < solution.size(); ++option) {
      if (solution[option] == 0) continue;
      append_number(json, static_cast<std::int64_t>(option + 1));
      json += ',';
    }
    close_with(json, ']');
  }
  json += '}';
}

std::string SolutionJson::str(const Assignment& solution) const {
  std::string json;
  append(json, solution);
  return json;
}

}  // namespace pzl
