/* embed.c: Prolog inside a C program. It counts the ways to place eight queens, and prints 92.
 *
 *     cc embed.c $(pkg-config --cflags --libs hornlet) -o embed && ./embed
 *
 * docs/embedding.md is the library's manual.
 */
#include <hornlet.h>
#include <stdio.h>
#include <stdlib.h>

static const char program[] = "queens(Size, Queens) :-\n"
                              "    numlist(1, Size, Rows),\n"
                              "    place(Rows, [], Queens).\n"
                              "\n"
                              "place([], Queens, Queens).\n"
                              "place(Rows, Placed, Queens) :-\n"
                              "    select(Row, Rows, Rest),\n"
                              "    safe(Placed, Row, 1),\n"
                              "    place(Rest, [Row|Placed], Queens).\n"
                              "\n"
                              "safe([], _, _).\n"
                              "safe([Other|Placed], Row, Distance) :-\n"
                              "    abs(Row - Other) =\\= Distance,\n"
                              "    Next is Distance + 1,\n"
                              "    safe(Placed, Row, Next).\n";

static bool complain(const char *problem) {
    fprintf(stderr, "embed: %s\n", problem ? problem : "out of memory");
    return false;
}

/* The library prints nothing, so it is for its client to say why Prolog stopped. */
static bool report(Hornlet *engine, HornletStatus status) {
    if (status == HORNLET_ERROR)
        return complain(hornlet_show(engine, hornlet_error(engine)));
    return complain(status == HORNLET_HALTED ? "the program halted" : "the program was stopped");
}

static bool print_count(Hornlet *engine) {
    HornletStatus status = hornlet_consult_text(engine, "queens", program);
    if (status != HORNLET_TRUE)
        return report(engine, status);

    HornletQuery *query = hornlet_open_text(engine, "queens(8, Queens)");
    if (!query)
        return complain("out of memory");
    int count = 0;
    while ((status = hornlet_next(query)) == HORNLET_TRUE)
        count++;
    /* Only HORNLET_FALSE says that every answer has been seen. */
    bool is_complete = status == HORNLET_FALSE || report(engine, status);
    hornlet_close(query);
    if (!is_complete)
        return false;

    if (printf("%d\n", count) < 0 || fflush(stdout) != 0)
        return complain("cannot write the count");
    return true;
}

int main(void) {
    Hornlet *engine = hornlet_create(NULL);
    bool succeeded = engine ? print_count(engine) : complain("out of memory");
    hornlet_destroy(engine);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
