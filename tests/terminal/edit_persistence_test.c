/* Tests that sandbox edits and a level's initial state persist. Each edit
 * erases one wall in the last row of the map, between the two '~'. */
#include "base/alloc.h"
#include "base/random.h"
#include "support/pty.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define INITIAL_ROW "#@*>#"
#define WALL_ROW "~##############################~"
#define FIELD_MAP                                                              \
    INITIAL_ROW "###########################\n"                                \
                "################################\n" WALL_ROW "\n"
#define EDITED_ROW "~.#############################~"
#define SAVED_MESSAGE "To go on: bodyhop --resume"

constexpr int SEED_COUNT = 6;
constexpr int SESSION_COUNT = 5;
constexpr int MAX_ACTION_COUNT = 6;
static_assert((size_t)SESSION_COUNT * MAX_ACTION_COUNT <=
              sizeof WALL_ROW - sizeof "~~");

static struct pty *start_game(const char *arguments)
{
    struct pty *pty = pty_start(nullptr, "bodyhop --turns %s", arguments);
    pty_expect_text(pty, "#~");
    return pty;
}

static struct pty *start_field(const char *options)
{
    write_text_file("field.map", FIELD_MAP);
    return start_game(format_test_string("field.map %s", options));
}

static void erase_wall(struct pty *pty, int column)
{
    pty_send_keys(pty, "xhhhjj");
    for (int i = 0; i < column; i++)
        pty_send_keys(pty, "l");
    pty_send_and_expect(pty, "r", format_test_string("At %d,2", column));
    pty_send_keys(pty, "x");
    pty_expect_absent(pty, format_test_string("At %d,2", column));
}

static void win_game(struct pty *pty)
{
    pty_send_and_expect(pty, "dd", "You won");
}

static void restart_game(struct pty *pty, bool is_won)
{
    if (!is_won)
        pty_send_and_expect(pty, "R", "again?");
    pty_send_keys(pty, is_won ? "\r" : "R");
    pty_expect_absent(pty, is_won ? "You won" : "again?");
    pty_expect_text(pty, INITIAL_ROW);
}

/* Asserts that the file at path has row and the initial, winnable state. */
static void assert_playable(const char *path, const char *row)
{
    assert_run_result(assert_run_result(RUN(path, "--print"), 0, INITIAL_ROW),
                      0, row);
    assert_run_result(RUN(path, "--headless"), 0, "\"won\"");
}

static void test_restart_keeps_edits_across_sessions(void **)
{
    struct pty *pty = start_field("");
    pty_send_and_expect(pty, "d", "#.@>#");
    erase_wall(pty, 1);
    restart_game(pty, false);
    pty_send_and_expect(pty, "d", "#.@>#");
    pty_expect_text(pty, EDITED_ROW);
    pty_quit_game(pty);
    pty = start_game("--resume");
    restart_game(pty, false);
    pty_expect_text(pty, EDITED_ROW);
}

static void test_corrupt_initial_level_restarts_at_resumed_state(void **)
{
    struct pty *pty = start_field("");
    pty_send_and_expect(pty, "d", "#.@>#");
    erase_wall(pty, 1);
    pty_quit_game(pty);
    write_text_file("state/bodyhop/starts/map-field-1.world", "bodyhop 1\nx");
    pty = start_game("--resume");
    pty_send_and_expect(pty, "a", "#@.>#");
    pty_send_and_expect(pty, "RR", "#.@>#");
    pty_expect_text(pty, EDITED_ROW);
}

static void test_edit_after_win_is_saved(void **)
{
    struct pty *pty = start_field("");
    win_game(pty);
    erase_wall(pty, 1);
    pty_quit_game(pty);
    assert_non_null(strstr(pty->output, SAVED_MESSAGE));
    assert_playable("state/bodyhop/saves/map-field-1.save", EDITED_ROW);
}

static void test_edit_is_saved_if_pilot_wins_in_editor(void **)
{
    struct pty *pty = start_field("--mind player=pilot --start 1,0");
    pty_expect_text(pty, "You won");
    pty_send_and_expect(pty, "<", INITIAL_ROW);
    pty_send_keys(pty, "xjjrp");
    pty_expect_text(pty, "#..@#");
    pty_quit_game(pty);
    assert_playable("state/bodyhop/starts/map-field-1.world", EDITED_ROW);
}

