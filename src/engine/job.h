/* What an engine is asked to run, and how it reports back while it does. */
#ifndef LIFE_ENGINE_JOB_H
#define LIFE_ENGINE_JOB_H

#include "rule/rule.h"

/* Along a bounded side, engines count cells from 0, so a grid's top-left cell is (0,0). */
typedef struct life_job {
    life_table tables[2]; /* from life_rule_tables() */
    life_surface surface;
    life_engine engine;
    unsigned threads; /* 0 for one per available core */
} life_job;

/* Whether empty space comes alive, as on a matrix under a B0 rule. Only the board visits it. */
static inline bool life_job_fills_space(const life_job *job) {
    return life_table_get(&job->tables[0], 0) || life_table_get(&job->tables[1], 0);
}

/* Seconds since some fixed moment. */
typedef double life_clock_fn(void);

/* Called about ten times a second in a long run, while the cells and the generation count agree
 * and may be read. Returns false to cancel. */
typedef struct life_poll {
    bool (*callback)(void *user, double fraction, double seconds);
    void *user;
} life_poll;

#endif
