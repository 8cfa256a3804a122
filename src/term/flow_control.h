/* Flow control. SSH buffers megabytes, so latency grows long before a write
 * blocks. Each frame is followed by a device status request, and frames are
 * dropped while too many requests are unacknowledged. */
#ifndef TERM_FLOW_CONTROL_H
#define TERM_FLOW_CONTROL_H

#include "base/clock.h"

constexpr int MAX_PENDING_REQUESTS = 16;

/* The zero value is a terminal that has not replied and is never throttled. */
struct flow_control {
    bool has_replied;
    bool force_frame;  /* allows one frame, to report a stall */
    int pending_count; /* unacknowledged status requests */
    /* changed cells in each pending frame */
    int cell_counts[MAX_PENDING_REQUESTS];
    /* Time of the last reply, or of the first request after it. */
    int64_t last_reply_time;
};

bool flow_control_can_send(const struct flow_control *flow);

/* Records a frame with cell_count changed cells. Returns true if the caller
 * must send a status request. */
bool flow_control_record_frame(struct flow_control *flow, int cell_count,
                               int64_t now);
void flow_control_record_reply(struct flow_control *flow, int64_t now);

/* Returns the time of the next heartbeat request or stall check, or NO_DEADLINE
 * if the terminal has never replied. */
int64_t flow_control_get_deadline(const struct flow_control *flow);

/* Returns true if has_replied is set and a request has been pending for
 * STALL_TIMEOUT_US (2 s). */
bool flow_control_is_stalled(const struct flow_control *flow, int64_t now);

/* Resets a stalled flow if received_key is true or RESET_TIMEOUT_US (5 s) has
 * elapsed since last_reply_time. */
void flow_control_check_timeout(struct flow_control *flow, int64_t now,
                                bool received_key);

#endif
