% Fillomino on w by h squares, with the numbers 1 to 9.
cell((0..w - 1, 0..h - 1)).
edge((X, Y), (X + 1, Y)) :- cell((X, Y)), cell((X + 1, Y)).
edge((X, Y), (X, Y + 1)) :- cell((X, Y)), cell((X, Y + 1)).
next(P, Q; Q, P) :- edge(P, Q).
given((X, Y), N) :- clue(X, Y, N).
value(P, N) :- given(P, N).
1 { value(P, 1..9) } 1 :- cell(P), not given(P, _).
same(P, Q; Q, P) :- edge(P, Q), value(P, N), value(Q, N).

% A patch is counted from each of its clues.
near((X, Y), (U, V)) :- clue(X, Y, N), cell((U, V)), |X - U| + |Y - V| < N, not other((U, V), N).
other(P, N) :- given(P, M), N = 1..9, N != M.
member(P, P) :- given(P, _).
member(P, R) :- member(P, Q), same(Q, R), near(P, R).
:- member(P, Q), same(Q, R), not near(P, R).
:- given(P, N), not N { member(P, Q) } N.
clued(Q) :- member(_, Q).

% A patch with no clue is counted from each of its squares. It lies within the empty squares.
within(P, P, 0) :- cell(P), not given(P, _).
within(P, R, D + 1) :- within(P, Q, D), next(Q, R), not given(R, _), D < 8.
close(P, Q) :- within(P, Q, _).
hidden(P, P) :- close(P, P), not clued(P).
hidden(P, R) :- hidden(P, Q), same(Q, R), close(P, R).
:- hidden(P, Q), same(Q, R), not close(P, R).
:- hidden(P, P), value(P, N), not N { hidden(P, Q) } N.

#show value/2.
