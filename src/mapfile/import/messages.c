#include "mapfile/import/messages.h"

#include "base/alloc.h"
#include "base/text.h"
#include "mapfile/import/claims.h"

#include "mapfile/import/glyph_classes.h"
#include "mapfile/import/native_glyphs.h"

#include <inttypes.h>

constexpr int MAX_LISTED_UNKNOWN = 24;
constexpr int MAX_LISTED_GLYPHS = 4;
constexpr int MAX_LEGEND_ENTRIES = 12;
constexpr int MAX_ALTERNATIVES = 6;
constexpr int MIN_MAP_CELLS = 9;

#define APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

/* Returned by value, so that a call can be a printf argument. */
struct glyph_name {
    char text[24];
};

static struct glyph_name get_glyph_name(const struct grid_stats *stats,
                                        int index)
{
    struct glyph_name name;
    if (stats->glyphs[index].number)
        snprintf(name.text, sizeof name.text, "%" PRId64,
                 stats->glyphs[index].number);
    else
        text_encode(stats->glyphs[index].codepoint, name.text);
    return name;
}

static void append_unknown_glyphs(char *text, size_t size,
                                  const struct interpretation *candidate)
{
    const struct grid_stats *stats = candidate->stats;
    int count = 0;
    for (int i = 0; i < stats->glyph_count; i++)
        if (candidate->values[i] == UNSET && stats->glyphs[i].cell_count &&
            ++count <= MAX_LISTED_UNKNOWN)
            text_append(text, size, " %s", get_glyph_name(stats, i).text);
    if (count > MAX_LISTED_UNKNOWN)
        text_append(text, size, " and more");
}

/* Returns the most frequent glyph without an explicit value on which `actual`
 * contradicts `expected`, or NO_GLYPH. UNSET matches any value, but wall only
 * for a solid glyph. */
static int find_differing_glyph(const struct interpretation *expected,
                                const struct interpretation *actual)
{
    const struct grid_stats *stats = actual->stats;
    int best = NO_GLYPH;
    for (int i = 0, max_count = 0; i < stats->glyph_count; i++) {
        const int value = interpretation_resolve_value(actual, i);
        if (stats->glyphs[i].explicit_value == UNSET &&
            stats->glyphs[i].cell_count > max_count &&
            (expected->values[i] == UNSET
                 ? value == TILE_WALL &&
                       !is_glyph_in(stats->glyphs[i].codepoint, SOLID_GLYPHS)
                 : value != expected->values[i])) {
            best = i;
            max_count = stats->glyphs[i].cell_count;
        }
    }
    return best;
}

/* Appends the value of the glyph at index in `expected`, and the options that
 * produce `expected`. It adds legend entries until the evaluator accepts. */
static void append_alternative(struct error *cause,
                               const struct interpretation *expected, int index)
{
    const struct grid_stats *stats = expected->stats;
    struct error options = {};
    struct grid_stats *trial = alloc_zeroed(1, sizeof *trial);
    *trial = *stats;
    trial->has_legend = true;
    APPEND(cause->message, "'%s' is %s", get_glyph_name(stats, index).text,
           legend_get_value_name(
               stats->rules, interpretation_resolve_value(expected, index)));
    for (int i = 0; i < MAX_LEGEND_ENTRIES && index != NO_GLYPH; i++) {
        const struct glyph_name name = get_glyph_name(stats, index);
        const char quote = *name.text == '\'' ? '"' : '\'';
        const int value = interpretation_resolve_value(expected, index);
        trial->glyphs[index].explicit_value = value;
        trial->has_player &= value == LEGEND_PLAYER ||
                             stats->glyphs[index].codepoint != PLAYER_GLYPH;
        APPEND(options.message, " --legend %c%s=%s%c", quote, name.text,
               legend_get_value_name(stats->rules, value), quote);
        const struct evaluation result = evaluate_grid(trial);
        index = find_differing_glyph(expected, &result.best);
        if (index == NO_GLYPH && result.status == EVALUATION_ACCEPTED)
            APPEND(cause->message, ", with%s", options.message);
        else if (index == NO_GLYPH)
            index = expected->wall_glyph;
    }
    free(trial);
}

/* Returns the glyph that best distinguishes candidate from `other`. */
static int find_key_glyph(const struct interpretation *candidate,
                          const struct interpretation *other)
{
    int index = candidate->wall_glyph;
    if (other->style &&
        (index == NO_GLYPH || other->values[index] == TILE_WALL))
        index = find_differing_glyph(candidate, other);
    return index == NO_GLYPH ? candidate->stats->outline_glyph : index;
}

static void describe_ambiguous_wall(struct error *cause,
                                    const struct interpretation *best,
                                    const struct interpretation *runner_up)
{
    error_set(cause, "ambiguous wall glyph in %dx%d grid: as %s, ",
              best->stats->grid->width, best->stats->grid->height, best->style);
    append_alternative(cause, best, find_key_glyph(best, runner_up));
    if (runner_up->style) {
        APPEND(cause->message, "; or as %s, ", runner_up->style);
        append_alternative(cause, runner_up, find_key_glyph(runner_up, best));
    }
}

