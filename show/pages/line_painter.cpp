#include <algorithm>
#include <map>
#include <numbers>

#include "engine/model/visible.hpp"
#include "show/pages/painter.hpp"

namespace pzl {
namespace {

// a to z, then aa.
std::string tag_letters(std::size_t index) {
  const char last = static_cast<char>('a' + index % 26);
  return (index < 26 ? "" : tag_letters(index / 26 - 1)) + last;
}

Vec middle_of_route(const Polygon& ends) {
  return ends.size() > 2 ? ends[1] - unit_of(ends[1] - ends[0]) * 0.25 : mean_of(ends);
}

}  // namespace

LinePainter::LinePainter(const Model& model, const Scene& scene)
    : model_(model), scene_(scene), tube_starts_(scene.tiles.size()) {
  using Style = Drawing::Style;
  using Layer = PageElement::Layer;
  fixed_tags_.per_tile.resize(scene.tiles.size());
  const auto routes = [&](const PairSlots& pairs, std::vector<Route>& list) {
    if (!is_visible(model, pairs)) return;
    for (const auto& [a, b] : pairs.ends)
      list.push_back(route(model.cells[a].at, model.cells[b].at));
  };
  routes(model.links, links_);
  routes(model.joins, joins_);
  // A loop is bold. Bridges and leaps need room to be told apart.
  const auto is_leap = [](const Route& r) {
    return !r.ends.empty() && dot(r.ends[1] - r.ends[0], r.ends[1] - r.ends[0]) > 2.1;
  };
  const auto is_several = [](const Integer& value) { return value > 1; };
  const bool is_fine =
      !links_.empty() && (std::ranges::any_of(links_, is_leap) ||
                          std::ranges::any_of(model.domain(model.links.first).values, is_several));
  link_width_ = is_fine ? 0.06 : 0.12;

  for (const Drawing::Group& group : drawing_of(model).groups) {
    if (group.look.style == Style::Outline) {
      fixed_.push_back(
          PageElement::lines(Layer::Border, rim_of(scene, group.cells, 0), 0.07, kPrint));
    } else if (group.look.style == Style::Cage) {
      fixed_.push_back(
          PageElement::lines(Layer::Cage, rim_of(scene, group.cells, 0.1), 0.022, kPrint));
      fixed_.back().dashed = true;
    } else if (group.look.style == Style::Line) {
      add_line(group);
    }
  }
  // Circles that are all on single cells go round their values. Among others, they are dots.
  const bool are_rings = std::ranges::all_of(drawing_of(model).groups, [](const auto& group) {
    return group.look.style != Style::Circle || group.cells.size() == 1;
  });
  for (const Drawing::Group& group : drawing_of(model).groups) add_token(group, are_rings);
}

LinePainter::Route LinePainter::route(Point from, Point to) const {
  Route route{scene_.tile_at(from), scene_.tile_at(to), {}};
  const Scene::Tile &a = scene_.tiles[route.from], &b = scene_.tiles[route.to];
  if (const Point image = scene_.nearest_image(from, to); image != to && image.z == from.z) {
    const Vec step = scene_.step(from, image), stub = step * 0.5 + unit_of(step) * 0.25;
    route.ends = {a.centre, a.centre + stub, b.centre - stub, b.centre};
  } else if (a.panel == b.panel) {
    route.ends = {a.centre, b.centre};
  }
  return route;
}

void LinePainter::tag(const Route& route, std::string_view note, PageColour colour, Tags& tags,
                      PageElements& out) const {
  using Layer = PageElement::Layer;
  const std::string letters = tag_letters(tags.pairs++).append(note);
  for (const std::uint32_t tile : {route.from, route.to}) {
    // The corners first, and then the sides.
    const std::uint32_t turn = tags.per_tile[tile]++;
    const double angle =
        (turn % 4 * 4 + turn / 4 % 2 * 2 + turn / 8 % 2 - 2.0) * std::numbers::pi / 8;
    const Vec centre = scene_.tiles[tile].centre;
    const Vec at = centre + Vec{std::cos(angle), std::sin(angle)} * 0.42;
    out.push_back(PageElement::lines(Layer::Link, {centre, at}, 0.06, colour));
    out.push_back(PageElement::circle(Layer::Token, at, 0.15, kPaper, colour));
    out.push_back(PageElement::label(at, letters, 0.22, 0.27, colour));
  }
}

void LinePainter::add_line(const Drawing::Group& group) {
  const bool has_head = group.look.has_head;
  Polygon ends;
  for (std::size_t i = 1; i < group.cells.size(); ++i) {
    if (group.cells[i - 1] == group.cells[i]) continue;
    const Route leg = route(group.cells[i - 1], group.cells[i]);
    if (leg.ends.empty()) tag(leg, "", kFaintInk, fixed_tags_, fixed_);
    ends.insert(ends.end(), leg.ends.begin(), leg.ends.end());
  }
  if (ends.empty()) ends.assign(2, scene_.tiles[scene_.tile_at(group.cells[0])].centre);
  if (has_head && ends.back() != ends[ends.size() - 2]) {
    // The head lies past the middle of its cell, clear of the value there.
    const Vec way = unit_of(ends.back() - ends[ends.size() - 2]), tip = ends.back() + way * 0.36;
    const Vec back = tip - way * 0.17, wing = way.turned() * 0.15;
    ends.back() = tip;
    ends.insert(ends.end(), {back - wing, tip, tip, back + wing});
  }
  tube_starts_[scene_.tile_at(group.cells[0])] = true;
  fixed_.push_back(PageElement::lines(PageElement::Layer::Tube, ends, has_head ? 0.06 : 0.28,
                                      has_head ? PageColour{"#b0b0b0", "ruling"} : kTube));
}

void LinePainter::add_token(const Drawing::Group& group, bool are_rings) {
  using Style = Drawing::Style;
  using Layer = PageElement::Layer;
  const Style style = group.look.style;
  if (style != Style::Circle && style != Style::Disc && style != Style::Sign) return;
  // Each panel that the list touches gets its own.
  std::map<std::uint32_t, std::pair<Point, Polygon>> parts;
  for (const Point cell : group.cells) {
    const Scene::Tile& tile = scene_.tiles[scene_.tile_at(cell)];
    auto& [first, centres] = parts.try_emplace(tile.panel, cell, Polygon()).first->second;
    centres.push_back(tile.centre + scene_.step(cell, scene_.nearest_image(first, cell)));
  }
  for (const auto& [panel, part] : parts) {
    const Vec at = mean_of(part.second);
    const bool is_bulb = group.cells.size() == 1 && starts_tube(scene_.tile_at(part.first));
    if (style == Style::Sign) {
      const double reach = std::min(0.4, page_text_width(group.look.sign, 0.36) / 2 + 0.05);
      fixed_.push_back(PageElement::circle(Layer::Backing, at, reach, kPaper));
      fixed_.push_back(PageElement::label(at, group.look.sign, 0.36, 0.7, kPrint, true));
    } else if (style == Style::Disc && is_bulb) {
      fixed_.push_back(PageElement::circle(Layer::Tube, at, 0.38, kTube));
    } else if (style == Style::Circle && (is_bulb || are_rings)) {
      fixed_.push_back(PageElement::circle(Layer::Grid, at, 0.37, kPaper, kPrint, 0.035));
    } else {
      const PageColour fill = style == Style::Disc ? kBlack : kWhite;
      fixed_.push_back(PageElement::circle(Layer::Token, at, 0.14, fill, kPrint, 0.03));
    }
  }
}

// Up to eight lie side by side. Any other value is written on one line.
void LinePainter::paint_link(const Route& route, const Integer& value, Tags& tags,
                             PageElements& out) const {
  using Layer = PageElement::Layer;
  if (route.ends.empty()) return tag(route, value == 1 ? "" : value.str(), kPen, tags, out);
  const bool is_counted = value >= 1 && value <= 8;
  const int count = is_counted ? static_cast<int>(value.small()) : 1;
  const double gap = std::min(0.18, 0.6 / count);
  const Vec across = unit_of(route.ends[1] - route.ends[0]).turned() * gap;
  Polygon ends;
  for (int i = 0; i < count; ++i) {
    for (const Vec end : route.ends) ends.push_back(end + across * (i - (count - 1) / 2.0));
  }
  const double width = count > 1 ? std::min(link_width_, gap / 2) : link_width_;
  out.push_back(PageElement::lines(Layer::Link, ends, width, kPen));
  if (is_counted) return;
  const Vec at = middle_of_route(route.ends);
  out.push_back(PageElement::circle(Layer::Backing, at, 0.2, kPaper));
  out.push_back(PageElement::label(at, value.str(), 0.28, 0.4, kPen));
}

std::vector<bool> LinePainter::paint(const Assignment& position, PageElements& out) const {
  using Layer = PageElement::Layer;
  std::vector<bool> linked(scene_.tiles.size());
  Tags tags = fixed_tags_;
  // While some are open, those that leave no other trace get the mark that a solver would make.
  const auto each_decided = [&](const PairSlots& pairs, const std::vector<Route>& routes,
                                auto visit) {
    bool is_partial = false;
    for (std::size_t i = 0; i < routes.size(); ++i) is_partial |= position[pairs.slot(i)] == kOpen;
    for (std::size_t i = 0; i < routes.size(); ++i) {
      const SlotId slot = pairs.slot(i);
      if (position[slot] != kOpen)
        visit(routes[i], model_.domain(slot).values[position[slot]], is_partial);
    }
  };
  each_decided(model_.links, links_, [&](const Route& link, const Integer& value, bool is_partial) {
    if (value != 0) {
      linked[link.from] = linked[link.to] = true;
      paint_link(link, value, tags, out);
    } else if (is_partial && !link.ends.empty()) {
      const Vec at = middle_of_route(link.ends), a{0.06, 0.06}, b = a.turned();
      out.push_back(PageElement::lines(Layer::Link, {at - a, at + a, at - b, at + b}, 0.03, kPen));
    }
  });
  each_decided(model_.joins, joins_, [&](const Route& join, const Integer& value, bool is_partial) {
    if (value == 0) return;
    if (join.ends.empty()) return tag(join, "", kPen, tags, out);
    if (!is_partial) return;
    const Vec at = middle_of_route(join.ends), way = unit_of(join.ends[1] - join.ends[0]) * 0.17;
    out.push_back(PageElement::lines(Layer::Link, {at - way, at + way}, 0.03, kPen));
  });
  return linked;
}

std::optional<Vec> LinePainter::middle(SlotId slot) const {
  const PairSlots* pairs = model_.pairs_with(slot);
  if (!pairs) return std::nullopt;
  const Polygon& ends = (pairs == &model_.links ? links_ : joins_)[slot - pairs->first].ends;
  return ends.empty() ? std::nullopt : std::optional(middle_of_route(ends));
}

}  // namespace pzl
