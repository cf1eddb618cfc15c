// What to call a rule, or anything else that can be blamed, and where the user wrote it.
#pragma once

#include <string>

#include "engine/model/checker.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// All of its text is raw.
struct Citation {
  // "rule", "given", "regions", "tiles", "cover", "copies", "put" or "value".
  std::string_view kind;
  std::string label;     // Empty if it has none.
  std::string text;      // The rule as typed, or else what is demanded, in words.
  std::string bindings;  // "k = 3"; empty outside loops.
  std::string file;
  LineColumn place;  // Line 0 if it is nowhere in a file.
  bool in_main_file = true;

  // The label in quotes, or else the text.
  std::string title() const;
  // The title with its line and bindings, for use inside a sentence.
  std::string brief() const;
};

// The model must outlive it.
class Citations {
 public:
  explicit Citations(const Model& model) : model_(model), sources_(model.files) {}

  Citation of(Reason reason) const;
  Citation of(RuleId rule) const;
  // That of its first rule, with only the label and the bindings that all its rules share.
  Citation of(const Constraint& constraint) const;
  // ", from 3 rules on lines 4 and 5"; empty if the constraint comes from one rule.
  std::string gathering(const Constraint& constraint) const;
  // Only the place is filled in.
  Citation at(Span span) const;

 private:
  Citation demand(std::string_view kind, Span span, std::string text) const;

  const Model& model_;
  SourceMap sources_;
};

// Where an unknown gets its values: its `var`, `links`, `regions`, `values` or `tiles` line.
Span domain_span(const Model& model, SlotId unknown);

}  // namespace pzl
