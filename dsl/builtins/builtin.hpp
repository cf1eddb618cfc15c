// The built-in functions. To add one, write it in the file for its family, give it a row in that
// file's table, and list it in dsl/vocabulary.hpp and verbs/lsp/glossary.cpp.
#pragma once

#include <span>

#include "dsl/values/session.hpp"

namespace pzl::lang {

// The arguments of a call. A fault in reading one lies at that argument; any other, at the call.
class Arguments {
 public:
  struct Argument {
    Value value;
    Span span;
  };
  using Lookup = std::function<Value(std::string_view name)>;

  Arguments(Session& shared, std::span<const Argument> given, const Lookup& lookup_name)
      : session(shared), lookup(lookup_name), given_(given) {}

  Session& session;
  const Lookup& lookup;  // What a name means at the call.

  std::size_t size() const { return given_.size(); }
  const Value& operator[](std::size_t index) const { return given_[index].value; }

  // Gives coercion(session, argument, rest...), as for the functions of coerce.hpp.
  template <class Coercion, class... Rest>
  auto read(std::size_t index, Coercion coercion, Rest... rest) const {
    const Span call = session.here;
    session.here = given_[index].span;
    auto result = coercion(session, given_[index].value, rest...);
    session.here = call;
    return result;
  }

 private:
  std::span<const Argument> given_;
};

struct Builtin {
  static constexpr std::size_t kMany = SIZE_MAX;

  // As the user would write it. With no "(", it is a name that is not called.
  std::string_view usage;
  std::size_t fewest, most;  // Arguments.
  Value (*run)(const Arguments&);
  // Whether it needs its cells' positions, so that it is run for each cell that unknowns may
  // choose.
  bool takes_positions = false;

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
  bool is_called() const { return name().size() < usage.size(); }
};

std::span<const Builtin> number_builtins();
std::span<const Builtin> list_builtins();
std::span<const Builtin> board_builtins();
std::span<const Builtin> shape_builtins();
std::span<const Builtin> rule_builtins();
std::span<const Builtin> link_builtins();

// `adjacent`, and `connected` with one argument.
ListPtr adjacent_pairs(Session& session);
Value connected_links(const Arguments& args);

Value call_builtin(Session& session, const Builtin& builtin,
                   std::vector<Arguments::Argument> arguments, const Arguments::Lookup& lookup);

// The coordinates that begin at an argument and run to the last. A missing z is 0.
Point read_point(const Arguments& arguments, std::size_t first);

// What one can do by hand on the lattice: flat pieces can be turned over, solid ones not mirrored.
Turning default_turning(const Lattice& lattice);
// Fails unless the word is `fixed`, `onesided` or `reversible`.
Turning turning_named(std::string_view word);

}  // namespace pzl::lang
