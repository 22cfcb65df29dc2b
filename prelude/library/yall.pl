% yall.pl: lambda expressions, which are goals with parameters of their own.
%
% A lambda is copied before each call, so its variables are fresh every time. Those that are bound
% by then keep their values, and those named in Free/Parameters are shared with the clause. Once
% the library is imported, loader/lambdas.pl compiles most lambdas, and they never come here.
:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
            (\)/1, (\)/2, (\)/3, (\)/4, (\)/5, (^)/3, (^)/4, (^)/5, (^)/6
          ]).

:- meta_predicate
    '>>'(?, 0), '>>'(?, :, ?), '>>'(?, :, ?, ?), '>>'(?, :, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?),
    /(?, 5, ?, ?, ?, ?, ?), /(?, 6, ?, ?, ?, ?, ?, ?), /(?, 7, ?, ?, ?, ?, ?, ?, ?), \(0), \(1, ?),
    \(2, ?, ?), \(3, ?, ?, ?), \(4, ?, ?, ?, ?), ^(?, 0, ?), ^(?, 1, ?, ?), ^(?, 2, ?, ?, ?),
    ^(?, 3, ?, ?, ?, ?).

%!  >>(+Parameters, :Body) is nondet.
%!  >>(+Parameters, :Body, ?A) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is nondet.
%   Unifies the arguments with a copy of the list Parameters, and calls the copy of Body with any
%   that are left. In {X, Y}/Parameters>>Body, X and Y are not copied.
%       ?- maplist([X, Y]>>(Y is X * X), [1, 2, 3], Squares).
%       Squares = [1, 4, 9].
'>>'(Parameters, Body) :-
    fresh(Parameters, Body, List, Goal),
    bind(List, [], Parameters, Goal).
'>>'(Parameters, Body, A) :-
    fresh(Parameters, Body, List, Goal),
    (   is_list(List), List = [First]
    ->  First = A,
        call(Goal)
    ;   bind(List, [A], Parameters, Goal)
    ).
'>>'(Parameters, Body, A, B) :-
    fresh(Parameters, Body, List, Goal),
    (   is_list(List), List = [First, Second]
    ->  First = A, Second = B,
        call(Goal)
    ;   bind(List, [A, B], Parameters, Goal)
    ).
'>>'(Parameters, Body, A, B, C) :-
    fresh(Parameters, Body, List, Goal),
    (   is_list(List), List = [First, Second, Third]
    ->  First = A, Second = B, Third = C,
        call(Goal)
    ;   bind(List, [A, B, C], Parameters, Goal)
    ).
'>>'(Parameters, Body, A, B, C, D) :-
    fresh(Parameters, Body, List, Goal),
    (   is_list(List), List = [First, Second, Third, Fourth]
    ->  First = A, Second = B, Third = C, Fourth = D,
        call(Goal)
    ;   bind(List, [A, B, C, D], Parameters, Goal)
    ).
'>>'(Parameters, Body, A, B, C, D, E) :-
    fresh(Parameters, Body, List, Goal),
    bind(List, [A, B, C, D, E], Parameters, Goal).
'>>'(Parameters, Body, A, B, C, D, E, F) :-
    fresh(Parameters, Body, List, Goal),
    bind(List, [A, B, C, D, E, F], Parameters, Goal).
'>>'(Parameters, Body, A, B, C, D, E, F, G) :-
    fresh(Parameters, Body, List, Goal),
    bind(List, [A, B, C, D, E, F, G], Parameters, Goal).

fresh(Parameters, Body, List, Goal) :-
    (   nonvar(Parameters),
        Parameters = Free/Own
    ->  check_free(Free),
        renamed(Own-Body, Free, List-Goal)
    ;   renamed(Parameters-Body, [], List-Goal)
    ).

% What is ground or in Free is shared. The large ground terms are remembered, so as not to be walked
% again, and backtracking forgets them before it can unbind any part of them.
renamed(Term, Free, Renamed) :-
    ( '$global_value'('$yall_ground', Known) -> true ; Known = [] ),
    (   '$rename'(Term, Free, Known, Copy, NowKnown)
    ->  ( NowKnown == [] -> true ; b_setval('$yall_ground', NowKnown) ),
        Renamed = Copy
    ;   copy_term_nat(Free-Term, Free-Renamed)
    ).

check_free(Free) :-
    (   var(Free)
    ->  instantiation_error(Free)
    ;   ( Free = {_} ; Free == {} )
    ->  true
    ;   type_error(lambda_free, Free)
    ).

bind(List, Arguments, Parameters, Goal) :-
    must_be(list, List),
    (   same_length(List, Taken),
        append(Taken, Others, Arguments)
    ->  List = Taken,
        apply(Goal, Others)
    ;   domain_error(lambda_parameters, Parameters>>Goal)
    ).

%!  /(+Free, :Goal) is nondet.
%!  /(+Free, :Goal, ?A) is nondet.
%!  /(+Free, :Goal, ?A, ?B) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C, ?D) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is nondet.
%   The same as Free/[]>>Goal.
/(Free, Goal) :- '>>'(Free/[], Goal).
/(Free, Goal, A) :- '>>'(Free/[], Goal, A).
/(Free, Goal, A, B) :- '>>'(Free/[], Goal, A, B).
/(Free, Goal, A, B, C) :- '>>'(Free/[], Goal, A, B, C).
/(Free, Goal, A, B, C, D) :- '>>'(Free/[], Goal, A, B, C, D).
/(Free, Goal, A, B, C, D, E) :- '>>'(Free/[], Goal, A, B, C, D, E).
/(Free, Goal, A, B, C, D, E, F) :- '>>'(Free/[], Goal, A, B, C, D, E, F).
/(Free, Goal, A, B, C, D, E, F, G) :- '>>'(Free/[], Goal, A, B, C, D, E, F, G).

%!  \(:Lambda) is nondet.
%!  \(:Lambda, ?A) is nondet.
%!  \(:Lambda, ?A, ?B) is nondet.
%!  \(:Lambda, ?A, ?B, ?C) is nondet.
%!  \(:Lambda, ?A, ?B, ?C, ?D) is nondet.
%   Calls a copy of Lambda, as in maplist(\X^Y^(Y is X + 1), [1, 2], List).
\(Lambda) :- renamed(Lambda, [], Copy), call(Copy).
\(Lambda, A) :- renamed(Lambda, [], Copy), call(Copy, A).
\(Lambda, A, B) :- renamed(Lambda, [], Copy), call(Copy, A, B).
\(Lambda, A, B, C) :- renamed(Lambda, [], Copy), call(Copy, A, B, C).
\(Lambda, A, B, C, D) :- renamed(Lambda, [], Copy), call(Copy, A, B, C, D).

%!  ^(?Parameter, :Body, ?A) is nondet.
%!  ^(?Parameter, :Body, ?A, ?B) is nondet.
%!  ^(?Parameter, :Body, ?A, ?B, ?C) is nondet.
%!  ^(?Parameter, :Body, ?A, ?B, ?C, ?D) is nondet.
%   Unifies Parameter with A, and calls Body with the other arguments.
^(A, Body, A) :- call(Body).
^(A, Body, A, B) :- call(Body, B).
^(A, Body, A, B, C) :- call(Body, B, C).
^(A, Body, A, B, C, D) :- call(Body, B, C, D).
