#include "engine/sat/relations.hpp"

#include <map>

#include "base/mapped.hpp"

namespace pzl::sat {

// Trial division.
Literal prime_gate(Circuit& circuit, const Bits& number, const Integer& high) {
  Arithmetic arithmetic(circuit);
  Literals tests{arithmetic.at_most(constant_bits(2), number)};
  for (Integer divisor = 2; divisor * divisor <= high; divisor += 1) {
    if (!is_prime(divisor)) continue;
    const Bits bits = constant_bits(divisor);
    const Literal leaves_some = -arithmetic.is_zero(arithmetic.divide(number, bits).second);
    tests.push_back(circuit.either(leaves_some, arithmetic.equal(number, bits)));
  }
  return circuit.all(std::move(tests));
}

// It follows the line with a state for each number of runs finished and length of the run under
// way. A blank after the end finishes the last run.
Literal runs_gate(Circuit& circuit, const Literals& filled, std::span<const Bits> lengths) {
  Arithmetic arithmetic(circuit);
  std::vector<Literals> states(lengths.size() + 1, {kFalse});
  states[0][0] = kTrue;
  for (std::size_t at = 0; at <= filled.size(); ++at) {
    const Literal here = at < filled.size() ? filled[at] : kFalse;
    Literals between;  // The ways to be between runs, with this many finished.
    for (std::size_t done = 0; done < states.size(); ++done) {
      between.push_back(states[done][0]);
      Literals next{circuit.both(-here, circuit.any(std::exchange(between, {})))};
      for (std::size_t length = 0; done < lengths.size() && length < states[done].size();
           ++length) {
        const Literal state = states[done][length];
        const Literal fits = arithmetic.at_most(constant_bits(length + 1), lengths[done]);
        next.push_back(circuit.all({state, here, fits}));
        if (length == 0) continue;
        between.push_back(
            circuit.both(state, arithmetic.equal(constant_bits(length), lengths[done])));
      }
      while (next.size() > 1 && next.back() == kFalse) next.pop_back();
      states[done] = std::move(next);
    }
  }
  return states.back()[0];
}

// There is a literal for each state that the automaton may be in after each cell.
Literal runs_gate(Circuit& circuit, const Literals& filled, const RunsAutomaton& runs) {
  struct Step {
    std::size_t from, to;
    Literal reads;
  };
  // What is true of every line that is accepted: if the first literal holds, so does another.
  std::vector<Literals> implied;
  std::map<std::size_t, Literal> states{{0, kTrue}};
  for (std::size_t at = 0; at < filled.size(); ++at) {
    std::vector<Step> steps;
    std::map<std::size_t, Literals> sources;
    for (const auto& [from, holds] : states) {
      for (const bool is_filled : {false, true}) {
        const std::int64_t to = runs.next(from, is_filled, filled.size() - at - 1);
        if (to == kRejected) continue;
        steps.push_back({from, static_cast<std::size_t>(to), is_filled ? filled[at] : -filled[at]});
        sources[to].push_back(holds);
      }
    }
    std::map<std::size_t, Literal> next;
    std::map<std::size_t, Literals> onward;
    std::map<Literal, Literals> readers{{filled[at], {}}, {-filled[at], {}}};
    for (const Step& step : steps) {
      // All steps into one state read the same.
      const auto [entered, is_new] = next.try_emplace(step.to, 0);
      if (is_new) {
        entered->second = circuit.input();
        circuit.require_any({-entered->second, step.reads});
        circuit.require_some(sources[step.to], entered->second);
        readers[step.reads].push_back(entered->second);
      }
      circuit.require_any({-states[step.from], -step.reads, entered->second});
      onward[step.from].push_back(entered->second);
    }
    for (const auto& [from, holds] : states)
      implied.emplace_back(std::move(onward[from])).push_back(-holds);
    for (auto& [reads, entered] : readers)
      implied.emplace_back(std::move(entered)).push_back(-reads);
    states = std::move(next);
  }
  Literals ends;
  for (const auto& [state, holds] : states) ends.push_back(holds);
  const Literal accepts = circuit.any(std::move(ends));
  for (Literals& clause : implied) circuit.require_some(std::move(clause), accepts);
  return accepts;
}

void post_table(Numbers& numbers, std::span<Number* const> x, std::span<const Integer> rows,
                Guards guards) {
  Circuit& circuit = numbers.circuit();
  // With two columns, an entry is itself the support of the other.
  const bool is_pair = x.size() == 2 && x[0]->is_listed() && x[1]->is_listed();
  std::vector<std::vector<Literals>> supports;  // Per column and listed value.
  for (const Number* column : x) supports.emplace_back(column->values.size());
  Literals matches;
  for (; !rows.empty(); rows = rows.subspan(x.size())) {
    Literals entries(x.size());
    for (std::size_t at = 0; at < x.size(); ++at) entries[at] = numbers.equals(*x[at], rows[at]);
    if (guards.fails != kFalse) circuit.require_some(negated(entries), guards.fails);
    if (guards.holds == kFalse || std::ranges::count(entries, kFalse) > 0) continue;
    if (!is_pair) matches.push_back(circuit.all(entries));
    for (std::size_t at = 0; at < x.size(); ++at) {
      if (!x[at]->is_listed()) continue;
      supports[at][x[at]->count_below(rows[at])].push_back(is_pair ? entries[1 - at]
                                                                   : matches.back());
    }
  }
  if (guards.holds == kFalse) return;
  if (!is_pair) circuit.require_some(std::move(matches), guards.holds);
  for (std::size_t at = 0; at < x.size(); ++at) {
    for (std::size_t index = 0; index < supports[at].size(); ++index) {
      supports[at][index].push_back(-numbers.is(*x[at], index));
      circuit.require_some(std::move(supports[at][index]), guards.holds);
    }
  }
}

void post_distinct(Sums& sums, std::span<Number* const> x, Guards guards) {
  Numbers& numbers = sums.numbers();
  Circuit& circuit = numbers.circuit();
  if (x.size() == 2) return sums.post({{{x[0], 1}, {x[1], -1}}}, 0, 0, guards.reversed());
  Literals repeats;
  if (std::ranges::all_of(x, &Number::is_listed)) {
    std::map<Integer, Literals> holders;
    for (Number* term : x) {
      for (std::size_t index = 0; index < term->values.size(); ++index)
        holders[term->values[index]].push_back(numbers.is(*term, index));
      circuit.charge(term->values.size());
    }
    if (holders.size() < x.size()) return circuit.require(-guards.holds);
    for (const auto& [value, literals] : holders) {
      if (guards.fails != kFalse) repeats.push_back(-circuit.at_most_one(literals));
      if (guards.holds == kFalse) continue;
      circuit.require_at_most_one(literals, guards.holds);
      // With as many values as terms, each is used. Saying so spares a pigeonhole proof.
      if (holders.size() == x.size()) circuit.require_some(literals, guards.holds);
    }
  } else {
    for (std::size_t a = 0; a < x.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        repeats.push_back(sums.equal(*x[a], *x[b]));
        circuit.require_any({-guards.holds, -repeats.back()});
      }
    }
  }
  circuit.require_some(std::move(repeats), guards.fails);
}

Literal agree_gate(Circuit& circuit, const Literals& taken, std::span<const Integer> colours) {
  Literals rivals;
  std::map<Integer, Literals> by_colour;
  for (std::size_t at = 0; at < taken.size(); ++at) {
    (colours[at] == 0 ? rivals : by_colour[colours[at]]).push_back(taken[at]);
  }
  for (auto& [colour, literals] : by_colour) rivals.push_back(circuit.any(std::move(literals)));
  return circuit.at_most_one(rivals);
}

}  // namespace pzl::sat
