// Dancing links as an Engine.
#include <mutex>
#include <utility>

#include "engine/cover/cover.hpp"
#include "engine/cover/links/narrator.hpp"
#include "engine/cover/links/plain_count.hpp"

namespace pzl {
namespace {

class LinkEngine final : public Engine {
 public:
  LinkEngine(const Problem& problem, const Matrix& matrix) : problem_(problem), matrix_(matrix) {}

  std::string name() const override { return "dlx"; }
  std::unique_ptr<Search> make_search() const override;

  Restriction restriction(const Part& part) const {
    return part.empty() ? Restriction() : decisions().restriction(part);
  }
  const Problem& problem() const { return problem_; }
  const Matrix& matrix() const { return matrix_; }
  // Made when first needed, since a plain count never is.
  const DecisionIndex& decisions() const {
    std::call_once(indexed_,
                   [&] { decisions_ = std::make_unique<DecisionIndex>(problem_.model, matrix_); });
    return *decisions_;
  }

 private:
  const Problem& problem_;
  const Matrix& matrix_;
  mutable std::once_flag indexed_;
  mutable std::unique_ptr<DecisionIndex> decisions_;
};

class LinkSearch final : public Search {
 public:
  explicit LinkSearch(const LinkEngine& engine)
      : engine_(engine),
        is_plain_(PlainCount::takes(engine.matrix())),
        cursor_(engine.problem(), engine.matrix()) {}

  void start(const Part& part) override { cursor_.start(engine_.restriction(part)); }

  Fork fork() override {
    const Fork fork = cursor_.fork();
    if (observer_) narrator().forked(fork);
    return fork;
  }

  void descend(std::uint32_t branch) override {
    cursor_.descend(branch);
    if (observer_) narrator().descended();
  }

  void ascend() override { cursor_.ascend(); }

  const Assignment& solution() override {
    const Matrix& matrix = engine_.matrix();
    solution_ = matrix.defaults;
    cursor_.for_each_taken([&](std::uint32_t option) { apply_option(matrix, option, solution_); });
    listing_work_ += 2 * solution_.size();
    return solution_;
  }

  Work work() const override { return cursor_.work() + listing_work_; }

  Stretch explore(Work budget, const SolutionVisitor* visitor) override {
    if (!visitor && is_plain_ && cursor_.fork().branches > 0) {
      return PlainCount::run(cursor_.settled_links(), budget);
    }
    Observer* const observer = std::exchange(observer_, nullptr);
    Stretch stretch = Search::explore(budget, visitor);
    observer_ = observer;
    return stretch;
  }

  std::optional<Choice> choice(std::uint32_t branch) override {
    const Links::Index node = cursor_.node_of_branch(branch);
    if (node == LinkCursor::kNone || !cursor_.only_takes(branch)) return std::nullopt;
    return engine_.decisions().sole_choice(cursor_.links().option_of(node));
  }

  void observe(Observer* observer) override { observer_ = observer; }

 private:
  Narrator narrator() const { return {engine_.matrix(), engine_.decisions(), cursor_, *observer_}; }

  const LinkEngine& engine_;
  const bool is_plain_;
  LinkCursor cursor_;
  Assignment solution_;
  Work listing_work_ = 0;
  Observer* observer_ = nullptr;
};

std::unique_ptr<Search> LinkEngine::make_search() const {
  return std::make_unique<LinkSearch>(*this);
}

}  // namespace

std::unique_ptr<Engine> make_dancing_links(const Problem& problem, const Matrix& matrix) {
  return std::make_unique<LinkEngine>(problem, matrix);
}

}  // namespace pzl
