% Slitherlink on w by h squares. Square (X, Y) has its top left corner at point (X, Y).
point((0..w, 0..h)).
edge((X, Y), (X + 1, Y)) :- X = 0..w - 1, Y = 0..h.
edge((X, Y), (X, Y + 1)) :- X = 0..w, Y = 0..h - 1.
{ on(P, Q) } :- edge(P, Q).

:- clue(X, Y, N), not N { on((X, Y), (X + 1, Y)); on((X, Y + 1), (X + 1, Y + 1));
                          on((X, Y), (X, Y + 1)); on((X + 1, Y), (X + 1, Y + 1)) } N.

visited(P) :- on(P, _).
visited(Q) :- on(_, Q).
:- visited(P), not 2 { on(P, Q); on(Q, P) } 2.

% The loop passes every corner of a 3, so one of those is a fixed root.
reached(Root) :- Root = #min { (X, Y) : clue(X, Y, 3) }.
reached(Q) :- reached(P), on(P, Q).
reached(P) :- reached(Q), on(P, Q).
:- visited(P), not reached(P).

#show on/2.
