/* The time goes to cache misses, so the nodes of one stage are hashed, fetched and probed together.
 *
 * Threads need no queue. All walk the same recursion; one claims a node before it computes it, and
 * the others take its siblings first and then go inside it to help. Results are canonical, so
 * computing one twice does no harm. */
#include "engine/evolve.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    BASE_LEVEL = LIFE_BLOCK_LOG2,
    CLAIM_LEVEL = 8, /* below this, sharing a node costs more than it saves */
    WORK_PER_CHECK = 256
};

typedef life_node quad[4];

INLINE life_branch *branch_of(const life_evolver *self, life_node node) {
    return life_node_at(self->branches, node);
}

static bool halt(life_evolver *self, life_halt why) {
    int running = LIFE_RUNNING;
    atomic_compare_exchange_strong(&self->attempt->halt, &running, (int)why);
    return false;
}

INLINE bool is_running(const life_evolver *self) {
    return atomic_load_explicit(&self->attempt->halt, memory_order_relaxed) == LIFE_RUNNING;
}

static bool check_time(life_evolver *self) {
    self->until_check = WORK_PER_CHECK;
    if (self->keeps_time && self->attempt->rig->clock() >= self->attempt->deadline)
        halt(self, LIFE_OUT_OF_TIME);
    return is_running(self);
}

/* The remembered result, or LIFE_NO_NODE. */
INLINE life_node recall(const life_evolver *self, life_node node, unsigned level) {
    if (!node) return 0;
    life_branch *branch = branch_of(self, node);
    life_node result;
    if (level <= self->full_level) {
        result = atomic_load_explicit(&branch->result, memory_order_acquire) - 1;
    } else {
        uint64_t partial = atomic_load_explicit(&branch->partial, memory_order_acquire);
        result = partial >> 32 == self->step_code ? (life_node)partial : LIFE_NO_NODE;
    }
    if (result != LIFE_NO_NODE && !atomic_load_explicit(&branch->reused, memory_order_relaxed))
        atomic_store_explicit(&branch->reused, LIFE_REUSED, memory_order_relaxed);
    return result;
}

INLINE void remember(life_evolver *self, life_node node, unsigned level, life_node result) {
    life_branch *branch = branch_of(self, node);
    if (level <= self->full_level)
        atomic_store_explicit(&branch->result, result + 1, memory_order_release);
    else
        atomic_store_explicit(&branch->partial, self->step_code << 32 | result,
                              memory_order_release);
    self->work++;
}

/* Finds or makes `count` branches, at most nine. */
INLINE bool make_branches(life_evolver *self, quad *keys, unsigned count, unsigned level,
                          life_node *nodes) {
    life_node_table *table = self->branches;
    uint64_t hashes[9];
    unsigned live = 0;
    for (unsigned i = 0; i < count; i++) {
        hashes[i] = life_branch_hash(keys[i]);
        __builtin_prefetch((void *)life_first_slot(table, hashes[i]));
        live |= (unsigned)((keys[i][0] | keys[i][1] | keys[i][2] | keys[i][3]) != 0) << i;
        nodes[i] = 0;
    }
    for (unsigned i = 0; count > 1 && i < count; i++) life_nodes_prefetch(table, hashes[i]);
    for (; live; live &= live - 1) {
        int i = __builtin_ctz(live);
        life_node node = life_nodes_intern(table, &self->spare_branches, keys[i], level, hashes[i],
                                           self->shared);
        if (node == LIFE_NO_NODE) return halt(self, LIFE_OUT_OF_BRANCHES);
        nodes[i] = node;
    }
    return true;
}

/* The 4x4 grandchildren of a node, in reading order. */
INLINE void spread(const life_evolver *self, const life_node child[4], life_node grid[16]) {
    for (unsigned q = 0; q < 4; q++) {
        const life_node *inner = branch_of(self, child[q])->child;
        memcpy(grid + q / 2 * 8 + q % 2 * 2, inner, 2 * sizeof *grid);
        memcpy(grid + q / 2 * 8 + q % 2 * 2 + 4, inner + 2, 2 * sizeof *grid);
    }
}

/* The 2x2 nodes from `corner` on, in a grid `across` wide. */
INLINE void pick(const life_node *corner, unsigned across, quad square) {
    memcpy(square, corner, 2 * sizeof *square);
    memcpy(square + 2, corner + across, 2 * sizeof *square);
}

