% settings.pl: what set_test_options/1 has chosen.
:- module(plunit_settings, [change_settings/1, test_setting/1]).
:- import_only.

:- dynamic test_setting/1.

% No setting changes unless all are good.
change_settings(Options) :-
    must_be(list, Options),
    maplist(check_setting, Options),
    maplist(change_setting, Options).

check_setting(Option) :-
    must_be(ground, Option),
    (   is_setting(Option)
    ->  true
    ;   throw(error(domain_error(global_test_option, Option), context(set_test_options/1, _)))
    ).

is_setting(load(When)) :- memberchk(When, [never, always, normal]).
is_setting(run(When)) :- memberchk(When, [manual, make, make(all)]).
is_setting(silent(Switch)) :- is_of_type(boolean, Switch).
is_setting(sto(Switch)) :- is_of_type(boolean, Switch).
% These allow or ask for nothing that a program could tell from what happens anyway.
is_setting(cleanup(Switch)) :- is_of_type(boolean, Switch).
is_setting(concurrent(Switch)) :- is_of_type(boolean, Switch).
is_setting(jobs(Count)) :- is_of_type(positive_integer, Count).
is_setting(format(Layout)) :- memberchk(Layout, [tty, log]).
is_setting(output(always)).

change_setting(Option) :-
    functor(Option, Name, 1),
    functor(Old, Name, 1),
    '$replace'(test_setting(Old), test_setting(Option)).
