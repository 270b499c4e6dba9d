#include "textbook.h"

static int neighbours(const int *cells, int height, int width, int y, int x) {
    int count = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (row >= 0 && row < height && column >= 0 && column < width)
                count += cells[row * width + column] & 1;
    return count - (cells[y * width + x] & 1);
}

void textbook_step(int *cells, int height, int width) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int count = neighbours(cells, height, width, y, x), *cell = &cells[y * width + x];
            *cell |= ((count | *cell) == 3) << 1;
        }
    for (int i = 0; i < height * width; i++) cells[i] >>= 1;
}
