// Counts n queens with three bit masks, and uses the mirror to search half of the boards.
// Compile with -DSIDE=n, for an n from 2 to 31.
#include <cstdio>

#ifndef SIDE
#define SIDE 8
#endif

constexpr unsigned whole_row = (1U << SIDE) - 1;
constexpr unsigned half_row = (1U << SIDE / 2) - 1;

// `open` has the squares to try in this row. The other masks have the columns that are still free,
// and the squares of this row that are attacked along each kind of diagonal.
template <int RowsLeft>
long count(unsigned open, unsigned columns, unsigned rising, unsigned falling) {
  if constexpr (RowsLeft == 1) {
    return open != 0;
  } else {
    long total = 0;
    for (; open; open &= open - 1) {
      const unsigned queen = open & -open;
      const unsigned up = (rising | queen) << 1;
      const unsigned down = (falling | queen) >> 1;
      if (const unsigned next = (columns ^ queen) & ~(up | down)) {
        total += count<RowsLeft - 1>(next, columns ^ queen, up, down);
      }
    }
    return total;
  }
}

int main() {
  long half = count<SIDE>(half_row, whole_row, 0, 0);
  if constexpr (SIDE % 2 == 1) {
    // The mirror leaves a first queen in the middle where it is, so the second row decides.
    const unsigned middle = half_row + 1;
    half += count<SIDE - 1>(half_row >> 1, whole_row ^ middle, middle << 1, middle >> 1);
  }
  std::printf("%ld\n", 2 * half);
}
