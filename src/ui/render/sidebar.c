#include "ui/render/sidebar.h"

#include "base/text.h"
#include "minds/aim.h"
#include "ui/render/gauge.h"
#include "ui/render/palette.h"
#include "ui/render/ranking.h"
#include "ui/render/sightings.h"
#include "view/offer.h"
#include "world/fog.h"
#include "world/mechanics/allies.h"
#include "world/mechanics/fixtures.h"
#include "world/nests.h"

#include <sys/param.h>

constexpr int MIN_WINDOW_WIDTH = 100;
constexpr int WIDE_WINDOW_WIDTH = 130;
constexpr int NARROW_SIDEBAR_WIDTH = 26;
constexpr int WIDE_SIDEBAR_WIDTH = 32;
constexpr int MAX_SUMMARY_ITEMS = 4;
/* One free row in this many is reserved for landmarks. */
constexpr int LANDMARK_ROW_DIVISOR = 4;
constexpr int ACTOR_ROWS = 2;

struct panel {
    const struct ui *ui;
    struct canvas *canvas;
    struct rect rect; /* the rows not yet used */
};

int sidebar_get_width(int window_width)
{
    return window_width < MIN_WINDOW_WIDTH    ? 0
           : window_width < WIDE_WINDOW_WIDTH ? NARROW_SIDEBAR_WIDTH
                                              : WIDE_SIDEBAR_WIDTH;
}

static void skip_rows(struct panel *panel, int row_count)
{
    panel->rect.y += row_count;
    panel->rect.height -= row_count;
}

/* Returns the next row, whose width is 0 if the panel is full. */
static struct rect allocate_row(struct panel *panel)
{
    if (panel->rect.height <= 0)
        return (struct rect){};
    panel->rect.height--;
    return (struct rect){panel->rect.x, panel->rect.y++, panel->rect.width, 1};
}

/* Draws a row with an optional icon, name, and a right-aligned label. */
static void add_row(struct panel *panel, struct canvas_cell icon,
                    struct text_style name_style, const char *name,
                    struct text_style label_style, const char *label)
{
    struct rect row = allocate_row(panel);
    if (!row.width)
        return;
    const int label_width = MIN(canvas_measure_text(label), row.width * 5 / 8);
    canvas_print_truncated(
        panel->canvas,
        (struct rect){row.x + row.width - label_width, row.y, label_width, 1},
        label_style, label);
    row.width -= label_width + (label_width > 0);
    if (icon.glyph) {
        canvas_overlay_cell(panel->canvas, row.x, row.y, icon);
        row.x += 2;
        row.width -= 2;
    }
    canvas_print_truncated(panel->canvas, row, name_style, name);
}

static void add_text(struct panel *panel, struct text_style style,
                     const char *text)
{
    add_row(panel, (struct canvas_cell){}, style, text, style, "");
}

static void add_gauge(struct panel *panel, struct gauge gauge)
{
    if (gauge.max_value)
        gauge_draw(panel->canvas, allocate_row(panel), &gauge);
}

static void add_actor_heading(struct panel *panel, const struct actor *actor,
                              enum stance stance, const char *label)
{
    const struct world *world = &panel->ui->level->world;
    const struct species *species = actor_get_species(world, actor);
    const bool shows_player =
        world_is_player(world, actor) && stance != STANCE_SELF;
    add_row(
        panel, stance_get_cell(&world->rules, actor->species, stance),
        (struct text_style){species->color, ATTRIBUTE_BOLD, {}},
        shows_player ? actor_get_player(world, actor)->name : species->name,
        (struct text_style){.color = stance_appearances[stance].label_color},
        label);
}

/* Returns the row count. If canvas is nullptr, nothing is drawn. */
static int print_paragraph(struct canvas *canvas, struct rect rect,
                           const char *label, struct text_style style,
                           const char *text)
{
    struct text_cursor cursor = text_cursor_init(canvas, rect);
    text_cursor_print(&cursor, STYLE_DIM, "%s", label);
    text_cursor_print(&cursor, style, "%s", text);
    return cursor.y + 1 - rect.y;
}

/* Adds label and text, word-wrapped, if all of it fits. */
static void add_paragraph(struct panel *panel, const char *label,
                          struct text_style style, const char *text)
{
    if (print_paragraph(nullptr, panel->rect, label, style, text) <=
        panel->rect.height)
        skip_rows(panel, print_paragraph(panel->canvas, panel->rect, label,
                                         style, text));
}

