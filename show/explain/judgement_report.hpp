// What `pzl check` prints, answer by answer.
#pragma once

#include <optional>
#include <string>

#include "cli/posix/output.hpp"
#include "engine/explain/check/judge.hpp"
#include "verbs/command/status.hpp"

namespace pzl {

class JudgementReport {
 public:
  JudgementReport(Output& out, bool json) : out_(out), json_(json) {}

  void add(const Model& model, const Judgement& judgement);
  // Writes the last line. There has been at least one answer.
  Status finish();

 private:
  void write_numbered(const std::string& text, std::uint64_t number);

  Output& out_;
  bool json_;
  std::uint64_t answers_ = 0, failed_ = 0, unfinished_ = 0;
  // The first text is held back until it is known whether the answers need numbers.
  std::string first_;
  bool first_is_correct_ = false;
  Status status_ = Status::Done;
};

}  // namespace pzl
