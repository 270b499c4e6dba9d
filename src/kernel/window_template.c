/* Several generations of a 64x64 window, one word a row, for tiles and for HashLife's base case.
 *
 * Row j of a generation is made from rows j, j+1 and j+2 of the last, so the picture drifts up a
 * row each time, and the rows still valid always start at a whole vector. Only the rows that hold
 * live cells, or that they can reach, are computed. */
#include "kernel/logic.h"

enum {
    WINDOW_VECTORS = LIFE_BLOCK_SIDE / LIFE_VEC_WORDS,
    TILE_VECTORS = LIFE_TILE_SIDE / LIFE_VEC_WORDS,
    LEAF_VECTORS = LIFE_LEAF_SIDE / LIFE_VEC_WORDS
};

typedef union window {
    life_vec vectors[WINDOW_VECTORS + 1]; /* the last is zero */
    uint64_t rows[LIFE_BLOCK_SIDE + LIFE_VEC_WORDS];
} window;

LIFE_INLINE void pass(life_circuit_kind kind, const life_circuit *circuit, window *cells, int first,
                      int last) {
    life_vec below = cells->vectors[last + 1], of_centre[LIFE_TERM_KINDS];
    const life_counter counter = life_counter_of(circuit, of_centre);
    const life_line nothing = {.middle = {0}};
    for (life_vec *at = cells->vectors + last + 1; at-- != cells->vectors + first;) {
        life_vec rows = *at;
        life_line line =
            life_line_of(rows, life_from_second(rows, below), life_from_third(rows, below));
        *at = life_next(kind, &counter, life_line_beside(true, line, nothing), line,
                        life_line_beside(false, line, nothing));
        below = rows;
    }
}

static void pass_by_table(const life_circuit *circuit, window *cells, int first, int last) {
    while (first <= last) {
        /* A group may run past the window's end, where its results are not kept. */
        life_vec around[9][LIFE_GROUP], next[LIFE_GROUP];
        int count = WINDOW_VECTORS - first < LIFE_GROUP ? WINDOW_VECTORS - first : LIFE_GROUP;
        for (int i = 0; i < LIFE_GROUP; i++) {
            const life_vec *from = cells->vectors + first + (i < count ? i : 0);
            life_vec lines[] = {from[0], life_from_second(from[0], from[1]),
                                life_from_third(from[0], from[1])};
            for (int j = 0; j < 3; j++) {
                around[3 * j][i] = lines[j] << 1;
                around[3 * j + 1][i] = lines[j];
                around[3 * j + 2][i] = lines[j] >> 1;
            }
        }
        const void *const inputs[] = {around[0], around[1], around[2], around[3], around[4],
                                      around[5], around[6], around[7], around[8]};
        LIFE_PER_ISA(life_look_up)(circuit, inputs, next);
        for (int i = 0; i < count; i++) cells->vectors[first++] = next[i];
    }
}

static void apply_clip(window *cells, const life_clip *clip, int drift) {
    for (int v = 0; v < WINDOW_VECTORS; v++) cells->vectors[v] &= clip->columns;
    for (int j = 0; j < clip->first_row - drift; j++) cells->rows[j] = 0;
    int end = clip->end_row - drift;
    if (end >= 0 && end < LIFE_BLOCK_SIDE) cells->rows[end] = 0; /* later rows cannot cross it */
}

LIFE_INLINE void advance_as(life_circuit_kind kind, const life_circuits *circuits, bool odd,
                            int generations, const life_clip *clip, window *cells, int height,
                            uint64_t live) {
    int top = __builtin_ctzll(live), bottom = 63 - __builtin_clzll(live);
    for (int done = 0; done < generations; done++) {
        const life_circuit *circuit = &circuits->by_parity[(done + odd) & 1];
        if (bottom > height - 3 - 2 * done) bottom = height - 3 - 2 * done;
        top = top > 2 ? top - 2 : 0;
        int first = (int)((unsigned)top / LIFE_VEC_WORDS),
            last = (int)((unsigned)bottom / LIFE_VEC_WORDS);
        if (kind == LIFE_BY_TABLE)
            pass_by_table(circuit, cells, first, last);
        else
            pass(kind, circuit, cells, first, last);
        if (clip) apply_clip(cells, clip, done + 1);
    }
}

/* Only the first `height` rows count. Bit j of `live` is set if row j has a live cell. */
static void advance(const life_circuits *circuits, bool odd, int generations, const life_clip *clip,
                    window *cells, int height, uint64_t live) {
    if (!live) return;
    cells->vectors[height / LIFE_VEC_WORDS] = life_vec_of(0);
    life_circuit_kind kind = circuits->by_parity[0].kind;
    if (kind == LIFE_CONWAY)
        advance_as(LIFE_CONWAY, circuits, odd, generations, clip, cells, height, live);
    else if (kind == LIFE_BY_COUNT)
        advance_as(LIFE_BY_COUNT, circuits, odd, generations, clip, cells, height, live);
    else if (kind == LIFE_BY_SHAPE)
        advance_as(LIFE_BY_SHAPE, circuits, odd, generations, clip, cells, height, live);
    else
        advance_as(LIFE_BY_TABLE, circuits, odd, generations, clip, cells, height, live);
}

