% loader.pl: reading a file, adding its clauses and running its directives.
%
% A fault in one clause or directive is reported and costs only that one. Each term is handled
% and then backtracked over, so a file of any length needs no more memory than its largest clause.
:- module(loader,
          [ encoding/1, expects_dialect/1,
            (initialization)/1, (initialization)/2, source_file/1, source_file/2,
            source_location/2, prolog_load_context/2, style_check/1,
            '$load'/3, '$source_module'/1, '$set_source_module'/1, '$directive_place'/1,
            '$main_goal'/2, '$rethrow_unwinding'/1
          ]).

:- use_module(check_terms).
:- use_module(conditions).
:- use_module(loader_state).
:- use_module(pasted_text).
:- use_module(recovery).
:- use_module(sources).

:- meta_predicate initialization(0), initialization(0, +), source_file(:, ?).

%!  encoding(+Encoding) is det.
%   Accepted as a directive. The encoding of a file is found out from its bytes.
encoding(Encoding) :-
    must_be(atom, Encoding).

%!  expects_dialect(+Dialect) is det.
%   Accepted as a directive for swi, the only dialect that there is.
expects_dialect(Dialect) :-
    must_be(oneof([swi]), Dialect).

% '$load'(+From, +File, +Module): From is file, or stream(Stream) with File as its name.
% Two files may consult each other: the second call finds the first under way.
'$load'(_, File, _) :-
    reading(File, File),
    !.
'$load'(From, File, Module) :-
    Source = source(Stream, File, File, [], [], 0),
    (   From = stream(Stream)
    ->  Read = read_stream(Source)
    ;   file_text(File, Text),
        Read = read_text(Text, Source)
    ),
    forget(File),
    remember(loaded(File, Module)),
    current_prolog_flag(double_quotes, Quotes),
    call_cleanup(within(source_module(Module), Read), end_file(File, Quotes)),
    forall(withdraw(postponed(File, Goal, Place)),
           run_goal(Goal, Place, initialization_failed(Goal))).

file_text(File, Text) :-
    time_file(File, Time),
    '$read_source'(File, Saved),
    '$source_module'(Module),
    program_text(File, Module, Saved, Text),
    withdraw_all(read_at(File, _)),
    remember(read_at(File, Time)).

% A module's choice of double_quotes is its own. That of a plain file stays in force.
end_file(File, Quotes) :-
    (   '$end_module'(File)
    ->  set_prolog_flag(double_quotes, Quotes)
    ;   true
    ).

% Reading.

% The last three arguments of a source name the predicate that got the latest clause.
read_text(Text, Source) :-
    Source = source(Stream, File, _, _, _, _),
    keep_source(File, Text),
    setup_call_cleanup(
        open_string(Text, Stream),
        (   skip_script_line(Text, Stream),
            read_stream(Source)
        ),
        close(Stream)).

read_stream(Source) :-
    Source = source(Stream, File, Owner, _, _, _),
    within(reading(File, Owner), read_terms(Source)),
    close_conditions(Stream),
    '$close_rules'.

skip_script_line(Text, Stream) :-
    (   sub_string(Text, 0, _, _, "#!")
    ->  read_line_to_string(Stream, _)
    ;   true
    ).

read_terms(Source) :-
    Source = source(Stream, File, _, _, _, _),
    Faults = faults(0),
    repeat,
    '$try_clause'(Stream, Term, Info),
    (   Info = fault(_, _, _, _)
    ->  recover(Info, Stream, File, Faults),
        fail
    ;   true
    ),
    Info = clause_info(Line, _, Offset, _, Singletons, Notes),
    (   Term == end_of_file
    ->  !,
        expand_end(Source, place(File, Line, Offset, Offset))
    ;   Place = place(File, Line, Offset, Offset),
        (   Notes == []
        ->  true
        ;   '$report_typography'(Notes, File)
        ),
        \+ misshapen_clause(Term, Stream, Place),
        (   Singletons == []
        ->  true
        ;   warn_of_singletons(Singletons, Source, Place)
        ),
        catch(load_term(Term, Source, Place), Ball, report_bad_term(Ball, Term, Place)),
        fail
    ).

