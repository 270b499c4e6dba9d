/* A rule in the form that kernels run. */
#ifndef LIFE_KERNEL_CIRCUIT_H
#define LIFE_KERNEL_CIRCUIT_H

#include "rule/rule.h"

/* From the cheapest to the most general. */
typedef enum life_circuit_kind {
    LIFE_CONWAY,
    LIFE_BY_COUNT,
    LIFE_BY_SHAPE,
    LIFE_BY_TABLE
} life_circuit_kind;

/* A ring has a bit for each neighbour, clockwise from the north. This applies one of its eight
 * symmetries. A shape is the least ring that they can make of one. */
static inline __attribute__((always_inline)) unsigned life_turn_ring(unsigned ring,
                                                                     unsigned symmetry) {
    if (symmetry & 1)
        ring = (ring & 0x11) | (ring & 0x02) << 6 | (ring & 0x04) << 4 | (ring & 0x08) << 2 |
               (ring & 0x20) >> 2 | (ring & 0x40) >> 4 | (ring & 0x80) >> 6;
    return ring * 0x101 >> (symmetry & 6) & 0xff;
}

/* The shapes that go against the majority, for one centre and count. */
typedef struct life_exception {
    uint64_t key[4];   /* the centre and the count's low three bits, as masks */
    uint8_t shapes[7]; /* ends with 0 */
    bool is_last;
} life_exception;

/* No decision diagram of nine inputs has more values than this, the constants included. */
enum { LIFE_MAX_VALUES = 143 };

/* A term is a function of the centre cell. */
enum { LIFE_NEVER, LIFE_IF_DEAD, LIFE_IF_ALIVE, LIFE_ALWAYS, LIFE_TERM_KINDS };

typedef struct life_circuit {
    life_circuit_kind kind;

    /* By count. The next state is the XOR of terms[t] over each t whose bits are all set in the
     * count of the nine cells. */
    uint8_t terms[10];

    /* By shape: the count decides, but for these. There is at least one. */
    life_exception exceptions[14];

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
