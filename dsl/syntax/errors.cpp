// Turns "unexpected token" into a cause and a cure, knowing the habits of other languages.
#include <fmt/core.h>

#include <optional>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/syntax/builder.hpp"
#include "dsl/syntax/respelling.hpp"
#include "dsl/text/habits.hpp"

namespace pzl::lang {
namespace {

constexpr std::string_view kLayersCure =
    R"(layers go side by side in one picture, with `|` between them in each row: `"##|#./##|.."`)";

class SyntaxDoctor {
 public:
  SyntaxDoctor(const Tokens& tokens, std::size_t start, const Unexpected& fault)
      : tokens_(tokens),
        start_(start),
        at_(std::min(fault.at, tokens.codes.size() - 1)),
        expected_(fault.is_token ? in_backticks(fault.expected) : std::string(fault.expected)),
        found_(tokens.codes[at_]),
        text_(tokens.text(at_)) {}

  Diagnostic diagnose() const {
    if (found_ == token("BAD")) return bad_token();
    if (at_ == start_) return bad_opening();
    if (const std::optional<std::size_t> dangling = dangling_token()) {
      return error_at(
          tokens_.span(*dangling),
          fmt::format("nothing follows this `{}`", tokens_.text(*dangling)),
          "a line that ends like this goes on in the next, which here is a new statement");
    }
    if (expected_ == "a name" && (is_reserved_token(found_) || found_ == token("CHOOSE"))) {
      return error(in_backticks(text_) + " is a reserved word, and cannot be a name",
                   fmt::format("choose another, such as `{}_`", text_));
    }
    if (found_ == token("=") && after_operand() && statement() != token("var")) {
      return error("`=` does not compare", "write `==` to compare");
    }
    return error(fmt::format("expected {}, found {}", expected_, found()), cure());
  }

 private:
  Diagnostic error(std::string message, std::string help) const {
    return error_at(tokens_.span(at_), std::move(message), std::move(help));
  }
  char code(std::size_t at) const {
    return at < tokens_.codes.size() ? tokens_.codes[at] : token("END");
  }
  char statement() const { return code(code(start_) == token("helper") ? start_ + 1 : start_); }
  bool after_operand() const {
    return expected_.starts_with("the end") || expected_ == "`)`" || expected_ == "`]`" ||
           expected_ == "`{`" || expected_ == "`else`";
  }

  std::string found() const {
    if (found_ == token("END") && text_.empty()) return "the end of the line";
    return found_ == token("PICTURE") ? "a picture" : in_backticks(text_);
  }

  bool begins_line(std::size_t at) const {
    const std::uint32_t from = tokens_.extents[at - 1].end;
    return tokens_.source.substr(from, tokens_.extents[at].begin - from).find('\n') !=
           std::string_view::npos;
  }

  // An operator at a line's end that drew the next statement into this one.
  std::optional<std::size_t> dangling_token() const {
    if (start_ == SIZE_MAX) return std::nullopt;
    for (const std::size_t word : {at_ - 1, at_}) {
      const bool opens = is_statement_token(code(word)) ||
                         (word == at_ && (found_ == token("for") || found_ == token("if")));
      if (word > start_ && opens && begins_line(word) && code(word - 1) > token(":") &&
          !is_name_token(code(word - 1))) {
        return word - 1;
      }
    }
    return std::nullopt;
  }

  Diagnostic bad_token() const {
    const char32_t first = character_at(text_, 0).code;
    if (first >= '0' && first <= '9') return bad_number();
    if (first == '\'' || first == '`') {
      return error("strings take double quotes", R"(write "like this")");
    }
    if ((first >= 0x2018 && first <= 0x201F) || first == 0xAB || first == 0xBB) {
      return error("these are curly quotes, which do not make a string",
                   R"(type straight quotes ("); a word processor may have changed them)");
    }
    if (first >= 0x2010 && first <= 0x2015) {
      return error(fmt::format("`{}` is a typographic dash, not a minus sign", text_), "type `-`");
    }
    if (text_.starts_with("//") || text_.starts_with("/*") || text_.starts_with("--") ||
        first == '%') {
      return error("this is not a comment", "a comment begins with `#`");
    }
    const std::string number = first < 0x7F && first > ' '
                                   ? ""
                                   : fmt::format(" (U+{:04X})", static_cast<std::uint32_t>(first));
    return error(fmt::format("`{}`{} is not part of the language", text_, number),
                 operator_habit(text_));
  }

