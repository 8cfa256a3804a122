/* In-process tests of autosave, scores and preferences. */
#include "base/file.h"
#include "storage/autosave.h"
#include "storage/preferences.h"
#include "storage/saves.h"
#include "storage/scores.h"
#include "support/run.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define STATE_DIRECTORY "state/bodyhop/"
#define LOCK_FILE STATE_DIRECTORY "saves/.map-hall-1.save.claim"
#define SAVE_PATH STATE_DIRECTORY "saves/map-hall-1.save"

static struct game game;
static struct autosave autosave;
static struct error error;

static int set_up_game(void **state)
{
    fixture_init_game(&game, "@....>\n", nullptr);
    return run_setup(state);
}

static int tear_down_game(void **state)
{
    autosave_free(&autosave);
    game_free(&game);
    return run_teardown(state);
}

static void tick_and_autosave(enum autosave_status expected)
{
    fixture_run_tick(&game, make_player_keys(0, 0));
    assert_int_equal(autosave_update(&autosave, &game, &error), expected);
}

static int get_saved_tick(const char *path)
{
    return (int)get_json_number(RUN(path, "--headless", "--ticks", "0")->output,
                                "ticks");
}

static void assert_save_names(const char *names)
{
    assert_string_equal(
        run_shell("ls -A " STATE_DIRECTORY "saves | xargs")->output, names);
}

static void win_game(void)
{
    fixture_run_ticks(&game, FLAG_RIGHT, 10 * TICKS_PER_SECOND);
    assert_true(game_is_over(&game));
}

static void test_saves_after_first_tick_then_at_interval(void **)
{
    autosave_start(&autosave, &game, "maps/hall.map");
    assert_int_equal(autosave_update(&autosave, &game, &error), AUTOSAVE_OK);
    assert_int_not_equal(access("state", F_OK), 0);
    tick_and_autosave(AUTOSAVE_OK);
    autosave.next_save_ms = INT64_MAX;
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(get_saved_tick(SAVE_PATH), 1);
    autosave.next_save_ms = 0;
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(get_saved_tick(SAVE_PATH), 3);
    assert_true(autosave.next_save_ms > 0);
}

static void test_interval_limits_overhead_to_two_percent(void **)
{
    assert_int_equal(autosave_compute_interval_ms(0), 10000);
    assert_int_equal(autosave_compute_interval_ms(200), 10000);
    assert_int_equal(autosave_compute_interval_ms(1000), 50000);
}

static void save_new_game(const char *map)
{
    autosave_start(&autosave, &game, map);
    tick_and_autosave(AUTOSAVE_OK);
    autosave_free(&autosave);
}

static void test_save_names_are_unique_and_shell_safe(void **)
{
    const char *const maps[] = {"-",       "a b;c", "\033[2J",
                                "dungeon", "x/",    nullptr};
    for (int i = 0; i < COUNT_OF(maps); i++)
        save_new_game(maps[i]);
    assert_save_names(
        "dungeon-1.save map-1.save map-2.save map-3.save map-a-1.save "
        "map-dungeon-1.save\n");
}

static void assert_latest_save(bool is_dungeon_only, const char *name)
{
    char *path = saves_find_latest(is_dungeon_only ? SAVES_DUNGEON_PREFIX : "");
    assert_non_null(path);
    assert_string_equal(get_basename(path), name);
    free(path);
}

static void test_latest_save_has_newest_mtime(void **)
{
    assert_null(saves_find_latest(""));
    save_new_game(nullptr);
    save_new_game(nullptr);
    save_new_game("hall");
    run_shell("cd " STATE_DIRECTORY
              "saves; touch -t 200101010000 dungeon-2.save; "
              "touch -t 200201010000 dungeon-1.save; touch notes");
    assert_latest_save(false, "map-hall-1.save");
    assert_latest_save(true, "dungeon-1.save");
}

static void test_only_files_in_saves_directory_resume(void **)
{
    save_new_game("hall");
    run_shell("cp " SAVE_PATH " copy.save; ln -s " SAVE_PATH " link");
    autosave_acquire(&autosave, "copy.save");
    assert_false(autosave.is_resumed);
    autosave_acquire(&autosave, "link");
    assert_true(autosave.is_resumed);
    save_new_game("link");
    assert_save_names("map-hall-1.save\n");
    assert_int_equal(get_saved_tick(SAVE_PATH), 2);
}

static void test_save_recreates_deleted_directory(void **)
{
    autosave_start(&autosave, &game, "hall");
    tick_and_autosave(AUTOSAVE_OK);
    run_shell("rm -r state");
    autosave.next_save_ms = 0;
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(get_saved_tick(SAVE_PATH), 2);
}

