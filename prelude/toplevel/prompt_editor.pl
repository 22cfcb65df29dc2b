% prompt_editor.pl: reading a line from a terminal, with the keys that shells have made usual.
%
% Each key turns one state(Line, Older, Newer) into the next. Line is as in prompt_display.pl, and
% Older and Newer are the entries of the history on either side of it, nearest first.
:- module(prompt_editor, [edit_line/3, supply_line/1]).
:- import_only.

:- use_module(prompt_completion).
:- use_module(prompt_display).
:- use_module(prompt_keys).
:- use_module(widths).

:- dynamic last_cut/1.

% edit_line(+Prompt, +Older, -Text): Text is a string or end_of_file. Prompt is a string to show, or
% written(String) if a program has shown it. Ctrl-C throws '$line_cancelled'.
edit_line(Prompt, Older, Text) :-
    setup_call_cleanup(( '$raw_terminal'(true) -> '$mark_pastes' ; true ),
                       once(begin(Prompt, state(line([], []), Older, []), Text)),
                       ignore('$raw_terminal'(false))).

% supply_line(+Text): what edit_line/3 gave is the next to be read from standard input.
supply_line(Text) :-
    (   Text == end_of_file
    ->  Input = ""
    ;   sub_string(Text, _, 1, 0, "\n") % It was pasted with the end of its line.
    ->  Input = Text
    ;   string_concat(Text, "\n", Input)
    ),
    '$supply_input'(Input).

begin(Prompt, State, Text) :-
    (   Prompt = written(_)
    ->  adopt_view(Prompt, View),
        edit(Prompt, State, View, Text)
    ;   format(user_output, "~N", []),
        start(Prompt, State, Text)
    ).

start(Prompt, State, Text) :-
    State = state(Line, _, _),
    open_view(Prompt, Line, View),
    edit(Prompt, State, View, Text).

edit(Prompt, State, OldView, Text) :-
    State = state(Line, _, _),
    update_view(Prompt, Line, OldView, View),
    read_key(Key),
    obey(Key, Prompt, State, View, Text).

obey(Key, Prompt, State, View, Text) :-
    (   synonym(Key, Command)
    ->  true
    ;   Command = Key
    ),
    command(Command, Prompt, State, View, Text).

