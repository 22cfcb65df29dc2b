% loader.pl: reading a file, adding its clauses and running its directives.
%
% A fault in one clause or directive is reported and costs only that one. Each term is handled
% and then backtracked over, so a file of any length needs no more memory than its largest clause.
:- module(loader,
          [ consult/1, use_module/1, encoding/1, '[|]'/2, ensure_loaded/1, (initialization)/1, (initialization)/2,
            source_file/1, source_location/2, style_check/1,
            '$source_module'/1, '$set_source_module'/1, '$main_goal'/2, '$rethrow_unwinding'/1
          ]).

:- use_module(source_files).
:- use_module(sources).

:- meta_predicate consult(:), use_module(:), '[|]'(:, +), ensure_loaded(:), initialization(0), initialization(0, +).

:- dynamic
    loaded/1,           % File
    included/2,         % File, Owner: the file that was consulted, and that its clauses belong to
    reading/2,          % File, Owner: innermost first
    source_module/1,    % Module: innermost first
    directive_place/1,  % Place: innermost first
    postponed/3,        % Owner, Goal, Place
    main_goal/2,        % Goal, Place
    unchecked/2,        % Style, Owner
    scattered/2.        % Module:Name/Arity, Owner: already warned about

%!  consult(:Files) is det.
%   Loads a file, or a list of files. What an earlier load of the same file defined is replaced.
consult(Files) :-
    for_each_file(Files, load).

%!  '[|]'(:File, +Files) is det.
%   [File, ...] is short for consult([File, ...]).
[Module:File|Files] :-
    consult(Module:[File|Files]).

%!  ensure_loaded(:Files) is det.
%   As consult/1, use_module/1, encoding/1, but leaves alone a file that has been loaded already.
ensure_loaded(Files) :-
    for_each_file(Files, load_once).

%!  use_module(:Files) is det.
%   The same as ensure_loaded/1. A library needs no loading.
use_module(Files) :-
    ensure_loaded(Files).

%!  encoding(+Encoding) is det.
%   Accepted as a directive. The encoding of a file is found out from its bytes.
encoding(Encoding) :-
    must_be(atom, Encoding).

for_each_file(Qualified, Action) :-
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  forall(member(File, Files), for_each_file(Module:File, Action))
    ;   nonvar(Files),
        Files = library(Name),
        ground(Name),
        '$library'(Name, _, _)
    ->  true
    ;   find_from_here(Files, File),
        call(Action, File, Module)
    ).

find_from_here(Specification, File) :-
    (   reading(Current, _)
    ->  true
    ;   Current = []
    ),
    find_source(Specification, Current, File).

load_once(File, Module) :-
    (   loaded(File)
    ->  true
    ;   load(File, Module)
    ).

% Two files may consult each other: the second call finds the first under way.
load(File, _) :-
    reading(File, File),
    !.
load(File, Module) :-
    '$read_source'(File, Text),
    forget(File),
    assertz(loaded(File)),
    within(source_module(Module), read_text(Text, source(_, File, File, [], [], 0))),
    forall(retract(postponed(File, Goal, Place)),
           run_goal(Goal, Place, initialization_failed(Goal))).

forget(File) :-
    (   retract(loaded(File))
    ->  '$unload'(File),
        forall(retract(included(Part, File)), '$unload'(Part)),
        retractall(postponed(File, _, _)),
        retractall(unchecked(_, File)),
        retractall(scattered(_, File))
    ;   true
    ).

% Runs Goal with Fact as the first of its kind.
within(Fact, Goal) :-
    functor(Fact, Name, Arity),
    functor(First, Name, Arity),
    setup_call_cleanup(asserta(Fact), once(Goal), once(retract(First))).

% Reading.

% The last three arguments of a source name the predicate that got the latest clause.
read_text(Text, Source) :-
    Source = source(Stream, File, Owner, _, _, _),
    keep_source(File, Text),
    setup_call_cleanup(
        open_string(Text, Stream),
        (   skip_script_line(Text, Stream),
            within(reading(File, Owner), read_terms(Source))
        ),
        close(Stream)).

skip_script_line(Text, Stream) :-
    (   sub_string(Text, 0, _, _, "#!")
    ->  read_line_to_string(Stream, _)
    ;   true
    ).

read_terms(Source) :-
    Source = source(_, File, _, _, _, _),
    repeat,
    catch(read_until_end(Source),
          error(syntax_error(Kind), position(Line, _, Offset)),
          (   '$report'(error, place(File, Line, Offset, Offset), error(syntax_error(Kind), _)),
              fail
          )),
    !.

