/* liblife: when a pattern settles, what it is and what it leaves. The conventions are life.h's. */
#ifndef LIFE_ANALYSIS_H
#define LIFE_ANALYSIS_H

#include "life.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Settling and identifying --------------------------------------------------------------- */

enum {
    LIFE_DEFAULT_MAX_GENERATIONS = 100000,
    LIFE_DEFAULT_MAX_GROWTH = 1000000,
    LIFE_DEFAULT_MAX_SOUP_GROWTH = 50000 /* in a search */
};

/* When to give up on a pattern. NULL stands for the defaults. */
typedef struct life_limits {
    size_t struct_size;
    uint64_t max_generations; /* counted from the present one */
    uint64_t max_growth;      /* cells that the population may gain; not on a finite grid */
} life_limits;

static inline life_limits life_default_limits(void) {
    life_limits limits = {sizeof limits, 0, 0};
    return limits;
}

/* Advances to the first generation from which there are only still lifes, oscillators and
 * spaceships that will never meet; on a finite grid, to where the cycle begins. `period`, if not
 * NULL, receives the least common multiple of their periods, or 0 if that passes 64 bits.
 * LIFE_ERR_LIMIT means that stability was not proved within the limits. After that or any other
 * failure the world holds the last whole generation that it reached, as after life_step(). */
LIFE_API life_status life_step_until_stable(life_world *world, const life_limits *limits,
                                            uint64_t *period, life_error *err);

typedef enum life_kind {
    LIFE_KIND_UNSETTLED = 0, /* it did not repeat as a whole within the limits */
    LIFE_KIND_DIES = 1,
    LIFE_KIND_STILL_LIFE = 2,
    LIFE_KIND_OSCILLATOR = 3,
    LIFE_KIND_SPACESHIP = 4
} life_kind;

/* "unsettled", "dies", "still_life", "oscillator" or "spaceship"; NULL past the last kind. */
LIFE_API const char *life_kind_name(life_kind kind);

/* What a pattern is or becomes. The library may append fields. */
typedef struct life_identity {
    life_kind kind;
    bool scatters;       /* unsettled for good: it becomes stable objects that move apart */
    uint64_t delay;      /* generations until it repeats, dies or scatters; else those it was run */
    uint64_t period;     /* 0 if it dies or is unsettled */
    int64_t dx, dy;      /* the displacement in one period */
    const char *speed;   /* such as "c/4 diagonal" or "(23,5)c/79 oblique"; NULL unless a ship */
    const char *apgcode; /* NULL if there is none, or it is too long to be useful */
    const char *name;    /* NULL unless it is a well-known object */
} life_identity;

/* Runs a copy of the world. Reaching a limit is no failure but LIFE_KIND_UNSETTLED.
 * One life_free() frees the struct and its strings. */
LIFE_API life_status life_identify(const life_world *world, const life_limits *limits,
                                   life_identity **identity, life_error *err);

/* ---- Random soups --------------------------------------------------------------------------- */

/* A random rectangle. Each cell is a function of these fields and its position alone, the same on
 * every machine and in every version. Start from life_soup_of(); a density of 0 means no cells. */
typedef struct life_soup {
    size_t struct_size;
    uint64_t seed;
    uint64_t number; /* which soup of that seed */
    uint64_t width, height;
    double density;       /* the chance that a cell is alive, from 0 to 1 */
    const char *symmetry; /* "C1" (none; the default), "C2" or "C4" (turns), "D2+" or "D4+" (upright
                             mirrors), "D2x" or "D4x" (diagonal mirrors), or "D8" */
} life_soup;

/* A half-full 16x16 soup. */
static inline life_soup life_soup_of(uint64_t seed, uint64_t number) {
    life_soup soup = {sizeof soup, seed, number, 16, 16, 0.5, NULL};
    return soup;
}

/* Replaces all the world's cells with the soup, its top-left cell at (x,y). What falls outside a
 * bounded grid is never made, so a small world can hold any rectangle of a huge soup. */
LIFE_API life_status life_set_soup(life_world *world, int64_t x, int64_t y, const life_soup *soup,
                                   life_error *err);

/* ---- Censuses ------------------------------------------------------------------------------- */

/* Counts of objects. Like a world, it takes one call at a time. */
typedef struct life_census life_census;

/* One kind of object. The library owns it, and may append fields. */
typedef struct life_object {
    const char *apgcode; /* one too long to be useful is cut down to such as "ov_q158" */
    const char *name;    /* NULL unless it is well known */
    uint64_t count;
    uint64_t soup; /* in a search, the lowest number of a soup that makes it */
} life_object;

/* Calls life_step_until_stable(), and counts the objects that are left. Those that merely sit
 * close together are counted apart. `period` is as there. */
LIFE_API life_status life_take_census(life_world *world, const life_limits *limits,
                                      uint64_t *period, life_census **census, life_error *err);

/* Takes the census of `count` soups like `first`, numbered upward from it, each centred on the
 * surface that the options give. The result does not depend on the threads or the engine.
 * LIFE_ERR_CANCELLED still sets `*census`, to that of the first life_census_soups() soups. */
LIFE_API life_status life_search(const life_soup *first, uint64_t count, const life_limits *limits,
                                 const life_options *options, life_census **census,
                                 life_error *err);

/* Accepts NULL. */
LIFE_API void life_census_destroy(life_census *census);

/* The kinds of object, commonest first and then by apgcode; NULL past the last. The answer is
 * valid until the census changes. */
LIFE_API const life_object *life_census_object(const life_census *census, size_t index);

/* How many soups were searched, and the numbers, rising, of those that did not settle.
 * Nothing in those is counted. */
LIFE_API uint64_t life_census_soups(const life_census *census);
LIFE_API const uint64_t *life_census_unsettled(const life_census *census, size_t *count);

/* The canonical rule, with its grid suffix. */
LIFE_API const char *life_census_rule(const life_census *census);

/* Adds `other` to `census`; the order of merging makes no difference. Both must have the same rule
 * and, if searches, the same limits and soups but for their numbers: else LIFE_ERR_ARGUMENT. */
LIFE_API life_status life_census_merge(life_census *census, const life_census *other,
                                       life_error *err);

/* To and from lines of ASCII that start with a format version, for messages and checkpoints.
 * Equal censuses give equal text. Text that is damaged or cut short is LIFE_ERR_INPUT. */
LIFE_API life_status life_census_to_text(const life_census *census, char **text, life_error *err);
LIFE_API life_status life_census_from_text(const char *text, life_census **census, life_error *err);

#ifdef __cplusplus
}
#endif

#endif
