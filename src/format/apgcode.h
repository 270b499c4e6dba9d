/* The body of an apgcode: what follows the underscore. Nothing here allocates. */
#ifndef LIFE_FORMAT_APGCODE_H
#define LIFE_FORMAT_APGCODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A character stands for one column of a strip this many rows high, top cell in bit 0. */
enum { LIFE_APGCODE_STRIP = 5 };

/* Encodes one phase in one orientation. Bit i of rows[y * words_per_row + k] is the cell
 * (64 k + i, y). The caller puts the live box's corner at (0,0), and gives its height.
 * Like snprintf(), it returns the whole length and writes at most `capacity` bytes, the last a
 * zero. No cells give "0". */
size_t life_apgcode_encode(const uint64_t *rows, size_t words_per_row, size_t height, char *body,
                           size_t capacity);

/* Encodes cells that are not at hand as a bitmap. Start from {.body = ..., .capacity = ...}. */
typedef struct life_apgcode_encoder {
    char *body;
    size_t capacity;
    size_t length; /* may pass the capacity; no zero byte is written */
    uint64_t strip, x;
} life_apgcode_encoder;

/* Adds the non-zero `column` at `x` in `strip`. Columns come in reading order. */
void life_apgcode_add_column(life_apgcode_encoder *encoder, uint64_t strip, uint64_t x,
                             unsigned column);

/* Decodes a character at a time. Start from {0}. */
typedef struct life_apgcode_decoder {
    uint64_t x, y; /* the top cell of the column just decoded */
    uint64_t next_x;
    bool in_gap; /* a 'y' awaits its length, so the body cannot end here */
} life_apgcode_decoder;

/* Returns the cells of the column at (x,y), 0 if the character adds none, or -1 if it is bad. */
int life_apgcode_decode(life_apgcode_decoder *decoder, char character);

#endif
