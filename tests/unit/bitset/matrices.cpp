#include "tests/unit/bitset/matrices.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace pzl::testing {
namespace {

std::uint32_t draw(Random& random, std::uint32_t low, std::uint32_t high) {
  return low + static_cast<std::uint32_t>(random.below(high - low + 1));
}

// Tries every set of options that overfills no item.
struct BruteForce {
  const Matrix& matrix;
  const Restriction& restriction;
  std::vector<std::vector<std::uint32_t>> colours{matrix.items.size()};  // Of each use of an item.
  Options taken;
  std::vector<Options> solutions;

  bool fits(const Entry& entry) const {
    const std::vector<std::uint32_t>& uses = colours[entry.item];
    if (entry.item < matrix.primary_count) return uses.size() < matrix.items[entry.item].most;
    return uses.empty() || (entry.colour != 0 && uses.back() == entry.colour);
  }

  bool is_enough() const {
    for (std::uint32_t item = 0; item < matrix.primary_count; ++item) {
      if (colours[item].size() < matrix.items[item].fewest) return false;
    }
    return std::ranges::includes(taken, restriction.forced) &&
           std::ranges::none_of(restriction.promoted,
                                [&](std::uint32_t item) { return colours[item].empty(); });
  }

  void extend(std::uint32_t first) {
    if (is_enough()) solutions.push_back(taken);
    for (std::uint32_t option = first; option < matrix.option_count(); ++option) {
      const std::span<const Entry> entries = matrix.entries_of(option);
      if (std::ranges::binary_search(restriction.ruled_out, option)) continue;
      if (!std::ranges::all_of(entries, [&](const Entry& entry) { return fits(entry); })) continue;
      for (const Entry& entry : entries) colours[entry.item].push_back(entry.colour);
      taken.push_back(option);
      extend(option + 1);
      taken.pop_back();
      for (const Entry& entry : entries) colours[entry.item].pop_back();
    }
  }
};

}  // namespace

std::uint32_t Example::add_primary(std::uint32_t fewest, std::uint32_t most) {
  matrix.items.push_back({.fewest = fewest, .most = most});
  return matrix.primary_count++;
}

std::uint32_t Example::add_secondary() {
  matrix.items.push_back({.primary = false});
  return static_cast<std::uint32_t>(matrix.items.size() - 1);
}

void Example::add_option(std::vector<Entry> entries) {
  std::ranges::sort(entries, {}, &Entry::item);
  matrix.entries.insert(matrix.entries.end(), entries.begin(), entries.end());
  matrix.entry_starts.push_back(matrix.entries.size());
  matrix.decisions.push_back({SlotId(model.unknowns.size()), 1});
  matrix.decision_starts.push_back(matrix.decisions.size());
  matrix.defaults.push_back(0);
  model.unknowns.emplace_back(0);
}

Example random_example(Random& random, bool plain) {
  Example example;
  const std::uint32_t primaries = draw(random, 1, 7);
  for (std::uint32_t item = 0; item < primaries; ++item) {
    if (plain || random.below(2) == 0) {
      example.add_primary();
    } else {
      const std::uint32_t fewest = draw(random, 0, 3), spread = draw(random, 0, 3);
      example.add_primary(fewest, spread == 3 ? UINT32_MAX : fewest + spread);
    }
  }
  // Some have so many secondary items that their states take several words.
  const bool wide = random.below(3) == 0;
  std::vector<std::uint32_t> palettes(wide ? draw(random, 40, 120) : draw(random, 0, 4));
  for (std::uint32_t& colours : palettes) {
    example.add_secondary();
    colours = random.below(2) == 0 ? 0 : draw(random, 1, 5);
  }
  const std::uint32_t options = draw(random, 0, plain ? 70 : 20), planted = draw(random, 2, 12);
  for (std::uint32_t option = 0; option < options; ++option) {
    std::vector<Entry> entries;
    const std::uint32_t sure = draw(random, 0, primaries - 1);
    for (std::uint32_t item = 0; item < primaries; ++item) {
      if (item == sure || random.below(5) == 0) entries.push_back({item});
    }
    for (std::uint32_t item = 0; item < palettes.size(); ++item) {
      // Options of a wide matrix would all clash, so most of them agree on colour 1.
      const bool agrees = wide && option >= planted;
      if (random.below(wide && !agrees ? 12 : 3) != 0 || (agrees && palettes[item] == 0)) continue;
      entries.push_back({primaries + item, agrees ? 1 : draw(random, 0, palettes[item])});
    }
    example.add_option(entries);
  }
  return example;
}