synonym(control(a), home).
synonym(control(b), left).
synonym(control(e), end).
synonym(control(f), right).
synonym(control(n), down).
synonym(control(p), up).
synonym(alt(character(0'b)), word_left).
synonym(alt(character(0'f)), word_right).

command(enter, _, state(Line, _, _), View, Text) :-
    !,
    close_view(View, []),
    line_codes(Line, Codes),
    string_codes(Text, Codes).
command(end_of_file, _, _, _, end_of_file) :-
    !.
command(control(d), _, state(line([], []), _, _), _, end_of_file) :-
    !.
command(control(c), _, _, View, _) :-
    close_view(View, `^C`),
    throw('$line_cancelled').
command(control(z), Prompt, State, View, Text) :-
    !,
    close_view(View, `^Z`),
    '$suspend',
    start(Prompt, State, Text).
command(control(l), Prompt, State, _, Text) :-
    !,
    write(user_output, '\e[H\e[2J'),
    start(Prompt, State, Text).
command(control(r), Prompt, State, View, Text) :-
    !,
    search("", State, State, Found, View, LastView, Key),
    Found = state(Line, _, _),
    update_view(Prompt, Line, LastView, NewView),
    obey(Key, Prompt, Found, NewView, Text).
command(tab, Prompt, State, View, Text) :-
    Prompt \= written(_),
    State = state(line(Before, After), Older, Newer),
    \+ ( '$typed_ahead'(now, [Next|_]), memberchk(Next, ` %`) ), % Layout in an unmarked paste.
    completion(Before, Completed, Choices),
    !,
    (   Completed == Before,
        Choices = [_, _|_]
    ->  close_view(View, []),
        write_choices(Choices),
        start(Prompt, State, Text)
    ;   edit(Prompt, state(line(Completed, After), Older, Newer), View, Text)
    ).
command(Key, Prompt, State, View, Text) :-
    State = state(Line, Older, Newer),
    (   change(Key, Line, Changed)
    ->  Next = state(Changed, Older, Newer)
    ;   recall(Key, State, Recalled)
    ->  Next = Recalled
    ;   Next = State
    ),
    edit(Prompt, Next, View, Text).

% change(+Key, +Line, -Changed): fails if Key does nothing here.
change(character(Code), line(Before, After), line([Code|Before], After)).
change(paste(Codes), line(Before, After), line(Longer, After)) :-
    shift_onto(Codes, Before, Longer).
change(tab, line(Before, After), line([0'\t|Before], After)).
change(left, line(Before, After), line(Rest, Longer)) :-
    extent_before(character, Before, Passed, Rest),
    shift_onto(Passed, After, Longer).
change(right, line(Before, After), line(Longer, Rest)) :-
    extent_after(character, After, Passed, Rest),
    shift_onto(Passed, Before, Longer).
change(word_left, line(Before, After), line(Rest, Longer)) :-
    extent_before(word, Before, Passed, Rest),
    shift_onto(Passed, After, Longer).
change(word_right, line(Before, After), line(Longer, Rest)) :-
    extent_after(word, After, Passed, Rest),
    shift_onto(Passed, Before, Longer).
change(home, line(Before, After), line([], All)) :-
    shift_onto(Before, After, All).
change(end, line(Before, After), line(All, [])) :-
    shift_onto(After, Before, All).
change(backspace, line(Before, After), line(Rest, After)) :-
    extent_before(character, Before, _, Rest).
change(delete, line(Before, After), line(Before, Rest)) :-
    extent_after(character, After, _, Rest).
change(control(d), Line, Changed) :-
    change(delete, Line, Changed).
change(control(t), line([Second, First|Before], []), line([First, Second|Before], [])).
change(control(t), line([First|Before], [Second|After]), line([First, Second|Before], After)).
change(control(u), Line, Changed) :-
    cut_before(all, Line, Changed).
change(control(w), Line, Changed) :-
    cut_before(to_space, Line, Changed).
change(alt(backspace), Line, Changed) :-
    cut_before(word, Line, Changed).
change(control(k), line(Before, After), line(Before, [])) :-
    keep_cut(After).
change(alt(character(0'd)), line(Before, After), line(Before, Rest)) :-
    extent_after(word, After, Cut, Rest),
    keep_cut(Cut).
change(control(y), line(Before, After), line(Longer, After)) :-
    last_cut(Codes),
    shift_onto(Codes, Before, Longer).

shift_onto([], Codes, Codes).
shift_onto([Code|Codes], Others, Longer) :-
    shift_onto(Codes, [Code|Others], Longer).

% A character goes with the combining marks that follow it.
extent_before(character, Codes, [Code|Marks], Rest) :-
    Codes = [Code|Others],
    (   is_mark(Code),
        Others \== []
    ->  extent_before(character, Others, Marks, Rest)
    ;   Marks = [],
        Rest = Others
    ).
extent_before(word, Codes, Passed, Rest) :-
    extent_after(word, Codes, Passed, Rest).
extent_before(to_space, Codes, Passed, Rest) :-
    span(>=(32), Codes, Gap, Others),
    span(<(32), Others, Word, Rest),
    append(Gap, Word, Passed).
extent_before(all, Codes, Codes, []).

extent_after(character, [Code|Codes], [Code|Marks], Rest) :-
    span(is_mark, Codes, Marks, Rest).
extent_after(word, Codes, Passed, Rest) :-
    span(is_between_words, Codes, Gap, Others),
    span(is_word_code, Others, Word, Rest),
    append(Gap, Word, Passed).

is_mark(Code) :-
    code_width(Code, 0).

is_between_words(Code) :-
    \+ is_word_code(Code).

cut_before(Extent, line(Before, After), line(Rest, After)) :-
    extent_before(Extent, Before, Reversed, Rest),
    reverse(Reversed, Cut),
    keep_cut(Cut).

keep_cut(Codes) :-
    Codes \== [],
    '$replace'(last_cut(_), last_cut(Codes)).

recall(up, state(Line, [Entry|Older], Newer), state(Recalled, Older, [Left|Newer])) :-
    exchange(Line, Left, Entry, Recalled).
recall(down, state(Line, Older, [Entry|Newer]), state(Recalled, [Left|Older], Newer)) :-
    exchange(Line, Left, Entry, Recalled).

exchange(Line, Text, Entry, line(Before, [])) :-
    line_codes(Line, Codes),
    string_codes(Text, Codes),
    string_codes(Entry, EntryCodes),
    reverse(EntryCodes, Before).

% search(+Wanted, +Origin, +State, -Found, +View, -LastView, -Key): Key is the one that ended it.
search(Wanted, Origin, State, Found, OldView, LastView, LastKey) :-
    State = state(Line, _, _),
    (   contains(State, Wanted)
    ->  format(string(Prompt), "(search) ~w: ", [Wanted])
    ;   format(string(Prompt), "(not found) ~w: ", [Wanted])
    ),
    update_view(Prompt, Line, OldView, View),
    read_key(Key),
    (   search_step(Key, Wanted, Origin, State, NewWanted, From)
    ->  (   first_match(From, NewWanted, Next)
        ->  true
        ;   Next = State
        ),
        search(NewWanted, Origin, Next, Found, View, LastView, LastKey)
    ;   LastView = View,
        LastKey = Key,
        (   Key == control(g)
        ->  Found = Origin
        ;   Found = State
        )
    ).

search_step(character(Code), Wanted, _, State, Longer, State) :-
    format(string(Longer), "~w~c", [Wanted, Code]).
search_step(backspace, Wanted, Origin, _, Shorter, Origin) :-
    (   sub_string(Wanted, 0, _, 1, Shorter)
    ->  true
    ;   Shorter = ""
    ).
search_step(control(r), Wanted, _, State, Wanted, From) :-
    (   recall(up, State, From)
    ->  true
    ;   From = State
    ).

first_match(State, Wanted, Found) :-
    (   contains(State, Wanted)
    ->  Found = State
    ;   recall(up, State, Older),
        first_match(Older, Wanted, Found)
    ).

contains(state(Line, _, _), Wanted) :-
    line_codes(Line, Codes),
    string_codes(Text, Codes),
    once(sub_string(Text, _, _, _, Wanted)).
