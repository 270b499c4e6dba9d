/* What every engine works with: the rule, the surface, the kernel, memory, threads and a clock. */
#ifndef LIFE_ENGINE_RIG_H
#define LIFE_ENGINE_RIG_H

#include "base/pool.h"
#include "engine/job.h"
#include "kernel/kernel.h"

typedef struct life_rig {
    life_budget *budget;
    life_surface surface;
    const life_kernel *kernel;
    life_circuits circuits;
    unsigned threads; /* the most to use; 0 until the cores have been counted */
    life_pool *pool;
    life_clock_fn *clock;
} life_rig;

/* How many threads to give work that could keep `wanted` busy. Starts them when first needed. */
unsigned life_rig_workers(life_rig *rig, double wanted);

/* The bytes that an engine leaves free as it grows, so that its cells can be saved or moved. */
uint64_t life_rig_reserve(const life_rig *rig);

/* The share of `count` things that starts with this worker's. */
static inline size_t life_share_start(size_t count, unsigned worker, unsigned workers) {
    return count / workers * worker + count % workers * worker / workers;
}

#endif