static void test_tested_level_is_written_from_its_start(void **)
{
    static const char *const final_keys[] = {"", "\r", "E", "xvx"};
    for (int i = 0; i < COUNT_OF(final_keys); i++) {
        const char *path = format_test_string("level-%d.world", i);
        struct pty *pty = start_field(format_test_string("--write %s", path));
        erase_wall(pty, 1);
        win_game(pty);
        if (*final_keys[i] == '\r')
            restart_game(pty, true);
        else
            pty_send_and_expect(pty, final_keys[i],
                                *final_keys[i] == 'E' ? "lives 3" : "You won");
        pty_quit_game(pty);
        assert_playable(path, EDITED_ROW);
    }
}

static void test_level_is_edited_in_place(void **)
{
    const char *const in_place_arguments =
        "field.map --write field.map --force";
    write_text_file("field.map", FIELD_MAP);
    struct pty *pty = start_game(in_place_arguments);
    win_game(pty);
    pty_quit_game(pty);
    assert_string_equal(read_text_file("field.map"), FIELD_MAP);
    for (int column = 1; column <= 2; column++) {
        pty = start_game(in_place_arguments);
        win_game(pty);
        erase_wall(pty, column);
        pty_quit_game(pty);
    }
    assert_playable("field.map", "~..###");
}

static void test_rewind_backs_up_undone_edits(void **)
{
    struct pty *pty = start_field("");
    erase_wall(pty, 1);
    pty_send_and_expect(pty, "d", "#.@>#");
    pty_send_and_expect(pty, "<", WALL_ROW);
    pty_send_keys(pty, "p");
    restart_game(pty, false);
    pty_expect_text(pty, WALL_ROW);
    pty_quit_game(pty);
    assert_playable("state/bodyhop/worlds/undone-map-field-1.world",
                    EDITED_ROW);
}

static void test_dungeon_is_refused_while_edits_cannot_be_saved(void **)
{
    write_text_file("state", "not a directory");
    struct pty *pty = start_field("");
    erase_wall(pty, 1);
    win_game(pty);
    pty_send_and_expect(pty, "Em", "Your edits are not saved");
}

static void test_quit_writes_unsaved_edits_to_fallback_file(void **)
{
    write_text_file("state", "not a directory");
    struct pty *pty = start_field("");
    erase_wall(pty, 1);
    pty_quit_game(pty);
    assert_non_null(strstr(pty->output, "written to ./bodyhop-map-field-"));
    assert_run_result(run_shell("mv bodyhop-map-field-*.world level.world"), 0,
                      "");
    assert_playable("level.world", EDITED_ROW);
}

static void test_rewind_writes_undone_edits_to_fallback_file(void **)
{
    write_text_file("state", "not a directory");
    struct pty *pty = start_field("");
    erase_wall(pty, 1);
    pty_send_and_expect(pty, ",", WALL_ROW);
    pty_quit_game(pty);
    assert_run_result(run_shell("mv bodyhop-*.world level.world"), 0, "");
    assert_playable("level.world", EDITED_ROW);
}

static void test_tutorial_key_ignores_file_of_that_name(void **)
{
    write_text_file("tutorial", FIELD_MAP);
    struct pty *pty = pty_start(nullptr, "bodyhop");
    pty_expect_text(pty, "New here?");
    pty_send_keys(pty, "T");
    pty_expect_absent(pty, "lives 3");
    pty_expect_text(pty, ", seed ");
    assert_null(strstr(pty_get_screen_text(pty), WALL_ROW));
}

static void test_won_tutorial_is_not_offered(void **)
{
    struct pty *pty =
        pty_start(nullptr, "bodyhop tutorial --mind player=pilot");
    pty_expect_text(pty, "pilot");
    pty_send_and_expect(pty, "++++++++++", "You won");
    pty_quit_game(pty);
    pty = pty_start(nullptr, "bodyhop");
    pty_expect_text(pty, "lives 3");
    pty_quit_game(pty);
    assert_null(strstr(pty->output, "New here?"));
}

/* The expected state of the running game. */
struct expected_state {
    char row[sizeof WALL_ROW];
    bool is_won;
    int next_column; /* so that each edit of a sequence is distinct */
};

