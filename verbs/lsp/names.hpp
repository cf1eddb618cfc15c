// What a word stands for at its place in a file.
#pragma once

#include "verbs/lsp/features.hpp"
#include "verbs/lsp/glossary.hpp"

namespace pzl::lsp {

// One of: a declaration in a source, a named cell of the board, or a word of the language.
struct Referent {
  SourcePtr source;
  const lang::Declaration* declaration = nullptr;
  const Inspection::NamedCell* cell = nullptr;
  const Gloss* gloss = nullptr;
};
using Referents = std::map<std::string, Referent, std::less<>>;

// All the words that could take the place of a token, each with what it would stand for.
Referents candidates(const Question& question, std::size_t token);
// Nothing if the token means nothing there.
std::optional<Referent> referent_of(const Question& question, std::size_t token);

// The file of the `use` line that begins at a token. Null if it cannot be found.
SourcePtr used_by(const Question& question, const Source& user, std::size_t token);

}  // namespace pzl::lsp
