// Colors one pixel of an instance, premultiplied. quad.vert describes the inputs.

in vec2 v_point;
flat in vec4 v_color;
#if SHAPES || REGIONS
flat in vec4 v_bounds;
#endif
#if SHAPES || GLYPHS
flat in vec4 v_detail;
#endif
#if SHAPES || GLYPHS || SLOTS > 1
flat in ivec2 v_kind;
#endif

out vec4 result;

const int GLYPH = 1, BOX = 2, RING = 3, SEGMENT = 4, TRIANGLE = 5;

#if SLOTS > 0
uniform sampler2D textures[SLOTS];

// An array of samplers takes only constant indices.
vec4 read_slot(vec2 point) {
#if SLOTS > 3
    if (v_kind.y == 7) return texture(textures[7], point);
    if (v_kind.y == 6) return texture(textures[6], point);
    if (v_kind.y == 5) return texture(textures[5], point);
    if (v_kind.y == 4) return texture(textures[4], point);
    if (v_kind.y == 3) return texture(textures[3], point);
#endif
#if SLOTS > 1
    if (v_kind.y == 2) return texture(textures[2], point);
    if (v_kind.y == 1) return texture(textures[1], point);
#endif
    return texture(textures[0], point);
}

vec4 read_image() {
#if REGIONS
    vec4 texel = read_slot(clamp(v_point, v_bounds.xy, v_bounds.zw));
#else
    vec4 texel = read_slot(v_point);
#endif
#if GLYPHS
    if (v_kind.x == GLYPH) texel = vec4(clamp((texel.r - 0.5) * v_detail.x + 0.5, 0.0, 1.0));
#endif
    return texel;
}
#endif

#if SHAPES
// How much of the pixel a box with elliptical corners covers. A box thinner than a pixel fades.
float box_coverage(vec2 half_size, vec2 radii) {
    vec2 inside = half_size - abs(v_point);
    vec2 across = clamp(min(inside + 0.5, half_size * 2.0), 0.0, 1.0);
    radii = max(radii, 0.5);
    vec2 from_center = max(radii - inside, 1e-3) / radii;
    float reach = length(from_center);
    float outside = (reach - 1.0) * reach / length(from_center / radii);
    return min(across.x * across.y, clamp(0.5 - outside, 0.0, 1.0));
}

// Whether the pixel is on this segment's side of both joints. They lie a little off the pixel centers that a diagonal
// would hit, and overlap by a hair, since a gap shows more than a pixel that is blended twice.
bool is_within_joints() {
    vec2 end = vec2(v_bounds.x - v_bounds.y, 0.0);
    return dot(v_point + end, v_detail.xy) >= 0.0197 * dot(v_detail.xy, v_detail.xy) &&
           dot(v_point - end, v_detail.zw) <= 0.0203;
}

float shape_coverage() {
    if (v_kind.x == TRIANGLE) return clamp(v_point.x, 0.0, 1.0);
    float coverage = box_coverage(v_bounds.xy, v_bounds.zw);
    if (v_kind.x == RING) coverage -= box_coverage(v_bounds.xy - v_detail.xy, v_bounds.zw - v_detail.xy);
    return v_kind.x == SEGMENT && !is_within_joints() ? 0.0 : max(coverage, 0.0);
}
#endif

void main() {
#if SHAPES && SLOTS > 0
    result = v_color * (v_kind.x >= BOX ? vec4(shape_coverage()) : read_image());
#elif SHAPES
    result = v_color * shape_coverage();
#else
    result = v_color * read_image();
#endif
}
