% options.pl: the command line, parsed into facts of option/1.
%
% One table, flag/4, gives both the parser and the text of --help. swipl_options.pl has more.
:- module(options, [parse_options/1, option/1, is_switched_off/1, write_usage/0]).
:- import_only.

:- use_module(source_files).
:- use_module(swipl_options).

:- dynamic option/1.

% flag(Name, Option, Value, Summary): Value is none, or value(Type, Placeholder, Variable).
flag('-g', goal(Goal), value(text, 'GOAL', Goal), "run GOAL after loading; may be repeated").
flag('-t', toplevel(Goal), value(text, 'GOAL', Goal), "run GOAL in place of the prompt, then exit").
flag('-b', batch, none, "load the files, run any -g goals, then exit").
flag('-e', query(Query), value(text, 'QUERY', Query), "print each answer on a line, then exit").
flag('--limit', limit(Count), value(count, 'N', Count), "with -e: stop after N answers").
flag('--count', count, none, "with -e: print only the number of answers").
flag('--check', check, none, "look for mistakes in the files without running them").
flag('--json', json, none, "with -e or --check: print each answer or message as JSON").
flag('--test', test, none, "run the unit tests in the files, then exit").
flag('--test-time-limit', test_time_limit(Time), value(seconds, 'SECONDS', Time),
     "with --test: fail a test after this long (default 60)").
flag('--report', report(Format), value(report, 'FORMAT', Format),
     "text, junit; tap for --test; csv, json, gradescope").
flag('--grade', grade(File), value(text, 'TESTS', File),
     "mark each submission in a folder").
flag('--feedback', feedback_folder(Folder), value(text, 'FOLDER', Folder),
     "with --grade: write a file there for each student").
flag('--model', model(File), value(text, 'FILE', File),
     "with --grade: a solution, which must get full marks").
flag('--jobs', jobs(Count), value(count, 'N', Count), "with --grade: mark N students at a time").
flag('--part', part(Number, Count), value(part, 'K/N', Number/Count),
     "with --grade: mark only the Kth of N parts of the class").
flag('--join', join, none, "make one report from JSON reports of --grade").
flag('-s', file(File), value(text, 'FILE', File), "load FILE").
flag('-l', file(File), value(text, 'FILE', File), "the same as -s").
flag('-f', first_file(File), value(text, 'FILE', File), "load FILE first, unless it is `none`").
flag('-p', search_path(Path), value(search_path, 'PATH', Path),
     "as ALIAS=FOLDER:FOLDER..., add to file_search_path/2").
flag('-q', set(verbose, silent), none, "print no banner and no informational messages").
flag('--quiet', set(verbose, silent), none, "the same as -q").
flag('-O', optimise, none, "accepted and ignored: arithmetic is always compiled").
flag('--no-native', set(native_code, false), none, "run everything on the emulator").
flag('--perf-map', perf_map, none, "let Linux's `perf` name the predicates in native code").
flag('--no-tty', tty(false), none, "read plain lines at a terminal, with no line editor").
flag('--iso', iso, none, "follow ISO 13211-1 strictly").
flag('--stack-limit', set(stack_limit, Bytes), value(size, 'SIZE', Bytes),
     "limit the stacks to SIZE, such as 512m (default 1g)").
flag('--time-limit', run_limit(milliseconds, Time), value(milliseconds, 'SECONDS', Time),
     "end the run, with status 3, after this long").
flag('--inference-limit', run_limit(inferences, Count), value(count, 'N', Count),
     "the same after N inferences").
flag('--memory-limit', run_limit(memory, Bytes), value(size, 'SIZE', Bytes),
     "the same when stacks, clauses and atoms pass SIZE").
flag('--output-limit', run_limit(output, Bytes), value(bytes, 'SIZE', Bytes),
     "the same when the output passes SIZE").
flag('--sandbox', sandbox, none, "write no file, and read only in the FILEs' folders").
flag('--on-error', set(on_error, Policy), value(policy, 'WHAT', Policy),
     "after an error: print, status (default) or halt").
