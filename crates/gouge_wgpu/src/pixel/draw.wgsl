// Draws the land over its background, as one quad.
//
// It is a box filter: each screen pixel is the average of the texels under it, by area. The weights
// always sum to one, so it is exact at 1:1 and does not shimmer as the camera moves. The CPU picks a
// level of detail at which a pixel spans two texels at most, so 3x3 taps are enough. Each tap finds
// its own page, so pages need no borders and leave no seams.
//
// Colours are premultiplied, and stay in sRGB until the last step.

override LINEAR: bool;
// `Filter` in `shaders.rs`. Each has its own pipeline, so that it carries none of the others' code.
override FILTER: u32;

// Land with this much alpha hides the background.
const OPAQUE = 0.999;
// When magnified, colours change over this many texels at least: softer than squares, and sharper than a blur.
const LEAST_BLEND = 0.5;

// One picture at one level of detail. Lengths are in that level's texels.
struct Sheet {
    // The step for a screen pixel to the right, then for one down.
    axes: vec4f,
    // The middle of the screen, split so that it is as precise far from the origin as near it.
    whole: vec2i,
    fraction: vec2f,
    size: vec2i,
    // How many texels a screen pixel spans.
    footprint: vec2f,
    // Where its page table starts in `pages`, and how many pages make a row.
    table: u32,
    across: u32,
    level: u32,
    // 0 for a background that is not drawn.
    present: u32,
}

