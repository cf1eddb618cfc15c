#include "dsl/syntax/outline.hpp"

#include "dsl/fault.hpp"

namespace pzl::lang {
namespace {

// One pass over the tokens. A scope is given its end when the bracket or statement round it ends.
class Outliner {
 public:
  explicit Outliner(Outline& outline) : outline_(outline), tokens_(outline.tokens) {}

  void run() {
    for (; at_ < tokens_.codes.size(); ++at_) {
      const char here = code(at_);
      if (resumes()) end_statement();
      if (here == token(")") || here == token("]") || here == token("}")) close();
      outline_.statements.push_back(frames_.back().statement);
      outline_.roles.push_back(role());
      if (here == token("END") && frames_.back().is_block) {
        end_statement();
        ++frames_.back().statement;
      } else if (here == token("(") || here == token("[") || here == token("{")) {
        open();
      }
    }
    close();
  }

 private:
  using Kind = Declaration::Kind;
  using Indices = std::vector<std::size_t>;  // Of declarations.

  // A block or a bracket.
  struct Frame {
    bool is_block = true, is_lattice = false;
    std::uint32_t begin = 0, statement = 0;
    std::uint32_t first_for = 0;  // In a bracket that has one.
    std::optional<Kind> listing;  // What the names between these commas declare.
    bool has_settings = false;
    Indices clause;          // Seen once this `for` clause ends.
    Indices of_statement;    // Seen once this statement ends.
    Indices till_statement;  // Seen until then.
    Indices till_end;
  };

  char code(std::size_t at) const {
    return at < tokens_.codes.size() ? tokens_.codes[at] : token("END");
  }
  char before(std::size_t steps = 1) const { return code(at_ - steps); }
  Declaration& declaration(std::size_t index) { return outline_.declarations[index]; }

  // After a line that ends in an operator, the lexer takes the next statement for more of it.
  bool resumes() const {
    const char here = code(at_);
    const bool declares = here == token("let") || here == token("param") || here == token("def") ||
                          here == token("var");
    if (!declares || code(at_ + 1) != token("NAME") || !frames_.back().is_block) return false;
    return at_ > frames_.back().statement && before() != token("piece");
  }

  void open() {
    const Frame& outer = frames_.back();
    const bool is_block = code(at_) == token("{");
    const bool is_head = code(outer.statement) == token("def") && at_ == outer.statement + 2;
    Frame inner{is_block, is_block && code(outer.statement) == token("lattice"), at_,
                is_block ? at_ + 1 : outer.statement};
    if (is_head && !is_block) inner.listing = Kind::Argument;
    if (is_block) end_clause();
    frames_.push_back(std::move(inner));
  }

  void close() {
    end_statement();
    for (const std::size_t index : frames_.back().till_end) declaration(index).scope.end = at_;
    last_opener_ = frames_.back().begin;
    frames_.pop_back();
  }

  void end_clause() {
    for (const std::size_t index : std::exchange(frames_.back().clause, {})) {
      declaration(index).head.end = declaration(index).scope.begin = at_;
    }
  }

  void end_statement() {
    end_clause();
    Frame& frame = frames_.back();
    for (const std::size_t index : std::exchange(frame.of_statement, {})) {
      declaration(index).head.end = declaration(index).scope.begin = at_;
    }
    for (const std::size_t index : std::exchange(frame.till_statement, {})) {
      declaration(index).scope.end = at_;
    }
    frame.statement = at_;
    frame.listing.reset();
    frame.has_settings = false;
  }

  Role declare(Kind kind) {
    const std::size_t index = outline_.declarations.size();
    Frame& frame = frames_[frames_.size() - (kind == Kind::Argument ? 2 : 1)];
    Declaration added{kind,
                      at_,
                      static_cast<std::uint32_t>(frames_.size() - 1),
                      {frame.statement, at_ + 1},
                      {at_ + 1, at_ + 1}};
    if (kind == Kind::Loop) {
      added.head.begin = last_for_;
      if (!frame.is_block) added.entry = {frame.begin, frame.first_for};
      frame.clause.push_back(index);
    } else if (kind != Kind::Argument) {
      frame.of_statement.push_back(index);
    }
    // The lines of a lattice come in any order.
    if (kind == Kind::Axis) added.entry = {frame.begin, at_};
    const bool is_brief = kind == Kind::Loop || kind == Kind::Argument;
    (is_brief ? frame.till_statement : frame.till_end).push_back(index);
    outline_.declarations.push_back(added);
    return Role::Declared;
  }

