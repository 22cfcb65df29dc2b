/* well_founded.c: the well-founded model of the rules of some tables that complete together.
 *
 * There is a *claim* for each conditional answer, and one for each table: that it has an answer.
 * A claim is true once all the literals of one of its rules are. It is false once it is unfounded:
 * each rule has a false literal, or needs a claim that is unfounded too, as in a positive loop.
 *
 * To find those without searching the whole program after each step, a claim remembers the rule
 * that *supports* it, and supports never form a cycle. When a rule dies, only the claims that stood
 * on it are in doubt. Those that find no other support are false.
 */
#include "machine/well_founded.h"

typedef struct Rule {
    struct Claim *head;
    struct Rule *next;
    uint32_t unproved;    /* How many literals are not yet true. */
    uint32_t unsupported; /* How many positive literals have no support. */
    bool is_dead;
} Rule;

typedef struct Use {
    Rule *rule;
    struct Use *next;
} Use;

typedef struct Claim {
    Table *table;
    Variant *answer; /* NULL in the claim of a table. */
    uint32_t note;   /* The answer's own, which meanwhile gives way to the number of this claim. */
    Truth truth;
    Rule *rules, *support;
    Use *positive_uses, *negative_uses;
    struct Claim *next_decided, *next_in_doubt, *next_to_visit;
} Claim;

typedef struct {
    const Tables *tables;
    const Table *leader;
    Claim *claims; /* Those of the tables come first, by depth. */
    Rule *free_rule;
    Use *free_use;
    Claim *decided, *in_doubt;
} Model;

/* Solving. */

static void decide(Model *model, Claim *claim, Truth truth) {
    if (claim->truth == TRUTH_UNDEFINED) {
        claim->truth = truth;
        claim->next_decided = model->decided;
        model->decided = claim;
    }
}

/* Gives `rest`, the claims that are yet to be visited, with this one in front. */
static Claim *set_support(Claim *claim, Rule *support, Claim *rest) {
    claim->support = support;
    claim->next_to_visit = rest;
    return claim;
}

static bool is_needed_support(const Rule *rule) {
    return rule->head->support == rule && rule->head->truth == TRUTH_UNDEFINED;
}

static void kill_rule(Model *model, Rule *rule) {
    rule->is_dead = true;
    Claim *pending = is_needed_support(rule) ? set_support(rule->head, NULL, NULL) : NULL;
    while (pending) {
        Claim *claim = pending;
        pending = claim->next_to_visit;
        claim->next_in_doubt = model->in_doubt;
        model->in_doubt = claim;
        for (const Use *use = claim->positive_uses; use; use = use->next) {
            use->rule->unsupported++;
            if (is_needed_support(use->rule))
                pending = set_support(use->rule->head, NULL, pending);
        }
    }
}

static void seek_support(Claim *doubted) {
    while (doubted->rules && doubted->rules->is_dead)
        doubted->rules = doubted->rules->next;
    Rule *rule = doubted->rules;
    while (rule && (rule->is_dead || rule->unsupported > 0))
        rule = rule->next;
    Claim *pending = rule ? set_support(doubted, rule, NULL) : NULL;
    while (pending) {
        const Use *use = pending->positive_uses;
        for (pending = pending->next_to_visit; use; use = use->next)
            if (--use->rule->unsupported == 0 && !use->rule->is_dead && !use->rule->head->support)
                pending = set_support(use->rule->head, use->rule, pending);
    }
}

static void settle_doubts(Model *model) {
    for (Claim *claim = model->in_doubt; claim; claim = claim->next_in_doubt)
        if (!claim->support)
            seek_support(claim);
    for (; model->in_doubt; model->in_doubt = model->in_doubt->next_in_doubt)
        if (!model->in_doubt->support)
            decide(model, model->in_doubt, TRUTH_FALSE);
}

static void tell_uses(Model *model, const Use *use, bool holds) {
    for (; use; use = use->next) {
        if (!holds)
            kill_rule(model, use->rule);
        else if (--use->rule->unproved == 0 && !use->rule->is_dead)
            decide(model, use->rule->head, TRUTH_TRUE);
    }
}

