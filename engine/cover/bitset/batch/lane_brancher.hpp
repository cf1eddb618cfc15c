// Picks an option to branch on, in all lanes at once.
//
// A pair is an item with two options. A longer item is hot if two of its options are in pairs, as
// taking one of them then forces a move elsewhere. The best pair has hot items on both its options,
// so that both branches are short.
#pragma once

#include <vector>

#include "engine/cover/bitset/batch/lane_vectors.hpp"

namespace pzl::bitset {

template <class Lanes>
class LaneBrancher {
 public:
  using Fact = LaneFact<Lanes>;
  using Plane = LanePlane<Lanes>;

  // The plan must outlive it.
  LaneBrancher(const LanePlan& plan, const Matrix& matrix)
      : plan_(plan),
        item_count_(matrix.items.size()),
        grades_(matrix.primary_count),
        marks_(matrix.primary_count),
        paired_(matrix.option_count()),
        coolness_(matrix.option_count()) {}

  // Adds the lanes in which a primary item has no option, and those in which any item has several.
  [[gnu::always_inline]] void count_options(Fact* facts, Lanes& dead, Lanes& open) {
    const Ref* stream = plan_.options_of_items().data();
    Plane* mark = marks_.data();
    for (Grades& grades : grades_) {
      LaneTally<Lanes, 4> live;
      for (const Ref option : next_list(stream)) live.add(referent(facts, option).live);
      dead |= ~live.over[0];
      open |= grades.reached[kOpen] = live.over[1];
      grades.reached[kShort] = live.over[1] & ~live.over[3];
      mark++->bits = grades.reached[kPair] = live.over[1] & ~live.over[2];
    }
    for (std::size_t item = grades_.size(); item < item_count_; ++item) {
      LaneTally<Lanes, 2> live;
      for (const Ref option : next_list(stream)) live.add(referent(facts, option).live);
      open |= live.over[1];
    }
  }

  // After `count_options`. Each of the lanes takes the first option of its first item of the best
  // grade, which leaves `rest`. Only the lanes with no open primary item stay in `lanes`.
  [[gnu::always_inline]] void branch(Fact* facts, Plane* rest, Lanes& lanes) {
    mark_hot_items(facts);
    grade_pairs();
    Lanes best[kGrades]{};
    for (const Grades& grades : grades_) {
      for (std::size_t grade = 0; grade < kGrades; ++grade) best[grade] |= grades.reached[grade];
    }
    for (std::size_t grade = 0; grade + 1 < kGrades; ++grade) best[grade] &= ~best[grade + 1];
    const Ref* stream = plan_.options_of_items().data();
    for (const Grades& grades : grades_) {
      const std::span<const Ref> options = next_list(stream);
      Lanes here{};
      for (std::size_t grade = 0; grade < kGrades; ++grade)
        here |= grades.reached[grade] & best[grade];
      here &= lanes;
      if (!any_lane(here)) continue;
      lanes &= ~here;
      for (const Ref option : options) {
        const Lanes taken = here & referent(facts, option).live;
        here &= ~taken;
        referent(facts, option).sure |= taken;
        referent(rest, option).bits &= ~taken;
      }
    }
  }

 private:
  using Ref = LanePlan::Ref;

  // Each implies those before it. A short item has two or three options. Each option of a warm pair
  // has a hot item, and of a hot pair two.
  enum : std::size_t { kOpen, kShort, kPair, kWarmPair, kHotPair, kGrades };
  struct alignas(sizeof(Lanes)) Grades {
    Lanes reached[kGrades];
  };
  // Of an option in a pair.
  struct alignas(2 * sizeof(Lanes)) Coolness {
    Lanes not_warm, not_hot;
  };

  // Until then, the marks are on the pairs.
  [[gnu::always_inline]] void mark_hot_items(const Fact* facts) {
    Plane* const marks = marks_.data();
    Plane* const paired = paired_.data();
    const Ref* stream = plan_.items_of_options().data();
    for (Plane& option : paired_) {
      Lanes in_pair{};
      for (const Ref item : next_list(stream)) in_pair |= referent(marks, item).bits;
      option.bits = in_pair & facts++->live;
    }
    stream = plan_.options_of_items().data();
    for (Plane& mark : marks_) {
      LaneTally<Lanes, 2> in_pairs;
      for (const Ref option : next_list(stream)) in_pairs.add(referent(paired, option).bits);
      mark.bits = in_pairs.over[1] & ~mark.bits;
    }
  }

  [[gnu::always_inline]] void grade_pairs() {
    Plane* const marks = marks_.data();
    Coolness* const coolness = coolness_.data();
    const Plane* paired = paired_.data();
    const Ref* stream = plan_.items_of_options().data();
    for (Coolness& option : coolness_) {
      LaneTally<Lanes, 2> hot;
      for (const Ref item : next_list(stream)) hot.add(referent(marks, item).bits);
      option.not_warm = paired->bits & ~hot.over[0];
      option.not_hot = paired++->bits & ~hot.over[1];
    }
    stream = plan_.options_of_items().data();
    for (Grades& grades : grades_) {
      Lanes not_warm{}, not_hot{};
      for (const Ref option : next_list(stream)) {
        not_warm |= referent(coolness, option).not_warm;
        not_hot |= referent(coolness, option).not_hot;
      }
      grades.reached[kWarmPair] = grades.reached[kPair] & ~not_warm;
      grades.reached[kHotPair] = grades.reached[kPair] & ~not_hot;
    }
  }

  const LanePlan& plan_;
  const std::size_t item_count_;
  std::vector<Grades> grades_;  // Per primary item, as are the marks.
  std::vector<Plane> marks_;
  std::vector<Plane> paired_;  // Per option, as is the coolness.
  std::vector<Coolness> coolness_;
};

}  // namespace pzl::bitset
