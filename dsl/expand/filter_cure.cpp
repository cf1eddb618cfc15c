// What to write in place of a filter that depends on unknowns. It hangs on what takes the list.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/expand/evaluator.hpp"
#include "dsl/syntax/respelling.hpp"

namespace pzl::lang {
namespace {

// The nodes from `node` down to `wanted`, innermost first; none if it is not there.
std::vector<const Syntax*> ancestry(const Syntax& node, const Syntax& wanted) {
  if (&node == &wanted) return {&node};
  for (const Syntax& child : node.children()) {
    if (child.span.begin > wanted.span.begin || child.span.end < wanted.span.end) continue;
    std::vector<const Syntax*> path = ancestry(child, wanted);
    if (path.empty()) continue;
    path.push_back(&node);
    return path;
  }
  return {};
}

// In brackets if it binds less tightly than `loosest`.
std::string operand_text(const Session& session, const Syntax& node,
                         Form loosest = Form::Conditional) {
  const std::string text = on_one_line(session.source(node.span));
  return node.form > loosest || node.form == Form::Comprehension ? '(' + text + ')' : text;
}

std::string other_clauses(const Session& session, const Syntax& clauses, const Syntax& filter) {
  std::string text;
  for (const Syntax& clause : clauses.children()) {
    if (&clause == &filter) continue;
    text += (clause.form == Form::Each ? " " : " if ") + on_one_line(session.source(clause.span));
  }
  return text.substr(1);
}

}  // namespace

std::string Evaluator::filter_cure(const Syntax& clauses, const Syntax& filter) const {
  std::vector<const Syntax*> path;
  for (const Syntax* file : files) {
    if (file->span.file == clauses.span.file) path = ancestry(*file, clauses);
  }
  const auto text = [&](const Syntax& node, Form loosest = Form::Conditional) {
    return operand_text(session, node, loosest);
  };
  const std::string condition = text(filter, Form::And),
                    rest = other_clauses(session, clauses, filter);
  if (path.size() < 3) return "";
  if (path[1]->form == Form::For) {
    return fmt::format("write `{}`, and begin each rule in it with `require {} implies`", rest,
                       condition);
  }
  const Syntax& entry = (*path[1])[0];
  const Syntax& taker = *path[path[2]->form == Form::List ? 3 : 2];
  const std::string_view name = taker.form == Form::Call ? name_of(taker[0]) : "";
  const auto choice = [&](std::string_view otherwise) {
    return fmt::format("{} if {} else {}", text(entry, Form::Implies), condition, otherwise);
  };
  const auto call = [&](std::string_view function, const std::string& each) {
    return fmt::format("write `{}({} {})`", function, each, rest);
  };
  const std::string term = text(entry, Form::And);
  if (taker.form == Form::Require)
    return fmt::format("write `[{} {}]`", guarded("all", condition, term), rest);
  if (name == "len") return call("count", condition);
  if (name == "count" && taker.count == 3) {
    return call(name, guarded(name, condition,
                              text(entry, Form::Range) + " == " + text(taker.last(), Form::Range)));
  }
  if (has_word("all any count sum product", name))
    return call(name, guarded(name, condition, term));
  if (name == "min" || name == "max") {
    return call(name,
                choice(fmt::format("{}({} {})", name == "min" ? "max" : "min", text(entry), rest)));
  }
  if (name == "distinct") {
    return fmt::format(
        "write `all(a[0] and b[0] implies a[1] != b[1] for a, b in pairs([{}, {}] {}))`", condition,
        text(entry), rest);
  }
  return fmt::format("a list has a constant length, so keep every entry, as in `[{} {}]`",
                     choice("0"), rest);
}

}  // namespace pzl::lang
