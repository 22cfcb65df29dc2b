/* profile.c: whom a call or a stretch of time is charged to (see profile.h). */
#include "machine/profile.h"
#include "code/specialise.h"
#include "platform/platform.h"

enum { SAMPLE_MICROSECONDS = 200 };

/* NULL for the inner workings of the system, whose time goes to the predicate that they serve. */
static Predicate *as_named(Program *program, const Predicate *predicate) {
    if (as_specialisation(predicate))
        predicate = as_specialisation(predicate)->original;
    if (predicate->flags & IS_GENERATED
        || is_private_atom(program->heap, functor_name(predicate->functor)))
        return NULL;
    Term module = is_prelude(predicate) ? ATOM_USER : predicate->module;
    Predicate *named = resolve_predicate(program, module, predicate->functor);
    return named == predicate ? named : NULL;
}

static void charge_time(Profile *profile, Program *program) {
    const Block *block = profile->returned ? block_at(program, profile->returned) : NULL;
    Predicate *running = block && block->predicate ? as_named(program, block->predicate) : NULL;
    if (!running)
        running = profile->called;
    double now = platform_cpu_seconds();
    if (running)
        running->seconds += now - profile->cpu_seconds;
    profile->cpu_seconds = now;
    profile->next_sample = platform_microseconds() + SAMPLE_MICROSECONDS;
}

static void sample_if_due(Profile *profile, Program *program) {
    if (platform_microseconds() >= profile->next_sample)
        charge_time(profile, program);
}

void profile_set_depth(Profile *profile, Program *program, size_t depth) {
    charge_time(profile, program);
    profile->depth = depth;
    if (depth == 0)
        *profile = (Profile){0};
    request_attention(program->heap);
}

void profile_call(Profile *profile, Program *program, const Predicate *callee) {
    sample_if_due(profile, program);
    Predicate *named = as_named(program, callee);
    if (named) {
        named->calls++;
        profile->called = named;
        profile->returned = NULL;
    }
}

void profile_return(Profile *profile, Program *program, const Code *continuation) {
    sample_if_due(profile, program);
    profile->returned = continuation;
}
