/* Two-state rules on the 3x3 neighbourhood: text to and from a 512-bit table. */
#ifndef LIFE_RULE_RULE_H
#define LIFE_RULE_RULE_H

#include "rule/surface.h"

/* Entry 256 NW + 128 N + 64 NE + 32 W + 16 C + 8 E + 4 SW + 2 S + SE is the next state of C. */
typedef struct life_table {
    uint64_t bits[8];
} life_table;

static inline bool life_table_get(const life_table *table, unsigned index) {
    return table->bits[index / 64] >> (index % 64) & 1;
}

enum { LIFE_RULE_NAME_SIZE = 192 };

typedef enum life_annotation { LIFE_PLAIN, LIFE_HISTORY, LIFE_SUPER } life_annotation;

typedef struct life_rule {
    life_table table;
    char name[LIFE_RULE_NAME_SIZE]; /* canonical, without grid suffix or annotation */
    life_annotation annotation;     /* if not plain, a file's odd states are its live cells */
} life_rule;

/* B3/S23. */
void life_rule_conway(life_rule *rule);

/* Reads any spelling of a rule, with an optional grid suffix. Without one, `*has_surface` is false
 * and `*surface` is the infinite plane. Failure is LIFE_ERR_INPUT. Allocates nothing. */
life_status life_rule_parse(const char *text, life_rule *rule, life_surface *surface,
                            bool *has_surface, life_error *err);

/* Whether empty space comes alive. */
static inline bool life_rule_has_b0(const life_rule *rule) {
    return life_table_get(&rule->table, 0);
}

/* The tables that take the stored cells from an even and from an odd generation to the next.
 * They differ from the rule's own only under B0, and then only if the cells are not `literal`
 * but relative to the background, which keeps empty space empty. */
void life_rule_tables(const life_rule *rule, bool literal, life_table tables[2]);

#endif
