// Mixes the up to 3x3 texels under a screen pixel.
//
// Texels stay packed as RGBA8 words, and are mixed two channels to a multiply, with weights in 256ths as a
// texture unit's are. Turning each texel into floats would cost more than all the rest.

// Red and blue, with a spare byte above each for a product.
const EVEN_BYTES = 0x00ff00ffu;
// Added before a product is cut back to a byte, so that it is rounded.
const HALVES = 0x00800080u;
const OPAQUE_WORD = 0xff000000u;

// Whole numbers within 2^22 of zero, read from the low bits of their sum with 1.5 * 2^23. That spares
// the clamping which a conversion comes with.
fn integers(whole: vec2f) -> vec2i {
    return bitcast<vec2i>(whole + 12582912.0) - 0x4b400000;
}

// A texel, and a place in it from 0 up to 1.
struct Place {
    texel: vec2i,
    within: vec2f,
}

// The point that lies `back` texels up and left of a screen pixel's middle.
fn place(sheet: Sheet, offset: vec2f, back: vec2f) -> Place {
    let at = sheet.fraction - back + sheet.axes.xy * offset.x + sheet.axes.zw * offset.y;
    return Place(sheet.whole + integers(floor(at)), at - floor(at));
}

// Shares from 0 to 1 in 256ths. Adding 2^23 leaves them rounded in a float's low bits, which also removes
// the interpolator's error: that would blur a picture that is aligned with the screen.
fn in_256ths(shares: vec2f) -> vec2u {
    return bitcast<vec2u>(saturate(shares) * 256.0 + 8388608.0) & vec2(0x1ffu);
}

// The shares of three texels in a span that starts `within` the first. They sum to 256.
fn shares(within: f32, per_span: f32) -> vec3u {
    // How much of the span lies before the end of the first texel, and of the second.
    let ends = in_256ths((vec2(1.0, 2.0) - within) * per_span);
    return vec3(ends.x, ends.y - ends.x, 256u - ends.y);
}

// Four texels by weights that sum to 256: red and blue, then green and alpha, in 16 bits each.
fn weighed(words: vec4u, weights: vec4u) -> vec2u {
    return vec2(dot(words & vec4(EVEN_BYTES), weights), dot((words >> vec4(8u)) & vec4(EVEN_BYTES), weights));
}

// A row of three as one word.
fn mixed(words: vec3u, weights: vec3u) -> u32 {
    let sums = weighed(vec4(words, 0u), vec4(weights, 0u)) + HALVES;
    return ((sums.x >> 8u) & EVEN_BYTES) | (sums.y & ~EVEN_BYTES);
}

fn colour_of(sums: vec2u) -> vec4f {
    return vec4f(vec4(sums & vec2(0xffffu), sums >> vec2(16u))) * (1.0 / (255.0 * 256.0));
}

// Each channel times alpha over 255, rounded (Blinn, "Three Wrongs Make a Right", 1995).
fn premultiplied_words(words: vec3u) -> vec3u {
    let alpha = words >> vec3(24u);
    let even = (words & vec3(EVEN_BYTES)) * alpha + HALVES;
    let green = ((words >> vec3(8u)) & vec3(0xffu)) * alpha + 0x80u;
    let red_and_blue = ((even + ((even >> vec3(8u)) & vec3(EVEN_BYTES))) >> vec3(8u)) & vec3(EVEN_BYTES);
    return red_and_blue | ((green + (green >> vec3(8u))) & vec3(0xff00u)) | (words & vec3(OPAQUE_WORD));
}

// A word for each tap. The magnifying filter has only 2x2: it never uses the rest, and the compiler drops them.
struct Nine {
    top: vec3u,
    middle: vec3u,
    bottom: vec3u,
}

// The mean of a span that starts `within` the first tap.
fn averaged(texels: Nine, within: vec2f, per_span: vec2f) -> vec4f {
    let columns = shares(within.x, per_span.x);
    let rows = vec3(mixed(texels.top, columns), mixed(texels.middle, columns), mixed(texels.bottom, columns));
    return colour_of(weighed(vec4(rows, 0u), vec4(shares(within.y, per_span.y), 0u)));
}

// The first 2x2 taps, mixed at a point of their square.
fn blended(texels: Nine, at: vec2f) -> vec4f {
    let far = in_256ths(at);
    let both = (far.x * far.y + 128u) >> 8u;
    let weights = vec4(256u + both - far.x - far.y, far - both, both);
    return colour_of(weighed(vec4(texels.top.xy, texels.middle.xy), weights));
}
