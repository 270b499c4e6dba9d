/* Sparse engine: work follows activity, so it suits scattered, chaotic patterns.
 *
 * A tile is 48x48 cells. With a halo of 8 from its neighbours it fills a 64x64 window, which the
 * kernel advances by a stride of up to 8 generations, so borders are copied once a stride.
 * Between strides:
 *   1. A tile's next state depends only on its window. So if nothing in the window differs from one
 *      stride earlier, the tile will not differ either, and it sleeps. Still lifes and periods 2, 4
 *      and 8 thus cost nothing, and an absent tile is a sleeping empty one.
 *   2. Each tile has two copies, and a stride writes the other one. A tile falls asleep only
 *      after a stride that left it the same, so a sleeper's copies are equal.
 * What 1 says of a stride also holds for its multiples. Any other change of stride wakes all. */
#include "engine/tiles.h"

#include "engine/tile_store.h"

#include <string.h>

enum { TILES_PER_THREAD = 48 };

typedef struct striding {
    life_tile_store *store;
    bool odd;
    unsigned generations;
} striding;

/* The columns of a window that lie within a dead-edged side, as a range. */
static void clip_along(const life_axis *axis, int64_t tile, int *first, int *end) {
    int64_t origin = life_axis_start(axis, tile) - LIFE_HALO;
    bool dead = axis->size && !axis->wraps;
    *first = dead && origin < 0 ? (int)-origin : 0;
    *end = dead && axis->size - origin < 64 ? (int)(axis->size - origin) : 64;
}

static int length_before(const life_axis *axis, int64_t tile) {
    return life_axis_move(axis, &tile, -1) ? life_axis_length(axis, tile) : LIFE_TILE_SIDE;
}

static unsigned directions_of_rows(const uint64_t *rows, int width, int height) {
    uint64_t top = 0, all = 0, bottom = 0;
    for (int j = 0; j < height; j++) all |= rows[j];
    for (int j = 0; j < height && j < LIFE_HALO; j++) {
        top |= rows[j];
        bottom |= rows[height - 1 - j];
    }
    return life_directions_of(top, all, bottom, (unsigned)width);
}

/* Does what the kernel's step_tile() does, for a tile at or near the end of a bounded side. */
static unsigned step_odd_shape(const striding *stride, life_place at,
                               const life_tile *const around[LIFE_DIRECTIONS], life_tile *next) {
    const life_tile_store *store = stride->store;
    const life_axis *across = &store->axes[0], *down = &store->axes[1];
    int width = life_axis_length(across, at.x), height = life_axis_length(down, at.y);
    int west = length_before(across, at.x), north = length_before(down, at.y);
    life_block window = {{0}};
    const int starts[] = {LIFE_HALO - north, LIFE_HALO, LIFE_HALO + height};
    const int ends[] = {LIFE_HALO, LIFE_HALO + height, 2 * LIFE_HALO + height};
    for (int band = 0; band < 3; band++) {
        const life_tile *const *three = around + 3 * band;
        for (int j = starts[band] > 0 ? starts[band] : 0; j < ends[band]; j++) {
            int row = j - starts[band];
            window.rows[j] =
                three[0]->rows[row] >> west | three[1]->rows[row] | three[2]->rows[row] << width;
        }
    }
    life_clip clip;
    int left, right;
    clip_along(across, at.x, &left, &right);
    clip_along(down, at.y, &clip.first_row, &clip.end_row);
    clip.columns = UINT64_MAX << left & UINT64_MAX >> (64 - right);
    bool clipped = clip.columns != UINT64_MAX || clip.end_row - clip.first_row < 64;
    store->rig->kernel->step_window(&store->rig->circuits, stride->odd, stride->generations,
                                    clipped ? &clip : NULL, &window);
    uint64_t columns = ((UINT64_C(1) << width) - 1) << LIFE_HALO, changed[LIFE_TILE_SIDE];
    for (int j = 0; j < height; j++) {
        next->rows[j] = window.rows[j + LIFE_HALO - (int)stride->generations] & columns;
        changed[j] = next->rows[j] ^ around[LIFE_ITSELF]->rows[j];
    }
    return directions_of_rows(changed, width, height);
}

static void step_active(void *context, unsigned worker, unsigned workers) {
    const striding *stride = context;
    const life_tile_store *store = stride->store;
    const life_rig *rig = store->rig;
    size_t end = life_share_start(store->active_count, worker + 1, workers);
    for (size_t i = life_share_start(store->active_count, worker, workers); i < end; i++) {
        uint32_t tile = store->active[i];
        const life_tile_links *links = &store->links[tile];
        const life_tile *around[LIFE_DIRECTIONS];
        for (int d = 0; d < LIFE_DIRECTIONS; d++)
            around[d] = life_tile_at(store, links->around[d], store->now);
        life_tile *next = life_tile_at(store, tile, !store->now);
        unsigned changes = links->is_plain
                               ? rig->kernel->step_tile(&rig->circuits, stride->odd,
                                                        stride->generations, around, next)
                               : step_odd_shape(stride, store->places.at[tile], around, next);
        store->changes[i] = (uint16_t)(changes & links->directions);
    }
}

