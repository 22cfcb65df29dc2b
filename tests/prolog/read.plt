% read.plt: what text is read as, and the predicates that change that.

reads(Text, Expected) :-
    term_string(Term, Text),
    Term =@= Expected.

refused(Text, Kind) :-
    catch((term_string(_, Text), Found = none), error(syntax_error(Found), _), true),
    Found == Kind.

:- begin_tests(read_tokens).

test(a_minus_sign_makes_no_second_nan, Read == Nan) :-
    Nan is nan,
    term_to_atom(Read, '-1.5NaN').
test(numbers, forall(member(Text-Value,
        [ "0'a"-97, "0' "-32, "0'''"-39, "0'\\n"-10, "0'\\s"-32, "0xff"-255, "0o17"-15,
          "0b101"-5, "36'zz"-1295, "1_000_000"-1000000, "1 000"-1000, "1e3"-1000.0,
          "2.5E-1"-0.25 ]))) :-
    reads(Text, Value).
test(a_big_integer_is_exact) :-
    Value is -(10 ** 30),
    reads("-1000000000000000000000000000000", Value).
test(infinity, true(Value > 1.0e308)) :- term_string(Value, "1.0Inf").
test(a_missing_comma_is_not_a_digit_group) :- refused("[1 2 3]", operator_expected).
test(a_float_may_not_overflow) :- refused("1.0e999", float_overflow).
test(escapes, Codes == [27, 32, 65, 66, 233, 128578, 0, 39]) :-
    term_string(Atom, "'\\e\\s\\x41\\\\102\\\\u00e9\\U0001F642\\0\\'''"),
    atom_codes(Atom, Codes).
test(a_continuation_drops_layout) :- reads("'a\\c  \n  b'", ab).
test(an_unknown_escape_is_named) :- refused("'\\q'", undefined_char_escape(q)).
test(a_surrogate_is_no_character) :- refused("'\\xD800\\'", 'Illegal character code').
test(comments_are_layout) :- reads("f( % one\n a /* two */ )", f(a)).
test(comments_nest) :- reads("f(/* a /* b */ c */ d)", f(d)).
test(an_open_comment) :- refused("a /* b", end_of_file_in_block_comment).
test(a_capital_of_any_script_starts_a_variable) :- reads("f(Éa, éa, Ж, Éa)", f(X, 'éa', _, X)).
test(back_quotes_give_codes) :- reads("`ab`", [97, 98]).

:- end_tests(read_tokens).

:- begin_tests(read_operators).

test(structure, forall(member(Text-Term,
        [ "1-2-3"-(-(-(1, 2), 3)), "1^2^3"-(^(1, ^(2, 3))), "- 1"-(-(1)), "a -1"-(-(a, 1)),
          "-1^2"-(^(-1, 2)), "- a^2"-(-(^(a, 2))), "- = -"-(=(-, -)), "- - a"-(-(-(a))),
          "\\+ (a, b)"-(\+(','(a, b))), "\\+(a, b)"-(\+(a, b)), "a is(b)"-is(a, b),
          "f(a :- b, c)"-f(:-(a, b), c), "f(dynamic a, b)"-f(dynamic(a), b),
          "(a | b)"-'|'(a, b), "[- | -]"-'[|]'(-, -), "'-' - a"-(-(-, a)), "{a}"-'{}'(a) ]))) :-
    reads(Text, Term).
test(mistakes, forall(member(Text-Kind,
        [ "a = b = c"-operator_clash, "a b"-operator_expected, "f (a)"-operator_expected,
          "a +"-operator_balance, "f(a,)"-cannot_start_term, "[a|b, c]"-list_rest,
          "f(a,,b)"-quoted_punctuation, "1.b"-operator_expected ]))) :-
    refused(Text, Kind).
test(no_arguments, Arity == 0) :-
    term_string(Term, "f()"),
    compound_name_arity(Term, f, Arity).
test(a_name_may_be_infix_and_postfix, cleanup((op(0, xfx, both), op(0, xf, both)))) :-
    op(200, xfx, both),
    op(200, xf, both),
    reads("[a both b, a both, a both = b]", [both(a, b), both(a), both(a) = b]).
test(current_op_finds_each_definition, all(Type-Priority == [fy-200, yfx-500])) :-
    current_op(Priority, Type, -).
test(a_bad_name_defines_none, fail) :-
    catch(op(200, xfx, [fine, 1]), error(type_error(atom, 1), _), true),
    current_op(_, _, fine).
test(priority_is_bounded, error(domain_error(operator_priority, 1201))) :- op(1201, xfx, a).
test(the_type_is_checked, error(domain_error(operator_specifier, xxf))) :- op(1, xxf, a).
test(the_empty_list_is_no_name, error(type_error(atom, []))) :- op(1, xfx, [[]]).
test(the_comma_is_fixed, error(permission_error(modify, operator, ','))) :- op(5, fy, ',').

:- end_tests(read_operators).

:- begin_tests(read_options).

test(variables, [Variables, Names, Singletons] == [[X, Y, Z], ['X'=X, '_Z'=Z], ['_Z'=Z]]) :-
    term_string(f(X, Y, Z, _), "f(X, _, _Z, X)",
                [variables(Variables), variable_names(Names), singletons(Singletons)]).
test(positions, Positions == term_position(0, 14, 4, 5,
        [ parentheses_term_position(0, 3, 1-2),
          list_position(6, 14, [string_position(7, 10)], 11-13) ])) :-
    term_string(_, "(a) = [\"s\"|-1]", [subterm_positions(Positions)]).
test(double_quotes_for_one_term, Term-Next == [a, b]-"ab") :-
    term_string(Term, "\"ab\"", [double_quotes(chars)]),
    term_string(Next, "\"ab\"").
test(an_error_may_fail, fail) :- term_string(_, "a b", [syntax_errors(quiet)]).
test(atom_to_term, Bindings == ['A'=A, 'B'=B]) :- atom_to_term('A + B', A + B, Bindings).
test(conversion_spares_quotes,
     [ cleanup((set_prolog_flag(char_conversion, false), char_conversion(x, x))),
       true(Term == f(y, x)) ]) :-
    char_conversion(x, y),
    set_prolog_flag(char_conversion, true),
    term_string(Term, "f(x, 'x')").

:- end_tests(read_options).