  Diagnostic bad_number() const {
    if (text_.find('.') != std::string_view::npos) {
      return error(in_backticks(text_) + " is a decimal fraction, and numbers here are exact",
                   "write a fraction, such as `3 / 2` for 1.5");
    }
    return error(in_backticks(text_) + " is neither a number nor a name",
                 code(at_ - 1) == token("piece")
                     ? fmt::format("write `piece (\"{}\")`", abridged(text_))
                     : "numbers are decimal, and a product needs `*`, as in `2 * x`");
  }

  bool line_compares() const {
    for (std::size_t at = at_; code(at) != token("END"); ++at) {
      if (code(at) >= token("==") && code(at) <= token(">") && code(at) != token("=")) return true;
    }
    return false;
  }

  Diagnostic bad_opening() const {
    const bool in_lattice = expected_ != "a statement";
    const std::string message = fmt::format("expected {}, found {}", expected_, found());
    if (found_ == token("else")) return error("this `else` follows no `if` block", "");
    if (found_ > token("=") && found_ <= token("implies") && found_ != token("not")) {
      return error(message, "to go on with the line above, end that line with the operator");
    }
    if (found_ == token("PICTURE")) return error(message, std::string(kLayersCure));
    if (in_lattice) {
      const std::string guess = did_you_mean(text_, kLatticeWords);
      return error(message,
                   guess.empty() ? "a line begins with " + listing(kLatticeWords, "or") : guess);
    }
    if (is_name_token(found_) && code(at_ + 1) == token("=")) {
      return error(message, fmt::format("to name a value write `let {0} = ...`; for a rule, "
                                        "`require {0} == ...`",
                                        abridged(text_)));
    }
    std::string help = statement_habit(text_);
    const char next = code(at_ + 1);
    const bool is_expression = !is_name_token(found_) ||
                               (next >= token("(") && next <= token("%")) || next == token("in") ||
                               next == token("divides");
    if (help.empty() && !(is_expression && line_compares())) {
      std::vector<std::string_view> words(kStatementWords.begin(), kStatementWords.end());
      words.insert(words.end(), {"for", "if"});
      help = did_you_mean(text_, words);
    }
    if (help.empty() && is_expression) {
      return error("an expression alone is not a statement",
                   "to make it a rule, put `require` first");
    }
    return error(is_name_token(found_) ? in_backticks(text_) + " is not a statement" : message,
                 help.empty() ? "a statement begins with " + listing(kStatementWords, "or") : help);
  }

  std::string cure() const {
    const char before = code(at_ - 1);
    if (expected_ == "`{`" && (found_ == token(":") || found_ == token("END"))) {
      return "the statements of a block go between `{` and `}`";
    }
    if (statement() == token("def") && expected_ == "`=`") return "write `def name(a, b) = ...`";
    if (statement() == token("var") && (expected_ == "`in`" || before == token("var"))) {
      return found_ == token("[") ? "a list of unknowns has one index: use a `board` for a grid"
                                  : "write `var a, b in 1..9`, or `let` to name a value";
    }
    if (before == token("helper"))
      return "write a whole declaration after it, as in `helper var a in 1..9`";
    if (before == token("for")) return "write `for a, b in list`, with no brackets";
    if (found_ == token("=") && is_statement_token(before)) return "remove the `=`";
    if (found_ == token("{") && expected_ == "an expression")
      return "a list is written `[1, 2, 3]`";
    if (found_ == token("+")) return "there is no unary `+`: leave it out";
    if (found_ == token("not")) return "put `not` and what follows it in brackets";
    if (found_ == token(":") && before == token("[")) return "a slice is written `a[0..2]`";
    if (expected_ == "the piece's cells" || expected_ == "the piece's name") {
      return R"(write `piece NAME CELLS`, as in `piece L "##/#."`)";
    }
    if (expected_.starts_with("`rotation`")) return did_you_mean(text_, kClauseWords);
    return after_operand() ? cure_after_operand() : std::string();
  }

