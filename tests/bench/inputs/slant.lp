% Slant on w by h points. Square (X, Y) has its top left corner at point (X, Y).
square(0..w - 2, 0..h - 2).
{ falls(X, Y) } :- square(X, Y).
line((X, Y), (X + 1, Y + 1)) :- falls(X, Y).
line((X + 1, Y), (X, Y + 1)) :- square(X, Y), not falls(X, Y).

:- clue(X, Y, N), not N { line((X, Y), Q); line(Q, (X, Y)) } N.

% A loop would cut the points inside it off from the border, and nothing else can.
reached((0..w - 1, (0; h - 1))).
reached(((0; w - 1), 0..h - 1)).
reached(Q) :- reached(P), line(P, Q).
reached(P) :- reached(Q), line(P, Q).
:- X = 0..w - 1, Y = 0..h - 1, not reached((X, Y)).

#show falls/2.
