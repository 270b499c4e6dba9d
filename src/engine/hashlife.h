/* The engine for regular patterns and huge times: a quadtree that remembers each square's future.
 */
#ifndef LIFE_ENGINE_HASHLIFE_H
#define LIFE_ENGINE_HASHLIFE_H

#include "cells/tree.h"
#include "engine/rig.h"

typedef struct life_hashlife {
    life_rig *rig;
    life_tree *tree;
    struct life_evolver *evolvers; /* one for each thread, as are the inboxes */
    struct life_inbox *inboxes;
    life_node *scratch;
    size_t evolver_count, inbox_count, scratch_words;
    uint64_t spared; /* bytes of the budget to leave alone, if more than the rig's reserve */
    uint64_t work;   /* squares computed so far */

    unsigned step_log2;  /* the longest step to take */
    double step_seconds; /* spent on the step in flight */
    unsigned step_collections;
    bool has_stepped;
} life_hashlife;

/* Whether the surface is the plane, or a torus whose sides are powers of two. */
bool life_hashlife_can_run(const life_surface *surface);

/* The tree stays the caller's. */
void life_hashlife_open(life_hashlife *engine, life_rig *rig, life_tree *tree);
void life_hashlife_close(life_hashlife *engine);

/* Call when the rule changes. */
void life_hashlife_forget(life_tree *tree);

/* Works on one step of at most `most` generations. `*done_log2` is its size, or -1 if the
 * clock reached `deadline` first; the next call then picks the work up from the memos. */
life_status life_hashlife_step(life_hashlife *engine, bool odd, const mp_int *most, double deadline,
                               int *done_log2, life_error *err);

#endif