static void add_upgrades(struct panel *panel, const struct player *player)
{
    char perks[PERK_LIST_SIZE];
    perks_format_names(player->progress.perks, perks);
    if (player->progress.spare_mind)
        add_paragraph(panel, "spare mind ", STYLE_ACCENT,
                      ui_get_mind_name(panel->ui, player->progress.spare_mind));
    if (*perks)
        add_paragraph(panel, "perks ", STYLE_HINT, perks);
    const int ticks =
        player->shockwave_ready_tick - panel->ui->level->world.tick;
    char text[KEY_HINT_SIZE] = "shockwave ready";
    if (ticks > 0)
        snprintf(text, sizeof text, "shockwave in %ds",
                 (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    if (player_has_perk(player, PERK_SHOCKWAVE))
        add_text(panel, ticks > 0 ? STYLE_DIM : STYLE_HINT, text);
}

static void add_followed_actor(struct panel *panel)
{
    const struct ui *ui = panel->ui;
    const struct world *world = &ui->level->world;
    const struct actor *actor = ui_get_followed_actor(ui);
    if (!actor)
        return;
    add_actor_heading(panel, actor,
                      stance_classify(world, ui_get_player(ui), actor),
                      ui_get_mind_name(ui, actor->mind));
    add_gauge(panel, gauge_make_health(world, actor, "health"));
    if (world_is_player(world, actor)) {
        const struct player *player = actor_get_player(world, actor);
        add_gauge(panel, gauge_make_burnout(world, player, false));
        add_gauge(panel, gauge_make_hop(world, player));
        add_upgrades(panel, player);
    }
    allocate_row(panel);
}

static void add_ranking(struct panel *panel)
{
    if (!ranking_is_shown(panel->ui->level) || panel->rect.height < 2)
        return;
    struct text_cursor cursor = text_cursor_init(panel->canvas, panel->rect);
    ranking_draw(&cursor, panel->ui->level, ui_get_player(panel->ui),
                 panel->rect.height / 2);
    skip_rows(panel, cursor.y - panel->rect.y);
    allocate_row(panel);
}

/* Adds a heading and a health gauge labelled with the actor's state or aim, or
 * with its mind's name if it has neither. */
static void add_actor_entry(struct panel *panel, struct sighting sighting)
{
    const struct world *world = &panel->ui->level->world;
    const struct actor *actor = sighting.actor;
    const struct species *species = actor_get_species(world, actor);
    char activity[AIM_TEXT_SIZE];
    aim_describe(&world->rules, &actor->memory, activity);
    if (actor->state == STATE_WINDUP)
        snprintf(activity, sizeof activity, "about to %s", species->act.name);
    else if (actor->state == STATE_DAZED || world_is_player(world, actor))
        snprintf(activity, sizeof activity, "%s",
                 actor->state == STATE_DAZED ? "dazed" : species->name);
    char label[KEY_HINT_SIZE] = "";
    text_append(label, sizeof label, "%s",
                stance_appearances[sighting.stance].label);
    if (sighting.stance == STANCE_ALLY && actor->ally_seconds)
        text_append(label, sizeof label, " for %ds", actor->ally_seconds);
    if (sighting.stance == STANCE_MARKED && actor->player_number)
        snprintf(label, sizeof label, "%s; hop: e",
                 players_are_friends(
                     world, actor->player_number,
                     player_get_number(world, ui_get_player(panel->ui)))
                     ? "ally"
                     : "guard");
    add_actor_heading(panel, actor, sighting.stance, label);

    struct gauge gauge = gauge_make_health(world, actor, "");
    snprintf(gauge.text, sizeof gauge.text, "%d/%d %s", gauge.value,
             gauge.max_value,
             *activity ? activity : ui_get_mind_name(panel->ui, actor->mind));
    const bool is_marked_hunter =
        sighting.stance == STANCE_MARKED &&
        stance_is_hunter(world, ui_get_player(panel->ui), actor);
    gauge.fill =
        stance_appearances[is_marked_hunter ? STANCE_HUNTER : sighting.stance]
            .gauge_color;
    add_gauge(panel, gauge);
}

static void add_actor_entries(struct panel *panel)
{
    const int capacity =
        (panel->rect.height - 1 - panel->rect.height / LANDMARK_ROW_DIVISOR) /
        ACTOR_ROWS;
    const struct sighting_list list = sightings_collect(panel->ui, capacity);
    const bool has_gaps =
        list.total_count * (ACTOR_ROWS + 1) <= capacity * ACTOR_ROWS;
    for (int i = 0; i < list.count; i++) {
        add_actor_entry(panel, list.items[i]);
        if (has_gaps)
            allocate_row(panel);
    }
    if (list.total_count > list.count) {
        char text[KEY_HINT_SIZE];
        snprintf(text, sizeof text, "and %d more",
                 list.total_count - list.count);
        add_text(panel, STYLE_DIM, text);
    }
}

/* Lists the offer of the shrine at position. */
static void add_offer(struct panel *panel, struct point position)
{
    const struct ui *ui = panel->ui;
    const struct fixture *fixture = fixtures_find(&ui->level->world, position);
    if (!fixture || !fixture_is_offer(fixture))
        return;
    const struct offer_text offer =
        offer_get_text(fixture, &ui->level->world.rules, ui->registry);
    add_row(panel, palette_get_tile_cell(ui->level, TILE_SHRINE, LIGHT_AMBIENT),
            STYLE_BOLD, offer.name, STYLE_DIM, offer.kind);
    add_paragraph(panel, "", STYLE_DIM, offer.description);
}

/* Lists the known exits that have a theme, with what each leads to. */
static void add_labelled_exits(struct panel *panel)
{
    const struct level *level = panel->ui->level;
    const struct world *world = &level->world;
    for (int i = 0; i < world->fixtures.count; i++) {
        const struct fixture *exit = &world->fixtures.items[i];
        const enum theme theme = palette_get_exit_theme(world, exit->position);
        if (!theme)
            continue;
        add_row(panel,
                palette_get_tile_cell(
                    level, grid_get_kind(&world->tiles, exit->position),
                    LIGHT_AMBIENT),
                (struct text_style){.color = palette_get_theme_color(theme)},
                theme_names[theme], STYLE_PLAIN,
                theme_is_selectable(theme) ? quest_definitions[exit->quest].name
                                           : "");
        char text[KEY_HINT_SIZE] = " ";
        if (exit->modifier)
            text_append(text, sizeof text, " %s",
                        modifier_definitions[exit->modifier].name);
        if (exit->perk)
            text_append(text, sizeof text, " $%s",
                        perk_definitions[exit->perk].name);
        if (text[1])
            add_text(panel, STYLE_DIM, text);
    }
}

static void add_nests(struct panel *panel, uint64_t species_mask)
{
    const struct ruleset *rules = &panel->ui->level->world.rules;
    for (int species = 0; species < rules->species_count; species++) {
        char name[KEY_HINT_SIZE];
        snprintf(name, sizeof name, "%s nest", rules->species[species].name);
        if (mask_has(species_mask, species))
            add_row(panel,
                    (struct canvas_cell){.glyph = rules->tiles[TILE_NEST].glyph,
                                         .style.color =
                                             rules->species[species].color},
                    STYLE_PLAIN, name, STYLE_DIM, "");
    }
}

/* Lists the labelled exits, and the shrine offers and nests that are visible.
 * Returns the mask of the other visible tile kinds. */
static uint64_t add_fixtures(struct panel *panel)
{
    const struct world *world = &panel->ui->level->world;
    const struct rect rect =
        camera_get_map_rect(&panel->ui->camera, &world->tiles);
    uint64_t tile_mask = 0, nest_species = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const struct point position = point_make(x, y);
            const int kind = grid_get_kind(&world->tiles, position);
            if (!fog_is_visible(world, ui_get_player(panel->ui), position))
                continue;
            const struct nest *nest =
                kind == TILE_NEST ? nests_find(world, position) : nullptr;
            if (nest)
                nest_species |= BIT(nest->species);
            else if (kind == TILE_SHRINE)
                add_offer(panel, position);
            else if (!palette_get_exit_theme(world, position))
                tile_mask |= BIT(kind);
        }
    add_labelled_exits(panel);
    add_nests(panel, nest_species);
    return tile_mask;
}

/* Lists each notable visible tile kind. If it is impassable for the followed
 * actor, appends up to two species for which it is passable. */
static void add_landmarks(struct panel *panel)
{
    const struct level *level = panel->ui->level;
    const struct world *world = &level->world;
    const struct actor *actor = ui_get_followed_actor(panel->ui);
    const uint64_t tile_mask =
        add_fixtures(panel) & ~(BIT(TILE_FLOOR) | BIT(TILE_WALL) |
                                BIT(TILE_GRASS) | BIT(TILE_OPEN_DOOR));
    for (int kind = 0; kind < world->rules.tile_count; kind++) {
        if (!mask_has(tile_mask, kind))
            continue;
        const uint64_t passing_species =
            ruleset_get_passing_species(&world->rules, kind);
        char label[KEY_HINT_SIZE] = "";
        for (int species = 0, count = 0;
             actor && !mask_has(passing_species, actor->species) &&
             species < world->rules.species_count && count < 2;
             species++)
            if (mask_has(passing_species, species))
                text_append(label, sizeof label, "%s%s", count++ ? "/" : "",
                            world->rules.species[species].name);
        add_row(panel, palette_get_tile_cell(level, kind, LIGHT_AMBIENT),
                STYLE_PLAIN,
                *label ? world->rules.tiles[kind].name
                       : world->rules.tiles[kind].display_name,
                STYLE_DIM, label);
    }
}

void sidebar_draw(const struct ui *ui, struct canvas *canvas, struct rect rect)
{
    struct panel panel = {
        ui, canvas, {rect.x + 1, rect.y, rect.width - 2, rect.height}};
    canvas_fill_rect(canvas, rect, COLOR_PANEL);
    if (canvas->color_count != 256) {
        for (int y = rect.y; y < rect.y + rect.height; y++)
            canvas_print(canvas, rect.x, y, STYLE_DIM, "|");
        panel.rect.x++;
    }
    add_paragraph(&panel, "",
                  (struct text_style){
                      palette_get_theme_color(palette_get_theme(ui->level)),
                      ATTRIBUTE_BOLD,
                      {}},
                  ui_get_title(ui));
    if (ui->level->progress.quest)
        add_paragraph(&panel, "", STYLE_HINT,
                      quest_definitions[ui->level->progress.quest].description);
    if (ui->level->progress.modifier)
        add_paragraph(
            &panel, "", STYLE_DIM,
            modifier_definitions[ui->level->progress.modifier].description);
    allocate_row(&panel);
    add_followed_actor(&panel);
    add_ranking(&panel);
    add_actor_entries(&panel);
    add_landmarks(&panel);
}

static void format_summary_label(const struct world *world,
                                 const struct sighting *item,
                                 char label[KEY_HINT_SIZE])
{
    text_append(label, KEY_HINT_SIZE, "%s",
                world_is_player(world, item->actor)
                    ? actor_get_player(world, item->actor)->name
                    : stance_appearances[item->stance].label);
}

/* Without fog every hunter in the viewport is visible; the summary omits those
 * that are beyond their own sight radius from the player. */
static bool is_relevant_to_summary(const struct world *world,
                                   const struct sighting *item)
{
    const int radius = actor_get_species(world, item->actor)->sight_radius;
    return item->stance != STANCE_NEUTRAL &&
           (item->stance != STANCE_HUNTER || item->distance <= radius * radius);
}

void sidebar_draw_summary(const struct ui *ui, struct canvas *canvas,
                          struct rect rect)
{
    const struct world *world = &ui->level->world;
    const struct sighting_list list = sightings_collect(ui, MAX_SIGHTINGS);
    int right = rect.x + rect.width;
    for (int i = 0, count = 0; i < list.count && count < MAX_SUMMARY_ITEMS;
         i++) {
        const struct sighting *item = &list.items[i];
        const struct stance_appearance *appearance =
            &stance_appearances[item->stance];
        const bool is_player = world_is_player(world, item->actor);
        char label[KEY_HINT_SIZE] = "";
        format_summary_label(world, item, label);
        const int x = right - canvas_measure_text(label) - 2;
        bool is_duplicate = false;
        for (int j = 0; j < i && !is_player; j++)
            is_duplicate |=
                is_relevant_to_summary(world, &list.items[j]) &&
                list.items[j].stance == item->stance &&
                list.items[j].actor->species == item->actor->species;
        if (!is_relevant_to_summary(world, item) || is_duplicate || x < rect.x)
            continue;
        canvas_set_cell(
            canvas, x, rect.y,
            stance_get_cell(&world->rules, item->actor->species, item->stance));
        canvas_print(canvas, x + 2, rect.y,
                     (struct text_style){.color = appearance->label_color},
                     "%s", label);
        right = x - 2;
        count++;
    }
}
