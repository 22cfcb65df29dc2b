% solution_sequences.pl: taking some of a goal's answers, or taking them in another order.
:- module(solution_sequences,
          [ limit/2, offset/2, call_nth/2, distinct/1, distinct/2, order_by/2, group_by/4,
            findnsols/4, findnsols/5
          ]).

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), distinct(0), distinct(?, 0), order_by(+, 0),
    group_by(?, ?, 0, -), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

% The answers that a running distinct/2 or findnsols/5 has met.
:- dynamic seen/3.  % Key, Search, Answer

%!  limit(+Count, :Goal) is nondet.
%   Gives at most the first Count answers of Goal. Count may be infinite.
limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        numbered(Goal, Number),
        ( Number =:= Count -> ! ; true )
    ).

%!  offset(+Count, :Goal) is nondet.
%   Gives the answers of Goal after the first Count.
offset(Count, Goal) :-
    (   Count >= 0
    ->  numbered(Goal, Number),
        Number > Count
    ;   domain_error(not_less_than_zero, Count)
    ).

%!  call_nth(:Goal, ?Nth) is nondet.
%   Goal has given its Nth answer, counting from 1.
call_nth(Goal, Nth) :-
    (   var(Nth)
    ->  numbered(Goal, Nth)
    ;   must_be(integer, Nth),
        ( Nth > 0 -> true ; domain_error(not_less_than_one, Nth) ),
        once(numbered(Goal, Nth))
    ).

numbered(Goal, Number) :-
    functor(State, count, 1),
    nb_setarg(1, State, 0),
    call(Goal),
    arg(1, State, Earlier),
    Later is Earlier + 1,
    nb_setarg(1, State, Later),
    Number = Later.

%!  distinct(:Goal) is nondet.
%!  distinct(?Witness, :Goal) is nondet.
%   Gives the answers of Goal, but none that binds Witness (or Goal) as an earlier one did.
distinct(Goal) :-
    distinct(Goal, Goal).

distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    flag('$searches', Search, Search + 1),
    call_cleanup(new_answer(Goal, Variables, Search), retractall(seen(_, Search, _))).

% Variants are written alike, so the text is a key that the index can hash.
new_answer(Goal, Variables, Search) :-
    call(Goal),
    format(atom(Key), "~d ~k", [Search, Variables]),
    \+ ( seen(Key, _, Earlier), Earlier =@= Variables ),
    assertz(seen(Key, Search, Variables)).

%!  order_by(+Orders, :Goal) is nondet.
%   Gives the answers of Goal sorted by Orders, a list of asc(Term) and desc(Term).
order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    maplist(order_key, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    append(Keys, [Variables], Columns),
    Row =.. [row|Columns],
    findall(Row, Goal, Rows),
    sort_rows(Directions, 1, Rows, Sorted),
    member(Row, Sorted).

order_key(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   memberchk(Order-Direction, [asc(Key)-(@=<), desc(Key)-(@>=)])
    ->  true
    ;   domain_error(order_specifier, Order)
    ).

% Sorting is stable, so the key that matters most goes last.
sort_rows([], _, Rows, Rows).
sort_rows([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_rows(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

%!  group_by(+By, +Template, :Goal, -Bag) is nondet.
%   As bagof/3, grouping the answers only by the variables of By.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Grouping, Others),
    term_variables(By-Goal, Grouping),
    bagof(Template, Others^Goal, Bag).

%!  findnsols(+Count, +Template, :Goal, -List) is nondet.
%!  findnsols(+Count, +Template, :Goal, -List, ?Tail) is nondet.
%   As findall/3,4, with at most Count answers in List, and the next ones on backtracking.
findnsols(Count, Template, Goal, List) :-
    findnsols(Count, Template, Goal, List, []).

findnsols(Count, Template, Goal, List, Tail) :-
    ( nonvar(Count), Count = count(_) -> Size = Count ; Size = count(Count) ),
    arg(1, Size, First),
    must_be(integer, First),
    ( First >= 0 -> true ; domain_error(not_less_than_zero, First) ),
    (   First =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Answer-Search),
        flag('$searches', Key, Key + 1),
        call_cleanup(chunk(Size, Answer, Search, Key, Chunk, Tail), retractall(seen(Key, _, _))),
        List = Chunk
    ).

% The state is how many answers wait. An answer that leaves no choice point ends the last chunk.
chunk(Size, Answer, Goal, Key, Chunk, Tail) :-
    duplicate_term(waiting(0), State),
    '$level'(Start),
    (   '$level'(Before),
        call(Goal),
        '$level'(After),
        assertz(seen(Key, Key, Answer)),
        arg(1, State, Earlier),
        Waiting is Earlier + 1,
        nb_setarg(1, State, Waiting),
        (   Before == After
        ->  '$cut'(Start)
        ;   arg(1, Size, Waiting),
            nb_setarg(1, State, 0)
        )
    ;   true
    ),
    findall(Kept, retract(seen(Key, _, Kept)), Chunk, Tail).
