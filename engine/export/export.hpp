// A puzzle as a file for another solver, with the same number of solutions. `up to` is ignored.
//
// Each throws Refusal, naming the rule, objective or helper that the format cannot hold, and
// Stopped on request.
#pragma once

#include <string>
#include <vector>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

struct Export {
  std::string text;
  std::vector<std::string> warnings;
};

// The exact-cover matrix, for Knuth's DLX programs. It warns if that is more than DLX3 can take.
Export export_dlx(const Model& model, const Stop& stop = Stop::never());
std::string export_minizinc(const Model& model, const Stop& stop = Stop::never());
// DIMACS.
std::string export_cnf(const Model& model, const Stop& stop = Stop::never());

}  // namespace pzl
