/* Fuzz target for the key decoder. The byte 0xfe simulates a timeout. */
#include "fuzz.h"

#include "term/key_decoder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct key_decoder decoder = {};
    for (size_t i = 0; i < size; i++) {
        const struct key_event key =
            data[i] == 0xfe && key_decoder_get_timeout_ms(&decoder)
                ? key_decoder_handle_timeout(&decoder)
                : key_decoder_feed_byte(&decoder, data[i]);
        const int heading = key_get_heading(&key);
        REQUIRE(key.code >= 0 && key.code < KEY_CODE_COUNT);
        REQUIRE(heading >= 0 && heading <= HEADING_NONE);
        REQUIRE(key.action >= KEY_ACTION_TAP &&
                key.action <= KEY_ACTION_RELEASE);
    }
    return 0;
}
