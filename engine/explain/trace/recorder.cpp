#include "engine/explain/trace/recorder.hpp"

#include <cmath>
#include <map>

#include "base/mapped.hpp"
#include "engine/explain/trace/trace_words.hpp"
#include "engine/explain/trace/tree_size.hpp"

namespace pzl {
namespace {

class TreeRecorder {
 public:
  TreeRecorder(const OpenEngine& engine, std::uint64_t steps, FoldedBudget budget, const Stop& stop)
      : engine_(engine),
        steps_(steps),
        stop_(stop),
        words_(engine),
        search_(engine.make_search()),
        position_(engine.model().slot_count(), kOpen),
        budget_(budget) {}

  SearchTree record() {
    tree_.engine = engine_.name();
    tree_.steps = steps_;
    if (engine_.matrix()) record_matrix(*engine_.matrix());
    trace_tree(*search_, stop_, [this](const TraceNode& node) { return visit(node); });
    for (std::size_t node = tree_.nodes.size() - 1; node > 0; --node) {
      add_counts(tree_.nodes[tree_.nodes[node].parent], tree_.nodes[node]);
    }
    return std::move(tree_);
  }

 private:
  static constexpr std::size_t kMostFindings = 40;
  static constexpr std::size_t kMostValues = 8;
  static constexpr std::uint64_t kMostFolded = 5'000;
  static constexpr std::size_t kMostOptions = 200'000;

  static void add_counts(SearchTree::Node& parent, const SearchTree::Node& child) {
    parent.nodes += child.nodes;
    parent.about_nodes += child.about_nodes;
    parent.solutions += child.solutions;
    parent.partial = parent.partial || child.partial;
  }

  void record_matrix(const Matrix& matrix) {
    if (matrix.option_count() > kMostOptions) return;
    for (std::uint32_t item = 0; item < matrix.items.size(); ++item) {
      tree_.items.push_back(words_.names().item(item));
    }
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
      tree_.options.push_back(
          {words_.names().option(option), mapped(matrix.entries_of(option), &Entry::item)});
    }
  }

  TraceNext visit(const TraceNode& traced) {
    climb_to(traced.depth);
    SearchTree::Node node;
    node.parent = path_.empty() ? TreeNodeId() : path_.back();
    node.is_solution = traced.fork.solved;
    node.solutions = traced.fork.solved ? 1 : 0;

    const bool enters = tree_.nodes.size() + 1 < steps_ || traced.depth == 0;
    if (enters) work_at_fold_ = search_->work();
    // Even to list the branches may take long, if each is costly.
    if (!enters && folded_ > 0 && folded_work() > 2 * budget_.all) return give_up();
    if (!enters && traced.fork.branches > 0) count_folded(node);
    if (!enters && ++folded_ > kMostFolded) {
      tree_.nodes[node.parent].cut_off = true;
      add_counts(tree_.nodes[node.parent], node);
      return TraceNext::Skip;
    }
    describe(traced, node);
    path_.emplace_back(tree_.nodes.size());
    is_last_.push_back(traced.step.branch + 1 >= traced.step.branches);
    tree_.nodes.push_back(std::move(node));
    return enters ? TraceNext::Enter : TraceNext::Skip;
  }

  void climb_to(std::size_t depth) {
    for (; path_.size() > depth; path_.pop_back(), is_last_.pop_back()) {
      for (const SearchTree::Change& change : tree_.nodes[path_.back()].changes) {
        position_[change.slot] = kOpen;
      }
    }
  }

  Work folded_work() const { return search_->work() - work_at_fold_; }

  // Marks the nodes on the path that still have branches to come.
  TraceNext give_up() {
    for (std::size_t depth = 0; depth < path_.size(); ++depth) {
      if (depth + 1 < path_.size() && is_last_[depth + 1]) continue;
      SearchTree::Node& node = tree_.nodes[path_[depth]];
      node.cut_off = node.partial = true;
      node.about_nodes = NAN;
    }
    return TraceNext::End;
  }

