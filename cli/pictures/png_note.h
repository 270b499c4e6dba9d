/* The text chunk with which our own PNG files say how their pixels stand for cells:
 *     size=960x416 scale=8 grid=1 alive=14213d dead=ffffff kind=pattern x=-3 y=-3 gen=0 rule=B3/S23
 * A picture of part of a world ends before `kind`. A density map has `scale=0`. */
#ifndef LIFE_CLI_PICTURES_PNG_NOTE_H
#define LIFE_CLI_PICTURES_PNG_NOTE_H

#include "pictures/picture.h"

#define PNG_NOTE_KEYWORD "life"

typedef struct png_note {
    uint32_t width, height, scale;
    bool grid;
    uint32_t alive, dead;
    bool is_matrix;
    const char *x, *y, *generation, *rule; /* all NULL for part of a world */
} png_note;

/* The text is for free(). */
life_status png_note_write(const picture *image, const life_world *world, char **text,
                           life_error *err);

/* The note points into `text`, which is changed. False if that is malformed. */
bool png_note_read(char *text, png_note *note);

/* Loads the cells as the world that the note describes, as if from a file of it. */
life_status png_note_load(const png_note *note, const life_matrix *cells,
                          const life_options *options, life_world **world, life_error *err);

#endif
