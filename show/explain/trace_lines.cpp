#include "show/explain/trace_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "show/explain/phrases.hpp"

namespace pzl {
namespace {

// Unless `in_full`, the givens take one line between them, and leave the room to the reasoning.
std::vector<std::string> finding_lines(const TraceWords& words, const TraceNode& node,
                                       bool in_full) {
  constexpr std::size_t kMostLines = 16, kMostValues = 6;
  std::vector<std::string> lines;
  std::size_t givens = 0, left_out = 0;
  for (const Finding& finding : node.findings) {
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
  std::vector<std::string> values;
  values.reserve(finding.values.size());
  for (std::size_t i = 0; i < finding.values.size(); ++i) {
    values.push_back(json_string(words.value(finding, i)));
  }
  JsonObject json;
  json.text("of", words.subject(finding));
  json.raw(finding.kind == Finding::Kind::Settles ? "holds" : "removed", json_array(values));
  return json.raw("cause", citation_json(words.cause(finding))).str();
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
  json.raw("findings", json_array_of(findings, [&](const Finding& finding) {
             return finding_json(words, finding);
           }));
  json.number("more_findings", node.findings.size() - findings.size());
  json.number("branches", node.fork.branches).boolean("solution", node.fork.solved);
  if (node.is_dead_end() && node.failure) {
    json.raw("dead_end", citation_json(words.cause(*node.failure)));
  }
  return json.line();
}

}  // namespace pzl
