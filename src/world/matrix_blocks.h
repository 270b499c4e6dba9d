/* A caller's life_matrix, checked, and read or written as 64x64 blocks. Nothing here allocates. */
#ifndef LIFE_WORLD_MATRIX_BLOCKS_H
#define LIFE_WORLD_MATRIX_BLOCKS_H

#include "cells/cells.h"
#include "kernel/matrix.h"

/* A matrix with every default filled in. Neither side exceeds LIFE_COORD_MAX. */
typedef struct life_matrix_view {
    size_t height, width;
    life_cell_type type;
    uint8_t *cells;   /* NULL if `rows` is given */
    const void *rows; /* NULL if `cells` is given */
    ptrdiff_t offset; /* from `cells` or a row's pointer to the first cell */
    ptrdiff_t row_stride, column_stride;
    const life_cell_codec *codec;
} life_matrix_view;

/* Checks `matrix`, which may be NULL; if it is to be `written`, also that no cells overlap.
 * Failure is LIFE_ERR_ARGUMENT. */
life_status life_matrix_view_open(const life_matrix *matrix, bool written, life_matrix_view *view,
                                  life_error *err);

/* Copy the 64x64 window whose top-left is column x of row y. The window may hang over any edge:
 * what lies outside the matrix reads as dead and is not written. */
void life_matrix_read_block(const life_matrix_view *view, int64_t x, int64_t y, life_block *block);
void life_matrix_write_block(const life_matrix_view *view, int64_t x, int64_t y,
                             const life_block *block);

#endif
