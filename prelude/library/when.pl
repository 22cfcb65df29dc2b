% when.pl: a goal that waits for a condition.
%
% What is left of the condition waits on the variables whose binding could change it. The first of
% them to be bound marks the entry as woken, and the goal runs or waits anew. The attribute is a
% list of waiting(Woken, Condition, Goal), the newest first.
:- module(when, [when/2]).

%!  when(+Condition, :Goal) is nondet.
%   Runs Goal as soon as Condition holds. That is nonvar(X), ground(X) or ?=(X, Y), or several of
%   these joined by `,` and `;`.
:- meta_predicate when(+, 0).
when(Condition, Goal) :-
    prepared(Condition, [], Prepared),
    strip_module(Goal, Module, Plain),
    run_or_wait(Prepared, Module:Plain).

% ground/2 also has the parts that are still to be looked at, so that none is looked at twice.
prepared(Condition, Outer, Prepared) :-
    (   var(Condition)
    ->  throw(error(instantiation_error, context(when/2, _)))
    ;   Condition = ground(Term)
    ->  Prepared = ground(Term, [Term])
    ;   ( Condition = nonvar(_) ; Condition = ?=(_, _) )
    ->  Prepared = Condition
    ;   joined(Condition, First, Second, Prepared, PreparedFirst, PreparedSecond),
        \+ ( member(Around, Outer), same_term(Around, Condition) )
    ->  prepared(First, [Condition|Outer], PreparedFirst),
        prepared(Second, [Condition|Outer], PreparedSecond)
    ;   throw(error(domain_error(when_condition, Condition), context(when/2, _)))
    ).

% Two pairs of conditions, joined in the same way.
joined((One, Two), One, Two, (Three, Four), Three, Four).
joined((One ; Two), One, Two, (Three ; Four), Three, Four).

run_or_wait(Condition, Goal) :-
    unmet(Condition, Left, Triggers),
    (   Left == true
    ->  call(user:Goal)   % put_attr/3 can store a goal that has no module.
    ;   term_variables(Triggers, Variables),
        maplist(attach(waiting(_, Left, Goal)), Variables)
    ).

% unmet(+Condition, -Left, -Triggers): Left is true, or waits on the variables in Triggers.
unmet(nonvar(Term), Left, Term) :-
    ( var(Term) -> Left = nonvar(Term) ; Left = true ).
unmet(ground(Term, Parts), Left, Variable) :-
    (   from_first_variable(Parts, [Variable|Rest])
    ->  Left = ground(Term, [Variable|Rest])
    ;   Left = true
    ).
unmet(?=(One, Other), Left, Unifier) :-
    (   unifiable(One, Other, Unifier),
        Unifier \== []
    ->  Left = ?=(One, Other)
    ;   Left = true
    ).
unmet((First, Second), Left, Triggers) :-
    unmet(First, FirstLeft, FirstTriggers),
    (   FirstLeft == true
    ->  unmet(Second, Left, Triggers)
    ;   Left = (FirstLeft, Second),
        Triggers = FirstTriggers
    ).
unmet((First ; Second), Left, FirstTriggers-SecondTriggers) :-
    unmet(First, FirstLeft, FirstTriggers),
    unmet(Second, SecondLeft, SecondTriggers),
    (   ( FirstLeft == true ; SecondLeft == true )
    ->  Left = true
    ;   Left = (FirstLeft ; SecondLeft)
    ).

from_first_variable([Part|Parts], Rest) :-
    term_variables(Part, Variables),
    (   Variables == []
    ->  from_first_variable(Parts, Rest)
    ;   append(Variables, Parts, Rest)
    ).

attach(Entry, Variable) :-
    (   get_attr(Variable, when, Entries)
    ->  put_attr(Variable, when, [Entry|Entries])
    ;   put_attr(Variable, when, [Entry])
    ).

attr_unify_hook(Newest, _) :-
    reverse(Newest, Entries),
    maplist(wake, Entries).

wake(waiting(Woken, Condition, Goal)) :-
    (   var(Woken)
    ->  Woken = true,
        run_or_wait(Condition, Goal)
    ;   true
    ).

attribute_goals(Variable) -->
    { get_attr(Variable, when, Newest), reverse(Newest, Entries) },
    foldl(entry_goal, Entries).

entry_goal(waiting(Woken, Condition, Goal)) -->
    (   { var(Woken) }
    ->  { Woken = true, written(Condition, Written) },
        [when(Written, Goal)]
    ;   []
    ).

written(Condition, Written) :-
    (   Condition = ground(Term, _)
    ->  Written = ground(Term)
    ;   joined(Condition, First, Second, Written, WrittenFirst, WrittenSecond)
    ->  written(First, WrittenFirst),
        written(Second, WrittenSecond)
    ;   Written = Condition
    ).
