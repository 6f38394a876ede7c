/* An after-move heuristic: every row and column should have room, be sorted, and hold pairs.
 *
 * To write your own, change `line_value`, or all of `evaluate`. Higher values are better, and no
 * value may be below LOST. pilot2048.h says what each function must do.
 */
#include <stdio.h>
#include <stdlib.h>

#include "pilot2048.h"

enum { EXPONENTS = 18, LINES = EXPONENTS * EXPONENTS * EXPONENTS * EXPONENTS };

static const float ROOM = 60.0F;
static const float PAIR = 60.0F;
static const float DISORDER = 8.0F;
static const float BULK = 2.0F;
/* Below the worst that the eight lines of a board can add up to. */
static const float LOST = -1e6F;

static float cube(int exponent) { return (float)(exponent * exponent * exponent); }

static float line_value(const int cells[4]) {
    float value = 0;
    float rises = 0;
    float falls = 0;
    int last_tile = 0;
    for (int step = 0; step < 4; step++) {
        const int cell = cells[step];
        const float change = step == 0 ? 0 : cube(cell) - cube(cells[step - 1]);
        rises += change > 0 ? change : 0;
        falls -= change < 0 ? change : 0;
        value -= BULK * cube(cell);
        if (cell == 0) {
            value += ROOM;
        } else {
            value += cell == last_tile ? PAIR : 0;
            last_tile = cell;
        }
    }
    return value - DISORDER * (rises < falls ? rises : falls);
}

static size_t line_index(const uint8_t *first, size_t stride) {
    size_t index = 0;
    for (size_t step = 0; step < 4; step++) {
        index = index * EXPONENTS + first[step * stride];
    }
    return index;
}

/* The instance is a table with the value of every possible line. */
static int32_t create(const char *options, void **self, pilot2048_semantics *semantics,
                      char *error, size_t error_capacity) {
    float *table = options[0] == '\0' ? malloc(LINES * sizeof *table) : NULL;
    if (table == NULL) {
        snprintf(error, error_capacity, "%s", options[0] ? "it takes no options" : "out of memory");
        return 1;
    }
    for (int index = 0; index < LINES; index++) {
        int cells[4];
        for (int step = 3, rest = index; step >= 0; step--, rest /= EXPONENTS) {
            cells[step] = rest % EXPONENTS;
        }
        table[index] = line_value(cells);
    }
    *self = table;
    semantics->stage = PILOT2048_AFTER_MOVE;
    semantics->lost = LOST;
    return 0;
}

static int32_t evaluate(const void *self, const pilot2048_board *boards, size_t count,
                        float *values) {
    const float *table = self;
    for (size_t board = 0; board < count; board++) {
        const uint8_t *cells = boards[board].cells;
        float value = 0;
        for (size_t line = 0; line < 4; line++) {
            value += table[line_index(cells + 4 * line, 1)] + table[line_index(cells + line, 4)];
        }
        values[board] = value;
    }
    return 0;
}

const pilot2048_heuristic *pilot2048_heuristic_v1(void) {
    static const pilot2048_heuristic table = {sizeof table, "lines", create, evaluate, free};
    return &table;
}
