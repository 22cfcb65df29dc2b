% operators.pl: changing how text is read, with the checks that the standard asks for.
:- module(operators,
          [op/3, current_op/3, char_conversion/2, current_char_conversion/2, '$fixity'/2]).

:- use_module(blame).

:- dynamic conversion/2.

'$fixity'(fy, prefix).
'$fixity'(fx, prefix).
'$fixity'(xfx, infix).
'$fixity'(xfy, infix).
'$fixity'(yfx, infix).
'$fixity'(xf, postfix).
'$fixity'(yf, postfix).

%!  op(+Priority, +Type, +Names) is det.
%   Makes an atom, or each in a list, an operator; 0 removes it.
op(Priority, Type, Qualified) :-
    strip_module(Qualified, _, Given), % There is one table for all modules.
    ( atom(Given), Given \== [] -> Names = [Given] ; Names = Given ),
    (   definition_fault(Priority, Type, Names, Fault)
    ->  refuse(Fault, op/3)
    ;   forall(plain_name(Names, Name), '$define_operator'(Priority, Type, Name))
    ).

plain_name(Names, Name) :-
    member(Qualified, Names),
    strip_module(Qualified, _, Name).

definition_fault(Priority, Type, _, instantiation_error) :-
    ( var(Priority) ; var(Type) ).
definition_fault(Priority, _, _, type_error(integer, Priority)) :-
    \+ integer(Priority).
definition_fault(_, Type, _, type_error(atom, Type)) :-
    \+ atom(Type).
definition_fault(_, _, Names, Fault) :-
    '$skip_list'(_, Names, End),
    End \== [],
    ( var(End) -> Fault = instantiation_error ; Fault = type_error(list, Names) ).
definition_fault(Priority, Type, _, Fault) :-
    range_fault(Priority, Type, Fault).
definition_fault(Priority, Type, Names, Fault) :-
    plain_name(Names, Name),
    name_fault(Name, Priority, Type, Fault).

range_fault(Priority, _, domain_error(operator_priority, Priority)) :-
    nonvar(Priority),
    \+ ( integer(Priority), between(0, 1200, Priority) ).
range_fault(_, Type, domain_error(operator_specifier, Type)) :-
    \+ '$fixity'(Type, _).

name_fault(Name, _, _, instantiation_error) :-
    var(Name).
name_fault(Name, _, _, type_error(atom, Name)) :-
    \+ atom(Name).
name_fault(',', _, _, permission_error(modify, operator, ',')).
name_fault(Name, Priority, Type, permission_error(create, operator, Name)) :-
    '$fixity'(Type, Fixity),
    (   memberchk(Name, [[], {}])
    ;   Priority > 0,
        Name == '|',
        ( Fixity \== infix ; Priority =< 1000 )
    ;   Priority > 0,
        '$strict',
        current_op(_, Other, Name),
        '$fixity'(Other, Rival),
        memberchk(Fixity-Rival, [infix-postfix, postfix-infix])
    ).

%!  current_op(?Priority, ?Type, ?Name) is nondet.
%   Name is an operator of that priority and type.
current_op(Priority, Type, Qualified) :-
    strip_module(Qualified, _, Name),
    (   query_fault(Priority, Type, Name, Fault)
    ->  refuse(Fault, current_op/3)
    ;   '$operators'(Name, Definitions),
        matching_member(op(Priority, Type, Name), Definitions)
    ).

query_fault(Priority, Type, _, Fault) :-
    \+ '$strict',
    (   nonvar(Priority), \+ integer(Priority), Fault = type_error(integer, Priority)
    ;   nonvar(Type), \+ atom(Type), Fault = type_error(atom, Type)
    ).
query_fault(Priority, Type, _, Fault) :-
    range_fault(Priority, Type, Fault).
query_fault(_, _, Name, type_error(atom, Name)) :-
    nonvar(Name),
    \+ atom(Name).

% As member/2, with no choice point after the last answer.
matching_member(Wanted, List) :-
    findall(Wanted, member(Wanted, List), Matches),
    member(Wanted, Matches).

%!  char_conversion(+From, +To) is det.
%   Outside quotes, From is read as To while the flag char_conversion is on.
char_conversion(From, To) :-
    (   '$define_conversion'(From, To)
    ->  retractall(conversion(From, _)),
        assertz(conversion(From, To))
    ;   '$strict',
        nonvar(From),
        nonvar(To)
    ->  refuse(representation_error(character), char_conversion/2)
    ;   maplist(must_be(char), [From, To])
    ).

%!  current_char_conversion(?From, ?To) is nondet.
%   The character From is converted to To. Of those that stand for themselves, it lists Latin-1.
current_char_conversion(From, To) :-
    forall(( member(Given, [From, To]), nonvar(Given) ), must_be(char, Given)),
    findall(From-Converted,
            (   ( var(From) -> convertible(From) ; true ),
                ( conversion(From, Converted) -> true ; Converted = From )
            ),
            Pairs),
    matching_member(From-To, Pairs).

convertible(Character) :-
    between(0, 255, Code),
    char_code(Character, Code).
convertible(Character) :-
    conversion(Character, _),
    Character @> '\xFF\'.
