#include "engine/sat/sprinter.hpp"

#include <algorithm>

namespace pzl::sat {

void Sprinter::add(Literal variables, const Literals& clauses) {
  const std::size_t before = variables_.size(), count = variables + 1;
  variables_.resize(count);
  values_.resize(2 * count);
  watches_.resize(2 * count);
  // The slots come first, and are guessed first.
  for (auto variable = static_cast<std::uint32_t>(count); variable-- > before;) {
    variables_[variable].place = static_cast<std::uint32_t>(queue_.size());
    queue_.push_back(variable);
    open_end_ = queue_.size();
  }
  codes_.clear();
  for (const Literal literal : clauses) {
    if (literal != 0) {
      codes_.push_back(code_of(literal));
    } else {
      add_clause(codes_);
      codes_.clear();
    }
  }
}

// It goes back until two of the literals are not false.
void Sprinter::add_clause(std::vector<Code>& codes) {
  const auto false_from = [&](Code code) {
    return values_[code] < 0 ? level_of(code) : UINT32_MAX;
  };
  std::erase_if(codes, [&](Code code) { return false_from(code) == 0; });
  if (codes.size() < 2) {
    go_back_to(0);
    is_refuted_ |= codes.empty();
    if (!codes.empty() && values_[codes[0]] == 0) assign(codes[0], kNoClause);
    return;
  }
  for (const auto watched : {codes.begin(), codes.begin() + 1})
    std::iter_swap(watched, std::ranges::max_element(watched, codes.end(), {}, false_from));
  go_back_to(false_from(codes[1]) - 1);
  store(codes);
}

Sprinter::Clause Sprinter::store(const std::vector<Code>& codes) {
  const auto clause = static_cast<Clause>(arena_.size());
  arena_.push_back(static_cast<Code>(codes.size()));
  arena_.insert(arena_.end(), codes.begin(), codes.end());
  watches_[codes[0]].push_back({clause, codes[1]});
  watches_[codes[1]].push_back({clause, codes[0]});
  return clause;
}

void Sprinter::prefer(const Literals& literals) {
  has_preferred_ = !literals.empty();
  for (Variable& variable : variables_) variable.is_preferred = false;
  for (const Literal literal : literals) {
    variables_[std::abs(literal)].sign = literal < 0;
    variables_[std::abs(literal)].is_preferred = true;
  }
}

inline void Sprinter::assign(Code code, Clause reason) {
  values_[code] = 1;
  values_[code ^ 1] = -1;
  variables_[code / 2].level = level();
  variables_[code / 2].reason = reason;
  trail_.push_back(code);
}

void Sprinter::go_back_to(std::uint32_t target) {
  if (target >= level()) return;
  for (const Code code : std::span(trail_).subspan(level_starts_[target])) {
    Variable& variable = variables_[code / 2];
    values_[code] = values_[code ^ 1] = 0;
    if (!variable.is_preferred) variable.sign = code & 1;
    open_end_ = std::max<std::size_t>(open_end_, variable.place + 1);
  }
  trail_.resize(level_starts_[target]);
  propagated_ = std::min(propagated_, trail_.size());
  level_starts_.resize(target);
}

// Gives a clause that is broken, if it comes to one.
Sprinter::Clause Sprinter::propagate() {
  const std::int8_t* const values = values_.data();
  while (propagated_ < trail_.size()) {
    const Code lost = trail_[propagated_++] ^ 1;
    std::vector<Watch>& watches = watches_[lost];
    work_ += 10 + 4 * watches.size();
    auto kept = watches.begin();
    for (auto next = kept, end = watches.end(); next != end;) {
      const Watch watch = *kept++ = *next++;
      if (values[watch.other] > 0) continue;
      const std::span<Code> codes = codes_of(watch.clause);
      const Code other = codes[0] ^ codes[1] ^ lost;
      kept[-1].other = other;
      if (values[other] > 0) continue;
      auto heir = codes.begin() + 2;
      while (heir != codes.end() && values[*heir] < 0) ++heir;
      if (heir != codes.end()) {
        codes[0] = other;
        codes[1] = std::exchange(*heir, lost);
        watches_[codes[1]].push_back(*--kept);
      } else if (values[other] == 0) {
        assign(other, watch.clause);
      } else {
        watches.erase(kept, next);
        return watch.clause;
      }
    }
    watches.erase(kept, watches.end());
  }
  return kNoClause;
}

// Resolves back to the first literal that lies on every path from the last guess to the conflict.
void Sprinter::learn_from(Clause conflict) {
  codes_.assign(1, 0);
  seen_.clear();
  auto at = trail_.end();
  for (std::size_t open = 0;;) {
    for (const Code code : codes_of(conflict)) {
      Variable& variable = variables_[code / 2];
      if (variable.level == 0 || std::exchange(variable.is_seen, true)) continue;
      seen_.push_back(code / 2);
      if (variable.level == level()) {
        ++open;
      } else {
        codes_.push_back(code);
      }
    }
    while (!variables_[*--at / 2].is_seen) continue;
    if (--open == 0) break;
    conflict = variables_[*at / 2].reason;
  }
  codes_[0] = *at ^ 1;
  const auto is_settled = [&](Code code) {
    return variables_[code / 2].is_seen || level_of(code) == 0;
  };
  const auto is_implied = [&](Code code) {
    const Clause reason = variables_[code / 2].reason;
    return reason != kNoClause && std::ranges::all_of(codes_of(reason), is_settled);
  };
  codes_.erase(std::remove_if(codes_.begin() + 1, codes_.end(), is_implied), codes_.end());
  promote_seen();
  if (codes_.size() == 1) {
    go_back_to(0);
    return assign(codes_[0], kNoClause);
  }
  const auto level_in = [&](Code code) { return level_of(code); };
  std::swap(codes_[1], *std::ranges::max_element(codes_.begin() + 1, codes_.end(), {}, level_in));
  go_back_to(level_of(codes_[1]));
  assign(codes_[0], store(codes_));
}

// Where some variables are preferred, the others mostly follow from them, and make poor guesses.
void Sprinter::promote_seen() {
  work_ += 40 * seen_.size();
  for (const std::uint32_t index : seen_) {
    Variable& variable = variables_[index];
    variable.is_seen = false;
    if (has_preferred_ && !variable.is_preferred) continue;
    queue_[variable.place] = 0;
    variable.place = static_cast<std::uint32_t>(queue_.size());
    queue_.push_back(index);
  }
  if (queue_.size() < 2 * variables_.size()) return;
  std::erase(queue_, 0);
  for (std::uint32_t place = 0; place < queue_.size(); ++place)
    variables_[queue_[place]].place = place;
  open_end_ = queue_.size();
}

Verdict Sprinter::solve(const Literals& assumptions, Work deadline, const Stop& stop) {
  const auto shared = std::ranges::mismatch(assumed_, assumptions).in1 - assumed_.begin();
  if (assumed_ != assumptions) go_back_to(static_cast<std::uint32_t>(shared));
  assumed_ = assumptions;
  while (!is_refuted_) {
    if (const Clause conflict = propagate(); conflict != kNoClause) {
      is_refuted_ = level() == 0;
      if (is_refuted_) break;
      learn_from(conflict);
      ++conflicts_;
      stop.throw_if_requested();
      if (work_ >= deadline) return Verdict::Paused;
      continue;
    }
    Code guess = 0;
    if (level() < assumed_.size()) {
      guess = code_of(assumed_[level()]);
      if (values_[guess] < 0) break;
    } else {
      const auto is_open = [&](std::uint32_t variable) {
        return variable != 0 && values_[2 * variable] == 0;
      };
      while (open_end_ > 0 && !is_open(queue_[open_end_ - 1])) --open_end_;
      if (open_end_ == 0) return Verdict::Solution;
      guess = 2 * queue_[open_end_ - 1] + variables_[queue_[open_end_ - 1]].sign;
    }
    level_starts_.push_back(trail_.size());
    if (values_[guess] == 0) assign(guess, kNoClause);
  }
  return Verdict::None;
}

}  // namespace pzl::sat
