#include "engine/explain/hint/plan.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/hint/whittle.hpp"

namespace pzl::hint {
namespace {

class Planner {
 public:
  Planner(Reasoner& reasoner, const std::vector<Move>& moves)
      : reasoner_(reasoner), plain_(reasoner.plain()), moves_(moves) {}

  Plan plan(const Move& goal) {
    Node& last = nodes_[{moves_.size(), goal.losses[0].slot}];
    last = {.lemma = {goal.losses}, .is_shown = true};
    for (auto at = nodes_.end(); at != nodes_.begin();) {
      const std::size_t move = (--at)->first.first;
      find_needs(at->second, move < moves_.size() ? moves_[move] : goal);
    }
    for (auto& entry : nodes_) take_in_needs(entry.second);
    Plan plan;
    for (auto& entry : nodes_) {
      if (entry.second.is_shown) plan.push_back(std::move(entry.second.lemma));
    }
    return plan;
  }

 private:
  // What is needed of one move's losses on one unknown.
  struct Node {
    Lemma lemma;
    std::vector<Node*> needs;
    bool is_shown = false;
  };
  struct Support {
    std::size_t move;
    std::span<const Loss> losses;
  };

  bool is_obvious(const Move& move) const {
    return move.basis == 0 && move.technique == Technique::Direct &&
           plain_.size_of(move.rules) <= 1;
  }

  bool follows(const Move& move, const Claim& claim, std::span<const Support> supports,
               std::span<const Support> more = {}) {
    if (reasoner_.work() > deadline_) return false;
    const Reasoner::Level start = reasoner_.level();
    for (const auto& list : {supports, more}) {
      for (const Support& support : list) reasoner_.marks().lose_all(support.losses);
    }
    const Verdict verdict = reasoner_.refute(move.rules, claim, move.effort).verdict;
    reasoner_.undo(start);
    return verdict == Verdict::None;
  }

  // The earlier moves that it rests on, the latest first, each with its losses that matter.
  std::vector<Support> earlier_moves(const Move& move, const Claim& claim, Losses& losses) const {
    std::vector<bool> is_read(plain_.unknowns.size());
    is_read[claim[0].slot] = true;
    for (const SlotId slot : reasoner_.open_scope(move.rules)) is_read[slot] = true;
    std::vector<std::size_t> ends{0};
    for (std::size_t earlier = 0; earlier < move.basis; ++earlier) {
      std::ranges::copy_if(moves_[earlier].losses, std::back_inserter(losses),
                           [&](const Loss& loss) { return is_read[loss.slot]; });
      ends.push_back(losses.size());
    }
    std::vector<Support> supports;
    for (std::size_t at = move.basis; at-- > 0;) {
      if (ends[at] < ends[at + 1])
        supports.push_back({at, std::span(losses).subspan(ends[at], ends[at + 1] - ends[at])});
    }
    return supports;
  }

  void find_needs(Node& node, const Move& move) {
    const Claim& claim = node.lemma.claim;
    node.lemma.rules = move.rules;
    node.lemma.technique = move.technique;
    if (move.basis == 0) return;
    Losses losses;
    std::vector<Support> all = earlier_moves(move, claim, losses);
    const auto enough = [&](const std::vector<Support>& some) {
      return follows(move, claim, some);
    };
    const auto obvious = [&](const Support& one) { return is_obvious(moves_[one.move]); };
    std::vector<Support> kept = whittled(all, enough);
    // Which are left depends on the order.
    if (kept.size() > 1 && kept.size() < all.size() && std::ranges::all_of(kept, obvious)) {
      all = filtered(all, obvious);
      std::ranges::reverse(all);
      if (all = whittled(all, enough); all.size() < kept.size()) kept = all;
    }

    std::vector<Support> values;
    std::vector<Losses> singles;
    singles.reserve(kept.size());
    for (const Support& support : kept) {
      if (obvious(support)) {
        node.lemma.rules = united(node.lemma.rules, moves_[support.move].rules);
        continue;
      }
      constexpr std::size_t kMostSingles = 200;
      const bool are_few = reasoner_.marks().count(support.losses) <= kMostSingles;
      singles.push_back(are_few ? one_by_one(support.losses)
                                : Losses(support.losses.begin(), support.losses.end()));
      for (const Loss& one : singles.back()) values.push_back({support.move, {&one, 1}});
    }
    kept = filtered(kept, obvious);
    for (const Support& value : whittled(values, [&](const std::vector<Support>& some) {
           return follows(move, claim, some, kept);
         }))
      add_need(node, value.move, value.losses[0]);
  }

  void add_need(Node& user, std::size_t move, const Loss& loss) {
    Node& need = nodes_[{move, loss.slot}];
    add_to(need.lemma.claim, loss);
    if (user.needs.empty() || user.needs.back() != &need) user.needs.push_back(&need);
  }

  // A step of its own for what one rule shows would teach nothing, and one for each placement would
  // never end.
  void take_in_needs(Node& node) {
    const auto size = [&](const Node* need) { return plain_.size_of(need->lemma.rules); };
    const auto may_show = [&](const Node* need) {
      return plain_.unknowns[need->lemma.claim[0].slot].role == PlainRules::Role::Value &&
             size(need) > 1;
    };
    std::ranges::stable_sort(node.needs, {},
                             [&](const Node* need) { return may_show(need) ? size(need) : 0; });
    for (Node* need : node.needs) {
      if (need->is_shown) continue;
      Rules both = united(node.lemma.rules, need->lemma.rules);
      need->is_shown = may_show(need) && plain_.size_of(both) > std::max(kShortStep, size(&node));
      if (need->is_shown) continue;
      node.lemma.rules = std::move(both);
      node.lemma.technique = std::max(node.lemma.technique, need->lemma.technique);
    }
  }

  Reasoner& reasoner_;
  const PlainRules& plain_;
  const std::vector<Move>& moves_;
  // After it, all that a move may rest on is taken to be needed.
  const Work deadline_ = reasoner_.work() + 100'000'000;
  std::map<std::pair<std::size_t, SlotId>, Node> nodes_;  // By move and unknown.
};

}  // namespace

Plan plan_for(Reasoner& reasoner, const std::vector<Move>& moves, const Move& goal) {
  return Planner(reasoner, moves).plan(goal);
}

}  // namespace pzl::hint
