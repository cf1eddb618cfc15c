#include "show/answers/diagram_answer.hpp"

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "show/draw/open_values.hpp"
#include "show/draw/scan.hpp"

namespace pzl {
namespace {

using diagram::Place;
using diagram::Tells;

// What the draft says of the unknowns, as far as those are their values.
Assignment drafted_position(const AnswerDraft& draft) {
  const Model& model = draft.model();
  Assignment slots(model.slot_count(), kOpen);
  for (SlotId slot(0); model.is_unknown(slot); ++slot.index) {
    const std::optional<std::string>& name = draft.answer().values[slot];
    if (name) slots[slot] = draft.words().value(slot, *name);
  }
  return slots;
}

// Gives each outline the label of the piece that fits it, or else of one that could be meant.
// On a page that is only begun, the others are still open.
std::vector<std::string> labels_by_outline(const diagram::Diagram& diagram, const Gaps& gaps,
                                           bool is_begun) {
  const Model& model = diagram.model;
  DisjointSets outlines(model.cells.size());
  for (const auto& [a, b] : gaps) outlines.join(a, b);
  std::vector<std::vector<CellId>> members(model.cells.size());
  for (CellId cell(0); cell < members.size(); ++cell.index)
    members[outlines.leader(cell)].push_back(cell);
  std::vector<std::string> by_leader(members.size());
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const std::size_t leader = outlines.leader(model.cells_of(id)[0]);
    const bool fits = std::ranges::equal(model.cells_of(id), members[leader]);
    if (fits || (!is_begun && by_leader[leader].empty() &&
                 model.cells_of(id).size() == members[leader].size()))
      by_leader[leader] = diagram.pieces[model.placements[id].piece].key;
  }
  return mapped(indices(members.size()), [&](std::uint32_t cell) {
    const std::size_t leader = outlines.leader(cell);
    if (!by_leader[leader].empty()) return by_leader[leader];
    if (is_begun) return std::string(kOpenLabel);
    return members[leader].size() == 1 ? std::string(kBareLabel) : diagram.pieces[0].key;
  });
}

}  // namespace

DiagramAnswer::DiagramAnswer(std::string_view text, const Model& model, const Drawer& drawer,
                             bool are_blanks_open)
    : text_(text), model_(model), diagram_(drawer.diagram()), are_blanks_open_(are_blanks_open) {
  const auto may_be_wall = [](char c) {
    return (c & 0x80) != 0 || c == '+' || c == '\\' || c == ':';
  };
  may_show_clues_ = !model.clues.empty() && std::ranges::any_of(text, may_be_wall);
}

std::size_t DiagramAnswer::take(std::span<const Span> lines) {
  if (misfit_.file.valid() && lines[0].end < misfit_.begin) return 0;
  const std::string_view rest = text_.substr(lines[0].begin, lines.back().end - lines[0].begin);
  // Where `solve` draws plain pictures, only `draw` has a rim.
  const auto starts_with = [&](const char* rim) {
    return diagram::without_blanks(rest.substr(0, lines[0].end - lines[0].begin)).starts_with(rim);
  };
  if (!diagram_ && diagram::may_be_diagram(model_) &&
      (may_show_clues_ || std::ranges::any_of(std::array{"┏━", "+-", "╱ ", "/ "}, starts_with))) {
    diagram_ = std::make_shared<const diagram::Diagram>(model_, false);
  }
  if (!diagram_) return 0;
  diagram::Sighting sighting = find_diagram(*diagram_, rest);
  if (!sighting.is_whole) {
    if (sighting.lines <= lines_before_misfit_) return 0;
    lines_before_misfit_ = sighting.lines;
    misfit_ = span_of(sighting.misfit);
    return 0;
  }
  if (found_) refuse_second_board(lines[0]);
  first_line_ = lines[0];
  found_ = std::move(sighting);
  return std::min(found_->lines, lines.size());
}

void DiagramAnswer::report_misfit() const {
  if (lines_before_misfit_ == 0 || found_) return;
  lang::fail_at(misfit_, "here the drawing stops being one of this puzzle",
                "keep the clues and columns of what `pzl draw` or `pzl solve` prints");
}

bool DiagramAnswer::has_question_mark() const {
  const auto asks = [&](const Tells& tells) {
    return !tells.points.empty() && tells.read(found_->canvas) == Tells::kUnknown;
  };
  return std::ranges::any_of(found_->readings, &diagram::PlaceReading::asks) ||
         std::ranges::any_of(diagram_->link_tells, asks) ||
         std::ranges::any_of(diagram_->join_tells, asks);
}

