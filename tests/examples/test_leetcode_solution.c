/* examples/leetcode_solution.c against the oracle. */
#include "support/testing.h"

enum { SIDE = 25 };

void gameOfLife(int **board, int boardSize, int *boardColSize);

static void every_size_that_leetcode_allows(void **state) {
    (void)state;
    oracle_rule life = oracle_totalistic("3", "23");
    int cells[SIDE][SIDE], *rows[SIDE], widths[SIDE];
    for (int height = 1; height <= SIDE; height++)
        for (int width = 1; width <= SIDE; width++) {
            grid board = random_grid(width, height, 45);
            for (int y = 0; y < height; y++) {
                rows[y] = cells[y];
                widths[y] = width;
                for (int x = 0; x < width; x++) cells[y][x] = *grid_at(&board, x, y);
            }
            gameOfLife(rows, height, widths);
            oracle_step(&board, &life, DEAD_EDGES, 1);
            for (int y = 0; y < height; y++)
                for (int x = 0; x < width; x++)
                    assert_int_equal(cells[y][x], *grid_at(&board, x, y));
            grid_free(&board);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_size_that_leetcode_allows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
