/* A rule in the form that kernels run. */
#ifndef LIFE_KERNEL_CIRCUIT_H
#define LIFE_KERNEL_CIRCUIT_H

#include "rule/rule.h"

/* A circuit of one kind also runs as any later kind but LIFE_BY_TABLE. */
typedef enum life_circuit_kind { LIFE_CONWAY, LIFE_BY_COUNT, LIFE_BY_TABLE } life_circuit_kind;

/* No decision diagram of nine inputs has more values than this, the constants included. */
enum { LIFE_MAX_VALUES = 143 };

typedef struct life_circuit {
    life_circuit_kind kind;

    /* By count. The next state is the XOR, over each t whose bits are all set in the count of the
     * nine cells, of terms[t][0], and of terms[t][1] too if the centre is alive. */
    uint64_t terms[10][2];

    /* By table: a decision diagram. Values 0 and 1 are constants. Each later one is one of its two
     * `choices`, by the input of its stage: a cell from 0 (NW) to 8 (SE). */
    uint8_t inputs[9], stage_ends[9];
    uint8_t choices[LIFE_MAX_VALUES][2];
    uint8_t answer;
} life_circuit;

/* Allocates nothing. */
void life_circuit_build(const life_table *table, life_circuit *circuit);

/* The circuits for even and odd generations, of one kind. */
typedef struct life_circuits {
    life_circuit by_parity[2];
    bool alternate; /* whether they differ */
} life_circuits;

void life_circuits_build(const life_table tables[2], life_circuits *circuits);

#endif
