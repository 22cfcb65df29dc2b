% grammar.pl: grammar rules, as clauses with two more arguments: the input, and what is left of it.
%
%     greeting --> [hello], name.
%     greeting(Input, Rest) :- Input = [hello|Next], name(Next, Rest).
%
% The build translates the prelude's own rules with this file, so it has none itself and calls
% nothing from the library.
:- module(grammar, [dcg_translate_rule/2, phrase/2, phrase/3, call_dcg/3]).

:- meta_predicate phrase(//, ?), phrase(//, ?, ?), call_dcg(//, ?, ?).

%!  dcg_translate_rule(+Rule, -Clause) is det.
%   Clause is the ordinary clause that the grammar rule Rule stands for.
dcg_translate_rule((Left --> Body), (Head :- Goal)) :-
    (   nonvar(Left),
        Left = (Nonterminal, Pushback)
    ->  head(Nonterminal, Input, Rest, Head),
        body(Body, Input, Unread, Parse),
        body(Pushback, Rest, Unread, Push),
        Goal = (Parse, Push)
    ;   head(Left, Input, Rest, Head),
        body(Body, Input, Rest, Goal)
    ).

head(Nonterminal, _, _, _) :-
    var(Nonterminal),
    !,
    throw(error(instantiation_error, _)).
head(Module:Nonterminal, Input, Rest, Module:Head) :-
    !,
    head(Nonterminal, Input, Rest, Head).
head(Nonterminal, _, _, _) :-
    construct(Nonterminal),
    !,
    throw(error(permission_error(define, dcg_nonterminal, Nonterminal), _)).
head(Nonterminal, Input, Rest, Head) :-
    nonterminal(Nonterminal, Input, Rest, Head).

% What body/4 gives a meaning of its own.
construct((_, _)).
construct((_ ; _)).
construct('|'(_, _)).
construct((_ -> _)).
construct((_ *-> _)).
construct(\+ _).
construct(!).
construct({}).
construct({_}).
construct([]).
construct([_|_]).
construct(_:_).

% Rest is unified only after a cut or a goal in braces, so that it cannot change what they do.
body(Body, Input, Rest, phrase(Body, Input, Rest)) :-
    var(Body),
    !.
body((First, Second), Input, Rest, (FirstGoal, SecondGoal)) :-
    !,
    body(First, Input, Next, FirstGoal),
    body(Second, Next, Rest, SecondGoal).
body((Either ; Or), Input, Rest, (EitherGoal ; OrGoal)) :-
    !,
    body(Either, Input, Rest, EitherGoal),
    body(Or, Input, Rest, OrGoal).
body('|'(Either, Or), Input, Rest, Goal) :-
    !,
    body((Either ; Or), Input, Rest, Goal).
body((If -> Then), Input, Rest, (IfGoal -> ThenGoal)) :-
    !,
    body(If, Input, Next, IfGoal),
    body(Then, Next, Rest, ThenGoal).
body((If *-> Then), Input, Rest, (IfGoal *-> ThenGoal)) :-
    !,
    body(If, Input, Next, IfGoal),
    body(Then, Next, Rest, ThenGoal).
body(\+ Body, Input, Rest, (\+ Goal, Rest = Input)) :-
    !,
    body(Body, Input, _, Goal).
body(!, Input, Rest, (!, Rest = Input)) :-
    !.
body({}, Input, Rest, Rest = Input) :-
    !.
body({Goal}, Input, Rest, (Goal, Rest = Input)) :-
    !.
body(Module:Body, Input, Rest, Module:Goal) :-
    !,
    body(Body, Input, Rest, Goal).
body([], Input, Rest, Input = Rest) :-
    !.
body([Terminal|Terminals], Input, Rest, Goal) :-
    !,
    terminals([Terminal|Terminals], Input, Rest, Goal).
body(String, Input, Rest, Goal) :-
    string(String),
    !,
    string_codes(String, Codes),
    terminals(Codes, Input, Rest, Goal).
body(Nonterminal, Input, Rest, Goal) :-
    nonterminal(Nonterminal, Input, Rest, Goal).

terminals(List, Input, Rest, Goal) :-
    (   is_list(List)
    ->  joined(List, Rest, Whole),
        Goal = (Input = Whole)
    ;   acyclic_term(List),
        '$skip_list'(_, List, End),
        var(End)
    ->  Goal = system:append(List, Rest, Input)
    ;   throw(error(type_error(list_or_partial_list, List), _))
    ).

nonterminal(Nonterminal, Input, Rest, Goal) :-
    (   callable(Nonterminal)
    ->  Nonterminal =.. Parts,
        joined(Parts, [Input, Rest], AllParts),
        Goal =.. AllParts
    ;   throw(error(type_error(callable, Nonterminal), _))
    ).

joined([], Tail, Tail).
joined([Element|Elements], Tail, [Element|Joined]) :-
    joined(Elements, Tail, Joined).

%!  phrase(:Body, ?List) is nondet.
%   The grammar Body describes the whole of List.
phrase(Body, List) :-
    parse(Body, List, [], phrase/2).

%!  phrase(:Body, ?List, ?Rest) is nondet.
%   The grammar Body describes the start of List, and Rest is what follows.
phrase(Body, List, Rest) :-
    parse(Body, List, Rest, phrase/3).

parse(Body, List, Rest, Caller) :-
    expect_list_start(List, Caller),
    expect_list_start(Rest, Caller),
    run(Body, List, Rest, Caller).

%!  call_dcg(:Body, ?Before, ?After) is nondet.
%   As phrase/3, for a state that need not be a list.
call_dcg(Body, Before, After) :-
    run(Body, Before, After, call_dcg/3).

run(Qualified, Input, Rest, Caller) :-
    strip_module(Qualified, Module, Body),
    (   var(Body)
    ->  throw(error(instantiation_error, context(Caller, _)))
    ;   is_list(Body)
    ->  joined(Body, Rest, Input)
    ;   string(Body)
    ->  string_codes(Body, Codes),
        joined(Codes, Rest, Input)
    ;   callable(Body),
        \+ construct(Body)
    ->  call(Module:Body, Input, Rest)
    ;   body(Body, Input, Rest, Goal),
        call(Module:Goal)
    ).

% Only the first cell is checked: phrase/3 may be called at each step of a long parse.
expect_list_start(List, Caller) :-
    (   var(List)
    ->  true
    ;   List == []
    ->  true
    ;   List = [_|_]
    ->  true
    ;   throw(error(type_error(list, List), context(Caller, _)))
    ).
