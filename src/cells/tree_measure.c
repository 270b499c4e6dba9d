/* The population and bounds of a quadtree, without expanding it. */
#include "cells/node_map.h"
#include "cells/tree.h"

/* The population of a node up to this level fits 64 bits. */
enum { SMALL_LEVEL = 31 };

/* A small node's entry is its population; a larger one's is an index into `totals`. */
typedef struct tally {
    const life_tree *tree;
    life_node_map known;
    mp_int *totals;
    size_t count, capacity;
    bool failed;
} tally;

static uint64_t block_population(const life_tree *tree, life_node block) {
    uint64_t words[LIFE_BLOCK_SIDE];
    unsigned count = 0;
    for (unsigned q = 0; q < 4; q++) {
        const life_node *leaves = life_tree_children(tree, life_tree_children(tree, block)[q]);
        for (unsigned l = 0; l < 4; l++) {
            memcpy(words + count, life_tree_leaf(tree, leaves[l]), sizeof(life_leaf));
            count += leaves[l] ? 4 : 0;
        }
    }
    return life_rows_population(words, count);
}

/* A block is counted anew each time: that is quicker than remembering it, and takes no memory. */
static uint64_t small_population(tally *counts, life_node node, unsigned level) {
    uint64_t sum = 0;
    if (!node || counts->failed) return 0;
    if (level == LIFE_BLOCK_LOG2) return block_population(counts->tree, node);
    if (life_node_map_get(&counts->known, node, &sum)) return sum;
    const life_node *child = life_tree_children(counts->tree, node);
    for (unsigned q = 0; q < 4; q++) __builtin_prefetch(life_tree_children(counts->tree, child[q]));
    for (unsigned q = 0; q < 4; q++) sum += small_population(counts, child[q], level - 1);
    if (!life_node_map_put(&counts->known, node, sum)) counts->failed = true;
    return sum;
}

static void add_population(tally *counts, life_node node, unsigned level, mp_int *sum) {
    if (!node || counts->failed) return;
    if (level <= SMALL_LEVEL) {
        if (life_big_add_u64(sum, small_population(counts, node, level))) counts->failed = true;
        return;
    }
    uint64_t index;
    if (!life_node_map_get(&counts->known, node, &index)) {
        mp_int total = {0};
        if (mp_init_size(&total, 4)) counts->failed = true;
        for (unsigned q = 0; q < 4; q++)
            add_population(counts, life_tree_children(counts->tree, node)[q], level - 1, &total);
        index = counts->count;
        if (counts->failed ||
            !life_reserve(counts->known.budget, &counts->totals, &counts->capacity,
                          counts->count + 1, sizeof total) ||
            !life_node_map_put(&counts->known, node, index)) {
            mp_clear(&total);
            counts->failed = true;
            return;
        }
        counts->totals[counts->count++] = total;
    }
    if (mp_add(sum, &counts->totals[index], sum)) counts->failed = true;
}

life_status life_tree_population(const life_tree *tree, mp_int *population, life_error *err) {
    tally counts = {.tree = tree, .known.budget = tree->cells.budget};
    mp_zero(population);
    add_population(&counts, tree->root, tree->level, population);
    for (size_t i = 0; i < counts.count; i++) mp_clear(&counts.totals[i]);
    life_release(counts.totals);
    life_node_map_free(&counts.known);
    return counts.failed ? life_no_memory(tree->cells.budget, err) : LIFE_OK;
}

/* Saturates far above any count that could be expanded. */
static uint64_t count_blocks(tally *counts, life_node node, unsigned level) {
    uint64_t sum = 0;
    if (!node || counts->failed) return 0;
    const life_node *child = life_tree_children(counts->tree, node);
    if (level == LIFE_MIN_ROOT_LEVEL) {
        for (unsigned q = 0; q < 4; q++) sum += child[q] != 0;
        return sum;
    }
    if (life_node_map_get(&counts->known, node, &sum)) return sum;
    for (unsigned q = 0; q < 4; q++) sum += count_blocks(counts, child[q], level - 1);
    if (sum > UINT64_C(1) << 60) sum = UINT64_C(1) << 60;
    if (!life_node_map_put(&counts->known, node, sum)) counts->failed = true;
    return sum;
}

life_status life_tree_count_blocks(const life_tree *tree, double *blocks, life_error *err) {
    tally counts = {.tree = tree, .known.budget = tree->cells.budget};
    *blocks = (double)count_blocks(&counts, tree->root, tree->level);
    life_node_map_free(&counts.known);
    return counts.failed ? life_no_memory(tree->cells.budget, err) : LIFE_OK;
}

/* Replaces the nodes of `front` by their children in the half nearest `side` (0 left, 1 top,
 * 2 right, 3 bottom), or else in the other half. `*half` is 1 if that is the right or lower one. */
static bool descend(const life_tree *tree, life_node_map *front, unsigned side, unsigned *half) {
    life_node_map next = {.budget = front->budget};
    bool fits = true;
    for (unsigned tries = 0; tries < 2 && next.count == 0 && fits; tries++) {
        *half = side / 2 ^ tries;
        for (size_t i = 0; i < front->capacity && fits; i++) {
            const life_node *child = life_tree_children(tree, (life_node)front->entries[i].key);
            for (unsigned q = 0; q < 4; q++)
                if (child[q] && (q >> side % 2 & 1) == *half)
                    fits = fits && life_node_map_put(&next, child[q], 0);
        }
    }
    life_node_map_free(front);
    *front = next;
    return fits;
}

/* Follows all the nodes that reach furthest toward `side`, finding one bit of the edge a level. */
static bool find_edge(const life_tree *tree, unsigned side, mp_int *edge) {
    life_node_map front = {.budget = tree->cells.budget};
    bool fits = life_node_map_put(&front, tree->root, 0);
    for (unsigned level = tree->level; fits && level > LIFE_LEAF_LEVEL; level--) {
        unsigned half = 0;
        fits = descend(tree, &front, side, &half);
        if (level == tree->level)
            mp_set_i32(edge, (int32_t)half - 1);
        else
            fits = fits && !(mp_mul_2(edge, edge) || mp_add_d(edge, half, edge));
    }
    uint64_t rows[LIFE_LEAF_SIDE] = {0};
    for (size_t i = 0; fits && i < front.capacity; i++)
        for (unsigned j = 0; j < LIFE_LEAF_SIDE; j++)
            rows[j] |= life_tree_leaf(tree, (life_node)front.entries[i].key)->rows[j];
    life_node_map_free(&front);
    life_box box = LIFE_EMPTY_BOX;
    life_box_add_rows(&box, 0, 0, rows, LIFE_LEAF_SIDE);
    int64_t within[] = {box.left, box.top, box.right, box.bottom};
    return fits &&
           !(mp_mul_2d(edge, LIFE_LEAF_LEVEL, edge) || life_big_add_i64(edge, within[side]));
}

life_status life_tree_box(const life_tree *tree, life_big_box *box, life_error *err) {
    mp_int *edges[] = {&box->left, &box->top, &box->right, &box->bottom};
    for (unsigned side = 0; side < 4; side++) {
        if (!tree->root)
            mp_set_i32(edges[side], side < 2 ? 0 : -1);
        else if (!find_edge(tree, side, edges[side]))
            return life_no_memory(tree->cells.budget, err);
    }
    return LIFE_OK;
}
