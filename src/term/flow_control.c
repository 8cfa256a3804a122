#include "term/flow_control.h"

#include <string.h>

constexpr int64_t HEARTBEAT_INTERVAL_US = SECOND_US / 2;
constexpr int64_t STALL_TIMEOUT_US = 2 * SECOND_US;
constexpr int64_t RESET_TIMEOUT_US = 5 * SECOND_US;

/* MIN_WINDOW_FRAMES frames of any size may be unacknowledged, and more while
 * they total under WINDOW_CELL_LIMIT cells, so that high latency alone drops no
 * frames. */
constexpr int MIN_WINDOW_FRAMES = 2;
constexpr int WINDOW_CELL_LIMIT = 100;

bool flow_control_can_send(const struct flow_control *flow)
{
    int cell_count = 0;
    for (int i = 0; i < flow->pending_count; i++)
        cell_count += flow->cell_counts[i];
    return !flow->has_replied || flow->force_frame ||
           flow->pending_count < MIN_WINDOW_FRAMES ||
           (cell_count < WINDOW_CELL_LIMIT &&
            flow->pending_count < MAX_PENDING_REQUESTS);
}

bool flow_control_record_frame(struct flow_control *flow, int cell_count,
                               int64_t now)
{
    flow->force_frame = false;
    if (flow->pending_count == MAX_PENDING_REQUESTS)
        return false;
    if (!flow->pending_count)
        flow->last_reply_time = now;
    flow->cell_counts[flow->pending_count++] = cell_count;
    return true;
}

void flow_control_record_reply(struct flow_control *flow, int64_t now)
{
    flow->has_replied = true;
    flow->last_reply_time = now;
    if (flow->pending_count)
        memmove(flow->cell_counts, flow->cell_counts + 1,
                (size_t)--flow->pending_count * sizeof *flow->cell_counts);
}

int64_t flow_control_get_deadline(const struct flow_control *flow)
{
    if (!flow->has_replied)
        return NO_DEADLINE;
    return flow->last_reply_time +
           (flow->pending_count ? STALL_TIMEOUT_US : HEARTBEAT_INTERVAL_US);
}

bool flow_control_is_stalled(const struct flow_control *flow, int64_t now)
{
    return flow->has_replied && flow->pending_count &&
           now >= flow->last_reply_time + STALL_TIMEOUT_US;
}

void flow_control_check_timeout(struct flow_control *flow, int64_t now,
                                bool received_key)
{
    if (flow_control_is_stalled(flow, now) &&
        (received_key || now >= flow->last_reply_time + RESET_TIMEOUT_US))
        *flow = (struct flow_control){};
}
