// The Language Server Protocol, one message at a time. It never waits for input or starts a thread.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "verbs/host.hpp"

namespace pzl::lsp {

class Server {
 public:
  // Uses only host.used_files(), host.set_alarm() and host.interrupts().
  explicit Server(Host& host);
  ~Server();

  // One JSON-RPC message, without its header. Gives the messages to send, in order: replies and
  // diagnostics alike.
  std::vector<std::string> receive(std::string_view message);

  // The two halves of `receive`. While more messages wait, call only the first, and the versions
  // that they replace are never loaded.
  std::vector<std::string> answer(std::string_view message);
  std::vector<std::string> publish();

  bool was_shut_down() const;
  bool has_exited() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace pzl::lsp
