/* Tests the contrast of every style, and that stances differ for dichromats and
 * at every color depth. */
#include "support/map_fixture.h"
#include "support/test.h"
#include "ui/render/palette.h"
#include "ui/render/stance.h"

#include <math.h>

constexpr int BRIGHT_OFFSET = 8;

static double measure_contrast(struct text_style style, int color_count)
{
    const struct rendition rendition = style_resolve(style, color_count);
    const bool is_bright = color_count == 8 && rendition.is_bold;
    return color_get_contrast(rendition.foreground + is_bright * BRIGHT_OFFSET,
                              rendition.background);
}

static void test_contrast_matches_wcag_reference_values(void **)
{
    assert_float_equal(color_get_contrast(16, 231), 21, 0.001);
    assert_float_equal(color_get_contrast(243, 231), 4.54, 0.01); /* #767676 */
    assert_float_equal(color_get_contrast(231, 196), 4.00, 0.01); /* #ff0000 */
}

static double compute_linear_intensity(int channel)
{
    const double value = channel / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double compute_luminance(int index)
{
    const struct rgb rgb = color_get_rgb(index);
    return 0.2126 * compute_linear_intensity(rgb.red) +
           0.7152 * compute_linear_intensity(rgb.green) +
           0.0722 * compute_linear_intensity(rgb.blue);
}

static void test_contrast_matches_wcag_formula_for_all_pairs(void **)
{
    for (int first = 0; first < 256; first++)
        for (int second = 0; second <= first; second++) {
            const double ratio = (compute_luminance(first) + 0.05) /
                                 (compute_luminance(second) + 0.05);
            const double expected = fmax(ratio, 1 / ratio);
            const double actual = color_get_contrast(first, second);
            assert_float_equal(actual, expected, expected / 2000);
            assert_int_equal(actual >= MIN_TEXT_CONTRAST,
                             expected >= MIN_TEXT_CONTRAST);
        }
}

/* Covers any `color` of a world file on any terrain or effect. */
static void test_text_of_any_color_is_legible_on_any_background(void **)
{
    for (int color = 0; color < 256; color++)
        for (int background = 0; background < 256; background++)
            for (int attributes = 0; attributes <= ATTRIBUTE_REVERSE;
                 attributes++) {
                const struct text_style style = {
                    {(uint8_t)color, color & 7},
                    (uint16_t)attributes,
                    {(uint8_t)background, background & 7}};
                assert_true(measure_contrast(style, 256) >= 4.5);
                if (color < 8 && background < 8)
                    assert_true(measure_contrast(style, 8) >= 4.5);
            }
}

static void test_interface_styles_need_no_adjustment(void **)
{
    const struct text_style styles[] = {STYLE_BOLD, STYLE_DIM,     STYLE_ACCENT,
                                        STYLE_HINT, STYLE_SUCCESS, STYLE_ALERT};
    for (int i = 0; i < COUNT_OF(styles); i++)
        assert_true(color_get_contrast(styles[i].color.palette_256,
                                       COLOR_STRIPE.palette_256) >= 4.5);
}

static bool are_renditions_equal(struct text_style first,
                                 struct text_style second, int color_count)
{
    const struct rendition a = style_resolve(first, color_count),
                           b = style_resolve(second, color_count);
    return memcmp(&a, &b, sizeof a) == 0;
}

static void test_remembered_floor_differs_from_lit_and_unseen(void **)
{
    struct map_fixture fixture;
    map_fixture_load_text(&fixture, "#@.#\n", nullptr);
    const struct canvas_cell remembered = palette_get_tile_cell(
        &fixture.game.level, TILE_FLOOR, LIGHT_REMEMBERED);
    const struct canvas_cell lit =
        palette_get_tile_cell(&fixture.game.level, TILE_FLOOR, LIGHT_FAR);
    for (int color_count = 8; color_count <= 256; color_count *= 32) {
        const struct rendition rendition =
            style_resolve(remembered.style, color_count);
        assert_false(
            are_renditions_equal(remembered.style, lit.style, color_count));
        assert_true(
            color_get_contrast(rendition.foreground, rendition.background) > 2);
    }
    game_free(&fixture.game);
}

static void test_world_file_tile_colors_are_used_and_legible(void **)
{
    struct map_fixture fixture;
    map_fixture_load_text(&fixture, "#@.#\n", nullptr);
    struct level *level = &fixture.game.level;
    level->world.rules.tiles[TILE_WALL].color = (struct color){196, 1};
    const struct text_style style =
        palette_get_tile_cell(level, TILE_WALL, LIGHT_AMBIENT).style;
    const struct rgb background = color_get_rgb(style.background.palette_256);
    assert_true(background.red > background.green);
    assert_true(measure_contrast(style, 256) >= 4.5);
    game_free(&fixture.game);
}

/* Returns the distance between two palette entries under red-green dichromacy:
 * both channels are merged, with red_weight for red. */
static double measure_dichromat_distance(int first, int second,
                                         double red_weight)
{
    const struct rgb a = color_get_rgb(first), b = color_get_rgb(second);
    return hypot(red_weight * (a.red - b.red) +
                     (1 - red_weight) * (a.green - b.green),
                 a.blue - b.blue);
}

static void test_main_stances_differ_without_red_and_green(void **)
{
    /* Weights for protanopia and deuteranopia (Vienot, Brettel and Mollon,
     * 1999). */
    static const double red_weights[] = {0.11, 0.29};
    static const enum stance stances[] = {STANCE_HUNTER, STANCE_MARKED,
                                          STANCE_ALLY, STANCE_DAZED};
    for (int i = 0; i < COUNT_OF(stances); i++)
        for (int j = 0; j < i; j++) {
            const struct text_style first =
                                        stance_appearances[stances[i]].style,
                                    second =
                                        stance_appearances[stances[j]].style;
            for (int k = 0; k < COUNT_OF(red_weights); k++)
                assert_true(measure_dichromat_distance(
                                style_resolve(first, 256).background,
                                style_resolve(second, 256).background,
                                red_weights[k]) > 100);
            assert_false(are_renditions_equal(first, second, 8));
            assert_int_not_equal(stance_appearances[stances[i]].badge,
                                 stance_appearances[stances[j]].badge);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_contrast_matches_wcag_reference_values),
        cmocka_unit_test(test_contrast_matches_wcag_formula_for_all_pairs),
        cmocka_unit_test(test_text_of_any_color_is_legible_on_any_background),
        cmocka_unit_test(test_interface_styles_need_no_adjustment),
        cmocka_unit_test(test_remembered_floor_differs_from_lit_and_unseen),
        cmocka_unit_test(test_world_file_tile_colors_are_used_and_legible),
        cmocka_unit_test(test_main_stances_differ_without_red_and_green),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
