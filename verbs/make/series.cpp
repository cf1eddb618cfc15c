#include "verbs/make/series.hpp"

#include <chrono>
#include <map>

#include "base/ambient_stop.hpp"
#include "base/crew.hpp"

namespace pzl::making {
namespace {

Product product_of(Setter& setter, const Order& order, const SolveOptions& options,
                   std::uint64_t index) {
  auto result = setter.attempt(hash_onto(scramble(order.seed), index));
  if (Miss* miss = std::get_if<Miss>(&result)) return {std::move(*miss)};
  Made& made = *std::get<std::unique_ptr<Made>>(result);
  Product product{.givens = made.givens};
  if (order.grades || order.is_for_booklet) {
    const auto [low, high] = order.grades.value_or(Options::GradeRange{0, UINT32_MAX});
    const Grade grade =
        grade_of(made.puzzle, options, static_cast<Grade>(std::min<double>(high, UINT32_MAX)));
    product.grade = grade;
    if (grade < low || grade > high) return {Miss{Miss::Kind::OffGrade}, {}, 0, grade};
    if (order.is_for_booklet)
      product.entry = Booklet::entry(made.loaded.model, made.solution, grade);
  }
  product.file = with_true_expectations(made, options);
  return product;
}

class SharedSeries {
 public:
  SharedSeries(Scheme& scheme, const Order& order, const SolveOptions& options)
      : scheme_(scheme), order_(order), options_(options), wanted_(order.count) {}

  void run(Stop& done, const Taker& taker) {
    constexpr std::chrono::milliseconds kTick(100);
    // However it ends, the threads are stopped before they are waited for.
    const std::unique_ptr<Stop, void (*)(Stop*)> ending(&done, [](Stop* stop) { stop->request(); });
    crew_.start(
        order_.threads, [this] { work(); }, 1);
    Crew::Lock held = crew_.lock();
    while (wanted_ > 0 && !crew_.dismissed) {
      done.throw_if_requested();
      crew_.changed.wait_for(held, kTick,
                             [&] { return ready_.contains(taken_) || crew_.dismissed; });
      auto next = ready_.extract(taken_);
      held.unlock();
      taker.tick();
      const std::size_t wanted = next ? taker.take(std::move(next.mapped())) : 0;
      held.lock();
      if (!next) continue;
      ++taken_;
      wanted_ = wanted;
      crew_.changed.notify_all();
    }
    held.unlock();
    done.request();
    crew_.finish();
  }

 private:
  // Threads run only so far ahead of the try that is waited for.
  bool has_work() const {
    constexpr std::size_t kLeadPerThread = 32;
    return begun_ < taken_ + std::min(wanted_, kLeadPerThread * order_.threads);
  }

  void work() {
    const AmbientStop ambient(scheme_.rules().stop());
    std::optional<Setter> setter;
    for (Crew::Lock held = crew_.lock();;) {
      crew_.changed.wait(held, [&] { return crew_.dismissed || has_work(); });
      if (crew_.dismissed) return;
      const std::uint64_t index = begun_++;
      held.unlock();
      try {
        if (!setter) setter.emplace(scheme_, options_);
        Product product = product_of(*setter, order_, options_, index);
        held.lock();
        ready_.emplace(index, std::move(product));
      } catch (const Stopped&) {
        return;
      }
      crew_.changed.notify_all();
    }
  }

  Scheme& scheme_;
  const Order& order_;
  const SolveOptions& options_;
  std::size_t wanted_;
  std::uint64_t begun_ = 0, taken_ = 0;
  std::map<std::uint64_t, Product> ready_;
  Crew crew_;  // Last, so that its threads end first.
};

}  // namespace

void run_series(Scheme& scheme, Stop& done, const Order& order, const SolveOptions& options,
                const Taker& taker) {
  if (order.threads > 1) return SharedSeries(scheme, order, options).run(done, taker);
  Setter setter(scheme, options);
  for (std::uint64_t index = 0; taker.take(product_of(setter, order, options, index)) > 0;
       ++index) {
    done.throw_if_requested();
    taker.tick();
  }
}

}  // namespace pzl::making
