/* The libFuzzer entry point and helpers shared by the fuzz targets. See
 * README. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Loads `text` as a level or a campaign. If it is valid, checks, runs,
 * serializes and reloads it, and aborts unless the copy and the original then
 * run to the same hash. */
void fuzz_level(const char *text, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

#endif
