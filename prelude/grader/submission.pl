% submission.pl: loading a student's files, in a child process.
%
% No Prolog runs after a limit or a halt. So the parent is told which directive is running, and if
% the process ends in one, has the files loaded again without it. Directives are known by their
% numbers. Skips is a list of skip(First, Last, Reason).
:- module(submission, [load_submission/3]).
:- import_only.

:- use_module(allowance).
:- use_module(children).
:- use_module(explanations).
:- use_module(goal_terms).
:- use_module(load_hooks).
:- use_module(loader_state).
:- use_module(message_hooks).
:- use_module(own_files).
:- use_module(plunit_forbidden).
:- use_module(sources).
:- use_module(test_file).

:- dynamic loading/2.   % Skips, and whether messages are told or dropped

% load_submission(+Files, +Skips, +Messages)
load_submission(Files, Skips, Messages) :-
    allow(loading),
    setup_call_cleanup(assertz(loading(Skips, Messages)),
                       forall(member(File, Files), load_once(File)),
                       retractall(loading(_, _))),
    '$set_source_module'(user),
    forall(( '$module_file'(Module, File), is_own_file(File) ), open_module(Module)),
    restore_settings.

load_once(File) :-
    (   included(File, _)
    ->  true
    ;   catch(ensure_loaded(user:File), Ball, print_message(error, Ball))
    ).

% However the files ask for each other, each counts once.
'$load_hooks':permitted_part(Directive, ensure_loaded(Files)) :-
    loading(_, _),
    ( Directive = consult(Files) ; Directive = [_|_], Files = Directive ).
'$load_hooks':term_read(Term, _, _) :-
    loading(_, _),
    subsumes_term((:- include(_)), Term),
    Term = (:- include(Specification)),
    catch(find_from_here(Specification, File), error(_, _), fail),
    \+ reading(File, _),
    forget(File).
'$load_hooks':supervisor(submission:supervise) :-
    loading(_, _).
'$message_hooks':diverted(Diagnostic, kept) :-
    loading(_, Messages),
    (   Messages == told,
        flag('$load_messages', Count, Count + 1),
        Count < 20,
        '$explanations':message_text(Diagnostic, Whole)
    ->  ( sub_string(Whole, 0, 2000, _, Start) -> Text = Start ; Text = Whole ),
        tell_parent(note(load, Text))
    ;   true
    ).

% The tests find a predicate whether or not its module exports it.
open_module(Module) :-
    '$predicates'(Module, _, Indicators),
    forall((   member(_:Name/Arity, Indicators),
               functor(Head, Name, Arity),
               '$predicate'(Module:Head, defined, true),
               (   is_forbidden(Name/Arity)
               ->  \+ goal_origin(user:Head, program)
               ;   \+ '$resolve'(user:Head, _)
               )
           ),
           ignore('$import'(Module:Head, user:Head))).

% Directives.

supervise(Place, Goal) :-
    flag('$directives', Before, Before + 1),
    Number is Before + 1,
    loading(Skips, _),
    (   member(skip(First, Last, Reason), Skips),
        First =< Number,
        ( Last == all -> true ; Number =< Last )
    ->  note_skip(Place, Reason)
    ;   flag('$directive', Outer, Number),
        resume(Number),
        catch(Goal, _, true),
        flag('$directive', _, Outer),
        resume(Outer)
    ).

resume(Directive) :-
    tell_parent(directive(Directive)),
    ( Directive =:= 0 -> allow(loading) ; allow(directive) ).

note_skip(Place, Reason) :-
    (   Place = place(File, Line, _, _)
    ->  shown_file_name(File, Shown),
        format(string(Where), "~w:~d: ", [Shown, Line])
    ;   Where = ""
    ),
    tell_parent(skipped(Where, Reason)).
