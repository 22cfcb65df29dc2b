% control.pl: the control constructs as predicates, and catching, cleaning up and collecting.
%
% The compiler puts most of these in line. The clauses here serve when one is called through
% call/N, and many are defined by their own compiled form.
:- module(control,
          [ true/0, otherwise/0, fail/0, false/0, (!)/0, (',')/2, (;)/2, ('|')/2, (->)/2, (*->)/2,
            (\+)/1, not/1, (=)/2, (\=)/2, once/1, ignore/1, forall/2, repeat/0, (^)/2, apply/2,
            call/1, call/2, call/3, call/4, call/5, call/6, call/7, call/8,
            catch/3, catch_with_backtrace/3, call_cleanup/2, setup_call_cleanup/3,
            findall/3, findall/4, ($)/1,
            '$call_body'/2, '$run_body'/3, '$run_pending'/1, '$cleanup'/1, '$clean_and_rethrow'/2,
            '$clean_quietly'/1, sig_atomic/1, '$replace'/2
          ]).

:- meta_predicate
    ','(0, 0), ;(0, 0), '|'(0, 0), ->(0, 0), *->(0, 0), \+(0), not(0), once(0), ignore(0),
    forall(0, 0), ^(?, 0), apply(:, +),
    call(0), call(1, ?), call(2, ?, ?), call(3, ?, ?, ?), call(4, ?, ?, ?, ?),
    call(5, ?, ?, ?, ?, ?), call(6, ?, ?, ?, ?, ?, ?), call(7, ?, ?, ?, ?, ?, ?, ?),
    catch(0, ?, 0), catch_with_backtrace(0, ?, 0), call_cleanup(0, 0), setup_call_cleanup(0, 0, 0),
    findall(?, 0, -), findall(?, 0, -, ?), $(0), sig_atomic(0), '$replace'(:, :).

%!  true is det.
%   Succeeds.
true.

%!  otherwise is det.
%   Succeeds; it reads well as the last condition of an if-then-else.
otherwise.

%!  fail is failure.
%   Fails.
fail :- fail.

%!  false is failure.
%   The same as fail/0.
false :- fail.

%!  ! is det.
%   The cut: commits to this clause, and to the answers of the goals before it.
!.

%!  ','(:First, :Second) is nondet.
%   Both goals hold.
(First, Second) :- First, Second.

%!  ;(:First, :Second) is nondet.
%   Either goal holds. (If -> Then ; Else) runs Then for the first answer of If, or else Else.
(First ; Second) :- First ; Second.

%!  '|'(:First, :Second) is nondet.
%   The same as ;/2.
'|'(First, Second) :- First ; Second.

%!  ->(:If, :Then) is nondet.
%   Runs Then for the first answer of If, and fails if there is none.
(If -> Then) :- If -> Then.

%!  *->(:If, :Then) is nondet.
%   Runs Then for each answer of If. (If *-> Then ; Else) runs Else if there is none.
(If *-> Then) :- If *-> Then.

%!  \+(:Goal) is semidet.
%   Goal has no answer. It binds nothing.
\+ Goal :- \+ call(Goal).

%!  not(:Goal) is semidet.
%   The same as \+/1.
not(Goal) :- \+ call(Goal).

%!  =(?Left, ?Right) is semidet.
%   Unifies two terms: binds variables so that they become the same.
Term = Term.

%!  \=(@Left, @Right) is semidet.
%   The two terms do not unify.
Left \= Right :- Left \= Right.

%!  once(:Goal) is semidet.
%   Takes only the first answer of Goal.
once(Goal) :- call(Goal), !.

%!  ignore(:Goal) is det.
%   Takes the first answer of Goal, and succeeds even if there is none.
ignore(Goal) :- ( call(Goal) -> true ; true ).

%!  forall(:Condition, :Action) is semidet.
%   Action holds for every answer of Condition. It binds nothing.
forall(Condition, Action) :- \+ ( call(Condition), \+ call(Action) ).

