#include "engine/sat/reaches.hpp"

namespace pzl::sat {

Number& Reaches::add(std::uint32_t start, const Group& counted, Needs needs, const Window& window) {
  // Whether two vertices are joined has one literal, which can be seen from either.
  if (counted.size() == 1) {
    if (counted[0] == start) return numbers_.constant(1);
    Field& field = field_of(counted);
    if (!field.by_start.contains(start)) {
      const Literal joined = circuit_.input();
      enter(field, {start, {}, {kTrue, joined}});
      enter(field_of({start}), {counted[0], {}, {kTrue, joined}});
    }
    Count& count = field.counts[field.by_start[start]];
    count.needs |= needs;
    return numbers_.from_truth(count.at_least[1]);
  }
  std::vector<Integer> values;
  for (std::uint32_t value = window.low; value <= window.high; ++value) values.emplace_back(value);
  Number& number = numbers_.fresh_order(std::move(values));
  Count count{start, needs, Literals(window.low, kTrue)};
  count.at_least.insert(count.at_least.end(), number.order.begin(), number.order.end());
  if (window.is_ceiling) count.at_least.push_back(kFalse);
  circuit_.charge(counted.size() / 4);
  enter(field_of(counted), std::move(count));
  return number;
}

Reaches::Field& Reaches::field_of(const Group& counted) {
  const auto [entry, is_new] = fields_.try_emplace(counted);
  if (is_new) entry->second.counted = counted;
  return entry->second;
}

void Reaches::enter(Field& field, Count count) {
  constexpr std::size_t kBytesPerCount = 120;
  circuit_.charge(0, kBytesPerCount + sizeof(Literal) * count.at_least.size());
  field.by_start.emplace(count.start, field.counts.size());
  field.counts.push_back(std::move(count));
}

Literal Reaches::at_least(const Field& field, std::uint32_t start, std::size_t least) const {
  if (const auto found = field.by_start.find(start); found != field.by_start.end()) {
    const Literals& literals = field.counts[found->second].at_least;
    return least < literals.size() ? literals[least] : 0;
  }
  return least == 1 && field.counts_in(start) ? kTrue : 0;
}

Literal Reaches::sign_of_joining(const Field& field, std::uint32_t start) const {
  const Literal joined = at_least(field, start, 1);
  return joined != 0 ? joined : field.elsewhere;
}

void Reaches::relate() {
  for (auto& [counted, field] : fields_) {
    while (field.related < field.counts.size()) relate(field, field.counts[field.related++]);
  }
}

void Reaches::relate(const Field& field, const Count& count) {
  // Larger regions are rare, and are left to the cuts.
  constexpr std::size_t kMostLevels = 40;
  const Literals& own = count.at_least;
  const bool is_pair = field.counted.size() == 1;
  const std::size_t alone = field.counts_in(count.start) ? 1 : 0;
  Literals ways_out;
  for (const Network::Arc& arc : network_.arcs[count.start]) {
    const Literal beyond = is_pair ? sign_of_joining(field, arc.to) : 0;
    ways_out.push_back(beyond != 0 && beyond != kTrue ? beyond : arc.is_there);
    if (is_pair && arc.to == field.counted[0])
      circuit_.require_any({-closed_, -own[1], arc.is_there});
    if (field.counts_in(arc.to) && alone + 1 < own.size())
      circuit_.require_any({-arc.is_there, own[alone + 1]});
    const auto other = field.by_start.find(arc.to);
    if (other == field.by_start.end() || other->second >= field.related) continue;
    const Literals& theirs = field.counts[other->second].at_least;
    for (std::size_t at = 1; at < std::min({own.size(), theirs.size(), kMostLevels}); ++at) {
      if (own[at] == theirs[at]) continue;
      circuit_.require_any({-arc.is_there, -own[at], theirs[at]});
      circuit_.require_any({-arc.is_there, own[at], -theirs[at]});
    }
    if (is_pair) circuit_.require_any({-closed_, -own[1], -theirs[1], arc.is_there});
  }
  // A pair is seen from both ends, and the end that others are measured from needs no such clause.
  const bool is_hub = is_pair && fields_.at({count.start}).counts.size() > field.counts.size();
  if (alone + 1 < own.size() && !is_hub) circuit_.require_some(std::move(ways_out), own[alone + 1]);
}

// The cuts against one model.
class Reaches::Round {
 public:
  Round(Reaches& reaches, const Holds& holds, Work& work)
      : reaches_(reaches),
        holds_(holds),
        work_(work),
        found_(reaches.network_, holds),
        paths_(reaches.network_, holds, work),
        of_group_(found_.groups.size()),
        in_tree_of_(found_.group_of.size()) {}

