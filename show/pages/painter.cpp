// The grid, and the borders of pieces and regions.
#include "show/pages/painter.hpp"

#include <algorithm>

#include "engine/model/names.hpp"
#include "engine/model/regions.hpp"
#include "engine/model/visible.hpp"

namespace pzl {
namespace {

constexpr double kThinLine = 0.025, kThickLine = 0.07;

// Which pairs of cells a position is known to put in different regions that have an outline.
class RegionBorders {
 public:
  RegionBorders(const Model& model, const Scene& scene, const Assignment& position)
      : model_(model), position_(position) {
    const bool has_outlines = has_visible_regions(model) && model.regions != Regions::ByLinks;
    if (!has_outlines || (scene.is_unsolved && model.regions == Regions::ByValue)) return;
    numbers_.resize(model.cells.size());
    for (const std::vector<CellId>& region : regions_in(model, position)) {
      for (const CellId cell : region) numbers_[cell] = region[0];
    }
    is_cut_ = model.regions == Regions::Free &&
              std::count(position.begin() + model.joins.first,
                         position.begin() + model.joins.slot(model.joins.ends.size()), kOpen) == 0;
  }

  bool has_outline(std::uint32_t cell) const {
    if (numbers_.empty()) return false;
    if (model_.regions == Regions::Free) return is_cut_;
    return position_[cell] != kOpen && !page_look_of(model_, position_[cell]);
  }

  bool joins(std::uint32_t a, std::uint32_t b) const {
    return !numbers_.empty() && numbers_[a] == numbers_[b];
  }

  bool parts(std::uint32_t a, std::uint32_t b) const {
    if (numbers_.empty() || joins(a, b)) return false;
    if (model_.regions == Regions::ByValue)
      return position_[a] != kOpen && position_[b] != kOpen && (has_outline(a) || has_outline(b));
    const SlotId join = model_.joins.find(CellId(a), CellId(b));
    return join.valid() ? position_[join] != kOpen : is_cut_;
  }

 private:
  const Model& model_;
  const Assignment& position_;
  std::vector<std::uint32_t> numbers_;  // Empty if no region has an outline.
  bool is_cut_ = false;                 // Every join is decided.
};

}  // namespace

const Drawing::Look* page_look_of(const Model& model, SlotValue value) {
  const std::vector<Drawing::Value>& values = drawing_of(model).values;
  const auto found = std::ranges::lower_bound(values, value, {}, &Drawing::Value::value);
  return found == values.end() || found->value != value ? nullptr : &found->look;
}

std::vector<CellPaint> paint_cells(const Model& model, const Scene& scene,
                                   const Assignment& position) {
  std::vector<CellPaint> cells(scene.grid_size);
  CopyLabels copies(model, scene.pieces);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    CellPaint& cell = cells[i];
    cell.fill = scene.tiles[i].given && !scene.is_printed ? kGivenGround : kPaper;
    cell.group =
        has_visible_pieces(model) ? position[model.cover_slot(CellId(i))] : scene.tiles[i].region;
    if (has_visible_values(model) && position[i] != kOpen)
      cell.label = slot_value_name(model, SlotId(i), position[i]);
    if (scene.shaded && position[i] == 1)
      cell.fill = scene.is_printed ? kTint : PageColour{kPalette[0]};
    if (!has_visible_pieces(model) || cell.group >= kOpen) continue;
    const PlacementId placement(cell.group);
    cell.fill = scene.is_unsolved
                    ? kTint
                    : PageColour{kPalette[colour_index(model, placement) % kPalette.size()]};
    if (!scene.pieces.empty())
      (has_visible_values(model) ? cell.note : cell.label) = copies.of(placement);
  }
  return cells;
}

PagePainter::PagePainter(const Model& model, const Scene& scene)
    : model_(model), scene_(scene), lines_(model, scene), marks_(model, scene, lines_) {
  using Layer = PageElement::Layer;
  for (const Scene::Caption& caption : scene.captions) {
    fixed_.push_back(PageElement::text(caption.at, caption.text, 0.34, kFaintInk));
    fixed_.back().layer = Layer::Caption;
  }
  for (const Vec at : scene.dots)
    fixed_.push_back(PageElement::circle(Layer::Caption, at, 0.04, kFaintInk));
  if (scene.is_printed) add_grid();
  fixed_.insert(fixed_.end(), lines_.fixed().begin(), lines_.fixed().end());
}

