% The benchmark of CHR, at any size.
:- ensure_loaded('../solvers/chr_union_find').

union_find(Size) :- components(Size, Count), Count < Size.
