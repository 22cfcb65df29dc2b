% plunit.pl: unit tests, written as for SWI-Prolog.
%
%     :- begin_tests(lists).
%     test(reverses, Reversed == [b, a]) :- reverse([a, b], Reversed).
%     :- end_tests(lists).
%
% A unit is a module whose parent is the one around it. This file loads and chooses tests,
% runner.pl turns them into results, and report.pl words those.
:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1,
            load_test_files/1, set_test_options/1, forbidden/1
          ]).
:- library(plunit).

:- use_module(plunit_forbidden).
:- use_module(plunit_guard).
:- use_module(plunit_report).
:- use_module(plunit_runner).
:- use_module(plunit_settings).

:- meta_predicate load_test_files(:).
:- dynamic
    unit/5,             % Name, File, Module, Parent, Options
    tests_loaded/1.     % Count

%!  begin_tests(+Unit) is det.
%   As a directive, starts a unit of tests: clauses for test(Name) and test(Name, Options).
%   The options are true(Condition), Got == Wanted, fail, error(Formal), throws(Ball),
%   all(Got == List), set(Got == List), nondet, forall(Generator), fixme(Reason) and a unit's.
%   For --grade there are points(Number) and hidden.
begin_tests(Unit) :-
    begin_tests(Unit, []).

%!  begin_tests(+Unit, +Options) is det.
%   As begin_tests/1, with blocked(Reason), condition(Goal), setup(Goal), cleanup(Goal) or
%   sto(Terms).
begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    forall(member(Option, Options), check_unit_option(Option)),
    (   source_location(File, _)
    ->  true
    ;   throw(error(permission_error(begin, unit_test, Unit),
                    context(begin_tests/2, 'it works only as a directive in a file')))
    ),
    '$source_module'(Parent),
    '$hold',
    retractall(unit(Unit, File, _, _, _)),
    unit_module(Unit, File, Parent, Module),
    exempt_unit(Module),
    '$set_module_parent'(Module, Parent),
    assertz(unit(Unit, File, Module, Parent, Options)),
    discontiguous([Module:'$test'/3, Module:'$test_body'/2]),
    (   test_setting(load(never)),
        \+ is_guarding   % A program under --test cannot leave its tests out.
    ->  '$set_rewriter'(Module, leave_out)
    ;   '$set_rewriter'(Module, rewrite)
    ),
    '$reset_syntax'(Module),
    '$adopt_file_flags'(Module),
    '$set_source_module'(Module),
    '$lift'.

check_unit_option(Option) :-
    (   nonvar(Option),
        fixture_option(Option)
    ->  true
    ;   throw(error(domain_error(unit_option, Option), context(begin_tests/2, _)))
    ).

% Two files may use one name for their units. A unit is as private as the module around it.
unit_module(Unit, File, Parent, Module) :-
    atom_concat(plunit_, Unit, Plain),
    (   '$private'(Parent)
    ->  atomic_list_concat([$, Plain, @, File], Name),
        '$private_name'(Name, Module)
    ;   unit(_, _, Plain, _, _)
    ->  atomic_list_concat([Plain, @, File], Module)
    ;   Module = Plain
    ).

%!  end_tests(+Unit) is det.
%   As a directive, ends the unit that begin_tests/1 started.
end_tests(Unit) :-
    '$source_module'(Module),
    (   unit(Open, _, Module, Parent, _)
    ->  sig_atomic(( '$drop_rewriter'(Module), '$set_source_module'(Parent) )),
        '$publish_operators'(Module),   % For later units, and for the tests as they run.
        (   Open == Unit
        ->  true
        ;   format(atom(Why), "the unit that ends here is ~q", [Open]),
            throw(error(existence_error(unit_test, Unit), context(end_tests/1, Why)))
        )
    ;   throw(error(existence_error(unit_test, Unit),
                    context(end_tests/1, 'no begin_tests/1 comes before it')))
    ).

% A test becomes a fact '$test'(Name, Options, Head), and a clause Head :- Body. So it is compiled
% like any clause, its errors are located, and reloading its file replaces it. Both names are
% private, so that the program under test cannot put another body in its place.
rewrite(Terms, Clauses) :-
    (   is_list(Terms)
    ->  maplist(rewrite_term, Terms, Parts),
        append(Parts, Clauses)
    ;   rewrite_term(Terms, Clauses)
    ).

leave_out(Terms, Kept) :-
    as_list(Terms, List),
    include(is_unit_boundary, List, Kept).

is_unit_boundary(Term) :-
    member(Boundary, [begin_tests(_), begin_tests(_, _), end_tests(_)]),
    subsumes_term((:- Boundary), Term).

rewrite_term(Term, Clauses) :-
    (   test_clause(Term, Name, Options, Body)
    ->  next_test_number(Number),
        term_variables(Name-Options, Shared),
        Head = '$test_body'(Number, Shared),
        Clauses = ['$test'(Name, Options, Head), (Head :- Body)]
    ;   Clauses = [Term]
    ).

