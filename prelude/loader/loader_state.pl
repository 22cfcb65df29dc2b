% loader_state.pl: what has been loaded, and what is being loaded.
%
% An Owner is a file that was consulted. The clauses of the files that it includes belong to it.
:- module(loader_state,
          [ loaded/2, included/2, read_at/3, reading/2, postponed/3, unchecked/2, scattered/2,
            chosen_flag/3, directive_place/1, unfinished/1, find_from_here/2, forget/1,
            asked_with/1, lacks/2, style_owner/1, copy_styles/2,
            remember/1, withdraw/1, withdraw_all/1, within/2,
            other_languages/0
          ]).
:- import_only.

:- use_module(source_files).

:- meta_predicate within(+, 0).
:- dynamic
    directive_place/1,  % Place: innermost first
    asked_with/1,       % Options: of load_files/2, innermost first
    other_languages/0,  % Some library in use has terms of its own: see load_hooks.pl
    loaded/2,           % File, Module: the one that asked for it
    unfinished/1,       % File: its load is under way, or was stopped
    included/2,         % File, Owner
    read_at/3,          % File, Time, Encoding: when it had last been modified; what was asked for
    reading/2,          % File, Owner: innermost first
    postponed/3,        % Owner, Goal, Place
    chosen_flag/3,      % Owner, Flag, Value: of double_quotes and back_quotes, oldest first
    unchecked/2,        % Style, Owner
    lacks/2,            % File, Feature: one that Hornlet leaves out, as its load has been told
    scattered/2.        % Module:Name/Arity, Owner: already warned about

% Only the module that owns a predicate of the prelude may change it.
remember(Fact) :- assertz(Fact).
withdraw(Fact) :- retract(Fact).
withdraw_all(Fact) :- retractall(Fact).

% Runs Goal with Fact as the first of its kind.
within(Fact, Goal) :-
    functor(Fact, Name, Arity),
    functor(First, Name, Arity),
    setup_call_cleanup(asserta(Fact), once(Goal), once(retract(First))).

find_from_here(Specification, File) :-
    (   reading(Current, _)
    ->  true
    ;   Current = []
    ),
    find_source(Specification, Current, File).

% Whose settings of style_check/1 are in force. Outside any file that is [].
style_owner(Owner) :-
    ( reading(_, Current) -> Owner = Current ; Owner = [] ).

copy_styles(From, To) :-
    findall(Style, unchecked(Style, From), Styles),
    '$hold',
    retractall(unchecked(_, To)),
    forall(member(Style, Styles), assertz(unchecked(Style, To))),
    '$lift'.

forget(File) :-
    '$hold',
    (   retract(loaded(File, _))
    ->  '$unload'(File),
        abolish_all_tables,
        forall(retract(included(Part, File)), ( '$unload'(Part), retractall(lacks(Part, _)) )),
        retractall(unfinished(File)),
        retractall(postponed(File, _, _)),
        retractall(chosen_flag(File, _, _)),
        retractall(unchecked(_, File)),
        retractall(lacks(File, _)),
        retractall(scattered(_, File))
    ;   true
    ),
    '$lift'.
