#include "base/lock.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>

bool lock_acquire(int descriptor, int timeout_ms)
{
    const int64_t deadline = clock_get_ms() + timeout_ms;
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(descriptor, F_SETLK, &whole_file) != 0) {
        if ((errno != EAGAIN && errno != EACCES) || clock_get_ms() >= deadline)
            return false;
        poll(nullptr, 0, LOCK_POLL_INTERVAL_MS);
    }
    return true;
}
