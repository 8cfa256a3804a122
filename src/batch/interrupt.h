/* Defers termination signals, so that output ends on a line boundary. */
#ifndef BATCH_INTERRUPT_H
#define BATCH_INTERRUPT_H

/* After this call SIGINT, SIGHUP, SIGTERM and SIGPIPE only set a flag and
 * interrupt blocking system calls. */
void interrupt_install_handlers(void);
bool interrupt_is_pending(void);

/* If a signal is pending, terminates the process with its default action. */
void interrupt_reraise(void);

#endif
