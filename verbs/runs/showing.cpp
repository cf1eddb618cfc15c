#include "verbs/runs/showing.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "show/pages/pages.hpp"

namespace pzl {
namespace {

// A picture is made in memory, from all its solutions at once.
constexpr std::size_t kMostPicturedValues = 50'000'000;

}  // namespace

Showing::Showing(Command& command, const Run& run) : command_(command), puzzle_(run.puzzle) {
  Output& out = command.out();
  if (command.options().json) {
    json_.emplace(puzzle_);
    out.write(puzzle_json(puzzle_.model).line());
    return;
  }
  if (!command.picture()) text_.emplace(puzzle_, command.style());
  if (run.varied.empty()) return;
  out.write(
      fmt::format("{}With {}:\n", out.empty() ? "" : "\n", printable(settings_text(run.varied))));
}

void Showing::show(const Assignment& solution) {
  ++shown_;
  if (command_.picture()) gather(solution);
  if (!json_ && !text_) return;
  const Options& options = command_.options();
  buffer_.clear();
  if (json_) {
    json_->append(buffer_, solution);
  } else {
    if (options.all || options.limit) buffer_ += fmt::format("Solution {}\n", shown_);
    buffer_ += text_->draw(solution);
  }
  command_.out().write(buffer_ += '\n');
  if (shown_ == 1) command_.out().flush();
}

void Showing::gather(const Assignment& solution) {
  constexpr std::size_t kLeastValuesEach = 50;
  if (gathered_.size() * std::max(solution.size(), kLeastValuesEach) >= kMostPicturedValues) {
    throw UsageError(
        "a picture of this puzzle has a limit of " + counted(gathered_.size(), "solution"),
        "ask for fewer with --limit");
  }
  gathered_.push_back(solution);
}

void Showing::finish(const Outcome& outcome) {
  finish(closing_text(outcome, puzzle_.model.up_to, command_.picture() ? ", " : "\n"),
         summary_json(puzzle_, outcome).line());
}

void Showing::finish(const std::string& sentence, const std::string& json_line) {
  if (Output* picture = command_.picture(); picture && !command_.batch_stop().requested()) {
    const auto make = command_.picture_extension() == ".svg" ? svg_picture : atlas_page;
    picture->write(make(puzzle_.model, gathered_, sentence, puzzle_.format));
  }
  command_.out().write(json_ ? json_line : sentence + '\n');
}

}  // namespace pzl
