% term_options.pl: reading and writing a term under a list of options.
%
% All the options are checked before anything is read or written. The primitives are in
% src/builtin/read.c and write.c.
:- module(term_options,
          [ read_term/2, read_term/3, read_term_from_atom/3, atom_to_term/3, term_string/3,
            write_term/2, write_term/3
          ]).
:- use_module(blame).

%!  read_term(-Term, +Options) is det.
%   As read/1, with the options variables, variable_names, singletons, subterm_positions,
%   term_position, syntax_errors and double_quotes.
read_term(Term, Options) :-
    current_input(Stream),
    blaming(read_term/2, read_with(stream, Stream, Term, Options)).

%!  read_term(+Stream, -Term, +Options) is det.
%   As read_term/2, from Stream.
read_term(Stream, Term, Options) :-
    blaming(read_term/3, read_with(stream, Stream, Term, Options)).

%!  read_term_from_atom(+Atom, -Term, +Options) is det.
%   As read_term/2, from the text of Atom.
read_term_from_atom(Atom, Term, Options) :-
    blaming(read_term_from_atom/3, read_with(text, Atom, Term, Options)).

%!  atom_to_term(+Atom, -Term, -Bindings) is det.
%   Reads Atom; Bindings is a list of Name = Variable.
atom_to_term(Atom, Term, Bindings) :-
    blaming(atom_to_term/3, read_with(text, Atom, Term, [variable_names(Bindings)])).

%!  term_string(?Term, ?String, +Options) is det.
%   As term_string/2, with read or write options.
term_string(Term, String, Options) :-
    (   var(String)
    ->  with_output_to(string(String), blaming(term_string/3, write_quoted(Term, Options)))
    ;   blaming(term_string/3, read_with(text, String, Term, Options))
    ).

%!  write_term(+Term, +Options) is det.
%   Writes Term under the options quoted, ignore_ops, numbervars, variable_names, max_depth,
%   spacing, priority, portray, cycles, fullstop and nl.
write_term(Term, Options) :-
    current_output(Stream),
    blaming(write_term/2, write_with(Stream, Term, Options, [])).

%!  write_term(+Stream, +Term, +Options) is det.
%   As write_term/2, to Stream.
write_term(Stream, Term, Options) :-
    blaming(write_term/3, write_with(Stream, Term, Options, [])).

% Options.

% Settings has a Name-Value for each known option, the last one first, and then the Defaults.
settings(Options, Domain, Defaults, Settings) :-
    '$skip_list'(_, Options, End),
    (   End == []
    ->  add_settings(Options, Domain, Defaults, Settings)
    ;   expect_bound(End),
        refuse(type_error(list, Options))
    ).

add_settings([], _, Settings, Settings).
add_settings([Option|Options], Domain, Earlier, Settings) :-
    option_parts(Option, Domain, Name, Value),
    (   atom(Name),
        option_type(Name, Domain, Type)
    ->  check_value(Type, Value, Option),
        add_settings(Options, Domain, [Name-Value|Earlier], Settings)
    ;   '$strict'
    ->  refuse(domain_error(Domain, Option))
    ;   add_settings(Options, Domain, Earlier, Settings)
    ).

option_parts(Option, Domain, Name, Value) :-
    expect_bound(Option),
    (   Option = (Name = Value),
        \+ '$strict'
    ->  true
    ;   compound(Option),
        compound_name_arguments(Option, Name, [Value])
    ->  true
    ;   refuse(domain_error(Domain, Option))
    ).

option_type(variables,         read_option,  result).
option_type(variable_names,    read_option,  result).
option_type(singletons,        read_option,  result).
option_type(subterm_positions, read_option,  result).
option_type(term_position,     read_option,  result).
option_type(syntax_errors,     read_option,  atom).
option_type(double_quotes,     read_option,  double_quotes).
option_type(quoted,            write_option, bool).
option_type(ignore_ops,        write_option, bool).
option_type(numbervars,        write_option, bool).
option_type(fullstop,          write_option, bool).
option_type(nl,                write_option, bool).
option_type(portray,           write_option, bool).
option_type(cycles,            write_option, bool).     % They are always shown.
option_type(max_depth,         write_option, integer).
option_type(priority,          write_option, priority).
option_type(spacing,           write_option, spacing).
option_type(variable_names,    write_option, names).

check_value(result, _, _).
check_value(atom, Value, _) :-
    expect_bound(Value),
    ( atom(Value) -> true ; refuse(type_error(atom, Value)) ).
