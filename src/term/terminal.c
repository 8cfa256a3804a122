#include "term/terminal.h"

#include "base/text.h"
#include "term/flow_control.h"
#include "term/renderer.h"
#include "term/signals.h"
#include "term/terminfo.h"

#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/select.h>
#include <unistd.h>

#define REQUEST_STATUS "\033[5n"
#define REQUEST_KITTY_FLAGS "\033[?u"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define KITTY_ON "\033[>15u\033[?1004h" /* includes focus reporting */
#define KITTY_OFF "\033[<u\033[?1004l"
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"

static struct {
    WINDOW *input_pad; /* a pad, because wgetch() refreshes a window */
    FILE *input_stream;
    struct terminal_restore_state restore_state;
    struct canvas canvas;
    struct renderer renderer;
    struct flow_control flow;
    struct key_decoder decoder;
    int64_t last_byte_time;
    bool is_active, is_kitty_enabled, is_mouse_enabled, has_hung_up;
} terminal;

static void write_sequence(const char *text)
{
    signals_set_writing(true);
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        terminal.has_hung_up |= !isatty(STDOUT_FILENO);
    signals_set_writing(false);
}

static void request_status(int cell_count)
{
    if (flow_control_record_frame(&terminal.flow, cell_count, clock_get_us()))
        write_sequence(REQUEST_STATUS);
}

/* Writes to text the sequences that disable every mode that is enabled. */
static void format_mode_resets(char *text, size_t size)
{
    snprintf(text, size, "%s%s" PASTE_OFF,
             terminal.is_kitty_enabled ? KITTY_OFF : "",
             terminal.is_mouse_enabled ? MOUSE_OFF : "");
}

static void update_restore_sequence(void)
{
    char *text = terminal.restore_state.sequence;
    format_mode_resets(text, sizeof terminal.restore_state.sequence);
    text_append(text, sizeof terminal.restore_state.sequence, "\033[m%s%s",
                terminfo_get_show_cursor(), terminfo_get_exit_screen());
}

/* Kitty flags are per screen buffer, so the alternate screen is entered
 * first. */
static void enter_fullscreen(void)
{
    terminal.is_active = true;
    terminal.flow = (struct flow_control){};
    terminal.decoder = (struct key_decoder){};
    update_restore_sequence();
    signals_set_writing(true);
    refresh();
    write_sequence(PASTE_ON REQUEST_KITTY_FLAGS);
    request_status(0);
}

/* Consumes pending status replies, which the shell would otherwise read. */
static void drain_replies(void)
{
    const int64_t timeout =
        terminal.flow.has_replied ? SECOND_US / 2 : SECOND_US / 10;
    struct wait_request request = {.deadline = clock_get_us() + timeout};
    struct key_event key;
    request_status(0);
    while (terminal.flow.pending_count && !terminal.has_hung_up &&
           clock_get_us() < request.deadline) {
        const int pending_count = terminal.flow.pending_count;
        terminal_wait_event(&request, &key);
        /* a reply extends the timeout */
        if (terminal.flow.pending_count < pending_count)
            request.deadline = clock_get_us() + 2 * SECOND_US;
    }
}

static void leave_fullscreen(void)
{
    if (!terminal.is_active)
        return;
    char mode_resets[sizeof terminal.restore_state.sequence];
    format_mode_resets(mode_resets, sizeof mode_resets);
    terminal.is_active = terminal.is_kitty_enabled = terminal.is_mouse_enabled =
        false;
    write_sequence(mode_resets);
    drain_replies();
    signals_set_writing(true);
    endwin();
    signals_set_writing(false);
    tcsetattr(terminal.restore_state.fd, TCSANOW,
              &terminal.restore_state.modes);
    terminal.restore_state.sequence[0] = '\0';
}

[[nodiscard]] static bool open_input(struct error *error)
{
    if (!isatty(STDOUT_FILENO))
        return error_set(error, "standard output is not a terminal; use "
                                "--headless, or ssh -t to allocate one");
    terminal.input_stream =
        isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r+e");
    if (!terminal.input_stream)
        return error_set(error,
                         "standard input is not a terminal and /dev/tty cannot "
                         "be opened (%s); use --headless",
                         strerror(errno));
    terminal.restore_state.fd = fileno(terminal.input_stream);
    tcgetattr(terminal.restore_state.fd, &terminal.restore_state.modes);
    return true;
}

/* In a non-UTF-8 locale, ncurses compresses runs with REP, which many terminals
 * lack. So LC_CTYPE is set to UTF-8 and only ASCII is drawn. */
static void select_locale(void)
{
    terminal.canvas.is_utf8 = text_is_locale_utf8();
    if (!terminal.canvas.is_utf8)
        setlocale(LC_CTYPE, "C.UTF-8");
}

