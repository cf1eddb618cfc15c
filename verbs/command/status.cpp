#include "verbs/command/status.hpp"

#include <new>
#include <system_error>

#include "base/stop.hpp"
#include "cli/posix/messages.hpp"

namespace pzl {

Status worst(Status a, Status b) {
  for (const Status status : {Status::Fault, Status::BadInput, Status::Stopped, Status::Failed}) {
    if (a == status || b == status) return status;
  }
  return Status::Done;
}

Status guarded(const std::function<Status()>& work) {
  try {
    return work();
  } catch (const Reported&) {
    return Status::BadInput;
  } catch (const UsageError& error) {
    print_error(error.what(), error.help.what());
    return Status::BadInput;
  } catch (const Refusal& error) {
    print_error(error.what());
    return Status::BadInput;
  } catch (const Stopped&) {
    return Status::Stopped;
  } catch (const std::bad_alloc&) {
    print_error("out of memory", "a smaller --memory or fewer --threads may fit");
  } catch (const std::system_error& error) {
    print_error(std::string("the system is out of memory or threads: ") + error.what(),
                "fewer --threads may fit");
  } catch (const std::exception& error) {
    print_error(std::string("internal fault: ") + error.what(),
                "this is a bug in pzl; please report it, with the file and the command");
  }
  return Status::Fault;
}

}  // namespace pzl