  void count_folded(SearchTree::Node& node) {
    const Work left = budget_.all - std::min(budget_.all, folded_work());
    const Stretch below = count_subtree(*search_, std::min(budget_.count, left), stop_);
    node.nodes = below.nodes;
    node.solutions = below.solutions.small();
    node.partial = !below.rest.empty();
    node.cut_off = true;
    node.about_nodes = static_cast<long double>(node.nodes);
    if (!node.partial) return;
    const long double estimate =
        estimate_subtree(*search_, std::min(budget_.estimate, left), stop_);
    node.about_nodes = estimate >= node.about_nodes ? estimate : NAN;
  }

  CauseId cause_id(Reason reason) {
    const auto entry = causes_.try_emplace(reason, tree_.causes.size());
    if (entry.second) tree_.causes.push_back({reason, words_.cause(reason).brief()});
    return CauseId(entry.first->second);
  }

  void decide(SlotId slot, SlotValue value, SearchTree::Node& node) {
    if (position_[slot] != kOpen) return;
    position_[slot] = value;
    node.changes.push_back({slot, value});
  }

  // A placement is laid whole, or not at all if a cell of it is taken: that is a dead end.
  void decide_whole(const Choice& choice, SearchTree::Node& node) {
    const Model& model = engine_.model();
    if (model.is_unknown(choice.slot) || choice.value == kBare) {
      return decide(choice.slot, choice.value, node);
    }
    if (position_[choice.slot] != kOpen) return;
    const std::span<const CellId> cells = model.cells_of(PlacementId(choice.value));
    for (const CellId cell : cells) {
      if (position_[model.cover_slot(cell)] != kOpen) return;
    }
    for (const CellId cell : cells) decide(model.cover_slot(cell), choice.value, node);
  }

  void describe(const TraceNode& traced, SearchTree::Node& node) {
    node.choice = words_.choice(traced);
    for (const Choice& choice : traced.choices) decide_whole(choice, node);
    for (const Finding& finding : traced.findings) {
      if (finding.kind == Finding::Kind::Settles)
        decide_whole({finding.slot, finding.values[0]}, node);
      if (finding.kind == Finding::Kind::RemovesOptions && !tree_.options.empty()) {
        node.removed_options.insert(node.removed_options.end(), finding.values.begin(),
                                    finding.values.end());
      }
      if (words_.goes_without_saying(finding)) continue;
      if (node.deductions.size() == kMostFindings) {
        ++node.more_deductions;
        continue;
      }
      node.deductions.push_back(
          {words_.finding(finding, kMostValues), cause_id(words_.reason(finding))});
    }
    if (traced.is_dead_end() && traced.failure) {
      node.dead_end = cause_id(*traced.failure);
      const Finding* last = traced.findings.empty() ? nullptr : &traced.findings.back();
      if (last && last->kind == Finding::Kind::RemovesValues &&
          *traced.failure == emptiness_reason(engine_.model(), last->slot)) {
        node.emptied_by = cause_id(last->reason);
      }
    }
    if (traced.fork.solved) {
      const Assignment& solution = search_->solution();
      for (SlotId slot(0); slot < solution.size(); ++slot.index) decide(slot, solution[slot], node);
    }
    if (tree_.options.empty()) return;
    node.chosen_options = traced.options;
    node.covered_items = traced.covered_items;
    node.branch_item = traced.branch_item;
  }

  const OpenEngine& engine_;
  std::uint64_t steps_;
  const Stop& stop_;
  TraceWords words_;
  std::unique_ptr<Search> search_;

  SearchTree tree_;
  std::vector<TreeNodeId> path_;  // The recorded nodes from the root to the cursor.
  std::vector<bool> is_last_;     // Whether each is the last branch of its parent.
  Assignment position_;           // What those nodes decide.
  std::map<Reason, std::size_t> causes_;
  std::uint64_t folded_ = 0;
  FoldedBudget budget_;
  Work work_at_fold_ = 0;  // That of the search at the last node that was entered.
};

}  // namespace

SearchTree record_tree(const OpenEngine& engine, std::uint64_t steps, FoldedBudget budget,
                       const Stop& stop) {
  return TreeRecorder(engine, steps, budget, stop).record();
}

}  // namespace pzl
