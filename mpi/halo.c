/* A halo deeper than the next part reaches over several ranks, and on a small torus goes round more
 * than once. Sender and receiver list the runs of rows in the same order, which MPI keeps. */
#include "halo.h"

#include <stdlib.h>

enum { HALO_TAG = 1 };

/* Only counts while there is no table. */
static void add_transfer(halo_exchange *halo, int rank, bool is_sent, row_span rows) {
    if (halo->transfers) halo->transfers[halo->count] = (halo_transfer){rank, is_sent, rows, NULL};
    halo->count++;
}

static void list_side(halo_exchange *halo, const board_layout *layout, int holder, row_span side) {
    for (int64_t first = side.first, end; first < side.end; first = end) {
        row_source source = layout_source(layout, first, side.end);
        end = first + span_rows(source.rows);
        if (holder == group_rank()) add_transfer(halo, source.rank, false, (row_span){first, end});
        if (source.rank == group_rank()) add_transfer(halo, holder, true, source.rows);
    }
}

static void list_transfers(halo_exchange *halo, const board_layout *layout) {
    halo->count = 0;
    for (int holder = 0; holder < layout->ranks; holder++) {
        row_span owned = layout_owned(layout, holder), held = layout_held(layout, holder);
        list_side(halo, layout, holder, (row_span){held.first, owned.first});
        list_side(halo, layout, holder, (row_span){owned.end, held.end});
    }
}

life_status halo_open(halo_exchange *halo, const board_part *part, life_error *err) {
    *halo = (halo_exchange){0};
    list_transfers(halo, &part->layout);
    if (halo->count == 0) return LIFE_OK;
    halo->transfers = group_allocate((size_t)halo->count, sizeof *halo->transfers);
    halo->requests = group_allocate((size_t)halo->count, sizeof(MPI_Request));
    list_transfers(halo, &part->layout);

    size_t stride = row_bytes(part->layout.width);
    MPI_Type_contiguous((int)stride, MPI_BYTE, &halo->row);
    MPI_Type_commit(&halo->row);
    for (halo_transfer *next = halo->transfers; next < halo->transfers + halo->count; next++) {
        next->bits = calloc((size_t)span_rows(next->rows), stride);
        if (!next->bits) return fail(err, LIFE_ERR_MEMORY, "out of memory for the halo");
    }
    return LIFE_OK;
}

void halo_close(halo_exchange *halo) {
    if (!halo->transfers) return;
    for (int i = 0; i < halo->count; i++) free(halo->transfers[i].bits);
    MPI_Type_free(&halo->row);
    free(halo->transfers);
    free(halo->requests);
    *halo = (halo_exchange){0};
}

/* Trades messages even if `status` is a failure, which it then keeps. */
static life_status renew(halo_exchange *halo, board_part *part, life_status status,
                         life_error *err) {
    for (int i = 0; i < halo->count; i++) {
        const halo_transfer *next = &halo->transfers[i];
        int rows = (int)span_rows(next->rows);
        if (next->is_sent && status == LIFE_OK)
            status = part_get(part, next->rows, next->bits, err);
        if (next->is_sent)
            MPI_Isend(next->bits, rows, halo->row, next->rank, HALO_TAG, MPI_COMM_WORLD,
                      &halo->requests[i]);
        else
            MPI_Irecv(next->bits, rows, halo->row, next->rank, HALO_TAG, MPI_COMM_WORLD,
                      &halo->requests[i]);
    }
    group_wait(halo->count, halo->requests);
    for (int i = 0; i < halo->count && status == LIFE_OK; i++) {
        const halo_transfer *next = &halo->transfers[i];
        if (!next->is_sent) status = part_set(part, next->rows, next->bits, err);
    }
    return status;
}

life_status halo_step(halo_exchange *halo, board_part *part, uint64_t generations,
                      life_error *err) {
    if (!part->world) return LIFE_OK;
    uint64_t depth = (uint64_t)part->layout.halo_depth;
    life_status status = LIFE_OK;
    for (uint64_t round; generations > 0; generations -= round) {
        round = generations < depth ? generations : depth;
        status = renew(halo, part, status, err);
        if (status == LIFE_OK) status = life_step(part->world, round, err);
    }
    return status;
}