void DiagramAnswer::read_into(AnswerDraft& draft) const {
  if (has_visible_board(model_)) draft.count_as_answer();
  const bool skips_blanks = are_blanks_open_ && !draft.answer().asks && !has_question_mark();
  read_values(skips_blanks, draft);
  if (diagram_->has_steps) {
    read_steps(skips_blanks, draft);
  } else {
    read_pairs(model_.links, diagram_->link_tells, skips_blanks, draft);
  }
  read_pairs(model_.joins, diagram_->join_tells, skips_blanks, draft);
  if (has_visible_pieces(model_)) read_pieces(skips_blanks, draft);
  // Whoever fills in a cell need not mend its borders at once.
  if (model_.regions == Regions::ByValue && !diagram_->has_outlines && !are_blanks_open_)
    check_borders(draft);
  if (!diagram_->conditions.empty()) check_marks(draft);
}

void DiagramAnswer::forget() {
  found_.reset();
  misfit_ = {};
  lines_before_misfit_ = 0;
}

void DiagramAnswer::read_values(bool skips_blanks, AnswerDraft& draft) const {
  const diagram::ValueFaces& faces = diagram_->values;
  for (std::size_t i = 0; i < diagram_->places.size(); ++i) {
    if (diagram_->places[i].role != Place::Role::Value) continue;
    const SlotId slot(diagram_->places[i].cell);
    const std::string_view word = found_->readings[i].word;
    const std::vector<SlotValue>& values = found_->readings[i].values;
    const bool is_untouched = found_->readings[i].is_untouched;
    // A line under the board may say what its clue hides.
    if (is_untouched && !diagram_->places[i].marks.empty() && draft.mentions(slot) &&
        !draft.answer().values[slot])
      continue;
    if ((is_untouched && skips_blanks) ||
        (values.empty() && (found_->readings[i].is_known || word.empty()))) {
      draft.leave_open();
    } else if (values.size() == 1) {
      draft.set_value(slot, slot_value_name(model_, slot, values[0]), span_of(word));
    } else if (values.empty()) {
      draft.set_value(slot, word, span_of(word));
    } else {
      const bool may_be_plain =
          !std::ranges::all_of(values, [&](SlotValue one) { return faces.has_look(one); });
      const auto others =
          may_be_plain ? faces.samples() : indices(model_.domain(slot).values.size());
      draft.hide(slot, filtered(others, [&](SlotValue value) {
                   return !std::ranges::binary_search(values, value);
                 }));
    }
  }
}

void DiagramAnswer::read_pairs(const PairSlots& pairs, const std::vector<Tells>& all,
                               bool skips_blanks, AnswerDraft& draft) const {
  const bool is_border = &pairs == &model_.joins;
  for (std::size_t pair = 0; pair < all.size(); ++pair) {
    const SlotId slot = pairs.slot(pair);
    if (draft.mentions(slot)) continue;
    int told = all[pair].read(found_->canvas);
    const auto is_crossed_out = [&](const auto& point) {
      return found_->canvas.glyph(point.first) == "x" || found_->canvas.glyph(point.first) == "×";
    };
    if (skips_blanks && (told == 0 || all[pair].points.empty()) &&
        std::ranges::none_of(all[pair].points, is_crossed_out))
      told = Tells::kUnknown;
    if (told == Tells::kInPart) {
      draft.contradict(fmt::format(
          "the {} between {} and {} is drawn only in part", is_border ? "border" : "line",
          cell_name(model_, pairs.ends[pair][0]), cell_name(model_, pairs.ends[pair][1])));
      told = 0;
    }
    draft.set_value(slot,
                    told == Tells::kUnknown
                        ? std::string(kOpenLabel)
                        : std::to_string(is_border ? (told == 0 ? 1 : 0) : told),
                    first_line_);
  }
}

void DiagramAnswer::read_steps(bool skips_blanks, AnswerDraft& draft) const {
  std::map<Integer, std::size_t> places;  // By step.
  bool is_whole = !skips_blanks;
  for (std::size_t i = 0; i < diagram_->places.size(); ++i) {
    const std::string_view word = found_->readings[i].word;
    if (diagram_->places[i].role != Place::Role::Step || word.empty()) continue;
    const std::optional<Integer> step = Integer::parse(word);
    if (word == kOpenLabel) {
      is_whole = false;
      draft.leave_open();
    } else if (!step) {
      lang::fail_at(span_of(word), "expected this cell's number along the path");
    } else if (!places.emplace(*step, i).second) {
      draft.contradict("two cells have the number " + step->str());
    }
  }
  for (const auto& [step, place] : places) {
    const auto next = places.find(step + 1);
    if (next == places.end()) continue;
    const CellId a = diagram_->places[place].cell, b = diagram_->places[next->second].cell;
    const SlotId link = model_.links.find(a, b);
    if (!link.valid()) {
      draft.contradict(fmt::format("no link leads from {} at {} to {} at {}", step.str(),
                                   cell_name(model_, a), next->first.str(), cell_name(model_, b)));
    } else if (!draft.mentions(link)) {
      draft.set_value(link, "1", first_line_);
    }
  }
  for (SlotId link = model_.links.first; is_whole && model_.links.holds(link); ++link.index) {
    if (!draft.mentions(link)) draft.set_value(link, "0", first_line_);
  }
}

