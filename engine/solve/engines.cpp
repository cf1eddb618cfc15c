#include "engine/solve/engines.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "engine/backtrack/backtracker.hpp"
#include "engine/cover/cover.hpp"
#include "engine/search/sample.hpp"

namespace pzl {
namespace {

// Samples are rough, so a rival must look this much better.
constexpr long double kClearlyFaster = 0.6L;

// The backtracker keeps a wide domain as a range, where the matrix has an option for every value.
bool has_wide_domains(const Model& model) {
  constexpr std::size_t kMostValuesInAll = 1'000'000;
  std::size_t values = 0;
  for (const DomainId domain : model.unknowns) values += model.domains[domain].values.size();
  return values > kMostValuesInAll;
}

}  // namespace

Engines::Engines(const Model& model, const SolveOptions& options, Stats& stats)
    : options_(options), stats_(stats), problem_(normalise(model, *options.stop)) {
  if (options.engine != EngineKind::Auto) {
    use(options.engine);
  } else {
    const bool suits_matrix = !has_wide_domains(model) && is_natural_cover(problem_);
    use(suits_matrix ? best_for_matrix() : EngineKind::Backtrack);
  }
}

const Engine& Engines::compile(EngineKind kind) {
  if (const auto at = compiled_.find(kind); at != compiled_.end()) return *at->second;
  const Stopwatch watch;
  std::unique_ptr<Engine> engine;
  if (kind == EngineKind::Backtrack) {
    engine = make_backtracker(problem_, {.stop = options_.stop});
  } else {
    if (!matrix_) matrix_ = compile_cover(problem_, *options_.stop);
    engine = (kind == EngineKind::Dlx ? make_dancing_links : make_bitset)(problem_, *matrix_);
  }
  stats_.compile_seconds += watch.seconds();
  return *(compiled_[kind] = std::move(engine));
}

EngineKind Engines::best_for_matrix() {
  try {
    if (!matrix_) matrix_ = compile_cover(problem_, *options_.stop);
  } catch (const Refusal&) {
    return EngineKind::Backtrack;
  }
  return EngineKind::Bitset;
}

void Engines::use(EngineKind kind) {
  const Engine& engine = compile(kind);
  kind_ = kind;
  stats_.engine = engine.name();
  stats_.instruction_set = engine.instruction_set();
}

long double Engines::expected_work(const Cut& cut, Work budget) const {
  return expected_work(current(), cut, budget);
}

long double Engines::expected_work(const Engine& engine, const Cut& cut, Work budget) const {
  const std::unique_ptr<Search> search = engine.make_search(0);
  long double work = 0;
  for (const Sector& sector : cut.sectors) {
    search->start(sector.part);
    if (search->work() < budget) warm_up(*search);
    work += estimate_work(*search, budget / cut.sectors.size(), *options_.stop);
  }
  return work;
}

// The matrix wins on plain packings. Without pieces, a matrix of tables and chains is large, slow
// to build and seldom ahead.
bool Engines::has_rival() const {
  const Model& model = problem_.model;
  return options_.engine == EngineKind::Auto &&
         (kind_ == EngineKind::Backtrack ? model.has_pieces() : !model.unknowns.empty());
}

bool Engines::reconsider(const Cut& cut, long double& expected) {
  if (!has_rival()) return false;
  const bool on_matrix = kind_ != EngineKind::Backtrack;
  const EngineKind rival = on_matrix ? EngineKind::Backtrack : best_for_matrix();
  if (rival == kind_) return false;
  const auto budget = static_cast<Work>(std::clamp(expected / 64, 4e6L, 1e8L));
  const long double theirs = expected_work(compile(rival), cut, budget);
  if (theirs >= expected * kClearlyFaster) return false;
  expected = std::max(expected, expected_work(cut, budget));
  // A sample that misses the few deep branches looks far too good, so a winner is sampled again.
  const long double again = expected_work(compile(rival), cut, 3 * budget);
  if (again >= expected * kClearlyFaster) return false;
  use(rival);
  expected = again;
  return true;
}

std::vector<const Engine*> Engines::caching() {
  std::vector<const Engine*> engines = {&current()};
  if (options_.engine == EngineKind::Auto && kind_ != EngineKind::Backtrack &&
      !problem_.model.has_pieces()) {
    engines.insert(engines.begin(), &compile(EngineKind::Backtrack));
  }
  return engines;
}

Work reading_work(const Model& model) {
  constexpr Work kPerEntry = 200;
  return kPerEntry * (model.slot_count() + model.placements.size() + model.graph.size());
}

}  // namespace pzl