void PagePainter::add_grid() {
  using Layer = PageElement::Layer;
  const Drawing::Grid grid = drawing_of(model_).grid;
  Polygon ruled;
  std::vector<bool> is_crossed(scene_.grid_size);
  for (const Scene::Seam& seam : scene_.seams) {
    if (seam.b == kNoSpot) continue;
    if (grid == Drawing::Grid::Squares && !scene_.balls)
      ruled.insert(ruled.end(), {seam.from, seam.to});
    if (grid != Drawing::Grid::Points) continue;
    ruled.insert(ruled.end(), {scene_.tiles[seam.a].centre, scene_.tiles[seam.b].centre});
    is_crossed[seam.a] = is_crossed[seam.b] = true;
  }
  if (!ruled.empty()) fixed_.push_back(PageElement::lines(Layer::Grid, ruled, kThinLine, kRuling));
  // The frame goes round the black squares too, which are seldom cells of the board.
  std::vector<Point> blocks;
  for (const Drawing::Mark& mark : drawing_of(model_).marks) {
    if (mark.look.style == Drawing::Style::Block && !mark.between && !mark.is_there.valid())
      blocks.push_back(mark.at);
  }
  if (grid == Drawing::Grid::Squares && !scene_.balls)
    fixed_.push_back(
        PageElement::lines(Layer::Border, rim_of(scene_, blocks, 0), kThickLine, kPrint));
  Polygon dots;
  for (std::size_t i = 0; i < scene_.grid_size; ++i) {
    if (grid == Drawing::Grid::Dots || (grid == Drawing::Grid::Points && !is_crossed[i]))
      dots.insert(dots.end(), 2, scene_.tiles[i].centre);
  }
  if (!dots.empty()) fixed_.push_back(PageElement::lines(Layer::Grid, dots, 0.14, kPrint));
}

void PagePainter::paint_borders(const Assignment& position, const std::vector<CellPaint>& cells,
                                PageElements& out) const {
  using Layer = PageElement::Layer;
  const RegionBorders regions(model_, scene_, position);
  const bool has_frame = drawing_of(model_).grid == Drawing::Grid::Squares;
  const auto is_covered = [&](std::uint32_t cell) {
    return cell != kNoSpot && has_visible_pieces(model_) && cells[cell].group < kOpen;
  };
  for (const Scene::Seam& seam : scene_.seams) {
    const auto add = [&](Layer layer, double width, PageColour colour) -> PageElement& {
      return out.emplace_back(PageElement::lines(layer, {seam.from, seam.to}, width, colour));
    };
    const std::uint32_t other = seam.b != kNoSpot ? seam.b : seam.beyond;
    const bool is_edge = other == kNoSpot;
    const bool is_inner = !is_edge && cells[seam.a].group == cells[other].group;
    if (scene_.balls) {
      if ((is_inner && is_covered(other)) || regions.joins(seam.a, other))
        add(Layer::Rod, 0.3, kInk);
    } else if (!scene_.is_printed) {
      if (is_inner) add(Layer::Grid, kThinLine, kInk).opacity = 0.25;
      if (!is_inner) add(Layer::Border, kThickLine, kInk);
    } else if (!is_inner && (is_covered(seam.a) || is_covered(other))) {
      add(Layer::Border, kThickLine, kBlack);
    } else if (is_edge ? has_frame : !is_inner) {
      add(Layer::Border, kThickLine, kPrint);
    } else if (is_edge ? regions.has_outline(seam.a) : regions.parts(seam.a, other)) {
      add(Layer::Cage, 0.09, kPen);
    } else if (seam.beyond != kNoSpot && has_frame) {
      add(Layer::Grid, kThinLine, kPrint).dashed = true;
    }
  }
}

PageElements PagePainter::varying(const Assignment& position, std::span<const SlotId> fresh) const {
  PageElements out;
  const std::vector<CellPaint> cells = paint_cells(model_, scene_, position);
  paint_borders(position, cells, out);
  marks_.paint(position, cells, lines_.paint(position, out), out);
  const auto ring = [&](Vec at, double radius) {
    out.push_back(PageElement::circle(PageElement::Layer::Label, at, radius, {}, kAlert, 0.06));
  };
  for (const SlotId slot : fresh) {
    if (model_.is_helper(slot)) continue;
    if (!model_.is_unknown(slot)) {
      ring(scene_.tiles[model_.covered_cell(slot)].centre, 0.42);
    } else if (model_.is_cell_value(slot)) {
      ring(scene_.tiles[slot].centre, 0.42);
    } else if (const std::optional<Vec> middle = lines_.middle(slot)) {
      ring(*middle, 0.2);
    }
  }
  return out;
}

PageElements PagePainter::highlights(const Cited& cited) const {
  constexpr PageElement::Layer kLayer = PageElement::Layer::Label;
  PageElements out;
  for (const Point at : cited.points) {
    const auto number = scene_.tile_numbers.find(at);
    if (number == scene_.tile_numbers.end()) continue;
    const Scene::Tile& tile = scene_.tiles[number->second];
    out.push_back(scene_.balls || drawing_of(model_).grid != Drawing::Grid::Squares
                      ? PageElement::circle(kLayer, tile.centre, 0.36, kHighlight)
                      : PageElement::area(kLayer, tile.outline, kHighlight));
  }
  for (const Point at : cited.between) {
    const Vec centre =
        scene_.tiles[scene_.tile_at(at)].centre + scene_.step(at, at + Point{1, 1}) * 0.5;
    out.push_back(PageElement::circle(kLayer, centre, 0.3, kHighlight));
  }
  for (const SlotId slot : cited.slots) {
    if (const std::optional<Vec> middle = lines_.middle(slot))
      out.push_back(PageElement::circle(kLayer, *middle, 0.18, kHighlight));
  }
  for (PageElement& element : out) element.opacity = 0.3;
  return out;
}

PageElements PagePainter::paint(const Assignment& position, std::span<const SlotId> fresh) const {
  PageElements all = varying(position, fresh);
  all.insert(all.begin(), fixed_.begin(), fixed_.end());
  std::ranges::stable_sort(all, {}, &PageElement::layer);
  return all;
}

}  // namespace pzl
