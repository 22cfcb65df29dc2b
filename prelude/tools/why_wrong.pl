% why_wrong.pl: declarative debugging, which finds a fault by asking an oracle what is right.
%
% A wrong answer whose steps are all right comes from a wrong clause. The search follows the
% heaviest branch of the suspects, and asks about the goal that halves its weight (Shapiro's
% "divide and query"). Only when a clause is cornered are the searches that it rests on run again,
% since a missing answer may have misled its \+, findall/3 or condition.
%
% An Inquiry is inquiry(Oracle, Replies, Unknown, Opened). Replies has a set of questions for each
% reply, Unknown the predicates that the oracle knows nothing of, and Opened the questions on tabled
% calls that have been looked into, which may lead back to themselves.
:- module(why_wrong, [why_wrong/1, why_wrong/2]).

:- use_module(clause_origins).
:- use_module(goal_terms).
:- use_module(model_solution).
:- use_module(rehearsal).
:- use_module(sources).
:- use_module(suspects).
:- use_module(why_wrong_text).

:- meta_predicate why_wrong(0), why_wrong(0, :).

most(answers, 1000).

%!  why_wrong(:Goal) is det.
%!  why_wrong(:Goal, :Options) is det.
%   Finds the clause that gives Goal a wrong answer, by asking whether steps of its proof are right.
%   The option model(File) asks a model solution instead of the user, and oracle(Closure) asks
%   call(Closure, Question, Reply). verdict(Verdict) gives the result as a term, and prints nothing.
why_wrong(Goal) :-
    why_wrong(Goal, []).

why_wrong(Goal, Qualified) :-
    strip_module(Qualified, Module, Options),
    must_be(list, Options),
    maplist(check_option, Options),
    strip_module(Goal, _, Plain),
    must_be(callable, Plain),
    (   memberchk(oracle(Oracle), Options)
    ->  verdict(Goal, Module:Oracle, [], Verdict)
    ;   memberchk(model(File), Options)
    ->  with_model(File, Oracle, verdict(Goal, Oracle, [], Verdict))
    ;   ( ground(Plain) -> Wrong = [Plain] ; Wrong = [] ),
        catch(verdict(Goal, why_wrong:ask_user, Wrong, Verdict),
              '$no_reply', Verdict = stopped(no_reply))
    ),
    ( memberchk(verdict(Wanted), Options) -> Wanted = Verdict ; write_verdict(Verdict) ).

check_option(Option) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [model(_), oracle(_), verdict(_)])
    ->  true
    ;   domain_error(why_wrong_option, Option)
    ).

% verdict(+Goal, +Oracle, +Wrong, -Verdict): Wrong are the answers that need no question.
verdict(Goal, Oracle, Wrong, Verdict) :-
    maplist(empty_nb_set, [Yes, No, Unsure, Unknown, Opened]),
    forall(member(Answer, Wrong), add_nb_set(answer(Answer), No)),
    Inquiry = inquiry(Oracle, [yes-Yes, no-No, unsure-Unsure], Unknown, Opened),
    catch(findall(Found, once(judge(Goal, Inquiry, Found)), [Verdict]),
          '$search_too_long', Verdict = stopped(too_long)).

judge(Goal, Inquiry, Verdict) :-
    duplicate_term(seen(0, []), Seen),
    most(answers, Most),
    (   proof_suspects(Goal, Suspects, Searched),
        arg(1, Seen, Before),
        Count is Before + 1,
        nb_setarg(1, Seen, Count),
        (   fault_among(Suspects, Inquiry, Verdict)
        ;   fault_in_searches(Searched, Inquiry, Verdict)
        ;   Count =:= Most,
            Verdict = stopped(too_long)
        ;   member(Suspect, Suspects),
            \+ reply(Suspect, Inquiry, yes),
            nb_setarg(2, Seen, unsure),
            fail
        )
    ;   fault_in_searches([Goal], Inquiry, Verdict)
    ;   Seen = seen(Count, Doubt),
        ( Doubt == unsure -> Verdict = unsure(Count) ; Verdict = nothing_wrong(Count) )
    ).

% Asking.

% reply(+Suspect, +Inquiry, ?Reply): the oracle hears no question twice.
reply(suspect(_, Question, _, _, _), inquiry(Oracle, Replies, Unknown, _), Reply) :-
    arg(1, Question, Call),
    functor(Call, Name, Arity),
    (   add_nb_set(Name/Arity, Unknown, false)
    ->  Reply = unsure
    ;   ( Question = answer(_, Answer) -> Asked = answer(Answer) ; Asked = Question ),
        copy_term_nat(Asked, Key),
        (   member(Known-Set, Replies),
            add_nb_set(Key, Set, false)
        ->  true
        ;   consult_oracle(Oracle, Question, Given),
            ( Given == unknown -> add_nb_set(Name/Arity, Unknown), Known = unsure ; Known = Given ),
            memberchk(Known-Set, Replies),
            add_nb_set(Key, Set)
        ),
        Reply = Known
    ).

