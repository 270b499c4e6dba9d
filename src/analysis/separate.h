/* Splitting cells that recur into objects. */
#ifndef LIFE_ANALYSIS_SEPARATE_H
#define LIFE_ANALYSIS_SEPARATE_H

#include "analysis/lab.h"

/* Numbers the objects from 0, and sets `object[i]` to that of point i. The points are sorted, and
 * recur after `period` generations. Empty space must stay empty under the lab's rule. */
life_status life_separate(life_lab *lab, const life_points *points, unsigned parity,
                          uint64_t period, size_t *object, size_t *objects, life_error *err);

#endif
