#include "ui/tick_timer.h"

#include "world/world.h"

constexpr int64_t MAX_CATCH_UP_US = SECOND_US / 5;

static int64_t get_cpu_time_us(void)
{
    return (int64_t)clock(); /* XSI defines the unit as 1 microsecond */
}

static void start_sample(struct tick_timer *timer, int64_t now)
{
    timer->sample_start = now;
    timer->sample_start_cpu_us = get_cpu_time_us();
    timer->sample_ticks = 0;
}

static int64_t get_period_us(const struct tick_timer *timer)
{
    return (SECOND_US << -MIN_SPEED_EXPONENT) / TICKS_PER_SECOND >>
           (timer->speed_exponent - MIN_SPEED_EXPONENT);
}

void tick_timer_set_running(struct tick_timer *timer, bool is_running,
                            int64_t now)
{
    if (is_running && !timer->is_running) {
        timer->deadline = now;
        start_sample(timer, now);
    }
    timer->is_running = is_running;
}

void tick_timer_change_speed(struct tick_timer *timer, int exponent_delta)
{
    const int exponent = timer->speed_exponent + exponent_delta;
    if (exponent >= MIN_SPEED_EXPONENT && exponent <= MAX_SPEED_EXPONENT)
        *timer = (struct tick_timer){.speed_exponent = exponent};
}

int64_t tick_timer_get_deadline(const struct tick_timer *timer)
{
    return timer->is_running ? timer->deadline : NO_DEADLINE;
}

bool tick_timer_can_tick_early(const struct tick_timer *timer, int64_t now)
{
    return timer->is_running && now >= timer->deadline - get_period_us(timer);
}

void tick_timer_record_tick(struct tick_timer *timer, int64_t now)
{
    timer->deadline += get_period_us(timer);
    if (timer->deadline < now - MAX_CATCH_UP_US)
        timer->deadline = now - MAX_CATCH_UP_US;

    const int64_t elapsed_us = now - timer->sample_start;
    timer->sample_ticks++;
    if (elapsed_us < SECOND_US)
        return;
    const bool is_lagging =
        timer->sample_ticks * get_period_us(timer) < elapsed_us * 4 / 5;
    timer->lagging_rate =
        is_lagging ? (int)((timer->sample_ticks * SECOND_US + elapsed_us - 1) /
                           elapsed_us)
                   : 0;
    timer->is_cpu_bound =
        is_lagging && get_cpu_time_us() - timer->sample_start_cpu_us >
                          timer->sample_ticks * get_period_us(timer);
    start_sample(timer, now);
}