[[nodiscard]] static bool start_curses(struct error *error)
{
    unsetenv("LINES"); /* LINES and COLUMNS would disable resizing */
    unsetenv("COLUMNS");
    char *name = terminfo_select_name(error);
    if (!name)
        return false;
    if (!newterm(name, stdout, terminal.input_stream))
        return error_set(
            error, "curses initialization failed for TERM=%s; use --headless",
            name);
    /* Until endwin() has been called once, ncurses flushes after each cursor
     * movement, and over SSH each write is a packet. */
    endwin();
    return true;
}

/* Ctrl-C and Ctrl-Z still raise signals; NOFLSH keeps them from discarding
 * frame output or status replies. Ctrl-S and Ctrl-V become ordinary keys. */
static void set_terminal_modes(void)
{
    struct termios modes;
    cbreak();
    noecho();
    nonl();
    tcgetattr(STDOUT_FILENO, &modes);
    modes.c_iflag &= ~(tcflag_t)(IXON | ISTRIP);
    modes.c_lflag = (modes.c_lflag | NOFLSH) & ~(tcflag_t)IEXTEN;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();

    typeahead(-1);
    idlok(stdscr, TRUE);
    /* Otherwise ncurses evaluates character insertion on each row of the
     * FOV. */
    idcok(stdscr, FALSE);
    leaveok(stdscr, curs_set(0) != ERR);
    terminal.input_pad = newpad(1, 1);
    nodelay(terminal.input_pad, TRUE);
}

bool terminal_open(struct error *error)
{
    if (!open_input(error))
        return false;
    select_locale();
    /* Before newterm(), so that ncurses does not install its own handlers. */
    signals_install_handlers(&terminal.restore_state);
    if (!start_curses(error)) {
        terminal_close();
        return false;
    }
    set_terminal_modes();
    renderer_init(&terminal.renderer);
    terminal.canvas.color_count = terminal.renderer.color_count;
    enter_fullscreen();
    return true;
}

void terminal_close(void)
{
    leave_fullscreen();
    signals_restore_handlers();
    /* The ncurses handler would interrupt later writes. */
    signal(SIGWINCH, SIG_DFL);
    if (!terminal.canvas.is_utf8)
        setlocale(LC_CTYPE, "C");
    canvas_free(&terminal.canvas);
    canvas_free(&terminal.renderer.front_buffer);
}

int terminal_get_exit_signal(void)
{
    return signals_get_exit_signal() ? signals_get_exit_signal()
           : terminal.has_hung_up    ? SIGHUP
                                     : 0;
}

void terminal_suspend(void)
{
    leave_fullscreen();
    signals_stop_process();
    if (!terminal_get_exit_signal())
        enter_fullscreen();
}

struct canvas *terminal_begin_frame(void)
{
    canvas_reset(&terminal.canvas, COLS, LINES);
    return &terminal.canvas;
}

static bool can_write(void)
{
    return poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, 0);
}

bool terminal_can_send_frame(void)
{
    flow_control_check_timeout(&terminal.flow, clock_get_us(), false);
    return flow_control_can_send(&terminal.flow) && can_write();
}

void terminal_present_frame(void)
{
    signals_set_writing(true);
    const int cell_count =
        renderer_draw_canvas(&terminal.renderer, &terminal.canvas);
    signals_set_writing(false);
    if (cell_count)
        request_status(cell_count);
}

void terminal_enable_mouse(bool is_enabled)
{
    if (is_enabled == terminal.is_mouse_enabled)
        return;
    terminal.is_mouse_enabled = is_enabled;
    update_restore_sequence();
    write_sequence(is_enabled ? MOUSE_ON : MOUSE_OFF);
}

static enum terminal_event invalidate_screen(void)
{
    canvas_free(&terminal.renderer.front_buffer);
    return TERMINAL_EVENT_REDRAW;
}

/* Handles terminal replies and control keys; returns TERMINAL_EVENT_KEY for
 * other keys. Under the kitty protocol, Ctrl-C and Ctrl-Z arrive as key events,
 * so their signals are sent here. */
static enum terminal_event filter_key(const struct key_event *key)
{
    if (key->code == KEY_CODE_STATUS_REPLY) {
        flow_control_record_reply(&terminal.flow, clock_get_us());
        return TERMINAL_EVENT_NONE;
    }
    if (key->code == KEY_CODE_NONE || !terminal.is_active)
        return TERMINAL_EVENT_NONE;
    if (key->code == KEY_CODE_KITTY_REPLY && !terminal.is_kitty_enabled) {
        terminal.is_kitty_enabled = true;
        update_restore_sequence();
        write_sequence(KITTY_ON REQUEST_KITTY_FLAGS);
    }
    if (key->code == CONTROL_CODE('c') || key->code == CONTROL_CODE('z'))
        kill(0, key->code == CONTROL_CODE('c') ? SIGINT : SIGTSTP);
    else if (key->code == CONTROL_CODE('l'))
        return invalidate_screen();
    else if (key->code != KEY_CODE_KITTY_REPLY)
        return TERMINAL_EVENT_KEY;
    return TERMINAL_EVENT_NONE;
}

