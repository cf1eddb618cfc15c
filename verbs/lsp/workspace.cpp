#include "verbs/lsp/workspace.hpp"

#include "dsl/statements/sources.hpp"
#include "verbs/command/deadline.hpp"

namespace pzl::lsp {
namespace {

// docs/editors.md states it.
constexpr double kLoadSeconds = 2;

}  // namespace

// Open documents first, and then the host's files.
class Workspace::Reader : public FileReader {
 public:
  Reader(const Workspace& workspace, std::set<std::string>& sought)
      : workspace_(workspace), saved_(workspace.host_.used_files()), sought_(sought) {}

  std::string canonical_path(const std::string& path) const override {
    return saved_.canonical_path(path);
  }
  std::string read_used(const std::string& path) const override {
    const Document* open = workspace_.find_open(*sought_.insert(canonical_path(path)).first);
    return open ? open->source->input.bytes : saved_.read_used(path);
  }

 private:
  const Workspace& workspace_;
  const FileReader& saved_;
  std::set<std::string>& sought_;
};

FileId Analysis::id_of(const Source& source) const {
  for (std::size_t id = 0; id < sources.size(); ++id) {
    if (sources[id]->uri == source.uri && sources[id]->text.clean() == source.text.clean()) {
      return FileId(id);
    }
  }
  return {};
}

std::string Workspace::identity_of(const Input& file) const {
  if (file.bundled) return uri_of(file.name, true);
  return file.path.empty() ? "" : host_.used_files().canonical_path(file.path);
}

const Document* Workspace::find_open(const std::string& identity) const {
  for (const auto& entry : documents_) {
    if (!identity.empty() && entry.second.identity == identity) return &entry.second;
  }
  return nullptr;
}

void Workspace::put(const std::string& uri, const std::string& text, std::string version) {
  Input input = input_at(uri);
  input.bytes = text;
  const SourcePtr source = std::make_shared<Source>(uri, std::move(input), text);
  Document& document = documents_[uri];
  document.source = source;
  document.identity = identity_of(source->input);
  document.version = std::move(version);
  document.is_stale = true;
  document.published.clear();
  outdate_users_of(document.identity);
}

void Workspace::close(const std::string& uri) {
  const auto closed = documents_.extract(uri);
  if (closed) outdate_users_of(closed.mapped().identity);
}

void Workspace::outdate_users_of(const std::string& identity) {
  for (auto& entry : documents_) {
    entry.second.is_stale |= entry.second.analysis.sought.contains(identity);
  }
}

void Workspace::forget_disk() {
  for (auto& entry : documents_) entry.second.is_stale |= !entry.second.analysis.sought.empty();
}

SourcePtr Workspace::source_of(Input file) const {
  const std::string identity = identity_of(file);
  const Document* open = find_open(identity);
  if (open && open->source->input.bytes == file.bytes) return open->source;
  const std::string typed = as_shown(file.bytes);
  return std::make_shared<Source>(file.bundled ? identity : uri_of(identity, false),
                                  std::move(file), typed);
}

SourcePtr Workspace::read(Input file) const {
  if (file.bundled) {
    const EmbeddedFile* bundled = lang::find_bundled_file(file.path);
    if (!bundled) return nullptr;
    file.bytes = bundled->text;
    return source_of(std::move(file));
  }
  try {
    std::set<std::string> sought;
    file.bytes = Reader(*this, sought).read_used(file.path);
  } catch (const Refusal&) {
    return nullptr;
  }
  return source_of(std::move(file));
}

const Analysis& Workspace::analyse(Document& document) {
  if (!document.is_stale) return document.analysis;
  const Source& source = *document.source;
  Analysis analysis{.sources = {document.source}};
  const auto give_up = [&](const char* why) {
    analysis.found.diagnostics.push_back({Diagnostic::Severity::Note, {}, why});
  };
  try {
    Deadline deadline(host_.interrupts());
    deadline.start(host_, kLoadSeconds);
    analysis.found = inspect(source.input, source.outline.purpose, Reader(*this, analysis.sought),
                             deadline.stop());
  } catch (const Stopped&) {
    give_up("the file is slow to expand, so it was not checked");
  } catch (const std::bad_alloc&) {
    give_up("there is not enough memory to check this file");
  }
  Inspection& found = analysis.found;
  for (std::size_t id = 1; id < found.files.size(); ++id) {
    analysis.sources.push_back(source_of(std::move(found.files[id])));
  }
  found.files.clear();
  if (found.has_all_params || found.params.size() >= document.params.size()) {
    document.params = found.params;
  }
  document.is_stale = false;
  return document.analysis = std::move(analysis);
}

const Analysis& Workspace::context_of(const Document& document) const {
  const Analysis* widest = &document.analysis;
  if (document.source->outline.purpose == Purpose::Puzzle) return *widest;
  bool is_used = false;
  for (const auto& entry : documents_) {
    const Analysis& other = entry.second.analysis;
    const auto is_this = [&](const SourcePtr& read) { return read->uri == document.source->uri; };
    if (&other == &document.analysis || std::ranges::none_of(other.sources, is_this)) continue;
    if (!is_used || other.sources.size() > widest->sources.size()) widest = &other;
    is_used = true;
  }
  return *widest;
}

const Analysis& Workspace::fresh_context_of(Document& document) {
  if (document.source->outline.purpose == Purpose::Puzzle) return analyse(document);
  for (auto& entry : documents_) analyse(entry.second);
  const Analysis& context = context_of(document);
  return context.id_of(*document.source).valid() ? context : document.analysis;
}

}  // namespace pzl::lsp
