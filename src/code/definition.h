/* definition.h: defining, importing and declaring predicates while the program runs.
 *
 * A compiled call points straight at its callee, so each of these can leave code out of date. Say
 * that main/0 was compiled to call the library's append/3, and the program now defines its own.
 * The name's entry in `user` is marked IS_LINKED, so the user's code is discarded, and main/0 is
 * compiled again at its next call. That is so rare that nobody keeps track of who calls whom.
 */
#ifndef HORNLET_DEFINITION_H
#define HORNLET_DEFINITION_H

#include "code/program.h"

void define_predicate(Program *program, Predicate *predicate, unsigned flags);
void undefine_predicate(Program *program, Predicate *predicate);
/* For an undefined entry: if its name means a newer predicate of the prelude, it is now unknown. */
void hide_newer_name(Program *program, Predicate *entry);
void define_builtin(Program *program, const Builtin *builtin);
void import_predicate(Program *program, Term module, Functor functor, Predicate *predicate);
void declare_meta(Program *program, Predicate *predicate, Term specification); /* See set_meta. */
void declare_transparent(Program *program, Predicate *predicate);
void set_module_parent(Program *program, Module *module, Module *parent);

/* Frees all code, clauses and predicates. */
void program_destroy(Program *program);

#endif
