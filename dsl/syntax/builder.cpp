#include "dsl/syntax/builder.hpp"

#include <fmt/core.h>

#include "dsl/fault.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

std::uint32_t short_number(std::string_view digits) {
  std::uint64_t value = 0;
  for (const char digit : digits) {
    if (digit != '_') value = value * 10 + (digit - '0');
    if (value >= Syntax::kLongNumber) return Syntax::kLongNumber;
  }
  return static_cast<std::uint32_t>(value);
}

}  // namespace

void TreeBuilder::wrap(Form form, std::size_t begin, std::size_t end, std::size_t height) {
  stop_.throw_if_requested();
  Syntax node{form, tokens_.codes[begin], 0, tokens_.span(begin)};
  node.span.end = tokens_.extents[std::max(end, begin + 1) - 1].end;
  if (form == Form::Name) node.payload = symbols_.intern(tokens_.text(begin));
  if (form == Form::Number) node.payload = short_number(tokens_.text(begin));
  if (form == Form::Expect || form == Form::Draw) {
    idle_lines_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
  }
  if (height < stack_.size()) {
    node.count = static_cast<std::uint32_t>(stack_.size() - height);
    node.first_child = tree_.storage.emplace_back(stack_.end() - node.count, stack_.end()).data();
    stack_.resize(height);
  }
  stack_.push_back(node);
}

void TreeBuilder::enter(std::size_t at) {
  if (++depth_ <= limits::kNesting) return;
  fail_at(tokens_.span(at),
          fmt::format("brackets, blocks and unary operators nest more than {} deep, the limit",
                      limits::kNesting),
          "name the inner parts with `let`");
}

std::size_t TreeBuilder::recover(const Unexpected& fault, std::size_t start, std::size_t height,
                                 std::size_t depth) {
  if (goal_ == Goal::Trial) throw Fault{};
  unwind(height, depth);
  bool is_reported = false;
  std::size_t end = start;
  // The lexer has seen to it that brackets pair up.
  for (std::size_t open = 0;; ++end) {
    const char code = tokens_.codes[end];
    if (open == 0 && (code == token("END") || code == token("}"))) break;
    if (code == token("(") || code == token("[") || code == token("{")) ++open;
    if (code == token(")") || code == token("]") || code == token("}")) --open;
    if (is_name_token(code)) wrap(Form::Name, end, end + 1, stack_.size());
    is_reported |= tokens_.is_mend(end);
  }
  if (!is_reported) {
    Diagnostic error = explain_unexpected(tokens_, start, fault);
    if (tree_.errors.size() + 1 >= limits::kErrors) throw Fault{std::move(error)};
    tree_.errors.push_back(std::move(error));
  }
  wrap(Form::Broken, start, end, height);
  return end;
}

void TreeBuilder::finish() {
  tree_.root = stack_.back();
  tree_.digest = digest_tokens(tokens_, idle_lines_);
}

Tree parse(std::string_view source, FileId file, Goal goal, Symbols& symbols, const Stop& stop) {
  Tree tree;
  Tokens tokens;
  try {
    tokens = goal == Goal::Draft ? tokenise_mending(source, file, stop, tree.errors)
                                 : tokenise(source, file, stop);
    TreeBuilder builder(tokens, goal, symbols, stop, tree);
    match_grammar(goal, builder);
    builder.finish();
    return tree;
  } catch (const Unexpected& fault) {
    tree.errors.push_back(explain_unexpected(tokens, SIZE_MAX, fault));
  } catch (Fault& fault) {
    tree.errors.push_back(std::move(fault.diagnostic));
  }
  tree.whole = false;
  return tree;
}

}  // namespace pzl::lang
