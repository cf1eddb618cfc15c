// pzl test: the `expect` lines of files.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "verbs/runs/expectation.hpp"

namespace pzl {
namespace {

enum Grade { kPassed, kFailed, kSkipped };

struct GradeStyle {
  std::string_view json, word, colour;
};
constexpr GradeStyle kGradeStyles[] = {
    {"passed", "ok", "32"}, {"failed", "FAILED", "1;31"}, {"skipped", "skipped", "33"}};

class Tester {
 public:
  explicit Tester(Command& command) : command_(command) {}

  void test_path(const std::string& path) {
    if (path == "-" || host_.kind_of(path) != Host::PathKind::Folder) return test_file(path, true);
    attempt(path, [&] {
      std::vector<std::string> files = host_.files_under(path, command_.batch_stop());
      std::erase_if(files, [](const auto& file) { return !lower_case(file).ends_with(".pzl"); });
      std::ranges::sort(files);
      if (files.empty()) command_.messages().warn("there is no .pzl file under " + in_quotes(path));
      for (const std::string& file : files) test_file(file, false);
    });
  }

  Status finish() {
    if (!found_a_file_ && status_ == Status::Done && !command_.batch_stop().requested()) {
      throw Refusal("there is nothing to test");
    }
    for (const std::string& path : perhaps_rules_) {
      if (!used_.contains(host_.used_files().canonical_path(path))) test_file(path, true);
    }
    if (command_.batch_stop().requested()) status_ = worst(status_, Status::Stopped);
    JsonObject json("tests");
    std::string text;
    for (const Grade grade : {kPassed, kFailed, kSkipped}) {
      json.number(kGradeStyles[grade].json, tally_[grade]);
      if (grade == kSkipped && tally_[grade] == 0) continue;
      text +=
          fmt::format("{}{} {}", text.empty() ? "" : ", ", tally_[grade], kGradeStyles[grade].json);
    }
    command_.out().write(command_.options().json ? json.line() : text + '\n');
    return status_;
  }

 private:
  void attempt(const std::string& path, const std::function<void()>& work) {
    if (command_.batch_stop().requested()) return;
    const Status status = command_.messages().guarded([&] {
      work();
      return Status::Done;
    });
    if (status == Status::Done) return;
    record(path, 0, "", {status, status == Status::Stopped ? "" : "could not be loaded"});
  }

  void test_file(const std::string& path, bool named) {
    found_a_file_ = true;
    attempt(path, [&] {
      command_.restart_clock();
      PuzzleFile file = command_.find_puzzle(path);
      Puzzle puzzle = file.load({{}, &command_.stop(), &host_.used_files()});
      const std::vector<SourceFile>& sources = puzzle.model.files;
      for (std::size_t i = 1; i < sources.size(); ++i)
        used_.insert(host_.used_files().canonical_path(sources[i].name));
      if (!named && !puzzle.ok() && !mentions_expect(sources))
        return perhaps_rules_.push_back(path);
      command_.accept(puzzle);
      if (named && puzzle.expectations.empty()) {
        command_.messages().warn(in_quotes(file.name()) + " has no `expect` line");
      }
      test_expectations(file, puzzle);
    });
  }

  static bool mentions_expect(const std::vector<SourceFile>& sources) {
    return !sources.empty() && sources.front().text.find("expect ") != std::string::npos;
  }

  void test_expectations(PuzzleFile& file, const Puzzle& puzzle) {
    const SourceMap map(puzzle.model.files);
    for (std::size_t i = 0; i < puzzle.expectations.size(); ++i) {
      if (command_.batch_stop().requested()) return;
      command_.restart_clock();
      const Expectation& expectation = puzzle.expectations[i];
      record(file.name(), map.locate(expectation.span).line, expectation_text(expectation),
             judge_expectation(command_, file, puzzle, i));
    }
  }

  // Line 0 stands for the whole file.
  void record(const std::string& file, std::uint32_t line, const std::string& subject,
              const TestResult& result) {
    const Grade grade = result.status == Status::Done      ? kPassed
                        : result.status == Status::Stopped ? kSkipped
                                                           : kFailed;
    ++tally_[grade];
    status_ = worst(status_, result.status);
    const GradeStyle& style = kGradeStyles[grade];
    Output& out = command_.out();
    if (command_.options().json) {
      JsonObject json("test");
      json.text("file", file);
      if (line > 0) json.number("line", line);
      json.text("status", style.json);
      if (!result.detail.empty()) json.text("detail", result.detail);
      out.write(json.line());
    } else {
      std::string word = fmt::format("{:7}", style.word);
      if (command_.style().colour) word = fmt::format("\x1b[{}m{}\x1b[0m", style.colour, word);
      std::string text = line > 0 ? fmt::format("{}:{}: {}", file, line, subject) : file;
      if (!result.detail.empty()) text += ": " + result.detail;
      out.write(fmt::format("{} {}\n", word, printable(text)));
    }
    out.flush();
  }

  Command& command_;
  Host& host_ = command_.host();
  Status status_ = Status::Done;
  bool found_a_file_ = false;
  std::size_t tally_[std::size(kGradeStyles)] = {};
  // A file of rules for others to `use` need not load alone. These files of a folder did not load
  // and expect nothing; they fail only if no tested file uses them.
  std::vector<std::string> perhaps_rules_;
  std::set<std::string> used_;
};

}  // namespace

Status run_test(Command& command) {
  Tester tester(command);
  for (const std::string& path : command.options().operands) tester.test_path(path);
  return tester.finish();
}

}  // namespace pzl
