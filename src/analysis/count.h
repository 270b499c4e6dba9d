/* Counting the objects of stable patterns into a census. */
#ifndef LIFE_ANALYSIS_COUNT_H
#define LIFE_ANALYSIS_COUNT_H

#include "analysis/census.h"
#include "analysis/settle.h"

/* Shapes remember their objects' places in `census`, so a life_parts serves only one counter. */
typedef struct life_counter {
    life_census *census;
    life_lab *lab;
    life_lab plane; /* the same rule on the infinite plane, for objects cut out of a grid */
    life_parts plane_parts;
    uint64_t soup;
} life_counter;

/* Allocates nothing. The counter must stay at its address. */
void life_counter_open(life_counter *counter, life_census *census, life_lab *lab);
void life_counter_close(life_counter *counter);

/* The trial is stable, and has not been rewound. A failure may leave it partly counted. */
life_status life_count_objects(life_counter *counter, const life_trial *trial, uint64_t soup,
                               life_error *err);

#endif
