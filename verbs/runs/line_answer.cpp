#include "verbs/runs/line_answer.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/unicode.hpp"
#include "engine/make/random_solution.hpp"
#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"
#include "show/explain/slot_names.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostKeptText = 1 << 20;

// Plain `solve` prints no count, so one solution is all that it needs.
SolveOptions batch_options(SolveOptions search, const Options& flags, LineTask task) {
  if (task == LineTask::Solve && !flags.all && !flags.limit && !flags.json) search.limit = 1;
  return search;
}

}  // namespace

LineRules::LineRules(const Command& command, const SolveOptions& search, LineTask task,
                     const Run& of_run, const LineFeed& lines)
    : messages(command.messages()),
      run(of_run),
      feed(lines),
      counts(task == LineTask::Count),
      json(command.options().json),
      shows_one(command.options().limit ? command.options().limit == 1 : !command.options().all),
      seed(command.options().seed),
      columns(run.columns()),
      compiled(run.puzzle.model, command.stop()),
      options(batch_options(search, command.options(), task)),
      solution_json(run.puzzle),
      shows(run.puzzle.model) {
  // An engine that does not fit is refused before any output.
  compiled.engine(compiled.first_method(options.engine));
  compiled.ledger().note_saving("one run per line, with the rules compiled once");
  const Model& model = run.puzzle.model;
  const SlotNames names(model);
  lists_links = has_visible_links(model) && names.is_built_in("links");
  lists_regions = has_visible_regions(model) && names.is_built_in("regions");
  if (!has_visible_values(model)) return;
  const Domain& domain = model.domains[model.board_domain];
  for (const Integer& value : domain.values) {
    marks.push_back(printable(value_name(model, domain.sort, value)));
  }
  if (std::ranges::all_of(marks, [](const std::string& mark) { return mark.size() == 1; })) {
    for (const std::string& mark : marks) short_marks += mark;
  }
}

void LineRules::append_solution(std::string& text, const Assignment& solution) const {
  const Model& model = run.puzzle.model;
  const std::size_t cells = has_visible_values(model) ? model.cells.size() : 0, start = text.size();
  if (short_marks.empty()) {
    for (std::size_t i = 0; i < cells; ++i)
      text.append(i > 0 ? " " : "").append(marks[solution[i]]);
  } else {
    text.resize(text.size() + cells);
    std::transform(solution.data(), solution.data() + cells, text.data() + text.size() - cells,
                   [table = short_marks.data()](SlotValue value) { return table[value]; });
  }
  for (SlotId slot(cells); model.is_unknown(slot); ++slot.index) {
    if (model.is_helper(slot) || (lists_links && model.links.holds(slot)) ||
        (lists_regions && model.joins.holds(slot)))
      continue;
    text += '\t' + printable(slot_name(model, slot) + " = " +
                             slot_value_name(model, slot, solution[slot]));
  }
  if (lists_links) {
    const auto value = [&](std::size_t i) {
      return slot_value_name(model, model.links.slot(i), solution[model.links.slot(i)]);
    };
    text += "\tlinks = [" + elided(model.links.ends.size(), SIZE_MAX, value) + ']';
  }
  if (lists_regions) {
    const auto region = [](const std::vector<CellId>& members) {
      return '[' + joined(members, json_number) + ']';
    };
    text += "\tregions = [" + joined(regions_in(model, solution), region) + ']';
  }
  for (const PlacementId placement : visible_placements(model, solution)) {
    text += '\t' + printable(placement_name(model, placement));
  }
  for (const std::string& line : shows.lines(solution)) text += '\t' + line;
  if (const std::optional<Objective>& goal = model.objective) {
    text += "\tbest: " + goal->value_of(node_values(model, solution)[goal->cost]).str();
  }
  if (cells == 0) text.erase(start, 1);
}

LineAnswerer::LineAnswerer(const LineRules& rules) : rules_(rules) {
  if (!rules.seed) bulk_.emplace(rules.compiled, rules.options, !rules.counts);
}

