#include "verbs/lsp/names.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/sources.hpp"

namespace pzl::lsp {
namespace {

using lang::Declaration;
using lang::Role;

// Gathers names from the outside in, so that a later one hides an earlier.
class Gatherer {
 public:
  // Only declarations for which `is_wanted` holds are taken.
  Gatherer(const Question& question, Referents& found, bool (*is_wanted)(Declaration::Kind))
      : question_(question), found_(found), is_wanted_(is_wanted), read_{question.source->uri} {}

  void add_seen_at(const SourcePtr& source, std::size_t token) {
    std::vector<const Declaration*> seen;
    for (const Declaration& declaration : source->outline.declarations) {
      if (declaration.is_seen_at(token)) seen.push_back(&declaration);
    }
    std::ranges::stable_sort(seen, {}, &Declaration::depth);
    for (const Declaration* declaration : seen) add(source, *declaration);
  }

  // What the `use` line at a token brings. As in a load, each file is read once.
  void add_used(const Source& user, std::size_t token) {
    const SourcePtr used = used_by(question_, user, token);
    if (!used || open_uses_ == lang::limits::kNesting || !read_.insert(used->uri).second) return;
    ++open_uses_;
    for (const Declaration& declaration : used->outline.declarations) {
      const bool is_local = declaration.kind == Declaration::Kind::Loop;
      if (declaration.depth == 0 && !is_local) add(used, declaration);
    }
    --open_uses_;
  }

  // What the open document that uses a file of rules has declared by then.
  void add_users_names() {
    const Analysis& analysis = question_.analysis;
    const auto is_asked = [&](const Inspection::Use& use) {
      return analysis.sources[use.file]->uri == question_.source->uri;
    };
    const auto use = std::ranges::find_if(analysis.found.uses, is_asked);
    if (use == analysis.found.uses.end()) return;
    const SourcePtr& user = analysis.sources[use->line.file];
    if (const auto token = user->outline.word_at(use->line.begin)) add_seen_at(user, *token);
  }

 private:
  void add(const SourcePtr& source, const Declaration& declaration) {
    if (declaration.kind == Declaration::Kind::Use) return add_used(*source, declaration.name);
    if (!is_wanted_(declaration.kind)) return;
    Referent& referent = found_[std::string(source->outline.tokens.text(declaration.name))];
    // `with n = n` passes a param on, and the first stays its declaration.
    const bool is_passed_on =
        open_uses_ > 0 && declaration.kind == Declaration::Kind::Param && referent.declaration;
    if (!is_passed_on) referent = {source, &declaration};
  }

