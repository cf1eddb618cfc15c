// The layer of states of a count, and the step to the next, on any number of threads.
//
// A large layer is dealt into slices by a hash of some bits of the key, chosen as those that the
// next steps leave alone. While they do, each slice becomes one of the next layer by itself, in a
// table that fits the cache. Any other step is an exchange: in rounds, each slice sorts some of its
// successors by where they belong, and then each new slice collects its own.
//
// The slices, the order of their rows, the work and the memory never depend on the threads.
#pragma once

#include <functional>
#include <optional>

#include "engine/count/transition.hpp"

namespace pzl::layered {

class Slices {
 public:
  // One way to the key of all zeros.
  Slices(std::size_t key_words, Meter& meter);

  std::size_t size() const { return size_; }
  std::size_t key_words() const { return now_.tables[0].key_words(); }
  std::size_t count_words() const { return now_.tables[0].count_words(); }
  std::span<const StateTable> tables() const { return now_.tables; }
  // As for one StateTable.
  UInt128 bound_on_total(std::size_t length);

  // A step is `begin_next`, one or more calls of `spread` that change the same bits, and `advance`.
  // `room` is a guess at the number of states.
  void begin_next(Transition& step, std::size_t key_words, std::size_t count_words,
                  std::size_t room);
  // Adds each state's count to its successors, where the sums must fit.
  void spread(Transition& step);
  void advance();

  // The sum, over the successors that `other` has, of the two counts multiplied.
  Integer meet(Transition& step, const Slices& other);

  // Gives each state a count of another length, which is zero until `write` sets it.
  using Recount = std::function<void(std::size_t state, const Word* old_count, Word* count)>;
  void recount(std::size_t count_words, const Recount& write);

 private:
  static constexpr std::size_t kFewestSlices = 8, kMostSlices = 256;
  // Successors are looked up about this many at a time.
  static constexpr std::size_t kLookups = 128;

  struct Deal {
    std::size_t slice_of(const Word* key) const;

    std::unique_ptr<Arena> arena;    // For the tables, if there are several.
    std::vector<StateTable> tables;  // A power of two.
    std::vector<KeyBits> mask;       // The bits that decide a key's slice.
  };
  // What a slice has to send in one round of an exchange.
  struct alignas(64) Outbox {
    Outbox(Meter& meter, Arena& arena) : rows(meter, &arena) {}

    Block rows;
    std::vector<std::uint32_t> starts;  // Per new slice, its first row.
    std::size_t next_parent = 0;
  };
  using Take = std::function<void(std::size_t slice, Brood& brood)>;

  std::size_t slices_wanted() const;
  bool may_stay(const Transition& step, std::size_t key_words) const;
  std::vector<KeyBits> lasting_bits(const Transition& step, std::size_t key_words,
                                    std::size_t slices) const;
  void prepare_next(std::size_t slices, std::size_t key_words, std::size_t count_words,
                    const std::function<std::size_t(std::size_t)>& rows_of);

  void run(std::size_t tasks, bool is_shared, const Take& task);
  std::size_t expand(const Transition& step, const StateTable& parents, std::size_t first,
                     Brood& brood);
  void exchange(const Transition& step, bool is_shared);
  std::size_t rows_per_post() const;
  void post(const Transition& step, std::size_t slice, Brood& brood);
  template <std::size_t kKey>
  void sort_into(Outbox& outbox, Brood& brood) const;
  // `scale` is a guess at the slice's final size over what this round brings it.
  void collect(std::size_t slice, double scale, Brood& brood);

  Meter& meter_;
  Deal now_, next_;
  std::size_t size_ = 1;
  bool stays_ = false;  // In this step, each state's successors are in the slice of its own number.
  std::optional<Arena> postage_;  // For the outboxes.
  std::vector<Outbox> outboxes_;
  std::vector<Brood> broods_;  // Per thread.
};

}  // namespace pzl::layered
