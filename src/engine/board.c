/* Dense engine: one bit a cell, at a cost that follows the area and not the cells.
 *
 * The board is the very blocks that a reader filled, so it is never held twice. It is stepped in
 * one of two ways. A sweep (board_sweep.c) does up to 64 generations for one trip through memory,
 * in a layout that needs no shifts, but pays to enter that layout. A step (board_step.c) does one
 * generation on the blocks as they are, and serves few generations, small boards and twisted edges.
 */
#include "engine/board.h"

#include "cells/blocks.h"

static int64_t blocks_along(int64_t cells) { return life_block_of(cells + 63); }

double life_board_blocks(const life_surface *surface) {
    return (double)blocks_along(surface->width) * (double)blocks_along(surface->height);
}

life_status life_board_open(life_board *board, life_rig *rig, life_cells *blocks, life_error *err) {
    const life_surface *surface = &rig->surface;
    double missing = life_board_blocks(surface) - (double)life_blocks_count(blocks);
    double bytes = missing * sizeof(life_block);
    if (bytes > (double)(SIZE_MAX / 4) ||
        (bytes > 0 && !life_budget_allows(rig->budget, (uint64_t)bytes)))
        return life_fail(err, LIFE_ERR_MEMORY,
                         "out of memory: the board engine needs %.1f MiB more for this grid, and "
                         "the limit is %.1f MiB",
                         bytes / (1 << 20), (double)life_budget_limit(rig->budget) / (1 << 20));
    life_board made = {.rig = rig,
                       .width = (size_t)surface->width,
                       .height = (size_t)surface->height,
                       .across = (size_t)blocks_along(surface->width),
                       .down = (size_t)blocks_along(surface->height)};
    made.blocks = life_alloc(rig->budget, made.across * made.down, sizeof *made.blocks);
    if (!made.blocks) return life_no_memory(rig->budget, err);
    for (size_t by = 0; by < made.down; by++)
        for (size_t bx = 0; bx < made.across; bx++) {
            life_block *block = life_blocks_at(blocks, (int64_t)bx, (int64_t)by);
            if (!block) {
                life_release(made.blocks);
                return life_no_memory(rig->budget, err);
            }
            made.blocks[by * made.across + bx] = block;
        }
    *board = made;
    return LIFE_OK;
}

void life_board_close(life_board *board) {
    life_release(board->blocks);
    life_release(board->scratch);
    *board = (life_board){0};
}

bool life_board_reserve(life_board *board, size_t bytes) {
    if (bytes <= board->scratch_bytes) return true;
    life_release(board->scratch);
    board->scratch = life_alloc(board->rig->budget, 1, bytes);
    board->scratch_bytes = board->scratch ? bytes : 0;
    return board->scratch != NULL;
}

/* Roughly the vector operations that the rule takes. */
static double rule_cost(const life_rig *rig) {
    static const double by_kind[] = {
        [LIFE_CONWAY] = 12, [LIFE_BY_COUNT] = 30, [LIFE_BY_SHAPE] = 120, [LIFE_BY_TABLE] = 150};
    return by_kind[rig->circuits.by_parity[0].kind];
}

/* Compares the two ways by their vector operations for one generation. */
static bool sweep_pays(const life_board *board, unsigned generations) {
    const life_rig *rig = board->rig;
    if (generations < 2 || board->across < 2 || life_surface_is_twisted(&rig->surface))
        return false;
    double depth = (double)life_sweep_depth(rig->kernel, board->height);
    double rule = rule_cost(rig);
    double sweep = ((double)board->across + 2) * (depth * (rule + 100.0 / generations) + 14);
    double step =
        (double)board->across * (double)board->down / rig->kernel->vector_words * (rule + 36);
    return sweep < step;
}

uint64_t life_board_stride(const life_board *board) {
    /* A stride should take well under a second, so that a run can be stopped. */
    double work = (double)board->across * (double)board->down / board->rig->kernel->vector_words *
                  rule_cost(board->rig);
    unsigned stride = LIFE_SWEEP_GENERATIONS;
    while (stride > 1 && work * stride > (1 << 26) * (double)life_pool_size(board->rig->pool))
        stride /= 2;
    return sweep_pays(board, stride) ? stride : 1;
}

life_status life_board_advance(life_board *board, bool odd, uint64_t count, uint64_t *done,
                               life_error *err) {
    for (*done = 0; *done < count;) {
        uint64_t left = count - *done;
        unsigned batch = left < LIFE_SWEEP_GENERATIONS ? (unsigned)left : LIFE_SWEEP_GENERATIONS;
        if (sweep_pays(board, batch) && life_board_sweep(board, odd != *done % 2, batch)) {
            *done += batch;
            continue;
        }
        for (; batch > 0; batch--, ++*done)
            if (!life_board_step(board, odd != *done % 2))
                return life_no_memory(board->rig->budget, err);
    }
    return LIFE_OK;
}
