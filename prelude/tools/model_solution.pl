% model_solution.pl: a model solution as the oracle of why_wrong/2.
%
% The model is loaded into a module of its own, under a name that no file has, and is unloaded
% afterwards. Its messages would quote it, so they are held back, as is all that it prints.
:- module(model_solution, [with_model/3]).
:- import_only.

:- use_module(loader_state).
:- use_module(rehearsal).

:- meta_predicate with_model(+, -, 0).

:- dynamic loading/0.

most(inferences, 1000000).

% with_model(+File, -Oracle, :Goal): Oracle can be called while Goal runs.
with_model(Specification, model_solution:model_reply(Model), Goal) :-
    find_from_here(Specification, File),
    between(1, inf, Number),
    atomic_list_concat(['model solution ', Number], Model),
    \+ current_module(Model),
    !,
    call_cleanup(( load_model(File, Model), once(Goal) ), unload_model(Model)).

load_model(File, Model) :-
    dynamic(Model:'has errors'/0),
    '$set_module_parent'(Model, system),
    Hook = (message_hook(_, Kind, _) :- ( Kind == error -> assertz(Model:'has errors') ; true )),
    setup_call_cleanup(
        ( open(File, read, Stream), assertz(loading), asserta(user:Hook, Reference) ),
        unheard(load_files(Model:Model, [stream(Stream), module(Model), imports([])])),
        ( erase(Reference), retractall(loading), close(Stream) )),
    (   Model:'has errors'
    ->  throw(error(domain_error(model_solution, File),
                    context(why_wrong/2, 'the model has errors: load it by itself to see them')))
    ;   borrow_the_rest(Model)
    ).

% The model does not start its program, nor take a file of data away from the learner's.
'$load_hooks':permitted_part(Directive, Goal) :-
    loading,
    (   memberchk(Directive, [initialization(_), initialization(_, _), halt, halt(_)])
    ->  Goal = true
    ;   ( Directive = consult(Files) ; Directive = [_|_], Files = Directive )
    ->  Goal = ensure_loaded(Files)
    ).

% What neither the model nor a library defines, such as the facts of an exercise, is the program's.
borrow_the_rest(Model) :-
    forall(( current_predicate(user:Name/Arity),
             functor(Head, Name, Arity),
             \+ '$resolve'(Model:Head, _)
           ),
           '$import'(user:Head, Model:Head)).

unload_model(Model) :-
    findall(File, loaded(File, Model), Files),
    maplist(forget, Files).

model_reply(Model, Question, Reply) :-
    arg(1, Question, Call),
    (   '$resolve'(Model:Call, Model)
    ->  unheard(model_says(Question, Model, Reply))
    ;   Reply = unknown
    ).

% The goal is put as it was called, since a predicate with cuts may accept an output that it would
% never give. Where that search has no end, the answer itself is put.
model_says(answer(Call, Answer), Model, Reply) :-
    copy_term(Call, Goal),
    copy_term(Answer, Instance),
    (   settled(gives(Model, Goal, Answer), Given)
    ->  Reply = Given
    ;   settled(gives(Model, Instance, Answer), Given)
    ->  Reply = Given
    ;   Reply = unsure
    ).
model_says(all_answers(Call, Answers), Model, Reply) :-
    (   settled(\+ ( Model:Call, \+ ( member(Answer, Answers), covers(Answer, Call) ) ), Given)
    ->  Reply = Given
    ;   Reply = unsure
    ).

gives(Model, Goal, Answer) :-
    Model:Goal,
    covers(Goal, Answer).

% Constraints are not compared: with any, it is enough that the two agree.
covers(General, Specific) :-
    (   term_attvars(General-Specific, [])
    ->  subsumes_term(General, Specific)
    ;   \+ General \= Specific
    ).

% settled(+Goal, -Reply): fails if Goal raises an error, or takes too long to succeed or fail.
settled(Goal, Reply) :-
    most(inferences, Most),
    catch(call_with_inference_limit(( \+ Goal -> Reply = no ; Reply = yes ), Most, Result),
          error(_, _), fail),
    Result \== inference_limit_exceeded.
