include "global_cardinality.mzn";

int: g;
int: s;
int: w;
set of int: Player = 0..g * s - 1;
array[1..w, Player] of var 0..g - 1: group;

constraint forall(k in 1..w)(
  global_cardinality([group[k, p] | p in Player], [j | j in 0..g - 1], [s | j in 1..g]));
constraint forall(p, q in Player where p < q)(sum(k in 1..w)(group[k, p] = group[k, q]) <= 1);
constraint forall(p in Player)(group[1, p] = p div s);
constraint forall(k in 2..w, p in 0..s - 1)(group[k, p] = p);

solve :: int_search(array1d(group), input_order, indomain_min) satisfy;
output [];
