// The start and the end of an expansion, and what becomes of its faults.
#include <fmt/core.h>

#include <algorithm>

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/expander.hpp"
#include "dsl/values/inspector.hpp"
#include "engine/model/visible.hpp"

namespace pzl::lang {
namespace {

struct TooManyErrors {};

// Where a diagnostic arises in the main file: at its own place, or at the `use` line that led
// there.
std::uint32_t main_offset(const Diagnostic& diagnostic) {
  if (diagnostic.span.file == 0) return diagnostic.span.begin;
  const bool led_here = !diagnostic.asides.empty() && diagnostic.asides.back().span.file == 0;
  return led_here ? diagnostic.asides.back().span.begin : 0;
}

}  // namespace

Expander::Expander(Foresight foresight, const LoadOptions& options, Inspector* inspector)
    : options_(options), session_(std::move(foresight), *options.stop) {
  if (options.surveys) session_.survey.emplace();
  session_.inspector = inspector;
}

std::optional<Loaded> Expander::expand(const Input& input) {
  Loaded loaded;
  try {
    if (attempt([&] { run_statements(sources_.read(input)); })) {
      if (session_.foresight_fell_short) return std::nullopt;
      finish(loaded);
    }
  } catch (const Refusal& limit) {
    report(error_at({}, limit.what()));
  } catch (const TooManyErrors&) {
    session_.diagnostics.push_back({Diagnostic::Severity::Note, {}, "there may be more errors"});
  } catch (const Stopped&) {
    if (!session_.inspector) throw;
    note_stop();
  }
  loaded.diagnostics = std::move(session_.diagnostics);
  if (!loaded.ok()) {
    std::erase_if(loaded.diagnostics, [](const Diagnostic& diagnostic) {
      return diagnostic.severity == Diagnostic::Severity::Warning;
    });
  }
  std::ranges::stable_sort(loaded.diagnostics, {}, [](const Diagnostic& diagnostic) {
    return diagnostic.span.file.valid() ? main_offset(diagnostic) : UINT32_MAX;
  });
  loaded.model = std::move(session_.model);
  loaded.survey = finish_survey(session_);
  loaded.params = params_.settable();
  Digest digest = sources_.digest();
  digest.add(params_.digest().high);
  digest.add(params_.digest().low);
  // A param's digest has a picture's marks, but not its blanks.
  for (const PictureFacts& picture : session_.pictures) {
    const auto [x, y, z] = picture.size;
    if (picture.size_read) digest.add(fmt::format("box({}, {}, {})", x, y, z));
  }
  loaded.fingerprint = fmt::format("{:016x}{:016x}", digest.high, digest.low);
  return loaded;
}

void Expander::note_stop() {
  session_.diagnostics.push_back({Diagnostic::Severity::Note, session_.here,
                                  "the file is slow to expand, so it was checked only up to here",
                                  "`pzl model` checks all of it", evaluator_.scopes.trail()});
}

Foresight Expander::foresight() {
  session_.foresight.texts = std::move(session_.model.texts);
  return std::move(session_.foresight);
}

bool Expander::attempt(const std::function<void()>& work) {
  const Scopes::State before = evaluator_.scopes.state();
  const std::size_t uses = params_.open_uses(), loops = loops_;
  if (session_.inspector) session_.inspector->begin_statement();
  try {
    work();
    return true;
  } catch (Fault& fault) {
    if (fault.kind != Fault::Kind::Echo) report(std::move(fault.diagnostic));
  }
  if (errors_ >= limits::kErrors) throw TooManyErrors();
  evaluator_.scopes.restore(before);
  params_.abandon_uses(uses);
  loops_ = loops;
  return false;
}

void Expander::report(Diagnostic diagnostic) {
  if (!diagnostic.span.file.valid()) diagnostic.span = session_.here;
  // A fault in a function is met again at each call.
  for (const Diagnostic& earlier : session_.diagnostics) {
    if (earlier.span.file == diagnostic.span.file && earlier.span.begin == diagnostic.span.begin &&
        earlier.message == diagnostic.message) {
      return;
    }
  }
  for (Diagnostic::Aside& link : evaluator_.scopes.trail())
    diagnostic.asides.push_back(std::move(link));
  if (session_.inspector) session_.inspector->note_error(diagnostic);
  session_.diagnostics.push_back(std::move(diagnostic));
  ++errors_;
}

bool Expander::has_errors() const {
  return std::ranges::any_of(session_.diagnostics, &Diagnostic::is_error);
}

void Expander::finish(Loaded& loaded) {
  Inspector* inspector = session_.inspector;
  if (inspector) {
    const auto is_param = [](const Syntax* statement) { return statement->form == Form::Param; };
    inspector->found.has_all_params =
        !session_.names_uncertain && std::ranges::none_of(failed_, is_param);
  }
  for (const Syntax* name : expectations_.names_set()) {
    attempt([&] { params_.check_settable(evaluator_.name_of(*name), name->span); });
  }
  session_.here = {};
  for (const Setting& setting : options_.settings) {
    attempt([&] { params_.check_settable(setting.name, {}); });
  }
  if (attempt([&] { unknowns_.finish(); })) attempt([&] { rules_.finish(); });
  attempt([&] { unknowns_.finish_regions(); });
  // After another error, a `values` line may have failed rather than be missing.
  if (session_.early_value_use && !(session_.puzzle_uncertain && has_errors()))
    report(*session_.early_value_use);
  if (!has_errors()) attempt([&] { pieces_.finish(); });
  // A file of definitions need seek nothing.
  if (inspector && inspector->purpose != Purpose::Puzzle && !session_.board &&
      session_.model.unknowns.empty()) {
    return;
  }
  if (!has_errors()) attempt([&] { check_something_is_sought(); });
  if (!has_errors()) attempt([&] { shows_.finish(); });
  if (!has_errors()) attempt([&] { drawings_.finish(rules_.given_places()); });
  if (has_errors()) return;
  warn_of_unread_marks();
  loaded.expectations = expectations_.finish();
  // Under an `expect` line's settings or on a sample, a rule may well have nothing to do.
  if (std::ranges::none_of(options_.settings, &Setting::is_expression) &&
      !(inspector && inspector->purpose == Purpose::Form)) {
    rules_.warn_of_idle_rules(sources_);
    warn_of_slips(evaluator_, sources_);
  }
}

void Expander::check_something_is_sought() const {
  const Model& model = session_.model;
  if (model.unknowns.empty() && !model.fills_board()) {
    fail_at(session_.board ? model.board_span : Span{FileId(0)},
            "there is nothing to find: the puzzle has no unknowns and no pieces",
            session_.board ? "fill the board with `values`, `tiles`, `links`, `regions` or `pieces`"
                           : "declare unknowns with `var`, or a `board` with `values` or `pieces`");
  }
  if (model.up_to != UpTo::None && !model.fills_board()) {
    fail_at(up_to_span_, "`up to` needs a board that holds values or pieces, links or regions",
            "motions leave `var`s alone: break their symmetry with a rule such as `require a < b`");
  }
  const auto helpers = static_cast<std::size_t>(std::ranges::count(model.helper_unknowns, true));
  if (helpers == model.unknowns.size() && !has_visible_board(model)) {
    fail_at(model.has_pieces()          ? model.pieces[0].span
            : model.has_values()        ? model.values_span
            : model.has_links()         ? model.links.span
            : model.joins.first.valid() ? model.regions_span
                                        : model.variables[0].span,
            "there is nothing to find: every unknown is a helper",
            "a solution is what is left without the helpers: take `helper` off some line");
  }
  if (model.up_to != UpTo::None && !has_visible_board(model)) {
    fail_at(up_to_span_, "`up to` needs something on the board that is no helper",
            "motions move only what lies on the board: take `helper` off some of that");
  }
}

void Expander::warn_of_unread_marks() {
  for (const PictureFacts& picture : session_.pictures) {
    if (picture.marks_read || !picture.value_use.file.valid()) continue;
    session_.warn(picture.value_use,
                  "a cell here stands for the value on the board, and the numbers in its picture "
                  "are never read",
                  "for the number in the picture write `c.mark`; to fix values, write `givens`");
  }
}

}  // namespace pzl::lang
