/* test_encodings.c: each function of native/processor.h, against what objdump makes of its bytes.
 *
 * A row is a call and the text that is wanted, in Intel's syntax with "; " after each instruction:
 *
 *     ROW(cpu_push(out, one), "push %s; ", wide[one]);
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for popen and mkstemp. */
#include "harness.h"
#include "native/processor.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TEXT_BYTES = 160, REGISTERS = 16 };

typedef struct {
    size_t end; /* Of its bytes. */
    char wanted[TEXT_BYTES];
} Row;

static Memory memory;
static Output output, *const out = &output;
static ARRAY(Row) rows;

static char *end_row(void) {
    ARRAY_PUSH(&memory, rows, (Row){.end = section_length(out)});
    return rows.items[rows.count - 1].wanted;
}
#define ROW(call, ...) ((call), snprintf(end_row(), TEXT_BYTES, __VA_ARGS__))

/* Asking objdump. */

/* From "  1f:\tmov    rax,rbx   # comment", appends "mov rax,rbx; ". */
static void add_instruction(char *text, const char *line) {
    size_t length = strlen(text);
    for (; *line && *line != '#' && length + 3 < TEXT_BYTES; line++)
        if (!isspace((unsigned char)*line) || (length > 0 && text[length - 1] != ' '))
            text[length++] = isspace((unsigned char)*line) ? ' ' : *line;
    memcpy(text + length - (length > 0 && text[length - 1] == ' '), "; ", sizeof "; ");
}

static bool read_instruction(FILE *listing, size_t *address, char *text) {
    char line[TEXT_BYTES], *end;
    while (fgets(line, sizeof line, listing)) {
        *address = strtoul(line, &end, 16);
        if (end != line && strncmp(end, ":\t", 2) == 0) {
            snprintf(text, TEXT_BYTES, "%s", end + 2);
            return true;
        }
    }
    return false;
}

static FILE *disassembly(char *path) {
    size_t length = output_length(out);
    unsigned char *bytes = scratch_allocate(&memory, length, 1);
    link_output(out, bytes, 0);
    int file = mkstemp(path);
    ck_assert(file >= 0 && write(file, bytes, length) == (ssize_t)length && close(file) == 0);
    char command[TEXT_BYTES];
    snprintf(command, sizeof command,
             "objdump -D -z -b binary -m i386:x86-64 -M intel --no-show-raw-insn %s", path);
    return popen(command, "r"); /* NOLINT: the command is ours. */
}

static void check_rows(void) {
    char path[] = "/tmp/hornlet-encodings-XXXXXX", line[TEXT_BYTES], got[TEXT_BYTES] = "";
    FILE *listing = disassembly(path);
    ck_assert(listing && rows.count > 0);
    size_t address;
    bool has_line = read_instruction(listing, &address, line);
    remove(path);
    for (const Row *row = rows.items; row < rows.items + rows.count; row++, got[0] = '\0') {
        for (; has_line && address < row->end; has_line = read_instruction(listing, &address, line))
            add_instruction(got, line);
        if (strcmp(got, row->wanted) != 0 || (has_line && address != row->end))
            ck_abort_msg("wanted '%s' but objdump read '%s'", row->wanted, got);
    }
    ck_assert(!has_line);
    ck_assert_int_eq(pclose(listing), 0);
}

void set_up(void) {
    memory = (Memory){.limit = 256 << 20};
    output = begin_output(&memory);
    memset(&rows, 0, sizeof rows);
}

void tear_down(void) { memory_destroy(&memory); }

/* The operands. */

