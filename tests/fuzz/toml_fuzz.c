#include <takt/data.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    takt_data_destroy(takt_data_parse_toml((const char *)bytes, size, "a.toml"));
    return 0;
}