% term_expansion/2 may add clauses at the end of a file.
expand_end(Source, Place) :-
    (   Source = source(_, File, File, _, _, _),
        '$source_module'(Module),
        '$resolve'(Module:term_expansion(_, _), _)
    ->  catch(load_term(end_of_file, Source, Place), Ball, report_from_directive(Ball, Place))
    ;   true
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
    note_term(Term, Module, Place),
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
    ->  '$close_rules',
        within(directive_place(Place), directive(Goal, Module, Source, Place))
    ;   Term = (_ => _)
    ->  '$matching_rule'(Term, (Head :- Body)),
        add_clause(Head, (Head :- Body), Module, Source, Place),
        '$note_rules'(Module:Head, Place)
    ;   Term == end_of_file
    ->  true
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
    (   (   compound(Head)
        ->  compound_name_arity(Head, Name, Arity)
        ;   atom(Head),
            Name = Head,
            Arity = 0
        ),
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
        ( compound(Head) -> compound_name_arity(Head, Name, Arity) ; functor(Head, Name, Arity) ),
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
        \+ '$predicate'(Head, clauses, 0),
        \+ hook(Indicator)
    ->  (   ( File == Owner ; included(File, Owner) )
        ->  warn_if_scattered(Head, Indicator, Owner, Place)
        ;   replace_definition(Head, Indicator, File, Place)
        )
    ;   '$predicate'(Head, import, Source),
        module_property(Source, file(_))
    ->  Indicator = _:Plain,
        '$report'(warning, Place, '$message'(overrides_import(Plain, Source)))
    ;   true
    ).

% Any file may add to these without declaring them.
hook(user:term_expansion/2).
hook(user:goal_expansion/2).
hook(user:portray/1).
hook(user:message_hook/3).
hook(user:file_search_path/2).

warn_if_scattered(Head, Indicator, Owner, Place) :-
    (   (   '$predicate'(Head, discontiguous, true)
        ;   scattered(Indicator, Owner)
        ;   unchecked(discontiguous, Owner)
        )
    ->  true
    ;   remember(scattered(Indicator, Owner)),
        '$report'(warning, Place, '$message'(discontiguous(Indicator)))
    ).

% The declarations stay, for the new file may just have made them.
replace_definition(Head, Indicator, File, Place) :-
    shown_file_name(File, Name),
    '$report'(warning, Place, '$message'(redefined(Indicator, Name))),
    findall(Property,
            ( member(Property, [dynamic, discontiguous, tabled]),
              '$predicate'(Head, Property, true) ),
            Properties),
    '$wipe'(Head),
    abolish_all_tables,
    forall(member(Property, Properties), '$declare'(Head, Property)).

% Directives.

directive(Goal, Module, Source, Place) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   Goal = include(Specification)
    ->  include_file(Specification, Source, Place)
    ;   conditional(Goal)
    ->  arg(1, Source, Stream),
        run_conditional(Goal, Module, Stream, Place)
    ;   Goal = module(Name, Exports)
    ->  arg(3, Source, Owner),
        '$start_module'(Name, Exports, Owner, Started),
        '$set_source_module'(Started)
    ;   forall(Goal = op(_, Type, Names), '$note_operator'(Module, Type, Names)),
        permitted_part(Goal, Permitted),
        run_goal(Module:Permitted, Place, directive_failed(Goal))
    ).

% The included clauses go on from the predicate that the including file was at, and it from theirs.
include_file(Specification, Source, Place) :-
    Source = source(_, _, Owner, Module, Name, Arity),
    find_from_here(Specification, File),
    (   reading(File, Owner)
    ->  shown_file_name(File, Shown),
        '$report'(error, Place, '$message'(includes_itself(Shown)))
    ;   file_text(File, Text),
        remember(included(File, Owner)),
        Included = source(_, File, Owner, Module, Name, Arity),
        read_text(Text, Included),
        forall(( between(4, 6, Index), arg(Index, Included, Value) ),
               nb_setarg(Index, Source, Value))
    ).

run_goal(Goal, Place, Failure) :-
    (   catch('$run_query'(Goal), Ball, report_from_directive(Ball, Place))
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
    '$directive_place'(Place),
    (   When == main
    ->  withdraw_all(main_goal(_, _)),
        remember(main_goal(Goal, Place))
    ;   \+ memberchk(When, [now, after_load, program])
    ->  throw(error(domain_error(initialization_type, When), context((initialization)/2, _)))
    ;   When \== now,
        reading(_, Owner)
    ->  remember(postponed(Owner, Goal, Place))
    ;   run_goal(Goal, Place, initialization_failed(Goal))
    ).

% A script that defines only main/1 gets main/0 from the library.
'$main_goal'(Goal, Place) :-
    main_goal(Goal, Place),
    (   Goal = Module:main,
        \+ '$resolve'(Module:main, _),
        '$resolve'(Module:main(_), _)
    ->  use_module(Module:library(main))
    ;   true
    ).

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
    ->  remember(unchecked(Style, Owner))
    ;   Change = +Style
    ->  withdraw_all(unchecked(Style, Owner))
    ;   Change = ?(Style)
    ->  \+ unchecked(Style, Owner)
    ;   throw(error(domain_error(style_name, Change), context(style_check/1, _)))
    ).

% The state of loading.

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
prolog_load_context(Key, Value) :-
    once(reading(File, Owner)),
    '$source_module'(Module),
    file_directory_name(File, Directory),
    Context = [module-Module, source-Owner, file-File, directory-Directory, dialect-swi],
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
    ignore(withdraw(source_module(_))),
    remember_first(source_module(Module)).