static const char *const wide[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                   "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
static const char *const narrow[] = {"eax", "ecx", "edx",  "ebx",  "esp",  "ebp",  "esi",  "edi",
                                     "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d", "r15d"};
static const char *const low[] = {"al",  "cl",  "dl",   "bl",   "spl",  "bpl",  "sil",  "dil",
                                  "r8b", "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"};
static const int32_t offsets[] = {0, 1, -1, 127, 128, -128, -129, INT32_MAX, INT32_MIN};
static const int64_t words[] = {0,          1,           -1,          127,       128,
                                -128,       -129,        INT32_MAX,   INT32_MIN, 0x80000000,
                                UINT32_MAX, 0x100000000, -2147483649, INT64_MAX, INT64_MIN};

typedef struct {
    int code;
    const char *name;
} Named;
static const Named conditions[] = {{OVERFLOWED, "o"}, {BELOW, "b"},     {NOT_BELOW, "ae"},
                                   {EQUAL, "e"},      {UNEQUAL, "ne"},  {NOT_ABOVE, "be"},
                                   {ABOVE, "a"},      {UNORDERED, "p"}, {LESS, "l"},
                                   {AT_LEAST, "ge"},  {AT_MOST, "le"},  {GREATER, "g"}};
static const Named operators[] = {{ADD, "add"},      {OR, "or"},       {AND, "and"},
                                  {SUBTRACT, "sub"}, {COMPARE, "cmp"}, {EXCLUSIVE_OR, "xor"}};
static const Named shifts[] = {{SHIFT_LEFT, "shl"}, {SHIFT_UNSIGNED, "shr"}, {SHIFT_SIGNED, "sar"}};
static const Named real_operators[] = {{REAL_ADD, "addsd"},
                                       {REAL_MULTIPLY, "mulsd"},
                                       {REAL_SUBTRACT, "subsd"},
                                       {REAL_DIVIDE, "divsd"}};

/* A place, with its names for 64 and for 32 bits. */
typedef struct {
    Place place;
    char address[24], wide[40], narrow[40];
} Sample;

static Sample sample(size_t number) {
    Register base = (Register)(number % REGISTERS);
    Sample made = {.place = in(base)};
    if (number < REGISTERS) {
        snprintf(made.wide, sizeof made.wide, "%s", wide[base]);
        snprintf(made.narrow, sizeof made.narrow, "%s", narrow[base]);
        return made;
    }
    int64_t offset = offsets[number / REGISTERS - 1];
    made.place = at(base, offset);
    if (offset == 0 && base != RBP && base != R13)
        snprintf(made.address, sizeof made.address, "[%s]", wide[base]);
    else
        snprintf(made.address, sizeof made.address, "[%s%c0x%x]", wide[base],
                 offset < 0 ? '-' : '+', (unsigned)llabs(offset));
    snprintf(made.wide, sizeof made.wide, "QWORD PTR %s", made.address);
    snprintf(made.narrow, sizeof made.narrow, "DWORD PTR %s", made.address);
    return made;
}

#define EACH(type, item, array) \
    for (const type *item = array; item < array + COUNT_OF(array); item++) /* NOLINT */
#define EACH_REGISTER(name) \
    for (Register name = RAX; name < (Register)REGISTERS; name++) /* NOLINT */

/* The rows. */

static void register_with_place(Register one, Sample other) {
    const char *name = wide[one];
    if (!other.place.is_memory && other.place.base == one) {
        ROW(cpu_move(out, in(one), other.place), "%s", "");
    } else {
        ROW(cpu_move(out, in(one), other.place), "mov %s,%s; ", name, other.wide);
        ROW(cpu_move(out, other.place, in(one)), "mov %s,%s; ", other.wide, name);
    }
    if (other.place.is_memory && other.place.offset != 0)
        ROW(cpu_move_sum(out, one, other.place.base, other.place.offset), "lea %s,%s; ", name,
            other.address);
    else if (other.place.base != one)
        ROW(cpu_move_sum(out, one, other.place.base, 0), "mov %s,%s; ", name,
            wide[other.place.base]);
    ROW(cpu_move_low_half(out, one, other.place), "mov %s,%s; ", narrow[one], other.narrow);
    ROW(cpu_multiply(out, one, other.place), "imul %s,%s; ", name, other.wide);
    ROW(cpu_real_from_bits(out, one, other.place), "movq xmm%u,%s; ", one, other.wide);
    ROW(cpu_real_to_bits(out, other.place, one), "movq %s,xmm%u; ", other.wide, one);
    EACH(Named, condition, conditions)
    ROW(cpu_move_if(out, (Condition)condition->code, one, other.place), "cmov%s %s,%s; ",
        condition->name, name, other.wide);
    EACH(Named, named, operators) {
        IntegerOperator operation = (IntegerOperator)named->code;
        ROW(cpu_operate(out, operation, in(one), other.place), "%s %s,%s; ", named->name, name,
            other.wide);
        ROW(cpu_operate(out, operation, other.place, in(one)), "%s %s,%s; ", named->name,
            other.wide, name);
    }
}

static void move_word_to(Sample target, uint64_t word, bool fits_half) {
    if (!target.place.is_memory && word <= UINT32_MAX)
        ROW(cpu_move_word(out, target.place, word), "mov %s,0x%" PRIx64 "; ", target.narrow, word);
    else if (fits_half || !target.place.is_memory)
        ROW(cpu_move_word(out, target.place, word), "%s %s,0x%" PRIx64 "; ",
            fits_half ? "mov" : "movabs", target.wide, word);
    else
        ROW(cpu_move_word(out, target.place, word), "movabs rcx,0x%" PRIx64 "; mov %s,rcx; ", word,
            target.wide);
}

static void place_with_word(Sample target, uint64_t word) {
    bool fits_half = (int64_t)word >= INT32_MIN && (int64_t)word <= INT32_MAX;
    move_word_to(target, word, fits_half);
    EACH(Named, named, operators) {
        cpu_operate_word(out, (IntegerOperator)named->code, target.place, word);
        if (fits_half)
            ROW((void)0, "%s %s,0x%" PRIx64 "; ", named->name, target.wide, word);
        else
            ROW((void)0, "%s,0x%" PRIx64 "; %s %s,rcx; ",
                word <= UINT32_MAX ? "mov ecx" : "movabs rcx", word, named->name, target.wide);
    }
}

START_TEST(instructions_with_a_place) {
    for (size_t number = 0; number < REGISTERS * (1 + COUNT_OF(offsets)); number++) {
        Sample place = sample(number);
        EACH_REGISTER(one) register_with_place(one, place);
        EACH(int64_t, word, words) place_with_word(place, (uint64_t)*word);
        ROW(cpu_jump_through(out, place.place), "jmp %s; ", place.wide);
        if (!place.place.is_memory)
            continue;
        ROW(cpu_move(out, at(R12, 8), place.place), "mov rcx,%s; mov QWORD PTR [r12+0x8],rcx; ",
            place.wide);
        ROW(cpu_operate(out, ADD, at(R13, 0), place.place),
            "mov rcx,%s; add QWORD PTR [r13+0x0],rcx; ", place.wide);
    }
    check_rows();
}
END_TEST

static void two_registers(Register one, Register other) {
    ROW(cpu_test_bit(out, one, other), "bt %s,%s; ", wide[one], wide[other]);
    ROW(cpu_real_from_integer(out, one, other), "xorpd xmm%u,xmm%u; cvtsi2sd xmm%u,%s; ", one, one,
        one, wide[other]);
    ROW(cpu_real_move(out, one, other), "movapd xmm%u,xmm%u; ", one, other);
    ROW(cpu_real_compare(out, one, other), "ucomisd xmm%u,xmm%u; ", one, other);
    EACH(Named, named, real_operators)
    ROW(cpu_real_operate(out, (RealOperator)named->code, one, other), "%s xmm%u,xmm%u; ",
        named->name, one, other);
}

START_TEST(instructions_with_registers) {
    EACH_REGISTER(one) {
        EACH_REGISTER(other) two_registers(one, other);
        ROW(cpu_push(out, one), "push %s; ", wide[one]);
        ROW(cpu_pop(out, one), "pop %s; ", wide[one]);
        ROW(cpu_test(out, one, 7), "test %s,0x7; ", low[one]);
        ROW(cpu_test(out, one, 0xFF), "test %s,0xff; ", low[one]);
        EACH(Named, named, shifts) {
            Shift shift = (Shift)named->code;
            ROW(cpu_shift(out, shift, one, 3), "%s %s,0x3; ", named->name, wide[one]);
            ROW(cpu_shift(out, shift, one, 63), "%s %s,0x3f; ", named->name, wide[one]);
            ROW(cpu_shift_by_scratch(out, shift, one), "%s %s,cl; ", named->name, wide[one]);
        }
    }
    ROW(cpu_divide(out, true), "xor edx,edx; div ecx; ");
    ROW(cpu_divide(out, false), "cqo; idiv rcx; ");
    check_rows();
}
END_TEST

START_TEST(jumps) {
    enum { AHEAD = 0x200 };
    Target back = new_target(out), ahead = new_target(out);
    place_target(out, back);
    ROW(cpu_jump(out, back), "jmp 0x0; ");
    ck_assert_uint_eq(section_length(out), JUMP_BYTES);
    ROW(cpu_align(out, 8), "int3; int3; int3; ");
    ROW(cpu_align(out, 8), "%s", "");
    ROW(cpu_jump_to_row(out), "lea rdx,[rip+0x9]; lea rcx,[rcx+rcx*4]; add rcx,rdx; jmp rcx; ");
    ROW(cpu_jump(out, ahead), "jmp 0x%x; ", AHEAD);
    ROW(cpu_call(out, back), "call 0x0; ");
    ROW(cpu_call(out, target_at(out, (const void *)0x7FFFFFF0)), "call 0x7ffffff0; ");
    EACH(Named, named, conditions) {
        ROW(cpu_jump_if(out, (Condition)named->code, back), "j%s 0x0; ", named->name);
        ROW(cpu_jump_if(out, (Condition)named->code, ahead), "j%s 0x%x; ", named->name, AHEAD);
    }
    /* The bytes of this address read as instructions. With 32 bits, its upper half is zeros. */
    ROW(cpu_jump_far(out, (uintptr_t)0x5756555453525150),
        "jmp QWORD PTR [rip+0x0]; push rax; push rcx; push rdx; push rbx; %s",
        sizeof(uintptr_t) == 8 ? "push rsp; push rbp; push rsi; push rdi; "
                               : "add BYTE PTR [rax],al; add BYTE PTR [rax],al; ");
    while (section_length(out) < AHEAD)
        ROW(cpu_return(out), "ret; ");
    place_target(out, ahead);
    check_rows();
}
END_TEST

START_TEST(meeting_c) {
    ROW(cpu_begin_function(out),
        "push rbx; push rbp; push r12; push r13; push r14; push r15; mov rbx,rdi; mov rax,rsi; ");
    ROW(cpu_call_c(out), "mov rdi,rbx; mov rsi,rax; call rcx; ");
    ROW(cpu_end_function(out), "pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret; ");
    check_rows();
}
END_TEST

Suite *test_suite(void) {
    return SUITE("encodings", instructions_with_a_place, instructions_with_registers, jumps,
                 meeting_c);
}
