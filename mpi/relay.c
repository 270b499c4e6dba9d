#include "relay.h"

#include "group.h"

typedef struct piece_walk {
    int rank; /* that owns the rows */
    row_span rows;
} piece_walk;

/* The leader visits every rank's pieces, and the others their own. */
static bool next_piece(const board_part *part, row_span live, piece_walk *walk) {
    row_span mine = group_is_leader() ? (row_span){0, part->layout.height} : part->owned;
    row_span rest = span_overlap(span_overlap(live, mine), (row_span){walk->rows.end, mine.end});
    if (span_rows(rest) == 0) return false;
    row_source source = layout_source(&part->layout, rest.first, rest.end);
    *walk = (piece_walk){source.rank, part_piece_of(part, source.rows)};
    return true;
}

static void pass_piece(board_part *part, row_span rows, int from, int to) {
    size_t size = (size_t)span_rows(rows) * row_bytes(part->layout.width);
    if (from == to) return;
    if (from == group_rank())
        group_send(part->piece, size, to);
    else
        group_receive(part->piece, size, from);
}

life_status relay_scatter(board_part *part, const life_world *whole, row_span live,
                          life_error *err) {
    life_status status = LIFE_OK;
    for (piece_walk walk = {0}; next_piece(part, live, &walk);) {
        if (!status && group_is_leader()) status = whole_get(whole, walk.rows, part->piece, err);
        pass_piece(part, walk.rows, LEADER, walk.rank);
        if (!status && walk.rank == group_rank())
            status = part_set(part, walk.rows, part->piece, err);
    }
    return status;
}

life_status relay_gather(board_part *part, life_world *whole, row_span live, life_error *err) {
    life_status status = LIFE_OK;
    for (piece_walk walk = {0}; next_piece(part, live, &walk);) {
        if (!status && walk.rank == group_rank())
            status = part_get(part, walk.rows, part->piece, err);
        pass_piece(part, walk.rows, walk.rank, LEADER);
        if (!status && group_is_leader()) status = whole_set(whole, walk.rows, part->piece, err);
    }
    return status;
}
