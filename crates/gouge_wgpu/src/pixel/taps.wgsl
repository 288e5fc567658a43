// Finds and reads the up to 3x3 texels under a screen pixel.
//
// Most pixels have all their taps in one page, which is looked up once. The rest are `scattered`: they lie
// on a page's or a sheet's edge, and each finds its own page.

// Where the taps lie in `pages`, and a bit for each that is drawn, three to a row. A tap in an empty page
// lies near the buffer's start: to read it and drop it is cheaper than a branch.
struct Block {
    places: Nine,
    drawn: u32,
}

fn all_drawn() -> u32 {
    return select(0x1ffu, 0x1bu, FILTER == ROUNDED);
}

// The first word of the page that holds a texel, or 0 if that page is empty. Pages are 64x64.
fn page_of(sheet: Sheet, x: u32, y: u32) -> u32 {
    return pages_at(sheet.table + (y >> 6u) * sheet.across + (x >> 6u));
}

// Whether the taps from `first` lie in one page, as most do, and short of the sheet's edges.
fn is_inside_a_page(sheet: Sheet, first: vec2u) -> bool {
    let further = select(2u, 1u, FILTER == ROUNDED);
    let within = first & vec2(63u);
    return max(within.x, within.y) < 64u - further && all(first < sheet.inner);
}

fn places_in(page: u32, first: vec2u) -> Nine {
    let top = page + (first.y & 63u) * 64u + (first.x & 63u) + vec3(0u, 1u, 2u);
    return Nine(top, top + 64u, top + 128u);
}

// The places of a row of taps that may each have a page of their own.
fn scattered_row(sheet: Sheet, xs: vec3u, y: u32) -> vec3u {
    let page = vec3(page_of(sheet, xs.x, y), page_of(sheet, xs.y, y), page_of(sheet, xs.z, y));
    return page + (y & 63u) * 64u + (xs & vec3(63u));
}

fn scattered_places(sheet: Sheet, xs: vec3u, ys: vec3u) -> Nine {
    return Nine(scattered_row(sheet, xs, ys.x), scattered_row(sheet, xs, ys.y), scattered_row(sheet, xs, ys.z));
}

// A bit for each tap of such a row whose page is not empty.
fn present_row(places: vec3u, xs: vec3u, y: u32) -> u32 {
    return dot(vec3u(places != (y & 63u) * 64u + (xs & vec3(63u))), vec3(1u, 2u, 4u));
}

fn bits_of_rows(top: u32, middle: u32, bottom: u32) -> u32 {
    return (top | (middle << 3u) | (bottom << 6u)) & all_drawn();
}

fn stored_row(places: vec3u) -> vec3u {
    return vec3(pages_at(places.x), pages_at(places.y), pages_at(places.z));
}

fn stored(places: Nine) -> Nine {
    return Nine(stored_row(places.top), stored_row(places.middle), stored_row(places.bottom));
}

// One by one, since WebGL2 cannot select between vectors of integers.
fn masked_row(words: vec3u, bits: u32) -> vec3u {
    let is_clear = (vec3(bits) & vec3(1u, 2u, 4u)) == vec3(0u);
    return vec3(select(words.x, 0u, is_clear.x), select(words.y, 0u, is_clear.y), select(words.z, 0u, is_clear.z));
}

fn masked(texels: Nine, drawn: u32) -> Nine {
    return Nine(masked_row(texels.top, drawn), masked_row(texels.middle, drawn >> 3u), masked_row(texels.bottom, drawn >> 6u));
}

fn drawn_entry(x: u32, y: u32) -> u32 {
    return gouge_plane_entry(GOUGE_PLANE_DRAWN, vec2(x, y), view.land.across);
}

// The drawn bits of three pixels in a row of one tile, which may span two words.
fn drawn_in(entry: u32, x: u32, y: u32) -> u32 {
    let word = entry + 2u * (y & 63u) + ((x >> 5u) & 1u);
    return ((gouge_planes_at(word) >> (x & 31u)) | ((gouge_planes_at(word + 1u) << 1u) << (~x & 31u))) & 7u;
}

// The same for pixels that may be in two tiles. The middle one shares a word with one of the others.
fn drawn_across(entries: vec2u, xs: vec3u, y: u32) -> u32 {
    let left = gouge_plane_word(entries.x, vec2(xs.x, y));
    let right = gouge_plane_word(entries.y, vec2(xs.z, y));
    let words = vec3(left, select(right, left, (xs.x ^ xs.y) < 32u), right);
    return dot((words >> (xs & vec3(31u))) & vec3(1u), vec3(1u, 2u, 4u));
}

