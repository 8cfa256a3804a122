/* Monotonic time, for scheduling and timeouts. The rules never read it. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

constexpr int64_t MILLISECOND_US = 1000;
constexpr int64_t SECOND_US = 1000 * MILLISECOND_US;
constexpr int64_t NO_DEADLINE = INT64_MAX;

/* Returns CLOCK_MONOTONIC in milliseconds. */
static inline int64_t clock_get_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

/* Returns clock_get_ms() in microseconds, the unit of deadlines. */
static inline int64_t clock_get_us(void)
{
    return clock_get_ms() * MILLISECOND_US;
}

static inline int64_t min_time(int64_t first, int64_t second)
{
    return first < second ? first : second;
}

#endif
