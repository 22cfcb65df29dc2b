% optparse.pl: a script's options, read by a list that describes them.
%
% A description is a list of opt(Key), shortflags(Letters), longflags(Names), type(Type),
% default(Value), meta(Name) and help(Text), of which only the first is needed.
:- module(optparse, [opt_arguments/3, opt_parse/4, opt_parse/5, opt_help/2]).

:- dynamic parse_type/3.    % Type, Codes, Value: the hook for a program's own types.
:- multifile parse_type/3.

%!  opt_arguments(+Descriptions, -Options, -Positional) is det.
%   As opt_parse/4, for the arguments of the command line.
opt_arguments(Descriptions, Options, Positional) :-
    current_prolog_flag(argv, Arguments),
    opt_parse(Descriptions, Arguments, Options, Positional).

%!  opt_parse(+Descriptions, +Arguments, -Options, -Positional) is det.
%!  opt_parse(+Descriptions, +Arguments, -Options, -Positional, +How) is det.
%   Options has Key(Value) for each description, such as [opt(depth), shortflags([d]),
%   longflags([depth]), type(integer), default(3), help('how deep')]. How may hold
%   output_functor(Name), and duplicated_flags(Keep) with keeplast, keepfirst or keepall.
opt_parse(Descriptions, Arguments, Options, Positional) :-
    opt_parse(Descriptions, Arguments, Options, Positional, []).

opt_parse(Descriptions, Arguments, Options, Positional, How) :-
    check_descriptions(Descriptions, How),
    must_be(list(atomic), Arguments),
    option(duplicated_flags(Keep), How, keeplast),
    must_be(oneof([keeplast, keepfirst, keepall]), Keep),
    parse(Arguments, Descriptions, Given, Others),
    findall(Key-Value,
            (   member(Description, Descriptions),
                option(opt(Key), Description),
                \+ memberchk(Key-_, Given),
                ignore(( option(default(Value), Description), Value \== '_' ))
            ;   append(Before, [Key-Value|After], Given),
                \+ ( Keep == keeplast, memberchk(Key-_, After) ),
                \+ ( Keep == keepfirst, memberchk(Key-_, Before) )
            ),
            Pairs),
    option(output_functor(Functor), How, 'OPTION'),
    maplist(option_term(Functor), Pairs, Terms),
    Options-Positional = Terms-Others.

option_term(Functor, Key-Value, Term) :-
    ( Functor == 'OPTION' -> Term =.. [Key, Value] ; Term =.. [Functor, Key, Value] ).

check_descriptions(Descriptions, How) :-
    must_be(list(list(compound)), Descriptions),
    forall(member(Description, Descriptions), check_description(Description, How)),
    findall(Name,
            (   member(Description, Descriptions),
                ( option(opt(Key), Description), Name = opt(Key) ; flag_of(Description, Name) )
            ),
            Names),
    forall(( append(_, [Name|Later], Names), memberchk(Name, Later) ),
           domain_error(unique_option, Name)).

check_description(Description, How) :-
    (   option(opt(_), Description),
        \+ ( option(allow_empty_flag_spec(false), How), \+ flag_of(Description, _) ),
        forall(member(Part, Description), is_part(Part))
    ->  true
    ;   domain_error(opt_spec, Description)
    ).

is_part(opt(Key)) :- atom(Key).
is_part(shortflags(Letters)) :- is_of_type(chars, Letters).
is_part(longflags(Names)) :- is_of_type(list(atom), Names).
is_part(type(Type)) :- nonvar(Type).
is_part(default(_)).
is_part(meta(_)).
is_part(help(_)).

flag_of(Description, Flag) :-
    (   option(shortflags(Flags), Description)
    ;   option(longflags(Flags), Description)
    ),
    member(Flag, Flags).

parse([], _, [], []).
parse([Argument|Arguments], Descriptions, Given, Positional) :-
    (   flag_argument(Argument, Flag, Attached)
    ->  flag_value(Flag, Attached, Descriptions, Pair, Arguments, Rest),
        Given = [Pair|More],
        parse(Rest, Descriptions, More, Positional)
    ;   Positional = [Argument|More],
        parse(Arguments, Descriptions, Given, More)
    ).

