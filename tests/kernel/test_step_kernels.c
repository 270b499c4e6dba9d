/* Each entry of the kernel's table against the oracle, with no engine between them. */
#include "kernel/kernel.h"
#include "support/rules.h"

#include <stdlib.h>

static const life_kernel *kernel;

typedef struct trial {
    oracle_rule rule;
    life_circuits circuits;
} trial;

static trial trial_of(int round) {
    trial made = {.rule = rule_of_round(round).oracle};
    life_table tables[2] = {{{0}}};
    for (unsigned i = 0; i < 512; i++)
        tables[0].bits[i / 64] |= (uint64_t)made.rule.next[i] << i % 64;
    tables[1] = tables[0];
    life_circuits_build(tables, &made.circuits);
    return made;
}

static uint64_t bits_at(const grid *board, int x, int y, int count) {
    uint64_t word = 0;
    for (int i = 0; i < count; i++)
        if (x + i >= 0 && x + i < board->width) word |= (uint64_t)*grid_at(board, x + i, y) << i;
    return word;
}

/* Kernels skip empty rows, so some are left at the top and bottom. */
static grid random_band(int side) {
    grid board = random_grid(side, side, 40);
    int first = random_between(0, side - 1), last = random_between(first, 2 * side);
    for (int y = 0; y < side; y++)
        if (y < first || y > last) memset(grid_at(&board, 0, y), 0, (size_t)side);
    return board;
}

static void rows_of_every_length(void **state) {
    (void)state;
    enum { LONGEST = 70, ROOM = 3 * LIFE_ROW_ROUNDING };
    for (int words = 1; words <= LONGEST; words++) {
        trial test = trial_of(words);
        grid board = random_grid(64 * (words + 2), 3, 40);
        uint64_t rows[3][ROOM + 2] = {{0}}, next[ROOM];
        for (int y = 0; y < 3; y++)
            for (int i = 0; i < words + 2; i++) rows[y][i] = bits_at(&board, 64 * i, y, 64);
        kernel->step_row(test.circuits.by_parity, rows[0] + 1, rows[1] + 1, rows[2] + 1, next,
                         (size_t)words);
        oracle_step(&board, &test.rule, DEAD_EDGES, 1);
        for (int i = 0; i < words; i++)
            assert_int_equal(next[i], bits_at(&board, 64 * (i + 1), 1, 64));
        grid_free(&board);
    }
}

static void blocks(void **state) {
    (void)state;
    for (int round = 0; round < 30; round++) {
        trial test = trial_of(round);
        grid board = random_grid(3 * 64, 66, 40);
        life_column columns[3] = {{{0}}};
        life_block next;
        for (int i = 0; i < 3; i++)
            for (int y = 0; y < 66; y++)
                columns[i].rows[LIFE_COLUMN_PAD - 1 + y] = bits_at(&board, 64 * i, y, 64);
        kernel->step_block(test.circuits.by_parity, &columns[1], &next);
        oracle_step(&board, &test.rule, DEAD_EDGES, 1);
        for (int y = 0; y < 64; y++) assert_int_equal(next.rows[y], bits_at(&board, 64, y + 1, 64));
        grid_free(&board);
    }
}

static void windows(void **state) {
    (void)state;
    for (int round = 0; round < 31 * RULE_KINDS; round++) {
        trial test = trial_of(round);
        int generations = 1 + round / RULE_KINDS, inner = 64 - 2 * generations;
        grid board = random_band(64);
        life_block window;
        for (int y = 0; y < 64; y++) window.rows[y] = bits_at(&board, 0, y, 64);
        kernel->step_window(&test.circuits, false, (unsigned)generations, NULL, &window);
        oracle_step(&board, &test.rule, DEAD_EDGES, generations);
        for (int y = 0; y < inner; y++)
            assert_int_equal(window.rows[y] << generations >> 2 * generations,
                             bits_at(&board, generations, generations + y, inner));
        grid_free(&board);
    }
}