next_test_number(Number) :-
    ( tests_loaded(Count) -> Number is Count + 1 ; Number = 1 ),
    '$replace'(tests_loaded(_), tests_loaded(Number)).

test_clause(Term, Name, Options, Body) :-
    nonvar(Term),
    (   ( Term = (Head :- Body) ; Term = (Head => Body) )
    ->  nonvar(Head)
    ;   Term-true = Head-Body
    ),
    (   Head = test(Name)
    ->  Options = []
    ;   ( Head = test(Name, Given) -> true ; Head = (test(Name), Given) ),
        as_list(Given, Options)
    ).

as_list(Items, List) :-
    (   is_list(Items)
    ->  List = Items
    ;   List = [Items]
    ).

%!  forbidden(+Indicators) is det.
%   As a directive, makes each test fail in which the program calls one of these predicates of the
%   library. The program may define its own, and the units of tests may call the library's.
%       :- forbidden([reverse/2, last/2]).
forbidden(Indicators) :-
    forbid(Indicators).

%!  run_tests is semidet.
%   Runs every test that is loaded, prints each failure and the totals, and fails if any test did.
run_tests :-
    findall(Unit, unit_with_tests(_, _, Unit), Units),
    run_and_report(Units).

%!  run_tests(+Which) is semidet.
%   As run_tests/0, for a Unit, a Unit:Test, a Unit:ListOfTests, or a list of these.
run_tests(Which) :-
    must_be(ground, Which),
    as_list(Which, Choices),
    findall(Unit, (member(Choice, Choices), chosen_unit(Choice, Unit)), Units),
    run_and_report(Units).

run_and_report(Units) :-
    report_units(Units, Tests),
    \+ memberchk(tested(_, _, failed), Tests).

report_units(Units, Tests) :-
    findall(tested(Name, Place, Outcome),
            (   member(Unit, Units),
                unit_result(Unit, Result),
                result_outcome(Result, Outcome),
                report_result(Result, Outcome),
                Result = result(Name, Place, _, _)
            ),
            Tests),
    maplist(arg(3), Tests, Outcomes),
    maplist(occurrences(Outcomes), [passed, failed, skipped], [Passed, Failed, Skipped]),
    (   Failed =:= 0, test_setting(silent(true))
    ->  true
    ;   totals_text(totals(Passed, Failed, Skipped, 0, 0), Text),
        show(Text)
    ).

report_result(Result, Outcome) :-
    (   Outcome == skipped, test_setting(silent(true))
    ->  true
    ;   result_text(Result, "", Text),
        show(Text)
    ),
    ( is_warning(Result) -> '$count_message'(warning) ; true ).

show(Text) :-
    (   Text == ""
    ->  true
    ;   format(user_output, "~N~w", [Text]),
        flush_output(user_output)
    ).

occurrences(Outcomes, Outcome, Count) :-
    include(==(Outcome), Outcomes, Same),
    length(Same, Count).

chosen_unit(Choice, Unit) :-
    (   Choice = Name:Tests
    ->  as_list(Tests, Wanted),
        forall(member(Test, Wanted), must_exist(unit_with_tests(Name, [Test], _), Name:Test))
    ;   Choice = Name,
        must_exist(unit(Name, _, _, _, _), Name)
    ),
    unit_with_tests(Name, Wanted, Unit).

must_exist(Lookup, Name) :-
    (   \+ Lookup
    ->  throw(error(existence_error(unit_test, Name), context(run_tests/1, _)))
    ;   true
    ).

% unit_with_tests(?Name, ?Wanted, -Unit): with Wanted unbound, Unit has all of its tests.
unit_with_tests(Name, Wanted, unit(Name, Module, Options, Tests)) :-
    unit(Name, _, Module, _, Options),
    '$predicate'(Module:'$test'(_, _, _), clauses, _),
    findall(test(Test, File:Line, TestOptions, Head),
            (   '$clause_source'(Module:'$test'(Test, TestOptions, Head), _, File, Line, _),
                \+ \+ memberchk(Test, Wanted)
            ),
            Tests),
    Tests \== [].

%!  load_test_files(+Options) is det.
%   For each loaded file Name.pl, loads Name.plt if there is one. It has no options.
load_test_files(Qualified) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    findall(File, (source_file(Source), atom_concat(Source, t, File), exists_file(File)), Files),
    ensure_loaded(Module:Files).

%!  set_test_options(+Options) is det.
%   With load(never), later units are left out. With run(make) or run(make(all)), make/0 runs the
%   tests of the files that it reloads, or all. silent(true) prints only failures and warnings.
%   sto(true) runs each test both with and without the occurs check.
set_test_options(Options) :-
    change_settings(Options).

'$load_hooks':after_make(Files) :-
    test_setting(run(When)),
    findall(Unit,
            (   unit_with_tests(_, _, Unit),
                Unit = unit(Name, Module, _, _),
                unit(Name, File, Module, _, _),
                ( When == make -> memberchk(File, Files) ; When == make(all) )
            ),
            Units),
    Units \== [],
    run_and_report(Units).
