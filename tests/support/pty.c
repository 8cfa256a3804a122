#include "pty.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

constexpr int WAIT_TIMEOUT_MS = 60000;
constexpr int POLL_INTERVAL_MS = 5;
constexpr int BUFFER_SIZE = 1 << 16;

static VECTOR(struct pty *) open_ptys;

static void write_reply(const char *bytes, size_t size, void *context)
{
    const struct pty *pty = context;
    if (!pty->config.suppresses_replies && pty->master_fd >= 0 &&
        write(pty->master_fd, bytes, size) < 0)
        print_message("cannot write a %zu-byte reply to master_fd %d\n", size,
                      pty->master_fd);
}

static bool output_ends_with(const struct pty *pty, size_t end,
                             const char *text)
{
    const size_t size = strlen(text);
    return end >= size && memcmp(pty->output + end - size, text, size) == 0;
}

/* Replies to kitty keyboard protocol queries, which libvterm does not
 * support. */
static void emulate_kitty_protocol(struct pty *pty, size_t end)
{
    pty->is_kitty_enabled |= output_ends_with(pty, end, "\033[>15u");
    pty->is_kitty_enabled &= !output_ends_with(pty, end, "\033[<u");
    const char *flags = pty->is_kitty_enabled ? "\033[?15u" : "\033[?0u";
    if (output_ends_with(pty, end, "\033[?u"))
        write_reply(flags, strlen(flags), pty);
}

static void start_emulator(struct pty *pty)
{
    pty->emulator = vterm_new(pty->config.height, pty->config.width);
    vterm_set_utf8(pty->emulator, 1);
    vterm_output_set_callback(pty->emulator, write_reply, pty);
    VTermScreen *screen = vterm_obtain_screen(pty->emulator);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

static void set_window_size(const struct pty *pty)
{
    const struct winsize size = {.ws_row = (unsigned short)pty->config.height,
                                 .ws_col = (unsigned short)pty->config.width};
    assert_int_equal(ioctl(pty->master_fd, TIOCSWINSZ, &size), 0);
}

static void exec_in_terminal(const struct pty *pty, const char *command)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE,
                                  SIGTSTP, SIGTTIN, SIGTTOU};
    setsid();
    ioctl(pty->slave_fd, TIOCSCTTY, 0);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(pty->slave_fd, stream);
    for (int i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    setenv("TERM", pty->config.term ? pty->config.term : "xterm-256color", 1);
    setenv("LC_ALL", pty->config.locale ? pty->config.locale : "C", 1);
    unsetenv("NO_COLOR");
    execlp("sh", "sh", "-c", command, nullptr);
    _exit(127);
}

struct pty *pty_start(const struct pty_config *config, const char *format, ...)
{
    char command[BUFFER_SIZE] = "exec ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(strchr(command, '\0'), BUFFER_SIZE - sizeof "exec ", format,
              arguments);
    va_end(arguments);

    struct pty *pty = alloc_zeroed(1, sizeof *pty);
    if (config)
        pty->config = *config;
    if (!pty->config.width) {
        pty->config.width = 80;
        pty->config.height = 24;
    }
    pty->output = alloc_zeroed(1, 1);
    pty->last_feed_ms = clock_get_ms();
    pty->master_fd = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(pty->master_fd >= 0 && !grantpt(pty->master_fd) &&
                !unlockpt(pty->master_fd));
    fcntl(pty->master_fd, F_SETFD, FD_CLOEXEC);
    pty->slave_fd =
        open(ptsname(pty->master_fd), O_RDWR | O_NOCTTY | O_CLOEXEC);
    set_window_size(pty);
    start_emulator(pty);
    pty->pid = fork();
    assert_true(pty->pid >= 0);
    if (pty->pid == 0)
        exec_in_terminal(pty, command);
    VECTOR_PUSH(open_ptys) = pty;
    return pty;
}

int pty_teardown(void **state)
{
    while (open_ptys.count) {
        struct pty *pty = open_ptys.items[--open_ptys.count];
        pty_hang_up(pty);
        if (!pty->has_exited) {
            kill(pty->pid, SIGKILL);
            waitpid(pty->pid, nullptr, 0);
        }
        close(pty->slave_fd);
        vterm_free(pty->emulator);
        free(pty->output);
        free(pty->screen_text);
        free(pty);
    }
    return run_teardown(state);
}