%!  $(:Goal) is det.
%   Calls Goal. It is an error if that fails, or leaves a choice point.
$(Goal) :-
    (   '$level'(Before),
        call(Goal),
        '$level'(After),
        ( Before == After -> ! ; determinism_error(Goal, nondet) )
    ;   determinism_error(Goal, fail)
    ).

determinism_error(Qualified, Found) :-
    strip_module(Qualified, _, Goal),
    throw(error(determinism_error(Goal, det, Found, goal), _)).

%!  repeat is multi.
%   Succeeds again on every backtrack.
repeat.
repeat :- repeat.

%!  ^(?Variables, :Goal) is nondet.
%   Calls Goal. In bagof/3 and setof/3, it says not to group the answers by Variables.
_ ^ Goal :- call(Goal).

%!  apply(:Goal, +Arguments) is nondet.
%   Calls Goal with the list of Arguments added.
apply(Goal, Arguments) :-
    '$skip_list'(_, Arguments, End),
    (   var(End)
    ->  throw(error(instantiation_error, _))
    ;   End \== []
    ->  throw(error(type_error(list, Arguments), _))
    ;   Call =.. [call, Goal|Arguments],
        call(Call)
    ).

%!  call(:Goal) is nondet.
%!  call(:Goal, ?A) is nondet.
%!  call(:Goal, ?A, ?B) is nondet.
%!  call(:Goal, ?A, ?B, ?C) is nondet.
%!  call(:Goal, ?A, ?B, ?C, ?D) is nondet.
%!  call(:Goal, ?A, ?B, ?C, ?D, ?E) is nondet.
%!  call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F) is nondet.
%!  call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is nondet.
%   Runs Goal with the other arguments added to it. A cut in Goal is local to it.
call(Goal) :- call(Goal).
call(Goal, A) :- call(Goal, A).
call(Goal, A, B) :- call(Goal, A, B).
call(Goal, A, B, C) :- call(Goal, A, B, C).
call(Goal, A, B, C, D) :- call(Goal, A, B, C, D).
call(Goal, A, B, C, D, E) :- call(Goal, A, B, C, D, E).
call(Goal, A, B, C, D, E, F) :- call(Goal, A, B, C, D, E, F).
call(Goal, A, B, C, D, E, F, G) :- call(Goal, A, B, C, D, E, F, G).

% '$call_body'(+Body, +Module): call/1 of a control construct, whose goals have been checked.
'$call_body'(Body, Module) :-
    '$level'(Level),
    '$run_body'(Body, Module, Level).

% '$run_body'(+Body, +Module, +Level): a cut in Body goes back to Level. This is the one interpreter
% of control constructs: whatever watches a body replaces its goals, and then runs it here.
%
% Level is -1 for a small body with no cut. Its later goals then go back to call/1, which compiles
% them if they are run often (src/machine/shapes.h), as in ( between(1, 1000, N), a(N), b(N) ).
'$run_body'((First, Second), Module, Level) :-
    !,
    '$run_body'(First, Module, Level),
    (   Level == -1
    ->  call(Module:Second)
    ;   '$run_body'(Second, Module, Level)
    ).
'$run_body'((First ; Second), Module, Level) :-
    !,
    branch(First, Second, Module, Level).
'$run_body'('|'(First, Second), Module, Level) :-
    !,
    branch(First, Second, Module, Level).
'$run_body'((If -> Then), Module, Level) :-
    !,
    branch((If -> Then), fail, Module, Level).
'$run_body'((If *-> Then), Module, Level) :-
    !,
    branch((If *-> Then), fail, Module, Level).
'$run_body'(!, _, Level) :-
    !,
    '$cut'(Level).
'$run_body'(Goal, Module, _) :-
    call(Module:Goal).

branch((If -> Then), Else, Module, Level) :-
    !,
    (   '$call_body'(If, Module)
    ->  '$run_body'(Then, Module, Level)
    ;   '$run_body'(Else, Module, Level)
    ).
