/* Pictures as one more kind of input and output of every command. */
#ifndef LIFE_CLI_PICTURES_HOOKS_H
#define LIFE_CLI_PICTURES_HOOKS_H

#include "life.h"

typedef enum picture_format { PICTURE_NONE, PICTURE_PNG, PICTURE_SVG, PICTURE_GIF } picture_format;

/* The format with this name, or that this path's extension names, in any case. */
picture_format picture_format_named(const char *name);
picture_format picture_format_of_path(const char *path);

enum { PNG_SIGNATURE_SIZE = 8 };

/* Whether an input that starts with these bytes is a PNG. */
bool is_png(const void *start, size_t count);

/* Like life_load_stream(), for a PNG of two colours. */
life_status load_png(life_read_fn *read, void *user, const char *name, const life_options *options,
                     life_world **world, life_error *err);

/* Draws a result with every cell, as far as a picture can hold them, and else as a density map.
 * A `path` of NULL or "-" is standard output. */
life_status save_picture(const life_world *world, const char *path, picture_format format,
                         life_error *err);

#endif
