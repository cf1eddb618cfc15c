// The grammar, over the tokens of token.hpp. It looks at most two tokens ahead and never goes back
// over an expression, but once after `expect best` or `draw value`, so parsing takes linear time.
#include <tao/pegtl.hpp>

#include "dsl/syntax/builder.hpp"

namespace pzl::lang::grammar {

using tao::pegtl::apply_mode;
using tao::pegtl::at;
using tao::pegtl::not_at;
using tao::pegtl::opt;
using tao::pegtl::rewind_mode;
using tao::pegtl::seq;
using tao::pegtl::sor;
using tao::pegtl::star;
using Input = tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy>;

// --- Rules that build the tree ---

template <std::size_t kSize>
struct Literal {
  constexpr Literal(const char (&literal)[kSize]) { std::copy_n(literal, kSize, letters); }
  constexpr std::string_view view() const { return {letters, kSize - 1}; }
  char letters[kSize]{};
};

// One token out of these.
template <Literal... kSpelling>
using tok = tao::pegtl::one<token(kSpelling.view())...>;

template <class Rule>
bool matches(Input& in, TreeBuilder& builder) {
  return tao::pegtl::normal<Rule>::template match<apply_mode::nothing, rewind_mode::required,
                                                  tao::pegtl::nothing, tao::pegtl::normal>(in,
                                                                                           builder);
}

// The base of a rule that matches through its own function `run`.
template <class Rule>
struct custom {
  using rule_t = custom;
  using subs_t = tao::pegtl::empty_list;
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class>
  static bool match(Input& in, TreeBuilder& builder) {
    return Rule::run(in, builder);
  }
};

inline std::size_t position(const Input& in) { return in.current() - in.begin(); }

// Makes a node, if the rules leave at least kFewest children for it.
template <Form kForm, std::size_t kFewest, class... Rules>
struct wrapped : custom<wrapped<kForm, kFewest, Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const std::size_t begin = position(in), height = builder.height();
    if (!matches<seq<Rules...>>(in, builder)) return false;
    if (builder.height() >= height + kFewest) builder.wrap(kForm, begin, position(in), height);
    return true;
  }
};
template <Form kForm, class... Rules>
using node = wrapped<kForm, 0, Rules...>;
// A lone operand stays as it is.
template <Form kForm, class... Rules>
using chain = wrapped<kForm, 2, Rules...>;

// Notes the first token as the lead of the node that the rules leave.
template <class... Rules>
struct led : custom<led<Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const std::size_t begin = position(in);
    if (!matches<seq<Rules...>>(in, builder)) return false;
    builder.set_lead(begin);
    return true;
  }
};

// What follows the opening token lies one level deeper. It must match.
template <class Opener, class... Rules>
struct nested : custom<nested<Opener, Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    if (!matches<Opener>(in, builder)) return false;
    builder.enter(position(in) - 1);
    const bool matched = matches<seq<Rules...>>(in, builder);
    builder.leave();
    return matched;
  }
};

template <Literal kExpected, class Rule, bool kIsToken = false>
struct need : custom<need<kExpected, Rule, kIsToken>> {
  static bool run(Input& in, TreeBuilder& builder) {
    if (matches<Rule>(in, builder)) return true;
    throw Unexpected{position(in), kExpected.view(), kIsToken};
  }
};
template <Literal kSpelling>
using then = need<kSpelling, tok<kSpelling>, true>;
template <class Rule>
using operand = need<"an expression", Rule>;

// After an error in a statement, goes on with the next.
template <class Rule>
struct recovering : custom<recovering<Rule>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const std::size_t start = position(in), height = builder.height(), depth = builder.depth();
    try {
      return matches<Rule>(in, builder);
    } catch (const Unexpected& fault) {
      in.iterator() = in.begin() + builder.recover(fault, start, height, depth);
      return true;
    }
  }
};

// Leaves the rule's node if it matches, and takes no token either way.
template <class Rule>
struct also_read_as : custom<also_read_as<Rule>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const std::size_t start = position(in), height = builder.height(), depth = builder.depth();
    try {
      matches<Rule>(in, builder);
    } catch (const Unexpected&) {
      builder.unwind(height, depth);
    }
    in.iterator() = in.begin() + start;
    return true;
  }
};

template <class Rule>
using comma_separated = seq<Rule, star<tok<",">, Rule>>;
template <Form kForm, class Operand, class Operator>
using binary = chain<kForm, Operand, star<led<Operator, operand<Operand>>>>;

