% small_libraries.plt: nb_set, prolog_code, hprolog, md5, optparse and lazy_lists.
:- use_module(library(dialect/hprolog)).

:- begin_tests(nb_set).
test(members_outlast_backtracking_and_growth, Size-List == 500-Expected) :-
    empty_nb_set(Set),
    forall(between(1, 2000, N), ( Key is N * 7 mod 500, add_nb_set(k(Key), Set) )),
    garbage_collect,
    size_nb_set(Set, Size), nb_set_to_list(Set, List),
    findall(k(Key), between(0, 499, Key), Expected).
test(variants_are_one_member, all(New == [true, false, true, true, true])) :-
    empty_nb_set(Set), member(Key, [f(_, _), f(_, _), f(X, X), [], 1]), add_nb_set(Key, Set, New).
test(false_only_tests) :- empty_nb_set(Set), \+ add_nb_set(a, Set, false), empty_nb_set(Set).
test(no_set, error(type_error(nb_set, a))) :- add_nb_set(1, a).
:- end_tests(nb_set).

:- begin_tests(prolog_code).
test(lists, List-Goal == [a, X, c]-(a ; b)) :-
    comma_list(((a, X), c), List), semicolon_list(Goal, [a, b]).
test(units_are_left_out, A-B == a-b) :- mkconj(true, a, A), mkdisj(b, false, B).
test(indicators, Indicator-Head =@= (m:f/1)-g(_, _, _)) :-
    pi_head(Indicator, m:f(x)), pi_head(g//1, Head).
test(goals, General-Longer =@= (m:f(_))-(m:f(x, y))) :-
    most_general_goal(m:f(x), General), extend_goal(m:f(x), [y], Longer).
:- end_tests(prolog_code).

:- begin_tests(hprolog).
test(identity, Common-Rest == [X]-[Y, a]) :-
    intersect_eq([X, Y, a], [X], Common), list_difference_eq([X, Y, a], [X], Rest).
test(splitting, Front-Back == [a]-[b]) :- split_at(1, [a, b], Front, Back), \+ take(2, [a], _).
test(sublists, all(Part == [[a, b, c], [b, c], [c], [], [b], [a, c], [a], [a, b]])) :-
    sublist(Part, [a, b, c]).
:- end_tests(hprolog).

:- begin_tests(md5).
test(digests,
     all(Hash == ['d41d8cd98f00b204e9800998ecf8427e',
                  '900150983cd24fb0d6963f7d28e17f72',
                  '3b07a39fef0ac5d7ef21575e7315a482',
                  '668a72d5ba17f08e62dabcafad6db14b'])) :-
    format(string(Full), "~`xt~56|", []),
    member(Text, ['', `abc`, 'é€😀', Full]),
    md5_hash(Text, Hash, []).
test(octets, Hash == '3406877694691ddd1dfb0aca54681407') :- md5_hash(é, Hash, [encoding(octet)]).
:- end_tests(md5).

:- begin_tests(optparse).
options([ [opt(depth), type(integer), default(3), shortflags([d]), longflags([depth]), help(deep)],
          [opt(fast), type(boolean), default(true), longflags([fast])],
          [opt(path), default(here)]
        ]).
parsed(Arguments, Options-Rest) :- options(All), opt_parse(All, Arguments, Options, Rest).

test(the_last_value_wins, Result == [path(here), fast(false), depth(-7)]-[a, b]) :-
    parsed(['-d5', a, '--no-fast', '--depth=6', '-d', '-7', b], Result).
test(a_boolean_takes_no_other_word, Result == [depth(3), path(here), fast(true)]-[a]) :-
    parsed(['--fast', a], Result).
test(unknown_flag, error(existence_error(commandline_option, x))) :- parsed(['-x'], _).
test(bad_value, error(type_error(flag_value, integer))) :- parsed(['-d1.5'], _).
test(no_key, error(domain_error(opt_spec, _))) :- opt_parse([[type(atom)]], [], _, _).
test(help, Help == '--depth  -d  integer=3     deep\n--fast       boolean=true  \n') :-
    options(All), opt_help(All, Help).
:- end_tests(optparse).

:- begin_tests(lazy_lists).
below(Limit, N, Next, N) :- N < Limit, Next is N + 1.

test(an_endless_list, A-B == 0-1) :- lazy_list(below(inf), 0, [A, B|_]).
test(an_end, List == [0, 1, 2]) :- lazy_list(below(3), 0, List), lazy_list_materialize(List).
test(input_is_read_once, Length-List == 3-["a", "b", "c"]) :-
    open_string("a\nb\nc\n", Stream),
    lazy_list(lazy_read_lines(Stream, [chunk(1)]), List),
    \+ List = [_, _, "x"|_],
    lazy_list_length(List, Length),
    close(Stream).
:- end_tests(lazy_lists).

:- begin_tests(hashtable).
test(a_key_has_its_latest_value, Size-Old-Pairs == 2-1-[a-2, b-3]) :-
    ht_pairs(Table, [b-1, c-0]),
    ht_put(Table, a, 2), ht_update(Table, b, Old, 3), ht_del(Table, c, 0),
    ht_size(Table, Size), ht_pairs(Table, Pairs).
test(backtracking_undoes_a_change, Keys-Others == [a]-[]) :-
    ht_new(Table), ht_new(Other), ht_put_new(Table, a, 1),
    \+ ht_put_new(Table, a, 2),
    \+ \+ ht_put(Table, b, 2),
    ht_keys(Table, Keys), ht_keys(Other, Others).
test(values_are_collected, all(Key-Values == [a-[3, 1], b-[2]])) :-
    ht_new(Table),
    maplist({Table}/[K-V]>>ht_put(Table, K, [V|Tail], [], Tail), [a-1, b-2, a-3]),
    ht_gen(Table, Key, Values).
test(a_table_must_be_one, error(type_error(hashtable, []))) :- ht_get([], a, _).
:- end_tests(hashtable).

:- begin_tests(libraries_that_are_built_in).
test(they_can_be_imported, forall(member(Name, [dialect, edit, prolog_debug, tty]))) :-
    use_module(library(Name)).
test(a_message_as_text, Text == "2 apples") :- message_to_string(format("~d apples", [2]), Text).
test(the_memory_of_the_program) :- statistics(heapused, Bytes), Bytes > 0.
:- end_tests(libraries_that_are_built_in).
