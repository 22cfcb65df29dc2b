/* paths.c: where a jump leads: to a version of a line, to an alternative, or to the emulator. */
#include "native/translator.h"

/* Versions. */

/* A long block gets fewer: they would cost it too much of the processor's cache. */
static size_t most_versions(const Translator *translator, Likelihood likelihood) {
    return likelihood == RARE ? 2 : is_long_block(translator) ? 3 : 6;
}

static Version *add_version(Translator *translator, Line *line, Knowledge known) {
    Version *version = scratch_allocate(translator->out->memory, 1, sizeof(Version));
    *version = (Version){line->versions, line, known, new_target(translator->out), false};
    return line->versions = version;
}

/* Once a line has all the versions that it may, this gives the one that loses least. */
Version *find_version(Translator *translator, Line *line, Knowledge known, Likelihood likelihood) {
    known = relevant_to(known, line);
    Version *best = NULL;
    int least_lost = TRACKED_REGISTERS + 1;
    size_t count = 0;
    for (Version *version = line->versions; version; version = version->next, count++) {
        int lost = facts_lost(&known, &version->known);
        if (lost >= 0 && lost < least_lost) {
            best = version;
            least_lost = lost;
        }
    }
    if (least_lost > 0 && count < most_versions(translator, likelihood))
        return add_version(translator, line, known);
    return best ? best : add_version(translator, line, bare_knowledge(known));
}

static Target version_target(Translator *translator, Line *line, Knowledge known,
                             Likelihood likelihood) {
    likelihood = translator->likelihood == RARE ? RARE : likelihood;
    Version *version = find_version(translator, line, known, likelihood);
    if (!version->is_written) /* NOLINTNEXTLINE(bugprone-sizeof-expression): it holds pointers. */
        ARRAY_PUSH(translator->out->memory, translator->queues[likelihood], version);
    return version->start;
}

Target line_target(Translator *translator, Line *line) {
    return version_target(translator, line, translator->known, USUAL);
}

Target label_target(Translator *translator, const Code *label, Likelihood likelihood) {
    if (label == translator->program->fail)
        return failure_target(translator);
    return version_target(translator, line_at(&translator->lines, label), translator->known,
                          likelihood);
}

Line *go_to_label(Translator *translator, const Code *label) {
    return label == translator->program->fail ? backtrack(translator)
                                              : line_at(&translator->lines, label);
}

void open_door(Translator *translator, Line *line, size_t spent) {
    if (!line->has_door)
        ARRAY_PUSH(translator->out->memory, translator->doors, (Door){line, spent, NO_TARGET});
    line->has_door = true;
}

/* Failing. */

static bool has_spent_choice(const Translator *translator) {
    return translator->known.spent != NONE_SPENT;
}

void pop_spent_choice(Translator *translator) {
    if (has_spent_choice(translator))
        write_pop(translator->out);
    translator->known.spent = NONE_SPENT;
}

void prepare_for_change(Translator *translator) {
    Knowledge *known = &translator->known;
    if (known->stage == NO_ATTEMPT) {
        pop_spent_choice(translator);
        return;
    }
    if (known->stage == ATTEMPT_PLANNED && !has_spent_choice(translator))
        write_note(translator->out);
    if (known->stage == ATTEMPT_PLANNED)
        known->stage = ATTEMPT_NOTED;
}

static Target backtracking(const Translator *translator) {
    return routine(translator,
                   has_spent_choice(translator) ? ROUTINE_POP_AND_BACKTRACK : ROUTINE_BACKTRACK);
}

static void undo_attempt(Translator *translator) {
    cpu_call(translator->out,
             routine(translator, has_spent_choice(translator) ? ROUTINE_UNDO_SPENT : ROUTINE_UNDO));
}

Target failure_target(Translator *translator) {
    const Knowledge *known = &translator->known;
    if (!known->alternative)
        return backtracking(translator);
    Target alternative =
        version_target(translator, known->alternative, after_failure(*known), USUAL);
    if (known->stage == ATTEMPT_PLANNED)
        return alternative;
    Target undo = new_target(translator->out);
    begin_aside(translator->out, undo);
    undo_attempt(translator);
    cpu_jump(translator->out, alternative);
    end_aside(translator->out);
    return undo;
}

Line *backtrack(Translator *translator) {
    Line *alternative = translator->known.alternative;
    if (!alternative)
        cpu_jump(translator->out, backtracking(translator));
    else if (translator->known.stage == ATTEMPT_NOTED)
        undo_attempt(translator);
    translator->known = after_failure(translator->known);
    return alternative;
}

/* Handing back. */

void box_float(Translator *translator, size_t index, unsigned real) {
    Output *out = translator->out;
    prepare_for_change(translator);
    cpu_move_word(out, at(TOP, 0), box_header(BOX_FLOAT, 1));
    cpu_real_to_bits(out, at(TOP, sizeof(Term)), real);
    cpu_move_sum(out, SCRATCH, TOP, TAG_BOX);
    cpu_move(out, register_place(index), in(SCRATCH));
    cpu_operate_word(out, ADD, in(TOP), 2 * sizeof(Term));
    set_fact(&translator->known, index, BOUND);
}

void box_floats(Translator *translator) {
    for (size_t index = 0; index < TRACKED_REGISTERS; index++)
        if (translator->known.facts[index] == UNBOXED)
            box_float(translator, index, real_register(index));
}

/* All that was put off is done now, for the emulator to find. */
Target hand_back_as(Translator *translator, const Code *instruction, Opcode opcode) {
    Output *out = translator->out;
    Knowledge known = translator->known;
    Target exit = new_target(out);
    begin_aside(out, exit);
    box_floats(translator);
    if (known.stage == ATTEMPT_PUSHED)
        cpu_call(out, routine(translator, ROUTINE_POP_TO_ATTEMPT));
    else if (has_spent_choice(translator))
        cpu_call(out, routine(translator,
                              known.stage == NO_ATTEMPT ? ROUTINE_POP : ROUTINE_POP_TO_NOTE));
    else if (translator->known.stage == ATTEMPT_PLANNED)
        cpu_call(out, routine(translator, ROUTINE_NOTE));
    if (known.alternative)
        cpu_move_word(out, FIELD(stack.attempt.alternative),
                      WORD_OF(known.alternative->instruction.start));
    cpu_move_word(out, in(FIRST), WORD_OF(instruction));
    cpu_move_word(out, in(SCRATCH), opcode);
    cpu_jump(out, routine(translator, ROUTINE_HAND_BACK));
    end_aside(out);
    translator->known = known;
    return exit;
}

/* Most lines have several ways of handing back, which can share their code. */
Target hand_back_target(Translator *translator) {
    Knowledge bare = bare_knowledge(translator->known);
    if (translator->last_exit.target == NO_TARGET
        || facts_lost(&bare, &translator->last_exit.known) != 0) {
        translator->last_exit.target =
            hand_back_as(translator, translator->line->instruction.start, translator->line->whole);
        translator->last_exit.known = bare;
    }
    return translator->last_exit.target;
}

Line *hand_back(Translator *translator) {
    cpu_jump(translator->out, hand_back_target(translator));
    return NULL;
}
