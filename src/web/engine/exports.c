/* exports.c: the client of the C library that is compiled to WebAssembly. prolog.ts drives it.
 *
 * An instance has one engine, which runs one command at a time, in slices. The command `--page`
 * is served by prelude/page, which talks to the worker through the two predicates defined here.
 */
#include "api/hornlet.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FROM_HOST(name) __attribute__((import_module("client"), import_name(#name))) host_##name
#define TO_HOST(name) __attribute__((export_name(#name))) client_##name

ptrdiff_t FROM_HOST(read)(char *bytes, size_t capacity);
bool FROM_HOST(write)(int stream, const char *bytes, size_t length);
/* An event is JSON. Its text may be long, so that comes first and unescaped, if it has one. */
void FROM_HOST(text)(const char *text);
void FROM_HOST(event)(const char *json);
/* The reply to the last event, or a negative number while there is none. */
int FROM_HOST(reply)(void);

static Hornlet *engine;
static HornletQuery *command;

static ptrdiff_t read_input(void *context, char *bytes, size_t capacity) {
    (void)context;
    return host_read(bytes, capacity);
}

static bool write_output(void *context, int stream, const char *bytes, size_t length) {
    (void)context;
    if (host_write(stream, bytes, length))
        return true;
    errno = ENOSPC;
    return false;
}

static bool pass_text(Hornlet *from, HornletTerm term, void (*take)(const char *)) {
    const char *text = hornlet_text(from, term);
    if (text)
        take(text);
    return text != NULL;
}

/* hornlet_page_send(+Json, +Text): Text is [] if the event has none. */
static bool send_event(Hornlet *from, const HornletTerm *arguments, void *context) {
    (void)context;
    bool has_text = hornlet_type(from, arguments[1]) != HORNLET_EMPTY_LIST;
    return (!has_text || pass_text(from, arguments[1], host_text))
           && pass_text(from, arguments[0], host_event);
}

/* hornlet_page_reply(-Number) */
static bool take_reply(Hornlet *from, const HornletTerm *arguments, void *context) {
    (void)context;
    int reply = host_reply();
    return reply >= 0 && hornlet_unify(from, arguments[0], hornlet_new_integer(from, reply));
}

/* The stacks have a limit of their own, and an error that can be caught. This one is for all the
 * rest, and leaves the C library's heap room to report it in. */
bool TO_HOST(create)(bool iso) {
    engine =
        hornlet_create(&(HornletOptions){.iso = iso, .read = read_input, .write = write_output});
    if (!engine)
        return false;
    hornlet_set_limits(engine,
                       &(HornletLimits){.memory_bytes = (size_t)HORNLET_WASM_MEGABYTES / 3 << 20});
    return hornlet_define(engine, "hornlet_page_send", 2, send_event, NULL)
           && hornlet_define(engine, "hornlet_page_reply", 1, take_reply, NULL);
}

char *TO_HOST(allocate)(size_t bytes) { return malloc(bytes); }

/* The words lie in a row, each ended by a NUL, in a block from `allocate`. This frees that. */
bool TO_HOST(open)(char *words, size_t count) {
    const char **arguments = calloc(count + 1, sizeof *arguments);
    for (size_t index = 0, offset = 0; arguments && index < count; index++) {
        arguments[index] = words + offset;
        offset += strlen(words + offset) + 1;
    }
    command = arguments ? hornlet_open_command(engine, arguments) : NULL;
    free(arguments);
    free(words);
    return command != NULL;
}

HornletStatus TO_HOST(run)(uint32_t inferences) { return hornlet_next_slice(command, inferences); }

int TO_HOST(exit_status)(void) { return hornlet_exit_status(engine); }

void TO_HOST(close)(void) {
    hornlet_close(command);
    command = NULL;
}
