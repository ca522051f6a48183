// Reads the COFF symbol table that mingw's linker leaves at the end of a library.
#include "platform/symbols.h"

#include "base/error.h"
#include "platform/windows/library.h"

enum {
    MAX_BYTES = 1 << 30
};

// A short name lies in its field with no room for an end, so it is ended in place, over a value that has been read.
static const char *name_in(tk_text *file, size_t strings, char *field, size_t size) {
    DWORD place[2];
    memcpy(place, field, sizeof place);
    if (!place[0]) return strings + place[1] < (size_t)file->count ? file->items + strings + place[1] : "";
    field[size] = 0;
    return field;
}

takt_result tk_symbols_read(tk_symbols *symbols, tk_library *library, const char *path) {
    tk_text *file = &symbols->file;
    TK_TRY(tk_file_read(path, MAX_BYTES, file));
    const IMAGE_DOS_HEADER *image = (const void *)library->module; // whose headers the system has checked
    IMAGE_NT_HEADERS *headers = (void *)((char *)library->module + image->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    symbols->begin = (uintptr_t)image;
    symbols->end = symbols->begin + headers->OptionalHeader.SizeOfImage;
    size_t table = headers->FileHeader.PointerToSymbolTable;
    size_t strings = table + (size_t)headers->FileHeader.NumberOfSymbols * IMAGE_SIZEOF_SYMBOL;
    if (strings > (size_t)file->count) return takt_error_set(TAKT_ERROR_FORMAT, "%s: its symbols cannot be read", path);

    const char *source = "";
    IMAGE_SYMBOL entry;
    for (size_t at = table, next; at < strings; at = next) {
        memcpy(&entry, file->items + at, IMAGE_SIZEOF_SYMBOL);
        next = at + IMAGE_SIZEOF_SYMBOL * (1 + (size_t)entry.NumberOfAuxSymbols);
        if (entry.StorageClass == IMAGE_SYM_CLASS_FILE && entry.NumberOfAuxSymbols && next <= strings)
            source = name_in(file, strings, file->items + at + IMAGE_SIZEOF_SYMBOL, IMAGE_SIZEOF_SYMBOL - 1);
        if (entry.SectionNumber < 1 || entry.SectionNumber > headers->FileHeader.NumberOfSections) continue;
        tk_symbol symbol = {
            .name = name_in(file, strings, file->items + at, IMAGE_SIZEOF_SHORT_NAME),
            .source = entry.StorageClass == IMAGE_SYM_CLASS_STATIC ? source : "",
            .address = symbols->begin + sections[entry.SectionNumber - 1].VirtualAddress + entry.Value,
            .is_function = ISFCN(entry.Type),
        };
        if (symbol.name[0] != '.' && !tk_array_push(NULL, &symbols->list, symbol)) return tk_out_of_memory();
    }
    return TAKT_OK;
}
