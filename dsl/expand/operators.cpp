// Chains of binary operators. Each is a loop, however long it is.
#include "dsl/expand/evaluator.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

Span spanning(const Syntax& first, const Syntax& last) {
  return {first.span.file, first.span.begin, last.span.end};
}

ListPtr repeated(Session& session, const Value& list, const Value& times) {
  const ListPtr once = as_list(session, list);
  const Integer count = constant_integer(session, times, "the number of times to repeat a list");
  const Integer size = std::max<Integer>(0, count) * once->size();
  return list_of(session.budget, size, [&](std::size_t i) { return (*once)[i % once->size()]; });
}

ListPtr concatenated(Session& session, const std::vector<ListPtr>& lists) {
  std::size_t size = 0;
  for (const ListPtr& list : lists) size += list->size();
  ListBuilder entries(session.budget, size);
  for (const ListPtr& list : lists) {
    for (const Value& entry : *list) entries.add(entry);
  }
  return entries.finish();
}

ListPtr without_positions(Session& session, const List& cells, const List& dropped) {
  ListBuilder kept(session.budget);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!find_position(session, dropped, cells.cell(i).at())) kept.add(cells.cell(i));
  }
  return kept.finish();
}

ListPtr without_links(Session& session, const List& links, const List& dropped) {
  std::set<Link> gone;
  session.budget.work(8 * (links.size() + dropped.size()));
  for (const Value& entry : dropped) {
    if (entry.is<Link>()) {
      gone.insert(entry.get<Link>());
    } else if (key_of(entry) != Key{false, 0}) {
      fail_kind(session, "links to take from links", entry);
    }
  }
  ListBuilder kept(session.budget);
  for (const Value& entry : links) {
    if (!entry.is<Link>() || !gone.contains(entry.get<Link>())) kept.add(entry);
  }
  return kept.finish();
}

Value relate(Session& session, char relation, const Value& a, const Value& b) {
  switch (relation) {
    case token("=="):
    case token("!="):
      return equality(session, a, b, relation == token("!="));
    case token("<"):
    case token("<="):
      return ordering(session, a, b, relation == token("<"));
    case token(">"):
    case token(">="):
      return ordering(session, b, a, relation == token(">"));
    case token("divides"):
      return divisibility(session, a, b);
    default:
      return membership(session, a, b, relation == token("not"));
  }
}

// Comparing an unknown with a literal that it can never equal is most likely a slip.
void warn_if_never_equal(Session& session, const Value& unknown, const Syntax& literal,
                         const Value& value) {
  if (literal.form != Form::String && literal.form != Form::Number) return;
  if (!unknown.is<Term>() && !unknown.is<Place>() && !unknown.is<Link>()) return;
  const Model& model = session.model;
  const Term term = term_of(session, unknown);
  const Text* text = value.as<Text>();
  if (term.is_text == (text ? session.no : session.yes)) {
    session.warn(literal.span, "a number never equals a string",
                 text ? "the other side is a number: leave out the quotes"
                      : "the other side is a string: add quotes");
  } else if (text && model.graph.op(term.top) == Op::Unknown && term.is_text == session.yes &&
             model.domain(leaf_slot(model, term.top)).find(text->id.index) == kOpen) {
    session.warn(
        literal.span,
        "this string is not among the values of the other side, so the two are never equal");
  }
}

// Joins truth values by `and` or by `or`, from left to right.
class Junction {
 public:
  Junction(Session& session, bool conjunction) : session_(session), conjunction_(conjunction) {}

  // Whether the result is now decided by a constant, so that the rest must be skipped.
  bool add(const Value& operand, bool denied = false) {
    const Value truth = as_truth(session_, operand);
    if (const Claim* claim = truth.as<Claim>()) {
      claims_.push_back(denied ? not_node(session_, claim->holds) : claim->holds);
      return false;
    }
    return decided_ = (truth.get<bool>() != denied) != conjunction_;
  }

  Value result() const {
    const bool constant = decided_ != conjunction_;
    if (claims_.empty()) return constant;
    if (decided_) return Claim{constant ? session_.yes : session_.no};
    return Claim{conjunction_ ? all_node(session_, claims_) : any_node(session_, claims_)};
  }

 private:
  Session& session_;
  bool conjunction_, decided_ = false;
  std::vector<NodeId> claims_;
};

}  // namespace

