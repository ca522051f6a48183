// Turns sprites, shapes and text into instances.
#pragma once

#include <takt/renderer.h>

#include "render/queue.h"
#include "render/textures.h"

enum {
    TK_STAMP_COUNT = 1024,
    TK_STAMP_PROBES = 8, // the slots, from its own on, where a stamp may be
};

/// An image or region, worked out once for all the sprites that show it.
typedef struct tk_stamp {
    tk_float4 sides;                  // width, width, height, height; in pixels, before trimming
    tk_float4 trim_corner, trim_size; // as fractions of the sides
    takt_asset image;
    uint16_t texels[4]; // left, top, right, bottom
    float least_area;   // in pixels, below which it wants mipmaps; 0 for a region, as they would mix in its neighbors
    uint16_t texture;   // none for an image that cannot be drawn
    uint8_t style;
    bool is_rotated;
} tk_stamp;

/// A polygon's corner while it is being cut into triangles.
typedef struct tk_corner {
    takt_vec2 point;
    takt_vec2 inward, outward; // each moves both of its edges by half a pixel, or less at a sharp tip
    int32_t previous, next;
} tk_corner;

/// Zero, but for the textures' GPU, is a new one.
typedef struct tk_painter {
    tk_textures textures;
    takt_content *content;           // where the images and fonts come from
    tk_stamp stamps[TK_STAMP_COUNT]; // by the low bits of the image's id
    tk_placed_glyphs placed;         // scratch
    TK_ARRAY(tk_corner) corners;     // scratch
    int32_t picture_version;         // of the content, as the textures and stamps show it
    bool is_pixel_canvas;
    takt_result failure; // the first in this frame, after which no more is uploaded
} tk_painter;

/// Where one thing is drawn.
typedef struct tk_spot {
    tk_queue *queue;
    tk_rank rank;
    takt_affine matrix;
} tk_spot;

/// Starts a frame. Content other than the last frame's empties the caches.
void tk_painter_begin(tk_painter *painter, takt_content *content, bool is_pixel_canvas);
void tk_painter_free(tk_painter *painter);

/// Adds the picture's entities and commands to the queue of their pass, or passes over them where that is NULL.
takt_result tk_paint_picture(tk_painter *painter, takt_sim *sim, const takt_picture *picture, tk_queue *world,
                             tk_queue *screen);

// sprites.c
void tk_paint_sprite(tk_painter *painter, const tk_spot *spot, const takt_sprite *sprite);
// shapes.c
void tk_paint_shape(tk_painter *painter, const tk_spot *spot, const takt_shape *shape);
// polygons.c: fills the painter's corners, of which there are at least three, with triangles like the given one.
void tk_paint_polygon(tk_painter *painter, const tk_spot *spot, tk_instance triangle);
// text.c: gives the text's size.
takt_vec2 tk_paint_text(tk_painter *painter, const tk_spot *spot, const takt_text *text);
