/* Brent's method, on every `interval`-th generation, with the cells themselves compared. */
#include "engine/cycle.h"

#include "cells/transform.h"

enum { LEAST_INTERVAL = 256, FIRST_PATIENCE = 8 };

#define LONGEST_INTERVAL (UINT64_C(1) << 32)
#define STEPPING_PER_COPY 40.0 /* by time */

uint64_t life_cycle_allowance(const life_cycle_watch *watch) {
    return watch->snapshot ? watch->interval - watch->distance % watch->interval : UINT64_MAX;
}

void life_cycle_forget(life_cycle_watch *watch) {
    life_cells_destroy(watch->snapshot);
    watch->snapshot = NULL;
}

static void take_snapshot(life_cycle_watch *watch, const life_stepper *stepper, life_rig *rig) {
    double copy_seconds = life_stepper_entry(stepper, rig, LIFE_ENGINE_TILES, false).setup_seconds +
                          (double)rig->budget->used * 2e-10;
    if (stepper->record.seconds < STEPPING_PER_COPY * copy_seconds ||
        !life_budget_allows(rig->budget, 8 * rig->budget->used) ||
        life_cells_copy_as_blocks(stepper->cells, rig->budget, &watch->snapshot, NULL) != LIFE_OK)
        return;
    watch->interval = LEAST_INTERVAL;
    while (watch->interval < LONGEST_INTERVAL &&
           (double)watch->interval * stepper->record.pace < STEPPING_PER_COPY * copy_seconds)
        watch->interval *= 2;
    watch->distance = 0;
    watch->patience = watch->patience ? 2 * watch->patience : FIRST_PATIENCE;
}

uint64_t life_cycle_look(life_cycle_watch *watch, const life_stepper *stepper, life_rig *rig,
                         uint64_t ran) {
    if (watch->snapshot) {
        watch->distance += ran;
        if (ran == 0 || watch->distance % watch->interval) return 0;
        bool equal = false;
        if (life_cells_equal(watch->snapshot, stepper->cells, &equal, NULL) == LIFE_OK && equal)
            return watch->distance;
        if (watch->distance / watch->interval < watch->patience) return 0;
        life_cycle_forget(watch);
    }
    take_snapshot(watch, stepper, rig);
    return 0;
}
