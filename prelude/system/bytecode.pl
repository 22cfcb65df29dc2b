% bytecode.pl: showing the code that a predicate was compiled to.
:- module(bytecode, [disassemble/1]).

:- meta_predicate disassemble(:).

%!  disassemble(:Indicator) is semidet.
%   Prints the bytecode of the static predicate Name/Arity. Given native(Name/Arity), it prints the
%   machine code instead, with the bytes beside each instruction, and fails if there can be none.
disassemble(Module:Wanted) :-
    (   subsumes_term(native(_), Wanted)
    ->  Wanted = native(Indicator),
        owned_head(Module:Indicator, Head),
        '$native_code'(Head, Parts),
        maplist(write_part, Parts)
    ;   owned_head(Module:Wanted, Head),
        '$disassemble'(Head, Lines),
        forall(member(Offset-Instruction, Lines), ( write_instruction(Offset, Instruction), nl ))
    ).

owned_head(Qualified, Owner:Head) :-
    strip_module(Qualified, Module, Name/Arity),
    functor(Head, Name, Arity),
    '$resolve'(Module:Head, Owner).

write_instruction(Offset, Instruction) :-
    Instruction =.. [Opcode|Operands],
    downcase_atom(Opcode, Shown),
    format("~t~d~4|  ~w", [Offset, Shown]),
    forall(member(Operand, Operands), ( write(' '), write_operand(Operand) )).

write_part(part(Offset, Instruction, Bytes)) :-
    write_instruction(Offset, Instruction),
    write_rows(Bytes).

write_rows(Bytes) :-
    (   length(Row, 16),
        append(Row, Rest, Bytes),
        Rest \== []
    ->  write_row(Row),
        write_rows(Rest)
    ;   write_row(Bytes)
    ).

write_row(Bytes) :-
    ( Bytes == [] -> true ; format("~t~48|") ),
    forall(member(Byte, Bytes), format(" ~|~`0t~16r~2+", [Byte])),
    nl.

write_operand(Operand) :-
    (   Operand =.. [Kind, Number],
        memberchk(Kind-Prefix, [x-x, y-y, new-'new:x', at-(@)])
    ->  format("~w~d", [Prefix, Number])
    ;   print(Operand)
    ).