  Role role() {
    Frame& frame = frames_.back();
    const char here = code(at_);
    if (here == token("for") || here == token("if")) end_clause();
    if (here == token("in")) frame.listing.reset();
    if (here == token("for")) {
      frame.listing = Kind::Loop;
      last_for_ = at_;
      if (frame.first_for == 0) frame.first_for = at_;
    }
    if (is_reserved_token(here) || here == token("CHOOSE")) return Role::Keyword;
    if (here == token("STRING") && at_ == frame.statement + 1 && before() == token("use")) {
      return Role::Path;
    }
    if (!is_name_token(here)) return Role::None;
    if (at_ == frame.statement) return opening_role();
    if (before() == token(".")) return Role::Field;
    if (frame.listing && (before() == token(",") || before() == token("for") ||
                          before() == token("(") || at_ == frame.statement + 1)) {
      return declare(*frame.listing);
    }
    if (at_ == frame.statement + 1) return second_role();
    if (frame.has_settings && before() == token(",")) return Role::Setting;
    if (outline_.roles.back() == Role::Keyword && is_name_token(before())) return clause_role();
    // These two are followed by an expression, unless they are names themselves.
    const bool is_headed = outline_.roles.back() == Role::Subject && here == token("NAME") &&
                           (before() == token("best") || before() == token("value"));
    return follows_operand() && !is_headed && !follows_piece_name() ? Role::Keyword : Role::Name;
  }

  bool follows_piece_name() const {
    const std::uint32_t name = frames_.back().statement + 1;
    if (code(name - 1) != token("piece")) return false;
    if (code(name) == token("(")) return before() == token(")") && last_opener_ == name;
    return code(name) == token("OPEN_F") ? before() == token("CLOSE_F") : at_ == name + 1;
  }

  bool follows_operand() const {
    const char last = before();
    return is_name_token(last) || last == token("NUMBER") || last == token("STRING") ||
           last == token("PICTURE") || last == token("CLOSE_F") || last == token(")") ||
           last == token("]") || last == token("}") || last == token("true") ||
           last == token("false");
  }

  Role opening_role() {
    Frame& frame = frames_.back();
    const char here = code(at_);
    if (frame.is_lattice) {
      if (here == token("axes")) frame.listing = Kind::Axis;
      return Role::LatticeLine;
    }
    if (here == token("helper")) ++frame.statement;
    if (here == token("var")) frame.listing = Kind::Var;
    if (here == token("use")) declare(Kind::Use);
    if (here == token("puzzle") || here == token("expect")) outline_.purpose = Purpose::Puzzle;
    return Role::Statement;
  }

  Role second_role() {
    switch (before()) {
      case token("param"):
        if (outline_.purpose == Purpose::Rules && is_sample(at_ + 2))
          outline_.purpose = Purpose::Form;
        return declare(Kind::Param);
      case token("let"):
        return declare(Kind::Let);
      case token("def"):
        return declare(Kind::Def);
      case token("lattice"):
        if (code(at_ + 1) == token("{")) declare(Kind::Lattice);
        return Role::Lattice;
      case token("piece"):
        return Role::None;
      case token("up"):
      case token("regions"):
        return Role::Keyword;
      case token("expect"):
      case token("draw"):
        return Role::Subject;
      default:
        return Role::Name;
    }
  }

  bool is_sample(std::size_t value) const {
    return code(value) == token("[") || code(value) == token("STRING") ||
           code(value) == token("PICTURE");
  }

  // Of the word after one such as `with` or `copies`.
  Role clause_role() {
    switch (before()) {
      case token("with"):
        frames_.back().has_settings = true;
        return Role::Setting;
      case token("as"):
        return Role::Style;
      case token("copies"):
        return code(at_) == token("any") && code(at_ + 1) != token("(") ? Role::Keyword
                                                                        : Role::Name;
      case token("by"):
        return before(2) == token("regions") ? Role::Keyword : Role::Name;
      case token("on"):
      case token("keeping"):
        return Role::Name;
      default:
        return Role::Keyword;
    }
  }

  Outline& outline_;
  const Tokens& tokens_;
  std::vector<Frame> frames_{Frame{}};
  std::uint32_t at_ = 0, last_for_ = 0;
  std::uint32_t last_opener_ = 0;  // Of the bracket that was closed last.
};

}  // namespace

Outline::Outline(std::string_view text) {
  try {
    std::vector<Diagnostic> errors;
    const Tokens mended = tokenise_mending(text, FileId(0), Stop::never(), errors);
    tokens.source = text;
    for (std::size_t at = 0; at < mended.codes.size(); ++at) {
      if (mended.is_mend(at)) continue;
      tokens.codes.push_back(mended.codes[at]);
      tokens.extents.push_back(mended.extents[at]);
    }
  } catch (const Fault&) {
    return;
  }
  Outliner(*this).run();
}

std::optional<std::size_t> Outline::word_at(std::size_t offset) const {
  const auto begins_later = [](std::size_t at, Tokens::Extent extent) { return at < extent.begin; };
  auto at = static_cast<std::size_t>(
      std::upper_bound(tokens.extents.begin(), tokens.extents.end(), offset, begins_later) -
      tokens.extents.begin());
  while (at-- > 0 && tokens.extents[at].end >= offset) {
    if (roles[at] != Role::None) return at;
  }
  return std::nullopt;
}

}  // namespace pzl::lang
