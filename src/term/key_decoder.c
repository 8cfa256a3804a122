#include "term/key_decoder.h"

#include "base/alloc.h"

#include <string.h>

enum decoder_state {
    DECODER_GROUND,
    DECODER_ESCAPE,
    /* Esc was reported after a timeout; a delayed '[' or 'O' still continues
     * it. */
    DECODER_LATE_ESCAPE,
    DECODER_CSI,
    DECODER_SS3,
    DECODER_STRING,    /* control string, terminated by BEL or ESC */
    DECODER_LAST_BYTE, /* final byte of a Linux console function key */
    DECODER_X10_MOUSE, /* three raw bytes follow */
    DECODER_CYRILLIC   /* a UTF-8 continuation byte follows */
};

constexpr int ESCAPE_TIMEOUT_MS = 25;
constexpr int SEQUENCE_TIMEOUT_MS = 1000;
constexpr int PASTE_TIMEOUT_MS = 3000;
constexpr int MODIFIER_SHIFT = 1;
constexpr int MODIFIER_CTRL = 4;
constexpr int MODIFIER_LOCK_MASK = 64 | 128;
constexpr int PASTE_BEGIN = 200;
constexpr int PASTE_END = 201;
constexpr int KITTY_KEYPAD_BASE = 57399;
constexpr int KITTY_REPORT_EVENT_TYPES = 2;

#define ARROW_CODE(heading) (KEY_CODE_ARROW + (int)(heading))

/* The parameters of a sequence such as "1;2:3": up to three parameters with up
 * to three subparameters each. */
struct csi_parameters {
    int values[3][3];
};

static const struct key_event no_key = {};

static struct key_event make_tap(int code)
{
    return (struct key_event){.code = code};
}

static struct csi_parameters parse_parameters(const char *text)
{
    constexpr int MAX_PARAMETER = 10'000'000;
    struct csi_parameters parameters = {};
    for (int field = 0, part = 0; *text && field < 3; text++) {
        if (*text == ';') {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text >= '0' && *text <= '9' && part < 3) {
            int *number = &parameters.values[field][part];
            if (*number < MAX_PARAMETER)
                *number = *number * 10 + (*text - '0');
        }
    }
    return parameters;
}

/* Maps a Russian-layout code point to the US-layout character on the same key.
 * Returns KEY_CODE_NONE for other code points. */
static int map_russian_letter(int letter)
{
    constexpr int CYRILLIC_UPPER_A = 0x410;
    constexpr int CYRILLIC_LOWER_A = 0x430;
    constexpr int LETTER_COUNT = 32;
    static const char uppercase_keys[] = "F<DULT:PBQRKVYJGHCNEA{WXIO}SM\">Z";
    static const char lowercase_keys[] = "f,dult;pbqrkvyjghcnea[wxio]sm'.z";
    if (letter < CYRILLIC_UPPER_A || letter >= CYRILLIC_LOWER_A + LETTER_COUNT)
        return KEY_CODE_NONE;
    return letter < CYRILLIC_LOWER_A
               ? uppercase_keys[letter - CYRILLIC_UPPER_A]
               : lowercase_keys[letter - CYRILLIC_LOWER_A];
}

/* Returns the key code for the final byte of a CSI or SS3 sequence. */
static int lookup_final_byte(int letter)
{
    static const uint8_t codes[128] = {['A'] = ARROW_CODE(NORTH),
                                       ['B'] = ARROW_CODE(SOUTH),
                                       ['C'] = ARROW_CODE(EAST),
                                       ['D'] = ARROW_CODE(WEST),
                                       ['H'] = ARROW_CODE(NORTH_WEST),
                                       ['F'] = ARROW_CODE(SOUTH_WEST),
                                       ['E'] = '.',
                                       ['G'] = '.'};
    return codes[letter];
}

/* Returns the key code for "CSI number ~". */
static int lookup_tilde_key(int number)
{
    static const uint8_t codes[] = {
        [1] = ARROW_CODE(NORTH_WEST), [3] = KEY_CODE_ERASE,
        [4] = ARROW_CODE(SOUTH_WEST), [5] = ARROW_CODE(NORTH_EAST),
        [6] = ARROW_CODE(SOUTH_EAST), [7] = ARROW_CODE(NORTH_WEST),
        [8] = ARROW_CODE(SOUTH_WEST)};
    return number < COUNT_OF(codes) ? codes[number] : KEY_CODE_NONE;
}

