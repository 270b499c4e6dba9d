/* One generation of words as they lie in rows or blocks, and the table of all the kernels. */
#include "kernel/logic.h"

void LIFE_PER_ISA(life_look_up)(const life_circuit *circuit, const void *const cells[9],
                                void *next) {
    life_vec values[LIFE_MAX_VALUES][LIFE_GROUP];
    for (int i = 0; i < LIFE_GROUP; i++) {
        values[0][i] = life_vec_of(0);
        values[1][i] = life_vec_of(UINT64_MAX);
    }
    unsigned value = 2;
    for (int stage = 0; stage < 9; stage++) {
        const uint64_t *words = cells[circuit->inputs[stage]];
        life_vec input[LIFE_GROUP];
        for (int i = 0; i < LIFE_GROUP; i++) input[i] = life_vec_load(words + i * LIFE_VEC_WORDS);
        for (unsigned end = circuit->stage_ends[stage]; value < end; value++) {
            const life_vec *if_dead = values[circuit->choices[value][0]];
            const life_vec *if_alive = values[circuit->choices[value][1]];
            for (int i = 0; i < LIFE_GROUP; i++)
                values[value][i] = life_choose(input[i], if_dead[i], if_alive[i]);
        }
    }
    for (int i = 0; i < LIFE_GROUP; i++)
        life_vec_store((uint64_t *)next + i * LIFE_VEC_WORDS, values[circuit->answer][i]);
}

LIFE_INLINE life_line line_at(const uint64_t *const rows[3], ptrdiff_t at) {
    return life_line_of(life_vec_load(rows[0] + at), life_vec_load(rows[1] + at),
                        life_vec_load(rows[2] + at));
}

/* Steps the first `vectors` of one group, or all of it by table. The words to the west and east lie
 * `across` away. */
LIFE_INLINE void step_group(life_circuit_kind kind, const life_circuit *circuit,
                            const uint64_t *const rows[3], ptrdiff_t at, ptrdiff_t across,
                            int vectors, uint64_t *next) {
    life_vec shifted[3][2][LIFE_GROUP], of_centre[LIFE_TERM_KINDS];
    const life_counter counter = life_counter_of(circuit, of_centre);
    if (kind == LIFE_BY_TABLE) vectors = LIFE_GROUP;
#pragma GCC unroll 1
    for (int i = 0; i < vectors; i++) {
        ptrdiff_t word = at + i * LIFE_VEC_WORDS;
        if (kind == LIFE_BY_TABLE) {
            for (int j = 0; j < 3; j++) {
                life_vec words = life_vec_load(rows[j] + word);
                shifted[j][0][i] =
                    life_shift_in(true, words, life_vec_load(rows[j] + word - across));
                shifted[j][1][i] =
                    life_shift_in(false, words, life_vec_load(rows[j] + word + across));
            }
            continue;
        }
        life_line line = line_at(rows, word);
        life_line west = life_line_beside(true, line, line_at(rows, word - across));
        life_line east = life_line_beside(false, line, line_at(rows, word + across));
        life_vec_store(next + i * LIFE_VEC_WORDS, life_next(kind, &counter, west, line, east));
    }
    if (kind != LIFE_BY_TABLE) return;
    const void *const cells[] = {shifted[0][0], rows[0] + at, shifted[0][1],
                                 shifted[1][0], rows[1] + at, shifted[1][1],
                                 shifted[2][0], rows[2] + at, shifted[2][1]};
    LIFE_PER_ISA(life_look_up)(circuit, cells, next);
}

static void step_groups(const life_circuit *circuit, const uint64_t *above, const uint64_t *row,
                        const uint64_t *below, ptrdiff_t across, uint64_t *next, ptrdiff_t words) {
    const uint64_t *const rows[] = {above, row, below};
    for (ptrdiff_t at = 0; at < words; at += LIFE_GROUP_WORDS) {
        int count =
            words - at < LIFE_GROUP_WORDS ? (int)(words - at - 1) / LIFE_VEC_WORDS + 1 : LIFE_GROUP;
        uint64_t *to = next + at;
        switch (circuit->kind) {
        case LIFE_CONWAY: step_group(LIFE_CONWAY, circuit, rows, at, across, count, to); break;
        case LIFE_BY_COUNT: step_group(LIFE_BY_COUNT, circuit, rows, at, across, count, to); break;
        case LIFE_BY_SHAPE: step_group(LIFE_BY_SHAPE, circuit, rows, at, across, count, to); break;
        default: step_group(LIFE_BY_TABLE, circuit, rows, at, across, count, to);
        }
    }
}

_Static_assert(LIFE_ROW_ROUNDING % LIFE_GROUP_WORDS == 0, "a row has room for its last group");

static void step_row(const life_circuit *circuit, const uint64_t *above, const uint64_t *row,
                     const uint64_t *below, uint64_t *next, size_t words) {
    step_groups(circuit, above, row, below, 1, next, (ptrdiff_t)words);
}

static void step_block(const life_circuit *circuit, const life_column *column, life_block *next) {
    const uint64_t *rows = (const uint64_t *)column + LIFE_COLUMN_PAD;
    step_groups(circuit, rows - 1, rows, rows + 1, sizeof *column / sizeof *rows, next->rows,
                LIFE_BLOCK_SIDE);
}

const life_kernel LIFE_PER_ISA(life_kernel) = {
    .vector_words = LIFE_VEC_WORDS,
    .step_row = step_row,
    .step_block = step_block,
    .step_window = LIFE_PER_ISA(life_step_window),
    .step_tile = LIFE_PER_ISA(life_step_tile),
    .step_leaves = LIFE_PER_ISA(life_step_leaves),
    .sweep = LIFE_PER_ISA(life_sweep_band),
};
