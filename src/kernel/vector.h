/* The vector type of the instruction set that a template is being compiled for.
 * The build defines LIFE_ISA_NAME and LIFE_VEC_BYTES. With LIFE_EMULATE_AVX512 the AVX-512 build
 * uses SIMDe in place of the processor, so that tests can run it anywhere. */
#ifndef LIFE_KERNEL_VECTOR_H
#define LIFE_KERNEL_VECTOR_H

#include <stdint.h>
#include <string.h>

#define LIFE_JOIN_(name, suffix) name##_##suffix
#define LIFE_JOIN(name, suffix) LIFE_JOIN_(name, suffix)
#define LIFE_PER_ISA(name) LIFE_JOIN(name, LIFE_ISA_NAME)

#define LIFE_INLINE static inline __attribute__((always_inline))

enum { LIFE_VEC_WORDS = LIFE_VEC_BYTES / 8 };
typedef uint64_t life_vec __attribute__((vector_size(LIFE_VEC_BYTES), may_alias));

LIFE_INLINE life_vec life_vec_load(const void *from) {
    life_vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

LIFE_INLINE void life_vec_store(void *to, life_vec value) { memcpy(to, &value, sizeof value); }

LIFE_INLINE life_vec life_vec_of(uint64_t word) { return (life_vec){0} + word; }

#endif
