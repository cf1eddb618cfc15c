// The open documents, and what loading each of them has shown. Nothing is loaded until it is asked
// for, so a version that is soon replaced costs little.
#pragma once

#include <map>
#include <set>

#include "verbs/host.hpp"
#include "verbs/lsp/source.hpp"

namespace pzl::lsp {

struct Analysis {
  // Not valid unless the load read this version of the file.
  FileId id_of(const Source& source) const;

  Inspection found;
  std::vector<SourcePtr> sources;  // By FileId.
  std::set<std::string> sought;    // The paths that `use` looked for, also in vain.
};

struct Document {
  SourcePtr source;
  std::string identity;  // The same for each way to name its file. Empty if it has none.
  std::string version;   // As JSON.
  Analysis analysis;
  bool is_stale = true;       // Whether the analysis is of other text.
  std::vector<Param> params;  // Of the last load that reached them.
  std::string published;      // Its last diagnostics. Empty if they are due.
};

class Workspace {
 public:
  explicit Workspace(Host& host) : host_(host) {}

  // Opens the document, or replaces its text.
  void put(const std::string& uri, const std::string& text, std::string version);
  void close(const std::string& uri);
  // For when files that are not open may have changed.
  void forget_disk();
  // By URI.
  std::map<std::string, Document>& documents() { return documents_; }
  const std::map<std::string, Document>& documents() const { return documents_; }

  // Loads the document again if it is stale.
  const Analysis& analyse(Document& document);
  // The load that says most of a document, as it was last made: for a file of rules, that of an
  // open document which uses it.
  const Analysis& context_of(const Document& document) const;
  // The same, brought up to date.
  const Analysis& fresh_context_of(Document& document);

  // An open document before a saved file. Null if it cannot be read.
  SourcePtr read(Input file) const;

 private:
  class Reader;

  std::string identity_of(const Input& file) const;
  const Document* find_open(const std::string& identity) const;
  SourcePtr source_of(Input file) const;
  void outdate_users_of(const std::string& identity);

  Host& host_;
  std::map<std::string, Document> documents_;
};

}  // namespace pzl::lsp
