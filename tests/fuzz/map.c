/* Fuzz target for the map importer. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_level((const char *)data, size);
    return 0;
}
