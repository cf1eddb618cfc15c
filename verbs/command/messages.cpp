#include "verbs/command/messages.hpp"

#include <new>
#include <system_error>

#include "dsl/formats/lines.hpp"

namespace pzl {

Status worst(Status a, Status b) {
  for (const Status status : {Status::Fault, Status::BadInput, Status::Stopped, Status::Failed}) {
    if (a == status || b == status) return status;
  }
  return Status::Done;
}

Status Messages::guarded(const std::function<Status()>& work) const {
  try {
    return work();
  } catch (const Reported&) {
    return Status::BadInput;
  } catch (const FileFault& fault) {
    print(fault.diagnostic, fault.files);
    return Status::BadInput;
  } catch (const UsageError& refusal) {
    error(refusal.what(), refusal.help.what());
    return Status::BadInput;
  } catch (const Refusal& refusal) {
    error(refusal.what());
    return Status::BadInput;
  } catch (const Stopped&) {
    return Status::Stopped;
  } catch (const std::bad_alloc&) {
    error("out of memory", "a smaller --memory or fewer --threads may fit");
  } catch (const std::system_error& fault) {
    error(std::string("the system is out of memory or threads: ") + fault.what(),
          "fewer --threads may fit");
  } catch (const std::exception& fault) {
    error(std::string("internal fault: ") + fault.what(),
          "this is a bug in pzl; please report it, with the file and the command");
  }
  return Status::Fault;
}

}  // namespace pzl
