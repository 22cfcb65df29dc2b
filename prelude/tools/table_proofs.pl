% table_proofs.pl: how each answer of a table was first found.
%
% A table keeps no proofs. So the calls are evaluated again, in tables of their own, with their
% clauses observed. The first derivation of an answer uses only answers that came before it, and
% so a proof that is put together from those never goes round in a circle.
:- module(table_proofs,
          [with_derivations/3, add_step/2, take_derivation/4, answer_key/3, variant_key/2]).
:- import_only.

:- use_module(observation).

:- meta_predicate with_derivations(+, +, 0).

:- dynamic derivation/5.    % Hash, Variant, Answer, How, Steps

:- '$declare'(table_proofs:fill_tables, tabled), '$declare'(table_proofs:derive(_), tabled).

% with_derivations(+Calls, +Observer, :Goal): Goal may take the derivations that lie behind Calls.
% Observer keeps How and Steps in a note step(_, How, Steps).
with_derivations(Calls, Observer, Goal) :-
    (   Calls == []
    ->  call(Goal)
    ;   call_cleanup(( derive_all(Calls, Observer), once(Goal) ),
                     retractall(derivation(_, _, _, _, _)))
    ).

% add_step(+Parent, +Step): both are such notes. The latest step comes first.
add_step(Parent, Step) :-
    arg(3, Parent, Earlier),
    setarg(3, Parent, [Step|Earlier]).

% A ball that leaves a tabled call discards all the tables that were made inside it.
derive_all(Calls, Observer) :-
    b_setval('$deriving', Calls-Observer),
    catch(fill_tables, '$tables_filled', true).

fill_tables :-
    b_getval('$deriving', Calls-_),
    forall(member(Call, Calls), ignore(derive(Call))),
    throw('$tables_filled').

% A table with modes has dropped all but its best answers, and without that there may be no end.
derive(Module:Goal) :-
    copy_term(Module:Goal, Call),
    b_getval('$deriving', _-Observer),
    Note = step(Goal, table, []),
    Frame = frame(steering(table_proofs:event(Observer)), Module, 1, [], none),
    observe_clauses(step(Goal, program, at(none, []), Note, Frame, [])),
    ( '$has_modes'(Module:Goal) -> \+ \+ Module:Goal ; true ),
    answer_key(Call, Goal, Hash-Variant),
    (   derivation(Hash, Variant, _, _, _)
    ->  true
    ;   Note = step(_, How, Steps),
        assertz(derivation(Hash, Variant, Goal, How, Steps))
    ).

event(Observer, Event, Step) :-
    (   Event = instead(Call)
    ->  is_tabled(Step),
        Step = step(Goal, _, _, _, frame(_, Module, _, _, _), _),
        Call = table_proofs:derive(Module:Goal)
    ;   call(Observer, Event, Step)
    ).

% take_derivation(+Key, +Answer, -How, -Steps): each is given once, which keeps a proof as small as
% its tables. An answer that was joined from others, such as a sum, has none.
take_derivation(Hash-Variant, Answer, How, Steps) :-
    (   retract(derivation(Hash, Variant, Answer, How, Steps))
    ->  assertz(derivation(Hash, Variant, _, repeated, []))
    ;   How-Steps = (table)-[]
    ).

answer_key(Call, Answer, Key) :-
    variant_key(Call-Answer, Key).

% variant_key(+Term, -Key): Hash-Variant, which is ground, and the same for all variants of Term.
variant_key(Term, Hash-Variant) :-
    copy_term_nat(Term, Variant),
    numbervars(Variant, 0, _, [functor_name('$variable')]),
    term_hash(Variant, Hash).
