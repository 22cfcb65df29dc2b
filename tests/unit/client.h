/* client.h: a client of hornlet.h, which gives each test a fresh engine with streams in memory. */
#ifndef HORNLET_CLIENT_H
#define HORNLET_CLIENT_H

#include "harness.h"
#include <hornlet.h>
#include <stdio.h>
#include <string.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *input; /* At its NUL the input ends. */
    size_t ready;      /* Only so many bytes of it have arrived. */
    int read_error, write_error;
    char written[3][4096]; /* The start of what each stream was sent. */
} Console;

extern Hornlet *engine;
extern Console console;

void restart(bool iso, const HornletProcess *process); /* Replaces the engine. */

HornletStatus run(const char *goal); /* For one answer. */
/* X in the first answer, or else the ball, or else the status in words. */
const char *answer(const char *goal);
const char *shown_variable(HornletQuery *query, const char *name);
const char *shown_error(void);

#define EXPECT(goal, expected) ck_assert_str_eq(answer(goal), expected)
#define EXPECT_PART(text, part)                                               \
    do {                                                                      \
        const char *searched = (text);                                        \
        ck_assert_msg(strstr(searched, part), "no %s in %s", part, searched); \
    } while (0)
#define EXPECT_NEXT(query, status) ck_assert_int_eq(hornlet_next(query), status)
#define CONSULT(text) ck_assert_int_eq(hornlet_consult_text(engine, "test", text), HORNLET_TRUE)

/* The loader, the solvers of sets and tables, the collector and the output all still work. */
void expect_health(void);

#endif
