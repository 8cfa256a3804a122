/* A pipe whose descriptors are close-on-exec. */
#ifndef BASE_PIPE_H
#define BASE_PIPE_H

#include <fcntl.h>
#include <unistd.h>

/* Returns false, with errno set, if pipe() fails. */
[[nodiscard]] static inline bool pipe_open(int *read_descriptor,
                                           int *write_descriptor)
{
    int descriptors[2];
    if (pipe(descriptors) < 0)
        return false;
    fcntl(descriptors[0], F_SETFD, FD_CLOEXEC);
    fcntl(descriptors[1], F_SETFD, FD_CLOEXEC);
    *read_descriptor = descriptors[0];
    *write_descriptor = descriptors[1];
    return true;
}

#endif
