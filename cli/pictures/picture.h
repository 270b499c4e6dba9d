/* A world laid out as an image: which cells it shows, how large, and in what colours. */
#ifndef LIFE_CLI_PICTURES_PICTURE_H
#define LIFE_CLI_PICTURES_PICTURE_H

#include "life.h"
#include "pictures/hooks.h"
#include "pictures/outlet.h"
#include "pictures/theme.h"

/* What the user asked for. A size of 0 leaves the choice to picture_plan(). */
typedef struct picture_wishes {
    picture_format format;
    theme colours;
    uint32_t max_width, max_height; /* of the image */
    uint32_t scale;                 /* pixels to a cell's side */
    uint32_t zoom;                  /* or else 2^zoom cells to a pixel's side */
    bool area_is_exact;             /* it was chosen by the user, so it gets no margin */
    bool no_grid;
    bool is_bitmap;  /* do not magnify */
    bool every_cell; /* prefer a very large image to a density map */
} picture_wishes;

/* The palette's first entries at zoom 0. In a density map the index is life_render()'s shade. */
enum { INK_DEAD, INK_ALIVE, INK_GRID, MAX_INKS = 256 };

typedef struct picture {
    life_view *view;
    uint32_t scale;         /* image pixels to the side of one of the view's */
    uint32_t width, height; /* of the image */
    bool grid;              /* the last row and column of each cell's square are a line */
    bool is_whole;          /* it shows all of the world */
    theme colours;
    uint32_t palette[MAX_INKS];
    unsigned ink_count;
    uint8_t *inks; /* one for each of the view's pixels */
} picture;

/* Lays out `area` of a world like this one. Clear the picture even after a failure. */
life_status picture_plan(const life_world *world, const life_rect_text *area,
                         const picture_wishes *wishes, picture *image, life_error *err);
void picture_clear(picture *image);

/* Fills the inks. */
life_status picture_draw(picture *image, const life_world *world, life_error *err);

/* Spreads a density map's colours over the shades up to `densest`. A soup reaches the usual one. */
enum { USUAL_DENSEST_SHADE = 200 };
void picture_set_palette(picture *image, uint8_t densest);

/* The inks of one row of the image. */
void picture_row(const picture *image, uint32_t y, uint8_t *row);

/* Draws one generation and writes it. `area` is NULL for the whole world. */
life_status picture_save(const life_world *world, const life_rect_text *area,
                         const picture_wishes *wishes, const char *path, life_error *err);

/* Tells the user if the picture cannot show single cells. */
void picture_explain_zoom(const picture *image);

life_status write_png(const picture *image, const life_world *world, outlet *out, life_error *err);
life_status write_svg(const picture *image, const life_world *world, outlet *out, life_error *err);

#endif
