% check_calls.pl: calls that cannot work, for want of a predicate or of arguments for a format.
:- module(check_calls, [call_finding/3, forget_made/0]).
:- import_only.

:- use_module(check_goals).
:- use_module(check_terms).
:- use_module(expansion_hooks).
:- use_module(goal_terms).

:- dynamic made/2, anything_made/0.    % Name, Arity

call_finding(Start, GoalLayout, Finding) :-
    forall(made_at_run_time(What), note_made(What)),
    written(Start, Context, Term, Layout, _),
    is_loaded_as_written(Context, Term),
    goal_in(Context, Term, Layout, call(Module, Goal, Added, Setting), GoalLayout),
    Setting \== caught,
    (   '$resolve'(Module:Goal, Owner)
    ->  \+ written_clause(format/_, Owner, _, _),
        format_finding(Goal, Finding)
    ;   indicator(Goal, Indicator),
        \+ may_be_made(Indicator),
        \+ expanded_away(goal_expansion, Module, Goal),
        ( Added-Term = 2-(_ --> _) -> Kind = grammar ; Kind = plain ),
        Finding = undefined(Module, Indicator, Added, Kind)
    ).

forget_made :-
    sig_atomic(( retractall(made(_, _)), retractall(anything_made) )).

note_made(anything) :-
    assertz(anything_made).
note_made(Name/Arity) :-
    assertz(made(Name, Arity)).

may_be_made(Name/Arity) :-
    ( anything_made -> true ; made(Name, Arity) ).

is_loaded_as_written(Module, Term) :-
    \+ expanded_away(term_expansion, Module, Term).

expanded_away(Name, Module, Term) :-
    '$expansion_hooks'(Name, Module, Turns),
    member(Turn, Turns),
    hook_goal(Name, Turn, Term-_, _, Hook),
    '$clause_source'(Hook, _, _, _, _).

% made_at_run_time(-What): Name/Arity may exist by the time it is called, or `anything` may. After
% an error in loading, a definition may be missing only because of that error.
made_at_run_time(anything) :-
    ( had_error ; current_prolog_flag(unknown, fail) ).
made_at_run_time(What) :-
    (   written(_, Module, Term, Layout, _),
        goal_in(Module, Term, Layout, call(_, Goal, _, Setting), _)
    ;   in_other_language(Term),
        sub_term(Goal, Term),
        Goal \= [_|_]
    ),
    compound(Goal),
    compound_name_arguments(Goal, Name, [Argument|_]),
    (   memberchk(Name, [assert, asserta, assertz, retractall, predicate_property])
    ->  clause_indicator(Argument, What)
    ;   memberchk(Name, [dynamic, current_predicate])
    ->  mentioned_indicator(Argument, What)
    ;   memberchk(Name, [consult, reconsult, '[|]', ensure_loaded, use_module, load_files])
    ->  \+ ( Term = (:- _), Setting == plain, ground(Argument) ),
        What = anything
    ;   Goal = set_prolog_flag(unknown, _),
        What = anything
    ).

clause_indicator(Clause, What) :-
    (   var(Clause)
    ->  What = anything
    ;   ( Clause = _:Part ; Clause = (Part :- _) )
    ->  clause_indicator(Part, What)
    ;   indicator(Clause, What)
    ).

mentioned_indicator(Term, What) :-
    (   \+ ground(Term)
    ->  What = anything
    ;   sub_term(Part, Term),
        (   Part = _/_
        ->  What = Part
        ;   Part = Name//Visible,
            integer(Visible),
            Arity is Visible + 2,
            What = Name/Arity
        )
    ).

format_finding(Goal, format_arguments(Wanted, Given)) :-
    (   Goal = format(Format)
    ->  Arguments = []
    ;   Goal = format(Format, Arguments)
    ->  true
    ;   Goal = format(_, Format, Arguments)
    ),
    ( atom(Format) ; string(Format) ),
    nonvar(Arguments),
    (   is_list(Arguments)
    ->  length(Arguments, Given)
    ;   Arguments \= [_|_],
        Given = 1
    ),
    string_chars(Format, Characters),
    phrase(format_needs(0, Wanted), Characters),
    Wanted =\= Given.

% Fails at a directive that it does not know.
format_needs(Before, Count) -->
    (   [~]
    ->  column_argument(Column),
        ( [:] -> [] ; [] ),
        [Letter],
        { directive_needs(Letter, Own), After is Before + Column + Own },
        format_needs(After, Count)
    ;   [_]
    ->  format_needs(Before, Count)
    ;   { Count = Before }
    ).

column_argument(Count) -->
    (   [*]
    ->  { Count = 1 }
    ;   ['`', _]
    ->  { Count = 0 }
    ;   [Digit],
        { char_type(Digit, digit) }
    ->  column_argument(Count)
    ;   { Count = 0 }
    ).

directive_needs(Letter, Count) :-
    member(Letters-Count, ['~nNt|+'-0, 'acdDefgiIkpqrRsw@'-1, 'W'-2]),
    sub_atom(Letters, _, 1, _, Letter),
    !.