/* Offers value for the glyph at index, in place of a guessed start. A tile
 * applies to all unknown terrain, so that none becomes floor by default. */
static void offer_value(struct error *cause, const struct interpretation *best,
                        int index, int value, bool is_first)
{
    struct interpretation expected = *best;
    const int start = interpretation_find_glyph(best, LEGEND_PLAYER);
    if (value == LEGEND_PLAYER && start != NO_GLYPH)
        expected.values[start] = best->stats->has_player ? TILE_FLOOR : UNSET;
    for (int i = 0;
         best->ambiguous_value == TILE_WALL && i < best->stats->glyph_count;
         i++)
        if (best->values[i] == UNSET && best->stats->glyphs[i].cell_count > 1 &&
            (best->stats->glyphs[i].is_terrain ||
             is_digit_glyph(best->stats->glyphs[i].codepoint)))
            expected.values[i] = value;
    expected.values[index] = value;
    APPEND(cause->message, is_first ? "; either " : "; or ");
    append_alternative(cause, &expected, index);
}

/* Offers the ambiguous value for each unknown mark. An only candidate may also
 * be floor or the other endpoint. */
static void describe_ambiguous_glyph(struct error *cause,
                                     const struct interpretation *best)
{
    const struct grid_stats *stats = best->stats;
    const int index = best->ambiguous_glyph;
    const int value = best->ambiguous_value;
    const bool is_mark =
        stats->glyphs[index].cell_count == 1 && value != TILE_WALL;
    int count = 0;
    error_set(cause,
              "ambiguous glyph in %dx%d grid: cannot tell %s; unknown glyphs:",
              stats->grid->width, stats->grid->height,
              value == TILE_WALL ? "whether a tile is passable"
                                 : "which marks are the start and the exit");
    append_unknown_glyphs(cause->message, sizeof cause->message, best);
    if (!is_mark) {
        offer_value(cause, best, index, TILE_FLOOR, true);
        offer_value(cause, best, index, value, false);
        return;
    }
    const int start = interpretation_find_glyph(best, LEGEND_PLAYER);
    const bool offers_start =
        value == LEGEND_PLAYER && stats->has_player && start != NO_GLYPH;
    if (offers_start)
        offer_value(cause, best, start, value, true);
    for (int i = 0;
         i < stats->glyph_count && count < MAX_ALTERNATIVES - offers_start; i++)
        if (best->values[i] == UNSET && stats->glyphs[i].cell_count == 1)
            offer_value(cause, best, i, value, !count++ && !offers_start);
    if (count == 1 && !point_is_valid(best->exit))
        offer_value(cause, best, index,
                    value == TILE_EXIT ? LEGEND_PLAYER : TILE_EXIT, false);
    if (count == 1)
        offer_value(cause, best, index, TILE_FLOOR, false);
}

/* Gives the cause, and offers the most plausible wall. */
static void describe_single_reading(struct error *cause,
                                    const struct evaluation *evaluation)
{
    const struct interpretation *best = &evaluation->best;
    const struct grid *grid = best->stats->grid;
    if (evaluation->status == EVALUATION_AMBIGUOUS_LAYOUT) {
        error_set(cause, "ambiguous %dx%d grid: %s; to load it unchanged, ",
                  grid->width, grid->height, claims_check_layout(best));
    } else {
        struct interpretation unassigned =
            interpretation_make(best->stats, "", 0);
        unassigned.values[BLANK_GLYPH_INDEX] = TILE_FLOOR;
        error_set(
            cause,
            "cannot tell which glyphs are wall in %dx%d grid; they may be "
            "tile types, costs or other data:",
            grid->width, grid->height);
        append_unknown_glyphs(cause->message, sizeof cause->message,
                              &unassigned);
        APPEND(cause->message,
               "; assign them with --legend GLYPHS=THING; for example, ");
    }
    append_alternative(cause, best,
                       find_key_glyph(best, &(struct interpretation){}));
}

/* Offers the native values, if they differ from those of best. */
static void append_native_alternative(struct error *cause,
                                      const struct interpretation *best)
{
    const struct interpretation native = native_glyphs_interpret(best->stats);
    const int index = find_differing_glyph(&native, best);
    if (index == NO_GLYPH || grid_stats_count_cells(best->stats, L"@"))
        return;
    APPEND(cause->message, "; or as %s, ", native.style);
    append_alternative(cause, &native, index);
}

