% declarations.pl: saying what kind a predicate is, and removing one altogether.
:- module(declarations,
          [ (dynamic)/1, (discontiguous)/1, (multifile)/1, (meta_predicate)/1, abolish/1, abolish/2,
            (thread_local)/1, (public)/1, (volatile)/1, '$standard_predicate'/1
          ]).

:- meta_predicate
    dynamic(:), discontiguous(:), multifile(:), meta_predicate(:), abolish(:), abolish(:, +),
    thread_local(:), public(:), volatile(:).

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

%!  thread_local(:Indicators) is det.
%   The same as dynamic/1, for there is only one thread.
thread_local(Indicators) :-
    declare(Indicators, dynamic).

%!  public(:Indicators) is det.
%   Accepted as a directive, and has no effect.
public(Indicators) :-
    forall(declared(Indicators, Module, Item), indicated_head(Module:Item, (public)/1, _)).

%!  volatile(:Indicators) is det.
%   Accepted as a directive, and has no effect.
volatile(Indicators) :-
    public(Indicators).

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
    ;   '$wipe'(Module:Head)
    ).

%!  abolish(:Name, +Arity) is det.
%   The same as abolish(Name/Arity).
abolish(Module:Name, Arity) :-
    abolish(Module:Name/Arity).

% The predicates that no program may redefine: the standard's, and a few that SWI-Prolog adds.
'$standard_predicate'(Name/Arity) :-
    standard(Names, Arities),
    '$element'(Name, Names),
    '$element'(Arity, Arities).

standard([true, fail, false, !, repeat], [0]).
standard([halt, nl, flush_output, at_end_of_stream], [0, 1]).
standard([ var, nonvar, atom, number, integer, float, atomic, compound, callable, ground,
           acyclic_term, \+, once, throw, asserta, assertz, retract, retractall, abolish,
           current_predicate, current_input, current_output, set_input, set_output,
           dynamic, discontiguous, multifile, initialization
         ], [1]).
standard([ get_char, get_code, get_byte, peek_char, peek_code, peek_byte, put_char, put_code,
           put_byte, read, write, writeq, write_canonical, close
         ], [1, 2]).
standard([ ',', ;, '|', ->, *->, =, \=, ==, \==, @<, @>, @=<, @>=, =.., is, <, >, =<, >=, =:=, =\=,
           unify_with_occurs_check, subsumes_term, copy_term, term_variables, sort, keysort, length,
           clause, predicate_property, atom_length, atom_chars, atom_codes, char_code, number_chars,
           number_codes, stream_property, set_stream_position, char_conversion,
           current_char_conversion, set_prolog_flag, current_prolog_flag
         ], [2]).
standard([read_term, write_term, phrase], [2, 3]).
standard([ catch, findall, bagof, setof, functor, arg, compare, atom_concat, op, current_op,
           numbervars
         ], [3]).
standard([open], [3, 4]).
standard([sub_atom], [5]).
standard([call], [1, 2, 3, 4, 5, 6, 7, 8]).
