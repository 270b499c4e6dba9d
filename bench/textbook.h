#ifndef LIFE_BENCH_TEXTBOOK_H
#define LIFE_BENCH_TEXTBOOK_H

/* The usual in-place solution: count eight neighbours, and keep the next state in a second bit. */
void textbook_step(int *cells, int height, int width);

#endif
