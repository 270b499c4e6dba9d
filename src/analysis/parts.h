/* The proof that a pattern on an unbounded surface is stable. */
#ifndef LIFE_ANALYSIS_PARTS_H
#define LIFE_ANALYSIS_PARTS_H

#include "analysis/shapes.h"

typedef struct life_part {
    life_box box;      /* of its cells now; the corner is where its shape lies */
    life_box envelope; /* the shape's, at that place */
    life_motion motion;
    size_t shape;
    size_t head, tail, count; /* a list of cells */
    size_t owner;             /* the part that absorbed it, or else itself */
    unsigned effort;
    bool recurs;
} life_part;

/* Start from {0}. After a proof, `at` holds `count` parts that recur and never meet. */
typedef struct life_parts {
    life_part *at;
    size_t count, capacity;
    life_shapes shapes;
    life_points cells; /* what is to be proved stable, sorted */
    size_t *next;      /* in a part's list */
    size_t next_capacity;
    life_points gathered;
} life_parts;

void life_parts_free(life_parts *parts);

/* Tries to prove that `parts->cells` are stable, with periods of up to about `horizon`. */
life_status life_parts_prove(life_parts *parts, life_lab *lab, unsigned parity, uint64_t horizon,
                             bool *proved, life_error *err);

/* Runs the parts of a proof backward in thought, and tells how many generations ago two of them
 * last came close enough to interact; `within` + 1 if they did not within that many. */
uint64_t life_parts_last_close(const life_parts *parts, uint64_t within);

#endif
