/* Tests that a replay reproduces the recorded run. */
#include "support/run.h"
#include "support/state_checks.h"
#include "support/test.h"
#include "support/world_fixture.h"

#include "game/progression.h"
#include "mapgen/dungeon.h"
#include "recording/encoder.h"
#include "recording/game_fields.h"
#include "recording/recorder.h"
#include "recording/replay.h"
#include "support/command_fixture.h"
#include "world/fog.h"

#include <stdio.h>
#include <string.h>

#define MIXED_SPECIES_MAP                                                      \
    "@..h\"\"..r.&...\n"                                                       \
    "..Z.+..R...b..\n"                                                         \
    ".h..%.M..~f...\n"                                                         \
    "R..Z..\"\".h.#.#\n"

constexpr int MAX_TICKS = 30000;

static uint64_t expected_hashes[MAX_TICKS + 1];

/* Records at most `tick_count` ticks, calling `before_tick`, if not null,
 * before each. Frees `game` and returns the number of ticks recorded. */
static int record_game(struct game *game, int tick_count,
                       void (*before_tick)(struct game *))
{
    struct error error;
    assert_true(recorder_start(&game->recorder, "rec", &game->level,
                               &game->registry, &error));
    int time = 0;
    for (; time < tick_count && !game_is_over(game); time++) {
        if (before_tick)
            before_tick(game);
        expected_hashes[time] = hash_visible_state(&game->level);
        assert_int_equal(game_tick(game, make_player_keys(0, 0)), TICK_DONE);
    }
    expected_hashes[time] = hash_visible_state(&game->level);
    assert_true(recorder_finish(&game->recorder, &error));
    game_free(game);
    return time;
}

static void assert_state_at_time(struct replay *replay, int time)
{
    struct error error;
    assert_true(replay_seek(replay, time, &error));
    assert_int_equal(replay->time, time);
    if (hash_visible_state(&replay->level) != expected_hashes[time])
        fail_msg("replay state mismatch at tick %d", time);
}

/* Checks every tick in order, then random seeks. Returns the keyframe count. */
static int assert_replay_matches(int tick_count)
{
    struct replay replay;
    struct error error;
    struct random random = {(uint64_t)tick_count};
    assert_true(replay_open_file(&replay, "rec", &error));
    assert_int_equal(replay.tick_count, tick_count);
    assert_false(replay.is_truncated);
    for (int time = 0; time <= tick_count; time++)
        assert_state_at_time(&replay, time);
    for (int i = 0; i < 20; i++)
        assert_state_at_time(&replay,
                             random_get_between(&random, 0, tick_count));
    const int keyframe_count = replay.keyframes.count;
    replay_free(&replay);
    return keyframe_count;
}

static void open_dungeon(struct game *game, uint64_t seed)
{
    game_init(game);
    dungeon_generate(
        &game->level,
        &(struct dungeon_request){.seed = seed, .depth = 1, .difficulty = 1},
        &game->registry);
    actor_set_mind(world_get_first_body(&game->level.world),
                   game->registry.pilot_index);
    game_notify_changed(game);
}

static void test_dungeon_replay_matches_every_tick(void **)
{
    int keyframe_count = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        struct game game;
        open_dungeon(&game, seed);
        keyframe_count +=
            assert_replay_matches(record_game(&game, MAX_TICKS, nullptr));
        assert_run_result(run_shell("test $(wc -c <rec) -lt 2000000"), 0, "");
    }
    assert_true(keyframe_count > 2 * DUNGEON_DEPTHS);
}

static void open_mixed_species_game(struct game *game, uint64_t seed,
                                    const char *mind)
{
    fixture_init_game(game, MIXED_SPECIES_MAP, mind);
    game->level.world.seed = seed;
    game->level.world.ecology.is_enabled = seed % 2;
    fixture_set_mind(game, 0, 0, "wander");
}

static void paint_or_restart(struct game *game)
{
    struct world *world = &game->level.world;
    if (world->tick % 50 != 7)
        return;
    if (world->tick == 207 && level_is_dungeon(&game->level))
        fixture_restart_level(game);
    world_set_tile(world, point_make(world->tick % 9, 0), TILE_GRASS);
    game_notify_changed(game);
}

static void test_replay_includes_combat_births_and_edits(void **)
{
    struct game game;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        open_mixed_species_game(&game, seed, nullptr);
        assert_replay_matches(
            record_game(&game, 600, seed > 8 ? paint_or_restart : nullptr));
    }
    open_dungeon(&game, 4);
    assert_replay_matches(record_game(&game, 400, paint_or_restart));
}

