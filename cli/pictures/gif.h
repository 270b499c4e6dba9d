/* Animated GIF, through giflib. */
#ifndef LIFE_CLI_PICTURES_GIF_H
#define LIFE_CLI_PICTURES_GIF_H

#include "pictures/picture.h"

typedef struct gif_writer {
    struct GifFileType *file;
    const picture *image;
    int delay; /* in hundredths of a second */
    bool has_frames;
    uint8_t *shown; /* the inks of the last frame */
    uint8_t *rows;  /* room for one row of the image as it is, and one as it was */
} gif_writer;

/* The animation loops for ever. Call gif_end() even after a failure. */
life_status gif_start(gif_writer *gif, const picture *image, int delay, outlet *out,
                      life_error *err);

/* Adds what the picture holds now. */
life_status gif_add_frame(gif_writer *gif, life_error *err);
void gif_end(gif_writer *gif);

#endif
