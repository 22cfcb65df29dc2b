% portraying.pl: writing through the user's portray/1.
%
% The writer is C and cannot call a goal. So each subterm that portray/1 accepts is first replaced
% by a variable, and the text that it printed becomes the name of that variable.
:- module(portraying, [print/1, print/2, write_canonical/1, write_length/3, '$write_portrayed'/4]).

%!  print(+Term) is det.
%   Writes Term as writeq/1 does, but lets portray/1 write any subterm that it accepts.
print(Term) :-
    current_output(Stream),
    print(Stream, Term).

%!  print(+Stream, +Term) is det.
%   As print/1, to Stream.
print(Stream, Term) :-
    (   can_portray(Term)
    ->  '$write_portrayed'(Stream, Term, [quoted(true)], [])
    ;   writeq(Stream, Term)
    ).

%!  write_canonical(+Term) is det.
%   Writes Term with quotes, and without operators.
write_canonical(Term) :-
    current_output(Stream),
    write_canonical(Stream, Term).

%!  write_length(+Term, -Length, +Options) is semidet.
%   Length is how many characters write_term/2 would write. Fails if it passes max_length(Most).
write_length(Term, Length, Options) :-
    with_output_to(string(Text), write_term(Term, Options)),
    string_length(Text, Length),
    forall(memberchk(max_length(Most), Options), Length =< Most).

% '$write_portrayed'(+Output, +Term, +Options, +Given): src/builtin/write.c comes here for the
% option portray(true), once it has checked the options. Output is a stream or string(String), and
% Given is the value of the option variable_names.
'$write_portrayed'(Output, Term, Options, Given) :-
    (   can_portray(Term)
    ->  portrayed(Term, Shown, Names, Given)
    ;   Shown = Term,
        Names = Given
    ),
    append([numbervars(true)|Options], [portray(false), variable_names(Names)], Final),
    (   Output = string(String)
    ->  term_string(Shown, String, Final)
    ;   write_term(Output, Shown, Final)
    ).

can_portray(Term) :-
    '$resolve'(user:portray(_), _),
    acyclic_term(Term).

portrayed(Term, Shown) -->
    (   { var(Term) }
    ->  { Shown = Term }
    ;   { with_output_to(atom(Text), \+ \+ user:portray(Term)) }
    ->  [Text = Shown]
    ;   { is_list(Term) }
    ->  portrayed_each(Term, Shown)
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        portrayed_each(Arguments, ShownArguments),
        { compound_name_arguments(Shown, Name, ShownArguments) }
    ;   { Shown = Term }
    ).

portrayed_each([], []) --> [].
portrayed_each([Term|Terms], [Shown|Rest]) -->
    portrayed(Term, Shown),
    portrayed_each(Terms, Rest).
