//! Each ground's copy in the render world. Changes go to it, and captured prints come back.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::pbr::ExtractedDirectionalLight;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
use gouge::{Captured, Cursor, GroundChanges, Point};
use gouge_wgpu::internal::hosted::{HostedGround, Printers};
use gouge_wgpu::{Error, GroundOptions, wgpu};

use super::foci::Foci;
use super::patches::Laid;
use super::printers::Posed;
use crate::ground::merged;
use crate::{AwaitCaptures, Ground};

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
    hosted: Option<HostedGround>,
    /// Whether the level was refused. It is not tried again until it is replaced.
    failed: bool,
    /// Whether a refused capture has been logged.
    warned: bool,
    options: GroundOptions,
    cursor: Cursor,
    /// Taken by the frame that is rendered next.
    packet: Option<GroundChanges>,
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
    fn follow(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        sibling: Option<&HostedGround>,
    ) -> Result<(), Error> {
        let Some(changes) = self.packet.take() else { return Ok(()) };
        match &mut self.hosted {
            Some(hosted) => hosted.follow(device, queue, changes)?,
            None => self.hosted = Some(HostedGround::new(device, queue, self.options, changes, sibling)?),
        }
        Ok(())
    }

    fn pending(&self) -> usize {
        self.hosted.as_ref().map_or(0, HostedGround::pending_captures)
    }

    /// Sends the prints that have come back to their ground, and says how many captures did.
    fn deliver(&mut self) -> usize {
        let before = self.pending();
        for captured in self.hosted.iter_mut().flat_map(HostedGround::take_captures) {
            // Sending fails only when the ground has been despawned.
            _ = self.outbox.send(Mail::Print(captured));
        }
        before - self.pending()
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
    /// Those that are no longer drawn, until their last prints have come back.
    retired: Vec<Renderer>,
    foci: Vec<Point>,
    printers: Printers,
    /// The grounds that a [`Prints`](super::Prints) has waited for since the last frame.
    awaited: Mutex<EntityHashSet>,
}

impl Renderers {
    pub(super) fn get(&self, ground: Entity) -> Option<&HostedGround> {
        self.grounds.get(&ground)?.hosted.as_ref()
    }

    /// The same, with a warning if the ground will never come.
    pub(super) fn get_or_report(&self, ground: Entity) -> Option<&HostedGround> {
        let found = self.get(ground);
        if let (None, Ok(mut awaited)) = (found, self.awaited.lock()) {
            awaited.insert(ground);
        }
        found
    }

    pub(super) fn get_mut(&mut self, ground: Entity) -> Option<&mut HostedGround> {
        self.grounds.get_mut(&ground)?.hosted.as_mut()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Renderers>()
        // After a lost device, new cursors restore every print that had been merged.
        .add_systems(RenderStartup, |mut renderers: ResMut<Renderers>| *renderers = default())
        .add_systems(ExtractSchedule, (extract, report_despawned))
        // Materials are bound in `PrepareAssets`, to the textures made here.
        .add_systems(Render, prepare.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareAssets));
}

fn report_despawned(
    renderers: Res<Renderers>,
    spawned: Extract<Query<(), Allow<Disabled>>>,
    mut logged: Local<EntityHashSet>,
) {
    let Ok(mut awaited) = renderers.awaited.lock() else { return };
    for ground in awaited.drain().filter(|&ground| !spawned.contains(ground) && logged.insert(ground)) {
        warn!("a material is not drawn, since the ground {ground} of its `Prints` was despawned");
    }
}

type Drawn<'a> = (Entity, &'a Ground, &'a Inbox, Awaited<'a>);

/// It follows [`Laid`], so that a ground gets new textures only in a frame when its materials are bound again.
fn extract(
    renderers: ResMut<Renderers>,
    grounds: Extract<Query<Drawn, Allow<Disabled>>>,
    laid: Extract<Res<Laid>>,
    foci: Extract<Res<Foci>>,
    posed: Extract<Res<Posed>>,
) {
    let renderers = renderers.into_inner();
    let outdated = renderers.grounds.extract_if(|entity, renderer| {
        let Some(patches) = laid.get(entity) else { return true };
        patches.replaced && (renderer.failed || renderer.options != patches.options)
    });
    // Each is kept for a frame at least, so that its successor can take its pipelines.
    renderers.retired.retain(|renderer| renderer.pending() > 0);
    renderers.retired.extend(outdated.map(|(_, renderer)| renderer));
    for (entity, ground, inbox, awaited) in grounds.iter_many(laid.keys()) {
        let renderer = renderers.grounds.entry(entity).or_insert_with(|| Renderer {
            hosted: None,
            failed: false,
            warned: false,
            options: laid[&entity].options,
            cursor: Cursor::new(),
            packet: None,
            outbox: inbox.0.clone(),
            awaited: None,
        });
        if renderer.awaited.as_ref().map(|(tick, _)| *tick) != asked_at(&awaited) {
            renderer.awaited = asked_at(&awaited).map(|tick| (tick, Wait::Asked));
        }
        // The component may have been removed and put back since the last frame.
        renderer.outbox.clone_from(&inbox.0);
        if renderer.packet.is_some() {
            // Bevy has stopped rendering, as after a lost device. No print will come back, and changes can wait.
            renderer.count_down(0, 0);
        } else if !renderer.failed {
            renderer.packet = Some(ground.changes(&mut renderer.cursor));
        }
    }
    renderers.foci.clone_from(&foci.0);
    renderers.printers.clone_from(&posed.printers);
}

/// Submits ahead of Bevy's passes, so that a print is drawn in its own frame.
pub(super) fn prepare(
    mut renderers: ResMut<Renderers>,
    suns: Query<&ExtractedDirectionalLight>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let (Renderers { grounds, retired, foci, printers, .. }, device) = (&mut *renderers, device.wgpu_device());
    retired.iter_mut().for_each(|renderer| _ = renderer.deliver());
    let brightest =
        suns.iter().filter(|sun| sun.illuminance > 0.0).max_by(|a, b| a.illuminance.total_cmp(&b.illuminance));
    let light = |sun: &ExtractedDirectionalLight| {
        [*sun.transform.back(), sun.color.to_vec3() * sun.illuminance / std::f32::consts::PI]
    };
    let sun = brightest.map(light).unwrap_or_default().map(Vec3::into);
    for entity in Vec::from_iter(grounds.keys().copied()) {
        // It is taken out while it is followed, since a new one borrows from another.
        let Some(mut renderer) = grounds.remove(&entity) else { continue };
        let sibling = grounds.values().chain(&*retired).find_map(|other| other.hosted.as_ref());
        if let Err(error) = renderer.follow(device, &queue, sibling) {
            error!("the ground {entity} cannot be drawn: {error}");
            (renderer.hosted, renderer.failed) = (None, true);
        }
        grounds.insert(entity, renderer);
    }
    let mut encoder = None;
    for (entity, renderer) in grounds {
        let arrived = renderer.deliver();
        if let Some(hosted) = &mut renderer.hosted {
            let label = Some("gouge ground");
            let encoder =
                encoder.get_or_insert_with(|| device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label }));
            if let Err(error) = hosted.prepare(device, encoder, foci, printers, sun)
                && !std::mem::replace(&mut renderer.warned, true)
            {
                warn!("some prints in the ground {entity} were not captured: {error}");
            }
        }
        let pending = renderer.pending();
        renderer.count_down(arrived, pending);
    }
    if let Some(encoder) = encoder {
        queue.submit([encoder.finish()]);
    }
}
