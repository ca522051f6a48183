#include "platform/symbols.h"

#include <dlfcn.h>
#include <link.h>

#include "base/error.h"
#include "platform/files.h"

enum {
    MAX_BYTES = 1 << 30
};

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Shdr) elf_section;
typedef ElfW(Sym) elf_symbol;

// Copies the `index`th of the items that start at `offset`. False if the file ends before it does.
static bool read_item(const tk_text *file, size_t offset, size_t index, void *item, size_t size) {
    size_t length = (size_t)file->count;
    if (offset > length || index >= (length - offset) / size) return false;
    memcpy(item, file->items + offset + index * size, size);
    return true;
}

static takt_result read_table(tk_symbols *symbols, const elf_section *table, size_t names) {
    const tk_text *file = &symbols->file;
    const char *source = "";
    elf_symbol entry;
    for (size_t i = 0; i < table->sh_size / sizeof entry && read_item(file, table->sh_offset, i, &entry, sizeof entry);
         i++) {
        if (names + entry.st_name >= (size_t)file->count) continue;
        const char *name = file->items + names + entry.st_name;
        int type = ELF32_ST_TYPE(entry.st_info);
        if (type == STT_FILE) source = name;
        if ((type != STT_FUNC && type != STT_OBJECT) || entry.st_shndx == SHN_UNDEF) continue;
        tk_symbol symbol = {name, ELF32_ST_BIND(entry.st_info) == STB_LOCAL ? source : "",
                            symbols->begin + entry.st_value, entry.st_size, type == STT_FUNC};
        if (!tk_array_push(NULL, &symbols->list, symbol)) return tk_out_of_memory();
    }
    return TAKT_OK;
}

takt_result tk_symbols_read(tk_symbols *symbols, tk_library *library, const char *path) {
    const tk_text *file = &symbols->file;
    TK_TRY(tk_file_read(path, MAX_BYTES, &symbols->file));
    struct link_map *loaded = NULL;
    elf_header header;
    if (dlinfo(library, RTLD_DI_LINKMAP, (void *)&loaded) != 0 || !read_item(file, 0, 0, &header, sizeof header))
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: its symbols cannot be read", path);
    symbols->begin = symbols->end = loaded->l_addr;
    elf_section section, names;
    for (size_t i = 0; i < header.e_shnum && read_item(file, header.e_shoff, i, &section, sizeof section); i++) {
        uintptr_t end = symbols->begin + section.sh_addr + section.sh_size;
        if (section.sh_flags & SHF_ALLOC && end > symbols->end) symbols->end = end;
        if (section.sh_type == SHT_SYMTAB && read_item(file, header.e_shoff, section.sh_link, &names, sizeof names))
            TK_TRY(read_table(symbols, &section, names.sh_offset));
    }
    return TAKT_OK;
}
