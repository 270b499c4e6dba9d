/* Stepping a part, with its halo renewed from the ranks that own those cells. */
#ifndef LIFE_MPI_HALO_H
#define LIFE_MPI_HALO_H

#include "group.h"
#include "part.h"

typedef struct halo_transfer {
    int rank;
    bool is_sent;
    cell_box cells;   /* as this rank holds them */
    MPI_Datatype row; /* counting in rows lets a message pass 2^31 bytes */
    uint8_t *bits;
} halo_transfer;

typedef struct halo_exchange {
    halo_transfer *transfers;
    MPI_Request *requests;
    int count;
} halo_exchange;

/* The exchange is to be closed even after a failure. Closing one that is all zero does nothing. */
life_status halo_open(halo_exchange *halo, const board_part *part, life_error *err);
void halo_close(halo_exchange *halo);

/* Every rank calls this, and waits only for those that it trades cells with. */
life_status halo_step(halo_exchange *halo, board_part *part, uint64_t generations, life_error *err);

#endif
