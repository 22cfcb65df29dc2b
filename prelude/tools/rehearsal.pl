% rehearsal.pl: running a goal again without anybody seeing it.
%
% What the goal prints is dropped. Whatever else would leave a trace, or take some input, must not
% be run at all, and a goal counts as such unless it is known not to.
:- module(rehearsal, [unheard/1, goal_effect/2]).
:- import_only.
:- use_module(goal_terms).

:- meta_predicate unheard(0).

% unheard(:Goal): as once/1, with the standard streams and the current ones leading nowhere.
unheard(Goal) :-
    setup_call_cleanup(
        (   current_input(Input),
            current_output(Output),
            open_string("", Empty),
            open_null_stream(Null),
            maplist(divert, [user_input, user_output, user_error], [Empty, Null, Null], Usual),
            set_input(Empty),
            set_output(Null)
        ),
        once(Goal),
        (   maplist(divert, [user_input, user_output, user_error], Usual, _),
            set_input(Input),
            set_output(Output),
            close(Empty),
            close(Null)
        )).

divert(Alias, Stream, Before) :-
    once(stream_property(Before, alias(Alias))),
    set_stream(Stream, alias(Alias)).

% goal_effect(+Module:Goal, -Effect), of a goal that is not the program's own. Effect is none,
% chance if the same call may go otherwise next time, or lasting.
goal_effect(Module:Goal, Effect) :-
    functor(Goal, Name, _),
    (   '$resolve'(Module:Goal, Owner),
        \+ is_harmless(Name, Owner, Module:Goal)
    ->  Effect = lasting
    ;   is_chance(Name, Goal)
    ->  Effect = chance
    ;   Effect = none
    ).

is_harmless(Name, Owner, Module:Goal) :-
    (   memberchk(Name, [retract, retractall])
    ->  arg(1, Goal, Head),
        Head \= (_ :- _),
        catch('$predicate'(Module:Head, dynamic, true), error(_, _), fail),
        \+ clause(Module:Head, _)
    ;   memberchk(Name, [write, writeln, writeq, print, format, nl, tab, put_char, flush_output])
    ->  \+ ( Goal =.. [_, Stream|_],
             is_stream(Stream),
             \+ memberchk(Stream, [user_output, user_error])
           )
    ;   Owner == system
    ->  atomic_list_concat(Words, '_', Name),
        \+ ( member(Word, Words), lasting_word(Word), \+ memberchk(attr, Words) )
    ;   memberchk(Owner, ['$control', '$lists', '$apply', '$solutions', '$aggregate', '$assoc',
                          '$pairs', '$ordsets', '$sort', '$yall', '$grammar', '$text', '$dif',
                          '$characters', '$error', '$random', '$heaps', '$variables', '$dcg_basics',
                          '$solution_sequences', '$collected_output'])
    ->  true
    ;   sub_atom(Name, 0, _, _, #)
    ->  true
    ;   memberchk(Name, [plus, in, ins, label, labeling, all_different, all_distinct, get_time])
    ->  true
    ;   '$predicate'(Owner:Goal, tabled, true)
    ).

% In the names of the built-ins that are written in C.
lasting_word(Word) :-
    memberchk(Word, [assert, asserta, assertz, nb, read, get, peek, put, write, stream, set, open,
                     close, file, directory, sleep, op, prompt, abolish]).

is_chance(Name, Goal) :-
    (   is_arithmetic(Goal)
    ->  '$size'(Goal, 1000, _),
        sub_term(Part, Goal),
        callable(Part),
        functor(Part, Function, _)
    ;   Function = Name
    ),
    (   sub_atom(Function, 0, _, _, rand)
    ;   memberchk(Function, [maybe, cputime, realtime, get_time, setarg, b_setval])
    ),
    !.
