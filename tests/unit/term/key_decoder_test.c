/* Unit tests of the key decoder. */
#include "term/key_decoder.h"

#include "base/alloc.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define KITTY_REPLY "\033[?15u"

/* A byte that simulates expiry of the decoder's timeout. */
#define TIMEOUT_MARKER "\377"

struct decode_case {
    const char *bytes, *expected;
};

static void print_key(FILE *stream, struct key_event key)
{
    static const char *const names[KEY_CODE_COUNT] = {
        [KEY_CODE_TAB] = "Tab",
        [KEY_CODE_ENTER] = "Enter",
        [KEY_CODE_ESCAPE] = "Esc",
        [KEY_CODE_ERASE] = "Erase",
        [KEY_CODE_ARROW] = "E",
        "NE",
        "N",
        "NW",
        "W",
        "SW",
        "S",
        "SE",
        [KEY_CODE_CLICK] = "click",
        [KEY_CODE_DRAG] = "drag",
        [KEY_CODE_FOCUS_OUT] = "blur",
        [KEY_CODE_STATUS_REPLY] = "status",
        [KEY_CODE_KITTY_REPLY] = "kitty"};
    static const char *const action_suffixes[] = {"", ":down", ":repeat",
                                                  ":up"};
    if (key.code == KEY_CODE_NONE)
        return;
    if (key.code == KEY_CODE_RELEASE)
        fprintf(stream, "<%d>", key.id);
    else if (names[key.code])
        fprintf(stream, "<%s%s>", key_is_shifted(&key) ? "shift " : "",
                names[key.code]);
    else if (key.code < ' ')
        fprintf(stream, "^%c", key.code + '@');
    else
        fprintf(stream, key.has_shift ? "<shift %c>" : "%c", key.code);
    if (key.code == KEY_CODE_CLICK || key.code == KEY_CODE_DRAG)
        fprintf(stream, "%d,%d", key.position.x, key.position.y);
    fputs(action_suffixes[key.action], stream);
}

static void assert_cases_decode(const struct decode_case *cases, int count)
{
    for (int i = 0; i < count; i++) {
        struct key_decoder decoder = {};
        char text[200] = "";
        FILE *stream = fmemopen(text, sizeof text, "w");
        for (const char *byte = cases[i].bytes; *byte; byte++)
            print_key(stream, *byte == *TIMEOUT_MARKER
                                  ? key_decoder_handle_timeout(&decoder)
                                  : key_decoder_feed_byte(
                                        &decoder, (unsigned char)*byte));
        fclose(stream);
        assert_string_equal(text, cases[i].expected);
        assert_int_equal(key_decoder_get_timeout_ms(&decoder), 0);
    }
}

