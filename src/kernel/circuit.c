#include "kernel/circuit.h"

#include <string.h>

enum { CENTRE = 16 };

/* Fills next[count of all nine][centre], if the table depends on nothing else. It goes a word at a
 * time, since it is a fixed cost of every matrix step. */
static bool reduce_to_counts(const life_table *table, bool next[10][2]) {
    uint64_t with_count[7] = {1}, seen[2][10][2] = {{{0}}};
    const uint64_t with_centre = 0xffff0000ffff0000;
    for (unsigned bit = 0; bit < 6; bit++)
        for (unsigned count = bit + 1; count > 0; count--)
            with_count[count] |= with_count[count - 1] << (1U << bit);
    for (unsigned word = 0; word < 8; word++)
        for (unsigned low = 0; low < 7; low++)
            for (unsigned centre = 0; centre < 2; centre++) {
                uint64_t entries = with_count[low] & (centre ? with_centre : ~with_centre);
                unsigned count = low + word % 2 + word / 2 % 2 + word / 4;
                seen[0][count][centre] |= ~table->bits[word] & entries;
                seen[1][count][centre] |= table->bits[word] & entries;
            }
    for (unsigned i = 0; i < 20; i++) {
        next[i / 2][i % 2] = seen[1][i / 2][i % 2];
        if (next[i / 2][i % 2] && seen[0][i / 2][i % 2]) return false;
    }
    return true;
}

static void build_terms(bool next[10][2], life_circuit *circuit) {
    circuit->kind = LIFE_CONWAY;
    for (unsigned count = 0; count < 10; count++) {
        if (next[count][0] != (count == 3) || next[count][1] != (count == 3 || count == 4))
            circuit->kind = LIFE_BY_COUNT;
        bool dead = false, alive = false;
        for (unsigned part = 0; part <= count; part++) {
            if (part & ~count) continue;
            dead ^= next[part][0];
            alive ^= next[part][1];
        }
        circuit->terms[count] = (uint8_t)(dead * LIFE_IF_DEAD + alive * LIFE_IF_ALIVE);
    }
}

static bool next_of_ring(const life_table *table, unsigned ring, bool centre) {
    static const unsigned clockwise[] = {128, 64, 8, 1, 2, 4, 32, 256};
    unsigned index = centre ? CENTRE : 0;
    for (unsigned i = 0; i < 8; i++) index |= (ring >> i & 1) * clockwise[i];
    return life_table_get(table, index);
}

static bool is_isotropic(const life_table *table) {
    for (unsigned ring = 0; ring < 256; ring++)
        for (unsigned i = 0; i < 4; i++)
            if (next_of_ring(table, ring, i % 2) !=
                next_of_ring(table, life_turn_ring(ring, 1 + i / 2), i % 2))
                return false;
    return true;
}

static bool is_shape(unsigned ring) {
    for (unsigned symmetry = 1; symmetry < 8; symmetry++)
        if (life_turn_ring(ring, symmetry) < ring) return false;
    return true;
}

/* For an isotropic table that does not go by count alone. */
static void build_exceptions(const life_table *table, life_circuit *circuit) {
    bool next[10][2] = {{false}};
    life_exception *group = circuit->exceptions;
    for (unsigned i = 0; i < 18; i++) {
        bool centre = i % 2;
        unsigned count = i / 2 + centre, sizes[2] = {0};
        uint8_t shapes[2][13];
        for (unsigned ring = 0; ring < 256; ring++) {
            if ((unsigned)__builtin_popcount(ring) != i / 2 || !is_shape(ring)) continue;
            bool state = next_of_ring(table, ring, centre);
            shapes[state][sizes[state]++] = (uint8_t)ring;
        }
        bool usual = next[count][centre] = sizes[1] > sizes[0];
        if (sizes[!usual] == 0) continue;
        *group = (life_exception){.is_last = false};
        for (unsigned bit = 0; bit < 4; bit++)
            group->key[bit] = (2 * count + centre) >> bit & 1 ? UINT64_MAX : 0;
        memcpy(group++->shapes, shapes[!usual], sizes[!usual]);
    }
    group[-1].is_last = true;
    build_terms(next, circuit);
    circuit->kind = LIFE_BY_SHAPE;
}

/* Takes the inputs in `order`, merging equal choices. Returns the number of values. */
static unsigned build_diagram(const life_table *table, const uint8_t order[9],
                              life_circuit *circuit) {
    uint8_t values[512];
    uint16_t indices[512] = {0};
    for (unsigned stage = 0; stage < 9; stage++)
        for (unsigned i = 0; i < 1U << stage; i++)
            indices[i + (1U << stage)] = (uint16_t)(indices[i] | 256U >> order[stage]);
    for (unsigned i = 0; i < 512; i++) values[i] = life_table_get(table, indices[i]);
    unsigned end = 2;
    for (unsigned stage = 0; stage < 9; stage++) {
        unsigned first = end;
        for (unsigned i = 0; i < 256U >> stage; i++) {
            uint8_t pair[2] = {values[2 * i], values[2 * i + 1]};
            unsigned value = first;
            while (value < end && memcmp(circuit->choices[value], pair, sizeof pair) != 0) value++;
            if (pair[0] == pair[1])
                value = pair[0];
            else if (value == end)
                memcpy(circuit->choices[end++], pair, sizeof pair);
            values[i] = (uint8_t)value;
        }
        circuit->inputs[stage] = order[stage];
        circuit->stage_ends[stage] = (uint8_t)end;
    }
    circuit->answer = values[0];
    return end;
}

void life_circuit_build(const life_table *table, life_circuit *circuit) {
    bool next[10][2] = {{false}};
    if (reduce_to_counts(table, next)) {
        build_terms(next, circuit);
        return;
    }
    if (is_isotropic(table)) {
        build_exceptions(table, circuit);
        return;
    }
    /* Around the ring, corners first, edges first and by rows, with the centre last or first. */
    static const uint8_t orders[][9] = {{0, 1, 2, 5, 8, 7, 6, 3, 4}, {1, 2, 5, 8, 7, 6, 3, 0, 4},
                                        {0, 2, 8, 6, 1, 5, 7, 3, 4}, {1, 5, 7, 3, 0, 2, 8, 6, 4},
                                        {0, 1, 2, 3, 5, 6, 7, 8, 4}, {4, 0, 1, 2, 5, 8, 7, 6, 3}};
    unsigned best = 0, least = UINT8_MAX;
    for (unsigned i = 0; i < sizeof orders / sizeof *orders; i++) {
        unsigned size = build_diagram(table, orders[i], circuit);
        if (size < least) best = i;
        if (size < least) least = size;
    }
    build_diagram(table, orders[best], circuit);
    circuit->kind = LIFE_BY_TABLE;
}

void life_circuits_build(const life_table tables[2], life_circuits *circuits) {
    life_circuit *pair = circuits->by_parity;
    circuits->alternate = memcmp(&tables[0], &tables[1], sizeof *tables) != 0;
    life_circuit_build(&tables[0], &pair[0]);
    pair[1] = pair[0];
    if (circuits->alternate) life_circuit_build(&tables[1], &pair[1]);
    /* The two tables are complements of one rule, so only B3/S23 can set them apart. */
    if (pair[0].kind != pair[1].kind) pair[0].kind = pair[1].kind = LIFE_BY_COUNT;
}
