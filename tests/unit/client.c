/* client.c: the fixture of the tests that see only hornlet.h. */
#include "client.h"
#include <errno.h>

Hornlet *engine;
Console console;

static ptrdiff_t read_input(void *context, char *bytes, size_t capacity) {
    Console *own = context;
    if (own->read_error) {
        errno = own->read_error;
        return HORNLET_READ_FAILED;
    }
    if (own->ready == 0)
        return HORNLET_READ_LATER;
    size_t count = 0;
    for (; count < capacity && own->ready > 0 && *own->input; own->ready--)
        bytes[count++] = *own->input++;
    return (ptrdiff_t)count;
}

static bool write_output(void *context, int stream, const char *bytes, size_t length) {
    Console *own = context;
    size_t used = strlen(own->written[stream]);
    snprintf(own->written[stream] + used, sizeof *own->written - used, "%.*s", (int)length, bytes);
    errno = own->write_error;
    return !own->write_error;
}

void restart(bool iso, const HornletProcess *process) {
    hornlet_destroy(engine);
    console = (Console){.input = "", .ready = SIZE_MAX};
    engine = hornlet_create(&(HornletOptions){iso, &console, read_input, write_output, process});
    ck_assert_ptr_nonnull(engine);
}

void set_up(void) { restart(false, NULL); }

void tear_down(void) {
    hornlet_destroy(engine);
    engine = NULL;
}

HornletStatus run(const char *goal) {
    HornletQuery *query = hornlet_open_text(engine, goal);
    HornletStatus status = hornlet_next(query);
    hornlet_close(query);
    return status;
}

static const char *shown_and_released(size_t mark, HornletTerm term) {
    const char *text = hornlet_show(engine, term);
    hornlet_release(engine, mark);
    return text ? text : "nothing";
}

const char *shown_variable(HornletQuery *query, const char *name) {
    size_t mark = hornlet_mark(engine);
    return shown_and_released(mark, hornlet_variable(query, name));
}

const char *shown_error(void) {
    size_t mark = hornlet_mark(engine);
    return shown_and_released(mark, hornlet_error(engine));
}

const char *answer(const char *goal) {
    static const char *const words[] = {[HORNLET_FALSE] = "false",
                                        [HORNLET_HALTED] = "halted",
                                        [HORNLET_LIMITED] = "limited",
                                        [HORNLET_PAUSED] = "paused",
                                        [HORNLET_WAITING] = "waiting"};
    HornletQuery *query = hornlet_open_text(engine, goal);
    HornletStatus status = hornlet_next(query);
    const char *text = status == HORNLET_TRUE    ? shown_variable(query, "X")
                       : status == HORNLET_ERROR ? shown_error()
                                                 : words[status];
    hornlet_close(query);
    return text;
}

void expect_health(void) {
    hornlet_set_limits(engine, &(HornletLimits){0});
    const char *program = ":- table well/1.\nwell(X) :- well(X).\nwell(1).\nwell(2).\n";
    ck_assert_int_eq(hornlet_consult_text(engine, "health", program), HORNLET_TRUE);
    EXPECT("setof(Y, user:well(Y), X), garbage_collect", "[1,2]");
    EXPECT("prolog_load_context(source, X)", "false");
    EXPECT("catch(call_with_time_limit(0.001, (repeat, fail)), X, true)", "time_limit_exceeded");
    console.written[HORNLET_OUTPUT][0] = '\0';
    ck_assert_int_eq(run("write(well)"), HORNLET_TRUE);
    ck_assert_str_eq(console.written[HORNLET_OUTPUT], "well");
}
