/* Bits in, next bits out. In every word, bit 0 is the westmost cell.
 * Where `circuits` and `odd` are given, `odd` is the parity of the first generation stepped from.
 */
#ifndef LIFE_KERNEL_KERNEL_H
#define LIFE_KERNEL_KERNEL_H

#include "base/isa.h"
#include "cells/cells.h"
#include "cells/nodes.h"
#include "kernel/circuit.h"

/* A tile is the middle of a 64x64 window, which holds all that can reach it in LIFE_HALO
 * generations. Its rows keep their place in the window: the halo's bits are zero. */
enum { LIFE_HALO = 8, LIFE_TILE_SIDE = LIFE_BLOCK_SIDE - 2 * LIFE_HALO };

typedef struct life_tile {
    _Alignas(64) uint64_t rows[LIFE_TILE_SIDE];
} life_tile;

/* Tiles and directions are numbered in reading order, from 0 (NW) through 4 (itself) to 8 (SE). */
enum { LIFE_DIRECTIONS = 9, LIFE_ITSELF = 4 };

/* One step of all the tiles. No stride has more generations than the `reach`, at most LIFE_HALO. */
typedef struct life_stride {
    const life_circuits *circuits;
    bool odd;
    unsigned generations, reach;
} life_stride;

/* Sets of a tile's rows: those that changed within reach of its western side, anywhere, and within
 * reach of its eastern side. */
typedef struct life_changes {
    uint64_t rows[3];
} life_changes;

static inline uint64_t life_western_columns(unsigned reach) {
    return ((UINT64_C(1) << reach) - 1) << LIFE_HALO;
}

/* The cells of a window that exist: those in `columns`, from `first_row` up to `end_row`. */
typedef struct life_clip {
    uint64_t columns;
    int first_row, end_row;
} life_clip;

/* Carries a whole-height band of 64 columns through many generations; see sweep_template.c. */
typedef struct life_sweep {
    const life_circuits *circuits;
    bool odd, wraps;
    size_t height;
    size_t depth;      /* from life_sweep_depth() */
    uint64_t *scratch; /* life_sweep_words() of them, kept from band to band */
} life_sweep;

enum { LIFE_SWEEP_GENERATIONS = 64, LIFE_SWEEP_ROW = LIFE_BLOCK_SIDE + 2 };

/* In a padded column, a block's rows start at this index, with one row above and one below. */
enum { LIFE_COLUMN_PAD = 8 };
typedef struct life_column {
    _Alignas(64) uint64_t rows[LIFE_BLOCK_SIDE + 2 * LIFE_COLUMN_PAD];
} life_column;

enum { LIFE_ROW_ROUNDING = 32 };

typedef struct life_kernel {
    unsigned vector_words;

    /* One generation of `words` words. Every row has room for a multiple of LIFE_ROW_ROUNDING,
     * and each input for a word before and after that. The spare words mean nothing. */
    void (*step_row)(const life_circuit *circuit, const uint64_t *above, const uint64_t *row,
                     const uint64_t *below, uint64_t *next, size_t words);

    /* One generation of the block in `column`, which has a column on either side. */
    void (*step_block)(const life_circuit *circuit, const life_column *column, life_block *next);

    /* Advances a window by up to 31 generations. Afterward row j holds what was row j +
     * generations, and cells within `generations` of the window's sides mean nothing. `clip` may be
     * NULL. */
    void (*step_window)(const life_circuits *circuits, bool odd, unsigned generations,
                        const life_clip *clip, life_block *window);

    /* Advances the middle of nine tiles. Only rows that the window's `stirred` rows can affect are
     * sure to be written to `next`; the rest are taken to stay as they are. */
    void (*step_tile)(const life_stride *stride, const life_tile *const around[LIFE_DIRECTIONS],
                      uint64_t stirred, life_tile *next, life_changes *changes);

    /* Advances 4x4 leaves, in reading order, by up to 16 generations, and gives the middle 2x2. */
    void (*step_leaves)(const life_circuits *circuits, bool odd, unsigned generations,
                        const life_leaf *const leaves[16], life_leaf middle[4]);

    /* Takes the next 64 columns, one word a row, and puts in their place the 64 that start
     * `generations` further west, that many generations on. The band's columns `dead[0]` and
     * `dead[1]`, which may lie outside it, are held dead. `band` is padded to a whole depth. */
    void (*sweep)(const life_sweep *sweep, unsigned generations, const int64_t dead[2],
                  uint64_t *band);
} life_kernel;

LIFE_DECLARE_PER_ISA(life_kernel, life_kernel);

static inline life_status life_kernel_pick(const life_kernel **kernel, life_error *err) {
    life_isa isa;
    LIFE_TRY(life_isa_chosen(&isa, err));
    *kernel = LIFE_PICK_PER_ISA(isa, life_kernel);
    return LIFE_OK;
}

/* How many vectors hold one column. */
static inline size_t life_sweep_depth(const life_kernel *kernel, size_t height) {
    size_t pair_bits = (size_t)kernel->vector_words * 128;
    return (height + pair_bits - 1) / pair_bits * 2;
}

static inline size_t life_sweep_words(const life_kernel *kernel, size_t depth) {
    return ((depth + 2) * LIFE_SWEEP_ROW + depth * 2 * LIFE_SWEEP_GENERATIONS) *
           kernel->vector_words;
}

#endif
