/* Positions here count from the top-left corner of a root, so that bit k-1 of one tells which half
 * of a level k square it lies in. All squares of a level are then cut at the same place, and an
 * answer depends only on the level and the nodes asked about, which is what lets it be memoised. */
#include "cells/transform_tree.h"

#include <string.h>

typedef struct question {
    life_node nodes[4];
    uint32_t level; /* 0 in a free slot */
} question;

typedef struct memo_slot {
    question asked;
    life_node answer;
} memo_slot;

/* One recursion over a tree or two. Once `failed` is set it unwinds with meaningless answers. */
typedef struct walk {
    const life_tree *from, *other;
    life_tree *into; /* NULL if nothing is made */
    life_budget *budget;
    memo_slot *slots;
    size_t slot_count, used;
    bool failed;
} walk;

enum { FIRST_SLOTS = 256 };

static memo_slot *slot_for(memo_slot *slots, size_t slot_count, const question *asked) {
    uint64_t hash = asked->level;
    for (int i = 0; i < 4; i++) {
        hash = (hash + asked->nodes[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    for (size_t at = (size_t)hash;; at++) {
        memo_slot *slot = &slots[at & (slot_count - 1)];
        if (!slot->asked.level || !memcmp(&slot->asked, asked, sizeof *asked)) return slot;
    }
}

/* Whether there is nothing to work out: the answer is known, or the walk has failed. */
static bool recall(const walk *w, const question *asked, life_node *answer) {
    *answer = 0;
    if (w->failed) return true;
    if (!w->slots) return false;
    const memo_slot *slot = slot_for(w->slots, w->slot_count, asked);
    *answer = slot->answer;
    return slot->asked.level != 0;
}

static bool grow_memo(walk *w) {
    size_t slot_count = w->slots ? 2 * w->slot_count : FIRST_SLOTS;
    memo_slot *slots = life_alloc(w->budget, slot_count, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; w->slots && i < w->slot_count; i++)
        if (w->slots[i].asked.level) *slot_for(slots, slot_count, &w->slots[i].asked) = w->slots[i];
    life_release(w->slots);
    w->slots = slots;
    w->slot_count = slot_count;
    return true;
}

static life_node remember(walk *w, const question *asked, life_node answer) {
    bool full = !w->slots || w->used >= w->slot_count / 4 * 3;
    w->failed = w->failed || (w->into && w->into->failed) || (full && !grow_memo(w));
    if (w->failed) return 0;
    *slot_for(w->slots, w->slot_count, asked) = (memo_slot){*asked, answer};
    w->used++;
    return answer;
}

/* Makes `root` the root of the tree being made. */
static life_status end_walk(walk *w, life_node root, unsigned level, life_error *err) {
    life_release(w->slots);
    if (w->failed && !(w->into && w->into->failed)) return life_no_memory(w->budget, err);
    return w->into ? life_tree_set_root(w->into, root, level, err) : LIFE_OK;
}

static life_status hand_over(life_tree *tree, life_status status, life_cells **result) {
    if (status == LIFE_OK)
        *result = &tree->cells;
    else if (tree)
        life_cells_destroy(&tree->cells);
    return status;
}

/* `count` bits of a non-negative number, from bit `first` up. */
static unsigned bits_of(const mp_int *number, unsigned first, unsigned count) {
    unsigned bits = 0;
    for (unsigned i = 0; i < count; i++) {
        int digit = (int)((first + i) / MP_DIGIT_BIT);
        if (digit < number->used)
            bits |= (unsigned)(number->dp[digit] >> (first + i) % MP_DIGIT_BIT & 1) << i;
    }
    return bits;
}

/* ---- Turning and moving --------------------------------------------------------------------- */

typedef struct mover {
    walk walk;
    life_turn turn;
    mp_int x, y;                   /* of the turned source's top-left corner, in the result */
    unsigned aligned_x, aligned_y; /* the levels up to which these lie on squares' corners */
} mover;

/* What the turned source has at column i and row j of a square of the given side. */
static void before_turn(life_turn turn, unsigned side, unsigned *i, unsigned *j) {
    unsigned x = turn.flip_x ? side - 1 - *i : *i, y = turn.flip_y ? side - 1 - *j : *j;
    *i = turn.swap ? y : x;
    *j = turn.swap ? x : y;
}

static life_node turned_child(const mover *m, life_node node, unsigned i, unsigned j) {
    before_turn(m->turn, 2, &i, &j);
    return life_tree_children(m->walk.from, node)[2 * j + i];
}

/* Kept out of the recursion, whose frames must be small. */
__attribute__((noinline)) static life_node moved_leaf(const mover *m, const life_node four[4]) {
    enum { SIDE = LIFE_LEAF_SIDE };
    uint32_t rows[2 * SIDE] = {0};
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        if (!four[quarter]) continue;
        unsigned i = quarter % 2, j = quarter / 2;
        before_turn(m->turn, 2, &i, &j);
        const life_leaf *leaf = life_tree_leaf(m->walk.from, four[quarter]);
        for (unsigned y = 0; y < SIDE; y++)
            rows[SIDE * j + y] |= (uint32_t)leaf->rows[y] << SIDE * i;
    }
    if (m->turn.swap || m->turn.flip_x || m->turn.flip_y) {
        life_block block = {{0}};
        for (unsigned y = 0; y < 2 * SIDE; y++) block.rows[SIDE + y] = (uint64_t)rows[y] << SIDE;
        life_block_turn(&block, m->turn);
        for (unsigned y = 0; y < 2 * SIDE; y++) rows[y] = (uint32_t)(block.rows[SIDE + y] >> SIDE);
    }
    unsigned left = SIDE - bits_of(&m->x, 0, LIFE_LEAF_LEVEL);
    unsigned top = SIDE - bits_of(&m->y, 0, LIFE_LEAF_LEVEL);
    life_leaf leaf;
    for (unsigned y = 0; y < SIDE; y++) leaf.rows[y] = (uint16_t)(rows[top + y] >> left);
    return life_tree_make_leaf(m->walk.into, &leaf);
}

/* Four neighbouring squares of the turned source move by (x,y) modulo their side. This is what
 * then lies where the south-east one was. */
static life_node moved(mover *m, question asked) {
    life_node *four = asked.nodes, answer, children[4];
    unsigned level = asked.level;
    if (level <= m->aligned_x) four[LIFE_NW] = four[LIFE_SW] = 0;
    if (level <= m->aligned_y) four[LIFE_NW] = four[LIFE_NE] = 0;
    if (!(four[0] | four[1] | four[2] | four[3])) return 0;
    if (recall(&m->walk, &asked, &answer)) return answer;
    if (level == LIFE_LEAF_LEVEL) return remember(&m->walk, &asked, moved_leaf(m, four));

    unsigned left = 1 - bits_of(&m->x, level - 1, 1), top = 1 - bits_of(&m->y, level - 1, 1);
    for (unsigned child = 0; child < 4; child++) {
        question part = {.level = level - 1};
        for (unsigned k = 0; k < 4; k++) {
            unsigned i = left + child % 2 + k % 2, j = top + child / 2 + k / 2;
            part.nodes[k] = turned_child(m, four[j / 2 * 2 + i / 2], i % 2, j % 2);
        }
        children[child] = moved(m, part);
    }
    return remember(&m->walk, &asked, life_tree_make_branch(m->walk.into, level, children));
}

/* The moved source lies within two by two squares of its own level, and of every level above. */
static life_node moved_root(mover *m, unsigned root_level) {
    const life_tree *from = m->walk.from;
    life_node four[4];
    for (unsigned k = 0; k < 4; k++) {
        question asked = {.level = from->level};
        asked.nodes[3 - k] = from->root;
        four[k] = moved(m, asked);
    }
    for (unsigned level = from->level; level < root_level; level++) {
        life_node parents[4][4] = {{0}};
        for (unsigned k = 0; k < 4; k++) {
            unsigned i = bits_of(&m->x, level, 1) + k % 2, j = bits_of(&m->y, level, 1) + k / 2;
            parents[j / 2 * 2 + i / 2][j % 2 * 2 + i % 2] = four[k];
        }
        for (unsigned k = 0; k < 4; k++)
            four[k] = life_tree_make_branch(m->walk.into, level + 1, parents[k]);
    }
    return four[LIFE_NW];
}

/* A tree is mirrored between cells -1 and 0, so mirroring about cell 0 moves it one more. */
static int corner_after(const mp_int *distance, bool flipped, unsigned level, unsigned root_level,
                        mp_int *corner, mp_int *scratch) {
    return mp_2expt(corner, (int)root_level - 1) || mp_2expt(scratch, (int)level - 1) ||
           mp_sub(corner, scratch, corner) || mp_add(corner, distance, corner) ||
           mp_add_d(corner, flipped, corner);
}

static life_status too_far(life_error *err) {
    return life_fail(err, LIFE_ERR_LIMIT, "coordinates would have more than %d bits",
                     LIFE_BIG_MAX_BITS);
}

life_status life_tree_transformed(const life_tree *tree, life_turn turn, const mp_int *dx,
                                  const mp_int *dy, life_budget *budget, life_cells **result,
                                  life_error *err) {
    unsigned reach = (unsigned)mp_count_bits(mp_cmp_mag(dx, dy) == MP_GT ? dx : dy);
    unsigned level = (reach > tree->level ? reach : tree->level) + 2;
    if (level > LIFE_MAX_LEVEL) return too_far(err);

    mover m = {.walk = {.from = tree, .budget = budget}, .turn = turn};
    mp_int scratch = {0};
    life_status status =
        life_big_check(mp_init(&m.x) || mp_init(&m.y) || mp_init(&scratch) ||
                           corner_after(dx, turn.flip_x, tree->level, level, &m.x, &scratch) ||
                           corner_after(dy, turn.flip_y, tree->level, level, &m.y, &scratch),
                       err);
    if (status == LIFE_OK) status = life_tree_create(budget, &m.walk.into, err);
    if (status == LIFE_OK) {
        m.aligned_x = (unsigned)mp_cnt_lsb(&m.x);
        m.aligned_y = (unsigned)mp_cnt_lsb(&m.y);
        status = end_walk(&m.walk, moved_root(&m, level), level, err);
    }
    if (status == LIFE_OK && m.walk.into->level > LIFE_BIG_MAX_BITS + 1) status = too_far(err);
    mp_clear_multi(&m.x, &m.y, &scratch, NULL);
    return hand_over(m.walk.into, status, result);
}

/* ---- Cropping ------------------------------------------------------------------------------- */

/* The low bit tells the axis, and the high bit whether the edge ends the area or starts it. */
enum { LEFT, TOP, RIGHT, BOTTOM, EDGE_COUNT };

typedef struct cropper {
    walk walk;
    mp_int edges[EDGE_COUNT];
} cropper;

__attribute__((noinline)) static life_node cropped_leaf(const cropper *c, life_node node,
                                                        unsigned cuts) {
    unsigned at[EDGE_COUNT] = {0, 0, LIFE_LEAF_SIDE - 1, LIFE_LEAF_SIDE - 1};
    for (unsigned edge = 0; edge < EDGE_COUNT; edge++)
        if (cuts >> edge & 1) at[edge] = bits_of(&c->edges[edge], 0, LIFE_LEAF_LEVEL);
    unsigned columns = ~0U << at[LEFT] & ((2U << at[RIGHT]) - 1);
    life_leaf leaf = {{0}};
    for (unsigned y = at[TOP]; y <= at[BOTTOM]; y++)
        leaf.rows[y] = (uint16_t)(life_tree_leaf(c->walk.from, node)->rows[y] & columns);
    return life_tree_make_leaf(c->walk.into, &leaf);
}

/* `cuts` has a bit for each edge that passes through the square. */
static life_node cropped(cropper *c, life_node node, unsigned level, unsigned cuts) {
    const question asked = {{node, cuts}, level};
    life_node answer = 0, children[4];
    if (!node || recall(&c->walk, &asked, &answer)) return answer;
    if (level == LIFE_LEAF_LEVEL) return remember(&c->walk, &asked, cropped_leaf(c, node, cuts));
    for (unsigned child = 0; child < 4; child++) {
        life_node kept = life_tree_children(c->walk.from, node)[child];
        unsigned child_cuts = 0;
        for (unsigned edge = 0; edge < EDGE_COUNT; edge++) {
            if (!(cuts >> edge & 1)) continue;
            unsigned half = child >> edge % 2 & 1;
            if (half == bits_of(&c->edges[edge], level - 1, 1))
                child_cuts |= 1U << edge;
            else if (half == edge / 2)
                kept = 0;
        }
        children[child] = cropped(c, kept, level - 1, child_cuts);
    }
    return remember(&c->walk, &asked, life_tree_make_branch(c->walk.into, level, children));
}

life_status life_tree_cropped(const life_tree *tree, const life_big_box *area, life_budget *budget,
                              life_cells **result, life_error *err) {
    const mp_int *given[EDGE_COUNT] = {&area->left, &area->top, &area->right, &area->bottom};
    cropper c = {.walk = {.from = tree, .budget = budget}};
    life_node root = tree->root;
    unsigned cuts = 0;
    life_status status = LIFE_OK;
    for (unsigned edge = 0; edge < EDGE_COUNT; edge++) {
        mp_int *at = &c.edges[edge];
        status = life_big_check(
            mp_init(at) || mp_2expt(at, (int)tree->level - 1) || mp_add(at, given[edge], at), err);
        if (status != LIFE_OK) break;
        if (!mp_isneg(at) && mp_count_bits(at) <= (int)tree->level)
            cuts |= 1U << edge;
        else if ((mp_isneg(at) != 0) == (edge >= RIGHT))
            root = 0;
    }
    if (status == LIFE_OK) status = life_tree_create(budget, &c.walk.into, err);
    if (status == LIFE_OK)
        status = end_walk(&c.walk, cropped(&c, root, tree->level, cuts), tree->level, err);
    for (unsigned edge = 0; edge < EDGE_COUNT; edge++) mp_clear(&c.edges[edge]);
    return hand_over(c.walk.into, status, result);
}

/* ---- Combining and comparing ---------------------------------------------------------------- */

__attribute__((noinline)) static life_node combined_leaf(life_tree *tree, life_node a, life_node b,
                                                         life_paste_mode mode) {
    life_leaf leaf;
    for (unsigned y = 0; y < LIFE_LEAF_SIDE; y++)
        leaf.rows[y] = (uint16_t)life_combine_bits(life_tree_leaf(tree, a)->rows[y],
                                                   life_tree_leaf(tree, b)->rows[y], mode);
    return life_tree_make_leaf(tree, &leaf);
}

static life_node combined(walk *w, life_node a, life_node b, unsigned level, life_paste_mode mode) {
    /* With one square empty, or both the same, the numbers combine as the squares do. */
    if (!a || !b || a == b) return (life_node)life_combine_bits(a, b, mode);
    const question asked = {{a, b}, level};
    life_node answer, children[4];
    if (recall(w, &asked, &answer)) return answer;
    if (level == LIFE_LEAF_LEVEL) return remember(w, &asked, combined_leaf(w->into, a, b, mode));
    for (unsigned child = 0; child < 4; child++)
        children[child] = combined(w, life_tree_children(w->into, a)[child],
                                   life_tree_children(w->into, b)[child], level - 1, mode);
    return remember(w, &asked, life_tree_make_branch(w->into, level, children));
}

life_status life_tree_combine(life_tree *tree, const life_tree *other, life_paste_mode mode,
                              life_error *err) {
    life_node a = tree->root, b;
    unsigned level = tree->level > other->level ? tree->level : other->level;
    LIFE_TRY(life_tree_import(tree, other, other->root, other->level, &b, err));
    for (unsigned k = tree->level; k < level; k++) a = life_tree_surround(tree, a, k);
    for (unsigned k = other->level; k < level; k++) b = life_tree_surround(tree, b, k);
    walk w = {.into = tree, .budget = tree->cells.budget};
    return end_walk(&w, combined(&w, a, b, level, mode), level, err);
}

/* The first difference ends the walk, so only equal pairs are remembered. */
static bool same(walk *w, life_node a, life_node b, unsigned level) {
    if (!a || !b) return a == b;
    if (level == LIFE_LEAF_LEVEL)
        return !memcmp(life_tree_leaf(w->from, a), life_tree_leaf(w->other, b), sizeof(life_leaf));
    const question asked = {{a, b}, level};
    life_node known;
    if (recall(w, &asked, &known)) return known;
    for (unsigned child = 0; child < 4; child++)
        if (!same(w, life_tree_children(w->from, a)[child], life_tree_children(w->other, b)[child],
                  level - 1))
            return false;
    return remember(w, &asked, true);
}

/* Compares one quarter of the two roots. The first may be the larger, if it is empty outside. */
static bool same_quarter(walk *w, unsigned quarter) {
    life_node a = life_tree_children(w->from, w->from->root)[quarter];
    for (unsigned level = w->from->level; level > w->other->level; level--) {
        const life_node *children = life_tree_children(w->from, a);
        for (unsigned child = 0; child < 4; child++)
            if (child != 3 - quarter && children[child]) return false;
        a = children[3 - quarter];
    }
    return same(w, a, life_tree_children(w->other, w->other->root)[quarter], w->other->level - 1);
}

life_status life_tree_equal(const life_tree *a, const life_tree *b, bool *equal, life_error *err) {
    bool a_is_larger = a->level >= b->level, all_same = true;
    walk w = {.from = a_is_larger ? a : b, .other = a_is_larger ? b : a, .budget = a->cells.budget};
    for (unsigned quarter = 0; all_same && quarter < 4; quarter++)
        all_same = same_quarter(&w, quarter);
    LIFE_TRY(end_walk(&w, 0, 0, err));
    *equal = all_same;
    return LIFE_OK;
}
