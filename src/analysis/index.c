#include "analysis/index.h"

#include <string.h>

enum { LEAST_CAPACITY = 128 };

uint64_t life_hash_bytes(const void *bytes, size_t count) {
    uint64_t hash = count;
    for (size_t at = 0; at < count; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at,
               count - at < sizeof word ? count - at : sizeof word);
        hash = life_scramble(hash + word);
    }
    return hash;
}

static void place(life_index *index, struct life_index_slot slot) {
    size_t mask = index->capacity - 1, at = slot.hash & mask;
    while (index->slots[at].item_plus_one) at = (at + 1) & mask;
    index->slots[at] = slot;
    index->count++;
}

life_status life_index_add(life_index *index, life_budget *budget, uint64_t hash, size_t item,
                           life_error *err) {
    if (2 * index->count >= index->capacity) {
        life_index grown = {.capacity = index->capacity ? 2 * index->capacity : LEAST_CAPACITY};
        grown.slots = life_alloc(budget, grown.capacity, sizeof *grown.slots);
        if (!grown.slots) return life_no_memory(budget, err);
        for (size_t i = 0; i < index->capacity; i++)
            if (index->slots[i].item_plus_one) place(&grown, index->slots[i]);
        life_release(index->slots);
        *index = grown;
    }
    place(index, (struct life_index_slot){hash, item + 1});
    return LIFE_OK;
}

void life_index_clear(life_index *index) {
    if (index->count == 0) return;
    /* Wiping a table that was large only once would make every later use slow. */
    if (index->capacity > 16 * (index->count + LEAST_CAPACITY)) {
        life_index_free(index);
        return;
    }
    memset(index->slots, 0, index->capacity * sizeof *index->slots);
    index->count = 0;
}

void life_index_free(life_index *index) {
    life_release(index->slots);
    *index = (life_index){0};
}

size_t life_number_sets(size_t *parent, size_t count) {
    size_t sets = 0;
    for (size_t i = 0; i < count; i++) parent[i] = parent[i] == i ? sets++ : parent[parent[i]];
    return sets;
}
