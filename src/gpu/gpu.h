// The little of OpenGL 3.3 core, GLES 3.0 and WebGL 2 that the renderer needs. The context that was current for
// tk_gpu_create must be current for every other call. Rows and rectangles count as GL does: row 0 is first in memory,
// and at the bottom of a window.
#pragma once

#include <takt/core.h>

enum {
    TK_GPU_SLOTS = 8 // textures that one draw can read
};

typedef struct tk_gpu tk_gpu;

typedef enum tk_format {
    TK_FORMAT_RGBA8,
    TK_FORMAT_R8,
} tk_format;

typedef enum tk_sampler {
    TK_SAMPLER_SMOOTH,
    TK_SAMPLER_NEAREST,
    TK_SAMPLER_MIPMAPPED,
    TK_SAMPLER_COUNT,
} tk_sampler;

/// For premultiplied colors. A color whose alpha is 0 adds under TK_BLEND_OVER.
typedef enum tk_blend {
    TK_BLEND_OVER,
    TK_BLEND_MULTIPLY,
    TK_BLEND_SCREEN,
    TK_BLEND_REPLACE,
} tk_blend;

/// Zero is none.
typedef struct tk_texture {
    uint32_t id;
    int32_t width, height;
    tk_format format;
    bool has_mipmaps;
} tk_texture;

/// A texture to draw into. Zero is none, and stands for the window.
typedef struct tk_target {
    uint32_t id;
    tk_texture texture;
} tk_target;

/// Zero is none.
typedef struct tk_program {
    uint32_t id;
    int32_t uniforms;
} tk_program;

typedef struct tk_rect {
    int32_t x, y, width, height;
} tk_rect;

/// How a shader sees an attribute's parts. All become floats.
typedef enum tk_attribute_type {
    TK_ATTRIBUTE_FLOAT,
    TK_ATTRIBUTE_UINT16,
    TK_ATTRIBUTE_UINT8,
    TK_ATTRIBUTE_UNORM8,
} tk_attribute_type;

typedef struct tk_attribute {
    tk_attribute_type type;
    int32_t parts;
    size_t offset;
} tk_attribute;

/// One record for each instance. An attribute's location is its index.
typedef struct tk_layout {
    const tk_attribute *attributes;
    int32_t count, stride;
    int32_t origin; // the attribute, of two floats, in which copies differ
} tk_layout;

typedef struct tk_binding {
    tk_texture *texture;
    tk_sampler sampler;
} tk_binding;

/// One draw call: a strip of four vertices for each instance.
typedef struct tk_quads {
    tk_program program;
    tk_blend blend;
    const tk_binding *bindings; // the shader's `uniform sampler2D textures[]`
    const float *uniforms;      // the shader's `uniform vec4 uniforms[]`
    const void *instances;      // copied
    const takt_vec2 *copies;    // if any, one instance is drawn at each of these origins, which are 65,535 at most
    int32_t binding_count, uniform_count, instance_count;
} tk_quads;

/// Loads GL's functions. `layout` is borrowed. Gives NULL on failure.
tk_gpu *tk_gpu_create(void *(*get_function)(const char *name), const tk_layout *layout);
void tk_gpu_destroy(tk_gpu *gpu);

/// Starts drawing on a target, from whatever state others left GL in.
void tk_gpu_begin(tk_gpu *gpu, const tk_target *target, int32_t width, int32_t height);
/// Limits clearing and drawing to a rectangle.
void tk_gpu_clip(tk_gpu *gpu, tk_rect rect);
void tk_gpu_clear(tk_gpu *gpu, takt_color premultiplied);
void tk_gpu_draw(tk_gpu *gpu, const tk_quads *quads);
/// Reads the current target as RGBA.
void tk_gpu_read(tk_gpu *gpu, int32_t width, int32_t height, uint8_t *pixels);

// textures.c

/// Makes a texture whose texels are undefined. A failure names `what`.
takt_result tk_texture_create(tk_gpu *gpu, tk_format format, int32_t width, int32_t height, const char *what,
                              tk_texture *texture);
void tk_texture_write(tk_gpu *gpu, tk_texture *texture, tk_rect rect, const uint8_t *texels);
void tk_texture_destroy(tk_gpu *gpu, tk_texture *texture);
takt_result tk_target_create(tk_gpu *gpu, int32_t width, int32_t height, tk_target *target);
void tk_target_destroy(tk_gpu *gpu, tk_target *target);

// programs.c

/// The sources have no #version line, and each is compiled after `prelude`.
takt_result tk_program_create(tk_gpu *gpu, const char *prelude, const char *vertex, const char *fragment,
                              tk_program *program);
void tk_program_destroy(tk_gpu *gpu, tk_program *program);