// The drawn bits of taps that may be in four tiles.
fn scattered_drawn(xs: vec3u, ys: vec3u) -> u32 {
    let upper = vec2(drawn_entry(xs.x, ys.x), drawn_entry(xs.z, ys.x));
    let lower = vec2(drawn_entry(xs.x, ys.z), drawn_entry(xs.z, ys.z));
    if all(vec4(upper, lower) == vec4(GOUGE_PLANE_CLEAR)) {
        return 0u;
    }
    if all(vec4(upper, lower) == vec4(GOUGE_PLANE_FULL)) {
        return all_drawn();
    }
    let middle = select(lower, upper, (ys.x ^ ys.y) < 64u);
    return bits_of_rows(drawn_across(upper, xs, ys.x), drawn_across(middle, xs, ys.y), drawn_across(lower, xs, ys.z));
}

fn is_full_size() -> bool {
    return FILTER == ROUNDED || view.land.level == 0u;
}

// Three texels in a line from `first`. The edge texels stand in for those beyond them; `coverage` cuts the level off.
fn clamped_line(first: i32, size: i32) -> vec3u {
    return vec3u(clamp(first + vec3(0, 1, select(2, 1, FILTER == ROUNDED)), vec3(0), vec3(size - 1)));
}

// A full-size page keeps the colours of pixels that were carved away, so that a carve sends bits alone.
fn land_block(first: vec2i) -> Block {
    let sheet = view.land;
    let at = vec2u(first);
    if is_inside_a_page(sheet, at) {
        let page = page_of(sheet, at.x, at.y);
        var entry = GOUGE_PLANE_FULL;
        if is_full_size() {
            entry = drawn_entry(at.x, at.y);
        }
        var drawn = select(all_drawn(), 0u, page == 0u || entry == GOUGE_PLANE_CLEAR);
        if entry > GOUGE_PLANE_FULL {
            drawn &= bits_of_rows(drawn_in(entry, at.x, at.y), drawn_in(entry, at.x, at.y + 1u), drawn_in(entry, at.x, at.y + 2u));
        }
        return Block(places_in(page, at), drawn);
    }
    let xs = clamped_line(first.x, sheet.size.x);
    let ys = clamped_line(first.y, sheet.size.y);
    if is_full_size() {
        let drawn = scattered_drawn(xs, ys);
        if drawn == 0u {
            return Block();
        }
        return Block(scattered_places(sheet, xs, ys), drawn);
    }
    let places = scattered_places(sheet, xs, ys);
    let top = present_row(places.top, xs, ys.x);
    return Block(places, bits_of_rows(top, present_row(places.middle, xs, ys.y), present_row(places.bottom, xs, ys.z)));
}

fn is_opaque(texels: Nine) -> bool {
    let columns = texels.top & texels.middle & select(texels.bottom, texels.top, FILTER == ROUNDED);
    return (columns.x & columns.y & select(columns.z, columns.x, FILTER == ROUNDED)) >= OPAQUE_WORD;
}

// The land's taps, premultiplied. Only level 0 is not stored so.
fn land_texels(block: Block) -> Nine {
    var texels = stored(block.places);
    if is_full_size() && !is_opaque(texels) {
        texels = Nine(premultiplied_words(texels.top), premultiplied_words(texels.middle), premultiplied_words(texels.bottom));
    }
    if block.drawn != all_drawn() {
        texels = masked(texels, block.drawn);
    }
    return texels;
}

fn land_averaged(offset: vec2f) -> vec4f {
    let low = place(view.land, offset, view.land.half_span);
    let block = land_block(low.texel);
    if block.drawn == 0u {
        return vec4(0.0);
    }
    return averaged(land_texels(block), low.within, view.land.per_span);
}

// In floats, since dividing integers is slow on a GPU. The half keeps rounding from crossing a whole number.
fn wrapped(texel: vec2i) -> vec2u {
    return vec2u(texel - view.background.size * integers(floor((vec2f(texel) + 0.5) * view.per_background)));
}

// Three texels in a line from `first`, on a sheet that repeats after `size` of them.
fn wrapping_line(first: u32, size: i32) -> vec3u {
    let second = select(first + 1u, 0u, first + 1u == u32(size));
    return vec3(first, second, select(second + 1u, 0u, second + 1u == u32(size)));
}

fn background_filtered(offset: vec2f) -> vec4f {
    let sheet = view.background;
    let low = place(sheet, offset, sheet.half_span);
    let first = wrapped(low.texel);
    var places: Nine;
    // Each page of the background that is in view is resident.
    if is_inside_a_page(sheet, first) {
        places = places_in(page_of(sheet, first.x, first.y), first);
    } else {
        places = scattered_places(sheet, wrapping_line(first.x, sheet.size.x), wrapping_line(first.y, sheet.size.y));
    }
    if FILTER == ROUNDED {
        return blended(stored(places), 1.0 - (1.0 - low.within) * sheet.per_span);
    }
    return averaged(stored(places), low.within, sheet.per_span);
}
