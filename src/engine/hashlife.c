/* HashLife: equal squares are one node, and a node remembers its centre a quarter of its side
 * later, so a pattern that repeats itself in space or time is computed once.
 *
 * This file takes whole steps; evolve.c is the recursion. An attempt at a step may halt anywhere:
 * for the clock, or because a table is full. Its stack unwinds, and the next attempt finds its way
 * back through the memos. So growing, collecting and reporting progress all happen
 * while no thread is inside the tree, and the root changes only when a step is whole.
 *
 * Steps are powers of two. They double while they are quick and shrink when they are slow or memory
 * is short, so that little is lost when a run is stopped. */
#include "engine/hashlife.h"

#include "engine/evolve.h"

enum {
    FIRST_STEP_LOG2 = 6,
    FULL_BASE_LOG2 = 4, /* a shorter step wastes the base case */
    MOST_COLLECTIONS = 8,
    MOST_IN_FLIGHT = 16 * LIFE_LARGEST_BATCH
};

#define QUICK_SECONDS 1.0
#define SLOW_SECONDS 6.0
#define FIRST_STEP_SECONDS 0.6 /* so that even a brief run has a generation to show */
#define SOLO_SECONDS 0.001     /* a step is shared among threads once it has taken this long */
#define TOO_FULL 0.94

static bool is_power_of_two(int64_t size) { return size > 0 && (size & (size - 1)) == 0; }

bool life_hashlife_can_run(const life_surface *surface) {
    return life_surface_is_infinite(surface) ||
           (surface->topology == LIFE_TORUS && !life_surface_is_twisted(surface) &&
            is_power_of_two(surface->width) && is_power_of_two(surface->height));
}

void life_hashlife_open(life_hashlife *engine, life_rig *rig, life_tree *tree) {
    *engine = (life_hashlife){rig, tree, .step_log2 = FIRST_STEP_LOG2};
}

void life_hashlife_close(life_hashlife *engine) {
    life_release(engine->evolvers);
    life_release(engine->inboxes);
    life_release(engine->scratch);
    *engine = (life_hashlife){0};
}

void life_hashlife_forget(life_tree *tree) {
    for (life_node node = life_nodes_end(&tree->branches); node-- > 0;) {
        life_branch *branch = life_node_at(&tree->branches, node);
        atomic_store_explicit(&branch->result, 0, memory_order_relaxed);
        atomic_store_explicit(&branch->partial, 0, memory_order_relaxed);
    }
}

/* Each thread sets some nodes aside, so a small table has few threads. */
static unsigned gather_workers(const life_hashlife *engine) {
    const life_tree *tree = engine->tree;
    double by_leaves = tree->leaves.capacity / 1024.0,
           by_branches = tree->branches.capacity / 8192.0;
    return life_rig_workers(engine->rig, 2 + (by_leaves < by_branches ? by_leaves : by_branches));
}

static bool is_collection_near(const life_rig *rig) {
    return !life_budget_allows(rig->budget, 3 * rig->budget->used);
}

/* Nodes in flight outlive a collection, so batches are small when memory is short. */
static bool equip(life_hashlife *engine, life_attempt *attempt, unsigned workers) {
    life_budget *budget = engine->rig->budget;
    size_t in_flight =
        engine->tree->branches.capacity / (attempt->notes_reuse ? 256 : 16) / workers;
    if (in_flight > MOST_IN_FLIGHT) in_flight = MOST_IN_FLIGHT;
    attempt->scratch_words = (attempt->level + in_flight) * LIFE_WORDS_PER_NODE;
    if (!life_reserve(budget, &engine->evolvers, &engine->evolver_count, workers,
                      sizeof *engine->evolvers) ||
        !life_reserve(budget, &engine->inboxes, &engine->inbox_count, workers,
                      sizeof *engine->inboxes))
        return false;
    if (engine->scratch_words < workers * attempt->scratch_words) {
        size_t words = workers * attempt->scratch_words / 2 * 3;
        life_node *scratch = life_alloc(budget, words, sizeof *scratch);
        if (scratch) {
            life_release(engine->scratch);
            engine->scratch = scratch;
            engine->scratch_words = words;
        }
    }
    attempt->evolvers = engine->evolvers;
    attempt->scratch = engine->scratch;
    attempt->team.inboxes = engine->inboxes;
    attempt->team.size = workers;
    if (attempt->scratch_words > engine->scratch_words / workers)
        attempt->scratch_words = engine->scratch_words / workers;
    return attempt->scratch_words >= (size_t)attempt->level * LIFE_WORDS_PER_NODE;
}

/* Returns false if little could be freed. */
static bool collect(life_hashlife *engine) {
    for (size_t i = 0; i < engine->evolver_count; i++)
        engine->evolvers[i].spare_leaves = engine->evolvers[i].spare_branches =
            (life_node_range){0, 0};
    engine->step_collections++;
    return life_collect(engine->tree) < TOO_FULL;
}

