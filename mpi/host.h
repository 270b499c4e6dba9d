/* Sharing out a host's cores and memory among the ranks that run on it. */
#ifndef LIFE_MPI_HOST_H
#define LIFE_MPI_HOST_H

#include "life.h"

/* What one rank may use. */
typedef struct allowance {
    uint32_t threads;
    uint64_t memory_bytes;
} allowance;

/* Every rank calls this. A field of `wanted` that is 0 becomes the rank's share of its host. */
allowance host_share(allowance wanted);

#endif