static int lookup_kitty_keypad(int number)
{
    /* clang-format off */
    static const uint8_t codes[] = {
        '0', '1', '2', '3', '4', '5', '6', '7', '8', '9',
        '.', '/', '*', '-', '+', KEY_CODE_ENTER, '=', ',',
        ARROW_CODE(WEST), ARROW_CODE(EAST), ARROW_CODE(NORTH), ARROW_CODE(SOUTH),
        ARROW_CODE(NORTH_EAST), ARROW_CODE(SOUTH_EAST),
        ARROW_CODE(NORTH_WEST), ARROW_CODE(SOUTH_WEST), KEY_CODE_NONE, KEY_CODE_ERASE, '.'};
    /* clang-format on */
    const int index = number - KITTY_KEYPAD_BASE;
    return index >= 0 && index < COUNT_OF(codes) ? codes[index] : KEY_CODE_NONE;
}

/* Decodes "CSI code:shifted:base u", where base is the US-layout key. */
static int lookup_kitty_key(const int parts[3], bool has_shift)
{
    if (parts[0] >= KITTY_KEYPAD_BASE)
        return lookup_kitty_keypad(parts[0]);
    const int base_code = parts[0] < KEY_CODE_ARROW ? parts[0]
                          : parts[2] && parts[2] < KEY_CODE_ARROW
                              ? parts[2]
                              : map_russian_letter(parts[0]);
    if (has_shift && base_code >= 'a' && base_code <= 'z')
        return base_code - 'a' + 'A';
    return has_shift && parts[1] && parts[1] < KEY_CODE_ARROW ? parts[1]
                                                              : base_code;
}

static int get_modifiers(const struct csi_parameters *parameters)
{
    const int field = parameters->values[1][0];
    return field ? (field - 1) & ~MODIFIER_LOCK_MASK : 0;
}

/* Applies the second field: modifiers and event type. Modifiers can change
 * between press and release, so a release carries `key.id` but no character. */
static struct key_event apply_modifiers(const struct key_decoder *decoder,
                                        struct key_event key,
                                        const struct csi_parameters *parameters)
{
    const int modifiers = get_modifiers(parameters);
    const int event = parameters->values[1][1];
    if (event == KEY_ACTION_RELEASE)
        return (struct key_event){
            .code = KEY_CODE_RELEASE, .action = event, .id = key.id};
    if (event == KEY_ACTION_REPEAT)
        key.action = event;
    else if (decoder->reports_releases)
        key.action = KEY_ACTION_PRESS;
    if (!(modifiers & ~MODIFIER_SHIFT))
        return key;
    if (modifiers != MODIFIER_CTRL || key.code < 'a' || key.code > 'z')
        return no_key;
    key.code = CONTROL_CODE(key.code);
    return key;
}

/* column and row are 1-based. */
static struct key_event make_mouse_event(int buttons, int column, int row)
{
    constexpr int LEFT_BUTTON = 0;
    constexpr int LEFT_BUTTON_MOTION = 32;
    if ((buttons != LEFT_BUTTON && buttons != LEFT_BUTTON_MOTION) ||
        column < 1 || row < 1 || column > INT16_MAX || row > INT16_MAX)
        return no_key;
    return (struct key_event){.code = buttons == LEFT_BUTTON ? KEY_CODE_CLICK
                                                             : KEY_CODE_DRAG,
                              .position = point_make(column - 1, row - 1)};
}

/* Decodes a CSI sequence whose parameter text starts with one of "<=>?". */
static struct key_event
decode_private_csi(struct key_decoder *decoder, int final_byte,
                   const struct csi_parameters *parameters)
{
    if (decoder->text[0] == '<' && final_byte == 'M')
        return make_mouse_event(parameters->values[0][0],
                                parameters->values[1][0],
                                parameters->values[2][0]);
    if (decoder->text[0] != '?' || final_byte != 'u')
        return no_key;
    decoder->reports_releases =
        parameters->values[0][0] & KITTY_REPORT_EVENT_TYPES;
    return make_tap(KEY_CODE_KITTY_REPLY);
}

/* Decodes a CSI sequence that has no parameters. */
static struct key_event decode_bare_csi(struct key_decoder *decoder,
                                        int final_byte)
{
    if (final_byte == '[' || final_byte == 'M')
        decoder->state =
            final_byte == '[' ? DECODER_LAST_BYTE : DECODER_X10_MOUSE;
    if (final_byte >= 'a' && final_byte <= 'd') /* rxvt: Shift+arrow */
        return (struct key_event){.code =
                                      lookup_final_byte(final_byte - 'a' + 'A'),
                                  .has_shift = true};
    if (final_byte == 'O')
        return make_tap(KEY_CODE_FOCUS_OUT);
    const int code = lookup_final_byte(final_byte);
    return apply_modifiers(decoder,
                           (struct key_event){.code = code, .id = -code},
                           &(struct csi_parameters){});
}

