/* Runs the real program on a pseudo-terminal, emulated by libvterm. */
#ifndef TESTS_PTY_H
#define TESTS_PTY_H

#include "base/clock.h"
#include "grid/point.h"
#include "run.h"
#include "test.h"

#include <vterm.h>

/* The zero value is an 80x24 xterm-256color in the C locale (ASCII only). */
struct pty_config {
    int width, height;
    const char *term, *locale;
    bool suppresses_replies; /* ignores status requests */
    bool supports_kitty;     /* reports kitty keyboard protocol support */
    int bytes_per_second;    /* throttle behind an unbounded buffer; 0: none */
};

struct pty {
    /* suppresses_replies and bytes_per_second may be changed at any time. */
    struct pty_config config;
    pid_t pid;
    char *output; /* all bytes read, NUL-terminated */
    size_t output_size;
    size_t displayed_size; /* bytes of output fed to the emulator */

    int master_fd, slave_fd, wait_status;
    int64_t last_feed_ms; /* start of the current throttle interval */
    size_t capacity;
    bool is_kitty_enabled, has_exited;
    VTerm *emulator;
    char *screen_text;
};

/* Kills and frees everything created by pty_start(), then calls
 * run_teardown(). */
int pty_teardown(void **state);

/* Esc in kitty encoding; a bare ESC followed by a key would decode as
 * Alt+key. */
#define ESCAPE_KEY "\033[27u"

#define PTY_TEST(test)                                                         \
    cmocka_unit_test_setup_teardown(test, run_setup, pty_teardown)

#define assert_position(position, column, row)                                 \
    do {                                                                       \
        const struct point actual_ = (position);                               \
        assert_int_equal(actual_.x, column);                                   \
        assert_int_equal(actual_.y, row);                                      \
    } while (0)

/* Runs "exec COMMAND" with sh, so that pid is the command's process. config may
 * be nullptr. Each wait function below prints the screen and fails the test
 * after 60 s. */
[[gnu::format(printf, 2, 3)]]
struct pty *pty_start(const struct pty_config *config, const char *format, ...);

void pty_send_keys(struct pty *pty, const char *keys);
void pty_resize(struct pty *pty, int columns, int rows);

/* Closes master_fd, which simulates a dropped connection. */
void pty_hang_up(struct pty *pty);

/* Reads output for `milliseconds`. Use it only where elapsed time is the
 * subject of the test. */
void pty_read_for(struct pty *pty, int milliseconds);

/* Returns the screen as UTF-8, with a newline after each row. */
const char *pty_get_screen_text(struct pty *pty);

/* Returns the first screen position of text, or NO_POINT. */
struct point pty_find_text(struct pty *pty, const char *text);
VTermScreenCell pty_get_cell(const struct pty *pty, struct point position);

/* Reads any output that arrives within 5 ms. If 60 s have elapsed since
 * `start_ms`, fails the test with `condition` and `text` in the message. */
void pty_poll(struct pty *pty, int64_t start_ms, const char *condition,
              const char *text);

/* Reads output until the expression `condition` is true. */
#define PTY_WAIT_UNTIL(pty, condition)                                         \
    for (const int64_t start_ms_ = clock_get_ms(); !(condition);)              \
    pty_poll(pty, start_ms_, "the condition", #condition)

/* Waits until text is on the screen, and returns its position. */
struct point pty_expect_text(struct pty *pty, const char *text);
void pty_expect_absent(struct pty *pty, const char *text);

/* Calls pty_send_keys(), then pty_expect_text(). */
struct point pty_send_and_expect(struct pty *pty, const char *keys,
                                 const char *text);

/* Sends keys and returns the player's screen position after they are handled.
 * Synchronizes by opening the quit prompt, so the game then waits for a key
 * press. */
struct point pty_send_and_find_player(struct pty *pty, const char *keys);

/* Pauses the game, runs `tick_count` single steps, and returns the player's
 * screen position. Held keys and auto-run apply to those steps. */
struct point pty_step_and_find_player(struct pty *pty, int tick_count);
/* Quits the game, and asserts exit status 0 and a restored terminal. */
void pty_quit_game(struct pty *pty);
/* Writes `world` to test.world, starts it with `options`, and waits for the
 * first frame. config may be nullptr. */
struct pty *pty_start_world(const struct pty_config *config, const char *world,
                            const char *options);
/* Writes an empty width x height room with '@' at player. Returns its path. */
const char *pty_write_room_map(int width, int height, struct point player);

/* Waits until text occurs in pty->output at or after offset. */
void pty_expect_bytes(struct pty *pty, size_t offset, const char *text);

/* Waits for the process to exit. Returns its exit status, or 128 + signal. */
int pty_wait_for_exit(struct pty *pty);

/* Fails the test unless the terminal's original modes have been restored. */
void pty_expect_restored(struct pty *pty);

#endif
