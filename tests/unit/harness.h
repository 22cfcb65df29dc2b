/* harness.h: what every Check program shares: main, and a fresh machine for each test.
 *
 * A file test_NAME.c defines its tests, and then:
 *
 *     Suite *test_suite(void) { return SUITE("unify", binds_a_variable, ends_on_a_cycle); }
 */
#ifndef HORNLET_HARNESS_H
#define HORNLET_HARNESS_H

#include "machine/machine.h"
#include <check.h>

/* New for each test. Running out of memory fails the test, unless it sets an escape of its own. */
extern Machine *machine;
extern Heap *heap; /* The machine's. */

Suite *test_suite(void);

#define SUITE(name, ...) make_suite(name, (const TTest *const[]){__VA_ARGS__, NULL})
Suite *make_suite(const char *name, const TTest *const *tests);

/* For what SUITE cannot say, such as a loop test: adds an empty case that has the fixture. */
TCase *add_machine_case(Suite *suite, const char *name);

#endif
