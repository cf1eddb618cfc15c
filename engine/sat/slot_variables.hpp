// The literals that spell a solution, and the rules that every puzzle has.
#pragma once

#include "engine/model/part.hpp"
#include "engine/sat/domains.hpp"
#include "engine/sat/sums.hpp"

namespace pzl::sat {

// Each slot is a number. That of a cover slot has the live placements, and kBare, as its values.
class SlotVariables {
 public:
  // The unknowns that are `binary` have no gaps between their live values. If they are `spelt`, the
  // first variables are one per live value of each unknown, and then one per placement.
  SlotVariables(const Model& model, Sums& sums, Domains domains, std::vector<bool> binary,
                bool spelt);

  // Adds the next slot, tile or piece, with its rules. Returns false if none was left.
  bool add_next();

  // A slot has no live value. It then has no number either, and the clauses cannot hold.
  bool is_hopeless() const { return is_hopeless_; }
  const Domains& domains() const { return domains_; }
  Number& number(SlotId slot) const { return *of_slot_[slot]; }
  Literal literal(const Choice& choice);
  Assignment read(const Holds& holds) const;

 private:
  void add_placements();
  Number& unknown_number(SlotId slot);
  Number& cover_number(SlotId slot);
  Number& one_of(std::vector<Integer> values, Literals literals);
  void require_tile(SlotValue tile);
  void require_piece(PieceId piece);

  const Model& model_;
  Sums& sums_;
  Numbers& numbers_;
  Circuit& circuit_;
  Domains domains_;
  std::vector<bool> binary_;
  bool spelt_, is_hopeless_;
  std::size_t added_ = 0;
  Literal next_spelt_ = 1;
  PlacementId next_placement_{0};
  std::vector<Number*> of_slot_;
  Literals placed_;  // Per placement.
};

}  // namespace pzl::sat
