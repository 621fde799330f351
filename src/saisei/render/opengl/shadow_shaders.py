"""GLSL for shadows. render/shadows/planning.py describes the rectangles that it draws."""

from saisei.render.shadows import filters, silhouettes

BLOCK = 6  # a blur's window is at most BLOCK - 1 blocks and as many single texels
_NAMES = [name for name in vars(filters) if name.isupper() and name[0] != "_"]
_CONSTANTS = {name: getattr(filters, name) for name in _NAMES} | {
    "ROW": silhouettes.ROW,
    "BLOCK": BLOCK,
}
_HEAD = "#version 330 core\n" + "".join(
    f"#define {name} {value}\n" for name, value in _CONSTANTS.items() if type(value) in (int, float)
)
_FRAGMENT_HEAD = (
    _HEAD
    + """
uniform sampler2D alphas, depths, moments;
uniform int texel, radius, kind;
uniform float highest, steepness;
out vec4 pixel;
float alpha_at(int at) { return texelFetch(alphas, ivec2(at % ROW, at / ROW), 0).r; }
float depth_at(ivec2 at) { return texelFetch(depths, at, 0).r; }
"""
)

BOX_VERTEX = (
    _HEAD
    + """
uniform vec2 target;
in ivec4 box;
in ivec3 source;  // the alpha's start and pitch, and a height
in ivec3 extra;   // a receiver's shift and opacity
flat out ivec2 corner;
flat out ivec3 own, more;
void main() {
    corner = box.xy; own = source; more = extra;
    vec2 share = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 point = mix(vec2(box.xy), vec2(box.zw), share);
    gl_Position = vec4(point / target * 2.0 - 1.0, 0.0, 1.0);
}
"""
)
CAST_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
flat in ivec2 corner;
flat in ivec3 own;
void main() {
    ivec2 inside = (ivec2(gl_FragCoord.xy) - corner) * texel;
    bool solid = alpha_at(own.x + inside.y * own.y + inside.x) > 0.5;
    pixel = vec4(solid ? float(own.z) / float(DEPTH_STEPS) : 0.0);
}
"""
)
MOMENTS_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
void main() {
    float depth = depth_at(ivec2(gl_FragCoord.xy));
    if (kind == ESM) pixel = vec4(exp(steepness * (highest / 2.0 - depth)));
    else pixel = kind == VSM ? vec4(depth, depth * depth, 0.0, 0.0) : vec4(floor(depth));
}
"""
)
# One pass sums blocks, and the next makes any window of those and of single texels. Both take
# the same number of samples at every radius.
BLUR_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D blocks;
uniform ivec2 axis;
uniform bool finishing;
vec4 fetch(sampler2D map, int steps) {
    ivec2 at = ivec2(gl_FragCoord.xy) + axis * steps;
    return texelFetch(map, clamp(at, ivec2(0), textureSize(map, 0) - 1), 0);
}
void main() {
    int width = 2 * radius + 1, whole = width / BLOCK, rest = width % BLOCK;
    pixel = vec4(0.0);
    if (finishing) {
        for (int n = 0; n < BLOCK - 1; n++) {
            pixel += fetch(blocks, min(n, whole) * BLOCK - radius) * float(n < whole);
            pixel += fetch(moments, radius - min(n, rest)) * float(n < rest);
        }
        pixel /= float(width);
    } else {
        for (int n = 0; n < BLOCK; n++) pixel += fetch(moments, n);
    }
}
"""
)
RECEIVE_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D pattern;
uniform ivec2 phase;
uniform float bleed_cut;
flat in ivec2 corner;
flat in ivec3 own, more;

float sampled(ivec2 at, vec2 part, float height) {
    float lit = 0.0;
    int last = radius + int(kind == BILINEAR_PCF);
    for (int y = -radius; y <= last; y++) {
        for (int x = -radius; x <= last; x++) {
            vec2 weight = float(radius + 1) - abs(vec2(x, y) - part);
            weight = min(weight, 1.0);
            lit += weight.x * weight.y * float(depth_at(at + ivec2(x, y)) <= height);
        }
    }
    return lit / float((2 * radius + 1) * (2 * radius + 1));
}

float filtered(ivec2 at, float height) {
    if (kind == IRREGULAR_PCF) {
        ivec2 turn = (at + phase) % TURNS;
        float lit = 0.0;
        for (int tap = 0; tap < TAPS; tap++) {
            vec2 offset = texelFetch(pattern, ivec2(tap, turn.y * TURNS + turn.x), 0).xy;
            lit += float(depth_at(at + ivec2(offset)) <= height);
        }
        return lit / float(TAPS);
    }
    vec2 mean = texelFetch(moments, at, 0).xy;
    if (kind == ESM) return min(mean.x * exp(steepness * (height - highest / 2.0)), 1.0);
    float spread = mean.y - mean.x * mean.x;
    if (kind == INTEGER_VSM) {
        mean.x = round(mean.x);
        spread = float(INTEGER_SCALE) * abs(mean.x - floor(depth_at(at)));
    }
    spread = max(spread, float(LEAST_VARIANCE));
    float gap = max(mean.x - height, 0.0);
    return max((spread / (spread + gap * gap) - bleed_cut) / (1.0 - bleed_cut), 0.0);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), inside = here - corner;
    float alpha = own.x < 0 ? 1.0 : alpha_at(own.x + inside.y * own.y + inside.x);
    if (alpha == 0.0) discard;
    bool smoothed = kind >= BILINEAR_PCF && kind != DEPTH;
    int lead = smoothed ? texel / 2 * SHIFT_STEPS : -SHIFT_STEPS / 2, span = texel * SHIFT_STEPS;
    ivec2 place = here * SHIFT_STEPS + more.xy - lead, at = place / span;
    vec2 part = smoothed ? vec2(place % span) / float(span) : vec2(0.0);
    float share = 0.0, height = float(own.z) / float(DEPTH_STEPS);
    if (kind == DEPTH) share = depth_at(at) / highest;
    else if (kind <= BILINEAR_PCF) share = sampled(at, part, height);
    else for (int n = 0; n < 4; n++) {
        ivec2 side = ivec2(n & 1, n >> 1);
        vec2 weight = mix(1.0 - part, part, vec2(side));
        share += weight.x * weight.y * filtered(at + side, height);
    }
    pixel = vec4(share, 0.0, 0.0, 1.0) * alpha * (float(more.z) / 255.0);
}
"""
)
# Gives half the light, which the blend doubles, so that it can brighten.
TINT_FRAGMENT = (
    _FRAGMENT_HEAD
    + """
uniform sampler2D shares;
uniform vec3 shade, lit;
void main() {
    pixel = vec4(mix(shade, lit, texelFetch(shares, ivec2(gl_FragCoord.xy), 0).r), 1.0) * 0.5;
}
"""
)
