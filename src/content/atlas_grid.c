// Atlases that are an image cut into equal cells.

#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/content.h"
#include "content/path.h"

// Reads `mark` and a number, and moves past them only if both are there.
static bool read_field(const char **at, const char *end, char mark, int32_t *number) {
    if (*at == end || **at != mark) return false;
    const char *digit = *at + 1;
    for (*number = 0; digit < end && *digit >= '0' && *digit <= '9' && *number < 100000000; digit++)
        *number = *number * 10 + (*digit - '0');
    if (digit == *at + 1) return false;
    *at = digit;
    return true;
}

size_t tk_grid_parse(const char *path, size_t length, takt_grid_desc *grid) {
    const char *end = path + length, *colon = end;
    while (colon > path && *--colon != ':') continue;
    const char *at = colon;
    *grid = (takt_grid_desc){sizeof *grid};
    if (!read_field(&at, end, ':', &grid->cell_width) || !read_field(&at, end, 'x', &grid->cell_height)) return length;
    if (read_field(&at, end, '+', &grid->margin)) read_field(&at, end, '+', &grid->spacing);
    return at == end ? (size_t)(colon - path) : length;
}

static int32_t cells_across(int32_t side, int32_t cell, takt_grid_desc grid) {
    int64_t room = (int64_t)side - grid.margin + grid.spacing;
    return room < 0 ? 0 : (int32_t)(room / ((int64_t)cell + grid.spacing));
}

static takt_result draft_cells(const tk_asset *image, takt_grid_desc grid, const char *path, tk_atlas_draft *draft) {
    const tk_page *page = image->region.page;
    if (grid.cell_width < 1 || grid.cell_height < 1 || grid.margin < 0 || grid.spacing < 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT,
                              "%s: a grid's cells must be at least 1 pixel, and its margin and spacing at least 0",
                              path);
    int32_t columns = cells_across(page->width, grid.cell_width, grid);
    int32_t count = columns * cells_across(page->height, grid.cell_height, grid);
    if (count == 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: no cell fits in the image, which is %d by %d pixels", path,
                              page->width, page->height);
    if (count > TK_ATLAS_MAX_REGIONS)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: the grid has %d cells; the limit is %d", path, count,
                              TK_ATLAS_MAX_REGIONS);
    if (!tk_array_reserve(NULL, &draft->frames, count)) return tk_out_of_memory();
    for (int32_t i = 0; i < count; i++) {
        int32_t column = i % columns, row = i / columns;
        draft->frames.items[draft->frames.count++] = (tk_draft_frame){
            .page = image,
            .x = grid.margin + column * grid.cell_width + column * grid.spacing,
            .y = grid.margin + row * grid.cell_height + row * grid.spacing,
            .width = grid.cell_width,
            .height = grid.cell_height,
            .full_width = grid.cell_width,
            .full_height = grid.cell_height,
            .pivot = {0.5F, 0.5F},
        };
    }
    return TAKT_OK;
}

const tk_asset *tk_grid_cut(takt_content *content, const tk_asset *image, takt_grid_desc grid) {
    if (!tk_content_page(content, image->path)) return NULL;
    if (grid.cell_height == 0) grid.cell_height = grid.cell_width;
    char path[TK_PATH_SIZE + 64];
    int length = snprintf(path, sizeof path, "%s:%dx%d", image->path, grid.cell_width, grid.cell_height);
    if (grid.margin || grid.spacing)
        snprintf(path + length, sizeof path - (size_t)length, "+%d+%d", grid.margin, grid.spacing);
    const tk_asset *atlas = tk_content_asset(content, (takt_asset){tk_hash_text(path)});
    return atlas ? atlas : tk_grid_cut_again(content, image, grid, path);
}

const tk_asset *tk_grid_cut_again(takt_content *content, const tk_asset *image, takt_grid_desc grid, const char *path) {
    const tk_asset *atlas = NULL;
    tk_atlas_draft draft = {0};
    if (draft_cells(image, grid, path, &draft) == TAKT_OK) atlas = tk_atlas_add(content, path, &draft);
    tk_atlas_draft_free(&draft);
    return atlas;
}
