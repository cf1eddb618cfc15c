// What the parts of a model are called in MiniZinc.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// Gecode's integers have 32 bits. Two numbers within this can be added or compared safely.
inline constexpr std::int64_t kLargestMiniZincInteger = 1'000'000'000;

// The file's own names are kept wherever MiniZinc allows.
class Identifiers {
 public:
  explicit Identifiers(const Model& model);

  // A name like `wanted` that is neither reserved nor given out before.
  std::string fresh(std::string_view wanted);
  // The same name for the same word each time, apart from all of the file's.
  const std::string& own(const std::string& word);

  // "A", "cell_2_3", "q[3]".
  const std::string& unknown(SlotId slot) const { return unknowns_[slot]; }
  const std::string& variable(std::size_t index) const { return variables_[index]; }
  // A number, or the name of a text.
  std::string value(Sort sort, const Integer& value);
  // What the variable of an unknown holds for a value: the value, or its position if the domain is
  // too large for Gecode.
  std::string stored(const Domain& domain, SlotValue value);
  static bool stores_position(const Domain& domain);

  // Declares the texts that `value` has named.
  const std::string& text_constants() const { return text_constants_; }

 private:
  const Model& model_;
  std::unordered_set<std::string> used_;
  std::unordered_map<std::string, std::size_t> repeats_;
  std::unordered_map<std::string, std::string> own_;
  std::vector<std::string> unknowns_, variables_, texts_;
  std::string text_constants_;
};

}  // namespace pzl