static int64_t get_decoder_deadline(void)
{
    const int timeout = key_decoder_get_timeout_ms(&terminal.decoder);
    return timeout ? terminal.last_byte_time + timeout * MILLISECOND_US
                   : NO_DEADLINE;
}

/* Blocks until deadline, a signal or a ready descriptor. Returns true if
 * terminal input is readable. Unlike poll(), pselect() sets signal_mask
 * atomically and supports /dev/tty on all platforms. */
static bool wait_for_input(const struct wait_request *request, int64_t deadline,
                           const sigset_t *signal_mask)
{
    fd_set read_set, write_set;
    FD_ZERO(&read_set);
    FD_ZERO(&write_set);
    /* uint16_t suits the FD_SET() of musl, which is unsigned, and of the
     * others. */
    const uint16_t input_fd = (uint16_t)terminal.restore_state.fd;
    int max_fd = input_fd;
    FD_SET(input_fd, &read_set);
    for (int i = 0; i < request->extra_fd_count; i++) {
        const struct pollfd *extra_fd = &request->extra_fds[i];
        if (extra_fd->fd >= 0 && extra_fd->fd < FD_SETSIZE) {
            FD_SET((uint16_t)extra_fd->fd,
                   extra_fd->events & POLLOUT ? &write_set : &read_set);
            max_fd = MAX(max_fd, extra_fd->fd);
        }
    }
    const int64_t remaining_us = deadline - min_time(deadline, clock_get_us());
    const struct timespec timeout = {
        .tv_sec = (time_t)(remaining_us / SECOND_US),
        .tv_nsec = (long)(remaining_us % SECOND_US * 1000)};
    return pselect(max_fd + 1, &read_set, &write_set, nullptr,
                   deadline == NO_DEADLINE ? nullptr : &timeout,
                   signal_mask) > 0 &&
           FD_ISSET(input_fd, &read_set);
}

/* Returns an input byte, KEY_RESIZE or ERR. Signals are blocked except during
 * pselect(), so none is lost between the flag check and the wait. */
static int read_byte(const struct wait_request *request, int64_t deadline)
{
    sigset_t all_signals, original_mask;
    sigfillset(&all_signals);
    sigprocmask(SIG_BLOCK, &all_signals, &original_mask);
    int byte = wgetch(terminal.input_pad);
    if (byte == ERR && !(terminal.is_active && signals_are_pending()) &&
        wait_for_input(request, deadline, &original_mask)) {
        byte = wgetch(terminal.input_pad);
        terminal.has_hung_up |=
            byte == ERR && !isatty(terminal.restore_state.fd);
    }
    sigprocmask(SIG_SETMASK, &original_mask, nullptr);
    return byte;
}

static enum terminal_event read_key(const struct wait_request *request,
                                    struct key_event *key)
{
    int64_t deadline = min_time(request->deadline, get_decoder_deadline());
    if (request->detect_stall)
        deadline =
            min_time(deadline, flow_control_get_deadline(&terminal.flow));
    for (int byte; (byte = read_byte(request, deadline)) != ERR; deadline = 0) {
        if (byte == KEY_RESIZE)
            return invalidate_screen();
        terminal.last_byte_time = clock_get_us();
        *key = key_decoder_feed_byte(&terminal.decoder, (unsigned char)byte);
        const enum terminal_event event = filter_key(key);
        if (event != TERMINAL_EVENT_NONE)
            return event;
    }
    if (clock_get_us() < get_decoder_deadline())
        return TERMINAL_EVENT_NONE;
    terminal.last_byte_time = clock_get_us();
    *key = key_decoder_handle_timeout(&terminal.decoder);
    return filter_key(key);
}

static enum terminal_event check_flow_control(void)
{
    const int64_t now = clock_get_us();
    if (flow_control_is_stalled(&terminal.flow, now)) {
        terminal.flow.force_frame = true;
        return TERMINAL_EVENT_STALLED;
    }
    if (now >= flow_control_get_deadline(&terminal.flow))
        request_status(0);
    return TERMINAL_EVENT_NONE;
}

enum terminal_event terminal_wait_event(const struct wait_request *request,
                                        struct key_event *key)
{
    const enum terminal_event event = read_key(request, key);
    if (terminal_get_exit_signal() || !terminal.is_active)
        return TERMINAL_EVENT_EXIT;
    if (event == TERMINAL_EVENT_KEY && !request->detect_stall)
        flow_control_check_timeout(&terminal.flow, clock_get_us(), true);
    if (event != TERMINAL_EVENT_NONE)
        return event;
    if (signals_consume_stop())
        return TERMINAL_EVENT_SUSPEND;
    /* After SIGSTOP, the shell may have changed the terminal modes. */
    if (signals_consume_continue()) {
        reset_prog_mode();
        return invalidate_screen();
    }
    return request->detect_stall ? check_flow_control() : TERMINAL_EVENT_NONE;
}
