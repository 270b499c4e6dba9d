/* How a board is cut into parts: runs of whole rows, in the order of the ranks, that differ by at
 * most one row. Ranks past the last row have none. Rows count from the top of the board. */
#ifndef LIFE_MPI_LAYOUT_H
#define LIFE_MPI_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct row_span {
    int64_t first, end;
} row_span;

typedef struct board_layout {
    int64_t width, height; /* both 0 if there are no cells */
    int64_t halo_depth;
    int ranks;
    bool wraps;
} board_layout;

static inline int64_t span_rows(row_span rows) { return rows.end - rows.first; }
static inline size_t row_bytes(int64_t width) { return (size_t)(width + 7) / 8; }

/* Has no rows if they do not overlap. */
row_span span_overlap(row_span a, row_span b);

row_span layout_owned(const board_layout *layout, int rank);

/* The owned rows and the halo. On a torus they may start above row 0 or end below the last. */
row_span layout_held(const board_layout *layout, int rank);

/* The longest run from the held row `first` to at most `end` that stands for rows of one rank. */
typedef struct row_source {
    int rank;
    row_span rows; /* on the board */
} row_source;

row_source layout_source(const board_layout *layout, int64_t first, int64_t end);

#endif
