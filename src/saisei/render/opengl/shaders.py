"""GLSL. The frame's first row is its top one, so a fragment's place is its canvas pixel.

WebGL2 runs it too, under another header. There, no integer becomes a float without a cast.
"""

_HEAD = """#version 330 core
uniform vec2 canvas;
vec2 unit_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }
vec4 on_canvas(vec2 point) { return vec4(point / canvas * 2.0 - 1.0, 0.0, 1.0); }
"""
_FRAGMENT_HEAD = """#version 330 core
uniform bool smooth_edges;
out vec4 pixel;
float within(float edge) { return smooth_edges ? clamp(0.5 - edge, 0.0, 1.0) : float(edge < 0.0); }
// Reads a part of an atlas, in texels, without touching its neighbours.
vec4 sampled(sampler2D atlas, vec4 part, vec2 share) {
    vec2 at = clamp(mix(part.xy, part.zw, share),
                    min(part.xy, part.zw) + 0.5, max(part.xy, part.zw) - 0.5);
    return texture(atlas, at / vec2(textureSize(atlas, 0)));
}
"""

QUAD_VERTEX = (
    _HEAD
    + """
in vec2 origin;
in vec4 box;    // corner and size, from the origin and before turning
in vec2 axis;
in vec4 part;   // of the atlas; all zero for a shape
in vec4 color;
in vec2 shape;  // stroke and corner
out vec2 inside;
flat out vec2 size, form;
flat out vec4 texels, tint;
void main() {
    inside = unit_corner() * (box.zw + 2.0) - 1.0;  // a pixel more all round, for the soft edge
    size = box.zw; form = shape; texels = part; tint = color;
    gl_Position = on_canvas(origin + mat2(axis, -axis.y, axis.x) * (box.xy + inside));
}
"""
)
QUAD_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D atlas;
in vec2 inside;
flat in vec2 size, form;
flat in vec4 texels, tint;
void main() {
    vec2 past = abs(inside - size * 0.5) - size * 0.5 + form.y;
    float edge = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.y;
    float cover = within(edge) - (form.x > 0.0 ? within(edge + form.x) : 0.0);
    vec4 paint = texels.x == texels.z ? vec4(1.0) : sampled(atlas, texels, inside / size).bgra;
    pixel = paint * tint * cover;
}
"""
)

BULLET_VERTEX = (
    _HEAD
    + """
uniform sampler2D looks;  // a part of the atlas, for each look and direction
uniform vec3 view;        // offset and zoom
in float x, y, vx, vy;
in uint look;
in int life;
in vec4 color;
out vec2 share;
flat out vec4 texels, tint;
void main() {
    int row = min(int(look), textureSize(looks, 0).y - 1);
    int directions = textureSize(looks, 0).x;
    float turn = vx == 0.0 && vy == 0.0 ? 0.0 : atan(vy, vx) / 6.2831853;
    int column = abs(turn) <= 1.0 ? int((turn + 1.0) * float(directions) + 0.5) % directions : 0;
    texels = texelFetch(looks, ivec2(column, row), 0);
    tint = color.bgra;
    share = unit_corner();
    vec2 size = texels.zw - texels.xy, center = vec2(x, y) * view.z + view.xy;
    bool shows = life != 0 && all(lessThan(abs(center), vec2(1e7)));
    gl_Position = on_canvas(shows ? floor(center - size * 0.5 + 0.5) + share * size : vec2(-1.0));
}
"""
)
BULLET_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D atlas;
in vec2 share;
flat in vec4 texels, tint;
void main() {
    vec4 beside = texels + vec4(1.0, 0.0, 1.0, 0.0) * (texels.z - texels.x);
    vec4 shade = sampled(atlas, texels, share);
    pixel = min(shade * vec4(tint.rgb, 1.0) + sampled(atlas, beside, share), 1.0) * tint.a;
}
"""
)

COVER_VERTEX = (
    _HEAD
    + """
out vec2 share;
void main() {
    share = unit_corner();
    gl_Position = vec4(share * 2.0 - 1.0, 0.0, 1.0);
}
"""
)
COPY_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D source;
uniform ivec2 shift;
uniform ivec4 box;  // the first and last pixels that may be read
void main() {
    pixel = texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + shift, box.xy, box.zw), 0);
}
"""
)
RIPPLE_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D source, pushes;
uniform ivec3 rows;  // the first that is pushed, and the left and right edges
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int row = clamp(at.y - rows.x, 0, textureSize(pushes, 0).x - 1);
    int from = at.x - int(texelFetch(pushes, ivec2(row, 0), 0).r);
    if (from >= rows.y && from < rows.z) at.x = from;
    pixel = texelFetch(source, at, 0);
}
"""
)
# Mixes two pictures by how much of a group shows.
MIX_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D before, after, grey, strengths;
uniform ivec2 mask_corner;
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 in_mask = clamp(at - mask_corner, ivec2(0), textureSize(grey, 0) - 1);
    int level = int(texelFetch(grey, in_mask, 0).r * 255.0 + 0.5);
    float strength = texelFetch(strengths, ivec2(level, 0), 0).r;
    pixel = mix(texelFetch(before, at, 0), texelFetch(after, at, 0), strength);
}
"""
)
SHOW_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D source;
in vec2 share;
void main() { pixel = vec4(texture(source, vec2(share.x, 1.0 - share.y)).rgb, 1.0); }
"""
)
