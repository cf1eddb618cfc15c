// pzl make: the same file with new givens, which leave one solution and of which none can go.
#include <fmt/core.h>

#include <random>
#include <unordered_set>

#include "base/json.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/lines.hpp"
#include "verbs/command/command.hpp"
#include "verbs/command/output_name.hpp"
#include "verbs/command/progress.hpp"
#include "verbs/make/misses.hpp"

namespace pzl::making {
namespace {

Stencil stencil_of(Command& command) {
  PuzzleFile file = command.find_puzzle(command.options().operands[0]);
  if (file.format() != Format::Pzl) {
    throw UsageError("`make` writes in a .pzl file, which " + in_quotes(file.name()) + " is not",
                     "`pzl export --to pzl` turns it into one");
  }
  file.read();
  Script script{file.input(), &command.host().used_files()};
  Puzzle puzzle{script.survey(command.stop(), command.options().settings)};
  command.accept(puzzle);
  if (const std::optional<Objective>& objective = puzzle.model.objective) {
    throw FileFault{lang::error_at(objective->span, "`make` does not take an objective",
                                   "state the value that you want with `require`"),
                    puzzle.model.files};
  }
  return {std::move(script), std::move(puzzle), command.stop()};
}

class Workshop {
 public:
  Workshop(Command& command, const Stencil& stencil)
      : command_(command),
        options_(command.options()),
        stencil_(stencil),
        order_{options_.seed ? *options_.seed : std::random_device()() % 1'000'000'000,
               options_.count.value_or(1), options_.grade, command.picture() != nullptr,
               command.host().threads(options_.threads)},
        meter_(command.host(), "puzzle") {}

  // The first layout that gives any puzzle must give them all.
  Status run(const std::vector<Layout>& layouts) {
    const Span picture = stencil_.picture_span(stencil_.spots()[layouts[0].places[0].spot].picture);
    Diagnostic complaint = unfollowed_picture(picture);
    Status status = Status::BadInput;
    bool needs_places = true;
    for (const Layout& layout : layouts) {
      if (layout.keeps_places && !needs_places) break;
      Stop done(&command_.stop());
      Scheme scheme(stencil_, layout, options_.symmetric, done);
      if (!scheme.is_sound()) continue;
      needs_places = needs_places && !scheme.ignores_places();
      const Misses misses = work_through(scheme, done);
      if (made_.size() == order_.count) return Status::Done;
      if (misses.kind() == Miss::Kind::NoSolution && !scheme.ignores_places()) continue;
      complaint = misses.complaint(picture);
      const bool is_unfollowed = made_.empty() && misses.kind() == Miss::Kind::Unfollowed;
      status = is_unfollowed ? Status::BadInput : Status::Failed;
      if (!made_.empty() || misses.kind() == Miss::Kind::OffGrade) break;
    }
    command_.messages().print(complaint, stencil_.old_model().files);
    return status;
  }

  // Also when there are fewer than were asked for.
  void finish() {
    if (made_.empty()) return;
    if (Output* booklet = command_.picture()) booklet->write(Booklet::page(entries_));
    command_.out().flush();
    const Messages& messages = command_.messages();
    if (made_.size() < order_.count)
      messages.note(fmt::format("made {} of {}", made_.size(), counted(order_.count, "puzzle")));
    for (const std::uint32_t line : weakened_lines_) {
      messages.note(
          fmt::format("line {} now says `expect some`, since what it expected could not "
                      "be worked out for the new givens",
                      line));
    }
    if (!options_.seed) messages.note(fmt::format("--seed {} makes the same again", order_.seed));
  }

 private:
  Misses work_through(Scheme& scheme, Stop& done) {
    const Model& rules = scheme.rules().model();
    SolveOptions solving = command_.solve_options(rules);
    solving.memory /= order_.threads;
    solving.threads = 1;
    solving.on_progress = nullptr;
    Misses misses(rules, options_);
    const auto take = [&](Product product) -> std::size_t {
      if (!product.miss && !made_.insert(std::hash<std::string>()(product.file.text)).second)
        product.miss = {Miss::Kind::Repeat};
      if (product.miss) {
        misses.add(*product.miss, product.grade);
      } else {
        deliver(std::move(product));
        misses = Misses(rules, options_);
      }
      const std::size_t left = order_.count - made_.size();
      return left == 0 || misses.are_too_many() ? 0 : left + misses.count();
    };
    const auto tick = [&] {
      command_.out().check_reader();
      meter_.show(static_cast<double>(made_.size()) / static_cast<double>(order_.count),
                  made_.size());
    };
    run_series(scheme, done, order_, solving, {take, tick});
    return misses;
  }

  void deliver(Product product) {
    const std::string& text = product.file.text;
    Output& out = command_.out();
    if (options_.json) {
      JsonObject json("made");
      json.text("text", text).number("givens", product.givens);
      if (product.grade) json.number("grade", *product.grade);
      out.write(json.line());
    }
    if (order_.is_for_booklet) {
      entries_.push_back(std::move(product.entry));
      if (!options_.json) return;
    } else if (!options_.json && order_.count == 1) {
      out.write(text);
    } else if (!options_.json) {
      out.write(fmt::format("{}#### Puzzle {} of {}\n{}{}", made_.size() > 1 ? "\n" : "",
                            made_.size(), order_.count, text, text.ends_with('\n') ? "" : "\n"));
    }
    weakened_lines_.insert(product.file.weakened_lines.begin(), product.file.weakened_lines.end());
  }

  Command& command_;
  const Options& options_;
  const Stencil& stencil_;
  const Order order_;
  ProgressMeter meter_;
  std::unordered_set<std::size_t> made_;  // Hashes of their texts.
  std::vector<Booklet::Entry> entries_;
  std::set<std::uint32_t> weakened_lines_;
};

}  // namespace
}  // namespace pzl::making

namespace pzl {

Status run_make(Command& command) {
  using namespace making;
  const Options& options = command.options();
  if (options.count > 1 && output_extension(options) == ".pzl") {
    throw UsageError("a .pzl file holds one puzzle, and --count asks for several",
                     "write a booklet with -o booklet.html, or a line for each with --json");
  }
  const Stencil stencil = stencil_of(command);
  const std::vector<Layout> layouts = layouts_for(stencil, command.stop());
  if (layouts.empty()) {
    throw UsageError("there is nowhere to write: no picture in " +
                         in_quotes(stencil.old_model().files[0].name) + " is read as givens",
                     "add the line `givens \"\"`, or for clues `givens PICTURE by f`");
  }
  if (options.symmetric && layouts[0].gives_pieces)
    throw Refusal("--symmetric does not go with givens that are whole pieces");
  Workshop workshop(command, stencil);
  Status status = Status::Done;
  try {
    status = workshop.run(layouts);
  } catch (const Stopped&) {
    status = Status::Stopped;
  }
  workshop.finish();
  return status;
}

}  // namespace pzl
