/* Bit work within one block. */
#include "cells/cells.h"

bool life_block_is_empty(const life_block *block) {
    for (unsigned j = 0; j < LIFE_BLOCK_SIDE; j += 8) {
        uint64_t any = 0;
        for (unsigned i = 0; i < 8; i++) any |= block->rows[j + i];
        if (any) return false;
    }
    return true;
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static unsigned count_by_instruction(const uint64_t *rows,
                                                                       unsigned count) {
    unsigned sum = 0;
#pragma GCC unroll 8
    for (unsigned j = 0; j < count; j++) sum += (unsigned)__builtin_popcountll(rows[j]);
    return sum;
}
#endif

/* Without the instruction it counts in fields of 16 bits, which vectorises. */
unsigned life_rows_population(const uint64_t *rows, unsigned count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) return count_by_instruction(rows, count);
#endif
    uint64_t sums = 0;
    for (unsigned j = 0; j < count; j++) {
        uint64_t bits = rows[j] - (rows[j] >> 1 & 0x5555555555555555U);
        bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
        bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU;
        sums += (bits + (bits >> 8)) & 0x00ff00ff00ff00ffU;
    }
    return (unsigned)(sums * 0x0001000100010001U >> 48);
}

unsigned life_block_population(const life_block *block) {
    return life_rows_population(block->rows, LIFE_BLOCK_SIDE);
}

void life_block_transpose(life_block *block) {
    uint64_t mask = UINT32_MAX;
    for (unsigned half = 32; half; half /= 2, mask ^= mask << half)
        for (unsigned top = 0; top < LIFE_BLOCK_SIDE; top += 2 * half)
            for (unsigned j = top; j < top + half; j++) {
                uint64_t swapped = (block->rows[j] >> half ^ block->rows[j + half]) & mask;
                block->rows[j] ^= swapped << half;
                block->rows[j + half] ^= swapped;
            }
}

void life_box_add_rows(life_box *box, int64_t x, int64_t y, const uint64_t *rows, unsigned count) {
    uint64_t columns = 0;
    for (unsigned j = 0; j < count; j++) columns |= rows[j];
    if (!columns) return;
    unsigned first = 0, last = count - 1;
    while (!rows[first]) first++;
    while (!rows[last]) last--;
    life_box live = {x + __builtin_ctzll(columns), y + first, x + (63 - __builtin_clzll(columns)),
                     y + last};
    if (life_box_is_empty(box)) *box = live;
    if (live.left < box->left) box->left = live.left;
    if (live.top < box->top) box->top = live.top;
    if (live.right > box->right) box->right = live.right;
    if (live.bottom > box->bottom) box->bottom = live.bottom;
}
