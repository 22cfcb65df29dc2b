% prompt_completion.pl: what Tab makes of the text before the cursor, which is given nearest first.
:- module(prompt_completion, [completion/3, span/4, is_word_code/1]).
:- import_only.

:- meta_predicate span(1, +, -, -).

% completion(+Before, -Completed, -Choices): fails if there is nothing there to complete.
completion(Before, Completed, Choices) :-
    (   file_start(Before, Typed, Quote, Earlier)
    ->  file_choices(Typed, Quote, Folder, Choices),
        (   common_start(Choices, Common)
        ->  atom_concat(Folder, Common, Path),
            file_text(Path, Quote, Choices, Text),
            push(Text, Earlier, Completed)
        ;   Completed = Before
        )
    ;   span(is_word_code, Before, Word, Earlier),
        Word \== [],
        backwards(Word, Typed),
        findall(Name, predicate_starting(Typed, Name), Names),
        sort(Names, Choices),
        (   common_start(Choices, Common)
        ->  push(Common, Earlier, Completed)
        ;   Completed = Before
        )
    ).

% span(:Test, +Codes, -Passing, -Rest): Passing is the longest start of Codes that passes Test.
span(Test, Codes, Passing, Rest) :-
    (   Codes = [Code|Others],
        call(Test, Code)
    ->  Passing = [Code|More],
        span(Test, Others, More, Rest)
    ;   Passing = [],
        Rest = Codes
    ).

is_word_code(Code) :-
    code_type(Code, csym).

backwards(Reversed, Atom) :-
    reverse(Reversed, Codes),
    atom_codes(Atom, Codes).

push(Text, Before, Longer) :-
    atom_codes(Text, Codes),
    reverse(Codes, Reversed),
    append(Reversed, Before, Longer).

common_start([First|Others], Common) :-
    last([First|Others], Last), % They are sorted, so these two differ the most.
    atom_length(First, Length),
    between(0, Length, Dropped),
    sub_atom(First, 0, _, Dropped, Common),
    sub_atom(Last, 0, _, _, Common),
    !.

predicate_starting(Typed, Name) :-
    '$prompt_module'(Current),
    sort([Current, user, system], Modules),
    member(Module, Modules),
    '$predicates'(Module, _, Indicators),
    member(_:Name/_, Indicators),
    atom(Name),
    sub_atom(Name, 0, _, _, Typed).

% file_start(+Before, -Typed, -Quote, -Earlier): the cursor is in the name of a file to load.
file_start(Before, Typed, Quote, Earlier) :-
    (   member(Mark, `'"`),
        span(\==(Mark), Before, Name, [Mark|Earlier]),
        char_code(Quote, Mark)
    ;   span(is_path_code, Before, Name, Earlier),
        Quote = ''
    ),
    expects_file(Earlier),
    !,
    backwards(Name, Typed).

is_path_code(Code) :-
    (   is_word_code(Code)
    ->  true
    ;   memberchk(Code, `/.-`)
    ).

expects_file(Before) :-
    span(==(32), Before, _, [Code|Earlier]),
    (   Code =:= 0'[
    ->  true
    ;   Code =:= 0'(
    ->  span(is_word_code, Earlier, Word, _),
        backwards(Word, Name),
        memberchk(Name, [consult, reconsult, ensure_loaded, use_module, load_files])
    ;   Code =:= 0',,
        span(is_inside_list, Earlier, _, [0'[|_])
    ).

is_inside_list(Code) :-
    \+ memberchk(Code, `[]()`).

file_choices(Typed, Quote, Folder, Choices) :-
    '$split_drive'(Typed, _, Rest),
    atomic_list_concat(Parts, /, Rest),
    last(Parts, Start),
    atom_concat(Folder, Start, Typed),
    atom_concat(Folder, '.', Listed),
    catch(directory_files(Listed, Names), error(_, _), Names = []),
    findall(Choice, ( member(Name, Names), file_choice(Folder, Start, Quote, Name, Choice) ), All),
    sort(All, Choices).

% Without its extension, a name usually needs no quotes.
file_choice(Folder, Start, Quote, Name, Choice) :-
    sub_atom(Name, 0, _, _, Start),
    \+ ( Start == '', sub_atom(Name, 0, _, _, '.') ),
    atom_concat(Folder, Name, Path),
    (   exists_directory(Path)
    ->  atom_concat(Name, /, Choice)
    ;   Quote == '',
        atom_concat(Base, '.pl', Name),
        sub_atom(Base, 0, _, _, Start)
    ->  Choice = Base
    ;   Choice = Name
    ).

% The quote is opened if the name needs one, and closed once the name is whole.
file_text(Path, Quote, Choices, Text) :-
    (   Quote == '"'
    ->  atom_string(Path, Term)
    ;   Term = Path
    ),
    format(atom(Written), "~q", [Term]),
    (   Written \== Path,
        Path \== ''
    ->  sub_atom(Written, 0, 1, _, Mark),
        sub_atom(Written, 1, _, 1, Inside)
    ;   Mark = Quote,
        Inside = Path
    ),
    (   Choices = [_],
        \+ sub_atom(Path, _, _, 0, /)
    ->  atomic_list_concat([Mark, Inside, Mark], Text)
    ;   atom_concat(Mark, Inside, Text)
    ).
