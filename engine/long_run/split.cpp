#include "engine/long_run/split.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "engine/cover/cover.hpp"

namespace pzl {
namespace {

// Parts differ wildly in size. Shards come out even because each gets many, from all over the tree.
constexpr std::uint64_t kPartsPerShard = 40;
constexpr std::uint64_t kMostParts = 200'000;
// Every shard repeats the deal, so a tree that is slow to branch is not followed for long.
constexpr std::uint64_t kNodesPerPart = 16;

// Deals the parts that lie a given number of real choices below the root.
class Dealer {
 public:
  Dealer(const SymmetryPlan& plan, Shard shard, std::size_t depth)
      : plan_(plan), shard_(shard), depth_(depth) {
    hand.fingerprint = hash_onto(shard.count, plan.symmetries.size());
  }

  void deal_sector(const Sector& sector, Search* search, const Stop& stop) {
    sector_ = &sector;
    hand.fingerprint = hash_onto(hand.fingerprint, sector.weight.hash());
    for (const Choice& choice : sector.part) sign(choice);
    if (!search) return give();
    search->start(sector.part);
    enter(*search);
    while (!levels_.empty() && !met_unnamed_branch) {
      stop.throw_if_requested();
      Step& level = levels_.back();
      if (level.branch > 0 && level.branches > 1) path_.pop_back();
      if (level.branch == level.branches) {
        levels_.pop_back();
        if (!levels_.empty()) search->ascend();
      } else {
        take_branch(*search, level.branch++, level.branches > 1);
      }
    }
  }

  Hand hand;
  std::uint64_t parts = 0, nodes = 0;
  bool reached_depth = false;
  bool met_unnamed_branch = false;  // Then the deal is of no use.

 private:
  void take_branch(Search& search, std::uint32_t branch, bool is_real) {
    if (is_real) {
      const std::optional<Choice> choice = search.choice(branch);
      met_unnamed_branch = !choice;
      if (!choice) return;
      path_.push_back(*choice);
    }
    if (path_.size() == depth_) {
      reached_depth = true;
      return give();
    }
    search.descend(branch);
    if (!enter(search)) search.ascend();
  }

  bool enter(Search& search) {
    ++nodes;
    const Fork fork = search.fork();
    if (fork.solved) give();
    if (fork.branches > 0) levels_.push_back({0, fork.branches});
    return fork.branches > 0;
  }

  void sign(const Choice& choice) {
    const std::uint64_t where = std::uint64_t{choice.slot} * 2 + choice.denied;
    hand.fingerprint = hash_onto(hash_onto(hand.fingerprint, where), choice.value);
  }

  void give() {
    for (const Choice& choice : path_) sign(choice);
    // Each round of the deal starts at another shard, lest one always get the same kind of branch.
    const std::uint64_t seat = parts + scramble(parts / shard_.count) % shard_.count;
    ++parts;
    if (seat % shard_.count + 1 != shard_.index) return;
    Portion portion{sector_->part, sector_->weight};
    portion.part.insert(portion.part.end(), path_.begin(), path_.end());
    portion.class_size = sector_->remaining.empty() ? plan_.order() : 0;
    hand.portions.push_back(std::move(portion));
    hand.sectors.push_back(sector_);
  }

  const SymmetryPlan& plan_;
  const Shard shard_;
  const std::size_t depth_;
  const Sector* sector_ = nullptr;
  std::vector<Step> levels_;  // Per level, the next branch to take.
  Part path_;                 // The choices made where there was more than one branch.
};

Hand with_equal_shares(Hand hand) {
  for (Portion& portion : hand.portions) {
    portion.share = 1 / static_cast<double>(hand.portions.size());
  }
  return hand;
}

std::optional<Hand> deal_by(const Engine& engine, const SymmetryPlan& plan, Shard shard,
                            const Stop& stop) {
  const std::unique_ptr<Search> search = engine.make_search();
  const std::uint64_t wanted = std::min(kPartsPerShard * shard.count, kMostParts);
  std::uint64_t nodes = 0;
  for (std::size_t depth = 1;; ++depth) {
    Dealer dealer(plan, shard, depth);
    for (const Sector& sector : plan.cut.sectors) dealer.deal_sector(sector, search.get(), stop);
    if (dealer.met_unnamed_branch) return std::nullopt;
    nodes += dealer.nodes;
    if (dealer.parts >= wanted || !dealer.reached_depth || nodes > kNodesPerPart * wanted) {
      return with_equal_shares(std::move(dealer.hand));
    }
  }
}

}  // namespace

// The backtracker branches on cells only. Forcing those first can treble the work of a packing
// whose own search would begin with its most awkward piece.
std::vector<const Engine*> splitters(Compiled& puzzle) {
  std::vector<const Engine*> found;
  if (puzzle.problem().model.unknowns.empty() && is_natural_cover(puzzle.problem())) {
    found.push_back(&puzzle.engine(Method::Dlx));
  }
  found.push_back(&puzzle.engine(Method::Backtrack));
  return found;
}

Hand deal(const SymmetryPlan& plan, Compiled& puzzle, Shard shard) {
  const Stop& stop = puzzle.stop();
  if (shard.count == 1) {
    Dealer dealer(plan, shard, 0);
    for (const Sector& sector : plan.cut.sectors) dealer.deal_sector(sector, nullptr, stop);
    return with_equal_shares(std::move(dealer.hand));
  }
  for (const Engine* engine : splitters(puzzle)) {
    if (std::optional<Hand> hand = deal_by(*engine, plan, shard, stop)) return std::move(*hand);
  }
  throw std::logic_error("the backtracker has a branch that is not a choice");
}

}  // namespace pzl
