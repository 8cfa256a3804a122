/* SplitMix64 pseudorandom numbers, identical on all platforms. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

constexpr uint64_t RANDOM_INCREMENT = 0x9e37'79b9'7f4a'7c15;

struct random {
    uint64_t state;
};

/* The SplitMix64 finalizer, a bijection on 64-bit values. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

/* Returns `hash` combined with `value`. Also used to derive seeds. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value)
{
    return random_mix(hash * RANDOM_INCREMENT + value + 1);
}

/* Call at most once per statement: operand evaluation order is unspecified. */
static inline uint64_t random_get_next(struct random *random)
{
    return random_mix(random->state += RANDOM_INCREMENT);
}

/* Returns a value from 0 to `limit` - 1. */
static inline int random_get_below(struct random *random, int limit)
{
    return (int)((random_get_next(random) >> 32) * (uint64_t)limit >> 32);
}

/* Returns a value from `min` to `max`, inclusive. */
static inline int random_get_between(struct random *random, int min, int max)
{
    return min + random_get_below(random, max - min + 1);
}

/* Returns the index of a random set bit of `mask`, which must not be 0. */
static inline int random_choose_bit(struct random *random, uint64_t mask)
{
    for (int i = random_get_below(random, __builtin_popcountll(mask)); i; i--)
        mask &= mask - 1;
    return __builtin_ctzll(mask);
}

#endif
