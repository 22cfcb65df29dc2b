% Calls predicates with awkward arguments, for tests/cli/test_awkward.py, which watches the process.

:- use_module(library(dcg/basics), []).
:- use_module(library(dcg/high_order), []).
:- use_module(library(clpb), []).
:- use_module(library(clpfd), []).
:- use_module(library(clpq), []).

value(unbound, _).
value(attributed, Variable) :- put_attr(Variable, nowhere, 1).
value(frozen, Variable) :- freeze(Variable, throw(woken)).
value(in_clpb, Variable) :- clpb:sat(Variable + _).
value(in_clpfd, Variable) :- clpfd:'#>'(Variable, _).
value(in_clpq, Variable) :- clpq:{Variable >= 2 * _}.
value(in_chr, Variable) :- load_rules, rules:watched(Variable).
value(cyclic_term, Term) :- Term = f(Term).
value(cyclic_list, List) :- List = [a|List].
value(cyclic_codes, List) :- List = [0'1, 0'2|List].
value(cyclic_element, List) :- List = [List].
value(cyclic_sum, Sum) :- Sum = Sum + 1.
value(cyclic_body, Body) :- Body = (true, Body).
value(cyclic_module, Goal) :- Goal = user:Goal.
value(cyclic_clause, (head(Term) :- Term = _)) :- Term = f(Term, Term).
value(cyclic_dict, Dict) :- Dict = tag{a: Dict}.
value(huge, Integer) :- Integer is 10 ** 30.
value(huge_negative, Integer) :- Integer is -(10 ** 30).
value(largest_word, 9223372036854775807).
value(smallest_word, -9223372036854775808).
value(large, Integer) :- Integer is 2 ** 59.
value(past_32_bits, 4294967297).
value(negative, -1).
value(zero, 0).
value(two, 2).
value(surrogate, 0xD800).
value(infinity, Float) :- Float is inf.
value(not_a_number, Float) :- Float is nan.
value(fraction, -1r3).
value(huge_fraction, Fraction) :- Fraction is 10 ** 400 rdiv 3.
value(partial_list, [a, b|_]).
value(improper_list, [a|b]).
value(empty_list, []).
value(list, [b, a]).
value(pairs, [2-a, 1-_]).
value(unbound_elements, [_, _]).
value(bad_codes, [0, -1, 0x110000]).
value(huge_element, [Integer]) :- Integer is 10 ** 30.
value(atom, a).
value(empty_atom, '').
value(odd_text, "\0\\x10FFFF\é").
value(template, "~*c~w").
value(no_arguments, Term) :- compound_name_arity(Term, f, 0).
value(wide, Term) :- functor(Term, f, 2000).
value(huge_indicator, a/4294967297).
value(unbound_module, _:_).
value(closure, =(_)).
value(dict, _{a: 1, b: _, 2: tag{}}).
value(dicts, [_{a: 1}, _{a: _, b: 2}]).
value(malformed_dict, Dict) :-
    compound_name_arity(_{}, Name, _),
    compound_name_arguments(Dict, Name, [1, a, f(_), b, _, c, 2.5]).
value(formula, X + _ * X).
value(inequality, 2 * X =< X + _).
value(continuation, Continuation) :- reset(( shift(_), atom(a) ), _, Continuation).
value(forged_continuation, Forged) :-
    value(continuation, Continuation),
    mapsubterms([Integer, Next]>>( integer(Integer), Next is Integer + 1 ), Continuation, Forged).
value(shifting_goal, shift(ball)).
value(undefined_goal, paradox).
value(huge_options, [width(Huge), depth(Huge), max_depth(Huge), right_margin(Huge), step(Huge)]) :-
    Huge is 2 ** 59.
value(json_stream, Stream) :- open_string("{\"a\": [1e999, \"\\ud800", Stream).
value(closed_stream, Stream) :- open_string("a", Stream), close(Stream).
value(open_stream, Stream) :- open_string("a. b(", Stream).
value(output_stream, user_output).

:- table paradox/0.
paradox :- tnot(paradox).

% Only on demand, since most processes never need it.
load_rules :-
    open_string(":- use_module(library(chr)). :- chr_constraint watched/1.
                 watched(X) <=> nonvar(X) | true.", Stream),
    load_files(rules:rules, [stream(Stream)]),
    close(Stream).

list_values :-
    forall(clause(value(Name, _), _), writeln(Name)).

% Each line is an arity, and then the arguments that call_each/3 needs to find the predicate.
list_predicates :-
    forall(( manual:manual_entry(Name/Arity, Home, _, _), \+ ends_the_run(Name) ),
           (   Home = file(File, import), atom_concat('library/', Library, File)
           ->  format("~d [library(~q)], (~q)~n", [Arity, Library, Name])
           ;   format("~d [], (~q)~n", [Arity, Name])
           )).

ends_the_run(halt).
ends_the_run(abort).

call_each(Libraries, Name, Calls) :-
    maplist(use_module, Libraries),
    stream_property(Log, alias(user_error)),
    forall(member(Values, Calls),
           (   outcome(Name, Values, Outcome),
               format(Log, "~Noutcome: ~w~n", [Outcome])
           )).

% A few answers are asked for, since a built-in may go wrong only when it is tried again.
outcome(Name, Values, Outcome) :-
    maplist(value, Values, Arguments),
    Goal =.. [Name|Arguments],
    catch(call_with_time_limit(0.2,
              call_with_inference_limit(forall(limit(3, Goal), true), 20000, Result)),
          Ball, true),
    (   ( Ball == time_limit_exceeded ; Result == inference_limit_exceeded )
    ->  Outcome = stopped
    ;   nonvar(Ball)
    ->  Outcome = raised
    ;   Outcome = returned
    ).
