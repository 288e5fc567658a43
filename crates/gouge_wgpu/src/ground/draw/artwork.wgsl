// An artist's textures, laid on the ground. `artwork.rs` packs them.
//
// Three things are blended, all in one sum: the textures of the soils and states at the pixel; three projections, from
// above and from two sides, so that nothing stretches down a wall; and two copies at offsets that slow noise picks, so that
// no repeat shows (Quilez, "Texture Repetition", 2015). Each term is weighed by its height too, so stones poke through
// snow, and no blend is a blur.

// How many times a term's weight doubles from the lowest of heights to the highest.
const GOUGE_HEIGHT_CONTRAST = 9.0f;
// The offsets that the noise runs through, from its middle to either end.
const GOUGE_OFFSETS = 5.0f;

// A pixel's place in metres from the anchor, and the steps to its neighbours.
struct GougePoint {
    metres: vec3f,
    across: vec3f,
    down: vec3f,
}

struct GougeArtwork {
    // How much of the pixel it covers. The rest keeps the built-in look.
    cover: f32,
    albedo: vec3f,
    // What it adds to the unit normal.
    tilt: vec3f,
    roughness: f32,
}

// A vector as a projection sees it: from above, along x, or along z. Pictures on walls stand upright.
fn gouge_project(vector: vec3f, axis: u32) -> vec2f {
    return select(vec2(select(vector.x, vector.z, axis == 1u), -vector.y), vector.xz, axis == 0u);
}

// `soils` are their shares, and `pressed` and `bare` are from 0 to 1.
fn gouge_artwork(point: GougePoint, spot: GougeSpot, normal: vec3f, soils: vec4f, pressed: f32, bare: f32) -> GougeArtwork {
    let squares = normal.yxz * normal.yxz;
    var facing = saturate(squares / max(squares.x, max(squares.y, squares.z)) * 2.0 - 1.0);
    facing /= facing.x + facing.y + facing.z;
    let patches = GOUGE_OFFSETS * gouge_pattern(spot, GOUGE_NOISE_LAYER, 48.0, vec2(0.0)).z;
    let second = saturate(4.0 * fract(patches) - 1.5);

    // A mean of the pixel's sides, in metres, stands in for anisotropic filtering, which costs as much as all the rest.
    let sides = vec2(dot(point.across, point.across), dot(point.down, point.down)) + 1e-12;
    let pixel = exp2(0.3 * log2(max(sides.x, sides.y)) + 0.2 * log2(min(sides.x, sides.y)));

    // A bit for each term that counts, since most pixels have only one or two. Each projection has two copies.
    let copies = u32(second < 0.99) | (u32(second > 0.01) << 1u);
    let terms = copies * dot(vec3u(facing > vec3(0.02)), vec3(1u, 4u, 16u));
    let untouched = soils * ((1.0 - bare) * (1.0 - pressed));
    let trodden = soils * ((1.0 - bare) * pressed);
    let soil_bits = vec4u(untouched > vec4(0.01)) + 2u * vec4u(trodden > vec4(0.01));
    var textures = dot(soil_bits, vec4(1u, 4u, 16u, 64u)) | (u32(bare > 0.01) << (GOUGE_MAX_TEXTURES - 1u));

    var sum = GougeArtwork(0.0, vec3(0.0), vec3(0.0), 0.0);
    var built_in = 0.0;
    for (; textures != 0u; textures &= textures - 1u) {
        let index = firstTrailingBit(textures);
        let of_soil = dot(select(untouched, trodden, index % 2u == 1u), vec4f(vec4(index / 2u) == vec4(0u, 1u, 2u, 3u)));
        let share = select(of_soil, bare, index == GOUGE_MAX_TEXTURES - 1u);
        let placing = gouge.textures[index];
        built_in += select(0.0, share, placing.w < 0.0);
        for (var left = select(terms, 0u, placing.w < 0.0); left != 0u; left &= left - 1u) {
            let term = firstTrailingBit(left);
            let axis = term / 2u;
            let weight = share * dot(facing, vec3f(vec3(axis) == vec3(0u, 1u, 2u))) * select(1.0 - second, second, term % 2u == 1u);
            let offset = fract((floor(patches) + f32(term % 2u)) * vec2(0.382, 0.707));
            let place = gouge_project(point.metres * placing.x + vec3(placing.y, 0.0, placing.z), axis) + offset;
            let colour = gouge_artwork_at(place, i32(placing.w), pixel * placing.x);
            let finish = gouge_artwork_at(place, i32(placing.w) + 1, pixel * placing.x);

            let score = weight * weight * exp2(GOUGE_HEIGHT_CONTRAST * (colour.a - 0.5));
            let lean = finish.xy * (255.0 / 127.0) - 128.0 / 127.0;
            let tilt = select(select(vec3(lean.x, lean.y, 0.0), vec3(0.0, lean.y, lean.x), axis == 1u), vec3(lean.x, 0.0, -lean.y), axis == 0u);
            sum.cover += score;
            sum.albedo += score * colour.rgb;
            sum.tilt += tilt * (score * inverseSqrt(max(1.0 - dot(lean, lean), 0.1)));
            sum.roughness += score * finish.z;
        }
    }
    let scale = 1.0 / max(sum.cover, 1e-12);
    let cover = sum.cover / max(sum.cover + built_in * built_in, 1e-12);
    return GougeArtwork(cover, gouge_to_linear(sum.albedo * scale), sum.tilt * scale, sum.roughness * scale);
}
