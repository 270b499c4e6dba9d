/* A picture as SVG, in which one unit is a cell, or a pixel of a density map. */
#include "pictures/failure.h"
#include "pictures/picture.h"

#include <inttypes.h>

/* One path holds all the runs of one ink. */
static void put_ink(const picture *image, unsigned ink, outlet *out) {
    uint32_t width = image->view->width;
    outlet_print(out, "<path class=\"cells\" fill=\"#%06" PRIx32 "\" d=\"", image->palette[ink]);
    for (uint32_t y = 0; y < image->view->height; y++) {
        const uint8_t *row = image->inks + (size_t)y * width;
        bool row_has_runs = false;
        for (uint32_t x = 0; x < width; x++) {
            if (row[x] != ink) continue;
            uint32_t start = x;
            while (x + 1 < width && row[x + 1] == ink) x++;
            uint32_t length = x + 1 - start;
            outlet_print(out, "M%" PRIu32 " %" PRIu32 "h%" PRIu32 "v1h-%" PRIu32 "z", start, y,
                         length, length);
            row_has_runs = true;
        }
        if (row_has_runs) outlet_text(out, "\n");
    }
    outlet_text(out, "\"/>\n");
}

static void put_grid(const picture *image, outlet *out) {
    uint32_t width = image->view->width, height = image->view->height;
    double line = 1.0 / image->scale;
    outlet_print(out,
                 "<path class=\"grid\" fill=\"none\" stroke=\"#%06" PRIx32
                 "\" stroke-width=\"%.4g\""
                 " transform=\"translate(-%.4g -%.4g)\" d=\"",
                 image->palette[INK_GRID], line, line / 2, line / 2);
    for (uint32_t x = 1; x <= width; x++) outlet_print(out, "M%" PRIu32 " 0v%" PRIu32, x, height);
    for (uint32_t y = 1; y <= height; y++) outlet_print(out, "M0 %" PRIu32 "h%" PRIu32, y, width);
    outlet_text(out, "\"/>\n");
}

life_status write_svg(const picture *image, const life_world *world, outlet *out, life_error *err) {
    const life_view *view = image->view;
    char *generation;
    PICTURE_TRY(life_generation_text(world, &generation, err));
    outlet_print(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu32 "\" height=\"%" PRIu32
                 "\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" shape-rendering=\"crispEdges\">\n",
                 image->width, image->height, view->width, view->height);
    outlet_print(out, "<title>Generation %s of %s</title>\n", generation, life_rule_name(world));
    life_free(generation);
    outlet_print(out,
                 "<rect width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" fill=\"#%06" PRIx32 "\"/>\n",
                 view->width, view->height, image->palette[INK_DEAD]);
    bool is_used[MAX_INKS] = {false};
    for (size_t i = 0; i < (size_t)view->width * view->height; i++) is_used[image->inks[i]] = true;
    for (unsigned ink = INK_ALIVE; ink < MAX_INKS; ink++) {
        if (is_used[ink]) put_ink(image, ink, out);
    }
    if (image->grid) put_grid(image, out);
    outlet_text(out, "</svg>\n");
    return LIFE_OK;
}
