#include "cells/node_map.h"

static life_node_entry *entry_for(const life_node_map *map, uint64_t key) {
    for (size_t slot = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15U >> 32);; slot++) {
        life_node_entry *entry = &map->entries[slot & (map->capacity - 1)];
        if (entry->key == key || entry->key == 0) return entry;
    }
}

bool life_node_map_get(const life_node_map *map, uint64_t key, uint64_t *value) {
    if (map->count == 0) return false;
    const life_node_entry *entry = entry_for(map, key);
    if (entry->key) *value = entry->value;
    return entry->key != 0;
}

static bool grow(life_node_map *map) {
    life_node_map grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : 64;
    grown.entries = life_alloc(map->budget, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key) *entry_for(&grown, map->entries[i].key) = map->entries[i];
    life_release(map->entries);
    *map = grown;
    return true;
}

bool life_node_map_put(life_node_map *map, uint64_t key, uint64_t value) {
    if (map->count >= map->capacity / 4 * 3 && !grow(map)) return false;
    life_node_entry *entry = entry_for(map, key);
    map->count += entry->key == 0;
    *entry = (life_node_entry){key, value};
    return true;
}

void life_node_map_free(life_node_map *map) {
    life_release(map->entries);
    *map = (life_node_map){.budget = map->budget};
}
