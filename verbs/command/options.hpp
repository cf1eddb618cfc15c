// What a verb is asked to do. The fields are named after the flags in cli/flags/flags.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dsl/formats/formats.hpp"
#include "engine/backtrack/backtracker.hpp"
#include "engine/long_run/split.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

struct Options {
  // One `--for`.
  struct ParamValues {
    std::string name;
    std::string list;  // A constant list, or "@" and a path.
  };
  struct GradeRange {
    double low = 0, high = 0;
  };
  enum class Target { Dlx, MiniZinc, Cnf, Pzl };

  std::vector<std::string> operands;

  std::optional<Format> format;
  std::optional<std::size_t> problem;
  std::vector<Setting> settings;
  std::vector<ParamValues> for_each;
  std::optional<std::string> givens;
  std::optional<UpTo> up_to;

  EngineKind engine = EngineKind::Auto;
  std::optional<unsigned> threads;
  std::optional<std::size_t> memory;
  bool memo = true;
  bool all = false;
  std::optional<Integer> limit;
  std::optional<double> time_limit;  // In seconds.

  bool estimate = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> checkpoint;
  std::optional<Shard> shard;

  std::optional<std::string> order;
  std::optional<Reasoning> reasoning;
  std::optional<std::uint64_t> steps;

  bool symmetric = false;
  std::optional<GradeRange> grade;
  std::optional<std::size_t> count;

  std::optional<std::string> from;
  std::optional<Target> to;

  std::optional<std::string> output;
  bool json = false;
  bool stats = false;
  bool ascii = false;
  std::optional<bool> colour;  // Nothing: only on a terminal.
  bool help = false;
};

}  // namespace pzl