consult_oracle(Oracle, Question, Reply) :-
    copy_term(Question, Copy),
    ( findall(Given, once(call(Oracle, Copy, Given)), [Reply]) -> true ; Reply = unsure ),
    must_be(oneof([yes, no, unsure, unknown]), Reply).

% Searching. Each of these fails if it finds no fault.

fault_among(Suspects, Inquiry, Verdict) :-
    member(Suspect, Suspects),
    reply(Suspect, Inquiry, Reply),
    (   Reply == no
    ->  fault_in(Suspect, Inquiry, Verdict)
    ;   Reply == unsure,
        arg(5, Suspect, Children),
        fault_among(Children, Inquiry, Verdict)
    ),
    !.

% Suspect is known to be wrong, so there is always a verdict.
fault_in(Suspect, Inquiry, Verdict) :-
    heaviest_branch(Suspect, Below),
    ( lowest_wrong(Below, 0, Inquiry, Lower) -> Wrong = Lower ; Wrong = Suspect ),
    arg(5, Wrong, Children),
    (   fault_among(Children, Inquiry, Found)
    ->  Verdict = Found
    ;   blame(Wrong, Inquiry, Verdict)
    ).

heaviest_branch(suspect(_, _, _, _, Children), Branch) :-
    (   Children = [Heaviest|_]
    ->  Branch = [Heaviest|Lower],
        heaviest_branch(Heaviest, Lower)
    ;   Branch = []
    ).

% lowest_wrong(+Branch, +Cleared, +Inquiry, -Wrong): Cleared is the weight that hangs below Branch.
lowest_wrong([Top|Rest], Cleared, Inquiry, Wrong) :-
    arg(1, Top, Weight),
    Half is (Weight + Cleared) / 2.0,
    split_at_weight(Rest, Top, Half, Upper, Middle, Lower),
    reply(Middle, Inquiry, Reply),
    (   Reply \== yes,
        lowest_wrong(Lower, Cleared, Inquiry, Found)
    ->  Wrong = Found
    ;   Reply == no
    ->  Wrong = Middle
    ;   arg(1, Middle, Below),
        lowest_wrong(Upper, Below, Inquiry, Wrong)
    ).

split_at_weight(Rest, Top, Half, Upper, Middle, Lower) :-
    (   Rest = [Next|Others],
        arg(1, Next, Weight),
        Weight >= Half
    ->  Upper = [Top|Between],
        split_at_weight(Others, Next, Half, Between, Middle, Lower)
    ;   Upper-Middle-Lower = []-Top-Rest
    ).

fault_in_searches(Goals, Inquiry, Verdict) :-
    searches(Goals, Suspects, _),
    fault_among(Suspects, Inquiry, Verdict).

% searches(+Goals, -Suspects, -Notes): there is a note for each search that had to be given up.
searches([], [], []).
searches([Goal|Goals], Suspects, Notes) :-
    (   again(search_suspects(Goal, Found))
    ->  append(Found, Others, Suspects),
        searches(Goals, Others, Notes)
    ;   strip_module(Goal, _, Plain),
        Notes = [not_searched(Plain)|Later],
        searches(Goals, Suspects, Later)
    ).

% What runs a second time prints nothing, and cannot take the user's replies for its input.
again(Goal) :-
    catch(unheard(Goal), error(_, _), fail).

% Blaming: no child of the suspect is known to be wrong.

blame(suspect(_, Question, Module, Evidence, _), Inquiry, Verdict) :-
    arg(1, Question, Call),
    '$resolve'(Module:Call, Owner),
    '$predicate'(Owner:Call, tabled, true),
    fault_in_table(Question, Module, Evidence, Inquiry, Verdict),
    !.
blame(suspect(_, all_answers(Call, Answers), Module, _, Children), Inquiry, Verdict) :-
    findall(Clause, ( matching_clause(Module:Call, Place, _), clause_at(Place, Clause) ), Clauses),
    general(Call, General),
    ( matching_clause(Module:General, First, _) -> file_line(at(First, []), Start) ; Start = none ),
    doubts(Children, Inquiry, Notes),
    Verdict = missing_answer(Call, Answers, Start, Clauses, Notes).
blame(suspect(_, answer(Call, Answer), Module, search, _), Inquiry, Verdict) :-
    !,
    copy_term(Call, Goal),
    (   again(( proof_suspects(Module:Goal, [Suspect], _),
                copy_term_nat(Goal, Same),
                Same =@= Answer
              ))
    ->  fault_in(Suspect, Inquiry, Verdict)
    ;   Verdict = wrong_answer(Answer, none, [], [], [])
    ).
