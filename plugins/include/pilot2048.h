/* The pilot2048 plugin ABI, version 1. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A plugin is a dynamic library that exports pilot2048_heuristic_v1. It runs inside the host with
 * all of the user's rights, and is never unloaded. Functions return 0 for success. Neither side
 * frees the other's memory, and no exception or longjmp may leave a function.
 */
#ifndef PILOT2048_H
#define PILOT2048_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32)
#define PILOT2048_EXPORT __declspec(dllexport)
#else
#define PILOT2048_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Exponents, row by row from the top left: 0 is empty, 1 is a 2, and 17, the most, is 131072. */
typedef struct {
    uint8_t cells[16];
} pilot2048_board;

enum { PILOT2048_BEFORE_MOVE = 0, PILOT2048_AFTER_MOVE = 1 };

/* How the search must use the values. */
typedef struct {
    uint32_t struct_size;  /* set by the host */
    uint32_t stage;        /* 0: values boards before a move; 1: after a move, before the spawn */
    uint32_t adds_rewards; /* 1: the search adds merge scores along the path */
    float lost;            /* value of a lost game: finite, and at or below every live value */
} pilot2048_semantics;

typedef struct {
    /* sizeof(pilot2048_heuristic). Fields are only ever appended. */
    uint32_t struct_size;

    /* UTF-8, for people. It lives as long as the library. */
    const char *name;

    /* Makes an instance. It may be called more than once, on any thread.
     *
     * `options` is the config's text: UTF-8, never null, and valid only during the call. Store the
     * instance in `*self`, which starts as null and may stay so. Fill in `semantics`, whose fields
     * but the first start as 0. To refuse, write the reason to `error`, in at most `error_capacity`
     * bytes with the terminator, and return non-zero; `destroy` is then not called. */
    int32_t (*create)(const char *options, void **self, pilot2048_semantics *semantics,
                      char *error, size_t error_capacity);

    /* Writes one finite value for each board; higher is better. The host owns both arrays, which
     * are valid only during the call.
     *
     * A board's value must depend on nothing but the board and the options. Several threads may
     * call this at once, with the same instance. */
    int32_t (*evaluate)(const void *self, const pilot2048_board *boards, size_t count,
                        float *values);

    /* Frees an instance: once, on any thread, after its last `evaluate` has returned. */
    void (*destroy)(void *self);
} pilot2048_heuristic;

/* The table, which lives as long as the library. None of its fields may be null. */
PILOT2048_EXPORT const pilot2048_heuristic *pilot2048_heuristic_v1(void);

#ifdef __cplusplus
}
#endif

#endif
