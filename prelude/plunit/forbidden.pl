% forbidden.pl: library predicates that the program under test must do without.
%
% Each gets a stand-in, which is what its name then means in every module but the prelude's and the
% tests' (src/code/program.h). All routes to a predicate look its name up, so none gets round that.
:- module(plunit_forbidden,
          [forbid/1, is_forbidden/1, exempt_unit/1, settle_forbidden/0, take_forbidden_call/1]).
:- import_only.

:- dynamic is_forbidden/1, was_called/1, is_settled/0.

forbid(Indicators) :-
    must_be(list, Indicators),
    ( is_settled -> true ; maplist(forbid_one, Indicators) ).

forbid_one(Indicator) :-
    (   subsumes_term(op(_, _, _), Indicator)
    ->  type_error(predicate_indicator, Indicator)
    ;   '$plain_export'(Indicator, Name/Arity),
        functor(Head, Name, Arity)
    ),
    (   is_forbidden(Name/Arity)
    ->  true
    ;   memberchk(Name, [',', ;, '|', ->, *->, !, :, true, fail, false, call])
    ->  refuse(Indicator, 'a control construct cannot be forbidden')
    ;   findall(Owner, provider(Head, Name/Arity, Owner), Owners),
        Owners \== []
    ->  StandIn = '$stand_ins':Head,
        sig_atomic(( '$forbid'(Owners, StandIn, plunit_forbidden:called(Name/Arity)),
                     assertz(is_forbidden(Name/Arity)) ))
    ;   refuse(Indicator, 'no library has such a predicate')
    ).

provider(Head, Indicator, Owner) :-
    (   '$resolve'(system:Head, Owner)
    ;   '$library'(_, Owner, Exports),
        member(Export, Exports),
        '$plain_export'(Export, Indicator)
    ).

refuse(Indicator, Why) :-
    throw(error(domain_error(library_predicate, Indicator), context(forbidden/1, Why))).

% The note outlasts any catch/3.
called(Indicator) :-
    ( was_called(_) -> true ; assertz(was_called(Indicator)) ),
    throw(error(permission_error(call, procedure, Indicator), context(_, 'the tests forbid it'))).

% take_forbidden_call(-Indicator): the first that was called since this was last asked.
take_forbidden_call(Indicator) :-
    retract(was_called(Indicator)),
    !.

exempt_unit(Module) :-
    ( is_settled -> true ; '$exempt'(Module) ).

% What is loaded from now on is a submission, which has no say in this.
settle_forbidden :-
    assertz(is_settled).