bool messages_set_error(const struct level_builder *builder,
                        const struct evaluation *evaluation)
{
    const struct interpretation *best = &evaluation->best;
    const struct grid_stats *stats = best->stats;
    const int index = evaluation->status == EVALUATION_AMBIGUOUS_GLYPH
                          ? best->ambiguous_glyph
                          : find_key_glyph(best, &evaluation->runner_up);
    struct error cause;
    if (evaluation->status != EVALUATION_ONE_DIMENSIONAL &&
        stats->cell_count < MIN_MAP_CELLS)
        error_set(&cause,
                  "no map detected: the largest grid, %dx%d, is too small to "
                  "tell from other data; if it is a map, add --legend "
                  "GLYPHS=THING",
                  stats->grid->width, stats->grid->height);
    else if (evaluation->status == EVALUATION_AMBIGUOUS_WALL)
        describe_ambiguous_wall(&cause, best, &evaluation->runner_up);
    else if (evaluation->status == EVALUATION_AMBIGUOUS_GLYPH)
        describe_ambiguous_glyph(&cause, best);
    else if (evaluation->status == EVALUATION_ONE_DIMENSIONAL)
        error_set(&cause,
                  "detected %dx%d grid is one-dimensional; expected one line "
                  "per row; fill blank rows with '.'",
                  stats->grid->width, stats->grid->height);
    else if (evaluation->status == EVALUATION_WALL_MASKS)
        error_set(&cause,
                  "unsupported format: %d distinct values from 0 to 15 "
                  "indicate a wall bit mask per cell; expected walls as "
                  "separate cells, such as '#'",
                  stats->glyph_count - 1);
    else
        describe_single_reading(&cause, evaluation);
    if (native_glyphs_cover_grid(stats))
        append_native_alternative(&cause, best);
    return error_set_at(&builder->line_reader,
                        builder->glyph_grid.glyphs[index].locations[0], "%s",
                        cause.message);
}

/* Appends the name of value, and its glyphs in order of frequency. */
static void append_glyphs(char text[LOAD_WARNING_SIZE],
                          struct interpretation remaining, int value)
{
    const struct grid_stats *stats = remaining.stats;
    int count = 0;
    text_append(text, LOAD_WARNING_SIZE, "%s",
                legend_get_value_name(stats->rules, value));
    for (int index;
         (index = interpretation_find_glyph(&remaining, value)) != NO_GLYPH;) {
        if (count++ == MAX_LISTED_GLYPHS) {
            text_append(text, LOAD_WARNING_SIZE, " and more");
            return;
        }
        text_append(text, LOAD_WARNING_SIZE, " '%s'",
                    get_glyph_name(stats, index).text);
        /* Posts share their codepoint with another glyph. */
        for (int i = 0; i < stats->glyph_count; i++)
            if (stats->glyphs[i].codepoint == stats->glyphs[index].codepoint)
                remaining.values[i] = UNSET;
    }
    if (!count)
        text_append(text, LOAD_WARNING_SIZE, " none");
}

static void append_position(char text[LOAD_WARNING_SIZE], const char *name,
                            struct point option, struct point guess)
{
    const struct point position = point_is_valid(option) ? option : guess;
    if (point_is_valid(position))
        text_append(text, LOAD_WARNING_SIZE, ", %s %d,%d", name, position.x,
                    position.y);
    else
        text_append(text, LOAD_WARNING_SIZE, ", %s none", name);
}

void messages_warn_of_guess(struct level_builder *builder,
                            const struct interpretation *candidate,
                            bool is_start_default, int unused_line)
{
    char text[LOAD_WARNING_SIZE] = "guessed ";
    append_glyphs(text, *candidate, TILE_WALL);
    APPEND(text, ", ");
    append_glyphs(text, *candidate, TILE_FLOOR);
    if (interpretation_count_cells(candidate, TILE_GEM)) {
        APPEND(text, ", ");
        append_glyphs(text, *candidate, TILE_GEM);
    }
    append_position(text, "start", builder->settings.start, candidate->start);
    if (is_start_default)
        APPEND(text, " (unmarked; --start X,Y moves it)");
    append_position(text, "exit", builder->settings.exit, candidate->exit);
    if (candidate->unused_gap_count && !point_is_valid(builder->settings.exit))
        APPEND(text, "; not interpreted: %d gap%s in the outer wall",
               candidate->unused_gap_count,
               candidate->unused_gap_count == 1 ? "" : "s");
    if (unused_line)
        APPEND(text,
               "; not interpreted: the numbers in line %d (--exit X,Y sets an "
               "exit)",
               unused_line);
    builder_append_warning(builder, "%s", text);
}

void messages_warn_of_unknown_glyphs(struct level_builder *builder,
                                     const struct interpretation *candidate)
{
    char text[LOAD_WARNING_SIZE] = "unknown glyphs became floor:";
    append_unknown_glyphs(text, sizeof text, candidate);
    APPEND(text, " (--legend GLYPHS=THING assigns their values)");
    if (interpretation_count_unknown_glyphs(candidate))
        builder_append_warning(builder, "%s", text);
}
