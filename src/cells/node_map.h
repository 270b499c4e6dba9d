/* Remembers an answer per node, so that a walk of a quadtree meets each distinct square once. */
#ifndef LIFE_CELLS_NODE_MAP_H
#define LIFE_CELLS_NODE_MAP_H

#include "base/memory.h"

typedef struct life_node_entry {
    uint64_t key, value;
} life_node_entry;

/* Starts as all zero but `budget`. Keys are not 0. */
typedef struct life_node_map {
    life_budget *budget;
    life_node_entry *entries;
    size_t count, capacity;
} life_node_map;

bool life_node_map_get(const life_node_map *map, uint64_t key, uint64_t *value);

/* Returns false if there is no memory. */
bool life_node_map_put(life_node_map *map, uint64_t key, uint64_t value);
void life_node_map_free(life_node_map *map);

#endif
