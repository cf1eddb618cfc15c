// Hover and definition: the two questions about the word at a position.
#include "base/json.hpp"
#include "base/wording.hpp"
#include "verbs/lsp/markup.hpp"

namespace pzl::lsp {
namespace {

// Null if the load did not get there.
const Inspection::Values* values_of(const Analysis& analysis, const Referent& name) {
  const std::uint32_t offset = name.source->outline.tokens.extents[name.declaration->name].begin;
  const auto found = analysis.found.values.find({analysis.id_of(*name.source), offset});
  return found == analysis.found.values.end() ? nullptr : &found->second;
}

void describe_declared(Markup& markup, const Analysis& analysis, const Referent& name) {
  using Kind = lang::Declaration::Kind;
  const Kind kind = name.declaration->kind;
  const Inspection::Values* values = values_of(analysis, name);
  std::string head = head_of(*name.source, *name.declaration);
  std::string facts = values ? values->kind : "";
  if (values && kind != Kind::Var) {
    const bool is_single = values->first.size() == 1 && !values->has_more;
    const bool is_known = values->first[0] != "(an expression)";
    if (is_single && (kind == Kind::Let || kind == Kind::Param)) {
      if (is_known) head += " = " + values->first[0];
    } else if (is_known) {
      facts = std::string(name.source->outline.tokens.text(name.declaration->name)) + " = " +
              joined(values->first, std::identity()) + (values->has_more ? ", ..." : "");
    }
  }
  markup.add_verbatim(head);
  markup.add_verbatim(facts, "text");
  markup.add_verbatim(comment_on(*name.source, *name.declaration), "text");
}

// The named cell whose mark in a picture is at the position.
const std::pair<const std::string, Inspection::NamedCell>* cell_marked_at(
    const Question& question) {
  const FileId file = question.analysis.id_of(*question.source);
  for (const auto& cell : question.analysis.found.cells) {
    const Span mark = cell.second.mark;
    if (mark.file == file && mark.begin <= question.offset && question.offset < mark.end &&
        mark.end - mark.begin == cell.first.size()) {
      return &cell;
    }
  }
  return nullptr;
}

void describe_cell(Markup& markup, std::string_view name, const Inspection::NamedCell& cell) {
  markup.add_verbatim(std::string(name) + " = cell" + cell.position);
  markup.add_prose("A cell of the board, named by its mark.");
}

}  // namespace

std::string hover(const Question& question) {
  const Source& source = *question.source;
  Markup markup(question.in_markdown);
  lang::Tokens::Extent extent{0, 0};
  if (const auto* cell = cell_marked_at(question)) {
    extent = {cell->second.mark.begin, cell->second.mark.end};
    describe_cell(markup, cell->first, cell->second);
  } else if (const std::optional<std::size_t> token = source.outline.word_at(question.offset)) {
    extent = source.outline.tokens.extents[*token];
    const Referent referent = referent_of(question, *token).value_or(Referent());
    if (referent.declaration) {
      describe_declared(markup, question.analysis, referent);
    } else if (referent.cell) {
      describe_cell(markup, source.outline.tokens.text(*token), *referent.cell);
    } else if (referent.gloss) {
      markup.add_verbatim(referent.gloss->form);
      markup.add_prose(referent.gloss->meaning);
    } else if (source.outline.roles[*token] == lang::Role::Path) {
      const SourcePtr used = used_by(question, source, *token - 1);
      if (used) markup.add_verbatim(opening_comment(used->text.clean()), "text");
    }
  }
  if (markup.empty()) return "null";
  const std::string range = source.text.range(extent.begin, extent.end);
  return JsonObject().raw("contents", markup.json()).raw("range", range).str();
}

std::string definition(const Question& question) {
  const Source& source = *question.source;
  const std::optional<std::size_t> token = source.outline.word_at(question.offset);
  if (!token) return "null";
  const Referent referent = referent_of(question, *token).value_or(Referent());
  if (referent.declaration) {
    const auto name = referent.source->outline.tokens.extents[referent.declaration->name];
    return referent.source->location(name.begin, name.end);
  }
  if (referent.cell) {
    const Span mark = referent.cell->mark;
    return question.analysis.sources[mark.file]->location(mark.begin, mark.end);
  }
  SourcePtr file;
  if (source.outline.roles[*token] == lang::Role::Path) {
    file = used_by(question, source, *token - 1);
  } else if (referent.gloss && referent.gloss->kind == Gloss::Kind::Lattice) {
    const std::string path = "dsl/lattices/" + std::string(referent.gloss->word) + ".pzl";
    file = question.workspace.read({path, "", path, true});
  }
  return file ? file->location(0, 0) : "null";
}

}  // namespace pzl::lsp
