% swipl_options.pl: the rarer options of `swipl`, so that a command line written for it either
% works here or is refused with a reason.
:- module(swipl_options, [swipl_flag/3, parse_switch/3, swipl_value/3, refusal/2]).
:- import_only.

% swipl_flag(?Name, ?Option, ?Value): as flag/4 in options.pl.
swipl_flag('-F', ignored, value(no_script, _, _)).
swipl_flag('--table-space', ignored, value(bytes, _, _)).
swipl_flag('--shared-table-space', ignored, value(bytes, _, _)).
swipl_flag('--sigalert', ignored, value(natural, _, _)).

% switch(?Name, ?On, ?Off): the options for --name or --name=true, and for --no-name, --noname or
% --name=false.
switch(quiet, set(verbose, silent), set(verbose, normal)).
switch(tty, tty(true), tty(false)).
switch(signals, signals(true), signals(false)).
switch(packs, ignored, ignored).
switch(threads, ignored, ignored).
switch(debug, ignored, ignored).
switch('debug-on-interrupt', refused("Ctrl-C ends a goal, and starts no debugger"), ignored).
switch(pce, refused("there is no graphics library"), ignored).

% refusal(?Name, ?Why)
refusal('--traditional', "`--iso` gives the standard's lists and double quotes").
refusal('--home', "the program is one file, with no home folder").
refusal('--pldoc', "there is no documentation server; try help/1").
refusal('--win-app', "there is no window of its own").
refusal('-d', "the engine has no debugging topics").
refusal(Name, "there are no saved states; load the source files") :-
    member(Name, ['-x', '-c', '-o']).
refusal(Name, "there are no foreign libraries to build") :-
    member(Name, ['--arch', '--abi-version', '--dump-runtime-variables']).

% parse_switch(+Name, +Attached, -Option): fails if Name is no form of a switch.
parse_switch(Name, Attached, Option) :-
    atom_concat('--', Written, Name),
    (   switch(Written, On, Off)
    ->  (   Attached = [Text]
        ->  ( truth(Text, Truth) -> true ; throw(usage(bad_value(Name, boolean, Text))) )
        ;   Truth = true
        ),
        ( Truth == true -> Option = On ; Option = Off )
    ;   ( atom_concat('no-', Switch, Written) ; atom_concat(no, Switch, Written) ),
        switch(Switch, _, Option)
    ->  ( Attached == [] -> true ; throw(usage(takes_no_value(Name))) )
    ).

truth(Text, true) :- memberchk(Text, [true, yes, on]).
truth(Text, false) :- memberchk(Text, [false, no, off]).

% swipl_value(+Type, +Text, -Value): as parse_value/3 in options.pl.
swipl_value(no_script, none, none).
swipl_value(natural, Text, Number) :-
    atom_number(Text, Number),
    is_of_type(nonneg, Number).
swipl_value(search_path, Text, Alias-Folders) :-
    atomic_list_concat([Alias, First|Others], =, Text),
    atomic_list_concat([First|Others], =, Joined),
    ( '$on_windows' -> Between = (;) ; Between = (:) ),
    atomic_list_concat(Names, Between, Joined),
    \+ memberchk('', [Alias|Names]),
    maplist(search_folder, Names, Folders).

% A folder may be written as Alias(Name).
search_folder(Text, Folder) :-
    (   atomic_list_concat([Alias, Closed], '(', Text),
        atom_concat(Name, ')', Closed),
        is_alias(Alias)
    ->  Folder =.. [Alias, Name]
    ;   Folder = Text
    ).

is_alias(Name) :-
    atom_chars(Name, [First|Others]),
    forall(member(Char, [First|Others]), char_type(Char, csym)).
