/* Peer credentials are outside POSIX. */
#undef _XOPEN_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "server/unix_socket.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

constexpr size_t SOCKET_PATH_SIZE = sizeof((struct sockaddr_un){}).sun_path;

static void close_keeping_errno(int descriptor)
{
    const int cause = errno;
    close(descriptor);
    errno = cause;
}

static int open_at_short_path(const char *path, bool is_listener)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, path, SOCKET_PATH_SIZE - 1);
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    const int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -1;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    if (is_listener ? bind(descriptor, generic, sizeof address) == 0 &&
                          listen(descriptor, SOMAXCONN) == 0
                    : connect(descriptor, generic, sizeof address) == 0)
        return descriptor;
    close_keeping_errno(descriptor);
    return -1;
}

/* A path that does not fit in sun_path is resolved relative to its directory.
 */
static int open_socket(const char *path, bool is_listener)
{
    if (strlen(path) < SOCKET_PATH_SIZE)
        return open_at_short_path(path, is_listener);
    const int working_directory = open(".", O_RDONLY | O_CLOEXEC);
    if (working_directory < 0)
        return -1;
    char *directory = make_sibling_path(path, ".");
    int descriptor = chdir(directory) == 0
                         ? open_at_short_path(get_basename(path), is_listener)
                         : -1;
    if (fchdir(working_directory) != 0 && descriptor >= 0) {
        close_keeping_errno(descriptor);
        descriptor = -1;
    }
    close_keeping_errno(working_directory);
    free(directory);
    return descriptor;
}

int unix_socket_listen(const char *path)
{
    return open_socket(path, true);
}

int unix_socket_connect(const char *path)
{
    return open_socket(path, false);
}

int64_t unix_socket_get_peer_uid(int descriptor)
{
#ifdef HAVE_GETPEEREID
    uid_t uid;
    gid_t gid;
    return getpeereid(descriptor, &uid, &gid) == 0 ? (int64_t)uid : -1;
#else
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0
               ? (int64_t)peer.uid
               : -1;
#endif
}
