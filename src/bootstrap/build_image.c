/* build_image.c: the first stage of the build, which turns the prelude into constant data.
 *
 *     build_image OUTPUT.c FILE.pl...
 *
 * It reads each term and adds it as a clause. Only the first file has to do without help: it
 * defines '$build'/2 (prelude/system/bootstrap.pl), which is then given every later term.
 */
#include "builtin/database.h"
#include "code/image.h"
#include "machine/query.h"
#include "syntax/reader.h"
#include "syntax/writer.h"

static bool fail_at(Machine *machine, const char *path, int64_t line, Term culprit) {
    Buffer text = {.memory = &machine->heap.memory};
    write_to_buffer(&machine->syntaxes.user, &text, culprit, WRITE_QUOTED);
    fprintf(stderr, "%s:%lld: error: %s\n", path, (long long)line, buffer_text(&text).bytes);
    return false;
}

static Term ball_or_fail(Machine *machine) {
    const StoredTerm *ball = machine->exception.ball;
    return ball ? restore_term(&machine->heap, ball) : ATOM_FAIL;
}

static bool add_term(Machine *machine, const char *path, Term term, bool is_first_file) {
    Heap *heap = &machine->heap;
    if (is_first_file)
        return load_clause(machine, qualify(heap, ATOM_SYSTEM, term), (Origin){0});
    return machine_solve(machine, MAKE_UPCALL(heap, BUILD, atom_named(heap, path), term))
           == OUTCOME_SUCCEEDED;
}

static bool load_file(Machine *machine, const char *path, bool is_first_file) {
    Heap *heap = &machine->heap;
    Stream *stream = stream_open_source(&machine->streams, path, atom_named(heap, path));
    for (Reading reading = {0}; !reading.at_end; scratch_release_all(&heap->memory)) {
        reading = (Reading){0};
        if (!stream || !read_from_stream(&machine->syntaxes.user, stream, &reading))
            return fail_at(machine, path, reading.start.line, heap->error);
        if (reading.at_end && is_first_file)
            break;
        if (!add_term(machine, path, reading.term, is_first_file))
            return fail_at(machine, path, reading.start.line, ball_or_fail(machine));
    }
    return stream_close(stream);
}

static bool defines_each_upcall(Machine *machine) {
#define AS_FUNCTOR(name, text, arity, summary) UPCALL(name),
    static const Functor upcalls[] = {UPCALLS(AS_FUNCTOR)};
    for (size_t index = 0; index < COUNT_OF(upcalls); index++)
        if (!resolve_predicate(&machine->program, ATOM_SYSTEM, upcalls[index]))
            return fail_at(
                machine, "prelude", 0,
                BUILD(&machine->heap, "undefined", make_indicator(&machine->heap, upcalls[index])));
    return true;
}

static bool write_image(Machine *machine, const char *path) {
    Buffer image = image_save(&machine->program);
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fputs(
        "/* Generated from the prelude by build_image. */\nconst unsigned char prelude_image[] = {",
        file);
    for (size_t index = 0; index < image.length; index++)
        fprintf(file, "%s%u,", index % 32 == 0 ? "\n" : "", (unsigned char)image.bytes[index]);
    fputs("\n};\n", file);
    return fclose(file) == 0;
}

static bool build(Machine *machine, int count, char **arguments) {
    jmp_buf escape;
    machine->heap.memory.escape = &escape;
    if (setjmp(escape) != 0)
        return false;
    machine->heap.atoms.is_building = true;
    register_builtins(machine);
    for (int index = 2; index < count; index++)
        if (!load_file(machine, arguments[index], index == 2))
            return false;
    if (machine_solve(machine, ATOM_FINISH_BUILD) != OUTCOME_SUCCEEDED)
        return fail_at(machine, "prelude", 0, ball_or_fail(machine));
    return defines_each_upcall(machine) && write_image(machine, arguments[1]);
}

int main(int count, char **arguments) {
    Machine *machine = count > 2 ? machine_create(false) : NULL;
    if (!machine)
        return 2;
    bool succeeded = build(machine, count, arguments);
    machine_destroy(machine);
    return !succeeded;
}