static void apply_random_edits(struct game *game)
{
    struct world *world = &game->level.world;
    struct random random = {hash_combine(world->seed, (uint64_t)world->tick)};
    struct error ignored;
    while (random_get_below(&random, 2)) {
        const struct point position = {
            .x = (int16_t)random_get_below(&random, world->tiles.width),
            .y = (int16_t)random_get_below(&random, world->tiles.height)};
        struct actor *actor = world_get_actor_at(world, position);
        const int choice = random_get_below(&random, 4);
        if (choice == 0)
            fixture_clear_cell(game, position, &ignored);
        else if (choice == 1 && actor)
            fixture_assign_mind(game, actor, EDIT_SCOPE_SPECIES,
                                registry_find_mind(&game->registry, "sway"));
        else if (choice == 1)
            fixture_add_actor(
                game, position,
                random_get_below(&random, world->rules.species_count),
                &ignored);
        else if (choice == 2 && actor)
            fixture_possess_actor(game, actor);
        else if (choice == 2)
            fixture_move_player(game, position, &ignored);
        else
            fixture_set_tile(
                game, position,
                random_get_below(&random, 2) ? TILE_WALL : TILE_NEST, &ignored);
    }
}

static void test_sandbox_edits_replay_without_a_world_for_each(void **)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        struct game game;
        open_mixed_species_game(&game, seed, nullptr);
        game.level.is_edited = true;
        if (seed > 4)
            fog_enable(&game.level.world);
        game_notify_changed(&game);
        assert_int_equal(
            assert_replay_matches(record_game(&game, 200, apply_random_edits)),
            1);
    }
}

static void test_decoder_follows_encoder_without_file(void **)
{
    struct game game;
    open_mixed_species_game(&game, 1, nullptr);
    struct encoder encoder;
    encoder_init(&encoder, &game.level, &game.registry);
    struct replay replica;
    struct error error;
    assert_true(replay_open_memory(&replica, "initial", encoder.output.items,
                                   (size_t)encoder.output.count, &error));

    for (int tick = 0; tick < 300; tick++) {
        encoder.output.count = 0;
        assert_int_equal(game_tick(&game, (struct player_keys){}), TICK_DONE);
        encoder_encode_tick(&encoder);
        struct byte_reader reader = {.next = encoder.output.items,
                                     .end = encoder.output.items +
                                            encoder.output.count};
        assert_true(decoder_apply_chunk(&replica.decoder, &replica.level,
                                        byte_reader_read_chunk(&reader)));
        assert_int_equal(hash_visible_state(&replica.level),
                         hash_visible_state(&game.level));
    }
    replay_free(&replica);
    encoder_free(&encoder);
    game_free(&game);
}

static void test_long_recording_has_keyframes(void **)
{
    struct game game;
    fixture_init_game(&game, "rrrr....\nrrrr....\nrrrr....\n", "wander");
    assert_true(assert_replay_matches(record_game(&game, MAX_TICKS, nullptr)) >
                3);
}

static size_t record_mixed_species_game(uint8_t *bytes, size_t capacity)
{
    struct game game;
    open_mixed_species_game(&game, 1, nullptr);
    record_game(&game, 60, paint_or_restart);
    FILE *file = assert_file_open(fopen("rec", "r"));
    const size_t size = fread(bytes, 1, capacity, file);
    assert_true(feof(file));
    fclose(file);
    return size;
}

static void test_truncated_recording_plays_complete_chunks(void **)
{
    uint8_t bytes[1 << 15];
    const size_t size = record_mixed_species_game(bytes, sizeof bytes);
    int max_tick_count = -1;
    for (size_t truncated_size = 0; truncated_size < size;
         truncated_size += 1 + (size - truncated_size) / 200) {
        struct replay replay;
        struct error error;
        if (replay_open_memory(&replay, "cut", bytes, truncated_size, &error)) {
            assert_true(replay.is_truncated &&
                        replay.tick_count >= max_tick_count);
            max_tick_count = replay.tick_count;
            /* An edit may follow the last tick, so check the previous one. */
            if (max_tick_count > 0)
                assert_state_at_time(&replay, max_tick_count - 1);
        } else {
            assert_int_equal(max_tick_count, -1);
        }
        replay_free(&replay);
    }
    assert_in_range(max_tick_count, 50, 60);
}

