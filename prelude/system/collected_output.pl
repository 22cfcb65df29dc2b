% collected_output.pl: keeping what a goal writes, as a text.
:- module(collected_output, [with_output_to/2, '$format_calling'/4]).

%!  with_output_to(?Sink, :Goal) is semidet.
%   Runs Goal once, and collects what it writes in atom(A), string(S), codes(Cs) or chars(Cs).
%       ?- with_output_to(atom(A), write(1 + 2)).
%       A = '1+2'.
:- meta_predicate with_output_to(?, 0).
with_output_to(Sink, Goal) :-
    setup_call_cleanup('$begin_capture'(Sink, Stream, Previous),
                       capture(Goal, Sink, Stream),
                       '$end_capture'(Sink, Stream, Previous)).

capture(Goal, Sink, Stream) :-
    call(Goal),
    !,
    '$deliver_capture'(Sink, Stream).

% Finishes a call of format/3 whose template has goals to run: see src/builtin/format.c.
'$format_calling'(Goals, Output, Template, Arguments) :-
    maplist(output_of, Goals, Results),
    '$format'(Output, Template, Arguments, Results).

output_of(Goal, String) :-
    with_output_to(string(String), \+ \+ Goal).
