#include "server/daemon.h"

#include "base/file.h"
#include "base/lock.h"
#include "server/server.h"
#include "server/unix_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int INHERITED_DESCRIPTOR_LIMIT = 1024;
constexpr int STANDARD_SIGNAL_LIMIT = 32;
constexpr int64_t FILE_CHECK_INTERVAL_US = SECOND_US;

struct daemon {
    struct server server;
    struct game_address address;
    char *lock_path, *socket_path;
    int lock_descriptor, listener; /* or -1 */
    ino_t socket_inode;
};

static volatile sig_atomic_t is_stop_requested;

static void request_stop(int)
{
    is_stop_requested = true;
}

/* Returns false with an empty `error` if another process holds the lock. */
static bool acquire_lock(struct daemon *daemon, struct error *error)
{
    if (daemon->lock_descriptor >= 0)
        close(daemon->lock_descriptor);
    daemon->lock_descriptor = open(
        daemon->lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    *error->message = '\0';
    if (daemon->lock_descriptor >= 0 &&
        lock_acquire(daemon->lock_descriptor, 0)) {
        share_adopt_group(daemon->address.directory, daemon->lock_path);
        /* The previous holder removes the file before it exits. */
        return is_file_open_as(daemon->lock_path, daemon->lock_descriptor);
    }
    if (daemon->lock_descriptor < 0 || (errno != EAGAIN && errno != EACCES))
        error_set(error, "cannot lock %s: %s", daemon->lock_path,
                  strerror(errno));
    return false;
}

static ino_t get_inode(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_ino : 0;
}

/* Requires the lock, which makes any existing socket file stale. */
static bool open_listener(struct daemon *daemon, struct error *error)
{
    if (daemon->listener >= 0)
        close(daemon->listener);
    unlink(daemon->socket_path);
    daemon->listener = unix_socket_listen(daemon->socket_path);
    if (daemon->listener < 0)
        return error_set(error, "cannot listen on %s: %s", daemon->socket_path,
                         strerror(errno));
    share_adopt_group(daemon->address.directory, daemon->socket_path);
    daemon->socket_inode = get_inode(daemon->socket_path);
    return true;
}

/* Recreates the lock and the socket if they were deleted. Returns false if
 * another server has taken the lock since. */
static bool restore_files(struct daemon *daemon)
{
    struct error error;
    if (!is_file_open_as(daemon->lock_path, daemon->lock_descriptor) &&
        !acquire_lock(daemon, &error))
        return *error.message;
    if (get_inode(daemon->socket_path) != daemon->socket_inode)
        (void)open_listener(daemon, &error); /* retried at the next check */
    return true;
}

static void accept_connection(struct daemon *daemon)
{
    const int descriptor = accept(daemon->listener, nullptr, nullptr);
    if (descriptor < 0)
        return;
    const int64_t uid = unix_socket_get_peer_uid(descriptor);
    if (uid < 0)
        close(descriptor);
    else
        server_add_connection(&daemon->server, descriptor, uid, clock_get_us());
}

/* Returns the reason for stopping. */
static const char *serve_clients(struct daemon *daemon)
{
    struct server *server = &daemon->server;
    int64_t next_check_time = clock_get_us() + FILE_CHECK_INTERVAL_US;
    while (server_is_needed(server) && !is_stop_requested) {
        struct pollfd poll_fds[CONNECTION_MAX + 1];
        const int64_t timeout_us =
            server_prepare_poll(server, poll_fds) - clock_get_us();
        poll_fds[CONNECTION_MAX] =
            (struct pollfd){.fd = daemon->listener, .events = POLLIN};
        poll(poll_fds, COUNT_OF(poll_fds),
             timeout_us > 0
                 ? (int)((timeout_us + MILLISECOND_US - 1) / MILLISECOND_US)
                 : 0);
        if (clock_get_us() >= next_check_time) {
            next_check_time = clock_get_us() + FILE_CHECK_INTERVAL_US;
            if (!restore_files(daemon)) {
                server->needs_save = false;
                return "another server process has acquired the lock of this "
                       "game";
            }
        }
        server_update(server, poll_fds, clock_get_us());
        if (poll_fds[CONNECTION_MAX].revents)
            accept_connection(daemon);
    }
    return is_stop_requested ? "the server was stopped by SIGTERM"
                             : "the last player has left";
}

static void close_inherited_descriptors(int kept_descriptor)
{
    for (int descriptor = STDERR_FILENO + 1;
         descriptor < INHERITED_DESCRIPTOR_LIMIT; descriptor++)
        if (descriptor != kept_descriptor)
            close(descriptor);
}

/* sshd ends a session only after all descriptors of its streams are closed. */
static void detach_standard_streams(void)
{
    const int null_descriptor = open("/dev/null", O_RDWR);
    if (null_descriptor < 0)
        return;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(null_descriptor, stream);
    close(null_descriptor);
}

static void send_refusal(int descriptor, const char *reason)
{
    struct channel channel;
    channel_open(&channel, descriptor);
    if (*reason)
        channel_queue_text(&channel, MESSAGE_REFUSAL, reason);
    channel_flush(&channel);
    channel_close(&channel);
}

static void run_locked(struct daemon *daemon, const struct game_config *config,
                       int first_client)
{
    struct error error;
    /* Before the streams are detached: the map may be standard input. */
    if (!server_open(&daemon->server, daemon->address, config, &error)) {
        send_refusal(first_client, error.message);
        return;
    }
    detach_standard_streams();
    if (!open_listener(daemon, &error)) {
        send_refusal(first_client, error.message);
        server_close(&daemon->server, nullptr);
        return;
    }
    server_add_connection(&daemon->server, first_client, geteuid(),
                          clock_get_us());
    const char *reason = serve_clients(daemon);
    if (get_inode(daemon->socket_path) == daemon->socket_inode)
        unlink(daemon->socket_path);
    close(daemon->listener);
    server_close(&daemon->server, reason);
}

[[noreturn]] static void run_daemon(struct game_address address,
                                    const struct game_config *config,
                                    int first_client)
{
    static struct daemon daemon;
    daemon.address = address;
    daemon.lock_path = share_get_path(address, SHARE_LOCK_SUFFIX);
    daemon.socket_path = share_get_path(address, SHARE_SOCKET_SUFFIX);
    daemon.lock_descriptor = daemon.listener = -1;
    /* The caller's handlers would write to its terminal. */
    for (int number = 1; number < STANDARD_SIGNAL_LIMIT; number++)
        signal(number, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = request_stop},
              nullptr);
    close_inherited_descriptors(first_client);
    share_adopt_permissions(address.directory);

    struct error error;
    if (acquire_lock(&daemon, &error)) {
        run_locked(&daemon, config, first_client);
        if (is_file_open_as(daemon.lock_path, daemon.lock_descriptor) &&
            lock_acquire(daemon.lock_descriptor, 0))
            unlink(daemon.lock_path);
    } else {
        send_refusal(first_client, error.message);
    }
    _exit(STATUS_OK);
}

int daemon_start(struct game_address address, const struct game_config *config,
                 struct error *error)
{
    char *lock_path = share_get_path(address, SHARE_LOCK_SUFFIX);
    const bool has_directory = create_parent_directories(lock_path, error);
    free(lock_path);
    if (!has_directory)
        return -1;
    int descriptors[2] = {-1, -1};
    const pid_t child =
        socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) == 0 ? fork() : -1;
    if (child == 0) {
        close(descriptors[0]);
        setsid();
        /* Double fork: the caller need not reap the daemon. */
        if (fork() == 0)
            run_daemon(address, config, descriptors[1]);
        _exit(STATUS_OK);
    }
    if (child < 0) {
        error_set(error, "cannot start the server of game '%s': %s",
                  address.name, strerror(errno));
        close(descriptors[0]);
        descriptors[0] = -1;
    } else {
        waitpid(child, nullptr, 0);
    }
    close(descriptors[1]);
    return descriptors[0];
}
