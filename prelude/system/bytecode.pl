% bytecode.pl: showing the code that a predicate was compiled to.
:- module(bytecode, [disassemble/1]).

:- meta_predicate disassemble(:).

%!  disassemble(:Indicator) is semidet.
%   Prints the bytecode of the static predicate Name/Arity.
disassemble(Module:Name/Arity) :-
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner),
    '$disassemble'(Owner:Head, Lines),
    forall(member(Offset-Instruction, Lines),
           (   Instruction =.. [Opcode|Operands],
               downcase_atom(Opcode, Shown),
               format("~t~d~4|  ~w", [Offset, Shown]),
               forall(member(Operand, Operands), ( write(' '), write_operand(Operand) )),
               nl
           )).

write_operand(Operand) :-
    (   Operand =.. [Kind, Number],
        memberchk(Kind-Prefix, [x-x, y-y, new-'new:x', at-(@)])
    ->  format("~w~d", [Prefix, Number])
    ;   print(Operand)
    ).
