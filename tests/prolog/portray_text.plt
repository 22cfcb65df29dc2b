% portray_text.plt: lists of codes, printed as text.
:- use_module(library(portray_text)).

shown(Term, Text) :-
    setup_call_cleanup(portray_text(true), format(atom(Text), "~p", [Term]), portray_text(false)).

:- begin_tests(portray_text).

test(codes_are_text, Text == 'f(`abc`,[97,98],[97,98,1])') :-
    shown(f(`abc`, `ab`, [97, 98, 1]), Text).
test(layout_is_escaped, Text == '`a\\n\\``') :- shown([0'a, 10, 96], Text).
test(a_long_text_loses_its_middle, Text == '`abcdefghijklmnopqrstuvwxy...56789`') :-
    shown(`abcdefghijklmnopqrstuvwxyz0123456789`, Text).
test(it_can_be_turned_off, Text == '[97,98,99]') :- shown(a, _), format(atom(Text), "~p", [`abc`]).
test(a_setting_can_be_read, Old == 3) :- set_portray_text(min_length, Old, Old).
test(a_key_must_be_known, error(domain_error(portray_text_option, a))) :- set_portray_text(a, 1).

:- end_tests(portray_text).