% flag_argument(+Argument, -Flag, -Attached): Attached is [Text] for --flag=Text and -fText, or [].
flag_argument(Argument, Flag, Attached) :-
    (   atom_concat(--, Long, Argument)
    ->  Long \== '',
        (   sub_atom(Long, Before, 1, After, =)
        ->  sub_atom(Long, 0, Before, _, Flag),
            sub_atom(Long, _, After, 0, Text),
            Attached = [Text]
        ;   Flag-Attached = Long-[]
        )
    ;   atom_chars(Argument, [-, Flag|Characters]),
        char_type(Flag, csymf),
        ( Characters = [=|_] -> syntax_error('disallowed: <shortflag>=<value>') ; true ),
        atom_chars(Text, Characters),
        exclude(==(''), [Text], Attached)
    ).

flag_value(Flag, Attached, Descriptions, Key-Value, Arguments, Rest) :-
    (   described(Flag, Descriptions, Key, Type)
    ->  (   Attached = [Text]
        ->  Rest = Arguments
        ;   Arguments = [Text|Rest],
            ( Type == boolean -> memberchk(Text, [true, false]) ; \+ flag_argument(Text, _, _) )
        ->  true
        ;   Rest = Arguments,
            ( Type == boolean -> Text = true ; Text = '' )
        ),
        (   converted(Type, Text, Value)
        ->  true
        ;   format(atom(Detail), "the option ~w was given '~w'", [Flag, Text]),
            throw(error(type_error(flag_value, Type), context(_, Detail)))
        )
    ;   atom_concat('no-', Negated, Flag),
        Attached == [],
        described(Negated, Descriptions, Key, boolean)
    ->  Value-Rest = false-Arguments
    ;   existence_error(commandline_option, Flag)
    ).

described(Flag, Descriptions, Key, Type) :-
    member(Description, Descriptions),
    flag_of(Description, Flag),
    option(opt(Key), Description),
    option(type(Type), Description, term).

converted(Type, Text, Value) :- atom_codes(Text, Codes), parse_type(Type, Codes, Value).
converted(boolean, Text, Text) :- memberchk(Text, [true, false]).
converted(atom, Text, Text).
converted(string, Text, Value) :- atom_string(Text, Value).
converted(integer, Text, Value) :- number_text(Text, Value), integer(Value).
converted(float, Text, Value) :- number_text(Text, Number), Value is float(Number).
converted(term, Text, Value) :- Text \== '', term_to_atom(Value, Text).

number_text(Text, Number) :-
    atom_codes(Text, Codes),
    number_codes(Number, Codes).

%!  opt_help(+Descriptions, -Help) is det.
%   Help is an atom with a table of the options that have flags.
opt_help(Descriptions, Help) :-
    check_descriptions(Descriptions, []),
    convlist(help_row, Descriptions, Rows),
    foldl(column_end(Rows), [1, 2, 3], Ends, 0, _),
    with_output_to(atom(Help), forall(member(Row, Rows), write_row(Row, Ends))).

help_row(Description, row(Long, Short, Kind, Help)) :-
    once(flag_of(Description, _)),
    flags_text(longflags, --, ', ', Description, Long),
    flags_text(shortflags, -, ',', Description, Short),
    option(type(Type), Description, term),
    ( option(default(Default), Description), nonvar(Default) -> true ; Default = '_' ),
    ( option(meta(Meta), Description) -> atom_concat(Meta, :, Prefix) ; Prefix = '' ),
    format(atom(Kind), "~w~w=~w", [Prefix, Type, Default]),
    option(help(Help), Description, '').

flags_text(Name, Dashes, Separator, Description, Text) :-
    Part =.. [Name, Flags],
    option(Part, Description, []),
    maplist(atom_concat(Dashes), Flags, Dashed),
    atomic_list_concat(Dashed, Separator, Text).

column_end(Rows, Column, End, Start, End) :-
    maplist(arg(Column), Rows, Texts),
    maplist(atom_length, Texts, Widths),
    max_list([0|Widths], Widest),
    End is Start + Widest + 2.

write_row(row(Long, Short, Kind, Help), [First, Second, Third]) :-
    (   is_list(Help)
    ->  Lines = Help
    ;   split_string(Help, " ", "", Words),
        Room is max(40, 78 - Third),
        wrapped(Words, Room, Lines)
    ),
    format(atom(Break), "~n~t~*|  ", [Third]),
    atomic_list_concat(Lines, Break, Text),
    format("~w~*|~w~*|~w~*|~w~n", [Long, First, Short, Second, Kind, Third, Text]).

wrapped([Last], _, [Last]) :- !.
wrapped([Line, Word|Words], Room, Lines) :-
    atomic_list_concat([Line, Word], ' ', Longer),
    (   atom_length(Longer, Length),
        Length =< Room
    ->  wrapped([Longer|Words], Room, Lines)
    ;   Lines = [Line|More],
        wrapped([Word|Words], Room, More)
    ).