read_until_end(Source) :-
    Source = source(Stream, File, _, _, _, _),
    repeat,
    '$read_clause'(Stream, Term, clause_info(Line, _, Offset, _, Singletons, Notes)),
    (   Term == end_of_file
    ->  !
    ;   Place = place(File, Line, Offset, Offset),
        (   Notes == []
        ->  true
        ;   '$report_typography'(Notes, File)
        ),
        (   Singletons == []
        ->  true
        ;   warn_of_singletons(Singletons, Source, Place)
        ),
        catch(load_term(Term, Source, Place), Ball, report_bad_term(Ball, Term, Place)),
        fail
    ).

warn_of_singletons(Singletons, source(_, _, Owner, _, _, _), Start) :-
    exclude(starts_with_underscore, Singletons, Names),
    (   Names = [First|_],
        \+ unchecked(singleton, Owner)
    ->  variable_place(Start, First, Place),
        '$report'(warning, Place, '$message'(singletons(Names)))
    ;   true
    ).

starts_with_underscore(Name) :-
    sub_atom(Name, 0, _, _, '_').

load_term(Term, Source, Place) :-
    '$source_module'(Module),
    '$expand_term'(Term, Module, Expanded),
    (   Expanded \== Term,
        is_list(Expanded)
    ->  forall(member(Part, Expanded), load_expanded(Part, Source, Place))
    ;   load_expanded(Expanded, Module, Source, Place)
    ).

load_expanded(Term, Source, Place) :-
    '$source_module'(Module),
    load_expanded(Term, Module, Source, Place).

load_expanded(Term, Module, Source, Place) :-
    (   var(Term)
    ->  throw(error(instantiation_error, _))
    ;   Term = (Head :- _)
    ->  add_clause(Head, Term, Module, Source, Place)
    ;   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  within(directive_place(Place), directive(Goal, Module, Source, Place))
    ;   add_clause(Term, Term, Module, Source, Place)
    ).

report_bad_term(Ball, Term, Place) :-
    '$rethrow_unwinding'(Ball),
    (   clause_fault(Term, Ball, Fault)
    ->  '$report'(error, Place, '$message'(Fault))
    ;   '$report_exception'(Ball, Place)
    ).

clause_fault(Term, error(Formal, _), Fault) :-
    (   nonvar(Term),
        Term = (Head :- Body)
    ->  true
    ;   Head = Term
    ),
    (   \+ callable(Head)
    ->  Fault = bad_head(Head)
    ;   Head = (_, _)
    ->  Fault = comma_in_head
    ;   nonvar(Body),
        subsumes_term(type_error(callable, _), Formal),
        Fault = bad_body(Body)
    ).

% An exception that is meant to reach the toplevel is not a fault to report and go on from.
'$rethrow_unwinding'(Ball) :-
    (   Ball == '$aborted'
    ->  throw(Ball)
    ;   true
    ).

% Clauses.

add_clause(Head, Clause, Module, Source, Place) :-
    Place = place(File, Line, Offset, _),
    (   callable(Head),
        functor(Head, Name, Arity),
        \+ Source = source(_, _, _, Module, Name, Arity)
    ->  strip_module(Module:Clause, ClauseModule, Plain),
        start_predicate(Plain, ClauseModule, Source, Place)
    ;   true
    ),
    '$add_clause'(Module:Clause, File, Line, Offset).

% The clause is for another predicate than the one before it was.
start_predicate(Clause, ClauseModule, Source, Place) :-
    (   Clause = (Qualified :- _)
    ->  true
    ;   Qualified = Clause
    ),
    strip_module(ClauseModule:Qualified, Module, Head),
    (   callable(Head),
        functor(Head, Name, Arity),
        \+ Source = source(_, _, _, Module, Name, Arity)
    ->  nb_setarg(4, Source, Module),
        nb_setarg(5, Source, Name),
        nb_setarg(6, Source, Arity),
        arg(3, Source, Owner),
        check_earlier_clauses(Module:Head, Module:Name/Arity, Owner, Place)
    ;   true
    ).

check_earlier_clauses(Head, Indicator, Owner, Place) :-
    (   '$predicate'(Head, file, File),
        \+ '$predicate'(Head, multifile, true),
        \+ '$predicate'(Head, clauses, 0)
    ->  (   ( File == Owner ; included(File, Owner) )
        ->  warn_if_scattered(Head, Indicator, Owner, Place)
        ;   replace_definition(Head, Indicator, File, Place)
        )
    ;   true
    ).