  bool add_against(const Field& field) {
    constexpr Work kWorkPerCount = 30;
    work_ += kWorkPerCount * (field.counts.size() + field.counted.size());
    for (const std::uint32_t at : field.counted) ++tally(field, at).counted;
    bool is_faulty = false;
    // Trees that start at a vertex which counts are the smallest.
    for (const bool starts_count : {true, false}) {
      for (const Count& count : field.counts) {
        const bool is_read = count.needs.true_is_sure || count.needs.false_is_sure;
        if (is_read && field.counts_in(count.start) == starts_count)
          is_faulty |= check(field, count);
      }
    }
    return is_faulty;
  }

 private:
  // Of one group, for one field.
  struct Tally {
    const Field* field = nullptr;
    std::size_t counted = 0, rim_cuts = 0;
    Literal last_opened = 0;
    bool has_tree_cut = false;
  };

  Tally& tally(const Field& field, std::uint32_t at) {
    Tally& tally = of_group_[found_.group_of[at]];
    if (tally.field != &field)
      tally = {&field, field.counted.empty() ? found_.groups[found_.group_of[at]].size() : 0};
    return tally;
  }

  // Each fault gets a cut, unless another in its group has just had one.
  bool check(const Field& field, const Count& count) {
    constexpr std::size_t kMostRimCuts = 8;
    Tally& group = tally(field, count.start);
    const Literals& at_least = count.at_least;
    const std::size_t real = std::min(group.counted, at_least.size() - 1);
    if (count.needs.true_is_sure && real + 1 < at_least.size() && holds_(at_least[real + 1])) {
      const Literal more = at_least[real + 1];
      if (std::exchange(group.last_opened, more) != more && ++group.rim_cuts <= kMostRimCuts)
        open_rim(field, count.start, more);
      return true;
    }
    if (!count.needs.false_is_sure || holds_(at_least[real])) return false;
    const bool is_served =
        field.counts_in(count.start) ? in_tree_of_[count.start] == &field : group.has_tree_cut;
    if (is_served) return true;
    group.has_tree_cut = true;
    const std::size_t denied =
        std::ranges::partition_point(at_least, std::cref(holds_)) - at_least.begin();
    // The second spares a round for each step in between.
    if (at_least[real] != at_least[denied]) break_tree(field, count, real);
    break_tree(field, count, denied);
    return true;
  }

  // To reach more than its group, a start needs a way out.
  void open_rim(const Field& field, std::uint32_t start, Literal more) {
    std::uint32_t mark = found_.group_of[start];
    const Field* view = &field;
    if (field.counted.size() == 1) {
      const Field& mirror = reaches_.fields_.at({start});
      if (mirror.counts.size() > field.counts.size()) {
        view = &mirror;
        mark = found_.group_of[field.counted[0]];
      }
    }
    Literals exits;
    for (const std::uint32_t at : found_.groups[mark]) {
      for (const Network::Arc& arc : reaches_.network_.arcs[at]) {
        if (found_.group_of[arc.to] == mark) continue;
        // That the vertex beyond is joined to the goal says more than that one edge is there.
        const Literal beyond =
            field.counted.size() == 1 ? reaches_.sign_of_joining(*view, arc.to) : 0;
        exits.push_back(beyond != 0 && !holds_(beyond) ? beyond : arc.is_there);
      }
    }
    reaches_.circuit_.require_some(std::move(exits), more);
  }

  void break_tree(const Field& field, const Count& count, std::size_t size) {
    const auto counts_in = [&](std::uint32_t at) { return field.counts_in(at); };
    reaches_.circuit_.require_some(paths_.against_tree(count.start, counts_in, size),
                                   -count.at_least[size]);
    for (const std::uint32_t at : paths_.tree()) in_tree_of_[at] = &field;
  }

  Reaches& reaches_;
  const Holds& holds_;
  Work& work_;
  const Grouping found_;
  Paths paths_;
  std::vector<Tally> of_group_;
  std::vector<const Field*> in_tree_of_;  // Per vertex.
};

bool Reaches::add_against(const Holds& holds, const Holds& is_fact, Work& work) {
  constexpr Work kWorkPerVertex = 60;
  constexpr std::size_t kPlainRounds = 10;
  if (fields_.empty()) return false;
  work += kWorkPerVertex * network_.arcs.size();
  Round round(*this, holds, work);
  bool is_faulty = false;
  for (const auto& [counted, field] : fields_) is_faulty |= round.add_against(field);
  if (is_faulty && ++rounds_ == kPlainRounds) count_members(is_fact);
  return is_faulty;
}

}  // namespace pzl::sat