double LineAnswerer::answer(std::span<const PuzzleLine> lines, LineAnswers& answers,
                            const std::function<bool()>& spill) {
  std::map<std::size_t, FileFault> faults;
  givens_.resize(std::max(givens_.size(), lines.size()));
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (std::optional<FileFault> fault = read_givens(lines[at], givens_[at - faults.size()]))
      faults.emplace(at, std::move(*fault));
  }
  const double together =
      bulk_ ? bulk_->look_at({givens_.data(), lines.size() - faults.size()}) : 0;
  for (std::size_t at = 0, part = 0; at < lines.size() && !answers.stopped; ++at) {
    if (faults.contains(at)) {
      report(faults.at(at), lines[at].number, answers);
    } else {
      conclude(rules_.counts ? run(part, nullptr) : solve(part, answers, spill), lines[at].number,
               answers);
      ++part;
    }
  }
  return together;
}

std::optional<FileFault> LineAnswerer::read_givens(const PuzzleLine& line, Part& givens) const {
  if (line.fault) return *line.fault;
  try {
    rules_.feed.read_givens(line.picture, givens);
  } catch (const Refusal& error) {
    const TextLine text{line.number, line.picture};
    return fault_in_line(rules_.feed.file.name(), text, text.text, error.what());
  }
  return std::nullopt;
}

Outcome LineAnswerer::run(std::size_t part, const SolutionVisitor* visit) {
  std::optional<Outcome> known = bulk_ ? bulk_->answer(part, visit) : std::nullopt;
  if (known) return std::move(*known);
  if (!batch_) batch_.emplace(rules_.compiled, rules_.options);
  Outcome outcome = batch_->run(givens_[part], visit);
  // Which lines the lanes leave depends on the lines around, and the name must not.
  if (bulk_) outcome.engine = bulk_->engine().value_or(outcome.engine);
  return outcome;
}

// A bad line has its line of output too, so that the answers stay in step with the puzzles.
void LineAnswerer::report(const FileFault& fault, std::uint64_t number,
                          LineAnswers& answers) const {
  answers.messages += rules_.messages.text_of(fault.diagnostic, fault.files);
  if (!fault.diagnostic.is_error()) return;
  answers.status = worst(answers.status, Status::BadInput);
  JsonObject error("error");
  error.number("line", number).text("message", fault.diagnostic.message);
  answers.text += rules_.json ? error.line() : rules_.columns + "error\n";
}

Outcome LineAnswerer::solve(std::size_t part, LineAnswers& answers,
                            const std::function<bool()>& spill) {
  struct {
    LineAnswers& answers;
    const std::function<bool()>& spill;
    std::uint64_t found = 0;
  } listing{answers, spill};
  // With two captures, the visitor needs no allocation.
  const SolutionVisitor visit = [this, &listing](const Assignment& solution) {
    if (++listing.found > 1 && rules_.shows_one) return false;
    std::string& text = listing.answers.text;
    if (rules_.json) {
      rules_.solution_json.append(text, solution);
    } else {
      rules_.append_solution(text += rules_.columns, solution);
    }
    text += '\n';
    return text.size() < kMostKeptText || listing.spill();
  };
  if (rules_.seed) {
    SolveOptions alone = rules_.options;
    alone.forced = givens_[part];
    alone.memory /= std::max(1U, std::exchange(alone.threads, 1));
    Outcome picked = list_one_at_random(rules_.compiled, alone, *rules_.seed, visit);
    if (picked.count == 0 || alone.limit) return picked;
  } else if (Outcome listed = run(part, &visit); listing.found < 2 || !rules_.shows_one) {
    return listed;
  }
  Outcome counted = run(part, nullptr);
  counted.count = std::max(counted.count, Integer(listing.found));
  return counted;
}

void LineAnswerer::conclude(const Outcome& outcome, std::uint64_t number,
                            LineAnswers& answers) const {
  answers.stopped = outcome.status == Outcome::Status::Stopped;
  if (answers.stopped) {
    answers.status = worst(answers.status, Status::Stopped);
  } else if (!rules_.counts && outcome.count == 0) {
    answers.status = worst(answers.status, Status::Failed);
  }
  const Puzzle& puzzle = rules_.run.puzzle;
  if (rules_.json) {
    answers.text += summary_json(puzzle, outcome).number("line", number).line();
  } else if (rules_.counts) {
    answers.text.append(rules_.columns).append(count_text(outcome)) += '\n';
  } else if (outcome.count == 0 || !rules_.shows_one) {
    answers.text.append(rules_.columns).append(closing_text(outcome, puzzle.model.up_to, ", ")) +=
        '\n';
  }
}

}  // namespace pzl
