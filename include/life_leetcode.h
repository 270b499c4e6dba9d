/* LeetCode 289, "Game of Life", with that problem's own C signature. Link with liblife. */
#ifndef LIFE_LEETCODE_H
#define LIFE_LEETCODE_H

#include "life.h"

/* Advances the board one generation in place, with dead cells outside it. Allocates nothing.
 * The signature has no room for an error, so a board whose rows differ in length, overlap or are
 * NULL is left as it is. life_matrix_step() does the same job and says what is wrong. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the problem fixes the signature */
static inline void gameOfLife(int **board, int boardSize, int *boardColSize) {
    if (boardSize <= 0 || !boardColSize || boardColSize[0] <= 0) return;
    for (int y = 1; y < boardSize; y++)
        if (boardColSize[y] != boardColSize[0]) return;
    life_matrix matrix =
        life_matrix_of_rows(board, LIFE_CELL_INT32, (size_t)boardSize, (size_t)boardColSize[0]);
    (void)life_matrix_step(&matrix, 1, NULL, NULL, NULL);
}

#endif
