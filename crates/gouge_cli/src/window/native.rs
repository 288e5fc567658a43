//! The window on a desktop, with a switch between the demos.

use std::cell::RefCell;

use anyhow::{Result, anyhow};
use eframe::egui;
use gouge_harness::Gpu;

use super::{Demo, Viewer, gpu_options, panel};

/// Makes a demo when it is first shown.
pub type Start = Box<dyn FnOnce(&Gpu) -> Result<Box<dyn Demo>>>;

pub enum Ended {
    Closed,
    NeverOpened(String),
}

/// Runs the window until it is closed, with a switch between the named demos.
pub fn open(demos: Vec<(&'static str, Start)>) -> Result<Ended> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1500.0, 800.0]).with_min_inner_size([480.0, 240.0]),
        wgpu_options: gpu_options(),
        ..Default::default()
    };
    let failure = RefCell::new(None);
    let create = |context: &eframe::CreationContext| {
        let viewer = Viewer::new(context)?;
        let tabs = demos.into_iter().map(|(name, start)| Tab { name, start: Some(start), demo: None }).collect();
        Ok(Box::new(Window { viewer, tabs, current: 0, failure: &failure }) as Box<dyn eframe::App>)
    };
    let ran = eframe::run_native("Gouge", options, Box::new(create));
    match (failure.take(), ran) {
        (Some(error), _) => Err(error),
        (None, Ok(())) => Ok(Ended::Closed),
        (None, Err(cause)) => Ok(Ended::NeverOpened(cause.to_string())),
    }
}

struct Tab {
    name: &'static str,
    start: Option<Start>,
    demo: Option<Box<dyn Demo>>,
}

struct Window<'a> {
    viewer: Viewer,
    tabs: Vec<Tab>,
    current: usize,
    failure: &'a RefCell<Option<anyhow::Error>>,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.show(ui) {
            self.failure.borrow_mut().get_or_insert(error);
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        ui.request_repaint();
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if let Some(shown) = self.tabs.iter().find_map(|tab| tab.demo.as_ref()?.failure()) {
            self.failure.borrow_mut().get_or_insert(anyhow!("{shown}"));
        }
    }
}

impl Window<'_> {
    fn show(&mut self, ui: &mut egui::Ui) -> Result<()> {
        panel(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Gouge");
                for (index, tab) in self.tabs.iter().enumerate() {
                    ui.selectable_value(&mut self.current, index, tab.name);
                }
            });
            ui.separator();
            let demo = &mut self.tabs[self.current].demo;
            egui::ScrollArea::vertical().show(ui, |ui| demo.iter_mut().for_each(|demo| demo.panel(ui)));
        });
        let tab = &mut self.tabs[self.current];
        if let Some(start) = tab.start.take() {
            tab.demo = Some(start(&self.viewer.gpu)?);
        }
        tab.demo.as_mut().map_or(Ok(()), |demo| self.viewer.show(ui, demo.as_mut()))
    }
}
