#include "dsl/statements/expander.hpp"

#include <fmt/core.h>

#include <map>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/inspector.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

// Per board cell, a number for its mark among the cells after `keeping`; 0 if it is not there.
std::vector<std::uint32_t> kept_colours(Evaluator& evaluator, const Syntax& statement) {
  Session& session = evaluator.session;
  std::vector<std::uint32_t> colours(session.model.cells.size());
  session.budget.work(colours.size());
  if (statement.count == 1) return colours;
  const ListPtr cells = as_cells(session, evaluator.evaluate(statement[1]));
  session.here = statement[1].span;
  const Region& region = session.need_board().region;
  std::map<Key, std::uint32_t> numbers;
  for (const Place& place : distinct_places(session, *cells)) {
    const CellId cell = region.find(place.at());
    if (!cell.valid()) {
      fail("the kept cell " + point_name(session.model, place.at()) + " is off the board");
    }
    colours[cell] = numbers.emplace(read_mark(session, place), numbers.size() + 1).first->second;
  }
  return colours;
}

}  // namespace

void Expander::run_statements(const Syntax& block) {
  evaluator_.scopes.enter_step();
  for (const Syntax& statement : block.children()) {
    session_.here = statement.span;
    session_.budget.work(3);
    const bool hopeless = statement.form == Form::Broken || failed_.contains(&statement);
    if (hopeless || !attempt([&] { run(statement); })) {
      failed_.insert(&statement);
      session_.budget.work((statement.span.end - statement.span.begin) / 4);
      contain_failure(evaluator_, statement);
      if (statement.form == Form::Param) params_.note_failed(evaluator_.name_of(statement[0]));
    } else if (loops_ == 0) {
      name_lists(statement);
    }
  }
  evaluator_.scopes.leave_step();
}

void Expander::run_block(const Syntax& block) {
  const Scopes::State outside = evaluator_.scopes.open();
  run_statements(block);
  evaluator_.scopes.restore(outside);
}

void Expander::run(const Syntax& statement) {
  const bool in_main_file = statement.span.file == 0;
  switch (statement.form) {
    case Form::Puzzle:
      return in_main_file ? set_title(statement) : void();
    case Form::Expect:
      return in_main_file ? expectations_.declare(statement) : void();
    case Form::Param:
      return params_.declare(statement);
    case Form::Use:
      return run_use(statement);
    case Form::Lattice:
      return lattices_.declare(statement);
    case Form::Board:
      return unknowns_.declare_board(statement);
    case Form::Values:
    case Form::Tiles:
      return unknowns_.declare_values(statement);
    case Form::Var:
      return unknowns_.declare_variables(statement);
    case Form::Links:
      return unknowns_.declare_links(statement);
    case Form::Regions:
      return unknowns_.declare_regions(statement);
    case Form::Wrap:
      return declare_wrap(evaluator_, statement);
    case Form::Draw:
      return drawings_.declare(statement);
    case Form::Piece:
      return pieces_.declare_piece(statement);
    case Form::Pieces:
      return pieces_.declare_pieces(statement);
    case Form::Optional:
      return pieces_.declare_optional(statement);
    case Form::Givens:
      return rules_.declare_givens(statement);
    case Form::Require:
      return rules_.declare_require(statement);
    case Form::Objective:
      return declare_objective(evaluator_, statement);
    case Form::Show:
      return shows_.declare(statement);
    case Form::For:
      return run_for(statement);
    case Form::If:
      return run_if(statement);
    case Form::UpTo:
      return set_up_to(statement);
    default:
      return declare_name(statement);
  }
}

void Expander::run_for(const Syntax& statement) {
  bool ran = false;
  const bool switched = evaluator_.for_each_round(statement[0], [&] {
    ran = true;
    ++loops_;
    run_block(statement[1]);
    --loops_;
  });
  rules_.note_branching(statement, ran || switched);
}

void Expander::run_if(const Syntax& statement) {
  const std::uint64_t switches = evaluator_.switches_read;
  std::size_t at = 0;
  while (at + 1 < statement.count &&
         !constant_truth(session_, evaluator_.evaluate(statement[at]), "the condition of `if`")) {
    at += 2;
  }
  const bool ran = at < statement.count;
  // Outside a loop, `if` is itself a switch.
  if (loops_ > 0) rules_.note_branching(statement, ran || evaluator_.switches_read != switches);
  if (ran) run_block(at + 1 < statement.count ? statement[at + 1] : statement[at]);
}

void Expander::run_use(const Syntax& statement) {
  const Text path = constant_text(session_, evaluator_.evaluate(statement[0]), "the file to use");
  const std::optional<Input> input = sources_.find(session_.text(path.id), statement.span.file);
  if (!input) {
    if (statement.count == 1) return;
    fail_at(statement[1].span, "this file has already been read, so `with` cannot set its params",
            "a file is read once: put `with` on the first `use` of it");
  }
  if (params_.open_uses() == limits::kNesting) {
    throw Refusal(fmt::format("`use` lines nest more than {} deep, the limit", limits::kNesting));
  }
  params_.begin_use(statement.children().subspan(1));
  Scopes::State outside = evaluator_.scopes.state();
  evaluator_.scopes.add_link(Context::Kind::Use, statement.span, input->name);
  if (session_.inspector) session_.inspector->note_use(statement.span);
  run_statements(sources_.read(*input));
  // The file's names stay; only its link in the trail goes.
  outside.bindings = evaluator_.scopes.state().bindings;
  evaluator_.scopes.restore(outside);
  params_.end_use();
}

// `let` or `def`.
void Expander::declare_name(const Syntax& statement) {
  Binding binding{statement[0].symbol(), statement[0].span};
  if (statement.form == Form::Def) {
    evaluator_.check_names(statement);
    binding.def = &statement;
  } else {
    const std::uint64_t switches = evaluator_.switches_read;
    binding.value = evaluator_.evaluate(statement[1]);
    binding.is_switch = statement[1].form == Form::Word || evaluator_.switches_read != switches;
  }
  evaluator_.scopes.declare(std::move(binding));
}

// Not for a name in a loop, which stands for many lists.
void Expander::name_lists(const Syntax& statement) {
  if (statement.form == Form::Let || statement.form == Form::Param)
    evaluator_.name_list(statement[0]);
  for (const Syntax& child : statement.children()) {
    if (child.form == Form::Unknown) evaluator_.name_list(child[0]);
  }
}

void Expander::set_title(const Syntax& statement) {
  if (title_span_.file.valid())
    fail_repeated(statement.span, title_span_, "the puzzle already has a title");
  const Text title = constant_text(session_, evaluator_.evaluate(statement[0]), "the title");
  session_.model.title = session_.text(title.id);
  title_span_ = statement.span;
}

// The main file overrides the files that it uses, wherever its line stands.
void Expander::set_up_to(const Syntax& statement) {
  const UpTo up_to = up_to_of(statement);
  const std::vector<std::uint32_t> colours = kept_colours(evaluator_, statement);
  std::vector<Cell>& cells = session_.model.cells;
  if (up_to_span_.file == statement.span.file &&
      (up_to != session_.model.up_to || colours != mapped(cells, &Cell::colour))) {
    fail_repeated(statement.span, up_to_span_, "this `up to` line contradicts an earlier one");
  }
  if (up_to_span_.file == 0) return;
  session_.model.up_to = up_to;
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i].colour = colours[i];
  up_to_span_ = statement.span;
}

}  // namespace pzl::lang
