% Net on w by h tiles.
{ on((X, Y), (X + 1, Y)) } :- X = 0..w - 2, Y = 0..h - 1.
{ on((X, Y), (X, Y + 1)) } :- X = 0..w - 1, Y = 0..h - 2.
pipes("o", 1; "I", 2; "L", 2; "T", 3).
:- clue(X, Y, T), pipes(T, N), not N { on((X, Y), Q); on(Q, (X, Y)) } N.
:- clue(X, Y, "I"), 1 { on((X - 1, Y), (X, Y)); on((X, Y), (X + 1, Y)) } 1.
:- clue(X, Y, "L"), not 1 { on((X - 1, Y), (X, Y)); on((X, Y), (X + 1, Y)) } 1.

% The tiles have just the pipes for a tree, so one network has no loop.
reached((0, 0)).
reached(Q) :- reached(P), on(P, Q).
reached(P) :- reached(Q), on(P, Q).
:- clue(X, Y, _), not reached((X, Y)).

#show on/2.
