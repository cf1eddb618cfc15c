#pragma once

#include <memory>
#include <vector>

#include "base/id.hpp"

namespace pzl {

// A cell's place in its region, in reading order.
using CellId = Id<struct CellTag>;

// Where a motion takes each cell of a region. A torus has several motions per cell, too many for a
// table each, so a map is one of a few shared tables, followed by another.
class CellMap {
 public:
  struct Table {
    std::vector<CellId> images, sources;
  };
  struct Shared {
    std::vector<Table> tables;
    std::vector<CellId> landmarks;
  };

  CellMap() = default;
  // Both tables are among the shared ones. `then` may be null.
  CellMap(std::shared_ptr<const Shared> shared, const Table* first, const Table* then)
      : shared_(std::move(shared)), first_(first), then_(then) {}

  std::size_t size() const { return first_->images.size(); }
  CellId operator[](std::size_t cell) const {
    return then_ ? then_->images[first_->images[cell]] : first_->images[cell];
  }
  // The cell that comes to this one.
  CellId source(std::size_t cell) const {
    return first_->sources[then_ ? then_->sources[cell].index : cell];
  }
  std::vector<CellId> list() const;

  // Motions of the region that agree on these few cells agree on all.
  const std::vector<CellId>& landmarks() const { return shared_->landmarks; }
  // For two motions of one region.
  bool operator==(const CellMap& other) const;

 private:
  std::shared_ptr<const Shared> shared_;
  const Table *first_ = nullptr, *then_ = nullptr;
};

}  // namespace pzl
