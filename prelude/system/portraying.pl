% portraying.pl: writing through the user's portray/1.
%
% The writer is C and cannot call a goal. So each subterm that portray/1 accepts is first replaced
% by a variable, and the text that it printed becomes the name of that variable. Attributes are
% shown as part of a name too.
:- module(portraying, [print/1, print/2, write_canonical/1, write_length/3, '$write_portrayed'/4]).

:- multifile library_portray/1.   % As portray/1, for what that does not accept.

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
    must_be(list, Options),
    exclude(subsumes_term(max_length(_)), Options, WriteOptions),
    with_output_to(string(Text), write_term(Term, WriteOptions)),
    string_length(Text, Length),
    forall(memberchk(max_length(Most), Options), Length =< Most).

% '$write_portrayed'(+Output, +Term, +Options, +Given): src/builtin/write.c comes here for the
% options portray(true), portray_goal(Goal) and attributes(How), once it has checked them.
% Output is a stream or string(String), and Given is the value of the option variable_names.
'$write_portrayed'(Output, Term, Options, Given) :-
    (   portrayer(Term, Options, Portray)
    ->  portrayed(Portray, Term, Shown, Portrayed, Given)
    ;   Shown = Term,
        Portrayed = Given
    ),
    option(attributes(How), Options, ignore),
    ( How == ignore -> Attributed = [] ; term_attvars(Shown, Attributed) ),
    foldl(attributed_name(How, Given), Attributed, Names, Portrayed),
    exclude(is_portray_goal, Options, Others),
    append([numbervars(true)|Others], [portray(false), attributes(ignore), variable_names(Names)],
           Final),
    (   Output = string(String)
    ->  term_string(Shown, String, Final)
    ;   write_term(Output, Shown, Final)
    ).

is_portray_goal(Option) :-
    option(portray_goal(_), [Option]).

portrayer(Term, Options, Portray) :-
    (   option(portray_goal(Goal), Options)
    ->  acyclic_term(Term),
        Portray = goal(Goal, Options)
    ;   option(portray(true), Options, true),
        can_portray(Term),
        Portray = hook
    ).

portray_with(hook, Term) :-
    ( user:portray(Term) -> true ; library_portray(Term) ).
portray_with(goal(Goal, Options), Term) :-
    '$source_module'(Module),
    call(Module:Goal, Term, Options).

attributed_name(How, Given, Variable, [Name = Variable|Names], Names) :-
    get_attrs(Variable, Attributes),
    with_output_to(atom(Inside), write_attributes(How, Attributes, Variable)),
    format(atom(Name), "~W{~w}", [Variable, [variable_names(Given)], Inside]).

write_attributes(dots, _, _) :-
    write('...').
write_attributes(write, Attributes, _) :-
    writeq(Attributes).
write_attributes(portray, att(Module, Value, More), Variable) :-
    (   '$resolve'(Module:attr_portray_hook(_, _), _),
        \+ \+ Module:attr_portray_hook(Value, Variable)
    ->  true
    ;   format("~w = ...", [Module])
    ),
    ( More == [] -> true ; write(', '), write_attributes(portray, More, Variable) ).

can_portray(Term) :-
    '$resolve'(user:portray(_), _),
    acyclic_term(Term).

portrayed(Portray, Term, Shown) -->
    (   { var(Term) }
    ->  { Shown = Term }
    ;   { with_output_to(atom(Text), \+ \+ portray_with(Portray, Term)) }
    ->  [Text = Shown]
    ;   { is_list(Term) }
    ->  portrayed_each(Term, Portray, Shown)
    ;   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        portrayed_each(Arguments, Portray, ShownArguments),
        { compound_name_arguments(Shown, Name, ShownArguments) }
    ;   { Shown = Term }
    ).

portrayed_each([], _, []) --> [].
portrayed_each([Term|Terms], Portray, [Shown|Rest]) -->
    portrayed(Portray, Term, Shown),
    portrayed_each(Terms, Portray, Rest).
