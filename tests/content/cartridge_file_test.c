#include "content/cartridge_file.h"

#include <stdlib.h>

#include "support/test.h"

static const tk_manifest manifest = {"A \"game\"\n\\", "not UTF-8: \xE9", "1.0", TK_CODE_LUA};

static tk_text small_cartridge(void) {
    static const char script[] = "print('again') print('again') print('again') print('again')";
    const tk_zip_file files[] = {{"main.lua", {script, sizeof script - 1}},
                                 {"art/b/c.txt", {"c", 1}},
                                 {"art/a", {"", 0}},
                                 {"art.txt", {"x", 1}}};
    tk_text zip = {0};
    assert_int_equal(tk_cartridge_file_write(&manifest, files, 4, NULL, 0, &zip), TAKT_OK);
    return zip;
}

static bool passes(const char *bytes, int32_t size) {
    tk_text copy = {0};
    assert_true(tk_text_append(&copy, bytes, (size_t)size));
    tk_cartridge_file *file = tk_cartridge_file_open(&copy, "a.takt");
    bool passed = file && tk_cartridge_file_verify(file, "a.takt") == TAKT_OK;
    tk_cartridge_file_close(file);
    return passed;
}

TEST(every_cut_and_every_changed_bit_is_refused) {
    tk_text zip = small_cartridge();
    assert_true(passes(zip.items, zip.count));
    for (int32_t size = 0; size < zip.count; size++) assert_false(passes(zip.items, size));
    for (int32_t bit = 0; bit < zip.count * 8; bit++) {
        ((uint8_t *)zip.items)[bit / 8] ^= 1 << bit % 8;
        assert_false(passes(zip.items, zip.count));
        ((uint8_t *)zip.items)[bit / 8] ^= 1 << bit % 8;
    }
    tk_array_free(NULL, &zip);
}

static void note_name(void *context, const char *name, bool is_folder) {
    tk_text_format(context, "%s%s ", name, is_folder ? "/" : "");
}

TEST(a_folder_lists_each_name_once_and_the_manifest_keeps_its_text) {
    tk_text zip = small_cartridge(), names = {0};
    tk_cartridge_file *file = tk_cartridge_file_open(&zip, "a.takt");
    tk_cartridge_file_list(file, "", note_name, &names);
    tk_cartridge_file_list(file, "art", note_name, &names);
    assert_string_equal(names.items, "art/ art.txt main.lua a b/ ");
    assert_string_equal(file->manifest.name, manifest.name);
    tk_array_free(NULL, &names);
    tk_cartridge_file_close(file);
}

TEST(bytes_of_any_length_and_redundancy_come_back) {
    static char bytes[70000];
    uint64_t random = 1;
    for (uint32_t round = 0; round < 300; round++) {
        size_t size = round % 100 == 99 ? sizeof bytes : round;
        for (size_t i = 0; i < size; i++) {
            random = random * 6364136223846793005U + 1;
            bytes[i] = (char)((random >> 40) % (1U << round % 9));
        }
        tk_text written = {0};
        tk_zip zip;
        assert_int_equal(tk_zip_write(&(tk_zip_file){"a", {bytes, size}}, 1, &written), TAKT_OK);
        assert_int_equal(tk_zip_open(&zip, (tk_span){(uint8_t *)written.items, (uint32_t)written.count}), TAKT_OK);
        char *unpacked = tk_zip_unpack(&zip, tk_zip_find(&zip, "a"));
        assert_non_null(unpacked);
        assert_memory_equal(unpacked, bytes, size);
        free(unpacked);
        tk_zip_close(&zip);
        tk_array_free(NULL, &written);
    }
}

TEST(the_order_of_the_files_leaves_no_trace) {
    const tk_zip_file files[] = {{"b", {"1", 1}}, {"a/z", {"2", 1}}, {"b", {"1", 1}}};
    tk_text first = {0}, second = {0};
    assert_int_equal(tk_cartridge_file_write(&manifest, files, 2, NULL, 0, &first), TAKT_OK);
    assert_int_equal(tk_cartridge_file_write(&manifest, files + 1, 2, NULL, 0, &second), TAKT_OK);
    assert_int_equal(first.count, second.count);
    assert_memory_equal(first.items, second.items, (size_t)first.count);
    tk_array_free(NULL, &first);
    tk_array_free(NULL, &second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_and_every_changed_bit_is_refused),
        cmocka_unit_test(a_folder_lists_each_name_once_and_the_manifest_keeps_its_text),
        cmocka_unit_test(bytes_of_any_length_and_redundancy_come_back),
        cmocka_unit_test(the_order_of_the_files_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
