% clause_advice.pl: better help for a message of the loader, from the text around the clause.
:- module(clause_advice, [clause_advice/3]).
:- import_only.

:- use_module(goal_terms).
:- use_module(repair_text).
:- use_module(sources).
:- use_module(spelling).

% clause_advice(+Message, +Place, -Helps): fails if the message's usual help is the best there is.
clause_advice('$message'(singletons(Singletons)), Place, [help(Help)]) :-
    clause_around(Place, Start),
    read_again(Start, Clause, _, Bindings),
    findall(Name, member(Name = _, Bindings), Names),
    (   member(Truth-Atom, ['True'-true, 'False'-false]),
        memberchk(Truth, Singletons)
    ->  Help = "a capital letter starts a variable: write ~w"-[code(Atom)]
    ;   reverse(Singletons, Backwards),
        member(Slip, Backwards),
        closest_name(Slip, Names, Meant),
        \+ are_of_a_series(Slip, Meant)
    ->  Help = "if ~w is a misspelling of ~w, spell them alike"-[code(Slip), code(Meant)]
    ;   \+ is_rule(Clause),
        \+ continues_a_rule(Start),
        Singletons = [Name|_],
        atom_length(Name, Length),
        Length > 2
    ->  downcase_atom(Name, Lower),
        Help = "a capital letter starts a variable: write ~w for a name, or `_` for any value"-
               [code(Lower)]
    ).
clause_advice('$message'(comma_in_head), Place, Helps) :-
    early_stop_helps(Place, Helps).
clause_advice(error(permission_error(modify, static_procedure, Qualified), _), Place, Helps) :-
    read_again(Place, Clause, _, _),
    callable(Clause),
    indicator(Clause, Name/Arity),
    strip_module(Qualified, _, Indicator),
    Indicator == Name/Arity,
    (   early_stop_helps(Place, Helps)
    ->  true
    ;   Helps = [help(Help)],
        fact_help(Clause, Help)
    ).
clause_advice('$message'(discontiguous(_)), Place, Helps) :-
    read_again(Place, Clause, _, _),
    \+ is_rule(Clause),
    early_stop_helps(Place, Stop),
    append(Stop, [help("if it is a fact, move it next to the others")], Helps).

fact_help(Fact, "to run it as the file loads, put `:-` before it") :-
    indicator(Fact, Name/_),
    memberchk(Name, [dynamic, discontiguous, initialization, use_module, consult, op, write, nl,
                     set_prolog_flag, ensure_loaded, module, assertz, asserta, '[|]', format]).
fact_help(Fact, Help) :-
    ( Fact = (Left = _) ; Fact = (Left is _) ),
    (   compound(Left)
    ->  mistake_text(equation, "", _, [help(Help)])
    ;   Help = "a file has no variables of its own: state a fact, as in `limit(10).`"
    ).
fact_help((_ -> _), "write `-->` for a grammar rule, or `Head :- Goals` for any other").

is_rule(Clause) :-
    compound(Clause),
    compound_name_arity(Clause, Name, _),
    memberchk(Name, [:-, -->, =>, ?-]).

% Names such as Row1 and Row2, or Item and Items, differ on purpose.
are_of_a_series(First, Second) :-
    maplist(series_stem, [First, Second], [Stem, Stem]).

series_stem(Name, Stem) :-
    split_string(Name, "", "0123456789s_", [Stem]).

early_stop_helps(Place, [help(Help)]) :-
    continues_a_rule(Place),
    Help = "if this is part of the rule above, change the full stop before it to a comma".

% The clause is indented under a rule that is not.
continues_a_rule(place(Source, _, Offset, _)) :-
    text_before(Source, Offset, 2000, Text),
    split_string(Text, "\n", "", Lines),
    reverse(Lines, [Indent|Above]),
    Indent \== "",
    member(Line, [Indent|Above]),
    sub_atom(Line, 0, 1, _, First),
    char_type(First, alpha),
    !,
    sub_string(Line, _, _, _, ":-").
