/* Choosing the zoom, scale and margin of a picture. */
#include "pictures/failure.h"
#include "pictures/picture.h"

#include <stdlib.h>

enum {
    LARGEST_DEFAULT_SCALE = 32,
    SMALLEST_SCALE_WITH_GRID = 6,
    NARROWEST_MAP = 64,  /* a thinner density map is made longer instead, */
    THIN_MAP_STRETCH = 4 /* up to this many times the usual limit */
};

typedef struct format_sizes {
    uint32_t pleasant;   /* small patterns are magnified up to this side */
    uint32_t usual_most; /* large ones are reduced to this side */
    uint32_t side_limit;
    uint64_t pixel_limit;
} format_sizes;

static const format_sizes sizes_by_format[] = {
    [PICTURE_PNG] = {960, 2048, 1000000, UINT64_C(1) << 30},
    [PICTURE_SVG] = {960, 1024, 1000000, UINT64_C(1) << 26},
    [PICTURE_GIF] = {640, 1024, 65535, UINT64_C(1) << 28}};

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static bool is_within_limits(uint64_t width, uint64_t height, const format_sizes *sizes) {
    return width <= sizes->side_limit && height <= sizes->side_limit &&
           width * height <= sizes->pixel_limit;
}

static life_status too_large(const format_sizes *sizes, life_error *err) {
    return picture_fail(err, LIFE_ERR_LIMIT,
                        "the picture would pass this format's limit of %lu pixels a side or %llu "
                        "in all; use a smaller --scale, --fit or --area",
                        (unsigned long)sizes->side_limit, (unsigned long long)sizes->pixel_limit);
}

static life_status refit(const life_rect_text *area, uint32_t width, uint32_t height,
                         life_view **view, life_error *err) {
    life_free(*view);
    *view = NULL;
    return life_view_fit(area, width, height, view, err);
}

static life_status view_at_zoom(const life_rect_text *area, uint32_t zoom,
                                const format_sizes *sizes, life_view **view, life_error *err) {
    PICTURE_TRY(refit(area, sizes->side_limit, sizes->side_limit, view, err));
    life_view *fitted = *view;
    if (fitted->zoom > zoom) return too_large(sizes, err);
    unsigned halvings = smaller(zoom - fitted->zoom, 31);
    fitted->width = ((fitted->width - 1) >> halvings) + 1;
    fitted->height = ((fitted->height - 1) >> halvings) + 1;
    fitted->zoom = zoom;
    return LIFE_OK;
}

static life_status choose_view(const life_rect_text *area, const picture_wishes *wishes,
                               life_view **view, life_error *err) {
    const format_sizes *sizes = &sizes_by_format[wishes->format];
    if (wishes->scale || wishes->zoom) return view_at_zoom(area, wishes->zoom, sizes, view, err);
    if (wishes->max_width) return refit(area, wishes->max_width, wishes->max_height, view, err);
    if (wishes->every_cell) {
        PICTURE_TRY(refit(area, sizes->side_limit, sizes->side_limit, view, err));
        bool holds_all = is_within_limits((*view)->width, (*view)->height, sizes);
        if ((*view)->zoom == 0 && holds_all) return LIFE_OK;
    }
    for (uint32_t side = sizes->usual_most;; side *= 2) {
        PICTURE_TRY(refit(area, side, side, view, err));
        bool is_thin = smaller((*view)->width, (*view)->height) < NARROWEST_MAP;
        if (!is_thin || side == sizes->usual_most * THIN_MAP_STRETCH) return LIFE_OK;
    }
}

/* The margin along one side, cut down to what a limit, if any, leaves room for. */
static uint32_t margin_within(uint32_t margin, uint32_t length, uint32_t limit) {
    return limit ? smaller(margin, (limit - length) / 2) : margin;
}

/* Leaves some empty space around the cells along each infinite side. */
static life_status add_margin(const life_world *world, const picture_wishes *wishes,
                              life_view **view, life_error *err) {
    life_rect grid;
    if (life_grid(world, &grid) != LIFE_EDGES_INFINITE && life_is_matrix(world)) return LIFE_OK;
    life_view *tight = *view;
    uint32_t margin = smaller(2 + larger(tight->width, tight->height) / 40, 24);
    uint32_t across = grid.width ? 0 : margin_within(margin, tight->width, wishes->max_width);
    uint32_t down = grid.height ? 0 : margin_within(margin, tight->height, wishes->max_height);
    uint32_t width = tight->width + 2 * across, height = tight->height + 2 * down;
    if (!is_within_limits(width, height, &sizes_by_format[wishes->format])) return LIFE_OK;
    PICTURE_TRY(life_view_pan(tight, -(int64_t)across, -(int64_t)down, view, err));
    life_free(tight);
    (*view)->width = width;
    (*view)->height = height;
    return LIFE_OK;
}

static uint32_t choose_scale(const life_view *view, const picture_wishes *wishes) {
    if (wishes->scale) return wishes->scale;
    if (view->zoom > 0 || wishes->is_bitmap) return 1;
    if (wishes->max_width) {
        return smaller(wishes->max_width / view->width, wishes->max_height / view->height);
    }
    uint32_t scale = sizes_by_format[wishes->format].pleasant / larger(view->width, view->height);
    return larger(1, smaller(scale, LARGEST_DEFAULT_SCALE));
}

life_status picture_plan(const life_world *world, const life_rect_text *area,
                         const picture_wishes *wishes, picture *image, life_error *err) {
    const format_sizes *sizes = &sizes_by_format[wishes->format];
    *image = (picture){.colours = wishes->colours, .is_whole = !wishes->area_is_exact};
    PICTURE_TRY(choose_view(area, wishes, &image->view, err));
    if (!wishes->area_is_exact) PICTURE_TRY(add_margin(world, wishes, &image->view, err));
    const life_view *view = image->view;
    image->scale = choose_scale(view, wishes);
    uint64_t width = (uint64_t)view->width * image->scale;
    uint64_t height = (uint64_t)view->height * image->scale;
    if (!is_within_limits(width, height, sizes)) return too_large(sizes, err);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->grid = !wishes->no_grid && image->scale >= SMALLEST_SCALE_WITH_GRID;
    picture_set_palette(image, USUAL_DENSEST_SHADE);
    image->inks = malloc((size_t)view->width * view->height);
    return image->inks ? LIFE_OK : picture_no_memory(err);
}
