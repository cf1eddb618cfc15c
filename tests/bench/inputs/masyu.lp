% Masyu on w by h squares.
cell((0..w - 1, 0..h - 1)).
{ right(X, Y) } :- X = 0..w - 2, Y = 0..h - 1.
{ down(X, Y) } :- X = 0..w - 1, Y = 0..h - 2.
on((X, Y), (X + 1, Y)) :- right(X, Y).
on((X, Y), (X, Y + 1)) :- down(X, Y).
visited(P; Q) :- on(P, Q).
:- visited(P), not 2 { on(P, Q); on(Q, P) } 2.
:- clue(X, Y, _), not visited((X, Y)).

level(X, Y) :- right(X - 1, Y), right(X, Y).
upright(X, Y) :- down(X, Y - 1), down(X, Y).
:- clue(X, Y, "W"), not level(X, Y), not upright(X, Y).
:- clue(X, Y, "W"), level(X - 1, Y), level(X + 1, Y).
:- clue(X, Y, "W"), upright(X, Y - 1), upright(X, Y + 1).
:- clue(X, Y, "B"), not level(X - 1, Y), not level(X + 1, Y).
:- clue(X, Y, "B"), not upright(X, Y - 1), not upright(X, Y + 1).

reached(Root) :- Root = #min { (X, Y) : clue(X, Y, _) }.
reached(Q) :- reached(P), on(P, Q).
reached(P) :- reached(Q), on(P, Q).
:- visited(P), not reached(P).

#show on/2.
