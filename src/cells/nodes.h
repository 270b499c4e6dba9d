/* The tables that make equal quadtree nodes one.
 *
 * Nodes are 32 bytes, in an array. The index is open-addressed; a slot holds a node's number in its
 * low bits and part of the node's hash in the rest, so a probe seldom reads a wrong node.
 * Several threads may find and add nodes at once, each with a range of numbers of its own. Nothing
 * else, growing included, may overlap with them. */
#ifndef LIFE_CELLS_NODES_H
#define LIFE_CELLS_NODES_H

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

typedef uint32_t life_node;

/* Stands for a node that could not be made. */
#define LIFE_NO_NODE UINT32_MAX

enum { LIFE_LEAF_SIDE = 16 };

/* Bit i of rows[j] is the cell i from the left and j from the top. Unused leaves are empty. */
typedef struct life_leaf {
    uint16_t rows[LIFE_LEAF_SIDE];
} life_leaf;

/* Unused branches are all zero. The fields after `level` are HashLife's, and start at zero. */
typedef struct life_branch {
    life_node child[4];
    uint16_t level;
    _Atomic uint8_t claimed, reused;
    _Atomic uint32_t result;
    _Atomic uint64_t partial;
} life_branch;

typedef struct life_node_table {
    life_arena arena, index;
    uint32_t capacity;        /* every node is below this */
    uint32_t never_used_from; /* at the last collection, which hands numbers out anew */
    uint32_t slot_count;
    uint32_t number_mask;
    bool holds_leaves;
    _Alignas(64) _Atomic uint64_t handed_out; /* no unused number below this is left to give */
} life_node_table;

/* Numbers, some of them unused, that one thread may give to new nodes. */
typedef struct life_node_range {
    life_node next, end;
} life_node_range;

/* Makes room for more nodes, leaving `spared` bytes of the budget alone. False if it cannot. */
bool life_nodes_grow(life_node_table *table, uint64_t spared);
void life_nodes_free(life_node_table *table);

/* One past the last node that may be in use. */
life_node life_nodes_end(const life_node_table *table);

/* Rebuilds the index from the nodes in use. */
void life_nodes_reindex(life_node_table *table);

/* Moves `range` to an unused number. Returns false if the table is full. */
bool life_nodes_advance(life_node_table *table, life_node_range *range);

static inline uint64_t life_fold_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return (a ^ a >> 32) * 0x9e3779b97f4a7c15U + (b ^ b >> 29) * 0xc2b2ae3d27d4eb4fU;
#endif
}

static inline uint64_t life_branch_hash(const life_node child[4]) {
    uint64_t north = child[0] | (uint64_t)child[1] << 32,
             south = child[2] | (uint64_t)child[3] << 32;
    return life_fold_product(north ^ 0xa0761d6478bd642fU, south ^ 0xe7037ed1a0b428dbU) *
           0x9e3779b97f4a7c15U;
}

static inline uint64_t life_leaf_hash(const life_leaf *leaf) {
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    return (life_fold_product(words[0] ^ 0xa0761d6478bd642fU, words[1] ^ 0xe7037ed1a0b428dbU) +
            life_fold_product(words[2] ^ 0x8ebc6af09c88c6e3U, words[3] ^ 0x589965cc75374cc3U)) *
           0x9e3779b97f4a7c15U;
}

static inline void *life_node_at(const life_node_table *table, life_node node) {
    return (life_branch *)table->arena.base + node;
}

static inline bool life_leaf_is_empty(const life_leaf *leaf) {
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
}

static inline bool life_node_in_use(const life_node_table *table, life_node node) {
    if (!table->holds_leaves) return ((const life_branch *)life_node_at(table, node))->level != 0;
    return !life_leaf_is_empty(life_node_at(table, node));
}

static inline _Atomic uint32_t *life_first_slot(const life_node_table *table, uint64_t hash) {
    return (_Atomic uint32_t *)table->index.base + ((hash >> 32) * table->slot_count >> 32);
}

static inline _Atomic uint32_t *life_next_slot(const life_node_table *table,
                                               _Atomic uint32_t *slot) {
    _Atomic uint32_t *slots = table->index.base;
    return slot + 1 == slots + table->slot_count ? slots : slot + 1;
}

/* Starts to fetch the node that a probe for `hash` will most likely read. */
static inline void life_nodes_prefetch(const life_node_table *table, uint64_t hash) {
    _Atomic uint32_t *slot = life_first_slot(table, hash);
    uint32_t entry;
    while ((entry = atomic_load_explicit(slot, memory_order_relaxed)) &&
           (entry ^ (uint32_t)hash) > table->number_mask)
        slot = life_next_slot(table, slot);
    __builtin_prefetch(life_node_at(table, entry & table->number_mask));
}

/* Finds or adds the non-empty leaf `key`, if `level` is 0, or the branch with the children `key`.
 * Returns LIFE_NO_NODE if the table is full. `shared` says that other threads are adding too. */
static inline __attribute__((always_inline)) life_node
life_nodes_intern(life_node_table *table, life_node_range *range, const void *key, unsigned level,
                  uint64_t hash, bool shared) {
    size_t key_size = level ? sizeof(life_node[4]) : sizeof(life_leaf);
    uint32_t tag = (uint32_t)hash & ~table->number_mask;
    for (_Atomic uint32_t *slot = life_first_slot(table, hash);;
         slot = life_next_slot(table, slot)) {
        uint32_t entry = atomic_load_explicit(slot, memory_order_acquire);
        if (entry == 0) {
            if ((range->next == range->end || life_node_in_use(table, range->next)) &&
                !life_nodes_advance(table, range))
                return LIFE_NO_NODE;
            void *made = life_node_at(table, range->next);
            memcpy(made, key, key_size);
            if (level) ((life_branch *)made)->level = (uint16_t)level;
            if (!shared) atomic_store_explicit(slot, tag | range->next, memory_order_relaxed);
            if (!shared || atomic_compare_exchange_strong(slot, &entry, tag | range->next))
                return range->next++;
            memset(made, 0, sizeof(life_branch));
        }
        life_node node = entry ^ tag;
        if (node > table->number_mask) continue;
        const void *found = life_node_at(table, node);
        if (memcmp(found, key, key_size) == 0 &&
            (!level || ((const life_branch *)found)->level == level))
            return node;
    }
}

#endif