static void solve(Model *model) {
    while (model->decided || model->in_doubt) {
        const Claim *claim = model->decided;
        if (claim) {
            model->decided = claim->next_decided;
            tell_uses(model, claim->positive_uses, claim->truth == TRUTH_TRUE);
            tell_uses(model, claim->negative_uses, claim->truth == TRUTH_FALSE);
        } else {
            settle_doubts(model);
        }
    }
}

/* Building. */

static Claim *claim_of_table(const Model *model, const Table *table) {
    return &model->claims[table->depth - model->leader->depth];
}

static Rule *begin_rule(Model *model, Claim *head) {
    *model->free_rule = (Rule){.head = head, .next = head->rules};
    return head->rules = model->free_rule++;
}

static void add_use(Model *model, Rule *rule, Claim *claim, bool is_positive) {
    Use **uses = is_positive ? &claim->positive_uses : &claim->negative_uses;
    *model->free_use = (Use){rule, *uses};
    *uses = model->free_use++;
    rule->unproved++;
    rule->unsupported += is_positive;
}

static void add_literal(Model *model, Rule *rule, Term literal) {
    Truth truth = truth_of_literal(model->tables, literal);
    if (truth != TRUTH_UNDEFINED) {
        rule->is_dead |= truth == TRUTH_FALSE;
        return;
    }
    const Table *table =
        literal == UNDEFINED_LITERAL ? NULL : table_in_literal(model->tables, literal);
    uint32_t position = position_in_literal(literal);
    if (!table || table->status == TABLE_COMPLETE)
        rule->unproved++; /* For good. */
    else if (position == NO_ANSWER)
        add_use(model, rule, claim_of_table(model, table), false);
    else
        add_use(model, rule, &model->claims[variant_at(&table->answers, position)->note], true);
}

static void add_rules_of_answer(Model *model, Claim *claim) {
    if (claim->table->is_negated)
        add_use(model, begin_rule(model, claim_of_table(model, claim->table)), claim, true);
    for (uint32_t link = claim->note; link;) {
        const Variant *stored = variant_at(&claim->table->rules, link - 1);
        Rule *rule = begin_rule(model, claim);
        for (size_t index = 1; index < stored->size; index++)
            add_literal(model, rule, stored->cells[index]);
        if (rule->unproved == 0 && !rule->is_dead)
            decide(model, claim, TRUTH_TRUE);
        link = stored->note;
    }
}

/* Gives how many claims there are then. */
static uint32_t add_claims(Model *model, Table *table, uint32_t count) {
    const VariantSet *answers = &table->answers;
    *claim_of_table(model, table) = (Claim){.table = table};
    for (uint32_t at = 0; at < answers->end; at = position_after(answers, at)) {
        Variant *answer = variant_at(answers, at);
        if (is_conditional(answer)) {
            model->claims[count] = (Claim){.table = table, .answer = answer, .note = answer->note};
            answer->note = count++;
        }
    }
    return count;
}

void decide_conditions(Memory *memory, Tables *tables, const Table *leader) {
    size_t answer_count = 0, rule_count = 0, cell_count = 0;
    for (const Table *table = tables->newest_incomplete; table != leader->below;
         table = table->below) {
        answer_count += table->conditional_count;
        rule_count += table->rules.count;
        cell_count += table->rules.end - table->rules.count * (VARIANT_HEADER_CELLS + 1);
    }
    if (answer_count == 0)
        return;
    uint32_t count = tables->newest_incomplete->depth - leader->depth + 1;
    Model model = {.tables = tables,
                   .leader = leader,
                   .claims = scratch_allocate(memory, count + answer_count, sizeof(Claim)),
                   .free_rule = scratch_allocate(memory, rule_count + answer_count, sizeof(Rule)),
                   .free_use = scratch_allocate(memory, cell_count + answer_count, sizeof(Use))};
    for (Table *table = tables->newest_incomplete; table != leader->below; table = table->below)
        count = add_claims(&model, table, count);
    for (Claim *claim = model.claims; claim < model.claims + count; claim++) {
        if (claim->answer)
            add_rules_of_answer(&model, claim);
        claim->next_in_doubt = model.in_doubt;
        model.in_doubt = claim;
    }
    solve(&model);
    for (const Claim *claim = model.claims; claim < model.claims + count; claim++) {
        if (claim->answer && claim->truth == TRUTH_UNDEFINED)
            claim->answer->note = claim->note;
        else if (claim->answer)
            decide_answer(claim->table, claim->answer, claim->truth);
    }
}
