% debug_mode.pl: the switches of the flag debug.
:- module(debug_mode, [debug/0, nodebug/0]).

%!  debug is det.
%!  nodebug is det.
%   Sets the flag debug to true, or to false, which also ends tracing and silences spy points.
%   Errors show their callers either way.
debug :-
    set_prolog_flag(debug, true).

nodebug :-
    notrace,
    set_prolog_flag(debug, false).
