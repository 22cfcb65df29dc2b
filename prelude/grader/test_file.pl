% test_file.pl: loading the teacher's tests, before any submission and out of its reach.
:- module(test_file, [load_tests/2, marked_test/3, restore_settings/0]).
:- import_only.

:- use_module(load_hooks).
:- use_module(loader_state).
:- use_module(plunit_forbidden).
:- use_module(plunit_runner).
:- use_module(plunit_settings).
:- use_module(test_reach).
:- use_module(test_scope).

:- dynamic
    is_loading/0,
    declared_public/1,  % Name/Arity
    marked_test/3,      % Index, Visibility, Unit: as in plunit/runner.pl, with just that test
    setting/1.          % What a submission may change, as it was before

% load_tests(+File, -Plan): reports each fault, and then fails.
load_tests(File, Plan) :-
    Module = '$teachers_tests',
    '$first_error_of'(consult_aside(File, Module), none),
    findall(unit(Name, Inner, Options, [Test]),
            (   '$plunit':unit_with_tests(_, _, unit(Name, Inner, Options, Tests)),
                member(Test, Tests),
                \+ is_left_out(Options, Test)
            ),
            Units),
    maplist(unit_reach, Units, Reaches),
    '$first_error_of'(check_tests(File, Units, Reaches), none),
    empty_assoc(None),
    foldl(plan_test, Units, Plan, 1-None, _),
    findall(Inner, '$plunit':unit(_, _, Inner, _, _), Inners),
    findall(Indicator, declared_public(Indicator), Public),
    separate_scopes([Module|Inners], Reaches, Public),
    conceal_files(Module),
    forall(current_setting(Module, Setting), assertz(setting(Setting))),
    make_way.

% Standard output is for the report.
consult_aside(File, Module) :-
    current_output(Output),
    setup_call_cleanup(( assertz(is_loading), set_output(user_error) ),
                       catch(load_files(Module:File, [module(Module), imports([])]), Ball,
                             print_message(error, Ball)),
                       ( retractall(is_loading), set_output(Output) )).

