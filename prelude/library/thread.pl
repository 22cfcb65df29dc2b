% thread.pl: what a program may ask of threads when there is only one. Goals run in turn.
:- module(thread,
          [ thread_self/1, with_mutex/2, concurrent/3, concurrent_maplist/2, concurrent_maplist/3,
            concurrent_maplist/4, concurrent_forall/2, concurrent_forall/3, concurrent_and/2,
            concurrent_and/3
          ]).

:- meta_predicate
    with_mutex(+, 0), concurrent(+, :, +), concurrent_maplist(1, +), concurrent_maplist(2, +, ?),
    concurrent_maplist(3, +, +, ?), concurrent_forall(0, 0), concurrent_forall(0, 0, +),
    concurrent_and(0, 0), concurrent_and(0, 0, +).

%!  thread_self(?Thread) is semidet.
%   Thread is main, the only one.
thread_self(main).

%!  with_mutex(+Mutex, :Goal) is semidet.
%   As once(Goal), for no other thread can hold Mutex.
with_mutex(Mutex, Goal) :-
    must_be(nonvar, Mutex),
    ( atom(Mutex) -> once(Goal) ; type_error(mutex, Mutex) ).

%!  concurrent(+Workers, :Goals, +Options) is semidet.
%   Runs each of Goals once, in turn.
concurrent(Workers, Module:Goals, Options) :-
    must_be(positive_integer, Workers),
    must_be(list, Goals),
    must_be(list, Options),
    maplist(once_in(Module), Goals).

once_in(Module, Goal) :-
    once(Module:Goal).

%!  concurrent_maplist(:Goal, +List) is semidet.
%!  concurrent_maplist(:Goal, +List1, ?List2) is semidet.
%!  concurrent_maplist(:Goal, +List1, +List2, ?List3) is semidet.
%   As maplist/2,3,4, with only the first answer of each call.
concurrent_maplist(Goal, List) :-
    maplist(call_once(Goal), List).

concurrent_maplist(Goal, List1, List2) :-
    maplist(call_once(Goal), List1, List2).

concurrent_maplist(Goal, List1, List2, List3) :-
    maplist(call_once(Goal), List1, List2, List3).

call_once(Goal, First) :- call(Goal, First), !.
call_once(Goal, First, Second) :- call(Goal, First, Second), !.
call_once(Goal, First, Second, Third) :- call(Goal, First, Second, Third), !.

%!  concurrent_forall(:Generator, :Test) is semidet.
%!  concurrent_forall(:Generator, :Test, +Options) is semidet.
%   The same as forall/2.
concurrent_forall(Generator, Test) :-
    forall(Generator, Test).

concurrent_forall(Generator, Test, Options) :-
    must_be(list, Options),
    forall(Generator, Test).

%!  concurrent_and(:Generator, :Test) is nondet.
%!  concurrent_and(:Generator, :Test, +Options) is nondet.
%   The same as (Generator, Test).
concurrent_and(Generator, Test) :-
    concurrent_and(Generator, Test, []).

concurrent_and(Generator, Test, Options) :-
    must_be(list, Options),
    call(Generator),
    call(Test).
