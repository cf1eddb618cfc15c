// Cuts learn the size of a large region one shape at a time. Once they have proved slow, the
// regions round a few starts get a literal for each vertex that may be in them, and these are added
// up. All that follows is implied, so it changes no solution.
#include "engine/sat/reaches.hpp"

namespace pzl::sat {

Reaches::Ball Reaches::ball_round(std::uint32_t start, std::size_t radius, const Holds& is_fact) {
  Ball ball{radius, {start}, {0}, {{start, 0}}};
  for (std::size_t next = 0; next < ball.vertices.size() && ball.distances[next] < radius; ++next) {
    const std::vector<Network::Arc>& arcs = network_.arcs[ball.vertices[next]];
    circuit_.charge(arcs.size());
    for (const Network::Arc& arc : arcs) {
      if (is_fact(-arc.is_there) || !ball.places.try_emplace(arc.to, ball.vertices.size()).second)
        continue;
      ball.vertices.push_back(arc.to);
      ball.distances.push_back(ball.distances[next] + 1);
    }
  }
  return ball;
}

Literal Reaches::member(std::uint32_t start, std::uint32_t at) {
  if (const Literal known = at_least(field_of({start}), at, 1); known != 0) return known;
  const Literal joined = numbers_.at_least(add(at, {start}, {.true_is_sure = true}, {0, 1}), 1);
  if (labels_.empty()) return joined;
  Number& own = *labels_[start];
  for (std::size_t value = 0; value < own.values.size(); ++value) {
    circuit_.require_any(
        {-joined, -numbers_.is(own, value), numbers_.equals(*labels_[at], own.values[value])});
  }
  return joined;
}

// `size` is the count of all vertices from the ball's centre. The ball holds the whole region, or
// else as many of its vertices as that count tells apart.
void Reaches::add_up(const Ball& ball, const Literals& size) {
  const std::uint32_t start = ball.vertices[0];
  const std::size_t top = size.size() - 1;
  field_of({start}).elsewhere = size[top];
  const Literals members =
      mapped(ball.vertices, [&](std::uint32_t at) { return member(start, at); });
  Number& total = sums_.total_up_to(mapped(members,
                                           [&](Literal one) {
                                             return Addend{&numbers_.from_truth(one), 1};
                                           }),
                                    top);
  for (std::size_t least = 1; least <= top; ++least)
    circuit_.tie(numbers_.at_least(total, least), {size[least], -size[least]});
  const Literals is_near = spread_in(ball, members);
  for (std::size_t at = 0; at < members.size(); ++at) {
    circuit_.require_any({-members[at], size[ball.distances[at] + 1]});
    circuit_.require_any({-members[at], is_near[at], size[top]});
    for (const Network::Arc& arc : network_.arcs[ball.vertices[at]]) {
      if (!ball.places.contains(arc.to))
        circuit_.require_any({-members[at], -arc.is_there, size[top]});
    }
  }
}

// Per vertex of the ball, whether members lead to it from the centre within the radius.
Literals Reaches::spread_in(const Ball& ball, const Literals& members) {
  Literals reached(members.size(), kFalse);
  reached[0] = kTrue;
  for (std::size_t steps = 1; steps <= ball.radius; ++steps) {
    const Literals before = reached;
    for (std::size_t at = 1; at < members.size() && ball.distances[at] <= steps; ++at) {
      Literals ways;
      for (const Network::Arc& arc : network_.arcs[ball.vertices[at]]) {
        if (const auto from = ball.places.find(arc.to); from != ball.places.end())
          ways.push_back(before[from->second]);
      }
      reached[at] = circuit_.both(members[at], circuit_.any(std::move(ways)));
    }
  }
  return reached;
}

// A count of some starts, such as "one clue to a region", is a count of their members.
void Reaches::share_out(const Field& field) {
  constexpr std::size_t kMostInPairs = 16;
  const Literal spills = circuit_.any(mapped(field.counted, [&](std::uint32_t start) {
    const Literal elsewhere = field_of({start}).elsewhere;
    return elsewhere == 0 ? kTrue : elsewhere;
  }));
  for (const Count& count : field.counts) {
    if (count.at_least.size() < 2 || field.counts_in(count.start)) continue;
    Literals owners;
    for (const Count& pair : field_of({count.start}).counts) {
      if (!field.counts_in(pair.start)) continue;
      const Literal owns = pair.at_least[1];
      circuit_.require_any({-owns, count.at_least[1]});
      Literal has_two = at_least(field, pair.start, 2);
      if (has_two == 0) has_two = at_least(field, count.start, 2);
      for (std::size_t other = 0; has_two != 0 && other < std::min(owners.size(), kMostInPairs);
           ++other)
        circuit_.require_any({-owns, -owners[other], has_two});
      owners.push_back(owns);
    }
    owners.push_back(spills);
    circuit_.require_some(std::move(owners), count.at_least[1]);
  }
}

void Reaches::count_members(const Holds& is_fact) {
  constexpr std::size_t kVerticesPerStart = 3, kMostSteps = 400'000;
  const auto sizes = fields_.find({});
  if (sizes == fields_.end()) return;
  if (kVerticesPerStart * sizes->second.counts.size() > network_.arcs.size()) return;
  std::size_t steps = 0;
  for (const Count& count : sizes->second.counts) {
    Literals size = count.at_least;
    const auto denied = std::ranges::find_if(size, [&](Literal one) { return is_fact(-one); });
    if (denied != size.end()) {
      size.erase(denied, size.end());
      size.push_back(kFalse);
    }
    if (size.size() < 3) continue;
    const Ball ball =
        ball_round(count.start, size.size() - (size.back() == kFalse ? 3 : 2), is_fact);
    const std::size_t cost = ball.vertices.size() * size.size();
    if (steps + cost > kMostSteps || circuit_.is_crowded()) continue;
    steps += cost;
    add_up(ball, size);
  }
  for (const auto& [counted, field] : fields_) {
    if (counted.size() > 1) share_out(field);
  }
}

}  // namespace pzl::sat
