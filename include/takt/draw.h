/// Sprites, shapes and text: as components, which stay, and as immediate drawing, which lasts one frame.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// The lowest layer. Higher layers are drawn over lower ones, and within a layer newer things over older ones.
#define TAKT_MIN_LAYER (-32768)

/// The highest layer.
#define TAKT_MAX_LAYER 32767

/// The most points that a line or a polygon can have.
#define TAKT_MAX_POINTS 4096

/// A number for a descriptor that stays zero if it is zero, instead of asking for the default: `.alpha =
/// TAKT_EXACT(fade)`. It turns 0 into -0.
#define TAKT_EXACT(number) (-(0.0f - (float)(number)))

// clang-format off
/// An origin of 0, 0 for a descriptor.
#define TAKT_TOP_LEFT {-0.0f, -0.0f}
// clang-format on

/// How a color is mixed with what is beneath it.
typedef enum takt_blend {
    TAKT_BLEND_NORMAL,
    TAKT_BLEND_ADD,      ///< Adds light.
    TAKT_BLEND_MULTIPLY, ///< Darkens.
    TAKT_BLEND_SCREEN,   ///< Lightens, and never passes white.
} takt_blend;

/// Which space a thing is placed in.
typedef enum takt_pass {
    TAKT_PASS_WORLD,  ///< Seen through every camera.
    TAKT_PASS_SCREEN, ///< In canvas pixels, over the whole world.
} takt_pass;

/// How an image is scaled.
typedef enum takt_filter {
    TAKT_FILTER_CANVAS, ///< Nearest on a canvas whose scale is "pixel", and otherwise smooth.
    TAKT_FILTER_SMOOTH,
    TAKT_FILTER_NEAREST,
} takt_filter;

/// Where each line of a text sits within the widest.
typedef enum takt_align {
    TAKT_ALIGN_CENTER,
    TAKT_ALIGN_LEFT,
    TAKT_ALIGN_RIGHT,
} takt_align;

/// What a shape is.
typedef enum takt_shape_kind {
    TAKT_SHAPE_CIRCLE,
    TAKT_SHAPE_RECT,
    TAKT_SHAPE_LINE,    ///< Open, with round ends and joins. It has the outline's color, or else the fill's.
    TAKT_SHAPE_POLYGON, ///< Closed. It may be concave, and its edges must not cross.
} takt_shape_kind;

/// The component "sprite": an image, drawn at the entity's transform2d.
typedef struct takt_sprite {
    takt_asset image;   ///< An image or a region. With none, nothing is drawn.
    takt_color tint;    ///< Multiplies the image. Default: white.
    takt_vec2 origin;   ///< The point that sits at the position, as a fraction of the size. Default: {0.5, 0.5}.
    takt_vec2 size;     ///< In pixels. A part that is 0 is the image's own.
    float alpha;        ///< From 0, which hides it, to the default of 1.
    int32_t layer;      ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    takt_pass pass;     ///< Default: the world.
    takt_blend blend;   ///< Default: normal.
    takt_filter filter; ///< Default: the canvas's.
    bool flip_x;        ///< Mirrors left and right about the origin.
    bool flip_y;        ///< Mirrors top and bottom about the origin.
} takt_sprite;

/// The component "shape": an anti-aliased figure, drawn at the entity's transform2d.
typedef struct takt_shape {
    takt_list points;     ///< The takt_vec2 of a line or polygon, from the entity's position.
    takt_shape_kind kind; ///< Default: a circle.
    float radius;         ///< Of a circle, or of a rectangle's corners.
    takt_vec2 size;       ///< Of a rectangle.
    takt_vec2 origin;     ///< Of a circle or rectangle, as a fraction of its size. Default: {0.5, 0.5}.
    takt_color fill;      ///< Default: white.
    takt_color outline;   ///< Centered on the edge. Default: transparent.
    float outline_width;  ///< Also the width of a line. Default: 1.
    float alpha;          ///< From 0, which hides it, to the default of 1.
    int32_t layer;        ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    takt_pass pass;       ///< Default: the world.
    takt_blend blend;     ///< Default: normal.
} takt_shape;

