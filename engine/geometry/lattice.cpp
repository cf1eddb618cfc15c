#include "engine/geometry/lattice.hpp"

#include "base/hash.hpp"
#include "base/mapped.hpp"
#include "engine/geometry/definition.hpp"

namespace pzl {

std::size_t PointHash::operator()(Point point) const {
  return hash_onto(hash_onto(scramble(point.x), point.y), point.z);
}

struct Lattice::Tables {
  explicit Tables(const LatticeDefinition& definition)
      : name(definition.name),
        axes(definition.axes),
        pattern(definition),
        group(generate_motions(definition, pattern)) {}

  std::string name;
  int axes;
  Pattern pattern;
  MotionGroup group;
};

Lattice::Lattice(const LatticeDefinition& definition)
    : tables_(std::make_shared<const Tables>(definition)) {}

const std::string& Lattice::name() const {
  static const std::string placeholder = "square";
  return tables_ ? tables_->name : placeholder;
}

int Lattice::axes() const { return tables_ ? tables_->axes : 2; }

bool Lattice::is_cell(Point point) const { return tables_->pattern.locate(point).site.valid(); }

const std::string& Lattice::flavour(Point cell) const {
  return tables_->pattern.sites()[tables_->pattern.locate(cell).site].flavour;
}

std::vector<Point> Lattice::neighbours(Point cell) const {
  return tables_->pattern.neighbours(cell);
}

bool Lattice::is_shift(Point step) const { return tables_->pattern.shifts().contains(step); }

Point Lattice::residue(Point point) const { return tables_->pattern.shifts().split(point).residue; }

std::optional<std::vector<Point>> Lattice::unit_cells() const {
  const Pattern& pattern = tables_->pattern;
  if (pattern.shifts() != pattern.periods()) return std::nullopt;
  return mapped(pattern.sites(), &PatternSite::at);
}

std::size_t Lattice::motion_count() const { return tables_->group.motions.size(); }

bool Lattice::is_mirror(MotionId motion) const { return motion >= tables_->group.turns; }

Point Lattice::move(MotionId motion, Point cell) const {
  return tables_->group.motions[motion].apply(tables_->pattern, cell);
}

}  // namespace pzl
