% load_options.pl: checking the options of load_files/2.
%
% An option that is not here tunes only what Hornlet lacks, such as messages and compiled files.
:- module(load_options, [checked_options/3]).
:- import_only.

% checked_options(+Given, +Files, -Options): each of Options is in the form Name(Value).
checked_options(Given, Files, Options) :-
    must_be(list, Given),
    maplist(checked_option(Files), Given, Options).

checked_option(Files, Given, Option) :-
    must_be(nonvar, Given),
    ( Given = (Name = Value), atom(Name) -> Option =.. [Name, Value] ; Option = Given ),
    (   value_type(Option, Checked, Type)
    ->  must_be(Type, Checked)
    ;   is_refused(Option, Files)
    ->  throw(error(domain_error(load_files_option, Option),
                    context(load_files/2, 'Hornlet does not have this option')))
    ;   true
    ).

value_type(if(When), When, oneof([true, changed, not_loaded, exists])).
value_type(module(Module), Module, atom).
value_type(dialect(Dialect), Dialect, oneof([swi])).
value_type(must_be_module(Value), Value, boolean).
value_type(scope_settings(Value), Value, boolean).
value_type(redefine_module(Value), Value, oneof([true, false])).

is_refused(format(qlf), _).
is_refused(sandboxed(true), _).
is_refused(check_script(false), _).
is_refused(derived_from(_), _).
is_refused(expand(true), Files) :-
    '$has_wildcard'(Files).
