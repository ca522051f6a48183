#include <stdlib.h>

#include "content/save_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The bytes are taken both as a file and, since no change would pass its checksum, as the table inside one.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    takt_packed_save save = {{(const char *)bytes, size}, 1};
    tk_save_file_parse(save.table);
    char *file = size ? malloc(tk_save_file_size(save)) : NULL;
    if (!file) return 0;
    tk_save_file_encode(file, save);
    bool is_accepted = !tk_save_file_parse((takt_bytes){file, tk_save_file_size(save)}).fault;
    if (is_accepted != tk_packed_is_table(save.table)) abort();
    free(file);
    return 0;
}
