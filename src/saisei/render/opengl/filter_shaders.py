"""GLSL for filters and layers. software/filter_kernels.py does the same sums."""

from saisei.render.filters.planning import MOST_WEIGHTS

_HEAD = """#version 330 core
uniform sampler2D source;
uniform ivec4 box;  // the first and last pixels that may be read
out vec4 pixel;
ivec2 here() { return ivec2(gl_FragCoord.xy); }
vec4 read(ivec2 at) { return texelFetch(source, clamp(at, box.xy, box.zw), 0); }
// A pixel's middle is at a whole number.
vec4 smoothly(vec2 point) {
    ivec2 at = ivec2(floor(point));
    vec2 share = point - floor(point);
    return mix(mix(read(at), read(at + ivec2(1, 0)), share.x),
               mix(read(at + ivec2(0, 1)), read(at + 1), share.x), share.y);
}
"""

SHRINK = f"""{_HEAD}
uniform int block;
uniform float threshold, gain;
void main() {{
    vec4 sum = vec4(0.0);
    ivec2 corner = box.xy + here() * block;
    for (int y = 0; y < block; y++)
        for (int x = 0; x < block; x++) sum += max(read(corner + ivec2(x, y)) - threshold, 0.0);
    pixel = sum * gain / float(block * block);
}}
"""
BLUR = f"""{_HEAD}
uniform ivec2 axis;
uniform float weights[{MOST_WEIGHTS}];
void main() {{
    pixel = read(here()) * weights[0];
    for (int i = 1; i < {MOST_WEIGHTS}; i++)
        pixel += (read(here() - i * axis) + read(here() + i * axis)) * weights[i];
}}
"""
ENLARGE = f"""{_HEAD}
uniform vec2 corner;
uniform float block;
uniform vec4 strength;
void main() {{ pixel = smoothly((gl_FragCoord.xy - corner) / block - 0.5) * strength; }}
"""
GRADE = f"""{_HEAD}
uniform vec4 reds, greens, blues;
void main() {{
    vec4 old = read(here());
    float most = max(max(old.r, old.g), max(old.b, old.a));
    pixel = vec4(clamp(vec3(dot(reds, old), dot(greens, old), dot(blues, old)), 0.0, most), old.a);
}}
"""
VIGNETTE = f"""{_HEAD}
uniform vec3 color;
uniform vec2 middle, reach;
uniform float strength, start, steepness;
void main() {{
    vec4 old = read(here());
    vec2 away = (gl_FragCoord.xy - middle) * reach;
    float share = smoothstep(0.0, 1.0, (dot(away, away) - start) * steepness) * strength;
    pixel = vec4(mix(old.rgb, color * old.a, share), old.a);
}}
"""
LAY = f"""{_HEAD}
uniform float covering;
void main() {{ pixel = read(here()) * vec4(1.0, 1.0, 1.0, covering); }}
"""
LAY_TURNED = f"""{_HEAD}
uniform vec2 pivot, corner, axis;
uniform bool smooth_edges;
void main() {{
    vec2 point = (gl_FragCoord.xy - pivot) * mat2(axis, -axis.y, axis.x) + pivot - corner;
    pixel = smooth_edges ? smoothly(point - 0.5) : read(ivec2(floor(point)));
}}
"""
# For a game's own shader. `place` is where its box lies, in shares of the target.
OWN_VERTEX = """#version 330 core
uniform vec4 saisei_place;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((saisei_place.xy + uv * saisei_place.zw) * 2.0 - 1.0, 0.0, 1.0);
}
"""