static void shorten_step(life_hashlife *engine, unsigned log2) {
    engine->step_log2 = log2;
    engine->step_seconds = 0;
    engine->step_collections = 0;
}

/* Runs the recursion once. The pattern sits well inside the node, whose centre is the result. */
static life_status attempt_step(life_hashlife *engine, life_attempt *attempt, life_error *err) {
    life_tree *tree = engine->tree;
    const life_surface *surface = &engine->rig->surface;
    bool on_plane = life_surface_is_infinite(surface);
    attempt->level = attempt->step_log2 + 3;
    if (on_plane && attempt->level < tree->level + 2) attempt->level = tree->level + 2;
    attempt->node = on_plane ? life_tree_centre(tree, tree->root, tree->level, attempt->level)
                             : life_torus_unroll(tree, surface, &attempt->level);
    LIFE_TRY(life_tree_check(tree, err));

    double started = engine->rig->clock();
    bool solo = engine->step_seconds < SOLO_SECONDS;
    if (solo && attempt->deadline > started + SOLO_SECONDS)
        attempt->deadline = started + SOLO_SECONDS;
    unsigned workers = solo ? 1 : gather_workers(engine);
    attempt->notes_reuse = is_collection_near(engine->rig);
    if (!equip(engine, attempt, workers) && !equip(engine, attempt, workers = 1))
        return life_no_memory(engine->rig->budget, err);
    life_pool_run(engine->rig->pool, workers, life_evolve, attempt);
    for (unsigned i = 0; i < workers; i++) {
        engine->work += engine->evolvers[i].work;
        engine->evolvers[i].work = 0;
    }
    engine->step_seconds += engine->rig->clock() - started;
    if (attempt->halt != LIFE_FINISHED) return LIFE_OK;
    return on_plane ? life_tree_set_root(tree, attempt->result, attempt->level - 1, err)
                    : life_torus_roll_up(tree, surface, attempt->result, attempt->level - 1, err);
}

static void finish_step(life_hashlife *engine, unsigned log2) {
    bool easy = engine->step_seconds < QUICK_SECONDS && engine->step_collections <= 1;
    if (log2 == engine->step_log2 && easy) engine->step_log2++;
    engine->has_stepped = true;
    engine->step_seconds = 0;
    engine->step_collections = 0;
}

/* The count's low bits go first, while the pattern is young. Left to the end, each would cost a
 * pass over all that it has grown into. Under two alternating tables, memos are for steps from even
 * generations, so an odd one comes last. */
static unsigned next_step_log2(const life_hashlife *engine, bool odd, const mp_int *count) {
    if (odd) return 0;
    unsigned log2 = engine->rig->circuits.alternate && mp_count_bits(count) > 1;
    while (log2 < engine->step_log2 && !(count->dp[log2 / MP_DIGIT_BIT] >> log2 % MP_DIGIT_BIT & 1))
        log2++;
    return log2 < engine->step_log2 ? log2 : engine->step_log2;
}

life_status life_hashlife_step(life_hashlife *engine, bool odd, const mp_int *most, double deadline,
                               int *done_log2, life_error *err) {
    life_tree *tree = engine->tree;
    odd = odd && engine->rig->circuits.alternate;
    *done_log2 = -1;
    for (;;) {
        unsigned log2 = next_step_log2(engine, odd, most);
        life_attempt attempt = {engine->rig, tree, .step_log2 = log2, .odd = odd,
                                .deadline = deadline};
        life_status status = attempt_step(engine, &attempt, err);
        if (status == LIFE_OK && attempt.halt == LIFE_FINISHED) {
            finish_step(engine, log2);
            *done_log2 = (int)log2;
            return LIFE_OK;
        }
        if (status != LIFE_OK && status != LIFE_ERR_MEMORY) return status;

        bool cramped = false;
        if (status != LIFE_OK || attempt.halt != LIFE_OUT_OF_TIME) {
            uint64_t reserve = life_rig_reserve(engine->rig);
            life_node_table *full =
                attempt.halt == LIFE_OUT_OF_LEAVES ? &tree->leaves : &tree->branches;
            if (status != LIFE_OK ||
                !life_nodes_grow(full, reserve > engine->spared ? reserve : engine->spared))
                cramped = !collect(engine) || (status != LIFE_OK && engine->step_collections > 1);
        }
        if (cramped && log2 == 0) {
            collect(engine); /* which now frees the step in flight */
            engine->step_collections = 0;
            return life_no_memory(engine->rig->budget, err);
        }
        bool slow =
            engine->step_seconds > SLOW_SECONDS || engine->step_collections > MOST_COLLECTIONS;
        if (cramped || (slow && log2 > FULL_BASE_LOG2)) shorten_step(engine, log2 - 1);
        if (!engine->has_stepped && engine->step_seconds > FIRST_STEP_SECONDS && log2 > 0)
            shorten_step(engine, log2 > FULL_BASE_LOG2 ? FULL_BASE_LOG2 : 0);
        if (engine->rig->clock() >= deadline) return LIFE_OK;
    }
}
