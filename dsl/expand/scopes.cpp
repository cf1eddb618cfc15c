#include "dsl/expand/scopes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/inspector.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint32_t kUnbound = UINT32_MAX;
constexpr std::uint64_t kContextBytes = 72;
constexpr std::size_t kLongestTrail = 8;
constexpr std::size_t kLongestBindings = 200;

}  // namespace

Scopes::Scopes(Session& session, Symbols& symbols)
    : session_(session), symbols_(symbols), contexts_{56, kContextBytes} {
  for (const std::span<const Builtin> family :
       {number_builtins(), list_builtins(), rule_builtins(), board_builtins(), shape_builtins(),
        link_builtins()}) {
    for (const Builtin& builtin : family) {
      push({.name = symbols.intern(builtin.name()), .builtin = &builtin});
    }
  }
  state_.scope_start = builtins_ = bindings_.size();
}

Scopes::State Scopes::state() const {
  State now = state_;
  now.bindings = bindings_.size();
  now.links = links_.size();
  return now;
}

void Scopes::restore(const State& state) {
  for (; bindings_.size() > state.bindings; bindings_.pop_back()) {
    topmost_[bindings_.back().name] = bindings_.back().shadowed;
    session_.budget.release(bindings_.back().value.extra_bytes());
  }
  while (links_.size() > state.links) links_.pop_back();
  state_ = state;
}

Scopes::State Scopes::open() {
  const State before = state();
  state_.scope_start = bindings_.size();
  state_.global_end = std::min(state_.global_end, bindings_.size());
  return before;
}

Scopes::State Scopes::open_call(const Binding& function, Span call) {
  const State before = open();
  if (++state_.calls > limits::kNesting) {
    throw Refusal(fmt::format("calls nest more than {} deep, the limit", limits::kNesting));
  }
  state_.hidden_begin = &function - bindings_.data();
  state_.hidden_end = bindings_.size();
  links_.push_back({{Context::Kind::Call, {}, call}, state_.hidden_begin});
  return before;
}

Scopes::State Scopes::open_apart() {
  const State before = open();
  state_.hidden_begin = builtins_;
  state_.hidden_end = bindings_.size();
  return before;
}

void Scopes::enter_step() {
  if (++state_.open_steps <= limits::kOpenSteps) return;
  throw Refusal("counted through calls, operations and blocks nest more than " +
                with_commas(limits::kOpenSteps) + " deep, the limit");
}

void Scopes::push(Binding binding) {
  if (binding.name >= topmost_.size()) topmost_.resize(binding.name + 1, kUnbound);
  session_.budget.hold(binding.value.extra_bytes());
  binding.shadowed = topmost_[binding.name];
  topmost_[binding.name] = static_cast<std::uint32_t>(bindings_.size());
  bindings_.push_back(std::move(binding));
}

void Scopes::declare(Binding binding) {
  if (const Binding* earlier = find_in_innermost(binding.name)) {
    fail_repeated(binding.span, earlier->span,
                  in_backticks(symbols_.name(binding.name)) + " is declared twice",
                  "names never change their meaning: choose another");
  }
  if (session_.inspector) session_.inspector->note_value(session_, binding.span, binding.value);
  push(std::move(binding));
}

void Scopes::declare_cell(Symbol name, Span span, Place cell) {
  std::uint32_t at = name < topmost_.size() ? topmost_[name] : kUnbound;
  while (at != kUnbound && at >= state_.global_end) at = bindings_[at].shadowed;
  if (at != kUnbound && at >= builtins_) {
    fail_repeated(span, bindings_[at].span,
                  in_backticks(symbols_.name(name)) + " is declared twice",
                  "a mark that stands once on the board names its cell: rename one of the two");
  }
  if (session_.inspector) session_.inspector->note_cell(session_, symbols_.name(name), span, cell);
  cells_.emplace(name, Binding{name, span, cell});
}

void Scopes::assign(std::size_t position, Value value) {
  if (session_.inspector) session_.inspector->note_value(session_, bindings_[position].span, value);
  session_.budget.hold(value.extra_bytes());
  session_.budget.release(bindings_[position].value.extra_bytes());
  bindings_[position].value = std::move(value);
}