/* Stores one vector of a window, and notes its live rows. */
LIFE_INLINE void fill(window *cells, int v, life_vec rows, uint64_t *live) {
    cells->vectors[v] = rows;
    *live |= life_nonzero_words(rows) << v * LIFE_VEC_WORDS;
}

void LIFE_PER_ISA(life_step_window)(const life_circuits *circuits, bool odd, unsigned generations,
                                    const life_clip *clip, life_block *block) {
    window cells;
    uint64_t live = 0;
    for (int v = 0; v < WINDOW_VECTORS; v++)
        fill(&cells, v, life_vec_load(block->rows + v * LIFE_VEC_WORDS), &live);
    advance(circuits, odd, (int)generations, clip, &cells, LIFE_BLOCK_SIDE, live);
    memcpy(block, cells.rows, sizeof *block);
}

LIFE_INLINE life_vec tile_rows(const life_tile *tile, int v) {
    return life_vec_load(tile->rows + v * LIFE_VEC_WORDS);
}

LIFE_INLINE life_vec joined_rows(const life_tile *const three[3], int v) {
    return tile_rows(three[0], v) >> LIFE_TILE_SIDE | tile_rows(three[1], v) |
           tile_rows(three[2], v) << LIFE_TILE_SIDE;
}

LIFE_INLINE int clamped(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

void LIFE_PER_ISA(life_step_tile)(const life_stride *stride,
                                  const life_tile *const around[LIFE_DIRECTIONS], uint64_t stirred,
                                  life_tile *next, life_changes *changes) {
    int generations = (int)stride->generations;
    int top = __builtin_ctzll(stirred) - LIFE_HALO - generations;
    int bottom = 63 - __builtin_clzll(stirred) - LIFE_HALO + generations;
    int first = clamped(top, 0, LIFE_TILE_SIDE - 1) / LIFE_VEC_WORDS;
    int end = clamped(bottom, 0, LIFE_TILE_SIDE - 1) / LIFE_VEC_WORDS + 1;
    int margin = (generations + LIFE_VEC_WORDS - 1) / LIFE_VEC_WORDS;

    window cells;
    uint64_t live = 0;
    int filled = 0, v = first - margin;
    for (; v < 0; v++) fill(&cells, filled++, joined_rows(around, TILE_VECTORS + v), &live);
    for (; v < end + margin && v < TILE_VECTORS; v++)
        fill(&cells, filled++, joined_rows(around + 3, v), &live);
    for (; v < end + margin; v++)
        fill(&cells, filled++, joined_rows(around + 6, v - TILE_VECTORS), &live);
    advance(stride->circuits, stride->odd, generations, NULL, &cells, filled * LIFE_VEC_WORDS,
            live);

    const uint64_t columns = (UINT64_MAX >> 2 * LIFE_HALO) << LIFE_HALO;
    const uint64_t west = life_western_columns(stride->reach);
    const uint64_t east = west << (LIFE_TILE_SIDE - stride->reach);
    const uint64_t *result = cells.rows + margin * LIFE_VEC_WORDS - generations;
    const life_tile *before = around[LIFE_ITSELF];
    life_changes seen = {{0}};
    for (v = first; v < end; v++, result += LIFE_VEC_WORDS) {
        life_vec rows = life_vec_load(result) & columns, changed = rows ^ tile_rows(before, v);
        life_vec_store(next->rows + v * LIFE_VEC_WORDS, rows);
        seen.rows[0] |= life_nonzero_words(changed & west) << v * LIFE_VEC_WORDS;
        seen.rows[1] |= life_nonzero_words(changed) << v * LIFE_VEC_WORDS;
        seen.rows[2] |= life_nonzero_words(changed & east) << v * LIFE_VEC_WORDS;
    }
    *changes = seen;
}

void LIFE_PER_ISA(life_step_leaves)(const life_circuits *circuits, bool odd, unsigned generations,
                                    const life_leaf *const leaves[16], life_leaf middle[4]) {
    window cells;
    uint64_t live = 0;
#pragma GCC unroll 16
    for (int v = 0; v < WINDOW_VECTORS; v++) {
        const life_leaf *const *four = leaves + v / LEAF_VECTORS * 4;
        int row = v % LEAF_VECTORS * LIFE_VEC_WORDS;
        fill(&cells, v,
             life_widen(four[0]->rows + row) | life_widen(four[1]->rows + row) << 16 |
                 life_widen(four[2]->rows + row) << 32 | life_widen(four[3]->rows + row) << 48,
             &live);
    }
    advance(circuits, odd, (int)generations, NULL, &cells, LIFE_BLOCK_SIDE, live);
    const uint64_t *result = cells.rows + LIFE_LEAF_SIDE - generations;
    for (int v = 0; v < 2 * LEAF_VECTORS; v++) {
        life_leaf *two = middle + v / LEAF_VECTORS * 2;
        int row = v % LEAF_VECTORS * LIFE_VEC_WORDS;
        life_narrow_middle(life_vec_load(result + v * LIFE_VEC_WORDS), two[0].rows + row,
                           two[1].rows + row);
    }
}
