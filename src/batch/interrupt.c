#include "batch/interrupt.h"

#include "base/alloc.h"

#include <signal.h>

static volatile sig_atomic_t pending_signal;

static void store_signal(int signal_number)
{
    pending_signal = signal_number;
}

void interrupt_install_handlers(void)
{
    static const int signal_numbers[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (int i = 0; i < COUNT_OF(signal_numbers); i++) {
        struct sigaction old_action;
        sigaction(signal_numbers[i], nullptr, &old_action);
        /* Preserve SIG_IGN inherited from nohup or a background job. */
        const bool is_ignored =
            old_action.sa_handler == SIG_IGN &&
            (signal_numbers[i] == SIGHUP || signal_numbers[i] == SIGINT);
        if (!is_ignored)
            sigaction(signal_numbers[i],
                      &(struct sigaction){.sa_handler = store_signal}, nullptr);
    }
}

bool interrupt_is_pending(void)
{
    return pending_signal != 0;
}

void interrupt_reraise(void)
{
    if (!pending_signal)
        return;
    signal((int)pending_signal, SIG_DFL);
    raise((int)pending_signal);
}
