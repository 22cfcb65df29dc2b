% Assert and retract: the sieve of Eratosthenes, and a counter of the primes that it finds.
:- dynamic candidate/1, primes/1.

work(Count) :-
    Limit = 20000,
    forall(between(2, Limit, Number), assertz(candidate(Number))),
    assertz(primes(0)),
    forall((between(2, Limit, Prime), retract(candidate(Prime))), found(Prime, Limit)),
    retract(primes(Count)).

found(Prime, Limit) :-
    retract(primes(Before)),
    After is Before + 1,
    assertz(primes(After)),
    Most is Limit // Prime,
    forall(between(Prime, Most, Factor), (Multiple is Prime * Factor, retractall(candidate(Multiple)))).