blame(suspect(_, answer(Call, Answer), Module, Proof, Children), Inquiry, Verdict) :-
    Proof = step(about(_, _, _, _, answered(First)), Used, _),
    ( Used = clause(at(Place, _), Names) -> true ; Place-Names = none-[] ),
    parts_of_proof(Proof, Steps, Searched),
    findall(Note-Guards, rival(Module:Call, Place, First, Note, Guards), Rivals),
    pairs_keys_values(Rivals, RivalNotes, Guards),
    append([Searched|Guards], Goals),
    searches(Goals, Suspects, Unsearched),
    (   fault_among(Suspects, Inquiry, Found)
    ->  Verdict = Found
    ;   clause_at(Place, Clause),
        exclude(is_unbound, Names, Values),
        maplist(step_line, Steps, Lines),
        doubts(Children, Inquiry, Doubts),
        findall(Note, read_as_data(Steps, Module, Note), Read),
        append([Read, RivalNotes, Doubts, Unsearched], Notes),
        copy_term_nat(wrong_answer(Answer, Clause, Values, Lines, Notes), Verdict)
    ).

fault_in_table(answer(_, Answer), _, Proof, Inquiry, Verdict) :-
    Proof = step(_, table(_, _), _),
    opened(Answer, Inquiry, true),
    again(table_suspect(Proof, Suspect)),
    fault_in(Suspect, Inquiry, Verdict).
fault_in_table(all_answers(Call, Answers), Module, _, Inquiry, Verdict) :-
    opened(all_answers(Call, Answers), Inquiry, true),
    findall(Body, matching_clause(Module:Call, _, Body), Bodies),
    searches(Bodies, Suspects, _),
    member(Suspect, Suspects),
    arg(2, Suspect, Question),
    \+ opened(Question, Inquiry, false),
    fault_among([Suspect], Inquiry, Verdict).

opened(Question, inquiry(_, _, _, Opened), New) :-
    copy_term_nat(Question, Key),
    add_nb_set(Key, Opened, New).

is_unbound(_ = Value) :-
    var(Value).

step_line(Goal-Where, Goal-Line) :-
    file_line(Where, Line).

% An interpreter's answer also rests on the clauses that it looks up.
read_as_data(Steps, Module, read_as_data(Clause)) :-
    member(clause(Head, Body)-_, Steps),
    strip_module(Module:Head, Inner, Plain),
    once(matching_clause(Inner:Plain, Place, _:Body)),
    clause_at(Place, Clause).

% A clause may be right only where an earlier one does not apply, so that one may be at fault.
rival(Call, place(File, _, Offset, _), First, Note, Guards) :-
    matching_clause(Call, Place, Body),
    Place = place(File, _, Earlier, _),
    Earlier < Offset,
    (   First = place(File, _, Earlier, _)
    ->  Note = answered_first(Clause),
        Guards = []
    ;   Body = Owner:Goals,
        before_cut(Goals, Guard)
    ->  Note = cut_not_reached(Clause),
        Guards = [Owner:Guard]
    ),
    clause_at(Place, Clause).

before_cut(Body, Guard) :-
    (   Body == !
    ->  Guard = true
    ;   Body = (First, Rest),
        ( First == ! -> Guard = true ; Guard = (First, Others), before_cut(Rest, Others) )
    ).

matching_clause(Module:Call, Place, Owner:Body) :-
    '$resolve'(Module:Call, Owner),
    as_received(Module, Owner:Call, Head),
    '$clause_source'(Owner:Head, Stored, File, Line, Offset),
    '$written_body'(Stored, Owner, Body),
    ( File == [] -> Place = none ; Place = place(File, Line, Offset, Offset) ).

% The clauses that were used for the goals that the oracle was not sure of, each once.
doubts(Suspects, Inquiry, Notes) :-
    findall(Place, doubtful_place(Suspects, Inquiry, Place), All),
    sort(All, Places),
    findall(not_sure(Clause), ( member(Place, Places), clause_at(Place, Clause) ), Notes).

doubtful_place(Suspects, Inquiry, Place) :-
    member(Suspect, Suspects),
    reply(Suspect, Inquiry, unsure),
    Suspect = suspect(_, _, _, Evidence, Children),
    (   Evidence = step(_, clause(at(Place, _), _), _),
        Place \== none
    ;   doubtful_place(Children, Inquiry, Place)
    ).

clause_at(none, none).
clause_at(place(File, Line, From, _), clause(File:Line, Text)) :-
    (   read_again(place(File, Line, From, From), _, Layout, _),
        source_text(File, Source)
    ->  arg(2, Layout, Length),
        sub_string(Source, From, Length, _, Text)
    ;   Text = ""
    ).
