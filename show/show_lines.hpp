// What a puzzle's `show` lines come to in a solution.
#pragma once

#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// The model must outlive it. Threads may share it. Only helpers may be open in a solution.
class ShowLines {
 public:
  explicit ShowLines(const Model& model);

  // Each is `label: value` or a bare value, printable, and with no line end.
  std::vector<std::string> lines(const Assignment& solution) const;
  // The JSON list of [label, value] pairs.
  void append_json(std::string& json, const Assignment& solution) const;

 private:
  const Model& model_;
  std::vector<NodeId> nodes_;  // All that they read, ascending.
};

}  // namespace pzl