% A file that runs its own tests would do so with no submission.
'$load_hooks':permitted_part(Directive, true) :-
    is_loading,
    (   Directive = public(Declared)
    ->  forall(( sub_term(Item, Declared), ground(Item), memberchk(Item, [_/_, _//_]) ),
               ( '$plain_export'(Item, Indicator), assertz(declared_public(Indicator)) ))
    ;   \+ subsumes_term(begin_tests(_, _), Directive),
        sub_term(Part, Directive),
        nonvar(Part),
        memberchk(Part, [run_tests, run_tests(_), halt, halt(_)])
    ->  true
    ).

is_left_out(UnitOptions, test(_, _, Options, _)) :-
    ( member(Option, UnitOptions) ; member(Option, Options) ),
    nonvar(Option),
    memberchk(Option, [blocked(_), fixme(_)]).

unit_reach(unit(_, Module, UnitOptions, [test(_, _, Options, Head)]), Reach) :-
    findall(Node,
            (   (   '$clause_source'(Module:Head, Goal, _, _, _)
                ;   ( member(Option, UnitOptions) ; member(Option, Options) ),
                    nonvar(Option),
                    memberchk(Option, [ forall(Goal), setup(Goal), cleanup(Goal), condition(Goal),
                                        true(Goal) ])
                ),
                goal_node(Module:Goal, Node)
            ),
            Nodes),
    reached(Nodes, Reach).

% Faults.

check_tests(File, Units, Reaches) :-
    ( Units == [] -> complain(error, none, "there are no tests in ~w"-[code(File)], []) ; true ),
    maplist(check_test, Units, Reaches).

check_test(unit(Unit, _, _, [test(Name, File:Line, Options, _)]), Reach) :-
    format(string(Test), "~w:~w", [Unit, Name]),
    (   test_expectation(Options, bad_option(Option))
    ->  complain(error, none, "the test ~w has the option ~w"-[code(Test), term(Option)],
                 [note("that is unknown or wrong, or contradicts an earlier one"-[]),
                  note("the test is at ~w"-[place(File, Line, 0, 0)])])
    ;   \+ ( member(Node, Reach), may_be_submitted(Node) ),
        member(Node, Reach),
        mistaken_for_submitted(Node, File, Severity, Help)
    ->  complain(Severity, none, "the test ~w calls nothing of a submission's"-[code(Test)],
                 [help(Help)])
    ;   true
    ).

may_be_submitted(submitted).
may_be_submitted(unknown).
may_be_submitted(library(_:Indicator)) :- is_forbidden(Indicator).

mistaken_for_submitted(given(Module:Name/Arity), TestFile, error, Help) :-
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, file, File),
    File \== TestFile,
    loaded(File, _),
    file_base_name(File, Base),
    Help = "it would mark ~w from ~w, which the test file loads: leave that out"-
           [predicate(Name/Arity), code(Base)].
mistaken_for_submitted(library(Module:Name/Arity), _, warning, Help) :-
    functor(Head, Name, Arity),
    '$predicate'(Module:Head, library, true),
    Name \== assertion,
    Help = "~w is the library's. If students are to write it, list it in forbidden/1"-
           [predicate(Name/Arity)].

complain(Severity, Place, Text, Remarks) :-
    '$report'(Severity, Place, '$message'(worded(Text, Remarks))).

% The plan. A name that comes again gets a number.

plan_test(Unit, test(UnitName, Name, Points, Visibility), Index-Earlier, Next-Counts) :-
    Unit = unit(UnitName, _, _, [test(Given, _, Options, _)]),
    copy_term(Given, Copy),
    numbervars(Copy, 0, _),
    ( get_assoc(UnitName:Copy, Earlier, Before) -> Number is Before + 1 ; Number = 1 ),
    put_assoc(UnitName:Copy, Earlier, Number, Counts),
    (   Number =:= 1, ground(Given)
    ->  Name = Given
    ;   format(atom(Name), "~p (~d)", [Copy, Number])
    ),
    ( memberchk(points(Worth), Options) -> true ; Worth = 1 ),
    ( float(Worth) -> Points is rationalize(Worth) ; Points = Worth ),
    ( memberchk(hidden, Options) -> Visibility = hidden ; Visibility = shown ),
    Next is Index + 1,
    assertz(marked_test(Index, Visibility, Unit)).

% Settings.

current_setting(_, flag(Name, Value)) :-
    member(Name, [ unknown, occurs_check, prefer_rationals, float_overflow, float_zero_div,
                   float_undefined, stack_limit, char_conversion, rational_syntax, double_quotes,
                   back_quotes, on_error, on_warning, iso ]),
    catch(current_prolog_flag(Name, Value), error(_, _), fail).
current_setting(Module, op(Priority, Type, Name)) :-
    current_op(Priority, Type, Module:Name),
    Name \== (',').
current_setting(_, sto(Switch)) :-
    ( test_setting(sto(Chosen)) -> Switch = Chosen ; Switch = false ).

% A submission is read with the usual syntax, and its run_tests/0 finds no tests.
make_way :-
    '$reset_syntax'(user),
    retractall('$plunit':unit(_, _, _, _, _)),
    change_settings([load(never)]),
    settle_forbidden.

% restore_settings: undoes what loading a submission has done to the tests' flags and operators.
restore_settings :-
    forall(setting(Setting), restore(Setting)).

restore(flag(Name, Value)) :-
    ( current_prolog_flag(Name, Value) -> true ; set_prolog_flag(Name, Value) ).
restore(op(Priority, Type, Name)) :-
    catch(op(Priority, Type, user:Name), error(_, _), true).
restore(sto(Switch)) :-
    change_settings([sto(Switch)]).
