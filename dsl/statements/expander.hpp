// Runs the statements of a file, in order, to build its model.
#pragma once

#include <unordered_set>

#include "dsl/statements/statements.hpp"

namespace pzl::lang {

class Expander {
 public:
  Expander(Foresight foresight, const LoadOptions& options, Inspector* inspector = nullptr);

  // Nothing if the file must be expanded again, with `foresight()`.
  std::optional<Loaded> expand(const Input& input);
  Foresight foresight();

 private:
  // Runs `work`, and reports its fault if it has one. Gives whether it had none.
  bool attempt(const std::function<void()>& work);
  void report(Diagnostic diagnostic);
  bool has_errors() const;

  void run_statements(const Syntax& block);
  void run_block(const Syntax& block);
  void run(const Syntax& statement);
  void run_for(const Syntax& statement);
  void run_if(const Syntax& statement);
  void run_use(const Syntax& statement);
  void declare_name(const Syntax& statement);
  void name_lists(const Syntax& statement);
  void set_title(const Syntax& statement);
  void set_up_to(const Syntax& statement);

  void finish(Loaded& loaded);
  void note_stop();
  void check_something_is_sought() const;
  void warn_of_unread_marks();

  const LoadOptions& options_;
  Session session_;
  Evaluator evaluator_{session_};
  Sources sources_{evaluator_, *options_.files};
  Params params_{evaluator_, sources_, options_.settings};
  Lattices lattices_{evaluator_, sources_};
  Unknowns unknowns_{evaluator_};
  Pieces pieces_{evaluator_};
  Rules rules_{evaluator_};
  Shows shows_{evaluator_};
  Drawings drawings_{evaluator_};
  Expectations expectations_{evaluator_};

  std::unordered_set<const Syntax*> failed_;  // A loop does not run these again.
  std::size_t errors_ = 0, loops_ = 0;
  Span title_span_, up_to_span_;
};

}  // namespace pzl::lang
