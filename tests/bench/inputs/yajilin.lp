% Yajilin on w by h squares. A clue is a pair of a number and an arrow.
cell((X, Y)) :- X = 0..w - 1, Y = 0..h - 1, not clue(X, Y, _).
edge((X, Y), (X + 1, Y)) :- cell((X, Y)), cell((X + 1, Y)).
edge((X, Y), (X, Y + 1)) :- cell((X, Y)), cell((X, Y + 1)).
{ shaded(P) } :- cell(P).
{ on(P, Q) } :- edge(P, Q).
:- edge(P, Q), shaded(P), shaded(Q).
:- on(P, Q), shaded((P; Q)).
:- cell(P), not shaded(P), not 2 { on(P, Q); on(Q, P) } 2.

:- clue(X, Y, (N, "→")), not N { shaded((U, Y)) : U = X + 1..w - 1 } N.
:- clue(X, Y, (N, "←")), not N { shaded((U, Y)) : U = 0..X - 1 } N.
:- clue(X, Y, (N, "↓")), not N { shaded((X, V)) : V = Y + 1..h - 1 } N.
:- clue(X, Y, (N, "↑")), not N { shaded((X, V)) : V = 0..Y - 1 } N.

% One of two neighbours is on the loop, and serves as its root.
first(P, Q) :- (P, Q) = #min { (A, B) : edge(A, B) }.
reached(P) :- first(P, _), not shaded(P).
reached(Q) :- first(P, Q), shaded(P).
reached(Q) :- reached(P), on(P, Q).
reached(P) :- reached(Q), on(P, Q).
:- cell(P), not shaded(P), not reached(P).

#show on/2.
