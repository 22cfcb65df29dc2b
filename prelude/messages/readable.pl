% readable.pl: whether a program is sure to give an error as it stands.
%
% pasted_text.pl changes no other. The text is read with nothing run, so all that a directive might
% do counts in its favour: after one, a syntax error must be one that no operator could mend.
:- module(readable, [cannot_load/2, open_program/2]).
:- import_only.

% A first line that starts with # is not part of the program.
open_program(Text, Stream) :-
    open_string(Text, Stream),
    ( sub_atom(Text, 0, _, _, #) -> skip(Stream, 0'\n) ; true ).

cannot_load(Text, Module) :-
    ( mentions_syntax(Text) -> Queries = powerful ; Queries = plain ),
    '$source_module'(Outer),
    setup_call_cleanup(( open_program(Text, Stream), '$set_source_module'(Module) ),
                       meets_error(start, Stream, Text-Queries, Module),
                       ( '$set_source_module'(Outer), close(Stream) )).

mentions_syntax(Text) :-
    member(Word, ['op(', consult, module, load, 'include(', reexport, prolog_flag, conversion]),
    sub_atom(Text, _, _, _, Word).

% The state is start, then known for as long as the operators are, and then unknown.
meets_error(State, Stream, Text-Queries, Module) :-
    '$try_clause'(Stream, Term, Info),
    (   Info = fault(_, _, _, Start)
    ->  (   ( State \== unknown ; is_beyond_operators(Text, Start, Stream) )
        ->  true
        ;   meets_error(unknown, Stream, Text-Queries, Module)
        )
    ;   is_refused(Term, State, Module)
    ->  '$expansion_hooks'(term_expansion, Module, [])
    ;   \+ hides_the_rest(Term),
        ( may_change_syntax(Term, Queries) -> Next = unknown ; next_state(State, Next) ),
        meets_error(Next, Stream, Text-Queries, Module)
    ).

next_state(start, known).
next_state(known, known).
next_state(unknown, unknown).

% The answers of a transcript read as clauses for control constructs, and `1: a.` as one for a
% module. A query at the very top can call only what is defined already.
is_refused(Term, State, Module) :-
    (   \+ callable(Term)
    ->  true
    ;   Term = (?- Goal)
    ->  State == start,
        is_undefined(Goal, Module)
    ;   ( Term = (Head :- _) -> true ; Head = Term ),
        (   Head = Qualifier:_
        ->  \+ atom(Qualifier)
        ;   memberchk(Head, [true, false, _ = _, (_, _), (_ ; _), '|'(_, _)])
        )
    ).

is_undefined(Goal, Module) :-
    callable(Goal),
    functor(Goal, Name, _),
    \+ memberchk(Name, [module, include, if, :]),
    \+ '$resolve'(Module:Goal, _).

hides_the_rest(end_of_file).
hides_the_rest((:- Goal)) :- subsumes_term(if(_), Goal).
hides_the_rest((?- Goal)) :- subsumes_term(if(_), Goal).
hides_the_rest(Clause) :-
    ( Clause = (Qualified :- _) -> true ; Qualified = Clause ),
    strip_module(Qualified, _, Head),
    ( subsumes_term(term_expansion(_, _), Head) ; subsumes_term(term_expansion(_, _, _, _), Head) ).

may_change_syntax((:- Goal), _) :-
    \+ subsumes_term(dynamic(_), Goal),
    \+ subsumes_term(discontiguous(_), Goal).
may_change_syntax((?- Goal), _) :-
    sub_term(Part, Goal),
    subsumes_term([_|_], Part).   % It may name files to load.
may_change_syntax((?- _), powerful).

is_beyond_operators(Text, Start, Stream) :-
    stream_position_data(char_count, Start, From),
    character_count(Stream, To),
    Length is To - From,
    sub_string(Text, From, Length, _, Clause),
    '$tokens'(Clause, Tokens),
    maplist(arg(1), Tokens, Kinds),
    (   Kinds = ['|'|_]
    ;   memberchk(error, Kinds)
    ;   memberchk(end, Kinds)
    ;   nextto(Left, Right, Kinds),
        memberchk(Left, [number, text, variable, ')', ']', '}']),
        memberchk(Right, [number, text, variable])
    ).