const Binding* Scopes::find(Symbol name) const {
  std::uint32_t at = name < topmost_.size() ? topmost_[name] : kUnbound;
  while (at != kUnbound && at >= state_.hidden_begin && at < state_.hidden_end) {
    session_.budget.work(1);
    at = bindings_[at].shadowed;
  }
  if (at != kUnbound && at >= builtins_) return &bindings_[at];
  if (const auto cell = cells_.find(name); cell != cells_.end()) return &cell->second;
  return at == kUnbound ? nullptr : &bindings_[at];
}

const Binding* Scopes::find_in_innermost(Symbol name) const {
  const std::uint32_t at = name < topmost_.size() ? topmost_[name] : kUnbound;
  if (at != kUnbound && at >= state_.scope_start) return &bindings_[at];
  if (state_.global_end != SIZE_MAX) return nullptr;
  const auto cell = cells_.find(name);
  return cell == cells_.end() ? nullptr : &cell->second;
}

std::vector<std::string_view> Scopes::visible_names() const {
  auto names = mapped(cells_, [&](auto& cell) { return symbols_.name(cell.second.name); });
  std::ranges::sort(names);
  for (const Binding& binding : bindings_) {
    if (find(binding.name) == &binding) names.push_back(symbols_.name(binding.name));
  }
  std::reverse(names.begin() + std::ssize(cells_), names.end());
  return names;
}

void Scopes::add_loop(Span span, std::size_t first_binding) {
  links_.push_back({{Context::Kind::Loop, {}, span}, first_binding, bindings_.size()});
}

void Scopes::add_link(Context::Kind kind, Span span, std::string text) {
  links_.push_back({{kind, {}, span, std::move(text)}});
}

std::string Scopes::text_of(const Link& link) const {
  if (link.context.kind == Context::Kind::Call) {
    return std::string(symbols_.name(bindings_[link.first_binding].name));
  }
  std::string text = link.context.text;
  for (std::size_t at = link.first_binding; at < link.end_binding; ++at) {
    if (at > link.first_binding) text += ", ";
    if (text.size() > kLongestBindings) return text + "...";
    text += abridged(symbols_.name(bindings_[at].name));
    text += " = ";
    text += brief(session_, bindings_[at].value);
  }
  return text;
}

ContextId Scopes::context() {
  std::size_t stored = links_.size();
  while (stored > 0 && !links_[stored - 1].stored.valid()) --stored;
  std::vector<Context>& contexts = session_.model.contexts;
  for (; stored < links_.size(); ++stored) {
    Link& link = links_[stored];
    link.stored = ContextId(contexts.size());
    session_.budget.add_entry(contexts_);
    contexts.push_back({link.context.kind, stored > 0 ? links_[stored - 1].stored : ContextId(),
                        link.context.span, text_of(link)});
    session_.budget.work(8 + contexts.back().text.size() / 2);
    session_.budget.hold(kContextBytes + 2 * contexts.back().text.size());
  }
  return links_.empty() ? ContextId() : links_.back().stored;
}

std::vector<Diagnostic::Aside> Scopes::trail() const {
  std::vector<Diagnostic::Aside> asides;
  for (std::size_t at = links_.size(); at-- > 0;) {
    // Of a long trail, the innermost links and the outermost say the most.
    if (asides.size() + 1 >= kLongestTrail && at > 0) continue;
    const Context& context = links_[at].context;
    const std::string text = text_of(links_[at]);
    std::string note = context.kind == Context::Kind::Loop ? "where " + text
                       : context.kind == Context::Kind::Call
                           ? "in this call of " + in_backticks(text)
                           : "in " + text + ", read here";
    if (at == 0 && links_.size() > kLongestTrail) {
      note += fmt::format(" (and {} between)", counted(links_.size() - kLongestTrail, "step"));
    }
    asides.push_back({context.span, std::move(note)});
  }
  return asides;
}

}  // namespace pzl::lang
