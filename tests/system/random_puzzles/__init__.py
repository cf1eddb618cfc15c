"""Small random puzzles, solved by a brute force that shares nothing with pzl.

lattices     geometry, in other coordinates than the built-in lattices use
board        a board, its lists of cells, and pictures
wrapping     a board whose edges are joined
networks     what rules about links and regions mean
pieces       pieces, their placements, and every packing
expressions  expressions, each with its text and its meaning
rules        statements made of them
line_rules   the same for links, regions, rays and clues
symmetry     classes of solutions, by enumerating and grouping
puzzle       puts them together
colouring    graph colourings
featured     puzzles that are sure to have a certain feature
lined        puzzles with links or regions, or that wrap
classics     sacks, shops, rulers and the like, which engines may have reasoning of their own for
extended     gives a puzzle helpers, an objective, `show` lines and pieces as givens
making       has `pzl make` put givens in a puzzle, and judges them
hints        puzzles with few solutions, and the check of a path of hints
trial        runs pzl on a puzzle and compares
"""
