#include "dsl/inspect.hpp"

#include "dsl/statements/expander.hpp"
#include "dsl/values/inspector.hpp"

namespace pzl {

Inspection inspect(const Input& input, Purpose purpose, const FileReader& files, const Stop& stop) {
  const LoadOptions options{{}, &stop, &files};
  for (lang::Foresight foresight;;) {
    lang::Inspector inspector(purpose);
    lang::Expander expander(std::move(foresight), options, &inspector);
    if (std::optional<Loaded> loaded = expander.expand(input)) {
      return inspector.finish(*std::move(loaded));
    }
    foresight = expander.foresight();
  }
}

}  // namespace pzl
