/* Building a quadtree from blocks, bottom up, so that no node is made in vain. */
#include "cells/tree.h"

typedef struct placed_block {
    uint64_t x, y; /* in blocks, from a far corner */
    life_node node;
} placed_block;

typedef struct builder {
    life_tree *tree;
    placed_block *blocks;
    size_t count, capacity;
    uint64_t reach; /* has every bit of any block's distance from the centre */
} builder;

static life_status add_block(int64_t bx, int64_t by, const life_block *block, void *user,
                             life_error *err) {
    builder *build = user;
    life_budget *budget = build->tree->cells.budget;
    if (!life_reserve(budget, &build->blocks, &build->capacity, build->count + 1,
                      sizeof *build->blocks))
        return life_no_memory(budget, err);
    build->blocks[build->count++] =
        (placed_block){(uint64_t)bx, (uint64_t)by, life_tree_make_block(build->tree, block)};
    build->reach |= (uint64_t)(bx < 0 ? ~bx : bx) | (uint64_t)(by < 0 ? ~by : by);
    return life_tree_check(build->tree, err);
}

/* Moves the blocks that lack `bit` in one coordinate to the front, and counts them. */
static size_t partition(placed_block *blocks, size_t count, bool by_row, unsigned bit) {
    size_t low = 0;
    for (size_t i = 0; i < count; i++) {
        placed_block block = blocks[i];
        if ((by_row ? block.y : block.x) >> bit & 1) continue;
        blocks[i] = blocks[low];
        blocks[low++] = block;
    }
    return low;
}

static life_node join(life_tree *tree, placed_block *blocks, size_t count, unsigned level) {
    if (count == 0) return 0;
    if (level == LIFE_BLOCK_LOG2) return blocks->node;
    unsigned bit = level - LIFE_MIN_ROOT_LEVEL;
    size_t north = partition(blocks, count, true, bit);
    size_t bounds[] = {0, partition(blocks, north, false, bit), north,
                       north + partition(blocks + north, count - north, false, bit), count};
    life_node child[4];
    for (unsigned q = 0; q < 4; q++)
        child[q] = join(tree, blocks + bounds[q], bounds[q + 1] - bounds[q], level - 1);
    return life_tree_make_branch(tree, level, child);
}

life_status life_tree_build(life_tree *tree, const life_cells *cells, life_error *err) {
    builder build = {.tree = tree};
    life_status status = life_cells_visit(cells, NULL, add_block, &build, err);
    if (status == LIFE_OK) {
        unsigned bits = build.reach ? 64 - (unsigned)__builtin_clzll(build.reach) : 0;
        for (size_t i = 0; i < build.count; i++) {
            build.blocks[i].x += UINT64_C(1) << bits;
            build.blocks[i].y += UINT64_C(1) << bits;
        }
        unsigned level = LIFE_MIN_ROOT_LEVEL + bits;
        status = life_tree_set_root(tree, join(tree, build.blocks, build.count, level), level, err);
    }
    life_release(build.blocks);
    return status;
}
