#include "dsl/values/describe.hpp"

#include "base/wording.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

// A larger number is not worth turning into digits.
constexpr std::size_t kBriefNumberBytes = 240;

std::string scalar_literal(const Session& session, const Value& value) {
  if (const bool* truth = value.as<bool>()) return *truth ? "true" : "false";
  if (const Text* text = value.as<Text>()) return '"' + session.text(text->id) + '"';
  if (const RatioPtr* ratio = value.as<RatioPtr>()) {
    return (*ratio)->top.str() + '/' + (*ratio)->bottom.str();
  }
  return value.get<Integer>().str();
}

std::string brief_scalar(const Session& session, const Value& value) {
  const Model& model = session.model;
  if (const Place* place = value.as<Place>()) {
    const CellId cell = session.board ? session.board->region.find(place->at()) : CellId();
    return cell.valid() ? abridged(cell_name(model, cell))
                        : "cell" + point_name(model, place->at());
  }
  if (const Link* link = value.as<Link>())
    return abridged(slot_name(model, model.links.slot(link->index)));
  if (const Text* text = value.as<Text>()) return '"' + abridged(session.text(text->id)) + '"';
  if (value.extra_bytes() > kBriefNumberBytes) return "(a long number)";
  if (value.is_plain()) return abridged(scalar_literal(session, value));
  const Term* term = value.as<Term>();
  if (term && term->bottom == session.one && model.graph.op(term->top) == Op::Unknown) {
    return abridged(slot_name(model, leaf_slot(model, term->top)));
  }
  return "(an expression)";
}

void append_brief(const Session& session, const Value& value, std::size_t room, std::string& text) {
  const ListPtr* list = value.as<ListPtr>();
  if (!list) {
    text += brief_scalar(session, value);
    return;
  }
  text += '[';
  for (std::size_t i = 0; i < (*list)->size(); ++i) {
    if (i > 0) text += ", ";
    if (text.size() >= room) {
      text += "...";
      break;
    }
    append_brief(session, (**list)[i], room, text);
  }
  text += ']';
}

void append_literal(Session& session, const Value& value, std::string& text) {
  const ListPtr* list = value.as<ListPtr>();
  session.budget.foresee(4 * text.size());
  if (!list) {
    const std::string scalar = scalar_literal(session, value);
    session.budget.work(4 + scalar.size() / 4);
    text += scalar;
    return;
  }
  text += '[';
  for (std::size_t i = 0; i < (*list)->size(); ++i) {
    if (i > 0) text += ", ";
    append_literal(session, (**list)[i], text);
  }
  text += ']';
}

}  // namespace

std::string kind_of(const Session& session, const Value& value) {
  if (const ListPtr* list = value.as<ListPtr>()) {
    return !(*list)->empty() && (*list)->has_only_cells() ? "a list of cells" : "a list";
  }
  if (value.is_listlike()) return "a list that unknowns choose";
  if (value.is<SiftedPtr>()) return "a list whose filter reads unknowns";
  if (value.is_celllike()) return value.is<Place>() ? "a cell" : "a cell that unknowns choose";
  if (value.is<Link>()) return "a link";
  if (value.is_truth()) return "a truth value";
  if (const Term* term = value.as<Term>(); term && term->is_text != session.no) {
    return term->is_text == session.yes ? "a string" : "a value that can be a string";
  }
  if (value.is<RatioPtr>()) return "a fraction";
  return value.is<Text>() ? "a string" : "a number";
}

std::string brief(const Session& session, const Value& value, std::size_t room) {
  std::string text;
  append_brief(session, value, room, text);
  return text;
}

std::string literal(Session& session, const Value& value) {
  std::string text;
  append_literal(session, value, text);
  return text;
}

std::string bare_literal(Session& session, const Value& value) {
  return value.is<Text>() ? session.text(value.get<Text>().id) : literal(session, value);
}

}  // namespace pzl::lang
