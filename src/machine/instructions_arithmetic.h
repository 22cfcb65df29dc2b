/* instructions_arithmetic.h: computing and comparing numbers. Part of the body of emulator.c.
 *
 * Each instruction has three paths. Small integers are dealt with here. Other numbers, and results
 * that overflow, go to operands.c. What is not a number, or is an error, goes on to the last label,
 * where cold code runs the whole goal as a built-in. So errors are worded in one place only.
 */

/* A register usually holds the integer itself, so that is tested before dereferencing. */
#define ARE_SMALL(left, right)              \
    (LIKELY(is_small_integer(left & right)) \
     || is_small_integer((left = dereference(left)) & (right = dereference(right))))

#define COMPUTATION(name, first, second, function)                                               \
    INSTRUCTION(name) {                                                                          \
        Term left = first, right = second, result;                                               \
        if (UNLIKELY(!ARE_SMALL(left, right) || !function(left, right, &result)))                \
            LEAVE_TO(compute_slowly(machine, next, function_of_opcode(OP_##name), SIZE_##name)); \
        X(1) = result;                                                                           \
        DONE(name);                                                                              \
    }
#define FUNCTION(name, function) \
    COMPUTATION(name, known_operand(machine, next[2]), known_operand(machine, next[3]), function)

COMPUTATION(ADD, X(2), X(3), small_add)
COMPUTATION(ADD_CONSTANT, X(2), next[3].term, small_add)
COMPUTATION(SUBTRACT, X(2), X(3), small_subtract)
FUNCTION(MULTIPLY, small_multiply)
FUNCTION(DIVIDE, small_divide)
FUNCTION(MODULO, small_modulo)
FUNCTION(BIT_AND, small_and)
FUNCTION(BIT_OR, small_or)
FUNCTION(SHIFT_LEFT, small_shift_left)
FUNCTION(SHIFT_RIGHT, small_shift_right)
FUNCTION(MINIMUM, small_minimum)
FUNCTION(MAXIMUM, small_maximum)
FUNCTION(ABSOLUTE, small_absolute)
FUNCTION(SIGN, small_sign)

INSTRUCTION(FUNCTION) { LEAVE_TO(compute_slowly(machine, next, next[5].term, SIZE_FUNCTION)); }

/* Both words have the same tag, so they compare as the integers do. */
#define COMPARISON(name, second, relation, orders)                        \
    INSTRUCTION(name) {                                                   \
        Term left = X(1), right = second;                                 \
        if (UNLIKELY(!ARE_SMALL(left, right)))                            \
            LEAVE_TO(compare_slowly(machine, next, orders));              \
        int64_t first_word = (int64_t)left, second_word = (int64_t)right; \
        if (first_word relation second_word)                              \
            DONE(name);                                                   \
        GO_TO(next[3].label);                                             \
    }

COMPARISON(LESS, X(2), <, ORDER_LESS)
COMPARISON(AT_MOST, X(2), <=, ORDER_LESS | ORDER_EQUAL)
COMPARISON(EQUAL, X(2), ==, ORDER_EQUAL)
COMPARISON(UNEQUAL, X(2), !=, ~(unsigned)ORDER_EQUAL)
COMPARISON(LESS_CONSTANT, next[2].term, <, ORDER_LESS)
COMPARISON(AT_MOST_CONSTANT, next[2].term, <=, ORDER_LESS | ORDER_EQUAL)
COMPARISON(EQUAL_CONSTANT, next[2].term, ==, ORDER_EQUAL)
COMPARISON(UNEQUAL_CONSTANT, next[2].term, !=, ~(unsigned)ORDER_EQUAL)
COMPARISON(GREATER_CONSTANT, next[2].term, >, ORDER_GREATER)
COMPARISON(AT_LEAST_CONSTANT, next[2].term, >=, ORDER_GREATER | ORDER_EQUAL)

/* Its labels are for anything but small integers, then for less, equal and greater. */
INSTRUCTION(SWITCH_ORDER) {
    Term left = X(1), right = known_operand(machine, next[2]);
    if (UNLIKELY(!ARE_SMALL(left, right)))
        GO_TO(next[3].label);
    if ((int64_t)left > (int64_t)right)
        GO_TO(next[6].label);
    if (left == right)
        GO_TO(next[5].label);
    GO_TO(next[4].label);
}
