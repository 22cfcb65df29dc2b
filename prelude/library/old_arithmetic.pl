% old_arithmetic.pl: arithmetic functions as predicates, which older programs call.
:- module(old_arithmetic,
          [ pow/3, atan2/3, abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, log/2, log10/2,
            sin/2, cos/2, tan/2, asin/2, acos/2, atan/2
          ]).

%!  pow(+Base, +Exponent, -Value) is det.
%   Value is Base ** Exponent.
pow(Base, Exponent, Value) :- Value is Base ** Exponent.

%!  atan2(+Y, +X, -Angle) is det.
%   Angle is atan2(Y, X).
atan2(Y, X, Angle) :- Angle is atan2(Y, X).

%!  abs(+Number, -Value) is det.
%   Value is abs(Number).
abs(Number, Value) :- Value is abs(Number).

%!  sign(+Number, -Value) is det.
%   Value is sign(Number).
sign(Number, Value) :- Value is sign(Number).

%!  floor(+Number, -Value) is det.
%   Value is floor(Number).
floor(Number, Value) :- Value is floor(Number).

%!  ceiling(+Number, -Value) is det.
%   Value is ceiling(Number).
ceiling(Number, Value) :- Value is ceiling(Number).

%!  round(+Number, -Value) is det.
%   Value is round(Number).
round(Number, Value) :- Value is round(Number).

%!  sqrt(+Number, -Value) is det.
%   Value is sqrt(Number).
sqrt(Number, Value) :- Value is sqrt(Number).

%!  log(+Number, -Value) is det.
%   Value is log(Number).
log(Number, Value) :- Value is log(Number).

%!  log10(+Number, -Value) is det.
%   Value is log10(Number).
log10(Number, Value) :- Value is log10(Number).

%!  sin(+Number, -Value) is det.
%   Value is sin(Number).
sin(Number, Value) :- Value is sin(Number).

%!  cos(+Number, -Value) is det.
%   Value is cos(Number).
cos(Number, Value) :- Value is cos(Number).

%!  tan(+Number, -Value) is det.
%   Value is tan(Number).
tan(Number, Value) :- Value is tan(Number).

%!  asin(+Number, -Value) is det.
%   Value is asin(Number).
asin(Number, Value) :- Value is asin(Number).

%!  acos(+Number, -Value) is det.
%   Value is acos(Number).
acos(Number, Value) :- Value is acos(Number).

%!  atan(+Number, -Value) is det.
%   Value is atan(Number).
atan(Number, Value) :- Value is atan(Number).
