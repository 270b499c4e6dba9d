#include "part.h"

#include "group.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A world copies whole blocks of rows fastest, which is worth a larger piece. */
enum { PIECE_BYTES = 1 << 20, LARGEST_PIECE_BYTES = 32 << 20, BLOCK_ROWS = 64 };

static int64_t piece_rows(const board_part *part) {
    size_t stride = row_bytes(part->layout.width), rows = PIECE_BYTES / stride;
    if (rows >= BLOCK_ROWS) return (int64_t)(rows - rows % BLOCK_ROWS);
    rows = LARGEST_PIECE_BYTES / stride;
    return rows > BLOCK_ROWS ? BLOCK_ROWS : rows ? (int64_t)rows : 1;
}

row_span part_piece_of(const board_part *part, row_span rows) {
    return span_overlap(rows, (row_span){rows.first, rows.first + piece_rows(part)});
}

life_status part_open(board_part *part, const board_plan *plan, allowance share, life_error *err) {
    const board_layout *layout = &plan->layout;
    *part = (board_part){.layout = *layout,
                         .owned = layout_owned(layout, group_rank()),
                         .held = layout_held(layout, group_rank())};
    if (span_rows(part->owned) == 0) return LIFE_OK;
    part->threads = share.threads;

    /* Found out now, this saves reading a board that cannot be run. */
    double needed = (double)row_bytes(layout->width) * (double)span_rows(part->held);
    if (needed > (double)share.memory_bytes)
        return fail(err, LIFE_ERR_MEMORY,
                    "out of memory: a part of %" PRId64
                    " rows needs over %.1f MiB, and the limit is %.1f MiB",
                    span_rows(part->held), needed / 0x1p20, (double)share.memory_bytes / 0x1p20);
    part->piece = calloc((size_t)piece_rows(part), row_bytes(layout->width));
    if (!part->piece) return fail(err, LIFE_ERR_MEMORY, "out of memory");

    char rule[RULE_SIZE + 64];
    snprintf(rule, sizeof rule, "%s:%c%" PRId64 ",%" PRId64, plan->rule, layout->wraps ? 'T' : 'P',
             layout->width, span_rows(part->held));
    life_options options = life_default_options();
    options.rule = rule;
    options.width = plan->is_matrix ? (uint64_t)layout->width : 0;
    options.height = plan->is_matrix ? (uint64_t)span_rows(part->held) : 0;
    options.engine = LIFE_ENGINE_BOARD;
    options.threads = share.threads;
    options.memory_bytes = share.memory_bytes;
    TRY(life_create(&options, &part->world, err));
    return life_set_generation(part->world, plan->is_odd ? "1" : "0", err);
}

void part_close(board_part *part) {
    life_destroy(part->world);
    free(part->piece);
    *part = (board_part){0};
}

static life_rect grid_of(const life_world *world) {
    life_rect grid;
    life_grid(world, &grid);
    return grid;
}

/* `top` is the row of the board at which the world starts. */
static life_status get_rows(const life_world *world, int64_t top, row_span rows, uint8_t *bits,
                            life_error *err) {
    life_rect grid = grid_of(world);
    size_t height = (size_t)span_rows(rows), stride = row_bytes((int64_t)grid.width);
    for (size_t row = 1; row <= height; row++) bits[row * stride - 1] = 0; /* the padding */
    life_matrix to = life_matrix_of(bits, LIFE_CELL_BIT, height, grid.width);
    return life_get_rect(world, grid.x, grid.y + rows.first - top, &to, err);
}

static life_status set_rows(life_world *world, int64_t top, row_span rows, int64_t left,
                            int64_t width, void *bits, life_error *err) {
    life_rect grid = grid_of(world);
    life_matrix from = life_matrix_of(bits, LIFE_CELL_BIT, (size_t)span_rows(rows), (size_t)width);
    return life_set_rect(world, grid.x + left, grid.y + rows.first - top, &from, err);
}

life_status part_get(const board_part *part, row_span rows, void *bits, life_error *err) {
    return get_rows(part->world, part->held.first, rows, bits, err);
}

life_status part_set_columns(board_part *part, row_span rows, int64_t left, int64_t width,
                             void *bits, life_error *err) {
    return set_rows(part->world, part->held.first, rows, left, width, bits, err);
}

life_status part_set(board_part *part, row_span rows, void *bits, life_error *err) {
    return part_set_columns(part, rows, 0, part->layout.width, bits, err);
}

life_status whole_get(const life_world *whole, row_span rows, void *bits, life_error *err) {
    return get_rows(whole, 0, rows, bits, err);
}

life_status whole_set(life_world *whole, row_span rows, void *bits, life_error *err) {
    return set_rows(whole, 0, rows, 0, (int64_t)grid_of(whole).width, bits, err);
}

life_status part_pour(board_part *part, const life_soup *soup, life_error *err) {
    if (!part->world) return LIFE_OK;
    life_rect grid = grid_of(part->world);
    return life_set_soup(part->world, grid.x, grid.y - part->held.first, soup, err);
}

static life_status clear_rows(board_part *part, row_span rows, life_error *err) {
    for (row_span piece; span_rows(rows) > 0; rows.first = piece.end) {
        piece = part_piece_of(part, rows);
        memset(part->piece, 0, (size_t)span_rows(piece) * row_bytes(part->layout.width));
        TRY(part_set(part, piece, part->piece, err));
    }
    return LIFE_OK;
}

life_status part_measure(board_part *part, uint64_t *population, life_rect *bounds,
                         life_error *err) {
    *population = 0;
    if (!part->world) return LIFE_OK;
    TRY(clear_rows(part, (row_span){part->held.first, part->owned.first}, err));
    TRY(clear_rows(part, (row_span){part->owned.end, part->held.end}, err));
    TRY(life_bounds(part->world, bounds, err));
    life_rect grid = grid_of(part->world);
    bounds->x -= grid.x;
    bounds->y += part->held.first - grid.y;
    return life_population(part->world, population, err);
}
