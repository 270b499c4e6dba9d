/* The inside of a life_census. */
#ifndef LIFE_ANALYSIS_CENSUS_H
#define LIFE_ANALYSIS_CENSUS_H

#include "analysis/index.h"
#include "life.h"
#include "rule/rule.h"

enum { LIFE_SOURCE_SIZE = 256 };

struct life_census {
    life_budget budget;
    char rule[LIFE_RULE_NAME_SIZE + LIFE_SURFACE_TEXT_SIZE];
    char source[LIFE_SOURCE_SIZE]; /* all else that two censuses must share to be merged */
    uint64_t soups;
    life_object *kinds; /* in the order they were first met; a count may be 0 */
    size_t kind_count, kind_capacity;
    life_index index;
    life_object *ranked; /* copies of those that were counted, with room for all */
    size_t ranked_count, ranked_capacity;
    uint64_t *unsettled;
    size_t unsettled_count, unsettled_capacity;
};

life_status life_census_create(const char *rule, const char *source, life_census **census,
                               life_error *err);

/* The place of an apgcode in `kinds`, added with a count of 0 if it is new. */
life_status life_census_kind(life_census *census, const char *code, size_t *kind, life_error *err);

static inline void life_census_add(life_census *census, size_t kind, uint64_t count,
                                   uint64_t soup) {
    life_object *object = &census->kinds[kind];
    if (object->count == 0 || soup < object->soup) object->soup = soup;
    object->count += count;
}

life_status life_census_add_unsettled(life_census *census, uint64_t soup, life_error *err);

/* Due after adding, before the census is read. */
void life_census_sort(life_census *census);

#endif
