% random_clauses.plt: random programs and database changes, each checked against a simple model.
%
% A program runs as static code, as dynamic code, in a meta-interpreter, and under the tracer and
% why/1, and all must agree. Each case has its own seed, which a failure reports:
% show_program(Seed) prints its clauses.

% Making programs. A predicate calls only those of lower rank, so every program ends.

ranked_predicate(1, random_leaf, 2).
ranked_predicate(2, random_middle, 4).
ranked_predicate(3, random_top, 3).

random_program(Seed, Clauses, Queries) :-
    set_random(seed(Seed)),
    findall(Clause, ( between(1, 3, Rank), one_to(4), random_clause(Rank, Clause) ), Clauses),
    findall(Query, ( between(1, 3, Rank), between(1, 3, _), random_query(Rank, Query) ), Queries).

show_program(Seed) :-
    random_program(Seed, Clauses, _),
    forall(member(Clause, Clauses), ( writeq(Clause), write('.\n') )).

% Succeeds at least once, and at most Limit times.
one_to(Limit) :-
    random_between(1, Limit, Count),
    between(1, Count, _).

one_in(Count) :-
    random_between(1, Count, 1).

random_query(Rank, Query) :-
    length(Variables, 4),
    random_call(Rank, Variables, Query).

random_clause(Rank, (Head :- Body)) :-
    random_between(2, 8, Count),
    length(Variables, Count),
    random_call(Rank, Variables, Head),
    random_between(0, 3, Depth),
    random_body(Depth, Rank, Variables, Start),
    (   one_in(2)
    ->  random_goal(call, Rank, Variables, Last),
        Body = (Start, Last)
    ;   Body = Start
    ).

random_call(Rank, Variables, Goal) :-
    ranked_predicate(Rank, Name, Arity),
    length(Arguments, Arity),
    maplist(random_argument(Variables), Arguments),
    Goal =.. [Name|Arguments].

random_argument(Variables, Term) :-
    (   one_in(3)
    ->  random_value(2, Variables, Term)
    ;   random_member(Term, Variables)
    ).

random_value(Depth, Variables, Term) :-
    (   Depth =:= 0
    ->  random_member(Kind, [variable, variable, variable, void, integer, constant])
    ;   one_in(60)
    ->  Kind = large
    ;   random_member(Kind, [variable, integer, integer, constant, list, compound])
    ),
    Below is Depth - 1,
    random_value(Kind, Below, Variables, Term).

random_value(variable, _, Variables, Term) :-
    random_member(Term, Variables).
random_value(void, _, _, _).
random_value(integer, _, _, Term) :-
    random_between(-1, 2, Term).
random_value(constant, _, _, Term) :-
    random_member(Term, [a, b, [], 1.0, 2.5, "text", 1152921504606846975, 100000000000000000000]).
random_value(list, Depth, Variables, [Head|Tail]) :-
    maplist(random_value(Depth, Variables), [Head, Tail]).
random_value(compound, Depth, Variables, Term) :-
    random_member(Term, [f(_), g(_, _), g(_, _), h(_, _, _), k(_, _, _, _, _)]),
    Term =.. [_|Arguments],
    maplist(random_value(Depth, Variables), Arguments).
random_value(large, _, Variables, Term) :-
    random_between(60, 220, Length),
    length(Term, Length),
    maplist(random_value(0, Variables), Term).

