% reader_notes.pl: what the reader has noticed in a clause: typography, and functions on dicts.
:- module(reader_notes, [heed_notes/3]).
:- import_only.

:- use_module(goal_terms).
:- use_module(sources).

% heed_notes(+Notes, +File, -Turns): Turns are the further expansions that the clause needs.
% Fails if it has reported a syntax error.
heed_notes(Notes, File, Turns) :-
    (   Notes = [dots(Ending)|Typography]
    ->  '$function_turn'(Turn),
        Turns = [Turn],
        check_ending(Ending, File)
    ;   Typography-Turns = Notes-[]
    ),
    '$report_typography'(Typography, File).

% `p(X, Y) :- X = Y.q(a).` may be two clauses.
check_ending(Ending, File) :-
    (   Ending = ending(Function, Line, Offset),
        callable(Function),
        source_text(File, Text),
        \+ suggests_dicts(Text),
        \+ is_defined(Function)
    ->  indicator(Function, Name/_),
        End is Offset + 1,
        Place = place(File, Line, Offset, End),
        (   atom(Function)
        ->  '$report'(warning, Place, '$message'(doubtful_dot(Name)))
        ;   '$report'(error, Place, error(syntax_error(mistake(method(Name), "")), _)),
            fail
        )
    ;   true
    ).

suggests_dicts(Text) :-
    member(Sign, ['{', dict, 'Dict', json, '.get(', '.put(', :=]),
    sub_atom(Text, _, _, _, Sign).

is_defined(Function) :-
    compound(Function),
    with_arguments(Function, [_, _], Goal),
    current_module(Module),
    goal_origin(Module:Goal, program).
