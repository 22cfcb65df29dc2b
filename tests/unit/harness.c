/* harness.c: runs one suite, each test in a process of its own, and prints the totals. */
#include "harness.h"
#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_PER_TEST = 120 }; /* A guard against hangs, wide enough for the sanitizers. */

Suite *make_suite(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *test_case = tcase_create(name);
    tcase_add_checked_fixture(test_case, set_up, tear_down);
    tcase_set_timeout(test_case, SECONDS_PER_TEST);
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    suite_add_tcase(suite, test_case);
    return suite;
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("%d passed, %d failed\n", run - failed, failed);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