static void tiles_and_where_they_changed(void **state) {
    (void)state;
    enum { SIDE = LIFE_TILE_SIDE };
    for (int round = 0; round < 3 * LIFE_HALO * RULE_KINDS; round++) {
        trial test = trial_of(round);
        int generations = 1 + round / RULE_KINDS % LIFE_HALO;
        grid board = random_band(3 * SIDE);
        life_tile tiles[LIFE_DIRECTIONS], next;
        const life_tile *around[LIFE_DIRECTIONS];
        for (int d = 0; d < LIFE_DIRECTIONS; d++) {
            around[d] = &tiles[d];
            for (int y = 0; y < SIDE; y++)
                tiles[d].rows[y] = bits_at(&board, d % 3 * SIDE, d / 3 * SIDE + y, SIDE)
                                   << LIFE_HALO;
        }
        const life_stride stride = {&test.circuits, false, (unsigned)generations, LIFE_HALO};
        int top = random_between(0, 63), bottom = random_between(top, 63);
        life_changes seen;
        next = tiles[LIFE_ITSELF];
        kernel->step_tile(&stride, around, UINT64_C(1) << top | UINT64_C(1) << bottom, &next,
                          &seen);
        oracle_step(&board, &test.rule, DEAD_EDGES, generations);
        for (int y = 0; y < SIDE; y++) {
            uint64_t changed = (next.rows[y] ^ tiles[LIFE_ITSELF].rows[y]) >> LIFE_HALO;
            int row = y + LIFE_HALO;
            if (changed || (row >= top - generations && row <= bottom + generations))
                assert_int_equal(next.rows[y], bits_at(&board, SIDE, SIDE + y, SIDE) << LIFE_HALO);
            assert_int_equal(seen.rows[0] >> y & 1, (changed & 0xff) != 0);
            assert_int_equal(seen.rows[1] >> y & 1, changed != 0);
            assert_int_equal(seen.rows[2] >> y & 1, changed >> (SIDE - LIFE_HALO) != 0);
        }
        grid_free(&board);
    }
}

static void leaves(void **state) {
    (void)state;
    for (int round = 0; round < 20 * RULE_KINDS; round++) {
        trial test = trial_of(round);
        int generations = 1 << round % 5;
        grid board = random_band(64);
        life_leaf given[16], middle[4];
        const life_leaf *sources[16];
        for (int i = 0; i < 16; i++) {
            sources[i] = &given[i];
            for (int y = 0; y < 16; y++)
                given[i].rows[y] = (uint16_t)bits_at(&board, i % 4 * 16, i / 4 * 16 + y, 16);
        }
        kernel->step_leaves(&test.circuits, false, (unsigned)generations, sources, middle);
        oracle_step(&board, &test.rule, DEAD_EDGES, generations);
        for (int i = 0; i < 4; i++)
            for (int y = 0; y < 16; y++)
                assert_int_equal(middle[i].rows[y],
                                 bits_at(&board, 16 + i % 2 * 16, 16 + i / 2 * 16 + y, 16));
        grid_free(&board);
    }
}

/* The sides are dead. The top and bottom wrap if `wraps`, which the oracle sees as a torus with a
 * dead column that is cleared at every generation. */
static void check_sweep(int round, int height, int generations, bool wraps) {
    enum { WIDTH = 70 };
    trial test = trial_of(round);
    grid start = random_grid(WIDTH + 1, height, 40);
    for (int y = 0; y < height; y++) *grid_at(&start, WIDTH, y) = 0;
    grid end = grid_copy(&start);
    for (int g = 0; g < generations; g++) {
        oracle_step(&end, &test.rule, wraps ? WRAPPED_EDGES : DEAD_EDGES, 1);
        for (int y = 0; y < height; y++) *grid_at(&end, WIDTH, y) = 0;
    }
    size_t depth = life_sweep_depth(kernel, (size_t)height);
    size_t bytes = (life_sweep_words(kernel, depth) + 7) / 8 * 64;
    life_sweep sweep = {&test.circuits, false, wraps,
                        (size_t)height, depth, aligned_alloc(64, bytes)};
    uint64_t *band = calloc(depth * kernel->vector_words * 64, sizeof *band);
    if (!band || !sweep.scratch) abort();
    memset(sweep.scratch, 0, bytes);
    for (int x = generations - 64; x - generations < WIDTH; x += 64) {
        for (int y = 0; y < height; y++) band[y] = bits_at(&start, x, y, 64);
        kernel->sweep(&sweep, (unsigned)generations, (const int64_t[]){-1 - x, WIDTH - x}, band);
        int left = x - generations, count = WIDTH - left < 64 ? WIDTH - left : 64;
        for (int y = 0; y < height && left >= 0; y++)
            assert_int_equal(band[y] & UINT64_MAX >> (64 - count), bits_at(&end, left, y, count));
    }
    free(band);
    free(sweep.scratch);
    grid_free(&start);
    grid_free(&end);
}

static void sweeps_around_each_depth(void **state) {
    (void)state;
    int pair = 128 * (int)kernel->vector_words, round = 0;
    const int heights[] = {1, 2, 3, 63, 129, pair - 1, pair, pair + 1, 2 * pair, 2 * pair + 2};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        for (int wraps = 0; wraps < 2; wraps++, round++)
            check_sweep(round, heights[i], heights[i] < 200 ? 64 - wraps : random_between(2, 9),
                        wraps);
}

static int pick_kernel(void **state) {
    (void)state;
    return life_kernel_pick(&kernel, NULL) != LIFE_OK;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_of_every_length),
        cmocka_unit_test(blocks),
        cmocka_unit_test(windows),
        cmocka_unit_test(tiles_and_where_they_changed),
        cmocka_unit_test(leaves),
        cmocka_unit_test(sweeps_around_each_depth),
    };
    return cmocka_run_group_tests(tests, pick_kernel, NULL);
}
