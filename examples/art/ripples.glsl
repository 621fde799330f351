// Rings that spread from `drop`, on a screen with scan lines.
uniform vec2 drop;
uniform vec3 glint;

void main() {
    vec2 away = uv * size - drop;
    float reach = length(away) + 0.001;
    float wave = sin(reach / 9.0 - time * 6.0) * exp(-reach / 130.0);
    color = texture(picture, uv + away / reach * wave * 7.0 / size);
    color.rgb += glint * max(wave, 0.0) * 0.4 * color.a;
    color.rgb *= 0.9 + 0.1 * sin(uv.y * size.y * 2.0);
}
