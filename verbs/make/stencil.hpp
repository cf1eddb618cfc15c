// A file with its pictures of givens cut out, so that any marks can be written there.
#pragma once

#include <set>

#include "dsl/text/form.hpp"
#include "verbs/make/script.hpp"

namespace pzl::making {

// A position in one of those pictures.
struct Spot {
  std::size_t picture = 0;
  Point at;
  std::string old_mark;
  bool was_given = false;  // If not, an old mark means something else to the rules, and stays.
  bool is_open = false;    // A given might stand here.
};

// Per spot; empty for a blank.
using Marks = std::vector<std::string>;

class Stencil {
 public:
  // `surveyed` is the script, loaded with no error. Settings are written into the text, and a
  // picture that is smaller than its board is grown. Throws FileFault and Refusal.
  Stencil(Script script, Loaded surveyed, const Stop& stop);

  const std::vector<Spot>& spots() const { return spots_; }
  const Model& old_model() const { return old_.model; }
  Span picture_span(std::size_t picture) const { return pictures_[picture].span; }

  // What stays when the old givens are gone.
  Marks erased() const;
  Script with(const Marks& marks) const;

  // The file with `?` on some spots, and for each spot the `givens` lines that it reaches.
  struct Probe {
    Loaded loaded;
    std::vector<std::vector<MarkSurvey::Use>> uses;
  };
  Probe probe(const std::vector<std::size_t>& spots, const Stop& stop) const;

 private:
  struct Picture {
    Span span;
    PictureForm form;
  };

  void edit(std::vector<Script::Edit> edits, const Stop& stop);
  void write_settings(const Stop& stop);
  void grow_pictures(const Stop& stop);
  void add_spots(Span span, bool takes_any);
  bool has_givens(Span picture) const;
  Script with(const Marks& marks, std::vector<std::uint32_t>& offsets) const;

  Script script_;
  Loaded old_;
  std::set<std::uint32_t> givens_;  // Where the old ones are typed.
  std::vector<Picture> pictures_;   // In the order of the text, as are the spots.
  std::vector<Spot> spots_;
};

}  // namespace pzl::making