// clang-format off
// --- Expressions, from the tightest to the loosest ---

struct Expression;
struct Unary;
using Value = operand<Expression>;

struct AnyName : tao::pegtl::range<token(kStatementWords[0]), token("NAME")> {};
struct Name : node<Form::Name, AnyName> {};
using NewName = need<"a name", Name>;
struct Number : node<Form::Number, tok<"NUMBER">> {};
struct String : node<Form::String, tok<"STRING">> {};

struct Each : node<Form::Each, tok<"for">, comma_separated<NewName>, then<"in">, Value> {};
struct Clauses : node<Form::Clauses, Each, star<sor<Each, seq<tok<"if">, Value>>>> {};
struct Entry : chain<Form::Comprehension, Expression,
                     opt<Clauses, need<"the end of the comprehension", at<tok<")", "]">>>>> {};
struct Entries : opt<Entry, star<tok<",">, Expression>, opt<tok<",">>> {};
struct Bracketed : nested<tok<"(">, operand<Entry>, then<")">> {};

struct List : node<Form::List, nested<tok<"[">, Entries, then<"]">>> {};
struct Call : node<Form::Call, at<AnyName, tok<"(">>, Name, nested<tok<"(">, Entries, then<")">>> {};
struct FString : node<Form::FString, tok<"OPEN_F">,
                      star<sor<node<Form::Text, tok<"TEXT">>, Bracketed>>, tok<"CLOSE_F">> {};
struct Atom : sor<Number, Call, Name, Bracketed, List, String, FString,
                  node<Form::Picture, tok<"PICTURE">>, node<Form::Word, tok<"true", "false">>> {};

struct Subscript : nested<tok<"[">, Value, then<"]">> {};
struct Postfix : chain<Form::Postfix, Atom, star<led<sor<Subscript, seq<tok<".">, NewName>>>>> {};
struct Negate : node<Form::Negate, nested<tok<"-">, operand<Unary>>> {};
struct Power : chain<Form::Power, Postfix, star<tok<"**">, operand<sor<Negate, Postfix>>>> {};
struct Unary : sor<Negate, Power> {};
struct Product : binary<Form::Product, Unary, tok<"*", "/", "//", "%">> {};
struct Sum : binary<Form::Sum, Product, tok<"+", "-">> {};
struct Range : chain<Form::Range, Sum, opt<tok<"..">, operand<Sum>>> {};
struct Relation : sor<tok<"==", "!=", "<", "<=", ">", ">=", "in", "divides">,
                      seq<tok<"not">, then<"in">>> {};
struct Comparison : binary<Form::Comparison, Range, Relation> {};
struct Not : sor<node<Form::Not, nested<tok<"not">, operand<Not>>>, Comparison> {};
struct And : binary<Form::And, Not, tok<"and">> {};
struct Or : binary<Form::Or, And, tok<"or">> {};
struct Implies : binary<Form::Implies, Or, tok<"implies">> {};
struct Expression : chain<Form::Conditional, Implies,
                          star<tok<"CHOOSE">, operand<Implies>, then<"else">, operand<Implies>>> {};

// --- Statements ---

struct Statement;
template <class Line>
struct Lines : seq<star<tok<"END">>,
                   star<not_at<sor<tok<"}">, tao::pegtl::eof>>,
                        recovering<seq<Line, need<"the end of the statement", at<tok<"END", "}">>>>>,
                        star<tok<"END">>>> {};
template <class Line>
struct BlockOf : node<Form::Block, nested<tok<"{">, Lines<Line>, then<"}">>> {};
using Block = need<"{", BlockOf<Statement>, true>;

template <Form kForm, Literal kWord>
using Simple = node<kForm, tok<kWord>, Value>;
struct Binding : seq<NewName, then<"=">, Value> {};
struct With : seq<tok<"with">, comma_separated<node<Form::Setting, Binding>>> {};
struct AnyCopies : node<Form::Word, tok<"any">, not_at<tok<"(">>> {};
struct Copies : led<tok<"copies">, sor<AnyCopies, Value>> {};
struct Turning : node<Form::Word, tok<"fixed", "onesided", "reversible">> {};
struct PieceOptions : sor<seq<Copies, opt<Turning>>, opt<Turning, opt<Copies>>> {};
struct PieceName : sor<Name, Number, String, FString, led<Bracketed>> {};
struct Motions : seq<tok<"up">, then<"to">,
                     need<"`rotation`, `symmetry` or `none`",
                          node<Form::Word, tok<"rotation", "symmetry", "none">>>> {};
