#include "dsl/builtins/builtin.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

// A list of constant length for which the function gives what it would for the sifted one. Its
// entries that are not listed become ones that change nothing.
Value with_gaps_filled(Session& session, const Sifted& list, std::string_view function,
                       const Value& counted_value) {
  const List& entries = *list.entries;
  Value filler;  // For `min` and `max`, some listed entry; undefined if there is none.
  if (has_word("min max", function)) {
    for (std::size_t i = 0; i < entries.size(); ++i)
      filler = select_if(session, list.listed[i], as_number(session, entries[i]), filler);
  } else {
    filler = function == "all" || function == "product";
  }
  return list_of(session.budget, entries.size(), [&](std::size_t i) {
    const Value entry = counted_value.is<Missing>()
                            ? entries[i]
                            : equality(session, entries[i], counted_value, false);
    return select_if(session, list.listed[i], entry, filler);
  });
}

// Nothing unless the function can take a list whose filter reads unknowns.
std::optional<Value> call_on_sifted(Session& session, const Builtin& builtin,
                                    const std::vector<Arguments::Argument>& arguments,
                                    const Arguments::Lookup& lookup) {
  const Sifted& list = *arguments[0].value.get<SiftedPtr>();
  const std::string_view name = builtin.name();
  if (name == "len") {
    Total total(session);
    for (const NodeId listed : list.listed) total.add(Claim{listed});
    return total.finish();
  }
  if (!has_word("count sum product min max all any", name) ||
      (arguments.size() > 1 && name != "count"))
    return std::nullopt;
  const Arguments::Argument filled{
      with_gaps_filled(session, list, name, arguments.size() > 1 ? arguments[1].value : Value()),
      arguments[0].span};
  return builtin.run(Arguments(session, {&filled, 1}, lookup));
}

}  // namespace

Value call_builtin(Session& session, const Builtin& builtin,
                   std::vector<Arguments::Argument> arguments, const Arguments::Lookup& lookup) {
  if (!arguments.empty() && arguments[0].value.is<SiftedPtr>()) {
    if (std::optional<Value> result = call_on_sifted(session, builtin, arguments, lookup))
      return *std::move(result);
  }
  for (Arguments::Argument& argument : arguments) {
    const SelectionPtr* chosen = argument.value.as<SelectionPtr>();
    if (!chosen || !((*chosen)->of_lists || builtin.takes_positions)) continue;
    // No function takes more than two lists or cells, which keeps this recursion shallow.
    if (&argument - arguments.data() >= 2) break;
    const SelectionPtr selection = *chosen;
    const Span call = session.here;
    return for_each_option(session, *selection, [&](const Value& option) {
      argument.value = option;
      session.here = call;
      return call_builtin(session, builtin, arguments, lookup);
    });
  }
  return builtin.run(Arguments(session, arguments, lookup));
}

Point read_point(const Arguments& arguments, std::size_t first) {
  const auto axis = [&](std::size_t index) {
    if (index >= arguments.size()) return std::int64_t{0};
    return coordinate(arguments.read(index, constant_integer, "a coordinate"));
  };
  const Point point{axis(first), axis(first + 1), axis(first + 2)};
  const Lattice& lattice = arguments.session.lattice();
  if (point.z != 0 && lattice.axes() == 2) {
    fail(fmt::format("the {} lattice has no third axis", lattice.name()),
         "for layers, begin the file with `lattice cubic`");
  }
  return point;
}

Turning default_turning(const Lattice& lattice) {
  return lattice.axes() == 2 ? Turning::Reversible : Turning::OneSided;
}

Turning turning_named(std::string_view word) {
  if (word == "fixed") return Turning::Fixed;
  if (word == "onesided") return Turning::OneSided;
  if (word == "reversible") return Turning::Reversible;
  fail(R"(a turning is "fixed", "onesided" or "reversible")");
}

}  // namespace pzl::lang
