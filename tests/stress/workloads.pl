% Typical work, for tests/cli/test_allocation.py to starve of memory. Each workload checks its own
% result, and can be run again after it was abandoned at any point.

% After a resource error the work is done again, which shows that nothing was left half made.
survive(Workload) :-
    writeln(started),
    flush_output,
    catch(Workload, error(resource_error(_), _), Workload),
    writeln(finished).

start_up.

consulting :-
    save('family.pl', ":- dynamic age/2.  :- op(700, xfx, likes).  age(ann, 7).  ann likes bob.
                       greeting --> [hello], name.  name --> [world].  name --> [ann]."),
    consult('family.pl'),
    phrase(greeting, [hello, ann]),
    findall(Age, age(_, Age), [7]).

syntax_error :-
    save('broken.pl', "before(1).\nwrong(X) :- member(X, [a, b).\nafter(2).\n"),
    consult('broken.pl'),
    before(1), after(2).

queens :-
    numlist(1, 6, Rows),
    findall(Queens, ( permutation(Rows, Queens), safe(Queens) ), [_, _, _, _]).

safe([]).
safe([Queen|Queens]) :-
    \+ ( nth1(Distance, Queens, Other), abs(Queen - Other) =:= Distance ),
    safe(Queens).

:- dynamic square/2.
database :-
    retractall(square(_, _)),
    forall(between(1, 40, Root), ( Square is Root * Root, assertz(square(Root, Square)) )),
    square(7, 49), square(Nine, 81), Nine == 9,
    forall(between(41, 90, Root), assertz((square(Root, Square) :- Square is Root * Root))),
    square(50, 2500),
    forall(between(1, 30, Root), retract(square(Root, _))),
    garbage_collect,
    aggregate_all(count, square(_, _), 60).

solutions :-
    findall(Atom-Number,
            ( between(1, 3000, Number), Rest is Number mod 20, atom_concat(k, Rest, Atom) ),
            Pairs),
    nb_setval(pairs, Pairs),
    garbage_collect,
    nb_getval(pairs, Kept),
    setof(Key-Count, Numbers^( bagof(N, member(Key-N, Kept), Numbers), length(Numbers, Count) ),
          [k0-150|_]).

big_integers :-
    Power is 7 ** 20000,
    atom_length(Power, 16902),
    Power // 7 ** 19999 =:= 7.

streams :-
    save('terms.txt', "first(1). second(\"two\")."),
    read_file_to_terms('terms.txt', [first(1), second(_)], []),
    with_output_to(string(Text), forall(between(1, 2000, _), format("~a~t~8|~n", [row]))),
    string_length(Text, 18000),
    setup_call_cleanup(open_string(Text, Stream), read_line_to_string(Stream, _), close(Stream)).

:- table path/2.
path(From, To) :- path(From, Middle), edge(Middle, To).
path(From, To) :- edge(From, To).

edge(From, To) :- between(1, 12, From), To is From mod 12 + 1.

:- table fibonacci/2.
fibonacci(Index, Index) :- Index < 2.
fibonacci(Index, Number) :-
    Index >= 2, Last is Index - 1, Before is Index - 2,
    fibonacci(Last, First), fibonacci(Before, Second),
    Number is First + Second.

tabling :-
    aggregate_all(count, path(_, _), 144),
    fibonacci(20, Number), Number == 6765.

% The collector has pruned the trail by the time that it needs memory to mark with. It gives that
% memory back each time, so the second round has to ask for it.
collection :-
    collect_a_tree,
    collect_a_tree.

collect_a_tree :-
    length(Cells, 50),
    once(( member(_, [1, 2]), maplist(=(bound), Cells) )),
    foldl(nest, Cells, leaf, Tree),
    garbage_collect,
    Tree = node(_, _).

nest(Cell, Left, node(Left, [Cell])).

rules :-
    save('rules.pl', ":- use_module(library(chr)).  :- chr_constraint leq/2.
                      leq(X, X) <=> true.  leq(X, Y), leq(Y, X) <=> X = Y.
                      leq(X, Y) \\ leq(X, Y) <=> true.  leq(X, Y), leq(Y, Z) ==> leq(X, Z)."),
    consult('rules.pl'),
    leq(A, B), leq(B, C), leq(C, A),
    A == C.

booleans :-
    use_module(library(clpb)),
    length(Bits, 8),
    sat(card([3], Bits)),
    sat_count(+([1|Bits]), 56).

linear :-
    use_module(library(clpq)),
    { 2 * X + Y =< 16, X + 2 * Y =< 11, X >= 0, Y >= 0 },
    sup(X + Y / 3, 8),
    copy_term(X-Y, _, [_|_]).

rationals :-
    aggregate_all(sum(1 rdiv Bottom), between(1, 300, Bottom), Sum),
    Power is Sum ^ 200,
    floor(Power ^ 1r200 * 1000) =:= 6282,
    format(string("6.28266"), "~5f", [Sum]).

dicts :-
    save('box.pl', ":- module(box, []).  Box.area() := Area :- Area is Box.width * Box.height."),
    consult('box.pl'),
    numlist(1, 200, Keys),
    foldl([Key, Old, New]>>put_dict(Key, Old, Key, New), Keys, box{width: 2}, Box),
    Box.put(height, 3).area() =:= 6.

continuations :-
    numlist(1, 50, Numbers),
    yielded(maplist(shift, Numbers), Numbers).

yielded(Goal, Balls) :-
    reset(Goal, Ball, Rest),
    ( Rest == 0 -> Balls = [] ; Balls = [Ball|Others], yielded(Rest, Others) ).

% The places from 1 to 12 form a circle, and so are undefined. The others form a row.
:- table wins/1.
wins(Place) :- ( edge(Place, Next) ; between(13, 30, Place), Next is Place + 1 ), tnot(wins(Next)).

well_founded :-
    call_delays(wins(14), true),
    \+ wins(13),
    call_residual_program(wins(1), Program),
    length(Program, 12).

libraries :-
    use_module(library(json)),
    atom_json_dict('{"a": [1, 2.5, "b"]}', Dict, []),
    atom_json_dict(Text, Dict, [width(0)]),
    md5_hash(Text, Hash, []),
    atom_length(Hash, 32),
    uri_encoded(query_value, 'a b', 'a%20b'),
    empty_nb_set(Set),
    forall(between(1, 100, Number), add_nb_set(Number, Set)),
    size_nb_set(Set, 100),
    with_output_to(string(_), print_term(Set, [])).

explanations :-
    with_output_to(string(Text), ( why(safe([2, 4, 1, 3])),
                                   ignore(why_not(safe([1, 2]))),
                                   search_tree(safe([1, 3])) )),
    sub_string(Text, _, _, _, "safe([4, 1, 3])").

checking :-
    check_program_text("twice(X, Y) :- Y = X * 2, lenght(Y, _).", [_|_]).

% A lack of memory leaves the loop undecided.
diagnosis :-
    loop_account(circle(0), Account),
    Account \== ends,
    why_wrong(safe([1, 3]), [oracle([_, no]>>true), verdict(Verdict)]),
    nonvar(Verdict).

circle(Number) :- Next is (Number + 1) mod 3, circle(Next).

profiling :-
    with_output_to(string(Text), profile(safe([2, 4, 1, 3]))),
    sub_string(Text, _, _, _, "safe/1").

% It gets hot, is translated again for floats, and is then replaced.
native_code :-
    forall(member(Step, [1, 0.5]),
           (   save('hot.pl', "down(N, Step) :- N > 0, !, M is N - Step, down(M, Step).
                               down(_, _)."),
               consult('hot.pl'),
               down(5000, Step)
           )).

save(File, Text) :-
    setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)).
