#include "dsl/builtins/builtin.hpp"

#include <fmt/core.h>

#include "dsl/fault.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {

Value call_builtin(Session& session, const Builtin& builtin,
                   std::vector<Arguments::Argument> arguments, const Arguments::Lookup& lookup) {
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