/* The base case, for the blocks in the set `missing`. */
static bool evolve_blocks(life_evolver *self, const life_node *nodes, unsigned missing,
                          life_node *results) {
    const life_attempt *attempt = self->attempt;
    life_node_table *table = self->leaves;
    unsigned count = 0, which[9];
    for (; missing; missing &= missing - 1) {
        which[count] = (unsigned)__builtin_ctz(missing);
        const life_node *child = branch_of(self, nodes[which[count++]])->child;
        for (unsigned q = 0; q < 4; q++) __builtin_prefetch(branch_of(self, child[q]));
    }
    const life_leaf *sources[9][16];
    for (unsigned i = 0; i < count; i++) {
        life_node grid[16];
        spread(self, branch_of(self, nodes[which[i]])->child, grid);
        for (unsigned l = 0; l < 16; l++)
            __builtin_prefetch(sources[i][l] = life_node_at(table, grid[l]));
    }
    _Alignas(32) life_leaf middles[9 * 4];
    uint64_t hashes[9 * 4], live = 0;
    unsigned generations = attempt->step_log2 < 4 ? 1U << attempt->step_log2 : 16;
    for (unsigned i = 0; i < count; i++) {
        attempt->rig->kernel->step_leaves(&attempt->rig->circuits, attempt->odd, generations,
                                          sources[i], middles + 4 * i);
        for (unsigned l = 4 * i; l < 4 * i + 4; l++) {
            hashes[l] = life_leaf_hash(&middles[l]);
            __builtin_prefetch((void *)life_first_slot(table, hashes[l]));
            live |= (uint64_t)!life_leaf_is_empty(&middles[l]) << l;
        }
    }
    for (uint64_t left = live; left; left &= left - 1)
        life_nodes_prefetch(table, hashes[__builtin_ctzll(left)]);
    quad keys[9] = {{0}};
    for (; live; live &= live - 1) {
        int l = __builtin_ctzll(live);
        keys[l / 4][l % 4] =
            life_nodes_intern(table, &self->spare_leaves, &middles[l], 0, hashes[l], self->shared);
        if (keys[l / 4][l % 4] == LIFE_NO_NODE) return halt(self, LIFE_OUT_OF_LEAVES);
    }
    life_node made[9];
    if (!make_branches(self, keys, count, BASE_LEVEL - 1, made)) return false;
    for (unsigned i = 0; i < count; i++) {
        remember(self, nodes[which[i]], BASE_LEVEL, made[i]);
        results[which[i]] = made[i];
    }
    return true;
}

static life_node evolve(life_evolver *self, life_node node, unsigned level);

/* Evolves the nodes of the set `*missing` that no other thread has claimed. */
static bool evolve_unclaimed(life_evolver *self, const life_node *nodes, unsigned *missing,
                             unsigned level, life_node *results) {
    for (unsigned left = *missing; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        _Atomic uint8_t *claimed = &branch_of(self, nodes[i])->claimed;
        results[i] = recall(self, nodes[i], level);
        if (results[i] == LIFE_NO_NODE) {
            if (atomic_load_explicit(claimed, memory_order_relaxed) || atomic_exchange(claimed, 1))
                continue;
            results[i] = evolve(self, nodes[i], level);
            atomic_store_explicit(claimed, 0, memory_order_release);
            if (results[i] == LIFE_NO_NODE) return false;
        }
        *missing &= ~(1U << i);
    }
    return true;
}

static bool evolve_missing(life_evolver *self, const life_node *nodes, unsigned missing,
                           unsigned level, life_node *results) {
    for (unsigned left = missing; left; left &= left - 1) {
        const life_node *child = branch_of(self, nodes[__builtin_ctz(left)])->child;
        for (unsigned q = 0; q < 4; q++) __builtin_prefetch(branch_of(self, child[q]));
    }
    if (self->shared && level >= CLAIM_LEVEL) {
        if (!evolve_unclaimed(self, nodes, &missing, level, results)) return false;
        while (missing && level == CLAIM_LEVEL) {
            life_pause();
            if (--self->until_check <= 0 && !check_time(self)) return false;
            if (!evolve_unclaimed(self, nodes, &missing, level, results)) return false;
        }
    }
    for (; missing; missing &= missing - 1) {
        int i = __builtin_ctz(missing);
        results[i] = recall(self, nodes[i], level);
        if (results[i] == LIFE_NO_NODE) results[i] = evolve(self, nodes[i], level);
        if (results[i] == LIFE_NO_NODE) return false;
    }
    return true;
}

