// Draws the land over its background, as one quad.
//
// It is a box filter: each screen pixel is the average of the texels under it, by area. The weights
// always sum to one, so it is exact at 1:1 and does not shimmer as the camera moves. The CPU picks a
// level of detail at which a pixel spans two texels at most, so the 3x3 of `taps.wgsl` are enough.
// Each tap finds its own page, so pages need no borders and leave no seams.
//
// Colours are premultiplied, and stay in sRGB until the last step.

override LINEAR: bool;
// `Filter` in `shaders.rs`. Each has its own pipeline, so that it carries none of the others' code.
override FILTER: u32;

// Land with this much alpha hides the background.
const OPAQUE = 0.999;
// This is 1, but for rounding.
const WHOLLY_OPAQUE = 0.99999;

// One picture at one level of detail. Lengths are in that level's texels.
struct Sheet {
    // The step for a screen pixel to the right, then for one down.
    axes: vec4f,
    // The middle of the screen, split so that it is as precise far from the origin as near it.
    whole: vec2i,
    fraction: vec2f,
    size: vec2i,
    // Half the span of texels that a screen pixel averages, and one over the whole of it.
    half_span: vec2f,
    per_span: vec2f,
    // Taps that start before this texel end within the sheet.
    inner: vec2u,
    // Where its page table starts in `pages`, and how many pages make a row.
    table: u32,
    across: u32,
    level: u32,
    spare: u32,
}

struct View {
    land: Sheet,
    background: Sheet,
    // The screen pixels to cover: left, top, right, bottom.
    quad: vec4f,
    // In the land's texels, of which the last may be cut short: how far the level reaches from the
    // middle of the screen to the left, up, to the right and down.
    reach: vec4f,
    screen: vec2f,
    // Screen pixels to a texel of the land.
    zoom: vec2f,
    // One over the background's size, or 0 if it is not drawn.
    per_background: vec2f,
    // The background goes on past the level's edges.
    endless: u32,
    depth: f32,
}

@group(0) @binding(0) var<uniform> view: View;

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

// The one texel under a pixel of a snapped sheet.
fn texel_under(sheet: Sheet, offset: vec2f) -> vec2i {
    return sheet.whole + vec2i(floor(sheet.fraction + sheet.axes.x * offset));
}

fn stored_texel(sheet: Sheet, texel: vec2u) -> vec4f {
    let page = page_of(sheet, texel.x, texel.y);
    if page == 0u {
        return vec4(0.0);
    }
    return unpack4x8unorm(pages_at(page + (texel.y & 63u) * 64u + (texel.x & 63u)));
}

// `land_block` and `land_texels`, for one texel.
fn land_texel(texel: vec2u) -> vec4f {
    if view.land.level != 0u {
        return stored_texel(view.land, texel);
    }
    if !gouge_plane_bit(drawn_entry(texel.x, texel.y), texel) {
        return vec4(0.0);
    }
    let colour = stored_texel(view.land, texel);
    return vec4(colour.rgb * colour.a, colour.a);
}

// Four corners, row by row, mixed at a point of their square.
fn bilinear(corners: vec4f, at: vec2f) -> f32 {
    return mix(mix(corners.x, corners.y, at.x), mix(corners.z, corners.w, at.x), at.y);
}

// Magnified land whose outline is a contour through its pixels rather than a staircase. Take a drawn
// texel as 1 and any other as 0, and interpolate between their middles: the outline is where that is a half.
fn land_rounded(offset: vec2f) -> vec4f {
    let low = place(view.land, offset, vec2(0.5));
    let block = land_block(low.texel);
    if block.drawn == 0u {
        return vec4(0.0);
    }
    let texels = land_texels(block);
    let sharpened = (low.within - 0.5) * view.land.per_span;
    if block.drawn == all_drawn() {
        return blended(texels, sharpened + 0.5);
    }

    // The outline fades over one screen pixel.
    let square = vec4(texels.top.xy, texels.middle.xy);
    let drawn = vec4f(square != vec4(0u));
    let covered = saturate((bilinear(drawn, low.within) - 0.5) * view.zoom.x + 0.5);
    // The blend stops just short of 0 and 1. Every drawn texel then has some weight, and can lend
    // its colour where the outline bulges into an empty neighbour.
    let blend = saturate(sharpened * 0.998 + 0.5) * 0.998 + 0.001;
    let upper = mix(unpack4x8unorm(square.x), unpack4x8unorm(square.y), blend.x);
    let lower = mix(unpack4x8unorm(square.z), unpack4x8unorm(square.w), blend.x);
    // Dividing by the drawn texels' weight keeps the empty ones from thinning the colour.
    return mix(upper, lower, blend.y) * (covered / max(bilinear(drawn, blend), 1e-9));
}

fn background(offset: vec2f) -> vec4f {
    if FILTER == SNAPPED {
        return stored_texel(view.background, wrapped(texel_under(view.background, offset)));
    }
    return background_filtered(offset);
}

// The share of a screen pixel that lies in the level.
fn coverage(offset: vec2f) -> f32 {
    let at = view.land.axes.xy * offset.x + view.land.axes.zw * offset.y;
    let inside = saturate(min(view.reach.xy + at, view.reach.zw - at) * view.zoom + 0.5);
    return inside.x * inside.y;
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    var inside = 0.0;
    var colour = vec4(0.0);
    if FILTER == SNAPPED {
        let texel = vec2u(texel_under(view.land, corner.offset));
        if all(texel < vec2u(view.land.size)) {
            inside = 1.0;
            colour = land_texel(texel);
        }
    } else {
        inside = coverage(corner.offset);
        if inside > 0.0 {
            if FILTER == ROUNDED {
                colour = land_rounded(corner.offset);
            } else {
                colour = land_averaged(corner.offset);
            }
        }
    }
    // Most land needs nothing more.
    if inside == 1.0 && colour.a >= WHOLLY_OPAQUE {
        return vec4(select(colour.rgb, to_linear(colour.rgb), LINEAR), 1.0);
    }
    // The level's edge cuts off the land alone if the background is endless, and otherwise both.
    let endless = view.endless != 0u;
    colour *= select(1.0, inside, endless);
    if view.per_background.x != 0.0 && colour.a < OPAQUE {
        colour += background(corner.offset) * (1.0 - colour.a);
    }
    colour *= select(inside, 1.0, endless);
    if LINEAR && colour.a > 0.0 {
        return vec4(to_linear(colour.rgb / colour.a) * colour.a, colour.a);
    }
    return colour;
}