/// The component "text", drawn at the entity's transform2d.
typedef struct takt_text {
    takt_asset font;   ///< Default: the built-in font.
    takt_string text;  ///< UTF-8.
    takt_color color;  ///< Default: white.
    takt_vec2 origin;  ///< The point that sits at the position, as a fraction of the size. Default: {0.5, 0.5}.
    float size;        ///< Pixels to the em. Default: 16.
    float wrap;        ///< The width at which lines break. With 0 they break only at newlines.
    float line_height; ///< A multiple of the font's own. Default: 1.
    takt_align align;  ///< Default: center.
    float alpha;       ///< From 0, which hides it, to the default of 1.
    int32_t layer;     ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    takt_pass pass;    ///< Default: the world.
    takt_blend blend;  ///< Default: normal.
} takt_text;

TAKT_API extern const takt_type takt_type_takt_sprite, takt_type_takt_shape, takt_type_takt_text;

/// An entity that has a sprite. It is null after a failure.
typedef struct takt_sprite_entity {
    takt_entity entity;
} takt_sprite_entity;

/// An entity that has a shape. It is null after a failure.
typedef struct takt_shape_entity {
    takt_entity entity;
} takt_shape_entity;

/// An entity that has a text. It is null after a failure.
typedef struct takt_text_entity {
    takt_entity entity;
} takt_text_entity;

// In the descriptors below, a number, vector or color that is all zeros asks for the default. See TAKT_EXACT.

/// A sprite to make or to draw.
typedef struct takt_sprite_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    int32_t layer;        ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    takt_asset image;     ///< Required: an image or a region.
    float x;              ///< Where the origin is.
    float y;              ///< Where the origin is.
    float rotation;       ///< Radians, from +x toward +y.
    float alpha;          ///< Default: 1.
    takt_vec2 scale;      ///< Default: {1, 1}.
    takt_vec2 origin;     ///< A fraction of the size. Default: the region's pivot, which is usually its center.
    takt_vec2 size;       ///< In pixels. Default: the image's own.
    takt_color tint;      ///< Default: white.
    takt_pass pass;       ///< Default: the world.
    takt_blend blend;     ///< Default: normal.
    takt_filter filter;   ///< Default: the canvas's.
    bool flip_x;          ///< Mirrors left and right.
    bool flip_y;          ///< Mirrors top and bottom.
    uint8_t reserved[2];  ///< Zero.
} takt_sprite_desc;

/// A shape to make or to draw. Give one of `circle`, `rect`, `line` and `polygon`.
typedef struct takt_shape_desc {
    uint32_t struct_size;     ///< Set by TAKT_DESC.
    int32_t layer;            ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    float circle;             ///< A circle's radius.
    takt_vec2 rect;           ///< A rectangle's width and height.
    float corner_radius;      ///< Rounds a rectangle.
    const takt_vec2 *line;    ///< A line's points, from x and y. Copied.
    const takt_vec2 *polygon; ///< A polygon's corners, from x and y. Copied.
    int32_t line_count;       ///< The length of `line`.
    int32_t polygon_count;    ///< The length of `polygon`.
    float x;                  ///< Where the origin is.
    float y;                  ///< Where the origin is.
    float rotation;           ///< Radians, from +x toward +y.
    float alpha;              ///< Default: 1.
    takt_vec2 scale;          ///< Default: {1, 1}.
    takt_vec2 origin;         ///< Of a circle or rectangle, as a fraction of its size. Default: the center.
    takt_color fill;          ///< Default: none if there is an outline, and otherwise white.
    takt_color outline;       ///< Default: none.
    float outline_width;      ///< Also the width of a line. Default: 1.
    takt_pass pass;           ///< Default: the world.
    takt_blend blend;         ///< Default: normal.
    uint32_t reserved;        ///< Zero.
} takt_shape_desc;

