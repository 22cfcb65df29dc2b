% Reading bytecode back: each kind of operand, and the instructions whose size varies.

half(0.5).
point(X, point(X, 7, _)).
measure(Atom) :- atom_length(Atom, _).
colour(red). colour(green).
digit(0). digit(1). digit(2). digit(3). digit(4).
primes(List) :- keep([2, 3, 5, 7], List), keep(List, List).
keep(Term, Term).

% The second call is the last part of a fused instruction.
redefining(First-Second) :-
    assertz(max_member(mine, _)),
    max_member(First, [1]),
    sum_list([], _),
    assertz(last(_, mine)),
    last([], Last),
    keep(Last, Second).

% The words of each line that disassemble/1 prints, without the offset.
instructions(Indicator, Instructions) :-
    with_output_to(string(Text), disassemble(Indicator)),
    split_string(Text, "\n", " ", Lines),
    findall(Words,
            (   member(Line, Lines),
                atomic_list_concat([_, ''|Words], ' ', Line)
            ),
            Instructions).

:- begin_tests(bytecode).

test(a_float_is_shown_as_a_float, First == [put_float, x1, '0.5']) :-
    instructions(half/1, [First|_]).
test(a_structure_has_an_operand_for_each_argument,
     Code == [[get_structure, x1, 'point/3', x0, '7', 'new:x2'], [proceed]]) :-
    instructions(point/2, Code).
test(a_built_in_has_an_operand_for_each_argument,
     Code == [[builtin, 'atom_length/2', fail, x0, 'new:x1'], [wake, '0', '[]', none],
              [proceed]]) :-
    instructions(measure/1, Code).
test(a_switch_has_a_key_and_a_label_for_each_entry, Keys-Next == [red, green]-try) :-
    instructions(colour/1, [[switch_key, x0, _, fail, '2', First, _, Second, _], [Next|_]|_]),
    Keys = [First, Second].
test(a_hash_table_shows_its_free_entries, Free-Next == 11-try) :-
    instructions(digit/1, [[switch_hash, x0, _, fail, '16'|Table], [Next|_]|_]),
    aggregate_all(count, member(none, Table), Free).
test(a_template_is_not_read_as_instructions, Last == [deallocate_execute, 'keep/2']) :-
    instructions(primes/1, Code),
    memberchk([put_template|_], Code),
    last(Code, Last).
test(running_code_calls_a_predicate_that_has_just_replaced_the_librarys, Both == mine-mine) :-
    instructions(redefining/1, Code),
    memberchk([put_variable_save_call, _, _, _, 'last/2', _], Code),
    redefining(Both).
test(a_long_body_with_no_call_still_looks_at_the_heap, true(Wakes > 0)) :-
    length(Variables, 3000),
    foldl([X, Rest, (X = f(_), Rest)]>>true, Variables, true, Body),
    format(string(Text), "~k.", [(unbroken :- Body)]),
    setup_call_cleanup(open_string(Text, Stream), load_files(user:unbroken, [stream(Stream)]),
                       close(Stream)),
    instructions(unbroken/0, Code),
    aggregate_all(count, member([wake|_], Code), Wakes).

:- end_tests(bytecode).
