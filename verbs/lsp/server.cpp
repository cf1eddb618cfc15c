#include "verbs/lsp/server.hpp"

#include <charconv>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "dsl/statements/sources.hpp"
#include "show/json_tree.hpp"
#include "verbs/lsp/features.hpp"

namespace pzl::lsp {
namespace {

using Json = JsonTree::Kind;

struct RpcError : std::runtime_error {
  enum Code {
    kParse = -32700,
    kInvalidRequest = -32600,
    kMethodNotFound = -32601,
    kInvalidParams = -32602,
    kInternal = -32603,
    kNotInitialized = -32002,
  };

  RpcError(Code given, const std::string& message) : std::runtime_error(message), code(given) {}
  Code code;
};

// The text is sent whole, and the triggers are those of fields and of paths.
constexpr std::string_view kCapabilities =
    R"({"capabilities":{"positionEncoding":"utf-16",)"
    R"("textDocumentSync":{"openClose":true,"change":1,"save":true},)"
    R"("completionProvider":{"triggerCharacters":[".","\"","/"]},)"
    R"("hoverProvider":true,"definitionProvider":true},"serverInfo":{"name":"pzl"}})";

JsonObject envelope() { return JsonObject().text("jsonrpc", "2.0"); }

std::string notification(std::string_view method, const JsonObject& params) {
  return envelope().text("method", method).raw("params", params.str()).str();
}

std::string diagnostics_message(JsonObject params, std::string_view diagnostics) {
  return notification("textDocument/publishDiagnostics", params.raw("diagnostics", diagnostics));
}

// An editor's buffer can hold half a surrogate pair or a stray byte, which JSON cannot. Each
// becomes U+FFFD, which is as wide.
std::string with_whole_characters(std::string_view json) {
  const auto half_at = [&](std::size_t at) {
    const std::string escape = lower_case(json.substr(std::min(at, json.size()), 4));
    if (escape.size() < 4 || !escape.starts_with("\\ud") || escape[3] < '8') return 0;
    return escape[3] < 'c' ? 1 : 2;
  };
  std::string whole;
  for (std::size_t at = 0; at < json.size();) {
    const Character next = character_at(json, at);
    const int half = next.code == '\\' ? half_at(at) : 0;
    const bool is_pair = half == 1 && half_at(at + 6) == 2;
    const std::size_t size = is_pair                        ? 12
                             : half != 0                    ? 6
                             : json.substr(at, 2) == "\\\\" ? 2
                                                            : next.size;
    whole += next.valid && (half == 0 || is_pair) ? json.substr(at, size) : "\uFFFD";
    at += size;
  }
  return whole;
}

// Null if a member on the way is missing.
const JsonTree* member_at(const JsonTree& tree, std::string_view path) {
  const JsonTree* member = &tree;
  for (const std::string_view name : split(path, '.'))
    member = member ? member->find(name) : nullptr;
  return member;
}

const JsonTree& needed(const JsonTree& tree, std::string_view path, Json kind) {
  const JsonTree* member = member_at(tree, path);
  if (member && member->kind == kind) return *member;
  throw RpcError(RpcError::kInvalidParams, in_backticks(path) + " is missing or of the wrong kind");
}

const std::string& uri_in(const JsonTree& params) {
  return needed(params, "textDocument.uri", Json::String).text;
}

std::string version_in(const JsonTree& params) {
  const JsonTree* version = member_at(params, "textDocument.version");
  return version && version->kind == Json::Whole ? version->text : "";
}

std::size_t offset_in(const JsonTree& params, const Source& source) {
  const auto number = [&](std::string_view path) {
    const std::string& digits = needed(params, path, Json::Whole).text;
    std::uint32_t value = UINT32_MAX;  // It stays so if the number is larger.
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  };
  const auto offset =
      source.text.offset_of({number("position.line"), number("position.character")});
  if (!offset) throw RpcError(RpcError::kInvalidParams, "the document has no such line");
  return *offset;
}

// A client lists its formats with the best first.
bool prefers_markdown(const JsonTree* formats) {
  return formats && !formats->entries.empty() && formats->entries[0].text == "markdown";
}

}  // namespace

class Server::State {
 public:
  enum class Phase { New, Serving, ShutDown };

  explicit State(Host& host) : workspace_(host) {}

  void take(std::string_view text) {
    std::optional<JsonTree> message = parse_json(text);
    if (!message) message = parse_json(with_whole_characters(text));
    if (!message) return refuse("null", {RpcError::kParse, "this is not JSON"});
    const JsonTree* id = message->find("id");
    const JsonTree* method = message->find("method");
    // The server asks nothing, so it has no use for a response.
    if (!method && id && (message->find("result") || message->find("error"))) return;
    const bool has_id = id && id->kind >= Json::Whole && id->kind <= Json::String;
    const std::string reply_to = has_id ? id->compact() : "null";
    if (!method || method->kind != Json::String || !message->has("jsonrpc", "2.0") ||
        (id && !has_id)) {
      return refuse(reply_to, {RpcError::kInvalidRequest, "this is no JSON-RPC 2.0 request"});
    }
    const JsonTree none;
    const JsonTree& params = message->find("params") ? message->at("params") : none;
    guarded(has_id ? reply_to : "", [&] {
      if (!has_id) return notice(method->text, params);
      const std::string result = request(method->text, params);
      outbox.push_back(envelope().raw("id", reply_to).raw("result", result).str());
    });
  }

  void publish() {
    if (phase != Phase::Serving) return;
    for (auto& entry : workspace_.documents()) {
      guarded("", [&] { publish(entry.second); });
    }
  }

  Phase phase = Phase::New;
  bool has_exited = false;
  std::vector<std::string> outbox;

