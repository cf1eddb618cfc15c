% Tents. The picture's first row and column hold the counts.
cell((1..w - 1, 1..h - 1)).
tree((X, Y)) :- clue(X, Y, "♣").
beside((X, Y), P) :- tree((X, Y)), P = (X - 1, Y; X + 1, Y; X, Y - 1; X, Y + 1), cell(P), not tree(P).
1 { tied(T, P) : beside(T, P) } 1 :- tree(T).
tent(P) :- tied(_, P).
:- tent(P), 2 { tied(T, P) }.
:- tent((X, Y)), tent((X + 1, Y - 1..Y + 1; X, Y + 1)).
:- clue(X, 0, N), not N { tent((X, Y)) } N.
:- clue(0, Y, N), not N { tent((X, Y)) } N.

% With --project, solutions differ only by their tents.
#show tent/1.
