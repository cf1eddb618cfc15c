% Palisade on w by h squares, with plots of 10.
cell((0..w - 1, 0..h - 1)).
edge((X, Y), (X + 1, Y)) :- cell((X, Y)), cell((X + 1, Y)).
edge((X, Y), (X, Y + 1)) :- cell((X, Y)), cell((X, Y + 1)).
{ join(P, Q) } :- edge(P, Q).
open(P, Q; Q, P) :- join(P, Q).
:- clue(X, Y, N), not 4 - N { open((X, Y), Q) } 4 - N.

% No fence ends at a corner inside the field.
:- X = 0..w - 2, Y = 0..h - 2,
   3 { join((X, Y), (X + 1, Y)); join((X, Y + 1), (X + 1, Y + 1));
       join((X, Y), (X, Y + 1)); join((X + 1, Y), (X + 1, Y + 1)) } 3.

% A plot is counted from its first square.
near((X, Y), (U, V)) :- cell((X, Y)), cell((U, V)), (X, Y) < (U, V), |X - U| + |Y - V| < 10.
{ plot(P, P) } :- cell(P).
plot(P, R) :- plot(P, Q), open(Q, R), near(P, R).
:- plot(P, Q), open(Q, R), not plot(P, R).
:- plot(P, Q), plot(P, R), edge(Q, R), not join(Q, R).
:- plot(P, P), not 10 { plot(P, Q) } 10.
:- cell(Q), not plot(_, Q).

#show join/2.