static void test_finished_dungeon_scores_once_and_deletes_save(void **)
{
    autosave_start(&autosave, &game, nullptr);
    assert_true(autosave.is_first_game);
    tick_and_autosave(AUTOSAVE_OK);
    win_game();
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(autosave_flush(&autosave, &game, &error), AUTOSAVE_OK);
    assert_null(autosave.path);
    assert_save_names("\n");
    assert_run_result(run_shell("grep -c ' won ' " STATE_DIRECTORY "scores"), 0,
                      "1\n");
    autosave_free(&autosave);
    autosave_start(&autosave, &game, nullptr);
    assert_false(autosave.is_first_game);
}

static void test_edited_world_keeps_save_after_win(void **)
{
    autosave_start(&autosave, &game, "hall");
    game.level.is_edited = true;
    tick_and_autosave(AUTOSAVE_OK);
    win_game();
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(get_saved_tick(SAVE_PATH), 1);
    assert_false(scores_exist());
}

static pid_t spawn_save_loop(void)
{
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    autosave_acquire(&autosave, SAVE_PATH);
    autosave_start(&autosave, &game, SAVE_PATH);
    alarm(60);
    do
        fixture_run_tick(&game, make_player_keys(0, 0));
    while (autosave_flush(&autosave, &game, &error) == AUTOSAVE_OK);
    _exit(EXIT_FAILURE);
}

static void test_sigkill_never_corrupts_save(void **)
{
    struct random random = {3};
    int interrupted_count = 0;
    save_new_game("hall");
    for (int kill_count = 0; kill_count < 200; kill_count++) {
        int status = 0;
        const pid_t child = spawn_save_loop();
        assert_int_equal(link(SAVE_PATH, "before"), 0);
        while (is_same_file(SAVE_PATH, "before"))
            assert_int_equal(waitpid(child, &status, WNOHANG), 0);
        nanosleep(
            &(struct timespec){.tv_nsec = random_get_below(&random, 3000000)},
            nullptr);
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        interrupted_count +=
            !run_shell("rm before; ls " STATE_DIRECTORY "saves/.*draft*")
                 ->status;
        assert_true(get_saved_tick(SAVE_PATH) >= 2);
    }
    assert_true(interrupted_count > 0);
    autosave_acquire(&autosave, SAVE_PATH);
    autosave_free(&autosave);
    assert_save_names("map-hall-1.save\n");
}

static void add_score(int depth, bool is_assisted)
{
    game.level.progress = (struct progress){
        .depth = depth, .outcome = OUTCOME_DIED, .is_assisted = is_assisted};
    game.level.world.players[0].progress.cause = ZOMBIE;
    assert_true(scores_add_entry(nullptr, &game.level, nullptr, &error));
}

static void test_scores_are_sorted_and_flag_ai_assistance(void **)
{
    assert_run_result(RUN("--scores"), 0, "No scores yet");
    add_score(2, false);
    add_score(5, true);
    add_score(3, false);
    assert_string_equal(
        run_shell("bodyhop --scores | awk '{ print $1, $3, $4, $5, $11 }'")
            ->output,
        "rank outcome cause level help\n1 died zombie 5 AI\n"
        "2 died zombie 3 -\n3 died zombie 2 -\n");
}

static void test_concurrent_score_writes_are_all_kept(void **)
{
    constexpr int GAME_COUNT = 6;
    for (int i = 0; i < GAME_COUNT; i++)
        if (fork() == 0)
            _exit(!scores_add_entry(nullptr, &game.level, nullptr, &error));
    for (int i = 0, status = 0; i < GAME_COUNT; i++)
        assert_true(wait(&status) > 0 && status == 0);
    assert_run_result(run_shell("grep -c keys " STATE_DIRECTORY "scores"), 0,
                      "6\n");
}

static void test_invalid_score_file_is_rejected_unmodified(void **)
{
    static const char *const cases[][2] = {
        {"", "scores:1:1: invalid header"},
        {"bodyhop scores 3\nend\n",
         "scores:1:1: unsupported score file version 3;"},
        {"bodyhop scores 1\n", "scores:2:1: expected a score entry"},
        {"bodyhop scores 1\n100 died 2\nend\n",
         "scores:2:1: expected a score entry"}};
    add_score(1, false);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text_file(STATE_DIRECTORY "scores", cases[i][0]);
        assert_run_result(RUN("--scores"), 1, cases[i][1]);
        assert_false(scores_add_entry(nullptr, &game.level, nullptr, &error));
        assert_string_equal(read_text_file(STATE_DIRECTORY "scores"),
                            cases[i][0]);
    }
}

