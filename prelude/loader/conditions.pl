% conditions.pl: the directives if/1, elif/1, else/0 and endif/0.
%
% A branch that is not taken is read and dropped here, so the loader never asks whether it is in
% one, and a file without conditions pays nothing.
:- module(conditions, [conditional/1, run_conditional/4, close_conditions/1]).
:- import_only.

:- use_module(directives).

:- dynamic open_condition/2.    % Stream, Place: innermost first

conditional(if(_)).
conditional(elif(_)).
conditional(else).
conditional(endif).

% run_conditional(+Directive, +Module, +Stream, +Place)
run_conditional(if(Goal), Module, Stream, Place) :-
    !,
    asserta(open_condition(Stream, Place)),
    choose_branch(elif(Goal), Module, Stream, Place).
run_conditional(Directive, _, Stream, Place) :-
    (   open_condition(Stream, _)
    ->  skip_to_end(Directive, Stream)
    ;   functor(Directive, Name, _),
        '$report'(error, Place, '$message'(without_if(Name)))
    ).

choose_branch(elif(Goal), Module, Stream, Place) :-
    (   supervised(directive, Place, holds(Module:Goal, Place), fail)
    ->  true
    ;   skip_branch(Stream, 0, Next),
        choose_branch(Next, Module, Stream, Place)
    ).
choose_branch(else, _, _, _).
choose_branch(endif, _, Stream, _) :-
    once(retract(open_condition(Stream, _))).
choose_branch(end_of_file, _, _, _).

holds(Goal, Place) :-
    catch(Goal, Ball, ( report_ball(Ball, Place), fail )).

skip_to_end(Directive, Stream) :-
    (   Directive == endif
    ->  once(retract(open_condition(Stream, _)))
    ;   Directive == end_of_file
    ->  true
    ;   skip_branch(Stream, 0, Next),
        skip_to_end(Next, Stream)
    ).

% skip_branch(+Stream, +Depth, -Next): the branch may be in the syntax of another Prolog.
skip_branch(Stream, Depth, Next) :-
    catch('$read_clause'(Stream, Term, _), error(syntax_error(_), _), true),
    (   Term == end_of_file
    ->  Next = Term
    ;   Term = (:- Directive),
        nonvar(Directive),
        conditional(Directive)
    ->  (   Directive = if(_)
        ->  Inner is Depth + 1,
            skip_branch(Stream, Inner, Next)
        ;   Depth =:= 0
        ->  Next = Directive
        ;   ( Directive == endif -> Outer is Depth - 1 ; Outer = Depth ),
            skip_branch(Stream, Outer, Next)
        )
    ;   skip_branch(Stream, Depth, Next)
    ).

close_conditions(Stream) :-
    forall(retract(open_condition(Stream, Place)),
           '$report'(error, Place, '$message'(without_endif))).
