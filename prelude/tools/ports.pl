% ports.pl: which ports the tracer shows, and at which it waits.
:- module(ports, [leash/1, visible/1, '$port_is'/2]).

:- dynamic switched_off/2.  % leashed or visible, Port

%!  leash(+Changes) is semidet.
%   Chooses the ports at which the tracer waits on a terminal: +Port adds one, -Port removes it and
%   ?(Port) tests it. Port is call, exit, redo, fail, exception or all. Changes may be a list.
%       ?- leash(-all).
%       true.
leash(Changes) :-
    change(Changes, leashed).

%!  visible(+Changes) is semidet.
%   Chooses the ports that the tracer shows, as leash/1 chooses those at which it waits.
visible(Changes) :-
    change(Changes, visible).

% '$port_is'(+Setting, +Port)
'$port_is'(Setting, Port) :-
    \+ switched_off(Setting, Port).

change(Changes, Setting) :-
    (   is_list(Changes)
    ->  forall(member(Change, Changes), change_one(Change, Setting))
    ;   change_one(Changes, Setting)
    ).

change_one(Change, Setting) :-
    must_be(nonvar, Change),
    (   member(Change-Sign, [+(Name)-(+), -(Name)-(-), ?(Name)-(?)])
    ->  must_be(atom, Name),
        ( named_ports(Name, Ports) -> true ; domain_error(port_name, Name) ),
        forall(member(Port, Ports), apply_sign(Sign, Setting, Port))
    ;   type_error('+|-|?(Flag)', Change)
    ).

apply_sign(+, Setting, Port) :-
    retractall(switched_off(Setting, Port)).
apply_sign(-, Setting, Port) :-
    ( switched_off(Setting, Port) -> true ; assertz(switched_off(Setting, Port)) ).
apply_sign(?, Setting, Port) :-
    '$port_is'(Setting, Port).

named_ports(all, [call, exit, redo, fail, exception]).
named_ports(full, Ports) :- named_ports(all, Ports).
named_ports(half, [call, redo, fail]).
named_ports(unify, []). % SWI-Prolog has this port, and Hornlet does not.
named_ports(Port, [Port]) :-
    named_ports(all, Ports),
    memberchk(Port, Ports).
