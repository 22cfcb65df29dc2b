/* harness.h: what every Check program shares. A file test_NAME.c defines its tests, and then:
 *
 *     Suite *test_suite(void) { return SUITE("unify", binds_a_variable, ends_on_a_cycle); }
 */
#ifndef HORNLET_HARNESS_H
#define HORNLET_HARNESS_H

#include <check.h>

/* Each program defines these. client.c has the last two, which run around every test. */
Suite *test_suite(void);
void set_up(void);
void tear_down(void);

#define SUITE(name, ...) make_suite(name, (const TTest *const[]){__VA_ARGS__, NULL})
Suite *make_suite(const char *name, const TTest *const *tests);

#endif
