/* Sparse engine: work follows activity, so it suits scattered, chaotic patterns.
 *
 * A tile is 48x48 cells. With a halo of 8 from its neighbours it fills a 64x64 window, which the
 * kernel advances by a stride of up to 8 generations, so borders are copied once a stride.
 * Between strides:
 *   1. A row's next state depends only on the rows of the window within a stride of it. If none of
 *      those differs from one stride earlier, the row will not differ either, and is not computed.
 *      Still lifes and periods that divide the stride thus cost nothing: their tiles sleep. An
 *      absent tile is a sleeping empty one.
 *   2. Each tile has two copies, and a stride writes the other one. They differ only in the rows
 *      that the last stride changed, and the next one computes those.
 * What 1 says of a stride also holds for its multiples. Any other change of stride wakes all. */
#include "engine/tiles.h"

#include "engine/tile_store.h"

#include <stdatomic.h>

enum { TILES_PER_THREAD = 32, TILES_PER_CHUNK = 8, MOST_LANES = 32 };

/* A run of the active tiles. Two threads eat it from its two ends, so each has much the same tiles
 * from stride to stride, and they finish together. */
typedef struct lane {
    _Alignas(
        64) _Atomic uint64_t taken; /* chunks: from the front, and 2^32 for each from the back */
} lane;