flag('--on-warning', set(on_warning, Policy), value(policy, 'WHAT', Policy),
     "after a warning: print (default), status or halt").
flag('--help', help, none, "print this text").
flag('-h', help, none, "the same as --help").
flag('--version', version, none, "print the version").

% parse_options(+Words): throws usage(Problem) if they make no sense.
parse_options(Words) :-
    phrase(options(Words, no_file), Usual),
    (   member(Mode, [check, test, grade(_), join]),
        memberchk(Mode, Usual)
    ->  phrase(options(Words, only_files), Options)
    ;   Options = Usual
    ),
    ( misuse(Options, Problem) -> throw(usage(Problem)) ; true ),
    remember(Options).

remember([]).
remember([Option|Options]) :-
    assertz(option(Option)),
    remember(Options).

% The first plain word is a file. Later ones are files if they are named like Prolog files, and
% otherwise start the program's own arguments. All that follows a #! script is for the script.
% No script runs under --check, --test or --grade, so there every plain word is a file.
options([], _) -->
    [arguments([])].
options([Word|Words], Seen) -->
    (   { Word == '--' }
    ->  [arguments(Words)]
    ;   { sub_atom(Word, 0, 1, After, -), After > 0 }
    ->  { parse_flag(Word, Words, Option, Rest) },
        [Option],
        options(Rest, Seen)
    ;   { Seen == only_files }
    ->  [file(Word)],
        options(Words, Seen)
    ;   { Seen == no_file, Words = [Next|_], Next \== '--', is_script(Word) }
    ->  [file(Word), arguments(Words)]
    ;   { Seen == no_file ; has_source_extension(Word) }
    ->  [file(Word)],
        options(Words, file)
    ;   [arguments([Word|Words])]
    ).

parse_flag(Word, Words, Option, Rest) :-
    split_flag(Word, Name, Attached),
    (   Attached == [],
        flag(Name, Option, Value, _)
    ->  take_value(Value, Name, [], Words, Rest)
    ;   parse_other_flag(Word, Name, Attached, Words, Option, Rest)
    ).

% This is apart so that a plain command line does not pay for compiling it.
parse_other_flag(Word, Name, Attached, Words, Option, Rest) :-
    (   parse_switch(Name, Attached, Option)
    ->  ( Option = refused(Why) -> throw(usage(refused(Name, Why))) ; Rest = Words )
    ;   ( flag(Name, Option, Value, _) ; swipl_flag(Name, Option, Value) )
    ->  take_value(Value, Name, Attached, Words, Rest)
    ;   refusal(Name, Why)
    ->  throw(usage(refused(Name, Why)))
    ;   throw(usage(unknown(Word)))
    ).

take_value(Value, Name, Attached, Words, Rest) :-
    (   Value == none
    ->  (   Attached == []
        ->  Rest = Words
        ;   throw(usage(takes_no_value(Name)))
        )
    ;   append(Attached, Words, [Text|Rest])
    ->  Value = value(Type, _, Parsed),
        (   ( parse_value(Type, Text, Parsed) ; swipl_value(Type, Text, Parsed) )
        ->  true
        ;   throw(usage(bad_value(Name, Type, Text)))
        )
    ;   throw(usage(needs_value(Name)))
    ).

% A long option may be written --name=value, and with _ for -.
split_flag(Word, Name, Attached) :-
    (   sub_atom(Word, 0, _, _, '--')
    ->  atomic_list_concat([Written|Parts], =, Word),
        atomic_list_concat(Pieces, '_', Written),
        atomic_list_concat(Pieces, -, Name),
        (   Parts == []
        ->  Attached = []
        ;   atomic_list_concat(Parts, =, Text),
            Attached = [Text]
        )
    ;   Name = Word,
        Attached = []
    ).

parse_value(text, Text, Text).
parse_value(seconds, Text, Seconds) :-
    atom_number(Text, Seconds),
    Seconds > 0.
parse_value(report, Format, Format) :-
    memberchk(Format, [text, tap, junit, csv, json, gradescope]).
