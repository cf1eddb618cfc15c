% Tracks. The picture's first row and last column hold the counts. A is on the left, and B below.
field((1..w - 2, 1..h - 2)).
station((X, Y)) :- clue(X, Y, ("A"; "B")).
cell(P) :- field(P).
cell(P) :- station(P).
{ on((X, Y), (X + 1, Y)) } :- cell((X, Y)), cell((X + 1, Y)).
{ on((X, Y), (X, Y + 1)) } :- cell((X, Y)), cell((X, Y + 1)).
laid(P; Q) :- on(P, Q).
:- station(P), not 1 { on(P, Q); on(Q, P) } 1.
:- field(P), laid(P), not 2 { on(P, Q); on(Q, P) } 2.

:- clue(X, Y, ("─"; "┐"; "┘")), not on((X - 1, Y), (X, Y)).
:- clue(X, Y, ("─"; "┌"; "└")), not on((X, Y), (X + 1, Y)).
:- clue(X, Y, ("│"; "└"; "┘")), not on((X, Y - 1), (X, Y)).
:- clue(X, Y, ("│"; "┌"; "┐")), not on((X, Y), (X, Y + 1)).
:- clue(X, 0, N), not N { laid((X, Y)) : field((X, Y)) } N.
:- clue(w - 1, Y, N), not N { laid((X, Y)) : field((X, Y)) } N.

reached((X, Y)) :- clue(X, Y, "A").
reached(Q) :- reached(P), on(P, Q).
reached(P) :- reached(Q), on(P, Q).
:- laid(P), not reached(P).

#show on/2.
