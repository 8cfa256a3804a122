/* Map- and locale-independent glyph classification. */
#ifndef MAPFILE_IMPORT_GLYPH_CLASSES_H
#define MAPFILE_IMPORT_GLYPH_CLASSES_H

#include <wchar.h>

/* The glyphs that a bare map can use without a legend. The set is frozen, so
 * that no new species or tile changes which lines form a grid. */
#define SPECIES_LETTERS "hrbRfZM"
#define NATIVE_GLYPHS SPECIES_LETTERS " @.#\"*>&+'_:~=^%"

#define SOLID_GLYPHS L"#█▓■⬛🧱"
#define PLAIN_FLOOR_GLYPHS L" .·"

static inline bool is_glyph_in(wchar_t codepoint, const wchar_t *set)
{
    return codepoint && wcschr(set, codepoint);
}

constexpr int WALL_RANK_SOLID = 3;
constexpr int WALL_RANK_PLAIN_FLOOR = -2;

/* Returns how conventional codepoint is as a wall; negative for a floor. */
static inline int get_wall_rank(wchar_t codepoint)
{
    return is_glyph_in(codepoint, SOLID_GLYPHS)         ? WALL_RANK_SOLID
           : is_glyph_in(codepoint, L"1XxWw%@+=|▒")     ? 1
           : is_glyph_in(codepoint, L"0oO-_⬜░")        ? -1
           : is_glyph_in(codepoint, PLAIN_FLOOR_GLYPHS) ? WALL_RANK_PLAIN_FLOOR
                                                        : 0;
}

static inline bool is_digit_glyph(wchar_t codepoint)
{
    return codepoint >= L'0' && codepoint <= L'9';
}

static inline bool is_lowercase_glyph(wchar_t codepoint)
{
    return codepoint >= L'a' && codepoint <= L'z';
}

/* Matches ASCII letters, the other alphabets and the East Asian scripts. */
static inline bool is_letter_glyph(wchar_t codepoint)
{
    return ((codepoint | 0x20) >= L'a' && (codepoint | 0x20) <= L'z') ||
           (codepoint >= 0xc0 && codepoint < 0x2000 && codepoint != L'×') ||
           (codepoint >= 0x3040 && codepoint < 0xd800);
}

/* Matches '-', '|' and box drawing. */
static inline bool is_line_glyph(wchar_t codepoint)
{
    return codepoint == L'-' || codepoint == L'|' ||
           (codepoint >= L'─' && codepoint <= L'╿');
}

/* Matches emoji and East Asian glyphs, which are two columns wide. */
static inline bool is_wide_glyph(wchar_t codepoint)
{
    return (codepoint >= 0x1f300 && codepoint < 0x1fb00) ||
           (codepoint >= 0x3040 && codepoint < 0xd800) ||
           (codepoint >= 0xff01 && codepoint <= 0xff60) ||
           is_glyph_in(codepoint, L"⬛⬜⭐⚫⚪❌✅");
}

#endif