/// A text to make or to draw.
typedef struct takt_text_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    int32_t layer;        ///< From TAKT_MIN_LAYER to TAKT_MAX_LAYER.
    takt_asset font;      ///< Default: the built-in font.
    const char *text;     ///< UTF-8. Copied.
    const void *reserved; ///< NULL.
    float x;              ///< Where the origin is.
    float y;              ///< Where the origin is.
    float rotation;       ///< Radians, from +x toward +y.
    float alpha;          ///< Default: 1.
    takt_vec2 scale;      ///< Default: {1, 1}.
    takt_vec2 origin;     ///< A fraction of the size. Default: halfway down, on the side that it is aligned to.
    takt_color color;     ///< Default: white.
    float size;           ///< Pixels to the em. Default: 16.
    float wrap;           ///< The width at which lines break. Default: only at newlines.
    float line_height;    ///< A multiple of the font's own. Default: 1.
    takt_align align;     ///< Default: center.
    takt_pass pass;       ///< Default: the world.
    takt_blend blend;     ///< Default: normal.
} takt_text_desc;

/// The color written as "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa". Anything else fails, and gives magenta.
TAKT_API takt_color takt_color_parse(const char *text);

/// The color that the canvas is cleared to. At first it is black.
TAKT_API takt_color takt_background(takt_sim *sim);

/// Replaces the color that the canvas is cleared to. Its alpha shows only in screenshots.
TAKT_API takt_result takt_set_background(takt_sim *sim, takt_color color);

/// While on, the things of a layer are drawn from the least y to the greatest. At most 64 layers are sorted so.
TAKT_API takt_result takt_set_y_sort(takt_sim *sim, int32_t layer, bool on);

/// Makes an entity with a transform2d and a sprite.
TAKT_API takt_sprite_entity takt_sprite_create(takt_sim *sim, const takt_sprite_desc *desc);

/// Shows another image or region.
TAKT_API takt_result takt_sprite_set_image(takt_sim *sim, takt_sprite_entity sprite, takt_asset image);

/// Replaces the color that multiplies the image.
TAKT_API takt_result takt_sprite_set_tint(takt_sim *sim, takt_sprite_entity sprite, takt_color tint);

/// From 0, which hides the sprite and keeps the entity, to 1.
TAKT_API takt_result takt_sprite_set_alpha(takt_sim *sim, takt_sprite_entity sprite, float alpha);

/// Mirrors the sprite about its origin.
TAKT_API takt_result takt_sprite_set_flip(takt_sim *sim, takt_sprite_entity sprite, bool x, bool y);

/// The point that sits at the position, from 0, 0 at the top left to 1, 1 at the bottom right.
TAKT_API takt_result takt_sprite_set_origin(takt_sim *sim, takt_sprite_entity sprite, float x, float y);

/// Stretches the sprite to a size in pixels. A part that is 0 is the image's own.
TAKT_API takt_result takt_sprite_set_size(takt_sim *sim, takt_sprite_entity sprite, float width, float height);

/// Moves the sprite to another layer, where it keeps its age.
TAKT_API takt_result takt_sprite_set_layer(takt_sim *sim, takt_sprite_entity sprite, int32_t layer);

/// Replaces how the sprite is mixed with what is beneath it.
TAKT_API takt_result takt_sprite_set_blend(takt_sim *sim, takt_sprite_entity sprite, takt_blend blend);

/// Makes an entity with a transform2d and a shape.
TAKT_API takt_shape_entity takt_shape_create(takt_sim *sim, const takt_shape_desc *desc);

/// Replaces the color inside. A transparent one leaves only the outline.
TAKT_API takt_result takt_shape_set_fill(takt_sim *sim, takt_shape_entity shape, takt_color fill);

/// Replaces the outline's color and width.
TAKT_API takt_result takt_shape_set_outline(takt_sim *sim, takt_shape_entity shape, takt_color outline, float width);

/// Replaces the radius of a circle, or of a rectangle's corners.
TAKT_API takt_result takt_shape_set_radius(takt_sim *sim, takt_shape_entity shape, float radius);

/// Replaces the size of a rectangle.
TAKT_API takt_result takt_shape_set_size(takt_sim *sim, takt_shape_entity shape, float width, float height);