struct UpTo : node<Form::UpTo, Motions> {};

// A word and its expression, or else an expression. `best -5` and `best (5)` are both, for a file
// that declares `best`.
template <Literal kWord, class Clause>
struct Headed : node<Form::Headed, tok<kWord>, not_at<sor<tok<"[", "not">, Clause>>, Expression> {};
template <Literal kWord, class Clause>
struct Subject : sor<seq<at<tok<kWord>, tok<"-", "(">>, also_read_as<Headed<kWord, Clause>>, Value>,
                     Headed<kWord, Clause>, Value> {};
struct Expected : Subject<"best", seq<tok<"with", "up", "by">, AnyName>> {};
struct Drawn : Subject<"value", tok<"as", "between">> {};
struct By : led<tok<"by">, need<"the name of a function", Name>> {};

struct Declaration : sor<
    node<Form::Var, tok<"var">, comma_separated<node<Form::Unknown, NewName, star<Subscript>>>,
         then<"in">, Value>,
    node<Form::Tiles, tok<"tiles">, Value, opt<tok<"copies">, Value>>,
    node<Form::Piece, tok<"piece">, need<"the piece's name", PieceName>,
         need<"the piece's cells", Expression>, PieceOptions>,
    node<Form::Pieces, tok<"pieces">, Value, PieceOptions>,
    node<Form::Links, tok<"links">, Value, opt<tok<"on">, Value>>,
    node<Form::Regions, tok<"regions">,
         opt<tok<"by">, need<"`value` or `links`", node<Form::Word, tok<"value", "links">>>>>,
    Simple<Form::Values, "values">> {};

struct LatticeLine : need<"a line of a lattice", node<Form::LatticeLine, sor<
    seq<tok<"axes">, comma_separated<NewName>>,
    seq<tok<"flavour">, Value, opt<tok<"if">, Value>>,
    seq<tok<"shift", "turn", "mirror", "neighbours">, Value>>>> {};

struct Statement : need<"a statement", sor<
    node<Form::Require, tok<"require">, Value, opt<tok<":">, Value>>,
    node<Form::Let, tok<"let">, Binding>,
    node<Form::Param, tok<"param">, Binding>,
    node<Form::Def, tok<"def">, NewName,
         then<"(">, opt<Name, star<tok<",">, NewName>>, then<")">, then<"=">, Value>,
    node<Form::For, Clauses, Block>,
    node<Form::If, tok<"if">, Value, Block, star<tok<"else">, tok<"if">, Value, Block>,
         opt<tok<"else">, Block>>,
    Declaration,
    led<tok<"helper">,
        need<"`var`, `values`, `tiles`, `links`, `regions`, `piece` or `pieces`", Declaration>>,
    node<Form::Objective, tok<"minimise", "maximise", "minimize", "maximize">, Value>,
    node<Form::Show, tok<"show">, Value, opt<tok<":">, Value>>,
    node<Form::Use, tok<"use">, Value, opt<With>>,
    node<Form::Lattice, tok<"lattice">, NewName, opt<BlockOf<LatticeLine>>>,
    node<Form::Expect, tok<"expect">, Expected, opt<By>,
         sor<seq<UpTo, opt<With>>, opt<With, opt<UpTo>>>>,
    node<Form::Draw, tok<"draw">, Drawn, opt<led<tok<"as">, need<"a style", Expression>>>,
         opt<led<node<Form::Word, tok<"between">>>>>,
    Simple<Form::Puzzle, "puzzle">, Simple<Form::Board, "board">,
    node<Form::Givens, tok<"givens">, Value, opt<By>>,
    Simple<Form::Wrap, "wrap">, Simple<Form::Optional, "optional">,
    node<Form::UpTo, Motions, opt<tok<"keeping">, Value>>>> {};

struct File : node<Form::Block, Lines<Statement>> {};
struct LoneExpression : seq<Value, need<"the end of the value",
                                        seq<star<tok<"END">>, tao::pegtl::eof>>> {};
// clang-format on

}  // namespace pzl::lang::grammar

namespace pzl::lang {

void match_grammar(Goal goal, TreeBuilder& builder) {
  grammar::Input in(builder.tokens().codes, "");
  if (goal != Goal::Expression) {
    grammar::matches<grammar::File>(in, builder);
  } else {
    grammar::matches<grammar::LoneExpression>(in, builder);
  }
}

}  // namespace pzl::lang