 private:
  // With no id to reply to, a failure goes to the editor's log.
  void refuse(const std::string& id, const RpcError& error) {
    JsonObject json;
    json.number(id.empty() ? "type" : "code", id.empty() ? 1 : error.code)
        .text("message", error.what());
    outbox.push_back(id.empty() ? notification("window/logMessage", json)
                                : envelope().raw("id", id).raw("error", json.str()).str());
  }

  void guarded(const std::string& id, const std::function<void()>& work) {
    try {
      work();
    } catch (const RpcError& error) {
      refuse(id, error);
    } catch (const std::exception& fault) {
      refuse(id, {RpcError::kInternal, std::string("internal fault: ") + fault.what()});
    }
  }

  void publish(Document& document) {
    const std::string list =
        diagnostics_of(*document.source, workspace_.fresh_context_of(document));
    if (std::exchange(document.published, list) == list) return;
    JsonObject params;
    params.text("uri", document.source->uri);
    if (!document.version.empty()) params.raw("version", document.version);
    outbox.push_back(diagnostics_message(params, list));
  }

  Document& document_in(const JsonTree& params) {
    const auto found = workspace_.documents().find(uri_in(params));
    if (found != workspace_.documents().end()) return found->second;
    throw RpcError(RpcError::kInvalidParams, in_quotes(uri_in(params)) + " is not open");
  }

  void notice(const std::string& method, const JsonTree& params) {
    has_exited |= method == "exit";
    if (phase != Phase::Serving) return;
    if (method == "textDocument/didOpen") {
      const std::string& text = needed(params, "textDocument.text", Json::String).text;
      workspace_.put(uri_in(params), text, version_in(params));
    } else if (method == "textDocument/didChange") {
      change(params);
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri_in(params));
      outbox.push_back(diagnostics_message(JsonObject().text("uri", uri_in(params)), "[]"));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.forget_disk();
    }
  }

  void change(const JsonTree& params) {
    const std::string uri = document_in(params).source->uri;
    const std::vector<JsonTree>& changes = needed(params, "contentChanges", Json::List).entries;
    if (changes.empty()) return;
    const JsonTree* range = changes.back().find("range");
    if (range && range->kind != Json::Null) {
      throw RpcError(RpcError::kInvalidParams, "a change must hold the whole text, and no range");
    }
    workspace_.put(uri, needed(changes.back(), "text", Json::String).text, version_in(params));
  }

  std::string request(const std::string& method, const JsonTree& params) {
    if (phase == Phase::ShutDown)
      throw RpcError(RpcError::kInvalidRequest, "the server is shut down");
    if (method == "initialize") return initialize(params);
    if (phase == Phase::New) throw RpcError(RpcError::kNotInitialized, "`initialize` comes first");
    if (method == "shutdown") {
      publish();
      phase = Phase::ShutDown;
      return "null";
    }
    if (method == "pzl/params") return params_of(document_in(params));
    if (method == "pzl/source") return bundled_text(needed(params, "uri", Json::String).text);
    if (!has_word("textDocument/completion textDocument/hover textDocument/definition", method)) {
      throw RpcError(RpcError::kMethodNotFound, "unknown method " + in_backticks(method));
    }
    Document& document = document_in(params);
    const std::size_t offset = offset_in(params, *document.source);
    if (method.ends_with("completion")) {
      // It needs only the names of cells from a load, and must keep up with typing.
      const Analysis& analysis = document.analysis.sources.empty()
                                     ? workspace_.fresh_context_of(document)
                                     : workspace_.context_of(document);
      const JsonTree* trigger = member_at(params, "context.triggerKind");
      return completion({workspace_, analysis, document.source, offset, completes_in_markdown_},
                        trigger && trigger->text == "2");
    }
    const Question question{workspace_, workspace_.fresh_context_of(document), document.source,
                            offset, hovers_in_markdown_};
    return method.ends_with("hover") ? hover(question) : definition(question);
  }

  std::string initialize(const JsonTree& params) {
    if (phase != Phase::New)
      throw RpcError(RpcError::kInvalidRequest, "`initialize` comes only once");
    phase = Phase::Serving;
    hovers_in_markdown_ =
        prefers_markdown(member_at(params, "capabilities.textDocument.hover.contentFormat"));
    completes_in_markdown_ = prefers_markdown(member_at(
        params, "capabilities.textDocument.completion.completionItem.documentationFormat"));
    return std::string(kCapabilities);
  }

  std::string params_of(Document& document) {
    workspace_.analyse(document);
    return json_array(document.params, [](const Param& param) {
      return JsonObject()
          .text("name", param.name)
          .text("text", param.text)
          .text("json", param.json)
          .str();
    });
  }

  static std::string bundled_text(const std::string& uri) {
    const Input input = input_at(uri);
    const EmbeddedFile* file = input.bundled ? lang::find_bundled_file(input.path) : nullptr;
    if (!file) throw RpcError(RpcError::kInvalidParams, in_quotes(uri) + " is no bundled file");
    return json_string(file->text);
  }

  Workspace workspace_;
  bool hovers_in_markdown_ = false, completes_in_markdown_ = false;
};

Server::Server(Host& host) : state_(std::make_unique<State>(host)) {}
Server::~Server() = default;

std::vector<std::string> Server::receive(std::string_view message) {
  state_->take(message);
  return publish();
}

std::vector<std::string> Server::answer(std::string_view message) {
  state_->take(message);
  return std::exchange(state_->outbox, {});
}

std::vector<std::string> Server::publish() {
  state_->publish();
  return std::exchange(state_->outbox, {});
}

bool Server::was_shut_down() const { return state_->phase == State::Phase::ShutDown; }
bool Server::has_exited() const { return state_->has_exited; }

}  // namespace pzl::lsp
