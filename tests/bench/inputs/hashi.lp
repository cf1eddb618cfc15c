% Hashi. An island's partners are the next islands to the right and below.
across(X, U, Y) :- clue(X, Y, _), U = #min { A : clue(A, Y, _), A > X }, U < w.
down(X, Y, V) :- clue(X, Y, _), V = #min { B : clue(X, B, _), B > Y }, V < h.
edge((X, Y), (U, Y)) :- across(X, U, Y).
edge((X, Y), (X, V)) :- down(X, Y, V).
{ bridge(P, Q, 1) } :- edge(P, Q).
{ bridge(P, Q, 2) } :- bridge(P, Q, 1).

:- clue(X, Y, N), not N { bridge((X, Y), Q, K); bridge(Q, (X, Y), K) } N.
:- across(A, B, Y), X = A + 1..B - 1, down(X, C, D), C < Y, Y < D,
   bridge((A, Y), (B, Y), 1), bridge((X, C), (X, D), 1).

reached(Root) :- Root = #min { (X, Y) : clue(X, Y, _) }.
reached(Q) :- reached(P), bridge(P, Q, 1).
reached(P) :- reached(Q), bridge(P, Q, 1).
:- clue(X, Y, _), not reached((X, Y)).

#show bridge/3.
