/* Tests the rendering of game states, at each size and color depth. */
#include "base/alloc.h"
#include "support/pty.h"
#include "term/style.h"

#include <ctype.h>

#define SCENE_WORLD                                                            \
    "bodyhop 1\nmechanics burnout=45\nspirit spare=echo perks=mend\n"          \
    "mind zombie=march\nmind rat=march\nfixture 8,1 perk=long-hop\n"           \
    "actor frog 7,1 player=1 ally-seconds=9 mind=guard\n"                      \
    "grid\n############\n#Z#.@.r.$~>#\n############\nend\n"

static void test_sidebar_starts_at_100_columns(void **)
{
    static const char *const expected_texts[] = {
        "health 6/6", "burnout in 45s", "hop ready: rat", "spare mind echo",
        "perks mend", "hunts you",      "hop with e",     "ally for 9s",
        "$ long-hop", "bird/frog"};
    struct pty *pty = pty_start_world(
        &(struct pty_config){.width = 100, .height = 36}, SCENE_WORLD, "");
    for (int i = 0; i < COUNT_OF(expected_texts); i++)
        assert_true(pty_expect_text(pty, expected_texts[i]).x >= 74);
    pty_resize(pty, 99, 36);
    pty_expect_absent(pty, "health 6/6");
}

static void test_small_monochrome_screen_shows_status_and_stances(void **)
{
    struct pty *pty =
        pty_start_world(&(struct pty_config){.term = "vt100"}, SCENE_WORLD, "");
    pty_expect_text(pty, "f ally  Z hunts you  r hop with e");
    pty_expect_text(pty, "human 6/6   burn 45s  keyboard [......] +echo");
    const struct point origin = pty_expect_text(pty, "#Z#.@.rf");
    assert_true(
        pty_get_cell(pty, point_make(origin.x + 1, origin.y)).attrs.bold);
    assert_true(
        pty_get_cell(pty, point_make(origin.x + 6, origin.y)).attrs.reverse);
    assert_int_equal(
        pty_get_cell(pty, point_make(origin.x + 7, origin.y - 1)).chars[0],
        ')');
    pty_resize(pty, 40, 12);
    pty_expect_text(pty, "human 6/6 burn 45s");
}

static void test_summary_omits_distant_hunters(void **)
{
    struct pty *pty = pty_start_world(
        nullptr, "bodyhop 1\ngrid\n@.M.................Z>\nend\n", "");
    pty_expect_text(pty, "M hunts you");
    pty_expect_absent(pty, "Z hunts you");
}

static void test_exits_and_offers_are_described_on_sight(void **)
{
    struct pty *pty = pty_start_world(
        nullptr,
        "bodyhop 1\nfixture 7,0 theme=3\nfixture 0,2 theme=2\n"
        "fixture 4,0 group=1 perk=long-hop\nfixture 5,0 group=1 mind=lure\n"
        "grid\n@...$$.>\n########\n>.......\nend\n",
        "--turns");
    pty_send_and_expect(pty, ".", "> Works (gates): find the bodies");
    pty_expect_text(pty, "> Rift (gates)");
    pty_expect_text(pty, "offers one of: long-hop, lure.");
}

static void test_rival_is_explained_and_shows_its_species(void **)
{
    struct pty *pty = pty_start_world(
        nullptr,
        "bodyhop 1\nplayer me\nplayer foe=guard\nactor human 0,0\n"
        "actor bird 6,0\nspirit foe rival=yes\ngrid\n@.....@.......<\nend\n",
        "--turns");
    pty_expect_text(pty, "rival: bird 3/3");
    pty_send_and_expect(pty, ".", "Your rival (@) jumps");
}

static void test_second_hop_omits_explanations(void **)
{
    struct pty *pty = pty_start_world(
        nullptr,
        "bodyhop 1\nmind rat=guard\nspirit spare=guard perks=long-hop\n"
        "grid\n@...r...r.......\nend\n",
        "--turns");
    pty_send_and_expect(pty, "e", "You are the rat: it fits through holes.");
    pty_send_and_expect(pty, "d", "[...R..]");
    pty_send_and_expect(pty, "t", "e hop: rat");
    pty_send_and_expect(pty, "e", "You are the rat.");
    pty_send_and_expect(pty, "m", "The human is your ally.");
    pty_expect_absent(pty, "The rat is your ally.");
}

/* A wait takes a human 4 ticks, so 75 waits are 10 s. */
static void test_dungeon_hint_expires_within_ten_seconds(void **)
{
    struct pty *pty =
        pty_start(&(struct pty_config){}, "bodyhop --seed 4101 --turns");
    pty_expect_text(pty, "Each body passes other ground.");
    for (int i = 0; i < 75; i++)
        pty_send_and_expect(pty, ".", "? help");
    pty_expect_absent(pty, "Each body passes other ground.");
}

