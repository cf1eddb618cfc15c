#include <mutex>
#include <optional>
#include <string>

#include "engine/cover/bitset/batch/batch_search.hpp"
#include "engine/cover/bitset/bitset_search.hpp"
#include "engine/cover/cover.hpp"

namespace pzl {
namespace bitset {
namespace {

class BitsetEngine final : public Engine {
 public:
  BitsetEngine(const Problem& problem, const Matrix& matrix, double dense_from)
      : problem_(problem),
        kernels_(chosen_kernels()),
        columns_(matrix),
        index_(problem.model, matrix),
        dense_(DenseTree::fits(matrix) && DenseTree::appeal(columns_) >= dense_from) {}

  std::string name() const override { return "bitset"; }
  std::string instruction_set() const override { return kernels_.instruction_set; }

  std::unique_ptr<Search> make_search() const override {
    return std::make_unique<BitsetSearch>(problem_, columns_, index_, kernels_, dense_,
                                          Tuner(0, dense_));
  }

  std::unique_ptr<Search> make_batch_search() const override {
    std::call_once(batch_tables_made_, [&] {
      if (BatchTables::fits(columns_)) batch_tables_.emplace(columns_, index_);
    });
    if (batch_tables_) return std::make_unique<BatchSearch>(columns_.matrix(), *batch_tables_);
    // A dense tree is slow to start.
    return std::make_unique<BitsetSearch>(problem_, columns_, index_, kernels_, false);
  }

 private:
  const Problem& problem_;
  const Kernels& kernels_;
  Columns columns_;
  DecisionIndex index_;
  const bool dense_;
  mutable std::once_flag batch_tables_made_;
  mutable std::optional<BatchTables> batch_tables_;
};

}  // namespace
}  // namespace bitset

std::unique_ptr<Engine> make_bitset(const Problem& problem, const Matrix& matrix,
                                    double dense_from) {
  return std::make_unique<bitset::BitsetEngine>(problem, matrix, dense_from);
}

}  // namespace pzl
