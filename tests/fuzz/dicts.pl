% dicts.pl: functional notation has the same value wherever it stands in a clause, and that is the
% value that a model gives it, in which a dict is dict(Tag, Pairs).
:- module(fuzz, [fuzz/0]).
:- use_module(choices).

fuzz :-
    begin_choices,
    dict(2, Given, Model),
    chain(3, Model, Chain, Value),
    one_of([ "V = ~s", "V = ~s", "[V] = [~s]", "f(V)-1 = f(~s)-1", "\\+ \\+ _ = ~s, V = ~s",
             "findall(X, X = ~s, [V])", "bagof(X, Y^(Y = 1, X = ~s), [V])", "user:(V = ~s)",
             "( fail ; true -> V = ~s )", "catch(V = ~s, none, true)", "call(=, V, ~s)",
             "maplist([X]>>(X = ~s), [V])", "head(D, V)", "phrase(rule(D), [V])",
             "matched(D, V)", "V = t{d: D}.function()" ], Place),
    format(string(Template),
           "value(V) :- D = ~s, \\+ atom(D), ~s.~n\c
            head(D, ~~s) :- D = D.~n\c
            rule(D) --> { D = D }, [~~s].~n\c
            matched(D, V), _ = ~~s => V = ~~s.~n\c
            matched(_, _) => fail.~n\c
            T.function() := ~~s :- D = T.d, D = D.~n", [Given, Place]),
    atomic_list_concat(Parts, '~s', Template),
    atomic_list_concat(Parts, Chain, Text),
    load_text(t, Text),
    outcome(t:value(Found), Outcome),
    require(agrees(Outcome, Found, Value), Text).

agrees(true, Found, Value) :- model(Found, Value).
agrees(false, _, stop(false)).
agrees(error(Formal), _, stop(Kind)) :- functor(Formal, Kind, _).

key(Text, Key) :-
    one_of([a, a, b, b, c, 1, 'A b', table, mod, é, put], Key),
    format(string(Text), "~q", [Key]).

dict(Depth, Text, dict(Tag, Pairs)) :-
    one_of([p, q, 'T t'], Tag),
    random_between(0, 5, Count),
    findall(Key-(Entry-Value),
            ( between(1, Count, _),
              key(Name, Key),
              value(Depth, Written, Value),
              format(string(Entry), "~s: ~s", [Name, Written]) ),
            Drawn),
    sort(1, @>, Drawn, Falling),
    findall(Entry, member(_-(Entry-_), Falling), Entries),
    atomic_list_concat(Entries, ', ', Inside),
    format(string(Text), "~q{~w}", [Tag, Inside]),
    findall(Key-Value, member(Key-(_-Value), Falling), Unsorted),
    keysort(Unsorted, Pairs).

value(Depth, Text, Value) :-
    (   Depth > 0,
        random_between(0, 2, Draw),
        Draw > 0
    ->  Below is Depth - 1,
        dict(Below, Text, Value)
    ;   one_of([0, -1, 2.5, 1r3, x, "s", -(1), f(x)], Value),
        format(string(Text), "~q", [Value])
    ).

% chain(+Length, +Model, -Text, -Value): Value is stop(Outcome) if there is none.
chain(0, Model, "D", Model) :-
    !.
chain(Length, Model, Text, Value) :-
    Shorter is Length - 1,
    chain(Shorter, Model, Start, Dict),
    (   Dict = dict(_, _)
    ->  key(First, Key),
        key(Second, Other),
        value(1, Written, New),
        dict(1, Added, dict(_, Pairs)),
        one_of([ step("~s", [First], key(Key)),
                 step("get(~s)", [First], get([Key], stop(false))),
                 step("get((~s)/(~s), ~s)", [First, Second, Written], get([Key, Other], New)),
                 step("get(~s, D)", [First], get([Key], Model)),
                 step("put(~s, ~s)", [First, Written], put([Key], New)),
                 step("put((~s)/(~s), D.put([]))", [First, Second], put([Key, Other], Model)),
                 step("put(~s)", [Added], merge(Pairs)) ], step(Template, Arguments, Function)),
        format(string(Step), Template, Arguments),
        ( string_concat(_, "1", Start) -> Gap = " " ; Gap = "" ), % D.1.1 has a float.
        format(string(Text), "~s~s.~s", [Start, Gap, Step]),
        apply_model(Function, Dict, Value)
    ;   Text-Value = Start-Dict
    ).

apply_model(key(Key), Dict, Value) :-
    apply_model(get([Key], stop(existence_error)), Dict, Value).
apply_model(get([], _), Value, Value).
apply_model(get([Key|Keys], Default), Dict, Value) :-
    (   Dict \= dict(_, _)
    ->  Value = stop(type_error)
    ;   Dict = dict(_, Pairs),
        memberchk(Key-Inner, Pairs)
    ->  apply_model(get(Keys, Default), Inner, Value)
    ;   Value = Default
    ).
apply_model(put([], Value), _, Value).
apply_model(put([Key|Keys], New), Old, Value) :-
    ( Old = dict(_, Pairs) -> Dict = Old ; Dict-Pairs = dict(none, [])-[] ),
    ( memberchk(Key-Inner, Pairs) -> true ; Inner = none ),
    apply_model(put(Keys, New), Inner, Changed),
    apply_model(merge([Key-Changed]), Dict, Value).
apply_model(merge(New), dict(Tag, Old), dict(Tag, Pairs)) :-
    append(New, Old, Both),
    sort(1, @<, Both, Pairs).

model(Term, Model) :-
    (   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs),
        ( var(Tag) -> Model = dict(none, Models) ; Model = dict(Tag, Models) ),
        maplist([Key-Value, Key-Inner]>>model(Value, Inner), Pairs, Models)
    ;   Model = Term
    ).