/// The point that sits at the position, from 0, 0 at the top left to 1, 1 at the bottom right.
/// Lines and polygons ignore it.
TAKT_API takt_result takt_shape_set_origin(takt_sim *sim, takt_shape_entity shape, float x, float y);

/// Replaces the points of a line or polygon with a copy.
TAKT_API takt_result takt_shape_set_points(takt_sim *sim, takt_shape_entity shape, const takt_vec2 *points,
                                           int32_t count);

/// From 0, which hides the shape and keeps the entity, to 1.
TAKT_API takt_result takt_shape_set_alpha(takt_sim *sim, takt_shape_entity shape, float alpha);

/// Moves the shape to another layer, where it keeps its age.
TAKT_API takt_result takt_shape_set_layer(takt_sim *sim, takt_shape_entity shape, int32_t layer);

/// Replaces how the shape is mixed with what is beneath it.
TAKT_API takt_result takt_shape_set_blend(takt_sim *sim, takt_shape_entity shape, takt_blend blend);

/// Makes an entity with a transform2d and a text.
TAKT_API takt_text_entity takt_text_create(takt_sim *sim, const takt_text_desc *desc);

/// Replaces what the text says with a copy of some UTF-8.
TAKT_API takt_result takt_text_set_text(takt_sim *sim, takt_text_entity label, const char *text);

/// Replaces the font. The null asset is the built-in one.
TAKT_API takt_result takt_text_set_font(takt_sim *sim, takt_text_entity label, takt_asset font);

/// Replaces the size, in pixels to the em.
TAKT_API takt_result takt_text_set_font_size(takt_sim *sim, takt_text_entity label, float size);

/// Replaces the color.
TAKT_API takt_result takt_text_set_color(takt_sim *sim, takt_text_entity label, takt_color color);

/// The point that sits at the position, from 0, 0 at the top left to 1, 1 at the bottom right.
TAKT_API takt_result takt_text_set_origin(takt_sim *sim, takt_text_entity label, float x, float y);

/// Replaces the width at which lines break. With 0 they break only at newlines.
TAKT_API takt_result takt_text_set_wrap(takt_sim *sim, takt_text_entity label, float width);

/// From 0, which hides the text and keeps the entity, to 1.
TAKT_API takt_result takt_text_set_alpha(takt_sim *sim, takt_text_entity label, float alpha);

/// Moves the text to another layer, where it keeps its age.
TAKT_API takt_result takt_text_set_layer(takt_sim *sim, takt_text_entity label, int32_t layer);

/// The width and height of the text before its transform, alike on every platform. Gives zeros on failure.
TAKT_API takt_vec2 takt_text_measure(takt_sim *sim, takt_text_entity label);

// Immediate drawing works only in on_render, custom_render and on_ui, at most a million times a frame. Within a layer
// it covers the entities, in the order of the calls. In on_ui it is in window pixels, whatever the pass.

/// Draws a sprite in this frame.
TAKT_API takt_result takt_draw_sprite(takt_sim *sim, const takt_sprite_desc *desc);

/// Draws a shape in this frame.
TAKT_API takt_result takt_draw_shape(takt_sim *sim, const takt_shape_desc *desc);

/// Draws a text in this frame.
TAKT_API takt_result takt_draw_text(takt_sim *sim, const takt_text_desc *desc);

/// Fills a circle on layer 0 of the world.
TAKT_API takt_result takt_draw_circle(takt_sim *sim, float x, float y, float radius, takt_color color);

/// Fills a rectangle on layer 0 of the world; x, y is its center.
TAKT_API takt_result takt_draw_rect(takt_sim *sim, float x, float y, float width, float height, takt_color color);

/// Draws a line on layer 0 of the world.
TAKT_API takt_result takt_draw_line(takt_sim *sim, float x1, float y1, float x2, float y2, float width,
                                    takt_color color);

/// In custom_render: also draws the entities, and calls the on_render hooks once custom_render returns.
TAKT_API takt_result takt_draw_default(takt_sim *sim);

/// While drawing, the size of what is drawn on: the window in on_ui, and otherwise the canvas.
TAKT_API takt_vec2 takt_draw_size(takt_sim *sim);

TAKT_END_DECLS