void DiagramAnswer::read_pieces(bool skips_blanks, AnswerDraft& draft) const {
  Gaps gaps;
  for (const diagram::Wall& wall : diagram_->walls) {
    if (wall.beyond.valid() && wall.is_of_pieces && wall.tells.read(found_->canvas) == 0)
      gaps.emplace_back(wall.cell, wall.beyond);
  }
  std::vector<std::string> labels(model_.cells.size(), std::string(kOpenLabel));
  if (diagram_->has_bare_pieces) labels = labels_by_outline(*diagram_, gaps, skips_blanks);
  for (std::size_t i = 0; i < diagram_->places.size(); ++i) {
    const Place& place = diagram_->places[i];
    const std::string_view word = found_->readings[i].word;
    if (place.role != Place::Role::Piece || word.empty()) continue;
    if (!diagram_->has_bare_pieces) {
      drop_sign(labels[place.cell] = word, diagram_->flavours, diagram_->points[place.cell]);
    } else if (found_->readings[i].asks || draft.mentions(model_.cover_slot(place.cell))) {
      labels[place.cell] = kOpenLabel;
    }
  }
  Drawer::Reading reading;
  read_copies(model_, diagram_->pieces, labels, gaps, reading);
  draft.set_pieces(reading);
}

// The values make the regions. Their borders may be left as `draw` has them: all there, or none.
void DiagramAnswer::check_borders(AnswerDraft& draft) const {
  const Assignment slots = drafted_position(draft);
  std::array<bool, 2> has_some{};
  const diagram::Wall* wrong = nullptr;
  for (const diagram::Wall& wall : diagram_->walls) {
    const int strands = wall.tells.read(found_->canvas);
    if (!wall.beyond.valid() || strands == Tells::kUnknown) continue;
    const bool is_drawn = strands > 0;
    if (!wall.is_seam) has_some[is_drawn] = true;
    const SlotValue a = slots[wall.cell], b = slots[wall.beyond];
    if (wrong || a == kOpen || b == kOpen || !wall.is_between_neighbours) continue;
    const bool have_looks = diagram_->values.has_look(a) && diagram_->values.has_look(b);
    if (is_drawn != (a != b && !have_looks)) wrong = &wall;
  }
  if (!wrong || !has_some[0] || !has_some[1]) return;
  draft.contradict(fmt::format("the border between {} and {} does not agree with their values",
                               cell_name(model_, wrong->cell), cell_name(model_, wrong->beyond)));
}

// A mark that is there if an unknown has one value gives that value, as a queen gives her column.
void DiagramAnswer::check_marks(AnswerDraft& draft) const {
  const Graph& graph = model_.graph;
  for (const diagram::PlaceReading& reading : found_->readings) {
    for (const auto& [node, is_there] : reading.conditions) {
      if (!is_there || graph.op(node) != Op::Equal) continue;
      NodeId unknown = graph.operands(node)[0], value = graph.operands(node)[1];
      if (graph.is_constant(unknown)) std::swap(unknown, value);
      if (graph.op(unknown) != Op::Unknown || !graph.is_constant(value)) continue;
      const SlotId slot = leaf_slot(model_, unknown);
      if (!draft.answer().values[slot])
        draft.set_value(slot, value_name(model_, model_.domain(slot).sort, graph.low(value)),
                        first_line_);
    }
  }
  const OpenValues known(model_, diagram_->conditions, drafted_position(draft));
  for (std::size_t i = 0; i < found_->readings.size(); ++i) {
    for (const auto& [node, is_there] : found_->readings[i].conditions) {
      const std::optional<Integer>& value = known.of(node);
      if (!value || (*value != 0) == is_there) continue;
      return draft.contradict(fmt::format("by the values, there is {} mark at {}",
                                          is_there ? "no" : "a",
                                          point_name(model_, diagram_->places[i].marks[0].at)));
    }
  }
}

}  // namespace pzl