static struct key_event decode_csi(struct key_decoder *decoder, int final_byte)
{
    const struct csi_parameters parameters = parse_parameters(decoder->text);
    const int first_parameter = parameters.values[0][0];
    if (!decoder->length)
        return decode_bare_csi(decoder, final_byte);
    if (decoder->text[0] >= '<')
        return decode_private_csi(decoder, final_byte, &parameters);
    if (final_byte == 'n')
        return make_tap(first_parameter == 0 ? KEY_CODE_STATUS_REPLY
                                             : KEY_CODE_NONE);
    if (final_byte == '~' &&
        (first_parameter == PASTE_BEGIN || first_parameter == PASTE_END))
        decoder->is_pasting = first_parameter == PASTE_BEGIN;
    if (final_byte == '$') /* rxvt sends this in place of '~' with Shift */
        return (struct key_event){.code = lookup_tilde_key(first_parameter),
                                  .has_shift = true};
    const bool has_shift = get_modifiers(&parameters) & MODIFIER_SHIFT;
    const int code =
        final_byte == 'u' ? lookup_kitty_key(parameters.values[0], has_shift)
        : final_byte != '~'
            ? (first_parameter <= 1 ? lookup_final_byte(final_byte) : 0)
        : first_parameter < KITTY_KEYPAD_BASE
            ? lookup_tilde_key(first_parameter)
            : lookup_kitty_keypad(first_parameter);
    const bool is_character =
        final_byte == 'u' && first_parameter < KITTY_KEYPAD_BASE;
    /* Negative ids cannot collide with kitty's key numbers. */
    return apply_modifiers(
        decoder,
        (struct key_event){.code = code,
                           .id = final_byte == 'u' ? first_parameter : -code,
                           .has_shift = has_shift && !is_character},
        &parameters);
}

/* In application mode, the keypad sends SS3 and its character code plus 64. */
static struct key_event decode_ss3(const struct key_decoder *decoder,
                                   int final_byte)
{
    const struct csi_parameters parameters = parse_parameters(decoder->text);
    if (final_byte == 'l') /* VT100 keypad comma, which is the PC plus key */
        return make_tap('+');
    const bool is_keypad =
        final_byte == 'M' || (final_byte >= 'j' && final_byte <= 'y');
    return (struct key_event){
        .code = is_keypad ? final_byte - 64 : lookup_final_byte(final_byte),
        .has_shift = parameters.values[0][0] == 1 + MODIFIER_SHIFT ||
                     get_modifiers(&parameters) == MODIFIER_SHIFT};
}

/* Appends byte to decoder->text. Returns false if the buffer is full. */
static bool append_byte(struct key_decoder *decoder, unsigned char byte)
{
    if (decoder->length == DECODER_TEXT_SIZE - 1)
        return false;
    decoder->text[decoder->length++] = (char)byte;
    decoder->text[decoder->length] = '\0';
    return true;
}

static struct key_event enter_state(struct key_decoder *decoder, int state)
{
    decoder->state = state;
    decoder->length = 0;
    decoder->text[0] = '\0';
    return no_key;
}

static struct key_event handle_ground_byte(struct key_decoder *decoder,
                                           unsigned char byte)
{
    enter_state(decoder, DECODER_GROUND);
    if (byte == 0xd0 || byte == 0xd1) {
        decoder->state = DECODER_CYRILLIC;
        append_byte(decoder, byte);
    }
    return make_tap(byte == '\n'            ? KEY_CODE_ENTER
                    : byte == '\b'          ? KEY_CODE_ERASE
                    : byte < KEY_CODE_ARROW ? byte
                                            : KEY_CODE_NONE);
}

static struct key_event handle_escape_byte(struct key_decoder *decoder,
                                           unsigned char byte)
{
    if (byte == '[' || byte == 'O')
        return enter_state(decoder, byte == '[' ? DECODER_CSI : DECODER_SS3);
    if (decoder->state == DECODER_LATE_ESCAPE)
        return handle_ground_byte(decoder, byte);
    return enter_state(decoder, byte && strchr("]PX^_", byte) ? DECODER_STRING
                                                              : DECODER_GROUND);
}

