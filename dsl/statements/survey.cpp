// Fills in the MarkSurvey, if one is being taken.
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operands.hpp"

namespace pzl::lang {
namespace {

std::vector<MarkSurvey::Reading> readings_at(Evaluator& evaluator, const Syntax& function,
                                             Place place) {
  Session& session = evaluator.session;
  const Scopes::State outside = evaluator.scopes.state();
  std::vector<MarkSurvey::Reading> readings;
  try {
    Term term = term_of(session, evaluator.call_on_cell(function, place, session.here));
    if (term.bottom != session.one) {
      const NodeId is_whole = session.make(Op::Divides, {term.bottom, term.top});
      term.defined = all_node(session, {term.defined, is_whole});
      term.top = session.make(Op::Divide, {term.top, term.bottom});
    }
    for (const bool is_text : {false, true}) {
      const NodeId has_sort = is_text ? term.is_text : not_node(session, term.is_text);
      const NodeId is_defined = all_node(session, {term.defined, has_sort});
      if (is_defined != session.no) readings.push_back({term.top, is_defined, is_text});
    }
  } catch (const Fault&) {
    evaluator.scopes.restore(outside);
  }
  return readings;
}

}  // namespace

void survey_marks(Evaluator& evaluator, const List& cells, const Syntax* function,
                  bool is_expected) {
  Session& session = evaluator.session;
  if (!session.survey) return;
  const Span here = session.here;
  if (!function && !is_expected && cells.picture().valid())
    session.pictures[cells.picture()].is_all_givens = true;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Place place = given_place(session, cells, i);
    const Span typed = session.marks[place.mark].span;
    if (typed.file != 0) continue;
    MarkSurvey::Use use{typed.begin, place.at(), {}, is_expected, function != nullptr};
    if (session.board) use.cell = session.board->region.find(place.at());
    if (function) use.readings = readings_at(evaluator, *function, place);
    session.survey->uses.push_back(std::move(use));
  }
  session.here = here;
}

std::optional<MarkSurvey> finish_survey(Session& session) {
  for (const PictureFacts& picture : session.pictures) {
    if (session.survey && picture.source.file == 0)
      session.survey->pictures.push_back({picture.source, picture.is_all_givens});
  }
  return std::move(session.survey);
}

}  // namespace pzl::lang