/* Returns a command that succeeds if a file has every edit of `row`. */
static const char *format_search_command(const char *row)
{
    return format_test_string("grep -rqsx -D skip -e \"$(echo '%s' | sed "
                              "'s/[.]/[.]/g; s/#/./g')\" .",
                              row);
}

static void perform_random_action(struct pty *pty,
                                  struct expected_state *expected,
                                  struct random *random)
{
    switch (random_get_below(random, 5)) {
    case 0:
    case 1:
        expected->row[expected->next_column] = '.';
        erase_wall(pty, expected->next_column++);
        break;
    case 2:
        pty_send_and_expect(pty, "xv", "Wrote ");
        pty_send_keys(pty, "x");
        break;
    case 3:
        restart_game(pty, expected->is_won);
        expected->is_won = false;
        break;
    default:
        win_game(pty);
        expected->is_won = true;
    }
    pty_expect_text(pty, expected->row);
    wait_until_command_succeeds(format_search_command(expected->row));
}

static void play_random_session(const char *arguments,
                                struct expected_state *expected,
                                struct random *random)
{
    struct pty *pty = start_game(arguments);
    pty_expect_text(pty, "turns");
    snprintf(expected->row, sizeof expected->row, "%s",
             strchr(pty_get_screen_text(pty), '~'));
    expected->is_won = false;
    for (int i = random_get_between(random, 1, MAX_ACTION_COUNT); i > 0; i--)
        perform_random_action(pty, expected, random);
    pty_quit_game(pty);
}

static void check_random_sequence(uint64_t seed)
{
    struct random random = {seed};
    struct expected_state expected = {.row = WALL_ROW, .next_column = 1};
    const char *search_commands[SESSION_COUNT];
    assert_run_result(run_shell("rm -rf state level.world"), 0, "");
    write_text_file("field.map", FIELD_MAP);
    for (int session = 0; session < SESSION_COUNT; session++) {
        const bool has_level = access("level.world", F_OK) == 0;
        const char *level = has_level ? read_text_file("level.world") : nullptr;
        const int choice = random_get_below(&random, 4);
        const bool is_in_place = choice == 0 && has_level;
        if (is_in_place) {
            play_random_session("level.world --write level.world --force",
                                &expected, &random);
        } else if (choice == 1 &&
                   !run_shell("ls state/*/saves/*.save")->status) {
            play_random_session("--resume", &expected, &random);
        } else if (choice == 2) {
            play_random_session("field.map", &expected, &random);
        } else if (!has_level) {
            play_random_session("field.map --write level.world", &expected,
                                &random);
            /* Only a level that has edits is written from its start. */
            if (!strchr(expected.row, '.'))
                unlink("level.world");
        } else {
            struct pty *pty =
                pty_start(nullptr, "bodyhop field.map --write level.world");
            pty_expect_text(pty, "the file exists");
            assert_int_equal(pty_wait_for_exit(pty), 1);
        }

        search_commands[session] = format_search_command(expected.row);
        for (int i = 0; i <= session; i++)
            assert_run_result(run_shell("%s", search_commands[i]), 0, "");
        assert_string_equal(read_text_file("field.map"), FIELD_MAP);
        if (has_level && !is_in_place)
            assert_string_equal(read_text_file("level.world"), level);
        assert_string_equal(
            run_shell("ls -A | grep -vx -e state -e field.map -e level.world")
                ->output,
            "");
    }
}

static void test_random_sequences_lose_no_edit(void **)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        print_message("seed %d\n", (int)seed);
        check_random_sequence(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_restart_keeps_edits_across_sessions),
        PTY_TEST(test_corrupt_initial_level_restarts_at_resumed_state),
        PTY_TEST(test_edit_after_win_is_saved),
        PTY_TEST(test_edit_is_saved_if_pilot_wins_in_editor),
        PTY_TEST(test_tested_level_is_written_from_its_start),
        PTY_TEST(test_level_is_edited_in_place),
        PTY_TEST(test_rewind_backs_up_undone_edits),
        PTY_TEST(test_quit_writes_unsaved_edits_to_fallback_file),
        PTY_TEST(test_rewind_writes_undone_edits_to_fallback_file),
        PTY_TEST(test_dungeon_is_refused_while_edits_cannot_be_saved),
        PTY_TEST(test_tutorial_key_ignores_file_of_that_name),
        PTY_TEST(test_won_tutorial_is_not_offered),
        PTY_TEST(test_random_sequences_lose_no_edit)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
