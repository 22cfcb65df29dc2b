% main.pl: the usual start of a script, which defines main/1.
%
%     :- initialization(main, main).
%     main(Arguments) :- print(Arguments), nl.
:- module(script_main, [main/0]).
:- import_only.

%!  main is semidet.
%   Calls the program's main/1 with the list of command-line arguments.
main :-
    current_prolog_flag(argv, Arguments),
    (   '$main_goal'(Module:_, _)
    ->  true
    ;   Module = user
    ),
    call(Module:main, Arguments).
