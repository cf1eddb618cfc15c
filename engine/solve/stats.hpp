// What was done to answer the questions about one puzzle.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "engine/search/search.hpp"

namespace pzl {

struct Stats {
  struct Effort {
    Work work = 0;
    std::uint64_t nodes = 0;  // Or states.
    double seconds = 0;
  };
  struct Compiling {
    std::uint64_t times = 0;
    double seconds = 0;
  };

  std::string engine, instruction_set;  // Of the method that gave the last answer.
  std::uint64_t nodes = 0;              // Of the methods that gave answers.
  std::vector<std::string> savings;     // How symmetry and components were used, in words.
  std::map<std::string, Effort> methods;
  std::map<std::string, Compiling> compiled;  // By what was made.
  std::vector<std::string> choices;           // The first few, in order, each with its reason.
  std::uint64_t more_choices = 0;
};

// Keeps the Stats. Any thread may write to it.
class Ledger {
 public:
  template <class Change>
  void write(Change change) {
    const std::lock_guard lock(mutex_);
    change(stats_);
  }

  Stats read() {
    const std::lock_guard lock(mutex_);
    return stats_;
  }

  void note_saving(const std::string& saving) {
    write([&](Stats& stats) {
      if (std::ranges::count(stats.savings, saving) == 0) stats.savings.push_back(saving);
    });
  }

  void note_choice(std::string choice) {
    constexpr std::size_t kMostKept = 50;
    write([&](Stats& stats) {
      if (stats.choices.size() < kMostKept) return stats.choices.push_back(std::move(choice));
      ++stats.more_choices;
    });
  }

  void note_effort(std::string_view method, const Stats::Effort& more) {
    write([&](Stats& stats) {
      Stats::Effort& sum = stats.methods[std::string(method)];
      sum = {sum.work + more.work, sum.nodes + more.nodes, sum.seconds + more.seconds};
    });
  }

  void note_answer(std::string engine, std::string instruction_set, std::uint64_t nodes) {
    write([&](Stats& stats) {
      stats.engine = std::move(engine);
      stats.instruction_set = std::move(instruction_set);
      stats.nodes += nodes;
    });
  }

 private:
  std::mutex mutex_;
  Stats stats_;
};

}  // namespace pzl
