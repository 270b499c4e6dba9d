/* Writes each distinct node once, children first. */
#include "cells/transform.h"
#include "cells/tree.h"
#include "format/writer.h"

enum { SQUARE_LEVEL = 3, SQUARE_SIDE = 8, FIRST_SLOTS_LOG2 = 8, LONGEST_LINE = 80 };

/* The file's number for an 8x8 square, by its cells, or for a larger node, by its id. */
typedef struct slot {
    uint64_t key;
    uint32_t level, number; /* 0 in a free slot */
} slot;

/* Grows with the pattern, not with the tree, most of which may be HashLife's memo. */
typedef struct numbering {
    life_writer *writer;
    const life_tree *tree;
    slot *slots;
    unsigned slots_log2;
    uint32_t count;
    bool failed;
} numbering;

static slot *find_slot(const numbering *nodes, uint64_t key, unsigned level) {
    uint64_t hash = (key ^ key >> 29 ^ (uint64_t)level << 40) * 0x9e3779b97f4a7c15;
    size_t mask = ((size_t)1 << nodes->slots_log2) - 1;
    for (size_t i = (size_t)(hash >> (64 - nodes->slots_log2));; i = (i + 1) & mask) {
        slot *place = &nodes->slots[i];
        if (!place->number || (place->key == key && place->level == level)) return place;
    }
}

static void resize(numbering *nodes, unsigned slots_log2) {
    slot *old = nodes->slots;
    size_t old_count = old ? (size_t)1 << nodes->slots_log2 : 0;
    slot *slots =
        life_alloc(nodes->writer->request->budget, (size_t)1 << slots_log2, sizeof *slots);
    if (!slots) {
        nodes->failed = true;
        return;
    }
    nodes->slots = slots;
    nodes->slots_log2 = slots_log2;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].number) *find_slot(nodes, old[i].key, old[i].level) = old[i];
    life_release(old);
}

static uint32_t give_number(numbering *nodes, uint64_t key, unsigned level) {
    if (nodes->count == UINT32_MAX) nodes->failed = true;
    if (!nodes->failed && nodes->count >= (UINT64_C(3) << nodes->slots_log2) / 4)
        resize(nodes, nodes->slots_log2 + 1);
    if (nodes->failed) return 0;
    *find_slot(nodes, key, level) = (slot){key, level, ++nodes->count};
    return nodes->count;
}

static uint32_t put_square(numbering *nodes, const life_leaf *leaf, unsigned quarter) {
    uint64_t cells = 0;
    for (unsigned j = 0; j < SQUARE_SIDE; j++) {
        uint64_t row = leaf->rows[SQUARE_SIDE * (quarter / 2) + j];
        cells |= (row >> SQUARE_SIDE * (quarter % 2) & 0xff) << SQUARE_SIDE * j;
    }
    if (cells == 0) return 0;
    uint32_t known = find_slot(nodes, cells, SQUARE_LEVEL)->number;
    if (known) return known;
    life_output *out = &nodes->writer->out;
    uint8_t *to = life_output_room(out, LONGEST_LINE);
    for (uint64_t rest = cells; rest; rest >>= SQUARE_SIDE) {
        unsigned row = rest & 0xff;
        for (unsigned i = 0; i < SQUARE_SIDE; i++) to[i] = (uint8_t) ".*"[row >> i & 1];
        to += 31 - __builtin_clz(2 * row + 1); /* up to the last live cell */
        *to++ = '$';
    }
    *to++ = '\n';
    out->at = to;
    return give_number(nodes, cells, SQUARE_LEVEL);
}

static uint32_t put_node(numbering *nodes, life_node node, unsigned level) {
    life_output *out = &nodes->writer->out;
    if (node == 0 || nodes->failed || out->failure) return 0;
    uint32_t known = find_slot(nodes, node, level)->number, children[4];
    if (known) return known;
    for (unsigned i = 0; i < 4; i++)
        children[i] = level == LIFE_LEAF_LEVEL
                          ? put_square(nodes, life_tree_leaf(nodes->tree, node), i)
                          : put_node(nodes, life_tree_children(nodes->tree, node)[i], level - 1);
    if (nodes->failed) return 0;
    uint8_t *to = life_spell_number(life_output_room(out, LONGEST_LINE), level);
    for (unsigned i = 0; i < 4; i++) {
        *to++ = ' ';
        to = life_spell_number(to, children[i]);
    }
    *to++ = '\n';
    out->at = to;
    return give_number(nodes, node, level);
}

static void adopt(life_writer *writer, life_cells *cells) {
    life_cells_destroy(writer->own_cells);
    writer->cells = writer->own_cells = cells;
}

/* Makes the cells a quadtree whose cell (0,0) is the file's (0,1). */
static life_status make_tree(life_writer *writer) {
    life_budget *budget = writer->request->budget;
    life_cells *made;
    LIFE_TRY(life_big_check(mp_decr(&writer->y), writer->err));
    if (!mp_iszero(&writer->x) || !mp_iszero(&writer->y)) {
        LIFE_TRY(life_cells_transformed(writer->cells, LIFE_IDENTITY, &writer->x, &writer->y,
                                        budget, &made, writer->err));
        adopt(writer, made);
    }
    if (!writer->cells->tree) {
        LIFE_TRY(life_cells_copy_as_tree(writer->cells, budget, &made, writer->err));
        adopt(writer, made);
    }
    return LIFE_OK;
}

life_status life_write_macrocell(life_writer *writer) {
    LIFE_TRY(make_tree(writer));
    life_put_texts(&writer->out, "[M2] (liblife)\n#R ", writer->rule_with_grid, "\n");
    if (!mp_iszero(&writer->document->generation))
        life_put_texts(&writer->out, "#G ", writer->generation, "\n");
    life_put_labels(writer, "#N ", "#O ", "#C ");
    numbering nodes = {.writer = writer, .tree = writer->cells->tree};
    resize(&nodes, FIRST_SLOTS_LOG2);
    put_node(&nodes, nodes.tree->root, nodes.tree->level);
    life_release(nodes.slots);
    return nodes.failed ? life_no_memory(writer->request->budget, writer->err) : LIFE_OK;
}
