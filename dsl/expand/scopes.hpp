// What names mean, and the trail of loops, calls and `use` lines that led to the current place.
#pragma once

#include "dsl/builtins/builtin.hpp"
#include "dsl/syntax/tree.hpp"

namespace pzl::lang {

struct Binding {
  Symbol name;
  Span span;
  Value value;  // Missing for a function, and for a name whose statement failed.
  const Syntax* def = nullptr;
  const Builtin* builtin = nullptr;
  bool is_switch = false;  // Whether it comes from a param, or is a `let` of true or false.
  std::uint32_t shadowed = UINT32_MAX;
};

// A stack of bindings. Each name knows its topmost one, so a look-up takes constant time.
//
// Nothing here is undone by destructors. A fault leaves the trail as it was, for the error message,
// and whoever catches it then calls `restore`.
class Scopes {
 public:
  struct State {
    std::size_t bindings = 0, links = 0;
    std::size_t scope_start = 0;                   // Where the innermost scope begins.
    std::size_t global_end = SIZE_MAX;             // Where the outermost ends, if it is not that.
    std::size_t hidden_begin = 0, hidden_end = 0;  // The bindings that a called `def` cannot see.
    std::size_t calls = 0, open_steps = 0;
  };

  Scopes(Session& session, Symbols& symbols);

  State state() const;
  void restore(const State& state);
  // Begins a scope, and gives the state that ends it.
  State open();
  // The same for the body of a function, which sees only what was declared before the function.
  State open_call(const Binding& function, Span call);
  // The same for a scope that sees only the built-ins.
  State open_apart();

  // Counts an operation or block in progress. Throws Refusal before the stack could overflow.
  void enter_step();
  void leave_step() { --state_.open_steps; }

  // Fails if the innermost scope already has the name.
  void declare(Binding binding);
  void declare_cell(Symbol name, Span span, Place cell);
  // Gives a new value to the binding at a position, counted as in State::bindings.
  void assign(std::size_t position, Value value);

  // Null if the name means nothing here. Declaring a name invalidates the pointer.
  const Binding* find(Symbol name) const;
  const Binding* find_in_innermost(Symbol name) const;
  std::vector<std::string_view> visible_names() const;

  // Extends the trail, until the next `restore` to an earlier state. A loop's text is made from the
  // bindings declared since `first_binding`, and only if it is ever needed.
  void add_loop(Span span, std::size_t first_binding);
  void add_link(Context::Kind kind, Span span, std::string text);
  // The trail as a context of the model.
  ContextId context();
  // The trail for a diagnostic, innermost first.
  std::vector<Diagnostic::Aside> trail() const;

 private:
  struct Link {
    Context context;
    std::size_t first_binding = 0, end_binding = 0;
    ContextId stored;
  };

  void push(Binding binding);
  std::string text_of(const Link& link) const;

  Session& session_;
  Symbols& symbols_;
  State state_;  // But for its sizes.
  std::vector<Binding> bindings_;
  std::vector<std::uint32_t> topmost_;  // By symbol.
  std::size_t builtins_ = 0;
  std::unordered_map<std::uint32_t, Binding> cells_;
  std::vector<Link> links_;
  Table contexts_;
};

}  // namespace pzl::lang
