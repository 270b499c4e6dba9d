#include "cells/places.h"

#include <string.h>

static void enter(life_places *places, uint32_t number) {
    size_t mask = 2 * (size_t)places->capacity - 1;
    size_t slot = life_place_hash(places->at[number].x, places->at[number].y);
    while (places->slots[slot & mask]) slot++;
    places->slots[slot & mask] = number;
}

void life_places_reindex(life_places *places) {
    if (!places->slots) return;
    memset(places->slots, 0, 2 * (size_t)places->capacity * sizeof *places->slots);
    for (uint32_t number = 1; number <= places->count; number++) enter(places, number);
}

static bool grow(life_places *places) {
    if (places->capacity > UINT32_MAX / 2) return false;
    uint32_t capacity = places->capacity ? 2 * places->capacity : 16;
    life_place *at = life_alloc(places->budget, (size_t)capacity + 1, sizeof *at);
    uint32_t *slots = life_alloc(places->budget, 2 * (size_t)capacity, sizeof *slots);
    if (!at || !slots) {
        life_release(at);
        life_release(slots);
        return false;
    }
    if (places->at) memcpy(at, places->at, ((size_t)places->count + 1) * sizeof *at);
    life_places_free(places);
    places->at = at;
    places->slots = slots;
    places->capacity = capacity;
    life_places_reindex(places);
    return true;
}

uint32_t life_places_add(life_places *places, int64_t x, int64_t y) {
    if (places->count == places->capacity && !grow(places)) return 0;
    places->at[++places->count] = (life_place){x, y};
    enter(places, places->count);
    return places->count;
}

void life_places_free(life_places *places) {
    life_release(places->at);
    life_release(places->slots);
}

int life_place_compare(const void *a, const void *b) {
    const life_place *p = a, *q = b;
    return p->y != q->y ? (p->y > q->y) - (p->y < q->y) : (p->x > q->x) - (p->x < q->x);
}