static void test_corruption_is_reported_and_world_stays_valid(void **)
{
    uint8_t bytes[1 << 15];
    const size_t size = record_mixed_species_game(bytes, sizeof bytes);
    struct random random = {1};
    int rejected_count = 0;
    for (int i = 0; i < 1000; i++) {
        /* NOLINTNEXTLINE(*ArrayBound): fread() bounds size by the buffer */
        uint8_t *byte = &bytes[random_get_below(&random, (int)size)];
        const uint8_t original_byte = *byte;
        *byte = (uint8_t)random_get_next(&random);
        struct replay replay;
        struct error error;
        bool ok = replay_open_memory(&replay, "bad", bytes, size, &error);
        while (ok && replay.time < replay.tick_count)
            ok = replay_seek(&replay, replay.time + 1, &error);
        if (!ok)
            assert_memory_equal(error.message, "bad: ", 5);
        rejected_count += !ok;
        const struct world *world = &replay.level.world;
        for (int actor_index = 0; actor_index < world->actors.count;
             actor_index++)
            assert_ptr_equal(
                world_get_actor_at(world,
                                   world->actors.items[actor_index].position),
                &world->actors.items[actor_index]);
        replay_free(&replay);
        *byte = original_byte;
    }
    assert_true(rejected_count > 100);
}

static void test_replay_print_matches_live_run(void **)
{
    static const char *const runs[] = {
        "--seed 2", "yard --seed 3 --mind player=wander",
        "maze --seed 4 --mind player=b --bot 'b=sh bot'"};
    write_text_file("bot", "while read l; do echo DR; done\n");
    for (int i = 0; i < COUNT_OF(runs); i++) {
        assert_run_result(
            run_shell("bodyhop %s --headless --ticks 2500 --record rec",
                      runs[i]),
            0, "\"ticks\"");
        for (int tick_count = 0; tick_count < 2500;
             tick_count = tick_count * 7 + 6)
            assert_string_equal(
                run_shell("bodyhop --replay rec --print --ticks %d", tick_count)
                    ->output,
                run_shell("bodyhop %s --print --ticks %d", runs[i], tick_count)
                    ->output);
    }
}

static void test_invalid_recordings_report_cause(void **)
{
    RUN("--seed", "1", "--headless", "--ticks", "300", "--record", "rec");
    assert_run_result(RUN("--replay", "rec", "--print", "--ticks", "301"), 0,
                      "rec: the recording ends at tick 300");
    assert_run_result(run_shell("head -c $(($(wc -c <rec) - 99)) rec | "
                                "bodyhop --replay - --print"),
                      0, "the recording is truncated at tick 2");
    assert_run_result(run_shell("head -c 200 rec >cut; bodyhop --replay cut"),
                      1, "cut: recording header or initial world is truncated");
    assert_run_result(RUN_WITH_INPUT(format_test_string(RECORDING_MAGIC "%d\n",
                                                        RECORDING_VERSION + 1),
                                     "--replay", "-"),
                      1, "unsupported recording version");
    assert_run_result(RUN("--replay", "/dev/zero"), 1, "not a recording");
    assert_run_result(RUN("--replay", "."), 1, ".: Is a directory");
    assert_run_result(RUN("--replay", "none"), 1, "none: No such file");
    assert_run_result(RUN("--replay", "rec"), 1, "terminal");
}

static void test_write_failure_leaves_playable_recording(void **)
{
    assert_run_result(RUN("--headless", "--record", "/dev/full"), 1,
                      "cannot write the recording /dev/full: No space left");
    assert_run_result(RUN("--headless", "--record", "no/rec"), 1,
                      "No such file");
    assert_run_result(
        run_shell("ulimit -f 40; bodyhop --seed 1 --headless --record rec"), 1,
        "File too large");
    assert_run_result(RUN("--replay", "rec", "--print"), 0, "is truncated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_dungeon_replay_matches_every_tick),
        RUN_TEST(test_replay_includes_combat_births_and_edits),
        RUN_TEST(test_decoder_follows_encoder_without_file),
        RUN_TEST(test_long_recording_has_keyframes),
        RUN_TEST(test_truncated_recording_plays_complete_chunks),
        RUN_TEST(test_corruption_is_reported_and_world_stays_valid),
        RUN_TEST(test_replay_print_matches_live_run),
        RUN_TEST(test_invalid_recordings_report_cause),
        RUN_TEST(test_write_failure_leaves_playable_recording),
        RUN_TEST(test_sandbox_edits_replay_without_a_world_for_each),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
