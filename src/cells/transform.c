/* Transforms of plain blocks, and the choice between those and quadtrees. */
#include "cells/blocks.h"
#include "cells/transform_tree.h"

#include <string.h>

enum { LAST = LIFE_BLOCK_SIDE - 1 };

static uint64_t reversed(uint64_t bits) {
    static const uint64_t halves[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    for (unsigned k = 0; k < 3; k++)
        bits = (bits & halves[k]) << (1U << k) | (bits >> (1U << k) & halves[k]);
    return __builtin_bswap64(bits);
}

void life_block_turn(life_block *block, life_turn turn) {
    if (turn.swap) life_block_transpose(block);
    if (turn.flip_x)
        for (int y = 0; y <= LAST; y++) block->rows[y] = reversed(block->rows[y]);
    if (turn.flip_y)
        for (int y = 0; y < LIFE_BLOCK_SIDE / 2; y++) {
            uint64_t row = block->rows[y];
            block->rows[y] = block->rows[LAST - y];
            block->rows[LAST - y] = row;
        }
}

/* A bit for each of a block's columns, or rows, that lies from `first` to `last`. */
static uint64_t span_in_block(int64_t block, int64_t first, int64_t last) {
    if (block < life_block_of(first) || block > life_block_of(last)) return 0;
    uint64_t span = UINT64_MAX;
    if (block == life_block_of(first)) span &= UINT64_MAX << life_within_block(first);
    if (block == life_block_of(last)) span &= UINT64_MAX >> (LAST - life_within_block(last));
    return span;
}

void life_block_of_area(const life_box *area, int64_t bx, int64_t by, life_block *mask) {
    uint64_t columns = span_in_block(bx, area->left, area->right);
    uint64_t rows = span_in_block(by, area->top, area->bottom);
    for (int y = 0; y <= LAST; y++) mask->rows[y] = columns & -(rows >> y & 1);
}

void life_block_combine(life_block *block, const life_block *other, life_paste_mode mode) {
    for (int y = 0; y <= LAST; y++)
        block->rows[y] = life_combine_bits(block->rows[y], other->rows[y], mode);
}

/* What the visitors below share; each uses its own few fields. */
typedef struct recipe {
    life_cells *into;
    life_turn turn;
    int64_t dx, dy;
    const life_box *area;
    const life_cells *other;
    life_paste_mode mode;
} recipe;

static life_status hand_over(life_cells *made, life_status status, life_cells **result) {
    if (status == LIFE_OK)
        *result = made;
    else
        life_cells_destroy(made);
    return status;
}

static life_status build(const life_cells *cells, life_block_fn *visit, recipe how,
                         life_budget *budget, life_cells **result, life_error *err) {
    LIFE_TRY(life_blocks_create(budget, &how.into, err));
    return hand_over(how.into, life_cells_visit(cells, how.area, visit, &how, err), result);
}

/* ---- Turning and moving --------------------------------------------------------------------- */

static life_status add_moved(int64_t bx, int64_t by, const life_block *block, void *user,
                             life_error *err) {
    const recipe *how = user;
    int64_t x = (how->turn.swap ? by : bx) * LIFE_BLOCK_SIDE;
    int64_t y = (how->turn.swap ? bx : by) * LIFE_BLOCK_SIDE;
    life_block turned = *block;
    life_block_turn(&turned, how->turn);
    return life_blocks_add(how->into, (how->turn.flip_x ? -x - LAST : x) + how->dx,
                           (how->turn.flip_y ? -y - LAST : y) + how->dy, &turned, err);
}

static bool span_stays_near(int64_t first, int64_t last, bool flipped, int64_t distance) {
    int64_t low, high;
    return !__builtin_add_overflow(flipped ? -last : first, distance, &low) &&
           !__builtin_add_overflow(flipped ? -first : last, distance, &high) &&
           low >= -LIFE_COORD_MAX && high <= LIFE_COORD_MAX;
}

static bool stays_near(const life_cells *cells, const recipe *how) {
    life_box box = cells->ops->box(cells);
    if (how->turn.swap) box = (life_box){box.top, box.left, box.bottom, box.right};
    return life_box_is_empty(&box) ||
           (span_stays_near(box.left, box.right, how->turn.flip_x, how->dx) &&
            span_stays_near(box.top, box.bottom, how->turn.flip_y, how->dy));
}

life_status life_cells_transformed(const life_cells *cells, life_symmetry symmetry,
                                   const mp_int *dx, const mp_int *dy, life_budget *budget,
                                   life_cells **result, life_error *err) {
    recipe how = {.turn = life_turn_of(symmetry)};
    if (cells->tree)
        return life_tree_transformed(cells->tree, how.turn, dx, dy, budget, result, err);
    if (life_big_to_i64(dx, &how.dx) && life_big_to_i64(dy, &how.dy) && stays_near(cells, &how))
        return build(cells, add_moved, how, budget, result, err);

    life_cells *copy;
    LIFE_TRY(life_cells_copy_as_tree(cells, budget, &copy, err));
    life_status status = life_tree_transformed(copy->tree, how.turn, dx, dy, budget, result, err);
    life_cells_destroy(copy);
    return status;
}

life_status life_cells_moved(const life_cells *cells, life_symmetry symmetry, int64_t dx,
                             int64_t dy, life_budget *budget, life_cells **result,
                             life_error *err) {
    mp_int x = {0}, y = {0};
    life_status status = life_big_check(mp_init_i64(&x, dx) || mp_init_i64(&y, dy), err);
    if (status == LIFE_OK)
        status = life_cells_transformed(cells, symmetry, &x, &y, budget, result, err);
    mp_clear_multi(&x, &y, NULL);
    return status;
}

life_status life_cells_normalized(const life_cells *cells, life_symmetry symmetry,
                                  life_budget *budget, life_cells **result, life_error *err) {
    life_big_box box;
    LIFE_TRY(life_big_box_init(&box, err));
    life_status status = life_cells_big_box(cells, &box, err);
    if (status == LIFE_OK)
        status = life_big_check(mp_neg(&box.left, &box.left) || mp_neg(&box.top, &box.top), err);
    if (status == LIFE_OK) {
        life_turn turn = life_turn_of(symmetry);
        const mp_int *distance[2][2] = {{&box.left, &box.right}, {&box.top, &box.bottom}};
        status = life_cells_transformed(cells, symmetry, distance[turn.swap][turn.flip_x],
                                        distance[!turn.swap][turn.flip_y], budget, result, err);
    }
    life_big_box_clear(&box);
    return status;
}

/* ---- Cropping ------------------------------------------------------------------------------- */

static life_status add_cropped(int64_t bx, int64_t by, const life_block *block, void *user,
                               life_error *err) {
    const recipe *how = user;
    life_block kept;
    life_block_of_area(how->area, bx, by, &kept);
    life_block_combine(&kept, block, LIFE_PASTE_AND);
    return life_block_is_empty(&kept) ? LIFE_OK : life_cells_put(how->into, bx, by, &kept, err);
}

/* No block lies this far out, so nothing changes for an edge that is brought in to here. */
static int64_t drawn_in(const mp_int *edge) {
    const int64_t far = LIFE_COORD_MAX + 2 * LIFE_BLOCK_SIDE;
    int64_t at;
    if (life_big_to_i64(edge, &at) && at >= -far && at <= far) return at;
    return mp_isneg(edge) ? -far : far;
}

life_status life_cells_cropped_big(const life_cells *cells, const life_big_box *area,
                                   life_budget *budget, life_cells **result, life_error *err) {
    if (cells->tree) return life_tree_cropped(cells->tree, area, budget, result, err);
    const life_box near = {drawn_in(&area->left), drawn_in(&area->top), drawn_in(&area->right),
                           drawn_in(&area->bottom)};
    if (near.right < near.left || near.bottom < near.top)
        return life_blocks_create(budget, result, err);
    return build(cells, add_cropped, (recipe){.area = &near}, budget, result, err);
}

life_status life_cells_cropped(const life_cells *cells, const life_box *area, life_budget *budget,
                               life_cells **result, life_error *err) {
    life_big_box big;
    LIFE_TRY(life_big_box_init(&big, err));
    mp_set_i64(&big.left, area->left);
    mp_set_i64(&big.top, area->top);
    mp_set_i64(&big.right, area->right);
    mp_set_i64(&big.bottom, area->bottom);
    life_status status = life_cells_cropped_big(cells, &big, budget, result, err);
    life_big_box_clear(&big);
    return status;
}

/* ---- Combining and comparing ---------------------------------------------------------------- */

/* Puts the block, combined with the other set's. */
static life_status put_combined(int64_t bx, int64_t by, const life_block *block, void *user,
                                life_error *err) {
    const recipe *how = user;
    life_block both = *block, other;
    life_cells_get(how->other, bx, by, &other);
    life_block_combine(&both, &other, how->mode);
    return life_block_is_empty(&both) ? LIFE_OK : life_cells_put(how->into, bx, by, &both, err);
}

static life_status combine_trees(const life_cells *a, const life_cells *b, life_paste_mode mode,
                                 life_budget *budget, life_cells **result, life_error *err) {
    life_cells *made, *copy = NULL;
    LIFE_TRY(life_cells_copy_as_tree(a, budget, &made, err));
    life_status status = b->tree ? LIFE_OK : life_cells_copy_as_tree(b, budget, &copy, err);
    if (status == LIFE_OK)
        status = life_tree_combine(made->tree, copy ? copy->tree : b->tree, mode, err);
    life_cells_destroy(copy);
    return hand_over(made, status, result);
}

life_status life_cells_combined(const life_cells *a, const life_cells *b, life_paste_mode mode,
                                life_budget *budget, life_cells **result, life_error *err) {
    if (a->tree || b->tree) return combine_trees(a, b, mode, budget, result, err);
    recipe how = {.other = b, .mode = mode};
    LIFE_TRY(life_blocks_create(budget, &how.into, err));
    life_status status = life_cells_visit(a, NULL, put_combined, &how, err);
    if (status == LIFE_OK && life_combine_bits(0, 1, mode)) { /* what b alone has counts too */
        how.other = a;
        status = life_cells_visit(b, NULL, put_combined, &how, err);
    }
    return hand_over(how.into, status, result);
}

/* LIFE_ERR_CANCELLED, with no message, stands for a difference. */
static life_status match_block(int64_t bx, int64_t by, const life_block *block, void *user,
                               life_error *err) {
    (void)err;
    const recipe *how = user;
    life_block other;
    life_cells_get(how->other, bx, by, &other);
    return memcmp(block, &other, sizeof other) != 0 ? LIFE_ERR_CANCELLED : LIFE_OK;
}

life_status life_cells_same_population(const life_cells *a, const life_cells *b, bool *same,
                                       life_error *err) {
    mp_int in_a = {0}, in_b = {0};
    life_status status = life_big_check(mp_init(&in_a) || mp_init(&in_b), err);
    if (status == LIFE_OK) status = life_cells_population(a, &in_a, err);
    if (status == LIFE_OK) status = life_cells_population(b, &in_b, err);
    if (status == LIFE_OK) *same = mp_cmp(&in_a, &in_b) == MP_EQ;
    mp_clear_multi(&in_a, &in_b, NULL);
    return status;
}

life_status life_cells_equal(const life_cells *a, const life_cells *b, bool *equal,
                             life_error *err) {
    if (a->tree && b->tree) return life_tree_equal(a->tree, b->tree, equal, err);
    recipe how = {.other = a->tree ? a : b};
    life_status status = life_cells_visit(a->tree ? b : a, NULL, match_block, &how, err);
    if (status == LIFE_OK) return life_cells_same_population(a, b, equal, err);
    if (status != LIFE_ERR_CANCELLED) return status;
    *equal = false;
    return LIFE_OK;
}
