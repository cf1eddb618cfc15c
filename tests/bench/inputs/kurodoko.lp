% Kurodoko on w by h squares.
cell((0..w - 1, 0..h - 1)).
way(1, 0; -1, 0; 0, 1; 0, -1).
next((X, Y), (X + A, Y + B)) :- cell((X, Y)), way(A, B), cell((X + A, Y + B)).
clear((X, Y)) :- clue(X, Y, _).
{ clear(P) } :- cell(P).
:- next(P, Q), P < Q, not clear(P), not clear(Q).

sees((X, Y), A, B, 0) :- clue(X, Y, _), way(A, B).
sees((X, Y), A, B, D + 1) :- sees((X, Y), A, B, D), clue(X, Y, N), D < N,
                             clear((X + A * (D + 1), Y + B * (D + 1))).
:- clue(X, Y, N), not N - 1 { sees((X, Y), A, B, D) : D > 0, D = 1..N, way(A, B) } N - 1.

reached(Root) :- Root = #min { (X, Y) : clue(X, Y, _) }.
reached(Q) :- reached(P), next(P, Q), clear(Q).
:- clear(P), not reached(P).

#show clear/1.
