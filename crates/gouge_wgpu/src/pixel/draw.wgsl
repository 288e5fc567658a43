// Draws the land over its background. Each screen pixel is the average of the texels under it, by
// area, so it is exact at 1:1 and does not shimmer as the camera moves.

override LINEAR: bool;
// `Filter` in `view.rs`. Each has its own pipeline, so that it carries none of the others' code.
override FILTER: u32;
const ROUNDED = 1u;
const SNAPPED = 2u;

// One picture at one level of detail. Lengths are in that level's texels.
struct Sheet {
    // The step for a screen pixel to the right, then for one down.
    axes: vec4f,
    // The middle of the screen, split so that it is as precise far from the origin as near it.
    whole: vec2i,
    fraction: vec2f,
    size: vec2i,
    footprint: vec2f,
    table: u32,
    across: u32,
    level: u32,
    present: u32,
}

struct View {
    land: Sheet,
    background: Sheet,
    quad: vec4f,
    screen: vec2f,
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

fn page_texel(table: u32, across: u32, texel: vec2u) -> vec4f {
    let page = pages[table + (texel.y >> 6u) * across + (texel.x >> 6u)];
    if page == 0u {
        return vec4(0.0);
    }
    return unpack4x8unorm(pages[page + (texel.y & 63u) * 64u + (texel.x & 63u)]);
}

// Premultiplied. The edge texels stand in for those beyond them; `coverage` cuts the level off.
fn land_texel(at: vec2i) -> vec4f {
    let texel = vec2u(clamp(at, vec2(0), view.land.size - 1));
    if view.land.level != 0u {
        return page_texel(view.land.table, view.land.across, texel);
    }
    if !gouge_plane_bit(gouge_plane_entry(GOUGE_PLANE_DRAWN, texel, view.land.across), texel) {
        return vec4(0.0);
    }
    let colour = page_texel(view.land.table, view.land.across, texel);
    return vec4(colour.rgb * colour.a, colour.a);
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
    let a = saturate((first + 1.0 - low) / footprint);
    let b = saturate((first + 2.0 - low) / footprint);
    return Taps(vec2i(first), vec3(a.x, b.x - a.x, 1.0 - b.x), vec3(a.y, b.y - a.y, 1.0 - b.y));
}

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
    let t = taps(at, view.land.footprint);
    let first = view.land.whole + t.first;
    var sum = land_row(first, t.columns) * t.rows.x;
    if t.rows.y > 0.0 {
        sum += land_row(first + vec2(0, 1), t.columns) * t.rows.y;
    }
    if t.rows.z > 0.0 {
        sum += land_row(first + vec2(0, 2), t.columns) * t.rows.z;
    }
    return sum;
}

fn masked_texel(entry: u32, page: u32, texel: vec2u) -> vec4f {
    if page == 0u || !gouge_plane_bit(entry, texel) {
        return vec4(0.0);
    }
    let colour = unpack4x8unorm(pages[page + (texel.y & 63u) * 64u + (texel.x & 63u)]);
    return vec4(colour.rgb * colour.a, colour.a);
}

// 2x2 texels of level 0, row by row. Most such squares lie in one tile, which is then looked up once.
fn land_square(first: vec2i) -> mat4x4f {
    let texel = vec2u(first);
    if any(texel >= vec2u(view.land.size - 1)) || any((texel & vec2(63u)) == vec2(63u)) {
        return mat4x4(land_texel(first), land_texel(first + vec2(1, 0)), land_texel(first + vec2(0, 1)), land_texel(first + 1));
    }
    let entry = gouge_plane_entry(GOUGE_PLANE_DRAWN, texel, view.land.across);
    let page = pages[view.land.table + (texel.y >> 6u) * view.land.across + (texel.x >> 6u)];
    return mat4x4(
        masked_texel(entry, page, texel), masked_texel(entry, page, texel + vec2(1u, 0u)),
        masked_texel(entry, page, texel + vec2(0u, 1u)), masked_texel(entry, page, texel + 1u),
    );
}

// Magnified land whose outline is a contour through its pixels rather than a staircase.
fn land_rounded(at: vec2f) -> vec4f {
    let low = floor(at - 0.5);
    let f = at - 0.5 - low;
    let square = land_square(view.land.whole + vec2i(low));
    let a = square[0];
    let b = square[1];
    let c = square[2];
    let d = square[3];
    let drawn = vec4f(vec4(a.a, b.a, c.a, d.a) > vec4(0.0));
    let filled = mix(mix(drawn.x, drawn.y, f.x), mix(drawn.z, drawn.w, f.x), f.y);
    let edge = saturate((filled - 0.5) / view.land.footprint.x + 0.5);
    // Colours change over half a texel at least: softer than squares, and sharper than a blur.
    let s = saturate((f - 0.5) / max(view.land.footprint, vec2(0.5)) * 0.998 + 0.5) * 0.998 + 0.001;
    let weight = mix(mix(drawn.x, drawn.y, s.x), mix(drawn.z, drawn.w, s.x), s.y);
    return mix(mix(a, b, s.x), mix(c, d, s.x), s.y) * (edge / max(weight, 1e-9));
}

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

fn wrapped(texel: vec2i) -> vec2i {
    return texel - view.background.size * vec2i(floor((vec2f(texel) + 0.5) / vec2f(view.background.size)));
}

fn background(offset: vec2f) -> vec4f {
    if FILTER == SNAPPED {
        return background_texel(wrapped(texel_under(view.background, offset)));
    }
    let least = select(0.0, 0.5, FILTER == ROUNDED);
    let t = taps(place(view.background, offset), max(view.background.footprint, vec2(least)));
    let first = wrapped(view.background.whole + t.first);
    var sum = background_row(first, t.columns) * t.rows.x;
    if t.rows.y > 0.0 {
        sum += background_row(first + vec2(0, 1), t.columns) * t.rows.y;
    }
    if t.rows.z > 0.0 {
        sum += background_row(first + vec2(0, 2), t.columns) * t.rows.z;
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
    let endless = view.endless != 0u;
    colour *= select(1.0, inside, endless);
    if view.background.present != 0u && colour.a < 0.999 {
        colour += background(corner.offset) * (1.0 - colour.a);
    }
    colour *= select(inside, 1.0, endless);
    if LINEAR && colour.a > 0.0 {
        return vec4(to_linear(colour.rgb / colour.a) * colour.a, colour.a);
    }
    return colour;
}
