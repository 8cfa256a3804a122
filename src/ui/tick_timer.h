/* Fixed-rate tick scheduler. Times are microseconds on the monotonic clock. */
#ifndef UI_TICK_TIMER_H
#define UI_TICK_TIMER_H

#include "base/clock.h"

constexpr int MIN_SPEED_EXPONENT = -3;
constexpr int MAX_SPEED_EXPONENT = 5;

/* The zero value is stopped, at normal speed. */
struct tick_timer {
    int speed_exponent; /* speed is 2^speed_exponent times normal */
    bool is_running;
    int64_t deadline;
    int64_t sample_start; /* start of the current one-second sample */
    int sample_ticks;     /* ticks since sample_start */
    int lagging_rate;     /* ticks per second if under 80% of target, else 0 */
    int64_t sample_start_cpu_us; /* the process's CPU time at sample_start */
    bool is_cpu_bound;           /* CPU time alone exceeds the tick period */
};

/* Starts or stops the timer. Stopped time is not caught up. */
void tick_timer_set_running(struct tick_timer *timer, bool is_running,
                            int64_t now);

void tick_timer_change_speed(struct tick_timer *timer, int exponent_delta);

/* Returns the time of the next tick, or NO_DEADLINE while stopped. */
int64_t tick_timer_get_deadline(const struct tick_timer *timer);

/* Returns true if now is within one period of the deadline. At most one tick
 * can run early, so the average rate is unchanged. */
bool tick_timer_can_tick_early(const struct tick_timer *timer, int64_t now);

/* Advances the deadline by one period. Catch-up is limited to 200 ms. */
void tick_timer_record_tick(struct tick_timer *timer, int64_t now);

#endif
