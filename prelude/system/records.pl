% records.pl: counters and terms that are kept under a key, apart from the program's clauses.
:- module(records,
          [ flag/3, get_flag/2, set_flag/2, recorda/2, recorda/3, recordz/2, recordz/3,
            recorded/2, recorded/3, current_key/1, '$erase_record'/1
          ]).

:- dynamic
    flag_value/2,  % Key, Value
    record/3.      % Key, Number, Term

%!  flag(+Key, -Old, +New) is semidet.
%   Old is the value kept under Key, at first 0. It is replaced by New, an atom or an expression.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    ( atom(New) -> Value = New ; Value is New ),
    set_flag(Key, Value).

%!  get_flag(+Key, -Value) is det.
%   Value is what flag/3 keeps under Key.
get_flag(Key, Value) :-
    plain_key(Key, Plain),
    ( flag_value(Plain, Kept) -> Value = Kept ; Value = 0 ).

%!  set_flag(+Key, +Value) is det.
%   Keeps Value, an atom or a number, for flag/3 under Key.
set_flag(Key, Value) :-
    plain_key(Key, Plain),
    must_be(nonvar, Value),
    ( ( atom(Value) ; number(Value) ) -> true ; type_error(flag_value, Value) ),
    '$hold',
    retractall(flag_value(Plain, _)),
    assertz(flag_value(Plain, Value)),
    '$lift'.

% Only the name and the arity of a compound key count.
plain_key(Key, Plain) :-
    (   compound(Key)
    ->  compound_name_arity(Key, Name, Arity),
        compound_name_arity(Plain, Name, Arity)
    ;   ( atom(Key) ; integer(Key) ; Key == [] )
    ->  Plain = Key
    ;   must_be(nonvar, Key),
        type_error(key, Key)
    ).

%!  recorda(+Key, +Term) is det.
%!  recorda(+Key, +Term, -Reference) is det.
%   Keeps a copy of Term before the others under Key.
recorda(Key, Term) :-
    recorda(Key, Term, _).

recorda(Key, Term, Reference) :-
    new_record(Key, Term, Reference, Record),
    asserta(Record).

%!  recordz(+Key, +Term) is det.
%!  recordz(+Key, +Term, -Reference) is det.
%   Keeps a copy of Term after the others under Key.
recordz(Key, Term) :-
    recordz(Key, Term, _).

recordz(Key, Term, Reference) :-
    new_record(Key, Term, Reference, Record),
    assertz(Record).

new_record(Key, Term, Reference, record(Plain, Number, Term)) :-
    plain_key(Key, Plain),
    must_be(var, Reference),
    flag('$records', Number, Number + 1),
    Reference = '$record'(Number).

%!  recorded(?Key, ?Term) is nondet.
%!  recorded(?Key, ?Term, ?Reference) is nondet.
%   Term is kept under Key.
recorded(Key, Term) :-
    recorded(Key, Term, _).

recorded(Key, Term, Reference) :-
    ( var(Key) -> Plain = Key ; plain_key(Key, Plain) ),
    ( var(Reference) -> true ; record_number(Reference, Number) ),
    record(Plain, Number, Term),
    Reference = '$record'(Number).

% For erase/1.
'$erase_record'(Reference) :-
    record_number(Reference, Number),
    (   retract(record(_, Number, _))
    ->  true
    ;   existence_error(db_reference, Reference)
    ).

record_number(Reference, Number) :-
    must_be(nonvar, Reference),
    (   Reference = '$record'(Number),
        integer(Number)
    ->  true
    ;   type_error(db_reference, Reference)
    ).

%!  current_key(?Key) is nondet.
%   Some term is recorded under Key.
current_key(Key) :-
    findall(Key, record(Key, _, _), Keys),
    without_variants(Keys, Distinct),
    member(Key, Distinct).

without_variants([], []).
without_variants([First|Keys], [First|Distinct]) :-
    exclude(=@=(First), Keys, Others),
    without_variants(Others, Distinct).
