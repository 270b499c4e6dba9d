#include "layout.h"

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }

row_span span_overlap(row_span a, row_span b) {
    int64_t first = a.first > b.first ? a.first : b.first, end = lesser(a.end, b.end);
    return (row_span){first, end > first ? end : first};
}

static int64_t first_row(const board_layout *layout, int rank) {
    return layout->height / layout->ranks * rank + lesser(rank, layout->height % layout->ranks);
}

static int owner_of(const board_layout *layout, int64_t row) {
    int64_t thin = layout->height / layout->ranks, thick_parts = layout->height % layout->ranks;
    return (int)(row < thick_parts * (thin + 1) ? row / (thin + 1) : (row - thick_parts) / thin);
}

row_span layout_owned(const board_layout *layout, int rank) {
    return (row_span){first_row(layout, rank), first_row(layout, rank + 1)};
}

row_span layout_held(const board_layout *layout, int rank) {
    row_span owned = layout_owned(layout, rank);
    if (span_rows(owned) == 0 || span_rows(owned) == layout->height) return owned;
    row_span held = {owned.first - layout->halo_depth, owned.end + layout->halo_depth};
    return layout->wraps ? held : span_overlap(held, (row_span){0, layout->height});
}

row_source layout_source(const board_layout *layout, int64_t first, int64_t end) {
    int64_t row = (first % layout->height + layout->height) % layout->height;
    int rank = owner_of(layout, row);
    return (row_source){rank, {row, lesser(row + (end - first), first_row(layout, rank + 1))}};
}
