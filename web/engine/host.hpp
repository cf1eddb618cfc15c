// The host in a browser's worker. The page gives it the files, and is told all that happens.
#pragma once

#include "verbs/memory_host.hpp"

namespace pzl {

// web/src/protocol.ts lists the kinds.
void tell_page(const char* kind, std::string_view text, const std::string& name = {});

class BrowserHost : public MemoryHost {
 public:
  // All files lie side by side, so only the last part of a path counts.
  std::string canonical_path(const std::string& path) const override {
    return path.substr(path.rfind('/') + 1);
  }
  // A bundled puzzle stands in for a missing file, since `pzl new` would have copied it.
  std::string read_used(const std::string& path) const override;

  void print_message(std::string_view lines) override { tell_page("message", lines); }
  void show_progress(std::string_view line) override { tell_page("progress", line); }
  // It rings when the work next asks whether to stop.
  Alarm set_alarm(double seconds, std::function<void()> ring) override;

 private:
  void print(std::string_view text) override { tell_page("out", text); }
  void store(const std::string& path, std::string text) override { tell_page("file", text, path); }
};

}  // namespace pzl