/* Takes every tile as changed, and every live cell near a border as new to the tile beyond. */
static void wake_all(life_tile_store *store) {
    store->active_count = store->places.count;
    for (uint32_t tile = 1; tile <= store->places.count; tile++) {
        life_place at = store->places.at[tile];
        const life_tile *cells = life_tile_at(store, tile, store->now);
        unsigned seen = directions_of_rows(cells->rows, life_axis_length(&store->axes[0], at.x),
                                           life_axis_length(&store->axes[1], at.y));
        if (!seen) *life_tile_at(store, tile, !store->now) = *cells;
        store->active[tile - 1] = tile;
        store->changes[tile - 1] = (uint16_t)(seen & store->links[tile].directions);
    }
}

/* Lists the tiles that saw a change, making those that are absent. Stops early, with `*full` set,
 * if the store has no room for one. */
static life_status list_woken(life_tile_store *store, uint32_t *count, bool *full,
                              life_error *err) {
    uint32_t *woken = store->next_active, listed = 0;
    uint8_t *queued = store->queued;
    life_status status = LIFE_OK;
    for (uint32_t i = 0, end = store->active_count; i < end; i++) {
        const uint32_t *around = store->links[store->active[i]].around;
        for (unsigned left = store->changes[i]; left; left &= left - 1) {
            int d = __builtin_ctz(left);
            uint32_t tile = around[d];
            if (!tile) {
                life_place at = store->places.at[store->active[i]];
                life_axis_move(&store->axes[0], &at.x, d % 3 - 1);
                life_axis_move(&store->axes[1], &at.y, d / 3 - 1);
                *full = store->places.count + 1 == store->capacity;
                if (*full || !(tile = life_tiles_add(store, at, err, &status))) goto done;
            }
            woken[listed] = tile;
            listed += !queued[tile];
            queued[tile] = true;
        }
    }
done:
    *count = listed;
    return status;
}

/* Makes the woken tiles the active ones. A failure leaves the last stride's record as it was. */
static life_status wake_neighbours(life_tile_store *store, life_error *err) {
    for (bool dropped = false;; dropped = true) {
        uint32_t count, *woken = store->next_active;
        bool full = false;
        life_status status = list_woken(store, &count, &full, err);
        uint8_t *queued = store->queued;
        uint32_t tiles = store->places.count;
        if (count >= 2 * TILES_PER_THREAD && count >= tiles / 16) {
            /* In order of their numbers, tiles are near in memory and stay with one thread. */
            for (uint32_t tile = 1, listed = 0; tile <= tiles; tile++) {
                woken[listed] = tile;
                listed += queued[tile];
            }
            memset(queued, 0, (size_t)tiles + 1);
        } else {
            for (uint32_t i = 0; i < count; i++) queued[woken[i]] = false;
        }
        LIFE_TRY(status);
        if (!full) {
            store->next_active = store->active;
            store->active = woken;
            store->active_count = count;
            return LIFE_OK;
        }
        /* Dropping twice would only undo the tiles just made. */
        if (!dropped) life_tiles_drop_empty(store);
        if (store->places.count >= store->capacity / 4 * 3)
            LIFE_TRY(life_tiles_grow(store, life_rig_reserve(store->rig), err));
    }
}

/* On a tiny torus a tile is its own neighbour, and fills only as much halo as it is long. */
static unsigned longest_stride(const life_tile_store *store) {
    unsigned stride = LIFE_HALO;
    for (int a = 0; a < 2; a++)
        while (store->axes[a].wraps && store->axes[a].size && stride > store->axes[a].size)
            stride /= 2;
    return stride;
}

life_status life_tiles_advance(life_cells *tiles, bool odd, uint64_t count, uint64_t *done,
                               life_error *err) {
    life_tile_store *store = (life_tile_store *)tiles;
    life_rig *rig = store->rig;
    unsigned longest = longest_stride(store);
    for (*done = 0; *done < count;) {
        uint64_t left = count - *done;
        striding stride = {store, odd != *done % 2, left < longest ? (unsigned)left : longest};
        if (store->stride != stride.generations &&
            (!store->stride || stride.generations % store->stride))
            wake_all(store);
        else if (rig->circuits.alternate && store->stride % 2)
            wake_all(store);
        store->stride = stride.generations;
        life_status status = wake_neighbours(store, err);
        if (status != LIFE_OK) {
            life_tiles_wake_all(tiles);
            return status;
        }
        if (store->active_count == 0) {
            *done += left - left % stride.generations;
            continue;
        }
        unsigned workers =
            store->active_count < 2 * TILES_PER_THREAD
                ? 1
                : life_rig_workers(rig, (double)store->active_count / TILES_PER_THREAD);
        life_pool_run(rig->pool, workers, step_active, &stride);
        store->now = !store->now;
        *done += stride.generations;
    }
    return LIFE_OK;
}