branch((If *-> Then), Else, Module, Level) :-
    !,
    (   '$call_body'(If, Module)
    *-> '$run_body'(Then, Module, Level)
    ;   '$run_body'(Else, Module, Level)
    ).
branch(First, Second, Module, Level) :-
    (   '$run_body'(First, Module, Level)
    ;   '$run_body'(Second, Module, Level)
    ).

% '$run_pending'(+Goals): the goals that the machine has scheduled, newest first.
'$run_pending'([]).
'$run_pending'([Goal|Earlier]) :-
    '$run_pending'(Earlier),
    call(system:Goal).

%!  catch(:Goal, ?Catcher, :Recovery) is nondet.
%   Calls Goal. If that throws a ball that unifies with Catcher, undoes Goal and calls Recovery.
%       ?- catch(X is 1/0, error(Error, _), true).
%       Error = evaluation_error(zero_divisor).
catch(Goal, Catcher, Recovery) :-
    '$catch'(Catcher, Outcome, Recovery),
    (   var(Outcome)
    ->  call(Goal),
        '$leave_catch'
    ;   '$abort_is_final',
        Recovery = Module:_,
        \+ '$private'(Module)
    ->  '$rethrow'('$aborted')
    ;   '$global_value'('$recovery_check', Check) % Lets --test end a test that catches everything.
    ->  call(Check, Recovery),
        call(Recovery)
    ;   call(Recovery)
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%!  call_cleanup(:Goal, :Cleanup) is nondet.
%   As setup_call_cleanup/3, with nothing to set up.
call_cleanup(Goal, Cleanup) :-
    setup_call_cleanup(true, Goal, Cleanup).

%!  setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%   Runs Setup once, then Goal. Runs Cleanup once when Goal has given its last answer, failed,
%   thrown a ball or been cut. No limit or Ctrl-C interrupts Setup or Cleanup: see sig_atomic/1.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    '$hold',
    once(Setup),
    strip_module(Cleanup, _, Plain),
    (   callable(Plain)
    ->  true
    ;   call(Cleanup)
    ),
    '$level'(Before),
    '$await_cleanup'(Cleanup),
    '$level'(Awaiting),
    '$lift',
    catch(Goal, Ball, true),
    '$level'(After),
    (   nonvar(Ball)
    ->  '$rethrow'(Ball)
    ;   After == Awaiting
    ->  '$cut'(Before)
    ;   true
    ).

% The machine has begun the hold.
'$cleanup'(Goal) :-
    ignore(Goal),
    '$lift'.

% The ball that was thrown first wins over any from a cleanup.
'$clean_and_rethrow'(Cleanups, Ball) :-
    '$clean_quietly'(Cleanups),
    '$rethrow'(Ball).

'$clean_quietly'([]).
'$clean_quietly'([Cleanup|Earlier]) :-
    '$clean_quietly'(Earlier),
    catch(Cleanup, _, true).

%!  sig_atomic(:Goal) is semidet.
%   As once/1, but Ctrl-C and the limits that are in force wait until Goal has ended. A second
%   Ctrl-C does not wait, and nor does a limit of the whole run.
sig_atomic(Goal) :-
    '$hold',
    call(Goal),
    !,
    '$lift'.

% '$replace'(+Pattern, +Fact): the commonest update of the system's state, in one step.
'$replace'(Pattern, Fact) :-
    '$hold',
    retractall(Pattern),
    assertz(Fact),
    '$lift'.

%!  findall(+Template, :Goal, -List) is det.
%   List has a copy of Template for each answer of Goal, in order.
%       ?- findall(X, member(X, [a, b]), List).
%       List = [a, b].
findall(Template, Goal, List) :-
    findall(Template, Goal, List, []).

%!  findall(+Template, :Goal, -List, ?Tail) is det.
%   As findall/3, with Tail at the end of the list.
findall(Template, Goal, List, Tail) :-
    '$findall_start'(List),
    (   call(Goal),
        '$findall_add'(Template),
        fail
    ;   '$findall_collect'(List, Tail)
    ).
