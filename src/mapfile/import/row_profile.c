#include "mapfile/import/row_profile.h"

#include "base/alloc.h"
#include "base/text.h"
#include "mapfile/import/glyph_classes.h"

#include <stdlib.h>

constexpr int GLYPH_SET_SIZE = 251; /* a prime that fits glyph_set */
constexpr int MIN_LONG_WORD_LENGTH = 4;
constexpr int MAX_SIZE_DIGITS = 4;

constexpr int MAX_SIZE_FIELDS = 4; /* such as a start and an exit */

static bool is_space(wchar_t codepoint)
{
    return codepoint == L' ' || codepoint == 0xa0 ||
           (codepoint >= L'\t' && codepoint <= L'\r');
}

static int get_set_index(wchar_t codepoint)
{
    const bool is_line =
        is_line_glyph(codepoint) || codepoint == L'+' || codepoint == L'_';
    return (is_line ? L'-' : codepoint) % GLYPH_SET_SIZE;
}

bool glyph_set_contains(const glyph_set *set, wchar_t codepoint)
{
    const int index = get_set_index(codepoint);
    return set->bits[index / 64] >> index % 64 & 1;
}

void glyph_set_add_all(glyph_set *set, const glyph_set *other)
{
    for (int i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= other->bits[i];
}

int glyph_set_count(const glyph_set *set)
{
    int count = 0;
    for (int i = 0; i < COUNT_OF(set->bits); i++)
        count += __builtin_popcountll(set->bits[i]);
    return count;
}

static bool consists_of(const struct row_profile *row, const wchar_t *set)
{
    return (int)wcsspn(row->codepoints, set) == row->length;
}

/* Returns true if the letters are varied, and not all are species glyphs. */
static bool is_word(const wchar_t *letters, int length)
{
    int distinct_count = 0;
    for (int i = 0; i < length; i++)
        distinct_count += !wmemchr(letters, letters[i], (size_t)i);
    return distinct_count >= 2 &&
           (2 * distinct_count > length || distinct_count > 8) &&
           (int)wcsspn(letters, L"" SPECIES_LETTERS) < length;
}

/* Returns true if words make up a third of row, or a long word follows
 * whitespace. */
static bool is_prose(const struct row_profile *row)
{
    int letter_count = 0;
    for (int first = 0, end; first < row->length; first = end + 1) {
        for (end = first; is_letter_glyph(row->codepoints[end]);)
            end++;
        if (end - first < 2 || !is_word(row->codepoints + first, end - first))
            continue;
        const bool follows_space =
            !first || is_space(row->codepoints[first - 1]);
        if (end - first >= MIN_LONG_WORD_LENGTH && follows_space)
            return true;
        if (end - first >= MIN_LONG_WORD_LENGTH ||
            !is_glyph_in(row->codepoints[end], L"#%*@|+█"))
            letter_count += end - first;
    }
    return letter_count >= MIN_LONG_WORD_LENGTH &&
           3 * letter_count > row->glyph_count;
}

/* 'W' is also a common wall, so it needs all four directions. */
static bool is_move_list(const struct row_profile *row)
{
    static const wchar_t *const alphabets[] = {L"^v<> ,", L"UDLRudlr ,",
                                               L"NSEWnsew ,", L"↑↓←→ ,"};
    const int direction_count = glyph_set_count(&row->glyphs);
    for (int i = 0; i < COUNT_OF(alphabets); i++)
        if (consists_of(row, alphabets[i]))
            return direction_count >= 2 && !wcsstr(row->codepoints, L"  ") &&
                   (!wcspbrk(row->codepoints, L"Ww") || direction_count >= 4);
    return false;
}

/* Returns true if row numbers or letters the columns, as in "0,1,2,3". */
static bool is_column_ruler(const struct row_profile *row)
{
    int count = 0;
    wchar_t previous = 0;
    for (int i = 0; i < row->length && count < 9; i++) {
        const wchar_t codepoint = row->codepoints[i];
        if (is_space(codepoint) || is_glyph_in(codepoint, L",;\""))
            continue;
        if (count++ ? codepoint != previous + 1
                    : !is_glyph_in(codepoint, L"01Aa"))
            return false;
        previous = codepoint;
    }
    return count >= 4;
}

/* Matches comments, Markdown fences and the punctuation around literals. */
static bool is_markup(const struct row_profile *row)
{
    const wchar_t *text = row->codepoints;
    return wcsncmp(text, L"```", 3) == 0 || wcsncmp(text, L"// ", 3) == 0 ||
           wcsncmp(text, L"/*", 2) == 0 ||
           (row->length >= 2 && wcscmp(text + row->length - 2, L"*/") == 0) ||
           (*text == L';' && row->cells.total < 3) ||
           (row->length <= 6 && !consists_of(row, L",; ") &&
            consists_of(row, L"[]{}(),;\"'` \x1a"));
}

/* Matches up to MAX_SIZE_FIELDS integers, as in "9 13", "21x21", "#4",
 * "(1, 2) -> (3, 4)" or "3,5,,,". */
static bool is_number_list(const struct row_profile *row)
{
    const wchar_t *text = row->codepoints;
    const wchar_t *separators = *text == L'(' ? L" ,()->" : L" \t\u00a0,;\"xX×";
    int count = 0;
    text += is_glyph_in(*text, L"#(\"");
    text += *text == L' ';
    for (size_t digit_count; (digit_count = wcsspn(text, L"0123456789"));) {
        if (digit_count > MAX_SIZE_DIGITS || ++count > MAX_SIZE_FIELDS)
            return false;
        text += digit_count;
        text += wcsspn(text, separators);
    }
    return count && !*text && !wcsstr(row->codepoints, L"   ");
}

static enum row_kind classify_row(const struct row_profile *row)
{
    /* A literal of blanks is a row of floor. */
    if (!row->length)
        return row->row.syntax == ROW_PLAIN ? ROW_KIND_MARKUP : ROW_KIND_CELLS;
    if (is_markup(row) || is_column_ruler(row))
        return ROW_KIND_MARKUP;
    if (is_number_list(row))
        return ROW_KIND_NUMBERS;
    if (row->cells.numeric > 2 && row->cells.numeric == row->cells.filled &&
        !row->cells.invalid)
        return ROW_KIND_CELLS;
    const int distinct_count = glyph_set_count(&row->glyphs);
    const bool is_varied = distinct_count >= 8 &&
                           row->length < ROW_SAMPLE_LENGTH &&
                           3 * distinct_count > 2 * row->glyph_count;
    return (is_varied && !row->cells.separator) || is_prose(row) ||
                   is_move_list(row)
               ? ROW_KIND_TEXT
               : ROW_KIND_CELLS;
}

void row_profile_init(struct row_profile *profile, const struct text_row *row)
{
    struct line_slice text = line_trim(row->content);
    uint8_t counts[GLYPH_SET_SIZE] = {};
    int max_count = 0;
    *profile = (struct row_profile){
        .row = *row, .cells = cells_detect_separator(row->content)};
    profile->length = (int)text_decode(text.text, &text.size,
                                       profile->codepoints, ROW_SAMPLE_LENGTH);
    for (int i = 0; i < profile->length; i++) {
        const wchar_t codepoint = profile->codepoints[i];
        const int index = get_set_index(codepoint);
        if (is_space(codepoint) ||
            (profile->cells.separator && is_glyph_in(codepoint, L",;\"'")))
            continue;
        profile->glyph_count++;
        profile->digit_count += is_digit_glyph(codepoint);
        profile->glyphs.bits[index / 64] |= UINT64_C(1) << index % 64;
        if (++counts[index] > max_count) {
            max_count = counts[index];
            profile->dominant_glyph = index == '-' ? L'-' : codepoint;
        }
    }
    profile->is_uniform = 3 * max_count >= 2 * profile->glyph_count;
    profile->kind = classify_row(profile);
}

/* Returns true if row has grid glyphs where the sides of the grid are,
 * like a labelled room or a row with a comment beside it. */
static bool has_grid_sides(const struct row_profile *row,
                           const struct row_profile *neighbor,
                           const glyph_set *grid_glyphs)
{
    const int length =
        row->length < neighbor->length ? row->length : neighbor->length;
    const ptrdiff_t indent =
        line_trim(row->row.content).text - row->row.content.text;
    if (length <= 0 ||
        4 * (length + 2 * indent) < 3 * (ptrdiff_t)neighbor->length)
        return false;
    const wchar_t first = row->codepoints[0];
    const wchar_t last = row->codepoints[length - 1];
    return glyph_set_contains(grid_glyphs, first) &&
           (length == ROW_SAMPLE_LENGTH ||
            (glyph_set_contains(grid_glyphs, last) &&
             (first == last ||
              !(is_letter_glyph(first) || is_letter_glyph(last)))));
}

/* Returns true if row is one indented letter, such as a mark outside the grid,
 * within the width of the drawn row `neighbor`. */
static bool is_lone_mark(const struct row_profile *row,
                         const struct row_profile *neighbor)
{
    return row->length == 1 && is_letter_glyph(*row->codepoints) &&
           row->row.syntax == ROW_PLAIN && neighbor->kind == ROW_KIND_CELLS &&
           !neighbor->cells.separator && *row->row.line.text == ' ' &&
           row->row.line.size <= neighbor->row.line.size + 1;
}

bool row_profile_fits_grid(const struct row_profile *row,
                           const struct row_profile *neighbor,
                           const glyph_set *grid_glyphs)
{
    if (row->kind == ROW_KIND_MARKUP ||
        ((row->row.syntax == ROW_PLAIN) !=
             (neighbor->row.syntax == ROW_PLAIN) &&
         row->row.line.size != neighbor->row.line.size))
        return false;
    if (is_lone_mark(row, neighbor) || is_lone_mark(neighbor, row))
        return true;
    const char separator = row->cells.separator;
    const bool has_same_separator = separator == neighbor->cells.separator;
    const bool has_same_size =
        separator && has_same_separator
            ? row->cells.total == neighbor->cells.total ||
                  (row->cells.filled == neighbor->cells.filled &&
                   abs(row->cells.total - neighbor->cells.total) == 1)
            : row->length == neighbor->length;
    if (row->kind == ROW_KIND_CELLS && row->length == neighbor->length)
        return true;
    int shared_count = 0;
    for (int i = 0; i < row->length; i++)
        shared_count +=
            glyph_set_contains(grid_glyphs, row->codepoints[i]) ||
            /* corridors join rooms that are drawn with lines */
            (row->codepoints[i] == L'#' && neighbor->dominant_glyph == L'-');
    const bool is_mostly_shared = 2 * shared_count > row->glyph_count;
    /* A drawing with digits for walls and blanks for floor has short rows. */
    const bool is_digit_drawing =
        neighbor->cells.separator == ' ' &&
        glyph_set_count(&neighbor->glyphs) == 1 &&
        (neighbor->digit_count > neighbor->cells.total ||
         wcsstr(neighbor->codepoints, L"  "));
    if (row->kind == ROW_KIND_NUMBERS && is_mostly_shared)
        return is_digit_drawing || row->length == neighbor->length ||
               (separator && has_same_separator && row->cells.total > 2 &&
                abs(row->cells.total - neighbor->cells.total) <= 1);
    if (row->kind == ROW_KIND_NUMBERS)
        return (row->length == neighbor->length &&
                has_grid_sides(row, neighbor, grid_glyphs)) ||
               (neighbor->digit_count && 2 * row->length >= neighbor->length &&
                has_same_separator && has_same_size &&
                row->cells.filled == neighbor->cells.filled);
    if (row->kind == ROW_KIND_TEXT)
        return shared_count >= row->glyph_count ||
               (has_same_size &&
                (is_mostly_shared || (separator && row->cells.invalid <= 1))) ||
               (!separator && has_grid_sides(row, neighbor, grid_glyphs));
    /* A short header may be a size with the glyphs appended, as in "10.ox". */
    if (is_digit_glyph(*row->codepoints) && !neighbor->digit_count &&
        2 * row->length <= neighbor->length &&
        row->digit_count < row->glyph_count)
        return false;
    return has_same_size || !row->glyph_count || !neighbor->glyph_count ||
           (has_same_separator || separator <= ' ' ? shared_count > 0
                                                   : is_mostly_shared);
}
