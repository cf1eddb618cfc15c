% Nurikabe on w by h squares.
cell((0..w - 1, 0..h - 1)).
next((X, Y), (U, V)) :- cell((X, Y)), (U, V) = (X - 1, Y; X + 1, Y; X, Y - 1; X, Y + 1), cell((U, V)).
land((X, Y)) :- clue(X, Y, _).
{ land(P) } :- cell(P).
sea(P) :- cell(P), not land(P).
:- sea((X, Y)), sea((X + 1, Y)), sea((X, Y + 1)), sea((X + 1, Y + 1)).

near((X, Y), (U, V)) :- clue(X, Y, N), cell((U, V)), |X - U| + |Y - V| < N, not clue(U, V, _).
island((X, Y), (X, Y)) :- clue(X, Y, _).
island(C, Q) :- island(C, P), next(P, Q), near(C, Q), land(Q).
:- island(C, P), next(P, Q), land(Q), not island(C, Q).
:- land(P), not 1 { island(C, P) } 1.
:- clue(X, Y, N), not N { island((X, Y), P) } N.

% The neighbours of a 1 are sea, so one of those is a fixed root.
reached(Root) :- Root = #min { P : clue(X, Y, 1), next((X, Y), P) }.
reached(Q) :- reached(P), next(P, Q), sea(Q).
:- sea(P), not reached(P).

#show land/1.
