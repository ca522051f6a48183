// Writing a zip. Every date is the format's first day, and nothing else of the machine gets in.
#include "base/error.h"
#include "content/deflate.h"
#include "content/zip.h"

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8,
    NAMES_ARE_UTF8 = 1 << 11,
    FIRST_DAY = 1 << 5 | 1, // of January 1980
};

typedef struct writer {
    tk_text *zip, directory, packed;
    uint64_t total;
} writer;

static void put(char *at, int size, uint64_t number) {
    for (int i = 0; i < size; i++) at[i] = (char)(number >> 8 * i);
}

static int compare_files(const void *a, const void *b) {
    return tk_zip_compare_paths(((const tk_zip_file *)a)->path, ((const tk_zip_file *)b)->path);
}

static takt_result write_file(writer *self, const tk_zip_file *file) {
    tk_span bytes = {(const uint8_t *)file->bytes.data, (uint32_t)file->bytes.size};
    self->packed.count = 0;
    if (bytes.size && !tk_deflate(bytes, &self->packed)) return tk_out_of_memory();
    bool deflated = (uint32_t)self->packed.count < bytes.size;
    takt_bytes body = deflated ? (takt_bytes){self->packed.items, (size_t)self->packed.count} : file->bytes;
    size_t length = strlen(file->path);

    char local[TK_ZIP_LOCAL_SIZE] = "PK\3\4", central[TK_ZIP_CENTRAL_SIZE] = "PK\1\2";
    put(local + 4, 2, VERSION);
    put(local + 6, 2, NAMES_ARE_UTF8);
    put(local + 8, 2, deflated ? TK_ZIP_DEFLATED : 0);
    put(local + 12, 2, FIRST_DAY);
    put(local + 14, 4, tk_crc32(bytes));
    put(local + 18, 4, body.size);
    put(local + 22, 4, bytes.size);
    put(local + 26, 2, length);
    put(central + 4, 2, MADE_ON_UNIX | VERSION);
    memcpy(central + 6, local + 4, TK_ZIP_LOCAL_SIZE - 4);
    put(central + 40, 2, file->executable ? 0100755 : 0100644);
    put(central + 42, 4, (uint64_t)self->zip->count);

    bool written = tk_text_append(self->zip, local, sizeof local) && tk_text_append(self->zip, file->path, length) &&
                   (!body.size || tk_text_append(self->zip, body.data, body.size)) &&
                   tk_text_append(&self->directory, central, sizeof central) &&
                   tk_text_append(&self->directory, file->path, length);
    return written ? TAKT_OK : tk_out_of_memory();
}

static takt_result write_end(writer *self, int32_t count) {
    tk_text *zip = self->zip;
    char end[TK_ZIP_END_SIZE] = "PK\5\6", seal[TK_ZIP_SEAL_SIZE + 1];
    put(end + 8, 2, (uint64_t)count);
    put(end + 10, 2, (uint64_t)count);
    put(end + 12, 4, (uint64_t)self->directory.count);
    put(end + 16, 4, (uint64_t)zip->count);
    put(end + 20, 2, TK_ZIP_SEAL_SIZE);
    if ((count && !tk_text_append(zip, self->directory.items, (size_t)self->directory.count)) ||
        !tk_text_append(zip, end, sizeof end))
        return tk_out_of_memory();
    tk_zip_seal((tk_span){(const uint8_t *)zip->items, (uint32_t)zip->count}, seal);
    if (!tk_text_append(zip, seal, TK_ZIP_SEAL_SIZE)) return tk_out_of_memory();
    if (zip->count <= TK_ZIP_MAX_BYTES) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "the zip is larger than the limit of %d MB", TK_ZIP_MAX_BYTES >> 20);
}

static takt_result write_all(writer *self, const tk_zip_file *files, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        TK_TRY(tk_zip_check_path(files[i].path, i ? files[i - 1].path : NULL));
        TK_TRY(tk_zip_check_size(files[i].path, files[i].bytes.size, &self->total));
    }
    for (int32_t i = 0; i < count; i++) TK_TRY(write_file(self, &files[i]));
    return write_end(self, count);
}

takt_result tk_zip_sort(tk_zip_file *files, int32_t count) {
    return tk_sort(files, count, sizeof *files, compare_files) ? TAKT_OK : tk_out_of_memory();
}

takt_result tk_zip_write(tk_zip_file *files, int32_t count, tk_text *zip) {
    TK_TRY(tk_zip_check_count(count));
    TK_TRY(tk_zip_sort(files, count));
    writer self = {zip};
    takt_result result = write_all(&self, files, count);
    tk_array_free(NULL, &self.directory);
    tk_array_free(NULL, &self.packed);
    return result;
}