void pty_send_keys(struct pty *pty, const char *keys)
{
    assert_int_equal(write(pty->master_fd, keys, strlen(keys)), strlen(keys));
}

void pty_resize(struct pty *pty, int columns, int rows)
{
    /* libvterm cannot shrink if the cursor would be outside the new size. */
    vterm_input_write(pty->emulator, "\033[H\033[2J", strlen("\033[H\033[2J"));
    pty->config.width = columns;
    pty->config.height = rows;
    vterm_set_size(pty->emulator, rows, columns);
    set_window_size(pty);
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master_fd >= 0)
        close(pty->master_fd);
    pty->master_fd = -1;
}

/* Feeds output to libvterm at config.bytes_per_second. Stops after an ASCII
 * byte, because libvterm corrupts a UTF-8 character split across writes. */
static void feed_emulator(struct pty *pty)
{
    const int64_t now = clock_get_ms();
    size_t end = pty->output_size;
    const size_t byte_budget = (size_t)((now - pty->last_feed_ms) *
                                        pty->config.bytes_per_second / 1000);
    if (pty->config.bytes_per_second && end > pty->displayed_size + byte_budget)
        end = pty->displayed_size + byte_budget;
    while (end > pty->displayed_size && pty->output[end - 1] & 0x80)
        end--;
    if (end > pty->displayed_size || end == pty->output_size)
        pty->last_feed_ms = now;
    for (size_t i = pty->displayed_size; i < end && pty->config.supports_kitty;
         i++)
        emulate_kitty_protocol(pty, i + 1);
    vterm_input_write(pty->emulator, pty->output + pty->displayed_size,
                      end - pty->displayed_size);
    pty->displayed_size = end;
}

/* Returns true if any output was read within POLL_INTERVAL_MS. */
static bool read_output(struct pty *pty)
{
    ssize_t size = 0;
    if (poll(&(struct pollfd){pty->master_fd, POLLIN, 0}, 1, POLL_INTERVAL_MS) >
        0) {
        if (pty->capacity < pty->output_size + BUFFER_SIZE + 1) {
            pty->capacity = 2 * pty->output_size + BUFFER_SIZE + 1;
            pty->output = alloc_resize(pty->output, pty->capacity, 1);
        }
        size =
            read(pty->master_fd, pty->output + pty->output_size, BUFFER_SIZE);
        pty->output_size += size > 0 ? (size_t)size : 0;
        pty->output[pty->output_size] = '\0';
    }
    feed_emulator(pty);
    return size > 0;
}

void pty_read_for(struct pty *pty, int milliseconds)
{
    for (const int64_t end = clock_get_ms() + milliseconds;
         clock_get_ms() < end;)
        read_output(pty);
}

VTermScreenCell pty_get_cell(const struct pty *pty, struct point position)
{
    VTermScreenCell cell = {};
    vterm_screen_get_cell(vterm_obtain_screen(pty->emulator),
                          (VTermPos){.row = position.y, .col = position.x},
                          &cell);
    return cell;
}

const char *pty_get_screen_text(struct pty *pty)
{
    size_t size = 0;
    free(pty->screen_text);
    FILE *stream = open_memstream(&pty->screen_text, &size);
    for (int y = 0; y < pty->config.height; y++) {
        for (int x = 0; x < pty->config.width; x++) {
            const uint32_t glyph = pty_get_cell(pty, point_make(x, y)).chars[0];
            char bytes[TEXT_CHARACTER_SIZE] = "";
            if (glyph != UINT32_MAX) /* right half of a wide character */
                text_encode(glyph ? (wchar_t)glyph : L' ', bytes);
            fputs(bytes, stream);
        }
        fputc('\n', stream);
    }
    fclose(stream);
    return pty->screen_text;
}

struct point pty_find_text(struct pty *pty, const char *text)
{
    const char *screen = pty_get_screen_text(pty);
    const char *found = strstr(screen, text);
    struct point position = found ? point_make(0, 0) : NO_POINT;
    for (; found && screen < found; screen++)
        if (*screen == '\n')
            position = point_make(0, position.y + 1);
        else if ((*screen & 0xc0) != 0x80)
            position.x++;
    return position;
}

void pty_poll(struct pty *pty, int64_t start_ms, const char *condition,
              const char *text)
{
    if (clock_get_ms() - start_ms > WAIT_TIMEOUT_MS) {
        fputs(pty_get_screen_text(pty), stderr);
        fail_msg("timed out after %d ms waiting for %s \"%s\"",
                 (int)WAIT_TIMEOUT_MS, condition, text);
    }
    read_output(pty);
}

