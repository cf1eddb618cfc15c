#include "web/engine/host.hpp"

#include <list>

#include "base/stopwatch.hpp"
#include "verbs/command/bundled.hpp"

extern "C" void pzl_tell(const char* kind, const char* name, const char* text, std::size_t size);

namespace pzl {
namespace {

struct PendingAlarm {
  double seconds = 0;
  std::function<void()> ring;  // Empty once it has rung.
  Stopwatch watch = {};
};

std::list<PendingAlarm> pending_alarms;

}  // namespace

#ifdef __EMSCRIPTEN__
void ring_due_alarms() {
  // The clock is a call into JavaScript.
  constexpr unsigned kAsksPerLook = 16;
  static unsigned asks = 0;
  if (pending_alarms.empty() || ++asks % kAsksPerLook != 0) return;
  for (PendingAlarm& alarm : pending_alarms) {
    if (alarm.ring && alarm.watch.seconds() >= alarm.seconds) std::exchange(alarm.ring, {})();
  }
}
#endif

void tell_page(const char* kind, std::string_view text, const std::string& name) {
  pzl_tell(kind, name.c_str(), text.data(), text.size());
}

std::string BrowserHost::read_used(const std::string& path) const {
  const std::string name = canonical_path(path);
  if (const auto file = files.find(name); file != files.end()) {
    tell_page("used", "", name);
    return file->second;
  }
  if (const std::optional<BundledPuzzle> bundled = find_bundled(name))
    return std::string(bundled->text);
  throw Refusal("none of your files has that name");
}

Host::Alarm BrowserHost::set_alarm(double seconds, std::function<void()> ring) {
  const auto entry = pending_alarms.insert(pending_alarms.end(), {seconds, std::move(ring)});
  return {&*entry, [entry](void*) { pending_alarms.erase(entry); }};
}

}  // namespace pzl
