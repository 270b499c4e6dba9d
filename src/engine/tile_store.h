/* Where tiles are kept, and how they divide a surface. */
#ifndef LIFE_ENGINE_TILE_STORE_H
#define LIFE_ENGINE_TILE_STORE_H

#include "cells/places.h"
#include "engine/rig.h"

/* Tiles are LIFE_TILE_SIDE long, but for the last two along a bounded side, which share what is
 * left so that neither is shorter than a halo. */
typedef struct life_axis {
    int64_t size;  /* in cells; 0 if infinite */
    int64_t tiles; /* along a bounded side */
    int64_t last_start;
    bool wraps;
} life_axis;

static inline int64_t life_axis_start(const life_axis *axis, int64_t tile) {
    if (!axis->size || tile < axis->tiles - 1) return tile * LIFE_TILE_SIDE;
    return tile < axis->tiles ? axis->last_start : axis->size;
}

static inline int life_axis_length(const life_axis *axis, int64_t tile) {
    return (int)(life_axis_start(axis, tile + 1) - life_axis_start(axis, tile));
}

/* The tile `offset` from `*tile`. Returns false if that is past a dead edge. */
static inline bool life_axis_move(const life_axis *axis, int64_t *tile, int offset) {
    *tile += offset;
    if (!axis->size || (*tile >= 0 && *tile < axis->tiles)) return true;
    *tile -= offset * axis->tiles;
    return axis->wraps;
}

/* Tiles are numbered by their places. Tile 0 is empty, and stands for every absent one. */
typedef struct life_tile_links {
    uint32_t around[LIFE_DIRECTIONS];
    uint16_t directions; /* those in which the surface goes on */
    bool is_plain;       /* it and its neighbours are whole, and no dead edge is near */
} life_tile_links;

typedef struct life_tile_news {
    life_changes changes;
    unsigned directions; /* those in which a change can be seen */
    unsigned changed_rows;
} life_tile_news;

typedef struct life_tile_store {
    life_cells cells;
    life_rig *rig;
    life_axis axes[2];
    life_places places;
    uint32_t capacity; /* every tile is below this */
    life_arena pairs;  /* two life_tile each, of which the one at `now` is the present */
    unsigned now;
    life_tile_links *links;

    /* The tiles that the last stride computed, and what each has to tell its neighbours. */
    uint32_t *active, *next_active;
    life_tile_news *news;
    uint64_t *stirred; /* by tile: the rows of its window that changed; zero between strides */
    uint32_t active_count;
    unsigned stride; /* the length of that stride; 0 if every tile must be taken as changed */
    uint64_t work;
} life_tile_store;

static inline life_tile *life_tile_at(const life_tile_store *store, uint32_t tile, unsigned which) {
    return (life_tile *)store->pairs.base + 2 * (size_t)tile + which;
}

/* Makes room for more tiles, leaving `spared` bytes of the budget alone. The arrays may move. */
life_status life_tiles_grow(life_tile_store *store, uint64_t spared, life_error *err);

/* Drops the empty tiles that are not active, and renumbers the rest. */
void life_tiles_drop_empty(life_tile_store *store);

/* Makes and links an empty tile where there is none. The store has room. Returns 0 on failure. */
uint32_t life_tiles_add(life_tile_store *store, life_place place, life_error *err,
                        life_status *status);

#endif
