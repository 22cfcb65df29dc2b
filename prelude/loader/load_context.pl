% load_context.pl: what a program may ask about loading, and say about how its file is read.
:- module(load_context,
          [ source_file/1, source_file/2, source_location/2, prolog_load_context/2,
            style_check/1, no_style_check/1, encoding/1, expects_dialect/1,
            '$adopt_file_flags'/1, '$directive_place'/1
          ]).

:- use_module(loader_state).

:- meta_predicate source_file(:, ?).

%!  source_file(?File) is nondet.
%   File is the absolute name of a file that has been loaded.
source_file(File) :-
    loaded(File, _).

%!  source_file(:Head, ?File) is nondet.
%   The predicate of Head was loaded from File.
source_file(Head, File) :-
    predicate_property(Head, file(File)),
    File \== [].

%!  prolog_load_context(?Key, ?Value) is nondet.
%   Tells of the load that is under way. Key is module, source, file, directory or dialect.
%   Outside a load there is only module.
prolog_load_context(Key, Value) :-
    '$source_module'(Module),
    (   reading(File, Owner)
    ->  file_directory_name(File, Directory),
        Context = [module-Module, source-Owner, file-File, directory-Directory, dialect-swi]
    ;   Context = [module-Module]
    ),
    (   var(Key)
    ->  member(Key-Value, Context)
    ;   memberchk(Key-Value, Context)
    ).

'$directive_place'(Place) :-
    (   directive_place(Current)
    ->  Place = Current
    ;   Place = none
    ).

%!  source_location(-File, -Line) is semidet.
%   The directive that is running, or the term that is being expanded, starts on this Line of File.
source_location(File, Line) :-
    directive_place(Place),
    !,
    Place = place(File, Line, _, _).

% '$adopt_file_flags'(+Module): Module is a part of the file that is being loaded, so its quotes
% mean what that file has asked for. What another file has asked for does not count.
'$adopt_file_flags'(Module) :-
    once(reading(_, Owner)),
    forall(chosen_flag(Owner, Flag, Value), '$set_syntax_flag'(Module:Flag, Value)).

%!  style_check(+Change) is det.
%   -singleton, -discontiguous or -no_effect turns that warning off, and + turns it on. That holds
%   for the rest of the file and for the files that it then loads.
style_check(Change) :-
    style_owner(Owner),
    (   var(Change)
    ->  throw(error(instantiation_error, context(style_check/1, _)))
    ;   is_list(Change)
    ->  maplist(style_check, Change)
    ;   Change = -Style
    ->  expect_style(Style),
        remember(unchecked(Style, Owner))
    ;   Change = +Style
    ->  expect_style(Style),
        withdraw_all(unchecked(Style, Owner))
    ;   Change = ?(Style)
    ->  ( var(Style) -> style(Style) ; once(style(Style)) ),
        \+ unchecked(Style, Owner)
    ;   throw(error(domain_error(style_name, Change), context(style_check/1, _)))
    ).

%!  no_style_check(+Style) is det.
%   An older form of style_check(-Style), in which single_var stands for singleton.
no_style_check(Style) :-
    (   Style == all
    ->  style_check([-singleton, -(discontiguous)])
    ;   Style == single_var
    ->  style_check(-singleton)
    ;   style_check(-Style)
    ).

expect_style(Style) :-
    must_be(atom, Style),
    (   style(Style)
    ->  true
    ;   throw(error(domain_error(style_name, Style), context(style_check/1, _)))
    ).

% Only the first three have a warning here.
style(Style) :-
    member(Style, [singleton, discontiguous, no_effect, var_branches, charset, atom]).

%!  encoding(+Encoding) is det.
%   As a directive, says that the rest of the file is in Encoding, such as utf8 or iso_latin_1.
%   A byte order mark overrules it.
encoding(Encoding) :-
    must_be(atom, Encoding).

%!  expects_dialect(+Dialect) is det.
%   Accepted as a directive for swi, the only dialect that there is.
expects_dialect(Dialect) :-
    must_be(oneof([swi]), Dialect).
