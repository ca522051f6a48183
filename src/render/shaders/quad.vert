// Places the four corners of an instance; instance.h describes the record. batcher.c defines SLOTS, SHAPES, GLYPHS,
// REGIONS and SPREAD.

layout(location = 0) in vec4 axes;
layout(location = 1) in vec2 origin;
layout(location = 2) in vec4 params;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 slot_and_style;

// The view's axes; its origin; the scale and offset from pixels to clip space; and the size of each slot's texel.
uniform vec4 uniforms[3 + SLOTS];

out vec2 v_point; // on the texture; in pixels from a shape's center; or a triangle's coverage
flat out vec4 v_color;
#if SHAPES || REGIONS
flat out vec4 v_bounds; // the texture coordinates to stay within; or a box's half size and its corners' radii
#endif
#if SHAPES || GLYPHS
flat out vec4 v_detail; // pixels across a glyph's field; a ring's thickness; or a segment's joints
#endif
#if SHAPES || GLYPHS || SLOTS > 1
flat out ivec2 v_kind; // the figure and the slot
#endif

const int GLYPH = 1, BOX = 2, SEGMENT = 4, TRIANGLE = 5;
const int NEAREST = 1;

#if SHAPES
// Soft edges that meet would each let some of the background through, so a rectangle that lies along the pixels gets
// hard ones. One that is thinner than a pixel stays soft, or it could vanish.
bool has_hard_edges(int figure, vec2 x, vec2 y, vec2 size) {
    float slant = min(abs(x.y) + abs(y.x), abs(x.x) + abs(y.y));
    return figure == BOX && params.xy == vec2(0.0) && slant < 0.01 && min(size.x, size.y) >= 0.999;
}

// The tie is off the halves and quarters where edges often lie. Opaque neighbors overlap by a hair, so that a rounding
// error cannot part them.
vec2 snap_corner(vec2 pixel, vec2 outward) {
    return floor(pixel + 0.4873 + sign(outward) * (color.a == 1.0 ? 0.004 : 0.0));
}
#endif

void main() {
    mat2 view = mat2(uniforms[0].xy, uniforms[0].zw);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    int slot = int(slot_and_style.x), style = int(slot_and_style.y), figure = style & 7;
    vec2 size = vec2(length(view * axes.xy), length(view * axes.zw));
    vec4 bounds = vec4(0.0), detail = vec4(0.0);
    vec2 point = vec2(0.0);

#if SLOTS > 0
    vec2 texel = uniforms[SLOTS > 1 ? 3 + slot : 3].xy;
    point = mix(params.xy, params.zw, corner) * texel;
    bounds = (params + vec4(0.5, 0.5, -0.5, -0.5)) * texel.xyxy;
    // Below one pixel, the field's far end would no longer be clear.
    vec2 scale = size / max(params.zw - params.xy, 1.0);
    detail.x = max(SPREAD * (scale.x + scale.y), 1.0);
#endif

#if SHAPES
    bool is_hard = has_hard_edges(figure, view * axes.xy, view * axes.zw, size);
    if (is_hard) {
        point = vec2(0.0);
        bounds = vec4(2.0, 2.0, 0.0, 0.0); // every pixel is well within
    } else if (figure >= BOX) {
        vec2 half_size = size * 0.5;
        corner += (corner * 2.0 - 1.0) / max(size, 1e-3); // a pixel of room for the soft edge
        point = (corner - 0.5) * size;
        vec4 ratios = params / 65535.0;
        ratios *= ratios;
        bounds = vec4(half_size, figure == SEGMENT ? half_size.yy : ratios.xy * half_size);
        detail = figure == SEGMENT ? (params - 32767.0) / 32767.0 : ratios.zwzw * half_size.xyxy;
    }
#endif
    vec2 position = origin + axes.xy * corner.x + axes.zw * corner.y;
#if SHAPES
    if (figure == TRIANGLE) {
        vec3 vertex = gl_VertexID == 0 ? vec3(origin, params.x)
                                       : (gl_VertexID == 1 ? vec3(axes.xy, params.y) : vec3(axes.zw, params.z));
        position = vertex.xy;
        point = vec2(vertex.z / 65535.0);
    }
#endif

    vec2 pixel = view * position + uniforms[1].xy;
#if SHAPES
    if (is_hard) pixel = snap_corner(pixel, view * (mat2(axes.xy, axes.zw) * (corner - 0.5)));
    // Neighbors must agree on which side of their joint a pixel is, so the rasterizer gets no corner to round.
    if (figure == SEGMENT) {
        vec2 shift = floor(pixel * 16.0 + 0.5) / 16.0 - pixel;
        pixel += shift;
        point += vec2(dot(shift, view * axes.xy), dot(shift, view * axes.zw)) / max(size, 1e-3);
    }
#endif
    // Where texel edges fall exactly on pixel centers, rounding would pick a side for each pixel by chance.
    if ((style >> 3 & 3) == NEAREST) pixel -= 1.0 / 64.0;
    gl_Position = vec4(pixel * uniforms[2].xy + uniforms[2].zw, 0.0, 1.0);

    v_point = point;
    v_color = color;
#if SHAPES || REGIONS
    v_bounds = bounds;
#endif
#if SHAPES || GLYPHS
    v_detail = detail;
#endif
#if SHAPES || GLYPHS || SLOTS > 1
    v_kind = ivec2(figure, slot);
#endif
}
