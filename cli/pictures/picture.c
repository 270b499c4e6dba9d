#include "pictures/picture.h"

#include "pictures/failure.h"
#include "pictures/gif.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

picture_format picture_format_named(const char *name) {
    static const char *const names[] = {
        [PICTURE_PNG] = "png", [PICTURE_SVG] = "svg", [PICTURE_GIF] = "gif"};
    for (picture_format format = PICTURE_PNG; name && format <= PICTURE_GIF; format++) {
        if (strcasecmp(name, names[format]) == 0) return format;
    }
    return PICTURE_NONE;
}

picture_format picture_format_of_path(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot ? picture_format_named(dot + 1) : PICTURE_NONE;
}

void picture_clear(picture *image) {
    life_free(image->view);
    free(image->inks);
    *image = (picture){0};
}

static size_t ink_total(const picture *image) {
    return (size_t)image->view->width * image->view->height;
}

life_status picture_draw(picture *image, const life_world *world, life_error *err) {
    PICTURE_TRY(life_render(world, image->view, image->inks, err));
    if (image->view->zoom > 0) return LIFE_OK;
    uint8_t *inks = image->inks;
    for (size_t i = 0, total = ink_total(image); i < total; i++) inks[i] &= INK_ALIVE;
    return LIFE_OK;
}

void picture_set_palette(picture *image, uint8_t densest) {
    image->palette[INK_DEAD] = image->colours.dead;
    if (image->view->zoom == 0) {
        image->palette[INK_ALIVE] = image->colours.alive;
        image->palette[INK_GRID] = theme_grid(&image->colours);
        image->ink_count = image->grid ? 3 : 2;
        return;
    }
    image->ink_count = MAX_INKS;
    for (int shade = 1; shade < MAX_INKS; shade++) {
        image->palette[shade] = theme_ramp(&image->colours, (double)shade / densest);
    }
}

static uint8_t densest_shade(const picture *image) {
    uint8_t densest = 1;
    for (size_t i = 0, total = ink_total(image); i < total; i++) {
        if (image->inks[i] > densest) densest = image->inks[i];
    }
    return densest;
}

void picture_row(const picture *image, uint32_t y, uint8_t *row) {
    size_t scale = image->scale;
    const uint8_t *inks = image->inks + y / scale * image->view->width;
    if (scale == 1) {
        memcpy(row, inks, image->width);
    } else if (image->grid && y % scale == scale - 1) {
        memset(row, INK_GRID, image->width);
    } else {
        for (size_t x = 0; x < image->view->width; x++) {
            memset(row + x * scale, inks[x], scale);
            if (image->grid) row[x * scale + scale - 1] = INK_GRID;
        }
    }
}

void picture_explain_zoom(const picture *image) {
    unsigned zoom = image->view->zoom;
    if (zoom == 0) return;
    if (zoom <= 16) {
        cli_note("drew a density map: a pixel is %u by %u cells", 1U << zoom, 1U << zoom);
    } else {
        cli_note("drew a density map: a pixel is 2^%u by 2^%u cells", zoom, zoom);
    }
}

typedef struct still {
    const life_world *world;
    picture_format format;
    picture image;
} still;

static life_status write_still(outlet *out, void *user, life_error *err) {
    const still *job = user;
    if (job->format == PICTURE_PNG) return write_png(&job->image, job->world, out, err);
    if (job->format == PICTURE_SVG) return write_svg(&job->image, job->world, out, err);
    gif_writer gif;
    life_status status = gif_start(&gif, &job->image, 0, out, err);
    if (status == LIFE_OK) status = gif_add_frame(&gif, err);
    gif_end(&gif);
    return status;
}

life_status picture_save(const life_world *world, const life_rect_text *area,
                         const picture_wishes *wishes, const char *path, life_error *err) {
    life_rect_text *extent = NULL;
    if (!area) PICTURE_TRY(life_extent(world, &extent, err));
    still job = {.world = world, .format = wishes->format};
    life_status status = picture_plan(world, area ? area : extent, wishes, &job.image, err);
    if (status == LIFE_OK) status = picture_draw(&job.image, world, err);
    if (status == LIFE_OK) {
        picture_set_palette(&job.image, densest_shade(&job.image));
        status = outlet_write(path, write_still, &job, err);
    }
    if (status == LIFE_OK && !wishes->zoom) picture_explain_zoom(&job.image);
    picture_clear(&job.image);
    life_free(extent);
    return status;
}

life_status save_picture(const life_world *world, const char *path, picture_format format,
                         life_error *err) {
    picture_wishes wishes = {
        .format = format, .colours = light_theme, .no_grid = true, .every_cell = true};
    /* A board that came as a bitmap, as a PNG does, goes back at the same size. */
    if (format == PICTURE_PNG && life_source_format(world) == LIFE_FORMAT_PBM) {
        wishes.is_bitmap = true;
    }
    return picture_save(world, NULL, &wishes, path, err);
}
