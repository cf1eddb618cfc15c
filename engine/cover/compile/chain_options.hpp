// The options of chains and tables that read their slots through colours.
#pragma once

#include <algorithm>
#include <map>

#include "engine/cover/compile/chain.hpp"
#include "engine/cover/compile/option_writer.hpp"

namespace pzl {

// Each step is a primary item with an option per move. A secondary item between two steps is
// coloured by the state, and one for each slot by its class.
class ChainOptions {
 public:
  // Adds the items, and marks the slots' values with their colours. The chains must outlive it.
  ChainOptions(Draft& draft, OptionWriter& writer, const std::vector<Chain>& chains)
      : draft_(draft), writer_(writer) {
    for (const Chain& chain : chains) {
      draft.throw_if_stopped();
      const bool is_table = chain.steps.size() == 1;
      std::optional<std::uint32_t> state;
      for (std::size_t at = 0; at < chain.steps.size(); ++at) {
        Item item{.reason = chain.reason, .detail = at + 1};
        if (!is_table) item.role = Item::Role::Step;
        StepItems items{
            .step = &chain.steps[at], .own = draft.add_item(item), .state_before = state};
        item.role = Item::Role::State;
        if (at + 1 < chain.steps.size()) state = items.state_after = draft.add_secondary_item(item);
        for (const Classes& input : chain.steps[at].inputs) items.views.push_back(view_of(input));
        steps_.push_back(std::move(items));
      }
    }
  }

  void write() {
    for (const StepItems& items : steps_) {
      for (const Move& move : items.step->moves) write(items, move);
    }
  }

 private:
  // How one input of a step sees its slot.
  struct View {
    std::uint32_t item;
    std::vector<std::uint32_t> colours;  // Per class.
  };
  struct StepItems {
    const ChainStep* step;
    std::uint32_t own;
    std::optional<std::uint32_t> state_before, state_after;
    std::vector<View> views;
  };

  View view_of(const Classes& input) {
    std::vector<std::vector<SlotValue>> sorted = input.members;
    std::ranges::sort(sorted);
    const auto [known, is_new] = view_items_.try_emplace({input.slot, std::move(sorted)});
    if (is_new) {
      const Reason reason = emptiness_reason(draft_.model(), input.slot);
      known->second = draft_.add_secondary_item(
          {.reason = reason, .role = Item::Role::View, .detail = input.slot.index});
    }
    View view{known->second, {}};
    for (std::uint32_t pick = 0; pick < input.members.size(); ++pick) {
      const std::uint32_t colour = draft_.atom(input.slot, input.members[pick][0]) + 1;
      view.colours.push_back(colour);
      if (!is_new) continue;
      for (const SlotValue value : input.members[pick]) {
        draft_.mark(input.slot, value, {view.item, colour});
      }
      if (const std::optional<AtomId> atom = pinned_atom(draft_, input, pick)) {
        draft_.for_each_mark(*atom, [&](Entry mark) {
          if (draft_.is_claim(mark.item)) writer_.witness(mark.item);
        });
      }
    }
    return view;
  }

  void write(const StepItems& items, const Move& move) {
    const ChainStep& step = *items.step;
    writer_.add({items.own});
    if (items.state_before) writer_.add({*items.state_before, move.from + 1});
    if (items.state_after) writer_.add({*items.state_after, move.to + 1});
    if (!step.items.empty() && step.items[move.tuple] != ChainStep::kNoItem) {
      writer_.add({step.items[move.tuple]});
    }
    const std::span<const std::uint32_t> tuple = step.tuple(move);
    for (std::size_t at = 0; at < tuple.size(); ++at) {
      // A move that knows the very value also clashes with whatever that value clashes with.
      if (const std::optional<AtomId> atom = pinned_atom(draft_, step.inputs[at], tuple[at])) {
        writer_.add_coloured_marks(*atom);
      } else {
        writer_.add({items.views[at].item, items.views[at].colours[tuple[at]]});
      }
    }
    writer_.end_option();
  }

  Draft& draft_;
  OptionWriter& writer_;
  std::vector<StepItems> steps_;
  // Rules that tell the same classes of a slot apart share an item. The classes are sorted.
  std::map<std::pair<std::uint32_t, std::vector<std::vector<SlotValue>>>, std::uint32_t>
      view_items_;
};

}  // namespace pzl
