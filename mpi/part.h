/* One rank's rows and their halo, as an ordinary world with the board's own kind of edges.
 *
 * Where that world ends and the board does not, wrong cells creep in by a row each generation, so
 * a halo of depth d keeps the owned rows right for d generations. At a dead edge there is no halo:
 * the world's edge is the board's. */
#ifndef LIFE_MPI_PART_H
#define LIFE_MPI_PART_H

#include "host.h"
#include "layout.h"

enum { RULE_SIZE = 512 };

/* All that a rank needs to know of a board but its cells. */
typedef struct board_plan {
    board_layout layout;
    char rule[RULE_SIZE];   /* without a grid */
    bool is_matrix, is_odd; /* under B0 these decide what a cell means */
    allowance wanted;
} board_plan;

typedef struct board_part {
    board_layout layout;
    row_span owned, held;
    life_world *world; /* NULL if it owns no rows */
    uint32_t threads;
    uint8_t *piece; /* room for piece_rows() rows */
} board_part;

/* The part is to be closed even after a failure. */
life_status part_open(board_part *part, const board_plan *plan, allowance share, life_error *err);
void part_close(board_part *part);

/* The start of `rows` that fits the piece. */
row_span part_piece_of(const board_part *part, row_span rows);

/* Copy rows of the board, packed as in binary PBM, from or to the part. */
life_status part_get(const board_part *part, row_span rows, void *bits, life_error *err);
life_status part_set(board_part *part, row_span rows, void *bits, life_error *err);

/* The same for a world that is the whole board. */
life_status whole_get(const life_world *whole, row_span rows, void *bits, life_error *err);
life_status whole_set(life_world *whole, row_span rows, void *bits, life_error *err);

/* Sets only `width` columns, from `left` on. */
life_status part_set_columns(board_part *part, row_span rows, int64_t left, int64_t width,
                             void *bits, life_error *err);

/* Fills the part with its rows of a soup as large as the board. */
life_status part_pour(board_part *part, const life_soup *soup, life_error *err);

/* Of the owned rows, with bounds from the board's corner. Empties the halo. */
life_status part_measure(board_part *part, uint64_t *population, life_rect *bounds,
                         life_error *err);

#endif
