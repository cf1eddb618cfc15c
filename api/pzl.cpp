#include "pzl/pzl.hpp"

#include <algorithm>
#include <thread>

#include "base/mapped.hpp"
#include "dsl/disk.hpp"
#include "dsl/load.hpp"
#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {
namespace {

std::string rendered(const Loaded& loaded, Diagnostic::Severity severity) {
  std::string text;
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    if (diagnostic.severity == severity) text += render(diagnostic, loaded.model.files, false);
  }
  return text;
}

Loaded load_or_throw(const Input& input, const Puzzle::Params& params, const Stop& stop) {
  const DiskReader disk;
  LoadOptions options{.stop = &stop, .files = &disk};
  for (const auto& [name, text] : params) options.settings.push_back({name, text});
  try {
    stop.throw_if_requested();
    Loaded loaded = load(input, options);
    if (!loaded.ok()) throw Error(rendered(loaded, Diagnostic::Severity::Error));
    return loaded;
  } catch (const Stopped&) {
    throw Cancelled();
  }
}

std::string file_bytes(const std::string& path) {
  try {
    return read_from_disk(path);
  } catch (const Refusal& cause) {
    throw Error("cannot read " + path + ": " + cause.what());
  }
}

Puzzle::FullSolution in_words(const Model& model, const Assignment& assignment) {
  const auto values = [&](std::size_t first, std::size_t count) {
    std::vector<std::string> names;
    for (SlotId slot(first); slot < first + count; ++slot.index) {
      names.push_back(slot_value_name(model, slot, assignment[slot]));
    }
    return names;
  };
  Puzzle::FullSolution solution;
  if (has_visible_values(model)) solution.values = values(0, model.cells.size());
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) continue;
    solution.vars[variable.name] = values(variable.first, variable.size);
  }
  for (const PlacementId id : visible_placements(model, assignment)) {
    const std::span<const CellId> cells = model.cells_of(id);
    solution.placements.push_back(
        {model.texts[model.pieces[model.placements[id].piece].name], {cells.begin(), cells.end()}});
  }
  if (has_visible_links(model)) solution.links = values(model.links.first, model.links.ends.size());
  if (has_visible_regions(model)) {
    for (const std::vector<CellId>& region : regions_in(model, assignment))
      solution.regions.emplace_back(region.begin(), region.end());
  }
  return solution;
}

SolveOptions options_for(const Model& model, const Puzzle::Search& search) {
  SolveOptions options;
  options.up_to = search.up_to == Puzzle::UpTo::AsInFile   ? model.up_to
                  : search.up_to == Puzzle::UpTo::None     ? UpTo::None
                  : search.up_to == Puzzle::UpTo::Rotation ? UpTo::Rotation
                                                           : UpTo::Symmetry;
  if (options.up_to != UpTo::None && !has_visible_board(model)) {
    throw Error(
        "counting up to symmetry needs a board that holds values or pieces, links or regions" +
        std::string(model.has_helpers() ? " that are no helpers" : ""));
  }
  options.threads =
      std::max(1U, search.threads ? search.threads : std::thread::hardware_concurrency());
  return options;
}

// Counts if there is no visitor.
Puzzle::Count run_search(const Model& model, const Puzzle::Search& search, const Stop& stop,
                         const SolutionVisitor& visitor) {
  const SolveOptions options = options_for(model, search);
  try {
    Compiled puzzle(model, stop);
    const Outcome outcome =
        visitor ? list_solutions(puzzle, options, visitor) : count_solutions(puzzle, options);
    if (outcome.status != Outcome::Status::Complete) return {{}, {}, outcome.count.str()};
    return {outcome.count.str(), outcome.total.str(), outcome.count.str()};
  } catch (const Refusal& refusal) {
    throw Error(refusal.what());
  }
}

}  // namespace

struct Canceller::State : Stop {};
struct Puzzle::State : Loaded {};

const char* Cancelled::what() const noexcept { return "cancelled"; }

Canceller::Canceller() : state_(std::make_shared<State>()) {}
void Canceller::cancel() const { state_->request(); }

Puzzle::Puzzle(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Puzzle Puzzle::from_text(std::string_view text, const Params& params, const Canceller& canceller) {
  const Input input{"<text>", std::string(text), ""};
  return Puzzle(std::make_shared<State>(State{load_or_throw(input, params, *canceller.state_)}));
}

Puzzle Puzzle::from_file(const std::string& path, const Params& params,
                         const Canceller& canceller) {
  const Input input{path, file_bytes(path), path};
  return Puzzle(std::make_shared<State>(State{load_or_throw(input, params, *canceller.state_)}));
}

std::string Puzzle::title() const { return state_->model.title; }

std::vector<std::vector<std::int64_t>> Puzzle::board() const {
  std::vector<std::vector<std::int64_t>> positions;
  for (const Cell& cell : state_->model.cells) {
    positions.push_back({cell.at.x, cell.at.y, cell.at.z});
    positions.back().resize(state_->model.lattice.axes());
  }
  return positions;
}

std::vector<std::array<std::size_t, 2>> Puzzle::links() const {
  if (!has_visible_links(state_->model)) return {};
  return mapped(state_->model.links.ends, [](const PairSlots::Ends& ends) {
    return std::array<std::size_t, 2>{ends[0], ends[1]};
  });
}

std::vector<std::string> Puzzle::warnings() const {
  const auto text = [&](const Diagnostic& one) { return render(one, state_->model.files, false); };
  return mapped(state_->diagnostics, text);
}

Puzzle::Count Puzzle::count() const { return count(Search()); }

Puzzle::Count Puzzle::count(const Search& search) const {
  return run_search(state_->model, search, *search.canceller.state_, {});
}

Puzzle::Count Puzzle::visit(const std::function<bool(const Solution&)>& visitor) const {
  return visit(visitor, Search());
}

Puzzle::Count Puzzle::visit(const std::function<bool(const Solution&)>& visitor,
                            const Search& search) const {
  return visit_full(std::cref(visitor), search);
}

Puzzle::Count Puzzle::visit_full(const std::function<bool(const FullSolution&)>& visitor) const {
  return visit_full(visitor, Search());
}

Puzzle::Count Puzzle::visit_full(const std::function<bool(const FullSolution&)>& visitor,
                                 const Search& search) const {
  const Model& model = state_->model;
  return run_search(model, search, *search.canceller.state_,
                    [&](const Assignment& solution) { return visitor(in_words(model, solution)); });
}

Puzzle::Best Puzzle::best() const { return best(Search()); }

Puzzle::Best Puzzle::best(const Search& search) const {
  const FullBest full = best_full(search);
  return {full.value, full.solution, full.is_proved};
}

Puzzle::FullBest Puzzle::best_full() const { return best_full(Search()); }

Puzzle::FullBest Puzzle::best_full(const Search& search) const {
  const Model& model = state_->model;
  if (!model.objective) throw Error("the puzzle has no `minimise` or `maximise` line");
  try {
    Compiled puzzle(model, *search.canceller.state_);
    const pzl::Best found = find_best(puzzle, options_for(model, search));
    if (!found.solution) return {{}, {}, found.is_proved};
    return {model.objective->value_of(found.cost).str(), in_words(model, *found.solution),
            found.is_proved};
  } catch (const Refusal& refusal) {
    throw Error(refusal.what());
  }
}

}  // namespace pzl
