// The tree of parents and children.
#include "ecs/ecs.h"

static bool is_below(const takt_ecs *ecs, uint32_t link, uint32_t ancestor) {
    const tk_family *top = tk_ecs_family(ecs, ancestor);
    if (!top || !top->first_child) return link == ancestor + 1;
    while (link && link != ancestor + 1) {
        const tk_family *family = tk_ecs_family(ecs, link - 1);
        link = family ? family->parent : 0;
    }
    return link;
}

static takt_result join_tree(takt_ecs *ecs, uint32_t index) {
    return tk_ecs_family(ecs, index) ? TAKT_OK : tk_ecs_add(ecs, &ecs->family, index, &(tk_family){0});
}

void tk_ecs_detach(takt_ecs *ecs, uint32_t index) {
    tk_family *family = tk_ecs_family(ecs, index);
    if (!family || !family->parent) return;
    tk_family *parent = tk_ecs_family(ecs, family->parent - 1);
    *(family->previous ? &tk_ecs_family(ecs, family->previous - 1)->next : &parent->first_child) = family->next;
    *(family->next ? &tk_ecs_family(ecs, family->next - 1)->previous : &parent->last_child) = family->previous;
    family->parent = family->previous = family->next = 0;
}

takt_result tk_ecs_set_parent(takt_ecs *ecs, uint32_t index, uint32_t parent) {
    if (is_below(ecs, parent, index))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "an entity's parent cannot be itself or its own descendant; "
                                                   "detach the descendant first");
    if (parent) {
        TK_TRY(join_tree(ecs, parent - 1));
        TK_TRY(join_tree(ecs, index));
    }
    tk_ecs_detach(ecs, index);
    // Whatever is relative to the parent has changed.
    for (int32_t i = 0; i < ecs->tables.count; i++)
        if (ecs->tables.items[i].tracks_changes) tk_table_edit(ecs->heap, &ecs->tables.items[i], index);
    if (!parent) return TAKT_OK;
    tk_family *family = tk_ecs_family(ecs, index), *above = tk_ecs_family(ecs, parent - 1);
    family->parent = parent;
    family->previous = above->last_child;
    *(above->last_child ? &tk_ecs_family(ecs, above->last_child - 1)->next : &above->first_child) = index + 1;
    above->last_child = index + 1;
    return TAKT_OK;
}

uint32_t tk_ecs_next_in_subtree(const takt_ecs *ecs, uint32_t root, uint32_t index, bool descend) {
    const tk_family *family = tk_ecs_family(ecs, index);
    if (!family) return 0;
    if (descend && family->first_child) return family->first_child;
    while (index != root) {
        if (family->next) return family->next;
        index = family->parent - 1;
        family = tk_ecs_family(ecs, index);
    }
    return 0;
}
