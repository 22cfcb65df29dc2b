% loader.pl: reading a file, adding its clauses and running its directives.
%
% A fault in one clause or directive is reported and costs only that one. Each term is handled
% and then backtracked over, so a file of any length needs no more heap than its largest clause.
%
% A Source is source(Stream, File, Owner, Latest). For Latest, see definitions.pl.
:- module(loader, ['$load'/3, compile_aux_clauses/1]).

:- use_module(asserted_clauses).
:- use_module(conditions).
:- use_module(definitions).
:- use_module(directives).
:- use_module(expansion_hooks).
:- use_module(load_hooks).
:- use_module(loader_state).
:- use_module(pasted_text).
:- use_module(readable).
:- use_module(reader_notes).
:- use_module(recovery).
:- use_module(source_text).
:- use_module(sources).

% '$load'(+From, +File, +Module): From is file(Encoding), stream(Stream) or text(Text), named File.
% Two files may consult each other: the second call finds the first under way.
'$load'(_, File, _) :-
    reading(File, File),
    !.
'$load'(From, File, Module) :-
    no_predicate(Latest),
    Source = source(Stream, File, File, Latest),
    (   From = stream(Stream)
    ->  Read = read_stream(Source)
    ;   From = text(Given)
    ->  atom_string(Text, Given),
        Read = read_text(Text, Source)
    ;   From = file(Encoding),
        file_text(File, Encoding, Module, Text),
        Read = read_text(Text, Source)
    ),
    '$source_module'(Outer),
    setup_call_cleanup(begin_file(File, Module), read_whole(Read, File, Last),
                       end_file(File, Outer)),
    check_exports(File, Last),
    forall(withdraw(postponed(File, Goal, Place)),
           run_goal(Goal, Place, initialization_failed(Goal))).

read_whole(Read, File, Module) :-
    once(Read),
    '$source_module'(Module),
    withdraw_all(unfinished(File)).

file_text(File, Encoding, Module, Text) :-
    time_file(File, Time),
    read_source(File, Encoding, Saved, Stray),
    program_text(File, Module, Saved, Text),
    ( ( Stray == none ; Text == '' ) -> true ; '$warn_of_stray_byte'(Stray, File, Saved) ),
    sig_atomic(( withdraw_all(read_at(File, _, _)), remember(read_at(File, Time, Encoding)) )).

begin_file(File, Module) :-
    ( loaded(File, _) -> note_reload(File) ; true ),
    forget(File),
    ( other_languages -> announce(File) ; true ),
    style_owner(Outer),
    copy_styles(Outer, File),
    maplist(remember, [loaded(File, Module), unfinished(File)]),
    '$set_source_module'(Module).

announce(File) :-
    forall(file_begun(File), true).

end_file(File, Outer) :-
    '$set_source_module'(Outer),
    end_reload(File).

% A file that is loaded again may no longer start the module that it had.
check_exports(File, Module) :-
    forall(( '$module_file'(Module, File), '$export_of'(Module, Name/Arity) ),
           check_defined(Module, Name, Arity)).

check_defined(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   '$resolve'(Module:Head, _)
    ->  true
    ;   '$report'(error, none, '$message'(undefined_export(Module, Name/Arity)))
    ).

% Reading.

