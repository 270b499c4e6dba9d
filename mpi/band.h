/* Between the parts of a band, which lie side by side, and the whole rows that a file has. */
#ifndef LIFE_MPI_BAND_H
#define LIFE_MPI_BAND_H

#include "part.h"

/* Reads or writes some whole rows of the image. */
typedef life_status band_file_fn(void *user, cell_box rows, uint8_t *bytes, life_error *err);

/* Moves the cells of `image` to or from the file. Every rank calls this, and gets the same answer.
 * The image lies within the board, and is all of it if it is written. */
life_status band_move(board_part *part, cell_box image, bool is_written, band_file_fn *use_file,
                      void *user, life_error *err);

#endif