struct View {
    land: Sheet,
    background: Sheet,
    // The screen pixels to cover: left, top, right, bottom.
    quad: vec4f,
    screen: vec2f,
    // In the land's texels, of which the last may be cut short.
    level_size: vec2f,
    // The background goes on past the level's edges.
    endless: u32,
    depth: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> gouge_planes: array<u32>;
@group(0) @binding(2) var<storage, read> pages: array<u32>;

struct Corner {
    @builtin(position) clip: vec4f,
    // In pixels from the middle of the screen.
    @location(0) offset: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let offset = select(view.quad.xy, view.quad.zw, vec2((index & 1u) != 0u, index > 1u)) - view.screen / 2.0;
    return Corner(vec4(offset / view.screen * vec2(2.0, -2.0), view.depth, 1.0), offset);
}

// The first word of the page that holds a texel, or 0 if that page is empty. Pages are 64x64.
fn page_of(table: u32, across: u32, texel: vec2u) -> u32 {
    return pages[table + (texel.y >> 6u) * across + (texel.x >> 6u)];
}

fn texel_in(page: u32, texel: vec2u) -> vec4f {
    return unpack4x8unorm(pages[page + (texel.y & 63u) * 64u + (texel.x & 63u)]);
}

fn page_texel(table: u32, across: u32, texel: vec2u) -> vec4f {
    let page = page_of(table, across, texel);
    if page == 0u {
        return vec4(0.0);
    }
    return texel_in(page, texel);
}

fn premultiplied(colour: vec4f) -> vec4f {
    return vec4(colour.rgb * colour.a, colour.a);
}

// The edge texels stand in for those beyond them; `coverage` cuts the level off.
fn land_texel(at: vec2i) -> vec4f {
    let texel = vec2u(clamp(at, vec2(0), view.land.size - 1));
    if view.land.level != 0u {
        return page_texel(view.land.table, view.land.across, texel);
    }
    // A full-size page keeps the colours of pixels that were carved away, so that a carve sends bits alone.
    if !gouge_plane_bit(gouge_plane_entry(GOUGE_PLANE_DRAWN, texel, view.land.across), texel) {
        return vec4(0.0);
    }
    return premultiplied(page_texel(view.land.table, view.land.across, texel));
}

// A screen pixel's middle, from the sheet's `whole`. Rounding it removes the interpolator's error,
// which would blur a picture that is aligned with the screen. The step is 1/256 texel, and finer as
// texels grow, so that a magnified edge stays straight.
fn place(sheet: Sheet, offset: vec2f) -> vec2f {
    let steps = f32(256u << firstLeadingBit(u32(1.0 / sheet.footprint.x) | 1u));
    return round((sheet.fraction + sheet.axes.xy * offset.x + sheet.axes.zw * offset.y) * steps) / steps;
}

// The one texel under a pixel of a snapped sheet.
fn texel_under(sheet: Sheet, offset: vec2f) -> vec2i {
    return sheet.whole + vec2i(floor(sheet.fraction + sheet.axes.x * offset));
}

// The up to 3x3 texels under a screen pixel: the first, and the share of each column and row.
struct Taps {
    first: vec2i,
    columns: vec3f,
    rows: vec3f,
}

fn taps(at: vec2f, footprint: vec2f) -> Taps {
    let low = at - footprint / 2.0;
    let first = floor(low);
    // The share of the pixel that lies before the end of the first texel, and of the second.
    let one = saturate((first + 1.0 - low) / footprint);
    let two = saturate((first + 2.0 - low) / footprint);
    return Taps(vec2i(first), vec3(one.x, two.x - one.x, 1.0 - two.x), vec3(one.y, two.y - one.y, 1.0 - two.y));
}

// A tap is two or three reads from memory, so those with no weight are skipped. WGSL cannot pass a
// function, so the background has its own copy of this and of `land_averaged`.
fn land_row(first: vec2i, columns: vec3f) -> vec4f {
    var sum = land_texel(first) * columns.x;
    if columns.y > 0.0 {
        sum += land_texel(first + vec2(1, 0)) * columns.y;
    }
    if columns.z > 0.0 {
        sum += land_texel(first + vec2(2, 0)) * columns.z;
    }
    return sum;
}

fn land_averaged(at: vec2f) -> vec4f {
    let under = taps(at, view.land.footprint);
    let first = view.land.whole + under.first;
    var sum = land_row(first, under.columns) * under.rows.x;
    if under.rows.y > 0.0 {
        sum += land_row(first + vec2(0, 1), under.columns) * under.rows.y;
    }
    if under.rows.z > 0.0 {
        sum += land_row(first + vec2(0, 2), under.columns) * under.rows.z;
    }
    return sum;
}

fn masked_texel(entry: u32, page: u32, texel: vec2u) -> vec4f {
    if page == 0u || !gouge_plane_bit(entry, texel) {
        return vec4(0.0);
    }
    return premultiplied(texel_in(page, texel));
}

// 2x2 texels of level 0, row by row. Most such squares lie in one tile, which is then looked up once.
fn land_square(first: vec2i) -> mat4x4f {
    let texel = vec2u(first);
    if any(texel >= vec2u(view.land.size - 1)) || any((texel & vec2(63u)) == vec2(63u)) {
        return mat4x4(land_texel(first), land_texel(first + vec2(1, 0)), land_texel(first + vec2(0, 1)), land_texel(first + 1));
    }
    let entry = gouge_plane_entry(GOUGE_PLANE_DRAWN, texel, view.land.across);
    let page = page_of(view.land.table, view.land.across, texel);
    return mat4x4(
        masked_texel(entry, page, texel), masked_texel(entry, page, texel + vec2(1u, 0u)),
        masked_texel(entry, page, texel + vec2(0u, 1u)), masked_texel(entry, page, texel + 1u),
    );
}

// Four corners, row by row, mixed at a point of their square.
fn bilinear(corners: vec4f, at: vec2f) -> f32 {
    return mix(mix(corners.x, corners.y, at.x), mix(corners.z, corners.w, at.x), at.y);
}

// Magnified land whose outline is a contour through its pixels rather than a staircase. Take a drawn
// texel as 1 and any other as 0, and interpolate between their middles: the outline is where that is a half.
fn land_rounded(at: vec2f) -> vec4f {
    let low = floor(at - 0.5);
    let within = at - 0.5 - low;
    let square = land_square(view.land.whole + vec2i(low));
    let drawn = vec4f(vec4(square[0].a, square[1].a, square[2].a, square[3].a) > vec4(0.0));
    // The outline fades over one screen pixel.
    let covered = saturate((bilinear(drawn, within) - 0.5) / view.land.footprint.x + 0.5);

    // The blend stops just short of 0 and 1. Every drawn texel then has some weight, and can lend
    // its colour where the outline bulges into an empty neighbour.
    let blend = saturate((within - 0.5) / max(view.land.footprint, vec2(LEAST_BLEND)) * 0.998 + 0.5) * 0.998 + 0.001;
    let colour = mix(mix(square[0], square[1], blend.x), mix(square[2], square[3], blend.x), blend.y);
    // Dividing by the drawn texels' weight keeps the empty ones from thinning the colour.
    return colour * (covered / max(bilinear(drawn, blend), 1e-9));
}

// `at` is at most two texels past a wrapped one, so two subtractions wrap it, even on a picture one texel wide.
fn background_texel(at: vec2i) -> vec4f {
    let size = view.background.size;
    let once = select(at, at - size, at >= size);
    return page_texel(view.background.table, view.background.across, vec2u(select(once, once - size, once >= size)));
}

fn background_row(first: vec2i, columns: vec3f) -> vec4f {
    var sum = background_texel(first) * columns.x;
    if columns.y > 0.0 {
        sum += background_texel(first + vec2(1, 0)) * columns.y;
    }
    if columns.z > 0.0 {
        sum += background_texel(first + vec2(2, 0)) * columns.z;
    }
    return sum;
}

// In floats, since dividing integers is slow on a GPU. The half keeps rounding from crossing a whole number.
fn wrapped(texel: vec2i) -> vec2i {
    return texel - view.background.size * vec2i(floor((vec2f(texel) + 0.5) / vec2f(view.background.size)));
}

fn background(offset: vec2f) -> vec4f {
    if FILTER == SNAPPED {
        return background_texel(wrapped(texel_under(view.background, offset)));
    }
    let least = select(0.0, LEAST_BLEND, FILTER == ROUNDED);
    let under = taps(place(view.background, offset), max(view.background.footprint, vec2(least)));
    let first = wrapped(view.background.whole + under.first);
    var sum = background_row(first, under.columns) * under.rows.x;
    if under.rows.y > 0.0 {
        sum += background_row(first + vec2(0, 1), under.columns) * under.rows.y;
    }
    if under.rows.z > 0.0 {
        sum += background_row(first + vec2(0, 2), under.columns) * under.rows.z;
    }
    return sum;
}

// The share of a screen pixel that lies in the level.
fn coverage(at: vec2f) -> f32 {
    let whole = vec2f(view.land.whole);
    let inside = saturate(min(at + whole, view.level_size - whole - at) / view.land.footprint + 0.5);
    return inside.x * inside.y;
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    var inside = 0.0;
    var colour = vec4(0.0);
    if FILTER == SNAPPED {
        let texel = texel_under(view.land, corner.offset);
        if all(vec2u(texel) < vec2u(view.land.size)) {
            inside = 1.0;
            colour = land_texel(texel);
        }
    } else {
        let at = place(view.land, corner.offset);
        inside = coverage(at);
        if inside > 0.0 {
            if FILTER == ROUNDED {
                colour = land_rounded(at);
            } else {
                colour = land_averaged(at);
            }
        }
    }
    // The level's edge cuts off the land alone if the background is endless, and otherwise both.
    let endless = view.endless != 0u;
    colour *= select(1.0, inside, endless);
    if view.background.present != 0u && colour.a < OPAQUE {
        colour += background(corner.offset) * (1.0 - colour.a);
    }
    colour *= select(inside, 1.0, endless);
    if LINEAR && colour.a > 0.0 {
        return vec4(to_linear(colour.rgb / colour.a) * colour.a, colour.a);
    }
    return colour;
}