warn_if_scattered(Head, Indicator, Owner, Place) :-
    (   (   '$predicate'(Head, discontiguous, true)
        ;   scattered(Indicator, Owner)
        ;   unchecked(discontiguous, Owner)
        )
    ->  true
    ;   assertz(scattered(Indicator, Owner)),
        '$report'(warning, Place, '$message'(discontiguous(Indicator)))
    ).

% The declarations stay, for the new file may just have made them.
replace_definition(Head, Indicator, File, Place) :-
    shown_file_name(File, Name),
    '$report'(warning, Place, '$message'(redefined(Indicator, Name))),
    findall(Property,
            ( member(Property, [dynamic, discontiguous]), '$predicate'(Head, Property, true) ),
            Properties),
    '$wipe'(Head),
    forall(member(Property, Properties), call(Property, Indicator)).

% Directives.

directive(Goal, Module, Source, Place) :-
    (   nonvar(Goal),
        Goal = include(Specification)
    ->  include_file(Specification, Source, Place)
    ;   run_goal(Module:Goal, Place, directive_failed(Goal))
    ).

% The included clauses go on from the predicate that the including file was at, and it from theirs.
include_file(Specification, Source, Place) :-
    Source = source(_, _, Owner, Module, Name, Arity),
    find_from_here(Specification, File),
    (   reading(File, Owner)
    ->  shown_file_name(File, Shown),
        '$report'(error, Place, '$message'(includes_itself(Shown)))
    ;   '$read_source'(File, Text),
        assertz(included(File, Owner)),
        Included = source(_, File, Owner, Module, Name, Arity),
        read_text(Text, Included),
        forall(( between(4, 6, Index), arg(Index, Included, Value) ), nb_setarg(Index, Source, Value))
    ).

run_goal(Goal, Place, Failure) :-
    (   catch(Goal, Ball, report_from_directive(Ball, Place))
    ->  true
    ;   '$report'(warning, Place, '$message'(Failure))
    ).

report_from_directive(Ball, Place) :-
    '$rethrow_unwinding'(Ball),
    '$report_exception'(Ball, Place).

%!  initialization(:Goal) is det.
%   Runs Goal once the file that is being loaded has been read to its end.
initialization(Goal) :-
    initialization(Goal, after_load).

%!  initialization(:Goal, +When) is det.
%   Runs Goal now, after_load, or as the main goal of a script, which then exits.
initialization(Goal, When) :-
    must_be(atom, When),
    (   directive_place(Place)
    ->  true
    ;   Place = none
    ),
    (   When == main
    ->  retractall(main_goal(_, _)),
        assertz(main_goal(Goal, Place))
    ;   \+ memberchk(When, [now, after_load, program])
    ->  throw(error(domain_error(initialization_type, When), context((initialization)/2, _)))
    ;   When \== now,
        reading(_, Owner)
    ->  assertz(postponed(Owner, Goal, Place))
    ;   run_goal(Goal, Place, initialization_failed(Goal))
    ).

'$main_goal'(Goal, Place) :-
    main_goal(Goal, Place).

%!  style_check(+Change) is det.
%   -singleton or -discontiguous turns that warning off for the rest of the file, and + turns it on.
style_check(Change) :-
    (   reading(_, Owner)
    ->  true
    ;   Owner = []
    ),
    (   var(Change)
    ->  throw(error(instantiation_error, context(style_check/1, _)))
    ;   is_list(Change)
    ->  maplist(style_check, Change)
    ;   Change = -Style
    ->  assertz(unchecked(Style, Owner))
    ;   Change = +Style
    ->  retractall(unchecked(Style, Owner))
    ;   Change = ?(Style)
    ->  \+ unchecked(Style, Owner)
    ;   throw(error(domain_error(style_name, Change), context(style_check/1, _)))
    ).

% The state of loading.

%!  source_file(?File) is nondet.
%   File is the absolute name of a file that has been loaded.
source_file(File) :-
    loaded(File).

%!  source_location(-File, -Line) is semidet.
%   The directive that is running starts on this Line of File.
source_location(File, Line) :-
    directive_place(Place),
    !,
    Place = place(File, Line, _, _).

% The module that clauses go into and directives run in.
'$source_module'(Module) :-
    (   source_module(Current)
    ->  Module = Current
    ;   Module = user
    ).

% Lasts until the end of the file.
'$set_source_module'(Module) :-
    ignore(retract(source_module(_))),
    asserta(source_module(Module)).