check_value(double_quotes, Value, Option) :-
    check_value(atom, Value, Option),
    (   ( memberchk(Value, [codes, chars, atom]) ; Value == string, \+ '$strict' )
    ->  true
    ;   refuse(domain_error(double_quotes, Value))
    ).
check_value(bool, Value, Option) :-
    ( ( Value == true ; Value == false ) -> true ; refuse_value(bool, Value, Option) ).
check_value(integer, Value, Option) :-
    ( integer(Value) -> true ; refuse_value(integer, Value, Option) ).
check_value(priority, Value, Option) :-
    check_value(integer, Value, Option),
    ( between(0, 1200, Value) -> true ; refuse(domain_error(operator_priority, Value)) ).
check_value(spacing, Value, Option) :-
    check_value(atom, Value, Option),
    ( memberchk(Value, [standard, next_argument]) -> true ; refuse(domain_error(spacing, Value)) ).
check_value(names, Names, Option) :-
    '$skip_list'(_, Names, End),
    expect_bound(End),
    ( End == [] -> check_names(Names, Option) ; refuse_value(list, Names, Option) ).

check_names([], _).
check_names([Pair|Pairs], Option) :-
    (   nonvar(Pair),
        Pair = (Name = _)
    ->  ( atom(Name) -> check_names(Pairs, Option) ; refuse_value(atom, Name, Option) )
    ;   refuse_value(variable_assignment, Pair, Option)
    ).

% The standard blames the whole option for a wrong value, and SWI-Prolog the value.
refuse_value(Type, Value, Option) :-
    expect_bound(Value),
    ( '$strict' -> refuse(domain_error(write_option, Option)) ; refuse(type_error(Type, Value)) ).

expect_bound(Term) :-
    ( var(Term) -> refuse(instantiation_error) ; true ).

setting(Name, Settings, Default, Value) :-
    ( memberchk(Name-Given, Settings) -> Value = Given ; Value = Default ).

% Reading.

read_with(Kind, Source, Term, Options) :-
    expect_bound(Source),
    settings(Options, read_option, [], Settings),
    ( memberchk(subterm_positions-_, Settings) -> WantsPositions = true ; WantsPositions = false ),
    Read = with_quotes(Settings, '$reading'(Kind, Source, WantsPositions, Reading)),
    (   setting(syntax_errors, Settings, error, Action),
        memberchk(Action, [fail, quiet])
    ->  catch(Read, error(syntax_error(_), _), fail)
    ;   call(Read)
    ),
    % Every result is worked out before any is unified, which could bind the term's variables.
    maplist(result(Reading), Settings, Results),
    Settings = Results,
    arg(1, Reading, Term).

with_quotes(Settings, Read) :-
    (   memberchk(double_quotes-Meaning, Settings)
    ->  '$syntax_flag'(double_quotes, Usual),
        setup_call_cleanup('$set_syntax_flag'(double_quotes, Meaning),
                           Read,
                           '$set_syntax_flag'(double_quotes, Usual))
    ;   call(Read)
    ).

result(reading(Term, Names, Singletons, Positions, Start), Name-_, Name-Result) :-
    (   Name == variables
    ->  term_variables(Term, Result)
    ;   ignore(memberchk(Name-Result, [ variable_names-Names, singletons-Singletons,
                                        subterm_positions-Positions, term_position-Start ]))
    ).

% Writing.

write_quoted(Term, Options) :-
    current_output(Stream),
    write_with(Stream, Term, Options, [quoted-true]).

write_with(Stream, Term, Options, Defaults) :-
    write(Stream, ''),                      % A wrong stream is reported before a wrong option.
    settings(Options, write_option, Defaults, Settings),
    (   setting(portray, Settings, false, true)
    ->  setting(quoted, Settings, false, Quoted),
        '$write_portrayed'(Stream, Term, [quoted(Quoted), numbervars(true)|Options])
    ;   style(Settings, Style),
        '$write_styled'(Stream, Term, Style)
    ).

style(Settings, style(Quoted, IgnoreOps, NumberVars, Stop, Nl, Spacing, Priority, Depth, Names)) :-
    setting(quoted, Settings, false, Quoted),
    setting(ignore_ops, Settings, false, IgnoreOps),
    setting(numbervars, Settings, false, NumberVars),
    setting(fullstop, Settings, false, Stop),
    setting(nl, Settings, false, Nl),
    setting(spacing, Settings, standard, Spacing),
    setting(priority, Settings, 1200, Priority),
    setting(max_depth, Settings, 0, GivenDepth),
    Depth is max(0, GivenDepth),
    setting(variable_names, Settings, [], Names).
