/* Numbers the squares of a sparse grid from 1, in the order that they are added. */
#ifndef LIFE_CELLS_PLACES_H
#define LIFE_CELLS_PLACES_H

#include "base/memory.h"

typedef struct life_place {
    int64_t x, y;
} life_place;

/* Starts as all zero but `budget`. */
typedef struct life_places {
    life_budget *budget;
    life_place *at; /* by number; the first is unused */
    uint32_t *slots;
    uint32_t count, capacity;
} life_places;

static inline size_t life_place_hash(int64_t x, int64_t y) {
    uint64_t mixed = (uint64_t)x * 0x9e3779b97f4a7c15U + (uint64_t)y * 0xc2b2ae3d27d4eb4fU;
    return (size_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

/* The number of (x,y), or 0. */
static inline uint32_t life_places_find(const life_places *places, int64_t x, int64_t y) {
    if (places->count == 0) return 0;
    size_t mask = 2 * (size_t)places->capacity - 1;
    for (size_t slot = life_place_hash(x, y);; slot++) {
        uint32_t number = places->slots[slot & mask];
        if (!number || (places->at[number].x == x && places->at[number].y == y)) return number;
    }
}

/* Numbers a place that has no number yet. Returns 0 if there is no memory. */
uint32_t life_places_add(life_places *places, int64_t x, int64_t y);

/* Call after changing `at` or lowering `count`. */
void life_places_reindex(life_places *places);
void life_places_free(life_places *places);

/* For qsort(): reading order. */
int life_place_compare(const void *a, const void *b);

#endif