INLINE bool evolve_all(life_evolver *self, const life_node *nodes, unsigned count, unsigned level,
                       life_node *results) {
    unsigned missing = 0;
    for (unsigned i = 0; i < count; i++) {
        results[i] = recall(self, nodes[i], level);
        missing |= (unsigned)(results[i] == LIFE_NO_NODE) << i;
    }
    if (!missing) return true;
    return level == BASE_LEVEL ? evolve_blocks(self, nodes, missing, results)
                               : evolve_missing(self, nodes, missing, level, results);
}

static void pin(const life_evolver *self, const life_node *nodes, unsigned count) {
    int why = atomic_load_explicit(&self->attempt->halt, memory_order_relaxed);
    if (why != LIFE_OUT_OF_LEAVES && why != LIFE_OUT_OF_BRANCHES) return;
    for (unsigned i = 0; i < count; i++)
        if (nodes[i])
            atomic_store_explicit(&branch_of(self, nodes[i])->reused, LIFE_PINNED,
                                  memory_order_relaxed);
}

/* Computes the result of a node above the base level, or returns LIFE_NO_NODE on a halt. */
static life_node evolve(life_evolver *self, life_node node, unsigned level) {
    if (--self->until_check <= 0 && !check_time(self)) return LIFE_NO_NODE;
    const life_node *child = branch_of(self, node)->child;
    life_node grid[16], between[5], four[4] = {0}, halfway[9], result;
    quad keys[5], centres;
    spread(self, child, grid);
    pick(grid + 1, 4, keys[0]);
    pick(grid + 4, 4, keys[1]);
    pick(grid + 5, 4, keys[2]);
    pick(grid + 6, 4, keys[3]);
    pick(grid + 9, 4, keys[4]);
    bool done = make_branches(self, keys, 5, level - 1, between);
    const life_node nine[] = {child[0],   between[0], child[1],   between[1], between[2],
                              between[3], child[2],   between[4], child[3]};
    done = done && evolve_all(self, nine, 9, level - 1, halfway);
    if (done) {
        for (unsigned q = 0; q < 4; q++) pick(halfway + q / 2 * 3 + q % 2, 3, keys[q]);
        if (level <= self->full_level) {
            done = make_branches(self, keys, 4, level - 1, four) &&
                   evolve_all(self, four, 4, level - 1, centres);
        } else {
            for (unsigned i = 0; i < 9; i++) __builtin_prefetch(branch_of(self, halfway[i]));
            for (unsigned i = 0; i < 16; i++)
                keys[i / 4][i % 4] = branch_of(self, keys[i / 4][i % 4])->child[3 - i % 4];
            done = make_branches(self, keys, 4, level - 2, centres);
        }
    }
    if (done && make_branches(self, &centres, 1, level - 1, &result)) {
        remember(self, node, level, result);
        return result;
    }
    pin(self, nine, 9);
    pin(self, four, 4);
    return LIFE_NO_NODE;
}

void life_evolve(void *context, unsigned worker, unsigned workers) {
    life_attempt *attempt = context;
    life_evolver *self = &attempt->evolvers[worker];
    self->attempt = attempt;
    self->leaves = &attempt->tree->leaves;
    self->branches = &attempt->tree->branches;
    self->full_level = attempt->step_log2 + 2;
    self->step_code = 2 * (uint64_t)attempt->step_log2 + attempt->odd + 1;
    self->shared = workers > 1;
    self->keeps_time = worker == 0;
    /* Enough to get back down to where the last attempt halted, and do more. */
    self->until_check = WORK_PER_CHECK + (int)attempt->level;
    life_node result = recall(self, attempt->node, attempt->level);
    if (result == LIFE_NO_NODE) result = evolve(self, attempt->node, attempt->level);
    int running = LIFE_RUNNING;
    if (result != LIFE_NO_NODE &&
        atomic_compare_exchange_strong(&attempt->halt, &running, LIFE_FINISHED))
        attempt->result = result;
}
