% random_terms.plt: a random term, written under random operators, is read back as itself.

operator_names([aa, bb, @@, #, 'c d']).

% One name is never both infix and postfix: the standard forbids it, as it is ambiguous.
define_random_operators(Name) :-
    random_member(Types, [[], [fy], [fx], [xfx], [xfy], [yfx], [xf], [yf],
                          [fy, yfx], [fx, xfy], [fy, yf]]),
    forall(member(Type, Types),
           ( random_member(Priority, [1, 200, 200, 400, 500, 700, 999, 1000, 1200]),
             op(Priority, Type, Name) )).

remove_operators :-
    operator_names(Names),
    forall(member(Type, [fx, xfx, xf]), op(0, Type, Names)).

random_name(Name) :-
    operator_names(Names),
    append(Names, [-, -, +, *, ^, =, \+, :-, ',', '|', ;, mod, dynamic, [], {}, '[]', '[|]',
                   '.', '', 'A', f, '\n', 'é'], All),
    random_member(Name, All).

random_term(Depth, Variables, Term) :-
    random_between(0, Depth, Room),
    random_between(0, 5, Choice),
    (   Room =:= 0
    ->  random_leaf(Choice, Variables, Term)
    ;   nth0(Choice, [1, 1, 2, 2, 2, 3], Arity),
        length(Arguments, Arity),
        Below is Depth - 1,
        maplist(random_term(Below, Variables), Arguments),
        random_name(Name),
        compound_name_arguments(Term, Name, Arguments)
    ).

random_leaf(Choice, Variables, Term) :-
    (   Choice < 3
    ->  random_name(Term)
    ;   append(Variables, [0, 1, 100, -1, 2.5, -0.0, 1.0e100, -123456789012345678901234567890,
                           "", "a\"b"], Leaves),
        random_member(Term, Leaves)
    ).

% Gives each text that was misread.
misread(Write, Text) :-
    set_random(seed(1972)),
    between(1, 60, _),
    remove_operators,
    operator_names(Names),
    maplist(define_random_operators, Names),
    between(1, 100, _),
    random_term(4, [_, _], Term),
    with_output_to(string(Text), call(Write, Term)),
    \+ ( catch(term_string(Back, Text), error(syntax_error(_), _), fail),
         Back =@= Term ).

:- begin_tests(random_terms).

test(writeq_reads_back, [cleanup(remove_operators), all(Text == [])]) :-
    misread(writeq, Text).
test(write_canonical_reads_back, [cleanup(remove_operators), all(Text == [])]) :-
    misread(write_canonical, Text).

:- end_tests(random_terms).