static void test_state_directory_defaults_to_home(void **)
{
    setenv("XDG_STATE_HOME", "relative", 1);
    assert_false(preferences_get_flag(PREFERENCE_TURN_BASED));
    assert_true(preferences_set_flag(PREFERENCE_TURN_BASED, true, &error));
    assert_true(preferences_get_flag(PREFERENCE_TURN_BASED));
    assert_int_equal(access(".local/state/bodyhop/turns", F_OK), 0);
    assert_true(preferences_set_flag(PREFERENCE_TURN_BASED, false, &error));
    assert_false(preferences_get_flag(PREFERENCE_TURN_BASED));
    unsetenv("HOME");
    assert_false(preferences_set_flag(PREFERENCE_TURN_BASED, true, &error));
    assert_non_null(strstr(error.message, "HOME"));
}

static void assert_flush_saves(const char *expected_text)
{
    assert_int_equal(autosave_flush(&autosave, &game, &error), AUTOSAVE_OK);
    assert_non_null(strstr(read_text_file(SAVE_PATH), expected_text));
}

static void test_change_to_any_saved_field_is_saved(void **)
{
    autosave_start(&autosave, &game, "hall");
    tick_and_autosave(AUTOSAVE_OK);
    game.level.world.species_minds[RAT] =
        (uint8_t)registry_find_mind(&game.registry, "sway");
    assert_flush_saves("mind rat=sway");
    game.level.progress.is_assisted = true;
    assert_flush_saves("assisted=yes");
    game.level.progress.outcome = OUTCOME_STUCK;
    assert_flush_saves("outcome=stuck");
    game.level.title = alloc_string("Hall");
    assert_flush_saves("title Hall");
}

static void test_owner_holds_a_posix_lock_on_a_regular_file(void **)
{
    struct stat lock_status;
    autosave_start(&autosave, &game, "hall");
    tick_and_autosave(AUTOSAVE_OK);
    assert_int_equal(stat(LOCK_FILE, &lock_status), 0);
    assert_true(S_ISREG(lock_status.st_mode));
    if (fork() == 0) {
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        const int descriptor = open(LOCK_FILE, O_WRONLY);
        _exit(descriptor < 0 || fcntl(descriptor, F_GETLK, &lock) != 0 ||
              lock.l_pid != getppid());
    }
    int exit_status = 0;
    assert_true(wait(&exit_status) > 0 && exit_status == 0);
}

static void test_fifo_left_by_version_1_0_does_not_block_its_save(void **)
{
    save_new_game("hall");
    assert_int_equal(mkfifo(LOCK_FILE, 0600), 0);
    autosave_acquire(&autosave, SAVE_PATH);
    save_new_game(SAVE_PATH);
    assert_save_names("map-hall-1.save\n");
    assert_int_equal(get_saved_tick(SAVE_PATH), 2);
}

static void test_takeover_waits_for_last_save_of_version_1_0(void **)
{
    save_new_game("hall");
    assert_int_equal(mkfifo(LOCK_FILE, 0600), 0);
    const int reader = open(LOCK_FILE, O_RDWR);
    assert_true(reader >= 0);
    struct run *owner = run_start_process(
        "", (const char *[]){"sh", "-c",
                             "dd bs=1 count=1 <" LOCK_FILE " && : >saved && "
                             "rm " LOCK_FILE,
                             nullptr});
    autosave_acquire(&autosave, SAVE_PATH);
    assert_int_equal(access("saved", F_OK), 0);
    assert_run_result(run_wait_for_exit(owner), 0, "?");
    close(reader);
}

#define TEST(test)                                                             \
    cmocka_unit_test_setup_teardown(test, set_up_game, tear_down_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_saves_after_first_tick_then_at_interval),
        TEST(test_interval_limits_overhead_to_two_percent),
        TEST(test_save_names_are_unique_and_shell_safe),
        TEST(test_latest_save_has_newest_mtime),
        TEST(test_only_files_in_saves_directory_resume),
        TEST(test_save_recreates_deleted_directory),
        TEST(test_finished_dungeon_scores_once_and_deletes_save),
        TEST(test_edited_world_keeps_save_after_win),
        TEST(test_sigkill_never_corrupts_save),
        TEST(test_scores_are_sorted_and_flag_ai_assistance),
        TEST(test_concurrent_score_writes_are_all_kept),
        TEST(test_invalid_score_file_is_rejected_unmodified),
        TEST(test_state_directory_defaults_to_home),
        TEST(test_change_to_any_saved_field_is_saved),
        TEST(test_owner_holds_a_posix_lock_on_a_regular_file),
        TEST(test_fifo_left_by_version_1_0_does_not_block_its_save),
        TEST(test_takeover_waits_for_last_save_of_version_1_0),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
