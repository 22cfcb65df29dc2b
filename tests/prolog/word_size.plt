% Numbers that do not fit 32 bits mean the same where pointers have only that many.
% Most of these are 2^32 plus a little, which would pass for that little if it were cut short.

:- begin_tests(word_size).

second(Position, Argument) :- arg(Position, f(a, b), Argument).

test(a_compiled_argument_position, fail) :- second(4294967298, _).
test(a_called_argument_position, fail) :- Goal = arg(4294967298, f(a, b), _), call(Goal).
test(an_assigned_argument_position, fail) :- setarg(4294967297, f(a), b).
test(a_sort_key, error(existence_error(argument, 4294967297, f(a)))) :-
    sort(4294967297, @<, [f(a), f(a)], _).
test(a_length, error(resource_error(_))) :- length(_, 4294967298).
test(a_length_whose_bytes_overflow, error(resource_error(_))) :- length(_, 268435457).
test(an_arity, error(resource_error(_))) :- functor(_, f, 4294967298).
test(a_start_of_text, fail) :- sub_atom(abc, 4294967297, 1, _, _).
test(a_length_of_text, fail) :- sub_atom(abc, 0, 4294967297, _, _).
test(an_index_in_a_string, fail) :- string_code(4294967297, "abc", _).
test(an_amount_to_read, Text == "abc") :-
    setup_call_cleanup(open_string("abc", In), read_string(In, 4294967297, Text), close(In)).
test(a_depth_to_write, Text == "f(g(a))") :-
    format(string(Text), "~W", [f(g(a)), [max_depth(4294967297)]]).

test(a_format_count, [forall(member(Template, ["~4294967297c", "~4294967297f", "~4294967297d",
                                               "~d~4294967299|", "~d~4294967299+"])),
                      error(resource_error(_))]) :-
    format(atom(_), Template, [65]).
test(a_format_count_argument, error(resource_error(_))) :- format(atom(_), "~*c", [4294967297, 65]).
test(a_format_radix, error(domain_error(radix, 4294967298))) :- format(atom(_), "~4294967298r", [5]).
test(a_format_character, error(representation_error(_))) :- format(atom(_), "~c", [4294967361]).
test(a_format_fill, error(representation_error(_))) :- format(atom(_), "~4294967361t~3|", []).

test(a_shift_to_the_right, Shifted == 0) :- Shifted is (1 << 100) >> 4294967297.
test(a_shift_to_the_left, error(resource_error(_))) :- _ is 1 << 1099511627777.
test(a_bit_position, Bit == 0) :- Bit is getbit(2, 4294967297).
test(a_power, error(resource_error(_))) :- _ is 2 ** 1099511627777.

% Constants that differ only in their upper halves.
half(1, low).
half(4294967297, high).
test(a_clause_is_chosen_by_the_whole_integer, all(Half == [high])) :- half(4294967297, Half).

% Between 32 and 63 live slots, a set needs all of its word. Beyond that it lies apart.
test(every_live_slot_survives_a_collection, [forall(member(Count, [31, 32, 40, 63, 64, 130])),
                                             true(Kept == Wanted)]) :-
    findall(f(Number), between(1, Count, Number), Wanted),
    foldl(copy_after, Wanted, Copies, true, Copying),
    assertz((keep_many(Result) :- Copying, garbage_collect, length(_, 1000), Result = Copies)),
    call_cleanup(keep_many(Kept), retractall(keep_many(_))).

:- dynamic keep_many/1.
copy_after(Term, Copy, Before, (Before, length(_, 5), duplicate_term(Term, Copy))).

:- end_tests(word_size).
