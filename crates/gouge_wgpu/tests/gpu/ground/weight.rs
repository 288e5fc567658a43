//! Loaded captures, against Bekker's law and against loaded presses.

use glam::vec3;
use gouge::{Heightmap, Load, Press, Shape, SoftGround, Soil};
use gouge_wgpu::{Capture, Error};

use super::host::*;

#[test]
fn a_loaded_capture_sinks_as_a_press_does_on_each_side_of_a_soil_border() {
    let east = Heightmap::from_samples([5, 1], [0.0, 0.5, 1.0, 1.0, 1.0]).unwrap();
    let mut pressed = SoftGround::builder([8.0, 8.0]).soil(Soil::SAND).soil_where(Soil::MUD, east).build().unwrap();
    let mut host = Host::new(pressed.clone(), [2.0, 0.3, 2.0]);
    let (sole, texels) = (vec3(2.04, 0.0, 1.9), around([2.0, 2.0], 0.5));
    let (capture, mesh) = foot(sole);
    host.capture(&[(capture.load(Load::new(3200.0, 0.16, 0.4)), mesh)]);
    pressed.apply(&Press::new(&Shape::cuboid([0.2; 3]), [sole.x, 0.2, sole.z]).load(3200.0)).unwrap();
    for place in places(texels) {
        let [captured, expected] = [&host.ground, &pressed].map(|ground| ground.depth(place).unwrap());
        assert!((captured - expected).abs() < 1.1e-4, "at {place:?}: {captured}, not {expected}");
    }
    for (x, [n, kc, kphi]) in [(1.99, [1.1, 0.99, 1528.43_f32]), (2.01, [0.5, 0.77, 51.91])] {
        let (found, expected) = (host.ground.depth([x, 1.91]).unwrap(), (20.0 / (kc / 0.4 + kphi)).powf(1.0 / n));
        assert!((found - expected).abs() < 1e-4, "at {x}: {found}, not {expected}");
    }
}

#[test]
fn a_load_holds_only_its_own_window_and_a_bad_one_is_refused() {
    let mut host = Host::new(flat(8.0), [2.0, 0.3, 2.0]);
    let [(light, left), free] = [1.5, 2.5].map(|x| foot(vec3(x, 0.1, 2.0)));
    let load = Load::new(400.0, 0.16, 0.4);
    host.capture(&[(light.load(load), left), free]);
    for (x, expected) in [(1.5, host.ground.sinkage([1.5, 2.0], load).unwrap().unwrap()), (2.5, 0.2)] {
        assert!((host.ground.depth([x, 2.0]).unwrap() - expected).abs() < 1e-4, "at {x}");
    }
    host.assert_agrees(around([2.0, 2.0], 0.8));
    let bad = host.screen.renderer.capture(&Capture::new([2.0, 0.0, 2.0], [1.0, 1.0]).load(Load::new(1.0, 0.0, 1.0)));
    assert!(matches!(bad, Err(Error::Core(gouge::Error::Invalid { name: "a load's area", .. }))));
}
