#include "format/apgcode.h"

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { SHORTEST_GAP = 4, LONGEST_GAP = 39 };

static void put(life_apgcode_encoder *encoder, char character) {
    if (encoder->length < encoder->capacity) encoder->body[encoder->length] = character;
    encoder->length++;
}

void life_apgcode_add_column(life_apgcode_encoder *encoder, uint64_t strip, uint64_t x,
                             unsigned column) {
    for (; encoder->strip < strip; encoder->strip++) {
        put(encoder, 'z');
        encoder->x = 0;
    }
    uint64_t gap = x - encoder->x;
    while (gap >= SHORTEST_GAP) {
        uint64_t part = gap < LONGEST_GAP ? gap : LONGEST_GAP;
        put(encoder, 'y');
        put(encoder, digits[part - SHORTEST_GAP]);
        gap -= part;
    }
    if (gap) put(encoder, "0wx"[gap - 1]);
    put(encoder, digits[column]);
    encoder->x = x + 1;
}

size_t life_apgcode_encode(const uint64_t *rows, size_t words_per_row, size_t height, char *body,
                           size_t capacity) {
    life_apgcode_encoder encoder = {.body = body, .capacity = capacity};
    for (size_t top = 0; top < height; top += LIFE_APGCODE_STRIP) {
        for (size_t k = 0; k < words_per_row; k++) {
            uint64_t strip[LIFE_APGCODE_STRIP] = {0}, any = 0;
            for (size_t j = 0; j < LIFE_APGCODE_STRIP && top + j < height; j++)
                any |= strip[j] = rows[(top + j) * words_per_row + k];
            for (; any; any &= any - 1) {
                unsigned i = (unsigned)__builtin_ctzll(any), column = 0;
                for (unsigned j = 0; j < LIFE_APGCODE_STRIP; j++)
                    column |= (unsigned)(strip[j] >> i & 1) << j;
                life_apgcode_add_column(&encoder, top / LIFE_APGCODE_STRIP, 64 * k + i, column);
            }
        }
    }
    if (encoder.length == 0) put(&encoder, '0');
    if (capacity) body[encoder.length < capacity ? encoder.length : capacity - 1] = '\0';
    return encoder.length;
}

int life_apgcode_decode(life_apgcode_decoder *decoder, char character) {
    int value = character >= '0' && character <= '9'   ? character - '0'
                : character >= 'a' && character <= 'z' ? character - 'a' + 10
                                                       : -1;
    if (value < 0) return -1;
    if (decoder->in_gap) {
        decoder->next_x += (uint64_t)value + SHORTEST_GAP;
        decoder->in_gap = false;
        return 0;
    }
    switch (character) {
    case 'w': decoder->next_x += 2; return 0;
    case 'x': decoder->next_x += 3; return 0;
    case 'y': decoder->in_gap = true; return 0;
    case 'z':
        decoder->y += LIFE_APGCODE_STRIP;
        decoder->next_x = 0;
        return 0;
    default: decoder->x = decoder->next_x++; return value;
    }
}
