// Each thread in turn reads a chunk of lines, answers it, and hands it in. Chunks are numbered as
// they are read and written in that order, by whichever thread hands in the one that is due.
#include "verbs/runs/line_batch.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>

#include "base/crew.hpp"
#include "verbs/command/progress.hpp"
#include "verbs/runs/line_answer.hpp"

namespace pzl {
namespace {

constexpr std::size_t kChunksAheadPerThread = 16;

// Chunks grow or shrink to take a set time: locks and writes then cost little, and a few hard lines
// still spread over the threads. But a few lines take about as long side by side as some hundreds.
std::size_t next_chunk_size(std::size_t lines, double seconds, double seconds_together) {
  constexpr double kChunkSeconds = 0.02, kMostGrowth = 16, kLinesTogether = 512, kMostLines = 4096;
  const auto size = static_cast<double>(lines);
  double wanted = size * kChunkSeconds / std::max(seconds, 1e-9);
  if (4 * seconds_together > seconds) wanted = std::max(wanted, kLinesTogether);
  return static_cast<std::size_t>(
      std::max(1.0, std::min({wanted, kMostGrowth * size, kMostLines})));
}

struct Chunk {
  std::uint64_t number = 0;
  double share = 0;  // Of the file, read so far.
  std::vector<PuzzleLine> lines;
  LineAnswers answers;
  std::exception_ptr error;

  // Nothing after it may be written, so that the output has no gap.
  bool is_last() const { return error || answers.stopped; }
};

class LinePipeline {
 public:
  LinePipeline(Command& command, const LineFeed& feed, const LineRules& rules, unsigned threads)
      : host_(command.host()),
        out_(command.out()),
        feed_(feed),
        rules_(rules),
        window_(kChunksAheadPerThread * threads) {}

  void work() {
    std::optional<LineAnswerer> answerer;
    std::size_t size = 1;
    for (Chunk chunk; take(chunk, size); chunk = {}) {
      const Stopwatch watch;
      double together = 0;
      try {
        if (!answerer) answerer.emplace(rules_);
        const std::function<bool()> spill = [&] { return write_early(chunk); };
        together = answerer->answer(chunk.lines, chunk.answers, spill);
      } catch (...) {
        chunk.error = std::current_exception();
      }
      size = next_chunk_size(chunk.lines.size(), watch.seconds(), together);
      hand_in(std::move(chunk));
    }
  }

  // Once every thread has returned from `work`.
  const LineAnswers& totals() const { return totals_; }
  std::uint64_t lines_done() const { return lines_done_; }
  const std::exception_ptr& error() const { return error_; }

 private:
  // Waits for one line, and takes more only if they are at hand: a program that sends a line and
  // waits for its answer must get it.
  bool take(Chunk& chunk, std::size_t size) {
    const std::scoped_lock reading(read_lock_);
    if (input_ended_ || !wait_for([&] { return taken_ < due_ + window_; })) return false;
    try {
      chunk.lines.reserve(size);
      while (chunk.lines.size() < size) {
        std::optional<PuzzleLine> line = feed_.next(chunk.lines.empty());
        if (!line) break;
        chunk.lines.push_back(std::move(*line));
      }
    } catch (...) {
      chunk.error = std::current_exception();
    }
    input_ended_ = chunk.error || chunk.lines.empty();
    chunk.share = feed_.file.share_read();
    chunk.number = taken_++;
    return chunk.error || !chunk.lines.empty();
  }

  // False if the output was closed instead.
  template <class Condition>
  bool wait_for(Condition condition) {
    std::unique_lock writing(write_lock_);
    moved_on_.wait(writing, [&] { return closed_ || condition(); });
    return !closed_;
  }

  // For a chunk whose text grows too large to keep: waits for its turn and writes what it has.
  bool write_early(Chunk& chunk) {
    if (!wait_for([&] { return due_ == chunk.number; })) return false;
    const std::scoped_lock writing(write_lock_);
    write_text(chunk.answers);
    return true;
  }

  void write_text(LineAnswers& answers) {
    out_.write(answers.text);
    out_.flush();
    if (!answers.messages.empty()) host_.print_message(answers.messages);
    answers.text.clear();
    answers.messages.clear();
  }

  void hand_in(Chunk chunk) {
    const std::scoped_lock writing(write_lock_);
    finished_.emplace(chunk.number, std::move(chunk));
    for (; !closed_ && finished_.contains(due_); finished_.erase(due_++)) {
      Chunk& due = finished_.at(due_);
      write_text(due.answers);
      totals_.status = worst(totals_.status, due.answers.status);
      lines_done_ += due.lines.size();
      meter_.show(due.share, lines_done_);
      error_ = due.error;
      closed_ = due.is_last();
    }
    moved_on_.notify_all();
  }

  Host& host_;
  Output& out_;
  const LineFeed& feed_;
  const LineRules& rules_;
  const std::uint64_t window_;

  std::mutex read_lock_;
  std::uint64_t taken_ = 0;
  bool input_ended_ = false;

  std::mutex write_lock_;
  std::condition_variable moved_on_;
  std::map<std::uint64_t, Chunk> finished_;
  std::uint64_t due_ = 0, lines_done_ = 0;
  bool closed_ = false;
  LineAnswers totals_;
  std::exception_ptr error_;
  ProgressMeter meter_{host_, "puzzle"};
};

}  // namespace

Status run_lines(Command& command, LineTask task, const Run& run, const LineFeed& feed) {
  const SolveOptions options = command.solve_options(run.puzzle.model);
  const LineRules rules(command, options, task, run, feed);
  if (command.options().json && task == LineTask::Solve) {
    command.out().write(puzzle_json(run.puzzle.model).line());
  }
  LinePipeline pipeline(command, feed, rules, options.threads);
  Crew others;
  others.start(options.threads - 1, [&] { pipeline.work(); });
  pipeline.work();
  others.finish();

  const LineAnswers& totals = pipeline.totals();
  const Status ending = command.messages().guarded([&] {
    if (pipeline.error()) std::rethrow_exception(pipeline.error());
    if (pipeline.lines_done() == 0)
      command.messages().warn('`' + feed.file.name() + "` holds no givens");
    return Status::Done;
  });
  command.report_stats(rules.compiled);
  return worst(totals.status, ending);
}

}  // namespace pzl
