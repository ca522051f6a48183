#include <stdlib.h>

#include "content/cartridge_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_name(void *context, const char *name, bool is_folder) {
    (void)context, (void)is_folder;
    if (!name[0] || strpbrk(name, "/\\") || strcmp(name, "..") == 0) abort();
}

// All that a cartridge which passes holds can be read, and is not native code unless it says so.
static void open_and_read(tk_text *zip) {
    tk_cartridge_file *file = tk_cartridge_file_open(zip, "fuzz.takt");
    bool passes = file && tk_cartridge_file_verify(file, "fuzz.takt") == TAKT_OK;
    for (int32_t i = 0; passes && i < file->zip.entries.count; i++) {
        void *bytes = NULL;
        size_t size = 0;
        if (tk_cartridge_file_read(file, file->zip.entries.items[i].path, &bytes, &size) != TAKT_OK) abort();
        if (file->manifest.code == TK_CODE_LUA && tk_is_native_code((takt_bytes){bytes, size})) abort();
        free(bytes);
    }
    if (passes) tk_cartridge_file_list(file, "", check_name, NULL);
    if (passes) tk_cartridge_file_list(file, "art", check_name, NULL);
    tk_cartridge_file_close(file);
}

// The bytes are taken both as a cartridge and, since no change would pass its checksum, as the manifest inside one.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tk_text zip = {0};
    if (!size || !tk_text_append(&zip, (const char *)bytes, size)) return 0;
    open_and_read(&zip);
    tk_zip_file files[] = {{TK_CARTRIDGE_MANIFEST, {(const char *)bytes, size}}, {"art/a.txt", {"", 0}}};
    if (tk_zip_write(files, 2, &zip) != TAKT_OK) abort();
    open_and_read(&zip);
    return 0;
}
