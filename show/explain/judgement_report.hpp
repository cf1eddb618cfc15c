// What `pzl check` prints, answer by answer.
#pragma once

#include <string>

#include "engine/explain/check/judge.hpp"

namespace pzl {

// A citation, with `detail` and `where`.
std::string flaw_json(const Model& model, const Flaw& flaw);

class JudgementReport {
 public:
  explicit JudgementReport(bool json) : json_(json) {}

  // Gives what can be printed by now.
  std::string add(const Model& model, const Judgement& judgement);
  // Gives the rest. There has been at least one answer.
  std::string finish() const;

  bool any_failed() const { return failed_ > 0; }
  bool any_stopped() const { return any_stopped_; }

 private:
  bool json_;
  std::uint64_t answers_ = 0, failed_ = 0, unfinished_ = 0;
  std::uint64_t not_best_ = 0;  // These are among the failed.
  // The first text is held back until it is known whether the answers need numbers.
  std::string first_;
  bool first_is_correct_ = false, any_stopped_ = false;
};

}  // namespace pzl
