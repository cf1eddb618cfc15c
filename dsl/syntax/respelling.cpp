// This reads MiniZinc only as far as a cure needs: by brackets and separators, with no grammar.
#include "dsl/syntax/respelling.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/syntax/tree.hpp"
#include "dsl/text/habits.hpp"

namespace pzl::lang {
namespace {

// A longer cure would not be read. This also bounds the recursion.
constexpr std::size_t kMostRespeltTokens = 200, kMostRespeltBytes = 1000;

// The tokens [begin, end).
struct TokenRun {
  std::size_t begin, end;

  std::size_t size() const { return end - begin; }
  TokenRun before(std::size_t at) const { return {begin, at}; }
  TokenRun after(std::size_t at) const { return {std::min(at + 1, end), end}; }
};

std::string_view gap_before(const Tokens& tokens, std::size_t at) {
  return at > 0 && tokens.extents[at - 1].end < tokens.extents[at].begin ? " " : "";
}

class Respeller {
 public:
  explicit Respeller(const Tokens& tokens) : tokens_(tokens) {}

  Respelling respell(std::size_t start, std::size_t fault) {
    TokenRun all{start, start};
    const bool is_head = is(start, "for if");
    while (tokens_.codes[all.end] != token("END") && !is(all.end, "}") &&
           all.size() <= kMostRespeltTokens) {
      if (is_head && is(all.end, "{") && !is(all.end - 1, "in")) break;
      all.end = next(all.end);
    }
    if (all.size() > kMostRespeltTokens || fault > all.end || (is_head && !is(all.end, "{")))
      return {};
    const std::string text = statement(all);
    if (lost_ || text.size() > kMostRespeltBytes || !parses(is_head ? text + " {}" : text))
      return {};
    return {is_head ? text + " {" : text, remark_};
  }

 private:
  static bool parses(const std::string& text) {
    Symbols symbols;
    return parse(text, FileId(0), Goal::Trial, symbols, Stop::never()).errors.empty();
  }

  // Whether the token is one of these, which have spaces between them.
  bool is(std::size_t at, std::string_view words) const {
    return at < tokens_.codes.size() && tokens_.codes[at] != token("TEXT") &&
           has_word(words, tokens_.text(at));
  }

  // The token after this one, or after the brackets that it opens.
  std::size_t next(std::size_t at) const {
    for (std::ptrdiff_t open = 0;;) {
      const char code = tokens_.codes[at++];
      if (code == token("(") || code == token("[") || code == token("{")) ++open;
      if (code == token(")") || code == token("]") || code == token("}")) --open;
      if (open <= 0) return at;
    }
  }
  TokenRun inside(std::size_t opener) const { return {opener + 1, next(opener) - 1}; }

  // The first of these words outside brackets, or else the end.
  std::size_t find(TokenRun part, std::string_view words) const {
    std::size_t at = part.begin;
    while (at < part.end && !is(at, words)) at = next(at);
    return at;
  }
  bool has(TokenRun part, std::string_view words) const { return find(part, words) < part.end; }

  std::vector<TokenRun> cut(TokenRun part, std::string_view words) const {
    std::vector<TokenRun> parts;
    for (; part.size() > 0; part = part.after(parts.back().end))
      parts.push_back(part.before(find(part, words)));
    return parts;
  }

  std::string typed(TokenRun part) const {
    std::string text;
    for (std::size_t at = part.begin; at < part.end; ++at) {
      text.append(at > part.begin ? gap_before(tokens_, at) : "").append(tokens_.text(at));
    }
    return text;
  }

  std::string give_up() {
    lost_ = true;
    return "";
  }

  std::string statement(TokenRun all) {
    const std::size_t first = all.begin;
    const TokenRun rest = all.after(first);
    if (is(first, "for"))
      return clauses(is(first + 1, "(") && next(first + 1) == all.end ? inside(first + 1) : rest);
    if (is(first, "if")) return "if " + expression(rest);
    if (is(first, "constraint require")) return "require " + expression(rest);
    if (is(first, "forall exists") && is(first + 1, "(")) return "require " + expression(all);
    if (is(first, "solve")) {
      const std::size_t aim = find(all, "minimize maximize");
      if (aim == all.end) return give_up();
      return (is(aim, "minimize") ? "minimise " : "maximise ") + expression(all.after(aim));
    }
    if (is(first, "minimise maximise minimize maximize"))
      return typed({first, first + 1}) + ' ' + expression(rest);
    if (is(first, "predicate test")) return definition(rest);
    if (is(first, "function")) return definition(rest.after(find(rest, ":")));
    const std::size_t equals = find(all, "="), colon = find(all.before(equals), ":");
    if (is(first, "let param def"))
      return typed(all.before(equals)) + " = " + expression(all.after(equals));
    if (is(first, "enum") && is(equals + 1, "{")) {
      remark_ = ", and put quotes round these words in the rules";
      const auto quoted = [&](TokenRun word) { return '"' + typed(word) + '"'; };
      return fmt::format("let {} = [{}]", typed(rest.before(equals)),
                         joined(cut(inside(equals + 1), ","), quoted));
    }
    if (colon == equals || !is(first, "var array int bool set par")) return give_up();
    const std::string name = typed({colon + 1, equals});
    if (equals == all.end) return unknowns(all.before(colon), name);
    if (is(first, "var") && !is(first + 1, "int bool")) {
      return fmt::format("{}; require {} == {}", unknowns(all.before(colon), name), name,
                         operand(all.after(equals)));
    }
    if (is(first, "array")) remark_ = "; indices count from 0";
    return fmt::format("{} {} = {}", is(first, "int bool par") ? "param" : "let", name,
                       expression(all.after(equals)));
  }

