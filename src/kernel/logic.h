/* The rules as bit-sliced logic, shared by the kernel templates. Each bit of a vector is a cell.
 * Cells are summed in threes one way, and those sums in threes the other way. */
#ifndef LIFE_KERNEL_LOGIC_H
#define LIFE_KERNEL_LOGIC_H

#include "kernel/kernel.h"
#include "kernel/lanes.h"

/* The members of the kernel's table that other templates define. */
void LIFE_PER_ISA(life_step_window)(const life_circuits *circuits, bool odd, unsigned generations,
                                    const life_clip *clip, life_block *window);
unsigned LIFE_PER_ISA(life_step_tile)(const life_circuits *circuits, bool odd, unsigned generations,
                                      const life_tile *const around[LIFE_DIRECTIONS],
                                      life_tile *next);
void LIFE_PER_ISA(life_step_leaves)(const life_circuits *circuits, bool odd, unsigned generations,
                                    const life_leaf *const leaves[16], life_leaf middle[4]);
void LIFE_PER_ISA(life_sweep_band)(const life_sweep *sweep, unsigned generations,
                                   const int64_t dead[2], uint64_t *band);

/* Runs a circuit of the kind LIFE_BY_TABLE on a group of vectors. `cells` has the nine neighbours,
 * from NW to SE. All are read before `next` is written. */
enum { LIFE_GROUP = 4, LIFE_GROUP_WORDS = LIFE_GROUP * LIFE_VEC_WORDS };
void LIFE_PER_ISA(life_look_up)(const life_circuit *circuit, const void *const cells[9],
                                void *next);

typedef struct life_sum {
    life_vec ones, twos;
} life_sum;

LIFE_INLINE life_sum life_add(life_vec a, life_vec b, life_vec c) {
#ifdef LIFE_TERNARY
    /* The second operation takes the first's result, so that only one input need be copied. */
    life_vec ones = LIFE_TERNARY(a, b, c, 0x96);
    return (life_sum){ones, LIFE_TERNARY(a, c, ones, 0xd4)};
#else
    return (life_sum){a ^ c ^ b, (a & c) | ((a ^ c) & b)};
#endif
}

/* Three cells in a line: their sum, the sum of the outer two, and the middle one. */
typedef struct life_line {
    life_sum all, outer;
    life_vec middle;
} life_line;

LIFE_INLINE life_line life_line_of(life_vec a, life_vec b, life_vec c) {
    return (life_line){life_add(a, b, c), {a ^ c, a & c}, b};
}

LIFE_INLINE life_vec life_conway(life_sum before, life_line line, life_sum after) {
#ifdef LIFE_TERNARY
    life_sum low = life_add(before.ones, line.all.ones, after.ones);
    life_sum high = life_add(before.twos, line.all.twos, after.twos);
    /* Three operations, found by exhaustive search, tell a total of 3, or 4 with a live centre. */
    life_vec parity_fits = LIFE_TERNARY(low.ones, high.twos, line.middle, 0x3a);
    life_vec twos_fit = LIFE_TERNARY(low.twos, high.ones, high.twos, 0xbc);
    return LIFE_TERNARY(low.ones, parity_fits, twos_fit, 0x84);
#else
    /* Two or three neighbours: exactly one of the four twos is set. */
    life_sum low = life_add(before.ones, line.outer.ones, after.ones);
    life_vec odd_twos = before.twos ^ after.twos ^ line.outer.twos ^ low.twos;
    life_vec one_pair = (before.twos | after.twos) ^ (line.outer.twos | low.twos);
    return odd_twos & one_pair & (low.ones | line.middle);
#endif
}

/* The terms for `count` and `count` + 1. */
LIFE_INLINE life_vec life_term_pair(const life_circuit *circuit, unsigned count, life_vec centre,
                                    life_vec ones) {
    const uint64_t *even = circuit->terms[count], *odd = circuit->terms[count + 1];
    return life_xor_if(life_xor_if(life_vec_of(even[0]), centre, life_vec_of(even[1])), ones,
                       life_xor_if(life_vec_of(odd[0]), centre, life_vec_of(odd[1])));
}

LIFE_INLINE life_vec life_by_count(const life_circuit *circuit, life_sum before, life_line line,
                                   life_sum after) {
    life_sum low = life_add(before.ones, line.all.ones, after.ones);
    life_sum high = life_add(before.twos, line.all.twos, after.twos);
    life_vec twos = low.twos ^ high.ones, carry = low.twos & high.ones;
    life_vec fours = high.twos ^ carry, eights = high.twos & carry;
    life_vec under_4 = life_xor_if(life_term_pair(circuit, 0, line.middle, low.ones), twos,
                                   life_term_pair(circuit, 2, line.middle, low.ones));
    life_vec from_4 = life_xor_if(life_term_pair(circuit, 4, line.middle, low.ones), twos,
                                  life_term_pair(circuit, 6, line.middle, low.ones));
    return life_xor_if(life_xor_if(under_4, fours, from_4), eights,
                       life_term_pair(circuit, 8, line.middle, low.ones));
}

/* The next state of a line's middle cell. `kind` is a constant, and not LIFE_BY_TABLE. */
LIFE_INLINE life_vec life_next(life_circuit_kind kind, const life_circuit *circuit, life_sum before,
                               life_line line, life_sum after) {
    return kind == LIFE_CONWAY ? life_conway(before, line, after)
                               : life_by_count(circuit, before, line, after);
}

#endif
