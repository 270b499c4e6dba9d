/* The three engines behind one interface. */
#ifndef LIFE_ENGINE_STEPPER_H
#define LIFE_ENGINE_STEPPER_H

#include "engine/board.h"
#include "engine/hashlife.h"
#include "engine/race.h"

/* Cells, and the engine that has them. All zero but `cells` until an engine does. */
typedef struct life_stepper {
    life_cells *cells;
    life_record record; /* names the engine */
    uint64_t chunk;     /* board and tiles: the generations to run between looks at the clock */
    life_board board;
    life_hashlife hashlife;
} life_stepper;

bool life_engine_can_run(life_engine engine, const life_job *job);

/* The engine to start on, by the surface and the form and density of the cells. */
life_engine life_first_engine(const life_job *job, const life_cells *cells);

/* Starts `engine` on a copy of `cells`, or on themselves if `may_share` and they have its form. */
life_status life_stepper_open(life_stepper *stepper, life_rig *rig, life_engine engine,
                              life_cells *cells, bool may_share, life_error *err);

/* Destroys the cells too, unless they are `kept`. */
void life_stepper_close(life_stepper *stepper, const life_cells *kept);

/* Runs all of a short `count` on the board or tiles, with no clock. */
life_status life_stepper_advance(life_stepper *stepper, bool odd, uint64_t count, uint64_t *done,
                                 life_error *err);

/* Runs a few of `most` generations, which is not 0, and adds them to the record. HashLife stops at
 * `deadline`, perhaps with none run. `done`, which has room for `most`, is set on failure too. */
life_status life_stepper_run(life_stepper *stepper, life_rig *rig, bool odd, const mp_int *most,
                             double deadline, mp_int *done, life_error *err);

/* What copying the cells to `engine`, which can run them, would cost. Measuring a tree takes a
 * walk, which is done only if `exactly`; otherwise the cost is that of the walk. */
life_entry life_stepper_entry(const life_stepper *stepper, life_rig *rig, life_engine engine,
                              bool exactly);

/* A count as a double, capped where sums and products of it stay finite. */
static inline double life_count_roughly(const mp_int *count) {
    return mp_count_bits(count) > 800 ? 0x1p800 : mp_get_double(count);
}

#endif