static void assert_screen_is_legible(struct pty *pty, int color_count)
{
    for (int y = 0; y < pty->config.height; y++)
        for (int x = 0; x < pty->config.width - 1; x++) {
            const VTermScreenCell cell = pty_get_cell(pty, point_make(x, y));
            assert_in_range(cell.chars[0], 0, '~');
            assert_false(cell.attrs.underline);
            assert_false(VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
            const int bright_offset =
                color_count == 8 && cell.attrs.bold ? 8 : 0;
            if (isalnum((int)cell.chars[0]))
                assert_true(
                    color_get_contrast(cell.fg.indexed.idx + bright_offset,
                                       cell.bg.indexed.idx) >= 4.5);
        }
}

static void test_every_page_is_ascii_and_legible_on_its_own_background(void **)
{
    static const struct {
        const char *keys, *text;
    } pages[] = {{"g", "Population"},
                 {"z", "The whole map"},
                 {"zxc", "Paint or place"},
                 {"x?", "Legend"}};
    for (int color_count = 8; color_count <= 256; color_count *= 32) {
        struct pty *pty = pty_start_world(
            &(struct pty_config){.width = 120,
                                 .height = 40,
                                 .term = color_count == 8 ? "xterm" : nullptr,
                                 .locale = "C.UTF-8"},
            SCENE_WORLD, "--turns");
        for (int i = 0; i < COUNT_OF(pages); i++) {
            pty_send_and_expect(pty, pages[i].keys, pages[i].text);
            assert_screen_is_legible(pty, color_count);
        }
    }
}

static void test_space_aims_at_nearest_enemy_in_reach(void **)
{
    struct pty *pty =
        pty_start_world(nullptr,
                        "bodyhop 1\nmind zombie=march\nmind human=march\n"
                        "actor robot 5,1 health=4 mind=march\ngrid\n"
                        "###########\n#Z......@.#\n###########\nend\n",
                        "--turns");
    pty_send_and_expect(pty, "e", "#Z...@--h.#");
    pty_send_and_expect(pty, "aad", "#Z--@...h.#"); /* facing east */
    pty_send_and_expect(pty, " ..", "You hit the zombie.");
    assert_int_equal(pty_expect_text(pty, "@").x,
                     pty_expect_text(pty, "#Z").x + 4);
}

static void test_other_players_are_named(void **)
{
    struct pty *pty =
        pty_start_world(&(struct pty_config){.width = 100, .height = 24},
                        "bodyhop 1\ngrid\n######\n#@...#\n######\nend\n",
                        "--player ann=keyboard --player bob=march");
    const struct point entry = pty_expect_text(pty, "@ bob");
    assert_int_equal(pty_expect_text(pty, "rival").y, entry.y);
    assert_int_not_equal(
        pty_get_cell(pty, entry).bg.indexed.idx,
        pty_get_cell(pty, pty_expect_text(pty, "@ human")).bg.indexed.idx);
    pty_send_and_expect(pty, "x\t", "human (bob) 6/6");
}

static void test_exit_label_avoids_other_features(void **)
{
    struct pty *pty =
        pty_start_world(nullptr,
                        "bodyhop 1\nfixture 5,1 theme=3\ngrid\n"
                        "....*.....\n@....>....\n..........\nend\n",
                        "");
    assert_int_equal(pty_expect_text(pty, "Works (gates)").y,
                     pty_expect_text(pty, "....*.....").y + 2);
}

static void test_hop_is_animated_without_ticks(void **)
{
    struct pty *pty = pty_start_world(nullptr,
                                      "bodyhop 1\nmind rat=march\ngrid\n"
                                      "#######\n#@...r#\n#######\nend\n",
                                      "--turns");
    const struct point origin = pty_expect_text(pty, "#@...r#");
    const size_t offset = pty->output_size;
    pty_send_and_expect(pty, "e", "#h...@#");
    pty_expect_bytes(pty, offset,
                     "\033[48;5;231m"); /* first color of the hop trail */
    pty_send_and_expect(pty, "p", "Paused");
    PTY_WAIT_UNTIL(
        pty,
        !pty_get_cell(pty, point_make(origin.x + 5, origin.y)).fg.indexed.idx);
}

static void test_new_level_hides_earlier_messages(void **)
{
    struct pty *pty = pty_start_world(
        nullptr, "bodyhop 1\ngrid\n@*>\nend\nbodyhop 1\ngrid\n@.>\nend\n",
        "--turns");
    pty_send_and_expect(pty, "l", "You take a gem.");
    pty_send_and_expect(pty, "l", "Level 2.");
    pty_expect_absent(pty, "You take a gem.");
}

static void test_sidebar_lists_what_each_exit_leads_to(void **)
{
    struct pty *pty =
        pty_start_world(&(struct pty_config){.width = 110, .height = 30},
                        "bodyhop 1\nfog\nfixture 4,0 theme=3 quest=siege "
                        "modifier=fever perk=ward\ngrid\n@#..>\nend\n",
                        "");
    pty_expect_text(pty, "Works (siege)");
    pty_expect_text(pty, "fever $ward");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PTY_TEST(test_sidebar_starts_at_100_columns),
        PTY_TEST(test_small_monochrome_screen_shows_status_and_stances),
        PTY_TEST(test_summary_omits_distant_hunters),
        PTY_TEST(test_exits_and_offers_are_described_on_sight),
        PTY_TEST(test_rival_is_explained_and_shows_its_species),
        PTY_TEST(test_second_hop_omits_explanations),
        PTY_TEST(test_dungeon_hint_expires_within_ten_seconds),
        PTY_TEST(test_every_page_is_ascii_and_legible_on_its_own_background),
        PTY_TEST(test_space_aims_at_nearest_enemy_in_reach),
        PTY_TEST(test_other_players_are_named),
        PTY_TEST(test_exit_label_avoids_other_features),
        PTY_TEST(test_hop_is_animated_without_ticks),
        PTY_TEST(test_new_level_hides_earlier_messages),
        PTY_TEST(test_sidebar_lists_what_each_exit_leads_to),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
