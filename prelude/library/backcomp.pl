% backcomp.pl: names that SWI-Prolog once had, and that older programs still call.
:- module(backcomp,
          [ concat/3, write_ln/1, substring/4, 'C'/3, feature/2, set_feature/2, free_variables/2,
            hash_term/2, read_variables/2, read_variables/3, read_clause/1, read_clause/2,
            convert_time/2, convert_time/8, export_list/2,
            setup_and_call_cleanup/3, setup_and_call_cleanup/4, call_cleanup/3, index/1, hash/1,
            at_initialization/1, lock_predicate/2, unlock_predicate/2
          ]).

:- meta_predicate
    at_initialization(0),
    setup_and_call_cleanup(0, 0, 0), setup_and_call_cleanup(0, 0, ?, 0), call_cleanup(0, ?, 0).

%!  concat(?Start, ?End, ?Whole) is nondet.
%   An older name for atom_concat/3.
concat(Start, End, Whole) :-
    atom_concat(Start, End, Whole).

%!  write_ln(+Term) is det.
%   An older name for writeln/1.
write_ln(Term) :-
    writeln(Term).

%!  substring(+String, +Start, +Length, -Part) is semidet.
%   As sub_string/5, but Start counts from 1.
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%!  'C'(?List, ?Head, ?Tail) is semidet.
%   List is [Head|Tail]. Grammar rules once read a word this way.
'C'([Head|Tail], Head, Tail).

%!  feature(?Name, ?Value) is nondet.
%!  set_feature(+Name, +Value) is det.
%   Older names for current_prolog_flag/2 and set_prolog_flag/2.
feature(Name, Value) :-
    current_prolog_flag(Name, Value).

set_feature(Name, Value) :-
    set_prolog_flag(Name, Value).

%!  free_variables(+Term, -Variables) is det.
%   An older name for term_variables/2.
free_variables(Term, Variables) :-
    term_variables(Term, Variables).

%!  hash_term(+Term, -Hash) is det.
%   An older name for term_hash/2.
hash_term(Term, Hash) :-
    term_hash(Term, Hash).

%!  read_variables(-Term, -Names) is det.
%!  read_variables(+Stream, -Term, -Names) is det.
%   As read_term/2,3 with variable_names(Names).
read_variables(Term, Names) :-
    read_term(Term, [variable_names(Names)]).

read_variables(Stream, Term, Names) :-
    read_term(Stream, Term, [variable_names(Names)]).

%!  read_clause(-Term) is det.
%!  read_clause(+Stream, -Term) is det.
%   As read_clause/3, with no options.
read_clause(Term) :-
    current_input(Stream),
    read_clause(Stream, Term, []).

read_clause(Stream, Term) :-
    read_clause(Stream, Term, []).

%!  convert_time(+Stamp, -String) is det.
%!  convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Milliseconds) is det.
%   The date and time of Stamp.
convert_time(Stamp, String) :-
    format_time(string(String), '%a %b %e %H:%M:%S %Y', Stamp).

convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Milliseconds) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Exact, _, _, _), local),
    Second is truncate(Exact),
    Milliseconds is min(999, round(1000 * (Exact - Second))).

%!  export_list(+Module, -Indicators) is semidet.
%   As module_property(Module, exports(Indicators)).
export_list(Module, Indicators) :-
    module_property(Module, exports(Indicators)).

%!  setup_and_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%!  setup_and_call_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%!  call_cleanup(:Goal, ?Catcher, :Cleanup) is nondet.
%   Older forms of setup_call_cleanup/3 and setup_call_catcher_cleanup/4.
setup_and_call_cleanup(Setup, Goal, Cleanup) :-
    setup_call_cleanup(Setup, Goal, Cleanup).

setup_and_call_cleanup(Setup, Goal, Catcher, Cleanup) :-
    setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup).

call_cleanup(Goal, Catcher, Cleanup) :-
    setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

%!  index(+Head) is det.
%!  hash(+Head) is det.
%   Accepted as a directive. Any argument is indexed when a call needs that.
index(_).

hash(_).

%!  at_initialization(:Goal) is det.
%   Goal would run when a saved state starts. Hornlet saves none, so it never does.
at_initialization(_).

%!  lock_predicate(+Name, +Arity) is det.
%!  unlock_predicate(+Name, +Arity) is det.
%   Accepted, with no effect.
lock_predicate(_, _).

unlock_predicate(_, _).
