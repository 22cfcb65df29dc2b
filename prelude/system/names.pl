% names.pl: the $ that keeps the prelude's own modules and predicates out of a program's way.
:- module(names, [is_hidden/1, declared_name/2]).
:- import_only.

is_hidden(Name) :-
    sub_atom(Name, 0, _, _, $).

% declared_name(+Module, ?Name): the name that programs know Module by. See bootstrap.pl.
declared_name(Module, Name) :-
    ( atom_concat($, Plain, Module) -> Name = Plain ; Name = Module ).
