#include <fmt/core.h>

#include "base/unicode.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/syntax/layout.hpp"
#include "dsl/syntax/token.hpp"

namespace pzl::lang {
namespace {

constexpr std::string_view kTripleQuote = R"(""")";
constexpr char32_t kMinusSign = 0x2212;
constexpr std::size_t kNoToken = SIZE_MAX;

// Operators of other languages. Each is one BAD token, so that the error can name it.
constexpr auto kForeignOperators = std::to_array<std::string_view>(
    {"===", "!==", "<=>", "<->", "...", "..=", "..<", "&&", "||", "->", "=>",
     "=<",  "<>",  ":=",  "/\\", "\\/", "/=",  "+=",  "++", "<<", ">>"});

bool is_decimal_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_foreign_quote(char32_t code) {
  return code == '\'' || code == '`' || (code >= 0x2018 && code <= 0x201F) || code == 0xAB ||
         code == 0xBB;
}

char word_code(std::string_view word) {
  const auto last = kSpellings.end() - 1;
  return static_cast<char>(std::find(kSpellings.begin() + token("and"), last, word) -
                           kSpellings.begin());
}

// Whether a statement goes on past a line end that follows this token.
bool wants_more(char code) {
  if (code == token("true") || code == token("false") || code == token(".")) return false;
  return code >= token(",") && !is_name_token(code);
}

class Lexer {
 public:
  // It reads on at each of the `known` faults, which earlier runs have thrown.
  Lexer(std::string_view source, FileId file, const Stop& stop,
        std::span<const Diagnostic> known = {})
      : tokens_{file, source}, text_(source), stop_(stop), known_(known) {}

  Tokens run() {
    read_to(text_.size());
    while (open_.back().is_loose) close_loose();
    if (open_.size() > 1) fail_unclosed();
    const auto end = tokens_.extents.empty() ? 0 : tokens_.extents.back().end;
    at_ = end;
    emit(token("END"), 0);
    return std::move(tokens_);
  }

 private:
  struct Bracket {
    std::size_t opener = kNoToken;
    std::size_t last_if = kNoToken;  // An `if` that an `else` could still belong to.
    bool in_loop_head = false;       // Between a statement's `for` and its `{`.
    std::size_t indent = 0;          // Of its statement.
    bool is_loose = false;           // It is known to be open, and may be closed for the user.
    std::size_t robber = kNoToken;   // An inner `{` whose `}` is indented as if it were this one's.
  };

  Span span_ahead(std::size_t size) const {
    return {tokens_.file, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(at_ + size)};
  }
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view rest_of_line() const { return rest().substr(0, rest().find('\n')); }
  char previous() const { return tokens_.codes.empty() ? token("END") : tokens_.codes.back(); }
  bool at_statement_start() const { return previous() == token("END") || previous() == token("{"); }
  bool is_block(const Bracket& bracket) const {
    return bracket.opener == kNoToken || tokens_.codes[bracket.opener] == token("{");
  }
  bool is_known_fault() const {
    return std::ranges::any_of(known_, [&](const auto& fault) { return fault.span.begin == at_; });
  }

  // Marks the statement as one that has had its error. That covers its brackets round this place.
  void mend() {
    emit(token("BAD"), 0);
    is_mended_ = true;
    for (auto open = open_.rbegin(); !is_block(*open) && !open->is_loose; ++open) {
      if (tokens_.extents[open->opener].begin < likely_statement_) break;
      open->is_loose = true;
    }
  }

  void close_loose() {
    const Bracket bracket = open_.back();
    if (!is_block(bracket)) mend();
    open_.pop_back();
    statement_indent_ = bracket.indent;
    emit(static_cast<char>(tokens_.codes[bracket.opener] + 1), 0);
  }
  void close_loose_brackets() {
    while (open_.back().is_loose && !is_block(open_.back())) close_loose();
  }
  void close_loose_before(const LineStart& line) {
    if (line.is_blank()) return;
    const bool closes = line.rest[0] == '}';
    if (open_.back().is_loose && (closes || line.follows(open_.back().indent))) {
      close_loose_brackets();
    }
    while (open_.back().is_loose && is_block(open_.back()) &&
           line.indent + (closes ? 1 : 0) <= open_.back().indent) {
      close_loose();
    }
  }

