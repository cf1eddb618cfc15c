#include "engine/model/source.hpp"

#include <algorithm>

namespace pzl {

SourceMap::SourceMap(const std::vector<SourceFile>& files) : files_(&files) {
  for (const SourceFile& file : files) {
    std::vector<std::uint32_t>& starts = line_starts_.emplace_back(1, 0);
    for (std::uint32_t at = 0; at < file.text.size(); ++at) {
      if (file.text[at] == '\n') starts.push_back(at + 1);
    }
  }
}

LineColumn SourceMap::locate(Span span) const {
  if (!span.file.valid()) return {};
  const std::vector<std::uint32_t>& starts = line_starts_[span.file];
  const auto next = std::ranges::upper_bound(starts, span.begin);
  const auto characters = std::ranges::count_if(text({span.file, next[-1], span.begin}),
                                                [](char byte) { return (byte & 0xC0) != 0x80; });
  return {static_cast<std::uint32_t>(next - starts.begin()),
          static_cast<std::uint32_t>(characters + 1)};
}

std::string_view SourceMap::text(Span span) const {
  if (!span.file.valid()) return {};
  const std::string_view all = (*files_)[span.file].text;
  return all.substr(std::min<std::size_t>(span.begin, all.size()), span.end - span.begin);
}

}  // namespace pzl
