% submission.pl: loading a student's files, in a child process.
:- module(submission, [load_submission/3]).
:- import_only.

:- use_module(children).
:- use_module(explanations).
:- use_module(goal_terms).
:- use_module(load_hooks).
:- use_module(loader_state).
:- use_module(message_hooks).
:- use_module(own_files).
:- use_module(plunit_forbidden).
:- use_module(sources).
:- use_module(supervision).
:- use_module(test_file).

:- dynamic loading/1.   % Whether messages are told or dropped

% load_submission(+Files, +Skips, +Messages): for Skips, see supervision.pl.
load_submission(Files, Skips, Messages) :-
    setup_call_cleanup(assertz(loading(Messages)),
                       without_hooks(under_supervision(directive, Skips, load_all(Files))),
                       retractall(loading(_))),
    '$set_source_module'(user),
    forall(( '$module_file'(Module, File), is_own_file(File) ), open_module(Module)),
    restore_settings.

load_all(Files) :-
    forall(member(File, Files), load_once(File)).

load_once(File) :-
    (   included(File, _)
    ->  true
    ;   catch(ensure_loaded(user:File), Ball, print_message(error, Ball))
    ).

% However the files ask for each other, each counts once.
'$load_hooks':permitted_part(Directive, ensure_loaded(Files)) :-
    loading(_),
    ( Directive = consult(Files) ; Directive = [_|_], Files = Directive ).
'$load_hooks':term_read(Term, _, _) :-
    loading(_),
    subsumes_term((:- include(_)), Term),
    Term = (:- include(Specification)),
    catch(find_from_here(Specification, File), error(_, _), fail),
    \+ reading(File, _),
    forget(File).
'$message_hooks':diverted(Diagnostic, kept) :-
    loading(Messages),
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
