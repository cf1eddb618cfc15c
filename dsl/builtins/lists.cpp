// The built-ins that make lists of lists.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/builtins/builtin.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/coerce.hpp"

namespace pzl::lang {
namespace {

Value call_word(const Arguments& args) {
  Session& session = args.session;
  const ListPtr letters = letters_of(session, args.read(0, constant_text, "a word").id);
  return list_of(session.budget, letters->size(), [&](std::size_t i) {
    return args.lookup(session.text((*letters)[i].get<Text>().id));
  });
}

Value call_pairs(const Arguments& args) {
  Budget& budget = args.session.budget;
  const ListPtr list = args.read(0, entries_of);
  const std::size_t size = list->size(), count = size * (size - 1) / 2;
  ListBuilder::foresee_lists(budget, count, 2);
  ListBuilder pairs(budget, count);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = i + 1; j < size; ++j) pairs.add(list_of(budget, {(*list)[i], (*list)[j]}));
  }
  return pairs.finish();
}

Value call_windows(const Arguments& args) {
  Budget& budget = args.session.budget;
  const ListPtr list = args.read(0, as_list);
  const Integer wanted = args.read(1, constant_count, "the size of a window", 1);
  if (wanted > list->size()) return list_of(budget, {});
  const std::size_t width = wanted.small(), count = list->size() - width + 1;
  ListBuilder::foresee_lists(budget, count, width);
  return list_of(budget, count, [&](std::size_t first) {
    return list_of(budget, width, [&](std::size_t i) { return (*list)[first + i]; });
  });
}

Value call_zip(const Arguments& args) {
  Budget& budget = args.session.budget;
  const ListPtr a = args.read(0, as_list), b = args.read(1, as_list);
  if (a->size() != b->size()) {
    fail(fmt::format("`zip` needs equal lengths, but the first list has {} and the second {}",
                     counted(a->size(), "entry"), with_commas(b->size())));
  }
  ListBuilder::foresee_lists(budget, a->size(), 2);
  const auto pair = [&](std::size_t i) { return list_of(budget, {(*a)[i], (*b)[i]}); };
  return list_of(budget, a->size(), pair);
}

Value call_reverse(const Arguments& args) {
  const ListPtr list = args.read(0, as_list);
  const std::size_t size = list->size();
  return list_of(args.session.budget, size, [&](std::size_t i) { return (*list)[size - 1 - i]; });
}

Value call_flatten(const Arguments& args) {
  Session& session = args.session;
  const ListPtr outer = args.read(0, entries_of);
  std::size_t size = 0;
  for (const Value& entry : *outer) {
    if (!entry.is_listlike()) fail_kind(session, "a list in each entry", entry);
    size += as_list(session, entry)->size();
  }
  ListBuilder flat(session.budget, size);
  for (const Value& entry : *outer) {
    const ListPtr inner = as_list(session, entry);
    for (const Value& item : *inner) flat.add(item);
  }
  return flat.finish();
}

constexpr Builtin kListBuiltins[] = {
    {"word(string)", 1, 1, call_word},        {"pairs(list)", 1, 1, call_pairs},
    {"windows(list, k)", 2, 2, call_windows}, {"zip(a, b)", 2, 2, call_zip},
    {"reverse(list)", 1, 1, call_reverse},    {"flatten(list)", 1, 1, call_flatten},
};

}  // namespace

std::span<const Builtin> list_builtins() { return kListBuiltins; }

}  // namespace pzl::lang
