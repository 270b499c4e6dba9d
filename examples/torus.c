/* Steps an array of your own in place: a glider crosses the corner of a wrapped board. */
#include <life.h>

#include <stdio.h>

enum { HEIGHT = 5, WIDTH = 8 };

int main(void) {
    unsigned char cells[HEIGHT][WIDTH] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    life_matrix matrix = life_matrix_of(cells, LIFE_CELL_INT8, HEIGHT, WIDTH);
    life_options options = life_default_options();
    options.edges = LIFE_EDGES_WRAP;

    life_error err;
    if (life_matrix_step(&matrix, 156, &options, NULL, &err) != LIFE_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) putchar(cells[y][x] ? 'O' : '.');
        putchar('\n');
    }
    return 0;
}