typedef struct striding {
    life_tile_store *store;
    life_stride stride;
    lane *lanes;
    unsigned lane_count;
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

static life_changes changes_in(const uint64_t *rows, int width, int height, unsigned reach) {
    uint64_t west = life_western_columns(reach), east = ((UINT64_C(1) << reach) - 1)
                                                        << (LIFE_HALO - reach) << width;
    life_changes changes = {{0}};
    for (int j = 0; j < height; j++) {
        changes.rows[0] |= (uint64_t)((rows[j] & west) != 0) << j;
        changes.rows[1] |= (uint64_t)(rows[j] != 0) << j;
        changes.rows[2] |= (uint64_t)((rows[j] & east) != 0) << j;
    }
    return changes;
}

/* A tile that is not whole reports every row, since its rows and its neighbours' do not line up. */
static inline void publish(life_tile_news *news, const life_tile_links *links, int height,
                           unsigned reach) {
    uint64_t top = (UINT64_C(1) << reach) - 1, bottom = top << height >> reach;
    unsigned directions = 0;
    news->changed_rows = (unsigned)__builtin_popcountll(news->changes.rows[1]);
    for (unsigned side = 0; side < 3; side++) {
        uint64_t rows = news->changes.rows[side];
        directions |= ((unsigned)((rows & top) != 0) | (unsigned)(rows != 0) << 3 |
                       (unsigned)((rows & bottom) != 0) << 6)
                      << side;
        if (height != LIFE_TILE_SIDE) news->changes.rows[side] = UINT64_MAX;
    }
    news->directions = directions & links->directions;
}

/* Does what the kernel's step_tile() does, for a tile at or near the end of a bounded side. */
static life_changes step_odd_shape(const life_tile_store *store, const life_stride *stride,
                                   life_place at, const life_tile *const around[LIFE_DIRECTIONS],
                                   life_tile *next) {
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
    store->rig->kernel->step_window(stride->circuits, stride->odd, stride->generations,
                                    clipped ? &clip : NULL, &window);
    uint64_t columns = ((UINT64_C(1) << width) - 1) << LIFE_HALO, changed[LIFE_TILE_SIDE];
    for (int j = 0; j < height; j++) {
        next->rows[j] = window.rows[j + LIFE_HALO - (int)stride->generations] & columns;
        changed[j] = next->rows[j] ^ around[LIFE_ITSELF]->rows[j];
    }
    return changes_in(changed, width, height, stride->reach);
}

static void step_tiles(const striding *job, size_t first, size_t end) {
    const life_tile_store *store = job->store;
    for (size_t i = first; i < end; i++) {
        uint32_t tile = store->active[i];
        const life_tile_links *links = &store->links[tile];
        const life_tile *around[LIFE_DIRECTIONS];
        for (int d = 0; d < LIFE_DIRECTIONS; d++)
            around[d] = life_tile_at(store, links->around[d], store->now);
        life_tile *next = life_tile_at(store, tile, !store->now);
        life_tile_news *news = &store->news[i];
        int height = LIFE_TILE_SIDE;
        if (links->is_plain) {
            store->rig->kernel->step_tile(&job->stride, around, store->stirred[tile], next,
                                          &news->changes);
        } else {
            life_place at = store->places.at[tile];
            news->changes = step_odd_shape(store, &job->stride, at, around, next);
            height = life_axis_length(&store->axes[1], at.y);
        }
        publish(news, links, height, job->stride.reach);
    }
}

/* A thread that has finished its own lane helps with the next ones. */
static void step_lanes(void *context, unsigned worker, unsigned workers) {
    (void)workers;
    const striding *job = context;
    bool backward = worker % 2;
    for (unsigned helped = 0; helped < job->lane_count; helped++) {
        unsigned number = (worker / 2 + helped) % job->lane_count;
        size_t first = life_share_start(job->store->active_count, number, job->lane_count);
        size_t end = life_share_start(job->store->active_count, number + 1, job->lane_count);
        size_t chunk = TILES_PER_CHUNK + (end - first) / 64;
        size_t chunks = (end - first + chunk - 1) / chunk;
        for (;;) {
            uint64_t taken =
                atomic_fetch_add(&job->lanes[number].taken, UINT64_C(1) << 32 * backward);
            size_t front = (uint32_t)taken, back = (size_t)(taken >> 32);
            if (front + back >= chunks) break;
            size_t from = first + chunk * (backward ? chunks - 1 - back : front);
            step_tiles(job, from, from + chunk < end ? from + chunk : end);
        }
    }
}

static void step_active(life_tile_store *store, const life_stride *stride) {
    lane lanes[MOST_LANES];
    striding job = {store, *stride, lanes, 0};
    unsigned workers =
        store->active_count < 2 * TILES_PER_THREAD
            ? 1
            : life_rig_workers(store->rig, store->active_count / (double)TILES_PER_THREAD);
    if (workers == 1) {
        step_tiles(&job, 0, store->active_count);
    } else {
        while (job.lane_count < (workers + 1) / 2 && job.lane_count < MOST_LANES)
            atomic_init(&lanes[job.lane_count++].taken, 0);
        life_pool_run(store->rig->pool, workers, step_lanes, &job);
    }
    for (uint32_t i = 0; i < store->active_count; i++) {
        store->stirred[store->active[i]] = 0;
        store->work += store->news[i].changed_rows;
    }
    store->now = !store->now;
}

/* Takes every live cell as new. */
static void wake_all(life_tile_store *store, unsigned reach) {
    store->active_count = store->places.count;
    for (uint32_t tile = 1; tile <= store->places.count; tile++) {
        life_place at = store->places.at[tile];
        const life_tile *cells = life_tile_at(store, tile, store->now);
        int height = life_axis_length(&store->axes[1], at.y);
        life_tile_news *news = &store->news[tile - 1];
        news->changes =
            changes_in(cells->rows, life_axis_length(&store->axes[0], at.x), height, reach);
        publish(news, &store->links[tile], height, reach);
        *life_tile_at(store, tile, !store->now) = *cells;
        store->active[tile - 1] = tile;
    }
}

/* Where a tile's rows lie in the window of its neighbour in direction `d`. */
static inline uint64_t seen_from(const life_changes *changes, unsigned d) {
    static const uint8_t sides[] = {0, 1, 2, 0, 1, 2, 0, 1, 2};
    enum { UP = LIFE_HALO + LIFE_TILE_SIDE, DOWN = LIFE_TILE_SIDE - LIFE_HALO };
    static const uint8_t raise[] = {UP, UP, UP, LIFE_HALO, LIFE_HALO, LIFE_HALO, 0, 0, 0};
    static const uint8_t lower[] = {0, 0, 0, 0, 0, 0, DOWN, DOWN, DOWN};
    return changes->rows[sides[d]] << raise[d] >> lower[d];
}

/* Lists the tiles that saw a change, making those that are absent. Stops early, with `*full` set,
 * if the store has no room for one. */
static life_status list_woken(life_tile_store *store, uint32_t *count, bool *full,
                              life_error *err) {
    uint32_t *woken = store->next_active, listed = 0;
    uint64_t *stirred = store->stirred;
    life_status status = LIFE_OK;
    for (uint32_t i = 0, end = store->active_count; i < end; i++) {
        const uint32_t *around = store->links[store->active[i]].around;
        for (unsigned left = store->news[i].directions; left; left &= left - 1) {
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
            listed += !stirred[tile];
            stirred[tile] |= seen_from(&store->news[i].changes, (unsigned)d);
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
        uint32_t tiles = store->places.count;
        if (status == LIFE_OK && !full) {
            /* In order of their numbers, tiles are near in memory and stay with one thread. */
            bool sorts = count >= 2 * TILES_PER_THREAD && count >= tiles / 16;
            for (uint32_t tile = 1, listed = 0; sorts && tile <= tiles; tile++) {
                woken[listed] = tile;
                listed += store->stirred[tile] != 0;
            }
            store->next_active = store->active;
            store->active = woken;
            store->active_count = count;
            return LIFE_OK;
        }
        for (uint32_t i = 0; i < count; i++) store->stirred[woken[i]] = 0;
        LIFE_TRY(status);
        /* Dropping twice would only undo the tiles just made. */
        if (!dropped) life_tiles_drop_empty(store);
        if (store->places.count >= store->capacity / 4 * 3)
            LIFE_TRY(life_tiles_grow(store, life_rig_reserve(store->rig), err));
    }
}

/* A dear rule gains more from fewer rows than it loses to more borders. On a tiny torus a tile is
 * its own neighbour, and fills only as much halo as it is long. */
static unsigned longest_stride(const life_tile_store *store) {
    bool is_dear = store->rig->circuits.by_parity[0].kind >= LIFE_BY_SHAPE;
    unsigned stride = is_dear ? LIFE_HALO / 2 : LIFE_HALO;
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
        life_stride stride = {&rig->circuits, odd != *done % 2,
                              left < longest ? (unsigned)left : longest, longest};
        if (!store->stride ||
            (store->stride != stride.generations && stride.generations % store->stride) ||
            (rig->circuits.alternate && store->stride % 2))
            wake_all(store, longest);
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
        step_active(store, &stride);
        *done += stride.generations;
    }
    return LIFE_OK;
}

uint64_t life_tiles_work(const life_cells *tiles) { return ((const life_tile_store *)tiles)->work; }
