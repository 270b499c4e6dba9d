#include "engine/rig.h"

#include "base/system.h"

unsigned life_rig_workers(life_rig *rig, double wanted) {
    if (wanted < 2 || rig->threads == 1) return 1;
    if (rig->threads == 0) rig->threads = life_available_cores();
    unsigned workers = wanted < rig->threads ? (unsigned)wanted : rig->threads;
    if (workers > LIFE_MAX_THREADS) workers = LIFE_MAX_THREADS;
    if (life_pool_size(rig->pool) < workers || life_pool_is_orphaned(rig->pool)) {
        unsigned size = 2 * workers < rig->threads ? 2 * workers : rig->threads;
        life_pool_destroy(rig->pool);
        rig->pool = life_pool_create(rig->budget, size);
        if (life_pool_size(rig->pool) < workers) workers = rig->threads = life_pool_size(rig->pool);
    }
    return workers;
}

uint64_t life_rig_reserve(const life_rig *rig) {
    enum { SMALL_JOB = 4 << 20 }; /* which need not look up the machine's memory */
    if (rig->budget->limit == 0 && rig->budget->used < SMALL_JOB) return 0;
    return life_budget_limit(rig->budget) / 8;
}
