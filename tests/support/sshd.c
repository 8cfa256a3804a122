#include "sshd.h"

#include "test.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* Another process may bind the port between find_free_port() and sshd. */
constexpr int MAX_START_ATTEMPTS = 3;

static struct run *server;

void sshd_skip(const char *reason)
{
    const char *ci = getenv("CI");
    if (ci && strcmp(ci, "true") == 0)
        fail_msg("cannot skip the SSH test with CI=true: %s", reason);
    SKIP(reason);
}

static int find_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int socket_fd = socket(AF_INET, SOCK_STREAM, 0);
    const bool is_bound =
        socket_fd >= 0 &&
        bind(socket_fd, (struct sockaddr *)&address, size) == 0 &&
        getsockname(socket_fd, (struct sockaddr *)&address, &size) == 0;
    close(socket_fd);
    if (!is_bound)
        sshd_skip("cannot listen on 127.0.0.1");
    return ntohs(address.sin_port);
}

static void write_configs(int port)
{
    const char *home = getenv("HOME");
    write_text_file(
        "sshd_config",
        format_test_string(
            "ListenAddress 127.0.0.1:%d\n"
            "HostKey \"%s/host_key\"\n"
            "AuthorizedKeysFile \"%s/authorized_keys\"\n"
            "PidFile \"%s/sshd.pid\"\n"
            "AuthenticationMethods publickey\n"
            "StrictModes no\n"
            "PermitUserRC no\n"
            "PrintMotd no\n"
            "SetEnv \"HOME=%s\" \"PATH=%s\" \"XDG_STATE_HOME=%s\"\n",
            port, home, home, home, home, getenv("PATH"),
            getenv("XDG_STATE_HOME")));
    write_text_file("ssh_config",
                    format_test_string("HostName 127.0.0.1\n"
                                       "Port %d\n"
                                       "IdentityFile \"%s/%%n.key\"\n"
                                       "IdentitiesOnly yes\n"
                                       "IdentityAgent none\n"
                                       "HostKeyAlias server\n"
                                       "UserKnownHostsFile \"%s/known_hosts\"\n"
                                       "BatchMode yes\n",
                                       port, home, home));
}

void sshd_add_key(const char *name, const char *options)
{
    assert_run_result(
        run_shell("ssh-keygen -q -t ed25519 -N '' -f %s.key", name), 0, "");
    write_text_file(
        "authorized_keys",
        format_test_string(
            "%s%s %s", read_text_file("authorized_keys"), options,
            read_text_file(format_test_string("%s.key.pub", name))));
}

void sshd_stop(void)
{
    if (server) {
        kill(server->pid, SIGTERM);
        run_wait_for_exit(server);
    }
    server = nullptr;
}

/* sshd requires an absolute argv[0]. It writes sshd.pid once it is
 * listening. */
static bool try_start_server(void)
{
    static const char *const command =
        "$(PATH=$PATH:/usr/sbin:/usr/local/sbin command -v sshd) "
        "-D -e -f \"$HOME/sshd_config\" 2>sshd.log & "
        "trap 'kill $!' TERM ALRM; wait || touch sshd.failed; wait";
    unlink("sshd.failed");
    write_configs(find_free_port());
    server =
        run_start_process("", (const char *[]){"sh", "-c", command, nullptr});
    wait_until_command_succeeds("test -s sshd.pid || test -e sshd.failed");
    if (access("sshd.failed", F_OK) != 0)
        return true;
    sshd_stop();
    return false;
}

void sshd_start(void)
{
    if (run_shell("PATH=$PATH:/usr/sbin:/usr/local/sbin; command -v sshd && "
                  "command -v ssh && command -v ssh-keygen")
            ->status != 0)
        sshd_skip("sshd, ssh or ssh-keygen is not in PATH");
    /* Debian's sshd service creates /run/sshd only at startup. */
    if (geteuid() == 0)
        mkdir("/run/sshd", 0755);
    assert_run_result(run_shell("ssh-keygen -q -t ed25519 -N '' -f host_key"),
                      0, "");
    write_text_file(
        "known_hosts",
        format_test_string("server %s", read_text_file("host_key.pub")));
    write_text_file("authorized_keys", "");
    sshd_add_key("server", "");

    for (int attempt = 1; !try_start_server(); attempt++)
        if (attempt == MAX_START_ATTEMPTS)
            sshd_skip(format_test_string("sshd failed to start; sshd.log: %s",
                                         read_text_file("sshd.log")));
    const struct run *login = run_shell("ssh -F ssh_config server true");
    if (login->status != 0)
        sshd_skip(format_test_string("ssh login to 127.0.0.1 failed: %s%s",
                                     login->error_output,
                                     read_text_file("sshd.log")));
}

int sshd_teardown(void **state)
{
    sshd_stop();
    return run_teardown(state);
}
