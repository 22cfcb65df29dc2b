% tracer.pl: chr_trace/0, a line for each thing that happens to the store.
%
%     CHR:   (1) Apply: step @ gcd(3) # <2> \ gcd(9) # <1> <=> 3=<9 | _123 is 9-3,gcd(_123).
%
% The number in parentheses counts the constraints that are active.
:- module(chr_tracer, [set_tracing/1, set_leash/1, show_activation/3, show_firing/5]).
:- import_only.

:- use_module(chr_store).

:- meta_predicate show_activation(+, +, 0).
:- dynamic leash/1.

set_tracing(Tracing) :-
    nb_setval('$chr_skipped', none),
    store_tracing(Tracing).

set_leash(Given) :-
    must_be(nonvar, Given),
    (   named_ports(Given, Ports)
    ->  true
    ;   named_ports(all, All),
        must_be(list(oneof(All)), Given),
        Ports = Given
    ),
    '$replace'(leash(_), leash(Ports)).

named_ports(none, []).
named_ports(off, []).
named_ports(default, [call, exit, fail, wake, apply]).
named_ports(all, [call, exit, fail, redo, wake, try, apply, insert, remove]).

depth(Depth) :-
    ( '$global_value'('$chr_depth', Current) -> Depth = Current ; Depth = 0 ).

% show_activation(+Port, +Suspension, :Goal): Port is call or wake.
show_activation(Port, Suspension, Goal) :-
    depth(Outer),
    ( Port == call -> show_constraint(insert, Suspension) ; true ),
    Depth is Outer + 1,
    b_setval('$chr_depth', Depth),
    show_constraint(Port, Suspension),
    (   call_cleanup(Goal, Last = true)
    *-> show_constraint(exit, Suspension),
        (   Last == true
        ->  true
        ;   ( true ; show_constraint(redo, Suspension), fail )
        )
    ;   show_constraint(fail, Suspension),
        fail
    ),
    b_setval('$chr_depth', Outer).

show_firing(Name, Kept, Removed, Guard, Body) :-
    ( Name = named(Shown) -> format(string(Label), "~q @ ", [Shown]) ; Label = "" ),
    heads_text(Kept, KeptText),
    heads_text(Removed, RemovedText),
    (   Removed == []
    ->  Heads = [KeptText, " ==> "]
    ;   Kept == []
    ->  Heads = [RemovedText, " <=> "]
    ;   Heads = [KeptText, " \\ ", RemovedText, " <=> "]
    ),
    ( Guard == true -> Test = "" ; format(string(Test), "~p | ", [Guard]) ),
    atomics_to_string([Label|Heads], Start),
    format(string(Text), "~w~w~p.", [Start, Test, Body]),
    show(try, Text),
    show(apply, Text),
    maplist(show_constraint(remove), Removed).

heads_text(Suspensions, Text) :-
    maplist(constraint_text, Suspensions, Texts),
    atomic_list_concat(Texts, ', ', Text).

constraint_text(s(_, Id, Constraint, _, _, _), Text) :-
    format(string(Text), "~p # <~d>", [Constraint, Id]).

show_constraint(Port, Suspension) :-
    constraint_text(Suspension, Text),
    show(Port, Text).

show(Port, Text) :-
    depth(Depth),
    (   '$global_value'('$chr_tracing', on),
        \+ is_skipped(Port, Depth)
    ->  nb_setval('$chr_skipped', none),
        sub_atom(Port, 0, 1, _, First),
        sub_atom(Port, 1, _, 0, Rest),
        upcase_atom(First, Capital),
        flush_output(user_output),
        format(user_error, "~NCHR:   (~d) ~w~w: ~w", [Depth, Capital, Rest, Text]),
        ( is_leashed(Port) -> ask(Depth) ; nl(user_error) )
    ;   true
    ).

is_skipped(Port, Depth) :-
    '$global_value'('$chr_skipped', from(Start)),
    ( Depth > Start ; Depth =:= Start, Port \== exit, Port \== fail ).

is_leashed(Port) :-
    '$on_terminal',
    ( leash(Ports) -> true ; named_ports(default, Ports) ),
    memberchk(Port, Ports).

ask(Depth) :-
    format(user_error, " ? ", []),
    get_single_char(Code),
    (   member(Keys-Action, [`c \r\n`-creep, `s`-skip, [0'n, -1]-nodebug, `a`-abort, `f`-fail]),
        memberchk(Code, Keys)
    ->  format(user_error, "[~w]~n", [Action]),
        obey(Action, Depth)
    ;   format(user_error, "~nc: creep, s: skip, n: nodebug, a: abort, f: fail", []),
        ask(Depth)
    ).

obey(creep, _).
obey(skip, Depth) :- nb_setval('$chr_skipped', from(Depth)).
obey(nodebug, _) :- set_tracing(off).
obey(abort, _) :- set_tracing(off), abort.
