% manual.pl: what each public predicate does, in the words of its own source.
%
% The build reads the prelude once more, as text, and keeps each `%!` mode line with the comment
% under it. Like any clauses in the image, they cost nothing until they are first asked for.
:- module(manual, [manual_entry/4, undocumented/1]).
:- import_only.

:- dynamic comment/5, undocumented/1.

% manual_entry(?Indicator, -Home, -Mode, -Lines): Home is `builtin` for a predicate in C, and
% otherwise file(Name, Access). Name is as 'library/lists', and Access is `global` or `import`.
manual_entry(Name/Arity, Home, Mode, Lines) :-
    comment(Name, Arity, Home, Mode, Text),
    split_string(Text, "\n", "", Lines).
manual_entry(Name/Arity, builtin, Mode, [Sentence]) :-
    '$predicates'(system, Name, Indicators),
    member(_:Name/Arity, Indicators),
    functor(Head, Name, Arity),
    '$predicate'(system:Head, summary, Sentence),
    '$predicate'(system:Head, modes, Modes),
    (   Arity =:= 0
    ->  atom_string(Name, Mode)
    ;   format(string(Mode), "~w(~w)", [Name, Modes])
    ).

% collect(+Path, +Exports): run by the build for each file. A public predicate that has no comment
% becomes a fact of undocumented/1, for the tests to find.
collect(Path, Exports) :-
    setup_call_cleanup(open(Path, read, Stream), read_string(Stream, _, Source), close(Stream)),
    split_string(Source, "\n", "", Lines),
    manual_name(Path, Exports, Name),
    (   access(Name, Lines, Access)
    ->  findall(Indicator, ( member(Export, Exports), public_export(Export, Indicator) ), Public),
        phrase(comments(Comments), Lines),
        keep(Comments, Public, file(Name, Access))
    ;   true
    ).

% A library is listed under its own name, in whichever folder it lies.
manual_name(Path, Exports, Name) :-
    (   '$library'(Library, _, Exports)
    ->  atom_concat('library/', Library, Name)
    ;   atomic_list_concat(Parts, 'prelude/', Path),
        last(Parts, File),
        atom_concat(Name, '.pl', File)
    ).

% Fails for a file that only serves other files.
access(Name, Lines, Access) :-
    (   memberchk(":- import_only.", Lines)
    ->  sub_atom(Name, 0, _, _, 'library/'),
        Access = import
    ;   Access = global
    ).

public_export(Export, Name/Arity) :-
    '$export_head'(Export, Head),
    functor(Head, Name, Arity),
    \+ '$private'(Name).

keep(Comments, Public, Home) :-
    forall(( member(Modes-Lines, Comments),
             member(Mode, Modes),
             once(documents(Mode, Public, Home, Name/Arity))
           ),
           (   atomic_list_concat(Lines, '\n', Joined),
               atom_string(Joined, Text),
               assertz(comment(Name, Arity, Home, Mode, Text))
           )),
    forall(( member(Name/Arity, Public), \+ comment(Name, Arity, Home, _, _) ),
           assertz(undocumented(Name/Arity))).

% What a library offers without exporting it has the library's name in front: clpfd:kill(+State).
documents(Mode, Public, _, Indicator) :-
    mode_indicator(Mode, Indicator),
    memberchk(Indicator, Public).
documents(Mode, _, file(File, _), Indicator) :-
    atom_concat('library/', Library, File),
    atom_concat(Library, :, Prefix),
    string_concat(Prefix, Plain, Mode),
    mode_indicator(Plain, Indicator).

% A grammar over lines. Several mode lines in a row share one comment.
comments([[Mode|Modes]-[Line|Lines]|Comments]) -->
    marked_lines("%!  ", [Mode|Modes]),
    marked_lines("%   ", [Line|Lines]),
    !,
    comments(Comments).
comments(Comments) --> [_], !, comments(Comments).
comments([]) --> [].

marked_lines(Mark, Texts) -->
    (   [Line],
        { string_concat(Mark, Text, Line) }
    ->  { Texts = [Text|Rest] },
        marked_lines(Mark, Rest)
    ;   { Texts = [] }
    ).

% mode_indicator(+Mode, -Indicator): the predicates that a mode line could be about.
mode_indicator(Mode, Name/Arity) :-
    (   sub_string(Mode, Length, _, _, " is ")
    ;   string_length(Mode, Length)
    ),
    sub_string(Mode, 0, Length, _, Form),
    (   string_concat(Head, "//", Form),
        head_indicator(Head, Name/Visible),
        Arity is Visible + 2
    ;   head_indicator(Form, Name/Arity)
    ).

head_indicator(Head, Name/Arity) :-
    (   once(sub_string(Head, Before, _, After, "("))
    ->  sub_string(Head, 0, Before, _, Written),
        sub_string(Head, _, After, 0, Arguments),
        split_string(Arguments, ",", "", Each),
        length(Each, Arity)
    ;   split_string(Head, " ", "", [_, Written, _])
    ->  Arity = 2
    ;   Written = Head,
        Arity = 0
    ),
    split_string(Written, "", "'", [Unquoted]),
    atom_string(Name, Unquoted).
