% date_parsing.pl: reading a date and time as ISO 8601 writes them.
:- module(date_parsing, [parse_time/2, parse_time/3]).

%!  parse_time(+Text, -Stamp) is semidet.
%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%   Text is a year, month and day, perhaps with a time and its zone. The only Format is iso_8601.
%       ?- parse_time('1970-01-02T01:00+01:00', Stamp).
%       Stamp = 86400.0.
parse_time(Text, Stamp) :-
    parse_time(Text, _, Stamp).

parse_time(Text, Format, Stamp) :-
    ( Format = iso_8601 -> true ; domain_error(time_format, Format) ),
    string_codes(Text, Codes),
    once(moment(Date, Codes, [])),
    date_time_stamp(Date, Stamp).

moment(date(Year, Month, Day, Hour, Minute, Second, Offset, -, -)) -->
    field(0, 99, Century), field(0, 99, Years),
    { Year is 100 * Century + Years },
    (   "-"
    ->  field(1, 12, Month), "-", field(1, 31, Day)
    ;   field(1, 12, Month), field(1, 31, Day)
    ),
    (   ( "T" ; " " )
    ->  field(0, 24, Hour), sixtieths(Minute), sixtieths(Whole), fraction(Fraction), zone(Offset),
        { Second is Whole + Fraction }
    ;   { Hour-Minute-Second-Offset = 0-0-0-0 }
    ).

field(Low, High, Value) -->
    digit(Tens), digit(Units),
    { Value is 10 * Tens + Units, between(Low, High, Value) }.

digit(Weight) --> [Code], { between(0'0, 0'9, Code), Weight is Code - 0'0 }.

sixtieths(Value) --> ( ( ":" ; [] ), field(0, 60, Value) -> [] ; { Value = 0 } ).

fraction(Value) --> ( ( "." ; "," ) -> decimals(Value) ; { Value = 0 } ).

decimals(Value) -->
    digit(First),
    ( decimals(Rest) -> [] ; { Rest = 0 } ),
    { Value is (First + Rest) / 10.0 }.

zone(0) --> ( "Z" ; [] ).
zone(West) -->
    ( "+" -> { Sign = -1 } ; "-", { Sign = 1 } ),
    field(0, 24, Hours), sixtieths(Minutes),
    { West is Sign * (3600 * Hours + 60 * Minutes) }.
