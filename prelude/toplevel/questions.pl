% questions.pl: the line editor for what a program reads from the terminal.
%
% A built-in that finds no line there puts back what it has read, and the machine runs '$edit_input'
% and then the built-in again. Answers may be private, so their history is never saved.
:- module(questions, ['$edit_input'/0]).

:- use_module(prompt_editor).

:- dynamic earlier_answer/1.

'$edit_input' :-
    catch(ask, Ball, give_up(Ball)).

ask :-
    (   '$last_row'(Written)
    ->  true
    ;   nl(user_output),
        Written = ""
    ),
    findall(Answer, limit(100, earlier_answer(Answer)), Older),
    edit_line(written(Written), Older, Text),
    supply_line(Text),
    (   ( Text == end_of_file ; Text == "" ; Older = [Text|_] )
    ->  true
    ;   asserta(earlier_answer(Text))
    ).

% Ctrl-C does what it would have done without the editor. If that has to wait, we are called again.
give_up(Ball) :-
    '$drop_input',
    (   Ball == '$line_cancelled'
    ->  '$on_interrupt'(abort),
        '$interrupt'
    ;   format(user_output, "~N", []),
        throw(Ball)
    ).
