% chr.pl: Constraint Handling Rules, which rewrite a store of constraints.
%
% loading.pl collects the rules of a file, and at its end compiler.pl turns them into clauses.
% Those call runtime.pl, and keep their constraints in store.pl.
:- module(chr,
          [ op(1200, xfx, @), op(1190, xfx, pragma), op(1180, xfx, ==>), op(1180, xfx, <=>),
            op(1150, fx, chr_constraint), op(1150, fx, chr_type), op(1150, fx, chr_declaration),
            op(1150, fx, constraints), op(1150, fx, handler), op(1150, fx, rules), op(1150, fx, ?),
            op(1130, xfx, --->), op(1100, xfx, \), op(500, yfx, #),
            find_chr_constraint/1, current_chr_constraint/1, chr_show_store/1, chr_trace/0,
            chr_notrace/0, chr_leash/1
          ]).
:- library(chr).

:- use_module(chr_store).
:- use_module(chr_tracer).

:- meta_predicate current_chr_constraint(:).

%!  find_chr_constraint(?Constraint) is nondet.
%   Constraint unifies with a constraint in the CHR store of any module.
find_chr_constraint(Constraint) :-
    stored(_, Constraint).

%!  current_chr_constraint(:Constraint) is nondet.
%   Constraint unifies with a constraint in the CHR store of its module, which may be unbound.
current_chr_constraint(Qualified) :-
    strip_module(Qualified, Context, Plain),
    (   nonvar(Plain),
        Plain = Module:Constraint
    ->  stored(Module, Constraint)
    ;   stored(Context, Plain)
    ).

%!  chr_show_store(+Module) is det.
%   Prints the constraints in the CHR store of Module, one on each line.
chr_show_store(Module) :-
    must_be(atom, Module),
    forall(stored(Module, Constraint), ( print(Constraint), nl )).

%!  chr_trace is det.
%   Shows from now on each CHR constraint that is called, woken or removed, and each rule that
%   fires.
chr_trace :-
    set_tracing(on).

%!  chr_notrace is det.
%   Ends chr_trace/0.
chr_notrace :-
    set_tracing(off).

%!  chr_leash(+Ports) is det.
%   At a terminal, chr_trace/0 waits for a key at these Ports: none, off, all, default, or a list
%   of call, exit, fail, redo, wake, try, apply, insert and remove.
chr_leash(Ports) :-
    set_leash(Ports).