  const Question& question_;
  Referents& found_;
  bool (*is_wanted_)(Declaration::Kind);
  std::set<std::string> read_;
  std::size_t open_uses_ = 0;
};

void add_glosses(Referents& found, Gloss::Kind kind, std::string_view only = {}) {
  for (const Gloss& gloss : glossary()) {
    if (gloss.kind != kind || (!only.empty() && !has_word(only, gloss.word))) continue;
    found[std::string(gloss.word)] = {.gloss = &gloss};
  }
}

// Those that name the word in Gloss::after.
void add_clauses(Referents& found, const std::string& after) {
  for (const Gloss& gloss : glossary()) {
    if (has_word(gloss.after, after)) found[std::string(gloss.word)] = {.gloss = &gloss};
  }
}

void add_names(Referents& found, const Question& question, std::size_t token) {
  add_glosses(found, Gloss::Kind::Reserved, "not true false");
  add_glosses(found, Gloss::Kind::Function);
  add_glosses(found, Gloss::Kind::List);
  for (const auto& cell : question.analysis.found.cells) found[cell.first] = {.cell = &cell.second};
  const lang::Outline& outline = question.source->outline;
  if (outline.roles[outline.statements[token]] == Role::LatticeLine) {
    add_glosses(found, Gloss::Kind::Field, "flavour");
  }
  Gatherer gatherer(question, found, [](auto kind) { return kind != Declaration::Kind::Lattice; });
  gatherer.add_users_names();
  gatherer.add_seen_at(question.source, token);
}

void add_params(Referents& found, const Question& question, std::size_t statement) {
  Gatherer gatherer(question, found, [](auto kind) { return kind == Declaration::Kind::Param; });
  const lang::Tokens& tokens = question.source->outline.tokens;
  if (tokens.codes[statement] == lang::token("use")) {
    gatherer.add_used(*question.source, statement);
  } else {
    gatherer.add_seen_at(question.source, tokens.codes.size() - 1);
    gatherer.add_seen_at(question.source, statement);
  }
}

}  // namespace

SourcePtr used_by(const Question& question, const Source& user, std::size_t token) {
  const lang::Tokens& tokens = user.outline.tokens;
  const Analysis& analysis = question.analysis;
  // The load may be of an earlier version, with this line unchanged.
  for (const Inspection::Use& use : analysis.found.uses) {
    const Source& loaded = *analysis.sources[use.line.file];
    const std::size_t begin = use.line.begin, size = use.line.end - begin;
    if (loaded.uri == user.uri && begin == tokens.extents[token].begin &&
        tokens.source.substr(begin, size) == loaded.text.clean().substr(begin, size)) {
      return analysis.sources[use.file];
    }
  }
  // The load has not run this line, but a plain path needs no load.
  if (user.outline.roles[token + 1] != Role::Path) return nullptr;
  std::string_view path = tokens.text(token + 1).substr(1);
  path = path.substr(0, path.find('"'));
  return question.workspace.read(
      lang::locate_used(std::string(path), user.input.path, user.input.bundled));
}

Referents candidates(const Question& question, std::size_t token) {
  const lang::Outline& outline = question.source->outline;
  const std::size_t statement = std::min<std::size_t>(outline.statements[token], token);
  const std::string last_word = fmt::format("/{}", token > 0 ? outline.tokens.text(token - 1) : "");
  Referents found;
  switch (outline.roles[token]) {
    case Role::Statement:
      if (last_word == "/helper") {
        add_glosses(found, Gloss::Kind::Statement, "var values tiles links regions piece pieces");
      } else {
        add_glosses(found, Gloss::Kind::Statement);
        add_glosses(found, Gloss::Kind::Reserved, "for if else");
      }
      break;
    case Role::LatticeLine:
      add_glosses(found, Gloss::Kind::LatticeLine);
      break;
    case Role::Keyword:
      if (has_word("/up /to /by /copies", last_word)) add_clauses(found, last_word);
      if (!found.empty()) break;
      if (last_word != "/regions")
        add_glosses(found, Gloss::Kind::Reserved, "and or not implies in if else for divides");
      add_clauses(found, std::string(outline.tokens.text(statement)));
      break;
    case Role::Subject:
      add_clauses(found, last_word);
      add_names(found, question, token);
      break;
    case Role::Style:
      add_names(found, question, token);
      std::erase_if(found, [](const auto& entry) { return !entry.second.declaration; });
      add_glosses(found, Gloss::Kind::Style);
      break;
    case Role::Name:
      add_names(found, question, token);
      break;
    case Role::Field:
      add_glosses(found, Gloss::Kind::Field);
      break;
    case Role::Lattice:
      add_glosses(found, Gloss::Kind::Lattice);
      Gatherer(question, found, [](auto kind) {
        return kind == Declaration::Kind::Lattice;
      }).add_seen_at(question.source, token);
      break;
    case Role::Setting:
      add_params(found, question, statement);
      break;
    case Role::None:
    case Role::Declared:
    case Role::Path:
      break;
  }
  return found;
}

std::optional<Referent> referent_of(const Question& question, std::size_t token) {
  const lang::Outline& outline = question.source->outline;
  const std::string_view word = outline.tokens.text(token);
  for (const Declaration& declaration : outline.declarations) {
    if (declaration.name == token && declaration.kind != Declaration::Kind::Use) {
      return Referent{question.source, &declaration};
    }
  }
  if (const Gloss* gloss = find_gloss(Gloss::Kind::Reserved, word)) return Referent{.gloss = gloss};
  const Referents found = candidates(question, token);
  if (const auto one = found.find(word); one != found.end()) return one->second;
  // A style may also be any expression.
  const Gloss* function = find_gloss(Gloss::Kind::Function, word);
  if (function && outline.roles[token] == Role::Style) return Referent{.gloss = function};
  return std::nullopt;
}

}  // namespace pzl::lsp