read_text(Text, Source) :-
    Source = source(Stream, File, _, _),
    keep_source(File, Text),
    forall(text_read(Text), true),
    keep_source_module(File, 0),
    ( sub_atom(Text, 0, _, _, #) -> warn_of_skipped_line(File, Text) ; true ),
    setup_call_cleanup(open_program(Text, Stream), read_stream(Source), close(Stream)).

read_stream(Source) :-
    Source = source(Stream, File, Owner, _),
    call_cleanup(within(reading(File, Owner), read_terms(Source)), finish_definitions),
    close_conditions(Stream).

finish_definitions :-
    '$close_rules',
    settle_asserted.

read_terms(Source) :-
    Source = source(Stream, File, Owner, _),
    Faults = faults(0),
    repeat,
    '$try_clause'(Stream, Term, Info),
    (   Info = fault(_, _, _, _)
    ->  recover(Info, Stream, File, Faults),
        fail
    ;   true
    ),
    Info = clause_info(Line, _, Offset, _, Singletons, Notes),
    Place = place(File, Line, Offset, Offset),
    (   Term == end_of_file
    ->  !,
        expand_end(Source, Place),
        ( other_languages -> add_closing_clauses(Source) ; true )
    ;   ( Notes == [] -> Last = [] ; heed_notes(Notes, File, Last) ),
        \+ misshapen_clause(Term, Stream, Place),
        ( Singletons == [] -> true ; warn_of_singletons(Singletons, Source, Place) ),
        ( '$mentions'(Term, ^) -> '$check_quantifiers'(Term, Owner, Place) ; true ),
        catch(load_term(Term, Last, Source, Place), Ball, report_bad_term(Ball, Term, Place)),
        fail
    ).

% term_expansion/2 may add clauses at the end of a file.
expand_end(Source, Place) :-
    (   Source = source(_, File, File, _),
        '$source_module'(Module),
        '$expansion_hooks'(term_expansion, Module, [_|_])
    ->  catch(load_term(end_of_file, [], Source, Place), Ball, report_ball(Ball, Place))
    ;   true
    ).

add_closing_clauses(Source) :-
    forall(( Source = source(_, File, File, _), closing_clause(File, Module, Clause, Place) ),
           catch(load_expanded(Clause, Module, Source, Place), Ball, report_ball(Ball, Place))).

warn_of_singletons(Singletons, source(_, _, Owner, _), Start) :-
    exclude(starts_with_underscore, Singletons, Names),
    (   Names = [First|_],
        \+ unchecked(singleton, Owner)
    ->  variable_place(Start, First, Place),
        '$report'(warning, Place, '$message'(singletons(Names)))
    ;   true
    ).

starts_with_underscore(Name) :-
    sub_atom(Name, 0, _, _, '_').

% Last has the turns that follow those of the program's term_expansion/2,4.
load_term(Term, Last, Source, Place) :-
    '$source_module'(Module),
    forall(term_read(Term, Module, Place), true),
    '$expansion_hooks'(term_expansion, Module, Own),
    '$expansion_hooks'(goal_expansion, Module, GoalTurns),
    (   Own == [], GoalTurns == []
    ->  expand_in_turns(Last, [], Term, Module, Place, Expanded)
    ;   append(Own, Last, TermTurns),
        supervised(hooks, Place,
                   expand_in_turns(TermTurns, GoalTurns, Term, Module, Place, Expanded),
                   expand_in_turns(Last, [], Term, Module, Place, Expanded))
    ),
    (   is_list(Expanded)
    ->  forall(member(Part, Expanded), load_expanded(Part, Source, Place))
    ;   load_expanded(Expanded, Module, Source, Place)
    ).

expand_in_turns(TermTurns, GoalTurns, Term, Module, Place, Expanded) :-
    (   ( GoalTurns \== [], takes_layouts(GoalTurns) ; TermTurns \== [], takes_layouts(TermTurns) )
    ->  ignore(layout_in_file(Place, Layout))
    ;   true
    ),
    (   TermTurns == []
    ->  '$expand_term'(Term, Layout, Module, [], GoalTurns, Expanded)
    ;   within(directive_place(Place),
               '$expand_term'(Term, Layout, Module, TermTurns, GoalTurns, Expanded))
    ).

load_expanded(Term, Source, Place) :-
    '$source_module'(Module),
    load_expanded(Term, Module, Source, Place).

load_expanded(Term, Module, Source, Place) :-
    (   var(Term)
    ->  throw(error(instantiation_error, _))
    ;   Term = (Head :- _)
    ->  add_clause(Head, Term, Module, Source, Place)
    ;   other_languages,
        Source = source(_, _, Owner, _),
        library_term(Term, Module, Owner)
    ->  take_term(Term, Module, Owner, Place)
    ;   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  finish_definitions,
        '$source_module'(Before),
        within(directive_place(Place), directive(Goal, Module, Source, Place)),
        ( '$source_module'(Before) -> true ; keep_module_after(Place) )
    ;   Term = (_ => _)
    ->  '$matching_rule'(Term, (Head :- Body)),
        add_clause(Head, (Head :- Body), Module, Source, Place),
        '$note_rules'(Module:Head, Place)
    ;   Term = Inner:Rule,
        atom(Inner),
        ( subsumes_term((_ :- _), Rule) ; subsumes_term((_ => _), Rule) )
    ->  load_expanded(Rule, Inner, Source, Place)
    ;   Term == end_of_file
    ->  true
    ;   add_clause(Term, Term, Module, Source, Place)
    ).

keep_module_after(place(File, _, Offset, _)) :-
    Next is Offset + 1,
    keep_source_module(File, Next).

% A limit on the whole load is no fault of the clause that it happens to strike in.
report_bad_term(Ball, Term, Place) :-
    (   clause_fault(Term, Ball, Fault)
    ->  '$report'(error, Place, '$message'(Fault))
    ;   report_ball(Ball, Place)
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

%!  compile_aux_clauses(+Clauses) is semidet.
%   Adds Clauses to the file that is being loaded, as a hook that expands a goal may need to. They
%   do not count as standing between the clauses around them. Fails outside a load.
compile_aux_clauses(Clauses) :-
    once(reading(File, Owner)),
    ( directive_place(Current) -> Place = Current ; Place = place(File, 1, 0, 0) ),
    no_predicate(Latest),
    ( is_list(Clauses) -> List = Clauses ; List = [Clauses] ),
    forall(member(Clause, List), load_expanded(Clause, source(_, File, Owner, Latest), Place)).

% Directives.

directive(Goal, Module, Source, Place) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   Goal = include(Specification)
    ->  include_file(Specification, Source, Place)
    ;   Goal = encoding(Name)
    ->  arg(1, Source, Stream),
        declare_encoding(Name, Stream)
    ;   conditional(Goal)
    ->  arg(1, Source, Stream),
        run_conditional(Goal, Module, Stream, Place)
    ;   Goal = module(Declared, Exports)
    ->  arg(3, Source, Owner),
        module_to_start(Declared, Owner, Name),
        catch('$start_module'(Name, Exports, Owner, Started),
              error(Formal, context(system:_, Detail)),
              '$rethrow'(error(Formal, context(system:module/2, Detail)))),
        '$set_source_module'(Started)
    ;   ( permitted_part(Goal, Part) -> Permitted = Part ; Permitted = Goal ),
        run_goal(Module:Permitted, Place, directive_failed(Goal)),
        note_flags(Goal, Source)
    ).

% The options of load_files/2 may give the module another name, or take its name from another file.
module_to_start(Declared, File, Name) :-
    ( asked_with(Latest) -> Options = Latest ; Options = [] ),
    option(module(Name), Options, Declared),
    (   memberchk(redefine_module(true), Options),
        atom(Name),
        '$module_file'(Name, Other),
        Other \== File
    ->  sig_atomic(( forget(Other), '$release_module'(Name) ))
    ;   true
    ).

% For '$adopt_file_flags'/1.
note_flags(Goal, Source) :-
    (   var(Goal)
    ->  true
    ;   Goal = (First, Second)
    ->  note_flags(First, Source),
        note_flags(Second, Source)
    ;   Goal = set_prolog_flag(Flag, _),
        ( Flag == double_quotes ; Flag == back_quotes )
    ->  arg(3, Source, Owner),
        '$syntax_flag'(Flag, Value),
        remember(chosen_flag(Owner, Flag, Value))
    ;   true
    ).

include_file(Specification, source(_, _, Owner, Latest), Place) :-
    find_from_here(Specification, File),
    (   reading(File, Owner)
    ->  shown_file_name(File, Shown),
        '$report'(error, Place, '$message'(includes_itself(Shown)))
    ;   '$source_module'(Module),
        file_text(File, utf8, Module, Text),
        remember(included(File, Owner)),
        read_text(Text, source(_, File, Owner, Latest))
    ).
