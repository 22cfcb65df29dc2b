% prompt_module.pl: the module in which queries are read and run.
:- module(prompt_module, [module/1, '$prompt_module'/1]).

:- dynamic chosen/1.

%!  module(+Module) is det.
%   The queries at the prompt are read with the syntax of Module from now on, and run in it.
module(Module) :-
    must_be(atom, Module),
    (   current_module(Module)
    ->  true
    ;   '$set_module_parent'(Module, user),
        print_message(warning, format("there was no module ~q, so it starts empty", [Module]))
    ),
    '$replace'(chosen(_), chosen(Module)).

'$prompt_module'(Module) :-
    ( chosen(Chosen) -> Module = Chosen ; Module = user ).
