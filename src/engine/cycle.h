/* Notices that the cells have come round to an earlier state, so that the board and tiles engines
 * can skip whole cycles. A small board thus reaches generation 10^30 on any surface. */
#ifndef LIFE_ENGINE_CYCLE_H
#define LIFE_ENGINE_CYCLE_H

#include "engine/stepper.h"

/* Starts as all zero. */
typedef struct life_cycle_watch {
    life_cells *snapshot;
    uint64_t interval; /* generations between comparisons; even, so that parity is kept */
    uint64_t distance; /* generations since the snapshot */
    uint64_t patience; /* comparisons to make before a new snapshot */
} life_cycle_watch;

/* The most generations that may be run before the next call of life_cycle_look(). */
uint64_t life_cycle_allowance(const life_cycle_watch *watch);

/* Call after each run of `ran` generations. Returns a multiple of the period, or 0 if none is
 * known. Without memory to spare it does nothing. */
uint64_t life_cycle_look(life_cycle_watch *watch, const life_stepper *stepper, life_rig *rig,
                         uint64_t ran);
void life_cycle_forget(life_cycle_watch *watch);

#endif
