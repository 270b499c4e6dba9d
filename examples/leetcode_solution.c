/* LeetCode 289, "Game of Life". This file needs no library: paste it as it is.
 *
 * Bit 0 of a cell is its present state, and bit 1 takes its next, so neighbours still see the
 * present. A window of three column sums slides along each row, so a cell costs three reads and
 * not nine. O(mn) time, O(1) space. */
void gameOfLife(int **board, int boardSize, int *boardColSize);

static int column_sum(int **board, int height, int x, int y) {
    int sum = board[y][x] & 1;
    if (y > 0) sum += board[y - 1][x] & 1;
    if (y + 1 < height) sum += board[y + 1][x] & 1;
    return sum;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the problem fixes the signature */
void gameOfLife(int **board, int boardSize, int *boardColSize) {
    if (boardSize == 0 || boardColSize[0] == 0) return;
    int width = boardColSize[0];
    for (int y = 0; y < boardSize; y++) {
        int left = 0, middle = column_sum(board, boardSize, 0, y);
        for (int x = 0; x < width; x++) {
            int right = x + 1 < width ? column_sum(board, boardSize, x + 1, y) : 0;
            int square = left + middle + right; /* the cell itself is counted too */
            if (square == 3 || (square == 4 && board[y][x] == 1)) board[y][x] |= 2;
            left = middle;
            middle = right;
        }
    }
    for (int y = 0; y < boardSize; y++)
        for (int x = 0; x < width; x++) board[y][x] >>= 1;
}
