% declarations.pl: saying what kind a predicate is, and removing one altogether.
:- module(declarations,
          [ (dynamic)/1, (discontiguous)/1, (multifile)/1, (meta_predicate)/1, abolish/1, abolish/2,
            (thread_local)/1, (public)/1, (volatile)/1, det/1, mode/1, license/1,
            (module_transparent)/1
          ]).

:- meta_predicate
    dynamic(:), discontiguous(:), multifile(:), meta_predicate(:), abolish(:), abolish(:, +),
    thread_local(:), public(:), volatile(:), det(:), module_transparent(:).

%!  dynamic(:Indicators) is det.
%   Lets assert/1 and retract/1 change these predicates, and lets them have no clauses.
%   Indicators is Name/Arity, or a list or a conjunction of them.
dynamic(Indicators) :-
    declare(Indicators, dynamic).

%!  discontiguous(:Indicators) is det.
%   The clauses of these predicates need not stand together in their file.
discontiguous(Indicators) :-
    declare(Indicators, discontiguous).

%!  multifile(:Indicators) is det.
%   Several files may add clauses to these predicates.
multifile(Indicators) :-
    declare(Indicators, multifile).

%!  module_transparent(:Indicators) is det.
%   The clauses of these predicates work on their caller's module: that is where call/1, assert/1
%   and any other meta-argument look. meta_predicate/1 is usually the better way.
module_transparent(Indicators) :-
    declare(Indicators, module_transparent).

%!  thread_local(:Indicators) is det.
%   The same as dynamic/1, for there is only one thread.
thread_local(Indicators) :-
    declare(Indicators, dynamic).

%!  public(:Indicators) is det.
%!  volatile(:Indicators) is det.
%   Accepted as a directive, and has no effect.
public(Indicators) :-
    accept(Indicators, (public)/1).

volatile(Indicators) :-
    accept(Indicators, (volatile)/1).

%!  det(:Indicators) is det.
%   Accepted as a directive, but not checked. $(Goal) does check that one call has one answer.
det(Indicators) :-
    accept(Indicators, det/1).

%!  mode(+Heads) is det.
%!  license(+Name) is det.
%   Accepted as a directive. It is a note for readers, and has no effect.
mode(_).

license(_).

accept(Indicators, Directive) :-
    forall(declared(Indicators, Module, Item), indicated_head(Module:Item, Directive, _)).

declare(Indicators, Property) :-
    forall(declared(Indicators, Module, Indicator),
           (   indicated_head(Module:Indicator, Property/1, Head),
               '$declare'(Head, Property)
           )).

%!  meta_predicate(:Heads) is det.
%   Says which arguments are goals, so that they are called in the caller's module. In a head, 0
%   to 9 marks a goal that gets so many more arguments, and ? any other term.
meta_predicate(Heads) :-
    forall(declared(Heads, Module, Head), '$meta_predicate'(Module, Head)).

declared(Items, _, _) :-
    \+ acyclic_term(Items),
    throw(error(representation_error(acyclic_term), _)).
declared(Items, Module, Item) :-
    item(Items, Module, Item).

item(Qualified, Module, Item) :-
    strip_module(Qualified, Outer, Items),
    (   var(Items)
    ->  throw(error(instantiation_error, _))
    ;   ( Items = [First|Rest] ; Items = (First, Rest) )
    ->  ( item(Outer:First, Module, Item) ; item(Outer:Rest, Module, Item) )
    ;   Items = as(Inner, _)
    ->  item(Outer:Inner, Module, Item)
    ;   Items \== [],
        Module = Outer,
        Item = Items
    ).

% The most general head of Name/Arity, or of Name//Arity for a grammar rule.
indicated_head(Qualified, Culprit, Module:Head) :-
    strip_module(Qualified, Outer, Indicator),
    (   nonvar(Indicator),
        ( Indicator = Named/Count, Extra = 0 ; Indicator = Named//Count, Extra = 2 )
    ->  strip_module(Outer:Named, Module, Name),
        (   indicator_fault(Name, Count, Fault)
        ->  throw(error(Fault, context(system:Culprit, _)))
        ;   Arity is Count + Extra,
            functor(Head, Name, Arity)
        )
    ;   var(Indicator)
    ->  throw(error(instantiation_error, context(system:Culprit, _)))
    ;   throw(error(type_error(predicate_indicator, Indicator), context(system:Culprit, _)))
    ).

indicator_fault(Name, Arity, instantiation_error) :-
    ( var(Name) ; var(Arity) ).
indicator_fault(Name, _, type_error(atom, Name)) :-
    \+ atom(Name).
indicator_fault(_, Arity, type_error(integer, Arity)) :-
    \+ integer(Arity).
indicator_fault(_, Arity, domain_error(not_less_than_zero, Arity)) :-
    Arity < 0.
indicator_fault(_, Arity, representation_error(Limit)) :-
    Arity > 1024,
    ( '$strict' -> Limit = max_arity ; Limit = max_procedure_arity ).

%!  abolish(:Indicator) is det.
%   Removes the predicate Name/Arity. In strict ISO mode it must be dynamic.
abolish(Indicator) :-
    indicated_head(Indicator, abolish/1, Module:Head),
    (   '$strict',
        '$resolve'(Module:Head, Owner),
        \+ '$predicate'(Owner:Head, dynamic, true)
    ->  functor(Head, Name, Arity),
        throw(error(permission_error(modify, static_procedure, Name/Arity),
                    context(system:abolish/1, _)))
    ;   '$abolish'(Module:Head)
    ).

%!  abolish(:Name, +Arity) is det.
%   The same as abolish(Name/Arity).
abolish(Module:Name, Arity) :-
    abolish(Module:Name/Arity).