  // Takes a string or picture that is known to be open. It may have swallowed the ends of blocks.
  void emit_unclosed(char code, std::size_t size) {
    for (auto open = open_.rbegin(); open->opener != kNoToken; ++open) {
      if (tokens_.extents[open->opener].begin < line_begin_) break;
      open->is_loose |= is_block(*open);
    }
    emit(code, size);
    mend();
  }

  void emit(char code, std::size_t size) {
    const Span span = span_ahead(size);
    if (at_statement_start()) {
      if (code != token("}")) statement_indent_ = line_indent_;
      is_mended_ = false;
    }
    if (code == token("for") && at_statement_start()) open_.back().in_loop_head = true;
    if (code == token("END") || code == token("{")) open_.back().in_loop_head = false;
    tokens_.codes.push_back(code);
    tokens_.extents.push_back({span.begin, span.end});
    at_ += size;
    if (code == token("END") || code == token(",") || code == token("for") || code == token("{")) {
      open_.back().last_if = kNoToken;
    }
  }

  // Reads as if the text stopped at `end`.
  void read_to(std::size_t end) {
    const std::string_view whole = std::exchange(text_, text_.substr(0, end));
    while (at_ < end) {
      stop_.throw_if_requested();
      read_token();
    }
    text_ = whole;
  }

  void read_token() {
    const Character next = character_at(text_, at_);
    if (is_space(next.code) || is_invisible(next.code)) {
      at_ += next.size;
    } else if (next.code == '\n') {
      read_line_end();
    } else if (next.code == '#') {
      at_ += rest_of_line().size();
    } else if (rest().starts_with(kTripleQuote)) {
      read_picture();
    } else if (next.code == '"' || rest().starts_with("f\"")) {
      read_string();
    } else if (starts_name(next.code)) {
      read_word();
    } else if (is_decimal_digit(text_[at_])) {
      read_number();
    } else if (is_foreign_quote(next.code)) {
      read_foreign_string();
    } else if (rest().starts_with("\x1B[")) {
      read_colour_code();
    } else if (next.code == ';') {
      close_loose_brackets();
      emit(token("END"), 1);
    } else if (next.code == kMinusSign) {
      emit(token("-"), next.size);
    } else {
      read_punctuation();
    }
  }

  void read_colour_code() {
    if (is_known_fault()) return emit_unclosed(token("STRING"), rest_of_line().size());
    fail_at(span_ahead(2), "this is a terminal's colour code, not puzzle text",
            "copy the text without its colours");
  }

  // The line goes on, so that its statement gets one error.
  bool after_foreign_operator() const {
    return previous() == token("BAD") &&
           std::ranges::count(kForeignOperators, tokens_.text(tokens_.codes.size() - 1)) > 0;
  }

  void read_line_end() {
    const LineStart next(rest().substr(1));
    close_loose_before(next);
    if (!is_block(open_.back()) && next.follows(open_.back().indent)) likely_statement_ = at_;
    if (is_block(open_.back()) && !at_statement_start() && !wants_more(previous()) &&
        !after_foreign_operator()) {
      // The next token may still take this line end back.
      before_line_end_ = open_.back();
      emit(token("END"), 0);
    }
    line_begin_ = ++at_;
    line_indent_ = next.indent;
  }

  void take_back_line_end() {
    if (tokens_.codes.empty() || previous() != token("END")) return;
    if (!tokens_.text(tokens_.codes.size() - 1).empty()) return;
    tokens_.codes.pop_back();
    tokens_.extents.pop_back();
    open_.back() = before_line_end_;
  }

  std::size_t name_size(std::size_t from) const {
    std::size_t end = from;
    while (end < text_.size()) {
      const Character next = character_at(text_, end);
      if (!continues_name(next.code)) break;
      end += next.size;
    }
    return end - from;
  }

  void read_word() {
    const std::size_t size = name_size(at_);
    const char code = word_code(text_.substr(at_, size));
    if (code == token("else")) {
      take_back_line_end();
      const std::size_t last_if = std::exchange(open_.back().last_if, kNoToken);
      if (last_if != kNoToken) tokens_.codes[last_if] = token("CHOOSE");
    }
    const bool is_clause =
        code == token("if") || code == token("for") || text_.substr(at_, size) == "where";
    if (is_clause && before_line_end_.in_loop_head) take_back_line_end();
    if (code == token("if")) open_.back().last_if = tokens_.codes.size();
    emit(code, size);
  }

