/* The few vector operations that differ by instruction set. */
#ifndef LIFE_KERNEL_LANES_H
#define LIFE_KERNEL_LANES_H

#include "kernel/vector.h"

#include <stdbool.h>

#if defined(LIFE_EMULATE_AVX512)
#include <simde/x86/avx512/ternarylogic.h>
#define LIFE_TERNARY(a, b, c, table)                                                               \
    ((life_vec)simde_mm512_ternarylogic_epi64((simde__m512i)(a), (simde__m512i)(b),                \
                                              (simde__m512i)(c), table))
#elif LIFE_VEC_BYTES == 64
#include <immintrin.h>
#define LIFE_NATIVE_AVX512
/* Bit 4a + 2b + c of `table`. */
#define LIFE_TERNARY(a, b, c, table)                                                               \
    ((life_vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#elif LIFE_VEC_BYTES == 32
#include <immintrin.h>
#define LIFE_NATIVE_AVX2
#endif

/* The same value, which the compiler can no longer follow. It costs no instruction. */
LIFE_INLINE life_vec life_opaque(life_vec value) {
#if defined(LIFE_NATIVE_AVX512) || defined(LIFE_NATIVE_AVX2) ||                                    \
    (LIFE_VEC_BYTES == 16 && defined(__SSE2__))
    __asm__ volatile("" : "+v"(value));
#elif defined(__aarch64__)
    __asm__ volatile("" : "+w"(value));
#endif
    return value;
}

LIFE_INLINE life_vec life_xor_if(life_vec value, life_vec condition, life_vec change) {
#ifdef LIFE_TERNARY
    return LIFE_TERNARY(value, condition, change, 0x78);
#else
    return value ^ (condition & change);
#endif
}

LIFE_INLINE life_vec life_choose(life_vec condition, life_vec if_clear, life_vec if_set) {
#ifdef LIFE_TERNARY
    return LIFE_TERNARY(if_clear, condition, if_set, 0xb8);
#else
    return if_clear ^ (condition & (if_clear ^ if_set));
#endif
}

/* The words of `low` then `high`, from the second word on and from the third. */
#if defined(LIFE_NATIVE_AVX512)
#define LIFE_WORDS_FROM(low, high, first)                                                          \
    ((life_vec)_mm512_alignr_epi64((__m512i)(high), (__m512i)(low), first))
LIFE_INLINE life_vec life_from_second(life_vec low, life_vec high) {
    return LIFE_WORDS_FROM(low, high, 1);
}
LIFE_INLINE life_vec life_from_third(life_vec low, life_vec high) {
    return LIFE_WORDS_FROM(low, high, 2);
}
#elif defined(LIFE_NATIVE_AVX2)
LIFE_INLINE life_vec life_from_third(life_vec low, life_vec high) {
    return (life_vec)_mm256_permute2x128_si256((__m256i)low, (__m256i)high, 0x21);
}
LIFE_INLINE life_vec life_from_second(life_vec low, life_vec high) {
    return (life_vec)_mm256_alignr_epi8((__m256i)life_from_third(low, high), (__m256i)low, 8);
}
#else
LIFE_INLINE life_vec life_words_from(life_vec low, life_vec high, int first) {
    life_vec words;
    for (int i = 0; i < LIFE_VEC_WORDS; i++)
        words[i] = i + first < LIFE_VEC_WORDS ? low[(i + first) % LIFE_VEC_WORDS]
                                              : high[(i + first) % LIFE_VEC_WORDS];
    return words;
}
LIFE_INLINE life_vec life_from_second(life_vec low, life_vec high) {
    return life_words_from(low, high, 1);
}
LIFE_INLINE life_vec life_from_third(life_vec low, life_vec high) {
    return life_words_from(low, high, 2);
}
#endif

/* Each word moves one place up, or down, and around. */
LIFE_INLINE life_vec life_rotate_words(life_vec value, bool up) {
#if defined(LIFE_NATIVE_AVX512)
    return up ? LIFE_WORDS_FROM(value, value, 7) : LIFE_WORDS_FROM(value, value, 1);
#elif defined(LIFE_NATIVE_AVX2)
    return (life_vec)(up ? _mm256_permute4x64_epi64((__m256i)value, 0x93)
                         : _mm256_permute4x64_epi64((__m256i)value, 0x39));
#else
    return life_words_from(value, value, up ? LIFE_VEC_WORDS - 1 : 1);
#endif
}

/* Bit i is set if word i is not zero. */
LIFE_INLINE uint64_t life_nonzero_words(life_vec value) {
#if defined(LIFE_NATIVE_AVX512)
    return _mm512_test_epi64_mask((__m512i)value, (__m512i)value);
#elif defined(LIFE_NATIVE_AVX2)
    return (uint64_t)_mm256_movemask_pd((__m256d)(value == 0)) ^ 15;
#else
    uint64_t mask = 0;
    for (int i = 0; i < LIFE_VEC_WORDS; i++) mask |= (uint64_t)(value[i] != 0) << i;
    return mask;
#endif
}

/* One 16-bit number for each word. */
LIFE_INLINE life_vec life_widen(const uint16_t *from) {
#if defined(LIFE_NATIVE_AVX512)
    return (life_vec)_mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)from));
#elif defined(LIFE_NATIVE_AVX2)
    return (life_vec)_mm256_cvtepu16_epi64(_mm_loadl_epi64((const void *)from));
#else
    life_vec words;
    for (int i = 0; i < LIFE_VEC_WORDS; i++) words[i] = from[i];
    return words;
#endif
}

/* Stores the second and the third 16 bits of each word. */
LIFE_INLINE void life_narrow_middle(life_vec words, uint16_t *second, uint16_t *third) {
#if defined(LIFE_NATIVE_AVX512)
    _mm_storeu_si128((void *)second, _mm512_cvtepi64_epi16((__m512i)(words >> 16)));
    _mm_storeu_si128((void *)third, _mm512_cvtepi64_epi16((__m512i)(words >> 32)));
#elif defined(LIFE_NATIVE_AVX2)
    __m256i picked = _mm256_shuffle_epi8((__m256i)words, _mm256_set1_epi64x(0x0d0c05040b0a0302));
    __m128i both =
        _mm_unpacklo_epi32(_mm256_castsi256_si128(picked), _mm256_extracti128_si256(picked, 1));
    _mm_storel_epi64((void *)second, both);
    _mm_storel_epi64((void *)third, _mm_unpackhi_epi64(both, both));
#else
    for (int i = 0; i < LIFE_VEC_WORDS; i++) {
        second[i] = (uint16_t)(words[i] >> 16);
        third[i] = (uint16_t)(words[i] >> 32);
    }
#endif
}

#endif
