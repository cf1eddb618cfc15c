// The pictures of one page. Each element is written once, and a picture only names elements.
#pragma once

#include <map>

#include "base/json.hpp"
#include "show/pages/painter.hpp"

namespace pzl {

// A path or a text, with a style in which colours follow the dark mode.
std::string element_json(const PageElement& element);

// web/elements.js reads what it writes. The model and the scene must outlive it.
class ElementTable {
 public:
  using Picture = std::vector<std::uint32_t>;  // Ascending.

  ElementTable(const Model& model, const Scene& scene);

  // That of the position in which nothing is decided.
  const Picture& blank() const { return blank_; }
  Picture picture(const Assignment& position, std::span<const SlotId> fresh = {});
  // The elements that are in just one of the two.
  static Picture switches(const Picture& a, const Picture& b);
  static std::string json(const Picture& picture);

  // After the last picture.
  void add_to(JsonObject& puzzle) const;

 private:
  Picture indices_of(PageElements elements);

  PagePainter painter_;
  std::map<PageElement, std::uint32_t> indices_;
  Picture fixed_, blank_;
};

}  // namespace pzl
