#include "engine/explain/trace/tracer.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace pzl {
namespace {

// Listens to a search for as long as it lives, and gathers what it hears into one node.
class NodeListener : public Observer {
 public:
  NodeListener(Search& search, TraceNode& node) : search_(search), node_(node) {
    search_.observe(this);
  }
  NodeListener(const NodeListener&) = delete;
  NodeListener& operator=(const NodeListener&) = delete;
  ~NodeListener() override { search_.observe(nullptr); }

  void chose(const Choice& choice) override { node_.choices.push_back(choice); }
  void deduced(const Choice& choice, Reason reason) override {
    if (is_cover_) return;  // It has just been told as the removal of an option.
    const auto kind = choice.denied ? Finding::Kind::RemovesValues : Finding::Kind::Settles;
    if (!choice.denied && !node_.findings.empty() && node_.findings.back().slot == choice.slot) {
      node_.findings.back().settles_next = true;
    }
    add({kind, choice.slot, reason}, choice.value);
  }
  void failed(Reason reason) override {
    if (!node_.failure) node_.failure = reason;
  }
  void branched_on_item(std::uint32_t item) override { node_.branch_item = item; }
  void chose_option(std::uint32_t option) override { node_.options.push_back(option); }
  void covered_item(std::uint32_t item) override { node_.covered_items.push_back(item); }
  void removed_option(std::uint32_t option, std::uint32_t item) override {
    is_cover_ = true;
    add({Finding::Kind::RemovesOptions, {}, {}, item}, option);
  }

 private:
  using Subject = std::tuple<Finding::Kind, std::uint32_t, Reason, std::uint32_t>;

  void add(const Finding& finding, std::uint32_t value) {
    const auto entry = places_.try_emplace(
        Subject{finding.kind, finding.slot, finding.reason, finding.item}, node_.findings.size());
    if (entry.second) node_.findings.push_back(finding);
    node_.findings[entry.first->second].values.push_back(value);
    // What follows may rest on a settled slot, so it must not be merged into what came before.
    if (finding.kind == Finding::Kind::Settles) places_.clear();
  }

  Search& search_;
  TraceNode& node_;
  std::map<Subject, std::size_t> places_;
  bool is_cover_ = false;
};

// Moves the cursor down the last step of the path, or to the root if there is none.
TraceNode enter_node(Search& search, const std::vector<Step>& path) {
  TraceNode node{path.size(), path.empty() ? Step{} : path.back()};
  {
    const NodeListener listener(search, node);
    if (path.empty()) {
      search.start({});
    } else {
      search.descend(node.step.branch);
    }
    node.fork = search.fork();
  }
  for (Finding& finding : node.findings) std::ranges::sort(finding.values);
  return node;
}

}  // namespace

bool trace_tree(Search& search, const Stop& stop,
                const std::function<TraceNext(const TraceNode&)>& visit) {
  std::vector<Step> path;
  while (true) {
    stop.throw_if_requested();
    const TraceNode node = enter_node(search, path);
    const TraceNext next = visit(node);
    if (next != TraceNext::Skip && node.fork.branches > 0) {
      path.push_back({0, node.fork.branches});
    } else {
      while (!path.empty()) {
        search.ascend();
        if (++path.back().branch < path.back().branches) break;
        path.pop_back();
      }
    }
    if (path.empty() || next == TraceNext::End) return path.empty();
  }
}

}  // namespace pzl
