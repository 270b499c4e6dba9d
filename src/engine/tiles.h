/* The sparse engine. Its tiles are a cell set of their own. */
#ifndef LIFE_ENGINE_TILES_H
#define LIFE_ENGINE_TILES_H

#include "engine/rig.h"

/* The surface is not twisted. The rig must outlive the tiles, and keep its surface. */
life_status life_tiles_create(life_rig *rig, life_cells **tiles, life_error *err);
bool life_cells_are_tiles(const life_cells *cells);

/* Kills every cell, keeping the memory. */
void life_tiles_clear(life_cells *tiles);

/* Call when the rule changes, or the parity of the generation. */
void life_tiles_wake_all(life_cells *tiles);

static inline life_status life_tiles_out_of_reach(life_error *err) {
    return life_fail(err, LIFE_ERR_LIMIT,
                     "the tiles engine reaches only 2^62 cells from the origin; use hashlife");
}

/* About how many blocks the tiles cover. */
double life_tiles_blocks(const life_cells *tiles);

/* How many rows of tiles have changed, over all strides. */
uint64_t life_tiles_work(const life_cells *tiles);

/* `*done` receives the number of generations applied, on failure too. Cells that near
 * LIFE_COORD_MAX are LIFE_ERR_LIMIT. Multiples of LIFE_HALO generations are the quickest. */
life_status life_tiles_advance(life_cells *tiles, bool odd, uint64_t count, uint64_t *done,
                               life_error *err);

#endif
