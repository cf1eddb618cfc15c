// pzl trace: the search step by step, and how big all of it is.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "engine/explain/trace/recorder.hpp"
#include "show/explain/reports.hpp"
#include "show/explain/slot_names.hpp"
#include "show/pages/pages.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

constexpr std::uint64_t kTextSteps = 40, kPageSteps = 2'000, kMostPageSteps = 100'000;
// How long a search may be and still be counted node by node. A page with --all waits longer.
constexpr Work kTracePatience = 2 * kWorkPerSecond, kLongPatience = 12 * kWorkPerSecond;
// In a longer search only the small branches of a page are counted to their ends.
constexpr FoldedBudget kGlance{kWorkPerSecond / 1000, kWorkPerSecond / 500, kWorkPerSecond / 5};

EngineKind engine_to_trace(const Command& command, const Puzzle& puzzle) {
  const Options& options = command.options();
  const bool steers = options.order || options.reasoning;
  if (options.engine == EngineKind::Auto) {
    const bool is_cover = puzzle.model.has_pieces() || puzzle.format == Format::Dlx;
    return is_cover && !steers ? EngineKind::Dlx : EngineKind::Backtrack;
  }
  if (options.engine == EngineKind::Sat) {
    throw UsageError("`sat` has no search tree to trace", "use --engine backtrack or dlx");
  }
  if (options.engine == EngineKind::Backtrack) return EngineKind::Backtrack;
  if (steers) {
    throw UsageError("--order and --reasoning steer only the backtracker",
                     "use --engine backtrack");
  }
  if (options.engine == EngineKind::Bitset) {
    command.messages().note("`bitset` cannot be watched, so this is `dlx` on the same matrix");
  }
  return EngineKind::Dlx;
}

// One tree holds neither the hunt for a best value nor the merging of solutions. Gives whether
// there was anything to set aside.
bool keep_rules_alone(Command& command, Model& model) {
  if (model.objective) {
    command.messages().note("this traces the rules alone, without the objective");
  }
  if (model.has_helpers()) {
    command.messages().note("this traces helpers as plain unknowns, so each filling is a solution");
  }
  const bool had_more = model.objective || model.has_helpers();
  model.objective.reset();
  model.helper_unknowns.clear();
  model.helper_pieces = false;
  return had_more;
}

std::vector<SlotId> order_to_trace(const Model& model, const std::string& text) {
  const SlotNames names(model);
  std::vector<SlotId> order;
  if (text == "reading" && names.find(text).empty()) {
    for (std::size_t slot = 0; slot < model.slot_count(); ++slot) order.emplace_back(slot);
    return order;
  }
  std::vector<bool> listed(model.slot_count());
  for (const std::string_view name : comma_separated(text)) {
    const std::vector<SlotId> slots = names.find(name);
    if (slots.empty()) {
      throw UsageError(fmt::format("--order names {}, which is no cell or var{}", in_quotes(name),
                                   model.has_links() ? ", and no link" : ""),
                       names.hint(name));
    }
    for (const SlotId slot : slots) {
      if (listed[slot]) throw Refusal(fmt::format("--order names {} twice", in_quotes(name)));
      listed[slot] = true;
      order.push_back(slot);
    }
  }
  return order;
}

// Gives the size of the tree if all of it was shown.
std::optional<TreeSize> show_steps(Command& command, const OpenEngine& engine) {
  const Options& options = command.options();
  const std::uint64_t steps =
      options.steps.value_or(options.all || options.limit ? UINT64_MAX : kTextSteps);
  if (steps == 0) return std::nullopt;
  const TraceWords words(engine);
  const auto write = options.json ? trace_node_json : trace_node_text;
  std::uint64_t nodes = 0, solutions = 0;
  const bool whole = trace_tree(*engine.make_search(), command.stop(), [&](const TraceNode& node) {
    command.out().write(write(words, node, options.all));
    solutions += node.fork.solved ? 1 : 0;
    const bool enough = ++nodes == steps || (options.limit && *options.limit == solutions);
    return enough ? TraceNext::End : TraceNext::Enter;
  });
  if (whole) return TreeSize::counted(nodes, solutions);
  if (!options.json) {
    command.out().write(fmt::format("... cut off after {}; --steps N or --all shows more\n",
                                    counted(nodes, "node")));
  }
  command.out().flush();
  return std::nullopt;
}

TreeSize write_tree_page(Command& command, const OpenEngine& engine, Format format,
                         const char* scope) {
  const Options& options = command.options();
  const std::uint64_t steps = options.steps.value_or(options.all ? kMostPageSteps : kPageSteps);
  if (steps > kMostPageSteps) {
    throw Refusal(fmt::format("a page holds at most {} steps", grouped_digits(kMostPageSteps)));
  }
  TreeSize size = measure_tree(engine, 0, command.stop());
  const Work patience = options.all ? kLongPatience : kTracePatience;
  const FoldedBudget budget =
      size.work < patience ? FoldedBudget{2 * patience, kGlance.estimate, 2 * patience} : kGlance;
  SearchTree tree = record_tree(engine, steps, budget, command.stop());
  SearchTree::Node& root = tree.nodes[0];
  if (!root.partial) size = TreeSize::counted(root.nodes, root.solutions);
  size.nodes = std::max<long double>(size.nodes, root.nodes);
  root.about_nodes = size.nodes;
  tree.summary = tree_size_phrase(size) + scope;
  command.picture()->write(tree_page(engine.model(), tree, format));
  return size;
}

}  // namespace

Status run_trace(Command& command) {
  const Options& options = command.options();
  Puzzle puzzle = command.load_puzzle();
  const EngineKind kind = engine_to_trace(command, puzzle);
  const char* const scope = keep_rules_alone(command, puzzle.model) ? " of the rules alone" : "";
  const BacktrackOptions steering{options.reasoning.value_or(Reasoning::Propagate),
                                  order_to_trace(puzzle.model, options.order.value_or("")),
                                  &command.stop(), true};
  Compiled compiled(puzzle.model, steering);
  const OpenEngine engine(compiled, kind);

  std::optional<TreeSize> size = command.picture()
                                     ? write_tree_page(command, engine, puzzle.format, scope)
                                     : show_steps(command, engine);
  if (!size) size = measure_tree(engine, kTracePatience, command.stop());
  const bool has_classes = puzzle.model.up_to != UpTo::None && size->exact;
  command.out().write(options.json
                          ? tree_size_json(engine, *size)
                          : fmt::format("The whole search{} on {}: {}{}\n", scope, engine.name(),
                                        tree_size_phrase(*size), has_classes ? " in all" : ""));
  return Status::Done;
}

}  // namespace pzl
