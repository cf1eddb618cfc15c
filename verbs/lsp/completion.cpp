#include "base/json.hpp"
#include "verbs/lsp/markup.hpp"

namespace pzl::lsp {
namespace {

// The protocol's CompletionItemKind.
enum class Icon {
  Function = 3,
  Field = 5,
  Variable = 6,
  Keyword = 14,
  File = 17,
  Choice = 20,
  Constant = 21
};

Icon icon_of(const Referent& referent) {
  if (referent.cell) return Icon::Variable;
  if (referent.declaration) {
    using Kind = lang::Declaration::Kind;
    const Kind kind = referent.declaration->kind;
    return kind == Kind::Def     ? Icon::Function
           : kind == Kind::Param ? Icon::Constant
                                 : Icon::Variable;
  }
  switch (referent.gloss->kind) {
    case Gloss::Kind::Function:
      return Icon::Function;
    case Gloss::Kind::List:
      return Icon::Constant;
    case Gloss::Kind::Field:
      return Icon::Field;
    case Gloss::Kind::Style:
    case Gloss::Kind::Lattice:
      return Icon::Choice;
    default:
      return Icon::Keyword;
  }
}

JsonObject item(std::string_view label, Icon icon, const Markup& documentation) {
  JsonObject json;
  json.text("label", label).number("kind", static_cast<int>(icon));
  if (!documentation.empty()) json.raw("documentation", documentation.json());
  return json;
}

std::string word_item(const std::string& word, const Referent& referent, bool in_markdown) {
  Markup documentation(in_markdown);
  std::string detail;
  if (referent.declaration) {
    detail = head_of(*referent.source, *referent.declaration);
    documentation.add_verbatim(comment_on(*referent.source, *referent.declaration), "text");
  } else if (referent.gloss) {
    detail = referent.gloss->form;
    documentation.add_prose(referent.gloss->meaning);
  } else {
    detail = "cell" + referent.cell->position;
  }
  // The user's own names come first.
  return item(word, icon_of(referent), documentation)
      .text("detail", detail.substr(0, detail.find('\n')))
      .text("sortText", (referent.gloss ? "1" : "0") + word)
      .str();
}

// The bundled rules, and the open documents in or below this one's folder. Each replaces what has
// been typed of the path, which an editor would not take for one word.
std::string path_items(const Question& question, std::size_t begin, std::size_t end) {
  std::vector<std::string> items;
  const std::string range = question.source->text.range(begin, end);
  const auto add = [&](std::string_view path, std::string_view text) {
    Markup documentation(question.in_markdown);
    documentation.add_verbatim(opening_comment(text), "text");
    const std::string edit = JsonObject().raw("range", range).text("newText", path).str();
    items.push_back(item(path, Icon::File, documentation).raw("textEdit", edit).str());
  };
  for (const EmbeddedFile& file : bundled_files()) {
    if (file.path.starts_with("std/")) add(file.path, file.text);
  }
  const Input& own = question.source->input;
  const std::string folder = own.path.substr(0, own.path.rfind('/') + 1);
  for (const auto& entry : question.workspace.documents()) {
    const Source& other = *entry.second.source;
    if (&other == question.source.get() || other.input.bundled || folder.empty()) continue;
    if (other.input.path.starts_with(folder))
      add(other.input.path.substr(folder.size()), other.text.clean());
  }
  return json_array(items);
}

}  // namespace

std::string completion(const Question& question, bool is_unasked) {
  // With a letter put in, there is a word at the position even if none has been begun.
  const Source& source = *question.source;
  std::string text = source.text.clean();
  const auto probed =
      std::make_shared<Source>(source.uri, source.input, text.insert(question.offset, "_"));
  const lang::Outline& outline = probed->outline;
  const std::optional<std::size_t> token = outline.word_at(question.offset + 1);
  if (!token || outline.tokens.extents[*token].begin > question.offset) return "[]";
  const lang::Role role = outline.roles[*token];
  if (role == lang::Role::Path) {
    const std::size_t begin = outline.tokens.extents[*token].begin + 1;
    const std::size_t close = source.text.clean().find_first_of("\"\n", question.offset);
    const bool is_closed = close != std::string::npos && source.text.clean()[close] == '"';
    return path_items(question, begin, is_closed ? close : question.offset);
  }
  // A dot after a number begins a range.
  const bool is_field = role == lang::Role::Field && *token > 1 &&
                        outline.tokens.codes[*token - 2] != lang::token("NUMBER");
  if (!is_field && (is_unasked || role == lang::Role::Field)) return "[]";

  const Question asked{question.workspace, question.analysis, probed, question.offset};
  Referents found = candidates(asked, *token);
  if (role == lang::Role::Name && outline.tokens.text(*token - 1) == "copies") {
    found["any"] = {.gloss = find_gloss(Gloss::Kind::Clause, "any")};
  }
  std::vector<std::string> items;
  items.reserve(found.size());
  for (const auto& entry : found)
    items.push_back(word_item(entry.first, entry.second, question.in_markdown));
  return json_array(items);
}

}  // namespace pzl::lsp
