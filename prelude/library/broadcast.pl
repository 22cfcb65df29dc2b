% broadcast.pl: sending a term to whichever parts of a program have asked to hear it.
:- module(broadcast,
          [listen/2, listen/3, unlisten/1, unlisten/2, broadcast/1, broadcast_request/1]).

:- meta_predicate listen(+, 0), listen(+, +, 0).
:- dynamic listener/3.   % Template, Listener, Goal

%!  listen(+Template, :Goal) is det.
%!  listen(+Listener, +Template, :Goal) is det.
%   Goal runs for each broadcast that unifies with Template. Listener is by default its module.
listen(Template, Module:Goal) :-
    listen(Module, Template, Module:Goal).

listen(Listener, Template, Goal) :-
    (   listener(Other, Listener, Known),
        Other-Known =@= Template-Goal
    ->  true
    ;   assertz(listener(Template, Listener, Goal))
    ).

%!  unlisten(+Listener) is det.
%!  unlisten(+Listener, +Template) is det.
%   Undoes listen/3.
unlisten(Listener) :-
    unlisten(Listener, _).

unlisten(Listener, Template) :-
    retractall(listener(Template, Listener, _)).

%!  broadcast(+Term) is det.
%!  broadcast_request(?Term) is nondet.
%   Runs all the goals that listen for Term. A request gives their answers.
broadcast(Term) :-
    forall(broadcast_request(Term), true).

broadcast_request(Term) :-
    listener(Term, _, Goal),
    call(Goal).
