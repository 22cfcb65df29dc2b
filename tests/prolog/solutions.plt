% bagof/3 and setof/3.
:- begin_tests(solutions).

age(tom, 5).
age(ann, 11).
age(pat, 8).
age(bob, 5).

test(a_bag_keeps_order_and_duplicates, Bag == [5, 11, 8, 5]) :-
    bagof(Age, Name^age(Name, Age), Bag).
test(a_set_is_sorted, Set == [5, 8, 11]) :- setof(Age, Name^age(Name, Age), Set).
test(no_answers_is_failure, fail) :- bagof(Name, age(Name, 0), _).
test(groups_come_in_order, all(Age-Bag == [5-[tom, bob], 8-[pat], 11-[ann]])) :-
    bagof(Name, age(Name, Age), Bag).
test(a_sole_group_leaves_no_choice_point, Key-Bag == k-[1, 2]) :-
    bagof(Value, member(Key-Value, [k-1, k-2]), Bag).
test(nested_sets, Set == [5-[bob, tom], 8-[pat], 11-[ann]]) :-
    setof(Age-Names, setof(Name, age(Name, Age), Names), Set).
test(a_quantifier_inside_a_module, Bag == [1, 2]) :-
    bagof(X, user:(Y^member(X-Y, [1-a, 2-b])), Bag).

shape(1, f(_, _)).
shape(2, f(X, X)).
shape(3, f(_, _)).

test(variant_witnesses_are_one_group, set(Bag == [[1, 3], [2]])) :-
    bagof(Number, shape(Number, _), Bag).
test(a_bag_keeps_the_free_variables, Bag == [Y, Z]) :- bagof(X, (X = Y ; X = Z), Bag).
test(the_goal_must_be_bound, error(instantiation_error)) :- bagof(X, X^_, _).
test(answers_of_every_size_and_kind_keep_their_order) :-
    findall(Answer,
            ( between(120, 135, Length), numlist(1, Length, List),
              member(Answer, [List, f(2.5, "text", List), open(_, List), Length])
            ),
            Answers, Tail),
    Tail = [],
    length(Answers, 64),
    numlist(1, 135, Longest),
    append(_, [Plain, f(Float, String, Inner), open(Free, Last), 135], Answers),
    !,
    Plain-Float-String-Inner-Last == Longest-2.5-"text"-Longest-Longest,
    var(Free).
test(a_cyclic_answer_is_copied, Copy == Cycle) :-
    Cycle = f(Cycle),
    findall(Cycle, between(1, 2, _), [_, Copy]).

:- end_tests(solutions).
