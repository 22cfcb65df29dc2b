/* harness.c: runs one suite, each test in a process of its own, and prints the totals. */
#include "harness.h"
#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_PER_TEST = 120 }; /* A guard against hangs, wide enough for the sanitizers. */

Machine *machine;
Heap *heap;

/* setjmp needs a frame that outlives the test, which a Check fixture lacks. So the escape is set
 * in main, below every test, and each test's process inherits it. */
static jmp_buf out_of_memory;

static void create_machine(void) {
    machine = machine_create(false);
    ck_assert_ptr_nonnull(machine);
    heap = &machine->heap;
    heap->memory.escape = &out_of_memory;
}

static void destroy_machine(void) { machine_destroy(machine); }

TCase *add_machine_case(Suite *suite, const char *name) {
    TCase *test_case = tcase_create(name);
    tcase_add_checked_fixture(test_case, create_machine, destroy_machine);
    tcase_set_timeout(test_case, SECONDS_PER_TEST);
    suite_add_tcase(suite, test_case);
    return test_case;
}

Suite *make_suite(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *test_case = add_machine_case(suite, name);
    for (; *tests; tests++)
        tcase_add_test(test_case, *tests);
    return suite;
}

static int run_suite(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("%d passed, %d failed\n", run - failed, failed);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(void) {
    if (setjmp(out_of_memory))
        ck_abort_msg("the test ran out of memory");
    return run_suite();
}
