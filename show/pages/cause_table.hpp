// The rules that a page cites, and the names by which it speaks of cells. web/cited.js reads both.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "show/pages/painter.hpp"

namespace pzl {

// A rule is written once, however many steps cite it. The model and the scene must outlive it.
class CauseTable {
 public:
  CauseTable(const Model& model, const Scene& scene)
      : model_(model), scene_(scene), painter_(model, scene) {}

  // With `tile`, the code of a value, it also lies on the cells that hold that value at the time.
  std::size_t index(std::string_view text, const Cited& cited,
                    std::optional<std::int64_t> tile = {});
  // After the last cause.
  void add_to(JsonObject& data) const;

 private:
  const Model& model_;
  const Scene& scene_;
  PagePainter painter_;
  std::map<std::string, std::size_t> indices_;
  std::vector<std::string> causes_;
};

}  // namespace pzl
