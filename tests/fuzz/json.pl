% json.pl: the input is JSON or a syntax error, and what is read is written so that it reads back.
:- module(fuzz, [fuzz/0]).
:- use_module(library(json)).
:- use_module(choices).

fuzz :-
    read_file_to_string('input.pl', Text, []),
    check(atom_json_term, [], Text),
    check(atom_json_dict, [tag(a)], Text).

check(Convert, Options, Text) :-
    outcome(call(Convert, Text, Term, Options), Outcome),
    require(memberchk(Outcome, [true, error(syntax_error(_)), error(duplicate_key(_))]), Text),
    forall(( Outcome == true, member(Width, [0, 10]) ),
           require(( call(Convert, Written, Term, [width(Width)|Options]),
                     call(Convert, Written, Copy, Options),
                     Copy =@= Term ), Text)).
