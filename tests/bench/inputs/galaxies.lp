% Galaxies. The w by h picture is at twice the scale: square (X, Y) has its centre at (2X, 2Y).
cell((0..w / 2, 0..h / 2)).
next((X, Y), (U, V)) :- cell((X, Y)), (U, V) = (X - 1, Y; X + 1, Y; X, Y - 1; X, Y + 1), cell((U, V)).
core((A, B), (A / 2..(A + 1) / 2, B / 2..(B + 1) / 2)) :- clue(A, B, _).

% A square may belong to a star if it and its image can be reached without crossing another star.
free(S, P) :- core(S, P).
free((A, B), (X, Y)) :- free((A, B), P), next(P, (X, Y)), cell((A - X, B - Y)),
                        not core(_, (X, Y)), not core(_, (A - X, B - Y)).
1 { held(S, P) : free(S, P) } 1 :- cell(P).
:- held((A, B), (X, Y)), not held((A, B), (A - X, B - Y)).

reached(S, P) :- core(S, P).
reached(S, Q) :- reached(S, P), next(P, Q), held(S, Q).
:- held(S, P), not reached(S, P).

#show held/2.