Example crowded_example(Random& random, std::uint32_t items, std::uint32_t options) {
  Example example;
  for (std::uint32_t item = 0; item < items; ++item) example.add_primary();
  for (std::uint32_t left = draw(random, 0, 2); left > 0; --left) {
    const std::uint32_t fewest = draw(random, 0, 2);
    example.add_primary(fewest, fewest + draw(random, 0, 2));
  }
  const std::uint32_t ordinary = example.matrix.primary_count;
  const bool has_tally = random.below(2) == 0;
  if (has_tally) example.add_primary(draw(random, 0, 3), draw(random, 2, 4));
  std::vector<std::uint32_t> palettes(draw(random, 0, 12));
  for (std::uint32_t& colours : palettes) {
    example.add_secondary();
    colours = random.below(3) == 0 ? 0 : draw(random, 1, 8);
  }
  for (std::uint32_t option = 0; option < options; ++option) {
    std::vector<Entry> entries;
    const std::uint32_t sure = draw(random, 0, items - 1);
    if (random.below(options) < items / (has_tally ? 1 : 4)) {
      entries.push_back({sure});
      const bool is_first = std::ranges::none_of(indices(option), [&](std::uint32_t earlier) {
        const std::span<const Entry> others = example.matrix.entries_of(earlier);
        return others[0].item == sure && others.back().item == ordinary;
      });
      if (has_tally && (is_first || random.below(20) == 0)) entries.push_back({ordinary});
      example.add_option(entries);
      continue;
    }
    for (std::uint32_t item = 0; item < ordinary; ++item) {
      if (item == sure || random.below(3) == 0) entries.push_back({item});
    }
    for (std::uint32_t at = 0; at < palettes.size(); ++at) {
      if (random.below(4) != 0) continue;
      entries.push_back({example.matrix.primary_count + at, draw(random, 0, palettes[at])});
    }
    example.add_option(entries);
  }
  return example;
}

Part random_part(Random& random, const Example& example) {
  Part part;
  const std::size_t slots = example.model.slot_count();
  for (std::uint32_t left = slots == 0 ? 0 : draw(random, 0, 3); left > 0; --left) {
    part.push_back({SlotId(random.below(slots)), draw(random, 0, 1), random.below(2) == 0});
  }
  return part;
}

Example queens(std::uint32_t size) {
  Example example;
  for (std::uint32_t line = 0; line < 2 * size; ++line) example.add_primary();
  for (std::uint32_t line = 0; line < 4 * size; ++line) example.add_secondary();
  for (std::uint32_t x = 0; x < size; ++x) {
    for (std::uint32_t y = 0; y < size; ++y) {
      example.add_option({{x}, {size + y}, {2 * size + x + y}, {5 * size + x - y}});
    }
  }
  return example;
}

Example tilings(int width, int height, const std::vector<Offsets>& shapes, bool optional) {
  Example example;
  std::vector<std::uint32_t> cells(width * height);
  Random random(1);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = example.add_primary(optional ? 0 : 1, 1);
    std::swap(cells[cell], cells[random.below(cell + 1)]);
  }
  for (const Offsets& shape : shapes) {
    for (int corner = 0; corner < width * height; ++corner) {
      std::vector<Entry> entries;
      for (const auto& [right, down] : shape) {
        const int x = corner % width + right, y = corner / width + down;
        if (x < width && y < height) entries.push_back({cells[y * width + x]});
      }
      if (entries.size() == shape.size()) example.add_option(entries);
    }
  }
  return example;
}

Options options_in(const Assignment& assignment) {
  Options options;
  for (std::uint32_t slot = 0; slot < assignment.size(); ++slot) {
    if (assignment[slot] == 1) options.push_back(slot);
  }
  return options;
}

std::vector<Options> brute_force(const Matrix& matrix, const Restriction& restriction) {
  BruteForce search{matrix, restriction};
  if (!restriction.impossible) search.extend(0);
  return search.solutions;
}

}  // namespace pzl::testing