static void test_decodes_ordinary_keys(void **)
{
    static const struct decode_case cases[] = {
        {"aW ?.", "aW ?."},
        {"\t\r\n\b\177\f", "<Tab><Enter><Enter><Erase><Erase>^L"},
        {"\033[A\033[B\033[C\033[D", "<N><S><E><W>"},
        {"\033OA\033OB\033OC\033OD", "<N><S><E><W>"},
        {"\033[1;2A\033O2B\033O1;2C\033[d",
         "<shift N><shift S><shift E><shift W>"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_decodes_keypad_keys(void **)
{
    static const struct decode_case cases[] = {
        {"\033[H\033[F\033[5~\033[6~\033[E", "<NW><SW><NE><SE>."},
        {"\033OH\033OF\033OE", "<NW><SW>."},
        {"\033[1~\033[4~\033[G\033[7~\033[8~", "<NW><SW>.<NW><SW>"},
        {"\033Oq\033Or\033Os\033Ot\033Ou\033Ov\033Ow\033Ox\033Oy", "123456789"},
        {"\033OM\033Ok\033Ol\033Om\033On", "<Enter>++-."},
        {"\033[7$\033[8$\033[5$\033[6$",
         "<shift NW><shift SW><shift NE><shift SE>"},
        {"\033O2v", "<shift 6>"},
        {KITTY_REPLY "\033[57405;130u\033[57405;129u",
         "<kitty><shift 6>:down6:down"},
        /* AZERTY needs Shift for the digits of the top row. */
        {KITTY_REPLY "\033[45:54:54;2u", "<kitty>6:down"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_decodes_russian_layout(void **)
{
    static const struct decode_case cases[] = {
        {"йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"},
        {"ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "QWERTYUIOPASDFGHJKLZXCVBNM"},
        {"бюБЮ", ",.<>"},
        {"é€😀ё\320w", "w"},
        {KITTY_REPLY "\033[1094::119u\033[1094:1062:119;2u\033[1094;1:3u",
         "<kitty>w:downW:down<1094>:up"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_decodes_lone_and_split_escape(void **)
{
    static const struct decode_case cases[] = {
        {"\033" TIMEOUT_MARKER "d", "<Esc>d"},
        {"\033" TIMEOUT_MARKER "OA", "<Esc><N>"},
        {"\033" TIMEOUT_MARKER "[D", "<Esc><W>"},
        {"\033" TIMEOUT_MARKER TIMEOUT_MARKER "OA", "<Esc>OA"},
        {"\033\033[A", "<Esc><N>"},
        {"\033[1;" TIMEOUT_MARKER "d", "d"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));

    struct key_decoder decoder = {};
    key_decoder_feed_byte(&decoder, '\033');
    assert_in_range(key_decoder_get_timeout_ms(&decoder), 1, 25);
}

static void test_discards_unknown_sequences(void **)
{
    static const struct decode_case cases[] = {
        {"\033[15~\033OP\033[[A\033[2$\033[Z\033[1;5Ax", "x"},
        {"\033d\033[?62;1c\033[12;40R\033[?1;2$y\033[99;99Dx", "x"},
        {"\033]11;rgb:dada/0/0\a\033P>|was\033\\x", "x"},
        {"\033[1111111111111111111111111111111111111111111111111111111Dx", "x"},
        {"\033[200~wasd\033[Aqq\033[0n\033[201~x", "<status>x"},
        {"\033[200~wasd" TIMEOUT_MARKER "x", "x"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_decodes_kitty_protocol(void **)
{
    static const struct decode_case cases[] = {
        {"\033[?0u\033[A\033[?1u\033[27u", "<kitty><N><kitty><Esc>"},
        {KITTY_REPLY "\033[119u\033[119;1:2u\033[119;1:3u",
         "<kitty>w:downw:repeat<119>:up"},
        {KITTY_REPLY "\033[A\033[1;1:3A\033[5;1:3~",
         "<kitty><N>:down<-130>:up<-129>:up"},
        {KITTY_REPLY "\033[119;65u\033[119;129u", "<kitty>w:downw:down"},
        {KITTY_REPLY "\033[47:63;2u\033[99;5u\033[100;3u\033[100;5:3u",
         "<kitty>?:down^C:down<100>:up"},
        {KITTY_REPLY
         "\033[57400u\033[57419u\033[57414u\033[57441;2u\033[57427~",
         "<kitty>1:down<N>:down<Enter>:down.:down"},
        {"\033[O\033[I", "<blur>"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_decodes_mouse_reports(void **)
{
    static const struct decode_case cases[] = {
        {"\033[<0;5;7M\033[<32;300;2M\033[<0;5;7m", "<click>4,6<drag>299,1"},
        {"\033[<2;5;7M\033[<64;5;7M\033[<0;99999;1M", ""},
        {"\033[M %'\033[M#ad", "<click>4,6"},
    };
    assert_cases_decode(cases, COUNT_OF(cases));
}

static void test_direction_keys_map_to_headings(void **)
{
    static const char *const direction_keys[] = {"lukyhbjn", "LUKYHBJN",
                                                 "69874123", "d?w?a?s?"};
    for (int i = 0; i < COUNT_OF(direction_keys); i++)
        for (int heading = 0; heading < HEADING_COUNT; heading++)
            assert_int_equal(
                key_get_heading(
                    &(struct key_event){.code = direction_keys[i][heading]}),
                direction_keys[i][heading] == '?' ? HEADING_NONE : heading);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_decodes_ordinary_keys),
        cmocka_unit_test(test_decodes_keypad_keys),
        cmocka_unit_test(test_decodes_russian_layout),
        cmocka_unit_test(test_decodes_lone_and_split_escape),
        cmocka_unit_test(test_discards_unknown_sequences),
        cmocka_unit_test(test_decodes_kitty_protocol),
        cmocka_unit_test(test_decodes_mouse_reports),
        cmocka_unit_test(test_direction_keys_map_to_headings),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