parse_value(part, Text, Number/Count) :-
    atomic_list_concat([Above, Below], /, Text),
    maplist(parse_value(count), [Above, Below], [Number, Count]),
    Number =< Count.
parse_value(policy, Policy, Policy) :-
    memberchk(Policy, [print, status, halt]).
parse_value(count, Text, Count) :-
    atom_number(Text, Count),
    integer(Count),
    Count >= 1.
parse_value(milliseconds, Text, Milliseconds) :-
    atom_number(Text, Seconds),
    Seconds > 0,
    Milliseconds is ceiling(min(Seconds, 1.0e9) * 1000.0).
parse_value(size, Text, Bytes) :-
    parse_value(bytes, Text, Bytes),
    Bytes >= 1 << 20.
parse_value(bytes, Text, Bytes) :-
    downcase_atom(Text, Lower),
    member(Suffix-Shift, [''-0, b-0, k-10, m-20, g-30]),
    atom_concat(Digits, Suffix, Lower),
    parse_value(count, Digits, Count),
    Bytes is min(Count << Shift, 1 << 50).

% is_switched_off(+Name): the last word on the switch counts.
is_switched_off(Name) :-
    Option =.. [Name, Value],
    findall(Value, option(Option), Values),
    last(Values, false).

% misuse(+Options, -Problem): each option makes sense, but not in this company.
misuse(Options, excludes(Name, Mode)) :-
    member(Mode, ['--check', '--test', '--grade', '--join']),
    is_given(Mode, Options),
    member(Name, ['-g', '-t', '-e', '--check', '--grade', '--join']),
    Name \== Mode,
    is_given(Name, Options).
misuse(Options, excludes(Name, Mode)) :-
    memberchk(report(Format), Options),
    member(Mode-Formats, [ '--test'-[csv, json, gradescope], '--grade'-[tap],
                           '--join'-[tap, gradescope], '--part'-[gradescope] ]),
    is_given(Mode, Options),
    memberchk(Format, Formats),
    atom_concat('--report=', Format, Name).
misuse(Options, needs_folder('--grade')) :-
    is_given('--grade', Options),
    \+ findall(File, member(file(File), Options), [_]),
    \+ ( member(Option, [help, version]), memberchk(Option, Options) ).
misuse(Options, needs_file(Mode)) :-
    member(Mode, ['--check', '--join']),
    is_given(Mode, Options),
    \+ ( member(Option, [file(_), help, version]), memberchk(Option, Options) ).
misuse(Options, needs_option(Name, Mode)) :-
    member(Mode-Names, ['--test'-['--report', '--test-time-limit'],
                        '--grade'-['--feedback', '--model', '--jobs', '--part'],
                        '-e'-['--limit', '--count', '--json']]),
    \+ is_given(Mode, Options),
    member(Name, Names),
    is_given(Name, Options),
    \+ ( member(Name-Other, [ '--json'-'--check', '--report'-'--grade', '--report'-'--join',
                              '--test-time-limit'-'--grade' ]),
         is_given(Other, Options) ).
misuse(Options, repeated(Name)) :-
    member(Name-Option, ['-e'-query(_), '--grade'-grade(_), '--model'-model(_)]),
    select(Option, Options, Others),
    is_given(Name, Others).

is_given(Name, Options) :-
    flag(Name, Option, _, _),
    memberchk(Option, Options).

write_usage :-
    format("Usage: hornlet [OPTION]... [FILE]... [--] [ARGUMENT]...~n"),
    format("Loads the Prolog files, then answers queries at a prompt.~n"),
    format("Harmless options of swipl, such as --no-packs, are accepted too.~n~n"),
    forall(flag(Name, _, Value, Summary),
           (   Value = value(_, Placeholder, _)
           ->  format("  ~w ~w ~t~23|~w~n", [Name, Placeholder, Summary])
           ;   format("  ~w~t~23|~w~n", [Name, Summary])
           )),
    format("~nThe exit status is 0 on success, 1 on failure or after errors in loading,~n"),
    format("2 on an uncaught error or bad usage, and 3 when a limit is passed.~n").
