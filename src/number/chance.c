/* chance.c: random numbers, from a generator whose state is the engine's own, and the clock. */
#include "number/chance.h"

#include "number/refusals.h"
#include "platform/platform.h"
#include <float.h>

/* The SplitMix64 generator. Unless it was given a seed, it takes one from the clock. */
static Limb random_limb(Arithmetic *arithmetic) {
    if (!arithmetic->random_is_seeded) {
        Limb microseconds = (Limb)(platform_wall_seconds() * 1e6);
        arithmetic->random_state = microseconds ^ (Limb)(uintptr_t)arithmetic << 16;
        arithmetic->random_is_seeded = true;
    }
    Limb bits = arithmetic->random_state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Draws as many bits as the bound has, until they fall below it. */
Term random_below(Arithmetic *arithmetic, const Term *operands) {
    Heap *heap = arithmetic->heap;
    if (!expect_positive(heap, operands[0]))
        return NO_TERM;
    Natural bound = MAGNITUDE(operands[0]);
    Term *mark = heap->top;
    Limb *limbs = heap_allocate(heap, 1 + bound.count) + 1; /* Where the result will be. */
    Natural drawn = {limbs, bound.count};
    do {
        for (size_t index = 0; index < bound.count; index++)
            limbs[index] = random_limb(arithmetic);
        limbs[bound.count - 1] >>= limb_leading_zeros(bound.limbs[bound.count - 1]);
    } while (natural_compare(drawn, bound) >= 0);
    heap->top = mark;
    return integer_from_natural(heap, drawn, false);
}

/* An odd multiple of 2^-53, so neither 0 nor 1. */
Term random_float(Arithmetic *arithmetic, const Term *operands) {
    (void)operands;
    Limb bits = random_limb(arithmetic) >> (LIMB_BITS - DBL_MANT_DIG) | 1;
    return make_float(arithmetic->heap, (double)bits * (DBL_EPSILON / 2));
}

Term cpu_time(Arithmetic *arithmetic, const Term *operands) {
    (void)operands;
    return make_float(arithmetic->heap, platform_cpu_seconds());
}