random_expression(Depth, Variables, Expression) :-
    (   ( Depth =:= 0 ; one_in(3) )
    ->  random_member(Variable, Variables),
        random_member(Expression, [Variable, Variable, Variable, 0, 1, 2, -3, 2.5, 1 << 59])
    ;   Below is Depth - 1,
        random_member(Expression, [_ + _, _ - _, _ * _, _ // _, _ mod _, _ /\ _, - _, max(_, _)]),
        Expression =.. [_|Operands],
        maplist(random_expression(Below, Variables), Operands)
    ).

random_body(0, Rank, Variables, Goal) :-
    !,
    random_member(Kind, [unify, unify, unify, test, compare, arithmetic, arithmetic, argument,
                         call, call, choose, control, control]),
    random_goal(Kind, Rank, Variables, Goal).
random_body(Depth, Rank, Variables, Body) :-
    Below is Depth - 1,
    random_member(Kind, [and, and, and, branch, branch, branch, enclose, crowd_or_goal]),
    random_construct(Kind, random_body(Below, Rank), Variables, Body).

random_construct(and, Part, Variables, (First, Second, Third)) :-
    maplist(call(Part, Variables), [First, Second, Third]).
random_construct(branch, Part, Variables, Body) :-
    maplist(call(Part, [_|Variables]), [If, Then, Else]),
    random_member(Body, [(Then ; Else), (If, Then ; Else), (If -> Then ; Else), (If -> Then ; Else),
                         (If -> Then ; true), (If *-> Then ; Else), (If -> Then), (If *-> Then),
                         (If, !, Then ; Else)]).
random_construct(enclose, Part, Variables, Body) :-
    maplist(call(Part, Variables), [Goal, Other]),
    maplist(random_argument(Variables), [Term, Result]),
    random_member(Body, [\+ Goal, \+ \+ Goal, once(Goal), ignore(Goal), call(Goal),
                         forall(Goal, Other), findall(Term, Goal, Result),
                         catch(Goal, error(_, _), Other),
                         catch((Goal, throw(error(Term, _))), error(Result, _), Other)]).
random_construct(crowd_or_goal, Part, Variables, Body) :-
    call(Part, Variables, Goal),
    (   one_in(6)
    ->  crowded(Goal, Variables, Body)
    ;   Body = Goal
    ).

% Seventy values live across Goal, which is more than one word of a live set describes.
crowded(Goal, Variables, Body) :-
    length(Crowd, 70),
    foldl(bind_before(Variables), Crowd, (Goal, Result = Crowd), Body),
    random_member(Result, Variables).

bind_before(Variables, Variable, Rest, (Variable = f(Term), Rest)) :-
    random_value(0, Variables, Term).

random_goal(unify, _, Variables, Left = Right) :-
    random_argument(Variables, Left),
    random_value(2, Variables, Right).
random_goal(test, _, Variables, Goal) :-
    random_member(Name, [var, var, nonvar, nonvar, atom, integer, float, number, atomic, compound,
                         callable, is_list, ground]),
    random_argument(Variables, Term),
    Goal =.. [Name, Term].
random_goal(compare, _, Variables, Goal) :-
    maplist(random_argument(Variables), [Left, Right]),
    random_member(Goal, [Left == Right, Left \== Right, Left \== Right, Left \= Right]).
random_goal(arithmetic, _, Variables, Goal) :-
    maplist(random_member_of(Variables), [First, Second, Result]),
    maplist(random_expression(2, [First, Second]), [Left, Right]),
    random_member(Plain, [Result is Left, Result is Left, Left < Right, Left >= Right,
                          Left =:= Right, Left =\= Right, First > 0, First =< Second]),
    random_member(Goal, [Plain, (First = 2, Second = 1, Plain),
                         (number(First), number(Second) -> Plain ; true),
                         (var(First), var(Second) -> First = 1, Second = 1, Plain ; true)]).
random_goal(argument, _, Variables, Goal) :-
    maplist(random_argument(Variables), [Term, Argument, Other]),
    random_member(Place, [0, 1, 2, _, Other]),
    random_member(Goal, [arg(Place, g(Term, Other), Argument),
                         (compound(Term), arg(Place, Term, Argument)),
                         (nonvar(Term), functor(Term, Other, Argument))]).
random_goal(call, Rank, Variables, Goal) :-
    (   Rank > 1
    ->  Highest is Rank - 1,
        random_between(1, Highest, Lower),
        random_call(Lower, Variables, Goal)
    ;   random_goal(choose, Rank, Variables, Goal)
    ).
random_goal(choose, _, Variables, member(Term, [First, Second])) :-
    maplist(random_argument(Variables), [Term, First, Second]).
random_goal(control, _, _, Goal) :-
    random_member(Goal, [!, !, !, true, true, fail, garbage_collect, garbage_collect]).

random_member_of(List, Element) :-
    random_member(Element, List).

% The meta-interpreter. When a cut is backtracked into, it succeeds once more with Signal = cut,
% which skips every goal up to the barrier.

interpret(Goal, Clauses) :-
    interpret(Goal, Clauses, Signal),
    (   Signal == cut
    ->  !,
        fail
    ;   true
    ).

interpret(!, _, Signal) :-
    !,
    ( true ; Signal = cut ).
interpret((First, Second), Clauses, Signal) :-
    !,
    interpret(First, Clauses, Signal),
    ( Signal == cut -> true ; interpret(Second, Clauses, Signal) ).
interpret((If -> Then ; Else), Clauses, Signal) :-
    !,
    ( interpret(If, Clauses) -> Branch = Then ; Branch = Else ),
    interpret(Branch, Clauses, Signal).
interpret((If *-> Then ; Else), Clauses, Signal) :-
    !,
    ( interpret(If, Clauses) *-> Branch = Then ; Branch = Else ),
    interpret(Branch, Clauses, Signal).
interpret((First ; Second), Clauses, Signal) :-
    !,
    member(Branch, [First, Second]),
    interpret(Branch, Clauses, Signal).
interpret(catch(Goal, Catcher, Recovery), Clauses, _) :-
    !,
    catch(interpret(Goal, Clauses), Catcher, interpret(Recovery, Clauses)).
interpret(findall(Template, Goal, List), Clauses, _) :-
    !,
    findall(Template, interpret(Goal, Clauses), List).
interpret(call(Goal), Clauses, _) :-
    !,
    interpret(Goal, Clauses).
interpret(resolve(Goal), Clauses, Signal) :-
    !,
    member(Clause, Clauses),
    copy_term(Clause, (Goal :- Body)),
    interpret(Body, Clauses, Signal).
interpret(Goal, Clauses, Signal) :-
    abbreviation(Goal, Meaning),
    !,
    interpret(Meaning, Clauses, Signal).
interpret(Goal, _, _) :-
    call(Goal).

abbreviation((If -> Then), (If -> Then ; fail)).
abbreviation((If *-> Then), (If *-> Then ; fail)).
abbreviation(\+ Goal, (Goal -> fail ; true)).
abbreviation(once(Goal), (Goal -> true)).
abbreviation(ignore(Goal), (Goal -> true ; true)).
abbreviation(forall(Condition, Action), \+ (call(Condition), \+ Action)).
abbreviation(garbage_collect, true).
abbreviation(Goal, call(resolve(Goal))) :-
    functor(Goal, Name, Arity),
    ranked_predicate(_, Name, Arity).

% Running a program.

program_disagrees(Seed, Ways, Way) :-
    random_program(Seed, Clauses, Queries),
    program_answers(interpreted, Clauses, Queries, Wanted),
    member(Way, Ways),
    program_answers(Way, Clauses, Queries, Got),
    Got \=@= Wanted.

program_answers(interpreted, Clauses, Queries, Answers) :-
    !,
    maplist(query_answers(interpret_in(Clauses)), Queries, Answers).
program_answers(Way, Clauses, Queries, Answers) :-
    (   Way == (dynamic)
    ->  forall(member(Clause, Clauses), assertz(user:Clause))
    ;   silently(load_terms, [(:- style_check(-discontiguous))|Clauses])
    ),
    maplist(answers_by(Way), Queries, Answers),
    forall(ranked_predicate(_, Name, Arity), abolish(user:Name/Arity)).

interpret_in(Clauses, Goal) :-
    interpret(Goal, Clauses).

silently(Way, Goal) :-
    stream_property(Errors, alias(user_error)),
    current_output(Output),
    setup_call_cleanup(
        ( open('/dev/null', write, Null), set_stream(Null, alias(user_error)), set_output(Null) ),
        call(Way, Goal),
        ( notrace, set_stream(Errors, alias(user_error)), set_output(Output), close(Null) )).

answers_by(traced, Query, Answers) :-
    !,
    nb_setval(traced_query, Query),
    % The name is put together here, or else this whole file would run in the tracer's interpreter.
    atom_string(Switch, "trace"),
    silently(load_terms, [(:- Switch, answer_traced_query)]),
    nb_getval(traced_answers, Answers).
answers_by(explained, Query, Answers) :-
    !,
    query_answers(silently(why), Query, Answers).
answers_by(_, Query, Answers) :-
    query_answers(call, Query, Answers).

answer_traced_query :-
    nb_getval(traced_query, Query),
    query_answers(call, Query, Answers),
    nb_setval(traced_answers, Answers).

load_terms(Terms) :-
    with_output_to(string(Text), forall(member(Term, Terms), format("~k .~n", [Term]))),
    gensym(random_source_, Name),
    setup_call_cleanup(open_string(Text, Stream), load_files(user:Name, [stream(Stream)]),
                       close(Stream)).

% The first forty answers, and the error that ended them if there was one.
query_answers(Runner, Query, Answers) :-
    findall(Query-Ending, early_answer(Runner, Query, Ending), Answers).

early_answer(Runner, Query, Ending) :-
    nb_setval(answer_count, 0),
    catch(call(Runner, Query), error(Error, _), Ending = raised(Error)),
    nb_getval(answer_count, Earlier),
    Count is Earlier + 1,
    nb_setval(answer_count, Count),
    ( Count =:= 40 -> ! ; true ).

% The database. Its model is a list of facts; each has a serial number as its last argument.

:- dynamic random_fact/4.

database_disagrees(Seed) :-
    set_random(seed(Seed)),
    retractall(random_fact(_, _, _, _)),
    numlist(1, 150, Serials),
    \+ foldl(database_step, Serials, [], _).

random_key(Key) :-
    random_between(1, 4, Number),
    random_member(Key, [_, Number, Number, Number, a, b, 2.5, "text", 100000000000000000000,
                        f(Number), f(_), g(Number, a), [Number, 2], [Number|_], []]).

random_fact_numbered(Serial, random_fact(First, Second, Third, Serial)) :-
    maplist(random_key, [First, Second, Key]),
    ( one_in(8) -> Third = First ; Third = Key ).

random_pattern(random_fact(First, Second, Third, _)) :-
    maplist(maybe_key, [First, Second, Third]).

maybe_key(Key) :-
    ( one_in(2) -> random_key(Key) ; true ).

matches(Pattern, Fact) :-
    \+ Pattern \= Fact.

model_answers(Pattern, Facts, Answers) :-
    findall(Pattern, member(Pattern, Facts), Answers).

database_step(Serial, Before, After) :-
    random_member(Step, [change, change, change, search(call), search(clause), search(retract)]),
    once(database_step(Step, Serial, Before, After)),
    random_pattern(Pattern),
    findall(Pattern, Pattern, Got),
    model_answers(Pattern, After, Wanted),
    Got =@= Wanted.

database_step(change, Serial, Before, After) :-
    random_change(Serial, Change),
    make_change(Change),
    model_change(Change, Before, After).
% Changes made while a search is open do not show in its answers.
database_step(search(Way), Serial, Before, After) :-
    (   Way == retract
    ->  random_fact_numbered(_, Pattern),
        Changes = [assertz(Fact)],
        random_fact_numbered(Serial, Fact)
    ;   random_pattern(Pattern),
        maplist(random_change, [Serial, late(Serial)], Changes)
    ),
    model_answers(Pattern, Before, Wanted),
    (   random_member(random_fact(_, _, _, Moment), Wanted)
    ->  findall(Pattern, search_and_change(Way, Pattern, Moment, Changes), Got),
        Got =@= Wanted,
        ( Way == retract -> exclude(matches(Pattern), Before, Kept) ; Kept = Before ),
        foldl(model_change, Changes, Kept, After)
    ;   \+ search(Way, Pattern),
        After = Before
    ).

search_and_change(Way, Pattern, Moment, Changes) :-
    search(Way, Pattern),
    (   arg(4, Pattern, Moment)
    ->  maplist(make_change, Changes),
        garbage_collect
    ;   true
    ).

search(call, Pattern) :- call(Pattern).
search(clause, Pattern) :- clause(Pattern, true).
search(retract, Pattern) :- retract(Pattern).

random_change(Serial, Change) :-
    random_fact_numbered(Serial, Fact),
    random_fact_numbered(_, Narrow),
    random_pattern(Wide),
    random_member(Change, [assertz(Fact), assertz(Fact), assertz(Fact), asserta(Fact),
                           asserta(Fact), retract(Wide), retractall(Narrow)]).

make_change(Change) :-
    \+ \+ ignore(Change).

model_change(assertz(Fact), Before, After) :-
    append(Before, [Fact], After).
model_change(asserta(Fact), Before, [Fact|Before]).
model_change(retract(Pattern), Before, After) :-
    (   append(Front, [Fact|Back], Before),
        matches(Pattern, Fact)
    ->  append(Front, Back, After)
    ;   After = Before
    ).
model_change(retractall(Pattern), Before, After) :-
    exclude(matches(Pattern), Before, After).

:- begin_tests(random_clauses).

test(compiled_programs_answer_as_interpreted_ones_do, all(Seed-Way == [])) :-
    between(1, 500, Seed),
    program_disagrees(Seed, [static, (dynamic)], Way).
test(traced_and_explained_programs_answer_as_plain_ones_do, all(Seed-Way == [])) :-
    between(1, 80, Seed),
    program_disagrees(Seed, [traced, explained], Way).
test(the_database_behaves_as_a_list_of_facts, all(Seed == [])) :-
    between(1, 20, Seed),
    database_disagrees(Seed).

:- end_tests(random_clauses).
