//! Each ground's copy in the render world. Changes go to it, and captured prints come back.

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
use gouge::{Captured, Cursor, GroundChanges, Point};
use gouge_wgpu::internal::hosted::{Hosted, Printers};
use gouge_wgpu::{Error, GroundOptions, wgpu};

use super::Foci;
use super::printers::Posed;
use crate::ground::merged;
use crate::{AwaitCaptures, Ground};

/// Whether a ground's level is new in this frame.
#[derive(Component, Default)]
pub(super) struct Replaced(pub bool);

enum Mail {
    Print(Captured),
    /// Every print has been sent that the [`AwaitCaptures`] inserted at this tick waits for.
    Merged(Tick),
}

#[derive(Component)]
pub(super) struct Inbox(Sender<Mail>, SyncCell<Receiver<Mail>>);

impl Default for Inbox {
    fn default() -> Inbox {
        let (sender, receiver) = channel();
        Inbox(sender, SyncCell::new(receiver))
    }
}

type Awaited<'a> = Option<Ref<'a, AwaitCaptures>>;

fn asked_at(awaited: &Awaited) -> Option<Tick> {
    awaited.as_ref().map(Ref::last_changed)
}

pub(super) fn merge(mut commands: Commands, mut grounds: Query<(Entity, &mut Ground, &mut Inbox, Awaited)>) {
    for (entity, mut ground, mut inbox, awaited) in &mut grounds {
        for mail in inbox.1.get().try_iter() {
            match mail {
                Mail::Print(captured) => ground.merge([captured]),
                Mail::Merged(tick) if asked_at(&awaited) == Some(tick) => merged::answer(&mut commands, entity),
                Mail::Merged(_) => {}
            }
        }
    }
}

struct Renderer {
    hosted: Option<Hosted>,
    /// Whether the level was refused. It is not tried again until it is replaced.
    failed: bool,
    /// Whether a refused capture has been logged.
    warned: bool,
    options: GroundOptions,
    cursor: Cursor,
    packets: Vec<GroundChanges>,
    outbox: Sender<Mail>,
    /// When the ground's [`AwaitCaptures`] was inserted, and how far it has got.
    awaited: Option<(Tick, Wait)>,
}

enum Wait {
    Asked,
    /// This many captures have yet to come back, which they do in order.
    For(usize),
    Answered,
}

impl Renderer {
    fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(), Error> {
        for changes in self.packets.drain(..) {
            match &mut self.hosted {
                Some(hosted) => hosted.follow(device, queue, changes)?,
                None => self.hosted = Some(Hosted::new(device, queue, self.options, changes)?),
            }
        }
        Ok(())
    }

    /// Ends a frame in which `arrived` captures came back, and `pending` are on their way.
    fn count_down(&mut self, arrived: usize, pending: usize) {
        let Some((tick, wait)) = &mut self.awaited else { return };
        let left = match *wait {
            Wait::Asked => pending,
            Wait::For(left) => left.saturating_sub(arrived).min(pending),
            Wait::Answered => return,
        };
        *wait = if left > 0 { Wait::For(left) } else { Wait::Answered };
        if left == 0 {
            _ = self.outbox.send(Mail::Merged(*tick));
        }
    }
}

/// Every ground's renderer, by its entity in the main world.
#[derive(Resource, Default)]
pub struct Renderers {
    grounds: EntityHashMap<Renderer>,
    foci: Vec<Point>,
    printers: Printers,
}

impl Renderers {
    pub(super) fn get(&self, ground: Entity) -> Option<&Hosted> {
        self.grounds.get(&ground)?.hosted.as_ref()
    }

    pub(super) fn get_mut(&mut self, ground: Entity) -> Option<&mut Hosted> {
        self.grounds.get_mut(&ground)?.hosted.as_mut()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Renderers>()
        // After a lost device, new cursors restore every print that had been merged.
        .add_systems(RenderStartup, |mut renderers: ResMut<Renderers>| renderers.grounds.clear())
        .add_systems(ExtractSchedule, extract)
        // Materials are bound in `PrepareAssets`, to the textures made here.
        .add_systems(Render, prepare.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareAssets));
}

type Drawn<'a> = (Entity, &'a Ground, &'a Replaced, &'a Inbox, Awaited<'a>);

fn extract(
    mut renderers: ResMut<Renderers>,
    grounds: Extract<Query<Drawn>>,
    foci: Extract<Res<Foci>>,
    posed: Extract<Res<Posed>>,
) {
    renderers.grounds.retain(|&entity, renderer| {
        grounds.get(entity).is_ok_and(|(_, ground, replaced, ..)| {
            renderer.options == ground.options && !(renderer.failed && replaced.0)
        })
    });
    for (entity, ground, _, inbox, awaited) in &grounds {
        let renderer = renderers.grounds.entry(entity).or_insert_with(|| Renderer {
            hosted: None,
            failed: false,
            warned: false,
            options: ground.options,
            cursor: Cursor::new(),
            packets: Vec::new(),
            outbox: inbox.0.clone(),
            awaited: None,
        });
        if renderer.awaited.as_ref().map(|(tick, _)| *tick) != asked_at(&awaited) {
            renderer.awaited = asked_at(&awaited).map(|tick| (tick, Wait::Asked));
        }
        // The component may have been removed and put back since the last frame.
        renderer.outbox.clone_from(&inbox.0);
        if !renderer.failed {
            renderer.packets.push(ground.changes(&mut renderer.cursor));
        }
    }
    renderers.foci.clone_from(&foci.0);
    renderers.printers.clone_from(&posed.printers);
}

/// Submits ahead of Bevy's passes, so that a print is drawn in its own frame.
pub(super) fn prepare(mut renderers: ResMut<Renderers>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let (Renderers { grounds, foci, printers }, device) = (&mut *renderers, device.wgpu_device());
    for (entity, renderer) in grounds {
        if let Err(error) = renderer.follow(device, &queue) {
            error!("the ground {entity} cannot be drawn: {error}");
            (renderer.hosted, renderer.failed) = (None, true);
        }
        let Some(hosted) = &mut renderer.hosted else {
            renderer.count_down(0, 0);
            continue;
        };
        let before = hosted.renderer().pending_captures();
        // Sending fails only when the ground has been despawned.
        hosted.take_captures().into_iter().for_each(|captured| _ = renderer.outbox.send(Mail::Print(captured)));
        let arrived = before - hosted.renderer().pending_captures();
        let mut encoder =
            device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("gouge ground") });
        if let Err(error) = hosted.prepare(device, &mut encoder, foci, printers)
            && !std::mem::replace(&mut renderer.warned, true)
        {
            warn!("some prints in the ground {entity} were not captured: {error}");
        }
        queue.submit([encoder.finish()]);
        let pending = hosted.renderer().pending_captures();
        renderer.count_down(arrived, pending);
    }
}
