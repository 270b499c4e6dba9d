/* Running a pattern until it is proved stable, and finding since when it has been. */
#ifndef LIFE_ANALYSIS_SETTLE_H
#define LIFE_ANALYSIS_SETTLE_H

#include "analysis/parts.h"

typedef enum life_verdict {
    LIFE_UNDECIDED,
    LIFE_RECURS_WHOLE,
    LIFE_RECURS_IN_PARTS,
    LIFE_OUT_OF_TIME,
    LIFE_OVERGROWN
} life_verdict;

typedef struct life_trial {
    life_run run;
    uint64_t elapsed; /* generations since it began */
    uint64_t ceiling;
    life_verdict verdict;
    life_motion motion; /* of a pattern that recurs whole */
    life_parts *parts;  /* of one that recurs in parts */
} life_trial;

static inline bool life_trial_is_stable(const life_trial *trial) {
    return trial->verdict == LIFE_RECURS_WHOLE || trial->verdict == LIFE_RECURS_IN_PARTS;
}

life_status life_trial_begin(life_trial *trial, const life_lab *lab, life_run run,
                             life_parts *parts, life_error *err);

/* Advances to a verdict. A stable pattern is left at some generation at which it is stable. */
life_status life_trial_finish(life_trial *trial, life_lab *lab, life_error *err);

/* Quicker for small soups, whose ash nearly always has periods that divide 24. */
life_status life_trial_finish_soup(life_trial *trial, life_lab *lab, life_error *err);

/* The period of a stable pattern, or 0 if it passes 64 bits. */
uint64_t life_trial_period(const life_trial *trial);

/* Given the cells at which a trial began, which it takes, finds the first generation from which
 * the pattern is stable: its distance from the beginning, and its cells. */
life_status life_trial_onset(const life_trial *trial, life_lab *lab, life_cells *start,
                             uint64_t *delay, life_cells **cells, life_error *err);

/* All that the analysis of one world needs. It must stay at its address. */
typedef struct life_study {
    life_world *world;
    life_ticker ticker;
    life_lab lab;
    life_parts parts;
    life_trial trial;
    life_cells *start;
} life_study;

/* Runs the world to a verdict. life_study_close() is due even after a failure. */
life_status life_study_open(life_study *study, life_world *world, const life_limits *limits,
                            life_error *err);
void life_study_close(life_study *study);

/* LIFE_ERR_LIMIT, naming the limit, unless the world is stable. */
life_status life_study_check(const life_study *study, life_error *err);

/* Takes a stable world back to its first stable generation, `*delay` after the one it began at. */
life_status life_study_rewind(life_study *study, uint64_t *delay, life_error *err);

uint64_t life_common_factor(uint64_t a, uint64_t b);

#endif
