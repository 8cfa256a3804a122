#include "batch/progress_meter.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

struct progress_meter progress_meter_create(const char *unit, double total,
                                            bool may_end_early)
{
    const int64_t now_ms = clock_get_ms();
    return (struct progress_meter){.is_enabled = isatty(STDERR_FILENO),
                                   .unit = unit,
                                   .total = total,
                                   .may_end_early = may_end_early,
                                   .start_ms = now_ms,
                                   .next_update_ms =
                                       now_ms + PROGRESS_INTERVAL_MS};
}

static void format_remaining_time(char *text, size_t size, double seconds)
{
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    int unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    snprintf(text, size, "%.0f %s left", seconds / units[unit].seconds,
             units[unit].name);
}

void progress_meter_update(struct progress_meter *meter, double completed)
{
    if (!meter->is_enabled || clock_get_ms() < meter->next_update_ms)
        return;
    const int64_t now_ms = clock_get_ms();
    const double elapsed_seconds = (double)(now_ms - meter->start_ms) / 1000;
    char remaining_text[40];
    char line[120];
    if (completed > 0)
        format_remaining_time(remaining_text, sizeof remaining_text,
                              elapsed_seconds * (meter->total - completed) /
                                  completed);
    const int width = snprintf(line, sizeof line, "%.0f of %.0f %s%s%s",
                               completed, meter->total, meter->unit,
                               completed <= 0         ? ""
                               : meter->may_end_early ? ", at most "
                                                      : ", ",
                               completed > 0 ? remaining_text : "");
    if (width > meter->width)
        meter->width = width;
    fprintf(stderr, "\r%-*s", meter->width, line);
    meter->next_update_ms = now_ms + PROGRESS_INTERVAL_MS;
}

void progress_meter_clear(struct progress_meter *meter)
{
    if (meter->width) /* Two extra columns erase an echoed ^C. */
        fprintf(stderr, "\r%*s\r", meter->width + 2, "");
    meter->width = 0;
}
