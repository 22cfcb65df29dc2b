% loop_text.pl: the words for an account of loop_account/2.
:- module(loop_text, [write_loop_account/1, loop_remarks/2]).
:- import_only.

:- use_module(clause_origins).
:- use_module(renderer).
:- use_module(sources).

% write_loop_account(+Account): in full, on the current output.
write_loop_account(Account) :-
    forall(account_line(Account, Text, Place), ( plain_text(Text, Line), write_line(Line, Place) )).

account_line(ends, "The goal comes to an end.", none).
account_line(undecided(Why, Calls), Text, Place) :-
    (   Place = none,
        undecided_text(Why, Text)
    ;   call_line(Calls, Text, Place)
    ).
account_line(loop(Certainty, Cause, Calls, Related, Cures), Text, Place) :-
    (   Place = none,
        verdict(Certainty, Cause, Calls, Verdict),
        Text = "The search ~w:"-[Verdict]
    ;   call_line(Calls, Text, Place)
    ;   (   Cause = generator(_, call(Goal, Place)),
            Role = "They fail at a goal such as"
        ;   member(Item, Related),
            Item =.. [Kind, Goal, Place],
            role(Kind, Role)
        ),
        shown(Goal, Shown),
        Text = "~w ~w"-[Role, Shown]
    ;   Place = none,
        member(Cure, Cures),
        cure_text(Cure, Calls, Help),
        Text = "help: ~w"-[Help]
    ).

undecided_text(long, "No loop was found: the search may only be long. It had got to:").
undecided_text(effect, "No loop was found before a goal that reads or changes something:").

role(base, "It is not ended by").
role(used, "Each round uses").
role(caller, "It is part of").

call_line(Calls, "  ~w~w"-[Link, Shown], Place) :-
    abridged(Calls, 12, Few),
    nth1(Index, Few, call(Goal, Place)),
    ( Index =:= 1 -> Link = "" ; Link = "calls " ),
    shown(Goal, Shown).

abridged(Calls, Most, Few) :-
    length(Front, Most),
    (   append(Front, [_, _|_], Calls)
    ->  last(Calls, Last),
        append(Front, [call('...', none), Last], Few)
    ;   Few = Calls
    ).

shown(Goal, Text) :-
    term_singletons(Goal, Variables),
    maplist(unnamed, Variables, Names),
    goal_text(Goal, Names, Text).

unnamed(Variable, '_' = Variable).

% loop_remarks(+Account, -Remarks): briefly, for a message. Fails unless it is of a loop.
loop_remarks(loop(Certainty, Cause, Calls, _, Cures), Remarks) :-
    verdict(Certainty, Cause, Calls, Verdict),
    abridged(Calls, 4, Few),
    findall(Remark,
            (   Remark = note("the search ~w"-[Verdict])
            ;   (   nth1(Index, Few, Call),
                    ( Index =:= 1 -> Link = "" ; Link = "calls " )
                ;   Cause = generator(_, Call),
                    Link = "its answers fail, as at "
                ),
                Call = call(Goal, Place),
                shown(Goal, Shown),
                (   Place = File:Line
                ->  shown_file_name(File, Name),
                    Remark = note("  ~w~w at ~w:~w"-[Link, code(Shown), Name, Line])
                ;   Remark = note("  ~w~w"-[Link, code(Shown)])
                )
            ;   member(Cure, Cures),
                cure_text(Cure, Calls, Help),
                Remark = help(Help)
            ),
            Remarks).

verdict(Certainty, Cause, Calls, "~w, since ~w"-[Claim, Reason]) :-
    memberchk(Certainty-Claim, [certain-"never ends", likely-"seems never to end",
                                possible-"may never end"]),
    subject(Calls, Predicate),
    reason(Cause, Predicate, Reason).

subject([call(Goal, _)|_], predicate(Name/Arity)) :-
    functor(Goal, Name, Arity).

reason(variant, Predicate, "~w comes back to the same call"-[Predicate]).
reason(grows(Index), Predicate, "argument ~w of ~w keeps growing"-[Index, Predicate]).
reason(rises(Index), Predicate, "argument ~w of ~w counts up past any end"-[Index, Predicate]).
reason(falls(Index), Predicate, "argument ~w of ~w counts down past any end"-[Index, Predicate]).
reason(generator(_, _), Predicate, "~w never runs out of answers"-[Predicate]).

cure_text(table, Calls, "or table it, with `:- table ~w/~w.`"-[Quoted, Arity]) :-
    !,
    subject(Calls, predicate(Name/Arity)),
    format(string(Quoted), "~q", [Name]).
cure_text(Cure, _, Text) :-
    cure_text(Cure, Text).

cure_text(reorder, "reorder the goals, so that one makes progress before the recursion").
cure_text(visited, "keep a list of what has been visited, and go on only to what is not in it").
cure_text(progress, "check the variables of the recursive call: it must get nearer a base clause").
cure_text(evaluate, "an argument such as `N - 1` is not worked out: use `M is N - 1` first").
cure_text(base_clause, "add a base clause, or a test, that ends the recursion").
cure_text(guard, "add a guard such as `N > 0` before the recursion, and check the base clause").
cure_text(bind_first, "reorder the goals to bind its arguments first, or give it a limit").
cure_text(change_the_test, "nothing changes between the tries, so the test can never pass").
