
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "show/explain/phrases.hpp"
#include "show/explain/reports.hpp"

namespace pzl {
namespace {

// Unless `in_full`, the givens take one line between them, and leave the room to the reasoning.
std::vector<std::string> finding_lines(const TraceWords& words, const TraceNode& node,
                                       bool in_full) {
  constexpr std::size_t kMostLines = 16, kMostValues = 6;
  std::vector<std::string> lines;
  std::size_t givens = 0, left_out = 0;
  for (const Finding& finding : node.findings) {
    if (words.goes_without_saying(finding)) continue;
    if (!in_full && words.is_given(finding)) {
      givens += finding.kind == Finding::Kind::Settles ? 1 : 0;
    } else if (!in_full && lines.size() == kMostLines) {
      ++left_out;
    } else {
      const Citation cause = words.cause(finding);
      const bool is_rule = cause.kind == "rule" || cause.kind == "given";
      lines.push_back(fmt::format("{}, {} {}",
                                  words.finding(finding, in_full ? SIZE_MAX : kMostValues),
                                  is_rule ? "by" : "as", cause.brief()));
    }
  }
  if (givens > 0) lines.insert(lines.begin(), "fill in " + counted(givens, "given"));
  if (left_out > 0)
    lines.push_back(fmt::format("and {} more, which --all shows", grouped_digits(left_out)));
  return lines;
}

std::string finding_json(const TraceWords& words, const Finding& finding) {
  const auto value = [&](std::size_t i) { return json_string(words.value(finding, i)); };
  JsonObject json;
  json.text("of", words.subject(finding));
  json.raw(finding.kind == Finding::Kind::Settles ? "holds" : "removed",
           '[' + elided(finding.values.size(), SIZE_MAX, value, ",") + ']');
  return json.raw("cause", citation_json(words.cause(finding)).str()).str();
}

std::string time_text(long double seconds) {
  constexpr long double kYear = 365.25 * 24 * 60 * 60;
  if (seconds < 1) return "under a second";
  if (seconds < 2 * kYear) return rough_duration(static_cast<double>(seconds));
  return rounded_number(std::log10(seconds / kYear)) + " years";
}

}  // namespace

std::string trace_node_text(const TraceWords& words, const TraceNode& node, bool in_full) {
  constexpr std::size_t kMostIndent = 24;
  const std::string indent(std::min(node.depth, kMostIndent), ' ');
  std::string text = fmt::format("{:>3} {}", node.depth, indent);
  if (node.depth == 0) {
    text += "start\n";
  } else if (node.step.branches == 1) {
    text += fmt::format("take {} (forced)\n", printable(words.choice(node)));
  } else {
    text += fmt::format("try {} ({} of {})\n", printable(words.choice(node)), node.step.branch + 1,
                        node.step.branches);
  }
  const auto say = [&](const std::string& line) {
    text += fmt::format("    {}  {}\n", indent, printable(line));
  };

  for (const std::string& line : finding_lines(words, node, in_full)) say(line);
  if (node.fork.solved) {
    say("solution");
  } else if (node.is_dead_end()) {
    say(node.failure ? "dead end: " + words.cause(*node.failure).brief() : "dead end");
  } else if (node.branch_item != kNoItem) {
    say(fmt::format("cover {}: {}", words.names().item(node.branch_item),
                    counted(node.fork.branches, "way")));
  }
  return text;
}

std::string trace_node_json(const TraceWords& words, const TraceNode& node, bool in_full) {
  constexpr std::size_t kMostFindings = 1000;
  const std::span<const Finding> findings =
      std::span(node.findings)
          .first(std::min(node.findings.size(), in_full ? SIZE_MAX : kMostFindings));
  JsonObject json("node");
  json.number("depth", node.depth).text("choice", words.choice(node));
  json.list("findings", findings,
            [&](const Finding& finding) { return finding_json(words, finding); });
  json.number("more_findings", node.findings.size() - findings.size());
  json.number("branches", node.fork.branches).boolean("solution", node.fork.solved);
  if (node.is_dead_end() && node.failure) {
    json.raw("dead_end", citation_json(words.cause(*node.failure)).str());
  }
  return json.line();
}

std::string tree_size_phrase(const TreeSize& size) {
  if (!size.exact) {
    return fmt::format("about {} nodes and {}, estimated by sampling",
                       rounded_number(std::log10(size.nodes)),
                       time_text(size.work / kWorkPerSecond));
  }
  return fmt::format("{}, {}", counted(std::llround(size.nodes), "node"),
                     counted(std::llround(size.solutions), "solution"));
}

std::string tree_size_json(const OpenEngine& engine, const TreeSize& size) {
  JsonObject json("search");
  json.text("engine", engine.name()).boolean("exact", size.exact);
  if (size.exact) {
    json.count("nodes", std::llround(size.nodes));
    return json.count("solutions", std::llround(size.solutions)).line();
  }
  json.text("about_nodes", fmt::format("{:.2g}", size.nodes));
  return json.text("about_seconds", fmt::format("{:.2g}", size.work / kWorkPerSecond)).line();
}

}  // namespace pzl