  // Whether the brackets that end before the fault begin as `(i in` or `(i, j in`.
  bool follows_generators() const {
    std::size_t at = at_ - 1;
    for (std::size_t open = 1; open > 0;) {
      --at;
      if (code(at) == token(")")) ++open;
      if (code(at) == token("(")) --open;
    }
    while (is_name_token(code(at + 1)) && code(at + 2) == token(",")) at += 2;
    return code(at + 2) == token("in");
  }

  std::string cure_after_operand() const {
    if (found_ == token("if")) return "a choice needs its `else`; a rule may use `implies`";
    if (found_ == token(":") && expected_ == "`]`") return "a slice is written `a[0..2]`";
    if (found_ == token("..")) return "a range has no step: write `[2 * i for i in 0..4]`";
    if (found_ == token("for"))
      return "a comprehension needs brackets of its own: `[e for a in X]`";
    if (found_ == token(",")) {
      if (code(at_ + 2) == token("in") && expected_ != "`]`")
        return "each list has a `for` of its own: `for i in A for j in B`";
      if (expected_ == "the end of the comprehension") return "put the comprehension in `[ ]`";
      return expected_ == "`]`" ? "index twice, as in `a[i][j]`" : "a list is written `[1, 2, 3]`";
    }
    const auto is_picture = [](char kind) {
      return kind == token("PICTURE") || kind == token("STRING");
    };
    if (is_picture(found_) && is_picture(code(at_ - 1)) && statement() != token("require") &&
        statement() != token("show"))
      return std::string(kLayersCure);
    if (found_ == token("(")) {
      if (code(at_ - 1) == token(")") && follows_generators())
        return "what is repeated comes first: `sum(x[i] for i in A if c)`, and so for `all` and "
               "`any`";
      return code(at_ - 2) == token(".") ? "there are no methods: write `f(a)` for `a.f()`"
                                         : "a product needs `*`";
    }
    if ((statement() == token("require") || statement() == token("show")) && at_ == start_ + 2 &&
        code(at_ - 1) == token("STRING")) {
      return "a label is followed by `:`";
    }
    if (code(at_ - 2) == token("%")) return "`%` gives a remainder; a comment begins with `#`";
    if (is_statement_token(found_)) return "begin a new statement on a new line, or after `;`";
    std::string help = operator_habit(text_);
    if (help.empty() && is_name_token(found_)) help = did_you_mean(text_, kClauseWords);
    if (help.empty() && is_name_token(found_)) help = did_you_mean(text_, kReservedWords);
    if (help.empty() && found_ != token("END")) help = "an operator or a comma may be missing";
    return help;
  }

  const Tokens& tokens_;
  std::size_t start_, at_;
  std::string expected_;
  char found_;
  std::string_view text_;
};

}  // namespace

Diagnostic explain_unexpected(const Tokens& tokens, std::size_t start, const Unexpected& fault) {
  Diagnostic error = SyntaxDoctor(tokens, start, fault).diagnose();
  if (start == SIZE_MAX) return error;
  const Respelling cure = respell_minizinc(tokens, start, fault.at);
  if (cure.text.empty()) return error;
  // Where one word is at fault, the help already names the one to write.
  const std::string_view word = tokens.text(fault.at);
  const bool is_named =
      !error.help.empty() && (!our_operator(word).empty() || word == "constraint" ||
                              (word == "{" && fault.expected == "an expression"));
  error.help =
      fmt::format("{} `{}`{}", is_named ? error.help + ", as in" : "write", cure.text, cure.remark);
  return error;
}

}  // namespace pzl::lang
