/* The rules as bit-sliced logic, shared by the kernel templates. Each bit of a vector is a cell.
 * Cells are summed in threes one way, and those sums in threes the other way. */
#ifndef LIFE_KERNEL_LOGIC_H
#define LIFE_KERNEL_LOGIC_H

#include "kernel/kernel.h"
#include "kernel/shapes.h"

/* The members of the kernel's table that other templates define. */
void LIFE_PER_ISA(life_step_window)(const life_circuits *circuits, bool odd, unsigned generations,
                                    const life_clip *clip, life_block *window);
void LIFE_PER_ISA(life_step_tile)(const life_stride *stride,
                                  const life_tile *const around[LIFE_DIRECTIONS], uint64_t stirred,
                                  life_tile *next, life_changes *changes);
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

/* Three cells in a line, their sum, and the sum of the outer two. Once inlined, only what a rule
 * uses is computed. */
typedef struct life_line {
    life_sum all, outer;
    life_vec first, middle, last;
} life_line;

LIFE_INLINE life_line life_line_of(life_vec a, life_vec b, life_vec c) {
    return (life_line){life_add(a, b, c), {a ^ c, a & c}, a, b, c};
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

/* A counting rule, made ready for a loop. Each of its terms is one of four functions of the centre,
 * so one load through a pointer stands for the logic that would select it. */
typedef struct life_counter {
    const life_circuit *circuit;
    life_vec *of_centre;
    const life_vec *terms[10];
} life_counter;

LIFE_INLINE life_counter life_counter_of(const life_circuit *circuit,
                                         life_vec of_centre[LIFE_TERM_KINDS]) {
    life_counter counter = {circuit, of_centre, {NULL}};
    of_centre[LIFE_NEVER] = life_vec_of(0);
    of_centre[LIFE_ALWAYS] = life_vec_of(UINT64_MAX);
    for (int i = 0; i < 10; i++) counter.terms[i] = of_centre + circuit->terms[i];
    return counter;
}

LIFE_INLINE life_vec life_term_pair(const life_counter *counter, int count, life_vec ones) {
    return life_xor_if(*counter->terms[count], ones, *counter->terms[count + 1]);
}

LIFE_INLINE life_vec life_by_count(bool with_shapes, const life_counter *counter, life_line before,
                                   life_line line, life_line after) {
    counter->of_centre[LIFE_IF_ALIVE] = line.middle;
    counter->of_centre[LIFE_IF_DEAD] = ~line.middle;
    life_sum low = life_add(before.all.ones, line.all.ones, after.all.ones);
    life_sum high = life_add(before.all.twos, line.all.twos, after.all.twos);
    life_vec twos = low.twos ^ high.ones, carry = low.twos & high.ones;
    life_vec fours = high.twos ^ carry, eights = high.twos & carry;
    life_vec under_4 = life_xor_if(life_term_pair(counter, 0, low.ones), twos,
                                   life_term_pair(counter, 2, low.ones));
    life_vec from_4 = life_xor_if(life_term_pair(counter, 4, low.ones), twos,
                                  life_term_pair(counter, 6, low.ones));
    life_vec next = life_xor_if(life_xor_if(under_4, fours, from_4), eights,
                                life_term_pair(counter, 8, low.ones));
    if (!with_shapes) return next;
    life_vec ring[] = {line.first, after.first, after.middle,  after.last,
                       line.last,  before.last, before.middle, before.first};
    const life_vec key[] = {line.middle, low.ones, twos, fours};
    return next ^ life_exceptions(counter->circuit, ring, key);
}

/* The next state of a line's middle cell. `kind` is a constant, and not LIFE_BY_TABLE. */
LIFE_INLINE life_vec life_next(life_circuit_kind kind, const life_counter *counter,
                               life_line before, life_line line, life_line after) {
    return kind == LIFE_CONWAY ? life_conway(before.all, line, after.all)
                               : life_by_count(kind == LIFE_BY_SHAPE, counter, before, line, after);
}

/* Each cell's western or eastern neighbour, given the words to that side. */
LIFE_INLINE life_vec life_shift_in(bool from_west, life_vec words, life_vec beside) {
    return from_west ? (words + words) | beside >> 63 : words >> 1 | beside << 63;
}

/* The same for a whole line. Shifting its sums is cheaper than adding its shifted cells. */
LIFE_INLINE life_line life_line_beside(bool from_west, life_line line, life_line beside) {
    return (life_line){.all = {life_shift_in(from_west, line.all.ones, beside.all.ones),
                               life_shift_in(from_west, line.all.twos, beside.all.twos)},
                       .first = life_shift_in(from_west, line.first, beside.first),
                       .middle = life_shift_in(from_west, line.middle, beside.middle),
                       .last = life_shift_in(from_west, line.last, beside.last)};
}

#endif