struct point pty_expect_text(struct pty *pty, const char *text)
{
    for (const int64_t start_ms = clock_get_ms();
         !strstr(pty_get_screen_text(pty), text);)
        pty_poll(pty, start_ms, "the text", text);
    return pty_find_text(pty, text);
}

void pty_expect_absent(struct pty *pty, const char *text)
{
    for (const int64_t start_ms = clock_get_ms();
         strstr(pty_get_screen_text(pty), text);)
        pty_poll(pty, start_ms, "the removal of the text", text);
}

struct point pty_send_and_expect(struct pty *pty, const char *keys,
                                 const char *text)
{
    pty_send_keys(pty, keys);
    return pty_expect_text(pty, text);
}

struct point pty_send_and_find_player(struct pty *pty, const char *keys)
{
    pty_send_keys(pty, keys);
    pty_send_and_expect(pty, "q", "Quit?");
    const struct point position = pty_find_text(pty, "@");
    pty_send_keys(pty, "\r");
    pty_expect_absent(pty, "Quit?");
    return position;
}

struct point pty_step_and_find_player(struct pty *pty, int tick_count)
{
    pty_send_and_expect(pty, "p", "Paused");
    for (int i = 0; i < tick_count; i++)
        pty_send_keys(pty, ".");
    return pty_send_and_find_player(pty, "");
}

void pty_quit_game(struct pty *pty)
{
    pty_send_keys(pty, "qq");
    assert_int_equal(pty_wait_for_exit(pty), 0);
    pty_expect_restored(pty);
}

struct pty *pty_start_world(const struct pty_config *config, const char *world,
                            const char *options)
{
    write_text_file("test.world", world);
    struct pty *pty = pty_start(config, "bodyhop test.world %s", options);
    pty_expect_text(pty, "? help");
    return pty;
}

const char *pty_write_room_map(int width, int height, struct point player)
{
    FILE *file = assert_file_open(fopen("room.map", "w"));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const bool is_wall = !x || !y || x == width - 1 || y == height - 1;
            fputc(point_is_equal(point_make(x, y), player) ? '@'
                  : is_wall                                ? '#'
                                                           : '.',
                  file);
        }
        fputc('\n', file);
    }
    assert_int_equal(fclose(file), 0);
    return "room.map";
}

void pty_expect_bytes(struct pty *pty, size_t offset, const char *text)
{
    for (const int64_t start_ms = clock_get_ms();
         !strstr(pty->output + offset, text);)
        pty_poll(pty, start_ms, "the bytes", text);
}

int pty_wait_for_exit(struct pty *pty)
{
    for (const int64_t start_ms = clock_get_ms(); !pty->has_exited;) {
        pty_poll(pty, start_ms, "the exit of", "the child process");
        pty->has_exited =
            waitpid(pty->pid, &pty->wait_status, WNOHANG) == pty->pid;
    }
    while (read_output(pty))
        continue;
    return WIFEXITED(pty->wait_status) ? WEXITSTATUS(pty->wait_status)
                                       : 128 + WTERMSIG(pty->wait_status);
}

void pty_expect_restored(struct pty *pty)
{
    static const char *const modes[][2] = {
        {"\033[?1049h", "\033[?1049l"}, {"\033[?25l", "\033[?25h"},
        {"\033[?2004h", "\033[?2004l"}, {"\033[?1002h", "\033[?1002l"},
        {"\033[?1004h", "\033[?1004l"}, {"\033[>15u", "\033[<u"}};
    for (int i = 0; i < COUNT_OF(modes); i++)
        for (const char *enable_sequence = pty->output;
             (enable_sequence = strstr(enable_sequence, modes[i][0]));
             enable_sequence++)
            pty_expect_bytes(pty, (size_t)(enable_sequence - pty->output),
                             modes[i][1]);

    struct termios found;
    const tcflag_t local_flags = ECHO | ICANON | ISIG | IEXTEN;
    assert_int_equal(tcgetattr(pty->master_fd, &found), 0);
    assert_int_equal(found.c_lflag & (local_flags | NOFLSH), local_flags);
    assert_int_equal(found.c_iflag & (IXON | ICRNL), IXON | ICRNL);
}