  // `name(type: a, type: b) = body`.
  std::string definition(TokenRun all) {
    if (!has(all, "=") || !is(all.begin + 1, "(")) return give_up();
    const auto name = [&](TokenRun parameter) { return typed({parameter.end - 1, parameter.end}); };
    return fmt::format("def {}({}) = {}", tokens_.text(all.begin),
                       joined(cut(inside(all.begin + 1), ","), name),
                       expression(all.after(find(all, "="))));
  }

  // `var DOMAIN` or `array[INDICES] of var DOMAIN`.
  std::string unknowns(TokenRun type, const std::string& name) {
    const std::size_t var = find(type, "var");
    const TokenRun domain = type.after(var);
    if (var == type.end || is(domain.begin, "set float opt")) return give_up();
    const std::string values = is(domain.begin, "bool")  ? "[false, true]"
                               : is(domain.begin, "int") ? "0..100"
                                                         : expression(domain);
    if (is(domain.begin, "int")) remark_ = ", with the bounds that it needs";
    if (var == type.begin) return fmt::format("var {} in {}", name, values);
    if (!is(type.begin + 1, "[")) return give_up();
    const std::vector<TokenRun> axes = cut(inside(type.begin + 1), ",");
    remark_ += fmt::format("; indices count from 0, so the first is `{}{}`", name,
                           joined(
                               axes, [](TokenRun) { return std::string("[0]"); }, ""));
    const auto subscript = [&](TokenRun axis) { return '[' + length(axis) + ']'; };
    return fmt::format("var {}{} in {}", name, joined(axes, subscript, ""), values);
  }

  std::string length(TokenRun indices) {
    const bool from_one = is(indices.begin, "1") && is(indices.begin + 1, "..");
    return from_one ? expression(indices.after(indices.begin + 1))
                    : "len(" + expression(indices) + ')';
  }

  // Whether it names the board's cells, or what a `var` above declares in either language.
  bool reads_unknowns(TokenRun part) const {
    constexpr std::size_t kFarthest = 10'000;
    if (has(part, "board rows columns")) return true;
    for (std::size_t var = part.begin - std::min(part.begin, kFarthest); var < part.begin; ++var) {
      if (tokens_.codes[var] != token("var") ||
          (var > 0 && tokens_.codes[var - 1] != token("END") && !is(var - 1, "of")))
        continue;
      const TokenRun line{var + 1, std::min({tokens_.codes.find(token("END"), var), part.begin,
                                             var + kMostRespeltTokens})};
      const std::size_t colon = find(line, ":");
      for (const TokenRun name :
           cut(colon < line.end ? line.after(colon) : line.before(find(line, "in")), ",")) {
        for (std::size_t at = part.begin; at < part.end; ++at) {
          if (tokens_.text(at) == tokens_.text(name.begin)) return true;
        }
      }
    }
    return false;
  }

  // `i, j in A where c, k in B`, perhaps with `for` and `if` in it. Filters that may read unknowns
  // are left out, and added to `guard`, if there is one.
  std::string clauses(TokenRun all, std::string* guard = nullptr) {
    std::string text;
    std::vector<TokenRun> names;
    bool over_unknowns = false;
    for (const TokenRun part : cut(all, ", for")) {
      const std::size_t in = find(part, "in"), filter = find(part, "where if");
      names.push_back(part.before(in));
      if (in == part.end) continue;
      if (filter < in) return give_up();
      const std::string list = expression({in + 1, filter});
      if (list.size() > kMostRespeltBytes) return give_up();
      over_unknowns |= guard && reads_unknowns({in + 1, filter});
      // After a `for`, several names unpack an entry, but a range has only numbers.
      if (is(names[0].begin - 1, "for") && !has({in, filter}, "..")) names = {{names[0].begin, in}};
      for (const TokenRun name : names) text += fmt::format(" for {} in {}", typed(name), list);
      for (const TokenRun condition : cut(part.after(filter), "where if")) {
        if (over_unknowns || (guard && reads_unknowns(condition))) {
          *guard += (guard->empty() ? "" : " and ") + operand(condition);
        } else {
          text += " if " + expression(condition);
        }
      }
      names.clear();
    }
    return text.empty() || !names.empty() ? give_up() : text.substr(1);
  }

  // What lies between brackets.
  std::string entries(TokenRun all) {
    const auto row = [&](TokenRun part) { return '[' + entries(part) + ']'; };
    if (is(all.begin, "|")) return joined(cut(all.after(all.begin), "|"), row);
    const std::size_t bar = find(all, "| for");
    if (bar < all.end) return expression(all.before(bar)) + ' ' + clauses(all.after(bar));
    return joined(cut(all, ","), [&](TokenRun entry) { return expression(entry); });
  }

