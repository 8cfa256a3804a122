/* Prints progress and the estimated remaining time to stderr, if it is a
 * terminal. */
#ifndef BATCH_PROGRESS_METER_H
#define BATCH_PROGRESS_METER_H

#include <stdint.h>

constexpr int PROGRESS_INTERVAL_MS = 200;

struct progress_meter {
    bool is_enabled;
    const char *unit;
    double total;
    bool may_end_early;
    int64_t start_ms, next_update_ms;
    int width; /* of the displayed line; 0 if cleared */
};

struct progress_meter progress_meter_create(const char *unit, double total,
                                            bool may_end_early);

/* Redraws the line at most once per PROGRESS_INTERVAL_MS. */
void progress_meter_update(struct progress_meter *meter, double completed);

/* Erases the line. Call before other output to the terminal. */
void progress_meter_clear(struct progress_meter *meter);

#endif
