// The layer of states of a count, and the step to the next, on any number of threads.
//
// A large layer is dealt into shards by a hash of some bits of the key, chosen as those that the
// next steps leave alone. While they do, each shard becomes one of the next layer by itself, in a
// table that fits the cache. Any other step is an exchange: in rounds, each shard sorts some of its
// successors by where they belong, and then each new shard collects its own.
//
// The shards, the order of their rows, the work and the memory never depend on the threads.
#pragma once

#include <functional>

#include "engine/count/state_table.hpp"

namespace pzl::layered {

// The successors that one thread has made, each with the count of its parent.
struct alignas(64) Brood {
  void make_room(std::size_t successors, std::size_t key_words) {
    if (counts.size() < successors) counts.resize(successors);
    if (keys.size() < successors * key_words) keys.resize(successors * key_words);
  }

  std::size_t size = 0;
  std::vector<Word> keys;
  std::vector<const Word*> counts;
  std::vector<std::uint16_t> shards;  // Where they belong, in an exchange.
  bool goes_far = false;              // To a table that is out of the cache, which is more work.
  // The second is for what is done once, by whichever thread comes to it first.
  Work work = 0, common_work = 0;
  // For `expand` to use.
  std::vector<Word> spare_words;
  std::vector<const Word*> spare_rows;
};

// Some bits of one word of a key. A triple is a bit and the next two, and tells only whether any of
// them is set. That can outlast the bits themselves, as where a path's end is given another name.
struct KeyBits {
  Word plain = 0, triples = 0;

  static Word triples_of(Word word) { return word | word >> 1 | word >> 2; }
  Word of(Word word) const { return (word & plain) + (triples_of(word) & triples); }
  void add(Word bits) { plain |= bits, triples |= triples_of(bits); }
};

// What a step does to the states.
class Transition {
 public:
  virtual ~Transition() = default;

  // Adds the successors of a batch of parents, from `first` on: about a hundred successors, or
  // fewer if that is long work. Returns the next parent.
  virtual std::size_t expand(const StateTable& parents, std::size_t first, Brood& brood) const = 0;
  // Gets ready for calls of `expand` from several threads, if it can.
  virtual bool share() { return true; }
  // Sets the bits of a key that may change in the step so far ahead of this one. For any but this
  // one a guess will do. Returns whether there is such a step.
  virtual bool mark_changes(std::size_t ahead, std::span<KeyBits> bits) const = 0;
};

class Shards {
 public:
  // One way to the key of all zeros.
  Shards(std::size_t key_words, Meter& meter);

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
  Integer meet(Transition& step, const Shards& other);

  // Gives each state a count of another length, which is zero until `write` sets it.
  using Recount = std::function<void(std::size_t state, const Word* old_count, Word* count)>;
  void recount(std::size_t count_words, const Recount& write);

 private:
  struct Deal {
    std::size_t shard_of(const Word* key) const;

    std::unique_ptr<Arena> arena;    // For the tables, if there are several.
    std::vector<StateTable> tables;  // A power of two.
    std::vector<KeyBits> mask;       // The bits that decide a key's shard.
  };
  // What a shard has to send in one round of an exchange.
  struct alignas(64) Outbox {
    Outbox(Meter& meter, Arena& arena) : rows(meter, &arena) {}

    Block rows;
    std::vector<std::uint32_t> starts;  // Per new shard, its first row.
    std::size_t next_parent = 0;
  };
  using Take = std::function<void(std::size_t shard, Brood& brood)>;

  std::size_t shards_wanted() const;
  bool may_stay(const Transition& step, std::size_t key_words) const;
  std::vector<KeyBits> lasting_bits(const Transition& step, std::size_t key_words,
                                    std::size_t shards) const;
  void prepare_next(std::size_t shards, std::size_t key_words, std::size_t count_words,
                    const std::function<std::size_t(std::size_t)>& rows_of);

  void run(std::size_t tasks, bool is_shared, const Take& task);
  std::size_t expand(const Transition& step, const StateTable& parents, std::size_t first,
                     Brood& brood);
  void exchange(const Transition& step, bool is_shared);
  std::size_t rows_per_post() const;
  void post(const Transition& step, std::size_t shard, Brood& brood);
  template <std::size_t kKey>
  void sort_into(Outbox& outbox, Brood& brood) const;
  // `scale` is a guess at the shard's final size over what this round brings it.
  void collect(std::size_t shard, double scale, Brood& brood);

  Meter& meter_;
  Deal now_, next_;
  std::size_t size_ = 1;
  bool stays_ = false;  // In this step, each state's successors are in the shard of its own number.
  Arena postage_;
  std::vector<Outbox> outboxes_;
  std::vector<Brood> broods_;  // Per thread.
};

}  // namespace pzl::layered