static struct key_event handle_sequence_byte(struct key_decoder *decoder,
                                             unsigned char byte)
{
    /* '$' is a final byte for rxvt keys and an intermediate byte in reports. */
    const bool is_rxvt_final = byte == '$' && decoder->length <= 2;
    if (byte >= ' ' && byte < '@' && !is_rxvt_final) {
        append_byte(decoder, byte);
        return no_key;
    }
    const int state = decoder->state;
    decoder->state = DECODER_GROUND;
    if ((byte < '@' && !is_rxvt_final) || byte > '~' ||
        decoder->length == DECODER_TEXT_SIZE - 1)
        return no_key;
    return state == DECODER_CSI ? decode_csi(decoder, byte)
                                : decode_ss3(decoder, byte);
}

static struct key_event handle_x10_mouse_byte(struct key_decoder *decoder,
                                              unsigned char byte)
{
    const unsigned char *bytes = (const unsigned char *)decoder->text;
    append_byte(decoder, byte);
    if (decoder->length < 3)
        return no_key;
    decoder->state = DECODER_GROUND;
    return make_mouse_event(bytes[0] - ' ', bytes[1] - ' ', bytes[2] - ' ');
}

static struct key_event handle_cyrillic_byte(struct key_decoder *decoder,
                                             unsigned char byte)
{
    if ((byte & 0xc0) != 0x80)
        return handle_ground_byte(decoder, byte);
    decoder->state = DECODER_GROUND;
    return make_tap(
        map_russian_letter((decoder->text[0] & 0x1f) << 6 | (byte & 0x3f)));
}

static struct key_event decode_byte(struct key_decoder *decoder,
                                    unsigned char byte)
{
    if (byte == KEY_CODE_ESCAPE) {
        const bool is_second_escape = decoder->state == DECODER_ESCAPE;
        enter_state(decoder, DECODER_ESCAPE);
        return is_second_escape ? make_tap(KEY_CODE_ESCAPE) : no_key;
    }
    switch (decoder->state) {
    case DECODER_ESCAPE:
    case DECODER_LATE_ESCAPE:
        return handle_escape_byte(decoder, byte);
    case DECODER_CSI:
    case DECODER_SS3:
        return handle_sequence_byte(decoder, byte);
    case DECODER_STRING:
        return enter_state(decoder,
                           byte == '\a' ? DECODER_GROUND : DECODER_STRING);
    case DECODER_LAST_BYTE:
        return enter_state(decoder, DECODER_GROUND);
    case DECODER_X10_MOUSE:
        return handle_x10_mouse_byte(decoder, byte);
    case DECODER_CYRILLIC:
        return handle_cyrillic_byte(decoder, byte);
    default:
        return handle_ground_byte(decoder, byte);
    }
}

struct key_event key_decoder_feed_byte(struct key_decoder *decoder,
                                       unsigned char byte)
{
    const struct key_event key = decode_byte(decoder, byte);
    return decoder->is_pasting && key.code != KEY_CODE_STATUS_REPLY ? no_key
                                                                    : key;
}

int key_decoder_get_timeout_ms(const struct key_decoder *decoder)
{
    if (decoder->is_pasting)
        return PASTE_TIMEOUT_MS;
    if (decoder->state == DECODER_ESCAPE)
        return ESCAPE_TIMEOUT_MS;
    return decoder->state == DECODER_GROUND ? 0 : SEQUENCE_TIMEOUT_MS;
}

struct key_event key_decoder_handle_timeout(struct key_decoder *decoder)
{
    const bool is_lone_escape =
        decoder->state == DECODER_ESCAPE && !decoder->is_pasting;
    decoder->is_pasting = false;
    enter_state(decoder, is_lone_escape ? DECODER_LATE_ESCAPE : DECODER_GROUND);
    return is_lone_escape ? make_tap(KEY_CODE_ESCAPE) : no_key;
}

int key_get_heading(const struct key_event *key)
{
    static const char *const letters[HEADING_COUNT] = {
        [EAST] = "dDlL6",     [NORTH_EAST] = "uU9", [NORTH] = "wWkK8",
        [NORTH_WEST] = "yY7", [WEST] = "aAhH4",     [SOUTH_WEST] = "bB1",
        [SOUTH] = "sSjJ2",    [SOUTH_EAST] = "nN3"};
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        if (key->code == ARROW_CODE(heading) ||
            (key->code > 0 && key->code < KEY_CODE_ARROW &&
             strchr(letters[heading], key->code)))
            return heading;
    return HEADING_NONE;
}

bool key_is_shifted(const struct key_event *key)
{
    return key->has_shift || key_is_uppercase(key);
}
