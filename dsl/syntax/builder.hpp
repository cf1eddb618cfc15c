// What the grammar calls to make the tree. Positions are indices of tokens.
#pragma once

#include "dsl/syntax/tree.hpp"

namespace pzl::lang {

// The parser met token `at` where it needed something else.
struct Unexpected {
  std::size_t at;
  std::string_view expected;
  bool is_token = false;  // Whether `expected` is a token's spelling, or else prose.
};

// The error for an unexpected token in the statement that begins at token `start`.
Diagnostic explain_unexpected(const Tokens& tokens, std::size_t start, const Unexpected& fault);

// The hash of a file's tokens, without the ranges of them in `skipped`, which ascend.
Digest digest_tokens(const Tokens& tokens, std::span<const Tokens::Extent> skipped);

// Finished nodes wait on a stack until the rule round them ends and takes them as its children.
class TreeBuilder {
 public:
  TreeBuilder(const Tokens& tokens, Goal goal, Symbols& symbols, const Stop& stop, Tree& tree)
      : tokens_(tokens), goal_(goal), symbols_(symbols), stop_(stop), tree_(tree) {}

  const Tokens& tokens() const { return tokens_; }
  std::size_t height() const { return stack_.size(); }

  // Makes one node of the tokens [begin, end) and of the nodes above `height`.
  void wrap(Form form, std::size_t begin, std::size_t end, std::size_t height);
  void set_lead(std::size_t at) { stack_.back().lead = tokens_.codes[at]; }

  // Around each bracket, block and unary operator. Throws Fault past the limit.
  void enter(std::size_t at);
  void leave() { --depth_; }
  std::size_t depth() const { return depth_; }

  // Drops what was begun since the stack had this height and depth.
  void unwind(std::size_t height, std::size_t depth) {
    stack_.resize(height);
    depth_ = depth;
  }
  // Reports the fault, puts a Broken node in place of the statement that began at `start`, `height`
  // and `depth`, and gives the position at which that statement ends.
  std::size_t recover(const Unexpected& fault, std::size_t start, std::size_t height,
                      std::size_t depth);

  void finish();

 private:
  const Tokens& tokens_;
  Goal goal_;
  Symbols& symbols_;
  const Stop& stop_;
  Tree& tree_;
  std::vector<Syntax> stack_;
  std::vector<Tokens::Extent> idle_lines_;  // `expect` and `draw` lines, which change no count.
  std::size_t depth_ = 0;
};

// Runs the grammar. Throws Unexpected only if the goal is an expression.
void match_grammar(Goal goal, TreeBuilder& builder);

}  // namespace pzl::lang
