% argv.pl: the options among a script's arguments. SWI-Prolog has this in library(main).
:- module(argv, [argv_options/3]).

:- meta_predicate argv_options(:, -, -).

%!  argv_options(:Arguments, -Positional, -Options) is det.
%   Options has name(Value) for each --name=Value, name(true) for --name, and name(false) for
%   --no-name. Positional has the other Arguments, and all that come after --.
%       ?- argv_options(['--max-depth=3', 'maze.txt'], Positional, Options).
%       Positional = ['maze.txt'], Options = [max_depth(3)].
argv_options(Qualified, Positional, Options) :-
    strip_module(Qualified, Module, Arguments),
    must_be(list(atomic), Arguments),
    (   current_predicate(Module:opt_type/3)
    ->  throw(error(permission_error(use, procedure, opt_type/3),
                    context(argv_options/3, 'Hornlet has no typed options')))
    ;   split_arguments(Arguments, Positional, Options)
    ).

split_arguments([], [], []).
split_arguments([Argument|Arguments], Positional, Options) :-
    (   atom_concat(--, Text, Argument)
    ->  (   Text == ''
        ->  Positional-Options = Arguments-[]
        ;   long_option(Text, Option),
            Options = [Option|More],
            split_arguments(Arguments, Positional, More)
        )
    ;   Positional = [Argument|More],
        split_arguments(Arguments, More, Options)
    ).

long_option(Text, Option) :-
    (   atomic_list_concat([Flag, First|Others], =, Text)
    ->  atomic_list_concat([First|Others], =, Written),
        ( atom_number(Written, Value) -> true ; Value = Written )
    ;   atom_concat('no-', Flag, Text)
    ->  Value = false
    ;   Flag-Value = Text-true
    ),
    atomic_list_concat(Words, -, Flag),
    atomic_list_concat(Words, '_', Name),
    Option =.. [Name, Value].