Value Evaluator::powers(const Syntax& node) {
  Value exponent = as_number(session, evaluate(node.last()));
  for (std::size_t at = node.count - 1; at-- > 0;) {
    const Value base = as_number(session, evaluate(node[at]));
    session.here = spanning(node[at], node.last());
    exponent = raised(session, base, exponent);
  }
  return exponent;
}

Value Evaluator::products(const Syntax& node) {
  Value value = evaluate(node[0]);
  for (std::size_t at = 1; at < node.count; ++at) {
    const char operation = node[at].lead;
    const Value operand = evaluate(node[at]);
    session.here = spanning(node[0], node[at]);
    if (operation == token("/")) {
      value = quotient(session, value, operand);
    } else if (operation != token("*")) {
      const Op op = operation == token("%") ? Op::Modulo : Op::Divide;
      value = floor_division(session, op, value, operand);
    } else if (value.is_listlike() || operand.is_listlike()) {
      value = value.is_listlike() ? repeated(session, value, operand)
                                  : repeated(session, operand, value);
    } else {
      Multiplier product(session);
      product.multiply(value);
      product.multiply(operand);
      value = product.finish();
    }
  }
  return value;
}

Value Evaluator::sums(const Syntax& node) {
  Value first = evaluate(node[0]);
  if (first.is_listlike() || (first.is<Text>() && node[1].lead == token("-"))) {
    return list_sums(node, std::move(first));
  }
  Total total(session);
  total.add(first);
  for (const Syntax& term : node.children().subspan(1)) {
    total.add(evaluate(term), term.lead == token("-"));
  }
  session.here = node.span;
  return total.finish();
}

Value Evaluator::list_sums(const Syntax& node, Value first) {
  if (first.is<Text>()) first = as_cells(session, first);
  std::vector<ListPtr> lists{as_list(session, first)};
  for (std::size_t at = 1; at < node.count; ++at) {
    const Value operand = evaluate(node[at]);
    if (node[at].lead == token("+")) {
      if (!operand.is_listlike()) {
        fail_kind(session, "a list to join to a list", operand,
                  "to add one entry write `list + [x]`; to add up a list, `sum(list)`");
      }
      lists.push_back(as_list(session, operand));
      continue;
    }
    const ListPtr whole = lists.size() == 1 ? lists[0] : concatenated(session, lists);
    if (whole->has_a_link() || (whole->empty() && operand.is<ListPtr>())) {
      lists = {whole->empty() ? whole : without_links(session, *whole, *as_list(session, operand))};
      continue;
    }
    const ListPtr dropped = as_cells(session, operand);
    session.here = spanning(node[0], node[at - 1]);
    lists = {without_positions(session, *as_cells(session, whole), *dropped)};
  }
  session.here = node.span;
  return lists.size() == 1 ? lists[0] : concatenated(session, lists);
}

Value Evaluator::range(const Syntax& node) {
  const auto read_end = [&](const Syntax& end) {
    const Value value = evaluate(end);
    if (value.is<Term>()) {
      fail("the ends of a range must be constant, but this depends on unknowns",
           "for `x in a..b`, write `a <= x <= b`");
    }
    return constant_integer(session, value, "an end of a range");
  };
  const Integer first = read_end(node[0]), last = read_end(node[1]);
  session.here = node.span;
  return ListBuilder::range(session.budget, first, last);
}

Value Evaluator::comparisons(const Syntax& node) {
  Junction all(session, true);
  Value left = evaluate(node[0]);
  for (std::size_t at = 1; at < node.count; ++at) {
    Value right = evaluate(node[at]);
    session.here = spanning(node[at - 1], node[at]);
    Value holds = relate(session, node[at].lead, left, right);
    if (holds.is<Claim>() && (node[at].lead == token("==") || node[at].lead == token("!="))) {
      warn_if_never_equal(session, left, node[at], right);
      warn_if_never_equal(session, right, node[at - 1], left);
    }
    if (node.count == 2) return holds;
    if (all.add(holds)) break;
    left = std::move(right);
  }
  return all.result();
}

// `not a` is the one-sided `a implies false`, and `a implies b implies c` is `not a or not b or c`.
Value Evaluator::connectives(const Syntax& node) {
  Junction junction(session, node.form == Form::And);
  for (const Syntax& operand : node.children()) {
    const bool denied =
        node.form == Form::Not || (node.form == Form::Implies && &operand != &node.last());
    if (junction.add(evaluate(operand), denied)) break;
  }
  return junction.result();
}

}  // namespace pzl::lang
