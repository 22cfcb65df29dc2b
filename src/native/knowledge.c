/* knowledge.c: weakening and comparing what is known. To forget a fact is always safe. */
#include "native/knowledge.h"

void replace_facts(Knowledge *known, Fact old, Fact replacement) {
    for (size_t index = 0; index < TRACKED_REGISTERS; index++)
        if (known->facts[index] == old)
            known->facts[index] = replacement;
}

void forget_variables(Knowledge *known) {
    replace_facts(known, FRESH, UNKNOWN);
    replace_facts(known, UNBOUND, UNKNOWN);
}

void end_attempt(Knowledge *known) {
    known->stage = NO_ATTEMPT;
    known->alternative = NULL;
    known->kept = 0;
}

/* What was computed during the attempt is gone. */
Knowledge after_failure(Knowledge known) {
    for (size_t index = known.kept; index < TRACKED_REGISTERS; index++)
        known.facts[index] = UNKNOWN;
    replace_facts(&known, UNBOXED, UNKNOWN);
    replace_facts(&known, FRESH, UNKNOWN);
    end_attempt(&known);
    return known;
}

Knowledge relevant_to(Knowledge known, const Line *line) {
    RegisterSet inspected =
        line->uses.inspected | (known.alternative ? known.alternative->uses.inspected : 0);
    for (size_t index = 0; index < TRACKED_REGISTERS; index++)
        if (!((known.facts[index] == UNBOXED ? line->uses.live : inspected) & register_bit(index)))
            known.facts[index] = UNKNOWN;
    return known;
}

Knowledge bare_knowledge(Knowledge known) {
    for (size_t index = 0; index < TRACKED_REGISTERS; index++)
        if (known.facts[index] != UNBOXED)
            known.facts[index] = UNKNOWN;
    return known;
}

static bool is_stronger(Fact fact, Fact weaker) {
    switch (fact == UNBOXED ? UNBOXED : weaker) {
    case UNKNOWN: return true;
    case BOUND: return says_bound(fact);
    case SMALL_INTEGER: return says_integer(fact);
    case UNBOUND: return says_unbound(fact);
    default: return false;
    }
}

int facts_lost(const Knowledge *known, const Knowledge *assumed) {
    if (known->stage != assumed->stage || known->alternative != assumed->alternative
        || known->kept != assumed->kept || known->spent != assumed->spent)
        return -1;
    int lost = 0;
    for (size_t index = 0; index < TRACKED_REGISTERS; index++) {
        if (known->facts[index] == assumed->facts[index])
            continue;
        if (!is_stronger(known->facts[index], assumed->facts[index]))
            return -1;
        lost++;
    }
    return lost;
}
