// The built-ins that give a number.
#include "dsl/builtins/builtin.hpp"
#include "dsl/fault.hpp"
#include "dsl/text/picture.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

Value call_sum(const Arguments& args) {
  const ListPtr list = args.read(0, entries_of);
  Total total(args.session);
  for (const Value& entry : *list) total.add(entry);
  return total.finish();
}

Value call_product(const Arguments& args) {
  const ListPtr list = args.read(0, entries_of);
  Multiplier product(args.session);
  for (const Value& entry : *list) product.multiply(entry);
  return product.finish();
}

template <Op kOp>
Value call_extreme(const Arguments& args) {
  ListBuilder several(args.session.budget);
  for (std::size_t i = 0; i < args.size(); ++i) several.add(args[i]);
  const ListPtr list = args.size() == 1 ? args.read(0, entries_of) : several.finish();
  if (list->empty()) {
    fail_undefined(kOp == Op::Min ? "an empty list has no least entry"
                                  : "an empty list has no greatest entry");
  }
  return extreme(args.session, kOp, *list);
}

Value call_count(const Arguments& args) {
  const ListPtr list = args.read(0, entries_of);
  if (args.size() == 2) return count_equal(args.session, *list, args[1]);
  Total total(args.session);
  for (const Value& entry : *list) {
    if (!stands_for_truth(args.session, entry)) {
      fail_kind(args.session, "a truth value in each entry", entry,
                "`count(list, v)` counts the entries that equal v, and `len(list)` all of them");
    }
    total.add(entry.is<bool>() ? Integer(entry.get<bool>()) : as_truth(args.session, entry));
  }
  return total.finish();
}

// Constants at either end are left out of the node, which keeps its bounds tight.
Value call_leading(const Arguments& args) {
  Session& session = args.session;
  const ListPtr list = args.read(0, entries_of);
  Operands operands(session);
  std::vector<NodeId> nodes{session.no};
  std::size_t sure = 0;
  bool has_ended = false;
  for (const Value& entry : *list) {
    const NodeId truth = operands.truth(entry);
    has_ended |= truth == session.no;
    if (has_ended) continue;
    if (truth == session.yes && nodes.size() == 1) {
      ++sure;
    } else {
      nodes.push_back(truth);
    }
  }
  return operands.number_result(scaled(session, session.make(Op::Index, nodes), 1, sure));
}

Value call_index(const Arguments& args) {
  return first_index(args.session, *args.read(0, entries_of), args[1]);
}

Value call_abs(const Arguments& args) { return magnitude(args.session, args.read(0, as_number)); }

Value call_len(const Arguments& args) {
  if (const Text* text = args[0].as<Text>()) {
    return Integer(letters_of(args.session, text->id)->size());
  }
  if (!args[0].is_listlike()) fail_kind(args.session, "a list or a constant string", args[0]);
  return Integer(args.read(0, as_list)->size());
}

std::optional<Integer> spelt_number(Session& session, TextId text) {
  session.budget.work(2 + session.text(text).size());
  return mark_number(session.text(text));
}

// Looks an unknown string up in a table of the numbers that the possible strings spell.
Value int_of_unknown(Session& session, const Term& term) {
  const std::int64_t first = session.model.graph.low(term.top).small();
  const std::int64_t last = session.model.graph.high(term.top).small();
  ListBuilder numbers(session.budget);
  for (std::int64_t text = first; text <= last; ++text) {
    const std::optional<Integer> number = spelt_number(session, TextId(text));
    numbers.add(number ? Value(*number) : Value());
  }
  return select(session, scaled(session, term.top, 1, -first), term.defined, numbers.finish());
}

Value call_int(const Arguments& args) {
  Session& session = args.session;
  const Value value = args.read(0, as_scalar);
  if (const Text* text = value.as<Text>()) {
    if (const std::optional<Integer> number = spelt_number(session, text->id)) return *number;
    fail_undefined(brief(session, value) + " does not spell an integer");
  }
  if (const Term* term = value.as<Term>(); term && term->is_text == session.yes) {
    return int_of_unknown(session, *term);
  }
  // A mark that spells an integer already is one.
  Operands operands(session);
  return operands.number_result(operands.whole(value));
}

Value call_number(const Arguments& args) {
  const ListPtr digits = args.read(0, entries_of);
  return from_digits(args.session, *digits,
                     args.size() == 2 ? args.read(1, as_number) : Integer(10));
}

constexpr Builtin kNumberBuiltins[] = {
    {"sum(list)", 1, 1, call_sum},
    {"product(list)", 1, 1, call_product},
    {"min(list)", 1, Builtin::kMany, call_extreme<Op::Min>},
    {"max(list)", 1, Builtin::kMany, call_extreme<Op::Max>},
    {"count(list[, v])", 1, 2, call_count},
    {"index(list, v)", 2, 2, call_index},
    {"leading(list)", 1, 1, call_leading},
    {"abs(n)", 1, 1, call_abs},
    {"len(list)", 1, 1, call_len},
    {"int(string)", 1, 1, call_int},
    {"number(list[, base])", 1, 2, call_number},
};

}  // namespace

std::span<const Builtin> number_builtins() { return kNumberBuiltins; }

}  // namespace pzl::lang
