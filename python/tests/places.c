/* The twin in C of `places` in twins.py. */
#include <string.h>

#include "pilot2048.h"

static const float WEIGHTS[16] = {0, -1, -2, -3, -1, -2, -3, -4, -2, -3, -4, -5, -3, -4, -5, -6};

static int32_t create(const char *options, void **self, pilot2048_semantics *semantics,
                      char *error, size_t error_capacity) {
    (void)self, (void)error, (void)error_capacity;
    semantics->stage = strcmp(options, "after_move") == 0;
    semantics->lost = -1000;
    return 0;
}

static int32_t evaluate(const void *self, const pilot2048_board *boards, size_t count,
                        float *values) {
    (void)self;
    for (size_t board = 0; board < count; board++) {
        float value = 0;
        for (int cell = 0; cell < 16; cell++) value += WEIGHTS[cell] * boards[board].cells[cell];
        values[board] = value;
    }
    return 0;
}

static void destroy(void *self) { (void)self; }

const pilot2048_heuristic *pilot2048_heuristic_v1(void) {
    static const pilot2048_heuristic table = {sizeof table, "places", create, evaluate, destroy};
    return &table;
}