  // "1.5", "2x" and "0xFF" are each one BAD token.
  void read_number() {
    const std::size_t digits = std::min(rest().find_first_not_of("0123456789_"), rest().size());
    std::size_t size = name_size(at_);
    const std::string_view after = rest().substr(size);
    if (after.size() > 1 && after[0] == '.' && is_decimal_digit(after[1])) {
      size += 1 + name_size(at_ + size + 1);
    }
    emit(size == digits ? token("NUMBER") : token("BAD"), size);
  }

  // The size of the string that begins here, with `opening` bytes before its text.
  std::size_t string_size(std::size_t opening) const {
    const std::size_t close = rest().find_first_of("\"\n", opening);
    if (close != std::string_view::npos && rest()[close] == '"') return close + 1;
    const bool curly = rest_of_line().find("\u201D") != std::string_view::npos;
    fail_at(span_ahead(rest_of_line().size()), "this string is never closed",
            curly ? "a curly quote (\u201D) does not close it: type a straight one (\")"
                  : R"(close it with " on the same line; for several lines, write """)");
  }

  void read_string() {
    if (is_known_fault()) return emit_unclosed(token("STRING"), rest_of_line().size());
    if (text_[at_] == 'f') return read_f_string();
    emit(token("STRING"), string_size(1));
  }

  void read_picture() {
    if (is_known_fault()) {
      return emit_unclosed(token("PICTURE"), likely_picture_end(rest(), statement_indent_));
    }
    const std::size_t close = rest().find(kTripleQuote, kTripleQuote.size());
    if (close == std::string_view::npos) fail_open_picture();
    emit(token("PICTURE"), close + kTripleQuote.size());
  }

  // An earlier picture with a statement in it has taken the next one's opening for its own end.
  [[noreturn]] void fail_open_picture() {
    for (std::size_t at = 0; at < tokens_.codes.size(); ++at) {
      const std::string_view text = tokens_.text(at);
      if (tokens_.codes[at] == token("PICTURE") &&
          likely_picture_end(text, SIZE_MAX) < text.size() && text.ends_with(kTripleQuote)) {
        at_ = tokens_.extents[at].begin;
        break;
      }
    }
    const bool curly = rest().find("\u201D") != std::string_view::npos;
    fail_at(span_ahead(kTripleQuote.size()), "this picture is never closed",
            curly ? R"(close it with three straight quotes ("""); curly quotes do not count)"
                  : R"(close it with """)");
  }

  void read_f_string() {
    const std::size_t close = at_ + string_size(2) - 1;
    emit(token("OPEN_F"), 2);
    while (at_ < close) {
      const std::string_view inside = text_.substr(at_, close - at_);
      if (inside[0] != '{') {
        emit(token("TEXT"), std::min(inside.find('{'), inside.size()));
        continue;
      }
      const std::size_t size = inside.find_first_of("}#");
      if (size == std::string_view::npos || inside[size] == '#') {
        if (is_known_fault()) {
          emit(token("TEXT"), inside.size());
          mend();
          break;
        }
        fail_at(span_ahead(1), "this `{` is never closed",
                "in an f-string, each { } holds an expression with no quotes in it");
      }
      const std::size_t end = at_ + size;
      open_bracket(token("("));
      read_to(end);
      close_bracket(token(")"));
    }
    emit(token("CLOSE_F"), 1);
  }

  // Takes the whole of it, so that no `#` or bracket inside confuses the error.
  void read_foreign_string() {
    const Character opening = character_at(text_, at_);
    std::size_t end = at_ + opening.size;
    for (bool closed = false; !closed && end < text_.size() && text_[end] != '\n';) {
      const Character next = character_at(text_, end);
      closed = is_foreign_quote(next.code) || next.code == '"';
      end += next.size;
    }
    emit(token("BAD"), end - at_);
  }

  void read_punctuation() {
    const std::string_view ahead = rest();
    const auto begins = [&](std::string_view symbol) {
      return symbol[0] == ahead[0] && ahead.starts_with(symbol);
    };
    const bool is_comment =
        at_statement_start()
            ? begins("//") || begins("%") || begins("--")
            : begins("%") && (wants_more(previous()) || previous() == token("(") ||
                              previous() == token("[") || after_foreign_operator());
    if (is_comment || begins("/*")) {
      return emit(token("BAD"), rest_of_line().size());
    }
    if (const auto foreign = std::ranges::find_if(kForeignOperators, begins);
        foreign != kForeignOperators.end()) {
      take_back_line_end();
      return emit(token("BAD"), foreign->size());
    }
    const auto known = std::ranges::find_if(kPunctuation, begins);
    if (known == kPunctuation.end()) return emit(token("BAD"), character_at(text_, at_).size);
    const auto code = static_cast<char>(token("(") + (known - kPunctuation.begin()));
    if (code == token("{")) {
      close_loose_brackets();
      take_back_line_end();
    }
    if (code == token("(") || code == token("[") || code == token("{")) return open_bracket(code);
    if (code == token(")") || code == token("]") || code == token("}")) return close_bracket(code);
    emit(code, known->size());
  }

  void open_bracket(char code) {
    const bool is_loose = is_known_fault();
    emit(code, 1);
    open_.push_back({.opener = tokens_.codes.size() - 1, .indent = statement_indent_});
    if (is_loose && code != token("{")) mend();
    open_.back().is_loose = is_loose;
  }

  // The code of a closing bracket is one more than that of its opener.
  void close_bracket(char code) {
    const auto is_partner = [&](const Bracket& bracket) {
      return bracket.opener != kNoToken && tokens_.codes[bracket.opener] + 1 == code;
    };
    while (!is_partner(open_.back()) && open_.back().is_loose && !is_block(open_.back())) {
      close_loose();
    }
    if (!is_partner(open_.back())) {
      if (!is_block(open_.back())) fail_unclosed();
      if (is_known_fault() || (is_mended_ && !at_statement_start())) {
        mend();
        ++at_;
        return;
      }
      fail_at(span_ahead(1), fmt::format("this `{}` closes nothing", text_[at_]),
              fmt::format("remove it, or add the missing `{}`", kSpellings[code - 1]));
    }
    const Bracket closed = open_.back();
    open_.pop_back();
    if (code == token("}") && at_ == line_begin_ + line_indent_ && line_indent_ < closed.indent) {
      const std::size_t robber = closed.robber == kNoToken ? closed.opener : closed.robber;
      open_.back().robber = std::min(open_.back().robber, robber);
    }
    statement_indent_ = closed.indent;
    emit(code, 1);
  }

  [[noreturn]] void fail_unclosed() const {
    const Bracket& open = open_.back();
    const std::size_t opener =
        is_block(open) && open.robber != kNoToken ? open.robber : open.opener;
    const char code = tokens_.codes[opener];
    fail_at(tokens_.span(opener), fmt::format("this `{}` is never closed", kSpellings[code]),
            fmt::format("add the missing `{}`", kSpellings[code + 1]),
            {at_ < text_.size() ? span_ahead(1) : Span(), "it is still open here"});
  }

  Tokens tokens_;
  std::string_view text_;
  const Stop& stop_;
  std::span<const Diagnostic> known_;
  std::size_t at_ = 0;
  std::size_t line_begin_ = 0, line_indent_ = LineStart(text_).indent, statement_indent_ = 0;
  std::size_t likely_statement_ = 0;  // The last line within brackets that looks like a new one.
  bool is_mended_ = false;            // Of the current statement.
  std::vector<Bracket> open_{Bracket{}};  // The first stands for the file.
  Bracket before_line_end_;
};

}  // namespace

Symbol Symbols::intern(std::string_view name) {
  const auto [entry, added] = numbers_.try_emplace(std::string(name), Symbol(names_.size()));
  if (added) names_.emplace_back(entry->first);
  return entry->second;
}

Tokens tokenise(std::string_view source, FileId file, const Stop& stop) {
  return Lexer(source, file, stop).run();
}

// Only its end shows that a bracket is open, so the text is read again after each fault.
Tokens tokenise_mending(std::string_view source, FileId file, const Stop& stop,
                        std::vector<Diagnostic>& errors) {
  while (true) {
    try {
      return Lexer(source, file, stop, errors).run();
    } catch (Fault& fault) {
      if (errors.size() + 1 >= limits::kErrors) throw;
      errors.push_back(std::move(fault.diagnostic));
    }
  }
}

}  // namespace pzl::lang
