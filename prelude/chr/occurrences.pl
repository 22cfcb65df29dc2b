% occurrences.pl: the clauses that try one rule, with the active constraint as one of its heads.
%
% There is a loop for each other head, its partner. Each loop is a predicate that carries what the
% outer ones have left, so all calls are last calls, and the search leaves no choice point. For
% `gcd(N) \ gcd(M) <=> N =< M | ...`, with the second head active, that is about
%
%     occurrence(M, Active, Store) :- <all gcd/1>, loop(Candidates, M, Active, Store).
%     loop([], M, Active, Store) :- next_occurrence(M, Active, Store).
%     loop([Partner|Rest], M, Active, Store) :-
%         (   Partner = s(Tag, _, gcd(N), _, _, _), Partner \== Active, N =< M
%         ->  <remove Active>, ...
%         ;   loop(Rest, M, Active, Store)
%         ).
%
% Active is unbound until the constraint has to be stored: many are removed before that.
:- module(chr_occurrences, [occurrence_clauses//6, layout_of/3, helper/4]).
:- import_only.

:- use_module(chr_patterns).
:- use_module(chr_rules).
:- use_module(conjunctions).

% A Program is program(Module, Debug, Layouts). That tree says where each constraint is kept:
%
%     layout(Name/Arity, Tag, Position of its bag, Indexes)
%
% Indexes is a list of Index-Position with an open end, to which the rules add what they need.
layout_of(Constraint, program(_, _, Layouts), Layout) :-
    is_head(Constraint),
    functor(Constraint, Name, Arity),
    get_assoc(Name/Arity, Layouts, Layout).

% helper(+Name/Arity, +Job, +Arguments, -Goal): a goal of a predicate that the compiler makes.
helper(Name/Arity, Job, Arguments, Goal) :-
    format(atom(Helper), "~w/~w ~w", [Name, Arity, Job]),
    Goal =.. [Helper|Arguments].

% occurrence_clauses(+Number-Rule, +Position, +Program, +Entry, +Next, -Store)//: Entry and Next
% are the goals of this occurrence and the next. They share their arguments, which are those of
% the constraint, Active and Store.
occurrence_clauses(Number-Rule, Position, Program, Entry, Next, Store) -->
    { Rule = rule(_, Heads, _, _, _),
      nth1(Position, Heads, Head, Written),
      partition(is_removed, Written, Removed, Kept),
      append(Removed, Kept, Others),
      Head = head(Constraint, _, _, Active),
      Constraint =.. [_|Patterns],
      Entry =.. [Name|Arguments],
      append(Values, [Active, Store], Arguments),
      phrase(match_all(Patterns, Values, [], Known), Tests),
      Context = context(Program, Number-Rule, Head, Values, Store, Name)
    },
    level(Others, Entry, Tests, Next, Known, Arguments, [Head-true], Context).

is_removed(head(_, removed, _, _)).

% level(+Partners, +Entry, +Tests, +Otherwise, +Known, +Carried, +Matched, +Context)//: the clause
% for Entry. Matched has Head-Goal for the heads so far, the latest first. Goal goes on without it.
level([], Entry, Tests, Otherwise, Known, _, Matched, Context) -->
    { phrase(firing_tests(Known, Context), More),
      append(Tests, More, Condition),
      phrase(firing(Matched, Otherwise, Context), Actions)
    },
    choice(Entry, Condition, Actions, Otherwise).
level([First|Others], Entry, Tests, Otherwise, Known, Carried0, Matched, Context) -->
    { best_partner([First|Others], Known, Partner, Later),
      Partner = head(Constraint, _, _, Suspension),
      Context = context(Program, _, _, _, Store, Name),
      term_variables(Carried0-Known, Carried),
      length(Matched, Depth),
      format(atom(Loop), "~w, partner ~d", [Name, Depth]),
      maplist(loop_goal(Loop, Carried), [Candidates, [], [Suspension|Rest], Rest],
              [Start, End, Step, Again]),
      phrase(candidates(Constraint, Known, Program, Store, Candidates), Lookup, [Start]),
      phrase(partner_tests(Partner, Matched, Program, Known, Now), PartnerTests)
    },
    choice(Entry, Tests, Lookup, Otherwise),
    [(End :- Otherwise)],
    level(Later, Step, PartnerTests, Again, Now, [Carried, Suspension, Rest],
          [Partner-Again|Matched], Context).

loop_goal(Name, Carried, List, Goal) :-
    Goal =.. [Name, List|Carried].

choice(Entry, Tests, Actions, Otherwise) -->
    { exclude(==(true), Tests, Needed),
      conjunction(Needed, Condition),
      conjunction(Actions, Then)
    },
    ( { Needed == [] } -> [(Entry :- Then)] ; [(Entry :- ( Condition -> Then ; Otherwise ))] ).

% The first of those that share the most variables with the heads so far.
best_partner(Heads, Known, Best, Others) :-
    maplist(shared_count(Known), Heads, Counts),
    max_list(Counts, Most),
    once(nth1(Position, Counts, Most)),
    nth1(Position, Heads, Best, Others).

shared_count(Known, head(Constraint, _, _, _), Count) :-
    known_count(Constraint, Known, Count).

candidates(Constraint, Known, Program, Store, Candidates) -->
    { layout_of(Constraint, Program, layout(_, _, Bag, Indexes)),
      key_of(Constraint, Known, Index, Key)
    },
    (   { Key == [] }
    ->  [arg(Bag, Store, Slot), Slot = bag(Candidates, _)]
    ;   { index_position(Indexes, Index, Position),
          hash_goal(Key, Hash, Hashing),
          term_variables(Key, Variables),
          ( Variables = [Open] -> true ; Open = Variables )
        },
        [ Hashing,
          (   var(Hash)
          ->  chr_runtime:watching(Open, Candidates)
          ;   arg(Position, Store, Slot),
              chr_runtime:bucket(Hash, Slot, Candidates)
          )
        ]
    ).

index_position(Indexes, Index, Position) :-
    (   var(Indexes)
    ->  Indexes = [Index-Position|_]
    ;   Indexes = [Other-Found|Others],
        ( Other =@= Index -> Position = Found ; index_position(Others, Index, Position) )
    ).

partner_tests(head(Constraint, _, _, Suspension), Matched, Program, Known0, Known) -->
    { layout_of(Constraint, Program, layout(Name/Arity, Tag, _, _)),
      Constraint =.. [_|Patterns],
      length(Values, Arity),
      Stored =.. [Name|Values]
    },
    [Suspension = s(Tag, _, Stored, _, _, _)],
    match_all(Patterns, Values, Known0, Known),
    foldl(distinct(Suspension, Name/Arity), Matched).

distinct(Suspension, Name/Arity, head(Constraint, _, _, Other)-_) -->
    ( { functor(Constraint, Name, Arity) } -> [Suspension \== Other] ; [] ).

% Firing.

firing_tests(Known, Context) -->
    { Context = context(_, _-rule(_, Heads, Guard-_, _, Pragmas), _, _, _, _) },
    guard_goals(Guard, Known),
    (   { memberchk(head(_, removed, _, _), Heads) ; memberchk(no_history, Pragmas) }
    ->  []
    ;   storing(Context),
        history(Context)
    ).

storing(context(_, _, head(Constraint, _, _, Active), Values, Store, _)) -->
    { functor(Constraint, Name, Arity),
      append(Values, [Active, Store], Arguments),
      helper(Name/Arity, insert, Arguments, Insert)
    },
    [( var(Active) -> Insert ; true )].

% A propagation rule fires once for the same constraints. Ground ones are never woken, and the
% youngest of them meets all the others, so they need no history unless a head is passive.
history(context(_, Number-rule(_, Heads, _, _, _), head(_, _, _, Active), _, _, _)) -->
    foldl(opened, Heads, Suspensions),
    { Suspensions = [_-s(_, _, _, _, History, _)|_],
      foldl(history_key, Suspensions, Ids, Number, Sum),
      Firing =.. [firing, Number|Ids],
      Recorded = ( Hash is Sum, chr_runtime:first_time(History, Hash, Firing) )
    },
    (   { memberchk(head(_, _, passive, _), Heads) }
    ->  [Recorded]
    ;   { once(( select(Own-s(_, Id, _, _, _, _), Suspensions, Partners), Own == Active )),
          maplist(is_ground, Suspensions, Grounds),
          maplist(is_older(Id), Partners, Ages),
          conjunction(Grounds, AllGround),
          conjunction(Ages, Youngest)
        },
        [( AllGround -> Youngest ; Recorded )]
    ).

opened(head(_, _, _, Suspension), Suspension-Parts) -->
    { Parts = s(_, _, _, _, _, _) },
    [Suspension = Parts].

history_key(_-s(_, Id, _, _, _, _), Id, Sum, (Sum /\ 0xffffffff) * 40503 + Id).
is_ground(_-s(_, _, _, Kind, _, _), Kind == ground).
is_older(Than, _-s(_, Id, _, _, _, _), Id < Than).

firing(Matched, Otherwise, Context) -->
    { Context = context(Program, _-Rule, head(_, Fate, _, Active), _, Store, _),
      Rule = rule(_, Heads, _, _-Body, _)
    },
    tracing(Program, Rule, Store),
    foldl(removal(Active, Store), Heads),
    (   { Fate == removed }
    ->  [Body]
    ;   ( { Body == true } -> [] ; storing(Context), [Body] ),
        { reverse(Matched, Outermost), resumption(Outermost, Body, Otherwise, Resume) },
        [Resume]
    ).

tracing(program(_, off, _), _, _) --> [].
tracing(program(_, on, _), rule(Name, Heads, _-Guard, Body-_, _), Store) -->
    { convlist(suspension_if(kept), Heads, Kept),
      convlist(suspension_if(removed), Heads, Removed)
    },
    [ arg(2, Store, Tracing),
      ( Tracing == off -> true ; chr_runtime:trace_rule(Name, Kept, Removed, Guard, Body) )
    ].

suspension_if(Fate, head(_, Fate, _, Suspension), Suspension).

removal(Active, Store, head(Constraint, Fate, _, Suspension)) -->
    { functor(Constraint, Name, Arity),
      helper(Name/Arity, remove, [Suspension, Store], Remove)
    },
    (   { Fate == kept }
    ->  []
    ;   { Suspension == Active }
    ->  [( var(Active) -> true ; Remove )]
    ;   [Remove]
    ).

% The search goes on in the outermost loop whose constraint has been removed, or else the innermost.
resumption([head(_, Fate, _, Suspension)-Without|Inner], Body, Otherwise, Goal) :-
    (   ( Fate == removed ; Inner == [], Without == Otherwise )
    ->  Goal = Without
    ;   ( Inner == [] -> Alive = Otherwise ; resumption(Inner, Body, Otherwise, Alive) ),
        (   Body == true
        ->  Goal = Alive
        ;   Goal = ( Suspension = s(dead, _, _, _, _, _) -> Without ; Alive )
        )
    ).
