% Tables with so many answers that new ones are added in batches.
:- table counted/1, halves/1, outer/1, inner/1, fresh/1, broken/1, single/1, shaped/1.

counted(0).
counted(Next) :- counted(Count), Count < 40000, Next is Count + 1.

halves(half(Half, _)) :- between(0, 80001, Whole), Half is Whole // 2.

outer(Count) :- between(1, 30010, Count).
outer(Count) :- inner(Count).
inner(last) :- outer(Count), Count == 30010.

fresh(Name) :-
    between(1, 30010, Count),
    atom_concat(fresh_answer_, Count, Name),
    ( Count > 30000 -> garbage_collect_atoms ; true ).

broken(Count) :- between(1, 30010, Count).
broken(_) :- throw(stop).

single(only).

shaped(Answer) :-
    member(Answer, [var(1, 2), var(1), 1, var(1, 2), var(1, _), f(1, 2), var(1, 2, a)]).

:- begin_tests(tabling_large).

test(a_reader_sees_each_answer_as_it_comes, Counts == Expected) :-
    findall(Count, counted(Count), Counts),
    numlist(0, 40000, Expected).
test(a_repeat_counts_once, Halves == Expected) :-
    findall(Half, halves(half(Half, _)), Halves),
    numlist(0, 40000, Expected).
test(another_table_sees_the_latest_answer, Last == last) :-
    findall(Count, outer(Count), Counts),
    last(Counts, Last).
test(the_latest_answers_keep_their_atoms, Numbers == Expected) :-
    findall(Number, ( fresh(Name), atom_concat(fresh_answer_, Digits, Name),
                      atom_number(Digits, Number) ), Numbers),
    numlist(1, 30010, Expected).
test(an_exception_leaves_no_answer_for_the_next_table, Found == [only]) :-
    catch(broken(_), stop, true),
    findall(Answer, single(Answer), Found).

test(an_answer_may_look_like_the_variables_of_a_call) :-
    findall(Answer, shaped(Answer), Found),
    Found =@= [var(1, 2), var(1), 1, var(1, _), f(1, 2), var(1, 2, a)].

:- end_tests(tabling_large).