  // The tokens from `if` to `endif`, without either.
  std::string choice(TokenRun all) {
    const std::size_t then = find(all, "then"), other = find(all, "else elseif");
    if (then >= other || has(all, "if")) return give_up();
    const std::string otherwise = other == all.end    ? "true"
                                  : is(other, "else") ? expression(all.after(other))
                                                      : choice(all.after(other));
    return fmt::format("({} if {} else {})", expression({then + 1, other}),
                       expression(all.before(then)), otherwise);
  }

  // The name at `at` and the one or two brackets after it. Moves `at` past them.
  std::string call(std::size_t& at) {
    const std::string_view name = our_function(tokens_.text(at));
    const TokenRun arguments = inside(at + 1);
    at = arguments.end + 1;
    if (const std::string definition = function_definition(name); !definition.empty()) {
      remark_ = fmt::format(", below the line `{}`", definition);
    }
    if (!is(at, "(")) return fmt::format("{}({})", name, entries(arguments));
    const TokenRun body = inside(at);
    at = body.end + 1;
    std::string guard;
    const std::string rounds =
        clauses(arguments, has_word("all any count sum product", name) ? &guard : nullptr);
    const std::string each = guard.empty() ? expression(body) : guarded(name, guard, operand(body));
    return fmt::format("{}({} {})", name, each, rounds);
  }

  // In brackets if it could bind less tightly than `and`.
  std::string operand(TokenRun all) {
    const std::string text = expression(all);
    return has(all, "\\/ || or -> implies if") ? '(' + text + ')' : text;
  }

  std::string expression(TokenRun all) {
    if (const std::size_t at = find(all, "<-> xor"); at < all.end) {
      // `xor` binds as `\/` does, so beside `->` it cannot be the loosest.
      if (has(all, "if") || (is(at, "xor") && has(all, "-> \\/ <->"))) return give_up();
      return fmt::format("({}) {} ({})", expression(all.before(at)),
                         is(at, "xor") ? "!=" : "==", expression(all.after(at)));
    }
    std::string text;
    const auto add = [&](std::size_t at, std::string_view part) {
      if (!text.empty() && text.back() != ' ') text += gap_before(tokens_, at);
      text += part;
    };
    for (std::size_t at = all.begin; at < all.end;) {
      const std::size_t first = at, endif = is(at, "if") ? find(all.after(at), "endif") : all.end;
      // Here `a <- b` would parse, as a comparison.
      if (is(at, "<") && is(at + 1, "-") && gap_before(tokens_, at + 1).empty()) return give_up();
      const std::string_view word =
          tokens_.codes[at] == token("TEXT") ? "" : our_operator(tokens_.text(at));
      if (!word.empty()) {
        text += fmt::format("{}{} ", text.empty() || text.back() == ' ' ? "" : " ", word);
        ++at;
      } else if (tokens_.codes[at] == token("BAD") && tokens_.text(at).starts_with('%')) {
        ++at;  // A comment.
      } else if (endif < all.end) {
        add(first, choice({at + 1, endif}));
        at = endif + 1;
      } else if (is_name_token(tokens_.codes[at]) && is(at + 1, "(")) {
        add(first, call(at));
      } else {
        add(first, is(at, "( [ {") ? bracketed(at, at > all.begin) : typed({at, next(at)}));
        at = next(at);
      }
    }
    return text;
  }

  std::string bracketed(std::size_t opener, bool follows) {
    const TokenRun all = inside(opener);
    if (tokens_.codes[opener] == token("(")) {
      return fmt::format("{}{}{}", tokens_.text(opener), entries(all), tokens_.text(all.end));
    }
    const bool is_index = follows && our_operator(tokens_.text(opener - 1)).empty() &&
                          (is_name_token(tokens_.codes[opener - 1]) || is(opener - 1, "] )"));
    const auto index = [&](TokenRun part) { return expression(part); };
    return '[' + (is_index ? joined(cut(all, ","), index, "][") : entries(all)) + ']';
  }

  const Tokens& tokens_;
  std::string remark_;
  bool lost_ = false;
};

}  // namespace

std::string guarded(std::string_view function, std::string_view condition, std::string_view entry) {
  if (function == "all") return fmt::format("{} implies {}", condition, entry);
  if (function == "any" || function == "count") return fmt::format("{} and {}", condition, entry);
  return fmt::format("{} if {} else {}", entry, condition, function == "sum" ? 0 : 1);
}

std::string on_one_line(std::string_view expression) {
  const std::string bracketed = fmt::format("({})", expression);
  const Tokens tokens = tokenise(bracketed, FileId(0), Stop::never());
  std::string text;
  for (std::size_t at = 1; at + 2 < tokens.codes.size(); ++at) {
    text.append(gap_before(tokens, at)).append(tokens.text(at));
  }
  return text;
}

Respelling respell_minizinc(const Tokens& tokens, std::size_t start, std::size_t fault) {
  return Respeller(tokens).respell(start, fault);
}

}  // namespace pzl::lang
