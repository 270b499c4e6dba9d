/* LeetCode 289's first example, through the library's gameOfLife(). */
#include <life_leetcode.h>

#include <stdio.h>

int main(void) {
    int cells[4][3] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
    int *board[] = {cells[0], cells[1], cells[2], cells[3]};
    int widths[] = {3, 3, 3, 3};

    gameOfLife(board, 4, widths);

    for (int y = 0; y < 4; y++) printf("%d %d %d\n", board[y][0], board[y][1], board[y][2]);
    return 0;
}
