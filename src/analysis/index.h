/* A hash index into an array that its owner keeps, and confirms each match against. */
#ifndef LIFE_ANALYSIS_INDEX_H
#define LIFE_ANALYSIS_INDEX_H

#include "base/memory.h"

#define LIFE_GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's finaliser. Soups are made with it, so it must never change. */
static inline uint64_t life_scramble(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

static inline uint64_t life_scramble_pair(uint64_t first, uint64_t second) {
    return life_scramble(life_scramble(first + LIFE_GOLDEN_STEP) + second * LIFE_GOLDEN_STEP);
}

uint64_t life_hash_bytes(const void *bytes, size_t count);

/* Start from {0}. */
typedef struct life_index {
    struct life_index_slot {
        uint64_t hash;
        size_t item_plus_one;
    } * slots;
    size_t capacity, count;
} life_index;

/* Yields the items added under `hash`, one a call. `*cursor` starts at 0. */
static inline bool life_index_next(const life_index *index, uint64_t hash, size_t *cursor,
                                   size_t *item) {
    if (index->count == 0) return false;
    for (;;) {
        const struct life_index_slot *slot =
            &index->slots[(hash + (*cursor)++) & (index->capacity - 1)];
        if (slot->item_plus_one == 0) return false;
        if (slot->hash == hash) {
            *item = slot->item_plus_one - 1;
            return true;
        }
    }
}

life_status life_index_add(life_index *index, life_budget *budget, uint64_t hash, size_t item,
                           life_error *err);
void life_index_clear(life_index *index);
void life_index_free(life_index *index);

/* Makes `array`, which has room for `capacity` items, hold at least `count`. */
#define life_make_room(budget, array, capacity, count, err)                                        \
    ((count) <= (capacity) || life_reserve(budget, &(array), &(capacity), count, sizeof *(array))  \
         ? LIFE_OK                                                                                 \
         : life_no_memory(budget, err))

/* Disjoint sets, in which a root is its own parent and the least member. */
static inline size_t life_set_root(size_t *parent, size_t item) {
    for (; parent[item] != item; item = parent[item]) parent[item] = parent[parent[item]];
    return item;
}

static inline void life_join_sets(size_t *parent, size_t a, size_t b) {
    a = life_set_root(parent, a);
    b = life_set_root(parent, b);
    if (a < b)
        parent[b] = a;
    else
        parent[a] = b;
}

/* Turns parents into the numbers of the sets, from 0, and returns how many there are. */
size_t life_number_sets(size_t *parent, size_t count);

#endif
