% expansion_hooks.pl: calling the program's term_expansion/2,4 and goal_expansion/2,4.
%
% The module that is being loaded has its turn first, then user, then system. '$expansion_hooks'/3
% lists those turns, each as a list of Owner/Arity, where four arguments come before two.
%
% What is rewritten travels as Term-Layout. The Layout is as for the option subterm_positions of
% read_term/2, and is unbound where it is not known.
:- module(expansion_hooks, [hook_goal/5, takes_layouts/1, argument_layout/3, without_dots/4]).
:- import_only.

% without_dots(+Kind, +Term, +Module, -Plain): a term or a goal has the functional notation of
% dicts, and Plain is what it stands for.
:- multifile without_dots/4.

% hook_goal(+Name, +Turn, ?Old, ?New, -Goal): Goal calls each hook of Turn, to make New of Old.
hook_goal(Name, Turn, Old-Layout, New-NewLayout, Owner:Hook) :-
    member(Owner/Arity, Turn),
    (   Arity =:= 2
    ->  Hook =.. [Name, Old, New]
    ;   Hook =.. [Name, Old, Layout, New, NewLayout]
    ).

takes_layouts([Turn|Turns]) :-
    ( Turn = [_/4|_] -> true ; takes_layouts(Turns) ).

% argument_layout(+Index, ?Layout, -Part): Part stays unbound if Layout does not tell.
argument_layout(Index, Layout, Part) :-
    (   var(Layout)
    ->  true
    ;   Layout = parentheses_term_position(_, _, Inner)
    ->  argument_layout(Index, Inner, Part)
    ;   Layout = term_position(_, _, _, _, Parts),
        is_list(Parts)
    ->  ignore(nth1(Index, Parts, Part))
    ;   true
    ).
