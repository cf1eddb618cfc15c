// Forced moves and locked candidates in all lanes at once, with no branch on any position.
//
// After a pass, an option that was sure before it has no live rival, or else two rivals are sure.
// So the live options alone then say which solutions a position has.
#pragma once

#include "engine/cover/bitset/batch/lane_vectors.hpp"

namespace pzl::bitset {

template <class Lanes>
struct LanePass {
  using Fact = LaneFact<Lanes>;
  using Ref = LanePlan::Ref;

  // Only a pass with `kWatch` adds to these.
  Lanes clashing{};  // Two rivals are sure.
  Lanes busy{};      // An option has become sure.

  template <bool kWatch>
  [[gnu::always_inline]] void run(const LanePlan& plan, Fact* facts) {
    const Ref* operands = plan.operands().data();
    for (const LanePlan::Run run : plan.runs()) {
      if (run.size == kUnrolled) {
        apply<kWatch>(run, kUnrolled, operands, facts);
      } else {
        apply<kWatch>(run, run.size, operands, facts);
      }
    }
  }

 private:
  // The loops over a list this short would cost as much as their bodies.
  static constexpr std::size_t kUnrolled = 3;

  template <bool kWatch>
  [[gnu::always_inline]] void apply(const LanePlan::Run& run, std::size_t size, const Ref*& at,
                                    Fact* facts) {
    using Rule = LanePlan::Rule;
    const Lanes none{}, all = ~none;
    Lanes unheeded{};
    std::uint32_t left = run.lists;
    switch (run.rule) {
      case Rule::Gather:
        for (; left > 0; --left, at += size + 1)
          gather(facts, {at + 1, size}, referent(facts, *at));
        break;
      case Rule::Spread:
        for (; left > 0; --left, at += size + 1) {
          const Fact& group = referent(facts, *at);
          keep_one<kWatch>(facts, {at + 1, size}, group.live, group.sure, busy);
        }
        break;
      case Rule::OnePart:  // Groups are locked afresh in every pass, which is no news.
        for (; left > 0; --left, at += size)
          keep_one<kWatch>(facts, {at, size}, all, all, unheeded);
        break;
      case Rule::One:
        for (; left > 0; --left, at += size) keep_one<kWatch>(facts, {at, size}, all, all, busy);
        break;
      case Rule::AtMostOne:
        for (; left > 0; --left, at += size) keep_one<kWatch>(facts, {at, size}, all, none, busy);
        break;
    }
  }

  [[gnu::always_inline]] static void gather(Fact* facts, std::span<const Ref> options,
                                            Fact& group) {
    Lanes live{}, sure{};
    for (const Ref option : options) {
      live |= referent(facts, option).live;
      sure |= referent(facts, option).sure;
    }
    group.live = live;
    group.sure = sure;
  }

  // At most one of the rivals holds: none unless `may`, and one if `must`.
  template <bool kWatch>
  [[gnu::always_inline]] void keep_one(Fact* facts, std::span<const Ref> rivals, const Lanes& may,
                                       const Lanes& must, Lanes& news) {
    LaneTally<Lanes, 2> live, sure;
    for (const Ref rival : rivals) {
      live.add(referent(facts, rival).live);
      sure.add(referent(facts, rival).sure);
    }
    const Lanes undecided = may & ~sure.over[0];
    const Lanes forced = must & undecided & ~live.over[1];
    if (kWatch) clashing |= sure.over[1];
    if (kWatch) news |= forced;
    for (const Ref rival : rivals) {
      Fact& fact = referent(facts, rival);
      const Lanes was_live = fact.live, was_sure = fact.sure;
      fact.live = was_live & (was_sure | undecided);
      fact.sure = was_sure | (was_live & forced);
    }
  }
};

}  // namespace pzl::bitset
