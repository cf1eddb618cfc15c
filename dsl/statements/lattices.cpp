#include <fmt/core.h>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"

namespace pzl::lang {
namespace {

// Turns the lines of a definition into functions of a position, for the geometry to check.
class LatticeReader {
 public:
  LatticeReader(Evaluator& evaluator, const Syntax& statement)
      : evaluator_(evaluator), session_(evaluator.session), statement_(statement) {
    for (const Syntax& line : statement[1].children()) {
      if (line.form == Form::Broken) fail_quietly();
      lines_[line.first].push_back(&line);
    }
    for (const char once : {token("axes"), token("mirror"), token("neighbours")}) {
      if (lines_[once].size() < 2) continue;
      fail_repeated(lines_[once][1]->span, lines_[once][0]->span,
                    fmt::format("a lattice has only one `{}` line", kSpellings[once]));
    }
    if (lines_[token("axes")].empty()) {
      fail_at(statement[0].span, "this lattice has no `axes` line", "begin it with `axes x, y`");
    }
    axes_ = lines_[token("axes")][0]->children();
    if (axes_.size() != 2 && axes_.size() != 3) {
      fail_at(lines_[token("axes")][0]->span, "a lattice has two or three axes");
    }
  }

  Lattice build(bool built_in) {
    LatticeDefinition definition{std::string(evaluator_.name_of(statement_[0])), built_in,
                                 static_cast<int>(axes_.size())};
    definition.flavour = [this](Point at) -> std::optional<std::string> {
      const std::optional<Text> name = flavour(at);
      return name ? std::optional(session_.text(name->id)) : std::nullopt;
    };
    for (const Syntax* line : lines_[token("shift")]) {
      definition.shifts.push_back(position(evaluator_.evaluate((*line)[0])));
    }
    for (const Syntax* line : lines_[token("turn")]) definition.turns.push_back(motion(*line));
    for (const Syntax* line : lines_[token("mirror")]) definition.mirror = motion(*line);
    for (const Syntax* line : lines_[token("neighbours")]) {
      definition.neighbours = [this, line](Point at) { return neighbours(*line, at); };
    }
    try {
      return Lattice(definition);
    } catch (const LatticeFault& fault) {
      fail_at(blamed(fault), fault.what());
    }
  }

 private:
  Scopes::State bind_axes(Point at) {
    session_.budget.work(8);
    const Scopes::State outside = evaluator_.scopes.open();
    const std::int64_t coordinates[] = {at.x, at.y, at.z};
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      evaluator_.scopes.declare({axes_[i].symbol(), axes_[i].span, Integer(coordinates[i])});
    }
    evaluator_.scopes.add_loop(lines_[token("axes")][0]->span, outside.bindings);
    return outside;
  }

  std::optional<Text> flavour(Point at) {
    if (lines_[token("flavour")].empty()) return Text{TextId(0)};
    const Scopes::State outside = bind_axes(at);
    std::optional<Text> name;
    for (const Syntax* line : lines_[token("flavour")]) {
      if (line->count == 1 ||
          constant_truth(session_, evaluator_.evaluate(line->last()), "a flavour's condition")) {
        name = constant_text(session_, evaluator_.evaluate((*line)[0]), "a flavour");
        break;
      }
    }
    evaluator_.scopes.restore(outside);
    return name;
  }

  // Gives read(value) for the line's value at a cell.
  template <class Read>
  auto read_at(const Syntax& line, Point at, Read read) {
    const Text name = flavour(at).value_or(Text{TextId(0)});
    const Scopes::State outside = bind_axes(at);
    evaluator_.scopes.declare({evaluator_.symbols.intern("flavour"), line.span, name});
    auto result = read(evaluator_.evaluate(line[0]));
    evaluator_.scopes.restore(outside);
    return result;
  }

  Point position(const Value& value) { return position_of(session_, value, axes_.size()); }

  std::function<Point(Point)> motion(const Syntax& line) {
    return [this, &line](Point at) {
      return read_at(line, at, [&](const Value& image) { return position(image); });
    };
  }

  std::vector<Point> neighbours(const Syntax& line, Point at) {
    return read_at(line, at, [&](const Value& value) {
      const ListPtr list = as_list(session_, value);
      session_.budget.work(8 * list->size());
      return mapped(*list, [&](const Value& entry) { return position(entry); });
    });
  }

  Span blamed(const LatticeFault& fault) {
    using Line = LatticeFault::Line;
    const std::vector<const Syntax*>& lines =
        lines_[fault.line == Line::Shift    ? token("shift")
               : fault.line == Line::Turn   ? token("turn")
               : fault.line == Line::Mirror ? token("mirror")
                                            : token("neighbours")];
    const bool whole = fault.line == Line::Whole || fault.index >= lines.size();
    return whole ? statement_[0].span : lines[fault.index]->span;
  }

  Evaluator& evaluator_;
  Session& session_;
  const Syntax& statement_;
  std::map<char, std::vector<const Syntax*>> lines_;  // By their first word.
  std::span<const Syntax> axes_;
};

}  // namespace

Lattices::Lattices(Evaluator& evaluator, Sources& sources)
    : evaluator_(evaluator), session_(evaluator.session), sources_(sources) {
  session_.pick_default_lattice = [this] {
    if (session_.lattice_failed) fail_quietly();
    session_.model.lattice = built_in("square");
  };
}

Lattice Lattices::built_in(std::string_view name) {
  const std::string path = fmt::format("dsl/lattices/{}.pzl", name);
  const Syntax& file = sources_.parse_aside(path, find_bundled_file(path)->text, Goal::File);
  const Scopes::State outside = evaluator_.scopes.open_apart();
  Lattice lattice = LatticeReader(evaluator_, file[0]).build(true);
  evaluator_.scopes.restore(outside);
  return lattice;
}

void Lattices::declare(const Syntax& statement) {
  const std::string_view name = evaluator_.name_of(statement[0]);
  const auto check_no_cell = [&] {
    if (!session_.first_cell) return;
    fail_at(statement[0].span, "the lattice must be picked before any cell is made",
            "move this line up, before the first picture, `box` or `cell`",
            {*session_.first_cell, "cells are made here"});
  };
  check_no_cell();
  auto known = defined_.find(name);
  if (statement.count == 2) {
    known =
        defined_.insert_or_assign(name, LatticeReader(evaluator_, statement).build(false)).first;
    check_no_cell();
  } else if (known == defined_.end()) {
    if (std::ranges::find(kBuiltinLattices, name) == kBuiltinLattices.end()) {
      fail_at(statement[0].span, "unknown lattice " + in_backticks(name),
              "the built-in ones are " + listing(kBuiltinLattices, "and"));
    }
    known = defined_.emplace(name, built_in(name)).first;
  }
  session_.model.lattice = known->second;
  session_.lattice_picked = true;
}

}  // namespace pzl::lang
