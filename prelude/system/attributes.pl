% attributes.pl: what happens when a variable with attributes is bound.
:- module(attributes, ['$wake'/2]).

% '$wake'(+Attributes, +Value): the machine runs this before the goal that follows the binding.
'$wake'([], _).
'$wake'(att(Module, Attribute, More), Value) :-
    Module:attr_unify_hook(Attribute, Value),
    '$wake'(More, Value).
