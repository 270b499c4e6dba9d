/* The surfaces that cells live on. Positions (u,v) here count from a grid's top-left cell. */
#ifndef LIFE_RULE_SURFACE_H
#define LIFE_RULE_SURFACE_H

#include "base/error.h"

/* No side of a grid is longer, and no 64-bit coordinate inside the library is larger. */
#define LIFE_COORD_MAX (INT64_C(1) << 62)

typedef enum life_topology {
    LIFE_PLANE, /* dead outside */
    LIFE_TORUS,
    LIFE_KLEIN_X, /* :Kw*,h: crossing the top or bottom mirrors u */
    LIFE_KLEIN_Y, /* :Kw,h*: crossing the left or right mirrors v */
    LIFE_CROSS_SURFACE,
    LIFE_SPHERE
} life_topology;

/* A side of 0 is infinite. All zero is the infinite plane, its only representation. */
typedef struct life_surface {
    life_topology topology;
    int64_t width, height;
    int64_t shift_x, shift_y; /* as written after the width or the height; at most one is set */
} life_surface;

static inline bool life_surface_is_infinite(const life_surface *surface) {
    return surface->width == 0 && surface->height == 0;
}

static inline bool life_surface_is_finite(const life_surface *surface) {
    return surface->width != 0 && surface->height != 0;
}

/* Whether edges are joined in any way but straight across. */
static inline bool life_surface_is_twisted(const life_surface *surface) {
    return surface->topology > LIFE_TORUS || surface->shift_x != 0 || surface->shift_y != 0;
}

bool life_surface_equal(const life_surface *a, const life_surface *b);

/* Reads what follows the colon of a rule. Failure is LIFE_ERR_INPUT. */
life_status life_surface_parse(const char *text, life_surface *surface, life_error *err);

enum { LIFE_SURFACE_TEXT_SIZE = 72 };

/* The canonical suffix with its colon; empty for the infinite plane. */
void life_surface_text(const life_surface *surface, char text[LIFE_SURFACE_TEXT_SIZE]);

/* Moves a position at most one cell outside a finite grid to the cell that it stands for.
 * Returns false if it stands for none, and so is dead. */
bool life_surface_join(const life_surface *surface, int64_t *u, int64_t *v);

#endif
