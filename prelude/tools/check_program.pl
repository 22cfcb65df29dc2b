% check_program.pl: `hornlet --check`, which looks for mistakes in a program without running it.
%
% The loader loads the files as ever, but check_terms.pl keeps each term as it is written, and
% check_directives.pl holds back all but declarations. The other check_*.pl files then look at
% those terms. A false alarm misleads a learner, so each of them is silent when it is unsure.
:- module(check_program, [report_findings/0, forget_program/0]).
:- import_only.

:- use_module(check_arithmetic).
:- use_module(check_calls).
:- use_module(check_clauses).
:- use_module(check_goals).
:- use_module(check_logic).
:- use_module(check_recursion).
:- use_module(check_terms).
:- use_module(check_text).
:- use_module(sources).

% Reports on all that has been loaded, in the order of the text.
report_findings :-
    collect_goals,
    findall(found(Order, From-To, Start, Finding, Fixes),
            (   finding(Start, Layout, Finding),
                term_order(Start, Order),
                arg(1, Layout, From),
                arg(2, Layout, To),
                ( finding_fix(Finding, Start, Layout, Fix) -> Fixes = [Fix] ; Fixes = [] )
            ),
            Unordered),
    sort(Unordered, Found),
    flag('$undefined_findings', _, 0),
    forall(( member(found(_, Span, Start, Finding, Fixes), Found), \+ is_implied(Finding, Found) ),
           report(Start, Span, Finding, Fixes)).

% Another finding says more about the same recursion.
is_implied(no_base_clause(Indicator), Found) :-
    member(Finding, [lost_base_case(_, Indicator), left_recursion(Indicator, _)]),
    memberchk(found(_, _, _, Finding, _), Found).

finding(Start, Layout, Finding) :-
    (   clause_finding(Start, Layout, Finding)
    ;   call_finding(Start, Layout, Finding)
    ;   arithmetic_finding(Start, Layout, Finding)
    ;   recursion_finding(Start, Layout, Finding)
    ;   logic_finding(Start, Layout, Finding)
    ).

finding_fix(Finding, Start, Layout, fix(Place, New)) :-
    (   ( Finding = equals_for_is(_, _), Better = (is) ; Finding = compares_terms(_, Better, _) )
    ->  Layout = term_position(_, _, From, To, [Left, Right]),
        arg(2, Left, End),
        End =< From,
        ( End < From, \+ arg(1, Right, To) -> New = Better ; format(atom(New), " ~w ", [Better]) )
    ;   Finding = stop_for_comma(_)
    ->  Layout = From-To,
        New = (','),
        Start = place(File, _, Offset, _),
        After is Offset + To,
        text_before(File, After, 1, ".")
    ;   Finding = missing_neck(_),
        From-To-New = 0-0-':- '
    ),
    span_place(Start, From-To, Place).

report(Start, Span, Finding, Fixes) :-
    span_place(Start, Span, Place),
    once(finding_text(Finding, Text, Remarks)),
    '$report'(warning, Place, '$message'(worded(Text, Remarks)), Fixes).

% Another program may now be checked.
forget_program :-
    sig_atomic(( stop_checking, forget_goals, forget_made, forget_steps )).
