//! Drawing the land. Godot cannot update a part of a texture, so the level is cut into squares. Each that holds
//! anything has a texture and a canvas item, which Godot culls by itself.

use std::collections::{BTreeSet, HashMap};

use godot::classes::canvas_item::TextureFilter;
use godot::classes::image::Format;
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItem, ImageTexture, RenderingServer};
use godot::obj::EngineEnum;
use godot::prelude::*;
use gouge::{Cursor, PixelTerrain, Rect};

use super::{colour, rect2};
use crate::pictures::{image, rgba};

/// Larger squares mean fewer draw calls, and more to upload for an edit.
const SIDE: i32 = 128;

#[derive(Default)]
pub struct Picture {
    seen: Cursor,
    background: Option<(Item, Gd<ImageTexture>)>,
    squares: HashMap<[i32; 2], (Item, Gd<ImageTexture>)>,
    /// The pixels that a carve has thrown.
    flying: Option<Item>,
}

impl Picture {
    pub fn update(&mut self, terrain: &PixelTerrain, node: &Gd<Node2D>) {
        let changes = terrain.changes(&mut self.seen);
        if changes.is_whole() {
            self.squares.clear();
            self.background = terrain.background().and_then(|background| backdrop(background, terrain.bounds(), node));
        }
        for square in BTreeSet::from_iter(changes.rects().flat_map(squares_under)) {
            self.redraw(square, terrain, node);
        }
        self.flying = flying(terrain, node);
    }

    fn redraw(&mut self, square: [i32; 2], terrain: &PixelTerrain, node: &Gd<Node2D>) {
        let rect = Rect::new(square.map(|index| index * SIDE), [SIDE as u32; 2]).intersection(terrain.bounds());
        let bytes = rgba(terrain, rect);
        if bytes.as_slice().as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == 0) {
            self.squares.remove(&square);
            return;
        }
        let image = image(rect.size(), Format::RGBA8, &bytes);
        if let Some((_, texture)) = self.squares.get_mut(&square) {
            texture.update(&image);
        } else if let Some(texture) = ImageTexture::create_from_image(&image) {
            let item = Item::new(node, Depth::Land);
            RenderingServer::singleton().canvas_item_add_texture_rect(item.0, rect2(rect), texture.get_rid());
            self.squares.insert(square, (item, texture));
        }
    }

    pub fn restyle(&self, node: &Gd<Node2D>) {
        for (item, _) in self.squares.values().chain(&self.background) {
            item.restyle(node);
        }
    }
}

fn squares_under(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    let (first, last) = (rect.min().map(|min| min / SIDE), rect.max().map(|max| (max - 1) / SIDE));
    (first[1]..=last[1]).flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
}

fn backdrop(background: &gouge::Image, level: Rect, node: &Gd<Node2D>) -> Option<(Item, Gd<ImageTexture>)> {
    let texture =
        ImageTexture::create_from_image(&image(background.size(), Format::RGBA8, &background.as_rgba().into()))?;
    let (item, mut server) = (Item::new(node, Depth::Background), RenderingServer::singleton());
    server.canvas_item_set_default_texture_repeat(item.0, CanvasItemTextureRepeat::ENABLED);
    server.canvas_item_add_texture_rect_ex(item.0, rect2(level), texture.get_rid()).tile(true).done();
    Some((item, texture))
}

fn flying(terrain: &PixelTerrain, node: &Gd<Node2D>) -> Option<Item> {
    let (mut indices, mut corners, mut colours) = (Vec::new(), Vec::new(), Vec::new());
    for ([x, y], _, rgba) in terrain.flying() {
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners.len() as i32 + corner));
        corners
            .extend([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|at| Vector2i::from_array(at).to_vector2()));
        colours.extend([colour(rgba); 4]);
    }
    (!indices.is_empty()).then(|| {
        let item = Item::new(node, Depth::Flying);
        RenderingServer::singleton().canvas_item_add_triangle_array(
            item.0,
            &indices.into(),
            &corners.into(),
            &colours.into(),
        );
        item
    })
}

/// The order of drawing. The node's own children count from 0, and so come over all of these.
enum Depth {
    Background = -3,
    Land,
    Flying,
}

/// A canvas item under the node's own.
struct Item(Rid);

impl Item {
    fn new(node: &Gd<Node2D>, depth: Depth) -> Item {
        let mut server = RenderingServer::singleton();
        let item = Item(server.canvas_item_create());
        server.canvas_item_set_parent(item.0, node.get_canvas_item());
        server.canvas_item_set_draw_index(item.0, depth as i32);
        server.canvas_item_set_use_parent_material(item.0, true);
        server.canvas_item_set_default_texture_repeat(item.0, CanvasItemTextureRepeat::DISABLED);
        item.restyle(node);
        item
    }

    /// Copies what a canvas item does not inherit.
    fn restyle(&self, node: &Gd<Node2D>) {
        let ancestors = std::iter::successors(Some(node.clone().upcast::<CanvasItem>()), |item| {
            item.get_parent().and_then(|parent| parent.try_cast().ok())
        });
        let chosen =
            ancestors.map(|item| item.get_texture_filter()).find(|&filter| filter != TextureFilter::PARENT_NODE);
        let filter = chosen.map_or(CanvasItemTextureFilter::DEFAULT, |filter| EngineEnum::from_ord(filter.ord()));
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_default_texture_filter(self.0, filter);
        server.canvas_item_set_light_mask(self.0, node.get_light_mask());
        server.canvas_item_set_visibility_layer(self.0, node.get_visibility_layer());
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
