% names.pl: the name by which programs know a module of the prelude. See bootstrap.pl.
:- module(names, [declared_name/2]).
:- import_only.

declared_name(Module, Name) :-
    ( '$private'(Module) -> sub_atom(Module, 1, _, 0, Name) ; Name = Module ).
